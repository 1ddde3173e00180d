"""The fast way to `distance(...) <= radius`: the canvas as one big integer, a bit for a pixel.

Sampling the whole picture at an offset is then one shift, and the offsets double, so a radius
takes log(radius) of them.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Flags
from .stroke import AXES, COMPASS, Footprint

CROSS = Footprint("square", AXES)
SQUARE = Footprint("square", COMPASS)
DIAMOND = Footprint("diamond", COMPASS)
FOOTPRINTS = frozenset({CROSS, SQUARE, DIAMOND})


def ring(sources: NDArray[Any], footprint: Footprint, radius: int) -> Flags:
    """The zeros of `sources` that have something else within `radius`."""
    width = sources.shape[1]
    packed = np.packbits(sources, None, "little")
    grown = bits = int.from_bytes(packed.data, "little")
    if footprint == CROSS:
        grown = _line(bits, 1, radius) | _line(bits, width, radius)
    elif footprint == SQUARE:
        grown = _line(_line(bits, 1, radius), width, radius)
    else:
        done = 0
        while done < radius:
            step = min(done or 1, radius - done)
            grown |= grown << step | grown >> step | grown << step * width | grown >> step * width
            done += step
    around = grown ^ bits
    data = around.to_bytes(max(len(packed), around.bit_length() // 8 + 1), "little")
    flags = np.unpackbits(np.frombuffer(data, np.uint8), None, sources.size, "little")
    return np.ndarray(sources.shape, bool, flags)


def _line(bits: int, stride: int, radius: int) -> int:
    done = 0
    while done < radius:
        step = min(done + 1, radius - done)
        bits |= bits << step * stride | bits >> step * stride
        done += step
    return bits
