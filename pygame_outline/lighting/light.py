"""`Light`, and the groups of settings that kinds of light share. Lengths are in world pixels.

A light's *attenuation* says how it fades over the ground. An `ImageLight`'s attenuation is its
picture, which is called a `Cookie`. An *upright thing* is a sprite that has a footprint, and so
casts a shadow of its own shape. Screen pixels are world pixels times the camera's zoom.
"""

import copy
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

from pygame import Rect, Surface, Vector2
from pygame.typing import ColorLike, Point

from ..base import arguments
from ..base.arguments import FARTHEST, RGBA
from ..base.attributes import HasSettings, setting
from ..base.class_values import is_library_class
from ..base.snapshot import Snapshot
from ..limits import MAX_BANDS
from .shading.attenuation import Attenuation
from .shading.cookie import Cookie
from .shading.lamp import Lamp, lamp_reach
from .shading.profile import DITHER_TILE, LightProfile
from .shading.screen_light import ScreenLight
from .shading.texture import LightColor
from .shadows.ray_origin import nearest_pixel, ray_origin
from .shadows.ray_shadow import RayCast, rays_for
from .walls.wall_list import WallList

DEFAULT_HEIGHT = 50
MAX_SOFTNESS = 256
BANDS_TO_DITHER = 4  # unless `bands` says otherwise

_SETTINGS_OF_ANY_KIND: set[str] = set()


def _changeable_in_place(settings: dict[str, Any]) -> list[str]:
    """Return the names of the settings that a game can change in place, such as a Vector2.

    `settings` maps each name to its value. A value counts as changeable if it has no hash.
    """
    return [name for name, value in settings.items() if value.__hash__ is None]


