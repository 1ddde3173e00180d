"""Distance fields: how far each pixel is from the nearest *source* pixel, up to a radius.

The sources are the art's pixels for an outside outline, and all other pixels for an inside outline.
Distances are exact up to `radius` pixels, and may be capped beyond that. A `Kernel` gives the
metric (round, square or diamond), and its `cells` are the directions in which distance may be
measured from a source, each as the signs of (dx, dy). A `Distances` result is a pair (rows, table),
and the distance at (x, y) is `table[rows[y, x]]` pixels.

*Smooth* art is anti-aliased, so its edge can lie anywhere between two pixels' centres. Its
distances are measured in 32nds of a pixel, and STEPS is that 32.

The *canvas* is the art with a margin all round. For speed, it is flattened to one row, where a step
down is a shift by its width. No distance wraps round from one side to the other, because the margin
is either as wide as the radius or made of sources.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Bytes, Flags, Floats, Indices, padded
from .kernel import Kernel
from .sampling import Offsets

Values = NDArray[Any]
# Takes an array of costs and a number of steps along one axis, and returns the costs after them.
Travel = Callable[[Values, int], Values]

STEPS = 32  # distances on smooth art are measured in 32nds of a pixel


class Distances(NamedTuple):
    """A distance field as a lookup table. The distance at (x, y) is `table[rows[y, x]]` pixels.

    A pixel that lies right beside a source, with the edge exactly between them, is at distance 1.
    """

    rows: Values
    table: Floats


class Crossings(NamedTuple):
    """The points where smooth art's edge passes between two neighbouring pixels of a row.

    Each array has one entry for each point.

    row: the y of the two pixels.
    column: the x of whichever of the two is a source.
    shift: how far to the right of that pixel's centre the edge is, in pixels. Left is negative.
    """

    row: Indices
    column: Indices
    shift: Floats


def from_pixels(sources: Flags, kernel: Kernel, radius: int) -> Distances:
    """Return each pixel's distance from the nearest True pixel of `sources`, for pixel art."""
    if kernel.metric == "round":
        far = (radius + 1) ** 2
        start = ~sources * (np.int16(far) if 3 * far < 2**15 else np.int32(far))
        squared = nearest(start, kernel.cells, radius, add_square, far)
        return Distances(squared, np.sqrt(np.arange(far + 1, dtype=np.float32)))
    travel: Travel = np.add if kernel.metric == "diamond" else np.maximum
    steps = nearest(~sources * np.int16(radius + 1), kernel.cells, radius, travel, radius + 1)
    return Distances(steps, np.arange(radius + 2, dtype=np.float32))


def from_crossings(
    across: Crossings, down: Crossings, shape: tuple[int, ...], cells: Offsets, radius: int
) -> Distances:
    """Return each pixel's Euclidean distance from smooth art's edge, for a round outline.

    across: the points where the edge crosses the canvas's rows.
    down: the points where it crosses the columns, with x and y swapped.
    shape: the canvas's (height, width).

    Half a pixel is added, so that the distances agree with those between pixel art's pixel centres.
    """
    squared = _squared_from(across, shape, cells, radius)
    turned = frozenset((y, x) for x, y in cells)
    np.minimum(squared, _squared_from(down, shape[::-1], turned, radius).T, out=squared)
    np.sqrt(squared, out=squared)
    squared *= STEPS
    squared += STEPS / 2 + 0.5
    return _in_steps(squared.astype(np.min_scalar_type(STEPS * (radius + 1))), radius)


