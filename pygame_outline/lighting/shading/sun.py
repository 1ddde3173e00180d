"""`Sun`: a `SunLight` on the screen. It is the same everywhere, but for its shadows."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pygame import Rect

from ...base.arrays import Flags
from ...base.rects import in_world
from ..shadows.chunks import parts_of
from ..shadows.mask import darkness_on
from ..shadows.penumbra import blur_width
from ..shadows.projection import sun_slant
from ..shadows.silhouette import SilhouetteShadow, sun_shadows
from ..shadows.swept import SweptShadow
from ..walls.upright import Upright
from ..walls.wall_list import WallList
from .screen_light import EVERYWHERE, ToLight
from .standing import Standing
from .texture import LightColor, LightTexture, even_texture

DISTANCE = 1e9  # pixels to the sun: the length of its `to_light`
HIGHEST = 89.9  # degrees. Straight overhead, shadows would have no direction.


class Sun(NamedTuple):
    """The sun, in screen pixels. `ScreenLight` describes its methods.

    `to_light` is the vector (right, down, up) from the ground to the sun. `shadow_softness` is the
    width of its shadows' soft edge, and `zoom` is the camera's. It has no shadows, of walls or of
    sprites that stand upright, until the `with_` methods give it some.
    """

    to_light: ToLight
    color: LightColor
    shadow_softness: float
    zoom: float
    wall_shadows: tuple[SweptShadow, ...] = ()
    upright_shadows: tuple[SilhouetteShadow, ...] = ()
    box: Rect = EVERYWHERE

    def with_wall_shadows(self, walls: WallList, area: Rect) -> "Sun":
        reach = sun_slant(self.to_light) * walls.height * self.zoom
        sweep = round(reach.real), round(reach.imag)
        blur = blur_width(self.shadow_softness)
        shadows = []
        for chunk in parts_of(area, EVERYWHERE):
            wider = chunk.inflate(2 * blur, 2 * blur)
            upwind = wider.move(-sweep[0], -sweep[1])
            if near := walls.near(in_world(wider.union(upwind), self.zoom), with_footprints=False):
                shadows.append(SweptShadow(tuple(chunk), near, self.zoom, sweep, blur))
        return self._replace(wall_shadows=tuple(shadows))

    def caster_area(self, area: Rect, tallest: float) -> Rect:
        reach = sun_slant(self.to_light) * tallest
        return area.union(area.move(-reach.real, -reach.imag))

    def with_upright_shadows(self, things: Sequence[Upright], area: Rect) -> "Sun":
        slant = sun_slant(self.to_light)
        blur = blur_width(self.shadow_softness)
        shadows = [
            part for each in things for part in sun_shadows(each, slant, self.zoom, blur, area)
        ]
        return self._replace(upright_shadows=tuple(shadows))

    def textures(self, area: Rect) -> Iterator[tuple[LightTexture, Rect]]:
        texture, place = even_texture(area.size, self.color).cut(area, area, self.wall_shadows)
        yield texture.cut(place, area, self.upright_shadows)

    def close_strengths(self, thing: Standing, xs: list[float]) -> None:
        return None

    def strengths_for(self, thing: Standing, xs: list[float]) -> list[float]:
        return [1] * len(xs)

    def unblocked(self, area: Rect) -> Flags | None:
        # A soft shadow fades on its lit side, so it is wholly dark just where a hard one is.
        return darkness_on(area, self.wall_shadows) < 255 if self.wall_shadows else None

    def to_light_from(self, x: Any, y: Any) -> ToLight:
        return self.to_light


def way_to_the_sun(direction: float, elevation: float) -> ToLight:
    """Return a very long vector (right, down, up) from the ground to the sun.

    `direction` is where shadows point, in degrees anticlockwise from the right. `elevation` is in
    degrees above the horizon, and is capped just short of 90 so that shadows still have a
    direction.
    """
    turn = math.radians(direction % 360)
    up = math.radians(min(elevation, HIGHEST))
    along_the_ground = DISTANCE * math.cos(up)
    right, down = -along_the_ground * math.cos(turn), along_the_ground * math.sin(turn)
    return right, down, DISTANCE * math.sin(up)
