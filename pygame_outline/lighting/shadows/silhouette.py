"""Upright things, and their shadows: each is the thing's silhouette, laid on the ground.

Points are complex numbers here, x + y * 1j. A pixel that is `x` across from the feet and `h` above
them lands at `feet + x * across + h * slant`.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from pygame import Rect

from ...base import arguments
from ...base.arrays import Pixels, grey
from ..light_cache import cached
from ..walls.alpha_mask import AlphaMask
from ..walls.upright import Stance, Upright
from .chunks import Box, parts_of
from .penumbra import blur_width

SHORTEST_SLANT = 0.25
FEWEST_SLANT_STEPS = 32


class Projection(NamedTuple):
    """How a silhouette is laid on a Surface. Places are measured from the pixel of its feet."""

    stance: Stance
    subpixel: complex  # where the feet are in that pixel
    across: complex
    slant: complex
    softness: float
    box: Box  # that holds the shadow


class UprightShadow(NamedTuple):
    """A thing's shadow, or its part on one chunk. It is a `ShadowMask`."""

    place: Rect
    thing: Upright
    projection: Projection
    part: Box  # the same as `place`, but measured from the feet

    @property
    def is_hard(self) -> bool:
        thing = self.thing
        return thing.alpha_mask.is_hard and thing.opacity == 255 and not self.projection.softness

    def pixels(self) -> Pixels:
        return _laid_down(self.thing.alpha_mask, self.thing.opacity, self.projection, self.part)


def slant_of(to_light: tuple[float, float, float], longest: float) -> complex:
    """Where the shadow of a point that is one pixel high falls, given the way to the light."""
    right, down, up = to_light
    away = complex(-right, -down)
    distance = abs(away)
    length = longest if distance >= longest * up else max(distance / up, SHORTEST_SLANT)
    return away * (length / distance)


def shadows_of(
    thing: Upright, light: Any, area: Rect, longest: float, jump: float
) -> list[UprightShadow]:
    """The parts of a thing's shadow that touch `area` of a Surface."""
    zoom = light.zoom
    feet, stance = thing.feet * zoom, thing.stance
    to_light = light.to_light_from(feet.real, feet.imag)
    right, down, _ = to_light
    if abs(right) <= stance.half_width * zoom and abs(down) <= stance.half_depth * zoom:
        return []  # it carries the light
    # Rounding lets a shadow be reused. The slant has enough steps for its tip to move by at most
    # `shadow_jump`, and the feet go to the nearest half pixel.
    steps = max(1 << int(stance.height / jump).bit_length(), FEWEST_SLANT_STEPS)
    slant = slant_of(to_light, longest) * steps
    slant = complex(round(slant.real), round(slant.imag)) / steps
    (x, half_x), (y, half_y) = divmod(round(2 * feet.real), 2), divmod(round(2 * feet.imag), 2)
    projection = _projection(
        stance, complex(half_x, half_y) / 2, slant, zoom, light.shadow_softness
    )
    parts = parts_of(area.move(-x, -y), Rect(projection.box))
    return [UprightShadow(part.move(x, y), thing, projection, tuple(part)) for part in parts]


@lru_cache(1024)
def _projection(
    stance: Stance, subpixel: complex, slant: complex, zoom: float, softness: float
) -> Projection:
    # The footprint is taken for an ellipse. `across` joins the two points where the light grazes
    # it, which gives the thing depth: a shadow from the side is then not a mere line.
    a, b = stance.half_width, stance.half_depth
    normal = slant * (1j if slant.imag <= 0 else -1j)  # a quarter turn, to point rightward
    across = complex(a * normal.real, b * b * normal.imag / a)
    across /= math.hypot(a * normal.real, b * normal.imag)
    across, slant = across * zoom, slant * zoom

    ends = [subpixel + x * across for x in (stance.left, stance.left + stance.width)]
    corners = *ends, *(end + stance.height * slant for end in ends)
    xs, ys = sorted(each.real for each in corners), sorted(each.imag for each in corners)
    margin, most = softness / 2, arguments.FARTHEST / 2
    left, top = (math.floor(max(each[0] - margin, -most)) for each in (xs, ys))
    right, bottom = (math.ceil(min(each[-1] + margin, most)) for each in (xs, ys))
    box = left, top, right - left, bottom - top
    return Projection(stance, subpixel, across, slant, softness, box)


@cached()
def _laid_down(alpha_mask: AlphaMask, opacity: int, projection: Projection, part: Box) -> Pixels:
    from PIL import Image, ImageFilter  # here, as it is slow to import and few games need it

    stance, subpixel, across, slant, softness, _ = projection
    blur = blur_width(softness) / 2
    margin = math.ceil(blur)
    area = Rect(part).inflate(2 * margin, 2 * margin)

    # Pillow wants the way back, from the ground to the alpha mask: each of x and h as the three
    # numbers of a * column + b * row + c.
    corner = complex(*area.topleft) - subpixel
    to_x = [_cross(each, slant) / _cross(across, slant) for each in (1, 1j, corner)]
    to_h = [_cross(across, each) / _cross(across, slant) for each in (1, 1j, corner)]
    rows = math.ceil(stance.height)  # the last is squeezed in, if the feet are part way down it
    to_column = to_x[0], to_x[1], to_x[2] - stance.left
    to_row = [-each * rows / stance.height for each in to_h]
    to_row[2] += rows

    alpha = alpha_mask.alpha[:rows]
    sampling = Image.Resampling.NEAREST if alpha_mask.is_hard else Image.Resampling.BILINEAR
    laid = Image.fromarray(alpha).transform(
        area.size, Image.Transform.AFFINE, (*to_column, *to_row), sampling
    )
    if not blur:
        darkness = np.asarray(laid)
    else:
        heights = np.add.outer(
            to_h[1] * (np.arange(area.h) + 0.5), to_h[0] * (np.arange(area.w) + 0.5) + to_h[2]
        )
        blurred = np.asarray(laid.filter(ImageFilter.BoxBlur(blur)))
        # No blur may show on the side that faces the light.
        darkness = (blurred * (heights >= 0))[margin:-margin, margin:-margin]
    if opacity != 255:
        darkness = (darkness * np.uint16(opacity) // 255).astype(np.uint8)
    return grey(~darkness)


def _cross(one: complex, other: complex) -> float:
    return one.real * other.imag - one.imag * other.real
