"""A new kind of light, made in the steps that any kind takes:

1. Write how it fades: a named tuple with the members of `Attenuation`.
2. Subclass `PointLight`, or `LampLight` if it has no radius, and return that from `_attenuation`.
3. Declare each new setting with `@setting`. A constructor may pass the rest on as `**settings`,
   but the library's name them, for editors' help.
4. Export it, and add it to the reference and to `VALUES` in `walls/test_changes`.

A light with no position needs a `ScreenLight` of its own, as `AreaLight` has `Area`.
"""

import math
from typing import NamedTuple

import numpy as np
from pygame import Rect, Vector2

from pygame_outline import PointLight
from pygame_outline.base import arguments
from pygame_outline.base.attributes import setting


class Line(NamedTuple):
    """It fades evenly with the distance from a line, which runs from the lamp to `end`."""

    end: complex
    fade: float

    @property
    def radius(self):
        return abs(self.end) + self.fade

    def reach(self):
        side = 2 * math.ceil(self.radius)
        return Rect(0, 0, 0, 0).inflate(side, side)

    def strengths_on(self, part):
        y, x = np.mgrid[part.top : part.bottom, part.left : part.right] + 0.5
        return self.strength_at(x, y)

    def strength_at(self, x, y):
        along = np.clip(np.real((x + 1j * y) / (self.end or 1)), 0, 1)
        return np.clip(1 - np.abs(x + 1j * y - along * self.end) / self.fade, 0, 1)


class LineLight(PointLight):
    def __init__(self, position, end, radius, color="white", **settings):
        super().__init__(position, radius, color, **settings)
        self.end = end

    @setting
    def end(self, end):
        """Where the line ends."""
        return Vector2(arguments.pair("end", end))

    def _attenuation(self, zoom):
        return Line(complex(*(self.end - self.position)) * zoom, self.radius * zoom)
