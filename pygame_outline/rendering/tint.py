"""The stages that tint and flash the art, and leave its outlines as they are.

A *tint* is a colour that multiplies the art. A *flash* is a colour that covers the art, with its
alpha as its strength. To apply them, an outlined picture is drawn as `Parts`, which keep the art
and the outlines on separate Surfaces.

A *stage* is one step of the renderer: a tuple of a pure function and its settings, which is run as
`function(input, *settings)` and whose result can be cached. An `OutlinePass` holds the outlines to
draw, and says whether the art is shown and whether it will be lit.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, BLEND_RGB_SUB, Surface

from ..base.arguments import RGBA
from ..base.arrays import ALPHA, RGB, alpha_of, grey, padded
from ..base.surfaces import to_surface, view_of
from .outline_pass import OutlinePass, painted
from .picture import Picture
from .runner import Stage, quick

WHITE, NO_FLASH = (255, 255, 255, 255), (0, 0, 0, 0)


class Parts(NamedTuple):
    """An outlined picture, split into Surfaces (*planes*) so that the art alone can be recoloured.

    The picture's colour is `art * share + outlines`. Every plane has the whole picture's alpha.

    art: the art's colours.
    share: a grey level for how much of each pixel's colour comes from the art. White is all of it.
    outlines: the colour that the outlines add.
    lit_art, lit_outlines: `art` and `outlines`, but black where light must not act. Each may be
        None if light acts on all of it.
    """

    art: Surface
    share: Surface
    outlines: Surface
    lit_art: Surface | None
    lit_outlines: Surface | None

    def with_each_plane(self, change: Callable[..., Surface], *settings: object) -> "Parts":
        """Return new `Parts`, made by calling `change(plane, *settings)` on a copy of each plane.

        `change` takes a Surface and returns one, as a flip or a resize does.
        """
        # Copies, since reading a plane locks it, and another thread may need to blit it.
        return Parts._make([plane and change(plane.copy(), *settings) for plane in self])

    @property
    def nbytes(self) -> int:
        return 4 * self.art.width * self.art.height * sum(plane is not None for plane in self)


def coloring_stage(tint: RGBA, flash: RGBA | None, outline_pass: OutlinePass) -> Stage | None:
    """Return the stage that applies `tint` and `flash` to `Parts`, and joins them into one picture.

    Return None if they would change nothing, or if `outline_pass` doesn't show the art. The caller
    then needn't draw the picture in parts.
    """
    has_flash = flash is not None and flash[3] > 0
    if not (outline_pass.show_art and (has_flash or tint[:3] != WHITE[:3])):
        return None
    if has_flash:
        return _quick_tint_and_flash, tint, flash, outline_pass.for_light
    return _tint_and_flash, tint, NO_FLASH, outline_pass.for_light


def draw_in_parts(art: Picture, outline_pass: OutlinePass) -> Parts:
    """Draw the outlines, but keep the art apart from them, so that it can be tinted or flashed.

    The result holds Surfaces of the outlined picture's size. `art` is the art's colours, `outlines`
    is the colour that the outlines add, and `share` is a grey level for how much of each pixel
    comes from the art. `lit_art` and `lit_outlines` are copies of the first two that are black
    where light must not act. Each may be None if light acts on all of it, and both are None if the
    picture won't be lit.
    """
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
        of_art = colors.copy()
        rest = to_surface(planes[plane]).copy()
        of_art.blit(share, (0, 0), None, BLEND_RGB_MULT)
        rest.blit(of_art, (0, 0), None, BLEND_RGB_SUB)
        return colors, rest

    colors, all_outlines = art_and_outlines(0)
    lit_art, lit_outlines = art_and_outlines(-1) if len(planes) > 1 else (None, None)
    return Parts(colors, share, all_outlines, lit_art if art.lightable else None, lit_outlines)


def _tint_and_flash(parts: Parts, tint: RGBA, flash: RGBA, for_light: bool) -> Picture:
    """The stage that multiplies the art by `tint`, mixes in `flash`, and adds the outlines back.

    The tint's alpha is ignored. `for_light` says that the picture will be lit. If there is then a
    flash, or another part that must stay bright in the dark, the result has a `lightable`: a copy
    that holds only the colour that light acts on. Otherwise its `lightable` is None.
    """
    mix = flash[3]
    multiplier = [(level * (255 - mix) + 127) // 255 for level in tint[:3]]
    lightable = None
    if for_light and (mix or parts.lit_outlines):
        lit_art = _multiplied(parts.lit_art or parts.art, multiplier)
        lightable = _joined(lit_art, parts.share, parts.lit_outlines or parts.outlines)
    art = _multiplied(parts.art, multiplier)
    art.fill([(level * mix + 127) // 255 for level in flash[:3]], None, BLEND_RGB_ADD)
    return Picture(_joined(art, parts.share, parts.outlines), lightable)


# For a flash, which is seldom the same for two ticks, where a tint usually lasts. `partial` only
# makes a second function, so that this one alone is marked.
_quick_tint_and_flash = quick(partial(_tint_and_flash))


def _multiplied(art: Surface, color: list[int]) -> Surface:
    art = art.copy()
    art.fill(color, None, BLEND_RGB_MULT)
    return art


def _joined(art: Surface, share: Surface, outlines: Surface) -> Surface:
    """Put the outlines back on the recoloured `art`, in place, and return `art`.

    `share` is a grey level for how much of each pixel's colour comes from the art, where white is
    all of it. `outlines` is the colour that the outlines add. So each pixel becomes
    `art * share + outlines`.
    """
    art.blit(share, (0, 0), None, BLEND_RGB_MULT)
    art.blit(outlines, (0, 0), None, BLEND_RGB_ADD)
    return art
