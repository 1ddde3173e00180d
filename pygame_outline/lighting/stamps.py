"""A light's picture: the formula, worked out tile by tile as it is needed, and cached."""

import math
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from ..maths.arrays import Floats, from_channels
from ..surfaces.pixels import to_surface
from .lights import Beam
from .tiles import bearings, distances, light_cache

Levels = NDArray[Any]  # [y, x, (blue, green, red, 0)], where 255 is a light of 1

BRIGHTEST = 65_535  # turns any colour but 0 into 255
FARTHEST_REACH = 500_000_000  # so that a light's box fits a Rect


class Stamp:
    def __init__(self, levels: Levels) -> None:
        self.levels = levels  # bytes, unless the light passes 1
        self.nbytes = levels.size * (1 if levels.itemsize == 1 else 3)

    @cached_property
    def surface(self) -> Surface:
        """The levels, up to 255."""
        levels = self.levels
        return to_surface(from_channels(levels if levels.itemsize == 1 else levels.clip(0, 255)))

    def shaded(self, share: NDArray[Any]) -> "Stamp":
        """With so much of its light at each pixel: True and False, or 0 to 1."""
        whole = self.levels.view(f"u{4 * self.levels.itemsize}")[..., 0]
        levels = (whole * share.astype(bool, copy=False))[..., None].view(self.levels.dtype)
        if share.dtype != bool:
            partly, flat = np.flatnonzero((share > 0) & (share < 0.999)), levels.reshape(-1, 4)
            flat[partly] = flat.take(partly, 0) * share.take(partly)[:, None] + 0.5
        return Stamp(levels)


def peak_of(beam: Beam) -> int:
    return math.ceil(max(beam.color[:3]) * beam.intensity)


@lru_cache(1024)
def reach_of(beam: Beam) -> Rect:
    """The box, about the light, outside which it adds nothing. It is shared, so don't change it."""
    if not (beam.radius and beam.intensity and beam.angle):
        return Rect(0, 0, 0, 0)
    half, radius = beam.angle / 2, min(beam.radius, FARTHEST_REACH)
    ends = [beam.direction - half, beam.direction + half]
    ends += [
        axis for axis in (0, 90, 180, 270) if abs((axis - beam.direction + 180) % 360 - 180) <= half
    ]
    tips = [Vector2(), *(Vector2(radius, 0).rotate(-end) for end in ends)]
    left, top = (math.floor(min(tip[axis] for tip in tips)) for axis in (0, 1))
    right, bottom = (math.ceil(max(tip[axis] for tip in tips)) for axis in (0, 1))
    return Rect(left, top, right - left, bottom - top)


def stamp_of(beam: Beam, part: Rect) -> Stamp:
    key = "stamps", beam[:5], beam.direction % 360, beam.angle, beam.inner_angle, part.x, part.y
    stamp: Stamp | None = light_cache.find(key)
    if stamp is None:
        colors = _colors(beam.color[:3], beam.intensity)
        steps = _strength(beam, part)
        steps *= len(colors) - 1
        steps += 0.5
        levels = colors.take(steps.astype(np.intp))
        stamp = Stamp(levels[..., None].view(f"u{colors.itemsize // 4}"))
        light_cache.put(key, stamp, stamp.nbytes)
    return stamp


@lru_cache(16)
def _colors(color: tuple[int, ...], intensity: float) -> NDArray[Any]:
    """The four levels, as one number, for each of many strengths from 0 to 1."""
    peaks = np.array([*color[::-1], 0]) * float(intensity)
    strengths = np.linspace(0, 1, int(min(16 * peaks.max() + 2, 2**19)))[:, None]
    size = 2 if peaks.max() > 255 else 1
    levels: NDArray[Any] = (strengths * peaks + 0.5).clip(0, BRIGHTEST).astype(f"u{size}")
    return levels.view(f"u{4 * size}")[:, 0]


def _strength(beam: Beam, part: Rect) -> Floats:
    """Unity's 2D light."""
    strength = _fade(distances(part), beam.inner_radius, beam.radius)
    if beam.inner_angle < 360:
        off_axis = bearings(part) - -beam.direction / 360 % 1
        off_axis -= np.rint(off_axis)
        # A low falloff would magnify a rounding error on the cone's very edge to many levels.
        edge = beam.angle / 720 - 1e-14
        strength *= _fade(np.abs(off_axis, out=off_axis), beam.inner_angle / 720, edge)
    if beam.falloff != 0.5:
        bend = 0.25 + beam.falloff / 2
        strength **= math.log(1 - bend) / math.log(bend)
    return strength


def _fade(value: Floats, full: float, gone: float) -> Floats:
    faded: Floats = float(gone) - value
    faded *= 1 / max(gone - full, 1e-9)
    return faded.clip(0, 1, out=faded)
