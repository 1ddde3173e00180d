"""`Scene`: the lights and their shadows at one moment. A new one is made when anything changes.

An *upright thing* is a sprite that stands on a footprint, which is a rect of the ground. It casts a
shadow of its own shape. A `Shading` is the light on one picture, and its `shade` method lights that
picture. A `ScreenLight` is one light, in screen pixels, with any shadows that it has been given.
"""

import math
from operator import attrgetter
from weakref import ref

import numpy as np
from pygame import Rect, Surface

from ..base.rects import in_world
from .light import ShadowLight
from .light_list import LightList
from .shading.brightness import LightRange, brightness_on
from .shading.light_map import LightMap
from .shading.screen_light import ScreenLight
from .shading.sprite_shading import (
    EvenShading,
    FlatShading,
    LightAtFeet,
    Shading,
    UprightShading,
    even_shading,
)
from .shading.standing import LARGEST_MEASURED, SAMPLE_SPACING, Standing
from .shading.texture import Brightness
from .shadows.mask import darkness_on
from .shadows.ray_origin import farthest_shift
from .walls.wall_list import WallList

MUCH_TALLER = 1.5  # an upright thing is shaded only by things that are this many times as tall
SPRITE_MARGIN = 64  # pixels round the screen, so that sprites on its edge share its shadows
TALLEST = 1_000_000  # screen pixels. Heights are capped, so that the area to search fits a Rect.


