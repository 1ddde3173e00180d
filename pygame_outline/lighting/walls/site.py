"""`Site`: the walls, as the lights of one Surface meet them."""

import math
from typing import NamedTuple

from pygame import Rect

from .shape import Wall
from .wall_list import Walls


class Site(NamedTuple):
    walls: Walls
    zoom: float  # a Surface's pixels to one pixel of the world
    wall_depth: float | None
    wall_height: float

    def walls_on(self, area: Rect) -> frozenset[Wall]:
        """Those that may touch an area, which is in the Surface's pixels."""
        return self.walls.near(self.in_world(area))

    def in_world(self, area: Rect) -> Rect:
        """A part of the world that holds `area`, however that was rounded."""
        zoom = self.zoom
        slack = 4 + 2 * math.ceil(1 / zoom)
        return Rect([length / zoom for length in area]).inflate(slack, slack)
