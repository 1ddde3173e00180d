"""`Lighting`: an ambient colour, lights, and the walls that block them.

A sprite's *footprint* is the rect of ground that it stands on. A picture with one is *upright*, and
is lit as the ground at its feet is. A *solid* sprite's footprint blocks lamps, as a wall does. A
`Shading` is the light on one picture, and its `shade` method lights that picture.

A *scene* is the lights and their shadows at one moment, worked out for one zoom of the camera. To
notice when a scene is out of date, the game's lights and walls are compared with copies of them.
"""

import math
from collections.abc import Iterable
from typing import Any, Self

from pygame import FRect, Rect, Surface
from pygame.typing import ColorLike, Point

from ..base import arguments
from ..base.arguments import RGBA
from ..base.attributes import HasSettings, setting
from ..base.killed import once_alive, seen_alive
from ..limits import MAX_SIDE
from .light import Light, checked_lights
from .light_list import LightList
from .scene import Scene
from .shading.brightness import LightRange
from .shading.sprite_shading import EvenShading, Shading
from .shading.standing import Standing
from .shading.texture import BRIGHTEST
from .shadows.ray_origin import nearest_pixel
from .walls.wall_list import WallList, checked_walls

MOST_ZOOMS = 4  # a scene is cached for each zoom, such as the screen's and a minimap's


