"""What walls hide from one lamp. Areas are in screen pixels, measured from the lamp.

Rays are cast all round the lamp, and `ray_casting` says how far each one shines. Every pixel lies
on one of those rays. It is lit if it is no farther from the lamp than that ray's length. A ray
lights the first wall that it meets, unless `wall_depth` fades it out that many pixels into the
wall.

A pixel's *share* is how much of the lamp's light the walls let it have, from 0 to 1. An array of
shares may be of bools, where the shadow is hard. A solid sprite's *footprint* is the rect of ground
that it stands on, which blocks rays as a wall does.

Large lights are worked out in *chunks*, the squares of a grid. A `part` is a rect within one chunk.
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
    """The inputs for casting a lamp's rays, which also serve as the result's cache key.

    `origin` is the lamp's place in the world, `zoom` is the camera's, `rays` is how many rays there
    are, and `walls` are the walls that they may meet.
    """

    origin: tuple[float, float]
    zoom: float  # of the screen that their lengths are wanted for
    rays: int
    walls: frozenset[Wall] = frozenset()


class RayShadow(NamedTuple):
    """The walls' shadow in one lamp's light, as an immutable value that serves as a cache key.

    It leaves out the lamp's colour and intensity, so a lamp that flickers keeps its shadow.

    cast: the lamp's place, its number of rays, and the walls that they may meet.
    bounds: the (x, y, w, h) within which the shadow is correct.
    blur: the width of the soft edge, in screen pixels.
    wall_depth: how many screen pixels light goes into a wall, or None to light all of the wall.
    """

    cast: RayCast
    bounds: Box  # the area that `cast` has all the walls for
    blur: int
    wall_depth: float | None

    def share_on(self, part: Rect) -> Share:
        """Return the share of the lamp's light that each pixel of `part` gets.

        This is the finished shadow, with its soft edge and `wall_depth`. `part` must lie within
        `bounds`. The result is a view of a cached array, so don't change it.
        """
        # The bounds are a little wider than the light, so that a new radius fits them too.
        wider = chunk_of(part).clip(self.bounds)
        return _ground_share(self, tuple(wider))[slices(part, wider)]

    def unblocked(self, area: Rect) -> Flags:
        """Return True for each pixel of `area` that a ray gets to. `area` may span several chunks.

        This is the hard shadow alone, in which the whole of the first wall is lit. Softness and
        `wall_depth` don't count, and a solid sprite's footprint isn't darkened.
        """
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
    """Return the shadow that `walls` cast in a lamp's light, or None if no wall is near.

    `cast` is the lamp's rays, with no walls yet, and `center` is its pixel on the screen. `reach`
    is the box that the lamp lights, and `area` is the part that the caller needs. The shadow is
    correct where those two overlap. `softness` is the soft edge's width in screen pixels.

    No ray is cast yet. The result holds the nearby walls and the settings, and its methods work out
    the pixels when they are asked for.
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
    """The result of casting a lamp's rays at its walls. `lengths[i]` is how far ray i shines.

    Distances are in screen pixels. A *hit* is a place where a ray crosses a wall's edge. A wall
    that the lamp is in is ignored, or for a polygon or a whole level, just the part that it is in.
    """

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
        """How far each ray goes before it enters terrain, or infinity if it never does.

        Terrain is any wall but a sprite of irregular shape, such as a hero. The fade that
        `wall_depth` sets starts at this distance.
        """
        hits = self._arrivals
        is_terrain = np.array([wall.kind is not Kind.SPRITE for wall in self._walls])
        return first_distances(hits, is_terrain[hits.wall], self._count)

    @lazy
    def footprint_distance(self) -> Floats | None:
        """How far each ray goes before it enters a solid sprite's footprint, or infinity.

        It is None if no such footprint is among the walls.
        """
        is_footprint = np.array([wall.kind is Kind.FOOTPRINT for wall in self._walls])
        if not is_footprint.any():
            return None
        hits = self._arrivals
        return first_distances(hits, is_footprint[hits.wall], self._count)

    @lazy
    def sprites_reached(self) -> dict[Wall, int]:
        """A dict from each sprite's `Wall` that some ray shines on, to its index in the walls.

        A sprite never shades itself, so these sprites' own pixels are kept out of the shadow. Solid
        sprites' footprints are not in the dict, and nor is a sprite that is set to shade itself,
        such as a whole level in one picture.
        """
        walls = self._walls
        if not any(wall.own_pixels for wall in walls):
            return {}
        reached = np.flatnonzero(np.bincount(self._arrivals.wall)).tolist()
        return {walls[index]: index for index in reached if walls[index].own_pixels}

    def reaching(self, sprite: Wall, ray: RayNumbers) -> Flags:
        """Return a flag for each ray index in the array `ray`: whether that ray shines on `sprite`.

        `sprite` is a wall that was made from a sprite. At least one of the lamp's rays must reach
        it, so that it is a key of `sprites_reached`.
        """
        hits = self._arrivals
        rays = np.zeros(self._count, bool)
        rays[hits.ray[hits.wall == self.sprites_reached[sprite]]] = True
        return rays.take(ray)

    def unblocked(self, part: Rect, margin: int = 0) -> Flags:
        """Return True for each pixel that a ray gets to, on `part` grown by `margin` all round."""
        lengths: Floats = self.lengths.take(ray_numbers(part, self._count, margin), mode="wrap")
        return distances(part, margin) <= lengths

    @lazy
    def _arrivals(self) -> Hits:
        """The hits at which a ray enters a wall, leaving out those beyond where the ray stops."""
        hits = self._hits
        return hits.only(~hits.leaving & (hits.distance <= self.lengths[hits.ray]))


def rays_for(radius: float) -> int:
    """Return how many rays a lamp needs, for its `radius` in screen pixels.

    The number is from 256 to 65,536. It is a power of two, so that a flickering radius seldom
    changes it.
    """
    needed = min(max(RAYS_PER_PIXEL_OF_RADIUS * radius, FEWEST_RAYS), MOST_RAYS)
    return 1 << math.ceil(math.log2(needed))


@light_cache.memoize()
def _rays_of(cast: RayCast) -> Rays:
    return Rays(cast)


@light_cache.memoize()
def _ground_share(shadow: RayShadow, box: Box) -> Share:
    """Return the share of the lamp's light that `shadow` leaves to each pixel of `box`.

    `box` is an (x, y, w, h) within one chunk. This is the finished shadow, with its soft edge and
    `wall_depth`. The array is of bools if the shadow has neither of those.

    A sprite that the rays reach is kept out of its own shadow, and so is its outline. The ground in
    a solid sprite's footprint is dark.
    """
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
        if is_bare_tile and not margin:  # a rect with no outline is already all lit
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
    """Return `share`, the light on each pixel of `part`, faded out inside the walls of `shadow`.

    The fade starts where a ray enters a wall, and ends `shadow.wall_depth` pixels farther on. It
    does not start at a sprite of irregular shape, such as a hero. If `wall_depth` is None, `share`
    is returned as it is.
    """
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
