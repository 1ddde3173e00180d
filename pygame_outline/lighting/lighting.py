"""`Lighting`: an ambient colour and a list of lights."""

import math
from collections.abc import Iterable
from functools import partial
from typing import Any

from pygame import BLEND_RGB_MULT, Rect, Surface
from pygame.typing import ColorLike, Point

from .. import arguments
from ..arguments import RGBA
from .levels import levels_on, multiply
from .light_map import LightMap
from .lights import PointLight
from .stamps import Source


class Moment:
    """The lighting as it stands. A new one is made when anything in it changes."""

    __slots__ = ("ambient", "base", "boxes", "map", "sources")

    def __init__(self, ambient: RGBA, sources: list[Source]) -> None:
        self.base = self.ambient = ambient
        self.sources = sources
        self.boxes = [source.box for source in sources]
        self.map: LightMap | None = None  # of the last background, which sprites on it reuse

    def reaching(self, area: Rect) -> list[Source]:
        return [self.sources[index] for index in area.collidelistall(self.boxes)]

    def shade(self, image: Surface, area: Rect, sources: list[Source], relief: Any) -> None:
        if not sources:
            image.fill(self.ambient, None, BLEND_RGB_MULT)
        elif relief is None and self.map is not None and self.map.area.contains(area):
            self.map.shade(image, area)
        else:
            facing = partial(relief.facing, area) if relief else None
            multiply(image, levels_on(area, self.ambient, sources, facing))


class Lighting:
    """The light in a world. Give it to sprites, and `apply` it to the background."""

    def __init__(self, ambient: ColorLike, lights: Iterable[PointLight] = ()) -> None:
        self._sources: dict[PointLight, Source] = {}
        self._states: list[list[Any]] = []
        self._states_seen: list[list[Any]] = []
        self._last_map: LightMap | None = None
        self.ambient = ambient
        self.lights = lights

    @property
    def ambient(self) -> RGBA:
        """The light where no other reaches. White shows the art as it is."""
        return self._ambient

    @ambient.setter
    def ambient(self, color: ColorLike) -> None:
        ambient = arguments.color("ambient", color)
        if ambient != vars(self).get("_ambient"):
            self._ambient = ambient
            self._lights_seen: list[PointLight] | None = None

    @property
    def lights(self) -> list[PointLight]:
        """A plain list: append to it, remove from it, or assign another."""
        return self._lights

    @lights.setter
    def lights(self, lights: Iterable[PointLight]) -> None:
        self._lights = list(_checked(lights))

    def apply(self, surface: Surface, topleft: Point = (0, 0)) -> None:
        """Light, in place, a background whose top left is at `topleft` in the world."""
        arguments.surface("surface", surface)
        if surface.get_bytesize() == 1 or surface.get_colorkey() is not None:
            raise ValueError(
                "surface has a palette or a colour key, which light would spoil: "
                "use surface.convert_alpha()"
            )
        x, y = (math.floor(value + 0.5) for value in arguments.pair("topleft", topleft))
        area = surface.get_clip().move(x, y)
        if not area:
            return
        moment = self._now()
        if moment.map is None or moment.map.area != area:
            self._last_map = LightMap(area, moment.ambient, moment.reaching(area), self._last_map)
            moment.map = self._last_map
        moment.map.shade(surface, surface.get_rect(topleft=(x, y)))

    def _now(self) -> Moment:
        if self._lights != self._lights_seen or self._states != self._states_seen:
            lights = _checked(self._lights)
            self._sources = {light: self._source_for(light) for light in lights}
            self._lights_seen = list(lights)
            self._states = [light._state for light in lights]
            self._states_seen = [[position.copy(), beam] for position, beam in self._states]
            self._moment = Moment(self._ambient, [self._sources[light] for light in lights])
        return self._moment

    def _source_for(self, light: PointLight) -> Source:
        position, beam = light._state
        x, y = (math.floor(value + 0.5) for value in arguments.pair("position", position))
        before = self._sources.get(light)
        if before and (before.x, before.y, before.beam) == (x, y, beam):
            return before
        return Source(x, y, beam, before)


def _checked(lights: object) -> tuple[PointLight, ...]:
    return arguments.several("lights", lights, PointLight, "a list of PointLight or SpotLight")


def checked_lighting(name: str, lighting: object) -> Lighting | None:
    if lighting is None:
        return None
    return arguments.instance(name, lighting, Lighting, "a Lighting, or None")
