"""Runs a list of stages, and caches the result of each that isn't `quick`."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from ..base.cache import Keep
from ..base.caches import picture_cache
from .picture import Picture

# A pure function, followed by its settings, which are immutable: it is called as
# function(input, *settings). Its result has `nbytes`, and nobody may change it. It must also be
# truthy, since a look-up is followed by `or`.
Stage = tuple[Callable[..., Any], *tuple[object, ...]]
Stages = tuple[Stage, ...]

T = TypeVar("T")

_quick_stages: set[object] = set()


class StageInput(Protocol):
    """The input of the first stage. Inputs with equal fingerprints give equal results."""

    @property
    def fingerprint(self) -> Hashable: ...


class Fingerprinted(NamedTuple, Generic[T]):
    """A value with its part of a cache key, for use as an input."""

    value: T
    fingerprint: Hashable


class Weighed(NamedTuple, Generic[T]):
    """A value with its size, for use as a result."""

    value: T
    nbytes: int


def run(source: StageInput, stages: Stages, keep: Keep = "if used") -> Any:
    """The result of the last stage. Only the stages after the last cached result are run.

    A cache key is the source and every stage so far, whole, so no setting can be left out of it.
    """
    return picture_cache.get((source.fingerprint, stages)) or _make(source, stages, keep)


def render(source: StageInput, stages: Stages, keep: Keep | None = "if used") -> Picture:
    """Do as `run` does, for a finished picture. This counts as a hit or a miss of the cache.

    With `keep=None`, the picture is not cached.
    """
    cached: Picture | None = picture_cache.get((source.fingerprint, stages), counted=True)
    return cached or _make(source, stages, keep)


def render_ahead(source: StageInput, stages: Stages) -> None:
    """Cache a picture before it is needed, with no trial to pass."""
    if not picture_cache.end_trial((source.fingerprint, stages)):
        render(source, stages, "surely")


def store(source: StageInput, stages: Stages, result: Any, keep: Keep = "if used") -> None:
    """Cache what `run` would give, or update its size."""
    picture_cache.put((source.fingerprint, stages), result, result.nbytes, keep)


def quick(function: T) -> T:
    """Marks a stage that is quicker to run again than to cache, unless it is the last."""
    _quick_stages.add(function)
    return function


def _make(source: StageInput, stages: Stages, keep: Keep | None) -> Any:
    earlier = stages[:-1]
    function, *settings = stages[-1]
    given = source
    if earlier:
        previous_function = earlier[-1][0]
        is_cached = previous_function not in _quick_stages
        given = run(source, earlier) if is_cached else _make(source, earlier, None)
    result = function(given, *settings)
    if keep is not None:
        store(source, stages, result, keep)
    return result
