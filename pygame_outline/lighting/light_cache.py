"""The cache of lights and shadows, and the decorator that fills it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from ..base.cache import Cache, Keep

Function = TypeVar("Function", bound=Callable[..., Any])

light_cache = Cache(64 * 2**20)


def cached(*, counted: bool = False, keep: Keep = "if used") -> Callable[[Function], Function]:
    """Cache a pure function whose result is bytes or has `nbytes`. Its arguments are the key.

    A `counted` one shows in the cache's hits and misses.
    """

    def decorate(function: Function) -> Function:
        @wraps(function)
        def run(*settings: Any) -> Any:
            key = function, *settings
            if (result := light_cache.get(key, counted)) is None:
                result = function(*settings)
                size = len(result) if isinstance(result, bytes) else result.nbytes
                light_cache.put(key, result, size, keep)
            return result

        return cast(Function, run)

    return decorate
