"""`Area`: an `AreaLight` in screen pixels. It comes from all round, so it has no shadows.

It is drawn in *chunks*, which are the squares of a grid, so that a huge light stays cheap. Its
*profile* is its shape without its colour, and gives its strength at each pixel.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

from pygame import Rect

from ...base.caches import light_cache
from ...base.rects import Box
from ..shadows.chunks import chunk_of, parts_of
from ..walls.upright import Upright
from ..walls.wall_list import WallList
from .profile import LightProfile, texture_of
from .region import Region
from .standing import Standing
from .texture import LightColor, LightTexture


class Area(NamedTuple):
    """A light that fills a shape, as an immutable value. `ScreenLight` describes its methods.

    (x, y) is the screen pixel that `profile` and the grid of chunks are measured from. `box` is the
    rect of the screen outside which it lights nothing. `upright_shadows` is always empty.
    """

    x: int
    y: int
    profile: LightProfile  # whose attenuation is a `Region`
    color: LightColor
    box: Rect
    upright_shadows: tuple[()] = ()

    def textures(self, area: Rect) -> Iterator[tuple[LightTexture, Rect]]:
        x, y = self.x, self.y
        for part in parts_of(area.move(-x, -y), self.box.move(-x, -y)):
            if lit := _lit_part(self.profile, tuple(part)):
                profile, box = lit
                chunk = chunk_of(part)
                yield (
                    texture_of(profile, None, self.color, box),
                    Rect(box).move(x + chunk.x, y + chunk.y),
                )

    def close_strengths(self, thing: Standing, xs: list[float]) -> None:
        return None

    def strengths_for(self, thing: Standing, xs: list[float]) -> list[float]:
        return [self._strength_at(x, thing.footprint.centery) for x in xs]

    def _strength_at(self, x: float, y: float) -> float:
        """Return the light's strength, from 0 to 1, at the screen point (x, y).

        This is the smooth fade, before any rounding to flat bands of brightness.
        """
        right, down = x - self.x, y - self.y
        chunk = chunk_of(Rect(right // 1, down // 1, 1, 1))
        if lit := _lit_part(self.profile, tuple(chunk)):
            profile, _ = lit
            return cast(Region, profile.attenuation).strength_at(right - chunk.x, down - chunk.y)
        return 0

    def with_wall_shadows(self, walls: WallList, area: Rect) -> "Area":
        return self

    def with_upright_shadows(self, things: Sequence[Upright], area: Rect) -> "Area":
        return self

    def caster_area(self, area: Rect, tallest: float) -> Rect:
        return Rect()

    def unblocked(self, area: Rect) -> None:
        return None

    def to_light_from(self, x: Any, y: Any) -> None:
        return None


@light_cache.memoize()
def _lit_part(profile: LightProfile, part: Box) -> tuple[LightProfile, Box] | tuple[()]:
    """Cut the light whose shape is `profile` down to `part`, an (x, y, w, h) within one chunk.

    `part` is measured from the same point as `profile`. Return (profile, box): the light clipped to
    that chunk, and the rect of `part` that it reaches. Both are measured from the chunk's top left,
    so that chunks which look alike share a cached texture. Return () if none of `part` is lit.
    """
    chunk = chunk_of(Rect(part))
    nearby = cast(Region, profile.attenuation).seen_from(chunk)
    if nearby is None or not (lit := nearby.reach().clip(Rect(part).move(-chunk.x, -chunk.y))):
        return ()  # not None, which the cache would take for a miss
    return profile._replace(attenuation=nearby), tuple(lit)
