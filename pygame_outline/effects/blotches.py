"""Dissolving: the art is cut away wherever a noise is below a level, and the level rises."""

import math

import numpy as np

from ..base.arrays import Bytes, Floats, Pixels, alpha_of, channels_of, from_channels, with_alpha
from .noise import Heights, Noise

Color = tuple[int, int, int, int]

EDGE_GROWS_UNTIL = 0.05  # the amount at which the edge is at full width, so that it doesn't pop in
MAX_SAMPLES = 12_000  # of the body, to find the level. Counting all of a large one is slow.


def dissolve(
    pixels: Pixels,
    noise: Noise,
    amount: float,
    edge: Color | None,
    edge_width: float,
    smooth: bool,
) -> Pixels:
    """Remove `amount` of the pixels' alpha, in blotches. `amount` is above 0, and at most 1."""
    alpha = alpha_of(pixels)
    body = alpha > 0
    if amount == 1 or not np.count_nonzero(body):
        return np.zeros_like(pixels)
    level = _level_for(amount, noise.height[body], alpha[body])
    edge_depth = edge_width * noise.mean_slope * min(1, amount / EDGE_GROWS_UNTIL) if edge else 0

    # Most pixels are wholly gone or untouched. Only the band between them needs arithmetic.
    highest = lowest = noise.height
    if smooth:
        blur = noise.slope >> 1  # half a pixel, as a height
        highest, lowest = highest + blur, lowest - blur
    kept = (highest > math.floor(level)) & body
    in_band = kept & (lowest <= math.floor(level + edge_depth))
    result: Pixels = pixels * kept
    if smooth:
        band = np.flatnonzero(in_band)
        above = noise.height.take(band) - np.float32(level)
        slope = noise.slope.take(band)
        result.put(band, _smooth_band(pixels.take(band), above, slope, edge, edge_depth))
    elif edge:
        result[in_band] = _mixed(pixels[in_band], edge, 1)
    return result


def _smooth_band(
    colors: Pixels, above: Floats, slope: Heights, edge: Color | None, edge_depth: float
) -> Pixels:
    """Pixels that are partly gone, or partly edge. `above` is how far each is above the level."""

    def share_above(cut: float) -> Floats:
        share: Floats = 0.5 + (above - cut) / slope
        return share.clip(0, 1)

    left = share_above(0)
    if edge:
        share_of_edge = 1 - share_above(edge_depth) / np.maximum(left, 1e-6)
        colors = _mixed(colors, edge, share_of_edge[:, None])
    return with_alpha(colors, alpha_of(colors) * left)


def _level_for(amount: float, heights: Heights, weights: Bytes) -> float:
    """The height that has `amount` of the body below it. Each pixel weighs its alpha.

    A fixed level would take all of a small or sparse body at once, or none of it.
    """
    stride = math.ceil(len(heights) / MAX_SAMPLES)
    heights, weights = heights[::stride], weights[::stride]
    order = heights.argsort(kind="stable")
    heights = heights[order]
    up_to = weights[order].cumsum()
    wanted = amount * int(up_to[-1])
    height = int(heights[up_to.searchsorted(wanted)])
    first, end = heights.searchsorted((height, height + 1)).tolist()
    below = int(up_to[first - 1]) if first else 0
    with_it = int(up_to[end - 1])
    # That height's pixels go once more than half of them are wanted.
    return height + 0.5 - (with_it - wanted) / (with_it - below)


def _mixed(colors: Pixels, color: Color, share: Floats | float) -> Pixels:
    """`colors` mixed toward `color`, by `share` times its alpha."""
    red, green, blue, strength = color
    channels = channels_of(colors).astype(np.float32)
    own = channels[:, :3]
    own += (np.array((blue, green, red), np.float32) - own) * (share * (strength / 255))
    return from_channels(np.rint(channels))
