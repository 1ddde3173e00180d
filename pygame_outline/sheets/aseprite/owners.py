"""Which file each tag is of, in an export of several.

The tags are listed file by file, each file's in the order of their first frames, with nothing
between the files. Every way to deal them out is given a cost for what is unusual in it, and a tag
has an owner only if all the cheapest ways agree.
"""

from collections.abc import Sequence

import numpy as np

from ...base.arrays import Floats
from ..records import Tag

OVERLAPS_THE_LAST, STARTS_LATE, PAST_THE_END = 1, 2, 1
MOST_PAIRS = 4_000_000


def owners_of(tags: Sequence[Tag], lengths: list[int], labels: list[str]) -> list[int | None]:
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

    # The least cost of the tags up to each, and of those after it, with it in each file.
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
    return np.concatenate([[np.inf], np.minimum.accumulate(costs)[:-1]])
