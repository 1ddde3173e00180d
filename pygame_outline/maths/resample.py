"""Filtered zoom, and the colour that a filtered turn needs under clear pixels."""

import math

import numpy as np

from .arrays import ALPHA, RGB, Floats, Pixels, alpha_of, channels_of, from_channels, spread

FAINT = 16


def resized(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    """Bilinear to enlarge, averaging to shrink. Premultiplied, so it leaves no dark fringe."""
    if not (pixels.size and all(size)):
        return np.zeros(size[::-1], np.uint32)
    planes: Floats = np.moveaxis(channels_of(pixels), -1, 0).astype(np.float32, order="C")
    planes[:3] *= planes[3]
    planes = _stretched(_stretched(planes, 1, size[1]), 2, size[0])
    planes[:3] /= np.maximum(planes[3], 1e-3)
    planes += 0.5
    blue, green, red, alpha = planes.astype(np.uint32)
    result: Pixels = (blue | green << 8 | red << 16) * (alpha > 0) | alpha << 24
    return result


def bled(pixels: Pixels) -> Pixels:
    """The picture with its colours run one pixel on under the clear. Its border must be clear.

    A filter that does not premultiply mixes that colour in, where it would have mixed in black.
    """
    alpha, width = alpha_of(pixels), pixels.shape[1]
    at = np.flatnonzero((alpha < FAINT) & (spread(alpha, 1) // 2 >= alpha) & spread(alpha > 0, 1))
    offsets = np.add.outer(np.arange(-1, 2) * width, np.arange(-1, 2)).reshape(9, 1)
    around = channels_of(pixels.take(at + offsets, mode="clip")).astype(np.float32)
    weights = around[..., 3:]
    colors = from_channels((around * weights).sum(0) / weights.sum(0) + 0.5)
    result = pixels.copy()
    result.ravel()[at] = pixels.ravel()[at] & ALPHA | colors & RGB
    return result


def _stretched(planes: Floats, axis: int, length: int) -> Floats:
    """Each new pixel is the mean of a box, at least one old pixel wide."""
    before = planes.shape[axis]
    if length == before:
        return planes
    box = max(before / length, 1)
    starts = (np.arange(length) + 0.5) * before / length - box / 2
    result = np.zeros((*planes.shape[:axis], length, *planes.shape[axis + 1 :]), np.float32)
    for tap in range(math.ceil(box) + 1):
        source = np.floor(starts) + tap
        weights = (np.minimum(source + 1, starts + box) - np.maximum(source, starts)).clip(0) / box
        taken = planes.take(source.astype(np.intp), axis, mode="clip")
        taken *= weights.astype(np.float32).reshape(-1, *[1] * (2 - axis))
        result += taken
    return result
