"""Work out which source file each tag belongs to, when several files were exported as one sheet.

The JSON lists the tags file by file, and each file's tags in the order of their first frames.
Nothing marks where one file's tags end. So every way of assigning tags to files is given a cost for
whatever is unusual in it, and a tag gets a file only if all the cheapest assignments agree.

A tag is a named range of frames, counted from the start of its own file.
"""

from collections.abc import Sequence

import numpy as np

from ...base.arrays import Floats
from ..records import Tag

OVERLAPS_THE_LAST, STARTS_LATE, PAST_THE_END = 1, 2, 1
MOST_PAIRS = 4_000_000


def owners_of(tags: Sequence[Tag], lengths: list[int], labels: list[str]) -> list[int | None]:
    """For each tag, the index of the file that it belongs to, or None if that is in doubt.

    `lengths` has each file's number of frames. `labels` has the text that each file's frame names
    share, which is usually its title.

    Every result is None if there are too many tags and files to compare quickly.
    """
    if not tags or len(tags) * max(len(lengths), 100) > MOST_PAIRS:
        return [None] * len(tags)
    firsts, lasts = (np.array([tag.frames[end] for tag in tags], float) for end in (0, -1))
    misfit = PAST_THE_END * (lasts[:, None] >= np.array(lengths, float)).astype(np.float32)
    # --tagname-format may put the file's title in each tag's name.
    titles = [label.strip(" _-.:/#") for label in labels]
    titled = np.array([[title in tag.name for title in titles] for tag in tags])
    if titled.any(1).all():
        misfit[~titled] = np.inf
    to_start = STARTS_LATE * (firsts > 0)
    to_stay = np.where(
        firsts[1:] < firsts[:-1], np.inf, OVERLAPS_THE_LAST * (firsts[1:] <= lasts[:-1])
    )

    # With tag t in file f, before[t, f] is the least cost of the tags up to and including t, and
    # after[t, f] is the least cost of the tags that follow t.
    before, after = misfit.copy(), np.zeros_like(misfit)
    before[0] += to_start[0]
    for index, stay in enumerate(to_stay, 1):
        last = before[index - 1]
        before[index] += np.minimum(last + stay, _least_before(last) + to_start[index])
    for index in reversed(range(len(to_stay))):
        rest = after[index + 1] + misfit[index + 1]
        later = _least_before(rest[::-1])[::-1] + to_start[index + 1]
        after[index] = np.minimum(rest + to_stay[index], later)
    cheapest = (before + after == before[-1].min()) & np.isfinite(before)
    return [int(files.argmax()) if files.sum() == 1 else None for files in cheapest]


def _least_before(costs: Floats) -> Floats:
    """For each index, the lowest of the costs before that index. For index 0, this is infinity."""
    return np.concatenate([[np.inf], np.minimum.accumulate(costs)[:-1]])
