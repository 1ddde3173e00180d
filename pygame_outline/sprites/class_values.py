"""Lets a subclass's body give a sprite's attributes their starting values: `art = COIN`."""

import inspect
from abc import ABCMeta
from typing import TYPE_CHECKING, Any, ClassVar, Protocol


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

    _settings: ClassVar[dict[str, Any]] = {}  # those of the first class, OutlinedSprite

    __instancecheck__ = type.__instancecheck__  # ABCMeta's is several times slower

    def __init__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not cls._settings:
            for name, value in inspect.getmembers(cls):
                if isinstance(value, property) and name != "layer":  # which is pygame's own
                    cls._settings[name] = value
        for name in cls._settings:
            found = next(vars(each)[name] for each in cls.__mro__ if name in vars(each))
            if not hasattr(found, "__get__"):
                setattr(cls, name, found)

    def __setattr__(cls, name: str, value: object) -> None:
        if name in SpriteClass._settings and not hasattr(value, "__get__"):
            value = _Start(value, SpriteClass._settings[name])
        super().__setattr__(name, value)


def starting_values(kind: type) -> dict[str, object]:
    values = {name: getattr(kind, name) for name in SpriteClass._settings}
    return {name: value for name, value in values.items() if not hasattr(value, "__get__")}
