"""The stages that tint and flash the art, and leave its outlines as they are."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, BLEND_RGB_SUB, Surface

from ..base.arguments import RGBA
from ..base.arrays import ALPHA, RGB, alpha_of, grey, padded
from ..base.surfaces import to_surface, view_of
from .outline_pass import OutlinePass, painted
from .picture import Picture
from .runner import Stage, quick

WHITE = (255, 255, 255, 255)


class Colors(NamedTuple):
    tint: RGBA
    flash: RGBA | None
    for_light: bool


class Parts(NamedTuple):
    """An outlined picture taken apart. Its colour is `art * share + outlines`.

    Each plane has the whole picture's alpha.
    """

    art: Surface
    share: Surface
    outlines: Surface
    # The parts of the art and of the outlines that light acts on, where that is not all of them.
    lit_art: Surface | None
    lit_outlines: Surface | None

    def with_each_plane(self, change: Callable[..., Surface], settings: object) -> "Parts":
        # Copies, since reading a plane locks it, and another thread may need to blit it.
        return Parts._make([plane and change(plane.copy(), settings) for plane in self])

    @property
    def nbytes(self) -> int:
        return 4 * self.art.width * self.art.height * sum(plane is not None for plane in self)


def colors_for(tint: RGBA, flash: RGBA | None, outline_pass: OutlinePass) -> Colors | None:
    """None if they would change nothing."""
    if flash is not None and not flash[3]:
        flash = None
    if (flash is None and tint[:3] == WHITE[:3]) or not outline_pass.show_art:
        return None
    return Colors(tint, flash, outline_pass.for_light)


def coloring_stage(colors: Colors) -> Stage:
    """It follows `draw_in_parts`."""
    return tint_and_flash if colors.flash is None else tint_and_flash_uncached, colors


def draw_in_parts(art: Picture, outline_pass: OutlinePass) -> Parts:
    """`draw_outlines`, for a picture that will be tinted or flashed."""
    pixels, shown = painted(art, outline_pass)
    if shown is None:
        shown = padded(
            np.array([art.pixels, view_of(art.lightable or art.surface)]), outline_pass.padding
        )
    # The first plane is the whole, and the last is what light acts on. There may be only one.
    planes, shown = (each if each.ndim == 3 else each[None] for each in (pixels, shown))
    alpha = planes[0] & ALPHA
    level = alpha_of(shown[0]) * np.uint16(255) // np.maximum(alpha_of(alpha), 1)
    share = to_surface(grey(np.minimum(level, 255)) | alpha)

    def art_and_outlines(plane: int) -> tuple[Surface, Surface]:
        colors = to_surface(shown[plane] & RGB | alpha)
        of_art, rest = colors.copy(), to_surface(planes[plane]).copy()
        of_art.blit(share, (0, 0), None, BLEND_RGB_MULT)
        rest.blit(of_art, (0, 0), None, BLEND_RGB_SUB)
        return colors, rest

    colors, all_outlines = art_and_outlines(0)
    lit_art, lit_outlines = art_and_outlines(-1) if len(planes) > 1 else (None, None)
    return Parts(colors, share, all_outlines, art.lightable and lit_art, lit_outlines)


def tint_and_flash(parts: Parts, colors: Colors) -> Picture:
    """Multiply the art by the tint, then mix it toward the flash. Light won't act on the flash."""
    *flash, mix = colors.flash or (0, 0, 0, 0)
    multiplier = [(level * (255 - mix) + 127) // 255 for level in colors.tint[:3]]
    lightable = None
    if colors.for_light and (mix or parts.lit_outlines):
        lit_art = _multiplied(parts.lit_art or parts.art, multiplier)
        lightable = _joined(lit_art, parts.share, parts.lit_outlines or parts.outlines)
    art = _multiplied(parts.art, multiplier)
    art.fill([(level * mix + 127) // 255 for level in flash], None, BLEND_RGB_ADD)
    return Picture(_joined(art, parts.share, parts.outlines), lightable)


@quick
def tint_and_flash_uncached(parts: Parts, colors: Colors) -> Picture:
    """For a flash, which is seldom the same for two ticks. A tint usually lasts."""
    return tint_and_flash(parts, colors)


def _multiplied(art: Surface, color: list[int]) -> Surface:
    art = art.copy()
    art.fill(color, None, BLEND_RGB_MULT)
    return art


def _joined(art: Surface, share: Surface, outlines: Surface) -> Surface:
    art.blit(share, (0, 0), None, BLEND_RGB_MULT)
    art.blit(outlines, (0, 0), None, BLEND_RGB_ADD)
    return art
