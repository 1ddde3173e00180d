"""One outline as the maths sees it: every length in the picture's own pixels."""

from __future__ import annotations

import math
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from .arrays import ALPHA, Pixels

if TYPE_CHECKING:
    from .body import Body

Cells = frozenset[tuple[int, int]]

AXES: Cells = frozenset({(-1, 0), (1, 0), (0, -1), (0, 1)})
COMPASS: Cells = AXES | {(-1, -1), (1, -1), (-1, 1), (1, 1)}


class Footprint(NamedTuple):
    """Which offsets from a body pixel count, and how far away each is."""

    metric: str  # "square", "diamond", "round" or "auto"; "shader" samples one offset a cell
    cells: Cells  # the signs of (dx, dy) that count: a 3x3 matrix without its centre

    def on(self, *, smooth: bool) -> Footprint:
        """What "auto" means for this kind of art: round if it is smooth, and else a cross."""
        if self.metric != "auto":
            return self
        if smooth:
            return Footprint("round", with_corners(self.cells))
        return Footprint("square", self.cells)

    def reversed(self) -> Footprint:
        return Footprint(self.metric, frozenset((-x, -y) for x, y in self.cells))


WHOLE_FOOTPRINTS = frozenset(
    Footprint(*each)
    for each in [("auto", AXES), ("square", AXES), ("square", COMPASS), ("diamond", COMPASS)]
)


@cache
def with_corners(cells: Cells) -> Cells:
    """`cells`, and each corner that lies between two of them."""
    return cells | {(x, y) for x in (-1, 1) for y in (-1, 1) if {(x, 0), (0, y)} <= cells}


class Paint(Protocol):
    @property
    def has_direction(self) -> bool:
        """Whether turning its picture would give the wrong one."""

    def colors_for(self, body: Body, stroke: Stroke) -> Pixels:
        """The colour that the ring would have at each pixel of the canvas."""


class Stroke(NamedTuple):
    paint: int | Paint  # an int is one packed colour
    footprint: Footprint
    start: float  # the ring runs from `start` to `stop`, measured outward from the art's edge,
    stop: float  # so what is below 0 is inside the art
    softness: float
    offset: tuple[int, int]
    threshold: int
    holes: bool
    zoom: float  # picture pixels to one pixel of a pattern
    lit: bool
    padding: int
    is_plain: bool  # one flat colour, all or nothing, straight outside the art
    key: int  # a 64-bit hash of the rest, so that a cache key keeps no texture alive

    @property
    def has_direction(self) -> bool:
        """False where outlining smooth art and then turning it gives the same picture."""
        round_all_over = self.footprint.on(smooth=True) == ("round", COMPASS)
        painted = not isinstance(self.paint, int) and self.paint.has_direction
        return painted or not round_all_over or self.offset != (0, 0)

    def blackened(self) -> Stroke:
        """The same stroke in black, which is all of an unlit one that light can act on."""
        paint = self.paint & 0xFF000000 if isinstance(self.paint, int) else _Black(self.paint)
        return self._replace(paint=paint, key=hash((self.key, "black")))


class _Black(NamedTuple):
    paint: Paint

    @property
    def has_direction(self) -> bool:
        return self.paint.has_direction

    def colors_for(self, body: Body, stroke: Stroke) -> Pixels:
        return self.paint.colors_for(body, stroke) & ALPHA


def make_stroke(
    paint: int | Paint,
    footprint: Footprint,
    start: float,
    stop: float,
    softness: float = 0,
    offset: tuple[int, int] = (0, 0),
    threshold: int = 128,
    holes: bool = True,
    zoom: float = 1,
    lit: bool = True,
) -> Stroke:
    moved = max(abs(offset[0]), abs(offset[1]))
    whole = footprint in WHOLE_FOOTPRINTS and not (start or softness or stop % 1 or moved)
    # Python hashes -1 as it does -2, so what can be negative is made positive.
    signed = start + 4096, stop + 4096, offset[0] + 4096, offset[1] + 4096
    return Stroke(
        paint, footprint, start, stop, softness, offset, threshold, holes, zoom, lit,
        math.ceil(max(stop, 0)) + moved,
        whole and holes and isinstance(paint, int),
        hash((paint, footprint, signed, softness, threshold, holes, zoom, lit)),
    )  # fmt: skip
