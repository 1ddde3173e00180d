"""Lets a class give settings their starting values, in its body or later: `Coin.art = picture`.

A setting is a property. Left alone, a class attribute of the same name would hide that property,
and `coin.art = other` would then change nothing on screen. So the metaclass `SettingsClass` wraps
each such value in a `_StartingValue`, which passes an instance's reads and writes on to the
property.

A *plain mixin* is one of the game's base classes that lacks the metaclass. It may give values too,
but nothing tells us when they change. Throughout, `kind` is a class.
"""

from abc import ABCMeta
from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType, MemberDescriptorType
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from pygame import FRect, Rect

_LIBRARY = __name__.partition(".")[0] + "."
_STOCK_MODULES = "builtins", "abc", "typing", "pygame.sprite"  # their classes give no settings
# For any other setting, None in a class's body is just a placeholder, as in `art_rect = None`.
_TAKE_NONE = "outline", "art"
# The value of a `_StartingValue` that only stops a plain mixin's value from hiding the property.
# The real value stays on the mixin, and is looked up there.
_FROM_A_MIXIN = object()


class _StartingValue(NamedTuple):
    """A descriptor that holds a class's starting `value` for the setting `name`.

    Read on the class, it gives that value. On an instance, reads and writes go to `hidden`, which
    is the setting's own property.
    """

    name: str
    value: object
    hidden: property

    def __get__(self, instance: object, owner: "SettingsClass") -> Any:
        if instance is None:
            found = _class_values(owner, [self.name]).get(self.name)
            return self.hidden if found is None else found.value  # a mixin may have lost its value
        return self.hidden.__get__(instance)

    def __set__(self, instance: object, value: object) -> None:
        self.hidden.__set__(instance, value)


class _Found(NamedTuple):
    """A starting value, and the index in the MRO of the class that gives it."""

    value: object
    depth: int  # 0 is the class itself, and a larger number is a more distant base


# Protocol's metaclass is a subclass of ABC's, so a game's class may mix in either.
if TYPE_CHECKING:
    _ProtocolClass = ABCMeta
else:
    _ProtocolClass = type(Protocol)


class SettingsClass(_ProtocolClass):
    """The metaclass of every class that has settings. It wraps the starting values of settings.

    A class that uses it may override three attributes:

    - `_OVERRULED_BY` maps a setting to others that say the same thing in another way. If a subclass
      gives one of those, the value that it inherits for this setting is dropped.
    - `_TAKE_FUNCTIONS` names the settings whose value may be a function, which would otherwise be
      taken for a method.
    - `_TAKES_CLASS_VALUES`, if False, makes any starting value raise TypeError. That is for a class
      whose constructor assigns every setting, and so would overwrite the value.
    """

    _OVERRULED_BY: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    _TAKE_FUNCTIONS: Collection[str] = ()
    _TAKES_CLASS_VALUES = True

    # The library's public properties, in order of definition. Values are assigned in that order.
    _setting_properties: dict[str, property]
    _starting_values: dict[str, object] | None  # None while they have to be worked out
    _has_plain_mixin: bool  # whether a base lacks this metaclass, and so can change unseen

    # On Python 3.11, the check in Protocol's metaclass fails for a class that isn't a Protocol.
    __instancecheck__ = ABCMeta.__instancecheck__

    def __init__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        type.__setattr__(cls, "_setting_properties", _library_properties(cls))
        type.__setattr__(cls, "_has_plain_mixin", any(map(_is_plain_mixin, cls.__mro__)))
        _refuse_slots(cls)
        _forget_starting_values(cls)
        _uncover_properties(cls, _class_values(cls, cls._setting_properties))

    def __setattr__(cls, name: str, value: object) -> None:
        hidden = getattr(cls, "_setting_properties", {}).get(name)  # unset until `__init__`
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
    """Assign to a new `instance` the starting values that its class, or a base, gives settings.

    A None that is only a placeholder is skipped, and so is a value that a subclass has overruled. A
    rect is copied, so that each instance has its own. The values are cached on the class, unless it
    has a plain mixin.
    """
    kind: Any = type(instance)
    values = kind._starting_values
    if values is None:
        values = _work_out_starting_values(kind)
        if not kind._has_plain_mixin:
            kind._starting_values = values
    for name, value in values.items():
        # Each sprite moves its own rect.
        setattr(instance, name, value.copy() if isinstance(value, (Rect, FRect)) else value)


def is_library_class(kind: type) -> bool:
    """Whether this library defines the class, and not a game or pygame."""
    return kind.__module__.startswith(_LIBRARY)


