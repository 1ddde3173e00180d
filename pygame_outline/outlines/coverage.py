"""Step two of an outline: its *coverage*, which is how much of each pixel it covers, from 0 to 1.

`body` holds the pixels that count as the art, on a *canvas*, which is the art with a clear margin
all round. Results are for that canvas, and `outline` is one outline's settings with its lengths in
that canvas's pixels. A *drop shadow* is an outline with an offset.

A `Field` holds distances from the art's edge as a table, with a row for each distinct distance, so
coverage is worked out for each row and not for each pixel. A `Coverage` is likewise a pair
(rows, table), and the coverage at (x, y) is `table[rows[y, x]]`.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Floats
from .body import Body, Field
from .body_rules import HALF_OPAQUE
from .sampling import shader_sum
from .scaled_outline import ScaledOutline


class Coverage(NamedTuple):
    """An outline's coverage as a lookup table. The coverage at (x, y) is `table[rows[y, x]]`."""

    rows: NDArray[Any]
    table: Floats

    @property
    def nbytes(self) -> int:
        return self.rows.nbytes + self.table.nbytes


def behind_art(body: Body, outline: ScaledOutline, show_art: bool) -> Coverage | None:
    """Return the coverage of the part of `outline` that goes behind the art, or None if none does.

    The result is None for an outline that is wholly inside the art or has no thickness, unless it
    is a drop shadow or has `shape="shader"`. A drop shadow's coverage is not yet moved by its
    offset.

    `show_art` says whether the art will be drawn too. If it won't, the outline leaves out the art's
    share of each anti-aliased edge pixel. It makes no difference to a drop shadow, to
    `shape="shader"`, or to an outline that straddles the edge.
    """
    if outline.kernel.metric == "shader":
        return _shader(body, outline)
    near, far = max(outline.start, 0), max(outline.stop, 0)
    if outline.offset:
        return _drop_shadow(body, outline)
    if far <= near:
        return None
    field = body.field(outline.kernel, far, inward=False)
    share = field.share if show_art or outline.start < 0 else field.share_alone
    return Coverage(field.rows, _band(body, field, near, far, outline.softness) * share)


def onto_art(body: Body, outline: ScaledOutline) -> Coverage | None:
    """Return the coverage of the part of `outline` that lies inside the art and recolours it.

    The result is None if there is no such part, as for an outside outline or a drop shadow.
    """
    near, far = max(-outline.stop, 0), -outline.start
    if outline.offset or far <= near:
        return None
    field = body.field(outline.kernel, far, inward=True)
    return Coverage(field.rows, _band(body, field, near, far, outline.softness) * field.share)


def edge_distance(body: Body, outline: ScaledOutline, reach: float, *, inward: bool) -> Floats:
    """Return each pixel's distance from the art's edge, measured as `outline`'s shape measures it.

    If `inward` is True, the pixels inside the art are measured, and otherwise those outside it are.
    The pixels on the other side get 0. Distances are in pixels, and those beyond `reach` may be
    capped.
    """
    field = body.field(outline.kernel, reach, inward=inward)
    distance: Floats = field.distance.take(field.rows)
    return distance


def _drop_shadow(body: Body, outline: ScaledOutline) -> Coverage:
    """Return the coverage of a drop shadow, which is the outline and all that it encloses.

    It is not yet moved by the shadow's offset.
    """
    far = max(outline.stop, 0)
    softness = outline.softness
    outside = body.field(outline.kernel, far, inward=False)
    if not far:  # the bare silhouette, whose anti-aliasing is the art's own
        return Coverage(outside.rows, 1 - outside.share_alone)
    if softness <= far:
        return Coverage(outside.rows, _within(outside, far, softness))
    # The fade starts inside the silhouette, where the distance from the edge counts as negative.
    inside = body.field(outline.kernel, softness - far + 1, inward=True)
    depth = np.where(inside.share > 0, inside.distance, softness + 1)  # a filled hole is deep
    signed = np.concatenate([outside.distance, 1 - depth])
    rows = np.where(body.solid, inside.rows + np.int32(len(outside.distance)), outside.rows)
    return Coverage(rows, ((far + 1 - signed) / (softness + 1)).clip(0, 1))


def _band(body: Body, field: Field, near: float, far: float, softness: float) -> Floats:
    """Return the coverage, for each row of `field`, of a band round the art's edge.

    The band runs from `near` to `far` pixels from the edge, and its last `softness` pixels fade
    out.

    `body` only says whether the art is anti-aliased. If so, a band that starts at the edge is made
    fainter as `far` falls below half a pixel, so that it vanishes smoothly.
    """
    covered = _within(field, far, min(softness, far - near))
    if near:
        return np.maximum(covered - _within(field, near, 0), 0)
    # The seam is at distance 0, so it has to be faded out as the outline thins to nothing.
    return covered * min(2 * far, 1) if body.grain else covered


def _within(field: Field, reach: float, softness: float) -> Floats:
    """Return a coverage for each row of `field`: 1 up to `reach` pixels from the edge, then 0.

    The last `softness` pixels before `reach` fade out. If `reach` has a fraction, the outermost
    pixel is partly covered.
    """
    faded: Floats = ((reach + 1 - field.distance) / (min(softness, reach) + 1)).clip(0, 1)
    return faded


def _shader(body: Body, outline: ScaledOutline) -> Coverage:
    """Return the coverage of an outline with `shape="shader"`, which copies a Unity shader.

    Each pixel samples the art's alpha one thickness away in each of the outline's directions, and
    its coverage is the sum, up to 1. A pixel gets 0 if its own alpha reaches the outline's
    threshold, which is 128 if none is set.
    """
    # An outline on the top edge is where the art is found below, so the offsets are reversed.
    total = shader_sum(body.alpha, int(outline.stop), outline.kernel.reversed().cells)
    rows = total * (body.alpha < (outline.threshold or HALF_OPAQUE))
    return Coverage(rows, np.arange(256, dtype=np.float32) / 255)
