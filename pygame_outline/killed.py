"""pygame's `alive` is also false for a sprite that was never in a group. This tells them apart."""

from typing import Any
from weakref import WeakSet

_once_alive: WeakSet[Any] = WeakSet()


def is_killed(sprite: Any) -> bool:
    """Ask when a sprite is first given too, so that its life is noticed."""
    if sprite.alive():
        _once_alive.add(sprite)
        return False
    return sprite in _once_alive
