"""`Lamp`: a light that shines from one point, on the screen.

Its textures come from its `LightProfile`, less the walls' shadow (see `shadows/ray_shadow`). Then
upright things' shadows (see `shadows/silhouette`) are cut from them.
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
from .cookie import Cookie
from .profile import LightProfile, texture_of
from .screen_light import ToLight
from .standing import SAMPLE_SPACING, Standing
from .texture import LightColor, LightTexture

LOST_FROM_BEHIND = 0.5  # of the light on an upright thing, at most
KEPT_BEHIND_SOLID = 0.2  # of the light on a solid thing's front, from a lamp behind it


class Lamp(NamedTuple):
    x: int
    y: int
    height: float  # in the world's pixels, unlike the rest
    profile: LightProfile
    color: LightColor
    shadow_softness: float
    cast: RayCast  # its rays, before they have met any walls
    wall_shadow: RayShadow | None = None  # None where no wall is near
    upright_shadows: tuple[SilhouetteShadow, ...] = ()

    @property
    def box(self) -> Rect:
        return self.profile.attenuation.reach().move(self.x, self.y)

    def with_wall_shadows(self, walls: WallList, area: Rect) -> "Lamp":
        x, y = self.x, self.y
        reach = self.profile.attenuation.reach()
        shadow = ray_shadow(
            self.cast, (x, y), reach, area.move(-x, -y), self.shadow_softness, walls
        )
        return self._replace(wall_shadow=shadow)

    def caster_area(self, area: Rect, tallest: float) -> Rect:
        return area.union(self.x, self.y, 1, 1)  # since shadows point away from it

    def with_upright_shadows(self, things: Sequence[Upright], area: Rect) -> "Lamp":
        zoom = self.cast.zoom
        source = LampSource(
            complex(self.x, self.y), self.height * zoom, self.profile.attenuation.radius, zoom
        )
        casting = [thing for thing in things if thing.wall is None]  # solid ones are walls
        shadows = lamp_shadows(casting, source, area, blur_width(self.shadow_softness))
        return self._replace(upright_shadows=tuple(shadows))

    def textures(self, area: Rect) -> Iterator[tuple[LightTexture, Rect]]:
        x, y = self.x, self.y
        for part in parts_of(area.move(-x, -y), self.profile.attenuation.reach()):
            texture = texture_of(self.profile, self.wall_shadow, self.color, tuple(part))
            yield texture.cut(part.move(x, y), area, self.upright_shadows)

    def strengths_if_carried(self, thing: Standing, xs: list[float]) -> list[float] | None:
        growth = -1 if thing.is_solid else 1  # the edge counts as inside, unless the thing is solid
        is_inside = thing.footprint.inflate(growth, growth).collidepoint(self.x, self.y)
        attenuation = self.profile.attenuation
        if not is_inside or isinstance(attenuation, Cookie):  # an ImageLight is never carried
            return None
        # A long fence is lit only as far as the lamp reaches.
        reach = max(attenuation.radius, SAMPLE_SPACING * self.cast.zoom)
        return [float(abs(x - self.x) <= reach) for x in xs]

    def strengths_for(self, thing: Standing, xs: list[float]) -> list[float]:
        footprint = thing.footprint
        down = footprint.centery - self.y
        share = 1.0
        if thing.is_solid:
            way_to_the_front = min(max((self.y - footprint.top) / max(footprint.h, 1), 0), 1)
            share = KEPT_BEHIND_SOLID + (1 - KEPT_BEHIND_SOLID) * way_to_the_front
        strengths = []
        for x in xs:
            strength = share * self._strength_under(thing, x)
            if down > 0:  # the lamp is behind the thing, whose front is what is drawn
                distance = math.hypot(x - self.x, down, self.height * self.cast.zoom)
                strength *= 1 - LOST_FROM_BEHIND * down / distance
            strengths.append(strength)
        return strengths

    def _strength_under(self, thing: Standing, x: float) -> float:
        """The light on the ground at one x along a thing."""
        attenuation = self.profile.attenuation
        if not isinstance(attenuation, Cookie):
            return attenuation.strength_at(x - self.x, thing.footprint.centery - self.y)
        # A picture may have hard edges, at which a single point would go from dark to bright.
        ground = thing.pixels_near(x, SAMPLE_SPACING * self.cast.zoom)
        return float(attenuation.strengths_on(ground.move(-self.x, -self.y)).mean())

    def unblocked(self, area: Rect) -> Flags | None:
        if self.wall_shadow is None:
            return None
        return self.wall_shadow.unblocked(area.move(-self.x, -self.y))

    def to_light_from(self, x: Any, y: Any) -> ToLight:
        return self.x - x, self.y - y, self.height * self.cast.zoom
