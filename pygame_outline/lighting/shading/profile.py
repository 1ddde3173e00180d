"""`LightProfile`: a light's strength at each pixel, and the coloured textures made from that.

A light's *attenuation* says how it fades over the ground. *Bands* round that fade to a few flat
levels, and *dither* mixes neighbouring bands in a fine pattern. A *texture* is the light's picture
on one rect. It is made in three steps, each cached, so a flickering intensity redoes only the last:

    the attenuation, in any bands -> times the walls' shadow -> colour

A `part` is a Rect and a `box` is an (x, y, w, h), in screen pixels from the light. Large lights are
worked out on a grid (see `shadows/chunks`), and each such rect lies within one of its squares.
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
    """A light's shape, without its colour: how it fades, and any bands and dither.

    attenuation: how it fades. For an `ImageLight` this is a `Cookie`, which is its picture.
    kind: the class of `attenuation`, which keeps the cache keys of different classes apart.
    bands: how many flat levels of brightness it has, or None for a smooth fade.
    dither_phase: the light's (x, y) within the dither's repeating tile, or None for no dither.
    """

    attenuation: Attenuation | Cookie
    # The attenuation's class. Named tuples of two classes can be equal, and must not share a
    # cached texture.
    kind: type
    bands: int | None = None
    # If it is dithered: where the light is in the dither's tile. That fixes the pattern to the
    # world, so it doesn't crawl under a moving light.
    dither_phase: tuple[int, int] | None = None

    def strengths_on(self, part: Rect) -> Floats:
        """Return a new array of the strength, from 0 to 1, at each pixel of `part`.

        If there are bands, each strength is rounded up to a band. With dither it is rounded up or
        down instead, as the pattern says.
        """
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
    """Return the texture, on `box`, of a light that has the shape `profile` and this `color`.

    `shadow` is the walls' shadow, which is cut out of the texture, or None if there is none.
    """
    if shadow is None:
        return colored(_strength(profile, color.step_count, box), color)
    return colored(_shaded(profile, shadow, color.step_count, box), color)


@light_cache.memoize()
def _strength(profile: LightProfile, count: int, box: Box) -> Steps:
    """Return the strength of the light `profile` at each pixel of `box`, with no shadows.

    Each is a whole number, from 0 for dark to `count` for full strength, so that it can index a
    table of colours.
    """
    strength = profile.strengths_on(Rect(box))
    strength *= count
    return strength.astype(np.min_scalar_type(count))


@light_cache.memoize()
def _shaded(profile: LightProfile, shadow: RayShadow, count: int, box: Box) -> Steps:
    """Return the strength of the light `profile` at each pixel of `box`, less the walls' `shadow`.

    Each is a whole number, from 0 for dark to `count` for full strength.
    """
    strength = _strength(profile, count, box)
    shaded: Steps = (strength * shadow.share_on(Rect(box))).astype(strength.dtype, copy=False)
    return shaded
