"""Adds up the light on an area with numpy, and multiplies a picture by it.

This is the simple way, and `light_map` is the fast one. A *brightness* is an array of [y, x, (blue,
green, red, 0)], in which 255 leaves a colour as it is.

A blit can only multiply by 0 to 1. Light above that is *overbright*, and takes extra *passes*. Each
pass multiplies by 1 to 2, by adding a darkened copy of the picture to itself.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pygame
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, Rect, Surface

from ...base.arrays import Floats, from_channels
from ...base.rects import slices
from ...base.surfaces import to_surface
from .screen_light import ScreenLight
from .texture import BRIGHTEST, Brightness

# Given a light and a part of the area: the share of that light that each pixel takes.
Weight = Callable[[ScreenLight, Rect], Floats]


class LightRange(NamedTuple):
    """The least and the most light that a pixel can get, where 255 leaves a colour as it is.

    `ambient` is (red, green, blue), and `ceiling` is the limit for every channel.
    """

    ambient: tuple[int, ...]
    ceiling: int


def brightness_on(
    area: Rect, light_range: LightRange, lights: Sequence[ScreenLight], weight: Weight | None = None
) -> Brightness:
    """Return the ambient light plus all of `lights`, at each pixel of `area` of the screen.

    `light_range` has the ambient light, and the ceiling at which the sum is capped.

    `weight` is for a picture with a normal map. `weight(light, rect)` gives the share of that
    light, from 0 to 1, that each pixel of the rect catches. With None, every pixel catches all of
    it.
    """
    most = 255 + sum(light.color.peak + 1 for light in lights)
    kind = np.uint16 if most <= BRIGHTEST else np.uint32
    brightness = np.empty((area.h, area.w, 4), kind)
    brightness[:1] = (*light_range.ambient[::-1], 0)
    brightness[1:] = brightness[:1]  # far quicker than repeating four numbers over the whole area
    for light in lights:
        for texture, place in light.textures(area):
            part = area.clip(place)
            added = texture.brightness[slices(part, place)]
            if weight is not None:
                added = (added * weight(light, part)[..., None] + 0.5).astype(kind)
            brightness[slices(part, area)] += added
    if light_range.ceiling < most:
        brightness.clip(0, light_range.ceiling, out=brightness)
    return brightness


def multiply(surface: Surface, brightness: Brightness) -> None:
    """Multiply `surface` by `brightness`, in place.

    `brightness` is the size of the Surface, or is one row, which is used for every row.
    """
    overbright = overbright_passes(brightness, surface.size)
    up_to_one = brightness.clip(0, 255) if overbright else brightness
    surface.blit(_plane(up_to_one, surface.size), (0, 0), None, BLEND_RGB_MULT)
    add_overbright(surface, overbright, surface.get_rect())


def overbright_passes(brightness: Brightness, size: tuple[int, int]) -> list[Surface]:
    """Return the Surfaces with which `add_overbright` applies the light above 255 in `brightness`.

    There is one Surface for each pass, so the list is empty if no value is above 255. Each has the
    (width, height) `size`, and says how much of its own colour each pixel gains, where 255 is all.
    `brightness` is of that size too, or is one row, which is used for every row.
    """
    passes: list[Surface] = []
    peak = int(brightness.max(initial=0))
    while peak > 255:
        if passes:
            brightness = brightness >> 1
        excess = brightness.clip(255, 510).astype(np.uint8)
        excess += 1  # bytes wrap at 256, so 255 to 510 becomes 0 to 255
        passes.append(_plane(excess, size))
        peak >>= 1
    return passes


def add_overbright(surface: Surface, passes: list[Surface], place: Rect) -> None:
    """Brighten the rect `place` of `surface`, in place, by the light that is above 255.

    `passes` are Surfaces of the size of `place`, from `overbright_passes`. For each in turn, a copy
    of the picture is multiplied by it and added to the picture.
    """
    if passes and (part := place.clip(surface.get_clip())):
        for plane in passes:
            extra = surface.subsurface(part).copy()
            extra.blit(plane, place.move(-part.x, -part.y), None, BLEND_RGB_MULT)
            surface.blit(extra, part, None, BLEND_RGB_ADD)


def _plane(brightness: Brightness, size: tuple[int, int]) -> Surface:
    """Convert `brightness`, whose values must be at most 255, to a Surface of `size` to blit.

    `brightness` is either that size already, or is a single row, which is stretched to fill it.
    """
    plane = to_surface(from_channels(brightness))
    return plane if plane.size == size else pygame.transform.scale(plane, size)
