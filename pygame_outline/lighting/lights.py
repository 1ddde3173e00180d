"""The lights that a game makes and changes. Their places and lengths are in world pixels."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Any, Self

from pygame import Rect, Vector2
from pygame.typing import ColorLike, Point

from ..base import arguments
from ..base.arguments import FARTHEST, RGBA
from ..base.attributes import HasSettings, setting
from .shading.attenuation import Attenuation, Cone
from .shading.lamp import Lamp
from .shading.screen_light import ScreenLight
from .shading.sun import EVERYWHERE, Sun, way_to_the_sun
from .shading.texture import LightColor
from .shadows.ray_origin import nearest_pixel, ray_origin
from .shadows.ray_shadow import RayCast, rays_for
from .walls.wall_list import WallList

DEFAULT_HEIGHT = 50
MAX_SOFTNESS = 256


def _changeable_in_place(settings: dict[str, Any]) -> list[str]:
    """The names of those that are such as a Vector2, a Rect or a list, which have no hash."""
    return [name for name, value in settings.items() if value.__hash__ is None]


class Light(HasSettings, ABC):
    """The settings that every kind of light has."""

    def __init__(
        self, color: ColorLike, intensity: float, shadows: bool, shadow_softness: float
    ) -> None:
        # A dict of the settings, and then those that can be changed in place, such as `position`.
        # This list lasts, so `LightList` can compare all the lights with their copies in one step.
        self._state: list[Any] = []
        self.color, self.intensity = color, intensity
        self.shadows, self.shadow_softness = shadows, shadow_softness

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        del state["_state"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        from_0_5_0 = state.pop("_settings", {})
        super().__setstate__(state | from_0_5_0 | {"_state": []})
        self._refresh_state()

    def __copy__(self) -> Self:
        """The copy gets its own `position`, and the like. They are checked again on the way."""
        twin = type(self).__new__(type(self))
        settings = vars(self._setting_values)
        vars(twin._setting_values).update(settings)
        vars(twin).update(vars(self), _setting_values=twin._setting_values, _state=self._state[:1])
        for name in _changeable_in_place(settings):
            setattr(twin, name, settings[name])
        return twin

    def _change_setting(self, name: str, value: object) -> None:
        setattr(self._setting_values, name, value)
        self._refresh_state()

    def _refresh_state(self) -> None:
        settings = vars(self._setting_values).copy()
        self._state[:] = settings, *map(settings.get, _changeable_in_place(settings))

    @setting
    def color(self, color: ColorLike) -> RGBA:
        """The light's colour. Assign anything that `pygame.Color` takes."""
        return arguments.color("color", color)

    @setting
    def intensity(self, intensity: float) -> float:
        """How bright it is. 0 is off, and 1 is normal."""
        return arguments.tweened("intensity", intensity, FARTHEST)

    @setting
    def shadows(self, shadows: bool) -> bool:
        """Whether walls and upright things cast shadows in this light."""
        return arguments.flag("shadows", shadows)

    @setting
    def shadow_softness(self, softness: float) -> float:
        """The width of a shadow's soft edge, from 0 to 256 pixels."""
        return arguments.tweened("shadow_softness", softness, MAX_SOFTNESS)

    @abstractmethod
    def _box(self) -> Rect:
        """The part of the world that it reaches."""

    @abstractmethod
    def _on_screen(self, zoom: float, walls: WallList) -> ScreenLight:
        """The light in screen pixels, with no shadows yet."""


