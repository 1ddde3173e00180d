"""Lets a class give its sprites their starting values, in its body or later: `Coin.art = picture`.

Left alone, such a value would hide the property of the same name, and `coin.art = other` would then
do nothing. So a metaclass wraps each one in a `_StartingValue`, which hides nothing.
"""

from abc import ABCMeta
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from pygame import FRect, Rect
from pygame.sprite import Sprite

# Attributes that set another one, or a part of it.
SHORTCUTS = {
    "outline_color": "outline",
    "outline_thickness": "outline",
    "art_animation": "art",
    "art_position": "art_rect",
    "rect": "art_rect",
}
_FROM_A_MIXIN = object()  # in place of a value that is kept by a plain class, which we can't watch


class _StartingValue(NamedTuple):
    """On the class it reads as its value. On a sprite, it is still the property."""

    name: str
    value: object
    hidden: property

    def __get__(self, sprite: object, owner: type) -> Any:
        if sprite is None:
            return _class_values(owner)[self.name].value
        return self.hidden.__get__(sprite)

    def __set__(self, sprite: object, value: object) -> None:
        self.hidden.__set__(sprite, value)


class _Found(NamedTuple):
    value: object
    depth: int  # of the class that gives it, in the order in which Python searches them


# Protocol's metaclass is a subclass of ABC's, so a sprite's class may mix in either.
_ProtocolClass = ABCMeta if TYPE_CHECKING else type(Protocol)


class SpriteClass(_ProtocolClass):  # type: ignore[misc, valid-type]
    __instancecheck__ = ABCMeta.__instancecheck__  # on Python 3.11, Protocol's needs a Protocol

    def __init__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _uncover_properties(cls, _class_values(cls))

    def __setattr__(cls, name: str, value: object) -> None:
        hidden = sprite_properties(cls).get(name)
        if hidden is not None and _is_starting_value(name, value):
            value = _StartingValue(name, value, hidden)
        super().__setattr__(name, value)


def sprite_properties(kind: type) -> dict[str, property]:
    """`OutlinedSprite`'s public properties, in the order in which they must be assigned.

    That is as they are defined: `outline` before its shortcuts, and `art_speed` before `art`.
    """
    return _properties_of(_up_to_outlined_sprite(kind)[-1])


def _up_to_outlined_sprite(kind: type) -> list[type]:
    """The classes that can give a starting value, nearest first. Properties hide any later ones."""
    classes = list(kind.__mro__)
    while not isinstance(classes[-1], SpriteClass):
        classes.pop()
    return classes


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
    """What to assign to a new sprite, in order."""
    found = _class_values(kind)
    _uncover_properties(kind, found)  # a mixin may have been given a value since the class was made
    values: dict[str, object] = {}
    for name in filter(found.__contains__, sprite_properties(kind)):
        value, depth = found[name]
        target = found.get(SHORTCUTS[name]) if name in SHORTCUTS else None
        if target is not None and target.depth < depth:
            continue  # a subclass's `outline` overrules its parent's `outline_color`
        if value is not None or name == "outline":  # `art_rect = None` is only a placeholder
            # Each sprite moves its own rect.
            values[name] = value.copy() if isinstance(value, Rect | FRect) else value
    return values


def _class_values(kind: type) -> dict[str, _Found]:
    """For each property that has a starting value, that of the nearest class."""
    names, found = set(sprite_properties(kind)), {}
    for depth, owner in enumerate(_up_to_outlined_sprite(kind)):
        for name in names.intersection(vars(owner)):
            member = vars(owner)[name]
            if isinstance(member, _StartingValue):
                if member.value is _FROM_A_MIXIN:
                    continue
                found[name] = _Found(member.value, depth)
            elif _is_starting_value(name, member):
                found[name] = _Found(member, depth)
            names.remove(name)
    return found


def _uncover_properties(kind: type, found: dict[str, _Found]) -> None:
    """Wrap any of these values that still hides its property."""
    for name, (value, depth) in found.items():
        nearest = next(vars(owner)[name] for owner in kind.__mro__ if name in vars(owner))
        if not isinstance(nearest, _StartingValue):
            setattr(kind, name, value if depth == 0 else _FROM_A_MIXIN)


def _is_starting_value(name: str, member: object) -> bool:
    """False for a subclass's own property or method."""
    if name == "art_effects":  # a function is an effect here, though it has `__get__`
        return not hasattr(member, "__set__")
    return not hasattr(member, "__get__")
