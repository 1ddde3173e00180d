"""`OutlinedGroup`: outlines for sprites of any class."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from pygame import FRect, Rect, Surface
from pygame.sprite import Group, LayeredUpdates, RenderUpdates, Sprite
from pygame.typing import Point

from ..base import arguments
from ..base.attributes import NOT_GIVEN, HasSettings, setting
from ..base.rects import disjoint_cover
from ..lighting.lighting import Lighting, checked_lighting
from ..lighting.shading.standing import Standing
from ..lighting.walls.alpha_mask import AlphaMask
from ..lighting.walls.caster import caster_for
from ..outlines.outline import (
    DEFAULT_OUTLINE,
    Outline,
    Outlines,
    checked_outlines,
    for_renderer,
    has_corners,
    overrule_corners,
)
from ..rendering.art import art_of
from ..rendering.body_maps import alpha_mask_after, outlines_alone
from ..rendering.collage import Collage, flatten
from ..rendering.finish import finished
from ..rendering.outline_pass import (
    OutlinePass,
    draw_outlines,
    outline_pass_for,
    scaled_within_limits,
)
from ..rendering.plan import PlanInputs, grain_at, screen_scale
from ..rendering.runner import Stage, Stages, render
from ..rendering.trimming import trim_unturned
from .casters import outline_drawn_by
from .group_bases import check_bases
from .pieces import area_of, image_area, piece_before_light, piece_of, whole_area_of
from .sprite import HasArtState

if TYPE_CHECKING:  # with a default, a bare `OutlinedGroup` needs no annotation
    from typing_extensions import TypeVar

    SpriteT = TypeVar("SpriteT", bound=Sprite, default=Any)
else:
    from typing import TypeVar

    SpriteT = TypeVar("SpriteT", bound=Sprite)

NOT_DRAWN = Rect()
# The attributes in which pygame's groups keep their members and layers.
_PYGAMES_CONTAINERS = {"spritedict", "lostsprites", "_spritelayers", "_spritelist"}


class Member(NamedTuple):
    sprite: Any
    area: Rect  # where its picture would lie with no `art_trim`, which mustn't change what merges
    outline_pass: OutlinePass


class OutlinedGroup(HasSettings, Group[SpriteT]):
    """A Group that outlines sprites of any class as it draws them, and changes nothing in them.

    To draw in layers, write `class Scene(OutlinedGroup, pygame.sprite.LayeredUpdates)`. That also
    takes `layer` and `default_layer`.

    By default the outline is one black pixel. A subclass's body may give any setting.
    """

    _FALLBACKS: ClassVar[dict[str, object]] = {
        "outline": DEFAULT_OUTLINE,
        "corners": None,
        "merge": False,
        "lighting": None,
    }

    def __init__(
        self,
        *sprites: SpriteT | Iterable[SpriteT],
        outline: Outlines = NOT_GIVEN,
        corners: bool | None = NOT_GIVEN,
        merge: bool = NOT_GIVEN,
        lighting: Lighting | None = NOT_GIVEN,
        layer: int | None = None,
        default_layer: int | None = None,
        **for_other_base: Any,
    ) -> None:
        self._assign_given(outline=outline, corners=corners, merge=merge, lighting=lighting)
        layers = {"layer": layer, "default_layer": default_layer}
        layers = {name: value for name, value in layers.items() if value is not None}
        is_layered = isinstance(self, LayeredUpdates)
        if layers and not is_layered:
            raise TypeError("for layers, write class Scene(OutlinedGroup, LayeredUpdates)")
        # pygame's Group never calls the next constructor, so it is skipped if there is one.
        construct = super(Group, self).__init__ if is_layered else super().__init__
        # A game's own base may take any argument. LayeredUpdates would ignore a wrong one.
        if for_other_base and construct.__module__ == Group.__module__:
            unknown = min(for_other_base)
            advice = arguments.suggestion(unknown, self._FALLBACKS)
            raise TypeError(f"{type(self).__name__} has no argument {unknown!r}{advice}")
        construct(*sprites, **layers, **for_other_base)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        check_bases(cls, OutlinedGroup)

    @setting
    def outline(self, outline: Outlines) -> Outline | Sequence[Outline] | None:
        """An `Outline`, a list of them, or None."""
        return checked_outlines("outline", outline)

    def _has_corners(self) -> bool:
        return has_corners(self.outline, self._setting_values.corners)

    @setting(read=_has_corners)
    def corners(self, corners: bool | None) -> bool | None:
        """Whether its outlines have square corners. None leaves the choice to each `Outline`.

        A member's own `corners`, if it is True or False, overrules this.
        """
        return None if corners is None else arguments.flag("corners", corners)

    @setting
    def merge(self, merge: bool) -> bool:
        """True draws one outline round sprites that touch, as if they were one picture."""
        return arguments.flag("merge", merge)

    @setting
    def lighting(self, lighting: Lighting | None) -> Lighting | None:
        """A `Lighting` for the sprites and their outline together, in place of their own."""
        return checked_lighting("lighting", lighting)

    def __copy__(self) -> Self:
        twin = super().__copy__()
        for name in vars(self).keys() & _PYGAMES_CONTAINERS:
            setattr(twin, name, getattr(self, name).copy())
        for sprite in twin.spritedict:
            sprite.add_internal(twin)
        return twin

    def copy(self) -> Self:
        """A group with the same members, layers and settings. A subclass's lists are shared."""
        return self.__copy__()

    def draw(
        self,
        surface: Surface,
        bgd: Surface | None = None,
        special_flags: int = 0,
        *,
        offset: Point = (0, 0),
    ) -> list[FRect | Rect]:
        """Draw as a Group does. A camera's `offset` is added to every position."""
        dx, dy = (round(length) for length in arguments.pair("offset", offset))
        view = surface.get_clip().move(-dx, -dy)
        covered = self.spritedict
        covered_before = [*self.lostsprites, *covered.values()]
        covered.update(dict.fromkeys(covered, NOT_DRAWN))
        if self.merge or self.lighting is not None or self._has_direction():
            for members in self._clusters(view):
                if drawn := self._collage(members):
                    image, area = drawn
                    rect = surface.blit(image, area.move(dx, dy), None, special_flags)
                    covered.update((member.sprite, rect) for member in members)
        else:
            for sprite, area, outline_pass in self._in_view(view, area_of):
                art = art_of(sprite.image)
                outlining = ((draw_outlines, outline_pass),)
                stages, box = trim_unturned(outlining, outline_pass, art.size, art.visible_box)
                image = finished(render(art, stages), art.opacity)
                corner = area.x + box[0] + dx, area.y + box[1] + dy
                covered[sprite] = surface.blit(image, corner, None, special_flags)
        self.lostsprites = []
        if isinstance(self, LayeredUpdates | RenderUpdates):  # which return the areas that changed
            return list(filter(None, [*covered_before, *covered.values()]))
        return []

    def _has_direction(self) -> bool:
        """Whether an outline faces one way, and so needs the untrimmed frame that a collage has."""
        return any(outline._has_direction for outline in self._outlines(None))

    def _collage(self, members: list[Member]) -> tuple[Surface, Rect] | None:
        """Sprites as one outlined picture, and where it lies. None if all are invisible."""
        shown_by = piece_of if self.lighting is None else piece_before_light
        pieces = [shown_by(member.sprite) for member in members]
        shown = [piece for piece in pieces if piece.opacity]
        if not shown:
            return None
        areas = [
            member.area for member, piece in zip(members, pieces, strict=True) if piece.opacity
        ]
        collage = Collage(shown, areas[0].unionall(areas))
        outline_pass = self._merged_pass(members)
        stages, area = _outlined(collage, outline_pass, (draw_outlines, outline_pass))
        shading = None
        if self.lighting is not None:
            standing = _standing([member.sprite for member in members])
            shading = self.lighting._shading_for(area, standing)
        return finished(render(collage, stages), collage.opacity, shading), area

    def _clusters(self, view: Rect) -> Iterator[list[Member]]:
        """The sprites in view, in lists that each become one picture."""
        if not self.merge:
            yield from ([Member(*each)] for each in self._in_view(view, whole_area_of))
            return
        # Sprites far apart are outlined apart, and what is far off screen not at all, so the cost
        # does not follow the size of the world.
        near = [Member(*each) for each in self._in_view(view.inflate(view.size), whole_area_of)]
        boxes = [_padded(member.area, member.outline_pass).inflate(2, 2) for member in near]
        for cover in disjoint_cover(boxes):
            if view.colliderect(cover):
                yield [near[index] for index in cover.collidelistall(boxes)]

    def _in_view(
        self, view: Rect, locate: Callable[[Any], Rect]
    ) -> Iterator[tuple[Any, Rect, OutlinePass]]:
        """Each sprite in view, with its area as `locate` gives it, and the outlines round it."""
        for_light = self.lighting is not None
        plain = outline_pass_for(self._outlines(None), True, for_light)
        plain_view = _padded(view, plain)
        for sprite in self.sprites():
            if isinstance(sprite, HasArtState) or hasattr(sprite, "corners"):
                outline_pass = self._pass_for(sprite, _own_corners(sprite), for_light)
                area = locate(sprite)
                if area and view.colliderect(_padded(area, outline_pass)):
                    yield sprite, area, outline_pass
            elif plain_view.colliderect(area := image_area(sprite)):  # most take this quicker way
                yield sprite, area, plain

    def _outlines(self, corners: bool | None) -> tuple[Outline, ...]:
        """Its outlines, with a member's own `corners` or else the group's."""
        if corners is None:
            corners = self._setting_values.corners
        return overrule_corners(for_renderer(self.outline), corners)

    def _pass_for(self, sprite: Any, corners: bool | None, for_light: bool) -> OutlinePass:
        """The outlines round one member. They grow with an `OutlinedSprite`'s zoom."""
        outlines = self._outlines(corners)
        if not isinstance(sprite, HasArtState):
            return outline_pass_for(outlines, True, for_light)
        _, job = sprite._art_state.current()
        return _zoomed_pass(job.inputs, outlines, for_light)

    def _merged_pass(self, members: list[Member]) -> OutlinePass:
        """The outlines round a merged picture.

        Where members disagree on corners, True wins, then False, and then the group's.
        """
        passes = [member.outline_pass for member in members]
        wishes = {_own_corners(member.sprite) for member in members}
        if len(wishes) > 1:
            corners = any(wishes)
            for_light = self.lighting is not None
            passes = [self._pass_for(member.sprite, corners, for_light) for member in members]
        return _widest(passes)


