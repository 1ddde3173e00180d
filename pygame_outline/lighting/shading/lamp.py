"""`Lamp`: a light that shines from one point, on the screen.

Its textures come from its `LightShape`, less the walls' shadow, which is `shadows/ray_shadow`. Then
upright things' shadows, which are `shadows/silhouette`, are cut from them.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pygame import Rect

from ...base.arrays import Flags
from ..shadows.chunks import parts_of
from ..shadows.penumbra import blur_width
from ..shadows.projection import LampSource
from ..shadows.ray_shadow import RayCast, RayShadow, ray_shadow
from ..shadows.silhouette import SilhouetteShadow, lamp_shadows
from ..walls.upright import Upright
from ..walls.wall_list import WallList
from .light_shape import LightShape, texture_of
from .screen_light import ToLight
from .texture import LightColor, LightTexture

LOST_FROM_BEHIND = 0.5  # of the light on an upright thing, at most


class Lamp(NamedTuple):
    x: int
    y: int
    height: float  # in the world's pixels, unlike the rest
    shape: LightShape
    color: LightColor
    shadow_softness: float
    cast: RayCast  # its rays, before they have met any walls
    wall_shadow: RayShadow | None = None  # None where no wall is near
    upright_shadows: tuple[SilhouetteShadow, ...] = ()

    @property
    def box(self) -> Rect:
        return self.shape.attenuation.reach().move(self.x, self.y)

    def with_wall_shadows(self, walls: WallList, area: Rect) -> "Lamp":
        x, y = self.x, self.y
        reach = self.shape.attenuation.reach()
        shadow = ray_shadow(
            self.cast, (x, y), reach, area.move(-x, -y), self.shadow_softness, walls, self.height
        )
        return self._replace(wall_shadow=shadow)

    def caster_area(self, area: Rect, tallest: float) -> Rect:
        return area.union(self.x, self.y, 1, 1)  # since shadows point away from it

    def with_upright_shadows(self, things: Sequence[Upright], area: Rect) -> "Lamp":
        zoom = self.cast.zoom
        source = LampSource(
            complex(self.x, self.y), self.height * zoom, self.shape.attenuation.radius, zoom
        )
        casting = [thing for thing in things if not thing.blocks(self.height)]
        shadows = lamp_shadows(casting, source, area, blur_width(self.shadow_softness))
        return self._replace(upright_shadows=tuple(shadows))

    def textures(self, area: Rect) -> Iterator[tuple[LightTexture, Rect]]:
        x, y = self.x, self.y
        for part in parts_of(area.move(-x, -y), self.shape.attenuation.reach()):
            texture = texture_of(self.shape, self.wall_shadow, self.color, tuple(part))
            yield texture.cut(part.move(x, y), area, self.upright_shadows)

    def strength_at(self, x: float, y: float) -> float:
        right, down = x - self.x, y - self.y
        strength = self.shape.attenuation.strength_at(right, down)
        if down > 0:  # the lamp is behind the thing, whose front is what is drawn
            distance = math.hypot(right, down, self.height * self.cast.zoom)
            strength *= 1 - LOST_FROM_BEHIND * down / distance
        return strength

    def unblocked(self, area: Rect) -> Flags | None:
        if self.wall_shadow is None:
            return None
        return self.wall_shadow.unblocked(area.move(-self.x, -self.y))

    def to_light_from(self, x: Any, y: Any) -> ToLight:
        return self.x - x, self.y - y, self.height * self.cast.zoom
