"""The soft edge of a shadow, by a box blur."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import Flags, Floats

WIDEST_BLUR = 384  # pixels of a Surface, however far a soft shadow is zoomed


def blur_width(softness: float) -> int:
    return min(math.ceil(softness), WIDEST_BLUR)


def softened(unblocked: Flags, width: int) -> Floats:
    """The light fading to nothing over its last `width` pixels. The result loses that margin.

    The fade is all on the lit side, so none of the light gets behind a wall.
    """
    side, (height, stride) = 2 * width + 1, unblocked.shape
    total = np.zeros((height + 1) * stride, np.min_scalar_type(side * side))
    total[: unblocked.size] = unblocked.ravel()
    for step in (1, stride):
        total = _window_sums(total, side, step)
    inner = total[: (height - 2 * width) * stride].reshape(-1, stride)[:, : -2 * width]
    # On the shadow's edge half of the window is lit. That becomes 0, and a full window 1.
    share: Floats = (inner * unblocked[width:-width, width:-width]) * np.float32(2 / side**2)
    share -= 1
    return share.clip(0, 1, out=share)


def _window_sums(flat: NDArray[Any], side: int, step: int) -> NDArray[Any]:
    """The sum of `side` values, `step` apart, from each on. The window doubles at each pass."""
    total, length = flat, 1
    for bit in bin(side)[3:]:
        total = total[: -length * step] + total[length * step :]
        length *= 2
        if bit == "1":
            total = total[:-step] + flat[length * step :]
            length += 1
    return total
