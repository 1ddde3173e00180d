"""`Cookie`: the attenuation of an `ImageLight`. A *cookie* is a picture that shapes a light."""

import math
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

from ...base.arrays import Floats, channels_of, padded
from ...base.snapshot import Snapshot, until_changed
from .attenuation import FARTHEST_REACH

Levels = NDArray[np.uint16]  # each pixel's alpha times its brightest channel, with a border of 0

# Samples are taken a hair up and to the left, so a picture of odd size lies where a blit puts it.
NUDGE = 1e-6


_levels_in_use: WeakValueDictionary[int, Levels] = WeakValueDictionary()  # by fingerprint


class CookiePixels:
    """The pixels of an `ImageLight`'s picture, as they were when it was last read.

    It works out the light's strength at each pixel, and holds that array. A `Cookie` can look the
    array up by the picture's fingerprint for as long as this object lives.
    """

    def __init__(self, surface: Surface) -> None:
        self.snapshot = snapshot = Snapshot(surface)
        blue, green, red, alpha = np.moveaxis(channels_of(snapshot.pixels), -1, 0)
        levels = padded(np.maximum(np.maximum(red, green), blue) * alpha.astype(np.uint16), 1)
        self._levels = _levels_in_use.setdefault(snapshot.fingerprint, levels)


read_cookie = until_changed(CookiePixels)


class Cookie(NamedTuple):
    """How an `ImageLight` lights the ground: its picture, turned and zoomed, centred on the lamp.

    fingerprint: a hash of the picture, by which its pixels are looked up. The pixels are not held
        here, so that using a `Cookie` as a cache key keeps no picture in memory.
    size: the picture's own (width, height).
    opacity: the alpha of the picture as a whole, from 0 to 255.
    direction: how far it is turned, in degrees anticlockwise.
    zoom: how many screen pixels wide each of its pixels is.
    """

    fingerprint: int
    size: tuple[int, int]
    opacity: int
    direction: float
    zoom: float

    @property
    def radius(self) -> float:
        return math.hypot(*self.size) * self.zoom / 2

    def reach(self) -> Rect:
        width, height = self.size
        cos, sin = map(abs, self._cos_and_sin())
        across, down = (
            math.ceil(min(length * self.zoom / 2, FARTHEST_REACH))
            for length in (cos * width + sin * height, sin * width + cos * height)
        )
        return Rect(-across, -down, 2 * across, 2 * down)

    def strengths_on(self, part: Rect) -> Floats:
        x = np.arange(part.left, part.right) + 0.5
        y = np.arange(part.top, part.bottom)[:, None] + 0.5
        column, row = self._in_levels(x, y)
        levels = _levels_in_use[self.fingerprint]
        height, width = levels.shape
        at = row.clip(0, height - 1).astype(np.intp) * width
        at += column.clip(0, width - 1).astype(np.intp)
        strength: Floats = levels.take(at) * np.float32(self.opacity) / 255**3
        return strength

    def _in_levels(self, x: NDArray[Any], y: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Return the picture's (column, row) under each point, by undoing the turn and the zoom.

        `x` and `y` are in screen pixels from the lamp. The results are 1 greater than the picture's
        own coordinates, since its array of strengths has a border of one pixel.

        They are two arrays of floats. They are not rounded, and may lie outside the picture.
        """
        width, height = self.size
        cos, sin = self._cos_and_sin()
        x, y = (x - NUDGE) / self.zoom, (y - NUDGE) / self.zoom
        return (x * cos + width / 2 + 1) - y * sin, (x * sin + height / 2 + 1) + y * cos

    def _cos_and_sin(self) -> tuple[float, float]:
        return math.cos(math.radians(self.direction)), math.sin(math.radians(self.direction))
