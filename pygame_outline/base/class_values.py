"""Lets a class give settings their starting values, in its body or later: `Coin.art = picture`.

Left alone, such a value would hide the property of the same name, and `coin.art = other` would then
do nothing. So a metaclass wraps each one in a `_StartingValue`, which hides nothing.
"""

from abc import ABCMeta
from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from pygame import FRect, Rect

_LIBRARY = __name__.partition(".")[0] + "."
_FROM_A_MIXIN = object()  # stands for a value that a plain base class holds


class _StartingValue(NamedTuple):
    """A class's value for a setting. On an instance, it still acts as the property."""

    name: str
    value: object
    hidden: property

    def __get__(self, instance: object, owner: "SettingsClass") -> Any:
        if instance is None:
            found = _nearest_value(owner, self.name)
            if found is None:  # the mixin that held it has lost it
                raise KeyError(self.name)
            return found.value
        return self.hidden.__get__(instance)

    def __set__(self, instance: object, value: object) -> None:
        self.hidden.__set__(instance, value)


class _Found(NamedTuple):
    value: object
    depth: int  # of the class that gives it, in the order in which Python searches them


# Protocol's metaclass is a subclass of ABC's, so a game's class may mix in either.
if TYPE_CHECKING:
    _ProtocolClass = ABCMeta
else:
    _ProtocolClass = type(Protocol)


class SettingsClass(_ProtocolClass):
    """The metaclass of everything that has settings.

    A class may override `_SHORTCUTS`, `_TAKE_FUNCTIONS` and `_TAKES_CLASS_VALUES`.
    """

    # Settings that assign another one, or a part of it, each with the name of that other.
    _SHORTCUTS: Mapping[str, str] = MappingProxyType({})
    # Settings whose value may be a function, which would otherwise be taken for a method.
    _TAKE_FUNCTIONS: Collection[str] = ()
    # False refuses every class value. That is for constructors that assign every setting.
    _TAKES_CLASS_VALUES = True

    # The library's public properties as they are defined, which is the order to assign them in.
    _setting_properties: dict[str, property]
    _starting_values: dict[str, object] | None  # None until an instance is made

    __instancecheck__ = ABCMeta.__instancecheck__  # on Python 3.11, Protocol's needs a Protocol

    def __init__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        type.__setattr__(cls, "_setting_properties", _library_properties(cls))
        _forget_starting_values(cls)
        _uncover_properties(cls, _class_values(cls))

    def __setattr__(cls, name: str, value: object) -> None:
        hidden = getattr(cls, "_setting_properties", {}).get(name)  # it is missing in `__new__`
        if hidden is not None:
            if _is_starting_value(cls, name, value):
                if not cls._TAKES_CLASS_VALUES:
                    raise TypeError(
                        f"{cls.__name__} can't take {name} from its class. Pass it to the "
                        f"constructor, or write self.{name} = ... after super().__init__(...)"
                    )
                value = _StartingValue(name, value, hidden)
            _forget_starting_values(cls)
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        super().__delattr__(name)
        _forget_starting_values(cls)


def assign_starting_values(instance: Any) -> None:
    """Give a new instance the values of its class."""
    kind: Any = type(instance)
    values = kind._starting_values
    if values is None:
        values = kind._starting_values = _work_out_starting_values(kind)
    for name, value in values.items():
        # Each sprite moves its own rect.
        setattr(instance, name, value.copy() if isinstance(value, (Rect, FRect)) else value)


def is_library_class(kind: type) -> bool:
    """Whether this library defines the class, and not a game or pygame."""
    return kind.__module__.startswith(_LIBRARY)


def _forget_starting_values(kind: type) -> None:
    type.__setattr__(kind, "_starting_values", None)
    subclasses: list[type] = type.__subclasses__(kind)
    for subclass in subclasses:
        _forget_starting_values(subclass)


def _work_out_starting_values(kind: SettingsClass) -> dict[str, object]:
    """What to assign to a new instance, in order."""
    found = _class_values(kind)
    _uncover_properties(kind, found)  # for values given to a mixin before the first instance
    values: dict[str, object] = {}
    for name, (value, depth) in found.items():
        target = found.get(kind._SHORTCUTS.get(name, name))
        if target is not None and target.depth < depth:
            continue  # a subclass's `outline` overrules its parent's `outline_color`
        if value is not None or name == "outline":  # `art_rect = None` is only a placeholder
            values[name] = value
    return values


def _library_properties(kind: type) -> dict[str, property]:
    properties = {}
    for owner in reversed(kind.__mro__):
        if is_library_class(owner):
            for name, member in vars(owner).items():
                member = member.hidden if isinstance(member, _StartingValue) else member
                if isinstance(member, property) and not name.startswith("_"):
                    properties[name] = member
    return properties


def _class_values(kind: SettingsClass) -> dict[str, _Found]:
    """For each setting that has a starting value, the value of the nearest class."""
    nearest = {name: _nearest_value(kind, name) for name in kind._setting_properties}
    return {name: found for name, found in nearest.items() if found is not None}


def _nearest_value(kind: SettingsClass, name: str) -> _Found | None:
    for depth, owner in enumerate(kind.__mro__):
        if name not in vars(owner):
            continue
        member = vars(owner)[name]
        if not isinstance(member, _StartingValue):
            return _Found(member, depth) if _is_starting_value(kind, name, member) else None
        if member.value is not _FROM_A_MIXIN:
            return _Found(member.value, depth)
    return None


def _uncover_properties(kind: SettingsClass, found: dict[str, _Found]) -> None:
    """Wrap any of these values that still hides its property."""
    for name, (value, depth) in found.items():
        nearest = next(vars(owner)[name] for owner in kind.__mro__ if name in vars(owner))
        if not isinstance(nearest, _StartingValue):
            setattr(kind, name, value if depth == 0 else _FROM_A_MIXIN)


def _is_starting_value(kind: SettingsClass, name: str, member: object) -> bool:
    """Whether a class's attribute is a value, and not a property or a method."""
    if name in kind._TAKE_FUNCTIONS:  # a function is a value here, though it has `__get__`
        return not hasattr(member, "__set__")
    return not hasattr(member, "__get__")
