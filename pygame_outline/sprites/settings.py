"""How a sprite's settings are declared, and how a subclass gives them other starting values."""

from abc import ABCMeta
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

Given = TypeVar("Given")
Kept = TypeVar("Kept")


class Setting(Generic[Given, Kept]):
    """An attribute that is checked, and then passed to `apply(sprite, value)` if it has changed."""

    def __init__(
        self, default: Kept, check: Callable[[str, Any], Kept], apply: Callable[[Any, Kept], None]
    ) -> None:
        self.default, self.check, self.apply = default, check, apply

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, sprite: Any, owner: type | None = None) -> Kept:
        kept: Any = self if sprite is None else sprite._art_settings.get(self.name, self.default)
        return kept  # type: ignore[no-any-return]

    def __set__(self, sprite: Any, value: Given) -> None:
        kept = self.check(self.name, value)
        if kept != sprite._art_settings.get(self.name, self.default):
            self.apply(sprite, kept)
            sprite._art_settings[self.name] = kept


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
            own = vars(cls).items()
            cls._settings.update((k, v) for k, v in own if isinstance(v, property | Setting))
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
