"""Any Surface to an array of pixels and back.

That array, `Pixels`, is indexed [y, x] and holds a 32-bit 0xAARRGGBB for each pixel.
"""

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
    """Return a Surface of any format as an array of 32-bit ARGB pixels, indexed [y, x].

    Pixels of the colour key are clear, as in a blit. The Surface's `set_alpha` value isn't applied.
    The result may be a view, which keeps the Surface locked: don't write to it, and don't keep it.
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
    """Return a view of the pixels of `made`, a 32-bit ARGB Surface that the library made.

    The view is for reading only. The Surface stays locked for as long as the view exists.
    """
    width, height = made.get_size()
    if not (width and height):
        return np.zeros((height, width), np.uint32)
    buffer: Any = made.get_buffer()
    return np.ndarray((height, width), np.uint32, buffer, 0, (made.get_pitch(), 4))


def to_surface(pixels: Pixels) -> Surface:
    """Return a Surface with per-pixel alpha that shares its memory with `pixels`.

    An array that isn't contiguous is copied first. The byte order is the one that blits fastest.
    """
    height, width = pixels.shape
    if not (width and height):
        return blank((width, height))
    buffer: Any = np.ascontiguousarray(pixels)
    return pygame.image.frombuffer(buffer, (width, height), "BGRA")


def to_mask(chosen: Flags) -> pygame.Mask:
    """Convert a boolean array, indexed [y, x], to a Mask that is set where the array is True."""
    return pygame.mask.from_surface(to_surface(chosen * ALPHA))


def cell_of(sheet: Surface, area: Rect) -> Surface:
    """Return a copy of the part of `sheet` within `area`, with the same colour key and alpha."""
    if not _may_lock(sheet):
        sheet = sheet.copy()
    return _twin(sheet.subsurface(area))


def blank(size: tuple[int, int]) -> Surface:
    """Return a transparent 32-bit Surface of `size`, with per-pixel alpha."""
    return Surface(size, pygame.SRCALPHA, 32)


def blank_for_game(size: tuple[int, int]) -> Surface:
    """A clear Surface of `size`, or one clear pixel if a side is 0.

    `Texture.from_surface` refuses a Surface with no pixels, so the game is never given one.
    """
    return blank(size if all(size) else (1, 1))


def opacity_of(surface: Surface) -> int:
    """Return a Surface's `set_alpha` value, from 0 to 255. With none, it is 255."""
    alpha = surface.get_alpha()
    return 255 if alpha is None else alpha


def _may_lock(surface: Surface) -> bool:
    """Whether `surface` may be locked, so that its pixels can be read without a copy.

    Only the main thread may lock one, since no thread can blit a locked Surface. A run-length
    encoded Surface is never locked, since SDL would decode it and then encode it again.
    """
    return get_ident() == _MAIN_THREAD and not surface.get_flags() & pygame.RLEACCELOK


def is_native(surface: Surface) -> bool:
    """Whether a Surface's bytes can be used as `Pixels` with no conversion.

    That takes 32-bit ARGB, no colour key, and alpha blending switched on.
    """
    return (
        surface.get_masks() == _ARGB_MASKS
        and surface.get_colorkey() is None
        and surface.get_alpha() is not None
    )


def _twin(surface: Surface) -> Surface:
    """Return a copy of `surface`, or a subsurface of all of it if SDL can't copy it.

    Either way, the result's colour key and alpha can be changed without affecting `surface`.
    """
    try:
        return surface.copy()
    except pygame.error:  # SDL takes an all-white palette for one that was never filled in
        return surface.subsurface(surface.get_rect())
