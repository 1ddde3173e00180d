"""Lets a class give its sprites their starting values, in its body or later: `Coin.art = picture`.

Left alone, such a value would hide the property of the same name, and `coin.art = other` would then
do nothing. So a metaclass wraps each one in a `_StartingValue`, which hides nothing.
"""

from abc import ABCMeta
from functools import cache
from inspect import getattr_static
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from pygame import FRect, Rect
from pygame.sprite import Sprite

# Attributes that set another one, or a part of it.
SHORTCUTS = {
    "outline_color": "outline",
    "outline_thickness": "outline",
    "art_animation": "art",
    "rect": "art_rect",
}


class _StartingValue(NamedTuple):
    """On the class it reads as `value`. On a sprite, it is still the property."""

    value: object
    hidden: property
    written_in: type

    def __get__(self, sprite: object, owner: type) -> Any:
        return self.value if sprite is None else self.hidden.__get__(sprite)

    def __set__(self, sprite: object, value: object) -> None:
        self.hidden.__set__(sprite, value)


# Protocol's metaclass is a subclass of ABC's, so a sprite's class may mix in either.
_ProtocolClass = ABCMeta if TYPE_CHECKING else type(Protocol)


class SpriteClass(_ProtocolClass):  # type: ignore[misc, valid-type]
    __instancecheck__ = ABCMeta.__instancecheck__  # on Python 3.11, Protocol's needs a Protocol

    def __init__(cls, *args: Any, **kwargs: Any) -> None:
        """Wrap the values in the class's body, and in any plain class that it mixes in."""
        super().__init__(*args, **kwargs)
        for name, hidden in sprite_properties(cls).items():
            owner = next(each for each in cls.__mro__ if name in vars(each))
            if _is_starting_value(name, found := vars(owner)[name]):
                super().__setattr__(name, _StartingValue(found, hidden, owner))

    def __setattr__(cls, name: str, value: object) -> None:
        hidden = sprite_properties(cls).get(name)
        if hidden is not None and _is_starting_value(name, value):
            value = _StartingValue(value, hidden, cls)
        super().__setattr__(name, value)


def sprite_properties(kind: type) -> dict[str, property]:
    """Those of `OutlinedSprite`, in the order in which they must be assigned.

    That is as they are defined: `outline` before its shortcuts, and `art_speed` before `art`.
    """
    outlined_sprite = next(each for each in reversed(kind.__mro__) if isinstance(each, SpriteClass))
    return _properties_of(outlined_sprite)


@cache
def _properties_of(kind: type) -> dict[str, property]:
    return {
        name: member
        for owner in reversed(kind.__mro__)
        if owner is not Sprite
        for name, member in vars(owner).items()
        if isinstance(member, property) and not name.startswith("_")
    }


def starting_values(kind: type) -> dict[str, object]:
    """What to assign to a new sprite, in order. The nearest class's value wins."""
    found: dict[str, _StartingValue] = {
        name: getattr_static(kind, name)
        for name in sprite_properties(kind)
        if _is_starting_value(name, getattr(kind, name))
    }
    values: dict[str, object] = {}
    for name, (value, _, written_in) in found.items():
        # A subclass's `outline` overrules its parent's `outline_color`.
        whole = found.get(SHORTCUTS.get(name, ""))
        if whole and kind.__mro__.index(whole.written_in) < kind.__mro__.index(written_in):
            continue
        if value is not None or name == "outline":  # `art_rect = None` is only a placeholder
            # Each sprite moves its own rect.
            values[name] = value.copy() if isinstance(value, Rect | FRect) else value
    return values


def _is_starting_value(name: str, found: object) -> bool:
    """False for a property or a method. But an effect may be a function."""
    return not hasattr(found, "__set__" if name == "art_effects" else "__get__")
