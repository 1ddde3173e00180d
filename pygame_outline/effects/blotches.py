"""The maths of `Dissolve`.

A `Noise` gives each pixel a random *height*, like a hilly landscape. Pixels whose height is below a
*level* are removed, and the level rises as the dissolve goes on. Pixels just above the level are
the *edge*, which can be given a colour. Pixels are packed as 0xAARRGGBB.
"""

import math

import numpy as np

from ..base.arrays import Bytes, Floats, Pixels, alpha_of, channels_of, from_channels, with_alpha
from .noise import Heights, Noise

Color = tuple[int, int, int, int]

# The edge widens from nothing until `amount` reaches this, so that it doesn't appear all at once.
EDGE_GROWS_UNTIL = 0.05
# The level is found from at most this many pixels, since sorting all of a large picture's is slow.
MAX_SAMPLES = 12_000


def dissolve(
    pixels: Pixels,
    noise: Noise,
    amount: float,
    edge: Color | None,
    edge_width: float,
    smooth: bool,
) -> Pixels:
    """Return a copy of `pixels` with blotches removed.

    noise: a height for each pixel. The lowest pixels go first.
    amount: the share of the art's total alpha to remove. It is above 0, and at most 1.
    edge: the (r, g, b, a) colour for the rim of each blotch, or None to leave the rim as it is.
    edge_width: roughly how wide that rim is, in pixels.
    smooth: whether to anti-alias the blotches.
    """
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
    """Return the pixels along the blotches' rims, anti-aliased and tinted with the edge's colour.

    colors: those pixels, in a flat array.
    above: for each pixel, its height minus the level.
    slope: for each pixel, how much the height changes over one pixel's width.
    edge: the edge's (r, g, b, a) colour, or None.
    edge_depth: how far above the level the edge reaches, as a height.
    """

    def share_above(cut: float) -> Floats:
        share: Floats = 0.5 + (above - cut) / slope
        return share.clip(0, 1)

    left = share_above(0)
    if edge:
        share_of_edge = 1 - share_above(edge_depth) / np.maximum(left, 1e-6)
        colors = _mixed(colors, edge, share_of_edge[:, None])
    return with_alpha(colors, alpha_of(colors) * left)


def _level_for(amount: float, heights: Heights, weights: Bytes) -> float:
    """Return the level that removes the share `amount` (from 0 to 1) of the art.

    `heights` and `weights` are the height and the alpha of each visible pixel, so the level is a
    quantile of the heights, weighted by alpha. A level that depended on `amount` alone could remove
    all of a small or sparse picture at once.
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
    # Pixels of equal height go together: as soon as over half of their alpha is due to be removed.
    return height + 0.5 - (with_it - wanted) / (with_it - below)


def _mixed(colors: Pixels, color: Color, share: Floats | float) -> Pixels:
    """Blend the flat array of pixels `colors` toward the (r, g, b, a) `color`, keeping their alpha.

    The blend's strength is `share`, from 0 to 1, scaled by the alpha of `color`. `share` is one
    number, or a column with a number for each pixel.
    """
    red, green, blue, strength = color
    channels = channels_of(colors).astype(np.float32)
    own = channels[:, :3]
    own += (np.array((blue, green, red), np.float32) - own) * (share * (strength / 255))
    return from_channels(np.rint(channels))
