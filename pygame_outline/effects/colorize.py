"""`Colorize`: the art in shades of one colour."""

from typing import ClassVar

from pygame.typing import ColorLike

from ..base import arguments
from ..base.arguments import RGBA
from ..base.arrays import Pixels, pack
from ..base.values import Checks, color_code
from .colors import in_shades_of
from .effect import BuiltInEffect


class Colorize(BuiltInEffect):
    """An effect that redraws the art in shades of one colour, for frozen or poisoned things.

    color: what a middle grey becomes. Darker pixels go toward black, and brighter toward white.
    amount: from 0, which changes nothing, to 1. It is clamped, so a tween may overshoot.

    Every pixel keeps its alpha, and the colour's own alpha is ignored.
    """

    _CHECKS: ClassVar[Checks] = {"color": arguments.color, "amount": arguments.share}
    color: RGBA
    amount: float

    def __init__(self, color: ColorLike, amount: float = 1) -> None:
        self._freeze(color=color, amount=amount)

    def _apply(self, pixels: Pixels) -> Pixels:
        return in_shades_of(pixels, pack(self.color), self.amount)

    def _does_nothing(self) -> bool:
        return self.amount == 0

    def __repr__(self) -> str:
        amount = "" if self.amount == 1 else f", {self.amount!r}"
        return f"Colorize({color_code(self.color)}{amount})"
