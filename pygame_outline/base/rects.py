"""Rect arithmetic that lighting and groups share."""

import math
from collections.abc import Iterable

from pygame import FRect, Rect

XY = tuple[float, float]  # a checked pair. pygame's `Point` is any pair that a game may give.
Box = tuple[int, ...]  # a Rect's four numbers, which can be in a cache key


def slices(part: Rect, whole: Rect) -> tuple[slice, slice]:
    """Return the (rows, columns) slices that pick `part` out of an array that covers `whole`."""
    x, y = part.x - whole.x, part.y - whole.y
    return slice(y, y + part.h), slice(x, x + part.w)


def union_of(rects: Iterable[Rect]) -> Rect:
    """Return the bounding box of `rects`. Empty rects are ignored, wherever they lie."""
    parts = list(filter(None, rects))
    return parts[0].unionall(parts) if parts else Rect()


def disjoint_cover(rects: Iterable[Rect]) -> list[Rect]:
    """Merge overlapping rects into their bounding boxes until none overlap, and return those."""
    cover: list[Rect] = []
    for rect in rects:
        while (index := rect.collidelist(cover)) >= 0:
            rect = rect.union(cover.pop(index))
        cover.append(rect)
    return cover


def in_world(area: Rect, zoom: float) -> Rect:
    """Convert the screen rect `area` to world coordinates, padded to allow for rounding.

    `zoom` is screen pixels per world pixel. No camera offset is applied.
    """
    slack = 4 + 2 * math.ceil(1 / zoom)
    return Rect([length / zoom for length in area]).inflate(slack, slack)


def blit_corner(rect: FRect | Rect) -> tuple[int, int]:
    """Return the whole pixel at which a blit to `rect` puts a picture's top left."""
    try:
        return int(rect.x), int(rect.y)
    except (ValueError, OverflowError):
        raise ValueError(f"a sprite's position must be finite, but it is at {rect!r}") from None
