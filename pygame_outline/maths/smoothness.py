"""The one rule that says whether a frame is smooth (anti-aliased) art or pixel art.

It looks where the silhouette turns a corner, since straight edges are alike in both. Pixel art goes
from outside to inside in one step there, and smooth art takes more. Baked shadows and translucent
parts make extra steps too, but at few of the corners, or with only one or two alpha values.

Block lettering such as "HIT" has hardly a soft corner, so it is known by its one colour instead.
"""

import numpy as np

from .arrays import RGB, Bytes, Pixels, alpha_of, is_hard_edged, padded, shrunk

LEAST_SHARE = 0.35  # of the corners. Real smooth art has 0.5 and up, and pixel art under 0.3.
LEAST_ALPHAS = 3


def is_smooth(pixels: Pixels) -> bool:
    alpha = alpha_of(pixels)
    return not is_hard_edged(alpha) and (_has_soft_corners(alpha) or _is_lettering(pixels, alpha))


def _is_lettering(pixels: Pixels, alpha: Bytes) -> bool:
    """In one colour, and translucent mostly within two pixels of where it is clear."""
    partly = (alpha > 0) & (alpha < 255)
    if np.ptp(pixels[alpha > 0] & RGB) or len(np.unique(alpha[partly])) < LEAST_ALPHAS:
        return False
    near = shrunk(alpha, 2) == 0
    return bool(alpha.max() >= 220 and near[partly].mean() > 0.78)


def _has_soft_corners(alpha: Bytes) -> bool:
    canvas = padded(alpha, 2)
    flat, width = canvas.ravel(), canvas.shape[1]
    inside = flat > flat.max() // 2
    inner, inward, corners = [], [], []
    for stride, aside in ((1, width), (width, 1)):
        crossed = inside[:-stride] != inside[stride:]
        at = np.flatnonzero(crossed)
        corners.append(~(crossed[at - aside] & crossed[at + aside]))
        inner.append(np.where(inside[at], at, at + stride))
        inward.append(np.where(inside[at], -stride, stride))
    # Four pixels in a line across the edge, two on each side, wherever it is crossed.
    line = np.concatenate(inner) + np.arange(-2, 2)[:, None] * np.concatenate(inward)
    beyond, outside, edge, within = flat[line].astype(np.int16)
    fringed = (outside > 0) & (beyond == 0)
    rising = (within >= edge) & (4 * (within - edge) + 32 > edge - outside)
    soft = (fringed | rising)[np.concatenate(corners)]
    alphas = np.concatenate([outside[fringed], edge[within > edge]])
    enough_alphas = np.count_nonzero(np.bincount(alphas)[:255]) >= LEAST_ALPHAS
    return bool(enough_alphas and np.count_nonzero(soft) >= LEAST_SHARE * len(soft))
