"""Large lights are cut into *chunks*, the squares of a grid, whose arrays are cached one by one.

Coordinates are screen pixels, measured from the lamp. A `part` is a rect that lies within one
chunk. The arrays that are returned are views of cached ones, so don't change them.

The sun has no position. It uses only `parts_of`, and measures from the world's origin or from a
sprite's feet.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from ...base.arrays import Floats
from ...base.caches import light_cache
from ...base.rects import Box, slices

CHUNK = 288  # The middle row and column are twice as wide, so that most lights need only one chunk.
_MIDDLE_CHUNK = Rect(-CHUNK, -CHUNK, 2 * CHUNK, 2 * CHUNK)

RayNumbers = NDArray[np.uint16]


def parts_of(area: Rect, whole: Rect) -> Iterator[Rect]:
    """Cut the rect `whole` along the chunks' edges, and yield the pieces that touch `area`.

    Each piece is all of `whole` that lies in one chunk. It is not cropped to `area`.
    """
    if _MIDDLE_CHUNK.contains(whole):  # as most are
        if area.colliderect(whole):
            yield whole.copy()
    elif wanted := area.clip(whole):
        for top, height in _spans(wanted.top, wanted.bottom):
            for left, width in _spans(wanted.left, wanted.right):
                yield whole.clip(left, top, width, height)


def chunk_of(part: Rect) -> Rect:
    """The chunk that holds the top left of `part`."""
    (left, width), (top, height) = _span_at(part.left), _span_at(part.top)
    return Rect(left, top, width, height)


def snapped(area: Rect, cell: int) -> Rect:
    """Return `area`, grown outward until each of its sides is on a multiple of `cell` pixels."""
    left, top = (each - each % cell for each in area.topleft)
    right, bottom = (each + -each % cell for each in area.bottomright)
    return Rect(left, top, right - left, bottom - top)


def distances(part: Rect, margin: int = 0) -> Floats:
    """Return the distance from the lamp to each pixel of `part`, grown by `margin` on each side."""
    return _read(_distances, part, margin)


def bearings(part: Rect) -> Floats:
    """Return the angle from the lamp to each pixel of `part`, in turns from 0 to 1.

    0 is right, and 0.25 is down. The array is float64, since a cone's edge needs that precision.
    """
    return _read(_bearings, part, 0)


def ray_numbers(part: Rect, rays: int, margin: int = 0) -> RayNumbers:
    """Return the index of the ray that each pixel of `part` lies on.

    The lamp casts `rays` evenly spaced rays, numbered clockwise on screen from the right. `part` is
    first grown by `margin` pixels on each side.
    """
    return _read(_ray_numbers, part, margin, rays)


def _span_at(coordinate: int) -> tuple[int, int]:
    """Return (start, width), in pixels, of the column of chunks that holds the x `coordinate`.

    The middle column, which holds the lamp, is twice as wide as the others. The grid is the same
    both ways, so for a y this gives the row of chunks.
    """
    if -CHUNK <= coordinate < CHUNK:
        return -CHUNK, 2 * CHUNK
    return coordinate - coordinate % CHUNK, CHUNK


def _spans(start: int, stop: int) -> Iterator[tuple[int, int]]:
    """Yield (start, width) for each column of chunks that holds an x in `range(start, stop)`.

    All are in pixels. The grid is the same both ways, so this serves for rows too.
    """
    while start < stop:
        start, width = _span_at(start)
        yield start, width
        start += width


def _read(table: Callable[..., Any], part: Rect, margin: int, *settings: int) -> NDArray[Any]:
    """Return a value for each pixel of `part`, grown by `margin`, cut from a cached array.

    `table(chunk, *settings)` is the cached function that makes the array for a whole chunk, such as
    each pixel's distance from the lamp. `settings` are any more arguments that it takes.
    """
    chunk = chunk_of(part).inflate(2 * margin, 2 * margin)
    values: NDArray[Any] = table(tuple(chunk), *settings)
    return values[slices(part.inflate(2 * margin, 2 * margin), chunk)]


@light_cache.memoize(keep="surely")
def _distances(chunk: Box) -> Floats:
    x, y = _centres(chunk)
    table: Floats = np.sqrt(x * x + y * y, dtype=np.float32)
    return table


@light_cache.memoize(keep="surely")
def _bearings(chunk: Box) -> Floats:
    return _turns(chunk)


@light_cache.memoize(keep="surely")
def _ray_numbers(chunk: Box, rays: int) -> RayNumbers:
    return (_turns(chunk) * rays).astype(np.uint16)


def _turns(chunk: Box) -> Floats:
    """Return the angle from the lamp to each pixel of `chunk`, an (x, y, w, h), in a new array.

    Angles are in turns, from 0 to 1. 0 is right, and 0.25 is down.
    """
    x, y = _centres(chunk)
    turns: Floats = np.arctan2(y, x) / math.tau
    turns += y < 0
    return turns


def _centres(chunk: Box) -> tuple[Floats, Floats]:
    """Return (x, y) of the centres of a chunk's pixels, as a row and a column that broadcast."""
    left, top, width, height = chunk
    return np.arange(width) + (left + 0.5), np.arange(height)[:, None] + (top + 0.5)
