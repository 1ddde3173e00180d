"""`shallow_copy`: what `copy.copy` does by default, for use inside a class's own `__copy__`."""

from typing import Any, TypeVar

T = TypeVar("T")


def shallow_copy(original: T) -> T:
    """A new object with the same attributes, those in `__slots__` too. No constructor is run."""
    twin = object.__new__(type(original))
    state: Any = object.__getstate__(original)
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    vars(twin).update(attributes)
    for name, value in slots.items():
        object.__setattr__(twin, name, value)
    return twin
