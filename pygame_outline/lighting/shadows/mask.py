"""`ShadowMask`: a shadow as a picture of its darkness, which is cut from a light's texture."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
from pygame import Rect

from ...base.arrays import Bytes
from ...base.rects import slices


class ShadowMask(Protocol):
    """A shadow as a picture of its darkness. It is never changed."""

    @property
    def place(self) -> Rect:
        """The part of the screen that the picture covers."""

    @property
    def patches(self) -> list[Rect]:
        """The parts of `place` that may have any darkness."""

    @property
    def is_hard(self) -> bool:
        """Whether its darkness is everywhere 0 or 255."""

    def darkness(self) -> Bytes:
        """The darkness of each pixel of `place`: 0 keeps all of the light, and 255 none."""


def parts_on(
    area: Rect, shadows: Sequence[ShadowMask]
) -> Iterator[tuple[tuple[slice, slice], Bytes]]:
    """Yield each patch of shadow on `area`, as slices of the area's array and a darkness."""
    for shadow in shadows:
        for patch in shadow.patches:
            if part := area.clip(patch):
                darkness = shadow.darkness()[slices(part, shadow.place)]
                yield slices(part, area), darkness


def darkness_on(area: Rect, shadows: Sequence[ShadowMask]) -> Bytes:
    """The darkest of the shadows at each pixel of `area`. The result is for reading only."""
    if len(shadows) == 1 and shadows[0].place.contains(area):
        return shadows[0].darkness()[slices(area, shadows[0].place)]
    darkest = np.zeros((area.h, area.w), np.uint8)
    for where, darkness in parts_on(area, shadows):
        here = darkest[where]
        np.maximum(here, darkness, out=here)
    return darkest
