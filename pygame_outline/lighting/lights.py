"""`PointLight` and `SpotLight`."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from pygame import Vector2
from pygame.typing import ColorLike, Point

from .. import arguments
from ..arguments import FARTHEST, RGBA

Given = TypeVar("Given")
Kept = TypeVar("Kept")

DEFAULT_HEIGHT = 50
MAX_SOFTNESS = 256


class Beam(NamedTuple):
    """All of a light but its position. The defaults of the cone are a point light's."""

    radius: float = FARTHEST
    color: RGBA = (255, 255, 255, 255)
    intensity: float = 1
    inner_radius: float = 0
    falloff: float = 0.5
    height: float = DEFAULT_HEIGHT
    direction: float = 0
    angle: float = 360
    inner_angle: float = 360
    shadows: bool = True
    shadow_softness: float = 0

    def zoomed(self, zoom: float) -> "Beam":
        return self._replace(
            radius=self.radius * zoom,
            inner_radius=self.inner_radius * zoom,
            shadow_softness=self.shadow_softness * zoom,
        )


class _Edits:
    """Counts the chances that any light has had to change, so that most reads compare nothing."""

    count = 0


edits = _Edits()


class _Setting(Generic[Given, Kept]):
    """One field of a light's beam, checked as it is set."""

    def __init__(self, check: Callable[[str, Any], Kept]) -> None:
        self.check = check

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, light: "PointLight | None", owner: type) -> Kept:
        kept: Any = self if light is None else getattr(light._state[1], self.name)
        return kept  # type: ignore[no-any-return]

    def __set__(self, light: "PointLight", value: Given) -> None:
        beam = light._state[1]._replace(**{self.name: self.check(self.name, value)})
        for outer in ("radius", "angle"):
            inner, limit = getattr(beam, f"inner_{outer}"), getattr(beam, outer)
            if inner > limit:
                raise ValueError(
                    f"inner_{outer} ({inner:g}) must not be more than {outer} ({limit:g})"
                )
        light._state[1] = beam
        edits.count += 1


def _number(low: float, high: float) -> _Setting[float, float]:
    return _Setting(arguments.within(low, high))


class PointLight:
    """A light that shines all round, in world coordinates. Every setting can be changed.

    It is at full strength up to `inner_radius` and gone at `radius`. `falloff`, 0 to 1, bends
    the fade: 0.5 is linear, and more is tighter. `height` above the ground matters only to
    normal maps. Walls block it unless `shadows` is False, and a shadow's edge fades over
    `shadow_softness` pixels.
    """

    radius = _number(0, FARTHEST)
    color = _Setting[ColorLike, RGBA](arguments.multiplier)
    intensity = _number(0, FARTHEST)
    inner_radius = _number(0, FARTHEST)
    falloff = _number(0, 1)
    height = _number(0, FARTHEST)
    shadows = _Setting[bool, bool](arguments.flag)
    shadow_softness = _number(0, MAX_SOFTNESS)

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
        # One list, so that a Lighting can see in a single comparison whether any light changed.
        self._state: list[Any] = [Vector2(), Beam()]
        self.position = position
        self.radius = radius
        self.color = color
        self.intensity = intensity
        self.inner_radius = inner_radius
        self.falloff = falloff
        self.height = height
        self.shadows = shadows
        self.shadow_softness = shadow_softness

    def __getstate__(self) -> dict[str, Any]:
        position, beam = self._state
        return vars(self) | {"_state": [position.copy(), beam]}  # so that a copy has its own

    @property
    def position(self) -> Vector2:
        """Where the light is. It may be changed in place: `light.position.x += 1`."""
        edits.count += 1
        position: Vector2 = self._state[0]
        return position

    @position.setter
    def position(self, position: Point) -> None:
        self._state[0] = Vector2(arguments.pair("position", position))
        edits.count += 1

    def __repr__(self) -> str:
        x, y = self.position
        return f"<{type(self).__name__} at ({x:g}, {y:g}), radius {self.radius:g}>"


class SpotLight(PointLight):
    """A light in a cone.

    `direction` is in degrees, anticlockwise on screen from the right. `angle` is the cone's full
    width, and `inner_angle` the width that is at full strength.
    """

    direction = _number(-FARTHEST, FARTHEST)
    angle = _number(0, 360)
    inner_angle = _number(0, 360)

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
        self.direction = direction
        self.inner_angle = inner_angle
        self.angle = angle


def checked_lights(lights: object) -> list[PointLight]:
    return list(
        arguments.several("lights", lights, PointLight, "a list of PointLight or SpotLight")
    )
