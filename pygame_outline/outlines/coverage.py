"""Step two: how much of each pixel an outline covers, from 0 to 1."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Floats
from .body import Body, Field
from .body_rules import HALF_OPAQUE
from .sampling import shader_sum
from .scaled_outline import ScaledOutline


class Coverage(NamedTuple):
    """A pixel's coverage is `table[row]`."""

    rows: NDArray[Any]
    table: Floats

    @property
    def nbytes(self) -> int:
        return self.rows.nbytes + self.table.nbytes


def behind_art(body: Body, outline: ScaledOutline, show_art: bool) -> Coverage | None:
    """The part of the outline that goes under the art, before any offset moves it."""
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
    """The part of the outline that recolours the art."""
    near, far = max(-outline.stop, 0), -outline.start
    if outline.offset or far <= near:
        return None
    field = body.field(outline.kernel, far, inward=True)
    return Coverage(field.rows, _band(body, field, near, far, outline.softness) * field.share)


def edge_distance(body: Body, outline: ScaledOutline, reach: float, *, inward: bool) -> Floats:
    """Each pixel's distance from the art's edge, true up to `reach`."""
    field = body.field(outline.kernel, reach, inward=inward)
    distance: Floats = field.distance.take(field.rows)
    return distance


def _drop_shadow(body: Body, outline: ScaledOutline) -> Coverage:
    """The coverage of a drop shadow, which is the outline and all that it encloses."""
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
    covered = _within(field, far, min(softness, far - near))
    if near:
        return np.maximum(covered - _within(field, near, 0), 0)
    # The seam is at distance 0, so it has to be faded out as the outline thins to nothing.
    return covered * min(2 * far, 1) if body.grain else covered


def _within(field: Field, reach: float, softness: float) -> Floats:
    """A coverage of 1 up to `reach` from the edge. A fraction, and `softness`, fade its end."""
    faded: Floats = ((reach + 1 - field.distance) / (min(softness, reach) + 1)).clip(0, 1)
    return faded


def _shader(body: Body, outline: ScaledOutline) -> Coverage:
    # An outline on the top edge is where the art is found below, so the offsets are reversed.
    total = shader_sum(body.alpha, int(outline.stop), outline.kernel.reversed().cells)
    rows = total * (body.alpha < (outline.threshold or HALF_OPAQUE))
    return Coverage(rows, np.arange(256, dtype=np.float32) / 255)
