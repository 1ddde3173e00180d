"""Collisions that ignore the outline."""

from typing import Any

import pygame
from pygame import Mask, Surface

from ..surfaces import read_pixels, to_surface
from .look import Look


def collide_art(a: Any, b: Any) -> bool:
    """Whether two sprites' art overlaps, by its boxes. Either may be a plain Sprite.

    Pass it to pygame: `spritecollide(hero, coins, True, collided=collide_art)`.
    """
    first = a.art_rect if hasattr(a, "art_rect") else a.rect
    return bool(first.colliderect(b.art_rect if hasattr(b, "art_rect") else b.rect))


def aligned_mask(frame: Surface, assigned: Mask | None, look: Look) -> Mask:
    """The frame's body, or the game's own mask of it, moved to where the picture has the art."""
    if assigned is None:
        source, threshold = to_surface(read_pixels(frame)), look.threshold
    else:
        turned = look.flip_x or look.flip_y or look.rotation
        width, height = frame.get_size()
        if not turned:  # a mask may reach past the art
            width, height = map(max, (width, height), assigned.get_size())
        whole = Mask((width, height))
        whole.draw(assigned, (0, 0))
        source, threshold = whole.to_surface(unsetcolor=(0, 0, 0, 0)), 128
    body = pygame.mask.from_surface(look.transformed(source), threshold - 1)
    padding = look.padding
    mask = Mask([side + 2 * padding for side in body.get_size()])
    mask.draw(body, (padding, padding))
    return mask
