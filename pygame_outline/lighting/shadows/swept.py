"""The sun's shadow of a wall: the wall's shape, swept along the ground. Its top stays lit."""

from typing import NamedTuple

import numpy as np
from pygame import Rect

from ...base.arrays import Bytes
from ...base.caches import light_cache
from ...base.rects import Box, slices
from ..walls.edges import swept_edges
from ..walls.wall import Wall, edges_of
from .penumbra import softened
from .scanlines import enclosed_pixels


class SweptShadow(NamedTuple):
    """The shadow that `walls` cast in the sun, as a picture of its darkness. A `ShadowMask`.

    The picture covers `box`, an (x, y, w, h) of the screen. The walls are in world pixels, and
    `zoom` is the camera's. `sweep` is the step (x, y) from the foot of a wall to its shadow's far
    end, and `blur` is the soft edge's width. Those two are in screen pixels.
    """

    box: Box
    walls: frozenset[Wall]
    zoom: float
    sweep: tuple[int, int]
    blur: int

    @property
    def place(self) -> Rect:
        return Rect(self.box)

    @property
    def patches(self) -> list[Rect]:
        return [self.place]

    @property
    def is_hard(self) -> bool:
        return not self.blur

    def darkness(self) -> Bytes:
        return _darkness(self)


@light_cache.memoize()
def _darkness(shadow: SweptShadow) -> Bytes:
    """Draw `shadow`, and return an array with the darkness of each pixel of `shadow.box`.

    A darkness goes from 0, for no shadow, to 255, for no light.
    """
    zoom, blur = shadow.zoom, shadow.blur
    area = shadow.place.inflate(2 * blur, 2 * blur)  # with the pixels that the blur reads
    edges, _ = edges_of(list(shadow.walls))
    edges = edges * zoom - (area.x, area.y, area.x, area.y)
    tops = enclosed_pixels(edges, area.size)
    for wall in shadow.walls:
        for place, covered in wall.own_pixels_on(area, (0, 0), zoom):
            tops[slices(place, area)] |= covered
    is_dark = enclosed_pixels(swept_edges(edges, shadow.sweep), area.size) & ~tops
    if not blur:
        return is_dark * np.uint8(255)
    share = np.maximum(softened(~is_dark, blur), tops[blur:-blur, blur:-blur])
    darkness: Bytes = 255 - (share * 255 + 0.5).astype(np.uint8)
    return darkness
