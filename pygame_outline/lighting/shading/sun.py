"""`Sun`: a `SunLight` on the screen. It is the same everywhere, but for its shadows."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from pygame import Rect

from ...base.arrays import Flags
from ...base.rects import in_world, slices
from ..shadows.chunks import parts_of
from ..shadows.mask import ShadowMask
from ..shadows.penumbra import blur_width
from ..shadows.silhouette import shadows_of, slant_of
from ..shadows.swept import SweptShadow
from ..walls.upright import Upright
from ..walls.wall_list import WallList
from .screen_light import ToLight
from .texture import LightColor, LightTexture, even_texture

# Nearly the largest Rect that there can be.
EVERYWHERE = Rect(-1_050_000_000, -1_050_000_000, 2_100_000_000, 2_100_000_000)
DISTANCE = 1e9  # so far that no footprint holds it
HIGHEST = 89.9  # degrees. Straight overhead, shadows would have no direction.


class Sun(NamedTuple):
    to_light: ToLight
    color: LightColor
    shadow_softness: float
    zoom: float
    wall_shadows: tuple[SweptShadow, ...] = ()
    upright_shadows: tuple[ShadowMask, ...] = ()

    @property
    def box(self) -> Rect:
        return EVERYWHERE

    def with_wall_shadows(self, walls: WallList, area: Rect) -> "Sun":
        reach = slant_of(self.to_light, 4) * walls.height * self.zoom
        sweep, blur = (round(reach.real), round(reach.imag)), blur_width(self.shadow_softness)
        shadows = []
        for chunk in parts_of(area, EVERYWHERE):
            wider = chunk.inflate(2 * blur, 2 * blur)
            upwind = wider.move(-sweep[0], -sweep[1])
            if near := walls.near(in_world(wider.union(upwind), self.zoom)):
                shadows.append(SweptShadow(tuple(chunk), near, self.zoom, sweep, blur))
        return self._replace(wall_shadows=tuple(shadows))

    def shaded_from(self, area: Rect, tallest: float) -> Rect:
        reach = slant_of(self.to_light, 4) * tallest
        return area.union(area.move(-reach.real, -reach.imag))

    def with_upright_shadows(self, things: Sequence[Upright], area: Rect) -> "Sun":
        shadows = [part for thing in things for part in shadows_of(thing, self, area, 4, 1)]
        return self._replace(upright_shadows=tuple(shadows))

    def textures(self, area: Rect) -> Iterator[tuple[LightTexture, Rect]]:
        texture, place = even_texture(area.size, self.color).cut(area, area, self.wall_shadows)
        yield texture.cut(place, area, self.upright_shadows)

    def strength_at(self, x: float, y: float) -> float:
        return 1

    def unblocked(self, area: Rect) -> Flags | None:
        unblocked = np.ones((area.h, area.w), bool)
        for shadow in self.wall_shadows:
            if part := area.clip(shadow.box):
                unblocked[slices(part, area)] = shadow.unblocked(part)
        return unblocked

    def to_light_from(self, x: Any, y: Any) -> ToLight:
        return self.to_light


def way_to_the_sun(direction: float, elevation: float) -> ToLight:
    """`direction` is where its shadows point. Both are in degrees."""
    turn, up = math.radians(direction % 360), math.radians(min(elevation, HIGHEST))
    along_the_ground = DISTANCE * math.cos(up)
    right, down = -along_the_ground * math.cos(turn), along_the_ground * math.sin(turn)
    return right, down, DISTANCE * math.sin(up)
