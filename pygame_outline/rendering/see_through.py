"""An x-ray's picture: rings and a fill, kept only where something covers them."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from pygame import Rect, Surface

from ..base.arrays import alpha_of, with_alpha
from ..base.rects import slices
from ..base.surfaces import to_surface
from ..outlines.body import HALF_OPAQUE
from ..outlines.compose import over
from .collage import Piece
from .picture import Picture


def see_through(layers: Sequence[Picture], area: Rect, covers: Sequence[Piece]) -> Surface:
    """The layers, the top one first, all lie on `area` of the world."""
    pixels = reduce(over, [layer.pixels for layer in layers])
    uncovered = np.ones(pixels.shape, np.float32)
    for cover in covers:
        part = area.clip(cover.area)
        hides = alpha_of(cover.picture.pixels[slices(part, cover.area)]) >= HALF_OPAQUE
        uncovered[slices(part, area)] *= 1 - hides * np.float32(cover.opacity / 255)
    return to_surface(with_alpha(pixels, alpha_of(pixels) * (1 - uncovered)))
