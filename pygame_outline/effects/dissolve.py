"""`Dissolve`: the art burns or crumbles away."""

import math
from functools import partial
from typing import ClassVar

import numpy as np
from pygame.typing import ColorLike

from ..base import arguments
from ..base.arguments import RGBA, optional
from ..base.arrays import RGB, Pixels
from ..base.caches import picture_cache
from ..base.values import Checks, color_code
from ..limits import MAX_SIDE
from ..outlines.smoothness import is_smooth
from .blotches import dissolve
from .effect import BuiltInEffect
from .noise import noise_for

# These give the default sizes. Smaller blotches have more edge in all, which is slower to outline.
BLOTCHES_ACROSS = 4.5  # how many blotches fit across a square frame
LEAST_BLOTCH = 3  # the least width in pixels. Anything smaller looks like speckle.
HALVING_STEPS = 16  # halvings are rounded to 16ths, so that similar frames share one cached noise
EDGES_PER_BLOTCH = 14  # a blotch is this many times as wide as its edge

_cached_noise = picture_cache.memoize()(noise_for)


class Dissolve(BuiltInEffect):
    """An effect that removes the art in blotches, which grow as `amount` goes from 0 to 1.

    amount: about how much of the art is gone. 0 is none of it, and 1 is all.
    edge: a colour for the rim of each blotch, such as "orange" for a burn. A translucent colour
        only tints the rim.
    edge_width: about how wide that rim is, in pixels. None chooses a width to suit the blotches.
    size: about how wide a blotch is, in pixels. None chooses a size to suit the art.
    seed: a whole number that picks the pattern. The same seed always gives the same blotches.
    smooth: whether blotches are anti-aliased. None means True on smooth art, and False on pixel
        art.

    `amount`, `edge_width` and `size` are clamped, so an animated value may overshoot its range.
    """

    _CHECKS: ClassVar[Checks] = {
        "amount": arguments.share,
        "edge": optional(arguments.color),
        "edge_width": optional(partial(arguments.clamped, low=0, high=MAX_SIDE)),
        "size": optional(partial(arguments.clamped, low=1, high=MAX_SIDE)),
        "seed": arguments.whole,
        "smooth": optional(arguments.flag),
    }
    amount: float
    edge: RGBA | None
    edge_width: float | None
    size: float | None
    seed: int
    smooth: bool | None

    def __init__(
        self,
        amount: float,
        *,
        edge: ColorLike | None = None,
        edge_width: float | None = None,
        size: float | None = None,
        seed: int = 0,
        smooth: bool | None = None,
    ) -> None:
        self._freeze(
            amount=amount, edge=edge, edge_width=edge_width, size=size, seed=seed, smooth=smooth
        )

    def _apply(self, pixels: Pixels) -> Pixels:
        if self.amount == 0 or not pixels.size:
            return pixels
        size, halvings = _blotch_size(pixels) if self.size is None else (self.size, 0)
        edge_width = self.edge_width
        if edge_width is None:
            edge_width = max(1, size / 2**halvings / EDGES_PER_BLOTCH)
        smooth = is_smooth(pixels) if self.smooth is None else self.smooth
        noise = _cached_noise(pixels.shape, size, halvings, self.seed)
        return dissolve(pixels, noise, self.amount, self.edge, edge_width, smooth)

    def _does_nothing(self) -> bool:
        return self.amount == 0

    def __repr__(self) -> str:
        settings = {name: repr(value) for name, value in self._changed_settings().items()}
        if self.edge is not None:
            settings["edge"] = color_code(self.edge)
        keywords = "".join(f", {name}={code}" for name, code in settings.items())
        return f"Dissolve({self.amount!r}{keywords})"


def _blotch_size(pixels: Pixels) -> tuple[float, float]:
    """Choose the default blotch width for a frame, and return it as (size, halvings).

    The blotches are `size / 2**halvings` pixels wide. `size` depends on the frame's area alone.
    `halvings`, which may have a fraction, shrinks the blotches for art that fills little of its
    frame.

    An animation's frames must get much the same blotches, though their art differs. So `halvings`
    is 0 for art that fills a quarter of its frame or more, and rises gradually for sparser art.
    """
    size = max(LEAST_BLOTCH, math.sqrt(pixels.size) / BLOTCHES_ACROSS)
    to_suit_the_body = math.log2(pixels.size / max(int(np.count_nonzero(pixels > RGB)), 1)) / 2
    eased_in = max(2.5 * (to_suit_the_body - 1), 0)
    halvings = min(to_suit_the_body, eased_in, math.log2(size / LEAST_BLOTCH))
    return size, round(halvings * HALVING_STEPS) / HALVING_STEPS
