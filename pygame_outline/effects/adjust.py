"""`Adjust`: hue, saturation and brightness."""

from functools import partial
from typing import ClassVar

from ..base import arguments
from ..base.arrays import Pixels
from ..base.values import Checks
from .colors import adjust_colors
from .effect import BuiltInEffect


class Adjust(BuiltInEffect):
    """An effect that changes every colour of the art. `Adjust(saturation=0)` is greyscale.

    hue: degrees round the colour wheel. 120 turns red into green, and green into blue.
    saturation: 0 is grey, 1 changes nothing, and more is more vivid.
    brightness: 0 is black, 1 changes nothing, and 2 is twice as bright.

    They apply in that order, and alpha is kept. A negative saturation or brightness counts as 0,
    so a tween may overshoot.
    """

    _CHECKS: ClassVar[Checks] = {
        "hue": arguments.degrees,
        "saturation": partial(arguments.clamped, low=0),
        "brightness": partial(arguments.clamped, low=0),
    }
    hue: float
    saturation: float
    brightness: float

    def __init__(self, *, hue: float = 0, saturation: float = 1, brightness: float = 1) -> None:
        self._freeze(hue=hue, saturation=saturation, brightness=brightness)

    def _apply(self, pixels: Pixels) -> Pixels:
        return adjust_colors(pixels, self.hue, self.saturation, self.brightness)

    def _does_nothing(self) -> bool:
        return self._values == (0, 1, 1)

    def __repr__(self) -> str:
        settings = (f"{name}={value!r}" for name, value in self._changed_settings().items())
        return f"Adjust({', '.join(settings)})"
