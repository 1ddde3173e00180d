"""Where an upright thing's shadow lands on the ground. `silhouette` draws it.

Points are complex numbers here, x + y * 1j, in screen pixels. A pixel of the art that is `x` to
the right of the feet, and `h` above them, lands at

    feet + x * across + h * (slant + x * spread)

The thing is taken to stand along the line `across`. Its shadow leans away from the light by
`slant`. A lamp's rays fan out, so its shadows also `spread`; the sun's don't.
"""

import math
from typing import NamedTuple

from ..walls.upright import CARRYING_SLACK, Silhouette, Upright, gap_to_footprint, is_in_footprint

SHORTEST_SLANT = 0.25  # the share of its thing's height that the shortest shadow has
LONGEST_SUN_SLANT = 4
PAST_THE_RADIUS = 1.02  # how far a lamp's longest shadows go, as a share of its radius
MOST_WIDENING = 2
# How fast a shadow may grow as its lamp moves away from its thing. See `_growth_limits`.
GROWTH_BY_DISTANCE = 6
GROWTH_BY_GAP = 12
WIDEST_COUNTED = 64  # pixels. A long fence grows its shadow as fast as a short one.
AREA_BY_GAP = 1024  # pixels of ground that the shortest shadow may gain for each pixel of gap


class LampSource(NamedTuple):
    """All of a lamp that decides where its shadows land."""

    place: complex
    height: float
    radius: float
    zoom: float


class Projection(NamedTuple):
    silhouette: Silhouette
    feet: complex
    across: complex
    slant: complex
    spread: complex = 0j

    def ends_of_foot(self) -> tuple[complex, complex]:
        silhouette = self.silhouette
        return self.feet + silhouette.left * self.across, self.feet + silhouette.right * self.across


def sun_slant(to_light: tuple[float, float, float]) -> complex:
    """Where the shadow of a point that is one pixel high falls, given the way to the sun."""
    right, down, up = to_light
    away = complex(-right, -down)
    distance = abs(away)
    is_low = distance >= LONGEST_SUN_SLANT * up
    return away / distance * (LONGEST_SUN_SLANT if is_low else max(distance / up, SHORTEST_SLANT))


def by_the_sun(silhouette: Silhouette, feet: complex, slant: complex, zoom: float) -> Projection:
    return Projection(silhouette, feet, _across(silhouette, slant) * zoom, slant * zoom)


def by_a_lamp(thing: Upright, lamp: LampSource) -> Projection | None:
    """Where a thing's shadow lands. None if the lamp is in its footprint, and so is carried."""
    silhouette, zoom = thing.silhouette, lamp.zoom
    feet = thing.feet * zoom
    away = feet - lamp.place
    if is_in_footprint(away / zoom, silhouette.half_width, silhouette.half_depth, CARRYING_SLACK):
        return None
    # How far off the lamp is, in half widths and half depths of the footprint.
    off_x = abs(away.real) / (silhouette.half_width * zoom)
    off_y = abs(away.imag) / (silhouette.half_depth * zoom)
    across = _across(silhouette, away) * zoom * _widening(off_x, off_y)
    top = silhouette.height * zoom

    # The shadow's tip is `growth` times as far from the lamp as the feet are. By similar triangles:
    growth = lamp.height / (lamp.height - top) if top < lamp.height else math.inf
    # There is no light to block past the radius, so the shadow stops there. That is measured from
    # the point of the thing's foot that is nearest the lamp, so that all of a wide top gets so far.
    x_facing_lamp = -(away / across).real
    nearest_x = min(max(x_facing_lamp, silhouette.left), silhouette.right)
    growth = min(growth, PAST_THE_RADIUS * lamp.radius / max(abs(away + nearest_x * across), 0.5))
    least, most = _growth_limits(silhouette, away / zoom, across / zoom)
    # Very near the lamp, `least` can exceed `most`. Then it sets the length, and `most` the width.
    in_length = max(min(growth, most), least)
    in_width = min(in_length, most)

    slant = away * (in_length - 1) / silhouette.height
    spread = across * (in_width - 1) / silhouette.height
    return Projection(silhouette, feet, across, slant, spread)


def _growth_limits(silhouette: Silhouette, away: complex, across: complex) -> tuple[float, float]:
    """The least and the most that a shadow may grow.

    A true shadow would take half of the light as its lamp came near, and give it all back in a
    flash when the lamp entered the footprint. So it shrinks instead, until it lies under its thing.
    The limits that go by the *gap*, from the lamp to the footprint, see to that for any shape.
    """
    distance = abs(away)
    gap = gap_to_footprint(away, silhouette.half_width, silhouette.half_depth)
    width = silhouette.right - silhouette.left

    shortest = min(SHORTEST_SLANT * silhouette.height, AREA_BY_GAP * gap / (width * abs(across)))
    size = max(silhouette.height, min(width, WIDEST_COUNTED))
    most = min(GROWTH_BY_DISTANCE * distance / silhouette.height, GROWTH_BY_GAP * gap / size)
    return 1 + shortest / distance, 1 + most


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
