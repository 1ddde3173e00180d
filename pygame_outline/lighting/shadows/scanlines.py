"""Filling polygons, such as a shadow's, with no loop over rows or pixels.

`edges` are rows of (x0, y0, x1, y1), and may reach far outside the picture, whose `size` is (width,
height). All the polygons go the same way round. A pixel is inside one if its centre is.

The picture's rows are taken as one long line, on which a pixel's *place* is y * width + x. Wherever
an edge crosses a row, a new *run* of pixels starts. A count of the crossings, +1 going in and -1
coming out, says which runs are inside.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import Bytes, Flags, Floats, Indices

# A pixel's centre. It is a hair past a half, so that an edge that goes exactly through a centre
# falls on the same side of it, whatever the rounding errors.
CENTRE = 0.5 + 1e-7


def enclosed_pixels(edges: Floats, size: tuple[int, int]) -> Flags:
    """The pixels that are inside any of the polygons."""
    return filled_to_level(edges, 1, size).view(bool)


def filled_to_level(edges: Floats, level: int, size: tuple[int, int]) -> Bytes:
    """Return an array of bytes that is `level` inside any of the polygons, and 0 elsewhere."""
    width, height = size
    places, goes_up, _ = _crossings(edges, size)
    starts, is_inside = _runs(places, goes_up, width * height)
    bounds = np.concatenate([(0,), starts, (width * height,)])
    run_levels: Bytes = np.concatenate([(False,), is_inside]) * np.uint8(level)
    return run_levels.repeat(bounds[1:] - bounds[:-1]).reshape(height, width)


def greatest_levels(edges: Floats, levels: Indices, size: tuple[int, int]) -> Bytes:
    """Fill each polygon with its own value, from 0 to 255. Where they overlap, the greatest wins.

    `levels[i]` is the value for the polygon that edge i belongs to. Pixels outside them all are 0.
    """
    width, height = size
    places, goes_up, edge = _crossings(edges, size)
    # Each level gets a line of its own, one after another, so that no run mixes two levels.
    line_length = width * height + 1
    bounds, is_inside = _runs(places + line_length * levels[edge], goes_up, 256 * line_length)
    inside = np.flatnonzero(is_inside)
    run_levels, starts = np.divmod(bounds[inside], line_length)
    lengths = bounds[inside + 1] - bounds[inside]
    pixels_before = lengths.cumsum() - lengths  # in the earlier runs
    pixels = np.arange(lengths.sum()) + (starts - pixels_before).repeat(lengths)
    line = np.zeros(width * height, np.uint8)
    np.maximum.at(line, pixels, run_levels.astype(np.uint8).repeat(lengths))
    return line.reshape(height, width)


def _crossings(edges: Floats, size: tuple[int, int]) -> tuple[Indices, Flags, Indices]:
    """Find where the edges cross the picture's rows, and return (places, goes_up, edge).

    Each array has one item for each crossing: its place on the long line, whether the edge is
    heading up the picture, and the edge's index.
    """
    width, height = size
    x0, y0, x1, y1 = edges.T
    rows = np.ceil(edges[:, 1::2].T - CENTRE).clip(0, height).astype(np.intp)
    first_row = np.minimum(*rows)
    row_count = np.abs(rows[1] - rows[0])
    edge = np.arange(len(edges)).repeat(row_count)
    first_crossing = row_count.cumsum() - row_count
    row = np.arange(len(edge)) + (first_row - first_crossing)[edge]

    slope = (x1 - x0) / np.where(row_count, y1 - y0, 1)
    column_at_row_0 = x0 - CENTRE + (0.5 - y0) * slope
    column = np.ceil((column_at_row_0[edge] + row * slope[edge]).clip(0, width))
    return row * width + column.astype(np.intp), (y1 < y0)[edge], edge


def _runs(places: Indices, goes_up: Flags, last_place: int) -> tuple[Indices, Flags]:
    """Sort the crossings of edges and rows, and return (starts, is_inside) for the runs they begin.

    For each crossing, `places` has its place on the long line, and `goes_up` says whether its edge
    is heading up the picture. No place is greater than `last_place`.

    For each run, `starts` has the place where it begins, and `is_inside` says whether it is in a
    polygon.
    """
    # Each crossing is packed into one number, 2 * place + goes_up, so that its direction stays with
    # it through a plain sort. That is far quicker than `argsort`, and quicker still in 32 bits.
    # Afterwards `crossings >> 1` is the place, and `crossings & 1` the direction.
    smallest_type = np.int32 if last_place < 2**30 else np.intp
    crossings: NDArray[Any] = (2 * places + goes_up).astype(smallest_type)
    crossings.sort()
    winding = (2 * (crossings & 1) - 1).cumsum()  # +1 for an edge that goes up, -1 for one down
    return crossings >> 1, winding != 0
