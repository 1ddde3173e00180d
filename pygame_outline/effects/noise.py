"""Fractal value noise: a smooth, random height for each pixel, the same on every run.

An *octave* is one layer of the noise: a grid of random values, blended smoothly. A coarse octave
makes the hills, and finer ones roughen them. A `seed` is a whole number that picks the pattern.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Floats, Indices

Heights = NDArray[np.int16]

LEVELS = 8192  # heights are whole numbers below this, which are quick to sort
# Each octave's cell size, as a share of the first's, and its weight. The weights add up to 1.
# The sizes don't divide each other, or their grids would line up and show.
OCTAVES = ((1.0, 0.75), (0.43, 0.19), (0.19, 0.06))


class Noise(NamedTuple):
    """A smooth, random height for each pixel. The arrays are cached and shared, so are read-only.

    height: each pixel's height, from 0 to LEVELS - 1.
    slope: how much the height changes over one pixel's width there. It is rounded up to an even
        number, so that it can be halved exactly.
    mean_slope: the mean of `slope`.
    """

    height: Heights
    slope: Heights
    mean_slope: float

    @property
    def nbytes(self) -> int:
        return self.height.nbytes + self.slope.nbytes


def noise_for(shape: tuple[int, ...], size: float, halvings: float, seed: int) -> Noise:
    """Return the `Noise` for a frame of `shape`, which is (height, width).

    It has read-only arrays of that shape for each pixel's height and slope, and the mean slope.

    The noise's hills are about `size / 2**halvings` pixels wide. If `halvings` has a fraction, the
    noises for the two nearest whole numbers are cross-faded, so that hills don't slide as
    `halvings` changes. The pattern is centred on the frame, so frames of different shapes get the
    same hills round their centres.
    """
    rows, columns = shape
    # One more pixel all round, for the slope at the border.
    y = np.arange(-1, rows + 1) - rows // 2
    x = np.arange(-1, columns + 1) - columns // 2
    whole, fraction = divmod(halvings, 1)
    field = _hills(y, x, size / 2**whole, seed)
    if fraction:
        field += (_hills(y, x, size / 2 ** (whole + 1), seed) - field) * fraction
    across = (field[1:-1, 2:] - field[1:-1, :-2]) / 2
    down = (field[2:, 1:-1] - field[:-2, 1:-1]) / 2
    slope = (np.sqrt(across * across + down * down) + 2).astype(np.int16) // 2 * 2
    height = field[1:-1, 1:-1].astype(np.int16)
    height.flags.writeable = slope.flags.writeable = False
    return Noise(height, slope, float(slope.mean()))


def _hills(y: Indices, x: Indices, size: float, seed: int) -> Floats:
    """Return heights, indexed [y, x], for the pixel rows `y` and columns `x`.

    The heights are a weighted sum of the OCTAVES. The largest hills are about `size` pixels wide.
    """
    field = np.zeros((len(y), len(x)), np.float32)
    for index, (share, weight) in enumerate(OCTAVES):
        cell = max(1, size * share)
        shift = 0.37 * (index + 1)  # or every octave would have a grid line through the centre
        octave = _octave(y / cell + shift, x / cell + shift, seed * len(OCTAVES) + index)
        field += octave * (weight * (LEVELS - 1))
    return field


def _octave(y: Floats, x: Floats, seed: int) -> Floats:
    """Return one octave, as values from 0 to 1 indexed [y, x], for the rows `y` and columns `x`.

    `y` and `x` are ascending, and are measured in cells of the octave's grid. So each point with
    whole coordinates has a random value, and the values between are interpolated.
    """
    grid_y, row, down = _cells(y)
    grid_x, column, across = _cells(x)
    grid = _hashed(grid_y, grid_x, seed)
    lines = grid[:, column] + np.diff(grid, axis=1)[:, column] * across
    blended: Floats = lines.take(row, 0) + np.diff(lines, axis=0).take(row, 0) * down[:, None]
    return blended


def _cells(positions: Floats) -> tuple[Indices, Indices, Floats]:
    """Place the ascending `positions` on a grid that has a line at each whole number.

    The result is three arrays:

    1. The coordinates of the grid lines that span all the positions.
    2. For each position, the index in that first array of the line at or before it.
    3. For each position, how far it is toward the next line, from 0 to 1, eased by smoothstep.
    """
    before = np.floor(positions).astype(np.intp)
    fraction = (positions - before).astype(np.float32)
    smoothstep = fraction * fraction * (3 - 2 * fraction)
    return np.arange(before[0], before[-1] + 2), before - before[0], smoothstep


def _hashed(y: Indices, x: Indices, seed: int) -> Floats:
    """Return a pseudo-random value from 0 to 1 for each grid point in the rows `y` and columns `x`.

    Each value is a hash of the point's coordinates and `seed`. A random generator's values would
    depend on the grid's size and on numpy's version.
    """
    bits = _scrambled(np.array([seed % 2**32], np.uint32))
    bits = _scrambled(bits + y.astype(np.uint32))
    bits = _scrambled(bits[:, None] + x.astype(np.uint32))
    return (bits / 2**32).astype(np.float32)


def _scrambled(bits: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Mix the bits of each number, so that neighbouring numbers look unrelated.

    Multiplying carries low bits upward, and the shift brings high bits back down.
    """
    for _ in range(3):
        bits = (bits + np.uint32(1)) * np.uint32(0x9E3779B1)  # a prime near 2**32 / golden ratio
        bits ^= bits >> np.uint32(15)
    return bits
