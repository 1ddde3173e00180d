"""`ScreenLight`: what every kind of light must answer. Nothing else asks which kind a light is."""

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
    with no shadows, and each `with_` method gives a copy that has some.
    """

    @property
    def color(self) -> LightColor: ...

    @property
    def upright_shadows(self) -> Sequence[SilhouetteShadow]: ...

    @property
    def box(self) -> Rect:
        """The area outside which it adds no light."""

    def with_wall_shadows(self, walls: WallList, area: Rect) -> Self:
        """A copy that has the walls' shadows. They may be wrong outside `area`."""

    def caster_area(self, area: Rect, tallest: float) -> Rect:
        """The ground from which a shadow can reach `area`, if nothing is taller than `tallest`."""

    def with_upright_shadows(self, things: Sequence[Upright], area: Rect) -> Self:
        """A copy that has these things' shadows and no others'. They cover `area` alone."""

    def textures(self, area: Rect) -> Iterator[tuple[LightTexture, Rect]]:
        """Yield textures that cover its part of `area`, less its shadows, each with its place."""

    def strengths_for(self, thing: Standing, xs: list[float]) -> list[float]:
        """Its strength from 0 to 1 at each x along an upright thing. Shadows don't count."""

    def close_strengths(self, thing: Standing, xs: list[float]) -> list[float] | None:
        """Return the least strength, from 0 to 1, that an upright thing gets at each of `xs`.

        This is for a lamp that is in the thing's footprint or close to it, and is None for any
        other light. Walls' shadows are already counted. Upright things' shadows don't dim it.
        """

    def unblocked(self, area: Rect) -> Flags | None:
        """The pixels of `area` that no wall hides. None means all of them."""

    def to_light_from(self, x: Any, y: Any) -> ToLight | None:
        """The way to the light from a point on the ground, or from arrays of them.

        None for a light that comes from all round, which a normal map can't face or turn from.
        """
