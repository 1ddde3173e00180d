"""One outline as the maths sees it: every length in the picture's own pixels."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from .arrays import Pixels
    from .body import Body

Cells = frozenset[tuple[int, int]]

AXES: Cells = frozenset({(-1, 0), (1, 0), (0, -1), (0, 1)})
COMPASS: Cells = AXES | {(-1, -1), (1, -1), (-1, 1), (1, 1)}


class Footprint(NamedTuple):
    """Which offsets from a body pixel count, and how far away each is."""

    metric: str  # "square", "diamond" or "round"; "shader" samples one offset for each cell
    cells: Cells  # the signs of (dx, dy) that count: a 3x3 matrix without its centre

    def reversed(self) -> Footprint:
        return Footprint(self.metric, frozenset((-x, -y) for x, y in self.cells))


CROSS = Footprint("square", AXES)
SQUARE = Footprint("square", COMPASS)
DIAMOND = Footprint("diamond", COMPASS)
WHOLE_FOOTPRINTS = frozenset({CROSS, SQUARE, DIAMOND})


class Paint(Protocol):
    @property
    def nbytes(self) -> int:
        """The memory that it holds, where that can be much."""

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
    return Stroke(
        paint, footprint, start, stop, softness, offset, threshold, holes, zoom, lit,
        padding=math.ceil(max(stop, 0)) + moved,
        is_plain=whole and holes and isinstance(paint, int),
    )  # fmt: skip
