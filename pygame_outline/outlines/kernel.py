"""The shape of an outline: the directions in which it grows, and how distance is measured."""

from functools import cache
from typing import NamedTuple

from .sampling import SIDES, SIDES_AND_CORNERS, Offsets


class Kernel(NamedTuple):
    """An outline's shape, as a distance metric and a set of directions.

    metric: "square", "diamond" or "round". "auto" leaves the choice to `on`. "shader" measures no
        distance, and takes one sample of the art in each direction.
    cells: the directions in which the outline grows from the art, each as the signs of (dx, dy).
        For example, (0, -1) is up, and (1, 1) is down and to the right.
    """

    metric: str
    cells: Offsets

    def on(self, *, smooth: bool) -> "Kernel":
        """Return the kernel to use on anti-aliased art (if `smooth`) or on pixel art.

        The metric "auto" becomes "round" on anti-aliased art. On pixel art it becomes "square" with
        the same `cells`, which for the usual four sides draws a cross. A kernel with any other
        metric is returned as it is.
        """
        if self.metric != "auto":
            return self
        if smooth:
            return Kernel("round", with_corners(self.cells))
        return Kernel("square", self.cells)

    def reversed(self) -> "Kernel":
        """Return a kernel with the same metric, and with every direction turned to its opposite."""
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
    """Return the directions in `cells`, plus each diagonal whose two sides are both in `cells`.

    For example, up (0, -1) and right (1, 0) together add the diagonal (1, -1).
    """
    return cells | {(x, y) for x in (-1, 1) for y in (-1, 1) if {(x, 0), (0, y)} <= cells}
