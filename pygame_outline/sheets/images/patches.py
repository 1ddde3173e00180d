"""Animations that store each frame as a patch on the one before, as GIF and APNG do.

A patch is a picture that is drawn over part of the canvas, which keeps what earlier patches drew.
"""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from ...base.arrays import Pixels
from ...outlines.compose import over


class Disposal(Enum):
    """What happens to a patch's area before the next patch is drawn."""

    KEEP = auto()
    CLEAR = auto()
    RESTORE = auto()


class Patch(NamedTuple):
    """One frame as the file stores it: a picture to draw on the canvas at (`left`, `top`).

    milliseconds: how long the frame is shown.
    disposal: whether its area is then kept, cleared, or restored to what it was before.
    blends: whether what is under it shows through its clear pixels.
    file: the picture, as the bytes of a still picture file.
    """

    left: int
    top: int
    milliseconds: float
    disposal: Disposal
    blends: bool
    file: bytes


class Decoded(NamedTuple):
    """One finished frame of an animation: the whole canvas's pixels, and how long they show."""

    pixels: Pixels
    milliseconds: float


def play(
    size: tuple[int, int], patches: Iterable[Patch], decode: Callable[[bytes], Pixels]
) -> Iterator[Decoded]:
    """Draw the patches in turn on a canvas of `size`, and yield the finished frame after each.

    `decode` turns a patch's `file` into pixels. Every frame uses the same array, so copy a frame's
    pixels before asking for the next.
    """
    canvas = np.zeros(size[::-1], np.uint32)
    for left, top, milliseconds, disposal, blends, file in patches:
        pixels = decode(file)
        area = canvas[top : top + pixels.shape[0], left : left + pixels.shape[1]]
        before = area.copy()
        area[:] = over(pixels, before) if blends else pixels
        yield Decoded(canvas, milliseconds)
        if disposal is not Disposal.KEEP:
            area[:] = before if disposal is Disposal.RESTORE else 0
