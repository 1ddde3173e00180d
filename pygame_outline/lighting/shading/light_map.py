"""The fast path beside `levels`: the light on an area, added up by blits and then reused."""

import math
from collections.abc import Sequence

import numpy as np
import pygame
from pygame import BLEND_RGB_ADD, BLEND_RGB_MIN, BLEND_RGB_MULT, Rect, Surface

from ...base.arrays import ALPHA, channels_of, pack
from ...base.rects import disjoint_cover
from ...base.surfaces import to_surface
from .brightness import Base, add_glare, glare_planes, levels_on
from .sources import Source

CELL = 16  # pixels, so that a cell's row of 64 channels packs into one 64-bit number


class LightMap:
    """Blits add up to 255 and no further. Only the cells that got there are given glare."""

    def __init__(self, area: Rect, base: Base, sources: Sequence[Source]) -> None:
        self.area, self._sources = area, sources
        self._boxes = boxes = [source.beam.box for source in sources]
        (red, green, blue), cap = base
        rows, columns = math.ceil(area.h / CELL), math.ceil(area.w / CELL)
        pixels = np.full((rows * CELL, columns * CELL), pack((red, green, blue, 0)), np.uint32)
        self._surface = to_surface(pixels)

        cells = channels_of(pixels).reshape(rows, CELL, columns, 4 * CELL)
        peaks = np.zeros((rows, columns, 4 * CELL), np.uint8)
        for index, source in enumerate(sources):
            may_saturate = False
            if cap > 255:
                so_far = boxes[index].collidelistall(boxes[: index + 1])
                added = sum(sources[i].beam.tone.peak for i in so_far)
                may_saturate = max(base.ambient) + added > 255
            for stamp, place in source.stamps(area):
                added_to = self._surface.blit(
                    stamp.surface, place.move(-area.x, -area.y), None, BLEND_RGB_ADD
                )
                if may_saturate:  # looked at now, while the pixels are in the processor's cache
                    down = slice(added_to.top // CELL, -(-added_to.bottom // CELL))
                    across = slice(added_to.left // CELL, -(-added_to.right // CELL))
                    np.maximum.reduce(cells[down, :, across], axis=1, out=peaks[down, across])

        if cap < 255:
            self._surface.fill((cap,) * 3, None, BLEND_RGB_MIN)

        self._glaring: list[Rect] = []
        if cap > 255:
            saturated = np.packbits(peaks == 255).view(np.uint64).reshape(rows, columns) != 0
            patches = pygame.mask.from_surface(to_surface(saturated * ALPHA)).get_bounding_rects()
            self._glaring = [
                Rect([CELL * length for length in patch]).move(area.topleft).clip(area)
                for patch in disjoint_cover(patches)
            ]
        self._glare = [
            glare_planes(levels_on(part, base, self.sources_on(part)), part.size)
            for part in self._glaring
        ]

    def sources_on(self, area: Rect) -> list[Source]:
        return list(map(self._sources.__getitem__, area.collidelistall(self._boxes)))

    def shade(self, surface: Surface, area: Rect) -> None:
        """Light a Surface that covers `area` of the world, as far as the map does."""
        surface.blit(self._surface, self.area.move(-area.x, -area.y), None, BLEND_RGB_MULT)
        if self._glaring:
            for index in area.collidelistall(self._glaring):
                add_glare(surface, self._glare[index], self._glaring[index].move(-area.x, -area.y))
