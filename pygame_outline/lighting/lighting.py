"""`Lighting`: an ambient colour, lights, and the walls that block them."""

import math
from collections.abc import Iterable
from typing import Any, Self

from pygame import FRect, Rect, Surface
from pygame.typing import ColorLike, Point

from ..base import arguments
from ..base.arguments import RGBA
from ..base.killed import once_alive, seen_alive
from ..limits import MAX_SIDE
from .light_list import SeenLights
from .lights import Light, checked_lights
from .scene import Scene
from .shading.brightness import Base
from .shading.sprite_shading import EvenShading, Shading
from .shading.texture import BRIGHTEST
from .shadows.ray_origin import nearest_pixel
from .walls.site import Site
from .walls.wall_list import Walls, checked_walls

MOST_ZOOMS = 4  # whose scenes are kept, such as the screen's and a minimap's


class Lighting:
    """The light in a world. Give it to sprites and `apply` it to the ground, or `apply` it last."""

    _ceiling: float | None = None
    _view: tuple[Rect, float] | None = None  # the last `apply`'s Surface, in the zoomed world

    def __init__(
        self,
        ambient: ColorLike,
        lights: Iterable[Light] = (),
        *,
        walls: Iterable[Any] = (),
        ceiling: float | None = 1,
        wall_depth: float | None = None,
        wall_height: float = 32,
    ) -> None:
        self._start_watching()
        self.ambient, self.lights, self.walls = ambient, lights, walls
        self.ceiling, self.wall_depth, self.wall_height = ceiling, wall_depth, wall_height

    def _start_watching(self) -> None:
        self._lights_seen, self._walls_seen = SeenLights(), Walls()
        self._scenes: dict[float, Scene] = {}  # by zoom

    def __getstate__(self) -> dict[str, Any]:
        unsaved = dict.fromkeys(["_lights_seen", "_walls_seen", "_scenes"])
        return vars(self) | unsaved | {"_lived": once_alive(self._walls)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        seen_alive.update(vars(self).pop("_lived"))
        self._start_watching()

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__setstate__(
            self.__getstate__() | {"_lights": [*self._lights], "_walls": [*self._walls]}
        )
        return twin

    @property
    def ambient(self) -> RGBA:
        """The light where no other reaches. White shows the art as it is."""
        return self._ambient

    @ambient.setter
    def ambient(self, color: ColorLike) -> None:
        self._ambient = arguments.color("ambient", color)
        self._update_base()

    @property
    def ceiling(self) -> float | None:
        """The most light that there can be, or None. At 1 no art gets brighter than it is."""
        return self._ceiling

    @ceiling.setter
    def ceiling(self, ceiling: float | None) -> None:
        self._ceiling = None if ceiling is None else arguments.clamped("ceiling", ceiling, 0)
        self._update_base()

    @property
    def wall_depth(self) -> float | None:
        """Light fades to nothing over this many pixels inside a wall. None lights all of it."""
        return self._wall_depth

    @wall_depth.setter
    def wall_depth(self, depth: float | None) -> None:
        if depth is not None:
            depth = arguments.tweened("wall_depth", depth, arguments.FARTHEST)
        self._wall_depth = depth
        self._drop_scenes()

    @property
    def wall_height(self) -> float:
        """How high the sun takes walls to be, in pixels. Upright things have their own height."""
        return self._wall_height

    @wall_height.setter
    def wall_height(self, height: float) -> None:
        self._wall_height = arguments.tweened("wall_height", height, MAX_SIDE)
        self._drop_scenes()

    @property
    def lights(self) -> list[Any]:
        """The lights, in a plain list: append to it, remove from it, or assign another."""
        return self._lights

    @lights.setter
    def lights(self, lights: Iterable[Light]) -> None:
        self._lights = checked_lights(lights)
        self._lights_seen.compare_next_time()

    @property
    def walls(self) -> list[Any]:
        """A plain list of rects, polygons and sprites, in world coordinates, that cast shadows."""
        return self._walls

    @walls.setter
    def walls(self, walls: Iterable[Any]) -> None:
        self._walls = checked_walls(walls)
        self._walls_seen.compare_next_time()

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
        corner = nearest_pixel((left * zoom, top * zoom))
        area = surface.get_clip().move(corner)
        # A scene watches every sprite that it has cast a shadow from. So a moving view starts a new
        # one, or a long walk would leave it watching the whole world.
        if zoom in self._scenes and not self._scenes[zoom].suits(area):
            self._drop_scenes()
        self._lights_seen.compare_next_time()
        self._walls_seen.compare_next_time()
        self._walls_seen.is_applied = True
        scene = self._scene(zoom)
        self._view = surface.get_rect(topleft=corner), zoom
        if area:
            scene.apply(surface, area, corner)

    def light_at(self, point: Point) -> tuple[float, float, float]:
        """The light at a point of the world, as (red, green, blue), where 1 is full light.

        It counts the ambient light, the ceiling and walls, but not upright things' shadows.
        """
        x, y = arguments.pair("point", point)
        pixel = Rect(math.floor(x), math.floor(y), 1, 1)
        blue, green, red, _ = self._scene(1).levels(pixel)[0, 0].tolist()
        return red / 255, green / 255, blue / 255

    def _shading_for(
        self, area: Rect, footprint: FRect | None, has_relief: bool = False, zoom: float = 1
    ) -> Shading:
        """The light on a picture that covers `area` of the world, once that is zoomed."""
        scene = self._scene(zoom)
        if footprint is None:
            return scene.flat_shading(area)
        return scene.upright_shading(area, footprint, has_relief)

    def _shading_on_screen(self, area: Rect, footprint: FRect | None) -> Shading:
        """The light on a picture that covers `area` of the Surface last given to `apply`."""
        if self._view is None:
            raise ValueError(
                "this Lighting doesn't know where the screen is yet: "
                "call lighting.apply(screen) first, and then draw with it"
            )
        view, zoom = self._view
        area = area.move(view.topleft)
        if not area.colliderect(view):  # nobody will see it
            return EvenShading(self._base.ambient)
        if footprint is not None:
            footprint = footprint.move(view.topleft)
        return self._shading_for(area, footprint, zoom=zoom)

    def _scene(self, zoom: float) -> Scene:
        """The one place that looks for changes."""
        lights, walls = self._lights_seen, self._walls_seen
        try:
            if lights.compare_if_affordable(self._lights):
                self._drop_scenes()  # first, so that the walls have fewer sprites to watch
            if walls.compare_if_affordable(self._walls):
                self._drop_scenes()
        except Exception:  # a bad wall, after changes to others were taken in
            self._drop_scenes()
            raise
        if (scene := self._scenes.get(zoom)) is None:
            if len(self._scenes) == MOST_ZOOMS:
                self._drop_scenes()
            site = Site(walls, zoom, self._wall_depth, self._wall_height)
            scene = self._scenes[zoom] = Scene(self._base, lights.beams, lights.boxes, site)
        return scene

    def _drop_scenes(self) -> None:
        self._scenes.clear()
        self._walls_seen.forget()

    def _update_base(self) -> None:
        """Take in a new ambient colour or ceiling."""
        cap = BRIGHTEST if self._ceiling is None else round(min(255 * self._ceiling, BRIGHTEST))
        self._base = Base(tuple(min(level, cap) for level in self._ambient[:3]), cap)
        self._drop_scenes()


def checked_lighting(name: str, lighting: object) -> Lighting | None:
    if lighting is None:
        return None
    return arguments.instance(name, lighting, Lighting, "a Lighting, or None")
