"""`Shading`: the light that falls on one picture. The renderer knows nothing else of lights.

Equal shadings light a picture alike, so a sprite isn't lit again until its shading changes. An
*upright* picture stands on a footprint, which is a rect of the ground, and is lit as the ground at
its feet is.

Light is measured so that 255 leaves a colour as it is. A `light_range` has the ambient light, and
the ceiling at which the sum of all the light is capped.
"""

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple
from weakref import ref

import numpy as np
from pygame import BLEND_RGB_MULT, Rect, Surface

from ...base.arrays import Floats
from ...base.rects import slices
from .brightness import LightRange, brightness_on, multiply
from .light_map import LightMap
from .screen_light import ScreenLight, ToLight
from .screen_normals import ScreenNormals
from .texture import LightColor


class EvenShading(NamedTuple):
    """A light that is one colour all over, such as the ambient light."""

    color: tuple[int, ...]

    def shade(self, image: Surface, normals: ScreenNormals | None) -> None:
        """Multiply `image` by the colour, in place.

        `normals`, the picture's normal map, is ignored, since this light has no direction.
        """
        image.fill(self.color, None, BLEND_RGB_MULT)


@dataclass(slots=True)
class FlatShading:
    """The light on a picture that is lit pixel by pixel, as the ground under it is.

    `area` is where the picture lies, in screen pixels, and `lights` are those that reach it.
    """

    light_range: LightRange
    area: Rect
    lights: list[ScreenLight]
    # A shortcut: the same light, already added up for the ground. It is held weakly, or each sprite
    # that left the screen would keep an old one alive.
    light_map: ref[LightMap] | None = field(compare=False)

    def shade(self, image: Surface, normals: ScreenNormals | None) -> None:
        """Light `image`, the picture that covers `area`, in place.

        `normals` is its normal map, or None. With one, each pixel gets more of the lights it faces.
        """
        if normals is None and self.light_map is not None and (light_map := self.light_map()):
            light_map.shade(image, self.area)
        else:
            facing = None if normals is None else partial(_facing, normals, self.area)
            multiply(image, brightness_on(self.area, self.light_range, self.lights, facing))


def _facing(normals: ScreenNormals, area: Rect, light: ScreenLight, part: Rect) -> Floats:
    """Return the share of `light`, from 0 to 1, that each pixel of `part` catches.

    `normals` is the normal map of a picture that covers `area`, and `part` is a rect within `area`.
    """
    x = np.arange(part.left, part.right) + 0.5
    y = np.arange(part.top, part.bottom)[:, None] + 0.5
    return normals.facing(light.to_light_from(x, y), slices(part, area))


class LightAtFeet(NamedTuple):
    """One light where it reaches an upright picture's footprint, with shadows already counted.

    `strengths` has a value from 0 to 1 for each place along the footprint where the light was
    sampled. `to_light`, for normal maps, is the vector (right, down, up) from the feet to the
    light. It is None for a light that comes from all round.
    """

    color: LightColor
    strengths: list[float]  # one for each of the shading's `columns`
    to_light: ToLight | None


class UprightShading(NamedTuple):
    """The light on an upright picture, which is the same from bottom to top.

    The light was sampled at each x in `columns`, measured from the picture's left edge. Between
    those it is blended.
    """

    light_range: LightRange
    lights: tuple[LightAtFeet, ...]
    columns: tuple[float, ...]  # where in the picture the light was sampled

    def shade(self, image: Surface, normals: ScreenNormals | None) -> None:
        """Light `image`, the upright picture, in place.

        `normals` is its normal map, or None. With one, each pixel gets more of the lights it faces.
        """
        light = np.array([[(*self.light_range.ambient[::-1], 0)]], np.float32)
        centres = np.arange(image.width) + 0.5
        for (color, intensity), strengths, to_light in self.lights:
            strength = np.interp(centres, self.columns, strengths).astype(np.float32) * intensity
            if normals is not None:
                strength = strength * normals.facing(to_light, np.s_[:, :])
            light = light + strength[..., None] * np.array((*color[2::-1], 0), np.float32)
        multiply(image, np.minimum(light + 0.5, self.light_range.ceiling).astype(np.uint16))


Shading = EvenShading | FlatShading | UprightShading


def even_shading(light_range: LightRange, lights: list[LightAtFeet]) -> EvenShading | None:
    """Add the ambient light and `lights` into one colour for a whole picture, up to the ceiling.

    This is the fast path for an upright picture that has no normal map, and is so narrow that each
    light was sampled at one place. Return None if a channel is over 255, since one fill can't
    brighten a picture.
    """
    (red, green, blue), ceiling = light_range
    for (color, intensity), (strength,), _ in lights:
        strength *= intensity
        red += round(color[0] * strength)
        green += round(color[1] * strength)
        blue += round(color[2] * strength)
    total = min(red, ceiling), min(green, ceiling), min(blue, ceiling)
    return EvenShading(total) if max(total) <= 255 else None
