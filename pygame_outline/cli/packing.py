"""Where each drawing goes on the pages of a baked sheet.

A drawing is one of the sheet's distinct Surfaces. It is stored once, however many frames show it. A
page is one PNG of the baked sheet, and a `Page` maps the number of each drawing on it to that
drawing's rect. `sizes` has each outlined drawing's (width, height), in order of their numbers.
"""

import math
from collections.abc import Iterable

from pygame import Rect, Surface

PAGE_SIDE = 4096  # the most that every GPU takes; only a larger frame makes a larger page
SPACING = 1

Size = tuple[int, int]
Page = dict[int, Rect]  # where each drawing goes, by its number


def drawings(frames: Iterable[Surface]) -> list[Surface]:
    """The distinct Surfaces among `frames`, in order. A drawing's number is its index here."""
    return list(dict.fromkeys(frames))


def drawing_numbers(frames: Iterable[Surface]) -> list[int]:
    """For each of `frames`, its drawing's number. Drawings count from 0, as they first appear."""
    numbers: dict[Surface, int] = {}
    return [numbers.setdefault(frame, len(numbers)) for frame in frames]


def on_shelves(sizes: list[Size]) -> list[Page]:
    """Pack rectangles of these sizes in order, in rows, and return the pages that they fill.

    The rectangles are `SPACING` pixels apart. A new page starts when one would be more than
    `PAGE_SIDE` pixels high.
    """
    side = min(PAGE_SIDE, math.isqrt(sum(width * height for width, height in sizes)) * 5 // 4)
    pages: list[Page] = [{}]
    x = y = bottom = 0
    for index, (width, height) in enumerate(sizes):
        if x and x + width > side:
            x, y = 0, bottom
        if y and y + height > PAGE_SIDE:
            pages.append({})
            x = y = bottom = 0
        pages[-1][index] = Rect(x, y, width, height)
        x, bottom = x + width + SPACING, max(bottom, y + height + SPACING)
    return pages


def in_a_grid(sizes: list[Size], columns: int) -> list[Page]:
    """Lay out equal sizes as a grid with `columns` columns and no gaps, all on one page."""
    width, height = sizes[0]
    corners = [(index % columns * width, index // columns * height) for index in range(len(sizes))]
    return [{index: Rect(corner, sizes[0]) for index, corner in enumerate(corners)}]


def extent(page: Page) -> Size:
    """The (width, height) of the picture that a page needs, which is at least 1 by 1."""
    places = page.values()
    return max(1, *(place.right for place in places)), max(1, *(place.bottom for place in places))