class Scene:
    """The lights and their shadows at one moment, for one zoom of the camera.

    Areas are in screen pixels, which are world coordinates times `zoom`. So (0, 0) is the world's
    origin, wherever the camera is.
    """

    def __init__(
        self, light_range: LightRange, lights: LightList, walls: WallList, zoom: float
    ) -> None:
        self._range, self._lights, self._walls, self._zoom = light_range, lights, walls, zoom
        self._ambient_only = EvenShading(light_range.ambient)
        self._on_screen: dict[int, tuple[ScreenLight, Rect]] = {}  # (light, box), by its index
        self._map: LightMap | None = None  # the ground's light, which sprites on it reuse
        self._mapped = Rect()  # where the map's lights have all their shadows

    def suits(self, area: Rect) -> bool:
        """Return whether `apply` may be called with `area`.

        The first `apply` adds up the light on its area and keeps the sum. So every later one must
        be given the same area.
        """
        return self._map is None or self._map.area == area

    def apply(self, surface: Surface, area: Rect, corner: tuple[int, int]) -> None:
        """Light the part of `surface` that shows `area`, in place.

        `corner` is where the Surface's top left is, in screen pixels. The first call adds up the
        light on `area` and keeps the sum. Later calls reuse it, so they must give the same `area`.
        """
        if self._map is None:
            self._mapped = area.inflate(2 * SPRITE_MARGIN, 2 * SPRITE_MARGIN)
            lights = self._lights_on(self._mapped, with_uprights=True)
            self._map = LightMap(area, self._range, lights)
        self._map.shade(surface, surface.get_rect(topleft=corner))

    def brightness(self, area: Rect) -> Brightness:
        """Return the light on each pixel of `area`, as an array of [y, x, (blue, green, red, 0)].

        It is the ambient light plus every light, up to the ceiling, and 255 is full light. Walls'
        shadows count, but upright things' shadows of their own shape don't.
        """
        lights = [
            each.with_upright_shadows((), area)
            for each in self._lights_on(area, with_uprights=False)
        ]
        return brightness_on(area, self._range, lights)

    def flat_shading(self, area: Rect) -> Shading:
        """Return the light on a picture that covers `area`, and is lit as the ground there is."""
        if not (lights := self._lights_on(area, with_uprights=True)):
            return self._ambient_only
        shortcut = ref(self._map) if self._map and self._map.area.contains(area) else None
        return FlatShading(self._range, area.copy(), lights, shortcut)

    def upright_shading(self, area: Rect, thing: Standing, has_normals: bool) -> Shading:
        """Return the light on an upright picture that covers `area`. It is lit as its feet are.

        `thing` gives its footprint and height. `has_normals` says whether it has a normal map,
        which needs each light's direction and so rules out one even colour.

        Each light is dimmed by the share of the footprint that is in the shadow of a wall, or of a
        much taller thing. The result is one even colour where that will do. Otherwise it has each
        light's strength at one or more places along the footprint.
        """
        x, y = thing.footprint.center
        xs = thing.sample_xs(area, SAMPLE_SPACING * self._zoom)
        least_height = MUCH_TALLER * thing.frame_height / self._zoom
        has_taller = self._walls.tallest_frame >= least_height
        ground = thing.pixels_near(x, LARGEST_MEASURED)
        sample_row = xs[0], y, xs[-1] - xs[0] + 1, 1
        at_feet = []
        for light in self._lights_on(ground.union(sample_row), with_uprights=has_taller):
            strengths = light.strengths_for(thing, xs)
            if any(strengths) and (self._walls.thickest or has_taller):
                share = _unshaded_share(light, ground, least_height)
                strengths = [share * strength for strength in strengths]
            if close_strengths := light.close_strengths(thing, xs):
                strengths = list(map(max, strengths, close_strengths))
            if any(strengths):
                at_feet.append(LightAtFeet(light.color, strengths, light.to_light_from(x, y)))
        if len(xs) == 1 and not has_normals and (even := even_shading(self._range, at_feet)):
            return even
        return UprightShading(self._range, tuple(at_feet), tuple([each - area.x for each in xs]))

    def _lights_on(self, area: Rect, *, with_uprights: bool) -> list[ScreenLight]:
        """Return the lights that may reach `area`, each with the shadows that walls cast there.

        If `with_uprights` is true, they have upright things' shadows too. If it is false they may
        still have them, since the lights of an earlier `apply` are reused.

        A light that is off is left out, and one that casts no shadows is returned without any.
        """
        if self._map is not None and self._mapped.contains(area):
            return self._map.lights_on(area)
        walls = self._walls
        lights = []
        shift = 2 * farthest_shift(walls)  # a torch may shine from beside its position
        searched = in_world(area, self._zoom).inflate(shift, shift)
        for index in searched.collidelistall(self._lights.boxes):
            snapshot = self._lights.snapshots[index]
            if index not in self._on_screen:
                light = snapshot._on_screen(self._zoom, walls)
                self._on_screen[index] = light, light.box
            light, box = self._on_screen[index]
            if not box.colliderect(area):
                continue
            if isinstance(snapshot, ShadowLight) and snapshot.shadows:
                if walls.thickest:
                    light = light.with_wall_shadows(walls, area)
                if walls.tallest and with_uprights:
                    light = self._with_uprights(light, area.clip(box), snapshot.shadow_softness)
            lights.append(light)
        return lights

    def _with_uprights(self, light: ScreenLight, lit: Rect, softness: float) -> ScreenLight:
        """Return a copy of `light` with the shadows that upright things cast on the area `lit`.

        `softness` is the light's `shadow_softness`, in world pixels. It only widens the search for
        things, since a soft shadow reaches farther.
        """
        casters = light.caster_area(lit, min(self._walls.tallest * self._zoom, TALLEST))
        blur = 2 * math.ceil(softness + 2)  # the 2 extra pixels allow for rounding
        things = self._walls.upright_near(in_world(casters, self._zoom).inflate(blur, blur))
        return light.with_upright_shadows(things, lit)


def _unshaded_share(light: ScreenLight, area: Rect, least_height: float) -> float:
    """Return the share, from 0 to 1, of the pixels of `area` that no shadow hides from `light`.

    Walls' shadows count. So do those of upright things whose frames are at least `least_height`
    world pixels tall, and a faint thing's shadow counts in part.
    """
    near = area.collideobjectsall(light.upright_shadows, key=attrgetter("place"))
    taller = [shadow for each in near if (shadow := each.hard_shadow_of_taller(least_height))]
    unblocked = light.unblocked(area)
    if not taller:  # as for most sprites, and then there is no picture to make
        return 1 if unblocked is None else int(np.count_nonzero(unblocked)) / unblocked.size
    remaining = ~darkness_on(area, taller) * (True if unblocked is None else unblocked)
    return int(remaining.sum()) / (255 * remaining.size)
