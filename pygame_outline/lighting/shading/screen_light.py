"""`Beam`: what every kind of light must answer. Nothing else asks which kind a light is."""

from collections.abc import Iterator
from typing import Any, Protocol, Self

from pygame import Rect

from ..walls.site import Site
from .texture import Stamp, Tone

Way = tuple[Any, Any, Any]  # right, down and up from the ground: numbers, or arrays of them


class Beam(Protocol):
    """A light at one moment, as an immutable value. Equal beams give the same light.

    It starts in the world's pixels. `zoomed_for` gives a copy in a Surface's pixels, and
    `with_wall_shadows` gives a copy of that which the walls block.
    """

    @property
    def tone(self) -> Tone: ...
    @property
    def shadows(self) -> bool: ...
    @property
    def shadow_softness(self) -> float: ...

    @property
    def box(self) -> Rect:
        """It adds no light outside this."""

    @property
    def longest_slant(self) -> float:
        """How many times its height a thing's shadow can be."""

    @property
    def shadow_jump(self) -> float:
        """How many pixels a shadow's tip may move at a time. More lets it be reused for longer."""

    def zoomed_for(self, site: Site) -> Self: ...

    def with_wall_shadows(self, site: Site, area: Rect) -> Self:
        """With the walls' shadows, on `area` at least."""

    def shaded_from(self, area: Rect, tallest: float) -> Rect:
        """The ground from which a shadow can reach `area`, if nothing is taller than `tallest`."""

    def stamps(self, area: Rect) -> Iterator[tuple[Stamp, Rect]]:
        """Its picture on an area: stamps that cover its part of that, each with its place."""

    def strength_at(self, x: float, y: float) -> float:
        """From 0 to 1, for an upright thing that stands there. Walls don't count."""

    def unblocked_share(self, area: Rect) -> float:
        """How much of an area no wall hides, from 0 to 1."""

    def way_from(self, x: Any, y: Any) -> Way:
        """The way to the light from a point on the ground, or from arrays of them."""
