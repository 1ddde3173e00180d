"""The lighting as it stands, at one zoom. A new one is made when anything in it changes."""

import math
from functools import partial
from typing import NamedTuple

from pygame import BLEND_RGB_MULT, Rect, Surface

from ..arguments import RGBA
from .levels import levels_on, multiply
from .light_map import LightMap
from .lights import Beam, PointLight
from .normals import Relief
from .sources import Place, Shadow, Source, rays_for
from .stamps import reach_of
from .walls import Walls

REGION_BITS = 8  # sprites look only at the lights on their own 256 px squares


class Placed(NamedTuple):
    """A light at its nearest whole pixel of the world."""

    light: PointLight
    place: Place
    beam: Beam
    box: Rect


class Scene:
    def __init__(
        self,
        ambient: RGBA,
        cap: int,
        lights: list[Placed],
        walls: Walls,
        zoom: float,
        before: "Scene | None",
    ) -> None:
        """`cap` is the highest level of light. What still holds of `before` is kept."""
        self.base = tuple(min(level, cap) for level in ambient[:3]), cap
        self._lights, self._walls, self._zoom = lights, walls, zoom
        self._boxes = [each.box for each in lights]
        self._sources: dict[int, Source] = {}
        self._earlier: dict[PointLight, Source] = before._earlier if before else {}
        if len(self._earlier) > 2 * len(lights):  # some are gone
            self._earlier = {
                p.light: self._earlier[p.light] for p in lights if p.light in self._earlier
            }
        self._regions: dict[tuple[int, ...], tuple[list[int], list[Rect]]] = {}
        self._map: LightMap | None = None  # of the last background, which sprites on it reuse
        self._reusable: LightMap | None = (before._map or before._reusable) if before else None

    def reaching(self, area: Rect) -> list[Source]:
        """The lights on a sprite's part of the world."""
        light_map = self._map
        if light_map is not None and light_map.area.contains(area):
            return [*map(light_map.sources.__getitem__, area.collidelistall(light_map.boxes))]
        left, top = area.x >> REGION_BITS, area.y >> REGION_BITS
        right, bottom = (area.right >> REGION_BITS) + 1, (area.bottom >> REGION_BITS) + 1
        region = left, top, right - left, bottom - top
        if (near := self._regions.get(region)) is None:
            indices = Rect([each << REGION_BITS for each in region]).collidelistall(self._boxes)
            near = self._regions[region] = indices, [self._boxes[index] for index in indices]
        return [self._source(near[0][index]) for index in area.collidelistall(near[1])]

    def shade(
        self, image: Surface, area: Rect, sources: list[Source], relief: Relief | None
    ) -> None:
        """Light a sprite's picture, which covers `area` and which `sources` reach."""
        if not sources:
            image.fill(self.base[0], None, BLEND_RGB_MULT)
        elif relief is None and self._map is not None and self._map.area.contains(area):
            self._map.shade(image, area)
        else:
            facing = partial(relief.facing, area) if relief else None
            multiply(image, levels_on(area, *self.base, sources, facing))

    def apply(self, surface: Surface, x: int, y: int) -> None:
        """Light a Surface whose top left is at (x, y) of the zoomed world."""
        area = surface.get_clip().move(x, y)
        if self._map is None or self._map.area != area:
            slack = 4 + 2 / self._zoom
            world = Rect([length / self._zoom for length in area]).inflate(slack, slack)
            found = world.collidelistall(self._boxes)
            sources = [self._source(index) for index in found]
            self._map = LightMap(area, *self.base, sources, self._map or self._reusable)
        self._map.shade(surface, surface.get_rect(topleft=(x, y)))

    def _source(self, index: int) -> Source:
        if index in self._sources:
            return self._sources[index]
        (light, place, beam, _), zoom = self._lights[index], self._zoom
        x, y = place
        if zoom != 1:
            x, y, beam = math.floor(x * zoom + 0.5), math.floor(y * zoom + 0.5), beam.zoomed(zoom)
        source, shadow = self._earlier.get(light), None
        if self._walls and beam.shadows:
            shadow, rays = source.shadow if source else None, rays_for(beam.radius)
            if not (
                shadow and (shadow.place, shadow.rays) == (place, rays) and shadow.is_current()
            ):
                shadow = Shadow(place, zoom, rays, self._walls)
        if not source or (source.x, source.y, source.beam, source.shadow) != (x, y, beam, shadow):
            source = self._earlier[light] = Source(x, y, beam, shadow)
        self._sources[index] = source
        return source


def placed(light: PointLight, place: Place, beam: Beam) -> Placed:
    return Placed(light, place, beam, reach_of(beam).move(place))
