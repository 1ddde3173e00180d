"""The plain rule: add up the light on an area, and multiply a picture by it.

A blit can only multiply by 0 to 1. Light above that is *glare*: planes that each multiply by 1 to
2, by adding a darkened copy of the picture to itself.
"""

from collections.abc import Callable, Sequence

import numpy as np
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, Rect, Surface

from ..maths.arrays import Floats, from_channels
from ..rects import slices
from ..surfaces.pixels import to_surface
from .sources import Source
from .stamps import BRIGHTEST, Levels

Facing = Callable[[Source, Rect], Floats]  # the share of a light that each pixel of a part takes


def levels_on(
    area: Rect,
    ambient: Sequence[int],
    cap: int,
    sources: Sequence[Source],
    facing: Facing | None = None,
) -> Levels:
    most = 255 + sum(source.peak + 1 for source in sources)
    kind = np.uint16 if most <= BRIGHTEST else np.uint32
    levels = np.empty((area.h, area.w, 4), kind)
    levels[:1] = (*ambient[::-1], 0)
    levels[1:] = levels[:1]  # far quicker than repeating four numbers over the whole area
    for source in sources:
        for stamp, place in source.stamps(area):
            part = area.clip(place)
            light = stamp.levels[slices(part, place)]
            if facing:
                light = (light * facing(source, part)[..., None] + 0.5).astype(kind)
            levels[slices(part, area)] += light
    return levels.clip(0, cap, out=levels) if cap < most else levels


def multiply(surface: Surface, levels: Levels) -> None:
    surface.blit(to_surface(from_channels(levels.clip(0, 255))), (0, 0), None, BLEND_RGB_MULT)
    add_glare(surface, glare_planes(levels), surface.get_rect())


def glare_planes(levels: Levels) -> list[Surface]:
    planes: list[Surface] = []
    peak = int(levels.max(initial=0))
    while peak > 255:
        if planes:
            levels = levels >> 1
        excess = levels.clip(255, 510).astype(np.uint8)
        excess += 1  # which, in bytes, takes 255 away
        planes.append(to_surface(from_channels(excess)))
        peak >>= 1
    return planes


def add_glare(surface: Surface, planes: list[Surface], place: Rect) -> None:
    if planes and (part := place.clip(surface.get_clip())):
        for plane in planes:
            extra = surface.subsurface(part).copy()
            extra.blit(plane, place.move(-part.x, -part.y), None, BLEND_RGB_MULT)
            surface.blit(extra, part, None, BLEND_RGB_ADD)
