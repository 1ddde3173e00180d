"""A finished picture, and the cache that holds it and the stages on the way to it."""

from pygame import Surface

from ..cache import Cache
from ..maths.arrays import Pixels
from ..surfaces.pixels import to_surface

picture_cache = Cache(128 * 2**20)


class Picture:
    """Pixels that all equal art shares. They never change, and the game gets only copies."""

    __slots__ = ("_surface", "art", "nbytes", "pixels")

    def __init__(self, pixels: Pixels, art: Pixels | None = None) -> None:
        self.pixels = pixels if pixels.base is None else pixels.copy()  # a view keeps more alive
        self.art = art  # what still shows of the art, where rings were drawn onto it
        self.nbytes = pixels.nbytes * (1 if art is None else 2)
        self._surface: Surface | None = None

    @property
    def surface(self) -> Surface:
        """For reading only."""
        if self._surface is None:
            self._surface = to_surface(self.pixels)
        return self._surface
