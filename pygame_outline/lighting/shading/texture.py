"""`LightTexture`: a light's picture on one rect, in colour and ready to be added to the others."""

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

BRIGHTEST = 65_535  # turns any colour but 0 into 255
FEWEST_STEPS, MOST_STEPS = 2**11, 2**19


class LightColor(NamedTuple):
    """A light's colour and intensity, which together are the light at full strength."""

    rgba: RGBA
    intensity: float

    @property
    def peak(self) -> int:
        """Its brightest channel, where 255 is a light of 1."""
        return math.ceil(max(self.rgba[:3]) * self.intensity)

    @property
    def step_count(self) -> int:
        """How many levels of strength the light's table of colours has.

        That is at least four times `peak`. It is a power of two, so flicker seldom changes it.
        """
        return min(max(1 << (4 * self.peak).bit_length(), FEWEST_STEPS), MOST_STEPS)


class LightTexture:
    def __init__(self, pixels: Pixels, steps: Steps | None, color: LightColor) -> None:
        """Hold a light's pixels, which stop at 255. A brighter light needs its `steps` too."""
        self._pixels, self._steps, self._color = pixels, steps, color
        for_brightness = 0 if steps is None else 8 + steps.itemsize
        self.nbytes = pixels.size * (4 + for_brightness)

    @lazy
    def surface(self) -> Surface:
        """The brightness, up to 255."""
        return to_surface(self._pixels)

    @lazy
    def brightness(self) -> Brightness:
        if self._steps is None:
            return self._pixels[..., None].view(np.uint8)
        wide = _colors(self._color, BRIGHTEST).take(self._steps, mode="wrap")
        result: Brightness = wide[..., None].view(np.uint16)
        return result

    def cut(
        self, place: Rect, area: Rect, shadows: Sequence[ShadowMask]
    ) -> tuple["LightTexture", Rect]:
        """Cut shadows from this texture, which lies at `place`. Only its part on `area` is needed.

        The result is a texture that covers that part, and where that texture lies.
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
    pixels = _colors(color, 255).take(steps, mode="wrap")
    return LightTexture(pixels, steps if color.peak > 255 else None, color)


def even_texture(size: tuple[int, int], color: LightColor) -> LightTexture:
    """A texture that is at full strength all over."""
    shape = size[::-1]
    steps = np.broadcast_to(np.uint32(color.step_count), shape) if color.peak > 255 else None
    return LightTexture(np.broadcast_to(_colors(color, 255)[-1], shape), steps, color)


@light_cache.memoize()
def _colors(color: LightColor, most: int) -> NDArray[Any]:
    """A table of packed colours, one for each step of strength. No channel passes `most`."""
    count = color.step_count
    strengths = np.arange(count + 1) * (color.intensity / count)
    brightness = np.zeros((count + 1, 4), np.min_scalar_type(most))
    brightness[:, :3] = np.minimum(np.outer(color.rgba[2::-1], strengths) + 0.5, most).T
    return brightness.view(f"u{4 * brightness.itemsize}")[:, 0]
