"""Step one: measure the silhouette. The result serves any colour or thickness."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Bytes, Flags, Floats, spread
from ..base.lazy import lazy
from . import distance
from .body_rules import HALF_OPAQUE, body_pixels
from .distance import STEPS, Distances
from .kernel import Kernel
from .regions import filled
from .sampling import SIDES
from .smooth_edge import SEAM_DEPTH, SmoothEdge

REACH_STEP = 8  # fields reach a multiple of this, so that a pulse needs few of them


class Field(NamedTuple):
    """A distance field, kept as a paletted picture is: a small table, and an index for each pixel.

    The distance at (x, y) is `distance[rows[y, x]]`. Pixels that are equally far from the edge
    share a row. So an outline is worked out on the table, and one `take` spreads it on the canvas.
    """

    rows: NDArray[Any]  # for each pixel, its row of the table. The other fields are the columns.
    distance: Floats
    share: Floats  # how much of the outline is drawn there, with the art
    share_alone: Floats  # and with no art


class Body:
    """The silhouette of the art, on a canvas that has at least one clear pixel all round.

    `grain` is 0 for pixel art. For smooth art it is the size of one of its pixels, once zoomed.
    `drawn` is the body's pixels. `solid` is the same, but with its holes filled unless `holes`.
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
            self.drawn = body_pixels(alpha, threshold, grain)
            self.solid = self.drawn if holes else filled(self.drawn)

    @property
    def nbytes(self) -> int:
        """The most bytes that it can hold besides `alpha`, with the fields measured so far."""
        fields = sum(part.nbytes for field in list(self._fields.values()) for part in field)
        shared = 3 * self._edge.shared.nbytes if self._edge else 0
        return self.alpha.size * (12 if self._edge else 6) + shared + fields

    @property
    def fringe(self) -> Flags:
        """The faint half of an anti-aliased edge."""
        return self._edge.fringe if self._edge else np.zeros_like(self.solid)

    @lazy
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
        if not inward:
            radius = min(radius, self.margin)  # the canvas ends there
        key = kernel, radius, inward
        if key not in self._fields:
            measure = self._inward if inward else self._outward
            self._fields[key] = measure(kernel, radius)
        return self._fields[key]

    def _outward(self, kernel: Kernel, radius: int) -> Field:
        """The field for an outline behind the art, which is drawn wherever the distance isn't 0."""
        rows, distances = self._distances(kernel, radius, inward=False)
        share = (distances > 0).astype(np.float32)
        field = Field(rows, distances, share, share)
        return self._with_seam(field, self._edge, kernel) if self._edge else field

    def _with_seam(self, field: Field, edge: SmoothEdge, kernel: Kernel) -> Field:
        """Give a row of its own to each pixel that the outline shares with smooth art."""
        seam_distance = field.distance[field.rows.ravel()[edge.shared]]
        if _is_one_sided(kernel):  # then the seam is filled only on the sides that are outlined
            just_outside = (field.rows <= 1.5 * STEPS) & ~self.solid
            is_outlined = spread(just_outside, SEAM_DEPTH * self.grain).ravel()[edge.shared]
            out_of_reach = field.distance[-1]
            seam_distance[~is_outlined] = out_of_reach

        first_new_row = len(field.distance)
        rows = field.rows.astype(np.min_scalar_type(first_new_row + len(edge.shared)))
        rows.ravel()[edge.shared] = first_new_row + np.arange(len(edge.shared))
        return Field(
            rows,
            distance=np.concatenate([field.distance, seam_distance]),
            share=np.concatenate([field.share, edge.backing]),
            share_alone=np.concatenate([field.share_alone, 1 - edge.cover]),
        )

    def _inward(self, kernel: Kernel, radius: int) -> Field:
        """The field for an outline that recolours the art. Other pixels get an extra, blank row."""
        rows, distances = self._distances(kernel.reversed(), radius, inward=True)
        can_recolor = self.drawn
        if self._edge:  # left alone, the fringe would be a line of the art's colour by the outline
            fringe = self.fringe
            if _is_one_sided(kernel):
                just_inside = (rows <= STEPS) & self.solid
                fringe = fringe & spread(just_inside, 2 * self.grain)
            can_recolor = can_recolor | fringe

        blank_row = np.array(len(distances), np.min_scalar_type(len(distances)))
        rows = np.where(can_recolor, rows, blank_row)
        share = np.append(np.ones_like(distances), np.float32(0))
        return Field(rows, np.append(distances, distances[0]), share, share)

    def _distances(self, kernel: Kernel, radius: int, *, inward: bool) -> Distances:
        """The distances from the body, or if `inward`, from all that is outside it.

        Those pixels are the *sources*, and they get row 0.
        """
        sources: Flags = ~self.solid if inward else self.solid
        if self._edge is None:
            return distance.from_pixels(sources, kernel, radius)
        if kernel.metric == "round":
            across, down = self._edge.crossings(inward)
            found = distance.from_crossings(across, down, sources.shape, kernel.cells, radius)
        else:
            found = distance.from_cover(_source_cover(sources, self._edge, inward), kernel, radius)
        return Distances(found.rows * ~sources, found.table)


def _source_cover(sources: Flags, edge: SmoothEdge, inward: bool) -> Bytes:
    """How much of each pixel is source, from 0 to STEPS. Only those on the edge are in between."""
    on_the_edge = np.rint(STEPS * (1 - edge.cover if inward else edge.cover))
    # A source must be over half covered, and any other pixel must not be.
    half = STEPS // 2
    is_source = sources.ravel()[edge.shared]
    on_the_edge = np.where(is_source, on_the_edge.clip(min=half + 1), on_the_edge.clip(max=half))
    cover: Bytes = sources * np.uint8(STEPS)
    cover.ravel()[edge.shared] = on_the_edge
    return cover


def _is_one_sided(kernel: Kernel) -> bool:
    """Whether the outline leaves out any of the four sides, as `edges="top"` does."""
    return not kernel.cells.issuperset(SIDES)
