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
    erases_below: int  # the shader overwrites art fainter than this
    lit: bool

    def blackened(self) -> "Layer":
        behind, onto = (None if part is None else part & ALPHA for part in self[:2])
        return self._replace(behind=behind, onto=onto)


def compose(art: Pixels, layers: Sequence[Layer], show_art: bool) -> Pixels:
    """The finished picture, with the first layer on top of the others."""
    if faintest := max((layer.erases_below for layer in layers), default=0):
        art = art * (alpha_of(art) >= faintest)
    if inks := [layer.onto for layer in layers if layer.onto is not None]:
        ink = reduce(over, inks)
        if show_art:
            art = over(ink, art | ALPHA) & RGB | art & ALPHA
        else:
            art = with_alpha(ink, alpha_of(ink) / 255 * alpha_of(art))
    elif not show_art:
        art = np.zeros_like(art)
    return reduce(over, (layer.behind for layer in layers if layer.behind is not None), art)


def over(top: Pixels, bottom: Pixels) -> Pixels:
    """Alpha compositing. Only the pixels where both really show cost any arithmetic."""
    visible = top > RGB
    result = np.where(visible, top, bottom)
    mixed = visible & (top < ALPHA) & (bottom > RGB)
    if mixed.any():
        upper = channels_of(top[mixed]).astype(np.float32)
        lower = channels_of(bottom[mixed]).astype(np.float32)
        upper_share = upper[:, 3:]
        lower_share = lower[:, 3:] * (1 - upper_share / 255)
        alpha = upper_share + lower_share
        blend = (upper * upper_share + lower * lower_share) / alpha
        blend[:, 3:] = alpha
        result[mixed] = from_channels(np.rint(blend))
    return result
