"""Masks for TexturePacker's polygon packing, where a frame's rectangle has parts of other frames.

The atlas gives triangles that cover the frame's own art. `Triangles` is an array of shape
(triangles, 3 corners, 2), which holds (x, y) in pixels.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..base.arrays import Flags
from ..limits import MAX_SIDE

Triangles = np.ndarray[Any, np.dtype[np.float64]]  # by triangle, corner, then x and y

MOST_ROWS_TO_FILL = 50_000_000  # a few seconds' work
_TRIANGLES_AT_ONCE = 32  # keeps the arrays small


def triangles_of(vertices: Any, indices: Any, owner: str) -> Triangles | None:
    """Build a frame's triangles, in the pixels of the atlas's image. Return None if it has none.

    `vertices` is the atlas's "verticesUV", and `indices` is its "triangles": three vertex numbers
    for each triangle. Either list may be flat or nested. `owner` names the frame in an error
    message.
    """
    if not indices:
        return None
    try:
        points = np.array(vertices, object).astype(np.float64).reshape(-1, 2)
        corners = np.array(indices, object).astype(np.intp).reshape(-1, 3)
        if corners.min() >= 0 and (np.abs(points) <= 2 * MAX_SIDE).all():
            return points[corners]
    except (ValueError, TypeError, IndexError, OverflowError):
        pass
    raise ValueError(f"the 'triangles' and 'verticesUV' of {owner} make no polygon")


def check_work(polygons: Iterable[tuple[Triangles, int]]) -> None:
    """Raise ValueError if the polygons would take too long to fill.

    Each of `polygons` is a pair: (a frame's triangles, that frame's height in pixels).
    """
    if sum(len(triangles) * rows for triangles, rows in polygons) > MOST_ROWS_TO_FILL:
        raise ValueError("its polygons have too many triangles. Pack it as rectangles")


def inside(triangles: Triangles, width: int, height: int) -> Flags:
    """Return a mask of shape (height, width), set where a pixel's centre is in or on any triangle.

    The triangles are measured from the mask's top left.
    """
    # Each triangle adds 1 where it starts in a row, and takes 1 away where it ends.
    steps = np.zeros((height, width + 1), np.int32)
    for start in range(0, len(triangles), _TRIANGLES_AT_ONCE):
        rows, lefts, rights = _spans(triangles[start : start + _TRIANGLES_AT_ONCE], height)
        firsts, ends = np.ceil(lefts - 0.5), np.floor(rights - 0.5) + 1
        np.add.at(steps, (rows, firsts.clip(0, width).astype(np.intp)), 1)
        np.add.at(steps, (rows, ends.clip(0, width).astype(np.intp)), -1)
    covering: Flags = steps.cumsum(axis=1, out=steps)[:, :width] > 0
    return covering


def _spans(triangles: Triangles, height: int) -> tuple[Any, Any, Any]:
    """Find where the centre line of each of `height` rows of pixels crosses each triangle.

    Return three arrays, with one item for each crossing: (row, x where it enters, x where it
    leaves).
    """
    x, y = triangles[..., 0, None], triangles[..., 1, None]
    next_x, next_y = np.roll(x, 1, axis=1), np.roll(y, 1, axis=1)
    middles = np.arange(height) + 0.5
    crosses = (y <= middles) != (next_y <= middles)  # by triangle, edge and row
    rise = np.where(next_y == y, 1, next_y - y)  # a level edge crosses no row
    crossings = x + (middles - y) * (next_x - x) / rise
    lefts = np.where(crosses, crossings, np.inf).min(axis=1)
    rights = np.where(crosses, crossings, -np.inf).max(axis=1)
    crossed = lefts <= rights
    return np.nonzero(crossed)[1], lefts[crossed], rights[crossed]
