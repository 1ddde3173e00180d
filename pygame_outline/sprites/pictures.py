"""A frame with a look is a picture, made once and kept in the cache that all sprites share.

Pictures are keyed by what a frame shows, not by which Surface it is. So a fresh copy of a frame
finds the same picture, and the cache holds no reference to the game's art.
"""

import math
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import pygame
from pygame import Surface

from ..cache import Cache
from ..maths.arrays import RGB, Pixels, alpha_of, padded
from ..maths.compose import compose
from ..maths.pipeline import is_hard_edged, layers_for, outline_pixels, padding_for
from ..maths.stroke import Stroke
from ..outline import strokes_of
from ..surfaces import fingerprint, read_pixels, to_surface
from .look import Look

picture_cache = Cache(128 * 2**20)

_fingerprints: WeakKeyDictionary[Surface, int] = WeakKeyDictionary()


class Picture:
    """Finished pixels, shared and never changed.

    `dimmed` is the picture with its unlit outlines black. Light multiplies that, and what was
    taken out, the `glow`, is added back.
    """

    __slots__ = ("dimmed", "glow", "image", "pixels", "size")

    def __init__(self, pixels: Pixels, dimmed: Pixels | None = None) -> None:
        self.pixels = pixels
        self.size = pixels.nbytes
        self.image = to_surface(pixels)
        self.dimmed = to_surface(pixels if dimmed is None else dimmed)
        self.glow: Surface | None = None
        if dimmed is not None:
            self.glow = to_surface((pixels & RGB) - (dimmed & RGB))
            self.size += 2 * pixels.nbytes
        if pixels.size and is_hard_edged(alpha_of(pixels)):
            # Run-length encoding blits several times faster, but is exact only at alpha 0 and 255.
            # SDL leaves borrowed pixels in place, so no target's format can degrade them.
            self.image.set_alpha(255, pygame.RLEACCEL)
            self.size += pixels.nbytes

    def faded(self, opacity: int) -> Surface:
        if opacity == 255:
            return self.image
        image = to_surface(self.pixels)
        image.set_alpha(opacity)
        return image


def picture_of(frame: Surface, look: Look, recheck: bool, passing: bool) -> Picture:
    """The cached picture. `recheck` says that the frame may have been drawn on."""
    known = None if recheck else _fingerprints.get(frame)
    picture: Picture | None = None if known is None else picture_cache.find((known, look), passing)
    if picture is None:
        # Always read afresh before drawing: new pixels must not be filed under an old key.
        key = key_of(frame, look)
        picture = picture_cache.find(key, passing)
        if picture is None:
            picture = draw_picture(frame, look)
            picture_cache.store(key, picture, picture.size, passing)
    return picture


def key_of(frame: Surface, look: Look) -> tuple[int, Look]:
    _fingerprints[frame] = known = fingerprint(frame)
    return known, look


def transformed_pixels(frame: Surface, look: Look) -> Pixels:
    pixels = read_pixels(frame)
    if look.flip_x or look.flip_y or look.zoom != 1 or look.rotation:
        return read_pixels(look.transformed(to_surface(pixels)))
    return pixels


def draw_picture(frame: Surface, look: Look) -> Picture:
    art = transformed_pixels(frame, look)
    strokes = strokes_of(look.outlines, look.zoom)
    grain = math.ceil(look.zoom) or 1
    if all(stroke.lit for stroke in strokes):
        return Picture(outline_pixels(art, strokes, look.show_art, grain))
    return layered_picture(art, art, art, strokes, look.show_art, grain)


def layered_picture(
    shape: Pixels,
    art: Pixels,
    dimmed_art: Pixels,
    strokes: Sequence[Stroke],
    show_art: bool = True,
    grain: int = 1,
) -> Picture:
    """The outlines of `shape`, composed once with `art` and once more for lighting."""
    padding = padding_for(strokes)
    layers = layers_for(shape, strokes, show_art, grain)
    dimmed_layers = [layer if layer.lit else layer.blackened() for layer in layers]
    return Picture(
        compose(padded(art, padding), layers, show_art),
        compose(padded(dimmed_art, padding), dimmed_layers, show_art),
    )
