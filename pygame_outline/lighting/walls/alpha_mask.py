"""`Stencil`: a picture's alpha as an immutable value. It is all that lights know of pixels."""

from typing import NamedTuple
from weakref import ref

import numpy as np
from pygame import Surface

from ...base.arrays import Bytes, alpha_of, is_hard_edged
from ...base.snapshot import Snapshot
from ..shadows.chunks import light_cache


class Stencil(NamedTuple):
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

    def moved(self, dx: int, dy: int) -> "Stencil":
        return Stencil(self.x + dx, self.y + dy, *self[2:])


def stencil_of(alpha: Bytes) -> Stencil:
    rows, columns = np.flatnonzero(alpha.any(1)), np.flatnonzero(alpha.any(0))
    if not rows.size:
        return Stencil(0, 0, 0, 0, b"", True)
    shown = alpha[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    height, width = shown.shape
    x, y = int(columns[0]), int(rows[0])
    return Stencil(x, y, width, height, shown.tobytes(), is_hard_edged(shown))


def image_stencil(image: Surface) -> Stencil:
    """Of a plain sprite's image, as it is now."""
    key = image_stencil, ref(image)
    known: tuple[Snapshot, Stencil] | None = light_cache.get(key)
    if known is None or not known[0].matches(image):
        snapshot = Snapshot(image)
        known = snapshot, stencil_of(alpha_of(snapshot.pixels))
        light_cache.put(key, known, snapshot.nbytes + known[1].nbytes)
    return known[1]
