"""`Scene`: the lighting as it stands, at one zoom. A new one is made when anything changes."""

import math
from weakref import ref

from pygame import FRect, Rect, Surface

from .shading.brightness import Base, levels_on
from .shading.light_map import LightMap
from .shading.screen_light import Beam
from .shading.sources import Source
from .shading.sprite_shading import (
    Arrival,
    EvenShading,
    FlatShading,
    Shading,
    UprightShading,
    even_shading,
)
from .shading.texture import Cutout, Levels
from .shadows.ray_origin import farthest_shift
from .shadows.silhouette import shadows_of
from .walls.site import Site

SAMPLE_SPACING = 32  # pixels of the world, at most, between samples of a wide footprint's light
LARGEST_MEASURED = 1024  # pixels a side. Walls shade a larger footprint by its middle alone.
TALLEST = 1_000_000  # pixels of a Surface, so that the area to search fits a Rect


class Scene:
    """Areas are in the zoomed world, whose pixels are a Surface's."""

    def __init__(self, base: Base, beams: list[Beam], boxes: list[Rect], site: Site) -> None:
        """`beams` and their `boxes` are in the world."""
        self._base, self._beams, self._boxes, self._site = base, beams, boxes, site
        self._ambient_only = EvenShading(base.ambient)
        self._zoomed: dict[int, tuple[Beam, Rect]] = {}  # by index, as they are needed
        self._map: LightMap | None = None  # of the ground, which sprites on it reuse

    def suits(self, area: Rect) -> bool:
        """Whether it can be applied to `area`. A scene is applied to one area alone."""
        return self._map is None or self._map.area == area

    def apply(self, surface: Surface, area: Rect, corner: tuple[int, int]) -> None:
        """Light `area` of a Surface whose top left is at `corner`."""
        if self._map is None:
            self._map = LightMap(area, self._base, self._sources_on(area))
        self._map.shade(surface, surface.get_rect(topleft=corner))

    def levels(self, area: Rect) -> Levels:
        """Without the shadows of upright things."""
        return levels_on(area, self._base, [Source(beam) for beam in self._beams_on(area)])

    def flat_shading(self, area: Rect) -> Shading:
        light_map = self._map
        if light_map is not None and light_map.area.contains(area):
            sources, shortcut = light_map.sources_on(area), ref(light_map)
        else:
            sources, shortcut = self._sources_on(area), None
        if not sources:
            return self._ambient_only
        return FlatShading(self._base, area.copy(), sources, shortcut)

    def upright_shading(self, area: Rect, footprint: FRect, has_relief: bool) -> Shading:
        (x, y), xs = footprint.center, self._sample_xs(area, footprint)
        search_area, footprint_pixels = Rect(xs[0] - 1, y - 1, xs[-1] - xs[0] + 3, 3), None
        if self._site.walls.has_blockers:
            footprint_pixels = _pixels_within(footprint)
            search_area.union_ip(footprint_pixels)
        arrivals = []
        for beam in self._beams_on(search_area):
            strengths = [beam.strength_at(each, y) for each in xs]
            if footprint_pixels and any(strengths):
                share = beam.unblocked_share(footprint_pixels)
                strengths = [share * strength for strength in strengths]
            if any(strengths):
                arrivals.append(Arrival(beam.tone, strengths, beam.way_from(x, y)))
        if len(xs) == 1 and not has_relief and (even := even_shading(self._base, arrivals)):
            return even
        return UprightShading(self._base, tuple(arrivals), tuple([each - area.x for each in xs]))

    def _sample_xs(self, area: Rect, footprint: FRect) -> list[float]:
        """The feet, or points along as much of a wide footprint as the picture covers."""
        spacing = SAMPLE_SPACING * self._site.zoom
        left, right = max(footprint.left, area.left), min(footprint.right, area.right)
        if right - left <= spacing:
            return [footprint.centerx]
        gaps = min(math.ceil((right - left) / spacing), area.w)
        return [left + (right - left) * index / gaps for index in range(gaps + 1)]

    def _sources_on(self, area: Rect) -> list[Source]:
        return [Source(beam, self._upright_shadows(beam, area)) for beam in self._beams_on(area)]

    def _beams_on(self, area: Rect) -> list[Beam]:
        """The lights that may reach `area`, with the walls' shadows."""
        if self._map is not None and self._map.area.contains(area):
            return [source.beam for source in self._map.sources_on(area)]
        site, beams = self._site, []
        slack = 2 * farthest_shift(site.walls)
        for index in site.in_world(area).inflate(slack, slack).collidelistall(self._boxes):
            if index not in self._zoomed:
                beam = self._beams[index].zoomed_for(site)
                self._zoomed[index] = beam, beam.box
            beam, box = self._zoomed[index]
            if box.colliderect(area):
                may_be_blocked = beam.shadows and site.walls.has_blockers
                beams.append(beam.with_wall_shadows(site, area) if may_be_blocked else beam)
        return beams

    def _upright_shadows(self, beam: Beam, area: Rect) -> tuple[Cutout, ...]:
        walls, zoom = self._site.walls, self._site.zoom
        if not (beam.shadows and walls.tallest):
            return ()
        area = area.clip(beam.box)
        margin = math.ceil(beam.shadow_softness + beam.shadow_jump * zoom)
        ground = beam.shaded_from(area, min(walls.tallest * zoom, TALLEST))
        things = walls.upright_near(self._site.in_world(ground.inflate(2 * margin, 2 * margin)))
        return tuple([part for thing in things for part in shadows_of(thing, beam, zoom, area)])


def _pixels_within(footprint: FRect) -> Rect:
    """The pixels wholly in a footprint, or the middle ones where it is too thin to hold any."""
    pixels = Rect(math.floor(footprint.centerx), math.floor(footprint.centery), 1, 1)
    left, right = math.ceil(footprint.left), math.floor(footprint.right)
    top, bottom = math.ceil(footprint.top), math.floor(footprint.bottom)
    if left < right:
        pixels.x, pixels.w = left, right - left
    if top < bottom:
        pixels.y, pixels.h = top, bottom - top
    too_wide, too_deep = (max(side - LARGEST_MEASURED, 0) for side in pixels.size)
    return pixels.inflate(-too_wide, -too_deep)
