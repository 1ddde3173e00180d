"""The lights that a game makes and changes, and `Lights`, which watches a list of them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pygame import Vector2
from pygame.typing import ColorLike, Point

from .. import arguments
from ..arguments import FARTHEST, RGBA
from ..attributes import Given, Kept, attribute
from .beam import Beam, Spread, Tone
from .scene import Placed, placed
from .watcher import Watcher

if TYPE_CHECKING:
    from ..attributes import Attribute

DEFAULT_HEIGHT = 50
MAX_SOFTNESS = 256


def _setting(check: Callable[[Any, Given], Kept]) -> "Attribute[Given, Kept]":
    """Turns a method that checks a value, and returns the value to keep, into an attribute."""
    name = check.__name__

    def assign(light: Any, value: Given) -> None:
        light._state[0] = light._state[0] | {name: check(light, value)}

    assign.__doc__ = check.__doc__
    return attribute(lambda light: light._state[0][name])(assign)


class PointLight:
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
        # A dict of settings, which is replaced and never changed, and the position. They are in one
        # list so that `Lights` can compare all the lights in one step.
        self._state: list[Any] = [{}, Vector2()]
        self.position, self.radius, self.inner_radius = position, radius, inner_radius
        self.color, self.intensity, self.falloff, self.height = color, intensity, falloff, height
        self.shadows, self.shadow_softness = shadows, shadow_softness

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_state": self._copy_of_state()}  # so that a copy has its own

    @property
    def position(self) -> Vector2:
        """Where the light is. It may be changed in place: `light.position.x += 1`."""
        position: Vector2 = self._state[1]
        return position

    @position.setter
    def position(self, position: Point) -> None:
        self._state[1] = Vector2(arguments.pair("position", position))

    @_setting
    def color(self, color: ColorLike) -> RGBA:
        """The light's colour. Assign anything that `pygame.Color` takes."""
        return arguments.multiplier("color", color)

    @_setting
    def intensity(self, intensity: float) -> float:
        """How bright it is. 0 is off, and 1 is normal."""
        return arguments.tweened("intensity", intensity, FARTHEST)

    @_setting
    def shadows(self, shadows: bool) -> bool:
        """Whether walls block this light."""
        return arguments.flag("shadows", shadows)

    @_setting
    def shadow_softness(self, softness: float) -> float:
        """The width of a shadow's soft edge, from 0 to 256 pixels."""
        return arguments.tweened("shadow_softness", softness, MAX_SOFTNESS)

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
        """Pixels above the ground. It matters only to sprites with a normal map."""
        return arguments.tweened("height", height, FARTHEST)

    def __repr__(self) -> str:
        x, y = self.position
        return f"<{type(self).__name__} at ({x:g}, {y:g}), radius {self.radius:g}>"

    def _copy_of_state(self) -> list[Any]:
        return [self._state[0], self.position.copy()]

    def _spread(self) -> Spread:
        return Spread(self.radius, min(self.inner_radius, self.radius), self.falloff)

    def _placed(self) -> Placed:
        tone = Tone(self.color, self.intensity)
        beam = Beam(self._spread(), tone, self.height, self.shadows, self.shadow_softness)
        return placed(arguments.pair("position", self.position), beam)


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


class Lights(Watcher):
    """`placed` has each light as it was last seen."""

    def __init__(self) -> None:
        super().__init__()
        self.placed: list[Placed] = []
        self._states: list[list[Any]] = []  # the lights' own
        self._states_seen: list[Any] = []  # and copies of them

    def compare(self, given: list[Any]) -> bool:
        is_same_list = given == self._given
        if is_same_list and self._states == self._states_seen:
            return False
        lights = self._given if is_same_list else checked_lights(given)
        known = dict(
            zip(self._given, zip(self._states_seen, self.placed, strict=True), strict=True)
        )
        states_seen, now = [], []
        for light in lights:
            seen, each = known.get(light, (None, None))
            if each is None or seen != light._state:
                seen, each = light._copy_of_state(), light._placed()
            states_seen.append(seen)
            now.append(each)
        self._given, self._cost, self.placed = lights, len(lights), now
        self._states, self._states_seen = [light._state for light in lights], states_seen
        return True


def checked_lights(lights: object) -> list[PointLight]:
    return list(
        arguments.several("lights", lights, PointLight, "a list of PointLight or SpotLight")
    )
