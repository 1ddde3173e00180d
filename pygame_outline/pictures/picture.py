"""A finished picture, and the cache that holds it and the stages on the way to it."""

import numpy as np
from pygame import Surface

from ..cache import Cache
from ..maths.arrays import Pixels
from ..surfaces.pixels import to_surface

picture_cache = Cache(128 * 2**20)


class Picture:
    """Pixels that all equal art shares. They never change, and the game gets only copies."""

    __slots__ = ("_surface", "art", "data", "size")

    def __init__(self, pixels: Pixels, art: Pixels | None = None) -> None:
        self.data, self.size = pixels.tobytes(), (pixels.shape[1], pixels.shape[0])
        self.art = art  # what still shows of the art, where rings were drawn onto it
        self._surface: Surface | None = None

    @property
    def nbytes(self) -> int:
        return len(self.data) * (1 if self.art is None else 2)

    @property
    def pixels(self) -> Pixels:
        return np.ndarray(self.size[::-1], np.uint32, self.data)

    @property
    def surface(self) -> Surface:
        """For reading only."""
        if self._surface is None:
            self._surface = to_surface(self.pixels)
        return self._surface
