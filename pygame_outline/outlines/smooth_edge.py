"""Where the edge of smooth art lies between its pixels, and which pixels it only partly covers.

A partly transparent pixel is either translucent material, which must keep its look, or the seam of
an anti-aliased edge, which needs the outline behind it. Translucent areas have even alpha;
anti-aliased edges don't.
"""

from functools import cached_property

import numpy as np

from ..base.arrays import Bytes, Flags, Floats, Indices, shrunk, spread
from .distance import Crossings
from .holes import filled

SEAM_DEPTH = 4  # in the art's pixels
EVEN = 48  # the most that alpha varies among neighbours in translucent material
OPAQUE = 245
CHORD = 0.03  # points along an edge are on average this much farther off than the edge is


class SmoothEdge:
    """`alpha` has a clear pixel or more all round. `grain` is the size of a pixel of zoomed art."""

    def __init__(self, alpha: Bytes, threshold: int | None, holes: bool, grain: int) -> None:
        self._alpha, self._grain, self._half = alpha, grain, threshold in (None, 128)
        lowest, highest = shrunk(alpha, grain), spread(alpha, grain)
        span = highest - lowest
        self._even = (span <= EVEN) & (highest < OPAQUE) & (lowest > 0)

        # By default the edge is where the art is half as opaque as it is further in.
        level = int(alpha.max()) / 2 if threshold is None else threshold - 0.5
        self.drawn: Flags = alpha > int(level)
        self._level: Floats = np.broadcast_to(np.float32(level), alpha.shape)
        translucent = self._even & self.drawn
        if translucent.any():
            material = spread(alpha * translucent, SEAM_DEPTH * grain)
            translucent = material > 0
            if threshold is None:
                its_edge = translucent & (shrunk(alpha, 2 * grain) <= material // 8)
                own_level = np.float32(0.5) * np.maximum(material, highest)
                self._level = np.where(its_edge, own_level, self._level)
                self.drawn = alpha > self._level
        self.solid = solid = self.drawn if holes else filled(self.drawn)

        # The pixels that the outline shares with the art: those beside the edge, and the seam.
        beside = spread(solid, 1) > shrunk(solid, 1)
        seam = self.drawn > (translucent | shrunk(solid, SEAM_DEPTH * grain) | (alpha == 255))
        self.shared: Indices = np.flatnonzero(beside | seam)
        at = np.divmod(self.shared, alpha.shape[1])
        own, inside = alpha[at].astype(np.float32), solid[at]
        cover = 0.5 + (own - self._level[at]) / np.maximum(span[at], 1)
        known = beside[at] & (own > 0) & (self.drawn[at] == inside)
        self.cover: Floats = np.where(known, cover.clip(0, 1), inside)
        just_the_rest = (1 - self.cover) * 255 / np.maximum(255 - own, 1)
        self.backing: Floats = np.where(translucent[at], np.minimum(just_the_rest, 1), 1)

    @cached_property
    def fringe(self) -> Flags:
        """The faint half of the edge, which is no part of the body."""
        return spread(self.solid, 2 * self._grain) > (self.solid | self._even)

    def crossings(self, inward: bool) -> tuple[Crossings, Crossings]:
        """Along rows and along columns, each seen from the body, or from outside if `inward`."""
        width = self.solid.shape[1]
        solid, alpha = self.solid.ravel(), self._alpha.ravel()
        body = self.shared[solid[self.shared]]
        found = []
        for stride in (1, width):
            sides = [body[~solid[body + step]] for step in (-stride, stride)]
            inner, sign = np.concatenate(sides), np.repeat([-1, 1], [len(each) for each in sides])
            outer = inner + sign * stride
            line = alpha.take(inner + sign * stride * np.arange(-1, 3)[:, None], mode="clip")
            reach = _reach(
                line.astype(np.float32), self._level[np.divmod(inner, width)], self._half
            )
            reach += -CHORD if inward else CHORD
            reach = reach.clip(0, np.where(line[2], 1, 0.5))  # an edge stays out of a clear pixel
            shift = (sign * (reach - inward)).astype(np.float32)
            y, x = np.divmod(outer if inward else inner, width)
            found.append(Crossings(y, x, shift) if stride == 1 else Crossings(x, y, shift))
        return found[0], found[1]


def _reach(line: Floats, level: Floats, is_half: bool) -> Floats:
    """How far the edge is from the second of four pixels in a line, toward the third."""
    within, inner, outer, beyond = line
    reach: Floats = (inner - level) / np.maximum(inner - outer, 1)
    # Across a sharp edge alpha does not rise evenly, but it adds up to the area covered.
    sharp = is_half & (np.abs(within - 2 * level) + beyond < level / 8)
    np.copyto(reach, line.sum(0) / (2 * level) - 1.5, where=sharp)
    return reach
