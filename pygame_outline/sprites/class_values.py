"""Lets a subclass's body give a sprite's attributes their starting values: `art = COIN`."""

from abc import ABCMeta
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from pygame import FRect, Rect
from pygame.sprite import Sprite


class _Start:
    """A class's value for a setting. On a sprite, it is still the setting."""

    def __init__(self, value: object, setting: Any) -> None:
        self.value, self.setting = value, setting

    def __get__(self, sprite: object, owner: type) -> Any:
        return self.value if sprite is None else self.setting.__get__(sprite)

    def __set__(self, sprite: object, value: object) -> None:
        self.setting.__set__(sprite, value)


# The metaclass of Protocol is also that of an ABC, so a subclass may mix in either.
_Base = ABCMeta if TYPE_CHECKING else type(Protocol)


class SpriteClass(_Base):  # type: ignore[misc, valid-type]
    """`art = COIN` in a class's body, or `Coin.art = COIN` later, would hide the setting `art`.

    So the value is wrapped as it is given, and is what each new sprite starts with.
    """

    # Those of the first class, OutlinedSprite. Starting values are assigned in this order, which
    # is that of their definitions: `outline` before its shortcuts, and `art_speed` before `art`.
    _properties: ClassVar[dict[str, property]] = {}

    __instancecheck__ = type.__instancecheck__  # ABCMeta's is several times slower

    def __init__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not cls._properties:
            for owner in reversed(cls.__mro__):
                if owner is not Sprite:
                    own = vars(owner).items()
                    cls._properties.update((k, v) for k, v in own if isinstance(v, property))
        for name in cls._properties:
            found = _look_up(cls, name)
            if _is_value(name, found):
                setattr(cls, name, found)

    def __setattr__(cls, name: str, value: object) -> None:
        if name in SpriteClass._properties and _is_value(name, value):
            value = _Start(value, SpriteClass._properties[name])
        super().__setattr__(name, value)


def starting_values(kind: type) -> dict[str, object]:
    values: dict[str, object] = {}
    for name in SpriteClass._properties:
        value = getattr(kind, name)
        if _is_value(name, value):
            # Each sprite moves its own rect.
            values[name] = value.copy() if isinstance(value, Rect | FRect) else value
    return values


def _look_up(kind: type, name: str) -> object:
    """As it is in the class's body, where `getattr` would call a descriptor."""
    return next(vars(each)[name] for each in kind.__mro__ if name in vars(each))


def _is_value(name: str, found: object) -> bool:
    """False for a subclass's own property or method. But an effect may be a function."""
    return not hasattr(found, "__set__" if name == "art_effects" else "__get__")
