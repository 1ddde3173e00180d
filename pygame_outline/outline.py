"""`Outline`: what one outline looks like."""

import inspect
from collections.abc import Callable, Iterable
from functools import cache, partial
from operator import itemgetter
from typing import Any, Self

from pygame.typing import ColorLike, Point

from . import arguments
from .arguments import RGBA
from .limits import MAX_THICKNESS
from .maths.arrays import pack
from .maths.stroke import Footprint, Stroke, make_stroke, with_corners
from .paints import Paint
from .values import Value, color_code

SHAPES = ("auto", "cross", "diamond", "round", "shader")
SIDES = ("outside", "inside", "center")
UNITS = ("art", "screen")
EDGES = {
    "top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0),
    "topleft": (-1, -1), "topright": (1, -1), "bottomleft": (-1, 1), "bottomright": (1, 1),
}  # fmt: skip
ALL_ROUND = ("top", "bottom", "left", "right")


def _paint(name: str, color: object) -> RGBA | Paint:
    return color if isinstance(color, Paint) else arguments.color(name, color)


_length = arguments.within(0, MAX_THICKNESS)


def _offset(name: str, offset: object) -> tuple[int, int]:
    dx, dy = arguments.pair(name, offset, -MAX_THICKNESS, MAX_THICKNESS)
    return round(dx), round(dy)


def _edges(name: str, edges: object) -> tuple[str, ...]:
    if edges is ALL_ROUND:
        return ALL_ROUND
    wanted = "a name such as 'top', or a sequence of names"
    names = [edges] if isinstance(edges, str) else arguments.several(name, edges, str, wanted)
    chosen = {arguments.choice(name, each, EDGES) for each in names}
    return tuple(each for each in EDGES if each in chosen)


_CHECKS: dict[str, Callable[[str, Any], object]] = {
    "color": _paint,
    "thickness": _length,
    "corners": arguments.flag,
    "shape": partial(arguments.choice, options=SHAPES),
    "side": partial(arguments.choice, options=SIDES),
    "threshold": partial(arguments.whole, low=1, high=255),
    "offset": _offset,
    "holes": arguments.flag,
    "softness": _length,
    "gap": _length,
    "edges": _edges,
    "units": partial(arguments.choice, options=UNITS),
    "lit": arguments.flag,
}
_in_order = itemgetter(*_CHECKS)


class Outline(Value):
    """One outline. It is immutable and hashable; `replace` gives a changed copy.

    color: anything that `pygame.Color` takes, or a `Gradient`, `Pattern` or `ArtColor`.
    thickness: 0 to 1024 pixels. A fraction fades the outermost layer.
    corners: fill the diagonals too, which makes any shape but "shader" square.
    shape: "cross", "diamond", "round" or "shader". "auto" is a cross on pixel art, else round.
    side: "outside", "inside" or "center".
    threshold: the alpha, 1 to 255, from which a pixel is part of the body.
    offset: move the outline and all that it encloses behind the art, as a drop shadow.
    holes: whether enclosed holes are outlined.
    softness: how many of the ring's outer pixels fade away.
    gap: pixels between the art's edge and the ring.
    edges: the edges that get the outline, by their `Rect` names: "top", "topleft"...
    units: "art" for lengths that grow with a sprite's zoom, "screen" for ones that don't.
    lit: False keeps the outline bright on a lit sprite.
    """

    _FIELDS = tuple(_CHECKS)

    color: RGBA | Paint
    thickness: float
    corners: bool
    shape: str
    side: str
    threshold: int
    offset: tuple[int, int]
    holes: bool
    softness: float
    gap: float
    edges: tuple[str, ...]
    units: str
    lit: bool
    _stroke: Stroke
    _looks: dict[bool, Any]  # where `with_outline` keeps what it makes of this outline

    def __init__(
        self,
        color: ColorLike | Paint = "black",
        thickness: float = 1,
        *,
        corners: bool = False,
        shape: str = "auto",
        side: str = "outside",
        threshold: int = 128,
        offset: Point = (0, 0),
        holes: bool = True,
        softness: float = 0,
        gap: float = 0,
        edges: str | Iterable[str] = ALL_ROUND,
        units: str = "art",
        lit: bool = True,
    ) -> None:
        given = (
            color, thickness, corners, shape, side, threshold, offset,
            holes, softness, gap, edges, units, lit,
        )  # fmt: skip
        self._settle(dict(zip(self._FIELDS, given, strict=True)))

    def replace(self, **changes: Any) -> Self:
        """A copy with some settings changed."""
        self._check_names(changes)
        changed = object.__new__(type(self))
        vars(changed).update(vars(self))
        changed._settle(changes)
        return changed

    def _settle(self, given: dict[str, Any]) -> None:
        settings = vars(self)
        for name, value in given.items():
            settings[name] = _CHECKS[name](name, value)
        settings["_values"] = values = _in_order(settings)
        settings["_hash"], settings["_stroke"] = hash(values), _zoomed_stroke(self, 1)
        settings["_looks"] = {}

    def __repr__(self) -> str:
        paint = repr(self.color) if isinstance(self.color, Paint) else color_code(self.color)
        defaults = inspect.signature(Outline).parameters
        settings = [
            f"{name}={getattr(self, name)!r}"
            for name in self._FIELDS[2:]
            if getattr(self, name) != defaults[name].default
        ]
        return f"Outline({', '.join([paint, f'{self.thickness:.10g}', *settings])})"


