"""A slice's pivot, frame by frame."""

from bisect import bisect_right
from collections.abc import Iterable

from ...sprites.animation import Pivot

Keys = dict[int, Pivot]  # by the frame from which each holds; None where the slice is hidden


def pivots_at(frames: Iterable[int | None], keys: Keys) -> list[Pivot]:
    """The pivot at each of these places in the timeline.

    A frame whose place in the timeline is None gets a pivot only if the pivot never changes.
    """
    starts = sorted(keys)
    pivots = [None, *(keys[start] for start in starts)]  # there is none before the first key
    constant = keys.get(0) if len(set(keys.values())) == 1 else None
    return [constant if frame is None else pivots[bisect_right(starts, frame)] for frame in frames]
