"""Collisions and picking that ignore the outline.

Each function also takes *plain* sprites, which are any but an `OutlinedSprite`.
"""

import math
from typing import Any

from pygame import FRect, Rect, Vector2
from pygame.typing import Point

from ..base import arguments
from ..rendering.art import art_of
from ..rendering.body_maps import body_mask
from .pieces import area_of
from .sprite import HasArtState


def art_rect_of(sprite: Any) -> FRect | Rect:
    """Return a sprite's box in the world, with no outline.

    That is its `art_rect` if it has one, and otherwise its `rect`. It is the rect itself, not a
    copy.
    """
    rect: FRect | Rect | None = getattr(sprite, "art_rect", None)
    return sprite.rect if rect is None else rect


def collide_art(a: Any, b: Any) -> bool:
    """Whether two sprites' boxes overlap.

    A sprite's box is its `art_hitbox` if it has one, or else its `art_rect`. A plain sprite's is
    its `rect`. Pass this to pygame: `spritecollide(hero, coins, True, collided=collide_art)`.
    """
    # pygame calls this for every pair, so the commonest case calls no function of ours.
    if isinstance(a, HasArtState) and isinstance(b, HasArtState):
        of_a = a._art_state.placement
        of_b = b._art_state.placement
        if (
            of_a.hitbox is None
            and of_b.hitbox is None
            and of_a.rect == of_a.seen  # so `art_rect` is up to date
            and of_b.rect == of_b.seen
        ):
            return of_a.art_rect.colliderect(of_b.art_rect)
        return of_a.collision_box().colliderect(of_b.collision_box())
    state_a, state_b = getattr(a, "_art_state", None), getattr(b, "_art_state", None)
    first: FRect | Rect = a.rect if state_a is None else state_a.placement.collision_box()
    return first.colliderect(b.rect if state_b is None else state_b.placement.collision_box())


def collide_point(sprite: Any, point: Point) -> bool:
    """Whether `point`, which is (x, y) in the world, is on `sprite`.

    That means within its `art_hitbox`, turned with the art, if it has one. Otherwise it means on
    the art's own pixels, as they are drawn. The outline does not count.
    """
    x, y = (math.floor(each) for each in arguments.pair("point", point))
    if isinstance(sprite, HasArtState) and (hitbox := sprite._art_state.settings.art_hitbox):
        state = sprite._art_state
        middle_of_pixel = Vector2(x + 0.5, y + 0.5)
        return state.pose().contains(hitbox, middle_of_pixel - state.placement.exact_position())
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
