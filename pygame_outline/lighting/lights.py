"""`PointLight` and `SpotLight`."""

from typing import Any

from pygame import Vector2
from pygame.typing import ColorLike, Point

from .. import arguments
from ..arguments import FARTHEST, RGBA
from .beam import DEFAULT_HEIGHT, Beam

MAX_SOFTNESS = 256


class _Edits:
    """A version counter, shared by the settings of all lights and of every `Lighting`."""

    count = 0


edits = _Edits()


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
        edits.count += 1  # since the caller may change it
        position: Vector2 = self._state[0]
        return position

    @position.setter
    def position(self, position: Point) -> None:
        self._state[0] = Vector2(arguments.pair("position", position))
        edits.count += 1

    @property
    def radius(self) -> float:
        """How far the light reaches, in pixels."""
        return self._beam.spread.radius

    @radius.setter
    def radius(self, radius: float) -> None:
        self._set_spread(radius=arguments.number("radius", radius, 0, FARTHEST))

    @property
    def color(self) -> RGBA:
        """The light's colour. Assign anything that `pygame.Color` takes."""
        return self._beam.tone.color

    @color.setter
    def color(self, color: ColorLike) -> None:
        self._set(tone=self._beam.tone._replace(color=arguments.multiplier("color", color)))

    @property
    def intensity(self) -> float:
        """How bright it is. 0 is off, 1 is normal, and more can brighten the art."""
        return self._beam.tone.intensity

    @intensity.setter
    def intensity(self, intensity: float) -> None:
        intensity = arguments.number("intensity", intensity, 0, FARTHEST)
        self._set(tone=self._beam.tone._replace(intensity=intensity))

    @property
    def inner_radius(self) -> float:
        """The light is at full strength this far out, and fades from there to `radius`."""
        return self._beam.spread.inner_radius

    @inner_radius.setter
    def inner_radius(self, inner_radius: float) -> None:
        self._set_spread(inner_radius=arguments.number("inner_radius", inner_radius, 0, FARTHEST))

    @property
    def falloff(self) -> float:
        """How it fades, from 0 to 1. 0.5 is even, less is wider, and more is tighter."""
        return self._beam.spread.falloff

    @falloff.setter
    def falloff(self, falloff: float) -> None:
        self._set_spread(falloff=arguments.number("falloff", falloff, 0, 1))

    @property
    def height(self) -> float:
        """Pixels above the ground. It matters only to sprites with a normal map."""
        return self._beam.height

    @height.setter
    def height(self, height: float) -> None:
        self._set(height=arguments.number("height", height, 0, FARTHEST))

    @property
    def shadows(self) -> bool:
        """Whether walls block this light."""
        return self._beam.shadows

    @shadows.setter
    def shadows(self, shadows: bool) -> None:
        self._set(shadows=arguments.flag("shadows", shadows))

    @property
    def shadow_softness(self) -> float:
        """The width of a shadow's soft edge, from 0 to 256 pixels."""
        return self._beam.shadow_softness

    @shadow_softness.setter
    def shadow_softness(self, shadow_softness: float) -> None:
        softness = arguments.number("shadow_softness", shadow_softness, 0, MAX_SOFTNESS)
        self._set(shadow_softness=softness)

    def __repr__(self) -> str:
        x, y = self.position
        return f"<{type(self).__name__} at ({x:g}, {y:g}), radius {self.radius:g}>"

    @property
    def _beam(self) -> Beam:
        beam: Beam = self._state[1]
        return beam

    def _set(self, **changes: Any) -> None:
        self._state[1] = self._beam._replace(**changes)
        edits.count += 1

    def _set_spread(self, **changes: float) -> None:
        spread = self._beam.spread._replace(**changes)
        for name, inner, outer in (
            ("radius", spread.inner_radius, spread.radius),
            ("angle", spread.inner_angle, spread.angle),
        ):
            if inner > outer:
                raise ValueError(
                    f"inner_{name} ({inner:g}) must not be more than {name} ({outer:g})"
                )
        self._set(spread=spread)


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
        self.direction = direction
        self.inner_angle = inner_angle
        self.angle = angle

    @property
    def direction(self) -> float:
        """Where it points, in degrees anticlockwise: 0 is right, and 90 is up."""
        return self._beam.spread.direction

    @direction.setter
    def direction(self, direction: float) -> None:
        self._set_spread(direction=arguments.number("direction", direction, -FARTHEST, FARTHEST))

    @property
    def angle(self) -> float:
        """The cone's full width, from 0 to 360 degrees."""
        return self._beam.spread.angle

    @angle.setter
    def angle(self, angle: float) -> None:
        self._set_spread(angle=arguments.number("angle", angle, 0, 360))

    @property
    def inner_angle(self) -> float:
        """The width of the cone's middle, which is at full strength. At most `angle`."""
        return self._beam.spread.inner_angle

    @inner_angle.setter
    def inner_angle(self, inner_angle: float) -> None:
        self._set_spread(inner_angle=arguments.number("inner_angle", inner_angle, 0, 360))


def checked_lights(lights: object) -> list[PointLight]:
    return list(
        arguments.several("lights", lights, PointLight, "a list of PointLight or SpotLight")
    )
