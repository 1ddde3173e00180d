"""Paints: what an `Outline` can have in place of one flat colour.

A function that checks a setting takes the setting's `name`, for its error message, and the value
that the game gave. It returns the value to store.

A paint's `colors_for` returns a colour, packed as 0xAARRGGBB, for each pixel of the *canvas*, which
is the art with a clear margin all round. It takes `art`, the art's pixels; `body`, the art's
silhouette on the canvas; and `outline`, the settings of the outline that is being painted.
"""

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
    """Check `tile`, the Surface that a `Pattern` repeats, and return an immutable copy of it.

    `tile` may be such a copy already. Equal tiles share one `_Tile` object.
    """
    if not isinstance(tile, _Tile):
        pixels = read_pixels(arguments.surface(name, tile))
        if not pixels.size:
            raise ValueError(arguments.complaint(name, pixels.shape[::-1], "at least 1x1 pixels"))
        tile = _Tile(pixels)
    return _tiles_in_use.setdefault(hash(tile), tile)


def _phase(name: str, phase: object) -> tuple[int, int]:
    """Check `phase`, which is how far a `Pattern` is moved, and return it as whole pixels (x, y).

    A lone number is x. Fractions are rounded down.
    """
    x, y = arguments.pair(name, (phase, 0) if arguments.is_number(phase) else phase)
    return math.floor(x), math.floor(y)


def _unchecked(name: str, value: object) -> object:
    return value


class Paint(Value):
    """The base of `Gradient`, `Pattern` and `ArtColor`, which an `Outline` takes as its colour.

    A paint is immutable and hashable, and `replace` gives a changed copy.
    """

    @property
    def has_direction(self) -> bool:
        """Whether the paint has a fixed direction on screen, and so must not turn with the art."""
        return False

    def _rule(self) -> Any:
        """Return the object whose `colors_for` computes this paint's colours.

        That is usually the paint itself. It becomes part of cache keys, so it must be hashable and
        hold no large data.
        """
        return self


class Gradient(Paint):
    """A paint that blends two or more `colors`, from the art's edge to the outline's far side.

    With a `direction`, in degrees anticlockwise from the right, the colours instead blend in a
    straight line across the whole sprite. For example, 90 runs from the bottom to the top.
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
        """Return the gradient's colour at each pixel of `body`'s canvas.

        The gradient is laid out to span `outline`, and `art` is unused. Only the library needs to
        call this.
        """
        if self.direction is None:
            position = coloring.across_outline(body, outline)
        else:
            position = coloring.along(body, outline, self.direction)
        return coloring.ramp([pack(color) for color in self.colors], position)

    def __repr__(self) -> str:
        direction = "" if self.direction is None else f", direction={self.direction:g}"
        return f"Gradient({', '.join(map(color_code, self.colors))}{direction})"


class Pattern(Paint):
    """A paint that repeats the Surface `tile`, starting at the art's top left. The tile is copied.

    `phase` moves the pattern, in pixels: a number moves it to the right, and (x, y) moves it right
    and down. The phase is rounded down and wrapped to the tile's size, so a pattern that scrolls
    for ever needs only a few cached pictures.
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
        """Make a pattern of diagonal stripes in two or more `colors`, each `width` pixels wide.

        With `blend=True`, each colour fades into the next. `phase` moves the stripes.
        """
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
    """A paint that gives each outline pixel the colour of the nearest pixel of the art, darkened.

    `darken` is from 0, which leaves that colour as it is, to 1, which makes it black.
    """

    _CHECKS: ClassVar[Checks] = {"darken": arguments.share}
    darken: float

    def __init__(self, darken: float = 0.5) -> None:
        self._freeze(darken=darken)

    def colors_for(self, art: Pixels, body: Body, outline: ScaledOutline) -> Pixels:
        """Return the nearest colour of `art`, darkened, for each pixel of `body`'s canvas.

        The search goes only as far from the art as `outline` reaches. Only the library needs to
        call this.
        """
        return coloring.nearest_color(art, body, outline, 1 - self.darken)

    def __repr__(self) -> str:
        return f"ArtColor({self.darken:g})"


class _Tile(Value):
    """An immutable copy of a pattern's pixels. Patterns that differ only in phase share one.

    `shape` is (height, width), and `data` is the packed 32-bit pixels.
    """

    _CHECKS: ClassVar[Checks] = {"shape": _unchecked, "data": _unchecked}
    shape: tuple[int, int]
    data: bytes

    def __init__(self, pixels: Pixels) -> None:
        self._freeze(shape=pixels.shape, data=pixels.tobytes())


_tiles_in_use: WeakValueDictionary[int, _Tile] = WeakValueDictionary()


class _Tiling(Paint):
    """The stand-in for a `Pattern` in cache keys, which computes the pattern's colours.

    It holds only the tile's hash, and looks the tile up in `_tiles_in_use`. So a cache key doesn't
    keep the tile's pixels in memory.
    """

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