class Lighting(HasSettings):
    """The light in a world: an ambient colour, lights, and the walls that cast shadows.

    Give it to your sprites as their `lighting`, and `apply` it to the ground before you draw them.
    Or give it to no sprite, and `apply` it to the whole screen after you have drawn everything.
    """

    _TAKES_CLASS_VALUES = False

    _view: tuple[Rect, float] | None = None  # the area and the zoom of the last `apply`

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
        """Set the copies of the lights and walls, and the cache of scenes, to new empty ones."""
        self._lights_seen = LightList()
        self._walls_seen = WallList()
        self._scenes: dict[float, Scene] = {}  # by zoom

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__() | {"_lived": once_alive(self.walls)}
        del state["_lights_seen"], state["_walls_seen"], state["_scenes"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        seen_alive.update(state.pop("_lived"))
        from_0_5_0 = state.pop("_settings", {})
        super().__setstate__(state | from_0_5_0)
        self._start_watching()

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__setstate__(self.__getstate__() | {"lights": [*self.lights], "walls": [*self.walls]})
        return twin

    @setting
    def ambient(self, color: ColorLike) -> RGBA:
        """The colour of the light where no lamp reaches. White shows the art as it was drawn."""
        return arguments.color("ambient", color)

    @setting
    def ceiling(self, ceiling: float | None) -> float | None:
        """The most that the lights can add up to, where 1 is full light. None sets no limit.

        At 1, no art gets brighter than it was drawn.
        """
        return None if ceiling is None else arguments.clamped("ceiling", ceiling, 0)

    @setting
    def wall_depth(self, depth: float | None) -> float | None:
        """How many pixels light goes into a wall before it is gone. None lights the whole wall."""
        return None if depth is None else arguments.tweened("wall_depth", depth, arguments.FARTHEST)

    @setting
    def wall_height(self, height: float) -> float:
        """How high walls are, in pixels, which sets the length of their shadows in the sun.

        A sprite with a footprint doesn't use this. It is as high as its art.
        """
        return arguments.tweened("wall_height", height, MAX_SIDE)

    @setting
    def lights(self, lights: Iterable[Light]) -> list[Any]:
        """The lights, in a plain list: append to it, remove from it, or assign another."""
        return checked_lights(lights)

    @setting
    def walls(self, walls: Iterable[Any]) -> list[Any]:
        """What casts shadows, in a plain list: rects, polygons, sprites and Groups of sprites.

        A sprite that joins or leaves one of those Groups starts or stops being a wall. Assigning a
        Group by itself is the same as assigning `[group]`.
        """
        return checked_walls(walls)

    def apply(self, surface: Surface, topleft: Point = (0, 0), zoom: float = 1) -> None:
        """Light, in place, a Surface whose top left is at `topleft` in the world.

        One pixel of the world is `zoom` pixels of the Surface.

        Only the Surface's clip rect is lit. The `Lighting` remembers this view, so that it can
        light the pictures that you then draw on the Surface. A Surface with a palette or a colour
        key raises ValueError.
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
        self._compare_next_time()
        self._walls_seen.is_applied = True
        scene = self._scene(zoom)
        self._view = surface.get_rect(topleft=corner), zoom
        if area:
            scene.apply(surface, area, corner)

    def light_at(self, point: Point) -> tuple[float, float, float]:
        """Return the light at a point of the world, as (red, green, blue), where 1 is full light.

        It includes the ambient light and the ceiling. It counts the shadows of walls, and of solid
        sprites' footprints, but not the silhouettes that sprites with a footprint cast.
        """
        x, y = arguments.pair("point", point)
        if self._view is None:  # no `apply` will come to notice a change
            self._compare_next_time()
        pixel = Rect(math.floor(x), math.floor(y), 1, 1)
        blue, green, red, _ = self._scene(1).brightness(pixel)[0, 0].tolist()
        return red / 255, green / 255, blue / 255

    def _shading_for(
        self, area: Rect, standing: Standing | None, has_normals: bool = False
    ) -> Shading:
        """Return the light on a sprite's picture, which covers `area` of the world.

        `standing` has an upright picture's footprint and height, in world pixels. It is None for a
        picture that lies flat on the ground. `has_normals` says whether an upright picture will be
        lit with a normal map, and is ignored for a flat one.
        """
        scene = self._scene(1)
        if standing is None:
            return scene.flat_shading(area)
        return scene.upright_shading(area, standing, has_normals)

    def _shading_on_screen(self, area: Rect, footprint: FRect | None, height: int) -> Shading:
        """Return the light on a picture that covers `area` of the Surface last given to `apply`.

        `footprint` is the ground that an upright picture stands on, or None for a flat picture.
        `height` is the art's height, which decides what is tall enough to shade it. Both are in
        that Surface's pixels. The picture counts as solid if a solid sprite among the walls has the
        same footprint.

        A picture that is wholly off the Surface gets only the ambient light. Raise ValueError if
        `apply` has not been called yet.
        """
        if self._view is None:
            raise ValueError(
                "this Lighting doesn't know where the screen is yet: "
                "call lighting.apply(screen) first, and then draw with it"
            )
        view, zoom = self._view
        area = area.move(view.topleft)
        if not area.colliderect(view):  # nobody will see it
            return EvenShading(self._light_range().ambient)
        scene = self._scene(zoom)
        if footprint is None:
            return scene.flat_shading(area)
        footprint = footprint.move(view.topleft)
        is_solid = self._walls_seen.has_solid_thing_on(FRect([side / zoom for side in footprint]))
        return scene.upright_shading(area, Standing(footprint, height, is_solid), has_normals=False)

    def _scene(self, zoom: float) -> Scene:
        """Return the scene for the camera's `zoom`, making and caching it if there is none.

        First the lights and walls are checked, and any change discards every cached scene. A long
        list is checked only once in many calls, so the scene may be a little out of date, unless
        `_compare_next_time` was called first.
        """
        lights, walls = self._lights_seen, self._walls_seen
        try:
            if lights.compare_if_affordable(self.lights):
                self._drop_scenes()  # first, so that the walls have fewer sprites to watch
            if walls.compare_if_affordable(self.walls):
                self._drop_scenes()
        except Exception:  # a bad wall. Other walls' changes may already have been recorded.
            self._drop_scenes()
            raise
        if (scene := self._scenes.get(zoom)) is None:
            if len(self._scenes) == MOST_ZOOMS:
                self._drop_scenes()
            walls.depth, walls.height = self.wall_depth, self.wall_height
            scene = self._scenes[zoom] = Scene(self._light_range(), lights, walls, zoom)
        return scene

    def _change_setting(self, name: str, value: object) -> None:
        super()._change_setting(name, value)
        self._drop_scenes()
        self._compare_next_time()

    def _drop_scenes(self) -> None:
        """Discard the cached scenes, so that the light is worked out afresh.

        This also stops checking the pixels of the sprites whose shadows were in those scenes.
        """
        self._scenes.clear()
        self._walls_seen.forget()

    def _compare_next_time(self) -> None:
        """Make the next call of `_scene` check the lights and walls, however many there are."""
        self._lights_seen.compare_next_time()
        self._walls_seen.compare_next_time()

    def _light_range(self) -> LightRange:
        """Return (ambient, ceiling): the least and the most light that a pixel can get.

        255 is full light. `ambient` is (red, green, blue), capped at `ceiling`, which is one number
        for every channel. If the `ceiling` setting is None, that number is 65,535.
        """
        most = BRIGHTEST if self.ceiling is None else round(min(255 * self.ceiling, BRIGHTEST))
        return LightRange(tuple([min(channel, most) for channel in self.ambient[:3]]), most)


def checked_lighting(name: str, lighting: object) -> Lighting | None:
    if lighting is None:
        return None
    return arguments.instance(name, lighting, Lighting, "a Lighting, or None")
