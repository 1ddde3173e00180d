"""`ShadowMask`: a shadow as a picture of its darkness, which is cut from a light's texture."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from pygame import Rect

from ...base.arrays import Bytes
from ...base.rects import slices


class ShadowMask(Protocol):
    """A value that is never changed, and is drawn only when it is needed."""

    @property
    def place(self) -> Rect:
        """On the screen."""

    @property
    def is_hard(self) -> bool:
        """Whether its darkness is everywhere 0 or 255."""

    def darkness(self) -> Bytes:
        """For each pixel of `place`: 0 keeps all of the light, and 255 none."""


def darkness_on(area: Rect, shadows: Sequence[ShadowMask]) -> Bytes:
    """Where shadows overlap, the darkest alone counts. The result is for reading only."""
    if len(shadows) == 1 and shadows[0].place.contains(area):
        return shadows[0].darkness()[slices(area, shadows[0].place)]
    darkness = np.zeros((area.h, area.w), np.uint8)
    for shadow in shadows:
        if part := area.clip(place := shadow.place):
            here = darkness[slices(part, area)]
            np.maximum(here, shadow.darkness()[slices(part, place)], out=here)
    return darkness
