"""`@setting`: the way to declare a changeable attribute that checks each value assigned to it.

    class Lamp(HasSettings):
        @setting
        def radius(self, radius: float) -> float:
            return arguments.number("radius", radius)

`lamp.radius = 5` calls that method, and stores what it returns. `lamp.radius` reads that back. The
object that has the setting, here `lamp`, is its *holder*. For immutable objects, see
`values.Value`.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from types import SimpleNamespace
from typing import Any, ClassVar, Protocol, Self, TypeVar, overload

from .class_values import SettingsClass, assign_starting_values
from .copies import shallow_copy
from .values import is_mutable

Given = TypeVar("Given", contravariant=True)
Kept = TypeVar("Kept", covariant=True)

Change = Callable[[Any, str, Any], None]  # given the holder, a setting's name and its checked value

NOT_GIVEN: Any = ...  # an argument's default, since None is a value that can be given
_NO_VALUE = object()


class Attribute(Protocol[Given, Kept]):
    """A setting's type, for type checkers only. It is assigned a `Given`, and reads as a `Kept`.

    At run time a setting is a `property`. But mypy would not let a subclass write `art = surface`
    over a property whose setter takes more types than its getter returns.
    """

    def __get__(self, holder: object, owner: type | None = None) -> Kept: ...
    def __set__(self, holder: object, value: Given) -> None: ...


@overload
def setting(check: Callable[[Any, Given], Kept], /) -> Attribute[Given, Kept]: ...
@overload
def setting(
    *, change: Change
) -> Callable[[Callable[[Any, Given], Kept]], Attribute[Given, Kept]]: ...
@overload
def setting(
    *, change: Change = ..., read: Callable[[Any], Kept]
) -> Callable[[Callable[[Any, Given], object]], Attribute[Given, Kept]]: ...
def setting(check: Any = None, /, *, change: Change | None = None, read: Any = None) -> Any:
    """Decorate a method that checks a value, to make a property of the same name.

    check: the method. It is given each assigned value, and returns the value to store.
    change: stores the checked value, when called as `change(holder, name, value)`. By default the
        holder's `_change_setting` stores it, as an attribute of `holder._setting_values`.
    read: the getter, called as `read(holder)`. By default it reads that same attribute.

    Assigning an immutable value that equals the stored one does nothing.
    """
    if check is None:
        return partial(setting, change=change, read=read)
    name = check.__name__

    def assign(holder: Any, value: object) -> None:
        kept = getattr(holder._setting_values, name, _NO_VALUE)
        # Games assign the same value at every tick. But a mutable one may have been changed in
        # place since it was checked.
        if type(value) is type(kept) and not is_mutable(value) and value == kept:
            return
        if change is None:
            holder._change_setting(name, check(holder, value))
        else:
            change(holder, name, check(holder, value))

    return property(read or attrgetter(f"_setting_values.{name}"), assign, doc=check.__doc__)


class HasSettings(metaclass=SettingsClass):
    """A base class that stores, copies and pickles an object's `@setting`s.

    Lights, x-rays and the library's sprite groups are built on it.
    """

    # The values of settings that nothing has assigned. A subclass may skip our constructor, and a
    # pickle may be older than a setting.
    _FALLBACKS: ClassVar[dict[str, object]] = {}
    _setting_values: SimpleNamespace

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        holder = super().__new__(cls)
        holder._setting_values = SimpleNamespace(**cls._FALLBACKS)
        assign_starting_values(holder)
        return holder

    def __copy__(self) -> Self:
        twin = shallow_copy(self)
        twin._setting_values = SimpleNamespace(**vars(self._setting_values))
        return twin

    def _assign_given(self, **given: object) -> None:
        """Assign each of a constructor's arguments to the setting of the same name.

        An argument that is `NOT_GIVEN` is skipped, so its setting keeps the class's value.
        """
        for name, value in given.items():
            if value is not NOT_GIVEN:
                setattr(self, name, value)

    def _change_setting(self, name: str, value: object) -> None:
        """Store `value`, already checked, as the setting `name`. A subclass may do more here."""
        setattr(self._setting_values, name, value)

    def __getstate__(self) -> dict[str, Any]:
        attributes: Any = super().__getstate__()
        if isinstance(attributes, tuple):  # a subclass has __slots__ too
            attributes = attributes[0] | attributes[1]
        state: dict[str, Any] = vars(self._setting_values) | attributes
        del state["_setting_values"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Restore the settings and other attributes from a pickle or a deep copy.

        The settings aren't checked again. If the saved objects refer to each other in a cycle, a
        list or a Group among the values may not have been filled yet.
        """
        self._setting_values = SimpleNamespace(**self._FALLBACKS)
        kind = type(self)
        for name, value in state.items():
            if name in kind._setting_properties or isinstance(getattr(kind, name, None), property):
                setattr(self._setting_values, name, value)
            else:
                object.__setattr__(self, name, value)
