"""Smooth resizing, and the colour bleeding that keeps a smooth rotation free of dark fringes."""

import math
from collections.abc import Iterator

import numpy as np

from ..base.arrays import ALPHA, RGB, Floats, Pixels, alpha_of, channels_of, spread

FAINT = 16  # under this alpha, a pixel's own colour hardly shows


def resized(
    pixels: Pixels, size: tuple[int, int], scale: tuple[float, float] | None = None
) -> Pixels:
    """Return `pixels` resized to `size`, which is (width, height), with no dark fringe.

    It enlarges bicubically, and shrinks by averaging. By default the picture is scaled to fill
    `size`. With `scale`, which is (x, y), it is scaled by exactly that, and centred in `size`.
    """
    if not (pixels.size and all(size)):
        return np.zeros(size[::-1], np.uint32)
    planes: Floats = np.moveaxis(channels_of(pixels), -1, 0).astype(np.float32, order="C")
    planes[:3] *= planes[3]
    across, down = scale or (size[0] / pixels.shape[1], size[1] / pixels.shape[0])
    planes = _stretched(_stretched(planes, 1, size[1], down), 2, size[0], across)
    planes[:3] /= np.maximum(planes[3], 1e-3)
    planes += 0.5
    planes.clip(0, 255, out=planes)  # a cubic overshoots at a sharp edge
    blue, green, red, alpha = planes.astype(np.uint32)
    result: Pixels = (blue | green << 8 | red << 16) * (alpha > 0) | alpha << 24
    return result


def bled(pixels: Pixels) -> Pixels:
    """Return a copy in which clear and faint edge pixels take their most opaque neighbour's colour.

    Alpha is unchanged. A filter that doesn't premultiply, such as `rotozoom`'s, then mixes that
    colour into the edge instead of black. The neighbour is chosen by alpha alone, so two pictures
    that differ only in colour choose the same one. `pixels` must have a clear border.
    """
    alpha = alpha_of(pixels)
    width = pixels.shape[1]
    edge = np.flatnonzero((alpha < FAINT) & (spread(alpha, 1) > alpha))
    steps = np.array([-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1])
    most_opaque = alpha.take(edge[:, None] + steps, mode="clip").argmax(1)
    colors = pixels.take(edge + steps[most_opaque], mode="clip") & RGB
    recolored = pixels.copy()
    recolored.put(edge, pixels.take(edge) & ALPHA | colors)
    return recolored


def _stretched(planes: Floats, axis: int, length: int, scale: float) -> Floats:
    """Resample a picture along one axis, so that it is `length` pixels long there.

    `planes` is the picture's channels, indexed [channel, y, x]. `axis` is 1 for y, or 2 for x. The
    picture is scaled by `scale` about its centre.
    """
    before = planes.shape[axis]
    if length == before and scale == 1:
        return planes
    centers = before / 2 + (np.arange(length) + 0.5 - length / 2) / scale
    taps = _cubic_taps(centers) if scale > 1 else _box_taps(centers, 1 / scale, before)
    result = np.zeros((*planes.shape[:axis], length, *planes.shape[axis + 1 :]), np.float32)
    for source, weights in taps:
        taken = planes.take(source.astype(np.intp), axis, mode="clip")
        taken *= weights.astype(np.float32).reshape(-1, *[1] * (2 - axis))
        result += taken
    return result


def _box_taps(centers: Floats, width: float, count: int) -> Iterator[tuple[Floats, Floats]]:
    """Yield the taps of a box filter, which shrinks a row of `count` pixels by averaging.

    Each new pixel is the mean of `width` old pixels round its entry in `centers`. A tap is two
    arrays, with an item for each new pixel: the index of an old pixel, and its weight.
    """
    starts, stops = (centers - width / 2).clip(0, count), (centers + width / 2).clip(0, count)
    for tap in range(min(math.ceil(width), count) + 1):
        source = np.floor(starts) + tap
        overlap = np.minimum(source + 1, stops) - np.maximum(source, starts)
        yield source, overlap.clip(0) / width


def _cubic_taps(centers: Floats) -> Iterator[tuple[Floats, Floats]]:
    """Yield the four taps of a Catmull-Rom filter, which enlarges a row of pixels.

    `centers` has each new pixel's centre, in old pixels. A tap is two arrays, with an item for each
    new pixel: the index of an old pixel, and its weight. This filter keeps text sharp through a
    later `rotozoom`.
    """
    left = np.floor(centers - 0.5)
    t = centers - 0.5 - left
    yield left - 1, -t * (1 - t) ** 2 / 2
    yield left, 1 + t * t * (1.5 * t - 2.5)
    yield left + 1, t * (0.5 + t * (2 - 1.5 * t))
    yield left + 2, -t * t * (1 - t) / 2
