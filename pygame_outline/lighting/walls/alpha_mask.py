"""`AlphaMask`: which pixels of a picture are solid, as a value. Lights know no more of it."""

from typing import NamedTuple

import numpy as np

from ...base.arrays import Flags


class AlphaMask(NamedTuple):
    """A picture's solid pixels, cropped to their box. (x, y) is that box's top left."""

    x: int
    y: int
    width: int
    height: int
    data: bytes  # which, unlike an array, can be in a cache key
    peak: int  # the picture's greatest alpha

    @property
    def solid(self) -> Flags:
        return np.frombuffer(self.data, bool).reshape(self.height, self.width)

    @property
    def nbytes(self) -> int:
        return len(self.data)

    def moved(self, dx: int, dy: int) -> "AlphaMask":
        return AlphaMask(self.x + dx, self.y + dy, *self[2:])
