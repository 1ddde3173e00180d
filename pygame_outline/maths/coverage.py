"""Step two: how much of each pixel a stroke covers, from 0 to 1."""

import math

import numpy as np

from . import dilation
from .arrays import Floats, spread
from .body import Body
from .distance import distance, true_distance
from .stroke import WHOLE_FOOTPRINTS, Stroke

NEARLY_COVERED = 0.9  # an edge pixel covered more than this is not where the outside begins


def behind_art(body: Body, stroke: Stroke, show_art: bool) -> Floats | None:
    """The part of the stroke that goes under the art, before any offset moves it."""
    if stroke.footprint.metric == "shader":
        return _shader(body, stroke)
    if stroke.offset != (0, 0):
        return _within(body, stroke, max(stroke.stop, 0), stroke.softness, inward=False)
    if stroke.stop <= max(stroke.start, 0):
        return None
    ring = _band(body, stroke, max(stroke.start, 0), stroke.stop, inward=False)
    ring *= ~body.solid
    if stroke.start > 0 or not body.seam_steps:
        return ring
    # The seam is backed wherever the ring meets it. Doubled, since a thin ring is itself partial.
    for step in body.seam_steps:
        ring[step] = np.minimum(2 * spread(ring, body.grain)[step], 1)
    if show_art or stroke.start < 0:
        return ring * body.backing
    if stroke.footprint.metric == "round":
        return ring * np.minimum(2 * (1 - body.cover), 1)
    return ring * ~body.solid


def onto_art(body: Body, stroke: Stroke) -> Floats | None:
    """The part of the stroke that recolours the art."""
    if stroke.offset != (0, 0) or -stroke.start <= max(-stroke.stop, 0):
        return None
    ring = _band(body, stroke, max(-stroke.stop, 0), -stroke.start, inward=True)
    if stroke.footprint.metric == "round" or stroke.stop > 0:
        # Left alone, the fringe would be a line of the art's colour along or within the ring.
        return ring * (body.drawn | body.fringe)
    return ring * body.drawn


def edge_distance(body: Body, stroke: Stroke, reach: float, *, inward: bool) -> Floats:
    """Distance from the art's edge, at which the nearest whole pixel is 1. True up to `reach`."""
    footprint = stroke.footprint.reversed() if inward else stroke.footprint
    radius = math.ceil(reach)
    if footprint.metric != "round":
        return distance(~body.solid if inward else body.solid, footprint, radius)
    # A partly covered pixel has its edge `lag` behind a whole pixel's. The head start that
    # makes up for it is exact where it shows: at the ring's rim, `reach` away.
    lag = body.cover if inward else 1 - body.cover
    sources = (lag < NEARLY_COVERED) | ~body.solid if inward else lag < 1
    start = np.where(sources, lag * (2 * reach + 1 - lag), np.inf)
    return true_distance(start, footprint.cells, radius)


def _band(body: Body, stroke: Stroke, near: float, far: float, *, inward: bool) -> Floats:
    covered = _within(body, stroke, far, min(stroke.softness, far - near), inward=inward)
    if near:
        covered = np.maximum(covered - _within(body, stroke, near, 0, inward=inward), 0)
    return covered


def _within(body: Body, stroke: Stroke, reach: float, softness: float, *, inward: bool) -> Floats:
    """1 up to `reach` from the edge. A fraction, and `softness`, fade the last of it."""
    if softness or stroke.footprint not in WHOLE_FOOTPRINTS:
        left = reach + 1 - edge_distance(body, stroke, reach, inward=inward)
        faded: Floats = np.clip(left / (min(softness, reach) + 1), 0, 1)
        return faded
    sources = ~body.solid if inward else body.solid
    radius, fraction = divmod(min(reach, max(sources.shape)), 1)
    covered = (sources | dilation.ring(sources, stroke.footprint, int(radius))).astype(np.float32)
    if fraction:
        outermost = dilation.ring(sources, stroke.footprint, int(radius) + 1)
        np.maximum(covered, outermost * np.float32(fraction), out=covered)
    return covered


def _shader(body: Body, stroke: Stroke) -> Floats:
    reach = int(stroke.stop)
    total = np.zeros(body.alpha.shape, np.float32)
    for x, y in stroke.footprint.cells:
        total += np.roll(body.alpha, (y * reach, x * reach), (0, 1))
    return np.minimum(total / 255, 1) * ~body.drawn
