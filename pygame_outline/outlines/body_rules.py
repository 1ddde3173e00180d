"""Which pixels are the art's *body*: the pixels that are outlined, collide and block light.

A pixel is *strong* if its alpha is over half of the art's greatest alpha. It is *clear* if its
alpha is 0, and otherwise it is *faint*. Strong pixels are body. Faint pixels, such as a painted
shadow, are not body, with two exceptions:

- *Glass* is a patch of faint pixels that the body surrounds, such as a window.
- A *ghost* is pixel art in which most pixels have the same faint alpha.

`grain` is 0 for pixel art. For smooth (anti-aliased) art, it is how many pixels of the array one
pixel of the art spans, which is more than 1 if the art has been enlarged.
"""

import numpy as np

from ..base.arrays import Bytes, Flags, is_hard_edged, padded, shrunk
from .regions import region_labels
from .smoothness import ONE_ALPHA

HALF_OPAQUE = 128
INVISIBLE = 4  # the greatest alpha that is too faint to be glass or a ghost
FRAMED_SHARE = 0.75  # at least this share of a faint patch's border must touch the body, for glass
# On smooth art, glass must hold a square of this many pixels a side. The hole in a small letter is
# faint too, but is smaller than that.
SMALLEST_PANE = 3


def body_pixels(alpha: Bytes, threshold: int | None, grain: int) -> Flags:
    """Return a mask of the body's pixels, given the art's `alpha`.

    If `threshold` isn't None, the body is simply the pixels with at least that alpha, and the rules
    for strong and faint pixels don't apply.
    """
    if threshold is not None:
        return alpha >= threshold
    if is_hard_edged(alpha):
        return alpha > 0
    body = _strong_pixels(alpha) if grain else alpha >= _least_alpha_of_pixel_art(alpha)
    return body | glass_pixels(alpha, body, grain)


def _strong_pixels(alpha: Bytes) -> Flags:
    return alpha > int(alpha.max()) // 2


def glass_pixels(alpha: Bytes, body: Flags, grain: int) -> Flags:
    """Return a mask of the glass: the patches of faint pixels that `body` mostly surrounds.

    `body` is a mask of the pixels that are already known to be body. Examples of glass are a window
    and the inside of a bubble.

    On smooth art, a patch must also hold a square about 3 of the art's pixels wide, which rules out
    the hole in a small letter. A patch is never glass if half or more of it is nearly invisible.
    """
    faint = (alpha > 0) & ~body
    # The middles of square blocks of faint pixels. On pixel art, one pixel is a block.
    middles = shrunk(faint, SMALLEST_PANE * grain // 2) if grain else faint
    if not middles.any():
        return middles
    labels = region_labels(faint)
    # These three arrays have one entry for each faint pixel.
    patch = labels[faint]
    sides_on_body = _neighbours(body)[faint]
    sides_on_border = 4 - _neighbours(faint)[faint]

    border_length = np.bincount(patch, sides_on_border)
    is_framed = np.bincount(patch, sides_on_body) >= FRAMED_SHARE * border_length
    holds_a_block = np.bincount(patch, middles[faint]) > 0
    is_visible = 2 * np.bincount(patch, alpha[faint] > INVISIBLE) > np.bincount(patch)
    glass = np.zeros_like(faint)
    glass[faint] = (is_framed & holds_a_block & is_visible)[patch]
    return glass


def _least_alpha_of_pixel_art(alpha: Bytes) -> int:
    """Return the least alpha that counts as body, in pixel art whose alpha channel is `alpha`.

    That is a little below the faintest strong pixel's alpha, or, for a ghost, the ghost's alpha.
    """
    strong = _strong_pixels(alpha)
    # Alphas that count as one stay together, or a rim that mixes 127 and 128 would be ragged.
    least = max(int(alpha[strong].min()) - ONE_ALPHA, 1)
    of_most_pixels = _alpha_of_two_thirds(alpha)
    if INVISIBLE < of_most_pixels < least and _lies_on_faint(strong, alpha):
        return of_most_pixels  # a ghost or a panel
    return least


def _alpha_of_two_thirds(alpha: Bytes) -> int:
    """Return the alpha that over two thirds of the visible pixels have, or 0 if there is none.

    This finds a ghost's alpha, given the art's alpha channel. Alphas that differ by at most
    `ONE_ALPHA`, which is 4, count as the same, and the lowest of them is returned.
    """
    visible = np.sort(alpha[alpha > 0], kind="stable")
    two_thirds = 2 * len(visible) // 3
    starts, ends = visible[: len(visible) - two_thirds], visible[two_thirds:]
    starts = starts[ends - starts <= ONE_ALPHA]
    return int(starts[0]) if starts.size else 0


def _lies_on_faint(strong: Flags, alpha: Bytes) -> bool:
    """Whether the pixels in the mask `strong` border more faint pixels than clear pixels.

    This tells a ghost with an opaque face, or a translucent panel with a label (True), from a thin
    coin that stands on a painted shadow (False).
    """
    sides_on_faint = _neighbours((alpha > 0) & ~strong)[strong].sum()
    sides_on_clear = (4 - _neighbours(alpha > 0)[strong]).sum()
    return bool(sides_on_faint > sides_on_clear)


def _neighbours(chosen: Flags) -> Bytes:
    """Count, for each pixel, how many of its four neighbours are True in the mask `chosen`.

    A neighbour beyond the array's border counts as False.
    """
    canvas = padded(chosen.view(np.uint8), 1)
    count: Bytes = canvas[1:-1, :-2] + canvas[1:-1, 2:] + canvas[:-2, 1:-1] + canvas[2:, 1:-1]
    return count
