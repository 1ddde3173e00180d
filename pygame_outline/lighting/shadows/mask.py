"""`ShadowMask`: a shadow as a picture of its darkness, which is cut from a light's texture."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
from pygame import Rect

from ...base.arrays import Bytes
from ...base.rects import slices


class ShadowMask(Protocol):
    """A shadow as an immutable picture, which says how dark each pixel is."""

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
    """Yield (where, darkness) for each piece of the `shadows` that lies on `area` of the screen.

    A piece is one of a shadow's `patches`, the rects in which it may be dark, cropped to `area`.
    `where` is its (rows, columns) in an array that covers `area`. `darkness` is for those pixels,
    from 0 for no shadow to 255 for no light.
    """
    for shadow in shadows:
        for patch in shadow.patches:
            if part := area.clip(patch):
                darkness = shadow.darkness()[slices(part, shadow.place)]
                yield slices(part, area), darkness


def darkness_on(area: Rect, shadows: Sequence[ShadowMask]) -> Bytes:
    """Return the darkest of the `shadows` at each pixel of `area`, from 0 (none) to 255.

    The result may be a view of a cached array, so don't change it.
    """
    if len(shadows) == 1 and shadows[0].place.contains(area):
        return shadows[0].darkness()[slices(area, shadows[0].place)]
    darkest = np.zeros((area.h, area.w), np.uint8)
    for where, darkness in parts_on(area, shadows):
        here = darkest[where]
        np.maximum(here, darkness, out=here)
    return darkest
