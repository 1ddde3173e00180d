"""Where an upright thing's shadow lands on the ground. `silhouette` draws it.

Points are complex numbers here, x + y * 1j, in screen pixels. A pixel of the art that is `x` to
the right of the feet, and `h` above them, lands at

    feet + x * across + h * (slant + x * spread)

The thing is taken to stand along the line `across`. Its shadow leans away from the light by
`slant`. A lamp's rays fan out, so its shadows also `spread`; the sun's don't.
"""

import math
from typing import NamedTuple

from ..walls.upright import Silhouette, Upright

SHORTEST_SLANT = 0.25  # a shadow is at least this share of its thing's height
LONGEST_SUN_SLANT = 4
PAST_THE_RADIUS = 1.02  # how far a lamp's longest shadows go, as a share of its radius
MOST_WIDENING = 2


class Projection(NamedTuple):
    silhouette: Silhouette
    feet: complex
    across: complex
    slant: complex
    spread: complex = 0j

    def measured_from(self, corner: tuple[int, int]) -> "Projection":
        return Projection(self.silhouette, self.feet - complex(*corner), *self[2:])


def sun_slant(to_light: tuple[float, float, float]) -> complex:
    """Where the shadow of a point that is one pixel high falls, given the way to the sun."""
    right, down, up = to_light
    away = complex(-right, -down)
    distance = abs(away)
    is_low = distance >= LONGEST_SUN_SLANT * up
    return away / distance * (LONGEST_SUN_SLANT if is_low else max(distance / up, SHORTEST_SLANT))


def by_the_sun(silhouette: Silhouette, feet: complex, slant: complex, zoom: float) -> Projection:
    return Projection(silhouette, feet, _across(silhouette, slant) * zoom, slant * zoom)


def by_a_lamp(
    thing: Upright, lamp: complex, lamp_height: float, radius: float, zoom: float
) -> Projection | None:
    """None if the lamp is within the thing's footprint, since it is then carried."""
    silhouette = thing.silhouette
    feet = thing.feet * zoom
    body, left, height, half_width, half_depth, _ = silhouette
    away = feet - lamp
    # How far off the lamp is, in half widths and half depths of the footprint.
    off_x, off_y = abs(away.real) / (half_width * zoom), abs(away.imag) / (half_depth * zoom)
    if off_x <= 1 and off_y <= 1:
        return None
    across = _across(silhouette, away) * zoom * _widening(off_x, off_y)

    # The shadow's tip is `growth` times as far from the lamp as the feet are. By similar triangles:
    top = height * zoom
    growth = lamp_height / (lamp_height - top) if top < lamp_height else math.inf
    # There is no light to block past the radius, so the shadow stops there. That is measured from
    # the point of the thing's foot that is nearest the lamp, so that all of a wide top gets so far.
    x_facing_lamp = -(away / across).real
    nearest_x = min(max(x_facing_lamp, left), left + body.width)
    growth = min(growth, PAST_THE_RADIUS * radius / max(abs(away + nearest_x * across), 0.5))
    growth = max(growth, 1 + SHORTEST_SLANT * top / abs(away))

    rate = (growth - 1) / height  # for each pixel of height
    return Projection(silhouette, feet, across, away * rate, across * rate)


def _across(silhouette: Silhouette, away: complex) -> complex:
    """The line that a thing stands along, for a light that shines in the direction `away`.

    The footprint is taken for an ellipse, and the line joins the two points where the light grazes
    it. That gives the thing depth, so that a shadow from the side is not a mere line.
    """
    a, b = silhouette.half_width, silhouette.half_depth
    normal = away * (1j if away.imag <= 0 else -1j)  # a quarter turn, to point rightward
    grazed = complex(a * normal.real, b * b * normal.imag / a)
    return grazed / math.hypot(a * normal.real, b * normal.imag)


def _widening(off_x: float, off_y: float) -> float:
    """How much to widen a shadow so that it holds the middle of each side of the footprint.

    Those are where the tiles of a fence touch. `_across` is for parallel rays, so the rays of a
    lamp that is close by would slip between two tiles. For any other lamp, this is 1.
    """
    # In these units the footprint is a circle of radius 1. The ray through the middle of one side
    # crosses the line `across` at `needed`. The two terms are for a row of tiles, and a column.
    squared = off_x * off_x + off_y * off_y
    needed = math.sqrt(squared) * max(off_y / (squared - off_x), off_x / (squared - off_y))
    return min(max(needed, 1) * 1.001, MOST_WIDENING)  # with an overlap, for rounding errors