class PointLight(Light):
    """A light that shines all round, in world coordinates. Every setting can be changed.

    It is at full strength up to `inner_radius`, and fades to nothing at `radius`.
    """

    def __init__(
        self,
        position: Point,
        radius: float,
        color: ColorLike = "white",
        *,
        intensity: float = 1,
        inner_radius: float = 0,
        falloff: float = 0.5,
        height: float = DEFAULT_HEIGHT,
        shadows: bool = True,
        shadow_softness: float = 0,
    ) -> None:
        super().__init__(color, intensity, shadows, shadow_softness)
        self.position, self.radius, self.inner_radius = position, radius, inner_radius
        self.falloff, self.height = falloff, height

    @setting
    def position(self, position: Point) -> Vector2:
        """The spot on the ground under it. It may be changed in place: `position.x += 1`."""
        return Vector2(arguments.pair("position", position))

    @setting
    def radius(self, radius: float) -> float:
        """How far the light reaches, in pixels."""
        return arguments.tweened("radius", radius, FARTHEST)

    @setting
    def inner_radius(self, radius: float) -> float:
        """The light is at full strength this far out, and fades from there to `radius`."""
        return arguments.tweened("inner_radius", radius, FARTHEST)

    @setting
    def falloff(self, falloff: float) -> float:
        """How it fades, from 0 to 1. 0.5 is even, less is wider, and more is tighter."""
        return arguments.clamped("falloff", falloff, 0, 1)

    @setting
    def height(self, height: float) -> float:
        """How high it hangs, in pixels. A higher lamp gives upright things shorter shadows."""
        return arguments.tweened("height", height, FARTHEST)

    def __repr__(self) -> str:
        x, y = self.position
        return f"<{type(self).__name__} at ({x:g}, {y:g}), radius {self.radius:g}>"

    def _attenuation(self, zoom: float) -> Attenuation:
        """The light's shape, in screen pixels. A lamp of another shape overrides only this."""
        return self._cone(zoom)

    def _cone(self, zoom: float, *angles: float) -> Cone:
        inner_radius = min(self.inner_radius, self.radius)
        return Cone(self.radius * zoom, inner_radius * zoom, self.falloff, *angles)

    def _box(self) -> Rect:
        return self._attenuation(1).reach().move(nearest_pixel(self.position))

    def _on_screen(self, zoom: float, walls: WallList) -> ScreenLight:
        position = self.position.x, self.position.y
        attenuation = self._attenuation(zoom)
        walls_near = partial(walls.near, lamp_height=self.height)
        origin = ray_origin(position, walls_near) if self.shadows else nearest_pixel(position)
        x, y = nearest_pixel(origin)
        return Lamp(
            *nearest_pixel((x * zoom, y * zoom)),
            self.height,
            attenuation,
            LightColor(self.color, self.intensity),
            self.shadow_softness * zoom,
            RayCast(origin, zoom, rays_for(attenuation.radius)),
        )


class SpotLight(PointLight):
    """A light in a cone.

    `direction` is in degrees, anticlockwise on screen from the right. `angle` is the cone's full
    width, and `inner_angle` the width that is at full strength.
    """

    def __init__(
        self,
        position: Point,
        radius: float,
        color: ColorLike = "white",
        *,
        direction: float,
        angle: float,
        inner_angle: float = 0,
        intensity: float = 1,
        inner_radius: float = 0,
        falloff: float = 0.5,
        height: float = DEFAULT_HEIGHT,
        shadows: bool = True,
        shadow_softness: float = 0,
    ) -> None:
        super().__init__(
            position, radius, color,
            intensity=intensity, inner_radius=inner_radius, falloff=falloff, height=height,
            shadows=shadows, shadow_softness=shadow_softness,
        )  # fmt: skip
        self.direction, self.angle, self.inner_angle = direction, angle, inner_angle

    @setting
    def direction(self, degrees: float) -> float:
        """Where it points, in degrees anticlockwise: 0 is right, and 90 is up."""
        return arguments.number("direction", degrees, -FARTHEST, FARTHEST)

    @setting
    def angle(self, degrees: float) -> float:
        """The cone's full width, from 0 to 360 degrees."""
        return arguments.clamped("angle", degrees, 0, 360)

    @setting
    def inner_angle(self, degrees: float) -> float:
        """The width of the cone's middle, which is at full strength."""
        return arguments.clamped("inner_angle", degrees, 0, 360)

    def _attenuation(self, zoom: float) -> Attenuation:
        return self._cone(zoom, self.direction % 360, self.angle, min(self.inner_angle, self.angle))


class SunLight(Light):
    """A light that is the same everywhere. Every setting can be changed.

    `direction` is where its shadows point, in degrees anticlockwise on screen from the right.
    `elevation` is in degrees above the horizon.
    """

    def __init__(
        self,
        direction: float,
        color: ColorLike = "white",
        *,
        elevation: float = 45,
        intensity: float = 1,
        shadows: bool = True,
        shadow_softness: float = 0,
    ) -> None:
        super().__init__(color, intensity, shadows, shadow_softness)
        self.direction, self.elevation = direction, elevation

    @setting
    def direction(self, degrees: float) -> float:
        """Where its shadows point, in degrees anticlockwise: 0 is right, and 90 is up."""
        return arguments.number("direction", degrees, -FARTHEST, FARTHEST)

    @setting
    def elevation(self, degrees: float) -> float:
        """Degrees above the horizon, from 0 to 90. A lower sun casts longer shadows."""
        return arguments.clamped("elevation", degrees, 0, 90)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} toward {self.direction:g}, elevation {self.elevation:g}>"

    def _box(self) -> Rect:
        return EVERYWHERE

    def _on_screen(self, zoom: float, walls: WallList) -> ScreenLight:
        to_light = way_to_the_sun(self.direction, self.elevation)
        return Sun(
            to_light, LightColor(self.color, self.intensity), self.shadow_softness * zoom, zoom
        )


def checked_lights(lights: object) -> list[Any]:
    wanted = "a list of PointLight, SpotLight or SunLight"
    return list(arguments.several("lights", lights, Light, wanted))  # type: ignore[type-abstract]
