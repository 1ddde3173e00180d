"""`Standing`: all that a light needs to know of an upright picture, in order to light it.

An *upright* picture, such as a tree, stands on a rect of the ground and is lit as that ground is.
"""

import math
from typing import NamedTuple

from pygame import FRect, Rect

SAMPLE_SPACING = 32  # pixels of the world, at most, between samples of a wide footprint's light
LARGEST_MEASURED = 1024  # pixels a side. Of a larger footprint, only the middle is looked at.


class Standing(NamedTuple):
    """Where an upright picture stands, and how tall it is.

    `footprint` is the ground that it stands on. `frame_height` is the height of its art, without
    the outline. `is_solid` says whether the footprint blocks lamps.

    Lengths are in screen pixels, which are world pixels times the zoom that the picture is lit at.
    A sprite is lit at a zoom of 1, so it gives them in world pixels.
    """

    footprint: FRect
    frame_height: float
    is_solid: bool

    def sample_xs(self, area: Rect, spacing: float) -> list[float]:
        """Return the screen columns at which to sample the light, from left to right.

        A footprint no wider than `spacing` has one sample, in its middle. A wider one has samples
        at even steps of at most `spacing`, from edge to edge. Those that the picture, which covers
        `area`, doesn't need are left out.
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
        """Return a rect of the whole pixels in the footprint that are within `width / 2` of `x`.

        `x` is a screen column. The rect is at least one pixel wide and high, even if the footprint
        is thinner than that. Of a very deep footprint, it has only the middle 1,024 rows.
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
