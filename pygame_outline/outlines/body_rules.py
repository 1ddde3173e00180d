"""Which pixels are the art's *body*: those that are outlined, collide and block light.

A pixel is *strong* if it has over half of the art's greatest alpha, *clear* if it has none, and
otherwise *faint*. Strong pixels are body. Faint ones, such as a painted shadow, are not, unless
they are *glass*, which the body frames, or a *ghost*, which is pixel art of mostly one faint alpha.

`grain` is 0 for pixel art. For smooth art it is the size of one of its pixels, once zoomed.
"""

import numpy as np

from ..base.arrays import Bytes, Flags, is_hard_edged, padded, shrunk
from .regions import region_labels
from .smoothness import ONE_ALPHA

HALF_OPAQUE = 128
INVISIBLE = 4  # the greatest alpha that is too faint to be glass or a ghost
FRAMED_SHARE = 0.75  # of its border that glass has against the body, at least
SMALLEST_PANE = 3  # pixels a side, on smooth art. A small letter's hole is faint too, but smaller.


def body_pixels(alpha: Bytes, threshold: int | None, grain: int) -> Flags:
    """Which pixels are the body. A `threshold`, its least alpha, takes the place of all rules."""
    if threshold is not None:
        return alpha >= threshold
    if is_hard_edged(alpha):
        return alpha > 0
    body = _strong_pixels(alpha) if grain else alpha >= _least_alpha_of_pixel_art(alpha)
    return body | glass_pixels(alpha, body, grain)


def _strong_pixels(alpha: Bytes) -> Flags:
    return alpha > int(alpha.max()) // 2


def glass_pixels(alpha: Bytes, body: Flags, grain: int) -> Flags:
    """The patches of faint pixels that the body frames, such as a window or a bubble's inside."""
    faint = (alpha > 0) & ~body
    # The middles of square blocks of faint pixels. On pixel art, one pixel is a block.
    middles = shrunk(faint, SMALLEST_PANE * grain // 2) if grain else faint
    if not middles.any():
        return middles
    labels = region_labels(faint)
    patch = labels[faint]  # for each faint pixel, as are the next two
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
    strong = _strong_pixels(alpha)
    # Alphas that count as one stay together, or a rim that mixes 127 and 128 would be ragged.
    least = max(int(alpha[strong].min()) - ONE_ALPHA, 1)
    of_most_pixels = _alpha_of_two_thirds(alpha)
    if INVISIBLE < of_most_pixels < least and _lies_on_faint(strong, alpha):
        return of_most_pixels  # a ghost or a panel
    return least


def _alpha_of_two_thirds(alpha: Bytes) -> int:
    """The alpha that over two thirds of the visible pixels have, or 0 if there is none.

    Alphas within `ONE_ALPHA` count as one, and the result is the lowest of them.
    """
    visible = np.sort(alpha[alpha > 0], kind="stable")
    two_thirds = 2 * len(visible) // 3
    starts, ends = visible[: len(visible) - two_thirds], visible[two_thirds:]
    starts = starts[ends - starts <= ONE_ALPHA]
    return int(starts[0]) if starts.size else 0


def _lies_on_faint(strong: Flags, alpha: Bytes) -> bool:
    """Whether strong pixels touch faint ones more than clear ones.

    A ghost's face and a panel's label do. A thin coin that stands on a painted shadow doesn't.
    """
    sides_on_faint = _neighbours((alpha > 0) & ~strong)[strong].sum()
    sides_on_clear = (4 - _neighbours(alpha > 0)[strong]).sum()
    return bool(sides_on_faint > sides_on_clear)


def _neighbours(chosen: Flags) -> Bytes:
    """For each pixel, how many of the four beside it are chosen. None is, beyond the frame."""
    canvas = padded(chosen.view(np.uint8), 1)
    count: Bytes = canvas[1:-1, :-2] + canvas[1:-1, 2:] + canvas[:-2, 1:-1] + canvas[2:, 1:-1]
    return count
