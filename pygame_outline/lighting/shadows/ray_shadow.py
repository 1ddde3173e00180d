"""What walls hide from one lamp. Areas are in screen pixels, measured from the lamp.

Rays are cast all round the lamp, and `ray_casting` says how far each one shines. Every pixel lies
on one of those rays. It is lit if it is no farther from the lamp than that ray's length.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from ...base.arrays import Flags, Floats
from ...base.caches import light_cache
from ...base.lazy import lazy
from ...base.rects import Box, in_world, slices
from ..walls.wall import Kind, Wall, edges_of
from ..walls.wall_list import WallList
from .chunks import CHUNK, RayNumbers, chunk_of, distances, parts_of, ray_numbers, snapped
from .penumbra import blur_width, softened
from .ray_casting import Hits, first_distances, hits_of, ray_lengths, without_carriers

RAYS_PER_PIXEL_OF_RADIUS = 6.5  # which puts a shadow's edge within half a pixel, even at the rim
FEWEST_RAYS, MOST_RAYS = 2**8, 2**16
# A shadow's bounds are rounded up to grids, so that it is worked out less often.
RADIUS_GRID = 32  # a flickering radius keeps its shadow
VIEW_GRID = 2 * CHUNK  # a huge light takes only the walls between it and the view
ROUND_THE_LIGHT = Rect(-1, -1, 2, 2)

Share = NDArray[Any]  # how much of a light each pixel gets: True and False, or 0 to 1


class RayCast(NamedTuple):
    """Rays from one point of the world, and the walls that they may meet."""

    origin: tuple[float, float]
    zoom: float  # of the screen that their lengths are wanted for
    rays: int
    walls: frozenset[Wall] = frozenset()


class RayShadow(NamedTuple):
    """All that decides a lamp's shadow. Its colour and intensity are no part of that."""

    cast: RayCast
    bounds: Box  # the area that `cast` has all the walls for
    blur: int
    wall_depth: float | None

    def share_on(self, part: Rect) -> Share:
        """How much of the light each pixel of a part of one chunk gets."""
        # The bounds are a little wider than the light, so that a new radius fits them too.
        wider = chunk_of(part).clip(self.bounds)
        return _ground_share(self, tuple(wider))[slices(part, wider)]

    def unblocked(self, area: Rect) -> Flags:
        """The pixels of any area that the rays get to. Softness and `wall_depth` don't count."""
        rays = _rays_of(self.cast)
        unblocked = np.empty((area.h, area.w), bool)
        for part in parts_of(area, area):
            unblocked[slices(part, area)] = rays.unblocked(part)
        return unblocked


def ray_shadow(
    cast: RayCast,
    center: tuple[int, int],
    reach: Rect,
    area: Rect,
    softness: float,
    walls: WallList,
) -> RayShadow | None:
    """The shadow of a light that is at `center` on the screen, or None if no wall is near.

    It is correct where the light's `reach` and `area` overlap. Both are measured from the light.
    """
    view = snapped(area.union(ROUND_THE_LIGHT), VIEW_GRID)
    bounds = snapped(reach, RADIUS_GRID).clip(view)
    blur = blur_width(softness)
    searched = in_world(bounds.inflate(2 * blur, 2 * blur).move(center), cast.zoom)
    near = walls.near(searched)
    if not near:
        return None
    depth = None if walls.depth is None else walls.depth * cast.zoom
    return RayShadow(cast._replace(walls=near), tuple(bounds), blur, depth)


