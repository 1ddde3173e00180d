"""`Shading`: the light that falls on one picture. It is all that the renderer knows of lights."""

from dataclasses import dataclass, field
from functools import partial
from weakref import ref

from pygame import BLEND_RGB_MULT, Rect, Surface

from .chunks import Box
from .levels import Base, Weight, levels_on, multiply
from .light_map import LightMap
from .normals import Relief
from .shadow import Share, own_share
from .sources import Source
from .wall import Wall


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
    # The walls that the picture itself shows, each with the area that it and its outline cover.
    own_walls: tuple[tuple[Wall, Box], ...] = ()

    def shade(self, image: Surface, relief: Relief | None) -> None:
        """Light the picture in place."""
        if not self.sources:
            image.fill(self.base.ambient, None, BLEND_RGB_MULT)
            return
        area = Rect(self.area)
        if relief is None and self.light_map is not None and (light_map := self.light_map()):
            light_map.shade(image, area)
            return
        sources, weights = list(self.sources), list[Weight]()
        if self.shares and min(self.shares) < 1:
            weights.append(lambda index, part: self.shares[index])
        if self.own_walls:
            sources = [source.unshadowed() for source in sources]
            weights.append(self._own_share)
        if relief:
            facing = partial(relief.facing, area)
            weights.append(lambda index, part: facing(sources[index], part))
        multiply(image, levels_on(area, self.base, sources, weights))

    def _own_share(self, index: int, part: Rect) -> Share | float:
        x, y, _, _, shadow = self.sources[index]
        if shadow is None:
            return 1
        own = [(wall, Rect(box).move(-x, -y)) for wall, box in self.own_walls]
        return own_share(shadow, part.move(-x, -y), own)
