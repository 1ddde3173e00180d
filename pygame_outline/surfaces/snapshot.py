"""A Surface's pixels at one moment, and a quick way to see whether they have changed since."""

from typing import Any

from pygame import Surface

from .encoded import for_reading
from .pixels import is_native, read_pixels


class Snapshot:
    """`data` is the bytes of `read_pixels`."""

    __slots__ = ("_blends", "_key", "_packed", "_stored", "data", "size")

    def __init__(self, surface: Surface) -> None:
        self.size = surface.get_size()
        self._key, self._blends = surface.get_colorkey(), surface.get_alpha() is not None
        # The buffer of a subsurface runs on through its parent's rows.
        packed = surface.get_bytesize() == 4 and surface.get_pitch() == 4 * self.size[0]
        self._packed = packed and type(surface) is Surface
        self._stored = surface.get_buffer().raw if self._packed else _stored_bytes(surface)
        self.data = self._stored if is_native(surface) else read_pixels(surface).tobytes()

    @property
    def nbytes(self) -> int:
        return len(self.data) + (0 if self._stored is self.data else len(self._stored))

    def matches(self, surface: Surface) -> bool:
        """Comparing bytes is several times quicker than hashing them."""
        now: Any = surface.get_buffer() if self._packed else _stored_bytes(surface)
        return (
            self._stored.startswith(now)
            and self._key == surface.get_colorkey()
            and self._blends == (surface.get_alpha() is not None)
            and self.size == surface.get_size()
        )


def _stored_bytes(surface: Surface) -> bytes:
    if surface.get_bytesize() == 1:  # its palette can change too
        return read_pixels(surface).tobytes()
    return for_reading(surface).copy().get_buffer().raw
