"""`Recolor`: a palette swap."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Protocol, overload

from pygame.typing import ColorLike

from ..base import arguments
from ..base.arguments import RGBA
from ..base.arrays import Pixels, pack
from ..base.values import Checks, color_code
from .colors import swap_colors, swap_shades
from .effect import BuiltInEffect

Pairs = Iterable[tuple[ColorLike, ColorLike]]


class _ColorDict(Protocol):
    """The type of any dict from old colours to new colours, for type checkers.

    `Mapping[ColorLike, ColorLike]` alone would refuse a `dict[str, str]`, because a Mapping's key
    type is invariant.
    """

    def items(self) -> Pairs: ...


def _swaps(name: str, colors: object) -> tuple[tuple[RGBA, RGBA], ...]:
    """Check `Recolor`'s `colors` argument, and return it as (old, new) pairs of opaque colours.

    `colors` is a dict of old colours to new ones, or such pairs. The result is sorted, so that two
    effects with the same swaps compare equal. Two new colours for one old colour raise ValueError,
    whose message calls the argument `name`.
    """
    swaps: dict[RGBA, RGBA] = {}
    for given_old, given_new in _pairs(colors):
        old = _opaque("a colour to replace", given_old)
        new = _opaque(f"the new colour for {color_code(old)}", given_new)
        if swaps.setdefault(old, new) != new:
            raise ValueError(
                f"{name} gives {color_code(old)} two new colours: "
                f"{color_code(swaps[old])} and {color_code(new)}"
            )
    return tuple(sorted(swaps.items()))


class Recolor(BuiltInEffect):
    """An effect that swaps exact colours: `Recolor({"red": "blue", "#800000": "navy"})`.

    All swaps happen at once, so two colours can trade places. Every pixel keeps its alpha, and
    the alpha of the colours given is ignored.

    `colors` can also be (old, new) pairs, such as `zip(old_palette, new_palette)`. Use pairs for
    `pygame.Color` objects, which can't be the keys of a dict.

    With `shades=True`, every shade of an old colour becomes the same shade of the new one. So one
    pair gives a shaded shirt another team's colour.
    """

    _CHECKS: ClassVar[Checks] = {"colors": _swaps, "shades": arguments.flag}
    colors: tuple[tuple[RGBA, RGBA], ...]
    shades: bool

    # With one union in place of two overloads, mypy refuses a dict that mixes names and tuples.
    @overload
    def __init__(self, colors: Mapping[ColorLike, ColorLike], *, shades: bool = False) -> None: ...
    @overload
    def __init__(self, colors: _ColorDict | Pairs, *, shades: bool = False) -> None: ...
    def __init__(self, colors: _ColorDict | Pairs, *, shades: bool = False) -> None:
        self._freeze(colors=colors, shades=shades)

    def _apply(self, pixels: Pixels) -> Pixels:
        swap = swap_shades if self.shades else swap_colors
        return swap(pixels, {pack(old): pack(new) for old, new in self.colors})

    def _does_nothing(self) -> bool:
        return not self.colors

    def __repr__(self) -> str:
        swaps = ", ".join(f"{color_code(old)}: {color_code(new)}" for old, new in self.colors)
        shades = ", shades=True" if self.shades else ""
        return f"Recolor({{{swaps}}}{shades})"


def _pairs(colors: Any) -> list[Any]:
    """Convert a dict or an iterable of (old, new) pairs to a list of pairs, or raise an error."""
    wanted = "a dict of old colours to new ones, such as {'red': 'blue'}, or (old, new) pairs"
    if hasattr(colors, "items"):
        colors = colors.items()
    pairs = list(arguments.several("colors", colors, object, wanted))
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise TypeError(arguments.complaint("colors", pairs, wanted))
    return pairs


def _opaque(name: str, color: object) -> RGBA:
    """Check a colour, and return it with an alpha of 255. `name` is for the error message."""
    red, green, blue, _ = arguments.color(name, color)
    return red, green, blue, 255
