"""`@lazy`: an attribute that is worked out when it is first read."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):
    """A decorator like `functools.cached_property`, but with no lock.

    On Python 3.11, all instances share `cached_property`'s lock, so one thread can stall another.
    """

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out = work_out

    def __get__(self, instance: object, owner: type | None = None) -> T:
        value = self._work_out(instance)
        setattr(instance, self._work_out.__name__, value)  # which hides this descriptor from now on
        return value
