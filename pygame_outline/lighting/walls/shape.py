"""`WallShape`: one wall as an immutable value, read from a rect, a polygon or a sprite."""

import math
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple

import numpy as np
from pygame import Rect

from ...base import arguments
from ...base.arguments import FARTHEST
from ...base.arrays import Flags, Floats, Indices
from ...base.rects import slices
from ..light_cache import cached
from .alpha_mask import AlphaMask, body_of
from .caster import Caster, ImagesRead
from .edges import body_edges, is_rect, polygon_edges, rect_edges

WANTED = "a rect, a polygon of three points or more, a sprite or a Group"

BYTES_FOR_AN_EDGE = 4 * 8  # four doubles


class Kind(IntEnum):
    """How each kind of wall behaves.

    kind      with a lamp inside it        a torch just inside it     `wall_depth`
    RECT      all of it is ignored         goes to the nearest face   fades light
    POLYGON   only that part is ignored    stays                      fades light
    LEVEL     only that part is ignored    goes to the nearest face   fades light
    SPRITE    all of it is ignored         stays                      -
    """

    RECT = auto()  # however it was given: as a rect, as four points, or as a solid sprite
    POLYGON = auto()
    LEVEL = auto()  # a sprite that shades itself, such as a whole map in one picture
    SPRITE = auto()  # any other, such as a table or a hero. It has `own_pixels`.


class WallShape(NamedTuple):
    """A wall and its box in the world. Arrays are kept as bytes, so that it can be hashed."""

    kind: Kind
    x: float
    y: float
    width: float
    height: float
    edge_bytes: bytes = b""  # measured from (x, y). Empty where the wall is its whole box.
    # The pixels that it never shades, measured from (x, y): a sprite's body and its outlines.
    own_pixels: tuple[AlphaMask, ...] = ()

    @property
    def sides(self) -> tuple[float, float, float, float]:
        """Its box's left, top, right and bottom."""
        return self.x, self.y, self.x + self.width, self.y + self.height

    def bounds(self) -> Rect:
        """Whole pixels that hold it, with at least one to spare on each side."""
        return Rect(math.floor(self.x) - 1, math.floor(self.y) - 1, self.width + 4, self.height + 4)

    def edges(self) -> Floats:
        if not self.edge_bytes:
            return rect_edges(np.array([self.sides], float))
        return np.frombuffer(self.edge_bytes).reshape(-1, 4) + (self.x, self.y) * 2

    def own_pixels_on(
        self, part: Rect, origin: tuple[float, float], zoom: float
    ) -> Iterator[tuple[Rect, Flags]]:
        """Areas of `part`, each with its pixels that are the wall's own.

        `part` is in a Surface's pixels, measured from `origin`, which is in the world.
        """
        for alpha_mask in self.own_pixels:
            x, y = self.x + alpha_mask.x - origin[0], self.y + alpha_mask.y - origin[1]
            sides = x, y, x + alpha_mask.width, y + alpha_mask.height
            left, top, right, bottom = (math.ceil(side * zoom - 0.5) for side in sides)
            whole = Rect(left, top, right - left, bottom - top)
            if not (area := whole.clip(part)):
                continue
            if zoom == 1:
                yield area, alpha_mask.alpha[slices(area, whole)] > 0
            else:
                columns = (np.arange(area.left, area.right) + 0.5) / zoom - x
                rows = (np.arange(area.top, area.bottom) + 0.5) / zoom - y
                alpha = alpha_mask.alpha.take(rows.astype(np.intp), 0, mode="clip")
                yield area, alpha.take(columns.astype(np.intp), 1, mode="clip") > 0


def edges_of(walls: Sequence[WallShape]) -> tuple[Floats, Indices]:
    """All their edges, and for each edge the index of its wall."""
    boxes = [index for index, wall in enumerate(walls) if not wall.edge_bytes]
    others = [index for index, wall in enumerate(walls) if wall.edge_bytes]
    box_edges = rect_edges(np.array([walls[index].sides for index in boxes], float).reshape(-1, 4))
    if not others:
        return box_edges, np.array(boxes).repeat(4)
    outlines = [walls[index] for index in others]
    counts = [len(wall.edge_bytes) // BYTES_FOR_AN_EDGE for wall in outlines]
    corners = np.array([(wall.x, wall.y) * 2 for wall in outlines], float).repeat(counts, axis=0)
    edges = np.frombuffer(b"".join(wall.edge_bytes for wall in outlines)).reshape(-1, 4) + corners
    owners = np.array(boxes + others).repeat([4] * len(boxes) + counts)
    return np.concatenate([box_edges, edges]), owners


def shape_wall(name: str, shape: Any) -> WallShape:
    """The wall for a rect or a polygon. Anything else raises an error about `name`."""
    if type(shape) is Rect and shape.w > 0 and shape.h > 0:
        return WallShape(Kind.RECT, shape.x, shape.y, shape.w, shape.h)
    items = arguments.several(name, shape, object, WANTED)
    if len(items) == 4 and all(map(arguments.is_number, items)):
        numbers = (arguments.number(name, each, -FARTHEST, FARTHEST) for each in items)
        return _rect_wall(*numbers)
    if len(items) < 3 or any(map(arguments.is_number, items)):
        raise ValueError(arguments.complaint(name, shape, WANTED))
    points = np.array([arguments.pair(f"{name}[{i}]", item) for i, item in enumerate(items)], float)
    (x, y), (width, height) = points.min(0).tolist(), np.ptp(points, axis=0).tolist()
    if is_rect(points):
        return WallShape(Kind.RECT, x, y, width, height)
    return WallShape(Kind.POLYGON, x, y, width, height, polygon_edges(points - (x, y)).tobytes())


def sprite_wall(caster: Caster, images_read: ImagesRead) -> WallShape | None:
    """What a sprite that isn't upright blocks, if anything."""
    if (art := caster.art(images_read)) is None:
        return _rect_wall(*caster.area())
    body, x, y, _ = body_of(art.alpha_mask, art.threshold, art.is_pixel_art)
    if not body.width:
        return None
    x, y, edges = x + art.corner[0], y + art.corner[1], _edges_of_body(body).data
    if art.self_shadows:
        return WallShape(Kind.LEVEL, x, y, body.width, body.height, edges)
    own_pixels = body, *[each.moved(-x, -y) for each in caster.outlines() if each.width]
    return WallShape(
        Kind.SPRITE if edges else Kind.RECT, x, y, body.width, body.height, edges, own_pixels
    )


def _rect_wall(x: float, y: float, width: float, height: float) -> WallShape:
    return WallShape(Kind.RECT, min(x, x + width), min(y, y + height), abs(width), abs(height))


class _Edges(NamedTuple):
    data: bytes
    nbytes: int


@cached()
def _edges_of_body(body: AlphaMask) -> _Edges:
    """There are none where the body fills its box."""
    solid = body.alpha > 0
    data = b"" if solid.all() else body_edges(solid).tobytes()
    return _Edges(data, len(data) + body.nbytes)
