"""`Upright`: a sprite that stands on a footprint, as an immutable value.

Its *feet* are the middle of its footprint. A pixel's height is how far above them it is drawn.
"""

from typing import NamedTuple

from pygame import FRect, Rect

from ...base import arguments
from .alpha_mask import AlphaMask
from .caster import Caster, ImagesRead

LEAST_HALF_SIDE = 0.5  # of a footprint, so that one with no area still has a shadow


class Silhouette(NamedTuple):
    """An upright thing's shape, wherever it stands. Things that look alike have equal ones."""

    body: AlphaMask  # at (0, 0)
    left: float  # how far right of the feet the body starts
    height: float  # of the body's top
    half_width: float  # of the footprint
    half_depth: float
    darkness: int  # of its shadow, from 1 to 255


class Upright(NamedTuple):
    feet: complex  # x + y * 1j
    silhouette: Silhouette


def read_upright(caster: Caster, footprint: FRect, images_read: ImagesRead) -> Upright | None:
    """None if it casts no shadow."""
    if (art := caster.art(images_read)) is None:
        return None
    (x, y), body = footprint.center, art.body
    if not (darkness := art.opacity * body.peak // 255) or body.y >= y:
        return None
    at_origin = body.moved(-body.x, -body.y)
    silhouette = Silhouette(at_origin, body.x - x, y - body.y, *_half_sides(footprint), darkness)
    return Upright(complex(x, y), silhouette)


def foot_of_shadow(picture: Rect, footprint: FRect) -> Rect:
    """A box that holds the foot of a thing's shadow, from whichever side the light comes."""
    half_width, half_depth = _half_sides(footprint)
    widest = max(footprint.centerx - picture.left, picture.right - footprint.centerx)
    width = 2 * widest
    depth = min(2 * widest * half_depth / half_width, arguments.FARTHEST)
    return Rect(footprint.center, (0, 0)).inflate(width + 4, depth + 4)


def _half_sides(footprint: FRect) -> tuple[float, float]:
    return max(footprint.w / 2, LEAST_HALF_SIDE), max(footprint.h / 2, LEAST_HALF_SIDE)
