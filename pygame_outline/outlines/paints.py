"""Paints: what an `Outline` can have in place of one flat colour."""

import math
from collections.abc import Iterable
from typing import Any, ClassVar, Self
from weakref import WeakValueDictionary

import numpy as np
from pygame import Surface
from pygame.typing import ColorLike, Point

from ..base import arguments
from ..base.arguments import RGBA
from ..base.arrays import Pixels, pack
from ..base.surfaces import read_pixels, to_surface
from ..base.values import Checks, Value, color_code
from . import coloring
from .body import Body
from .scaled_outline import PaintRule, ScaledOutline

MAX_STRIPES_PERIOD = 1024


def _two_or_more(name: str, colors: Iterable[ColorLike]) -> tuple[RGBA, ...]:
    if len(given := tuple(colors)) < 2:
        wanted = "two colours or more, each an argument of its own"
        raise ValueError(arguments.complaint(name, given, wanted))
    return tuple(arguments.color(name, color) for color in given)


def _tile(name: str, tile: object) -> "_Tile":
    if not isinstance(tile, _Tile):
        pixels = read_pixels(arguments.surface(name, tile))
        if not pixels.size:
            raise ValueError(arguments.complaint(name, pixels.shape[::-1], "at least 1x1 pixels"))
        tile = _Tile(pixels)
    return _tiles_in_use.setdefault(hash(tile), tile)


def _phase(name: str, phase: object) -> tuple[int, int]:
    x, y = arguments.pair(name, (phase, 0) if arguments.is_number(phase) else phase)
    return math.floor(x), math.floor(y)


def _unchecked(name: str, value: object) -> object:
    return value


class Paint(Value):
    """Like an `Outline`, a paint is immutable and hashable, and has `replace`."""

    @property
    def has_direction(self) -> bool:
        """Whether it runs one way on screen, so that it must not turn with the art."""
        return False

    def _rule(self) -> Any:
        """The paint as the maths takes it, which is a `PaintRule`. It goes into cache keys."""
        return self


class Gradient(Paint):
    """Colours that blend across the outline, away from the art's edge.

    With a `direction` (degrees, anticlockwise from the right) they run that way over the shape.
    """

    _CHECKS: ClassVar[Checks] = {
        "colors": _two_or_more,
        "direction": arguments.optional(arguments.degrees),
    }
    colors: tuple[RGBA, ...]
    direction: float | None

    def __init__(self, *colors: ColorLike, direction: float | None = None) -> None:
        self._freeze(colors=colors, direction=direction)

    @property
    def has_direction(self) -> bool:
        return self.direction is not None

    def colors_for(self, art: Pixels, body: Body, outline: ScaledOutline) -> Pixels:
        """The outline's colour at each pixel. The library calls this; a game has no need to."""
        if self.direction is None:
            position = coloring.across_outline(body, outline)
        else:
            position = coloring.along(body, outline, self.direction)
        return coloring.ramp([pack(color) for color in self.colors], position)

    def __repr__(self) -> str:
        direction = "" if self.direction is None else f", direction={self.direction:g}"
        return f"Gradient({', '.join(map(color_code, self.colors))}{direction})"


class Pattern(Paint):
    """A copy of `tile`, repeated from the art's top left.

    `phase` moves it by so many pixels, to the right or as (x, y). It is kept whole and within
    the tile, so a pattern that moves for ever needs only a few pictures.
    """

    _CHECKS: ClassVar[Checks] = {"tile": _tile, "phase": _phase}
    tile: "_Tile"
    phase: tuple[int, int]

    def __init__(self, tile: "Surface | _Tile", phase: float | Point = 0) -> None:
        self._freeze(tile=tile, phase=phase)

    def _worked_out(self) -> dict[str, object]:
        (x, y), (height, width) = self.phase, self.tile.shape
        return {"phase": (x % width, y % height)}

    @classmethod
    def stripes(
        cls, *colors: ColorLike, width: int = 4, blend: bool = False, phase: float | Point = 0
    ) -> Self:
        """Diagonal stripes, each `width` pixels wide. With `blend` each melts into the next."""
        packed = [pack(color) for color in _two_or_more("colors", colors)]
        width = arguments.whole("width", width, 1, MAX_STRIPES_PERIOD // len(packed))
        period = width * len(packed)
        place = np.add.outer(np.arange(period), np.arange(period)) % period
        if not arguments.flag("blend", blend):
            place -= place % width
        return cls(to_surface(coloring.ramp([*packed, packed[0]], place / period)), phase)

    @property
    def has_direction(self) -> bool:
        return True

    def _rule(self) -> PaintRule:
        return _Tiling(hash(self.tile), self.phase)

    def __repr__(self) -> str:
        height, width = self.tile.shape
        return f"Pattern(<{width}x{height} tile>, phase={self.phase})"


class ArtColor(Paint):
    """The art's own nearest colour, darkened: 0 leaves it as it is, and 1 makes it black."""

    _CHECKS: ClassVar[Checks] = {"darken": arguments.share}
    darken: float

    def __init__(self, darken: float = 0.5) -> None:
        self._freeze(darken=darken)

    def colors_for(self, art: Pixels, body: Body, outline: ScaledOutline) -> Pixels:
        """The outline's colour at each pixel. The library calls this; a game has no need to."""
        return coloring.nearest_color(art, body, outline, 1 - self.darken)

    def __repr__(self) -> str:
        return f"ArtColor({self.darken:g})"


class _Tile(Value):
    """A pattern's pixels, frozen, and shared between its phases."""

    _CHECKS: ClassVar[Checks] = {"shape": _unchecked, "data": _unchecked}
    shape: tuple[int, int]
    data: bytes

    def __init__(self, pixels: Pixels) -> None:
        self._freeze(shape=pixels.shape, data=pixels.tobytes())


_tiles_in_use: WeakValueDictionary[int, _Tile] = WeakValueDictionary()


class _Tiling(Paint):
    """A `Pattern` that names its tile by hash, so that a cache key keeps no texture alive."""

    _CHECKS: ClassVar[Checks] = {"tile_hash": _unchecked, "phase": _unchecked}
    tile_hash: int
    phase: tuple[int, int]
    has_direction = True

    def __init__(self, tile_hash: int, phase: tuple[int, int]) -> None:
        self._freeze(tile_hash=tile_hash, phase=phase)

    def colors_for(self, art: Pixels, body: Body, outline: ScaledOutline) -> Pixels:
        tile = _tiles_in_use[self.tile_hash]
        pixels = np.frombuffer(tile.data, np.uint32).reshape(tile.shape)
        return coloring.tiled(body, pixels, self.phase, outline.zoom)
