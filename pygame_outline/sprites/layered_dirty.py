"""A helpful error for an `OutlinedSprite` that is put in a `LayeredDirty` as it is.

That group asks `hasattr(sprite, "dirty")`, and raises an error with no text if there is none. That
question is the only word that the sprite gets from it, so the advice has to be given there.
"""

import sys
from typing import NoReturn

from pygame.sprite import LayeredDirty


class _MissingDirty:
    """Like an attribute that is missing, except to `LayeredDirty`. A sprite's own one hides it."""

    def __get__(self, sprite: object, kind: type) -> NoReturn:
        if sys._getframe(1).f_code is LayeredDirty.add_internal.__code__:
            raise TypeError(
                "LayeredDirty holds only DirtySprites. Use LayeredUpdates, or write "
                "class Hero(OutlinedSprite, pygame.sprite.DirtySprite) with dirty = 2 in its body"
            )
        raise AttributeError(f"{kind.__name__!r} object has no attribute 'dirty'")


class NotDirty:
    """The last of `OutlinedSprite`'s bases, so that it hides no other class's `dirty`."""


# Set outside the class, so that mypy lets a subclass declare a `dirty` of its own.
NotDirty.dirty = _MissingDirty()  # type: ignore[attr-defined]
