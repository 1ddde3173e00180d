"""`ShadowMask`: a shadow as a grey picture, which is cut from a light's texture."""

from typing import Protocol

from pygame import Rect

from ...base.arrays import Pixels


class ShadowMask(Protocol):
    """A shadow that is cut from a texture. It is an immutable value, and is drawn when needed."""

    @property
    def place(self) -> Rect: ...

    @property
    def is_hard(self) -> bool:
        """Whether it is all black and white."""

    def pixels(self) -> Pixels:
        """In grey: white keeps all of the light, and black none."""
