"""The soft edge of a shadow, by a box blur."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import Bytes, Flags, Floats

WIDEST_BLUR = 384  # pixels of a Surface, however far a soft shadow is zoomed


def blur_width(softness: float) -> int:
    """Return the width of the blur, in whole pixels, for a soft edge `softness` screen pixels wide.

    It is rounded up, and capped at `WIDEST_BLUR`.
    """
    return min(math.ceil(softness), WIDEST_BLUR)


def softened(unblocked: Flags, width: int) -> Floats:
    """Return each pixel's share of the light, from 0 to 1, given a hard shadow.

    `unblocked` is True where the light gets to. The light fades out over the `width` pixels before
    the shadow, so none gets behind a wall. The result is smaller by `width` on each side.
    """
    side = 2 * width + 1
    inner = box_sums(unblocked, side)
    # On the shadow's edge half of the window is lit. That becomes 0, and a full window 1.
    share: Floats = (inner * unblocked[width:-width, width:-width]) * np.float32(2 / side**2)
    share -= 1
    return share.clip(0, 1, out=share)


def box_sums(values: Flags | Bytes, side: int) -> NDArray[Any]:
    """Return the sum of `values` over every square window that is `side` pixels wide.

    Item [y, x] is for the window whose top left is there. So the result has `side - 1` fewer rows
    and columns.
    """
    height, width = values.shape
    greatest = 1 if values.dtype == bool else 255
    total = np.zeros((height + 1) * width, np.min_scalar_type(greatest * side * side))
    total[: values.size].reshape(values.shape)[:] = values
    for step in (1, width):
        total = _window_sums(total, side, step)
    return total[: (height - side + 1) * width].reshape(-1, width)[:, : width - side + 1]


def _window_sums(flat: NDArray[Any], side: int, step: int) -> NDArray[Any]:
    """Return an array whose item i is the sum of `side` items: flat[i], flat[i + step], and so on.

    The number of items in each sum doubles at each pass, so it takes about log2(side) passes.

    Only whole sums are kept, so the result is `(side - 1) * step` items shorter than `flat`.
    """
    total = flat
    length = 1
    for bit in bin(side)[3:]:  # the bits after the leading 1
        total = total[: -length * step] + total[length * step :]
        length *= 2
        if bit == "1":
            total = total[:-step] + flat[length * step :]
            length += 1
    return total
