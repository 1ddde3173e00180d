"""The numpy array types that the maths uses, and small operations on them.

All are indexed [y, x]. `Pixels` holds a 32-bit 0xAARRGGBB for each pixel, with straight (not
premultiplied) alpha. `Bytes` holds levels from 0 to 255, and `Flags` is a boolean mask.
"""

from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint32]  # 0xAARRGGBB, alpha not premultiplied
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Scalar = TypeVar("Scalar", bound=np.generic)

# Naming a type is a lookup in every call, which shows at sprite sizes.
BOOL, UINT8, UINT32 = np.dtype(np.bool_), np.dtype(np.uint8), np.dtype(np.uint32)

ALPHA = np.uint32(0xFF000000)
RGB = np.uint32(0x00FFFFFF)
_GREY_LEVEL = np.uint32(0x010101)
_ONE, _ALPHA_SHIFT = np.array(1, UINT8), np.array(24, UINT32)


def pack(color: tuple[int, int, int, int]) -> int:
    """Convert (red, green, blue, alpha) to one 0xAARRGGBB pixel."""
    red, green, blue, alpha = color
    return alpha << 24 | red << 16 | green << 8 | blue


def alpha_of(pixels: Pixels) -> Bytes:
    if pixels.size < 3000 or not pixels.flags.c_contiguous:
        return (pixels >> _ALPHA_SHIFT).astype(UINT8)
    # Read three bytes late, a pixel has its alpha in the low byte, and narrowing is the quickest
    # pass that numpy has. The last pixel would run past the end, so it is copied by itself.
    alpha = np.empty(pixels.shape, UINT8)
    flat = alpha.ravel()
    flat[:-1] = np.ndarray(pixels.size - 1, UINT32, pixels, 3)
    flat[-1] = pixels.item(-1) >> 24
    return alpha


def with_alpha(colors: Pixels, alpha: NDArray[Any]) -> Pixels:
    """Return a copy of `colors` whose alpha is `alpha`, rounded. That goes from 0 to 255.

    A pixel whose new alpha is 0 becomes black, since an additive blit would show its colour.
    """
    whole = np.rint(alpha).astype(UINT32)
    pixels: Pixels = (colors & RGB) * (whole > 0) | whole << _ALPHA_SHIFT
    return pixels


def grey(levels: NDArray[Any]) -> Pixels:
    """Convert `levels`, from 0 to 255, to grey pixels whose alpha is 0."""
    pixels: Pixels = levels * _GREY_LEVEL
    return pixels


def is_hard_edged(alpha: Bytes) -> bool:
    """Whether every alpha is 0 or 255."""
    raised = alpha + _ONE  # 255 wraps round to 0, so only partial alphas end up over 1
    return not raised.size or raised.item(raised.argmax()) <= 1


def box_round(chosen: Flags) -> tuple[int, int, int, int]:
    """Return the bounding box of the True pixels in `chosen`, as (left, top, width, height).

    All four are 0 if no pixel is True.
    """
    rows = np.flatnonzero(chosen.any(1))
    if not rows.size:
        return 0, 0, 0, 0
    top, bottom = int(rows[0]), int(rows[-1]) + 1
    columns = np.flatnonzero(chosen[top:bottom].any(0))
    left, right = int(columns[0]), int(columns[-1]) + 1
    return left, top, right - left, bottom - top


def channels_of(pixels: Pixels) -> Bytes:
    """Return `pixels` as bytes, with a new last axis of blue, green, red and alpha.

    If `pixels` is contiguous, the result is a view of it, and not a copy.
    """
    return np.ascontiguousarray(pixels).view(np.uint8).reshape(*pixels.shape, 4)


def from_channels(channels: NDArray[Any]) -> Pixels:
    """Convert an array whose last axis is blue, green, red and alpha (0 to 255) to pixels."""
    return np.ascontiguousarray(channels, np.uint8).view(np.uint32)[..., 0]


def padded(values: NDArray[Scalar], margin: int) -> NDArray[Scalar]:
    """Return a copy of `values` with `margin` zeros on each side of its last two axes.

    `np.pad` does the same, but takes ten times as long at sprite sizes.
    """
    *planes, height, width = values.shape
    canvas = np.zeros((*planes, height + 2 * margin, width + 2 * margin), values.dtype)
    canvas[..., margin : margin + height, margin : margin + width] = values
    return canvas


def spread(values: NDArray[Scalar], radius: int) -> NDArray[Scalar]:
    """Dilate: give each pixel the greatest value in the square that reaches `radius` from it."""
    return _filtered(values, radius, np.maximum)


def shrunk(values: NDArray[Scalar], radius: int) -> NDArray[Scalar]:
    """Erode: give each pixel the least value in the square that reaches `radius` from it.

    Pixels beyond the array count as 0.
    """
    return _filtered(values, radius, np.minimum)


@cache
def doubling(radius: int) -> list[int]:
    """Return the shifts, in pixels, that grow one pixel into a line `2 * radius + 1` long.

    At each step the line so far is joined with a copy of itself, moved by the next shift. So its
    length doubles, except at the last step. A radius of 3 gives [1, 2, 3].
    """
    length = 2 * radius + 1
    return [min(1 << n, length - (1 << n)) for n in range((length - 1).bit_length())]


def _filtered(values: NDArray[Scalar], radius: int, join: np.ufunc) -> NDArray[Scalar]:
    """Give each pixel the maximum or minimum of the square that reaches `radius` from it.

    `join` is `np.maximum` or `np.minimum`. Pixels beyond the array count as 0. The work is done on
    a flattened array, where numpy is quickest, in log(radius) passes for each axis.
    """
    height, width = values.shape
    stride = width + 2 * radius
    flat = np.zeros((height + 2 * radius + 1) * stride, values.dtype)
    flat.reshape(-1, stride)[radius : radius + height, radius : radius + width] = values
    for step in doubling(radius):
        for shift in (step, step * stride):
            flat = join(flat[:-shift], flat[shift:])
    return flat[: height * stride].reshape(height, stride)[:, :width].copy()
