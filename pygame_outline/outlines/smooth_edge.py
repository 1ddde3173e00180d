"""Finds the edge of smooth (anti-aliased) art, to a fraction of a pixel.

The *body* is the pixels that count as the art. The edge lies where alpha passes a *level*, which is
usually half of the greatest alpha.

A partly transparent pixel is one of two kinds. *Translucent material*, such as tinted glass, must
keep its look, so no outline may show through it. The *seam* is the anti-aliased pixels along the
edge, which need the outline behind them, or a gap would show. Alpha is nearly constant across
translucent material, and changes quickly across the seam.

The *canvas* is the art with a clear margin all round.
"""

import numpy as np

from ..base.arrays import Bytes, Flags, Floats, Indices, shrunk, spread
from ..base.lazy import lazy
from .body_rules import HALF_OPAQUE, glass_pixels
from .distance import Crossings
from .regions import filled

SEAM_DEPTH = 4  # how far into the body the seam can reach, in the art's pixels
EVEN = 48  # the most that alpha varies among neighbours in translucent material
OPAQUE = 245  # a pixel with at least this alpha is too opaque to be translucent material
# Distances are measured to sample points on the edge, and the nearest point is a little farther
# away than the edge itself. Each point is moved by this many pixels to make up for that.
CHORD = 0.03


