"""Runs a list of stages, and caches the result of each."""

from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar, TypeVarTuple

from ..cache import Cache
from .picture import Picture

picture_cache = Cache(128 * 2**20)

# A pure function, and the immutable settings to call it with: function(input, settings). Its
# result has `nbytes`, and nobody may change it.
Stage = tuple[Callable[[Any, Any], Any], object]
Stages = tuple[Stage, ...]

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
Function = TypeVar("Function")

SMALL_RESULT = 1024  # bytes

_quick_stages: set[object] = set()


class StageInput(Protocol):
    """The input of the first stage. Inputs with equal fingerprints give equal results."""

    @property
    def fingerprint(self) -> Hashable: ...


def run(source: StageInput, stages: Stages, *, briefly: bool = False) -> Any:
    """The result of the last stage. Only the stages after the last cached result are run.

    A cache key is the source and every stage so far, whole, so no setting can be left out of it.
    `briefly` keeps the result only for as long as it is in steady use.
    """
    key = source.fingerprint, stages
    result = picture_cache.get(key)
    if result is None:
        function, settings = stages[-1]
        result = function(_input_for(source, stages[:-1]), settings)
        picture_cache.put(key, result, result.nbytes, briefly=briefly)
    return result


def render(
    source: StageInput, stages: Stages, *, keep: bool = True, wanted: bool = False
) -> Picture:
    """`run` for a finished picture, which counts as a hit or a miss.

    `keep` is False for one that will hardly be asked for again, and `wanted` is True for one that
    surely will.
    """
    key = source.fingerprint, stages
    picture: Picture | None = picture_cache.find(key)
    if picture is None:
        function, settings = stages[-1]
        picture = function(_input_for(source, stages[:-1]), settings)
        if keep:
            picture_cache.put(key, picture, picture.nbytes, wanted=wanted)
    return picture


def _input_for(source: StageInput, earlier: Stages) -> Any:
    if not earlier:
        return source
    function, settings = earlier[-1]
    if function in _quick_stages:
        return function(_input_for(source, earlier[:-1]), settings)
    return run(source, earlier)


def quick(function: Function) -> Function:
    """Marks a stage that is quicker to run again than to cache, unless it is the last."""
    _quick_stages.add(function)
    return function


def store(source: StageInput, stages: Stages, result: Any, *, wanted: bool = False) -> None:
    """Cache what `run` would give: a result that was made a quicker way, or one that has grown."""
    picture_cache.put((source.fingerprint, stages), result, result.nbytes, wanted=wanted)


def remembered(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """`function(*arguments)`, cached. It is for small results of small, immutable arguments."""
    key = function, arguments
    result: Result | None = picture_cache.get(key)
    if result is None:
        result = function(*arguments)
        picture_cache.put(key, result, SMALL_RESULT)
    return result