class Light(HasSettings, ABC):
    """The base class of all lights, with the settings that every kind has.

    The game may change a light at any time. So the drawing code never reads the game's own light,
    but a copy from `_snapshot`.
    """

    _TAKES_CLASS_VALUES = False

    # On a snapshot of a light that is made from a picture: that picture, and its pixels as read.
    _picture_read: tuple[Surface, Snapshot] | None = None

    def __init__(self, color: ColorLike, intensity: float) -> None:
        # Item 0 is a dict of the settings, which is replaced whenever one is assigned. The other
        # items are the values that can be changed in place, such as `position`.
        # The list itself is never replaced, only refilled. So `LightList` can hold on to every
        # light's list, and compare them all with their copies in one step.
        self._watched: list[Any] = []
        self.color, self.intensity = color, intensity

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if is_library_class(cls):
            _SETTINGS_OF_ANY_KIND.update(
                name for name, member in vars(cls).items() if isinstance(member, property)
            )

    def __setattr__(self, name: str, value: object) -> None:
        """Set an attribute, but raise AttributeError for a setting that only other lights have.

        So `sun.radius = 5` is an error, and is not silently ignored. A game's own subclass may use
        any name.
        """
        own = type(self)._setting_properties
        if name in _SETTINGS_OF_ANY_KIND and name not in own and is_library_class(type(self)):
            raise AttributeError(f"{type(self).__name__} has no {name}. It has {', '.join(own)}")
        super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        del state["_watched"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        from_0_5_0 = state.pop("_settings", {})
        if from_0_5_0:
            del state["_state"]
        super().__setstate__(state | from_0_5_0 | {"_watched": []})
        self._refresh_watched()

    def __copy__(self) -> Self:
        """Copy the light. The copy gets its own `position`, and any other mutable setting."""
        twin = super().__copy__()
        twin._watched = self._watched[:1]
        for name in _changeable_in_place(vars(self._setting_values)):
            setattr(twin, name, getattr(self._setting_values, name))
        return twin

    def _change_setting(self, name: str, value: object) -> None:
        """Store `value`, which has already been checked, as the setting `name`.

        This is called whenever a setting is assigned. It also refills `_watched`, the list of
        settings that is compared with an earlier copy to notice that the light has changed.
        """
        setattr(self._setting_values, name, value)
        self._refresh_watched()

    def _refresh_watched(self) -> None:
        """Refill `_watched`, the list that `LightList` compares to notice that a light changed.

        Item 0 becomes a new dict of all the settings. The other items are the values that a game
        can change in place, such as `position`.
        """
        settings = vars(self._setting_values).copy()
        self._watched[:] = settings, *map(settings.get, _changeable_in_place(settings))

    @setting
    def color(self, color: ColorLike) -> RGBA:
        """The light's colour. Assign anything that `pygame.Color` takes."""
        return arguments.color("color", color)

    @setting
    def intensity(self, intensity: float) -> float:
        """How bright it is. 0 is off, and 1 is normal."""
        return arguments.tweened("intensity", intensity, FARTHEST)

    def _snapshot(self) -> Self:
        """Return a copy of the light as it is at this moment, which the game can't change."""
        return copy.copy(self)

    def _profile_from(self, attenuation: Attenuation | Cookie, x: int, y: int) -> LightProfile:
        """Return a `LightProfile`, which can give this light's strength at each pixel.

        Here the profile only wraps `attenuation`, and `x` and `y` are unused. They are the screen
        pixel that the attenuation is measured from. A subclass that adds bands of flat brightness
        and a dither pattern needs them, to line that pattern up with the world.
        """
        return LightProfile(attenuation, type(attenuation))

    @abstractmethod
    def _box(self) -> Rect:
        """Return a rect of the world outside which this light lights nothing."""

    @abstractmethod
    def _on_screen(self, zoom: float, walls: WallList) -> ScreenLight:
        """Return this light as a `ScreenLight`, the immutable value that the drawing code uses.

        Its place and lengths are in screen pixels at the camera's `zoom`, and it has no shadows
        yet. Only a lamp that casts shadows uses `walls`: if it is just inside a wall, it is moved
        out to that wall's face.
        """


class FadingLight(Light):
    """A light that fades with distance."""

    _FALLBACKS: ClassVar[dict[str, object]] = {"bands": None, "dither": False}

    @setting
    def falloff(self, falloff: float) -> float:
        """How the light fades with distance, from 0 to 1.

        At 0.5 it fades evenly. With less it stays bright farther out, and with more it dims sooner.
        """
        return arguments.share("falloff", falloff)

    @setting
    def bands(self, bands: int | None) -> int | None:
        """How many flat levels of brightness the light has, from 1 to 255. None fades smoothly."""
        return None if bands is None else arguments.whole("bands", bands, 1, MAX_BANDS)

    @setting
    def dither(self, dither: bool) -> bool:
        """True mixes neighbouring bands in a fine pattern. If `bands` is None, four are used."""
        return arguments.flag("dither", dither)

    def _profile_from(self, attenuation: Attenuation | Cookie, x: int, y: int) -> LightProfile:
        bands = BANDS_TO_DITHER if self.dither and self.bands is None else self.bands
        # The dither pattern is fixed to the world, so the light's place in its tile matters.
        phase = (x % DITHER_TILE, y % DITHER_TILE) if self.dither else None
        return LightProfile(attenuation, type(attenuation), bands, phase)


class ShadowLight(Light):
    """A light that can cast shadows."""

    @setting
    def shadows(self, shadows: bool) -> bool:
        """Whether walls and upright things cast shadows in this light."""
        return arguments.flag("shadows", shadows)

    @setting
    def shadow_softness(self, softness: float) -> float:
        """The width of a shadow's soft edge, from 0 to 256 pixels."""
        return arguments.tweened("shadow_softness", softness, MAX_SOFTNESS)


class LampLight(ShadowLight):
    """A light that shines from one point, which is where its shadows come from."""

    @setting
    def position(self, position: Point) -> Vector2:
        """The spot on the ground under the lamp. You can change it in place: `position.x += 1`."""
        return Vector2(arguments.pair("position", position))

    @setting
    def height(self, height: float) -> float:
        """How high the lamp hangs, in pixels. Raising it shortens upright things' shadows."""
        return arguments.tweened("height", height, FARTHEST)

    @abstractmethod
    def _attenuation(self, zoom: float) -> Attenuation | Cookie:
        """Return how the light fades, in screen pixels at the camera's `zoom`.

        This is the only method that a new kind of lamp has to override.
        """

    def _box(self) -> Rect:
        return lamp_reach(self._attenuation(1), 1).move(nearest_pixel(self.position))

    def _on_screen(self, zoom: float, walls: WallList) -> ScreenLight:
        position = self.position.x, self.position.y
        attenuation = self._attenuation(zoom)
        origin = ray_origin(position, walls.near) if self.shadows else nearest_pixel(position)
        world_x, world_y = nearest_pixel(origin)
        screen_x, screen_y = nearest_pixel((world_x * zoom, world_y * zoom))
        return Lamp(
            screen_x,
            screen_y,
            self.height,
            self._profile_from(attenuation, screen_x, screen_y),
            LightColor(self.color, self.intensity),
            self.shadow_softness * zoom,
            RayCast(origin, zoom, rays_for(attenuation.radius)),
        )


def checked_lights(lights: object) -> list[Any]:
    """Return the game's lights as a new list, or raise an error if any is not a `Light`."""
    wanted = "a list of PointLight, SpotLight, AreaLight, ImageLight or SunLight"
    return list(arguments.several("lights", lights, Light, wanted))  # type: ignore[type-abstract]
