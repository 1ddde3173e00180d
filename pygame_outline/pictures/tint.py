"""The stage after the rings: the art's colours changed, with the rings left as they are."""

from typing import NamedTuple

import numpy as np
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, Surface

from ..arguments import RGBA
from ..maths import paint
from ..maths.arrays import ALPHA, Pixels, alpha_of, channels_of, from_channels, padded
from ..maths.body import Body
from ..maths.stroke import Stroke
from ..surfaces.pixels import to_surface
from .art import Art
from .look import Look
from .picture import picture_cache
from .render import grain_of, picture_of, posed

WHITE = (255, 255, 255, 255)


class _Parts(NamedTuple):
    """A picture's colour is `art * share + rings`."""

    art: Surface  # with the picture's alpha
    share: Surface
    rings: Surface


def tinted(art: Art, look: Look, tint: RGBA, flash: RGBA | None) -> Surface:
    """The picture, with its art tinted and then flashed. It is for reading only."""
    if flash is None and tint == WHITE:
        return picture_of(art, look).surface
    key = "tinted", art.fingerprint, look.key, tint, flash
    surface: Surface | None = picture_cache.get(key)
    if surface is None:
        parts = _parts(art, look)
        *toward, mix = flash or (0, 0, 0, 0)
        surface = parts.art.copy()
        surface.fill([(each * (255 - mix) + 127) // 255 for each in tint[:3]], None, BLEND_RGB_MULT)
        surface.fill([(each * mix + 127) // 255 for each in toward], None, BLEND_RGB_ADD)
        surface.blit(parts.share, (0, 0), None, BLEND_RGB_MULT)
        surface.blit(parts.rings, (0, 0), None, BLEND_RGB_ADD)
        picture_cache.put(key, surface, 4 * surface.width * surface.height)
    return surface


def filled(art: Art, look: Look, fill: Stroke) -> Pixels:
    """A full flash, in any paint and with no rings. It lies as the picture of `look` does."""
    key = "filled", art.fingerprint, Look((fill,), look.pose).key
    pixels: Pixels | None = picture_cache.get(key)
    if pixels is None:
        body = Body(padded(posed(art, look.pose), 1), 1, 128, True, grain_of(art, look))
        pixels = paint.whole_body(body, fill)
        picture_cache.put(key, pixels, pixels.nbytes)
    return padded(pixels[1:-1, 1:-1], look.padding)


def _parts(art: Art, look: Look) -> _Parts:
    key = "tint parts", art.fingerprint, look.key
    parts: _Parts | None = picture_cache.get(key)
    if parts is None:
        picture = picture_of(art, look)
        shown = picture.art
        if shown is None:
            shown = padded(posed(art, look.pose), look.padding)
        share = alpha_of(shown) / np.maximum(alpha_of(picture.pixels), 1, dtype=np.float32)
        share = np.rint(255 * look.show_art * share.clip(0, 1)).astype(np.uint16)[..., None]
        of_art = (channels_of(shown) * share + 255) >> 8  # as a multiplying blit rounds it
        parts = _Parts(
            to_surface(shown & ~ALPHA | picture.pixels & ALPHA),
            to_surface(from_channels(share.repeat(4, 2))),
            to_surface(from_channels(np.maximum(channels_of(picture.pixels), of_art) - of_art)),
        )
        picture_cache.put(key, parts, 3 * picture.pixels.nbytes)
    return parts
