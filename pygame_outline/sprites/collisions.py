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
    rect: FRect | Rect | None = getattr(sprite, "art_rect", None)
    return sprite.rect if rect is None else rect


def collide_art(a: Any, b: Any) -> bool:
    """Whether two sprites' art overlaps, by its boxes.

    Pass it to pygame: `spritecollide(hero, coins, True, collided=collide_art)`.
    """
    # pygame calls this for every pair, so it does the work of `art_rect_of` without calling it.
    if isinstance(a, HasArtState) and isinstance(b, HasArtState):
        of_a, of_b = a._art_state.placement, b._art_state.placement
        if of_a.rect == of_a.seen and of_b.rect == of_b.seen:  # so each `art_rect` is up to date
            return of_a.art_rect.colliderect(of_b.art_rect)
    first, second = getattr(a, "art_rect", None), getattr(b, "art_rect", None)
    rect: FRect | Rect = a.rect if first is None else first
    return rect.colliderect(b.rect if second is None else second)


def collide_point(sprite: Any, point: Point) -> bool:
    """Whether `point` is on the sprite's body as it is drawn. The outline does not count."""
    x, y = (math.floor(each) for each in arguments.pair("point", point))
    if not area_of(sprite).collidepoint(x, y):  # most sprites need no mask
        return False
    if isinstance(sprite, HasArtState):
        state = sprite._art_state
        body, area = state.collider.body(*state.current())
    else:
        art = art_of(sprite.image)
        area = area_of(sprite)
        body = body_mask(art, (), None, grain=int(art.is_smooth))
    return area.collidepoint(x, y) and bool(body.get_at((x - area.x, y - area.y)))
