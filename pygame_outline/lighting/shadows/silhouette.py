"""Upright things, and their shadows: each is the thing's silhouette, laid on the ground.

Points are complex numbers here, x + y * 1j. A pixel that is `x` across from the feet and `h` above
them lands at `feet + x * across + h * slant`.
"""

import math
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from pygame import FRect, Rect, Surface

from ...base import arguments
from ...base.arrays import Pixels, grey
from ..walls.alpha_mask import Stencil
from ..walls.shape import art_of_sprite, is_outlined
from .chunks import Box, cached, parts_of
from .penumbra import blur_width

if TYPE_CHECKING:
    from ..shading.screen_light import Beam

SHORTEST_SLANT = 0.25
FEWEST_SLANT_STEPS = 32
LEAST_HALF_SIDE = 0.5  # of a footprint, so that one with no area still has a shadow


class Stance(NamedTuple):
    """Where a silhouette is, measured from the feet, and the size of the footprint."""

    left: float
    width: int
    height: float  # of its top. What is below the feet would cast a shadow toward the light.
    half_width: float
    half_depth: float


class Upright(NamedTuple):
    """A thing as it stands now."""

    feet: complex
    stance: Stance
    stencil: Stencil  # at (0, 0), so that things that look alike share their shadows
    opacity: int


class Projection(NamedTuple):
    """How a silhouette is laid on a Surface. Places are measured from the pixel of its feet."""

    stance: Stance
    subpixel: complex  # where the feet are in that pixel
    across: complex
    slant: complex
    softness: float
    box: Box  # that holds the shadow


class UprightShadow(NamedTuple):
    """A thing's shadow, or its part on one chunk. It is a `Cutout`."""

    place: Rect
    thing: Upright
    projection: Projection
    part: Box  # the same as `place`, but measured from the feet

    @property
    def is_hard(self) -> bool:
        thing = self.thing
        return thing.stencil.is_hard and thing.opacity == 255 and not self.projection.softness

    def pixels(self) -> Pixels:
        return _laid_down(self.thing.stencil, self.thing.opacity, self.projection, self.part)


def footprint_of(sprite: Any) -> FRect | None:
    """Where any sprite's `art_footprint` is in the world. Without one, it isn't upright."""
    if is_outlined(sprite):
        area: FRect | None = sprite._footprint_area()
        return area
    footprint = getattr(sprite, "art_footprint", None)
    if footprint is None or not isinstance(sprite.image, Surface):
        return None
    left, top = sprite.rect.topleft  # a blit drops their fractions
    return FRect(arguments.footprint("art_footprint", footprint)).move(int(left), int(top))


def foot_of_shadow(picture: Rect, footprint: FRect) -> Rect:
    """A box that holds the foot of a thing's shadow, from whichever side the light comes."""
    half_width, half_depth = _half_sides(footprint)
    widest = max(footprint.centerx - picture.left, picture.right - footprint.centerx)
    width, depth = 2 * widest, min(2 * widest * half_depth / half_width, arguments.FARTHEST)
    return Rect(footprint.center, (0, 0)).inflate(width + 4, depth + 4)


def read_upright(sprite: Any, footprint: FRect, stencils: dict[Surface, Stencil]) -> Upright | None:
    """None if it casts no shadow."""
    if (art := art_of_sprite(sprite, stencils)) is None:
        return None
    stencil, opacity = art
    (x, y), (left, top) = footprint.center, sprite.rect.topleft
    height = y - int(top) - stencil.y
    if not (opacity and stencil.width) or height <= 0:
        return None
    stance = Stance(int(left) + stencil.x - x, stencil.width, height, *_half_sides(footprint))
    return Upright(complex(x, y), stance, stencil.moved(-stencil.x, -stencil.y), opacity)


def slant_of(way: tuple[float, float, float], longest: float) -> complex:
    """Where the shadow of a point that is one pixel high falls, given the way to the light."""
    right, down, up = way
    away = complex(-right, -down)
    distance = abs(away)
    length = longest if distance >= longest * up else max(distance / up, SHORTEST_SLANT)
    return away * (length / distance)


def shadows_of(thing: Upright, beam: "Beam", zoom: float, area: Rect) -> list[UprightShadow]:
    """The parts of a thing's shadow that touch `area` of a Surface."""
    feet, stance = thing.feet * zoom, thing.stance
    way = beam.way_from(feet.real, feet.imag)
    right, down, _ = way
    if abs(right) <= stance.half_width * zoom and abs(down) <= stance.half_depth * zoom:
        return []  # it carries the light
    # Rounding lets a shadow be reused. The slant has enough steps for its tip to move by at most
    # `shadow_jump`, and the feet go to the nearest half pixel.
    steps = max(1 << int(stance.height / beam.shadow_jump).bit_length(), FEWEST_SLANT_STEPS)
    slant = slant_of(way, beam.longest_slant) * steps
    slant = complex(round(slant.real), round(slant.imag)) / steps
    (x, half_x), (y, half_y) = divmod(round(2 * feet.real), 2), divmod(round(2 * feet.imag), 2)
    projection = _projection(stance, complex(half_x, half_y) / 2, slant, zoom, beam.shadow_softness)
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
def _laid_down(stencil: Stencil, opacity: int, projection: Projection, part: Box) -> Pixels:
    from PIL import Image, ImageFilter  # here, as it is slow to import and few games need it

    stance, subpixel, across, slant, softness, _ = projection
    blur = blur_width(softness) / 2
    margin = math.ceil(blur)
    area = Rect(part).inflate(2 * margin, 2 * margin)

    # Pillow wants the way back, from the ground to the stencil: each of x and h as the three
    # numbers of a * column + b * row + c.
    corner = complex(*area.topleft) - subpixel
    to_x = [_cross(each, slant) / _cross(across, slant) for each in (1, 1j, corner)]
    to_h = [_cross(across, each) / _cross(across, slant) for each in (1, 1j, corner)]
    rows = math.ceil(stance.height)  # the last is squeezed in, if the feet are part way down it
    to_column = to_x[0], to_x[1], to_x[2] - stance.left
    to_row = [-each * rows / stance.height for each in to_h]
    to_row[2] += rows

    alpha = stencil.alpha[:rows]
    sampling = Image.Resampling.NEAREST if stencil.is_hard else Image.Resampling.BILINEAR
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


def _half_sides(footprint: FRect) -> tuple[float, float]:
    return max(footprint.w / 2, LEAST_HALF_SIDE), max(footprint.h / 2, LEAST_HALF_SIDE)
