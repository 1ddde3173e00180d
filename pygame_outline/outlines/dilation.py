"""The fast way to the pixels within a radius, for the cross, the square and the diamond.

The canvas is one flat row, so sampling all of it at an offset is one shift. The offsets double,
so a radius takes log(radius) of them. The row is a Python integer with a bit for each pixel, which
has less cost for a call than numpy and less memory to move. At middling sizes, bytes are quicker.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import BOOL, UINT8, Flags, doubling
from .kernel import COMPASS, Kernel


def ring(sources: NDArray[Any], kernel: Kernel, radius: int) -> Flags:
    """The zeros of `sources` that are within `radius` of the rest, which are all of one value."""
    if 8000 < sources.size < 400_000 and kernel.metric != "diamond":
        return _ring_of_bytes(sources, kernel.cells == COMPASS, radius)
    return _ring_of_bits(sources, kernel, radius)


def _ring_of_bits(sources: NDArray[Any], kernel: Kernel, radius: int) -> Flags:
    height, width = sources.shape
    grown = bits = int.from_bytes(np.packbits(sources, None, "little").tobytes(), "little")
    if kernel.metric == "diamond":
        done = 0
        while done < radius:
            step = min(done or 1, radius - done)
            grown |= grown << step | grown >> step | grown << step * width | grown >> step * width
            done += step
    else:
        steps = doubling(radius)
        for step in steps:
            grown |= grown << step
        grown >>= radius
        column = grown if kernel.cells == COMPASS else bits
        for step in steps:
            column |= column << step * width
        grown |= column >> radius * width
    data = (grown ^ bits).to_bytes((height + radius + 1) * width // 8 + radius + 1, "little")
    flags = np.unpackbits(np.frombuffer(data, UINT8), None, height * width, "little")
    return np.ndarray((height, width), BOOL, flags)


def _ring_of_bytes(sources: NDArray[Any], corners: bool, radius: int) -> Flags:
    size, width = sources.size, sources.shape[1]
    above = radius * width
    source = np.zeros(size + 2 * (above + radius), sources.dtype)
    source[above + radius :][:size] = sources.ravel()
    column = source
    for step in doubling(radius):
        column = column[step * width :] | column[: -step * width]
    grown = column if corners else source[above:][: len(column)]
    for step in doubling(radius):
        grown = grown[step:] | grown[:-step]
    if not corners:
        grown |= column[radius:][:size]
    around: Flags = grown.reshape(sources.shape) > sources
    return around
