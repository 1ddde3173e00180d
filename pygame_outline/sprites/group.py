"""`OutlinedGroup`: outlines for sprites of any class."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pygame import FRect, Rect, Surface
from pygame.sprite import Group, LayeredUpdates, RenderUpdates, Sprite
from pygame.typing import Point

from ..base import arguments
from ..base.attributes import NOT_GIVEN, HasSettings, setting
from ..lighting.lighting import Lighting, checked_lighting
from ..lighting.walls.alpha_mask import AlphaMask
from ..outlines.outline import (
    DEFAULT_OUTLINE,
    Outline,
    Outlines,
    checked_outlines,
    for_renderer,
    has_corners,
)
from .casters import outline_drawn_by
from .group_bases import check_bases
from .group_blits import Batch
from .group_collages import clusters_in_view, outline_mask_of, picture_of
from .group_outlines import GroupOutlines
from .settings import corners_drawn_by

if TYPE_CHECKING:  # with a default, a bare `OutlinedGroup` needs no annotation
    from typing_extensions import TypeVar

    SpriteT = TypeVar("SpriteT", bound=Sprite, default=Any)
else:
    from typing import TypeVar

    SpriteT = TypeVar("SpriteT", bound=Sprite)

NOT_DRAWN = Rect()
# The attributes in which pygame's groups keep their members and layers.
_PYGAMES_CONTAINERS = {"spritedict", "lostsprites", "_spritelayers", "_spritelist"}


class OutlinedGroup(HasSettings, Group[SpriteT]):
    """A Group that outlines sprites of any class as it draws them, and changes nothing in them.

    `outline`, `corners`, `merge` and `lighting` set the attributes of those names. By default the
    outline is one black pixel. A subclass can give them as class attributes, as in `merge = True`.

    To draw in layers, write `class Scene(OutlinedGroup, pygame.sprite.LayeredUpdates)`. That class
    also takes `layer` and `default_layer`. Other keyword arguments go to your own base class.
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
        # Group's constructor never calls the next class's. So for a layered group, skip Group's.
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

        A member's own `corners`, if it is True or False, overrules this. While this is None, it
        reads as the top outline's `corners`, or as False if there is no outline.
        """
        return None if corners is None else arguments.flag("corners", corners)

    @setting
    def merge(self, merge: bool) -> bool:
        """True draws one outline round sprites that touch, as if they were one picture."""
        return arguments.flag("merge", merge)

    @setting
    def lighting(self, lighting: Lighting | None) -> Lighting | None:
        """The `Lighting` that lights the members and the group's outline, or None.

        If there is one, it is used in place of each member's own `lighting`.
        """
        return checked_lighting("lighting", lighting)

    def __copy__(self) -> Self:
        twin = super().__copy__()
        for name in vars(self).keys() & _PYGAMES_CONTAINERS:
            setattr(twin, name, getattr(self, name).copy())
        for sprite in twin.spritedict:
            sprite.add_internal(twin)
        return twin

    def copy(self) -> Self:
        """Return a new group with the same members, layers and settings.

        The copy is shallow: any list or other attribute that a subclass has added is shared.
        """
        return self.__copy__()

    def draw(
        self,
        surface: Surface,
        bgd: Surface | None = None,
        special_flags: int = 0,
        *,
        offset: Point = (0, 0),
    ) -> list[FRect | Rect]:
        """Draw the members onto `surface`, with the group's outlines.

        `offset` is added to every position, for a camera. `special_flags` is passed to each blit,
        and `bgd` is ignored. A `LayeredUpdates` or a `RenderUpdates` returns the areas of `surface`
        that changed. Any other group returns an empty list, as pygame's Group does.
        """
        dx, dy = map(round, arguments.pair("offset", offset))
        view = surface.get_clip().move(-dx, -dy)
        covered = self.spritedict
        covered_before = [*self.lostsprites, *covered.values()]
        covered.update(dict.fromkeys(covered, NOT_DRAWN))
        lighting = self.lighting
        outlines = self._outlines(for_light=lighting is not None)
        # An outline that faces one way needs the untrimmed frame, which a collage has.
        if self.merge or lighting is not None or outlines.for_plain().has_direction:
            for members in clusters_in_view(self.sprites(), outlines, view, self.merge):
                if drawn := picture_of(members, outlines, lighting):
                    image, area = drawn
                    rect = surface.blit(image, area.move(dx, dy), None, special_flags)
                    covered.update((member.sprite, rect) for member in members)
        else:
            Batch(outlines, surface, (dx, dy), view).blit(self.sprites(), special_flags, covered)
        self.lostsprites = []
        if isinstance(self, LayeredUpdates | RenderUpdates):  # which return the areas that changed
            return list(filter(None, [*covered_before, *covered.values()]))
        return []

    def _outlines(self, for_light: bool) -> GroupOutlines:
        """Return a `GroupOutlines`, which chooses the outlines for each member.

        It holds the group's present `outline` and `corners`, and `for_light`, which is whether the
        outlined pictures will be lit.
        """
        return GroupOutlines(for_renderer(self.outline), self._setting_values.corners, for_light)


@outline_drawn_by.register
def _outline_drawn_by_group(group: OutlinedGroup, sprite: Any) -> AlphaMask:
    return outline_mask_of(sprite, group._outlines(for_light=False))


@corners_drawn_by.register
def _corners_drawn_by_group(group: OutlinedGroup) -> bool:
    return group.corners
