"""A light's picture on one chunk. It is made in cached stages, so flicker redoes only the last.

distances -> strength, by the spread -> times the shadow -> colour, by the tone

A hard shadow only keeps or drops each pixel. So it is cut from the coloured picture instead, which
spares a moving light from being coloured again.
"""

import math
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

from ..maths.arrays import Flags, Floats, Pixels
from ..rects import slices
from ..surfaces.pixels import to_surface
from .beam import Spread, Tone
from .chunks import Box, bearings, cached, chunk_of, distances
from .shadow import Shadow, Share, ground_share

Levels = NDArray[Any]  # [y, x, (blue, green, red, 0)], where 255 is a light of 1
Steps = NDArray[Any]  # a strength of 0 to 1, as an index into a table of colours

BRIGHTEST = 65_535  # turns any colour but 0 into 255
FEWEST_STEPS, MOST_STEPS = 2**11, 2**19


class Stamp:
    def __init__(self, pixels: Pixels, steps: Steps | None, tone: Tone) -> None:
        """`pixels` stop at 255. Only a light that passes it needs its `steps`, for `levels`."""
        self._pixels, self._steps, self._tone = pixels, steps, tone
        self.nbytes = pixels.size * (4 if steps is None else 12 + steps.itemsize)

    def only(self, unblocked: Flags) -> "Stamp":
        steps = None if self._steps is None else self._steps * unblocked
        return Stamp(self._pixels * unblocked, steps, self._tone)

    @cached_property
    def surface(self) -> Surface:
        """The levels, up to 255."""
        return to_surface(self._pixels)

    @cached_property
    def levels(self) -> Levels:
        if self._steps is None:
            return self._pixels[..., None].view(np.uint8)
        wide = _colors(self._tone, BRIGHTEST).take(self._steps, mode="wrap")
        result: Levels = wide[..., None].view(np.uint16)
        return result


@cached(counted=True)
def stamp_of(spread: Spread, shadow: Shadow | None, tone: Tone, box: Box) -> Stamp:
    if shadow and shadow.is_hard:
        return stamp_of(spread, None, tone, box).only(_share_on(Rect(box), shadow))
    count = _step_count(tone)
    steps = _shaded(spread, shadow, count, box) if shadow else _strength(spread, count, box)
    pixels = _colors(tone, 255).take(steps, mode="wrap")
    return Stamp(pixels, steps if tone.peak > 255 else None, tone)


@cached()
def _strength(spread: Spread, count: int, box: Box) -> Steps:
    """Unity's 2D light, from 0 to `count`."""
    part = Rect(box)
    strength = _fade(distances(part), spread.inner_radius, spread.radius)
    if spread.inner_angle < 360:
        axis = (-spread.direction / 360) % 1  # in turns, clockwise as bearings are
        off_axis = bearings(part) - axis
        off_axis -= np.rint(off_axis)
        # A low falloff would magnify a rounding error on the cone's very edge to many levels.
        edge = spread.angle / 720 - 1e-14
        strength *= _fade(np.abs(off_axis, out=off_axis), spread.inner_angle / 720, edge)
    if spread.falloff != 0.5:
        bend = 0.25 + spread.falloff / 2
        strength **= math.log(1 - bend) / math.log(bend)
    strength *= count
    return strength.astype(np.min_scalar_type(count))


@cached()
def _shaded(spread: Spread, shadow: Shadow, count: int, box: Box) -> Steps:
    strength = _strength(spread, count, box)
    shaded: Steps = (strength * _share_on(Rect(box), shadow)).astype(strength.dtype)
    return shaded


def _share_on(part: Rect, shadow: Shadow) -> Share:
    # The shadow's bounds are a little wider than the light, so that a new radius fits them too.
    wider = chunk_of(part).clip(shadow.bounds)
    return ground_share(shadow, tuple(wider))[slices(part, wider)]


def _step_count(tone: Tone) -> int:
    """Four steps or more to a level. A power of two, so that flicker seldom changes it."""
    return min(max(1 << (4 * tone.peak).bit_length(), FEWEST_STEPS), MOST_STEPS)


@lru_cache(16)
def _colors(tone: Tone, most: int) -> NDArray[Any]:
    """For each step, its four levels as one number. They stop at `most`."""
    count = _step_count(tone)
    strengths = np.arange(count + 1) * (tone.intensity / count)
    levels = np.zeros((count + 1, 4), np.min_scalar_type(most))
    levels[:, :3] = np.minimum(np.outer(tone.color[2::-1], strengths) + 0.5, most).T
    return levels.view(f"u{4 * levels.itemsize}")[:, 0]


def _fade(value: Floats, full: float, gone: float) -> Floats:
    faded: Floats = float(gone) - value
    faded *= 1 / max(gone - full, 1e-9)
    return faded.clip(0, 1, out=faded)
