"""`PointLight`, `SpotLight` and `SunLight`. Their places and lengths are in world pixels."""

from pygame import Rect
from pygame.typing import ColorLike, Point

from ..base import arguments
from ..base.arguments import FARTHEST
from ..base.attributes import setting
from .light import DEFAULT_HEIGHT, FadingLight, LampLight, ShadowLight
from .shading.attenuation import Attenuation, Cone
from .shading.screen_light import EVERYWHERE, ScreenLight
from .shading.sun import Sun, way_to_the_sun
from .shading.texture import LightColor
from .walls.wall_list import WallList


class PointLight(FadingLight, LampLight):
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
        bands: int | None = None,
        dither: bool = False,
        height: float = DEFAULT_HEIGHT,
        shadows: bool = True,
        shadow_softness: float = 0,
    ) -> None:
        super().__init__(color, intensity)
        self.shadows, self.shadow_softness = shadows, shadow_softness
        self.position, self.radius, self.inner_radius = position, radius, inner_radius
        self.falloff, self.bands, self.dither = falloff, bands, dither
        self.height = height

    @setting
    def radius(self, radius: float) -> float:
        """How far the light reaches, in pixels."""
        return arguments.tweened("radius", radius, FARTHEST)

    @setting
    def inner_radius(self, radius: float) -> float:
        """The light is at full strength this far out, and fades from there to `radius`."""
        return arguments.tweened("inner_radius", radius, FARTHEST)

    def __repr__(self) -> str:
        x, y = self.position
        return f"<{type(self).__name__} at ({x:g}, {y:g}), radius {self.radius:g}>"

    def _attenuation(self, zoom: float) -> Attenuation:
        return self._cone(zoom)

    def _cone(self, zoom: float, *angles: float) -> Cone:
        """Return how this light fades, as a `Cone` in screen pixels at the camera's `zoom`.

        `angles` are a `SpotLight`'s `direction`, `angle` and `inner_angle`, in degrees. If they are
        left out, the light shines all round.
        """
        inner_radius = min(self.inner_radius, self.radius)
        return Cone(self.radius * zoom, inner_radius * zoom, self.falloff, *angles)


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
        bands: int | None = None,
        dither: bool = False,
        height: float = DEFAULT_HEIGHT,
        shadows: bool = True,
        shadow_softness: float = 0,
    ) -> None:
        super().__init__(
            position, radius, color,
            intensity=intensity, inner_radius=inner_radius, falloff=falloff, height=height,
            bands=bands, dither=dither, shadows=shadows, shadow_softness=shadow_softness,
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
        """The width, in degrees, of the middle part of the cone, which is at full strength."""
        return arguments.clamped("inner_angle", degrees, 0, 360)

    def _attenuation(self, zoom: float) -> Attenuation:
        return self._cone(zoom, self.direction % 360, self.angle, min(self.inner_angle, self.angle))


class SunLight(ShadowLight):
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
        super().__init__(color, intensity)
        self.shadows, self.shadow_softness = shadows, shadow_softness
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
