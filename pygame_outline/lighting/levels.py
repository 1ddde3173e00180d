"""The plain rule: add up the light on an area, and multiply a picture by it.

A blit can only multiply by 0 to 1. Light above that is *glare*: planes that each multiply by 1 to
2, by adding a darkened copy of the picture to itself.
"""

from collections.abc import Callable, Sequence

import numpy as np
import pygame
from pygame import Rect, Surface

from ..arguments import RGBA
from ..maths.arrays import Floats, from_channels
from ..rects import slices
from ..surfaces import to_surface
from .stamps import BRIGHTEST, Levels, Source

Facing = Callable[[Source, Rect], Floats]  # the share of a light that each pixel of a part takes


def levels_on(
    area: Rect, ambient: RGBA, sources: Sequence[Source], facing: Facing | None = None
) -> Levels:
    most = 255 * (1 + sum(source.beam.intensity + 1 for source in sources))
    kind = np.uint16 if most <= BRIGHTEST else np.uint32
    levels = np.empty((area.h, area.w, 4), kind)
    levels[:1] = (*ambient[2::-1], 0)
    levels[1:] = levels[:1]  # far quicker than repeating four numbers over the whole area
    for source in sources:
        for stamp, place in source.stamps(area):
            part = area.clip(place)
            light = stamp.levels[slices(part, place)]
            if facing:
                light = (light * facing(source, part)[..., None] + 0.5).astype(kind)
            levels[slices(part, area)] += light
    return levels


def multiply(surface: Surface, levels: Levels) -> None:
    surface.blit(_plane(levels), (0, 0), None, pygame.BLEND_RGB_MULT)
    add_glare(surface, glare_planes(levels), (0, 0))


def glare_planes(levels: Levels) -> list[Surface]:
    planes: list[Surface] = []
    peak = min(int(levels.max(initial=0)), BRIGHTEST)
    while peak > 255:
        if planes:
            levels = levels >> 1
        planes.append(_plane(np.maximum(levels, 255) - 255))
        peak >>= 1
    return planes


def add_glare(surface: Surface, planes: list[Surface], topleft: tuple[int, int]) -> None:
    for plane in planes:
        part = surface.get_clip().clip(topleft, plane.get_size())
        if part:
            extra = surface.subsurface(part).copy()
            extra.blit(
                plane, (topleft[0] - part.x, topleft[1] - part.y), None, pygame.BLEND_RGB_MULT
            )
            surface.blit(extra, part, None, pygame.BLEND_RGB_ADD)


def _plane(levels: Levels) -> Surface:
    return to_surface(from_channels(np.minimum(levels, 255)))
