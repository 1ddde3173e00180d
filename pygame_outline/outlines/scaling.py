"""Converts an `Outline` to a `ScaledOutline`, whose lengths are in one picture's pixels.

That picture is the art as it is when the outlines are drawn. It may have been zoomed already, and
it may be zoomed further or turned before it reaches the screen.

A `Scale` says how large the picture's pixels are, compared with the original art's and the
screen's. It also gives the angle of any later turn, and says whether the picture is pixel art.
"""

import cmath
import math
from functools import lru_cache
from typing import NamedTuple

from .outline import Outline
from .scaled_outline import ScaledOutline, make_scaled_outline

# Lengths are rounded to these many steps per pixel, so that a setting that changes smoothly repeats
# its values and finds its pictures in the cache.
LENGTH_STEPS = 256  # an 8-bit alpha can't show a finer step
RESAMPLED_STEPS = 8  # for a length that depends on how the picture is zoomed afterwards
OFFSET_STEPS = 4  # for a drop shadow's offset on smooth art that is transformed afterwards


class Scale(NamedTuple):
    """How the picture that outlines are drawn on relates to the original art and to the screen.

    art_pixel: how many of the picture's pixels one pixel of the original art spans.
    soft_art_pixel: the same, for outlines with `softness`. It differs only on stretched art.
    screen_pixel: how many of the picture's pixels end up as one pixel on screen.
    angle: the degrees by which the picture will be turned after it is outlined, or None if it is
        shown as it is.
    is_pixel_art: whether to round whole lengths to whole pixels, which keeps outlines crisp.
    """

    art_pixel: float = 1
    soft_art_pixel: float = 1
    screen_pixel: float = 1
    angle: float | None = None
    is_pixel_art: bool = False


UNSCALED = Scale()


@lru_cache(64)
def scaled_outlines(outlines: tuple[Outline, ...], scale: Scale) -> tuple[ScaledOutline, ...]:
    return tuple([_scaled(outline, scale) for outline in outlines])


def _scaled(outline: Outline, scale: Scale) -> ScaledOutline:
    if outline.units == "screen":
        unit = scale.screen_pixel
    else:
        unit = scale.soft_art_pixel if outline.softness else scale.art_pixel
    thickness = _length(outline.thickness, unit, scale)
    if outline._kernel.metric == "shader":
        reach = int(thickness + 0.5)
        return make_scaled_outline(
            outline._paint,
            outline._kernel,
            0,
            reach,
            threshold=outline.threshold,
            zoom=unit,
            lit=outline.lit,
        )
    gap, softness = _length(outline.gap, unit, scale), _length(outline.softness, unit, scale)
    if outline.side == "outside":
        start = gap
    elif outline.side == "inside":
        start = -gap - thickness
    else:
        half = _length(outline.thickness / 2, unit, scale) if scale.is_pixel_art else thickness / 2
        start, thickness = gap - half, 2 * half
    stop = start + thickness
    offset = None
    if any(outline.offset):
        offset = _offset(outline.offset, unit, scale)
        if softness > max(stop, 0):  # then the extra width of the fade is centred on the edge
            stop = (max(stop, 0) + softness) / 2
    return make_scaled_outline(
        outline._paint, outline._kernel, start, stop, softness, offset,
        outline.threshold, outline.holes, unit, outline.lit,
    )  # fmt: skip


def _length(length: float, unit: float, scale: Scale) -> float:
    """Convert one of an outline's lengths to the picture's pixels, and round it.

    `unit` is how many of the picture's pixels a `length` of 1 spans. So that outlines don't vanish
    from shrunken art, the result is at least one screen pixel, or `length` screen pixels if
    `length` is under 1.

    On pixel art, a whole `length` is rounded to a whole pixel. Any other is rounded to a 256th of a
    pixel, so that cached pictures are reused. But it is rounded to an eighth if it is set by the
    size of a screen pixel, and the picture will be zoomed afterwards.
    """
    if not length:
        return 0
    scaled = max(length * unit, min(length, 1) * scale.screen_pixel)
    if scale.is_pixel_art and not length % 1:
        return int(scaled + 0.5)
    follows_screen = unit == scale.screen_pixel or scaled > length * unit
    steps = RESAMPLED_STEPS if follows_screen and scale.screen_pixel != 1 else LENGTH_STEPS
    return round(scaled * steps) / steps


def _offset(offset: tuple[int, int], unit: float, scale: Scale) -> tuple[float, float]:
    """Convert a drop shadow's (dx, dy) to the picture's pixels. An offset of 1 spans `unit` pixels.

    If `scale.angle` is None, the picture will be shown as it is, and the result is in whole pixels.
    Otherwise the offset is turned the opposite way to that angle, so that the shadow keeps its
    direction on screen. It is then rounded to whole pixels on pixel art, and to quarters of a pixel
    on other art.
    """
    dx, dy = (math.copysign(_length(abs(each), unit, scale), each) for each in offset)
    if scale.angle is None:
        return round(dx), round(dy)
    steps = 1 if scale.is_pixel_art else OFFSET_STEPS
    turned = complex(dx, dy) * cmath.rect(steps, math.radians(scale.angle))
    return round(turned.real) / steps, round(turned.imag) / steps
