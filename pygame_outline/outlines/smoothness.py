"""The one rule that says whether art is smooth (anti-aliased) or pixel art.

Anti-aliasing needs several levels of alpha, so art with only one translucent level is pixel art.

Anti-aliasing leaves a fringe: a line of partly covered pixels along the edge, in the art's own
colour. It also softens the hard corners that make up the staircase edges of pixel art. So other art
is smooth if it has no more than CORNERS_PER_FRINGE hard corners for each pixel's worth of fringe.

Baked shadows, halos and trails are translucent, but make little fringe and leave the corners hard.
Every test compares one alpha with another, so fading the whole picture changes only the rounding.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import (
    Bytes,
    Flags,
    Floats,
    Indices,
    Pixels,
    alpha_of,
    channels_of,
    is_hard_edged,
    padded,
)

ONE_ALPHA = 4  # alphas this close count as one: real art mixes 127 and 128
# If this were lower, small square letters would count as pixel art. If it were higher, pixel-art
# bullets with soft trails would count as smooth.
CORNERS_PER_FRINGE = 3
# What a corner counts for below the frame's greatest alpha. Thin anti-aliased letters end in such
# corners too, so they only settle it for art that has no fringe.
FAINT_CORNER = 0.01
GLOW_MARGIN = 150  # a glow is this much brighter than the art beside it, in red + green + blue
MARGIN = 2  # clear pixels round the frame, so that every neighbour that is read exists

Levels = NDArray[np.int16]


class _Edge(NamedTuple):
    """The pixels where alpha falls by over a quarter toward some neighbour.

    Each 2D array has a column for each pixel, and a row for each way that could be outward: left,
    right, up and down.
    """

    canvas: Bytes  # the frame's alpha, with its margin
    peak: int  # the greatest alpha
    steps: Indices  # from a pixel to each neighbour, in the flattened canvas
    at: Indices  # where each pixel is, in the flattened canvas
    alpha: Levels
    outer: Levels  # the alpha one pixel outward
    inner: Levels  # the alpha one pixel inward


def is_smooth(pixels: Pixels) -> bool:
    return are_smooth([pixels])


def are_smooth(frames: Iterable[Pixels]) -> bool:
    """One verdict for an animation, from the fringe and the corners of all its frames together."""
    with_alphas = [(pixels, alpha_of(pixels)) for pixels in frames]
    may_be_smooth = any(_has_several_alphas(alpha) for _, alpha in with_alphas)
    return may_be_smooth and _fringe_outweighs_corners(with_alphas)


def _has_several_alphas(alpha: Bytes) -> bool:
    """Whether its translucent pixels differ. In faded art, the greatest alpha counts as solid."""
    if is_hard_edged(alpha):
        return False
    translucent = alpha[(alpha > 0) & (alpha < alpha.max())]
    return bool(translucent.size and np.ptp(translucent) > ONE_ALPHA)


def _fringe_outweighs_corners(frames: list[tuple[Pixels, Bytes]]) -> bool:
    edges = [(_find_edge(alpha), pixels) for pixels, alpha in frames]
    corners = sum(_hard_corners(edge) for edge, _ in edges)
    if not corners:  # as in most smooth art, and in smoke, which is too soft to have a fringe
        return True
    fringe = sum(_fringe(edge, pixels) for edge, pixels in edges)
    return corners <= CORNERS_PER_FRINGE * fringe


def _find_edge(alpha: Bytes) -> _Edge:
    # On one flat row, where numpy is quickest, a neighbour is a fixed number of steps away.
    canvas = padded(alpha, MARGIN)
    flat = canvas.ravel()
    width = canvas.shape[1]
    steps = (-1, 1, -width, width)
    own, left, right, up, down = (flat[width + step : step - width or None] for step in (0, *steps))
    clearest = np.minimum(np.minimum(left, right), np.minimum(up, down))
    at = width + np.flatnonzero(clearest < own - (own >> 2))
    outer = flat.take(np.add.outer(steps, at)).astype(np.int16)
    inner = outer.take((1, 0, 3, 2), axis=0)  # the opposite neighbours
    levels = flat.take(at).astype(np.int16)
    return _Edge(canvas, int(flat.max()), np.array(steps), at, levels, outer, inner)


def _fringe(edge: _Edge, pixels: Pixels) -> float:
    """The area that anti-aliasing blurs: 0.5 for a half-covered pixel, and less for any other."""
    starts_from_nothing = 4 * edge.outer < edge.alpha
    is_first_step = (starts_from_nothing | _lies_on_a_glow(edge)) & (edge.alpha < edge.inner)
    found = np.flatnonzero(is_first_step)
    way, column = np.divmod(found, len(edge.at))
    alpha, outer, inner = edge.alpha.take(column), edge.outer.take(found), edge.inner.take(found)
    at, outward = edge.at.take(column), edge.steps.take(way)

    rise = inner - alpha
    next_rise = edge.canvas.take(at - 2 * outward) - inner
    levels_off = 2 * next_rise < rise  # a trail or a ghost goes on rising
    in_own_color = _is_own_color(pixels, np.array([at, at - outward]), alpha / inner)

    area = np.minimum(alpha - outer, rise) / inner
    weight = np.square(inner / edge.peak)  # the soft edge of a faint trail says little of the body
    return float((area * weight)[levels_off & in_own_color].sum())


def _lies_on_a_glow(edge: _Edge) -> Flags:
    """For each pixel and each way out, whether alpha steps down, and then keeps falling gently.

    A flat alpha is no glow. It is a panel or a ghost, whose own edge says what kind of art it is.
    """
    two_out, three_out = (
        edge.canvas.take(np.add.outer(distance * edge.steps, edge.at), mode="clip")
        for distance in (2, 3)
    )
    step, next_fall = edge.alpha - edge.outer, edge.outer - two_out
    keeps_falling = (next_fall > 0) & (three_out < two_out)
    on_a_glow: Flags = keeps_falling & (4 * next_fall < step)
    return on_a_glow


def _is_own_color(pixels: Pixels, places: Indices, coverage: Floats) -> Flags:
    """Whether each pixel in the first row of `places` could be a fringe of that in the second."""
    y, x = np.divmod(places, pixels.shape[1] + 2 * MARGIN)
    channels = channels_of(pixels[y - MARGIN, x - MARGIN]).astype(np.int16)
    brightness, inner_brightness = channels[..., 0] + channels[..., 1] + channels[..., 2]
    # Shrinking a picture mixes its fringe with clear black, which darkens it by its coverage.
    is_shadow = brightness < inner_brightness * coverage / 2
    is_glow = brightness >= inner_brightness + GLOW_MARGIN
    own_color: Flags = ~(is_shadow | is_glow)
    return own_color


def _hard_corners(edge: _Edge) -> float:
    """How often alpha falls from a flat top, both sideways and up or down, to one same level.

    Anti-aliasing gives the two sides different alphas. A clear or shadowed ground doesn't.
    """
    falls = (edge.inner <= edge.alpha) & (4 * edge.outer < 3 * edge.alpha)
    # Each of left and right, paired with each of up and down, is one of a pixel's four corners.
    both_fall = falls[:2, None] & falls[2:]
    same_level = 32 * np.abs(edge.outer[:2, None] - edge.outer[2:]) < edge.alpha
    visible = 4 * edge.alpha > edge.peak  # the last few levels of smoke are steps too
    corners = both_fall & same_level & visible
    at_peak = np.count_nonzero(corners & (edge.alpha == edge.peak))
    return float(at_peak + FAINT_CORNER * (np.count_nonzero(corners) - at_peak))
