"""`Region`: how an `AreaLight` fades, which gives its strength at each pixel.

Points are complex numbers here, x + y * 1j, in screen pixels. An *edge* is one side of a polygon,
as a pair of points: (start, end).
"""

import cmath
import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from pygame import Rect

from ...base.arrays import Floats
from ...base.rects import slices
from ..shadows.scanlines import enclosed_pixels
from .attenuation import falloff_exponent, linear_fade, linear_fades
from .screen_light import EVERYWHERE

Edge = tuple[complex, complex]


class Region(NamedTuple):
    """How a light that fills a polygon fades: it is gone `fade` screen pixels outside the polygon.

    `corner_bytes` is the bytes of an array of the polygon's corners. With only two corners, the
    light is a line. `falloff`, from 0 to 1, bends the fade: 0.5 leaves it even, and more dims it
    sooner.
    """

    corner_bytes: bytes  # which, unlike an array, can be in a cache key
    fade: float
    falloff: float

    @property
    def corners(self) -> list[complex]:
        corners: list[complex] = np.frombuffer(self.corner_bytes, complex).tolist()
        return corners

    @property
    def radius(self) -> float:
        return max(map(abs, self.corners)) + self.fade

    def reach(self) -> Rect:
        points = np.frombuffer(self.corner_bytes).reshape(-1, 2)
        return _box_round(complex(*points.min(0)), complex(*points.max(0)), self.fade)

    def strengths_on(self, part: Rect) -> Floats:
        edges = _edges_of(self.corners)
        squared_distance = np.full((part.h, part.w), np.inf, np.float32)
        for edge in edges:
            if near := _box_round(*edge, self.fade).clip(part):
                here = squared_distance[slices(near, part)]
                np.minimum(here, _squared_distances(edge, near), out=here)
        strength = linear_fades(np.sqrt(squared_distance), 0, self.fade)
        if self.falloff != 0.5:
            strength **= falloff_exponent(self.falloff)
        edges_from_corner = (np.array(edges) - complex(*part.topleft)).view(float)
        strength[enclosed_pixels(edges_from_corner, part.size)] = 1
        return strength

    def strength_at(self, x: float, y: float) -> float:
        distance = math.inf
        turn = 0.0  # of a line from the point to the outline, as that goes all round
        for start, end in _edges_of([corner - complex(x, y) for corner in self.corners]):
            along = min(max((start / (start - end)).real, 0), 1) if start != end else 0
            distance = min(distance, abs(start + along * (end - start)))
            turn += cmath.phase(end * start.conjugate())
        is_inside = abs(turn) > math.pi  # it is a whole turn inside, and none outside
        if is_inside or distance == 0:
            return 1
        return math.pow(linear_fade(distance, 0, self.fade), falloff_exponent(self.falloff))

    def seen_from(self, chunk: Rect) -> "Region | None":
        """Return the part of the region that lights `chunk`, measured from the chunk's top left.

        The result is a `Region` too, or None if the chunk is dark. A chunk is one square of the
        grid that large lights are drawn in. All the chunks inside a region get equal results, and
        so do those along a horizontal or vertical edge. So they share one cached texture, however
        large the region is.
        """
        whole, margin = Rect((0, 0), chunk.size), math.ceil(self.fade) + 2
        corners = [corner - complex(*chunk.topleft) for corner in self.corners]
        corners = _clipped(corners, whole.inflate(2 * margin, 2 * margin))
        nearby = self._replace(corner_bytes=np.array(corners, complex).tobytes())
        if any(whole.colliderect(_box_round(*edge, self.fade)) for edge in _edges_of(corners)):
            return nearby
        if not nearby.strength_at(*whole.center):
            return None
        all_of_it = [whole.topleft, whole.topright, whole.bottomright, whole.bottomleft]
        return Region(np.array(all_of_it, float).tobytes(), fade=0, falloff=0.5)


def _edges_of(corners: list[complex]) -> list[Edge]:
    return list(pairwise(corners + corners[:1]))


def _box_round(start: complex, end: complex, margin: float) -> Rect:
    """Return a Rect that holds the line from `start` to `end`, with `margin` on every side."""
    most = EVERYWHERE.right
    left, top, right, bottom = (
        min(max(side, -most), most)
        for side in (
            math.floor(min(start.real, end.real) - margin),
            math.floor(min(start.imag, end.imag) - margin),
            math.floor(max(start.real, end.real) + margin) + 1,
            math.floor(max(start.imag, end.imag) + margin) + 1,
        )
    )
    return Rect(left, top, right - left, bottom - top)


def _squared_distances(edge: Edge, part: Rect) -> Floats:
    """The squared distance from an edge to the centre of each pixel of `part`."""
    start, end = edge
    length = abs(end - start)
    way = (end - start) / length if length else 1
    middle = (start + end) / 2
    x = (np.arange(part.left, part.right) + 0.5 - middle.real).astype(np.float32)
    y = (np.arange(part.top, part.bottom)[:, None] + 0.5 - middle.imag).astype(np.float32)
    past_an_end = np.maximum(np.abs(x * way.real + y * way.imag) - length / 2, 0)
    to_one_side = x * way.imag - y * way.real
    squared: Floats = past_an_end * past_an_end + to_one_side * to_one_side
    return squared


def _clipped(corners: list[complex], box: Rect) -> list[complex]:
    """Return the corners of the part of the polygon `corners` that is inside `box`.

    This is Sutherland and Hodgman's method. Each round cuts off what is right of one side of the
    box, and then turns the polygon a quarter, which brings the next side to the right.
    """
    for limit in box.right, -box.top, -box.left, box.bottom:
        kept = []
        for start, end in _edges_of(corners):
            if start.real <= limit:
                kept.append(start)
            if (start.real <= limit) != (end.real <= limit):
                slope = (end.imag - start.imag) / (end.real - start.real)
                kept.append(complex(limit, start.imag + (limit - start.real) * slope))
        corners = [corner * 1j + 0 for corner in kept]  # adding 0 turns any -0.0 into 0.0
    return corners
