"""Keeps some of the art's pixels bright in the dark, for a sprite's `art_emissive`.

The `glow_` functions are steps of the renderer. Each returns the same art with a
`Picture.lightable`: the copy of it that light acts on, in which the glowing pixels are black.
"""

from numbers import Real
from typing import Any

import numpy as np
from pygame import Color, Surface

from ..base import arguments
from ..base.arguments import RGBA
from ..base.arrays import ALPHA, RGB, alpha_of, channels_of, from_channels, pack
from .art import Art
from .picture import Picture, picture_from
from .runner import Fingerprinted

Emissive = RGBA | tuple[RGBA, ...] | Surface | None


def checked_emissive(name: str, emissive: Any) -> Emissive:
    """Check that `emissive` is a colour, a list of colours, a Surface or None, and return it.

    A colour is returned as an RGBA tuple, and a list as a tuple of those. `name` is the argument's
    name, for the error message.
    """
    if emissive is None or isinstance(emissive, Surface):
        return emissive
    if isinstance(emissive, str | Real | Color):
        return arguments.color(name, emissive)
    wanted = "a colour, a list of colours, one Surface or None"
    items = arguments.several(name, emissive, object, wanted)
    if any(isinstance(item, Surface) for item in items):
        advice = ". For an animation, assign each frame's Surface when that frame shows"
        raise TypeError(arguments.complaint(name, emissive, wanted) + advice)
    if any(map(arguments.is_number, items)):
        return arguments.color(name, items)
    return tuple([arguments.color(name, item) for item in items])


def glow_by_colors(art: Picture, colors: Any) -> Picture:
    """Return `art`, marked so that its pixels of exactly `colors` stay bright. Alpha is ignored.

    `colors` is one RGBA colour, or a tuple of them. If no pixel matches, the result's `lightable`
    is None, which means that light acts on all of it.
    """
    listed = (colors,) if isinstance(colors[0], int) else colors
    pixels = art.pixels.copy()
    glows = np.isin(pixels & RGB, [pack(color) & int(RGB) for color in listed])
    return picture_from(pixels, np.where(glows, pixels & ALPHA, pixels) if glows.any() else None)


def glow_by_mask(source: Fingerprinted[tuple[Picture, Art]]) -> Picture:
    """Return the art, marked so that the pixels that a mask picks out stay bright.

    `source.value` is (the art, the mask). The mask's alpha says how much of each pixel stays
    bright. If the mask is wholly opaque, its brightness says so instead. Either is scaled by the
    mask's `set_alpha` value. A mask that isn't the art's size raises ValueError.
    """
    art, mask = source.value
    pixels = art.pixels.copy()
    if mask.size != pixels.shape[::-1]:
        wanted = f"the frame's size, {pixels.shape[::-1]}"
        raise ValueError(arguments.complaint("an emissive Surface", mask.size, wanted))
    glow = alpha_of(mask.pixels)
    if glow.min() == 255:  # an opaque mask, such as a black and white one, goes by its brightness
        glow = channels_of(mask.pixels)[..., :3].max(axis=2)
    lit_share = 1 - glow * np.float32(mask.opacity / 255**2)
    darkened = from_channels(np.rint(channels_of(pixels) * lit_share[..., None]))
    return picture_from(pixels, darkened & RGB | pixels & ALPHA)
