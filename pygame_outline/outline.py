"""`Outline`: what one outline looks like."""

import inspect
import math
from collections.abc import Iterable
from functools import cache

from pygame.typing import ColorLike, Point

from . import arguments
from .arguments import RGBA
from .limits import MAX_THICKNESS
from .maths.arrays import pack
from .maths.stroke import Footprint, Stroke
from .paints import Paint
from .values import Value, color_code

SHAPES = ("cross", "diamond", "round", "shader")
SIDES = ("outside", "inside", "center")
UNITS = ("art", "screen")
EDGES = {
    "top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0),
    "topleft": (-1, -1), "topright": (1, -1), "bottomleft": (-1, 1), "bottomright": (1, 1),
}  # fmt: skip
ALL_ROUND = ("top", "bottom", "left", "right")


class Outline(Value):
    """One outline. It is immutable and hashable; `replace` gives a changed copy.

    color: anything that `pygame.Color` takes, or a `Gradient`, `Pattern` or `ArtColor`.
    thickness: 0 to 1024 pixels. A fraction fades the outermost layer.
    corners: fill the diagonals too, which makes any shape but "shader" square.
    shape: "cross", "diamond", "round" or "shader".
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

    _FIELDS = (
        "color", "thickness", "corners", "shape", "side", "threshold", "offset",
        "holes", "softness", "gap", "edges", "units", "lit",
    )  # fmt: skip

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

    def __init__(
        self,
        color: ColorLike | Paint = "black",
        thickness: float = 1,
        *,
        corners: bool = False,
        shape: str = "cross",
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
        dx, dy = arguments.pair("offset", offset, -MAX_THICKNESS, MAX_THICKNESS)
        self._freeze(
            color if isinstance(color, Paint) else arguments.color("color", color),
            arguments.number("thickness", thickness, 0, MAX_THICKNESS),
            arguments.flag("corners", corners),
            arguments.choice("shape", shape, SHAPES),
            arguments.choice("side", side, SIDES),
            arguments.whole("threshold", threshold, 1, 255),
            (round(dx), round(dy)),
            arguments.flag("holes", holes),
            arguments.number("softness", softness, 0, MAX_THICKNESS),
            arguments.number("gap", gap, 0, MAX_THICKNESS),
            edges if edges is ALL_ROUND else _edge_names(edges),
            arguments.choice("units", units, UNITS),
            arguments.flag("lit", lit),
        )
        vars(self)["_stroke"] = _zoomed_stroke(self, 1)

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


def strokes_of(outlines: Iterable[Outline], zoom: float = 1) -> list[Stroke]:
    return [
        each._stroke if zoom == 1 or each.units == "screen" else _zoomed_stroke(each, zoom)
        for each in outlines
    ]


def _edge_names(edges: str | Iterable[str]) -> tuple[str, ...]:
    wanted = "a name such as 'top', or a sequence of names"
    names = [edges] if isinstance(edges, str) else arguments.several("edges", edges, str, wanted)
    chosen = {arguments.choice("edges", name, EDGES) for name in names}
    ordered = tuple(name for name in EDGES if name in chosen)
    return ALL_ROUND if ordered == ALL_ROUND else ordered


@cache
def _footprint(shape: str, corners: bool, edges: tuple[str, ...]) -> Footprint:
    cells = {EDGES[name] for name in edges}
    if corners or shape in ("diamond", "round"):
        cells |= {(x, y) for x in (-1, 1) for y in (-1, 1) if {(x, 0), (0, y)} <= cells}
    square = shape == "cross" or (corners and shape != "shader")
    return Footprint("square" if square else shape, frozenset(cells))


def _zoomed_stroke(outline: Outline, zoom: float) -> Stroke:
    def zoomed(length: float) -> float:
        # Rounded, or 10 pixels at a zoom of 1.1 would spill into a twelfth.
        return math.copysign(max(round(abs(length) * zoom, 6), min(abs(length), 1)), length)

    paint = outline.color if isinstance(outline.color, Paint) else pack(outline.color)
    footprint = _footprint(outline.shape, outline.corners, outline.edges)
    thickness, gap = zoomed(outline.thickness), zoomed(outline.gap)
    if thickness > MAX_THICKNESS or gap > MAX_THICKNESS:
        raise ValueError(
            f"a zoom of {zoom:g} takes the outline's thickness or gap to {max(thickness, gap):g} "
            f"pixels; the limit is {MAX_THICKNESS}"
        )
    if outline.shape == "shader":
        reach = int(thickness + 0.5)
        return Stroke(
            paint, footprint, 0, reach, 0, (0, 0), outline.threshold, True, zoom, outline.lit
        )
    start = {"outside": gap, "inside": -gap - thickness, "center": gap - thickness / 2}[
        outline.side
    ]
    return Stroke(
        paint,
        footprint,
        start,
        round(start + thickness, 6),
        outline.softness * zoom,
        (round(zoomed(outline.offset[0])), round(zoomed(outline.offset[1]))),
        outline.threshold,
        outline.holes,
        zoom,
        outline.lit,
    )


DEFAULT_OUTLINE = Outline()
