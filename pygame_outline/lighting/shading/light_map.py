"""`LightMap`: the light on an area, added up by blits and then reused for the sprites on it.

It is the fast way to the result that `brightness` gives. Areas are in screen pixels.
"""

import math
from collections.abc import Sequence

import numpy as np
from pygame import BLEND_RGB_ADD, BLEND_RGB_MIN, BLEND_RGB_MULT, Rect, Surface

from ...base.arrays import channels_of, pack
from ...base.rects import disjoint_cover
from ...base.surfaces import to_mask, to_surface
from .brightness import LightRange, add_overbright, brightness_on, overbright_passes
from .screen_light import ScreenLight

CELL = 16  # pixels, so that a cell's row of 64 channels packs into one 64-bit number


class LightMap:
    """The sum of the ambient light and all the lights on `area`.

    Blits add up to 255, which is full light, and no further. To allow brighter light, the area is
    divided into square *cells*. Those in which a channel reached 255 are added up again with numpy,
    and get extra blits.

    A light's *box* is the rect outside which it lights nothing, and its *textures* are pictures of
    the colour that it adds. Its *peak* is its brightest channel at full strength.
    """

    def __init__(self, area: Rect, light_range: LightRange, lights: Sequence[ScreenLight]) -> None:
        self.area, self._lights = area, lights
        self._boxes = [light.box for light in lights]
        (red, green, blue), ceiling = light_range
        rows, columns = math.ceil(area.h / CELL), math.ceil(area.w / CELL)
        ambient = pack((red, green, blue, 0))
        self._pixels = np.full((rows * CELL, columns * CELL), ambient, np.uint32)
        self._surface = to_surface(self._pixels)
        # For each cell, the greatest value so far in each channel of each of its columns.
        self._peaks = np.zeros((rows, columns, 4 * CELL), np.uint8)

        for index, light in enumerate(lights):
            self._add(light, ceiling > 255 and self._most_after(index, light_range) > 255)
        if ceiling < 255:
            self._surface.fill((ceiling,) * 3, None, BLEND_RGB_MIN)

        self._overbright_areas = self._saturated_areas() if ceiling > 255 else []
        self._overbright = [
            overbright_passes(brightness_on(part, light_range, self.lights_on(part)), part.size)
            for part in self._overbright_areas
        ]

    def _add(self, light: ScreenLight, may_saturate: bool) -> None:
        """Add `light` to the map, by blitting its textures.

        `may_saturate` says that the sum may pass 255, and that the excess is wanted. Then the
        greatest values in the cells that the light touches are stored in `_peaks`, so that the
        cells which reached 255 can be found.
        """
        for texture, place in light.textures(self.area):
            corner = place.x - self.area.x, place.y - self.area.y
            added_to = self._surface.blit(texture.surface, corner, None, BLEND_RGB_ADD)
            if may_saturate:  # looked at now, while the pixels are in the processor's cache
                self._note_peaks(added_to)

    def _most_after(self, index: int, light_range: LightRange) -> int:
        """Return an upper bound for any channel in the box of light `index`, once it is added.

        `index` is the light's place in the map's list. `light_range` holds the least and the most
        light that a pixel can get, and only the least, its `ambient` colour, is used here.

        The bound is the sum of `ambient`'s brightest channel, the peak of light `index`, and the
        peak of each earlier light whose box overlaps its box. If that is at most 255, this light
        can't take any cell past full light, so its cells need no checking.
        """
        overlapping = self._boxes[index].collidelistall(self._boxes[: index + 1])
        return max(light_range.ambient) + sum(self._lights[i].color.peak for i in overlapping)

    def _note_peaks(self, part: Rect) -> None:
        """Store in `_peaks` the greatest channel values of each cell that the rect `part` touches.

        `part` is measured from the map's top left. `_saturated_areas` reads `_peaks` to find the
        cells that reached 255.
        """
        rows, columns, _ = self._peaks.shape
        cells = channels_of(self._pixels).reshape(rows, CELL, columns, 4 * CELL)
        down = slice(part.top // CELL, math.ceil(part.bottom / CELL))
        across = slice(part.left // CELL, math.ceil(part.right / CELL))
        np.maximum.reduce(cells[down, :, across], axis=1, out=self._peaks[down, across])

    def _saturated_areas(self) -> list[Rect]:
        """Return rects that don't overlap, and cover every cell in which a channel reached 255.

        The rects are in screen pixels, within `area`. Only the cells that were checked as the
        lights were added count. Those are the ones whose true sum may be over 255.
        """
        # A bit for each of a cell's 64 peaks, so that one comparison tests them all.
        bits = np.packbits(self._peaks == 255).view(np.uint64).reshape(self._peaks.shape[:2])
        saturated = to_mask(bits != 0)
        return [
            Rect([CELL * length for length in cells]).move(self.area.topleft).clip(self.area)
            for cells in disjoint_cover(saturated.get_bounding_rects())
        ]

    def lights_on(self, area: Rect) -> list[ScreenLight]:
        """Return those of the map's lights whose boxes touch `area`."""
        return list(map(self._lights.__getitem__, area.collidelistall(self._boxes)))

    def shade(self, surface: Surface, area: Rect) -> None:
        """Light `surface`, which shows `area`, in place. Any part outside the map is left alone."""
        surface.blit(self._surface, self.area.move(-area.x, -area.y), None, BLEND_RGB_MULT)
        if self._overbright_areas:
            for index in area.collidelistall(self._overbright_areas):
                add_overbright(
                    surface,
                    self._overbright[index],
                    self._overbright_areas[index].move(-area.x, -area.y),
                )
