"""The soft edge of a shadow, by a box blur."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import Bytes, Flags, Floats

WIDEST_BLUR = 384  # pixels of a Surface, however far a soft shadow is zoomed


def blur_width(softness: float) -> int:
    return min(math.ceil(softness), WIDEST_BLUR)


def softened(unblocked: Flags, width: int) -> Floats:
    """Fade the light to nothing over its last `width` pixels. The result loses that margin.

    The fade is all on the lit side, so none of the light gets behind a wall.
    """
    side = 2 * width + 1
    inner = box_sums(unblocked, side)
    # On the shadow's edge half of the window is lit. That becomes 0, and a full window 1.
    share: Floats = (inner * unblocked[width:-width, width:-width]) * np.float32(2 / side**2)
    share -= 1
    return share.clip(0, 1, out=share)


def box_sums(values: Flags | Bytes, side: int) -> NDArray[Any]:
    """The sum over each square of `side` pixels. The result is `side - 1` smaller."""
    height, width = values.shape
    greatest = 1 if values.dtype == bool else 255
    total = np.zeros((height + 1) * width, np.min_scalar_type(greatest * side * side))
    total[: values.size].reshape(values.shape)[:] = values
    for step in (1, width):
        total = _window_sums(total, side, step)
    return total[: (height - side + 1) * width].reshape(-1, width)[:, : width - side + 1]


def _window_sums(flat: NDArray[Any], side: int, step: int) -> NDArray[Any]:
    """The sum of `side` values, `step` apart, from each on. The window doubles at each pass."""
    total = flat
    length = 1
    for bit in bin(side)[3:]:  # the bits after the leading 1
        total = total[: -length * step] + total[length * step :]
        length *= 2
        if bit == "1":
            total = total[:-step] + flat[length * step :]
            length += 1
    return total
