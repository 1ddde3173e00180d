"""What the built-in effects share: they are immutable values, called on a Surface."""

import inspect
from abc import ABC, abstractmethod

from pygame import Surface

from ..base import arguments
from ..base.arrays import Pixels
from ..base.surfaces import opacity_of, read_pixels, to_surface
from ..base.values import Value


class BuiltInEffect(Value, ABC):
    def __call__(self, surface: Surface) -> Surface:
        """A changed copy of `surface`, with per-pixel alpha and the same `set_alpha`."""
        surface = arguments.surface("surface", surface)
        result = to_surface(self._apply(read_pixels(surface).copy()))
        result.set_alpha(opacity_of(surface))
        return result

    @abstractmethod
    def _apply(self, pixels: Pixels) -> Pixels:
        """The changed pixels. `pixels` is a copy, so it may be changed in place."""

    @abstractmethod
    def _does_nothing(self) -> bool:
        """Whether a sprite may skip it, as at the start of a tween."""

    def _changed_settings(self) -> dict[str, object]:
        """The keyword settings that differ from their defaults, for `repr`."""
        return {
            name: getattr(self, name)
            for name, parameter in inspect.signature(type(self)).parameters.items()
            if parameter.kind is parameter.KEYWORD_ONLY and getattr(self, name) != parameter.default
        }
