"""Runs a list of stages, and caches their results in `picture_cache`.

A *stage* is a tuple of a pure function and its immutable settings. It is run as
`function(input, *settings)`. The first stage's input is the `source`, and each later stage's is the
result of the one before. A source's *fingerprint* is a hashable value that stands for it in cache
keys.

A new cache entry is usually *on trial*: it is soon evicted unless it is read again. `keep` says
whether a result goes on trial. With "if used" it does, unless it was evicted lately. With "briefly"
it always does, and with "surely" it skips the trial if there is room.
"""

from collections.abc import Callable, Hashable
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from ..base.cache import Keep
from ..base.caches import picture_cache
from .picture import Picture

# A stage's result must have `nbytes`, and nobody may change it. It must also be truthy, since a
# look-up is followed by `or`.
Stage = tuple[Callable[..., Any], *tuple[object, ...]]
Stages = tuple[Stage, ...]

T = TypeVar("T")

_quick_stages: set[object] = set()


class StageInput(Protocol):
    """The input of the first stage. Inputs with equal fingerprints give equal results."""

    @property
    def fingerprint(self) -> Hashable: ...


class Fingerprinted(NamedTuple, Generic[T]):
    """Wraps any `value` as a `source`. `fingerprint` stands for the value in cache keys."""

    value: T
    fingerprint: Hashable


class Weighed(NamedTuple, Generic[T]):
    """Wraps any `value` as a stage's result. `nbytes` is the size that the cache counts for it."""

    value: T
    nbytes: int


def run(source: StageInput, stages: Stages, keep: Keep = "if used") -> Any:
    """Run `stages` on `source`, and return the last stage's result.

    Only the stages after the last cached result are run. A result's cache key is the source's
    fingerprint and every stage so far, with its settings, so no setting can be left out of it.

    `keep` applies to the last stage's result. Earlier results are cached with "if used", except
    those of stages that are marked `quick`, which aren't cached.
    """
    return picture_cache.get((source.fingerprint, stages)) or _make(source, stages, keep)


def render(source: StageInput, stages: Stages, keep: Keep | None = "if used") -> Picture:
    """Return the finished picture that `stages` make of `source`, from the cache if it is there.

    Unlike `run`, this counts as a hit or a miss in the cache's statistics. With `keep=None`, a
    newly made picture is not cached.
    """
    cached: Picture | None = picture_cache.get((source.fingerprint, stages), counted=True)
    return cached or _make(source, stages, keep)


def render_ahead(source: StageInput, stages: Stages) -> None:
    """Run `stages` on `source` and cache the picture, before it is needed.

    If there is room, the picture skips the trial, where it could be evicted before its first use. A
    picture that is cached already isn't made again, but is likewise taken off trial.
    """
    if not picture_cache.end_trial((source.fingerprint, stages)):
        render(source, stages, "surely")


def store(source: StageInput, stages: Stages, result: Any, keep: Keep = "if used") -> None:
    """Cache `result` as what `stages` make of `source`. Call this again if the result grows."""
    picture_cache.put((source.fingerprint, stages), result, result.nbytes, keep)


def quick(function: T) -> T:
    """Decorate a stage's function that is quicker to run again than to cache.

    Its result is then cached only when it is the last stage in a list.
    """
    _quick_stages.add(function)
    return function


def _make(source: StageInput, stages: Stages, keep: Keep | None) -> Any:
    """Run the last of `stages`, on the result of the earlier ones, and return what it makes.

    That result is cached, unless `keep` is None. Whatever `keep` is, the earlier stages' results
    are looked up and cached as usual, except those of stages that are marked `quick`.
    """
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
