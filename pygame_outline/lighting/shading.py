"""`Shading`: the light that falls on one picture. It is all that the renderer knows of lights."""

from dataclasses import dataclass, field
from functools import partial
from weakref import ref

from pygame import BLEND_RGB_MULT, Rect, Surface

from .chunks import Box
from .levels import Base, Weight, levels_on, multiply
from .light_map import LightMap
from .normals import Relief
from .sources import Source


@dataclass(slots=True)
class Shading:
    """Equal shadings light a picture alike, so a sprite keeps its image while its own is equal."""

    base: Base
    area: Box = ()  # empty where no light reaches, since ambient light has no place
    sources: tuple[Source, ...] = ()
    # A shortcut: the same light, already added up for the ground. It is held weakly, or each sprite
    # that left the screen would keep an old one alive.
    light_map: ref[LightMap] | None = field(default=None, compare=False)
    # For an upright picture, how much of each source reaches its footprint.
    shares: tuple[float, ...] = ()

    def shade(self, image: Surface, relief: Relief | None) -> None:
        """Light the picture in place."""
        if not self.sources:
            image.fill(self.base.ambient, None, BLEND_RGB_MULT)
            return
        area = Rect(self.area)
        if relief is None and self.light_map is not None and (light_map := self.light_map()):
            light_map.shade(image, area)
            return
        sources, weights = self.sources, list[Weight]()
        if self.shares and min(self.shares) < 1:
            weights.append(lambda index, part: self.shares[index])
        if relief:
            facing = partial(relief.facing, area)
            weights.append(lambda index, part: facing(sources[index], part))
        multiply(image, levels_on(area, self.base, sources, weights))