def _own_corners(sprite: Any) -> bool | None:
    """A member's own choice, if it has made one. A plain sprite's `corners` may be anything."""
    if isinstance(sprite, HasArtState):
        return sprite._art_state.settings.corners
    corners = getattr(sprite, "corners", None)
    return corners if isinstance(corners, bool) else None


@outline_drawn_by.register
def _outline_mask_of(group: OutlinedGroup, sprite: Any) -> AlphaMask:
    """Where the group's outline round one member lies in the world."""
    outline_pass = group._pass_for(sprite, _own_corners(sprite), for_light=False)
    piece = piece_before_light(sprite)._replace(opacity=255)
    alone = Collage([piece], piece.area)
    stages, area = _outlined(alone, outline_pass, outlines_alone(outline_pass))
    return alpha_mask_after(alone, stages).moved(*area.topleft)


def _outlined(collage: Collage, outline_pass: OutlinePass, stage: Stage) -> tuple[Stages, Rect]:
    """The stages that flatten and trim a collage and outline it by `stage`, and where that lies."""
    stages, box = trim_unturned((stage,), outline_pass, collage.area.size, collage.visible_box())
    return ((flatten, outline_pass.for_light), *stages), Rect(box).move(collage.area.topleft)


def _padded(area: Rect, outline_pass: OutlinePass) -> Rect:
    return area.inflate(2 * outline_pass.padding, 2 * outline_pass.padding)


