"""An outline's settings as plain values, and the `Stroke` that they give at some scale."""

import cmath
import math
from functools import lru_cache
from typing import NamedTuple

from .kernel import Kernel
from .scaled_outline import Paint, Stroke, make_stroke

# Lengths are rounded, so that settings that change smoothly come back to cached pictures.
LENGTH_STEPS = 256  # steps in a pixel. Alpha has none finer.
RESAMPLED_STEPS = 8  # for a length that depends on how the picture is zoomed afterwards
OFFSET_STEPS = 4


class Ring(NamedTuple):
    """One `Outline`, with its lengths in the units that the game gave."""

    paint: int | Paint  # an int is one packed colour
    kernel: Kernel
    thickness: float
    gap: float
    softness: float
    offset: tuple[int, int] | None
    side: str
    threshold: int | None
    holes: bool
    in_screen_units: bool
    lit: bool
    reach: float  # an upper bound on its size, for a quick check against the limits
    has_direction: bool  # its edges or its paint face one way on screen, however the art is turned
    is_round: bool  # on smooth art


class Scale(NamedTuple):
    """The picture that rings are drawn on. Lengths here are in that picture's pixels."""

    art_pixel: float = 1  # the length of one pixel of the art
    soft_art_pixel: float = 1  # the same for soft rings, which differs if the art is stretched
    screen_pixel: float = 1  # the length that ends up as one pixel on screen
    angle: float | None = None  # by which it will be turned; None if it is shown as it is
    is_pixel_art: bool = False


UNSCALED = Scale()


@lru_cache(64)
def strokes_at(rings: tuple[Ring, ...], scale: Scale) -> tuple[Stroke, ...]:
    return tuple([_stroke_at(ring, scale) for ring in rings])


def _stroke_at(ring: Ring, scale: Scale) -> Stroke:
    if ring.in_screen_units:
        unit = scale.screen_pixel
    else:
        unit = scale.soft_art_pixel if ring.softness else scale.art_pixel
    thickness = _length(ring.thickness, unit, scale)
    if ring.kernel.metric == "shader":
        reach = int(thickness + 0.5)
        return make_stroke(
            ring.paint, ring.kernel, 0, reach, threshold=ring.threshold, zoom=unit, lit=ring.lit
        )
    gap, softness = _length(ring.gap, unit, scale), _length(ring.softness, unit, scale)
    if ring.side == "outside":
        start = gap
    elif ring.side == "inside":
        start = -gap - thickness
    else:
        half = _length(ring.thickness / 2, unit, scale) if scale.is_pixel_art else thickness / 2
        start, thickness = gap - half, 2 * half
    stop, offset = start + thickness, None
    if ring.offset:
        offset = _offset(ring.offset, unit, scale)
        if softness > max(stop, 0):  # then the extra width of the fade is centred on the edge
            stop = (max(stop, 0) + softness) / 2
    return make_stroke(
        ring.paint, ring.kernel, start, stop, softness, offset,
        ring.threshold, ring.holes, unit, ring.lit,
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
