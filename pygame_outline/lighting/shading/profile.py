"""`LightProfile`: a light's strength at each pixel, and the coloured textures made from that.

A texture is made in three steps, each of them cached, so a flickering intensity redoes only the
last:

    the attenuation, in any bands -> times the walls' shadow -> colour

Rects are in screen pixels from the light. Each lies within one chunk: see `shadows/chunks`.
"""

from typing import NamedTuple

import numpy as np
from pygame import Rect

from ...base.arrays import Floats
from ...base.caches import light_cache
from ...base.rects import Box
from ..shadows.ray_shadow import RayShadow
from .attenuation import Attenuation
from .cookie import Cookie
from .texture import LightColor, LightTexture, Steps, colored

# Bayer's ordered dither: the order in which the pixels of a tile go up to the next band.
_DITHER_ORDER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])
_DITHER_OFFSETS = ((_DITHER_ORDER + 0.5) / _DITHER_ORDER.size).astype(np.float32)
DITHER_TILE = len(_DITHER_ORDER)  # pixels a side


class LightProfile(NamedTuple):
    """A light's shape, without its colour: how it fades, and any bands and dither."""

    attenuation: Attenuation | Cookie
    # The attenuation's class. Named tuples of two classes can be equal, and must not share a
    # cached texture.
    kind: type
    bands: int | None = None
    # If it is dithered: where the light is in the dither's tile. That fixes the pattern to the
    # world, so it doesn't crawl under a moving light.
    dither_phase: tuple[int, int] | None = None

    def strengths_on(self, part: Rect) -> Floats:
        """Return the strength, from 0 to 1, at each pixel of `part`, rounded to any bands."""
        strength = self.attenuation.strengths_on(part)
        if self.bands is None:
            return strength
        strength *= self.bands
        if self.dither_phase is not None:
            place = part.move(self.dither_phase)
            rows, columns = np.arange(place.top, place.bottom), np.arange(place.left, place.right)
            strength += _DITHER_OFFSETS[:, columns % DITHER_TILE][rows % DITHER_TILE]
            np.floor(strength, out=strength)
        else:
            np.ceil(strength, out=strength)
        strength /= self.bands
        return strength


@light_cache.memoize(counted=True)
def texture_of(
    profile: LightProfile, shadow: RayShadow | None, color: LightColor, box: Box
) -> LightTexture:
    """Return the light's picture on `box`, in `color`, with the walls' `shadow` if there is one."""
    if shadow is None:
        return colored(_strength(profile, color.step_count, box), color)
    return colored(_shaded(profile, shadow, color.step_count, box), color)


@light_cache.memoize()
def _strength(profile: LightProfile, count: int, box: Box) -> Steps:
    """Return the strength at each pixel of `box`, as a whole number from 0 (dark) to `count`."""
    strength = profile.strengths_on(Rect(box))
    strength *= count
    return strength.astype(np.min_scalar_type(count))


@light_cache.memoize()
def _shaded(profile: LightProfile, shadow: RayShadow, count: int, box: Box) -> Steps:
    """Return the result of `_strength`, dimmed by the walls' `shadow`."""
    strength = _strength(profile, count, box)
    shaded: Steps = (strength * shadow.share_on(Rect(box))).astype(strength.dtype, copy=False)
    return shaded
