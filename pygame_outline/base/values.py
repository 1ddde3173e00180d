"""`Value`: the base of immutable objects, such as an `Outline`, a paint or an effect.

Two values are equal if they have the same class and equal settings.
"""

from collections.abc import Callable
from typing import Any, ClassVar, NoReturn, Self, TypeVar

import pygame

from .arguments import RGBA, suggestion

T = TypeVar("T")

# For each setting's name, a function of that name and a value, which returns the value to keep.
Checks = dict[str, Callable[[str, Any], object]]


class Value:
    """The base of immutable, hashable objects that are compared by their settings.

    A subclass's `_CHECKS` maps each setting's name to the function that checks it. Its constructor
    passes the settings to `_freeze`.
    """

    _CHECKS: ClassVar[Checks]
    _values: tuple[object, ...]
    _hash: int

    def _freeze(self, **given: object) -> None:
        """Check and store the `given` settings, and then update the derived attributes and hash.

        Settings that aren't given keep their values. Call this only on an object that is being
        made.
        """
        attributes = vars(self)
        checks = self._CHECKS
        for name, value in given.items():
            attributes[name] = checks[name](name, value)
        attributes.update(self._worked_out())
        values = tuple([attributes[name] for name in checks])
        attributes.update(_values=values, _hash=hash(values))

    def _worked_out(self) -> dict[str, object]:
        """Return the attributes that a subclass derives from its settings, by name."""
        return {}

    def replace(self, **changes: Any) -> Self:
        """A copy with some settings changed."""
        for name in changes:
            if name not in self._CHECKS:
                raise TypeError(
                    f"{type(self).__name__} has no setting {name!r}{suggestion(name, self._CHECKS)}"
                )
        changed = object.__new__(type(self))
        vars(changed).update(vars(self))
        changed._freeze(**changes)
        return changed

    def __replace__(self, **changes: Any) -> Self:
        """`copy.replace` calls this, on Python 3.13 and later."""
        return self.replace(**changes)

    def __getstate__(self) -> dict[str, Any]:
        """The settings, and any attributes of a subclass's own."""
        unsaved = {"_values", "_hash", *self._worked_out()} - self._CHECKS.keys()
        return {name: value for name, value in vars(self).items() if name not in unsaved}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._freeze(**{name: state[name] for name in state if name in self._CHECKS})
        vars(self).update((name, state[name]) for name in state if name not in self._CHECKS)

    @classmethod
    def _build(cls, settings: dict[str, Any]) -> Self:
        """Make a value from `settings`, a saved dict of them by name.

        Pickles from 0.5.0 call this method by its name, so it must stay.
        """
        value = object.__new__(cls)
        value.__setstate__(settings)
        return value

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and self._values == other._values

    def __hash__(self) -> int:
        return self._hash

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(
            f"{type(self).__name__} can't be changed. Use a changed copy: .replace({name}=...)"
        )

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)


class FrozenList(tuple[T, ...]):
    """A tuple that also equals a list with the same items.

    A setting stores a list as one of these. The game then can't change it in place, but
    `sprite.outline == [a, b]` still holds.
    """

    __slots__ = ()
    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (list, tuple)) or tuple(self) != tuple(other):
            return False
        # The types too, since named tuples of two classes can be equal.
        return list(map(type, self)) == list(map(type, other))

    def __ne__(self, other: object) -> bool:
        return not self == other


def is_mutable(value: object) -> bool:
    """Whether `value` is unhashable, as a list, a Vector2 or a tuple that holds one is."""
    try:
        hash(value)
    except TypeError:
        return True
    return False


def color_code(color: RGBA) -> str:
    """Return Python source for `color`: a short pygame name in quotes, or else a tuple.

    The tuple leaves out an alpha of 255.
    """
    names = [name for name, named in pygame.colordict.THECOLORS.items() if named == color]
    if names:
        return repr(min(names, key=lambda name: (not name.isalpha(), len(name))))
    return repr(color[:3] if color[3] == 255 else color)