def _standing(sprites: list[Any]) -> Standing | None:
    """Where a picture of these sprites stands, or None if none of them is upright.

    A merged picture stands on all of its sprites' footprints, and is as tall as the tallest.
    """
    casters = list(filter(None, map(caster_for, sprites)))
    upright = {each: area for each in casters if (area := each.footprint()) is not None}
    if not upright:
        return None
    first, *others = upright.values()
    tallest = max(each.frame_height() for each in casters)
    return Standing(first.unionall(others), tallest, any(each.is_solid() for each in upright))


@lru_cache(64)
def _zoomed_pass(inputs: PlanInputs, outlines: tuple[Outline, ...], for_light: bool) -> OutlinePass:
    """The outlines round a picture that was drawn with `inputs`. They grow with its zoom."""
    scale = screen_scale(inputs)
    grain: int | None = grain_at(scale)
    if scale.is_pixel_art and any(
        not each.is_plain for each in scaled_within_limits(inputs.outlines, scale)
    ):
        grain = None  # its own outlines may have given it a smooth edge
    return outline_pass_for(outlines, True, for_light, scale, grain)


def _widest(of_parts: Sequence[OutlinePass]) -> OutlinePass:
    """The widest of some parts' outlines, for their merged picture. It is smooth if any part is."""
    grains = {each.grain for each in of_parts}
    smooth_grains = [grain for grain in grains if grain]
    # If a part isn't known to be pixel art, None has the merged picture judged by itself.
    grain = max(smooth_grains, default=None if None in grains else 0)
    return max(of_parts, key=lambda each: each.padding)._replace(grain=grain)
