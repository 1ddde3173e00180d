"""`Lamp`: a light that shines from one point, on the screen. Its `Attenuation` gives its shape.

Its picture is made chunk by chunk, in cached steps, so flicker redoes only the last:

    strength at each pixel -> times the walls' shadow -> colour -> less upright things' shadows

The first shadow is `shadows/ray_shadow`, and the second is `shadows/silhouette`.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from pygame import Rect

from ...base.arrays import Flags
from ...base.caches import light_cache
from ..shadows.chunks import Box, parts_of
from ..shadows.penumbra import blur_width
from ..shadows.projection import LampSource
from ..shadows.ray_shadow import RayCast, RayShadow, ray_shadow
from ..shadows.silhouette import SilhouetteShadow, lamp_shadows
from ..walls.upright import Upright
from ..walls.wall_list import WallList
from .attenuation import Attenuation
from .screen_light import ToLight
from .texture import LightColor, LightTexture, Steps, colored

LOST_FROM_BEHIND = 0.5  # of the light on an upright thing, at most


class Lamp(NamedTuple):
    x: int
    y: int
    height: float  # in the world's pixels, unlike the rest
    attenuation: Attenuation
    color: LightColor
    shadow_softness: float
    cast: RayCast  # its rays, before they have met any walls
    wall_shadow: RayShadow | None = None  # None where no wall is near
    upright_shadows: tuple[SilhouetteShadow, ...] = ()

    @property
    def box(self) -> Rect:
        return self.attenuation.reach().move(self.x, self.y)

    def with_wall_shadows(self, walls: WallList, area: Rect) -> "Lamp":
        x = self.x
        y = self.y
        reach = self.attenuation.reach()
        shadow = ray_shadow(
            self.cast, (x, y), reach, area.move(-x, -y), self.shadow_softness, walls, self.height
        )
        return self._replace(wall_shadow=shadow)

    def caster_area(self, area: Rect, tallest: float) -> Rect:
        return area.union(self.x, self.y, 1, 1)  # since shadows point away from it

    def with_upright_shadows(self, things: Sequence[Upright], area: Rect) -> "Lamp":
        zoom = self.cast.zoom
        source = LampSource(
            complex(self.x, self.y), self.height * zoom, self.attenuation.radius, zoom
        )
        casting = [thing for thing in things if not thing.blocks(self.height)]
        shadows = lamp_shadows(casting, source, area, blur_width(self.shadow_softness))
        return self._replace(upright_shadows=tuple(shadows))

    def textures(self, area: Rect) -> Iterator[tuple[LightTexture, Rect]]:
        x, y, attenuation = self.x, self.y, self.attenuation
        for part in parts_of(area.move(-x, -y), attenuation.reach()):
            texture = _texture(attenuation, self.wall_shadow, self.color, tuple(part))
            yield texture.cut(part.move(x, y), area, self.upright_shadows)

    def strength_at(self, x: float, y: float) -> float:
        right, down = x - self.x, y - self.y
        strength = self.attenuation.strength_at(right, down)
        if down > 0:  # the lamp is behind the thing, whose front is what is drawn
            strength *= 1 - LOST_FROM_BEHIND * down / math.hypot(
                right, down, self.height * self.cast.zoom
            )
        return strength

    def unblocked(self, area: Rect) -> Flags | None:
        if self.wall_shadow is None:
            return None
        return self.wall_shadow.unblocked(area.move(-self.x, -self.y))

    def to_light_from(self, x: Any, y: Any) -> ToLight:
        return self.x - x, self.y - y, self.height * self.cast.zoom


@light_cache.memoize(counted=True)
def _texture(
    attenuation: Attenuation, shadow: RayShadow | None, color: LightColor, box: Box
) -> LightTexture:
    if shadow is None:
        return colored(_strength(attenuation, color.step_count, box), color)
    return colored(_shaded(attenuation, shadow, color.step_count, box), color)


@light_cache.memoize()
def _strength(attenuation: Attenuation, count: int, box: Box) -> Steps:
    """From 0 to `count`."""
    strength = attenuation.strengths_on(Rect(box))
    strength *= count
    return strength.astype(np.min_scalar_type(count))


@light_cache.memoize()
def _shaded(attenuation: Attenuation, shadow: RayShadow, count: int, box: Box) -> Steps:
    strength = _strength(attenuation, count, box)
    shaded: Steps = (strength * shadow.share_on(Rect(box))).astype(strength.dtype, copy=False)
    return shaded
