"""From an `Outline`, whose lengths are the game's, to a `ScaledOutline` in one picture's pixels."""

import cmath
import math
from functools import lru_cache
from typing import NamedTuple

from .outline import Outline
from .scaled_outline import ScaledOutline, make_scaled_outline

# Lengths are rounded, so that settings that change smoothly come back to cached pictures.
LENGTH_STEPS = 256  # steps in a pixel. Alpha has none finer.
RESAMPLED_STEPS = 8  # for a length that depends on how the picture is zoomed afterwards
OFFSET_STEPS = 4


class Scale(NamedTuple):
    """The picture that outlines are drawn on. Lengths here are in that picture's pixels."""

    art_pixel: float = 1  # the length of one pixel of the art
    soft_art_pixel: float = 1  # the same for soft outlines, which differs if the art is stretched
    screen_pixel: float = 1  # the length that ends up as one pixel on screen
    angle: float | None = None  # by which it will be turned; None if it is shown as it is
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
    """`length` units in the picture's pixels. Shrinking stops at one pixel on screen."""
    if not length:
        return 0
    scaled = max(length * unit, min(length, 1) * scale.screen_pixel)
    if scale.is_pixel_art and not length % 1:
        return int(scaled + 0.5)
    follows_screen = unit == scale.screen_pixel or scaled > length * unit
    steps = RESAMPLED_STEPS if follows_screen and scale.screen_pixel != 1 else LENGTH_STEPS
    return round(scaled * steps) / steps


def _offset(offset: tuple[int, int], unit: float, scale: Scale) -> tuple[float, float]:
    dx, dy = (math.copysign(_length(abs(each), unit, scale), each) for each in offset)
    if scale.angle is None:
        return round(dx), round(dy)
    steps = 1 if scale.is_pixel_art else OFFSET_STEPS
    # Turned back by as much as the picture will be turned, it keeps its direction on screen.
    turned = complex(dx, dy) * cmath.rect(steps, math.radians(scale.angle))
    return round(turned.real) / steps, round(turned.imag) / steps
