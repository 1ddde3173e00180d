"""The fast path beside `brightness`: the light on an area, added up by blits and then reused."""

import math
from collections.abc import Sequence

import numpy as np
import pygame
from pygame import BLEND_RGB_ADD, BLEND_RGB_MIN, BLEND_RGB_MULT, Rect, Surface

from ...base.arrays import ALPHA, channels_of, pack
from ...base.rects import disjoint_cover
from ...base.surfaces import to_surface
from .brightness import LightRange, add_overbright, brightness_on, overbright_passes
from .screen_light import ScreenLight

CELL = 16  # pixels, so that a cell's row of 64 channels packs into one 64-bit number


class LightMap:
    """Blits add up to 255 and no further. Only cells that got there get overbright passes."""

    def __init__(self, area: Rect, light_range: LightRange, lights: Sequence[ScreenLight]) -> None:
        self.area, self._lights = area, lights
        self._boxes = boxes = [light.box for light in lights]
        (red, green, blue), ceiling = light_range
        rows, columns = math.ceil(area.h / CELL), math.ceil(area.w / CELL)
        pixels = np.full((rows * CELL, columns * CELL), pack((red, green, blue, 0)), np.uint32)
        self._surface = to_surface(pixels)

        cells = channels_of(pixels).reshape(rows, CELL, columns, 4 * CELL)
        peaks = np.zeros((rows, columns, 4 * CELL), np.uint8)
        for index, light in enumerate(lights):
            may_saturate = False
            if ceiling > 255:
                so_far = boxes[index].collidelistall(boxes[: index + 1])
                added = sum(lights[i].color.peak for i in so_far)
                may_saturate = max(light_range.ambient) + added > 255
            for texture, place in light.textures(area):
                added_to = self._surface.blit(
                    texture.surface, place.move(-area.x, -area.y), None, BLEND_RGB_ADD
                )
                if may_saturate:  # looked at now, while the pixels are in the processor's cache
                    down = slice(added_to.top // CELL, -(-added_to.bottom // CELL))
                    across = slice(added_to.left // CELL, -(-added_to.right // CELL))
                    np.maximum.reduce(cells[down, :, across], axis=1, out=peaks[down, across])

        if ceiling < 255:
            self._surface.fill((ceiling,) * 3, None, BLEND_RGB_MIN)

        self._overbright_areas: list[Rect] = []
        if ceiling > 255:
            saturated = np.packbits(peaks == 255).view(np.uint64).reshape(rows, columns) != 0
            patches = pygame.mask.from_surface(to_surface(saturated * ALPHA)).get_bounding_rects()
            self._overbright_areas = [
                Rect([CELL * length for length in patch]).move(area.topleft).clip(area)
                for patch in disjoint_cover(patches)
            ]
        self._overbright = [
            overbright_passes(brightness_on(part, light_range, self.lights_on(part)), part.size)
            for part in self._overbright_areas
        ]

    def lights_on(self, area: Rect) -> list[ScreenLight]:
        return list(map(self._lights.__getitem__, area.collidelistall(self._boxes)))

    def shade(self, surface: Surface, area: Rect) -> None:
        """Light a Surface that covers `area`, as far as the map does."""
        surface.blit(self._surface, self.area.move(-area.x, -area.y), None, BLEND_RGB_MULT)
        if self._overbright_areas:
            for index in area.collidelistall(self._overbright_areas):
                add_overbright(
                    surface,
                    self._overbright[index],
                    self._overbright_areas[index].move(-area.x, -area.y),
                )
