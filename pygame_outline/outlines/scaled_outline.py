"""An outline's settings as the drawing code needs them, with lengths in the picture's pixels."""

import math
from collections.abc import Hashable
from typing import NamedTuple, Protocol

from ..base.arrays import Pixels
from .body import Body
from .kernel import SOLID_KERNELS, Kernel


class PaintRule(Hashable, Protocol):
    """Computes an outline's colour pixel by pixel, as a gradient or a pattern does."""

    def colors_for(self, art: Pixels, body: Body, outline: "ScaledOutline") -> Pixels:
        """Return the colour, as 0xAARRGGBB, that `outline` would have at each pixel round the art.

        `art` is the art's pixels. `body` is the art's silhouette, with `body.margin` clear pixels
        added on each side, and the result has that larger size.
        """


class ScaledOutline(NamedTuple):
    """An `Outline` after zooming. Every length is in the pixels of the picture being outlined.

    paint: a flat colour packed as 0xAARRGGBB, or a `PaintRule`.
    kernel: the outline's shape.
    start, stop: the outline fills the band between these two distances, measured outward from the
        art's edge. A negative distance is inside the art.
    softness: the width over which the outline fades out.
    offset: a drop shadow's (dx, dy), or None for any other outline.
    threshold: the least alpha that counts as the art's body, or None to follow `body_rules`.
    holes: whether holes that the art encloses are outlined.
    zoom: how many pixels wide each pixel of a pattern's tile is drawn.
    lit: whether light acts on the outline.
    padding: how far the outline can reach beyond the art, in whole pixels.
    is_plain: whether it is simple enough for `sampling.solid_outline`: one flat colour with a hard
        edge, directly outside the art.
    """

    paint: int | PaintRule
    kernel: Kernel
    start: float
    stop: float
    softness: float
    offset: tuple[float, float] | None
    threshold: int | None
    holes: bool
    zoom: float
    lit: bool
    padding: int
    is_plain: bool


def make_scaled_outline(
    paint: int | PaintRule,
    kernel: Kernel,
    start: float,
    stop: float,
    softness: float = 0,
    offset: tuple[float, float] | None = None,
    threshold: int | None = None,
    holes: bool = True,
    zoom: float = 1,
    lit: bool = True,
) -> ScaledOutline:
    """Make a `ScaledOutline`, and work out its `padding` and whether the fast path can draw it.

    paint: a flat colour packed as 0xAARRGGBB, or a rule that gives each pixel's colour.
    kernel: the outline's shape.
    start, stop: the distances outward from the art's edge between which the outline lies.
    softness: the width over which the outline fades out.
    offset: a drop shadow's (dx, dy), or None for any other outline.
    threshold: the least alpha that counts as art, or None to work that out from the art.
    holes: whether holes that the art encloses are outlined.
    zoom: how many pixels wide each pixel of a pattern's tile is drawn.
    lit: whether light acts on the outline.

    The result holds those settings and two more. `padding` is how far the outline can reach beyond
    the art, in whole pixels. `is_plain` says that the fast path applies: the outline is one flat
    colour with a hard edge, directly outside the art, in a shape that sampling alone can draw.
    """
    padding = math.ceil(max(stop, 0))
    if offset:
        padding += math.ceil(max(abs(offset[0]), abs(offset[1])))
    is_flat = isinstance(paint, int)
    is_all_or_nothing = softness == 0 and stop % 1 == 0
    starts_at_the_edge = start == 0 and offset is None and holes
    is_plain = is_flat and is_all_or_nothing and starts_at_the_edge and kernel in SOLID_KERNELS
    # A flat colour has no pattern to scale, and equal outlines share cached pictures.
    zoom = 1 if is_flat else zoom
    return ScaledOutline(
        paint, kernel, start, stop, softness, offset, threshold, holes, zoom, lit, padding, is_plain
    )
