"""`ScreenLight`: the interface that the drawing code uses for every kind of light.

An *upright thing* is a sprite that stands on a *footprint*, a rect of the ground, and casts a
shadow of its own shape. An `Upright` is such a thing as it casts a shadow, and a `Standing` is one
as it is lit. A *texture* is a picture of the colour that a light adds to each pixel of a rect.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol, Self

from pygame import Rect

from ...base.arrays import Flags
from ..shadows.silhouette import SilhouetteShadow
from ..walls.upright import Upright
from ..walls.wall_list import WallList
from .standing import Standing
from .texture import LightColor, LightTexture

# Nearly the largest Rect that there can be.
EVERYWHERE = Rect(-1_050_000_000, -1_050_000_000, 2_100_000_000, 2_100_000_000)

ToLight = tuple[Any, Any, Any]  # right, down and up from the ground: numbers, or arrays of them


class ScreenLight(Protocol):
    """A light at one moment, as an immutable value. Equal ones give the same light.

    Its places and lengths are in screen pixels: the world's, times the camera's zoom. It starts
    with no shadows, and each `with_` method gives a copy that has some. An area light casts no
    shadows, so its `with_` methods return it unchanged.
    """

    @property
    def color(self) -> LightColor: ...

    @property
    def upright_shadows(self) -> Sequence[SilhouetteShadow]:
        """The shadows that `with_upright_shadows` gave this light. At first there are none."""

    @property
    def box(self) -> Rect:
        """The rect outside which this light lights nothing."""

    def with_wall_shadows(self, walls: WallList, area: Rect) -> Self:
        """Return a copy with the shadows of `walls`. Those shadows may be wrong outside `area`."""

    def caster_area(self, area: Rect, tallest: float) -> Rect:
        """Return the rect in which an upright thing must stand for its shadow to reach `area`.

        `tallest` is the height of the tallest thing that there is. The rect is empty for a light
        that casts no shadows.
        """

    def with_upright_shadows(self, things: Sequence[Upright], area: Rect) -> Self:
        """Return a copy with the shadows of `things`, in place of any other upright things'.

        The shadows are drawn only as far as they lie on `area`. A lamp leaves out the solid things,
        whose footprints already block it as walls do.
        """

    def textures(self, area: Rect) -> Iterator[tuple[LightTexture, Rect]]:
        """Yield (texture, rect) for each lit part of `area`. The shadows are already cut out.

        The rect is where the texture lies, and may reach outside `area`.
        """

    def strengths_for(self, thing: Standing, xs: list[float]) -> list[float]:
        """Return the light's strength on an upright `thing`, from 0 to 1, ignoring shadows.

        There is one strength for each of `xs`, which are screen columns along the thing's
        footprint. A lamp that is behind the thing is weaker, since the thing's front is what is
        drawn.
        """

    def close_strengths(self, thing: Standing, xs: list[float]) -> list[float] | None:
        """Return the light that an upright `thing` gets from a lamp in or close to its footprint.

        Such a lamp lights the thing even if it points away, as a hero's own flashlight does. The
        thing gets the greater of this and its usual light. Return None if this light is no such
        lamp.

        There is one strength, from 0 to 1, for each of `xs`, which are screen columns along the
        footprint. Walls' shadows are already counted, and upright things' shadows don't dim it.
        """

    def unblocked(self, area: Rect) -> Flags | None:
        """Return an array that is True for each pixel of `area` that no wall hides from the light.

        Return None if the light has no walls' shadows, which means that nothing is hidden.
        """

    def to_light_from(self, x: Any, y: Any) -> ToLight | None:
        """Return the vector (right, down, up) from the ground at (x, y) to the light.

        It is not a unit vector. `x` and `y` may be numbers or arrays. Return None for a light that
        comes from all round, and so has no direction for a normal map to use.
        """
