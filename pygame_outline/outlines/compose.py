"""Step four: put the painted layers together with the art."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from ..base.arrays import ALPHA, RGB, Pixels, alpha_of, channels_of, from_channels, with_alpha


class OutlineLayer(NamedTuple):
    """What one outline draws."""

    behind: Pixels | None
    onto: Pixels | None
    erases_below: int = 0  # the shader overwrites art fainter than this

    def masked(self, mask: Pixels) -> "OutlineLayer":
        behind = None if self.behind is None else self.behind & mask
        onto = None if self.onto is None else self.onto & mask
        return OutlineLayer(behind, onto, self.erases_below)


class Painting(NamedTuple):
    pixels: Pixels
    art: Pixels | None = None  # what still shows of the art, where outlines were drawn onto it


def compose(art: Pixels, layers: Sequence[OutlineLayer], show_art: bool) -> Painting:
    """The finished picture, with the first layer on top of the others."""
    left = _erased(art, layers)  # what is left of the art
    ink = _ink(layers)  # what is drawn onto it
    top = left
    if ink is not None:
        alpha, inked = alpha_of(left), alpha_of(ink)
        if show_art:
            top = over(ink, left | ALPHA) & RGB | left & ALPHA
        else:
            top = with_alpha(ink, inked / 255 * alpha)
        left = with_alpha(left, alpha * (1 - inked / np.float32(255)))
    elif not show_art:
        top = np.zeros_like(left)
    pixels = reduce(over, (layer.behind for layer in layers if layer.behind is not None), top)
    return Painting(pixels, None if left is art else left)


def over(top: Pixels, bottom: Pixels) -> Pixels:
    """Lay `top` over `bottom`. Only the pixels where both really show cost any arithmetic."""
    visible = top > RGB
    result = bottom.copy()
    np.copyto(result, top, where=visible)
    mixed = np.flatnonzero(visible & (top < ALPHA) & (bottom > RGB))
    if len(mixed):
        upper, lower = (
            channels_of(each.ravel()[mixed]).T.astype(np.float32, order="C")
            for each in (top, bottom)
        )
        lower_share = lower[3] * (1 - upper[3] / 255)
        alpha = upper[3] + lower_share
        blend = (upper * upper[3] + lower * lower_share) / alpha
        blend[3] = alpha
        result.ravel()[mixed] = from_channels(np.rint(blend).T)
    return result


def _erased(art: Pixels, layers: Sequence[OutlineLayer]) -> Pixels:
    faintest = max((layer.erases_below for layer in layers), default=0)
    return art * (alpha_of(art) >= faintest) if faintest else art


def _ink(layers: Sequence[OutlineLayer]) -> Pixels | None:
    inks = [layer.onto for layer in layers if layer.onto is not None]
    return reduce(over, inks) if inks else None
