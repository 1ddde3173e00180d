"""`Shading`: the light that falls on one picture. It is all that the renderer knows of lights.

Equal shadings light a picture alike, so a sprite keeps its image while its own is equal.
"""

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple
from weakref import ref

import numpy as np
from pygame import BLEND_RGB_MULT, Rect, Surface

from ...base.arrays import Floats
from ...base.rects import slices
from ..normals import Relief
from .brightness import Base, levels_on, multiply
from .light_map import LightMap
from .screen_light import Beam, Way
from .sources import Source
from .texture import Tone


class EvenShading(NamedTuple):
    """One colour all over, such as the ambient light."""

    color: tuple[int, ...]

    def shade(self, image: Surface, relief: Relief | None) -> None:
        """Light the picture in place."""
        image.fill(self.color, None, BLEND_RGB_MULT)


@dataclass(slots=True)
class FlatShading:
    """For a picture that is lit pixel by pixel, as the ground under it is."""

    base: Base
    area: Rect
    sources: list[Source]
    # A shortcut: the same light, already added up for the ground. It is held weakly, or each sprite
    # that left the screen would keep an old one alive.
    light_map: ref[LightMap] | None = field(compare=False)

    def shade(self, image: Surface, relief: Relief | None) -> None:
        """Light the picture in place."""
        if relief is None and self.light_map is not None and (light_map := self.light_map()):
            light_map.shade(image, self.area)
        else:
            facing = None if relief is None else partial(_facing, relief, self.area)
            multiply(image, levels_on(self.area, self.base, self.sources, facing))


def _facing(relief: Relief, area: Rect, beam: Beam, part: Rect) -> Floats:
    """How squarely each pixel of `part` faces a light, when the relief lies on `area`."""
    x = np.arange(part.left, part.right) + 0.5
    y = np.arange(part.top, part.bottom)[:, None] + 0.5
    return relief.facing(beam.way_from(x, y), slices(part, area))


class Arrival(NamedTuple):
    """One light as it comes to an upright thing's feet."""

    tone: Tone
    strengths: list[float]  # one for each of the shading's `columns`
    way: Way


class UprightShading(NamedTuple):
    """For a picture whose light is the same from bottom to top."""

    base: Base
    arrivals: tuple[Arrival, ...]
    columns: tuple[float, ...]  # where in the picture the light was sampled

    def shade(self, image: Surface, relief: Relief | None) -> None:
        """Light the picture in place."""
        light = np.array([[(*self.base.ambient[::-1], 0)]], np.float32)
        centres = np.arange(image.width) + 0.5
        for (color, intensity), strengths, way in self.arrivals:
            strength = np.interp(centres, self.columns, strengths).astype(np.float32) * intensity
            if relief is not None:
                strength = strength * relief.facing(way, np.s_[:, :])
            light = light + strength[..., None] * np.array((*color[2::-1], 0), np.float32)
        multiply(image, np.minimum(light + 0.5, self.base.cap).astype(np.uint16))


Shading = EvenShading | FlatShading | UprightShading


def even_shading(base: Base, arrivals: list[Arrival]) -> EvenShading | None:
    """The fast path for an `UprightShading` with one column and no relief. None if it glares."""
    (red, green, blue), cap = base
    for (color, intensity), (strength,), _ in arrivals:
        strength *= intensity
        red += round(color[0] * strength)
        green += round(color[1] * strength)
        blue += round(color[2] * strength)
    total = min(red, cap), min(green, cap), min(blue, cap)
    return EvenShading(total) if max(total) <= 255 else None
