"""`Scene`: the lighting as it stands, at one zoom. A new one is made when anything changes."""

import math
from itertools import compress
from typing import NamedTuple
from weakref import ref

from pygame import FRect, Rect, Surface

from .beam import Beam, reach_of
from .chunks import CHUNK, Box, snapped
from .levels import Base, levels_on
from .light_map import LightMap
from .shading import Shading
from .shadow import Shadow, Sight, footprint_share, rays_for
from .sources import Source
from .stamps import Levels
from .standpoint import Point, farthest_shift, nearest_pixel, standpoint
from .walls import Walls

# A shadow's bounds are rounded up to grids, so that it is worked out less often.
RADIUS_GRID = 32  # a flickering radius keeps its shadow
FOOTPRINT_GRID = 128  # footprints just beyond a light's reach share one
VIEW_GRID = 2 * CHUNK  # a huge light takes only the walls between it and the view
ROUND_THE_LIGHT = Rect(-1, -1, 2, 2)
WIDEST_BLUR = 384  # pixels of a Surface, however far a soft shadow is zoomed


class Placed(NamedTuple):
    """A light's settings at one moment, and the part of the world that it reaches."""

    position: Point
    beam: Beam
    box: Rect


class Scene:
    """Areas are in the zoomed world, whose pixels are a Surface's."""

    def __init__(
        self, base: Base, wall_depth: float | None, lights: list[Placed], walls: Walls, zoom: float
    ) -> None:
        self._base, self._wall_depth = base, wall_depth
        self._lights, self._walls, self._zoom = lights, walls, zoom
        self._boxes = [light.box for light in lights]
        self._ambient_only = Shading(self._base)
        self._map: LightMap | None = None  # of the last background, which sprites on it reuse
        # These are filled as they are needed.
        self._sources: dict[int, Source] = {}
        self._sights: dict[tuple[Point, int, Box], Sight] = {}

    def suits(self, area: Rect) -> bool:
        """Whether it can be applied to `area`. A scene is applied to one area alone."""
        return self._map is None or self._map.area == area

    def apply(self, surface: Surface, area: Rect, corner: tuple[int, int]) -> None:
        """Light `area` of a Surface whose top left is at `corner`."""
        if self._map is None:
            self._map = LightMap(area, self._base, self._sources_on(area))
        self._map.shade(surface, surface.get_rect(topleft=corner))

    def levels(self, area: Rect) -> Levels:
        return levels_on(area, self._base, self._sources_on(area))

    def shading(self, area: Rect, footprint: FRect | None) -> Shading:
        """The light on a picture that covers `area`."""
        light_map = self._map
        if light_map is not None and light_map.area.contains(area):
            sources = tuple([light_map.sources[i] for i in area.collidelistall(light_map.boxes)])
        else:
            sources, light_map = self._sources_on(area), None
        if not sources:
            return self._ambient_only
        if self._walls.has_any and footprint is not None:
            return self._upright(area, footprint, sources, light_map)
        return Shading(self._base, tuple(area), sources, ref(light_map) if light_map else None)

    def _upright(
        self, area: Rect, footprint: FRect, sources: tuple[Source, ...], light_map: LightMap | None
    ) -> Shading:
        """No shadow falls across an upright picture. Each light is dimmed as it is at the feet."""
        feet = _pixels_within(footprint)
        shares = [self._share_at(feet, source) for source in sources]
        if min(shares) == 1 and not any(source.shadow for source in sources):
            return Shading(self._base, tuple(area), sources, ref(light_map) if light_map else None)
        reaching = tuple(source.unshadowed() for source in compress(sources, shares))
        if not reaching:
            return self._ambient_only
        return Shading(self._base, tuple(area), reaching, shares=tuple(filter(None, shares)))

    def _share_at(self, feet: Rect, source: Source) -> float:
        if not source.beam.shadows:
            return 1
        feet, shadow = feet.move(-source.x, -source.y), source.shadow
        bounds = Rect(shadow.bounds) if shadow else ROUND_THE_LIGHT
        if shadow and bounds.contains(feet):
            sight = shadow.sight
        else:  # the light may reach a tree's crown and not its feet
            sight = self._sight(source, snapped(bounds.union(feet), FOOTPRINT_GRID))
        return footprint_share(sight, feet) if sight.walls else 1

    def _sources_on(self, area: Rect) -> tuple[Source, ...]:
        slack = 2 * farthest_shift(self._walls)
        found = self._in_world(area).inflate(slack, slack).collidelistall(self._boxes)
        sources = map(self._unshadowed, found)
        return tuple(self._shadowed(each, area) for each in sources if each.box.colliderect(area))

    def _unshadowed(self, index: int) -> Source:
        if (source := self._sources.get(index)) is None:
            (position, beam, _), zoom = self._lights[index], self._zoom
            point = standpoint(position, self._walls) if beam.shadows else nearest_pixel(position)
            x, y = nearest_pixel(point)
            x, y = nearest_pixel((x * zoom, y * zoom))
            source = self._sources[index] = Source(x, y, point, beam.drawn_at(zoom), None)
        return source

    def _shadowed(self, source: Source, area: Rect) -> Source:
        """The source with a shadow that covers `area`."""
        x, y, point, beam, _ = source
        if not (beam.shadows and self._walls.has_any):
            return source
        view = snapped(area.move(-x, -y).union(ROUND_THE_LIGHT), VIEW_GRID)
        bounds = snapped(reach_of(beam.spread), RADIUS_GRID).clip(view)
        softness = min(math.ceil(beam.shadow_softness), WIDEST_BLUR)
        sight = self._sight(source, bounds.inflate(2 * softness, 2 * softness))
        if not sight.walls:
            return source
        return Source(x, y, point, beam, Shadow(sight, tuple(bounds), softness, self._wall_depth))

    def _sight(self, source: Source, area: Rect) -> Sight:
        """What a light sees of the walls in an area, which is measured from it."""
        rays = rays_for(source.beam.spread.radius)
        key = source.standpoint, rays, tuple(area)
        if (sight := self._sights.get(key)) is None:
            walls = self._walls.near(self._in_world(area.move(source.x, source.y)))
            sight = self._sights[key] = Sight(source.standpoint, walls, self._zoom, rays)
        return sight

    def _in_world(self, area: Rect) -> Rect:
        """A part of the world that holds `area`, however that was rounded."""
        zoom = self._zoom
        slack = 4 + 2 * math.ceil(1 / zoom)
        return Rect([length / zoom for length in area]).inflate(slack, slack)


def placed(position: Point, beam: Beam) -> Placed:
    box = reach_of(beam.spread).move(nearest_pixel(position)) if beam.tone.peak else Rect()
    return Placed(position, beam, box)


def _pixels_within(footprint: FRect) -> Rect:
    """The pixels wholly in a footprint, or the middle ones where it is too thin to hold any."""
    pixels = Rect(math.floor(footprint.centerx), math.floor(footprint.centery), 1, 1)
    left, right = math.ceil(footprint.left), math.floor(footprint.right)
    top, bottom = math.ceil(footprint.top), math.floor(footprint.bottom)
    if left < right:
        pixels.x, pixels.w = left, right - left
    if top < bottom:
        pixels.y, pixels.h = top, bottom - top
    return pixels
