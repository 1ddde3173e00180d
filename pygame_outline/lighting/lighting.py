"""`Lighting`: an ambient colour, lights, and the walls that block them."""

import math
from collections.abc import Iterable
from typing import Any

from pygame import FRect, Rect, Surface
from pygame.typing import ColorLike, Point

from .. import arguments
from ..arguments import RGBA
from ..killed import once_alive, seen_alive
from .levels import Base
from .lights import PointLight, checked_lights, edits
from .scene import Settings
from .shading import Shading
from .stamps import BRIGHTEST
from .standpoint import nearest_pixel
from .walls import checked_walls
from .watcher import Watcher


class Lighting:
    """The light in a world. Give it to sprites and `apply` it to the ground, or `apply` it last."""

    _lights: list[PointLight]
    _walls: list[Any]
    _ambient: RGBA = (0, 0, 0, 255)
    _ceiling: float | None = None
    _wall_depth: float | None = None
    _view: tuple[int, int, float] | None = None  # the last `apply`'s zoomed topleft, and its zoom

    def __init__(
        self,
        ambient: ColorLike,
        lights: Iterable[PointLight] = (),
        *,
        walls: Iterable[Any] = (),
        ceiling: float | None = 1,
        wall_depth: float | None = None,
    ) -> None:
        self._watcher = Watcher()
        self.ambient, self.lights, self.walls = ambient, lights, walls
        self.ceiling, self.wall_depth = ceiling, wall_depth

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_watcher": None, "_lived": once_alive(self._walls)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _watcher=Watcher())
        seen_alive.update(vars(self).pop("_lived"))
        self._lights, self._walls = list(self._lights), list(self._walls)

    @property
    def ambient(self) -> RGBA:
        """The light where no other reaches. White shows the art as it is."""
        return self._ambient

    @ambient.setter
    def ambient(self, color: ColorLike) -> None:
        self._ambient = arguments.multiplier("ambient", color)
        self._settle()

    @property
    def ceiling(self) -> float | None:
        """The most light that there can be, or None. At 1 no art gets brighter than it is."""
        return self._ceiling

    @ceiling.setter
    def ceiling(self, ceiling: float | None) -> None:
        self._ceiling = None if ceiling is None else arguments.number("ceiling", ceiling, 0)
        self._settle()

    @property
    def wall_depth(self) -> float | None:
        """Light fades to nothing over this many pixels inside a wall. None lights all of it."""
        return self._wall_depth

    @wall_depth.setter
    def wall_depth(self, depth: float | None) -> None:
        if depth is not None:
            depth = arguments.number("wall_depth", depth, 0, arguments.FARTHEST)
        self._wall_depth = depth
        self._settle()

    @property
    def lights(self) -> list[PointLight]:
        """The lights, in a plain list: append to it, remove from it, or assign another."""
        return self._lights

    @lights.setter
    def lights(self, lights: Iterable[PointLight]) -> None:
        self._lights = checked_lights(lights)
        edits.count += 1

    @property
    def walls(self) -> list[Any]:
        """A plain list of rects, polygons and sprites, in world coordinates, that cast shadows."""
        return self._walls

    @walls.setter
    def walls(self, walls: Iterable[Any]) -> None:
        self._walls = checked_walls(walls)
        edits.count += 1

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
        left, top = arguments.pair("topleft", topleft, -farthest, farthest)
        x, y = nearest_pixel((left * zoom, top * zoom))
        self._watcher.start_pass()
        scene = self._watcher.scene(self._settings, self._lights, self._walls, zoom)
        self._view = x, y, zoom
        if surface.get_clip():
            scene.apply(surface, x, y)

    def light_at(self, point: Point) -> tuple[float, float, float]:
        """The light at a point of the world, as (red, green, blue), where 1 is full light.

        It is what `apply` gives that pixel, with shadows and the ceiling.
        """
        x, y = arguments.pair("point", point)
        self._watcher.start_pass()
        scene = self._watcher.scene(self._settings, self._lights, self._walls, 1)
        blue, green, red, _ = scene.levels(Rect(math.floor(x), math.floor(y), 1, 1))[0, 0].tolist()
        return red / 255, green / 255, blue / 255

    def _shading_for(
        self, area: Rect, footprint: FRect | None, sprites: tuple[Any, ...]
    ) -> Shading:
        """The light on a picture of `sprites` that covers `area` of the world."""
        self._watcher.note_read(sprites)
        scene = self._watcher.scene(self._settings, self._lights, self._walls, 1)
        return scene.shading(area, footprint, sprites)

    def _shading_on_screen(self, area: Rect, footprint: FRect | None) -> Shading:
        """The light on a picture that covers `area` of the Surface last given to `apply`."""
        if self._view is None:
            raise ValueError(
                "this Lighting doesn't know where the screen is yet: "
                "call lighting.apply(screen) first, and then draw with it"
            )
        x, y, zoom = self._view
        scene = self._watcher.scene(self._settings, self._lights, self._walls, zoom)
        if footprint is not None:
            footprint = footprint.move(x, y)
        return scene.shading(area.move(x, y), footprint, ())

    def _settle(self) -> None:
        """Gather the plain settings into the one value that a scene is made from."""
        cap = BRIGHTEST if self._ceiling is None else round(min(255 * self._ceiling, BRIGHTEST))
        ambient = tuple(min(level, cap) for level in self._ambient[:3])
        self._settings = Settings(Base(ambient, cap), self._wall_depth)
        edits.count += 1


def checked_lighting(name: str, lighting: object) -> Lighting | None:
    if lighting is None:
        return None
    return arguments.instance(name, lighting, Lighting, "a Lighting, or None")
