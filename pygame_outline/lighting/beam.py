"""A light's settings as immutable values, grouped by the stage of drawing that uses them."""

import math
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Vector2

from ..arguments import RGBA

FARTHEST_REACH = 500_000_000  # so that a light's box fits a Rect


class Spread(NamedTuple):
    """Where a light falls. The defaults of the cone are a point light's."""

    radius: float
    inner_radius: float
    falloff: float
    direction: float = 0
    angle: float = 360
    inner_angle: float = 360


class Tone(NamedTuple):
    """The light at full strength."""

    color: RGBA
    intensity: float

    @property
    def peak(self) -> int:
        """The level of its brightest channel, where 255 is a light of 1."""
        return math.ceil(max(self.color[:3]) * self.intensity)


class Beam(NamedTuple):
    """All of a light but its position."""

    spread: Spread
    tone: Tone
    height: float
    shadows: bool
    shadow_softness: float

    def drawn_at(self, zoom: float) -> "Beam":
        """In a Surface's pixels."""
        spread = self.spread._replace(
            radius=self.spread.radius * zoom, inner_radius=self.spread.inner_radius * zoom
        )
        return self._replace(spread=spread, shadow_softness=self.shadow_softness * zoom)


@lru_cache(1024)
def reach_of(spread: Spread) -> Rect:
    """The box, about the light, outside which it adds nothing. It is shared, so don't change it."""
    if not (spread.radius and spread.angle):
        return Rect(0, 0, 0, 0)
    half, radius = spread.angle / 2, min(spread.radius, FARTHEST_REACH)
    # A cone reaches farthest at its two sides, and along each axis that is within it.
    ends = [spread.direction - half, spread.direction + half]
    for axis in (0, 90, 180, 270):
        if abs((axis - spread.direction + 180) % 360 - 180) <= half:
            ends.append(axis)
    xs, ys = zip((0, 0), *(Vector2(radius, 0).rotate(-end) for end in ends), strict=True)
    left, top = math.floor(min(xs)), math.floor(min(ys))
    return Rect(left, top, math.ceil(max(xs)) - left, math.ceil(max(ys)) - top)
