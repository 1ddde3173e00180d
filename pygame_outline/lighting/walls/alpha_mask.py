"""`AlphaMask`: which pixels of a picture block light, as an immutable, hashable value."""

from typing import NamedTuple

import numpy as np

from ...base.arrays import Flags


class AlphaMask(NamedTuple):
    """A picture's solid pixels, cropped to their bounding box.

    (x, y) is that box's top left in the picture. `data` has one byte for each pixel of the box, row
    by row, and `solid` gives the same as an array of flags. `peak` is the picture's greatest alpha.
    """

    x: int
    y: int
    width: int
    height: int
    data: bytes  # which, unlike an array, can be in a cache key
    peak: int

    @property
    def solid(self) -> Flags:
        return np.frombuffer(self.data, bool).reshape(self.height, self.width)

    @property
    def nbytes(self) -> int:
        return len(self.data)

    def moved(self, dx: int, dy: int) -> "AlphaMask":
        return AlphaMask(self.x + dx, self.y + dy, *self[2:])
