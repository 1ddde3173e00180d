"""The stages that tint and flash the art, and leave its rings as they are."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, BLEND_RGB_SUB, Surface

from ..arguments import RGBA
from ..maths.arrays import ALPHA, RGB, Pixels, alpha_of, grey, padded
from ..surfaces.pixels import to_surface
from .picture import Picture
from .rings import RingSettings, paint_with_lightable
from .runner import quick

WHITE = (255, 255, 255, 255)


class Colors(NamedTuple):
    tint: RGBA
    flash: RGBA | None
    for_light: bool


class Parts(NamedTuple):
    """An outlined picture taken apart. Its colour is `art * share + rings`.

    Each plane has the whole picture's alpha.
    """

    art: Surface
    share: Surface
    rings: Surface
    lit_rings: Surface | None  # where some rings are unlit: the others

    def with_each_plane(self, change: Callable[..., Surface], settings: object) -> "Parts":
        # Copies, since reading a plane locks it, and another thread may need to blit it.
        return Parts._make([plane and change(plane.copy(), settings) for plane in self])

    @property
    def nbytes(self) -> int:
        return 4 * self.art.width * self.art.height * (3 if self.lit_rings is None else 4)


def paint_parts(art: Picture, rings: RingSettings) -> Parts:
    """`paint_rings`, for a picture that will be tinted or flashed."""
    (pixels, shown), lightable = paint_with_lightable(art, rings)
    if shown is None:
        shown = padded(art.pixels, rings.padding)
    level = alpha_of(shown) * np.uint16(255 * rings.show_art) // np.maximum(alpha_of(pixels), 1)
    alpha = pixels & ALPHA
    share = to_surface(grey(np.minimum(level, 255)) | alpha)
    colors = to_surface(shown & RGB | alpha)
    of_art = colors.copy()
    of_art.blit(share, (0, 0), None, BLEND_RGB_MULT)

    def without_art(whole: Pixels) -> Surface:
        rest = to_surface(whole).copy()
        rest.blit(of_art, (0, 0), None, BLEND_RGB_SUB)
        return rest

    lit_rings = None if lightable is None else without_art(lightable)
    return Parts(colors, share, without_art(pixels), lit_rings)


def colorize(parts: Parts, colors: Colors) -> Picture:
    """Multiply the art by the tint, then mix it toward the flash. Light won't act on the flash."""
    *flash, mix = colors.flash or (0, 0, 0, 0)
    art = parts.art.copy()
    art.fill(
        [(level * (255 - mix) + 127) // 255 for level in colors.tint[:3]], None, BLEND_RGB_MULT
    )
    lightable = None
    if colors.for_light and (mix or parts.lit_rings):
        lightable = _joined(art.copy(), parts.share, parts.lit_rings or parts.rings)
    art.fill([(level * mix + 127) // 255 for level in flash], None, BLEND_RGB_ADD)
    return Picture(_joined(art, parts.share, parts.rings), lightable)


@quick
def colorize_uncached(parts: Parts, colors: Colors) -> Picture:
    """For a flash, which is seldom the same for two ticks. A tint usually lasts."""
    return colorize(parts, colors)


def _joined(art: Surface, share: Surface, rings: Surface) -> Surface:
    art.blit(share, (0, 0), None, BLEND_RGB_MULT)
    art.blit(rings, (0, 0), None, BLEND_RGB_ADD)
    return art
