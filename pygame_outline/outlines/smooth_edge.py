"""Where the edge of smooth art lies between its pixels, and which pixels it only partly covers.

A partly transparent pixel is either translucent material, which must keep its look, or the seam of
an anti-aliased edge, which needs the outline behind it. Translucent areas have even alpha;
anti-aliased edges don't.
"""

import numpy as np

from ..base.arrays import Bytes, Flags, Floats, Indices, shrunk, spread
from ..base.lazy import lazy
from .body_rules import HALF_OPAQUE, glass_pixels
from .distance import Crossings
from .regions import filled

SEAM_DEPTH = 4  # in the art's pixels
EVEN = 48  # the most that alpha varies among neighbours in translucent material
OPAQUE = 245
CHORD = 0.03  # points along an edge are on average this much farther off than the edge is


class SmoothEdge:
    """The edge of smooth art, found to a fraction of a pixel.

    `alpha` has a clear pixel or more all round. `grain` is the size of a pixel of zoomed art.

    drawn, solid: as a `Body`'s.
    shared: the pixels that the outline shares with the art, as indices into the flattened canvas.
    cover: for each of those, how much of it the body covers, from 0 to 1.
    backing: for each of those, how strongly to draw the outline behind it.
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
        """End translucent material where it is half as opaque as it is further in."""
        nearly_clear_close_by = shrunk(self._alpha, 2 * self._grain) <= material // 8
        its_edge = self._translucent & nearly_clear_close_by
        own_level = np.float32(0.5) * np.maximum(material, highest)
        self._level = np.where(its_edge, own_level, self._level)
        self.drawn = self._alpha > self._level

    def _add_glass(self, glass: Flags) -> None:
        """Count glass as body. No outline may show through it, or its frame's inner edge."""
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
        """How much of each of these pixels the body covers.

        Beside the edge, alpha says how far across a pixel it runs. Elsewhere it is 0 or 1.
        """
        alpha = self._alpha[at].astype(np.float32)
        is_inside = self.solid[at]
        by_alpha = 0.5 + (alpha - self._level[at]) / np.maximum(variation, 1)
        in_a_filled_hole = is_inside & ~self.drawn[at]
        edge_crosses_it = beside_edge & (alpha > 0) & ~in_a_filled_hole
        return np.where(edge_crosses_it, by_alpha.clip(0, 1), is_inside)

    def _backing_at(self, at: tuple[Indices, Indices]) -> Floats:
        """How strongly to draw the outline behind each of these pixels.

        Behind translucent material, that is just enough to fill the part that the body leaves bare.
        """
        transparency = np.maximum(255 - self._alpha[at].astype(np.float32), 1)
        just_enough = (1 - self.cover) * 255 / transparency
        return np.where(self._translucent[at], np.minimum(just_enough, 1), 1)

    @lazy
    def fringe(self) -> Flags:
        """The faint half of the edge, which is no part of the body."""
        return spread(self.solid, 2 * self._grain) & ~(self.solid | self._even)

    def crossings(self, inward: bool) -> tuple[Crossings, Crossings]:
        """Where the edge crosses rows, and columns, seen from the body or, if `inward`, outside."""
        y, x, shift = self._crossings_along(1, inward)
        across = Crossings(y, x, shift)
        y, x, shift = self._crossings_along(self.solid.shape[1], inward)
        return across, Crossings(x, y, shift)

    def _crossings_along(self, stride: int, inward: bool) -> Crossings:
        """Where the edge passes between pixels that are `stride` apart in the flat canvas."""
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
    """How far the edge is from the second of four pixels in a line, toward the third."""
    within, inner, outer, beyond = line
    reach: Floats = (inner - level) / np.maximum(inner - outer, 1)
    # Across a sharp edge alpha does not rise evenly, but it adds up to the area covered.
    sharp = is_at_half & (np.abs(within - 2 * level) + beyond < level / 8)
    np.copyto(reach, line.sum(0) / (2 * level) - 1.5, where=sharp)
    return reach
