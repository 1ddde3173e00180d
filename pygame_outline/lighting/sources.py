"""A light at one moment, with its shadow. The background and the sprites both get it from here."""

import math
from collections.abc import Iterator
from itertools import count

from pygame import Rect

from ..maths.arrays import Floats
from ..maths.shadows import depths, softened
from .lights import Beam
from .stamps import Stamp, peak_of, reach_of, stamp_of
from .tiles import TILE, distances, light_cache, parts_of, ray_numbers
from .walls import Shape, Walls, edges_of

RAYS_FOR_A_RADIUS = 6.5  # which puts a shadow's edge within half a pixel, even at the rim
MOST_RAYS = 2**16
NOTCH = 16  # pixels. So a lantern's carrier casts no streaks, and a level's far wall still blocks.

Place = tuple[int, int]

_serials = count()


class Shadow:
    """What walls hide from a light at `place` in the world. It covers as much as has been seen."""

    def __init__(self, place: Place, zoom: float, rays: int, walls: Walls) -> None:
        self.place, self.rays = place, rays
        self.serial = next(_serials)
        self.depth: Floats | None = None  # None where no wall is near
        self._zoom, self._walls = zoom, walls
        self._covered, self._world = Rect(), Rect()  # from the light, and in the world
        self._shapes: list[Shape] = []

    def is_current(self) -> bool:
        return self._walls.near(self._world) == self._shapes

    def cover(self, area: Rect) -> None:
        """`area` is measured from the light. What was covered before stays as it was."""
        if self._covered.contains(area):
            return
        self._covered = self._covered.union(area)
        world = Rect([length / self._zoom for length in self._covered])
        self._world = world.move(self.place).inflate(8, 8)
        shapes = self._walls.near(self._world)
        if shapes != self._shapes:
            self._shapes = shapes
            (edges, counts), zoom = edges_of(shapes), self._zoom
            self.depth = depths((edges - self.place * 2) * zoom, counts, self.rays, NOTCH * zoom)


class Source:
    """It is replaced when the light, or a wall near it, changes. Lengths are a Surface's pixels."""

    __slots__ = ("beam", "box", "peak", "shadow", "x", "y")

    def __init__(self, x: int, y: int, beam: Beam, shadow: Shadow | None) -> None:
        self.x, self.y, self.beam, self.shadow = x, y, beam, shadow
        self.peak, self.box = peak_of(beam), reach_of(beam).move(x, y)

    def stamps(self, area: Rect) -> Iterator[tuple[Stamp, Rect]]:
        """The stamps that cover the light's part of `area`, each with its place."""
        x, y, shadow = self.x, self.y, self.shadow
        parts = list(parts_of(area.move(-x, -y), self.box.move(-x, -y)))
        margin = min(math.ceil(self.beam.shadow_softness), TILE)
        if shadow and parts:
            shadow.cover(parts[0].union(parts[-1]).inflate(2 * margin, 2 * margin))
        for part in parts:
            if shadow is None or shadow.depth is None:
                yield stamp_of(self.beam, part), part.move(x, y)
                continue
            key = "shaded", shadow.serial, self.beam, part.x, part.y
            if (stamp := light_cache.find(key)) is None:
                depth = shadow.depth.take(ray_numbers(part, margin, shadow.rays), mode="clip")
                lit = distances(part, margin) <= depth
                stamp = stamp_of(self.beam, part).shaded(softened(lit, margin) if margin else lit)
                light_cache.put(key, stamp, stamp.nbytes)
            yield stamp, part.move(x, y)


def rays_for(radius: float) -> int:
    return min(1 << max(math.ceil(RAYS_FOR_A_RADIUS * radius) - 1, 255).bit_length(), MOST_RAYS)
