"""Find the empty regions that a silhouette encloses."""

import numpy as np

from ..base.arrays import Flags


def filled(solid: Flags) -> Flags:
    """`solid`, whose border is empty, with its holes filled. A diagonal line closes a hole.

    Runs of empty pixels are joined to the runs below them by union-find, all at once, so that a
    maze takes a few passes where a flood fill would take one for each turn.
    """
    empty = ~solid
    starts = empty.copy()
    starts[:, 1:] &= solid[:, :-1]
    run = np.cumsum(starts, dtype=np.int32).reshape(solid.shape) - 1
    touching = empty[:-1] & empty[1:] & (starts[:-1] | starts[1:])
    upper, lower = run[:-1][touching], run[1:][touching]

    root = np.arange(run[-1, -1] + 1)
    while (root[upper] != root[lower]).any():
        first, second = root[upper], root[lower]
        np.minimum.at(root, np.maximum(first, second), np.minimum(first, second))
        while ((shortened := root[root]) != root).any():
            root = shortened
    enclosed: Flags = (root != 0)[run]  # run 0 is the top row, which is outside
    return solid | enclosed
