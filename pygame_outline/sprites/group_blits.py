"""The fast path of `OutlinedGroup.draw`, for a group that neither merges nor lights its members.

It must draw just what `group_collages` would, and `tests/sprites/test_group_blits` compares them.
It is quicker because it blits cached pictures with no copy, and because in one draw it checks and
looks up a Surface only once, however many members show it.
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
from .group_outlines import GroupOutlines, padded
from .pieces import area_of
from .sprite import HasArtState, OutlinedSprite

# What a member shows, or None if it is out of view, and where its image lies in the world.
Found = tuple[Blittable | None, Rect]


class Batch:
    """One draw of a group. It remembers what it has looked up, so it must not outlive that draw."""

    def __init__(self, outlines: GroupOutlines, surface: Surface, offset: tuple[int, int]) -> None:
        """`offset` is added to a position in the world to give its place on `surface`."""
        self._outlines, self._surface, self._offset = outlines, surface, offset
        self._view = surface.get_clip().move(-offset[0], -offset[1])
        self._plain_pass = outlines.for_plain()
        self._plain_view = padded(self._view, self._plain_pass)
        self._unchanged_frames: set[Art] = set()
        self._by_image: dict[Surface, Blittable] = {}
        self._passes: dict[tuple[RenderPlan, bool | None], tuple[OutlinePass, Rect]] = {}

    def blit(self, sprites: Iterable[Any], flags: int, covered: dict[Any, Any]) -> None:
        """Blit each sprite that is in view, with special `flags`, and put its rect in `covered`."""
        blit, target, (dx, dy) = self._surface.blit, target_for(self._surface, flags), self._offset
        kind = None
        for sprite in sprites:
            if type(sprite) is not kind:
                kind = type(sprite)
                find = self._finder_for(kind)
            blittable, area = find(sprite)
            if blittable is not None:
                corner = area.x + blittable.x + dx, area.y + blittable.y + dy
                covered[sprite] = blit(blittable.surface_for(target), corner, None, flags)

    def _finder_for(self, kind: Any) -> Callable[[Any], Found]:
        """Choose the quickest method that can find what a member of the class `kind` shows."""
        if issubclass(kind, HasArtState):
            is_stock = kind.image is OutlinedSprite.image and kind.rect is OutlinedSprite.rect
            return self._find_own_picture if is_stock else self._find_any_image
        # A game's own `image` property may draw each member on one Surface, as it is read.
        image = getattr(kind, "image", None)
        is_stored = image is Sprite.image or not hasattr(image, "__get__")
        return self._find_stored_image if is_stored else self._find_any_image

    def _find_any_image(self, sprite: Any) -> Found:
        """Read the member's `image`. This is right for any member, and the others are quicker."""
        area, outline_pass = area_of(sprite), self._outlines.for_member(sprite)
        if not (area and self._view.colliderect(padded(area, outline_pass))):
            return None, area
        return _from_image(sprite.image, outline_pass), area

    def _find_stored_image(self, sprite: Any) -> Found:
        """For a plain sprite, whose `image` other members may share."""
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
        """For an `OutlinedSprite`, whose cached picture can usually stand in for its `image`."""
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
            # The game may have drawn on an image that it has read. And outlines go on after light.
            return _from_image(drawn.hand_out(), outline_pass), area
        drawn.blittable, drawn.group_pass = _from_drawn(drawn, outline_pass), outline_pass
        return drawn.blittable, area

    def _zoomed_pass_and_view(self, sprite: Any, plan: RenderPlan) -> tuple[OutlinePass, Rect]:
        """The group's outlines round an `OutlinedSprite`, and the view grown by their padding."""
        key = plan, sprite._art_state.settings.corners
        if (found := self._passes.get(key)) is None:
            outline_pass = self._outlines.for_member(sprite)
            found = self._passes[key] = outline_pass, padded(self._view, outline_pass)
        return found


def _from_drawn(drawn: DrawnImage, outline_pass: OutlinePass) -> Blittable:
    """An `OutlinedSprite`'s picture, either lit or with a group's outlines, and then faded."""
    if drawn.light is None:
        return _with_outlines(drawn.picture, drawn.key, drawn.opacity, outline_pass)
    box = drawn.picture.visible_box
    return Blittable(drawn.finish(), box, box)


def _from_image(image: Surface, outline_pass: OutlinePass) -> Blittable:
    """One of the game's Surfaces as it is now, with a group's outlines."""
    art = art_of(image)
    return _with_outlines(art, art.fingerprint, art.opacity, outline_pass)


def _with_outlines(
    picture: Picture, key: Hashable, opacity: int, outline_pass: OutlinePass
) -> Blittable:
    """Trim a picture, add a group's outlines, and fade it. `key` is equal for equal pictures."""
    part = place = picture.visible_box
    if outline_pass.outlines:
        outlining = ((draw_outlines, outline_pass),)
        stages, place = trim_unturned(outlining, outline_pass, picture.size, part)
        picture = render(Fingerprinted(picture, key), ((_unwrapped,), *stages))
        key, part = (key, stages), (0, 0, place[2], place[3])
    if opacity != 255:
        return Blittable(finished(picture, opacity), part, place)
    if picture.blittable is None:
        picture.blittable = Blittable(picture.surface, part, place, key)
    blittable: Blittable = picture.blittable
    return blittable


@quick
def _unwrapped(source: Fingerprinted[Picture]) -> Picture:
    """The first stage for a picture that is already made, and so has no fingerprint of its own."""
    return source.value
