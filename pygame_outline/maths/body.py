"""Step one: which pixels are the art's body, and what its anti-aliased edge is like.

A pixel that is partly transparent may be translucent material (a ghost), which must keep its look,
or only partly covered (a smooth edge), which needs the ring behind it. Material is told by its
evenness: the same alpha over a whole block. The other pixels that rise from the edge are the seam.
"""

from functools import cached_property

import numpy as np

from .arrays import Bytes, Flags, Floats, Pixels, alpha_of, padded, spread, windows
from .holes import filled

SEAM_DEPTH = 4  # a slope wider than this, in the art's pixels, is a translucent gradient
FEW_ALPHAS = 6  # art with no more alpha values than this was drawn pixel by pixel


class Body:
    """The silhouette of the art on a canvas that has at least one empty pixel all round."""

    def __init__(self, art: Pixels, margin: int, threshold: int, holes: bool, grain: int) -> None:
        self.art = art
        self.margin = margin
        self.grain = grain  # canvas pixels to one pixel of zoomed art
        self.alpha = alpha_of(art)
        self.drawn: Flags = self.alpha >= threshold
        self.solid = self.drawn if holes else filled(self.drawn)

    @cached_property
    def _uneven(self) -> Flags | None:
        """The partly transparent pixels that are not material, or None where there are none."""
        alpha = self.alpha
        partial: Flags = (alpha > 0) & (alpha < alpha.max())
        if not partial.any():
            return None
        pixel_art = np.count_nonzero(np.bincount(alpha[partial])) + 2 <= FEW_ALPHAS
        side = (1 if pixel_art else 2) * self.grain + 1
        lowest = windows(alpha, side, np.minimum)
        flat = (lowest == windows(alpha, side, np.maximum)) & (lowest > 0) & (lowest < 255)
        if flat.any():
            partial &= ~(np.isin(alpha, np.unique(lowest[flat])) & _has_equal_neighbour(alpha))
        return partial

    @cached_property
    def seam_steps(self) -> list[Flags]:
        """The body's partly covered pixels, layer by layer from the outside."""
        if self._uneven is None:
            return []
        left = self._uneven & self.drawn
        step = left & spread(~self.solid, self.grain)
        steps: list[Flags] = []
        while len(steps) < SEAM_DEPTH and step.any():
            steps.append(step)
            left = left & ~step
            clearness = ~self.alpha
            step = left & (spread(clearness * step, self.grain) > clearness)
        return steps

    @cached_property
    def fringe(self) -> Flags:
        """The faint half of a smooth edge: it touches the body and is no part of it."""
        if self._uneven is None:
            return np.zeros_like(self.solid)
        return self._uneven & ~self.solid & spread(self.solid, self.grain)

    @cached_property
    def cover(self) -> Floats:
        """How much of each pixel the shape covers, whatever the opacity of its material."""
        cover = self.solid.astype(np.float32)
        if self._uneven is not None:
            edge = np.logical_or.reduce([self.fringe, *self.seam_steps])
            material = spread(self.alpha, SEAM_DEPTH * self.grain)[edge]
            # A hairline never reaches its material's alpha, so it is given the art's highest.
            core = ~spread(~self.drawn, self.grain)
            material[~spread(core, 3 * self.grain)[edge]] = self.alpha.max()
            cover[edge] = self.alpha[edge] / material
        return cover

    @cached_property
    def backing(self) -> Floats:
        """How strongly to draw behind each pixel so as to fill just what it leaves uncovered."""
        backing = (~self.solid).astype(np.float32)
        for step in self.seam_steps:
            backing[step] = (1 - self.cover[step]) / (1 - self.alpha[step] / 255)
        return backing


def _has_equal_neighbour(alpha: Bytes) -> Flags:
    height, width = alpha.shape
    around = padded(alpha, 1)
    found = np.zeros(alpha.shape, bool)
    for x, y in ((0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)):
        found |= around[y : y + height, x : x + width] == alpha
    return found
