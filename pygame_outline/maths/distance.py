"""Offset sampling: how far each pixel is from the nearest source, up to a radius.

The canvas is treated as one flat row, where a step down is a shift by the width. Nothing wraps
round from one side to the other, because the margin is as wide as the radius or is itself a source.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Flags, Floats
from .stroke import Cells, Footprint

Field = NDArray[Any]
Travel = Callable[[Field, int], Field]  # what a field is worth after so many steps along one axis

FAR = 16_384


def distance(sources: Flags, footprint: Footprint, radius: int) -> Floats:
    """The footprint's distance from `sources`. What is past `radius` may read as much more."""
    if footprint.metric == "round":
        return true_distance(np.where(sources, np.float32(0), np.inf), footprint.cells, radius)
    travel: Travel = np.add if footprint.metric == "diamond" else np.maximum
    start = ~sources * np.int16(FAR)
    return nearest(start, footprint.cells, radius, travel, FAR).astype(np.float32)


def true_distance(start: Floats, cells: Cells, radius: int) -> Floats:
    """Euclidean distance. `start` is infinite, or at a source its squared distance so far."""
    squared = nearest(start, cells, radius, lambda field, steps: field + steps * steps, np.inf)
    root: Floats = np.sqrt(squared)
    return root


def nearest(start: Field, cells: Cells, radius: int, travel: Travel, far: float) -> Field:
    """The least that any pixel of `start` is worth here, having travelled across and then down."""
    width = start.shape[1]
    radius = min(radius, max(start.shape))
    flat = start.ravel()
    across = {x: _sweep(flat, x, radius, travel, far) for x in {x for x, _ in cells}}
    least = flat
    for y in {y for _, y in cells}:
        row = reduce(np.minimum, [across[x] for x, cell_y in cells if cell_y == y])
        least = np.minimum(least, _sweep(row, y * width, radius, travel, far))
    return least.reshape(start.shape)


def _sweep(field: Field, stride: int, radius: int, travel: Travel, far: float) -> Field:
    if not stride:
        return field
    least = np.full_like(field, far)
    reached = field < far
    first, last = int(reached.argmax()), len(field) - int(reached[::-1].argmax())
    for steps in range(1, radius + 1):
        shift = steps * stride
        low, high = max(first + shift, 0), min(last + shift, len(field))
        if low >= high:
            break
        target = least[low:high]
        np.minimum(target, travel(field[low - shift : high - shift], steps), out=target)
    return least
