"""The plain rule: add up the light on an area, and multiply a picture by it.

A blit can only multiply by 0 to 1. Light above that is *overbright*: passes that each multiply by 1
to 2, by adding a darkened copy of the picture to itself.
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
    """The least and the most light that there is, where 255 is a light of 1."""

    ambient: tuple[int, ...]
    ceiling: int


def brightness_on(
    area: Rect, light_range: LightRange, lights: Sequence[ScreenLight], weight: Weight | None = None
) -> Brightness:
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
    """Light a Surface in place. `brightness` is for each pixel, or is one row that serves all."""
    overbright = overbright_passes(brightness, surface.size)
    up_to_one = brightness.clip(0, 255) if overbright else brightness
    surface.blit(_plane(up_to_one, surface.size), (0, 0), None, BLEND_RGB_MULT)
    add_overbright(surface, overbright, surface.get_rect())


def overbright_passes(brightness: Brightness, size: tuple[int, int]) -> list[Surface]:
    passes: list[Surface] = []
    peak = int(brightness.max(initial=0))
    while peak > 255:
        if passes:
            brightness = brightness >> 1
        excess = brightness.clip(255, 510).astype(np.uint8)
        excess += 1  # which, in bytes, takes 255 away
        passes.append(_plane(excess, size))
        peak >>= 1
    return passes


def add_overbright(surface: Surface, passes: list[Surface], place: Rect) -> None:
    if passes and (part := place.clip(surface.get_clip())):
        for plane in passes:
            extra = surface.subsurface(part).copy()
            extra.blit(plane, place.move(-part.x, -part.y), None, BLEND_RGB_MULT)
            surface.blit(extra, part, None, BLEND_RGB_ADD)


def _plane(brightness: Brightness, size: tuple[int, int]) -> Surface:
    plane = to_surface(from_channels(brightness))
    return plane if plane.size == size else pygame.transform.scale(plane, size)
