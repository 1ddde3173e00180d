"""Any Surface to an array of pixels and back: the only place that knows pixel formats."""

from typing import Any

import numpy as np
import pygame
from pygame import Surface

from .maths.arrays import ALPHA, RGB, Pixels, pack

_ARGB_MASKS = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)


def read_pixels(surface: Surface) -> Pixels:
    """What a plain blit would draw, leaving out the Surface's own `set_alpha`.

    This may be a view, which keeps the Surface locked: don't write to it, and don't keep it.
    """
    width, height = surface.get_size()
    if not (width and height):
        return np.zeros((height, width), np.uint32)
    if _is_native(surface):
        return pygame.surfarray.pixels2d(surface).T

    # With blending off, a blit only converts. A key would turn blending on where there is
    # per-pixel alpha, and premultiply the colours, so there it is applied afterwards.
    masks, key = surface.get_masks(), surface.get_colorkey()
    source, target = surface.copy(), blank((width, height))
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


def to_surface(pixels: Pixels) -> Surface:
    """A per-pixel-alpha Surface in the byte order that blits fastest. It shares the array."""
    height, width = pixels.shape
    if not (width and height):
        return blank((width, height))
    buffer: Any = np.ascontiguousarray(pixels)
    return pygame.image.frombuffer(buffer, (width, height), "BGRA")


def blank(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32)


def opacity_of(surface: Surface) -> int:
    alpha = surface.get_alpha()
    return 255 if alpha is None else alpha


def pixel_bytes(surface: Surface) -> bytes:
    """`read_pixels(surface).tobytes()`, a few times sooner where nothing needs converting."""
    # The buffer of a subsurface runs on through its parent's rows.
    if _is_native(surface) and surface.get_pitch() == 4 * surface.get_width():
        return surface.get_buffer().raw
    return read_pixels(surface).tobytes()


def fingerprint(surface: Surface) -> int:
    """A 64-bit hash of what a Surface shows."""
    return fingerprint_of_bytes(surface.get_size(), pixel_bytes(surface))


def fingerprint_of_bytes(size: tuple[int, int], data: bytes) -> int:
    return hash((size, data))


def _is_native(surface: Surface) -> bool:
    return (
        surface.get_masks() == _ARGB_MASKS
        and surface.get_colorkey() is None
        and surface.get_alpha() is not None
    )
