"""The sun's shadow of a wall: the wall's shape, swept along the ground. Its top stays lit."""

from typing import NamedTuple

import numpy as np
from pygame import Rect

from ...base.arrays import Flags, Pixels, grey
from ...base.rects import slices
from ..light_cache import cached
from ..walls.edges import enclosed_pixels, swept_edges
from ..walls.shape import WallShape, edges_of
from .chunks import Box
from .penumbra import softened


class SweptShadow(NamedTuple):
    """The walls' shadow on one chunk. It is a `ShadowMask`."""

    box: Box
    walls: frozenset[WallShape]
    zoom: float
    sweep: tuple[int, int]  # from the foot of a wall to its shadow's far end
    blur: int

    @property
    def place(self) -> Rect:
        return Rect(self.box)

    @property
    def with_margin(self) -> Rect:
        """`place`, and the pixels round it that the blur reads."""
        return self.place.inflate(2 * self.blur, 2 * self.blur)

    @property
    def is_hard(self) -> bool:
        return not self.blur

    def pixels(self) -> Pixels:
        return _in_grey(self)

    def unblocked(self, part: Rect) -> Flags:
        """The pixels of a part of `place` that the sun gets to. Softness doesn't count."""
        tops, sunlit = _tops_and_sunlit_ground(self)[:, *slices(part, self.with_margin)]
        unblocked: Flags = tops | sunlit
        return unblocked


@cached()
def _tops_and_sunlit_ground(shadow: SweptShadow) -> Flags:
    """Two planes on `with_margin`: the walls' own pixels, and those that no wall sweeps over."""
    area, zoom = shadow.with_margin, shadow.zoom
    edges, _ = edges_of(list(shadow.walls))
    edges = edges * zoom - (area.x, area.y, area.x, area.y)
    tops = enclosed_pixels(edges, area.size)
    for wall in shadow.walls:
        for place, covered in wall.own_pixels_on(area, (0, 0), zoom):
            tops[slices(place, area)] |= covered
    return np.stack([tops, ~enclosed_pixels(swept_edges(edges, shadow.sweep), area.size)])


@cached()
def _in_grey(shadow: SweptShadow) -> Pixels:
    (tops, sunlit), blur = _tops_and_sunlit_ground(shadow), shadow.blur
    if not blur:
        return grey((tops | sunlit) * np.uint8(255))
    share = np.maximum(softened(tops | sunlit, blur), tops[blur:-blur, blur:-blur])
    return grey((share * 255 + 0.5).astype(np.uint8))
