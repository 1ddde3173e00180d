"""`Stamp`: a light's picture on one rect, in colour and ready to be added to the others."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from pygame import BLEND_RGB_MIN, BLEND_RGB_MULT, Rect, Surface

from ...base.arguments import RGBA
from ...base.arrays import RGB, Flags, Pixels
from ...base.rects import slices
from ...base.surfaces import to_surface

Levels = NDArray[Any]  # [y, x, (blue, green, red, 0)], where 255 is a light of 1
Steps = NDArray[Any]  # a strength of 0 to 1, as an index into a table of colours

BRIGHTEST = 65_535  # turns any colour but 0 into 255
FEWEST_STEPS, MOST_STEPS = 2**11, 2**19


class Tone(NamedTuple):
    """The light at full strength."""

    color: RGBA
    intensity: float

    @property
    def peak(self) -> int:
        """The level of its brightest channel, where 255 is a light of 1."""
        return math.ceil(max(self.color[:3]) * self.intensity)

    @property
    def step_count(self) -> int:
        """Four steps or more to a level. A power of two, so that flicker seldom changes it."""
        return min(max(1 << (4 * self.peak).bit_length(), FEWEST_STEPS), MOST_STEPS)


class Cutout(Protocol):
    """A shadow that is cut from a stamp. It is an immutable value, and is drawn when needed."""

    @property
    def place(self) -> Rect: ...

    @property
    def is_hard(self) -> bool:
        """Whether it is all black and white."""

    def pixels(self) -> Pixels:
        """In grey: white keeps all of the light, and black none."""


class Stamp:
    def __init__(self, pixels: Pixels, steps: Steps | None, tone: Tone) -> None:
        """`pixels` stop at 255. Only a light that passes it needs its `steps`, for `levels`."""
        self._pixels, self._steps, self._tone = pixels, steps, tone
        for_levels = 0 if steps is None else 8 + steps.itemsize
        self.nbytes = pixels.size * (4 + for_levels)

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

    def masked(self, unblocked: Flags) -> "Stamp":
        steps = None if self._steps is None else self._steps * unblocked
        return Stamp(self._pixels * unblocked, steps, self._tone)

    def cut(self, place: Rect, area: Rect, cutouts: Sequence[Cutout]) -> tuple["Stamp", Rect]:
        """Cut shadows from this stamp, which lies at `place`. Only its part on `area` is needed.

        The result is a stamp that covers that part, and where that stamp lies.
        """
        part = place.clip(area)
        touching = [cutout for cutout in cutouts if part.colliderect(cutout.place)]
        if not touching:
            return self, place
        here = slices(part, place)
        if self._steps is None and all(cutout.is_hard for cutout in touching):
            # A fast path: black and white can be cut from the light itself, with no multiplying.
            pixels = _darkest(self._pixels[here].copy(), part, touching)
            return Stamp(pixels, None, self._tone), part
        share = _darkest(np.full((part.h, part.w), RGB), part, touching)
        if self._steps is not None:
            return colored(self._steps[here] * (share & 255) // 255, self._tone), part
        to_surface(share).blit(self.surface, place.move(-part.x, -part.y), None, BLEND_RGB_MULT)
        return Stamp(share, None, self._tone), part


def _darkest(pixels: Pixels, area: Rect, cutouts: Sequence[Cutout]) -> Pixels:
    """Darken `pixels`, which lie on `area`, in place. Shadows that overlap count only once."""
    canvas = to_surface(pixels)
    for cutout in cutouts:
        corner = cutout.place.move(-area.x, -area.y)
        canvas.blit(to_surface(cutout.pixels()), corner, None, BLEND_RGB_MIN)
    return pixels


def colored(steps: Steps, tone: Tone) -> Stamp:
    pixels = _colors(tone, 255).take(steps, mode="wrap")
    return Stamp(pixels, steps if tone.peak > 255 else None, tone)


def even_stamp(size: tuple[int, int], tone: Tone) -> Stamp:
    """At full strength all over."""
    shape = size[::-1]
    steps = np.broadcast_to(np.uint32(tone.step_count), shape) if tone.peak > 255 else None
    return Stamp(np.broadcast_to(_colors(tone, 255)[-1], shape), steps, tone)


@lru_cache(16)
def _colors(tone: Tone, most: int) -> NDArray[Any]:
    """For each step, its four levels as one number. They stop at `most`."""
    count = tone.step_count
    strengths = np.arange(count + 1) * (tone.intensity / count)
    levels = np.zeros((count + 1, 4), np.min_scalar_type(most))
    levels[:, :3] = np.minimum(np.outer(tone.color[2::-1], strengths) + 0.5, most).T
    return levels.view(f"u{4 * levels.itemsize}")[:, 0]
