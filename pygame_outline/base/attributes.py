"""Declaring settings: attributes that check what they are given. Each is a plain `property`.

A type checker sees an `Attribute` in its place, because mypy would not let a subclass write
`art = surface` over a property whose setter takes more types than it gives back.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

Given = TypeVar("Given", contravariant=True)
Kept = TypeVar("Kept", covariant=True)


class Attribute(Protocol[Given, Kept]):
    def __get__(self, holder: object, owner: type | None = None) -> Kept: ...
    def __set__(self, holder: object, value: Given) -> None: ...


def attribute(
    get: Callable[[Any], Kept],
) -> Callable[[Callable[[Any, Given], None]], Attribute[Given, Kept]]:
    """Turns a method that assigns a value into an attribute that is read by `get`."""
    return lambda assign: property(get, assign, doc=assign.__doc__)


def setting(check: Callable[[Any, Given], Kept]) -> Attribute[Given, Kept]:
    """Turns a method that checks a value, and returns the value to keep, into an attribute.

    Its holder keeps the values in the dict `_settings`, and is given each one by `_change`.
    """
    name = check.__name__
    return property(
        lambda holder: holder._settings[name],
        lambda holder, value: holder._change(name, check(holder, value)),
        doc=check.__doc__,
    )
