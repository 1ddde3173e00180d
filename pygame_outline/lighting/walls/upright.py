"""`Upright`: a sprite that stands on a footprint, as an immutable value.

Such a sprite is called an upright *thing*. Its *footprint* is a rect of the ground, whose *depth*
is its size from top to bottom on screen. Its *feet* are the middle of that rect. Its *body* is the
pixels that count as its art. A pixel's height is how far above the feet it is drawn. If the sprite
is *solid*, its footprint blocks lamps as a wall does.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from pygame import FRect, Rect

from ...base import arguments
from ...base.arrays import Flags, Floats, Indices
from ...base.caches import light_cache
from .alpha_mask import AlphaMask
from .caster import CasterArt
from .edges import body_edges
from .wall import Wall

LEAST_HALF_SIDE = 0.5  # of a footprint, so that one with no area still has a shadow
# A lamp's position is rounded to a pixel, and a sprite's is truncated. So a lamp that is carried on
# a footprint's edge is a pixel outside it at some ticks, and must still count as in it.
CARRYING_SLACK = 1


@dataclass(eq=False, slots=True)
class Silhouette:
    """The outline of an upright thing's body, measured from its feet, in world pixels.

    Things that look alike share one, wherever they stand. `left` and `right` are the x of the
    body's two sides, and `height` is that of its top. `half_width` and `half_depth` are half of the
    footprint's sides.

    `clockwise` and `anticlockwise` are the same polygon, taken each way round. Each is an array
    with two columns for every edge: the edge's start, and then its end. The three rows are:

        0  how far right of the feet the point is
        1  how far above the feet it is
        2  how thick the body is under it, if it is on an upper edge, or else infinity
    """

    left: float
    right: float
    height: float
    half_width: float
    half_depth: float
    clockwise: Floats
    anticlockwise: Floats

    @property
    def nbytes(self) -> int:
        return self.clockwise.nbytes + self.anticlockwise.nbytes


class Upright(NamedTuple):
    """The facts about an upright sprite that decide its shadow, in world pixels.

    feet: where it stands, as x + y * 1j.
    silhouette: the outline of its body.
    darkness: how dark its shadow is, from 1 to 255. A translucent sprite's shadow is faint.
    frame_height: the height of its whole frame, which decides what sprites it can shade.
    wall: its footprint as a wall if it is solid, or else None.
    """

    feet: complex
    silhouette: Silhouette
    darkness: int
    frame_height: float
    wall: Wall | None


def upright_from(
    art: CasterArt, area: Rect, footprint: FRect, frame_height: float, wall: Wall | None
) -> Upright | None:
    """Return the `Upright` for a sprite that stands on `footprint`, or None if it casts no shadow.

    art: the sprite's body and opacity.
    area: the rect of the world that its picture covers.
    frame_height: the height of its whole frame, including any transparent margin.
    wall: the footprint as a wall if the sprite is solid, or else None.

    The result holds the feet, the outline of the body, how dark the shadow is, and `frame_height`
    and `wall` as given. A sprite casts no shadow if it is invisible, or has nothing above its feet.
    """
    x, y = footprint.center
    darkness = art.opacity * art.body.peak // 255
    height = y - (area.y + art.body.y)
    if darkness == 0 or height <= 0:
        return None
    left = area.x + art.body.x - x
    silhouette = _silhouette(art.body, left, height, *_half_sides(footprint))
    return Upright(complex(x, y), silhouette, darkness, frame_height, wall)


@light_cache.memoize()
def _silhouette(
    body: AlphaMask, left: float, height: float, half_width: float, half_depth: float
) -> Silhouette:
    """Trace the outline of the mask `body`, and return it measured from the thing's feet.

    The mask's top left is `left` pixels right of the feet, and `height` pixels above them. What is
    below the feet is left out. `half_width` and `half_depth` are half of the footprint's sides.

    The result holds the outline as a polygon, the x of the body's two sides, its `height`, and the
    footprint's half sides.
    """
    # What is below the feet is left out, since it would cast a shadow toward the light.
    pixels = body.solid[: math.ceil(height)]
    edges = body_edges(pixels).astype(np.intp)
    thickness = _thickness_under_edges(pixels, edges, height)

    def polygon(edges: Indices) -> Floats:
        x, y = edges.reshape(-1, 2).T
        return np.array([left + x, (height - y).clip(0), thickness[y, x]])

    clockwise, anticlockwise = polygon(edges), polygon(edges[:, [2, 3, 0, 1]])
    return Silhouette(
        left, left + body.width, height, half_width, half_depth, clockwise, anticlockwise
    )


def _thickness_under_edges(pixels: Flags, edges: Indices, height: float) -> Floats:
    """Return how many pixels thick the body is under each end of each of its upper edges.

    `pixels` is the body's mask, and `height` is how far its top is above the feet. `edges` is its
    outline, as rows of (x0, y0, x1, y1). An upper edge is one that has the body just below it.

    The result is indexed [y, x] by the corners of the pixels, and is infinity at every corner that
    ends no upper edge. It is used to keep a thin rail's shadow from vanishing.
    """
    rows = np.arange(len(pixels))[:, None]
    bottom = min(len(pixels), height)
    next_gap = np.minimum.accumulate(np.where(pixels, bottom, rows)[::-1])[::-1]
    start, y, end, _ = edges[edges[:, 2] > edges[:, 0]].T  # going clockwise, upper edges run right
    thickness = np.full(np.add(pixels.shape, 1), np.inf)
    thickness[y, start] = thickness[y, end] = next_gap[y, (start + end) // 2] - y
    return thickness


def is_in_footprint(offset: complex, half_width: float, half_depth: float, slack: float) -> bool:
    """Return whether a lamp is in a footprint, or no more than `slack` outside it on either axis.

    `offset` is the step between the lamp and the footprint's centre, as x + y * 1j. `half_width`
    and `half_depth` are half of the footprint's sides. All four are in the same units.
    """
    outside_by = max(abs(offset.real) - half_width, abs(offset.imag) - half_depth)
    return outside_by <= slack + 1e-9  # on that line too, whatever the rounding error


def gap_to_footprint(offset: complex, half_width: float, half_depth: float) -> float:
    """Return the distance from a lamp to the nearest point of a footprint.

    `offset` is the step between the lamp and the footprint's centre, as x + y * 1j. `half_width`
    and `half_depth` are half of the footprint's sides, in the same units.
    """
    return math.hypot(max(abs(offset.real) - half_width, 0), max(abs(offset.imag) - half_depth, 0))


def foot_of_shadow(picture: Rect, footprint: FRect) -> Rect:
    """Return a rect of the world that holds the base of a thing's shadow, wherever the light is.

    The base is the line on the ground that the shadow starts from. `picture` is where the art lies.
    """
    half_width, half_depth = _half_sides(footprint)
    widest = max(footprint.centerx - picture.left, picture.right - footprint.centerx)
    width = 2 * widest
    depth = min(2 * widest * half_depth / half_width, arguments.FARTHEST)
    return Rect(footprint.center, (0, 0)).inflate(width + 4, depth + 4)


def _half_sides(footprint: FRect) -> tuple[float, float]:
    """Return half of the footprint's width and half of its depth. Each is at least half a pixel."""
    return max(footprint.w / 2, LEAST_HALF_SIDE), max(footprint.h / 2, LEAST_HALF_SIDE)
