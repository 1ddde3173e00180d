"""The edges of walls: rows of (x0, y0, x1, y1), in closed outlines that go clockwise on screen."""

import math
from itertools import pairwise

import numpy as np

from ...base.arrays import Flags, Floats, padded


def polygon_edges(points: Floats) -> Floats:
    """Return the edges of the polygon whose corners are rows of (x, y), in either order."""
    following = np.roll(points, -1, 0)
    return np.hstack([points, following] if _signed_area(points) > 0 else [following, points])


def is_rect(points: Floats) -> bool:
    """Whether a polygon is a rect that is square to the axes: four points that fill their box."""
    if len(points) != 4:
        return False
    box_area = np.ptp(points, axis=0).prod()
    return bool(box_area) and math.isclose(abs(_signed_area(points - points[0])), box_area)


def body_edges(solid: Flags) -> Floats:
    """Return the edges that outline the True pixels of `solid`, a mask indexed [y, x].

    They run along the pixels' borders, measured from the mask's top left. Each straight stretch is
    one edge.
    """
    edges = []
    for across, canvas in ((True, padded(solid, 1)), (False, padded(solid.T, 1))):
        for entering in (True, False):
            before, after = canvas[:-1], canvas[1:]
            face = after & ~before if entering else before & ~after
            line, ends = np.nonzero(face[:, 1:] != face[:, :-1])
            line, first, last = line[::2], ends[::2], ends[1::2]
            if entering != across:
                first, last = last, first
            edges.append([first, line, last, line] if across else [line, first, line, last])
    return np.hstack(edges).T.astype(float)


def encloses(edges: Floats, x: float, y: float) -> bool:
    """Return whether the point (x, y) is inside the outline `edges`, by its winding number."""
    x0, y0, x1, y1 = (edges - (x, y, x, y)).T
    side = x0 * y1 - y0 * x1
    down, up = (y0 <= 0) & (y1 > 0) & (side > 0), (y1 <= 0) & (y0 > 0) & (side < 0)
    return bool(down.sum() != up.sum())


def swept_edges(edges: Floats, sweep: tuple[int, int]) -> Floats:
    """Return outlines of the ground that the shape `edges` passes over as it moves by `sweep`.

    Each edge that faces the way of the move sweeps out one parallelogram. Together they cover all
    the new ground, and may also overlap the place where the shape started.
    """
    x0, y0, x1, y1 = edges.T
    leading = edges[(y1 - y0) * sweep[0] > (x1 - x0) * sweep[1]]
    start, end = leading[:, :2], leading[:, 2:]
    corners = [end, start, start + sweep, end + sweep, end]
    return np.vstack([np.hstack(pair) for pair in pairwise(corners)])


def edges_around(edges: Floats, x: float, y: float, reach: float) -> Floats:
    """Return the edges whose bounding boxes come within `reach` of the point (x, y)."""
    starts, ends = edges[:, :2] - (x, y), edges[:, 2:] - (x, y)
    close = (np.minimum(starts, ends) <= reach) & (np.maximum(starts, ends) >= -reach)
    around: Floats = edges[close.all(1)]
    return around


def nearest_points(edges: Floats, x: float, y: float, reach: float) -> list[tuple[float, float]]:
    """Return each edge's nearest point to (x, y), leaving out those farther off than `reach`.

    Every edge must be horizontal or vertical.
    """
    starts, ends = edges[:, :2], edges[:, 2:]
    points = np.clip((x, y), np.minimum(starts, ends), np.maximum(starts, ends))
    return [(px, py) for px, py in points[np.hypot(*(points - (x, y)).T) <= reach].tolist()]


def _signed_area(points: Floats) -> float:
    """A polygon's area, which is negative if it goes anticlockwise on screen."""
    following = np.roll(points, -1, 0)
    return float((points[:, 0] * following[:, 1] - points[:, 1] * following[:, 0]).sum()) / 2