Outlines = Outline | Iterable[Outline] | None


def as_stack(outline: Outlines) -> tuple[Outline, ...]:
    """Any `outline` argument as a tuple, the top one first."""
    if isinstance(outline, Outline):
        return (outline,)
    if outline is None:
        return ()
    wanted = "an Outline, such as Outline('white', 2), a sequence of them, or None"
    return arguments.several("outline", outline, Outline, wanted)


def checked_outlines(name: str, outline: Any) -> Outline | tuple[Outline, ...] | None:
    """An `outline` setting as it is kept: a list can't be changed behind its holder's back."""
    return outline if outline is None or isinstance(outline, Outline) else as_stack(outline)


def strokes_of(outlines: Iterable[Outline], zoom: float = 1) -> tuple[Stroke, ...]:
    strokes: tuple[Stroke, ...] = ()
    for each in outlines:
        same = zoom == 1 or each.units == "screen"
        strokes += (each._stroke if same else _zoomed_stroke(each, zoom),)
    return strokes


@cache
def _footprint(shape: str, corners: bool, edges: tuple[str, ...]) -> Footprint:
    cells = frozenset(EDGES[name] for name in edges)
    if corners or shape in ("diamond", "round"):
        cells = with_corners(cells)
    square = shape == "cross" or (corners and shape != "shader")
    return Footprint("square" if square else shape, cells)


def _zoomed(length: float, zoom: float) -> float:
    """Shrinking stops at one pixel. Alpha has 256 steps, so a pulse needs no finer pictures."""
    if not length:
        return 0
    if zoom < 1:
        zoom = max(zoom, min(1 / abs(length), 1))
    return round(length * zoom * 256) / 256


def _zoomed_stroke(outline: Outline, zoom: float) -> Stroke:
    paint = pack(outline.color) if isinstance(outline.color, tuple) else outline.color
    footprint = _footprint(outline.shape, outline.corners, outline.edges)
    thickness, gap = _zoomed(outline.thickness, zoom), _zoomed(outline.gap, zoom)
    if thickness > MAX_THICKNESS or gap > MAX_THICKNESS:
        raise ValueError(
            f"a zoom of {zoom:g} takes the outline's thickness or gap to {max(thickness, gap):g} "
            f"pixels; the limit is {MAX_THICKNESS}"
        )
    threshold, lit = outline.threshold, outline.lit
    if outline.shape == "shader":
        reach = int(thickness + 0.5)
        return make_stroke(paint, footprint, 0, reach, threshold=threshold, zoom=zoom, lit=lit)
    start = gap
    if outline.side != "outside":
        start = -gap - thickness if outline.side == "inside" else gap - thickness / 2
    offset = outline.offset
    if zoom != 1:
        offset = round(_zoomed(offset[0], zoom)), round(_zoomed(offset[1], zoom))
    return make_stroke(
        paint, footprint, start, start + thickness, round(outline.softness * zoom * 256) / 256,
        offset, threshold, outline.holes, zoom, lit,
    )  # fmt: skip


DEFAULT_OUTLINE = Outline()
