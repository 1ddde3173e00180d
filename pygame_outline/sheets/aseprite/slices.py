"""A slice's pivot, frame by frame."""

from bisect import bisect_right
from collections.abc import Iterable

from ...animation import Pivot

Keys = dict[int, Pivot]  # by the frame from which each holds; None where the slice is hidden


def pivots_at(frames: Iterable[int], keys: Keys) -> list[Pivot]:
    starts = sorted(keys)
    found = (bisect_right(starts, frame) for frame in frames)
    return [keys[starts[index - 1]] if index else None for index in found]
