"""One outline as the maths sees it: every length in the picture's own pixels."""

import math
from collections.abc import Hashable
from typing import NamedTuple, Protocol

from ..base.arrays import Pixels
from .body import Body
from .kernel import SOLID_KERNELS, Kernel


class PaintRule(Hashable, Protocol):
    """A gradient, a pattern or the art's own colour, as the maths takes it."""

    def colors_for(self, art: Pixels, body: Body, outline: "ScaledOutline") -> Pixels:
        """The colour that the outline would have at each pixel of the body's canvas."""


class ScaledOutline(NamedTuple):
    paint: int | PaintRule  # an int is one packed colour
    kernel: Kernel
    start: float  # the outline runs from `start` to `stop`, measured outward from the art's edge,
    stop: float  # so what is below 0 is inside the art
    softness: float
    offset: tuple[float, float] | None  # a pair for a drop shadow, and otherwise None
    threshold: int | None  # None leaves it to `body_rules`
    holes: bool
    zoom: float  # picture pixels to one pixel of a pattern
    lit: bool
    padding: int  # how far it can reach beyond the art
    is_plain: bool  # one flat colour, all or nothing, straight outside the art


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