def _is_plain_mixin(kind: type) -> bool:
    """Whether `kind` is a game's class that lacks the metaclass, so that its changes go unseen."""
    is_watched = isinstance(kind, SettingsClass)
    return not (is_watched or is_library_class(kind) or kind.__module__ in _STOCK_MODULES)


def _refuse_slots(kind: SettingsClass) -> None:
    """Raise TypeError if a slot has a setting's name. The slot would take the setting's values."""
    for owner in kind.__mro__:
        for name in kind._setting_properties.keys() & vars(owner).keys():
            if isinstance(vars(owner)[name], MemberDescriptorType):
                raise TypeError(
                    f"{name} is a setting, so it can't be a slot of {owner.__name__}. "
                    "Take it out of __slots__, or take slots=True out of @dataclass(...)"
                )


def _forget_starting_values(kind: type) -> None:
    """Drop the cached starting values of `kind` and its subclasses, to be worked out again."""
    type.__setattr__(kind, "_starting_values", None)
    subclasses: list[type] = type.__subclasses__(kind)
    for subclass in subclasses:
        _forget_starting_values(subclass)


def _work_out_starting_values(kind: SettingsClass) -> dict[str, object]:
    """Return the values to assign to a new instance, by name, in the order to assign them in.

    None is left out, as a placeholder, except for `outline` and `art`. A value is also left out if
    a nearer class gives one of the settings that `_OVERRULED_BY` lists for it. This also makes sure
    that no value which a plain mixin has gained hides its setting's property on `kind`.
    """
    found = _class_values(kind, kind._setting_properties)
    _uncover_properties(kind, found)  # a mixin may have gained a value since `kind` was made
    given = {
        name: each for name, each in found.items() if each.value is not None or name in _TAKE_NONE
    }
    values: dict[str, object] = {}
    for name in filter(given.__contains__, kind._setting_properties):
        rivals = [given[other] for other in kind._OVERRULED_BY.get(name, ()) if other in given]
        if not any(rival.depth < given[name].depth for rival in rivals):
            values[name] = given[name].value
    return values


def _library_properties(kind: type) -> dict[str, property]:
    """Return the public properties that `kind` gets from this library's classes, by name.

    They are in order of definition, with those of the most distant base first.
    """
    properties = {}
    for owner in reversed(kind.__mro__):
        if is_library_class(owner):
            for name, member in vars(owner).items():
                member = member.hidden if isinstance(member, _StartingValue) else member
                if isinstance(member, property) and not name.startswith("_"):
                    properties[name] = member
    return properties


def _class_values(kind: SettingsClass, names: Iterable[str]) -> dict[str, _Found]:
    """Find the starting value that `kind` or its nearest base gives to each setting in `names`.

    Return (value, index in the MRO of the class that gives it) by name, leaving out settings that
    have none. The search goes on past the library's own classes, so a mixin may come last. It stops
    at a property or a method that the game has written in a setting's place.
    """
    sought, found = set(names), {}
    for depth, owner in enumerate(kind.__mro__):
        if not (isinstance(owner, SettingsClass) or _is_plain_mixin(owner)):
            continue
        for name in sought.intersection(vars(owner)):
            member = vars(owner)[name]
            if isinstance(member, _StartingValue):
                member = member.value
            elif not _is_starting_value(kind, name, member):
                if not is_library_class(owner):
                    sought.remove(name)
                continue
            if member is not _FROM_A_MIXIN:
                found[name] = _Found(member, depth)
                sought.remove(name)
    return found


def _uncover_properties(kind: SettingsClass, found: dict[str, _Found]) -> None:
    """Make sure that no starting value in `found` hides its setting's property on `kind`.

    `found` maps a setting's name to (its starting value, the index in the MRO of the class that
    gives it). For each value that isn't wrapped yet, `kind` gets a `_StartingValue`. If the value
    belongs to a plain mixin, the mixin itself isn't changed.
    """
    for name, (value, depth) in found.items():
        nearest = next(vars(owner)[name] for owner in kind.__mro__ if name in vars(owner))
        if not isinstance(nearest, _StartingValue):
            setattr(kind, name, value if depth == 0 else _FROM_A_MIXIN)


def _is_starting_value(kind: SettingsClass, name: str, member: object) -> bool:
    """Whether `member`, the class attribute for the setting `name`, is a starting value.

    A property or a method is not. But a function is, for a setting that `kind` lists in
    `_TAKE_FUNCTIONS`.
    """
    if name in kind._TAKE_FUNCTIONS:  # a function is a value here, though it has `__get__`
        return not hasattr(member, "__set__")
    return not hasattr(member, "__get__")
