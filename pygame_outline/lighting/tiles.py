"""The plane about a light, in tiles of each pixel's distance and bearing that all lights share."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from ..cache import Cache
from ..maths.arrays import Floats
from ..rects import slices

TILE = 384  # the middle one is centred on the light, so a small light needs only that

light_cache = Cache(64 * 2**20)


def parts_of(area: Rect, reach: Rect) -> Iterator[Rect]:
    """`reach`, cut along the tiles' edges: those of its parts that touch `area`."""
    wanted = area.clip(reach)
    if wanted:
        for top in range(_start(wanted.top), wanted.bottom, TILE):
            for left in range(_start(wanted.left), wanted.right, TILE):
                yield reach.clip(left, top, TILE, TILE)


def distances(part: Rect, margin: int = 0) -> Floats:
    """To the centres of the pixels of a part of one tile, and of a margin round it."""
    return _table("distances", part, margin, lambda x, y: np.sqrt(x * x + y * y, dtype=np.float32))


def bearings(part: Rect) -> Floats:
    """In turns, from the right toward the bottom. Doubles, for the edge of a cone."""
    return _table("bearings", part, 0, _turns)


def ray_numbers(part: Rect, margin: int, rays: int) -> NDArray[np.uint16]:
    return _table(
        ("rays", rays), part, margin, lambda x, y: (_turns(x, y) * rays).astype(np.uint16)
    )


def _start(coordinate: int) -> int:
    return coordinate - (coordinate + TILE // 2) % TILE


def _turns(x: Floats, y: Floats) -> Floats:
    turns: Floats = np.arctan2(y, x) / math.tau % 1
    return turns


def _table(
    name: object, part: Rect, margin: int, make: Callable[[Floats, Floats], Any]
) -> NDArray[Any]:
    tile = Rect(_start(part.x), _start(part.y), TILE, TILE).inflate(2 * margin, 2 * margin)
    key = name, tile.x, tile.y, margin
    table: NDArray[Any] | None = light_cache.get(key)
    if table is None:
        x, y = np.arange(tile.left, tile.right) + 0.5, np.arange(tile.top, tile.bottom) + 0.5
        table = make(x, y[:, None])
        light_cache.put(key, table, table.nbytes, wanted=True)
    return table[slices(part.inflate(2 * margin, 2 * margin), tile)]
