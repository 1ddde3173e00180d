"""What walls hide from one lamp, by casting rays at them. Areas are measured from the lamp."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from ...base.arrays import Flags, Floats
from ...base.rects import slices
from ..walls.shape import TERRAIN, Kind, Wall, edges_of
from .chunks import Box, RayNumbers, cached, distances, ray_numbers
from .penumbra import softened
from .ray_casting import Hits, first_distances, hits_of, ray_lengths, without_carriers

RAYS_PER_PIXEL_OF_RADIUS = 6.5  # which puts a shadow's edge within half a pixel, even at the rim
FEWEST_RAYS, MOST_RAYS = 2**8, 2**16

Share = NDArray[Any]  # how much of a light each pixel gets: True and False, or 0 to 1


class Sight(NamedTuple):
    """A light's view of the walls round it."""

    standpoint: tuple[float, float]  # in the world
    walls: frozenset[Wall]
    zoom: float
    rays: int


class RayShadow(NamedTuple):
    """All that decides a light's shadow. Its colour and intensity are no part of that."""

    sight: Sight
    bounds: Box  # the area that `sight` has all the walls for
    blur: int
    wall_depth: float | None

    @property
    def is_hard(self) -> bool:
        """Whether each pixel gets all of the light or none."""
        return not self.blur and self.wall_depth is None


class Rays:
    """The rays of a `Sight`, cast at its walls."""

    def __init__(self, sight: Sight) -> None:
        self._walls, self._count = list(sight.walls), sight.rays
        edges, owners = edges_of(self._walls)
        x, y = sight.standpoint
        hits = hits_of((edges - (x, y, x, y)) * sight.zoom, owners, sight.rays)
        self._hits = without_carriers(hits, [wall.kind is Kind.LEVEL for wall in self._walls])
        self.depth = ray_lengths(self._hits, sight.rays)
        hit_bytes = sum(column.nbytes for column in self._hits)
        self.nbytes = 2 * (hit_bytes + self.depth.nbytes) + edges.nbytes

    @cached_property
    def terrain_distance(self) -> Floats:
        """How far each ray goes before it enters terrain, if it does so while it shines."""
        hits = self._arrivals
        is_terrain = np.array([wall.kind in TERRAIN for wall in self._walls])
        return first_distances(hits, is_terrain[hits.wall], self._count)

    @cached_property
    def sprites_reached(self) -> dict[Wall, int]:
        """The sprites that the light shines on, each with its index."""
        walls = self._walls
        if not any(wall.own_pixels for wall in walls):
            return {}
        reached = np.flatnonzero(np.bincount(self._arrivals.wall)).tolist()
        return {walls[index]: index for index in reached if walls[index].own_pixels}

    def reaching(self, sprite: Wall, ray: RayNumbers) -> Flags:
        """Whether each ray shines on a sprite, which is one of `sprites_reached`."""
        hits, rays = self._arrivals, np.zeros(self._count, bool)
        rays[hits.ray[hits.wall == self.sprites_reached[sprite]]] = True
        return rays.take(ray)

    def unblocked(self, part: Rect, margin: int = 0) -> Flags:
        """The pixels that the light gets to, on a part of one chunk and a margin round it."""
        depth: Floats = self.depth.take(ray_numbers(part, self._count, margin), mode="wrap")
        return distances(part, margin) <= depth

    @cached_property
    def _arrivals(self) -> Hits:
        """Where rays enter a wall before they have been stopped."""
        hits = self._hits
        return hits.only(~hits.leaving & (hits.distance <= self.depth[hits.ray]))


def rays_for(radius: float) -> int:
    """A power of two, so that a flickering radius seldom changes it."""
    needed = min(max(RAYS_PER_PIXEL_OF_RADIUS * radius, FEWEST_RAYS), MOST_RAYS)
    return 1 << math.ceil(math.log2(needed))


@cached()
def cast(sight: Sight) -> Rays:
    return Rays(sight)


@cached()
def ground_share(shadow: RayShadow, box: Box) -> Share:
    """The shadow on a part of one chunk, as it falls on the ground and on the walls."""
    sight, margin, part = shadow.sight, shadow.blur, Rect(box)
    rays = cast(sight)
    wider = rays.unblocked(part, margin)
    share: Share = softened(wider, margin) if margin else wider
    hard = wider[slices(part, part.inflate(2 * margin, 2 * margin))]
    # A sprite never shades itself or its outline, so those pixels are lit again.
    for sprite in rays.sprites_reached:
        is_bare_tile = not sprite.edge_bytes and len(sprite.own_pixels) == 1
        if is_bare_tile and not margin:  # which can't hide itself, so only softness dims it
            continue
        for area, covered in sprite.own_pixels_on(part, sight.standpoint, sight.zoom):
            here = slices(area, part)
            reaching = rays.reaching(sprite, ray_numbers(area, sight.rays))
            share[here][covered & (hard[here] | reaching)] = True
    return _faded_in_terrain(share, shadow, part)


def _faded_in_terrain(share: Share, shadow: RayShadow, part: Rect) -> Share:
    if shadow.wall_depth is None:
        return share
    entry = cast(shadow.sight).terrain_distance
    fade: Floats = entry.take(ray_numbers(part, shadow.sight.rays), mode="wrap")
    fade -= distances(part)
    fade *= 1 / max(shadow.wall_depth * shadow.sight.zoom, 1e-6)
    fade += 1
    fade.clip(0, 1, out=fade)
    fade *= share
    return fade
