"""`Outline`: what one outline looks like.

A *stack* is a tuple of outlines, the top one first. A function that checks a setting takes the
setting's `name`, for its error message, and the value that the game gave. It returns the value to
store, or raises TypeError or ValueError.
"""

import inspect
import math
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from typing import Any, ClassVar, Literal, get_args

from pygame.typing import ColorLike, Point

from ..base import arguments
from ..base.arguments import RGBA
from ..base.arrays import pack
from ..base.values import Checks, FrozenList, Value, color_code
from ..limits import MAX_THICKNESS
from .kernel import Kernel, with_corners
from .paints import Paint, Pattern
from .sampling import SIDES, SIDES_AND_CORNERS
from .scaled_outline import PaintRule

Shape = Literal["auto", "cross", "diamond", "round", "shader"]
Side = Literal["outside", "inside", "center"]
Units = Literal["art", "screen"]
Edge = Literal["top", "bottom", "left", "right", "topleft", "topright", "bottomleft", "bottomright"]

EDGES = {
    "top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0),
    "topleft": (-1, -1), "topright": (1, -1), "bottomleft": (-1, 1), "bottomright": (1, 1),
}  # fmt: skip
ALL_ROUND: tuple[Edge, ...] = ("top", "bottom", "left", "right")


def _color_or_paint(name: str, color: object) -> RGBA | Paint:
    return color if isinstance(color, Paint) else arguments.color(f"an outline's {name}", color)


def _length(name: str, length: Any) -> float:
    """Check and return a length, from 0 to 1024 pixels. `name` is the setting's name, for errors.

    A length between -1 and 0 becomes 0, so that an animated value may overshoot a little.
    """
    if -1 < arguments.number(name, length) < 0:
        return 0
    return arguments.number(name, length, 0, MAX_THICKNESS)


def _offset(name: str, offset: object) -> tuple[int, int]:
    """Check a drop shadow's (dx, dy), and return it rounded to whole pixels."""
    dx, dy = arguments.pair(name, offset, -MAX_THICKNESS, MAX_THICKNESS)
    return round(dx), round(dy)


def _edges(name: str, edges: object) -> tuple[str, ...]:
    """Check an outline's `edges` setting, which says which sides of the art get the outline.

    `edges` is one side or corner, such as "top" or "topleft", or several. Return them as a tuple in
    a fixed order, without repeats. `name` is the setting's name, for the error message.
    """
    if edges is ALL_ROUND:
        return ALL_ROUND
    wanted = "a name such as 'top', or a sequence of names"
    names = [edges] if isinstance(edges, str) else arguments.several(name, edges, str, wanted)
    chosen = {arguments.choice(name, each, EDGES) for each in names}
    return tuple(each for each in EDGES if each in chosen)


class Outline(Value):
    """The settings of one outline. It is immutable and hashable; `replace` gives a changed copy.

    color: anything that `pygame.Color` takes, or a `Gradient`, `Pattern` or `ArtColor`.
    thickness: 0 to 1024 pixels. A fraction makes the outermost pixels partly transparent.
    corners: True fills the diagonals too, which makes the corners square for any shape but
        "shader".
    shape: how the outline goes round corners. "cross" leaves them notched, "diamond" cuts them at
        45 degrees, and "round" curves. "shader" copies the Unity shader exactly. "auto" is a cross
        on pixel art, but round on smooth art or with any `softness`.
    side: which side of the art's edge the outline is on: "outside", "inside" or "center".
    threshold: the least alpha, from 1 to 255, at which a pixel counts as part of the art. None
        works that out from the art.
    offset: any (dx, dy) but (0, 0) makes a drop shadow. The outline is filled in, moved by that
        many pixels, and put behind the art.
    holes: whether holes that the art encloses are outlined.
    softness: how many of the outline's outer pixels fade away.
    gap: how many empty pixels lie between the art's edge and the outline.
    edges: the edges that get the outline, by their `Rect` names, such as "top" or "topleft".
    units: with "art", the lengths above grow with a sprite's zoom. With "screen", they don't.
    lit: False keeps the outline bright on a lit sprite.
    """

    _CHECKS: ClassVar[Checks] = {
        "color": _color_or_paint,
        "thickness": _length,
        "corners": arguments.flag,
        "shape": partial(arguments.choice, options=get_args(Shape)),
        "side": partial(arguments.choice, options=get_args(Side)),
        "threshold": arguments.optional(partial(arguments.whole, low=1, high=255)),
        "offset": _offset,
        "holes": arguments.flag,
        "softness": _length,
        "gap": _length,
        "edges": _edges,
        "units": partial(arguments.choice, options=get_args(Units)),
        "lit": arguments.flag,
    }

    color: RGBA | Paint
    thickness: float
    corners: bool
    shape: Shape
    side: Side
    threshold: int | None
    offset: tuple[int, int]
    holes: bool
    softness: float
    gap: float
    edges: tuple[Edge, ...]
    units: Units
    lit: bool

    # Worked out once from the settings, for the renderer.
    _paint: int | PaintRule  # an int is one packed colour
    _without_tile: "Outline | None"  # if it has a Pattern: a copy that keeps no texture alive
    _kernel: Kernel
    _reach: float  # an upper bound on its size, for a quick check against the limits
    _has_direction: bool  # its edges or paint face one way on screen, however the art is turned
    _is_visible: bool  # False if it draws nothing, like a glow that has faded out

    def __init__(
        self,
        color: ColorLike | Paint = "black",
        thickness: float = 1,
        *,
        corners: bool = False,
        shape: Shape = "auto",
        side: Side = "outside",
        threshold: int | None = None,
        offset: Point = (0, 0),
        holes: bool = True,
        softness: float = 0,
        gap: float = 0,
        edges: Edge | Iterable[Edge] = ALL_ROUND,
        units: Units = "art",
        lit: bool = True,
    ) -> None:
        self._freeze(
            color=color, thickness=thickness, corners=corners, shape=shape, side=side,
            threshold=threshold, offset=offset, holes=holes, softness=softness, gap=gap,
            edges=edges, units=units, lit=lit,
        )  # fmt: skip

    def _worked_out(self) -> dict[str, object]:
        """Derive the private attributes that the renderer needs, and return them by name."""
        color = self.color
        paint = color._rule() if isinstance(color, Paint) else pack(color)
        shape = "round" if self.shape == "auto" and self.softness else self.shape
        kernel = _kernel_for(shape, self.corners, self.edges)
        is_one_sided = kernel.cells not in (SIDES, SIDES_AND_CORNERS)
        has_color = isinstance(color, Paint) or color[3] > 0
        has_size = self.thickness > 0 or self.offset != (0, 0)
        return {
            "_paint": paint,
            "_without_tile": self.replace(color=paint) if isinstance(color, Pattern) else None,
            "_kernel": kernel,
            "_reach": self.thickness + self.gap + self.softness + math.hypot(*self.offset),
            "_has_direction": is_one_sided or (isinstance(color, Paint) and color.has_direction),
            "_is_visible": (has_color and has_size) or shape == "shader",
        }

    def __repr__(self) -> str:
        paint = repr(self.color) if isinstance(self.color, Paint) else color_code(self.color)
        defaults = inspect.signature(Outline).parameters
        settings = [
            f"{name}={getattr(self, name)!r}"
            for name in list(self._CHECKS)[2:]
            if getattr(self, name) != defaults[name].default
        ]
        return f"Outline({', '.join([paint, f'{self.thickness:.10g}', *settings])})"


