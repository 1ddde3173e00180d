"""Any Surface to an array of pixels and back."""

from threading import get_ident, main_thread
from typing import Any

import numpy as np
import pygame
from pygame import Rect, Surface

from .arrays import ALPHA, RGB, Flags, Pixels, pack

_ARGB_MASKS = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)

# Reading a Surface in place locks it, and then no thread can blit it. So only the main thread
# takes a view. Any other reads a copy, which pygame makes in one step.
_MAIN_THREAD = main_thread().ident


def read_pixels(surface: Surface) -> Pixels:
    """What a plain blit would draw, leaving out the Surface's own `set_alpha`.

    This may be a view, which keeps the Surface locked: don't write to it, and don't keep it.
    """
    width, height = surface.get_size()
    if not (width and height):
        return np.zeros((height, width), np.uint32)
    if is_native(surface):
        return pygame.surfarray.pixels2d(surface if _may_lock(surface) else surface.copy()).T

    # With blending off, a blit only converts. A key would turn blending on where there is
    # per-pixel alpha, and premultiply the colours, so there it is applied afterwards.
    masks = surface.get_masks()
    key = surface.get_colorkey()
    source = _twin(surface)
    target = blank((width, height))
    if masks[3]:
        source.set_colorkey(None)
    source.set_alpha(None)
    target.blit(source, (0, 0))
    pixels: Pixels = pygame.surfarray.pixels2d(target).T
    if masks[3] and surface.get_alpha() is None:
        pixels |= ALPHA
    if masks[3] and key is not None:
        pixels *= pixels & RGB != pack(key) & RGB
    return pixels


def view_of(made: Surface) -> Pixels:
    """The pixels of a Surface that the library made, for reading. It is locked while they live."""
    width, height = made.get_size()
    if not (width and height):
        return np.zeros((height, width), np.uint32)
    buffer: Any = made.get_buffer()
    return np.ndarray((height, width), np.uint32, buffer, 0, (made.get_pitch(), 4))


def to_surface(pixels: Pixels) -> Surface:
    """A per-pixel-alpha Surface in the byte order that blits fastest. It shares the array."""
    height, width = pixels.shape
    if not (width and height):
        return blank((width, height))
    buffer: Any = np.ascontiguousarray(pixels)
    return pygame.image.frombuffer(buffer, (width, height), "BGRA")


def to_mask(chosen: Flags) -> pygame.Mask:
    return pygame.mask.from_surface(to_surface(chosen * ALPHA))


def cell_of(sheet: Surface, area: Rect) -> Surface:
    """A copy of part of a Surface, with the same colour key and alpha."""
    if not _may_lock(sheet):
        sheet = sheet.copy()
    return _twin(sheet.subsurface(area))


def blank(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32)


def blank_for_game(size: tuple[int, int]) -> Surface:
    """A clear Surface of `size`, or one clear pixel if a side is 0.

    `Texture.from_surface` refuses a Surface with no pixels, so the game is never given one.
    """
    return blank(size if all(size) else (1, 1))


def opacity_of(surface: Surface) -> int:
    alpha = surface.get_alpha()
    return 255 if alpha is None else alpha


def _may_lock(surface: Surface) -> bool:
    """Whether to read it in place: on the main thread, and if it isn't run-length encoded.

    Locking an encoded Surface decodes it, and unlocking encodes it again.
    """
    return get_ident() == _MAIN_THREAD and not surface.get_flags() & pygame.RLEACCELOK


def is_native(surface: Surface) -> bool:
    return (
        surface.get_masks() == _ARGB_MASKS
        and surface.get_colorkey() is None
        and surface.get_alpha() is not None
    )


def _twin(surface: Surface) -> Surface:
    """A Surface with the same pixels, whose colour key and alpha can be changed freely."""
    try:
        return surface.copy()
    except pygame.error:  # SDL takes an all-white palette for one that was never filled in
        return surface.subsurface(surface.get_rect())
