"""`Lighting`: an ambient colour, lights, and the walls that block them."""

import math
from collections.abc import Iterable
from typing import Any

from pygame import FRect, Rect, Surface
from pygame.typing import ColorLike, Point

from .. import arguments
from ..arguments import RGBA
from .lights import PointLight, checked_lights
from .shading import Shading
from .stamps import BRIGHTEST
from .walls import checked_walls
from .watcher import Watcher


class Lighting:
    """The light in a world. Give it to sprites and `apply` it to the ground, or `apply` it last."""

    _lights: list[PointLight]
    _walls: list[Any]

    def __init__(
        self,
        ambient: ColorLike,
        lights: Iterable[PointLight] = (),
        *,
        walls: Iterable[Any] = (),
        ceiling: float | None = None,
    ) -> None:
        self._watcher = Watcher()
        self.ambient, self.lights, self.walls, self.ceiling = ambient, lights, walls, ceiling

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_watcher": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _watcher=Watcher())
        self._lights, self._walls = list(self._lights), list(self._walls)

    @property
    def ambient(self) -> RGBA:
        """The light where no other reaches. White shows the art as it is."""
        return self._ambient

    @ambient.setter
    def ambient(self, color: ColorLike) -> None:
        ambient = arguments.multiplier("ambient", color)
        if ambient != vars(self).get("_ambient"):
            self._ambient = ambient
            self._watcher.outdate()

    @property
    def ceiling(self) -> float | None:
        """The most light that there can be, or None. At 1 no art gets brighter than it is."""
        return self._ceiling

    @ceiling.setter
    def ceiling(self, ceiling: float | None) -> None:
        self._ceiling = None if ceiling is None else arguments.number("ceiling", ceiling, 0)
        self._cap = (
            BRIGHTEST if self._ceiling is None else round(min(255 * self._ceiling, BRIGHTEST))
        )
        self._watcher.outdate()

    @property
    def lights(self) -> list[PointLight]:
        """A plain list: append to it, remove from it, or assign another."""
        return self._lights

    @lights.setter
    def lights(self, lights: Iterable[PointLight]) -> None:
        self._lights = checked_lights(lights)
        self._watcher.suspect()

    @property
    def walls(self) -> list[Any]:
        """A plain list of rects, polygons and sprites, in world coordinates, that cast shadows."""
        return self._walls

    @walls.setter
    def walls(self, walls: Iterable[Any]) -> None:
        self._walls = checked_walls(walls)
        self._watcher.suspect()

    def apply(self, surface: Surface, topleft: Point = (0, 0), zoom: float = 1) -> None:
        """Light, in place, a Surface whose top left is at `topleft` in the world.

        One pixel of the world is `zoom` pixels of the Surface.
        """
        arguments.surface("surface", surface)
        if surface.get_bytesize() == 1 or surface.get_colorkey() is not None:
            raise ValueError(
                "surface has a palette or a colour key, which light would spoil: "
                "use surface.convert_alpha()"
            )
        zoom = arguments.number("zoom", zoom, 0.001, 1000)
        farthest = arguments.FARTHEST / max(zoom, 1)
        x, y = (
            math.floor(v * zoom + 0.5)
            for v in arguments.pair("topleft", topleft, -farthest, farthest)
        )
        if surface.get_clip():
            self._watcher.check(self._lights, self._walls)
            self._watcher.scene(self._ambient, self._cap, zoom).apply(surface, x, y)

    def _shading_for(
        self, area: Rect, footprint: FRect | None, sprites: tuple[Any, ...]
    ) -> Shading:
        """The light on a picture of `sprites` that covers `area` of the world."""
        self._watcher.check(self._lights, self._walls)
        scene = self._watcher.scene(self._ambient, self._cap, 1)
        sources = tuple(scene.reaching(area))
        return Shading(scene.base, tuple(area) if sources else (), sources, scene)


def checked_lighting(name: str, lighting: object) -> Lighting | None:
    if lighting is None:
        return None
    return arguments.instance(name, lighting, Lighting, "a Lighting, or None")
