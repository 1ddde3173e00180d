"""`Attenuation`: how a light fades over the ground, which gives the light its shape."""

import math
from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from pygame import Rect, Vector2

from ...base.arrays import Floats
from ..shadows.chunks import bearings, distances

FARTHEST_REACH = 500_000_000  # so that a light's box fits a Rect
SHORTEST_FADE = 1e-9


class Attenuation(Hashable, Protocol):
    """How a light fades, as an immutable value. Places are in screen pixels from the lamp."""

    @property
    def radius(self) -> float:
        """The distance from the lamp beyond which there is no light."""

    def reach(self) -> Rect:
        """Return the box outside which there is no light. It may be cached, so don't change it."""

    def strengths_on(self, part: Rect) -> Floats:
        """Return a new array of the strength, from 0 to 1, at each pixel of the rect `part`.

        Large lights are worked out on a grid, one square at a time. `part` must lie within one
        square.
        """

    def strength_at(self, x: float, y: float) -> float:
        """Return the strength, from 0 to 1, at one point. This is quicker than a tiny array."""


class Cone(NamedTuple):
    """How a point light or a spotlight fades, as in Unity's 2D lights.

    The strength is 1 out to `inner_radius`, and 0 from `radius` on. Both are in screen pixels.
    `falloff`, from 0 to 1, bends that fade: 0.5 leaves it even, and more dims it sooner.

    The cone points in `direction`, in degrees anticlockwise from the right. It is `angle` degrees
    wide, and its middle `inner_angle` degrees are at full strength. By default it goes all round.
    """

    radius: float
    inner_radius: float
    falloff: float
    direction: float = 0
    angle: float = 360
    inner_angle: float = 360

    def strengths_on(self, part: Rect) -> Floats:
        strength = linear_fades(distances(part), self.inner_radius, self.radius)
        if self.inner_angle < 360:
            axis = (-self.direction / 360) % 1  # in turns, clockwise as bearings are
            off_axis = bearings(part) - axis
            off_axis -= np.rint(off_axis)
            # A low falloff would make a rounding error on the cone's very edge visible.
            edge = self.angle / 720 - 1e-14
            strength *= linear_fades(np.abs(off_axis, out=off_axis), self.inner_angle / 720, edge)
        if self.falloff != 0.5:
            strength **= falloff_exponent(self.falloff)
        return strength

    def strength_at(self, x: float, y: float) -> float:
        strength = linear_fade(math.hypot(x, y), self.inner_radius, self.radius)
        if self.inner_angle < 360 and (x or y):  # the lamp's own spot is in every cone
            off_axis = math.remainder(math.degrees(math.atan2(-y, x)) - self.direction, 360)
            strength *= linear_fade(abs(off_axis), self.inner_angle / 2, self.angle / 2)
        if self.falloff != 0.5:
            strength = math.pow(strength, falloff_exponent(self.falloff))
        return strength

    @lru_cache(1024)  # noqa: B019
    def reach(self) -> Rect:
        if not (self.radius and self.angle):
            return Rect(0, 0, 0, 0)
        half = self.angle / 2
        radius = min(self.radius, FARTHEST_REACH)
        # A cone reaches farthest at its two sides, and along each axis that is within it.
        ends = [self.direction - half, self.direction + half]
        for axis in (0, 90, 180, 270):
            if abs((axis - self.direction + 180) % 360 - 180) <= half:
                ends.append(axis)
        xs, ys = zip((0, 0), *(Vector2(radius, 0).rotate(-end) for end in ends), strict=True)
        left, top = math.floor(min(xs)), math.floor(min(ys))
        return Rect(left, top, math.ceil(max(xs)) - left, math.ceil(max(ys)) - top)


def falloff_exponent(falloff: float) -> float:
    """Return the power to raise a linear fade to, for a light's `falloff` setting of 0 to 1.

    This is Unity's curve. A falloff of 0.5 gives 1, which leaves the fade linear.
    """
    bend = 0.25 + falloff / 2
    return math.log(1 - bend) / math.log(bend)


def linear_fade(value: float, full: float, gone: float) -> float:
    """Return 1 if `value` is at most `full`, falling evenly to 0 as `value` reaches `gone`."""
    if value >= gone:
        return 0
    return 1 if value <= full else (gone - value) / (gone - full)


def linear_fades(values: Floats, full: float, gone: float) -> Floats:
    """Return a new array with a strength from 0 to 1 for each of `values`.

    The strength is 1 for a value of at most `full`, and falls evenly to 0 at `gone`.
    """
    faded: Floats = float(gone) - values
    faded *= 1 / max(gone - full, SHORTEST_FADE)
    return faded.clip(0, 1, out=faded)
