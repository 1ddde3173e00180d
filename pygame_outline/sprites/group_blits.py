"""The fast path of `OutlinedGroup.draw`, for a group that neither merges nor lights its members.

It must draw just what `group_collages` would, and `tests/sprites/test_group_blits` compares them.
It is quicker because it blits cached pictures with no copy, and because in one draw it checks and
looks up a Surface only once, however many members show it.

An `OutlinePass` holds the group's outlines, scaled for one member. A `Blittable` is a picture that
is ready to blit, with its offset from the top left of the member's image. A `Found` is a pair: a
member's `Blittable`, or None if it is out of view, and the rect of the world that its image covers.
A *plain* sprite is any sprite but an `OutlinedSprite`.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from pygame import Rect, Surface
from pygame.sprite import Sprite

from ..rendering.art import Art, art_of
from ..rendering.blittable import Blittable, target_for
from ..rendering.finish import finished
from ..rendering.outline_pass import OutlinePass, draw_outlines
from ..rendering.picture import Picture
from ..rendering.plan import RenderPlan
from ..rendering.runner import Fingerprinted, quick, render
from ..rendering.trimming import trim_unturned
from .drawn_image import DrawnImage
from .group_outlines import GroupOutlines, with_padding
from .pieces import area_of
from .sprite import HasArtState, OutlinedSprite

Found = tuple[Blittable | None, Rect]


class Batch:
    """Draws a group's members onto `surface`, for one call of `OutlinedGroup.draw`.

    It assumes that no Surface changes while it exists, so make a new one for each draw.
    """

    def __init__(
        self, outlines: GroupOutlines, surface: Surface, offset: tuple[int, int], view: Rect
    ) -> None:
        """Prepare to draw onto `surface`. `outlines` holds the group's outline settings.

        `offset` is added to a position in the world to give its place on `surface`. `view` is the
        part of the world that `surface` shows.
        """
        self._outlines, self._surface, self._offset, self._view = outlines, surface, offset, view
        self._plain_pass = outlines.for_plain()
        self._plain_view = with_padding(self._view, self._plain_pass)
        self._unchanged_frames: set[Art] = set()
        self._by_image: dict[Surface, Blittable] = {}
        self._passes: dict[tuple[RenderPlan, bool | None], tuple[OutlinePass, Rect]] = {}

    def blit(self, sprites: Iterable[Any], flags: int, covered: dict[Any, Any]) -> None:
        """Blit each of `sprites` that is in view, in order, with `flags` as the `special_flags`.

        `covered[sprite]` is set to the rect of the target Surface that the sprite's blit covered.
        """
        blit, target, (dx, dy) = self._surface.blit, target_for(self._surface, flags), self._offset
        finders: dict[type, Callable[[Any], Found]] = {}
        for sprite in sprites:
            find = finders.get(type(sprite))
            if find is None:
                find = finders[type(sprite)] = self._finder_for(type(sprite))
            blittable, area = find(sprite)
            if blittable is not None:
                corner = area.x + blittable.x + dx, area.y + blittable.y + dy
                covered[sprite] = blit(blittable.surface_for(target), corner, None, flags)

    def _finder_for(self, kind: Any) -> Callable[[Any], Found]:
        """Return the quickest method that finds what to blit for a sprite of the class `kind`."""
        if issubclass(kind, HasArtState):
            is_stock = kind.image is OutlinedSprite.image and kind.rect is OutlinedSprite.rect
            return self._find_own_picture if is_stock else self._find_any_image
        # A game's own `image` property may draw each member on one Surface, as it is read.
        image = getattr(kind, "image", None)
        is_stored = image is Sprite.image or not hasattr(image, "__get__")
        return self._find_stored_image if is_stored else self._find_any_image

    def _find_any_image(self, sprite: Any) -> Found:
        """Return a member's `Found`, by reading `sprite.image` and adding the group's outlines.

        This suits any member, but is slowest.
        """
        area, outline_pass = area_of(sprite), self._outlines.for_member(sprite)
        if not (area and self._view.colliderect(with_padding(area, outline_pass))):
            return None, area
        return _from_image(sprite.image, outline_pass), area

    def _find_stored_image(self, sprite: Any) -> Found:
        """Find what to blit for a plain sprite whose `image` is stored, and not made as it is read.

        Members that have the same Surface share one look-up.
        """
        image, rect = sprite.image, sprite.rect
        if hasattr(sprite, "corners") or not isinstance(image, Surface):
            return self._find_any_image(sprite)
        area = image.get_rect(topleft=(rect[0], rect[1]))
        if not self._plain_view.colliderect(area):
            return None, area
        blittable = self._by_image.get(image)
        if blittable is None:
            blittable = self._by_image[image] = _from_image(image, self._plain_pass)
        return blittable, area

    def _find_own_picture(self, sprite: Any) -> Found:
        """Return an `OutlinedSprite`'s `Found`, from its cached picture where possible.

        That saves making the copy that `sprite.image` is, and the `Blittable` is stored on the
        sprite for later draws. `image` is used instead if the game has read it, and so may have
        drawn on it. It is also used if the sprite is lit and the group has outlines to add.
        """
        state = sprite._art_state
        art, job = state.current(self._unchanged_frames)
        self._unchanged_frames.add(art)
        state.placement.sync()
        area = state.placement.seen
        outline_pass, view = self._plain_pass, self._view
        if outline_pass.outlines:
            outline_pass, view = self._zoomed_pass_and_view(sprite, job.plan)
        if not view.colliderect(area):
            return None, area
        drawn = state.drawn(art, job)
        if drawn.blittable is not None and drawn.group_pass is outline_pass:
            return drawn.blittable, area
        if drawn.image is not None or (drawn.light is not None and outline_pass.outlines):
            # Use `image`, and not the cached picture. Either the game has read it and may have
            # drawn on it, or it is lit, and the group's outlines must go on after the light.
            return _from_image(drawn.hand_out(), outline_pass), area
        drawn.blittable, drawn.group_pass = _from_drawn(drawn, outline_pass), outline_pass
        return drawn.blittable, area

    def _zoomed_pass_and_view(self, sprite: Any, plan: RenderPlan) -> tuple[OutlinePass, Rect]:
        """Return the group's outlines at an `OutlinedSprite`'s zoom, and the rect to cull it by.

        That rect is the part of the world in view, grown by as far as those outlines reach. `plan`
        is how the sprite is zoomed, outlined and turned, and is used only as a key: sprites with
        the same plan and `corners` share the result.
        """
        key = plan, sprite._art_state.settings.corners
        if (found := self._passes.get(key)) is None:
            outline_pass = self._outlines.for_member(sprite)
            found = self._passes[key] = outline_pass, with_padding(self._view, outline_pass)
        return found


def _from_drawn(drawn: DrawnImage, outline_pass: OutlinePass) -> Blittable:
    """Return a `Blittable` for an `OutlinedSprite` whose `image` the game hasn't read.

    `drawn` holds the sprite's cached picture, its opacity and its light. The result is that
    picture, cropped to what shows, faded, and lit if it has a light. `outline_pass` is added only
    if the sprite is unlit, so for a lit sprite it must have no outlines.
    """
    if drawn.light is None:
        return _with_outlines(drawn.picture, drawn.key, drawn.opacity, outline_pass)
    box = drawn.picture.visible_box
    return Blittable(drawn.finish(), box, offset=(box[0], box[1]))


def _from_image(image: Surface, outline_pass: OutlinePass) -> Blittable:
    """Make what to blit for a member's `image`, as it is now, with the group's outlines added."""
    art = art_of(image)
    return _with_outlines(art, art.fingerprint, art.opacity, outline_pass)


def _with_outlines(
    picture: Picture, key: Hashable, opacity: int, outline_pass: OutlinePass
) -> Blittable:
    """Return a `Blittable` of `picture`, cropped to what shows, with `outline_pass`'s outlines.

    It is faded to `opacity`, from 0 to 255. At 255 it is stored on the outlined picture, and later
    calls return the same one. `key` stands for `picture` in cache keys, so it must be equal only
    for equal pictures.
    """
    part_to_blit = picture.visible_box
    x, y, _, _ = part_to_blit
    if outline_pass.outlines:
        outlining = ((draw_outlines, outline_pass),)
        stages, box = trim_unturned(outlining, outline_pass, picture.size, picture.visible_box)
        x, y, width, height = box
        # From here on, `picture` and `key` are those of the outlined picture, which is trimmed.
        picture = render(Fingerprinted(picture, key), ((_unwrapped,), *stages))
        key = key, stages
        part_to_blit = 0, 0, width, height
    if opacity != 255:
        return Blittable(finished(picture, opacity), part_to_blit, (x, y))
    if picture.blittable is None:
        picture.blittable = Blittable(picture.surface, part_to_blit, (x, y), key)
    blittable: Blittable = picture.blittable
    return blittable


@quick
def _unwrapped(source: Fingerprinted[Picture]) -> Picture:
    """Return the picture that `source` wraps. This is the first step of the renderer for a picture.

    The renderer's input needs a *fingerprint*, which stands for it in cache keys. A `Picture` has
    none of its own, so it is passed in a `Fingerprinted`, which the later steps don't take.
    """
    return source.value
