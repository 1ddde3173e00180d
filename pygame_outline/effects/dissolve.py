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

# The defaults. Smaller blotches have more edge in all, which takes longer to outline.
BLOTCHES_ACROSS = 4.5  # a square frame
LEAST_BLOTCH = 3  # pixels. Anything smaller is speckle.
HALVING_STEPS = 16  # so that frames share their noise
EDGES_PER_BLOTCH = 14  # a blotch is this many times as wide as its edge

_cached_noise = picture_cache.memoize()(noise_for)


class Dissolve(BuiltInEffect):
    """An effect that removes the art in blotches, which grow as `amount` goes from 0 to 1.

    amount: about how much of the art is gone. 0 is none of it, and 1 is all.
    edge: a colour for the parts that go next, such as "orange" for a burn. A translucent colour
        only tints them.
    edge_width: about how wide that edge is, in pixels. None suits the blotches.
    size: about how wide a blotch is, in pixels. None suits the size of the art.
    seed: each whole number gives other blotches, and always the same ones.
    smooth: whether blotches are anti-aliased. None does that on smooth art, and not on pixel art.

    `amount`, `edge_width` and `size` are clamped, so a tween may overshoot.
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
    """A size that suits the frame, and how many times to halve it for a body that is far smaller.

    An animation's frames must get much the same blotches, though their bodies differ. So a body
    that fills a quarter of its frame or more is not halved, and below that the change is gradual.
    """
    size = max(LEAST_BLOTCH, math.sqrt(pixels.size) / BLOTCHES_ACROSS)
    to_suit_the_body = math.log2(pixels.size / max(int(np.count_nonzero(pixels > RGB)), 1)) / 2
    eased_in = max(2.5 * (to_suit_the_body - 1), 0)
    halvings = min(to_suit_the_body, eased_in, math.log2(size / LEAST_BLOTCH))
    return size, round(halvings * HALVING_STEPS) / HALVING_STEPS
