"""Attributes that take more types than they give back. Each is a plain `property` at run time.

A type checker sees an `Attribute` in its place, because mypy would not let a subclass write
`art = surface` over a property whose setter takes more types than that.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

Given = TypeVar("Given")
Kept = TypeVar("Kept")

if TYPE_CHECKING:

    class Attribute(Generic[Given, Kept]):
        def __get__(self, holder: object, owner: type | None = None) -> Kept: ...
        def __set__(self, holder: object, value: Given) -> None: ...


def attribute(
    get: Callable[[Any], Kept],
) -> Callable[[Callable[[Any, Given], None]], "Attribute[Given, Kept]"]:
    """Turns a method that assigns a value into an attribute that is read by `get`."""
    return lambda assign: property(get, assign, doc=assign.__doc__)  # type: ignore[return-value]
