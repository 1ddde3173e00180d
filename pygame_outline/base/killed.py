"""pygame's `alive` is also false for a sprite that was never in a group. This tells them apart."""

from collections.abc import Iterable
from typing import Any
from weakref import WeakSet

from pygame.sprite import Sprite

seen_alive: WeakSet[Any] = WeakSet()

is_alive = Sprite.alive  # not `sprite.alive()`, which games often hide with `self.alive = True`


def note_if_alive(sprite: Any) -> None:
    """Call this when a sprite is first given, so that a later `kill` is noticed."""
    if is_alive(sprite):
        seen_alive.add(sprite)


def once_alive(things: Iterable[Any]) -> list[Sprite]:
    """The sprites among them that have been in a group.

    A sprite's copy doesn't know that, so a killed one would come back to life. Whatever holds
    sprites saves this list with its state, and calls `seen_alive.update` with the list's copy.
    """
    return [each for each in things if isinstance(each, Sprite) and each in seen_alive]


def is_killed(sprite: Any) -> bool:
    if is_alive(sprite):
        seen_alive.add(sprite)
        return False
    # An OutlinedSprite notes a call of `kill`, so it need never have been in a group.
    return getattr(sprite, "_art_killed", False) or sprite in seen_alive
