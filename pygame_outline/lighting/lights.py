"""The lights that a game makes and changes."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pygame import Vector2
from pygame.typing import ColorLike, Point

from ..base import arguments
from ..base.arguments import FARTHEST, RGBA
from ..base.attributes import Given, Kept, attribute
from .shading.attenuation import Spread
from .shading.lamp import Lamp
from .shading.screen_light import Beam
from .shading.sun import Sun, way_to_the_sun
from .shading.texture import Tone
from .shadows.ray_origin import nearest_pixel

if TYPE_CHECKING:
    from ..base.attributes import Attribute

DEFAULT_HEIGHT = 50
MAX_SOFTNESS = 256
SETTINGS, POSITION = 0, 1  # in a light's `_state`


def _setting(check: Callable[[Any, Given], Kept]) -> "Attribute[Given, Kept]":
    """Turns a method that checks a value, and returns the value to keep, into an attribute."""
    name = check.__name__

    def assign(light: Any, value: Given) -> None:
        light._state[SETTINGS] = light._state[SETTINGS] | {name: check(light, value)}

    assign.__doc__ = check.__doc__
    return attribute(lambda light: light._state[SETTINGS][name])(assign)


class Light(ABC):
    """The settings that every kind of light has."""

    def __init__(
        self, color: ColorLike, intensity: float, shadows: bool, shadow_softness: float
    ) -> None:
        # First a dict of settings, which is replaced and never changed, and then a lamp's position.
        # They are in one list so that `SeenLights` can compare all the lights in one step.
        self._state: list[Any] = [{}, Vector2()]
        self.color, self.intensity = color, intensity
        self.shadows, self.shadow_softness = shadows, shadow_softness

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_state": self._copy_of_state()}  # so that a copy has its own

    @_setting
    def color(self, color: ColorLike) -> RGBA:
        """The light's colour. Assign anything that `pygame.Color` takes."""
        return arguments.color("color", color)

    @_setting
    def intensity(self, intensity: float) -> float:
        """How bright it is. 0 is off, and 1 is normal."""
        return arguments.tweened("intensity", intensity, FARTHEST)

    @_setting
    def shadows(self, shadows: bool) -> bool:
        """Whether walls and upright things cast shadows in this light."""
        return arguments.flag("shadows", shadows)

    @_setting
    def shadow_softness(self, softness: float) -> float:
        """The width of a shadow's soft edge, from 0 to 256 pixels."""
        return arguments.tweened("shadow_softness", softness, MAX_SOFTNESS)

    def _copy_of_state(self) -> list[Any]:
        settings, position = self._state
        return [settings, position.copy()]

    @abstractmethod
    def _beam(self) -> Beam:
        """The light as it is now."""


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

    @property
    def position(self) -> Vector2:
        """The spot on the ground under it. It may be changed in place: `position.x += 1`."""
        position: Vector2 = self._state[POSITION]
        return position

    @position.setter
    def position(self, position: Point) -> None:
        self._state[POSITION] = Vector2(arguments.pair("position", position))

    @_setting
    def radius(self, radius: float) -> float:
        """How far the light reaches, in pixels."""
        return arguments.tweened("radius", radius, FARTHEST)

    @_setting
    def inner_radius(self, radius: float) -> float:
        """The light is at full strength this far out, and fades from there to `radius`."""
        return arguments.tweened("inner_radius", radius, FARTHEST)

    @_setting
    def falloff(self, falloff: float) -> float:
        """How it fades, from 0 to 1. 0.5 is even, less is wider, and more is tighter."""
        return arguments.clamped("falloff", falloff, 0, 1)

    @_setting
    def height(self, height: float) -> float:
        """How high it hangs, in pixels. A higher lamp gives upright things shorter shadows."""
        return arguments.tweened("height", height, FARTHEST)

    def __repr__(self) -> str:
        x, y = self.position
        return f"<{type(self).__name__} at ({x:g}, {y:g}), radius {self.radius:g}>"

    def _spread(self) -> Spread:
        return Spread(self.radius, min(self.inner_radius, self.radius), self.falloff)

    def _beam(self) -> Beam:
        position = arguments.pair("position", self.position)
        return Lamp(
            *nearest_pixel(position), position, self.height, self._spread(),
            Tone(self.color, self.intensity), self.shadows, self.shadow_softness,
        )  # fmt: skip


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

    @_setting
    def direction(self, degrees: float) -> float:
        """Where it points, in degrees anticlockwise: 0 is right, and 90 is up."""
        return arguments.number("direction", degrees, -FARTHEST, FARTHEST)

    @_setting
    def angle(self, degrees: float) -> float:
        """The cone's full width, from 0 to 360 degrees."""
        return arguments.clamped("angle", degrees, 0, 360)

    @_setting
    def inner_angle(self, degrees: float) -> float:
        """The width of the cone's middle, which is at full strength."""
        return arguments.clamped("inner_angle", degrees, 0, 360)

    def _spread(self) -> Spread:
        inner_angle = min(self.inner_angle, self.angle)
        all_round = super()._spread()
        return all_round._replace(
            direction=self.direction % 360, angle=self.angle, inner_angle=inner_angle
        )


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

    @_setting
    def direction(self, degrees: float) -> float:
        """Where its shadows point, in degrees anticlockwise: 0 is right, and 90 is up."""
        return arguments.number("direction", degrees, -FARTHEST, FARTHEST)

    @_setting
    def elevation(self, degrees: float) -> float:
        """Degrees above the horizon, from 0 to 90. A lower sun casts longer shadows."""
        return arguments.clamped("elevation", degrees, 0, 90)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} toward {self.direction:g}, elevation {self.elevation:g}>"

    def _beam(self) -> Beam:
        tone = Tone(self.color, self.intensity)
        way = way_to_the_sun(self.direction, self.elevation)
        return Sun(way, tone, self.shadows, self.shadow_softness)


def checked_lights(lights: object) -> list[Any]:
    wanted = "a list of PointLight, SpotLight or SunLight"
    return list(arguments.several("lights", lights, Light, wanted))  # type: ignore[type-abstract]
