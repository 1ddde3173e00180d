"""Tells a sprite that was killed from a sprite that has never been in a group.

pygame's `Sprite.alive` is False for both. Walls and x-rays ignore a killed sprite, but must work
with one that has no group. So `seen_alive` remembers each sprite that has been seen in a group.
"""

from collections.abc import Iterable
from typing import Any
from weakref import WeakSet

from pygame.sprite import Sprite

seen_alive: WeakSet[Any] = WeakSet()

is_alive = Sprite.alive  # not `sprite.alive()`, which games often hide with `self.alive = True`


def note_if_alive(sprite: Any) -> None:
    """Remember `sprite` if it is in a group, so that `is_killed` can notice a later `kill`.

    Call this when the game first passes a sprite to the library.
    """
    if is_alive(sprite):
        seen_alive.add(sprite)


def once_alive(things: Iterable[Any]) -> list[Sprite]:
    """Return those of `things` that are sprites and have been seen in a group.

    `seen_alive` isn't pickled or copied, so a killed sprite's copy would count as never killed. An
    object that holds sprites therefore saves this list in its `__getstate__`, and passes the
    restored list to `seen_alive.update` in its `__setstate__`.
    """
    return [each for each in things if isinstance(each, Sprite) and each in seen_alive]


def is_killed(sprite: Any) -> bool:
    """Whether `sprite` is in no group, and was either seen in one earlier or told to `kill`.

    Only an `OutlinedSprite` records a call of `kill`. A sprite that is in a group is remembered.
    """
    if is_alive(sprite):
        seen_alive.add(sprite)
        return False
    # An OutlinedSprite notes a call of `kill`, so it need never have been in a group.
    return getattr(sprite, "_art_killed", False) or sprite in seen_alive
