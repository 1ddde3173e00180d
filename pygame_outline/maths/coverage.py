"""Step two: how much of each pixel a stroke covers, from 0 to 1."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats
from .body import Body, Field
from .stroke import Stroke


class Coverage(NamedTuple):
    """A pixel's coverage is `table[row]`."""

    rows: NDArray[Any]
    table: Floats


def behind_art(body: Body, stroke: Stroke, show_art: bool) -> Coverage | None:
    """The part of the stroke that goes under the art, before any offset moves it."""
    if stroke.footprint.metric == "shader":
        return _shader(body, stroke)
    near, far = max(stroke.start, 0), max(stroke.stop, 0)
    if stroke.offset != (0, 0):
        field = body.field(stroke.footprint, far, inward=False)
        if not far:  # the bare silhouette, whose anti-aliasing is the art's own
            return Coverage(field.rows, 1 - field.share_alone)
        return Coverage(field.rows, _within(field, far, stroke.softness))
    if far <= near:
        return None
    field = body.field(stroke.footprint, far, inward=False)
    share = field.share if show_art or stroke.start < 0 else field.share_alone
    return Coverage(field.rows, _band(body, field, near, far, stroke.softness) * share)


def onto_art(body: Body, stroke: Stroke) -> Coverage | None:
    """The part of the stroke that recolours the art."""
    near, far = max(-stroke.stop, 0), -stroke.start
    if stroke.offset != (0, 0) or far <= near:
        return None
    field = body.field(stroke.footprint, far, inward=True)
    return Coverage(field.rows, _band(body, field, near, far, stroke.softness) * field.share)


def edge_distance(body: Body, stroke: Stroke, reach: float, *, inward: bool) -> Floats:
    """Each pixel's distance from the art's edge, true up to `reach`."""
    field = body.field(stroke.footprint, reach, inward=inward)
    distance: Floats = field.distance.take(field.rows)
    return distance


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
    reach = int(stroke.stop)
    total = np.zeros(body.alpha.shape, np.uint16)
    for x, y in stroke.footprint.cells:
        total += np.roll(body.alpha, (y * reach, x * reach), (0, 1))
    rows = np.minimum(total, 255) * (body.alpha < stroke.threshold)
    return Coverage(rows, np.arange(256, dtype=np.float32) / 255)
