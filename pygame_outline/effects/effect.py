"""The base class of the built-in effects."""

import inspect
from abc import ABC, abstractmethod

from pygame import Surface

from ..base import arguments
from ..base.arrays import Pixels
from ..base.surfaces import opacity_of, read_pixels, to_surface
from ..base.values import Value


class BuiltInEffect(Value, ABC):
    """An immutable, hashable effect. Calling it on a Surface returns a changed copy."""

    def __call__(self, surface: Surface) -> Surface:
        """Return a copy of `surface` with the effect applied.

        The copy has per-pixel alpha, and keeps any opacity that `surface` was given by `set_alpha`.
        """
        surface = arguments.surface("surface", surface)
        result = to_surface(self._apply(read_pixels(surface).copy()))
        result.set_alpha(opacity_of(surface))
        return result

    @abstractmethod
    def _apply(self, pixels: Pixels) -> Pixels:
        """Return `pixels` with the effect applied.

        `pixels` is an array of [y, x], packed as 0xAARRGGBB. It is a copy, so may be edited in
        place.
        """

    @abstractmethod
    def _does_nothing(self) -> bool:
        """Whether these settings leave all art unchanged, so that a sprite can skip the effect."""

    def _changed_settings(self) -> dict[str, object]:
        """Return the keyword-only settings that differ from their defaults, by name, for `repr`."""
        return {
            name: getattr(self, name)
            for name, parameter in inspect.signature(type(self)).parameters.items()
            if parameter.kind is parameter.KEYWORD_ONLY and getattr(self, name) != parameter.default
        }
