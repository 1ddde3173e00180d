"""Where the shadow of an upright thing, which is a sprite with a footprint, lands on the ground.

A thing's *footprint* is the rect of ground that it stands on, and its *feet* are the middle of that
rect. Its `Silhouette` is the outline of its art, measured from its feet in world pixels, together
with its footprint's size. Screen pixels are world pixels times `zoom`, which is the camera's.

Points are complex numbers here, x + y * 1j, in screen pixels. A pixel of the art that is `x` to the
right of the feet, and `h` above them, lands at

    feet + x * across + h * (slant + x * spread)

The thing is taken to stand along the line `across`. Its shadow leans away from the light by
`slant`. A lamp's rays fan out, so its shadows also `spread`; the sun's don't. A `Projection` holds
those terms for one shadow, and the file `silhouette` draws it.
"""

import math
from typing import NamedTuple

from ..walls.upright import CARRYING_SLACK, Silhouette, Upright, gap_to_footprint, is_in_footprint

SHORTEST_SLANT = 0.25  # the shortest shadow's length, as a share of its thing's height
LONGEST_SUN_SLANT = 4
PAST_THE_RADIUS = 1.02  # how far a lamp's longest shadows go, as a share of its radius
MOST_WIDENING = 2
# How fast a shadow may grow as its lamp moves away from its thing. See `_growth_limits`.
GROWTH_BY_DISTANCE = 6
GROWTH_BY_GAP = 12
WIDEST_COUNTED = 64  # pixels. A long fence grows its shadow as fast as a short one.
AREA_BY_GAP = 1024  # pixels of ground that the shortest shadow may gain for each pixel of gap


class LampSource(NamedTuple):
    """The facts about a lamp that decide where its shadows land.

    `place` (on the ground), `height` and `radius` are in screen pixels. `zoom` is the camera's.
    """

    place: complex
    height: float
    radius: float
    zoom: float


class Projection(NamedTuple):
    """One thing's shape, and the terms of the module's formula that lay it on the ground."""

    silhouette: Silhouette
    feet: complex
    across: complex
    slant: complex
    spread: complex = 0j

    def ends_of_foot(self) -> tuple[complex, complex]:
        """Return the two ends of the line on the ground from which the shadow starts."""
        silhouette = self.silhouette
        return self.feet + silhouette.left * self.across, self.feet + silhouette.right * self.across


def sun_slant(to_light: tuple[float, float, float]) -> complex:
    """Return the step from a post that is one pixel high to the tip of its shadow in the sun.

    `to_light` is the vector (right, down, up) to the sun. The step's length is kept between
    `SHORTEST_SLANT` and `LONGEST_SUN_SLANT`.
    """
    right, down, up = to_light
    away = complex(-right, -down)
    distance = abs(away)
    is_low = distance >= LONGEST_SUN_SLANT * up
    return away / distance * (LONGEST_SUN_SLANT if is_low else max(distance / up, SHORTEST_SLANT))


def by_the_sun(silhouette: Silhouette, feet: complex, slant: complex, zoom: float) -> Projection:
    """Return the `Projection` of the sun's shadow, for a thing of this `silhouette` at `feet`.

    `feet` is in screen pixels. `slant` is the step from a post that is one pixel high to the tip of
    its shadow. The result's `across` and `slant` are scaled by `zoom`, and its `spread` is 0.
    """
    return Projection(silhouette, feet, _across(silhouette, slant) * zoom, slant * zoom)


def by_a_lamp(thing: Upright, lamp: LampSource) -> Projection | None:
    """Return the `Projection` that says where the shadow of `thing` lands in the light of `lamp`.

    `thing` gives the silhouette, and the feet in world pixels. `lamp` gives the lamp's place,
    height and radius, and the zoom. A long shadow ends at about the lamp's radius, and any shadow
    shrinks to nothing as the lamp nears the footprint.

    Return None if the lamp is in the footprint or within a pixel of it, since a thing casts no
    shadow from a lamp that it carries.
    """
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
    """Return (least, most): limits for how far from a lamp the tip of a thing's shadow may be.

    Both are multiples of the distance from the lamp to the feet, so 1 means no shadow. `silhouette`
    is the thing's shape, `away` is the step from the lamp to its feet, and `across` is the step on
    the ground for each pixel to the right in its art. Here all three are in world pixels.

    A true shadow would take half of the light as its lamp came near, and give it all back in a
    flash when the lamp entered the footprint. So both limits fall to 1 as the gap between the lamp
    and the footprint closes. Very near the lamp, `least` can be greater than `most`.
    """
    distance = abs(away)
    gap = gap_to_footprint(away, silhouette.half_width, silhouette.half_depth)
    width = silhouette.right - silhouette.left

    shortest = min(SHORTEST_SLANT * silhouette.height, AREA_BY_GAP * gap / (width * abs(across)))
    size = max(silhouette.height, min(width, WIDEST_COUNTED))
    most = min(GROWTH_BY_DISTANCE * distance / silhouette.height, GROWTH_BY_GAP * gap / size)
    return 1 + shortest / distance, 1 + most


def _across(silhouette: Silhouette, away: complex) -> complex:
    """Return `across`: the step on the ground for each pixel to the right in the art.

    The step is in world pixels. `away` is the direction in which the light shines, and `silhouette`
    gives the footprint's size. The footprint is taken for an ellipse, and the step lies along the
    line between the two points where the light grazes it. That gives the thing depth, so that a
    shadow from the side is not a mere line.
    """
    a, b = silhouette.half_width, silhouette.half_depth
    normal = away * (1j if away.imag <= 0 else -1j)  # a quarter turn, to point rightward
    grazed = complex(a * normal.real, b * b * normal.imag / a)
    return grazed / math.hypot(a * normal.real, b * normal.imag)


def _widening(off_x: float, off_y: float) -> float:
    """Return the factor, from 1 to 2, that widens a shadow so that it meets its neighbours'.

    `off_x` and `off_y` are how far the lamp is from the feet, in half widths and half depths of the
    footprint.

    The tiles of a fence touch at the middles of their footprints' sides, so each shadow must cover
    those points. `_across` assumes parallel rays, and without this the rays of a close lamp would
    slip between two tiles. For a distant lamp the factor is about 1.
    """
    # In these units the footprint is a circle of radius 1. The ray through the middle of one side
    # crosses the line `across` at `needed`. The two terms are for a row of tiles, and a column.
    squared = off_x * off_x + off_y * off_y
    needed = math.sqrt(squared) * max(off_y / (squared - off_x), off_x / (squared - off_y))
    return min(max(needed, 1) * 1.001, MOST_WIDENING)  # with an overlap, for rounding errors