class Rays:
    """The rays of a `RayCast`, cast at its walls."""

    def __init__(self, cast: RayCast) -> None:
        self._walls = list(cast.walls)
        self._count = cast.rays
        edges, owners = edges_of(self._walls)
        x, y = cast.origin
        hits = hits_of((edges - (x, y, x, y)) * cast.zoom, owners, cast.rays)
        self._hits = without_carriers(
            hits, [wall.kind in (Kind.POLYGON, Kind.LEVEL) for wall in self._walls]
        )
        self.lengths = ray_lengths(self._hits, cast.rays)
        hit_bytes = sum(column.nbytes for column in self._hits)
        self.nbytes = 2 * hit_bytes + 3 * self.lengths.nbytes + edges.nbytes  # with the lazy arrays

    @lazy
    def terrain_distance(self) -> Floats:
        """How far each ray goes before it enters a wall in which `wall_depth` fades it."""
        hits = self._arrivals
        is_terrain = np.array([wall.kind is not Kind.SPRITE for wall in self._walls])
        return first_distances(hits, is_terrain[hits.wall], self._count)

    @lazy
    def footprint_distance(self) -> Floats | None:
        """How far each ray goes before it enters a solid thing's footprint, or infinity.

        It is None if no solid thing is among the walls.
        """
        is_footprint = np.array([wall.kind is Kind.FOOTPRINT for wall in self._walls])
        if not is_footprint.any():
            return None
        hits = self._arrivals
        return first_distances(hits, is_footprint[hits.wall], self._count)

    @lazy
    def sprites_reached(self) -> dict[Wall, int]:
        """The sprites that the light shines on, each with its index."""
        walls = self._walls
        if not any(wall.own_pixels for wall in walls):
            return {}
        reached = np.flatnonzero(np.bincount(self._arrivals.wall)).tolist()
        return {walls[index]: index for index in reached if walls[index].own_pixels}

    def reaching(self, sprite: Wall, ray: RayNumbers) -> Flags:
        """Whether each ray shines on a sprite, which is one of `sprites_reached`."""
        hits = self._arrivals
        rays = np.zeros(self._count, bool)
        rays[hits.ray[hits.wall == self.sprites_reached[sprite]]] = True
        return rays.take(ray)

    def unblocked(self, part: Rect, margin: int = 0) -> Flags:
        """The pixels that the light gets to, on a part of one chunk and a margin round it."""
        lengths: Floats = self.lengths.take(ray_numbers(part, self._count, margin), mode="wrap")
        return distances(part, margin) <= lengths

    @lazy
    def _arrivals(self) -> Hits:
        """Where rays enter a wall before they have been stopped."""
        hits = self._hits
        return hits.only(~hits.leaving & (hits.distance <= self.lengths[hits.ray]))


def rays_for(radius: float) -> int:
    """How many rays a lamp needs. It is a power of two, so that flicker seldom changes it."""
    needed = min(max(RAYS_PER_PIXEL_OF_RADIUS * radius, FEWEST_RAYS), MOST_RAYS)
    return 1 << math.ceil(math.log2(needed))


@light_cache.memoize()
def _rays_of(cast: RayCast) -> Rays:
    return Rays(cast)


@light_cache.memoize()
def _ground_share(shadow: RayShadow, box: Box) -> Share:
    """The shadow on a part of one chunk, as it falls on the ground and on the walls."""
    cast = shadow.cast
    margin = shadow.blur
    part = Rect(box)
    rays = _rays_of(cast)
    wider = rays.unblocked(part, margin)
    share: Share = softened(wider, margin) if margin else wider
    hard = wider[slices(part, part.inflate(2 * margin, 2 * margin))]
    # A sprite never shades itself or its outline, so those pixels are lit again.
    for sprite in rays.sprites_reached:
        is_bare_tile = sprite.kind is Kind.RECT and len(sprite.own_pixels) == 1
        if is_bare_tile and not margin:  # which can't hide itself, so only softness dims it
            continue
        for area, covered in sprite.own_pixels_on(part, cast.origin, cast.zoom):
            here = slices(area, part)
            reaching = rays.reaching(sprite, ray_numbers(area, cast.rays))
            share[here][covered & (hard[here] | reaching)] = True
    # Other walls' tops are lit. But a footprint is ground, which shows round a rock or a trunk.
    if (entry := rays.footprint_distance) is not None:
        share *= distances(part) <= entry.take(ray_numbers(part, cast.rays), mode="wrap")
    return _faded_in_terrain(share, shadow, part)


def _faded_in_terrain(share: Share, shadow: RayShadow, part: Rect) -> Share:
    if shadow.wall_depth is None:
        return share
    entry = _rays_of(shadow.cast).terrain_distance
    fade: Floats = entry.take(ray_numbers(part, shadow.cast.rays), mode="wrap")
    fade -= distances(part)
    fade *= 1 / max(shadow.wall_depth, 1e-6)
    fade += 1
    fade.clip(0, 1, out=fade)
    fade *= share
    return fade
