"""Distance fields: how far each pixel is from the nearest *source* pixel, up to a radius.

The canvas is treated as one flat row, where a step down is a shift by the width. Nothing wraps
round from one side to the other, because the margin is as wide as the radius or is itself a source.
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
Travel = Callable[[Values, int], Values]  # what values are worth after so many steps along an axis

STEPS = 32  # to a pixel, in the distances of smooth art


class Distances(NamedTuple):
    """A pixel's distance is `table[row]`. The nearest whole pixel beyond an edge is at 1."""

    rows: Values
    table: Floats


class Crossings(NamedTuple):
    """The points where an edge passes between neighbours in a row."""

    row: Indices
    column: Indices  # of the neighbour on the source's side
    shift: Floats  # from that pixel's centre to the edge


def from_pixels(sources: Flags, kernel: Kernel, radius: int) -> Distances:
    """The distance from the nearest of `sources`. This is for pixel art."""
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
    """The true distance from smooth art's edge. `down` is of the transposed canvas."""
    squared = _squared_from(across, shape, cells, radius)
    turned = frozenset((y, x) for x, y in cells)
    np.minimum(squared, _squared_from(down, shape[::-1], turned, radius).T, out=squared)
    np.sqrt(squared, out=squared)
    squared *= STEPS
    squared += STEPS / 2 + 0.5
    return _in_steps(squared.astype(np.min_scalar_type(STEPS * (radius + 1))), radius)


def from_cover(cover: Bytes, kernel: Kernel, radius: int) -> Distances:
    """The distance from smooth art's edge, for an outline that is square or a diamond.

    `cover` is how much of each pixel is source, in STEPS.

    The cover is grown a pixel at a time. The step at which it passes a half is the whole part of
    the distance, and the cover just before and after gives the fraction.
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
    return values + steps * steps


def nearest(start: Values, cells: Offsets, radius: int, travel: Travel, far: float) -> Values:
    """The least that any pixel of `start` is worth here, having travelled across and then down."""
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
    """The signs of dx that go with each sign of dy. Rows that agree share a pass."""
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
    """Lower `least` to what `values` are worth after up to `radius` steps, each way in `signs`."""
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
    """Each pixel's squared distance from the nearest of `points`."""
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
            squared[columns.astype(np.uintp) >= width] = far  # unsigned, so a negative one is too
            at = points.row * width + columns.clip(0, width - 1)
            np.minimum.at(row, at.ravel(), squared.ravel())
        _sweep(row, least, down, width, min(radius, height), add_square, far)
    return least.reshape(shape)


def _in_steps(rows: Values, radius: int) -> Distances:
    return Distances(rows, np.arange(STEPS * (radius + 1) + 1, dtype=np.float32) / STEPS)


def _max_with_shifted(values: Bytes, least: Bytes | int, *shifts: int) -> Bytes:
    """The greatest of `least` and of `values` moved by each shift."""
    grown = np.empty_like(values)
    grown[:] = least
    for shift in filter(None, shifts):
        target = grown[shift:] if shift > 0 else grown[:shift]
        np.maximum(target, values[:-shift] if shift > 0 else values[-shift:], out=target)
    return grown
