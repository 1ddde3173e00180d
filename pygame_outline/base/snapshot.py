"""A Surface's pixels at one moment, and a quick way to see whether they have changed since."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
import pygame
from pygame import Surface

from .arrays import Pixels
from .surfaces import is_native, opacity_of, read_pixels


class Snapshot:
    """A copy of a Surface's pixels at one moment. It never changes.

    size: the Surface's (width, height).
    data: the pixels as 32-bit ARGB, which `pixels` gives as an array.
    fingerprint: a hash of `size` and `data`, for use in cache keys.
    opacity: the Surface's `set_alpha` value, from 0 to 255. It isn't applied to `data`.

    `_raw_bytes` has the pixels in the Surface's own format, for `matches` to compare quickly.
    """

    __slots__ = (
        "_alpha", "_colorkey", "_in_place", "_raw_bytes", "_width", "data", "fingerprint",
        "opacity", "size",
    )  # fmt: skip

    def __init__(self, surface: Surface) -> None:
        self.size = self._width, _ = surface.get_size()
        self._colorkey, self._alpha = surface.get_colorkey(), surface.get_alpha()
        # The buffer of a subsurface runs on through its parent's rows, so that is compared by copy.
        is_packed = surface.get_bytesize() == 4 and surface.get_pitch() == 4 * self._width
        self._in_place = is_packed and not surface.get_flags() & pygame.RLEACCELOK
        now: Any = surface.get_view("0") if self._in_place else _copied(surface)
        # Unlike bytes, a bytearray can be compared with a Surface's buffer without copying that.
        self._raw_bytes = bytearray(now)
        self.data = self._raw_bytes if is_native(surface) else read_pixels(surface).tobytes()
        self.fingerprint = hash((self.size, bytes(self.data)))
        self.opacity = opacity_of(surface)

    @property
    def pixels(self) -> Pixels:
        return np.ndarray(self.size[::-1], np.uint32, self.data)

    def matches(self, surface: Surface) -> bool:
        """Whether `surface`, which this snapshot was taken of, has not changed since.

        Any thread may call this. The Surface is locked only during one `==`, and no other thread
        can run during that.
        """
        return (
            self._raw_bytes == (surface.get_view("0") if self._in_place else _copied(surface))
            and self._width == surface.get_width()  # the window's Surface can be resized
            and self._colorkey == surface.get_colorkey()
            and self._alpha == surface.get_alpha()
        )


class _HasSnapshot(Protocol):
    snapshot: Snapshot


Read = TypeVar("Read", bound=_HasSnapshot)


def until_changed(read: Callable[[Surface], Read]) -> Callable[[Surface], Read]:
    """Wrap the function `read`, so that it runs again for a Surface only once that has changed.

    Until then, the wrapper returns its last result for that Surface. The result of `read` must have
    a `snapshot` of the Surface, which is how a change is noticed.
    """
    last_read: WeakKeyDictionary[Surface, Read] = WeakKeyDictionary()

    def read_if_changed(surface: Surface) -> Read:
        last = last_read.get(surface)
        if last is None or not last.snapshot.matches(surface):
            last = last_read[surface] = read(surface)
        return last

    return read_if_changed


def _copied(surface: Surface) -> Any:
    """Return a copy of a Surface's pixels, as bytes or a buffer, for comparing with a snapshot."""
    if surface.get_bytesize() == 1:  # its palette can change too
        return read_pixels(surface).tobytes()
    return surface.copy().get_buffer()
