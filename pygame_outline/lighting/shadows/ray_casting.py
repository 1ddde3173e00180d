"""Casts rays all round a lamp, and finds how far each one shines. That is a polar depth map.

A ray lights the first run of touching walls that it meets, and stops at their far side. A *hit* is
a place where a ray crosses a wall's edge, on its way in or out.

Ray `i` is at (i + 0.5) / rays of a turn, from the right toward the bottom. `rays`, the number of
rays, is a power of two. Each edge of a wall is cut exactly with the rays that it spans, so a thin
wall far away can't slip between samples. The steps are `hits_of`, `without_carriers` and
`ray_lengths`.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from ...base.arrays import Flags, Floats, Indices

SEAM = 0.05  # pixels. A narrower gap between two walls is closed, so tiles that touch are one wall.
LEAST_SLOPE = 1e-9  # so that a ray that runs along an edge divides by no zero


class Hits(NamedTuple):
    """The places where rays cross walls' edges, sorted by ray and then by distance.

    Each array has one item for each crossing: the ray's index, the distance from the lamp, whether
    the ray leaves the wall or enters it, and the wall's index.
    """

    ray: Indices
    distance: Floats
    leaving: Flags  # whether the ray leaves the wall there, or enters it
    wall: Indices

    def only(self, chosen: Flags | Indices) -> "Hits":
        """Return the hits that `chosen`, a mask or an array of indices, picks out."""
        return Hits(
            self.ray[chosen], self.distance[chosen], self.leaving[chosen], self.wall[chosen]
        )


def hits_of(edges: Floats, walls: Indices, rays: int) -> Hits:
    """Return the hits of a lamp's rays on `edges`, sorted by ray and then by distance.

    `edges` are rows of (x0, y0, x1, y1), measured from the lamp, and go clockwise round their
    walls. `walls[i]` is the index of the wall that edge i belongs to.

    The result is four arrays, each with an item for every hit: the ray's index, the distance from
    the lamp, whether the ray leaves the wall there, and the wall's index.
    """
    x0, y0, x1, y1 = edges.T
    cross = x0 * y1 - y0 * x1
    leaving = cross > 0  # since edges go clockwise

    # Edges that share a corner get the same ray for it, so that no ray is counted twice or missed.
    # Adding 0.0 turns -0.0 into 0.0, which arctan2 would tell apart.
    angles = np.arctan2(edges[:, 1::2] + 0.0, edges[:, ::2])
    start, stop = np.ceil(angles * (rays / math.tau) - 0.5).astype(np.intp).T
    first_ray, end_ray = np.where(leaving, start, stop), np.where(leaving, stop, start)
    spans = (end_ray - first_ray) % rays * (cross != 0)

    # One hit for each ray in each edge's span.
    edge = np.arange(len(edges)).repeat(spans)
    first_hit = spans.cumsum() - spans
    ray = (np.arange(len(edge)) + (first_ray - first_hit)[edge]) & (rays - 1)  # a quick % rays
    cos, sin = _directions(rays)
    slope = cos[ray] * (y1 - y0)[edge] - sin[ray] * (x1 - x0)[edge]
    distance = np.abs(cross)[edge] / np.maximum(np.abs(slope), LEAST_SLOPE)

    # Leaving sorts a little late, so that a ray enters the next tile before it leaves this one.
    along = distance + (SEAM * leaving)[edge]
    order = (ray * (along.max(initial=0) + 1) + along).argsort(kind="stable")
    edge = edge[order]
    return Hits(ray[order], distance[order], leaving[edge], walls[edge])


def without_carriers(hits: Hits, has_parts: list[bool]) -> Hits:
    """Return `hits` without those on any wall that the lamp is in, such as a hero with a torch.

    `has_parts[i]` is true if wall i is really many walls in one, as a whole level is. Then only the
    part that the lamp is in is ignored, by dropping each ray's first way out of that wall.
    """
    # The light is in a wall if a ray, any ray, leaves that wall more often than it enters it.
    first_ray = slice(hits.ray.searchsorted(1))
    balance = np.bincount(hits.wall[first_ray], _steps(hits.leaving[first_ray]))
    for carrier in np.flatnonzero(balance):
        ignored = hits.wall == carrier
        if has_parts[carrier]:
            exits = np.flatnonzero(ignored & hits.leaving)
            ignored[:] = False
            _, first_of_each_ray = np.unique(hits.ray[exits], return_index=True)
            ignored[exits[first_of_each_ray]] = True
        hits = hits.only(~ignored)
    return hits


def ray_lengths(hits: Hits, rays: int) -> Floats:
    """Return how far each ray shines: to where it first leaves the walls, or else to infinity.

    `hits` is all the places where the rays cross walls. Item i of the result is the distance from
    the lamp for ray i. Walls that touch or overlap count as one.
    """
    # One running count of walls serves all the rays. Each ray ends outside every wall, so it is
    # outside wherever the count is what it is at that ray's last hit. That need not be 0, since
    # `without_carriers` removes ways out.
    count = _steps(hits.leaving).cumsum()
    last_hit = np.bincount(hits.ray).cumsum() - 1
    is_outside = count == count[last_hit[hits.ray]]
    return first_distances(hits, is_outside, rays)


def first_distances(hits: Hits, chosen: Flags, rays: int) -> Floats:
    """Return, for each ray, the distance from the lamp to its nearest chosen hit.

    `chosen` has a flag for each of `hits`, which is True if that hit counts. A ray that has no such
    hit gets infinity.
    """
    distances = np.full(rays, np.inf)
    np.minimum.at(distances, hits.ray[chosen], hits.distance[chosen])
    return distances.astype(np.float32)


def _steps(leaving: Flags) -> Indices:
    """Return +1 for each hit where a ray enters a wall, and -1 for each where it leaves one.

    `leaving` has a flag for each hit. Adding up the steps counts the walls that a ray is inside.
    """
    return 1 - 2 * leaving.astype(np.intp)


@cache
def _directions(rays: int) -> tuple[Floats, Floats]:
    """Return (cosines, sines) of the rays' angles."""
    angles = (np.arange(rays) + 0.5) * (math.tau / rays)
    return np.cos(angles), np.sin(angles)
