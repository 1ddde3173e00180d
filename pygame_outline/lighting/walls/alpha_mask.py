"""`AlphaMask`: a picture's alpha as an immutable value. It is all that lights know of pixels."""

from typing import NamedTuple

import numpy as np

from ...base.arrays import Bytes
from ...outlines.body import default_threshold
from ..light_cache import cached


class AlphaMask(NamedTuple):
    """Cropped to the pixels that show. (x, y) is where that part is."""

    x: int
    y: int
    width: int
    height: int
    data: bytes  # which, unlike an array, can be in a cache key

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
        return AlphaMask(0, 0, 0, 0, b"")
    shown = alpha[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    height, width = shown.shape
    x, y = int(columns[0]), int(rows[0])
    return AlphaMask(x, y, width, height, shown.tobytes())


class MaskBody(NamedTuple):
    """The pixels of a picture that block light."""

    pixels: AlphaMask  # at (0, 0), with an alpha of 1
    x: int  # where they are in the picture
    y: int
    peak: int  # the picture's greatest alpha

    @property
    def nbytes(self) -> int:
        return self.pixels.nbytes


@cached()
def body_of(picture: AlphaMask, threshold: int | None, is_pixel_art: bool) -> MaskBody:
    alpha = picture.alpha
    solid = alpha >= (threshold or default_threshold(alpha, is_pixel_art))
    body, peak = cropped(solid.view(np.uint8)), int(alpha.max(initial=0))
    return MaskBody(body.moved(-body.x, -body.y), picture.x + body.x, picture.y + body.y, peak)
