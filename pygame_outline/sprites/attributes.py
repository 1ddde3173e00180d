"""How a sprite's attributes are declared. Each is a plain `property` at run time.

A type checker sees an `Attribute` in its place, because mypy would not let a subclass write
`art = surface` over a property whose setter takes more types than that.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .figure import Figure

Given = TypeVar("Given")
Kept = TypeVar("Kept")

DEFAULTS: dict[str, object] = {}  # of every `setting`, by name

if TYPE_CHECKING:

    class Attribute(Generic[Given, Kept]):
        def __get__(self, sprite: object, owner: type | None = None) -> Kept: ...
        def __set__(self, sprite: object, value: Given) -> None: ...


def attribute(
    get: Callable[[Any], Kept],
) -> Callable[[Callable[[Any, Given], None]], "Attribute[Given, Kept]"]:
    """Turns a method that assigns a value into an attribute that is read by `get`."""
    return lambda assign: property(get, assign, doc=assign.__doc__)  # type: ignore[return-value]


def setting(
    default: object, change: Callable[[Figure, str, Any], None] = Figure.change
) -> Callable[[Callable[[Any, Given], Kept]], "Attribute[Given, Kept]"]:
    """Turns a method that checks a value into an attribute that is kept in `Figure.settings`."""

    def declare(check: Callable[[Any, Given], Kept]) -> "Attribute[Given, Kept]":
        name = check.__name__
        DEFAULTS[name] = default

        def get(sprite: Any) -> Any:
            return sprite._art_figure.settings[name]

        def assign(sprite: Any, value: Given) -> None:
            figure = sprite._art_figure
            present = figure.settings[name]
            if type(value) is type(present) and value == present:  # as games do at every tick
                return
            if (kept := check(sprite, value)) != present:
                change(figure, name, kept)

        return property(get, assign, doc=check.__doc__)  # type: ignore[return-value]

    return declare
