"""`Position`: what a sprite's `art_position` reads as.

A game may keep one and pickle it, so the class must stay importable from this file.
"""

from typing import NamedTuple, NoReturn

from pygame import Vector2
from pygame.typing import Point


class Position(NamedTuple):
    """A point in the world, `(x, y)`. Adding or subtracting another point gives a `Vector2`.

    It isn't a `Vector2` itself, since `sprite.art_position.x += 1` would then change a copy, and
    silently leave the sprite where it was.
    """

    x: float
    y: float

    def __add__(self, other: Point) -> Vector2:  # type: ignore[override]
        x, y = self  # a Vector2 is made twice as fast from two numbers as from a named tuple
        return Vector2(x, y) + other

    def __radd__(self, other: Point) -> Vector2:
        return Vector2(self) + other

    def __sub__(self, other: Point) -> Vector2:
        return Vector2(self) - other

    def __rsub__(self, other: Point) -> Vector2:
        return other - Vector2(self)

    def __mul__(self, factor: float) -> Vector2:  # type: ignore[override]
        return Vector2(self) * factor  # where a tuple would repeat itself

    def __rmul__(self, factor: float) -> Vector2:  # type: ignore[override]
        return self * factor

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(_READ_ONLY)

    def __setitem__(self, index: int, value: object) -> NoReturn:
        raise TypeError(_READ_ONLY)


_READ_ONLY = (
    "art_position's x and y can't be changed one at a time. "
    "Write sprite.art_position += (dx, dy), or sprite.art_position = (x, y)"
)
