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
    """A Surface's pixels at one moment.

    `data` is the bytes of `read_pixels`, and `_raw_bytes` the Surface's own. Neither changes.

    `fingerprint` is a hash of the pixels, and `opacity` is the Surface's own `set_alpha`.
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
        """Whether the Surface that it was taken of is unchanged.

        Any thread may ask: the Surface is locked only within the `==`, which nothing interrupts.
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
    """A function like `read`, which gives its last result again while the Surface is unchanged."""
    last_read: WeakKeyDictionary[Surface, Read] = WeakKeyDictionary()

    def read_if_changed(surface: Surface) -> Read:
        last = last_read.get(surface)
        if last is None or not last.snapshot.matches(surface):
            last = last_read[surface] = read(surface)
        return last

    return read_if_changed


def _copied(surface: Surface) -> Any:
    if surface.get_bytesize() == 1:  # its palette can change too
        return read_pixels(surface).tobytes()
    return surface.copy().get_buffer()
