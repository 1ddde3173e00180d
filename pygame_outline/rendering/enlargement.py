"""Smooth art at a very large zoom is drawn smaller, outlines and all, and then enlarged.

The time to measure an outline is the picture's area times the outline's width. At zoom 60 that
is seconds, and all for a sharp outline round art that is itself a blur.

*Smooth* art is anti-aliased. A *plan* lists the *stages*, or steps of the renderer, that draw a
frame. A plan's *origin* is where the art's top left would be at zoom 1.
"""

import math
from typing import NamedTuple

from pygame import Rect

from .geometry import FrameGeometry
from .runner import Stages
from .transforms import add_border, rotozoom

MOST_ZOOM = 16
MOST_PIXELS = 2048**2


def enlargement_factor(geometry: FrameGeometry, zoom: float) -> int:
    """Return the whole number to divide `zoom` by for outlining, and to enlarge by afterwards.

    `geometry` has the frame's size and its x and y zooms. `zoom` is the one zoom at which the frame
    would otherwise be outlined. A result under 2 means that it should be outlined at that zoom.
    """
    if zoom < 2:
        return 1
    width, height = geometry.size
    most_zoom = min(math.sqrt(MOST_PIXELS / (width * height)), MOST_ZOOM)
    return min(math.ceil(zoom / most_zoom), int(min(geometry.zoom)))  # neither side may lose detail


class Enlargement(NamedTuple):
    """The last step of a plan that drew its picture small: scale it by `factor` about `pivot`.

    `pivot` is the sprite's anchor, as x + y * 1j, measured from the plan's `origin`.
    """

    factor: int
    pivot: complex

    def of(self, box: Rect) -> tuple[Stages, Rect]:
        """Return the stages that enlarge a picture that lies at `box`, and the enlarged box.

        Both boxes are measured from the plan's `origin`.
        """
        factor, pivot = self
        corner = pivot + (complex(*box.topleft) - pivot) * factor
        size = complex(*box.size) * factor
        result = Rect(round(corner.real), round(corner.imag), size.real, size.imag)
        center = corner + size / 2 - complex(*result.topleft)
        return ((add_border,), (rotozoom, 0, factor, result.size, center)), result
