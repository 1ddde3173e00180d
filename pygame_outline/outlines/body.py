"""Step one: measure the silhouette. The result serves any colour or thickness."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Bytes, Flags, Floats, is_hard_edged, spread
from . import distance
from .distance import STEPS, Distances
from .holes import filled
from .kernel import Kernel
from .sampling import SIDES
from .smooth_edge import SEAM_DEPTH, SmoothEdge
from .smoothness import ONE_ALPHA

REACH_STEP = 8  # fields reach a multiple of this, so that a pulse needs few of them
HALF_OPAQUE = 128


def default_threshold(alpha: Bytes, is_pixel_art: bool) -> int:
    """The least alpha of the body: over half of the greatest, which leaves a painted shadow out.

    But pixel art that is mostly of one faint alpha is a ghost or a panel, and that is body too.
    """
    over_half = int(alpha.max(initial=0)) // 2 + 1
    if not is_pixel_art or is_hard_edged(alpha):
        return over_half
    visible = np.sort(alpha[alpha > 0], kind="stable")
    # The faintest alpha that starts a run of over two thirds of the pixels, all of one alpha.
    most = 2 * len(visible) // 3
    starts, ends = visible[: len(visible) - most], visible[most:]
    of_a_majority = int(starts.min(where=ends - starts <= ONE_ALPHA, initial=over_half))
    # Alphas that count as one stay together, or a rim that mixes 127 and 128 would be ragged.
    faintest_of_body = int(visible[visible.searchsorted(over_half)])
    return max(min(of_a_majority, faintest_of_body - ONE_ALPHA), 1)


class Field(NamedTuple):
    """A distance field, as tables with a row for each class of pixel.

    An outline is worked out on the tables, and one `take` then spreads it over the canvas.
    """

    rows: NDArray[Any]  # for each pixel, its row
    distance: Floats
    share: Floats  # how much of the outline is drawn there, with the art
    share_alone: Floats  # and with no art


class Body:
    """The silhouette of the art, on a canvas that has at least one clear pixel all round.

    `grain` is 0 for pixel art. For smooth art it is the size of one of its pixels, once zoomed.
    """

    def __init__(
        self, alpha: Bytes, margin: int, threshold: int | None, holes: bool, grain: int
    ) -> None:
        self.alpha, self.margin, self.grain = alpha, margin, grain
        peak = int(alpha.max())
        # An outline round faint art fades with it, unless the game has said what counts as body.
        self.outline_opacity = min(peak / HALF_OPAQUE, 1) if threshold is None else 1
        self._fields: dict[tuple[Kernel, int, bool], Field] = {}
        self._edge = SmoothEdge(self.alpha, threshold, holes, grain) if grain else None
        if self._edge:
            self.drawn, self.solid = self._edge.drawn, self._edge.solid
        else:
            self.drawn = alpha >= (threshold or default_threshold(alpha, is_pixel_art=True))
            self.solid = self.drawn if holes else filled(self.drawn)

    @property
    def nbytes(self) -> int:
        """All that it can hold besides `alpha`, with the fields measured so far."""
        fields = sum(part.nbytes for field in list(self._fields.values()) for part in field)
        shared = 3 * self._edge.shared.nbytes if self._edge else 0
        return self.alpha.size * (12 if self._edge else 6) + shared + fields

    @property
    def fringe(self) -> Flags:
        """The faint half of an anti-aliased edge."""
        return self._edge.fringe if self._edge else np.zeros_like(self.solid)

    @cached_property
    def backing(self) -> Floats:
        """How strongly to draw behind each pixel so as to fill just what the body leaves bare."""
        backing = (~self.solid).astype(np.float32)
        if self._edge:
            backing.ravel()[self._edge.shared] = self._edge.backing
        return backing

    def field(self, kernel: Kernel, reach: float, *, inward: bool) -> Field:
        """Distances from the edge, true up to `reach` at least."""
        kernel = kernel.on(smooth=self.grain > 0)
        radius = math.ceil(reach / REACH_STEP) * REACH_STEP
        key = kernel, radius if inward else min(radius, self.margin), inward
        if key not in self._fields:
            self._fields[key] = (self._inward if inward else self._outward)(*key[:2])
        return self._fields[key]

    def _outward(self, kernel: Kernel, radius: int) -> Field:
        rows, table = self._distances(kernel, radius, inward=False)
        share = (table > 0).astype(np.float32)
        if not (edge := self._edge):
            return Field(rows, table, share, share)
        # Each pixel that the outline shares with the art gets a row of its own.
        rows = rows.astype(np.min_scalar_type(len(table) + len(edge.shared)))
        own = table[rows.ravel()[edge.shared]]
        if not kernel.cells >= SIDES:
            outlined = (rows <= 1.5 * STEPS) > self.solid
            own[~spread(outlined, SEAM_DEPTH * self.grain).ravel()[edge.shared]] = table[-1]
        rows.ravel()[edge.shared] = np.arange(len(own)) + len(table)
        tables = [table, own], [share, edge.backing], [share, 1 - edge.cover]
        return Field(rows, *map(np.concatenate, tables))

    def _inward(self, kernel: Kernel, radius: int) -> Field:
        rows, table = self._distances(kernel.reversed(), radius, inward=True)
        inked = self.drawn
        # Left alone, the fringe would be a line of the art's colour along the outline.
        if self._edge:
            outlined = kernel.cells >= SIDES or spread((rows <= STEPS) & self.solid, 2 * self.grain)
            inked = inked | self.fringe & outlined
        share = np.append(np.ones_like(table), np.float32(0))
        rows = np.where(inked, rows, np.array(len(table), np.min_scalar_type(len(table))))
        return Field(rows, np.append(table, table[0]), share, share)

    def _distances(self, kernel: Kernel, radius: int, *, inward: bool) -> Distances:
        """Row 0 is the side that is measured from."""
        sources: Flags = ~self.solid if inward else self.solid
        if not (edge := self._edge):
            return distance.from_pixels(sources, kernel, radius)
        if kernel.metric == "round":
            points = edge.crossings(inward)
            codes, table = distance.from_crossings(*points, sources.shape, kernel.cells, radius)
        else:
            cover = sources * np.uint8(STEPS)
            # Kept to its own side of a half, so that it agrees with `sources`.
            own, half = np.rint(STEPS * np.abs(inward - edge.cover)), STEPS // 2
            is_source = sources.ravel()[edge.shared]
            cover.ravel()[edge.shared] = np.where(is_source, own.clip(half + 1), own.clip(0, half))
            codes, table = distance.from_cover(cover, kernel, radius)
        codes *= ~sources
        return Distances(codes, table)
