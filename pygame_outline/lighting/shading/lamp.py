"""`Lamp`: the `Beam` of a `PointLight` or a `SpotLight`.

Its picture is made chunk by chunk, in cached steps, so flicker redoes only the last:

    distances -> strength, by the spread -> times the walls' shadow -> colour, by the tone

A hard shadow only keeps or drops each pixel. So it is cut from the coloured picture instead, which
spares a moving light from being coloured again.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from pygame import Rect

from ...base.rects import slices
from ..shadows.chunks import CHUNK, Box, cached, chunk_of, parts_of, snapped
from ..shadows.penumbra import blur_width
from ..shadows.ray_origin import Point, nearest_pixel, standpoint
from ..shadows.ray_shadow import RayShadow, Share, Sight, cast, ground_share, rays_for
from ..walls.site import Site
from .attenuation import Spread, reach_of
from .screen_light import Way
from .texture import Stamp, Steps, Tone, colored

# A shadow's bounds are rounded up to grids, so that it is worked out less often.
RADIUS_GRID = 32  # a flickering radius keeps its shadow
VIEW_GRID = 2 * CHUNK  # a huge light takes only the walls between it and the view
ROUND_THE_LIGHT = Rect(-1, -1, 2, 2)
LOST_FROM_BEHIND = 0.5  # of the light on an upright thing, at most


class Lamp(NamedTuple):
    x: int  # in whole pixels, which are a Surface's once it is zoomed
    y: int
    position: Point  # always in the world, and with its fraction
    height: float
    spread: Spread
    tone: Tone
    shadows: bool
    shadow_softness: float
    wall_shadow: RayShadow | None = None  # None where no wall is near

    @property
    def longest_slant(self) -> float:
        return 1.5

    @property
    def shadow_jump(self) -> float:
        return 3

    @property
    def box(self) -> Rect:
        return reach_of(self.spread).move(self.x, self.y)

    def zoomed_for(self, site: Site) -> "Lamp":
        zoom, (radius, inner_radius, *rest) = site.zoom, self.spread
        point = standpoint(self.position, site.walls) if self.shadows else (self.x, self.y)
        x, y = nearest_pixel(point)
        x, y = nearest_pixel((x * zoom, y * zoom))
        spread = Spread(radius * zoom, inner_radius * zoom, *rest)
        softness = self.shadow_softness * zoom
        return Lamp(x, y, point, self.height * zoom, spread, self.tone, self.shadows, softness)

    def with_wall_shadows(self, site: Site, area: Rect) -> "Lamp":
        view = snapped(area.move(-self.x, -self.y).union(ROUND_THE_LIGHT), VIEW_GRID)
        bounds = snapped(reach_of(self.spread), RADIUS_GRID).clip(view)
        blur = blur_width(self.shadow_softness)
        walls = site.walls_on(bounds.inflate(2 * blur, 2 * blur).move(self.x, self.y))
        if not walls:
            return self
        sight = Sight(self.position, walls, site.zoom, rays_for(self.spread.radius))
        return self._replace(wall_shadow=RayShadow(sight, tuple(bounds), blur, site.wall_depth))

    def shaded_from(self, area: Rect, tallest: float) -> Rect:
        reach = self.longest_slant * tallest
        toward_the_lamp = area.union(self.x, self.y, 1, 1)  # since shadows point away from it
        return area.inflate(2 * reach, 2 * reach).clip(toward_the_lamp)

    def stamps(self, area: Rect) -> Iterator[tuple[Stamp, Rect]]:
        x, y, spread = self.x, self.y, self.spread
        for part in parts_of(area.move(-x, -y), reach_of(spread)):
            yield _stamp(spread, self.wall_shadow, self.tone, tuple(part)), part.move(x, y)

    def strength_at(self, x: float, y: float) -> float:
        right, down = x - self.x, y - self.y
        strength = self.spread.strength_at(right, down)
        if down > 0:  # the lamp is behind the thing, whose front is what is drawn
            strength *= 1 - LOST_FROM_BEHIND * down / math.hypot(right, down, self.height)
        return strength

    def unblocked_share(self, area: Rect) -> float:
        if self.wall_shadow is None:
            return 1
        rays, area = cast(self.wall_shadow.sight), area.move(-self.x, -self.y)
        count = sum(np.count_nonzero(rays.unblocked(part)) for part in parts_of(area, area))
        return int(count) / (area.w * area.h)

    def way_from(self, x: Any, y: Any) -> Way:
        return self.x - x, self.y - y, self.height


@cached(counted=True)
def _stamp(spread: Spread, shadow: RayShadow | None, tone: Tone, box: Box) -> Stamp:
    if shadow is None:
        return colored(_strength(spread, tone.step_count, box), tone)
    if shadow.is_hard:
        return _stamp(spread, None, tone, box).masked(_share_on(Rect(box), shadow))
    return colored(_shaded(spread, shadow, tone.step_count, box), tone)


@cached()
def _strength(spread: Spread, count: int, box: Box) -> Steps:
    """From 0 to `count`."""
    strength = spread.strengths_on(Rect(box))
    strength *= count
    return strength.astype(np.min_scalar_type(count))


@cached()
def _shaded(spread: Spread, shadow: RayShadow, count: int, box: Box) -> Steps:
    strength = _strength(spread, count, box)
    shaded: Steps = (strength * _share_on(Rect(box), shadow)).astype(strength.dtype)
    return shaded


def _share_on(part: Rect, shadow: RayShadow) -> Share:
    # The shadow's bounds are a little wider than the light, so that a new radius fits them too.
    wider = chunk_of(part).clip(shadow.bounds)
    return ground_share(shadow, tuple(wider))[slices(part, wider)]
