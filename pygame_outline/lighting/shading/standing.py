"""`Standing`: all that a light needs to know of an upright picture, in order to light it."""

import math
from typing import NamedTuple

from pygame import FRect, Rect

SAMPLE_SPACING = 32  # pixels of the world, at most, between samples of a wide footprint's light
LARGEST_MEASURED = 1024  # pixels a side. Of a larger footprint, only the middle is looked at.


class Standing(NamedTuple):
    """Where an upright picture stands, and how high it is, in screen pixels."""

    footprint: FRect
    frame_height: float
    is_solid: bool

    def sample_xs(self, area: Rect, spacing: float) -> list[float]:
        """Where to sample the light: at the feet, or at even steps along a wide footprint.

        The steps depend on the footprint alone. Those far from the picture's `area` are left out.
        """
        footprint = self.footprint
        if footprint.w <= spacing:  # as most are
            return [footprint.centerx]
        gaps = math.ceil(footprint.w / max(spacing, 1))
        step = footprint.w / gaps
        # At least two samples are kept, however far the picture is from the footprint.
        first = min(max(math.floor((area.left - footprint.left) / step), 0), gaps - 1)
        last = max(min(math.ceil((area.right - footprint.left) / step), gaps), first + 1)
        return [footprint.left + step * index for index in range(first, last + 1)]

    def pixels_near(self, x: float, width: float) -> Rect:
        """The pixels wholly in the footprint, on a strip of `width` that is centred on `x`.

        Where that is too thin to hold a pixel, the result is one pixel thick.
        """
        footprint = self.footprint
        y = footprint.centery
        left = math.ceil(max(footprint.left, x - width / 2))
        right = math.floor(min(footprint.right, x + width / 2))
        top = math.ceil(max(footprint.top, y - LARGEST_MEASURED / 2))
        bottom = math.floor(min(footprint.bottom, y + LARGEST_MEASURED / 2))
        if left >= right:
            left = math.floor(x)
        if top >= bottom:
            top = math.floor(y)
        return Rect(left, top, max(right - left, 1), max(bottom - top, 1))
