"""Connected regions of pixels, and the holes that a silhouette encloses."""

import numpy as np

from ..base.arrays import Flags, Indices


def region_labels(chosen: Flags) -> Indices:
    """Label the connected regions of the mask `chosen`, and return each pixel's label.

    Pixels are connected if they share a side. The region that comes first in reading order has
    label 0. Labels aren't consecutive, and the label of a pixel that is False in `chosen` means
    nothing.

    Each row's runs of pixels are joined to the runs below them by a vectorised union-find. So a
    maze takes a few passes, where a flood fill would take one pass for each bend.
    """
    starts_a_run = chosen.copy()
    starts_a_run[:, 1:] &= ~chosen[:, :-1]
    run = np.cumsum(starts_a_run, dtype=np.int32).reshape(chosen.shape) - 1
    runs_meet = chosen[:-1] & chosen[1:] & (starts_a_run[:-1] | starts_a_run[1:])
    upper, lower = run[:-1][runs_meet], run[1:][runs_meet]

    root = np.arange(run[-1, -1] + 1)
    while (root[upper] != root[lower]).any():
        first, second = root[upper], root[lower]
        np.minimum.at(root, np.maximum(first, second), np.minimum(first, second))
        while ((shortened := root[root]) != root).any():
            root = shortened
    labels: Indices = root.take(run)
    return labels


def filled(solid: Flags) -> Flags:
    """Return a copy of the mask `solid` with its enclosed holes filled in.

    The mask's outermost pixels must all be False. Pixels that touch only at their corners are
    enough to enclose a hole.
    """
    is_enclosed: Flags = region_labels(~solid) != 0  # region 0 has the border, so it is the outside
    return solid | is_enclosed
