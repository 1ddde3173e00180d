"""An x-ray's picture: rings and a fill, kept only where something covers them."""

from collections.abc import Sequence

import numpy as np
from pygame import Rect, Surface

from ..maths.arrays import alpha_of, with_alpha
from ..maths.compose import over
from ..maths.stroke import Stroke
from ..rects import slices
from ..surfaces.pixels import to_surface
from .art import Art
from .collage import Piece
from .look import Look
from .render import picture_of
from .tint import filled


def see_through(
    art: Art, look: Look, fills: Sequence[Stroke], area: Rect, covers: Sequence[Piece]
) -> Surface:
    """`area` is where the picture of `art` and `look` lies."""
    pixels = picture_of(art, look).pixels
    for fill in fills:
        pixels = over(pixels, filled(art, look, fill))
    through = np.ones(pixels.shape, np.float32)
    for cover in covers:
        part = area.clip(cover.area)
        alpha = alpha_of(cover.art.pixels[slices(part, cover.area)])
        through[slices(part, area)] *= 1 - (alpha >= 128) * np.float32(cover.opacity / 255)
    return to_surface(with_alpha(pixels, alpha_of(pixels) * (1 - through)))
