"""A frame with a look is a picture, made once and kept in the cache that all sprites share.

Pictures are keyed by what a frame shows, not by which Surface it is. So a fresh copy of a frame
finds the same picture, and the cache holds no reference to the game's art.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from weakref import WeakKeyDictionary

import pygame
from pygame import Surface

from ..cache import Cache
from ..maths.arrays import RGB, Pixels, alpha_of, is_hard_edged
from ..maths.pipeline import Silhouette, padding_for, plain_ring
from ..maths.smoothness import is_smooth
from ..maths.stroke import Stroke
from ..surfaces import fingerprint, read_pixels, to_surface
from .look import Look

picture_cache = Cache(128 * 2**20)

_fingerprints: WeakKeyDictionary[Surface, int] = WeakKeyDictionary()


class Picture:
    """Finished pixels, shared and never changed.

    `dimmed` is the picture with its unlit outlines black. Light multiplies that, and what was
    taken out, the `glow`, is added back.
    """

    glow: Surface | None = None
    fleeting = False  # made for a passing change, and not asked for since
    _shared: Surface | None = None

    def __init__(self, pixels: Pixels, dimmed: Pixels | None = None) -> None:
        self.pixels = self.dimmed = pixels
        self.size = 2 * pixels.nbytes  # with SDL's encoded copy
        if dimmed is not None:
            self.dimmed, self.glow = dimmed, to_surface((pixels & RGB) - (dimmed & RGB))
            self.size *= 2

    @cached_property
    def under_light(self) -> Surface:
        return to_surface(self.dimmed)

    def image(self, opacity: int) -> Surface:
        if opacity == 255 and self._shared is not None:
            return self._shared
        image = to_surface(self.pixels)
        if opacity != 255:
            image.set_alpha(opacity)
        elif not self.fleeting:
            # Run-length encoding blits several times faster, but is exact only at alpha 0 and 255,
            # and is slow to make and to free. SDL leaves borrowed pixels in place, so no target's
            # format can degrade them.
            if self.pixels.size and is_hard_edged(alpha_of(self.pixels)):
                image.set_alpha(255, pygame.RLEACCEL)
            self._shared = image
        return image


def cached(
    cache: Cache,
    key: object,
    draw: Callable[[], Picture],
    restyled: bool,
    redrawn: bool,
    strokes: Sequence[Stroke] = (),
) -> Picture:
    """A picture made just after a change of look, or of art, may be one of an endless series.

    Art that is met twice is taken to be settled. A look is not, as a whole crowd may be pulsing.
    """
    picture: Picture | None = cache.find(key, restyled)
    if picture is not None:
        picture.fleeting = False
        return picture
    picture = draw()
    # Huge art would never fit the passing queue, and so never be met twice.
    picture.fleeting = restyled or (redrawn and picture.size < cache.budget // 8)
    # A key keeps its paints alive, and each new look may bring new ones.
    tiles = sum(len(s.paint.tile.data) for s in strokes if restyled and hasattr(s.paint, "tile"))
    cache.store(key, picture, picture.size + tiles, picture.fleeting)
    return picture


def picture_of(frame: Surface, look: Look, restyled: bool, redrawn: bool = False) -> Picture:
    known = (None if redrawn else _fingerprints.get(frame)) or _noted_fingerprint(frame)
    picture: Picture | None = picture_cache.find((known, look), restyled)
    if picture is not None:
        picture.fleeting = False
        return picture
    # Always read afresh before drawing: new pixels must not be filed under an old key.
    key = _noted_fingerprint(frame), look
    return cached(
        picture_cache, key, lambda: draw_picture(frame, look), restyled, redrawn, look.strokes
    )


def _noted_fingerprint(frame: Surface) -> int:
    _fingerprints[frame] = known = fingerprint(frame)
    return known


def distrust(frame: Surface) -> None:
    """The frame may have been drawn on, so it is read again when next shown."""
    _fingerprints.pop(frame, None)


def transformed_pixels(frame: Surface, look: Look) -> Pixels:
    pixels = read_pixels(frame)
    if look.transforms:
        return read_pixels(look.transformed(to_surface(pixels)))
    return pixels


def draw_picture(frame: Surface, look: Look) -> Picture:
    art = transformed_pixels(frame, look)
    plain = look.show_art and all(stroke.lit for stroke in look.strokes)
    if plain and (pixels := plain_ring(art, look.strokes)) is not None:
        return Picture(pixels)
    grain = look.grain * is_smooth(alpha_of(read_pixels(frame)))
    return layered_picture(art, art, art, look.strokes, look.show_art, grain)


def layered_picture(
    shape: Pixels,
    art: Pixels,
    dimmed_art: Pixels,
    strokes: Sequence[Stroke],
    show_art: bool = True,
    grain: int = 0,
) -> Picture:
    """The outlines of `shape`, composed once with `art` and once more for lighting."""
    silhouette = Silhouette(shape, padding_for(strokes), grain)
    pixels = silhouette.paint(strokes, show_art, art).pixels
    if dimmed_art is art and all(stroke.lit for stroke in strokes):
        return Picture(pixels)
    dimmed = silhouette.paint(
        [s if s.lit else s.blackened() for s in strokes], show_art, dimmed_art
    )
    return Picture(pixels, dimmed.pixels)
