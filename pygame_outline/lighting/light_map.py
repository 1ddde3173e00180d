"""The fast path beside `levels`: the light on an area, added up by blits and then reused."""

from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Rect, Surface

from ..arguments import RGBA
from ..maths.arrays import channels_of
from ..rects import disjoint_cover, slices
from ..surfaces import to_surface
from .levels import add_glare, glare_planes, levels_on
from .stamps import Source

CELL = 16


class LightMap:
    """Blits add up to 255 and no further. Only the cells that got there are added up in full."""

    def __init__(
        self, area: Rect, ambient: RGBA, sources: Sequence[Source], before: "LightMap | None"
    ) -> None:
        self.area = area
        self._ambient = ambient
        fill = (*ambient[:3], 0)
        if before and before.area.size == area.size and before._ambient == ambient:
            self._pixels, self._base = before._pixels, before._base  # type: ignore[has-type]
            for stale in before._lit:  # type: ignore[has-type]
                self._base.fill(fill, stale)
        else:
            self._pixels = np.empty(
                [-(-side // CELL) * CELL for side in area.size[::-1]], np.uint32
            )
            self._base = to_surface(self._pixels)
            self._base.fill(fill)
        self._lit = [
            self._base.blit(stamp.surface, place.move(-area.x, -area.y), None, pygame.BLEND_RGB_ADD)
            for source in sources
            for stamp, place in source.stamps(area)
        ]
        boxes = [source.box for source in sources]
        self._glaring = self._saturated_parts()
        self._glare = [
            glare_planes(levels_on(part, ambient, [sources[i] for i in part.collidelistall(boxes)]))
            for part in self._glaring
        ]

    def shade(self, surface: Surface, area: Rect, x: int, y: int) -> None:
        """Light `area` of the world on a Surface whose top left is at (x, y)."""
        surface.blit(self._base, self.area.move(-x, -y), None, pygame.BLEND_RGB_MULT)
        for index in area.collidelistall(self._glaring):
            part = self._glaring[index]
            add_glare(surface, self._glare[index], (part.x - x, part.y - y))

    def _saturated_parts(self) -> list[Rect]:
        if not self._lit:
            return []
        rows, columns = (side // CELL for side in self._pixels.shape)
        by_row = channels_of(self._pixels).reshape(rows, CELL, -1).max(axis=1)
        saturated = (by_row == 255).reshape(rows, columns, -1).any(axis=2)
        grid = Rect(0, 0, columns, rows)
        marks = np.zeros(saturated.shape, np.uint32)
        for lit in self._lit:  # an ambient of 255 saturates everywhere, but only lights pass it
            cells = slices(
                Rect(lit.x // CELL, lit.y // CELL, lit.w // CELL + 2, lit.h // CELL + 2), grid
            )
            marks[cells] = saturated[cells] * np.uint32(0xFF000000)
        patches = disjoint_cover(pygame.mask.from_surface(to_surface(marks)).get_bounding_rects())
        return [
            Rect([CELL * length for length in patch]).move(self.area.topleft) for patch in patches
        ]
