"""Step four: put the painted layers together with the art."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from .arrays import ALPHA, RGB, Pixels, alpha_of, channels_of, from_channels, with_alpha


class Layer(NamedTuple):
    """What one stroke draws."""

    behind: Pixels | None
    onto: Pixels | None
    erases_below: int = 0  # the shader overwrites art fainter than this


def compose(art: Pixels, layers: Sequence[Layer], show_art: bool) -> Pixels:
    """The finished picture, with the first layer on top of the others."""
    art, ink = _erased(art, layers), _ink(layers)
    if ink is not None:
        if show_art:
            art = over(ink, art | ALPHA) & RGB | art & ALPHA
        else:
            art = with_alpha(ink, alpha_of(ink) / 255 * alpha_of(art))
    elif not show_art:
        art = np.zeros_like(art)
    return reduce(over, (layer.behind for layer in layers if layer.behind is not None), art)


def uncovered(art: Pixels, layers: Sequence[Layer]) -> Pixels | None:
    """As much of the art as shows in the finished picture, or None where all of it does."""
    left, ink = _erased(art, layers), _ink(layers)
    if ink is not None:
        return with_alpha(left, alpha_of(left) * (1 - alpha_of(ink) / np.float32(255)))
    return None if left is art else left


def over(top: Pixels, bottom: Pixels) -> Pixels:
    """Alpha compositing. Only the pixels where both really show cost any arithmetic."""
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


def _erased(art: Pixels, layers: Sequence[Layer]) -> Pixels:
    faintest = max((layer.erases_below for layer in layers), default=0)
    return art * (alpha_of(art) >= faintest) if faintest else art


def _ink(layers: Sequence[Layer]) -> Pixels | None:
    inks = [layer.onto for layer in layers if layer.onto is not None]
    return reduce(over, inks) if inks else None