class SmoothEdge:
    """The edge of one picture of smooth art.

    alpha: the canvas's alpha, which has at least one clear pixel all round.
    threshold: the least alpha that counts as body, or None to work it out from the art.
    holes: whether holes that the art encloses are outlined.
    grain: how many canvas pixels wide one pixel of the art is.

    It has these attributes:

    drawn: a mask of the body's pixels.
    solid: the same mask, but with enclosed holes filled in if `holes` is False.
    shared: the pixels in which both art and outline may show, as indices into the flattened canvas.
    cover: for each shared pixel, how much of it the body covers, from 0 to 1.
    backing: for each shared pixel, how strongly to draw the outline behind it, from 0 to 1.
    """

    def __init__(self, alpha: Bytes, threshold: int | None, holes: bool, grain: int) -> None:
        self._alpha, self._grain = alpha, grain
        self._is_at_half = threshold in (None, HALF_OPAQUE)
        lowest, highest = shrunk(alpha, grain), spread(alpha, grain)  # among each one's neighbours
        variation = highest - lowest
        self._even = (variation <= EVEN) & (highest < OPAQUE) & (lowest > 0)

        # The edge is where alpha passes `_level`, which may differ from place to place.
        level = int(alpha.max()) / 2 if threshold is None else threshold - 0.5
        self._level: Floats = np.broadcast_to(np.float32(level), alpha.shape)
        self.drawn: Flags = alpha > int(level)
        self._translucent = self._even & self.drawn
        over_the_level = self.drawn
        if self._translucent.any():
            # The material's alpha, wherever that is near. A pixel's own alpha would leave specks,
            # since one that is half way up a step is even too.
            material = spread(highest * self._translucent, SEAM_DEPTH * grain)
            self._translucent = material > 0
            if threshold is None:
                self._lower_level_near_translucent(material, highest)
        # Most art has no pixel whose neighbours are all faint, and so can have no glass.
        if threshold is None and ((lowest > 0) & (highest <= int(level))).any():
            self._add_glass(glass_pixels(alpha, over_the_level, grain))
        self.solid = self.drawn if holes else filled(self.drawn)

        beside_edge = spread(self.solid, 1) & ~shrunk(self.solid, 1)
        self.shared: Indices = np.flatnonzero(beside_edge | self._seam())
        at = np.divmod(self.shared, alpha.shape[1])
        self.cover = self._cover_at(at, beside_edge[at], variation[at])
        self.backing = self._backing_at(at)

    def _lower_level_near_translucent(self, material: Bytes, highest: Bytes) -> None:
        """Put the edge of translucent material at half of that material's own alpha.

        The usual level, half of the greatest alpha, would put the edge too far inside such
        material. This updates `_level`, which is each pixel's level, and `drawn`. For each pixel,
        `material` is the alpha of any translucent material nearby, or 0, and `highest` is the
        greatest alpha among the pixel and its neighbours.
        """
        nearly_clear_close_by = shrunk(self._alpha, 2 * self._grain) <= material // 8
        its_edge = self._translucent & nearly_clear_close_by
        own_level = np.float32(0.5) * np.maximum(material, highest)
        self._level = np.where(its_edge, own_level, self._level)
        self.drawn = self._alpha > self._level

    def _add_glass(self, glass: Flags) -> None:
        """Add the mask `glass`, which is faint patches that the body surrounds, to the body.

        This adds the glass to `drawn`, and lowers `_level` there to half of each pixel's own alpha.
        It also marks the glass and the pixels round it in `_translucent`, so that no outline shows
        through the glass or through the inner edge of its frame.
        """
        if glass.any():
            self._level = np.where(glass & ~self.drawn, np.float32(0.5) * self._alpha, self._level)
            self.drawn = self.drawn | glass
            self._translucent = self._translucent | spread(glass, 2 * self._grain)

    def _seam(self) -> Flags:
        """The body's pixels that anti-aliasing has left partly transparent."""
        is_deep = shrunk(self.solid, SEAM_DEPTH * self._grain)
        seam: Flags = self.drawn & ~(is_deep | self._translucent | (self._alpha == 255))
        return seam

    def _cover_at(
        self, at: tuple[Indices, Indices], beside_edge: Flags, variation: Bytes
    ) -> Floats:
        """Return how much of each of some pixels the body covers, from 0 to 1.

        at: the pixels' coordinates, as (ys, xs).
        beside_edge: for each of those pixels, whether it is next to the edge. If so, its cover is
            estimated from its alpha, unless it is clear or in a filled hole. Any other pixel's
            cover is 1 inside `solid`, and 0 outside.
        variation: for each of those pixels, the range of alpha among it and its neighbours. It is
            taken as the change in alpha from no cover to full cover.
        """
        alpha = self._alpha[at].astype(np.float32)
        is_inside = self.solid[at]
        by_alpha = 0.5 + (alpha - self._level[at]) / np.maximum(variation, 1)
        in_a_filled_hole = is_inside & ~self.drawn[at]
        edge_crosses_it = beside_edge & (alpha > 0) & ~in_a_filled_hole
        return np.where(edge_crosses_it, by_alpha.clip(0, 1), is_inside)

    def _backing_at(self, at: tuple[Indices, Indices]) -> Floats:
        """Return how strongly to draw the outline behind each shared pixel, from 0 to 1.

        `at` is the shared pixels' coordinates, as (ys, xs). The result is 1, except in translucent
        material. There it is just enough to fill the part of the pixel that the body doesn't cover.
        """
        transparency = np.maximum(255 - self._alpha[at].astype(np.float32), 1)
        just_enough = (1 - self.cover) * 255 / transparency
        return np.where(self._translucent[at], np.minimum(just_enough, 1), 1)

    @lazy
    def fringe(self) -> Flags:
        """A mask of the pixels just outside the body, where the anti-aliased edge fades out."""
        return spread(self.solid, 2 * self._grain) & ~(self.solid | self._even)

    def crossings(self, inward: bool) -> tuple[Crossings, Crossings]:
        """Return the points where the edge passes between neighbouring pixels, as (across, down).

        `across` has the points between left and right neighbours. `down` has the points between
        upper and lower neighbours, with x and y swapped, as if the canvas were transposed.

        Each is three arrays, (row, column, shift), with an entry for each point. `row` and `column`
        give a pixel, and `shift` is the signed distance from its centre to the edge, in pixels. The
        pixel is the neighbour inside the body, or, if `inward` is True, the neighbour outside the
        body.
        """
        y, x, shift = self._crossings_along(1, inward)
        across = Crossings(y, x, shift)
        y, x, shift = self._crossings_along(self.solid.shape[1], inward)
        return across, Crossings(x, y, shift)

    def _crossings_along(self, stride: int, inward: bool) -> Crossings:
        """Return the points where the edge passes between neighbouring pixels along one axis.

        `stride` is 1 for left and right neighbours, or the canvas's width for upper and lower
        neighbours. Each point is a pixel's y and x, and the shift along that axis from the pixel's
        centre to the edge. The pixel is the neighbour inside the body, or outside it if `inward`.
        """
        width = self.solid.shape[1]
        solid = self.solid.ravel()
        in_body = self.shared[solid[self.shared]]
        facing_back = in_body[~solid[in_body - stride]]
        facing_forward = in_body[~solid[in_body + stride]]
        inner = np.concatenate([facing_back, facing_forward])
        outward = np.repeat([-1, 1], [len(facing_back), len(facing_forward)])
        outer = inner + outward * stride

        # Four alphas in a line across the edge: two in the body, and two outside it.
        line = self._alpha.take(inner + outward * stride * np.arange(-1, 3)[:, None], mode="clip")
        level = self._level[np.divmod(inner, width)]
        reach = _reach(line.astype(np.float32), level, self._is_at_half)
        reach += -CHORD if inward else CHORD
        reach = reach.clip(0, np.where(line[2], 1, 0.5))  # an edge stays out of a clear pixel

        source, from_source = (outer, reach - 1) if inward else (inner, reach)
        y, x = np.divmod(source, width)
        return Crossings(y, x, (outward * from_source).astype(np.float32))


def _reach(line: Floats, level: Floats, is_at_half: bool) -> Floats:
    """Return how far the edge lies beyond the centre of the body's last pixel, in pixels.

    line: an array of shape (4, n). Each column is the alphas of four pixels in a line across the
        edge: two inside the body, and then two outside it.
    level: for each column, the alpha at which the edge lies.
    is_at_half: whether that level is meant as half of the body's alpha. If so, a sharp edge is
        placed more exactly, from the sum of the four alphas.
    """
    within, inner, outer, beyond = line
    reach: Floats = (inner - level) / np.maximum(inner - outer, 1)
    # Across a sharp edge alpha does not rise evenly, but it adds up to the area covered.
    sharp = is_at_half & (np.abs(within - 2 * level) + beyond < level / 8)
    np.copyto(reach, line.sum(0) / (2 * level) - 1.5, where=sharp)
    return reach