Outlines = Outline | Iterable[Outline] | None
KeptOutlines = Outline | tuple[Outline, ...] | None


def as_stack(outline: Outlines) -> tuple[Outline, ...]:
    """Convert an `Outline`, a list of them or None to a tuple of outlines, the top outline first.

    A None inside a list is skipped.
    """
    if isinstance(outline, Outline):
        return (outline,)
    if outline is None:
        return ()
    wanted = "an Outline, such as Outline('white', 2), a sequence of them, or None"
    return arguments.several_but_none("outline", outline, Outline, wanted)


def for_renderer(outline: Outlines) -> tuple[Outline, ...]:
    """Convert an `Outline`, a list of them or None to a tuple that is safe to use in a cache key.

    Each `Pattern` is replaced by a stand-in that holds only its tile's hash, so that the cache
    doesn't keep the tile's pixels in memory.
    """
    if type(outline) is Outline:
        return (outline._without_tile or outline,)
    return tuple([each._without_tile or each for each in as_stack(outline)])


def overrule_corners(stack: tuple[Outline, ...], corners: bool | None) -> tuple[Outline, ...]:
    """Return the outlines in `stack`, each with its `corners` replaced by the value given.

    `corners` is a sprite's or a group's own setting. If it is None, `stack` is returned unchanged.
    """
    return stack if corners is None else _all_with_corners(stack, corners)


@lru_cache(64)
def _all_with_corners(stack: tuple[Outline, ...], corners: bool) -> tuple[Outline, ...]:
    return tuple([outline.replace(corners=corners) for outline in stack])


def has_corners(outline: Outlines, corners: bool | None) -> bool:
    """Return the value that a game sees when it reads a sprite's or a group's `corners`.

    `outline` and `corners` are that object's stored settings. The result is `corners`, unless that
    is None. Then it is the top outline's `corners`, or False if there is no outline.
    """
    if corners is not None:
        return corners
    stack = as_stack(outline)
    return bool(stack) and stack[0].corners


def checked_outlines(name: str, outline: Any) -> KeptOutlines:
    """Check a value that is assigned to an `outline` setting, and return the value to store.

    An `Outline` or None is stored as it is. A list is stored as an immutable copy, so that later
    edits to the game's list have no effect. `name` is unused, but every setting's check takes it.
    """
    if outline is None or isinstance(outline, Outline):
        return outline
    return FrozenList(as_stack(outline))


@cache
def _kernel_for(shape: str, corners: bool, edges: tuple[str, ...]) -> Kernel:
    """Return how an outline measures distance from the art, and the directions in which it grows.

    The arguments are the `Outline`'s settings. `shape` is a name such as "round", `corners` is True
    to fill the diagonals, and `edges` names the sides of the art to outline, such as "top".

    The result is (metric, cells). `cells` is the set of directions, each as the signs of (dx, dy).
    `metric` is `shape`, except that it is "square" for a cross, and for any shape but "shader" that
    has `corners`.
    """
    cells = frozenset(EDGES[name] for name in edges)
    if corners or shape in ("diamond", "round"):
        cells = with_corners(cells)
    square = shape == "cross" or (corners and shape != "shader")
    return Kernel("square" if square else shape, cells)


DEFAULT_OUTLINE = Outline()
