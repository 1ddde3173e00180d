"""Find each frame's pivot from an Aseprite slice: a named rectangle that may have a pivot."""

from bisect import bisect_right
from collections.abc import Iterable

from ...sprites.animation import Pivot

Keys = dict[int, Pivot]  # pivots by the frame where each starts; None if the slice is hidden


def pivots_at(frames: Iterable[int | None], keys: Keys) -> list[Pivot]:
    """Return a pivot, or None, for each of `frames`, which are indices in the file's timeline.

    A pivot is the point (x, y), in pixels, that stays still as an animation plays. `keys` maps a
    timeline index to the pivot that applies from there until the next key. A None in `frames` is a
    frame whose index is unknown. It gets a pivot only if the whole timeline has the same pivot.
    """
    starts = sorted(keys)
    pivots = [None, *(keys[start] for start in starts)]  # there is none before the first key
    constant = keys.get(0) if len(set(keys.values())) == 1 else None
    return [constant if frame is None else pivots[bisect_right(starts, frame)] for frame in frames]