def from_cover(cover: Bytes, kernel: Kernel, radius: int) -> Distances:
    """Return each pixel's distance from smooth art's edge, for a square or diamond outline.

    `cover` is how much of each pixel the sources cover, from 0 (none of it) to STEPS (all of it).

    `cover` is dilated by one pixel at a time. The step at which a pixel becomes over half covered
    gives the whole part of its distance. Its cover just before and after that step gives the
    fraction.
    """
    canvas = padded(cover, 1)
    grown = canvas.ravel()
    width = canvas.shape[1]
    diamond = kernel.metric == "diamond"
    fronts = {(x, y * width): _max_with_shifted(grown, 0, x + y * width) for x, y in kernel.cells}
    far = STEPS * (radius + 1)
    rows = np.where(grown > STEPS // 2, np.int32(STEPS) - grown, np.int32(far))
    for step in range(1, radius + 2):
        before, grown = grown, grown.copy()
        for (x, y), front in fronts.items():
            if diamond and x and y and step == 1:
                continue  # a diagonal neighbour is two steps away
            np.maximum(grown, front, out=grown)
            if diamond:
                fronts[x, y] = _max_with_shifted(front, front, x, y)
            else:
                front = _max_with_shifted(front, front, x)
                fronts[x, y] = _max_with_shifted(front, front, y)
        passed = np.flatnonzero((grown > STEPS // 2) & (before <= STEPS // 2))
        rows[passed] = np.int32(STEPS * (step + 1)) - grown[passed] - before[passed]
    return _in_steps(rows.reshape(canvas.shape)[1:-1, 1:-1].clip(1, far), radius)


def add_square(values: Values, steps: int) -> Values:
    """Return the squared distances in `values`, after a further `steps` pixels at a right angle.

    By Pythagoras, that adds `steps` squared. `nearest` takes this as its `travel`, to measure
    squared Euclidean distances.
    """
    return values + steps * steps


def nearest(start: Values, cells: Offsets, radius: int, travel: Travel, far: float) -> Values:
    """Return, for each pixel, the least cost of reaching it from any pixel within `radius`.

    This is a separable distance transform: a path goes along a row, and then along a column.

    start: each pixel's starting cost. That is low (usually 0) for a source, and `far` for the rest.
    cells: the directions in which a path may go.
    travel: `travel(costs, steps)` returns the costs after that many steps along one axis.
    far: the cost that means "not reached".
    """
    radius = min(radius, max(start.shape))
    flat = start.ravel()
    least = flat.copy()
    for across, down in _passes(cells):
        row = np.full_like(flat, far)
        _sweep(flat, row, across, 1, radius, travel, far)
        _sweep(row, least, down, start.shape[1], radius, travel, far)
    return least.reshape(start.shape)


@cache
def _passes(cells: Offsets) -> list[tuple[frozenset[int], list[int]]]:
    """Group the directions in `cells`, and (0, 0), into passes for a separable distance transform.

    Each pass is (signs of dx, signs of dy): a sweep along the rows in the first directions, and
    then along the columns in the second. Signs of dy that allow the same signs of dx share a pass.
    """
    passes = defaultdict(list)
    for y in (-1, 0, 1):
        if across := frozenset(x for x, its_y in cells | {(0, 0)} if its_y == y):
            passes[across].append(y)
    return list(passes.items())


def _sweep(
    values: Values,
    least: Values,
    signs: Collection[int],
    stride: int,
    radius: int,
    travel: Travel,
    far: float,
) -> None:
    """Spread the costs in `values` along one axis, and keep each pixel's lowest cost in `least`.

    values: the starting costs, as a flattened canvas.
    least: the lowest costs so far, flattened likewise. It is updated in place.
    signs: the ways to spread: -1 is backward, 1 is forward, and 0 is staying in place.
    stride: the index step between neighbours: 1 along a row, or the canvas's width along a column.
    radius: the greatest number of steps.
    travel: `travel(costs, steps)` returns the costs after that many steps.
    far: the cost that means "not reached".
    """
    if 0 in signs:
        np.minimum(least, values, out=least)
    strides = [sign * stride for sign in signs if sign]
    reached = values < far
    # Only the stretch from the first reached value to the last is moved.
    first = int(reached.argmax())
    last = reached.tobytes().rfind(1) + 1
    for steps in range(1, radius + 1 if strides else 0):
        moved = travel(values[first:last], steps)
        for shift in strides:
            start = first + steps * shift
            target = least[max(start, 0) : max(start + len(moved), 0)]
            np.minimum(target, moved[max(-start, 0) :][: len(target)], out=target)


def _squared_from(points: Crossings, shape: tuple[int, ...], cells: Offsets, radius: int) -> Floats:
    """Return each pixel's squared distance from the nearest of `points`, in pixels squared.

    `points` are the places, to a fraction of a pixel, where smooth art's edge crosses the canvas's
    rows. `shape` is the canvas's (height, width). The result is capped at `(radius + 0.5) ** 2`.
    """
    far = (radius + 0.5) ** 2
    height, width = shape
    least = np.full(height * width, far, np.float32)
    for across, down in _passes(cells):
        row = np.full_like(least, far)
        reach = min(radius + 1, width - 1)
        offsets = np.arange(-reach, reach + 1)
        offsets = offsets[[sign in across for sign in np.sign(offsets).tolist()]]
        for first in range(0, len(offsets), 16):  # a few at a time, to bound the memory
            some = offsets[first : first + 16, None]
            columns = points.column + some
            squared = np.square(some.astype(np.float32) - points.shift)
            # As an unsigned number a negative column is huge, so one test checks both borders.
            squared[columns.astype(np.uintp) >= width] = far
            at = points.row * width + columns.clip(0, width - 1)
            np.minimum.at(row, at.ravel(), squared.ravel())
        _sweep(row, least, down, width, min(radius, height), add_square, far)
    return least.reshape(shape)


def _in_steps(rows: Values, radius: int) -> Distances:
    """Return a distance field, given `rows`, which is each pixel's distance in 32nds of a pixel.

    The result pairs `rows` with a lookup table that converts its values to pixels. The table goes
    up to `radius + 1` pixels.
    """
    return Distances(rows, np.arange(STEPS * (radius + 1) + 1, dtype=np.float32) / STEPS)


def _max_with_shifted(values: Bytes, least: Bytes | int, *shifts: int) -> Bytes:
    """Return the elementwise maximum of `least` and of shifted copies of the flat array `values`.

    Each of `shifts` makes one copy, moved by that many places toward the array's end (or toward its
    start, if negative). A shift of 0 is skipped.
    """
    grown = np.empty_like(values)
    grown[:] = least
    for shift in filter(None, shifts):
        target = grown[shift:] if shift > 0 else grown[:shift]
        np.maximum(target, values[:-shift] if shift > 0 else values[-shift:], out=target)
    return grown
