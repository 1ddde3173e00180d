"""Step four of an outline: composite the painted outlines with the art.

A *layer* is the pixels that one outline draws: some go behind the art, and some are drawn onto it.
Pixels are packed as 0xAARRGGBB, and are not premultiplied. The art is already padded to the size of
the layers.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from ..base.arrays import ALPHA, RGB, Pixels, alpha_of, channels_of, from_channels, with_alpha


class OutlineLayer(NamedTuple):
    """The pixels that one outline draws.

    behind: the pixels that go behind the art, or None.
    onto: the pixels that recolour the art, as an inside outline does, or None.
    erases_below: art with less alpha than this is erased. Only `shape="shader"` does that.
    """

    behind: Pixels | None
    onto: Pixels | None
    erases_below: int = 0

    def masked(self, mask: Pixels) -> "OutlineLayer":
        """Return a copy that keeps only the bits of each pixel that are set in `mask`.

        This prepares a layer for a picture that will be lit. `mask` has the shape (2, 1, 1), so
        each array becomes a stack of two: the outline as it shows, and the part of it that light
        acts on. For an outline that stays bright, the second mask keeps only alpha, which makes
        that part black.
        """
        behind = None if self.behind is None else self.behind & mask
        onto = None if self.onto is None else self.onto & mask
        return OutlineLayer(behind, onto, self.erases_below)


class Painting(NamedTuple):
    """The result of `compose`.

    pixels: the finished picture.
    art: the art alone, less whatever the outlines cover or erase. It is None if no outline is drawn
        onto the art or erases any of it.
    """

    pixels: Pixels
    art: Pixels | None = None


def compose(art: Pixels, layers: Sequence[OutlineLayer], show_art: bool) -> Painting:
    """Composite `art` with its outlines' `layers`, and return the pair (pixels, art).

    Earlier layers go on top of later layers. The result's `pixels` is the finished picture, which
    has the outlines alone if `show_art` is False. Its `art` is the art alone, less whatever the
    outlines cover or erase. That is None if no layer is drawn onto the art or erases any.
    """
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
    """Alpha-blend `top` over `bottom`, and return the result as a new array.

    For speed, only the pixels where `top` is translucent and `bottom` is visible are blended. The
    rest are copied.
    """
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
    """Return `art` with its faint pixels cleared, if any of the outlines' `layers` asks for that.

    An outline with `shape="shader"` does: it replaces the art wherever the art's alpha is under
    that layer's `erases_below`. With no such layer, `art` itself is returned.
    """
    faintest = max((layer.erases_below for layer in layers), default=0)
    return art * (alpha_of(art) >= faintest) if faintest else art


def _ink(layers: Sequence[OutlineLayer]) -> Pixels | None:
    """Return one picture of all that `layers` draw onto the art, or None if there is nothing.

    Inside outlines are what draw there. Earlier layers go on top of later layers.
    """
    inks = [layer.onto for layer in layers if layer.onto is not None]
    return reduce(over, inks) if inks else None
