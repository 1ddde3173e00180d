"""`AlphaMask`: a picture's alpha as an immutable value. It is all that lights know of pixels."""

from typing import NamedTuple

import numpy as np

from ...base.arrays import Bytes, is_hard_edged


class AlphaMask(NamedTuple):
    """Cropped to the pixels that show. (x, y) is where that part is."""

    x: int
    y: int
    width: int
    height: int
    data: bytes  # which, unlike an array, can be in a cache key
    is_hard: bool  # whether every alpha is 0 or 255

    @property
    def alpha(self) -> Bytes:
        return np.frombuffer(self.data, np.uint8).reshape(self.height, self.width)

    @property
    def nbytes(self) -> int:
        return len(self.data)

    def moved(self, dx: int, dy: int) -> "AlphaMask":
        return AlphaMask(self.x + dx, self.y + dy, *self[2:])


def cropped(alpha: Bytes) -> AlphaMask:
    rows, columns = np.flatnonzero(alpha.any(1)), np.flatnonzero(alpha.any(0))
    if not rows.size:
        return AlphaMask(0, 0, 0, 0, b"", True)
    shown = alpha[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    height, width = shown.shape
    x, y = int(columns[0]), int(rows[0])
    return AlphaMask(x, y, width, height, shown.tobytes(), is_hard_edged(shown))
