"""The outline effect, as in Daniel Ilett's Unity shader: sample the art at a few offsets.

The shader asks, for each pixel: "is the art just to my left, or right, or above, or below?" If it
is, and the pixel is not art itself, the pixel is outline. Corners add the four diagonals.

    the art     sampled one to the left, right, above and below     any of those, less the art
    . . .        . . .     . . .     . . .     . # .                 . o .
    . # .        . . #     # . .     . . .     . . .                 o . o
    . . .        . . .     . . .     . # .     . . .                 . o .

A graphics card asks that of all the pixels at once, and so does numpy: one sample is the whole
picture, moved. The default outline on hard-edged art is `solid_outline`, and `shape="shader"` is
`shader_sum`.

Arrays are indexed [y, x]. Each must have a clear border as wide as the outline is thick.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Bytes, Flags

Offsets = frozenset[tuple[int, int]]  # each is (right, down)

ACROSS, UP_AND_DOWN = frozenset({(-1, 0), (1, 0)}), frozenset({(0, -1), (0, 1)})
SIDES = ACROSS | UP_AND_DOWN
CORNERS = frozenset({(-1, -1), (1, -1), (-1, 1), (1, 1)})
SIDES_AND_CORNERS = SIDES | CORNERS


class Texture:
    """A picture that can be sampled up to `reach` pixels away, like a shader's texture.

    Its rows are laid end to end, with zeros before and after. A step right is then 1 place along,
    and a step down is `width` places, so a sample is only a slice and copies nothing. A sample
    that runs off one side comes back in on the other, where it finds the clear border.
    """

    def __init__(self, values: NDArray[Any], reach: int) -> None:
        self._shape = values.shape
        self._size = values.size
        self._width = values.shape[1]
        self._start = reach * self._width + reach
        self._line = np.zeros(self._size + 2 * self._start, values.dtype)
        self._line[self._start : self._start + self._size] = values.ravel()

    def sample(self, right: int, down: int) -> NDArray[Any]:
        """For each pixel, the value that is `right` pixels to its right and `down` below it."""
        start = self._start + down * self._width + right
        return self._line[start : start + self._size].reshape(self._shape)


def solid_outline(body: Flags, thickness: int, offsets: Offsets, *, diamond: bool) -> Flags:
    """Return a mask of the pixels that are within `thickness` of the mask `body`, but not in it.

    `body` is True on the art's pixels. `offsets` is the directions to sample, each as
    (right, down): the four SIDES for a cross, or SIDES_AND_CORNERS for a square. If `diamond` is
    True, the shape is a diamond and `offsets` is ignored.
    """
    if diamond:  # steps sideways and steps up or down add up, which cuts the corners off
        grown = _grown(body, thickness, SIDES)
    elif offsets == SIDES and thickness > 1:  # each arm by itself, or the cross would be a diamond
        grown = _grown(body, thickness, ACROSS) | _grown(body, thickness, UP_AND_DOWN)
    else:
        grown = _grown(body, thickness, offsets)
    grown ^= body  # take the body itself back out
    return grown


def _grown(body: Flags, thickness: int, offsets: Offsets) -> Flags:
    """Return the mask `body`, grown by `thickness` steps in the directions in `offsets`.

    `body` is True on the art's pixels, and each of `offsets` is one step, as (right, down).

    One sample at the full thickness would jump over thin art and leave gaps, as the shader does. So
    the sampling is repeated on its own result, at distances of 1, 1, 2, 4, 8 and so on. What has
    grown so far is always thick enough to fill the next jump. A thickness of 40 takes 7 rounds.
    """
    grown = body.copy()
    so_far = 0
    while so_far < thickness:
        distance = min(so_far or 1, thickness - so_far)
        texture = Texture(grown, distance)
        for right, down in offsets:
            grown |= texture.sample(right * distance, down * distance)
        so_far += distance
    return grown


def shader_sum(alpha: Bytes, thickness: int, offsets: Offsets) -> NDArray[np.uint16]:
    """The outline's alpha, exactly as the shader has it: the samples added up, to at most 255.

    The art's `alpha` is sampled `thickness` pixels away in each direction in `offsets`, each of
    which is (right, down). The art's own pixels aren't left out of the result.
    """
    texture = Texture(alpha, thickness)
    total = np.zeros(alpha.shape, np.uint16)
    for right, down in offsets:
        total += texture.sample(right * thickness, down * thickness)
    return np.minimum(total, 255, out=total)
