"""`LightTexture`: a light's picture on one rect, in colour and ready to be added to the others.

In a channel, 255 is full light, and an intense light goes above that. A light's *steps* are its
strength at each pixel, as whole numbers from 0 to its colour's `step_count`. They index a table of
colours.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import BLEND_RGB_MULT, Rect, Surface

from ...base.arguments import RGBA
from ...base.arrays import Pixels, grey
from ...base.caches import light_cache
from ...base.lazy import lazy
from ...base.rects import slices
from ...base.surfaces import to_surface
from ..shadows.mask import ShadowMask, darkness_on, parts_on

Brightness = NDArray[Any]  # [y, x, (blue, green, red, 0)], where 255 is a light of 1
Steps = NDArray[Any]  # a strength of 0 to 1, as an index into a table of colours

BRIGHTEST = 65_535  # the most light that is kept. It is enough to raise a channel of 1 to 255.
FEWEST_STEPS, MOST_STEPS = 2**11, 2**19


class LightColor(NamedTuple):
    """A light's colour and intensity, which together are the light at full strength."""

    rgba: RGBA
    intensity: float

    @property
    def peak(self) -> int:
        """The brightest channel of the colour times the intensity. It may be over 255."""
        return math.ceil(max(self.rgba[:3]) * self.intensity)

    @property
    def step_count(self) -> int:
        """The step that stands for full strength, which is the last index of the table of colours.

        It is over four times `peak`, up to a limit, so that a fade shows no bands. It is a power of
        two, so that a flickering intensity seldom changes it and cached steps can be reused.
        """
        return min(max(1 << (4 * self.peak).bit_length(), FEWEST_STEPS), MOST_STEPS)


class LightTexture:
    """The colour that one light adds to each pixel of a rect."""

    def __init__(self, pixels: Pixels, steps: Steps | None, color: LightColor) -> None:
        """Hold the picture of a light of this `color`.

        `pixels` is that picture as packed colours, with each channel capped at 255. For a light
        that goes above 255, `steps` is its strength at each pixel, from which the true values can
        be looked up. For any other light, `steps` is None.
        """
        self._pixels, self._steps, self._color = pixels, steps, color
        for_brightness = 0 if steps is None else 8 + steps.itemsize
        self.nbytes = pixels.size * (4 + for_brightness)

    @lazy
    def surface(self) -> Surface:
        """The texture as a Surface to blit, with each channel capped at 255."""
        return to_surface(self._pixels)

    @lazy
    def brightness(self) -> Brightness:
        """The texture as an array of [y, x, (blue, green, red, 0)], which may go above 255."""
        if self._steps is None:
            return self._pixels[..., None].view(np.uint8)
        wide = _colors(self._color, BRIGHTEST).take(self._steps, mode="wrap")
        result: Brightness = wide[..., None].view(np.uint16)
        return result

    def cut(
        self, place: Rect, area: Rect, shadows: Sequence[ShadowMask]
    ) -> tuple["LightTexture", Rect]:
        """Return (texture, rect): this texture with `shadows` cut out, and where the result lies.

        This texture lies at `place`, and is not changed. Only its part on `area` is needed, so the
        result may be cropped to that. All the rects are in screen pixels.
        """
        part = place.clip(area)
        touching = [shadow for shadow in shadows if part.colliderect(shadow.place)]
        if not touching:
            return self, place
        here = slices(part, place)
        if all(shadow.is_hard for shadow in touching):  # a fast path, with nothing to multiply
            pixels = self._pixels[here].copy()
            steps = None if self._steps is None else self._steps[here].copy()
            for where, darkness in parts_on(part, touching):
                for plane in (pixels,) if steps is None else (pixels, steps):
                    np.copyto(plane[where], 0, where=darkness.view(bool))  # 255 reads as True
            return LightTexture(pixels, steps, self._color), part
        if self._steps is not None:  # too bright to be multiplied as it is, so it is coloured anew
            lit_share = (~darkness_on(part, touching)).astype(np.uint32)
            return colored(self._steps[here] * lit_share // 255, self._color), part
        pixels = grey(~darkness_on(part, touching))
        to_surface(pixels).blit(self.surface, place.move(-part.x, -part.y), None, BLEND_RGB_MULT)
        return LightTexture(pixels, None, self._color), part


def colored(steps: Steps, color: LightColor) -> LightTexture:
    """Return the texture of a light of this `color`, whose strength at each pixel is `steps`."""
    pixels = _colors(color, 255).take(steps, mode="wrap")
    return LightTexture(pixels, steps if color.peak > 255 else None, color)


def even_texture(size: tuple[int, int], color: LightColor) -> LightTexture:
    """Return a texture of this (width, height), with `color` at full strength all over."""
    shape = size[::-1]
    steps = np.broadcast_to(np.uint32(color.step_count), shape) if color.peak > 255 else None
    return LightTexture(np.broadcast_to(_colors(color, 255)[-1], shape), steps, color)


@light_cache.memoize()
def _colors(color: LightColor, most: int) -> NDArray[Any]:
    """Return a table of the colour that a light of this `color` adds at each step of its strength.

    Item 0 is black, and the last item is the light at full strength. Each channel is capped at
    `most`. An item is (blue, green, red, 0) packed into one integer, with 8 bits for each channel
    if `most` is 255, and 16 if it is more.
    """
    count = color.step_count
    strengths = np.arange(count + 1) * (color.intensity / count)
    brightness = np.zeros((count + 1, 4), np.min_scalar_type(most))
    brightness[:, :3] = np.minimum(np.outer(color.rgba[2::-1], strengths) + 0.5, most).T
    return brightness.view(f"u{4 * brightness.itemsize}")[:, 0]
