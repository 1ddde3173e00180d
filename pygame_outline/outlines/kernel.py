"""The shape of an outline: the directions in which it grows, and how distance is measured."""

from functools import cache
from typing import NamedTuple

from .sampling import SIDES, SIDES_AND_CORNERS, Offsets


class Kernel(NamedTuple):
    """Which offsets from a body pixel count, and how far away each is."""

    metric: str  # "square", "diamond", "round" or "auto"; "shader" samples one offset a cell
    cells: Offsets  # the signs of (dx, dy) that count: a 3x3 matrix without its centre

    def on(self, *, smooth: bool) -> "Kernel":
        """What "auto" means for this kind of art: round if it is smooth, and else a cross."""
        if self.metric != "auto":
            return self
        if smooth:
            return Kernel("round", with_corners(self.cells))
        return Kernel("square", self.cells)

    def reversed(self) -> "Kernel":
        return Kernel(self.metric, frozenset((-x, -y) for x, y in self.cells))


ROUND = Kernel("round", SIDES_AND_CORNERS)
SOLID_KERNELS = frozenset(  # the kernels that `sampling.solid_outline` can draw
    Kernel(*each)
    for each in [
        ("auto", SIDES),
        ("square", SIDES),
        ("square", SIDES_AND_CORNERS),
        ("diamond", SIDES_AND_CORNERS),
    ]
)


@cache
def with_corners(cells: Offsets) -> Offsets:
    """`cells`, and each corner that lies between two of them."""
    return cells | {(x, y) for x in (-1, 1) for y in (-1, 1) if {(x, 0), (0, y)} <= cells}
