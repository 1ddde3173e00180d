"""Dissolving: the art is cut away wherever a noise is below a level, and the level rises."""

import math

import numpy as np

from .arrays import Bytes, Floats, Indices, Pixels, alpha_of, channels_of, from_channels, with_alpha
from .noise import Noise

EDGE_GROWS_UNTIL = 0.05  # the amount at which the edge is at full width, so that it doesn't pop in
MAX_SAMPLES = 12_000  # of the body, to find the level. Counting all of a large one is slow.


def dissolve(
    pixels: Pixels,
    noise: Noise,
    amount: float,
    edge: tuple[int, int, int, int] | None,
    edge_width: float,
    smooth: bool,
) -> Pixels:
    """`pixels` without `amount` of their alpha. `amount` is above 0, and at most 1."""
    alpha = alpha_of(pixels)
    if amount == 1 or not alpha.any():
        return np.zeros_like(pixels)
    level = _level_for(amount, noise, alpha)
    edge_depth = edge_width * noise.mean_slope * min(1, amount / EDGE_GROWS_UNTIL) if edge else 0

    # Most pixels are wholly gone or untouched. Only the band between them needs arithmetic.
    blur = noise.slope >> 1 if smooth else 0  # half a pixel, as a height
    kept = (noise.height + blur > math.floor(level)) & (alpha > 0)
    untouched = noise.height - blur > math.floor(level + edge_depth)
    band: Indices = np.flatnonzero(kept & ~untouched)
    result: Pixels = pixels * kept
    colors, slope = pixels.take(band), noise.slope.take(band)
    above = noise.height.take(band) - np.float32(level)

    def share_above(cut: float) -> Floats:
        """How much of each pixel of the band is more than `cut` above the level."""
        share: Floats = 0.5 + (above - cut) / slope if smooth else (above > cut).astype(np.float32)
        return share.clip(0, 1)

    left = share_above(0)
    if edge:
        share_of_edge = 1 - share_above(edge_depth) / np.maximum(left, 1e-6)
        colors = _mixed(colors, edge, share_of_edge)
    result.put(band, with_alpha(colors, alpha.take(band) * left))
    return result


def _level_for(amount: float, noise: Noise, alpha: Bytes) -> float:
    """The height that has `amount` of the art's alpha below it.

    A fixed level would take all of a small or sparse body at once, or none of it.
    """
    body = alpha > 0
    stride = math.ceil(np.count_nonzero(body) / MAX_SAMPLES)
    at_height = np.bincount(noise.height[body][::stride], alpha[body][::stride])
    up_to_height = at_height.cumsum()
    wanted = amount * up_to_height[-1]
    height = int(np.searchsorted(up_to_height, wanted))
    # That height's pixels go once more than half of them are wanted.
    spare = (up_to_height[height] - wanted) / at_height[height]
    return float(height + 0.5 - spare)


def _mixed(colors: Pixels, color: tuple[int, int, int, int], share: Floats) -> Pixels:
    """`colors` mixed toward `color`, by `share` times its alpha."""
    red, green, blue, strength = color
    share = share * (strength / 255)
    channels = channels_of(colors).copy()
    for index, target in enumerate((blue, green, red)):
        own = channels[:, index].astype(np.float32)
        channels[:, index] = np.rint(own + (target - own) * share)
    return from_channels(channels)
