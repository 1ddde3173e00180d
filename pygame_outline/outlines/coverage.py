"""Step two: how much of each pixel a stroke covers, from 0 to 1."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Floats
from .body import HALF_OPAQUE, Body, Field
from .sampling import shader_sum
from .scaled_outline import Stroke


class Coverage(NamedTuple):
    """A pixel's coverage is `table[row]`."""

    rows: NDArray[Any]
    table: Floats

    @property
    def nbytes(self) -> int:
        return self.rows.nbytes + self.table.nbytes


def behind_art(body: Body, stroke: Stroke, show_art: bool) -> Coverage | None:
    """The part of the stroke that goes under the art, before any offset moves it."""
    if stroke.kernel.metric == "shader":
        return _shader(body, stroke)
    near, far = max(stroke.start, 0), max(stroke.stop, 0)
    if stroke.offset:
        return _drop_shadow(body, stroke)
    if far <= near:
        return None
    field = body.field(stroke.kernel, far, inward=False)
    share = field.share if show_art or stroke.start < 0 else field.share_alone
    return Coverage(field.rows, _band(body, field, near, far, stroke.softness) * share)


def onto_art(body: Body, stroke: Stroke) -> Coverage | None:
    """The part of the stroke that recolours the art."""
    near, far = max(-stroke.stop, 0), -stroke.start
    if stroke.offset or far <= near:
        return None
    field = body.field(stroke.kernel, far, inward=True)
    return Coverage(field.rows, _band(body, field, near, far, stroke.softness) * field.share)


def edge_distance(body: Body, stroke: Stroke, reach: float, *, inward: bool) -> Floats:
    """Each pixel's distance from the art's edge, true up to `reach`."""
    field = body.field(stroke.kernel, reach, inward=inward)
    distance: Floats = field.distance.take(field.rows)
    return distance


def _drop_shadow(body: Body, stroke: Stroke) -> Coverage:
    """The ring and all that it encloses."""
    far, softness = max(stroke.stop, 0), stroke.softness
    outside = body.field(stroke.kernel, far, inward=False)
    if not far:  # the bare silhouette, whose anti-aliasing is the art's own
        return Coverage(outside.rows, 1 - outside.share_alone)
    if softness <= far:
        return Coverage(outside.rows, _within(outside, far, softness))
    # The fade starts inside the silhouette, where the distance from the edge counts as negative.
    inside = body.field(stroke.kernel, softness - far + 1, inward=True)
    depth = np.where(inside.share > 0, inside.distance, softness + 1)  # a filled hole is deep
    signed = np.concatenate([outside.distance, 1 - depth])
    rows = np.where(body.solid, inside.rows + np.int32(len(outside.distance)), outside.rows)
    return Coverage(rows, ((far + 1 - signed) / (softness + 1)).clip(0, 1))


def _band(body: Body, field: Field, near: float, far: float, softness: float) -> Floats:
    covered = _within(field, far, min(softness, far - near))
    if near:
        return np.maximum(covered - _within(field, near, 0), 0)
    # The seam is at distance 0, so it has to be faded out as the ring thins to nothing.
    return covered * min(2 * far, 1) if body.grain else covered


def _within(field: Field, reach: float, softness: float) -> Floats:
    """1 up to `reach` from the edge. A fraction, and `softness`, fade the last of it."""
    faded: Floats = ((reach + 1 - field.distance) / (min(softness, reach) + 1)).clip(0, 1)
    return faded


def _shader(body: Body, stroke: Stroke) -> Coverage:
    # An outline on the top edge is where the art is found below, so the offsets are reversed.
    total = shader_sum(body.alpha, int(stroke.stop), stroke.kernel.reversed().cells)
    rows = total * (body.alpha < (stroke.threshold or HALF_OPAQUE))
    return Coverage(rows, np.arange(256, dtype=np.float32) / 255)
