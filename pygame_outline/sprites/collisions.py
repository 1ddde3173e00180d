"""Collisions and picking that ignore the outline. Each takes plain sprites too."""

import math
from typing import Any

from pygame import FRect, Rect
from pygame.typing import Point

from ..base import arguments
from ..rendering.art import art_of
from ..rendering.body_maps import body_mask
from .pieces import area_of
from .sprite import HasArtState


def art_rect_of(sprite: Any) -> FRect | Rect:
    """A sprite's `art_rect`, or a plain sprite's `rect`."""
    rect: FRect | Rect = sprite.art_rect if hasattr(sprite, "art_rect") else sprite.rect
    return rect


def collide_art(a: Any, b: Any) -> bool:
    """Whether two sprites' art overlaps, by its boxes.

    Pass it to pygame: `spritecollide(hero, coins, True, collided=collide_art)`.
    """
    return art_rect_of(a).colliderect(art_rect_of(b))


def collide_point(sprite: Any, point: Point) -> bool:
    """Whether `point` is on the sprite's body as it is drawn. The outline does not count."""
    x, y = (math.floor(each) for each in arguments.pair("point", point))
    if not area_of(sprite).collidepoint(x, y):  # most sprites need no mask
        return False
    if isinstance(sprite, HasArtState):
        state = sprite._art_state
        body, area = state.collision_shape.body(*state.current())
    else:
        art = art_of(sprite.image)
        area = area_of(sprite)
        body = body_mask(art, (), None, grain=int(art.is_smooth))
    return area.collidepoint(x, y) and bool(body.get_at((x - area.x, y - area.y)))
