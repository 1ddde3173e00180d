"""The plain rule: add up the light on an area, and multiply a picture by it.

A blit can only multiply by 0 to 1. Light above that is *glare*: planes that each multiply by 1 to
2, by adding a darkened copy of the picture to itself.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pygame
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, Rect, Surface

from ...base.arrays import Floats, from_channels
from ...base.rects import slices
from ...base.surfaces import to_surface
from .screen_light import Beam
from .sources import Source
from .texture import BRIGHTEST, Levels

# Given a light and a part of the area: the share of that light that each pixel takes.
Weight = Callable[[Beam, Rect], Floats]


class Base(NamedTuple):
    """The least and the most light that there is, as levels."""

    ambient: tuple[int, ...]
    cap: int


def levels_on(
    area: Rect, base: Base, sources: Sequence[Source], weight: Weight | None = None
) -> Levels:
    most = 255 + sum(source.beam.tone.peak + 1 for source in sources)
    kind = np.uint16 if most <= BRIGHTEST else np.uint32
    levels = np.empty((area.h, area.w, 4), kind)
    levels[:1] = (*base.ambient[::-1], 0)
    levels[1:] = levels[:1]  # far quicker than repeating four numbers over the whole area
    for source in sources:
        for stamp, place in source.stamps(area):
            part = area.clip(place)
            light = stamp.levels[slices(part, place)]
            if weight is not None:
                light = (light * weight(source.beam, part)[..., None] + 0.5).astype(kind)
            levels[slices(part, area)] += light
    return levels.clip(0, base.cap, out=levels) if base.cap < most else levels


def multiply(surface: Surface, levels: Levels) -> None:
    """`levels` are for each pixel, or are one row that serves for all."""
    glare = glare_planes(levels, surface.size)
    up_to_one = levels.clip(0, 255) if glare else levels
    surface.blit(_plane(up_to_one, surface.size), (0, 0), None, BLEND_RGB_MULT)
    add_glare(surface, glare, surface.get_rect())


def glare_planes(levels: Levels, size: tuple[int, int]) -> list[Surface]:
    planes: list[Surface] = []
    peak = int(levels.max(initial=0))
    while peak > 255:
        if planes:
            levels = levels >> 1
        excess = levels.clip(255, 510).astype(np.uint8)
        excess += 1  # which, in bytes, takes 255 away
        planes.append(_plane(excess, size))
        peak >>= 1
    return planes


def add_glare(surface: Surface, planes: list[Surface], place: Rect) -> None:
    if planes and (part := place.clip(surface.get_clip())):
        for plane in planes:
            extra = surface.subsurface(part).copy()
            extra.blit(plane, place.move(-part.x, -part.y), None, BLEND_RGB_MULT)
            surface.blit(extra, part, None, BLEND_RGB_ADD)


def _plane(levels: Levels, size: tuple[int, int]) -> Surface:
    plane = to_surface(from_channels(levels))
    return plane if plane.size == size else pygame.transform.scale(plane, size)
