"""Surface normals for art that has none: its edge is taken to be rounded off."""

import numpy as np

from ..base.arrays import Floats, Pixels, alpha_of, padded
from ..outlines.body import Body
from ..outlines.coverage import edge_distance
from ..outlines.kernel import ROUND
from ..outlines.scaled_outline import make_scaled_outline
from ..outlines.smoothness import is_smooth

STEEPEST = 0.85  # the sine of the slope at the very edge


def bevel_normals(art: Pixels, width: float) -> Floats:
    """Return a unit normal for each pixel of `art`, in an array of [y, x, (right, down, out)].

    `art` is a picture's packed pixels, whose alpha gives its shape. The outer `width` pixels of
    that shape slope toward its edge. Farther in, it faces the viewer, which is the direction "out".
    """
    body = Body(padded(alpha_of(art), 1), 1, None, True, int(is_smooth(art)))
    outline = make_scaled_outline(0, ROUND, -width, 0)
    reach = width + 2
    depth = np.minimum(edge_distance(body, outline, reach, inward=True), reach) * body.solid
    smooth = depth
    for _ in range(2 + int(min(width, 16)) // 2):  # or each step of a pixel edge leaves a streak
        for _ in "yx":
            rows = np.concatenate([smooth[:1], smooth, smooth[-1:]])
            smooth = ((rows[:-2] + 2 * rows[1:-1] + rows[2:]) / 4).T
    down, right = np.gradient(smooth)
    tilt = STEEPEST * np.clip((width + 1 - depth) / width, 0, 1)
    # Where two slopes meet the gradient shrinks, which rounds the ridge between them.
    scale = -tilt / np.maximum(np.hypot(right, down), 0.5)
    right, down = (right * scale)[1:-1, 1:-1], (down * scale)[1:-1, 1:-1]
    return np.stack([right, down, np.sqrt(1 - right * right - down * down)], axis=-1)
