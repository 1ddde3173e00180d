"""A light's picture: the formula, worked out in tiles as they are needed, and cached."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from ..cache import Cache
from ..maths.arrays import Floats, from_channels
from ..surfaces.pixels import to_surface
from .lights import Beam

Levels = NDArray[Any]  # [y, x, (blue, green, red, 0)], where 255 is a light of 1

TILE = 384
BRIGHTEST = 65_535  # turns any colour but 0 into 255

light_cache = Cache(64 * 2**20)


class Stamp(NamedTuple):
    levels: Levels
    surface: Surface  # the same, up to 255


class Source:
    """A light at one moment, at its nearest whole pixel. It is replaced when the light changes."""

    __slots__ = ("_beam_is_new", "_reach", "_whole", "beam", "box", "peak", "x", "y")

    def __init__(self, x: int, y: int, beam: Beam, before: "Source | None") -> None:
        self.x, self.y, self.beam = x, y, beam
        self.peak = math.ceil(max(beam.color[:3]) * beam.intensity)
        moved = before if before and before.beam == beam else None
        self._reach: Rect = moved._reach if moved else _reach(beam)
        self._whole: Stamp | None = moved._whole if moved else None
        self._beam_is_new = before is not None and moved is None
        self.box = self._reach.move(x, y)

    def stamps(self, area: Rect) -> Iterator[tuple[Stamp, Rect]]:
        """The stamps that cover the light's part of `area`, each with its place in the world."""
        if max(self.box.size) <= TILE:
            if self._whole is None:
                self._whole = _stamp(self.beam, self._reach, self._beam_is_new)
            yield self._whole, self.box
            return
        wanted = area.clip(self.box).move(-self.x, -self.y)
        for top in range(wanted.top // TILE * TILE, wanted.bottom, TILE):
            for left in range(wanted.left // TILE * TILE, wanted.right, TILE):
                tile = self._reach.clip(left, top, TILE, TILE)
                yield _stamp(self.beam, tile, False), tile.move(self.x, self.y)


def _reach(beam: Beam) -> Rect:
    """The box, about the light, outside which it adds nothing."""
    if not (beam.radius and beam.intensity and beam.angle):
        return Rect(0, 0, 0, 0)
    half = beam.angle / 2
    bearings = [beam.direction - half, beam.direction + half]
    bearings += [axis for axis in (0, 90, 180, 270) if _off_axis(axis, beam.direction) <= half]
    tips = [Vector2(), *(Vector2(beam.radius, 0).rotate(-bearing) for bearing in bearings)]
    left, top = (math.floor(min(tip[axis] for tip in tips)) for axis in (0, 1))
    right, bottom = (math.ceil(max(tip[axis] for tip in tips)) for axis in (0, 1))
    return Rect(left, top, right - left, bottom - top)


def _stamp(beam: Beam, tile: Rect, passing: bool) -> Stamp:
    key = beam._replace(height=0, direction=beam.direction % 360), tuple(tile)
    stamp: Stamp | None = light_cache.find(key)
    if stamp is None:
        stamp = _draw_stamp(beam, tile)
        size = tile.w * tile.h * (4 if stamp.levels.itemsize == 1 else 12)
        light_cache.put(key, stamp, size)
    return stamp


def _draw_stamp(beam: Beam, tile: Rect) -> Stamp:
    dx, dy = np.arange(tile.left, tile.right) + 0.5, np.arange(tile.top, tile.bottom) + 0.5
    if beam.inner_angle == 360:
        # A point light is the same in each quarter, so one is worked out and mirrored.
        dx, columns = np.unique(np.abs(dx), return_inverse=True)
        dy, rows = np.unique(np.abs(dy), return_inverse=True)
    strength = _strength(beam, dx, dy[:, None]).astype(np.float32)
    peaks = [level * beam.intensity for level in beam.color[2::-1]]
    levels: Levels = np.zeros((*strength.shape, 4), np.uint16 if max(peaks) > 255 else np.uint8)
    for channel, peak in enumerate(peaks):
        levels[..., channel] = (strength * peak + 0.5).clip(0, BRIGHTEST)
    if beam.inner_angle == 360:
        levels = levels.take(columns, 1).take(rows, 0)
    as_bytes = levels if levels.itemsize == 1 else levels.clip(0, 255)  # bytes are shared
    return Stamp(levels, to_surface(from_channels(as_bytes)))


def _strength(beam: Beam, dx: Floats, dy: Floats) -> Floats:
    """Unity's 2D light. In doubles: a low falloff magnifies rounding at the rim to many levels."""
    strength = _fade(np.sqrt(dx * dx + dy * dy), beam.inner_radius, beam.radius)
    if beam.inner_angle < 360:
        ahead, aside = (
            math.cos(math.radians(beam.direction)),
            math.sin(math.radians(beam.direction)),
        )
        off_axis = np.arctan2(np.abs(dx * aside + dy * ahead), dx * ahead - dy * aside)
        strength *= _fade(
            off_axis, math.radians(beam.inner_angle / 2), math.radians(beam.angle / 2)
        )
    if beam.falloff != 0.5:
        bend = 0.25 + beam.falloff / 2
        strength **= math.log(1 - bend) / math.log(bend)
    return strength


def _fade(value: Floats, full: float, gone: float) -> Floats:
    faded: Floats = np.clip((gone - value) / max(gone - full, 1e-9), 0, 1)
    return faded


def _off_axis(bearing: float, direction: float) -> float:
    return abs((bearing - direction + 180) % 360 - 180)
