"""Shadows by a polar depth map: for each ray from a light, how far it shines.

Walls are closed outlines of edges (x0, y0, x1, y1), wound clockwise on screen. Each edge is cut
exactly with the rays that it spans, so a thin wall far away can't slip between samples.
"""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Flags, Floats, Indices, padded

UNITS = 256  # to a pixel, in a packed distance
SEAM = 12  # in those: a gap this narrow between two walls is no gap


def rect_edges(rects: Floats) -> Floats:
    left, top, width, height = rects.T
    right, bottom = left + width, top + height
    corners = [left, top, right, top, right, bottom, left, bottom, left, top]
    return np.array([corners[at : at + 4] for at in (0, 2, 4, 6)]).transpose(2, 0, 1).reshape(-1, 4)


def polygon_edges(points: Floats) -> Floats:
    following = np.roll(points, -1, 0)
    area = (points[:, 0] * following[:, 1] - points[:, 1] * following[:, 0]).sum()
    return np.hstack([points, following] if area > 0 else [following, points])


def body_edges(solid: Flags) -> Floats:
    """The outline of some pixels, with each straight stretch as one edge."""
    edges = []
    for across, canvas in ((True, padded(solid, 1)), (False, padded(solid.T, 1))):
        for entering in (True, False):
            face = canvas[1:] > canvas[:-1] if entering else canvas[1:] < canvas[:-1]
            line, ends = np.nonzero(face[:, 1:] != face[:, :-1])
            line, first, last = line[::2], ends[::2], ends[1::2]
            if entering != across:
                first, last = last, first
            edges.append([first, line, last, line] if across else [line, first, line, last])
    return np.hstack(edges).T.astype(float)


def depths(edges: Floats, counts: list[int], rays: int, notch: float) -> Floats:
    """How far each ray goes before it has entered the walls and left them again.

    `edges` are measured from the light, and `counts` says how many each wall has. Ray `i` is at
    (i + 0.5) / rays of a turn, from the right toward the bottom, and `rays` is a power of two.
    A wall that the light stands in doesn't block it, even across a gap of up to `notch` in itself.
    """
    x0, y0, x1, y1 = edges.T
    cross = x0 * y1 - y0 * x1
    leaving = cross > 0
    # Edges that share a corner get the same ray for it, so that none is counted twice or missed.
    ends = np.ceil(np.arctan2(edges[:, 1::2] + 0.0, edges[:, ::2]) * (rays / math.tau) - 0.5)
    start, stop = ends.astype(np.intp).T
    first = np.where(leaving, start, stop)
    spans = (np.where(leaving, stop, start) - first) % rays * (cross != 0)

    edge = np.repeat(np.arange(len(edges)), spans)
    ray = (np.arange(len(edge)) + (first - spans.cumsum() + spans)[edge]) & (rays - 1)
    cos, sin = _directions(rays)
    slope = cos[ray] * (y1 - y0)[edge] - sin[ray] * (x1 - x0)[edge]
    with np.errstate(divide="ignore"):
        distance = np.minimum(np.abs((cross * UNITS)[edge] / slope), 2**40).astype(np.int64)

    # A light is in a wall if every ray leaves walls more often than it enters them.
    sign = 2 * leaving - 1
    in_wall = spans @ sign >= rays and np.bincount(ray, sign[edge], rays).min() > 0
    # A hit packs its ray, distance, whether it leaves, and whether its wall holds the light.
    # Leaving is put off, so that walls that touch are one.
    tags = (SEAM << 2 | 2) * leaving
    if in_wall:
        owners = np.repeat(np.arange(len(counts)), counts)
        tags += (np.bincount(owners, spans * sign) > 0)[owners]
    hits = np.sort(ray << 43 | (distance << 2) + tags[edge], kind="stable")
    ray = hits >> 43
    # Far enough away all is outside, so the depth in walls after a hit is what the rest undo.
    total = np.cumsum(1 - (hits & 2))
    out = np.flatnonzero(total == total[np.bincount(ray, minlength=rays).cumsum()[ray] - 1])
    if in_wall:
        entry = np.append(0, out[:-1] + 1)
        narrow = (hits[entry] - hits[entry - 1]) >> 2 < notch * UNITS
        out = out[~(_firsts(ray[out]) | (narrow & (hits[entry] & hits[out] & 1 > 0)))]
    out = out[_firsts(ray[out])]
    depth = np.full(rays, np.inf, np.float32)
    depth[ray[out]] = ((hits[out] >> 2 & 2**41 - 1) - SEAM) / UNITS
    return depth


def softened(lit: Flags, width: int) -> Floats:
    """The light fading to nothing over its last `width` pixels. The result loses that margin.

    The fade is all on the lit side, so none of the light gets behind a wall.
    """
    side, (height, stride) = 2 * width + 1, lit.shape
    total = np.zeros((height + 1) * stride, np.min_scalar_type(side * side))
    total[: lit.size] = lit.ravel()
    for step in (1, stride):
        total = _window_sums(total, side, step)
    inner = total[: (height - 2 * width) * stride].reshape(-1, stride)[:, : -2 * width]
    share: Floats = (inner * lit[width:-width, width:-width]) * np.float32(2 / side**2)
    share -= 1
    return share.clip(0, 1, out=share)


def _window_sums(flat: NDArray[Any], side: int, step: int) -> NDArray[Any]:
    """The sum of `side` values, `step` apart, from each on. The window doubles at each pass."""
    total, length = flat, 1
    for bit in bin(side)[3:]:
        total = total[: -length * step] + total[length * step :]
        length *= 2
        if bit == "1":
            total = total[:-step] + flat[length * step :]
            length += 1
    return total


@cache
def _directions(rays: int) -> tuple[Floats, Floats]:
    angles = (np.arange(rays) + 0.5) * (math.tau / rays)
    return np.cos(angles), np.sin(angles)


def _firsts(ordered: Indices) -> Flags:
    firsts = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=firsts[1:])
    return firsts
