"""`Upright`: a sprite that stands on a footprint, as an immutable value."""

from typing import NamedTuple

from pygame import FRect, Rect

from ...base import arguments
from .alpha_mask import AlphaMask
from .caster import Caster, ImagesRead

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
    alpha_mask: AlphaMask  # at (0, 0), so that things that look alike share their shadows
    opacity: int


def foot_of_shadow(picture: Rect, footprint: FRect) -> Rect:
    """A box that holds the foot of a thing's shadow, from whichever side the light comes."""
    half_width, half_depth = _half_sides(footprint)
    widest = max(footprint.centerx - picture.left, picture.right - footprint.centerx)
    width, depth = 2 * widest, min(2 * widest * half_depth / half_width, arguments.FARTHEST)
    return Rect(footprint.center, (0, 0)).inflate(width + 4, depth + 4)


def read_upright(caster: Caster, footprint: FRect, images_read: ImagesRead) -> Upright | None:
    """None if it casts no shadow."""
    if (art := caster.art(images_read)) is None:
        return None
    alpha_mask, (left, top), opacity = art[:3]
    x, y = footprint.center
    height = y - top - alpha_mask.y
    if not (opacity and alpha_mask.width) or height <= 0:
        return None
    stance = Stance(left + alpha_mask.x - x, alpha_mask.width, height, *_half_sides(footprint))
    return Upright(complex(x, y), stance, alpha_mask.moved(-alpha_mask.x, -alpha_mask.y), opacity)


def _half_sides(footprint: FRect) -> tuple[float, float]:
    return max(footprint.w / 2, LEAST_HALF_SIDE), max(footprint.h / 2, LEAST_HALF_SIDE)
