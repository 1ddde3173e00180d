"""Decides whether art is smooth (anti-aliased) or pixel art.

Anti-aliasing needs several levels of alpha, so art with only one translucent level is pixel art.

Other art is judged by two signs. A *fringe* is the line of partly covered pixels, in the art's own
colour, that anti-aliasing leaves along an edge. A *hard corner* is one step of the staircase edges
of pixel art, which anti-aliasing would have softened. Art is smooth if it has at most
CORNERS_PER_FRINGE hard corners for each pixel's worth of fringe.

Painted shadows, halos and trails are translucent, but make little fringe and leave the corners
hard. The tests compare alphas with each other, so fading the whole picture changes only the
rounding.

An `_Edge` holds a frame's *edge pixels*, which are those with a much more transparent neighbour. It
has their neighbours' alphas in each of four directions: left, right, up and down.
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
# The weight of a hard corner whose alpha is below the frame's greatest. Thin anti-aliased letters
# have such corners too, so the weight is tiny: they matter only in art with almost no fringe.
FAINT_CORNER = 0.01
GLOW_MARGIN = 150  # a glow is this much brighter than the art beside it, in red + green + blue
# The frame is padded with this many clear pixels on each side, so that the neighbours of its
# outermost pixels can be read. `_lies_on_a_glow` reads further than this, so it clips its indices.
MARGIN = 2

Levels = NDArray[np.int16]


class _Edge(NamedTuple):
    """A frame's *edge pixels*: those with a neighbour whose alpha is over a quarter lower.

    Which way is outward isn't known, so all four are tried. `outer` and `inner` have a column for
    each edge pixel, and a row for each direction: left, right, up and down.

    canvas: the frame's alpha, padded with MARGIN clear pixels on each side.
    peak: the frame's greatest alpha.
    steps: for each direction, the index step to that neighbour in the flattened canvas.
    at: each edge pixel's index in the flattened canvas.
    alpha: each edge pixel's alpha.
    outer: the alpha of the neighbour in each direction.
    inner: the alpha of the neighbour in the opposite direction.
    """

    canvas: Bytes
    peak: int
    steps: Indices
    at: Indices
    alpha: Levels
    outer: Levels
    inner: Levels


def is_smooth(pixels: Pixels) -> bool:
    return are_smooth([pixels])


def are_smooth(frames: Iterable[Pixels]) -> bool:
    """Whether an animation is smooth art. Its frames are judged together, and get one answer."""
    with_alphas = [(pixels, alpha_of(pixels)) for pixels in frames]
    may_be_smooth = any(_has_several_alphas(alpha) for _, alpha in with_alphas)
    return may_be_smooth and _fringe_outweighs_corners(with_alphas)


def _has_several_alphas(alpha: Bytes) -> bool:
    """Whether a frame's translucent pixels have more than one level of `alpha`.

    Alphas that differ by at most ONE_ALPHA, which is 4, are one level. Pixels with the frame's
    greatest alpha count as opaque, so that faded art gets the same answer.
    """
    if is_hard_edged(alpha):
        return False
    translucent = alpha[(alpha > 0) & (alpha < alpha.max())]
    return bool(translucent.size and np.ptp(translucent) > ONE_ALPHA)


def _fringe_outweighs_corners(frames: list[tuple[Pixels, Bytes]]) -> bool:
    """Whether `frames`, each given as (pixels, alpha), have enough fringe in all to be smooth."""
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
    """Return the total area of a frame's fringe, in pixels. `edge` is the edge of `pixels`.

    A half-covered pixel adds 0.5, and a pixel that is more or less covered than that adds less. The
    fringe of a faint part of the art counts for less than that of an opaque part.
    """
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
    """Find the edge pixels that have a painted glow just outside them.

    The result has a row for each direction and a column for each edge pixel. It is True where alpha
    drops sharply in that direction, and then keeps falling gently. A constant alpha isn't a glow.
    It is a translucent panel or figure, which is judged by its own outer edge.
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
    """Whether each candidate fringe pixel has the art's own colour, and isn't a shadow or a glow.

    pixels: the frame, with no margin.
    places: indices into the flattened frame once it is padded by MARGIN, in an array of shape (2,
        n). Row 0 is the candidates, and row 1 is each candidate's neighbour inside the art.
    coverage: each candidate's alpha divided by that neighbour's alpha.
    """
    y, x = np.divmod(places, pixels.shape[1] + 2 * MARGIN)
    channels = channels_of(pixels[y - MARGIN, x - MARGIN]).astype(np.int16)
    brightness, inner_brightness = channels[..., 0] + channels[..., 1] + channels[..., 2]
    # Shrinking a picture mixes its fringe with clear black, which darkens it by its coverage.
    is_shadow = brightness < inner_brightness * coverage / 2
    is_glow = brightness >= inner_brightness + GLOW_MARGIN
    own_color: Flags = ~(is_shadow | is_glow)
    return own_color


def _hard_corners(edge: _Edge) -> float:
    """Return a weighted count of the hard corners among a frame's edge pixels, `edge`.

    A hard corner is a pixel where alpha drops sharply to the same level both horizontally and
    vertically, as it does against a clear background or a painted shadow. Anti-aliasing would give
    those two neighbours different alphas.

    A corner with the frame's greatest alpha counts as 1, and a fainter one as FAINT_CORNER, 0.01.
    One with at most a quarter of the greatest alpha isn't counted.
    """
    falls = (edge.inner <= edge.alpha) & (4 * edge.outer < 3 * edge.alpha)
    # Each of left and right, paired with each of up and down, is one of a pixel's four corners.
    both_fall = falls[:2, None] & falls[2:]
    same_level = 32 * np.abs(edge.outer[:2, None] - edge.outer[2:]) < edge.alpha
    visible = 4 * edge.alpha > edge.peak  # the last few levels of smoke are steps too
    corners = both_fall & same_level & visible
    at_peak = np.count_nonzero(corners & (edge.alpha == edge.peak))
    return float(at_peak + FAINT_CORNER * (np.count_nonzero(corners) - at_peak))
