"""`Lamp`: a light that shines from one point, on the screen.

A lamp's *attenuation* says how it fades over the ground. It is a cone, which may go all round, or a
`Cookie`, which is an `ImageLight`'s picture. Screen pixels are world pixels times `zoom`, which is
the camera's. An *upright thing* is a sprite that stands on a *footprint*, a rect of the ground.

A lamp's textures come from its `LightProfile`, less the walls' shadow (see `shadows/ray_shadow`).
Then upright things' shadows (see `shadows/silhouette`) are cut from them.

A lamp in an upright thing's footprint lights that thing fully, even if its cone points away, so
that a hero is lit by their own flashlight. This *close light* fades as the lamp leaves the
footprint, or a foe who walked past the flashlight would flash.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from pygame import Rect

from ...base.arrays import Flags
from ..shadows.chunks import parts_of
from ..shadows.penumbra import blur_width
from ..shadows.projection import LampSource
from ..shadows.ray_shadow import RayCast, RayShadow, ray_shadow
from ..shadows.silhouette import SilhouetteShadow, lamp_shadows
from ..walls.upright import CARRYING_SLACK, Upright, gap_to_footprint, is_in_footprint
from ..walls.wall_list import WallList
from .attenuation import Attenuation, linear_fade
from .cookie import Cookie
from .profile import LightProfile, texture_of
from .screen_light import ToLight
from .standing import SAMPLE_SPACING, Standing
from .texture import LightColor, LightTexture

LOST_FROM_BEHIND = 0.5  # the most of a lamp's light that a thing loses when the lamp is behind it
KEPT_BEHIND_SOLID = 0.2  # the share of a lamp's light that a solid thing gets from behind
# A solid thing's edge is a wall's face, and a lamp on a face is outside the wall. So to be in a
# solid footprint, a lamp must be half a screen pixel inside it.
SOLID_SLACK = -0.5


class Lamp(NamedTuple):
    """A lamp over the screen pixel (x, y). `ScreenLight` describes its public methods.

    height: how high it hangs, in world pixels.
    profile: its shape without its colour, which is its attenuation with any bands and dither.
    shadow_softness: the width of its shadows' soft edge, in screen pixels.
    cast: where its rays start and how many there are, and the camera's zoom.
    wall_shadow, upright_shadows: the shadows that the `with_` methods have given it.
    """

    x: int
    y: int
    height: float
    profile: LightProfile
    color: LightColor
    shadow_softness: float
    cast: RayCast  # its rays, before they have met any walls
    wall_shadow: RayShadow | None = None  # None where no wall is near
    upright_shadows: tuple[SilhouetteShadow, ...] = ()

    @property
    def box(self) -> Rect:
        return lamp_reach(self.profile.attenuation, self.cast.zoom).move(self.x, self.y)

    def with_wall_shadows(self, walls: WallList, area: Rect) -> "Lamp":
        x, y = self.x, self.y
        reach = lamp_reach(self.profile.attenuation, self.cast.zoom)
        shadow = ray_shadow(
            self.cast, (x, y), reach, area.move(-x, -y), self.shadow_softness, walls
        )
        return self._replace(wall_shadow=shadow)

    def caster_area(self, area: Rect, tallest: float) -> Rect:
        return area.union(self.x, self.y, 1, 1)  # a caster is between the lamp and its shadow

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

    def close_strengths(self, thing: Standing, xs: list[float]) -> list[float] | None:
        footprint, attenuation, zoom = thing.footprint, self.profile.attenuation, self.cast.zoom
        offset = complex(footprint.centerx - self.x, footprint.centery - self.y)
        half_width, half_depth = footprint.w / 2, footprint.h / 2
        gap = gap_to_footprint(offset, half_width, half_depth)
        if gap >= (close_range := _close_range(attenuation, zoom)):
            return None
        nearest_x = min(max(self.x, footprint.left), footprint.right)
        slack = SOLID_SLACK if thing.is_solid else CARRYING_SLACK * zoom
        if is_in_footprint(offset, half_width, half_depth, slack):
            strength = 1.0
        elif thing.is_solid:
            return None
        else:
            unblocked_share = self._share_past_walls(thing, nearest_x, gap)
            strength = linear_fade(gap, slack, close_range) * unblocked_share
        # Along a long fence, the light fades out by the lamp's radius. The samples on each side of
        # the lamp get all of it, however small that radius is.
        spacing = SAMPLE_SPACING * zoom
        fade_start = max(attenuation.radius - spacing, spacing)
        fade_end = fade_start + spacing
        return [strength * linear_fade(abs(x - nearest_x), fade_start, fade_end) for x in xs]

    def _share_past_walls(self, thing: Standing, nearest_x: float, gap: float) -> float:
        """Return how much of the close light gets past the walls to `thing`, from 0 to 1.

        That is the share of its footprint's near edge that no wall hides from the lamp. `gap` is
        the distance from the lamp to the footprint, and `nearest_x` is the x of the footprint's
        nearest point. Both are in screen pixels.

        Less of the edge is measured as the gap closes. So a wall that crosses the footprint farther
        off makes no jump when the lamp goes in.
        """
        side = 2 * (math.ceil(gap) + 2)  # which takes in the footprint's nearest two rows
        round_the_lamp = Rect(self.x, self.y, 0, 0).inflate(side, side)
        near_edge = thing.pixels_near(nearest_x, side).clip(round_the_lamp)
        unblocked = self.unblocked(near_edge) if near_edge else None
        return 1 if unblocked is None else int(np.count_nonzero(unblocked)) / unblocked.size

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
        """Return the lamp's strength, from 0 to 1, on the ground under an upright `thing`.

        For a cone, it is measured at screen column `x`, halfway between the footprint's back and
        front. For a `Cookie`, it is the mean over the footprint's pixels near that column. Shadows
        don't count.
        """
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


def lamp_reach(attenuation: Attenuation | Cookie, zoom: float) -> Rect:
    """Return the box in which a lamp may light anything, in screen pixels from the lamp.

    The box holds the ground that `attenuation` lights. For a cone it also holds the close light,
    which goes all round the lamp, and whose range depends on the camera's `zoom`. The box is empty
    if the lamp lights no ground.
    """
    on_the_ground = attenuation.reach()
    if not on_the_ground:  # a cone with no width or no length, which is off
        return on_the_ground
    side = 2 * math.ceil(_close_range(attenuation, zoom))
    return on_the_ground.union(Rect().inflate(side, side))


def _close_range(attenuation: Attenuation | Cookie, zoom: float) -> float:
    """Return the gap from a footprint, in screen pixels, at which a lamp's close light is gone.

    `attenuation` is how the lamp fades, and `zoom` is the camera's. The gap is a fixed distance in
    the world, but no more than the lamp's radius. It is 0 for a `Cookie`, since an `ImageLight` has
    no close light.
    """
    if isinstance(attenuation, Cookie):  # an ImageLight is a patch on the ground, and isn't carried
        return 0
    return min(SAMPLE_SPACING * zoom, attenuation.radius)
