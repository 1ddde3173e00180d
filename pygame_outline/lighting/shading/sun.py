"""`Sun`: the `Beam` of a `SunLight`. A wall's shadow is its shape, swept along the ground."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from pygame import Rect

from ...base.arrays import Flags, Pixels, grey
from ...base.rects import slices
from ..shadows.chunks import Box, cached, parts_of
from ..shadows.penumbra import blur_width, softened
from ..shadows.silhouette import slant_of
from ..walls.edges import enclosed_pixels, swept_edges
from ..walls.shape import Wall, edges_of
from ..walls.site import Site
from .screen_light import Way
from .texture import Stamp, Tone, even_stamp

# Nearly the largest Rect that there can be.
EVERYWHERE = Rect(-1_050_000_000, -1_050_000_000, 2_100_000_000, 2_100_000_000)
DISTANCE = 1e9  # so far that no footprint holds it
HIGHEST = 89.9  # degrees. Straight overhead, shadows would have no direction.


class SweptShadow(NamedTuple):
    """The walls' shadow on one chunk. It is a `Cutout`."""

    box: Box
    walls: frozenset[Wall]
    zoom: float
    sweep: tuple[int, int]  # from the foot of a wall to its shadow's far end
    blur: int

    @property
    def place(self) -> Rect:
        return Rect(self.box)

    @property
    def with_margin(self) -> Rect:
        """`place`, and the pixels round it that the blur reads."""
        return self.place.inflate(2 * self.blur, 2 * self.blur)

    @property
    def is_hard(self) -> bool:
        return not self.blur

    def pixels(self) -> Pixels:
        return _in_grey(self)


class Sun(NamedTuple):
    way: Way
    tone: Tone
    shadows: bool
    shadow_softness: float
    wall_shadows: tuple[SweptShadow, ...] = ()

    @property
    def box(self) -> Rect:
        return EVERYWHERE

    @property
    def longest_slant(self) -> float:
        return 4

    @property
    def shadow_jump(self) -> float:
        return 1  # all of its shadows move at once, which the eye would catch

    def zoomed_for(self, site: Site) -> "Sun":
        return self._replace(shadow_softness=self.shadow_softness * site.zoom)

    def with_wall_shadows(self, site: Site, area: Rect) -> "Sun":
        reach = slant_of(self.way, self.longest_slant) * site.wall_height * site.zoom
        sweep, blur = (round(reach.real), round(reach.imag)), blur_width(self.shadow_softness)
        shadows = []
        for chunk in parts_of(area, EVERYWHERE):
            wider = chunk.inflate(2 * blur, 2 * blur)
            if walls := site.walls_on(wider.union(wider.move(-sweep[0], -sweep[1]))):
                shadows.append(SweptShadow(tuple(chunk), walls, site.zoom, sweep, blur))
        return self._replace(wall_shadows=tuple(shadows))

    def shaded_from(self, area: Rect, tallest: float) -> Rect:
        reach = slant_of(self.way, self.longest_slant) * tallest
        return area.union(area.move(-reach.real, -reach.imag))

    def stamps(self, area: Rect) -> Iterator[tuple[Stamp, Rect]]:
        yield even_stamp(area.size, self.tone).cut(area, area, self.wall_shadows)

    def strength_at(self, x: float, y: float) -> float:
        return 1

    def unblocked_share(self, area: Rect) -> float:
        hidden = 0
        for shadow in self.wall_shadows:
            if part := area.clip(shadow.box):
                tops, sunlit = _tops_and_sunlit_ground(shadow)[:, *slices(part, shadow.with_margin)]
                hidden += int(np.count_nonzero(~(tops | sunlit)))
        return 1 - hidden / (area.w * area.h)

    def way_from(self, x: Any, y: Any) -> Way:
        return self.way


def way_to_the_sun(direction: float, elevation: float) -> Way:
    """`direction` is where its shadows point. Both are in degrees."""
    turn, up = math.radians(direction % 360), math.radians(min(elevation, HIGHEST))
    level = DISTANCE * math.cos(up)
    return -level * math.cos(turn), level * math.sin(turn), DISTANCE * math.sin(up)


@cached()
def _tops_and_sunlit_ground(shadow: SweptShadow) -> Flags:
    """Two planes on `with_margin`: the walls' own pixels, and those that no wall sweeps over."""
    area, zoom = shadow.with_margin, shadow.zoom
    edges, _ = edges_of(list(shadow.walls))
    edges = edges * zoom - (area.x, area.y, area.x, area.y)
    tops = enclosed_pixels(edges, area.size)
    for wall in shadow.walls:
        for place, covered in wall.own_pixels_on(area, (0, 0), zoom):
            tops[slices(place, area)] |= covered
    return np.stack([tops, ~enclosed_pixels(swept_edges(edges, shadow.sweep), area.size)])


@cached()
def _in_grey(shadow: SweptShadow) -> Pixels:
    (tops, sunlit), blur = _tops_and_sunlit_ground(shadow), shadow.blur
    if not blur:
        return grey((tops | sunlit) * np.uint8(255))
    share = np.maximum(softened(tops | sunlit, blur), tops[blur:-blur, blur:-blur])
    return grey((share * 255 + 0.5).astype(np.uint8))
