"""Step one of an outline: find the art's body, and each pixel's distance from the body's edge.

The *body* is the pixels that count as the art (see `body_rules`). The *canvas* is the art with a
clear margin all round. On smooth (anti-aliased) art, the *seam* is the pixels along the edge that
the art covers only in part, so that the outline shows through them. A `SmoothEdge` lists those
pixels, and how much of each the art covers.

A `Kernel` is an outline's shape: how distance is measured, and in which directions. A *field* holds
the distances as a table, and each pixel has the index of one *row* of that table. A row has a
distance, and a `share`: a factor from 0 to 1 for how strongly an outline may be drawn there.

These measurements can be reused for an outline of any colour or thickness.
"""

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

# A distance field's radius is rounded up to a multiple of this many pixels, so that an outline
# whose thickness pulses needs only a few fields.
REACH_STEP = 8


class Field(NamedTuple):
    """A distance field, stored like a paletted picture: a small table, and an index for each pixel.

    The distance at (x, y) is `distance[rows[y, x]]`. Pixels that are equally far from the edge
    share a row of the table. So an outline is worked out once for each row, and not for each pixel.

    rows: for each pixel of the canvas, its row of the table. The other fields are the columns.
    distance: the distance from the body's edge, in pixels.
    share: a factor from 0 to 1 for the outline's coverage. It is 0 where no outline may be drawn,
        and may be a fraction on the seam.
    share_alone: the same factor, for when the outline is drawn without the art.
    """

    rows: NDArray[Any]
    distance: Floats
    share: Floats
    share_alone: Floats


class Body:
    """The art's silhouette on a canvas, with a cache of the distance fields measured from it.

    alpha: the canvas's alpha, which has at least one clear pixel all round.
    margin: the width of the clear border that was added round the art, in pixels.
    threshold: the least alpha that counts as body, or None to follow `body_rules`.
    holes: whether holes that the art encloses are outlined.
    grain: 0 for pixel art. For smooth art, how many canvas pixels wide one pixel of the art is.

    The attribute `drawn` is a mask of the body's pixels. `solid` is the mask that outlines go
    round: the same as `drawn`, but with enclosed holes filled in if `holes` is False.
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
        """An upper bound on the bytes held by this body and its cached fields, less `alpha`."""
        fields = sum(part.nbytes for field in list(self._fields.values()) for part in field)
        shared = 3 * self._edge.shared.nbytes if self._edge else 0
        return self.alpha.size * (12 if self._edge else 6) + shared + fields

    @property
    def fringe(self) -> Flags:
        """A mask of the pixels just outside the body, where an anti-aliased edge fades out.

        It is all False for pixel art.
        """
        return self._edge.fringe if self._edge else np.zeros_like(self.solid)

    @lazy
    def backing(self) -> Floats:
        """For each pixel, how strongly a drop shadow may be drawn behind the art, from 0 to 1.

        It is 1 outside the body and 0 inside, so that no shadow shows through translucent art. On
        the seam it is enough to fill the part of the pixel that the body doesn't cover.
        """
        backing = (~self.solid).astype(np.float32)
        if self._edge:
            backing.ravel()[self._edge.shared] = self._edge.backing
        return backing

    def field(self, kernel: Kernel, reach: float, *, inward: bool) -> Field:
        """Return each pixel's distance from the body's edge. The result is cached.

        kernel: the outline's shape, which says how distance is measured and in which directions.
        reach: the greatest distance needed, in pixels. Distances beyond it may be capped.
        inward: True measures the pixels inside the body, and False measures those outside it.
        """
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
        """Measure the field for an outline outside the body, up to `radius` pixels from the edge.

        The body's own pixels get a `share` of 0, except on the seam.
        """
        rows, distances = self._distances(kernel, radius, inward=False)
        share = (distances > 0).astype(np.float32)
        field = Field(rows, distances, share, share)
        return self._with_seam(field, self._edge, kernel) if self._edge else field

    def _with_seam(self, field: Field, edge: SmoothEdge, kernel: Kernel) -> Field:
        """Return a copy of `field` that lets an outline show behind the art's anti-aliased edge.

        Pixels at the same distance normally use one row of the field's table. But the art covers
        each seam pixel of `edge` by a different amount, so each gets a new row, whose `share` says
        how strongly to draw the outline behind that pixel.

        `kernel` is the outline's shape. If it outlines only some sides, the seam pixels on the
        other sides get the table's greatest distance, so that no outline reaches them.
        """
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
        """Measure the field for an outline inside the body, up to `radius` pixels from the edge.

        Such an outline recolours the body's pixels and, on smooth art, the faint pixels just
        outside them. All other pixels point to an extra table row, whose `share` is 0.
        """
        rows, distances = self._distances(kernel.reversed(), radius, inward=True)
        can_recolor = self.drawn
        if self._edge:
            # Recolour the fringe too, or it would show as a line of the art's colour.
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
        """Measure each pixel's distance from the nearest source pixel, up to `radius` pixels.

        The sources are the pixels of `solid`, or, if `inward`, all the other pixels. The result is
        a pair (rows, table), and the distance at (x, y) is `table[rows[y, x]]`. The sources get row
        0, which is distance 0.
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
    """Return how much of each pixel is covered by the shape that distances are measured from.

    sources: a mask of that shape: the body, or, if `inward`, everything outside the body.
    edge: the art's anti-aliased edge. Only its seam pixels can be partly covered.

    Each value is from 0 (none of the pixel) to STEPS, which is 32 (all of it).
    """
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
