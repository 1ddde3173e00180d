"""A Surface that is run-length encoded while it is only blitted, and is plain for all else.

Encoding makes a blit several times faster, but it is exact only at alpha 0 and 255, and it passes
to copies, whose pixels SDL then frees under pygame's feet. So any method that could tell the
difference switches it off for good. The Surface is a subsurface, which only borrows its pixels, so
that they stay in place for the functions that read them without asking.
"""

import copy
from collections.abc import Callable
from typing import Any
from weakref import ref

import numpy as np
import pygame
from pygame import Surface

from ..maths.arrays import Pixels, alpha_of, is_hard_edged

USES_BEFORE_ENCODING = 4  # encoding costs about as much as this many blits save


class EncodedSurface(Surface):
    # pygame makes this class's copies and subsurfaces without __init__. They keep these defaults.
    _owner: Surface | None = None
    _buffer: Any = None  # the owner's pixels, until a method is called or they change
    _original = b""
    _uses_to_go = 0

    @staticmethod
    def copy_of(pixels: Pixels) -> "EncodedSurface":
        data, size = pixels.tobytes(), pixels.shape[::-1]
        owner = EncodedSurface(size, pygame.SRCALPHA, 32)
        surface: Any = Surface.subsurface(owner, (0, 0), size)
        surface._owner, surface._original = owner, data
        if data:
            surface._buffer, surface._uses_to_go = Surface.get_buffer(owner), USES_BEFORE_ENCODING
            surface._buffer.write(data)
        return surface  # type: ignore[no-any-return]

    def _use(self) -> None:
        self._uses_to_go -= 1
        if self._uses_to_go:
            return
        if not self._original.startswith(self._buffer):  # pygame.draw calls no method
            self._touch()
        elif is_hard_edged(alpha_of(np.frombuffer(self._original, np.uint32))):
            Surface.set_alpha(self, 255, pygame.RLEACCEL)
            self._ref = ref(self)  # pygame needs one to blit a subsurface, and would make it anew

    def _touch(self) -> None:
        if self._buffer is not None:
            self._buffer, self._uses_to_go = None, 0  # which unlocks the owner, for blits onto it
            Surface.set_alpha(self, 255)

    def get_parent(self) -> Any:
        return None if self._owner else super().get_parent()

    def get_abs_parent(self) -> Any:
        parent = self.get_parent()
        return self if parent is None else parent.get_abs_parent()

    def get_flags(self) -> int:
        return pygame.SRCALPHA if self._buffer is not None else super().get_flags()

    def blit(self, source: Surface, *args: Any, **kwargs: Any) -> pygame.Rect:
        self._touch()
        return super().blit(source.copy() if source is self else source, *args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        # pygame's Surfaces pickle only where the game has registered a way for that very class.
        self._touch()
        return copy.copy, (pygame.transform.flip(self, False, False),)


def for_reading(surface: Surface) -> Surface:
    """The same pixels, in a Surface that reading does not make SDL encode again."""
    if isinstance(surface, EncodedSurface) and surface._buffer is not None and surface._owner:
        return surface._owner
    return surface


def _touching(method: Callable[..., Any]) -> Callable[..., Any]:
    def touch_and_call(self: EncodedSurface, *args: Any, **kwargs: Any) -> Any:
        self._touch()
        return method(self, *args, **kwargs)

    return touch_and_call


for _name in (
    "__copy__", "__deepcopy__", "blits", "convert", "convert_alpha", "copy", "fblits", "fill",
    "get_at", "get_at_mapped", "get_bounding_rect", "get_buffer", "get_view", "lock",
    "mustlock", "premul_alpha", "premul_alpha_ip", "scroll", "set_alpha", "set_at", "set_clip",
    "set_colorkey", "subsurface",
):  # fmt: skip
    setattr(EncodedSurface, _name, _touching(getattr(Surface, _name)))
