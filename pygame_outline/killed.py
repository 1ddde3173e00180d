"""pygame's `alive` is also false for a sprite that was never in a group. This tells them apart."""

from typing import Any
from weakref import WeakSet

seen_alive: WeakSet[Any] = WeakSet()


def note_if_alive(sprite: Any) -> None:
    """Call this when a sprite is first given, so that a later `kill` is noticed."""
    if sprite.alive():
        seen_alive.add(sprite)


def is_killed(sprite: Any) -> bool:
    if sprite.alive():
        seen_alive.add(sprite)
        return False
    # An OutlinedSprite notes a call of `kill`, so it need never have been in a group.
    return getattr(sprite, "_art_killed", False) or sprite in seen_alive
