"""`Wall`: one wall as an immutable value, read from a rect, a polygon or a sprite.

A sprite's *body* is the pixels that count as its art. Its *footprint*, if it has one, is the rect
of ground that it stands on. If the sprite is *solid*, that footprint is a wall.
"""

import math
from array import array
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple

import numpy as np
from pygame import FRect, Rect

from ...base import arguments
from ...base.arrays import Flags, Floats, Indices
from ...base.caches import light_cache
from ...base.rects import blit_corner, slices
from .alpha_mask import AlphaMask
from .caster import Caster, ImagesRead
from .edges import body_edges, is_rect, polygon_edges

WANTED = "a rect, a polygon of three points or more, a sprite or a Group"

BYTES_FOR_AN_EDGE = 4 * 8  # four doubles


class Kind(IntEnum):
    """The kinds of wall, which differ in three ways.

        kind       with a lamp inside it       a lamp just inside it      `wall_depth`
        RECT       all of it is ignored        goes to the nearest face   fades light
        POLYGON    only that part is ignored   stays where it is          fades light
        LEVEL      only that part is ignored   goes to the nearest face   fades light
        FOOTPRINT  all of it is ignored        stays where it is          is taken as 0
        SPRITE     all of it is ignored        stays where it is          doesn't apply

    A LEVEL is a sprite that shades itself, such as a whole map in one picture. A SPRITE is any
    other sprite whose body isn't a filled rect. Every kind but SPRITE is called *terrain*.

    A wall that is ignored blocks none of that lamp's light. A face is one of a wall's edges.
    `wall_depth` is the `Lighting` setting for how far light goes into a wall.
    """

    RECT = auto()  # however it was given: as a rect, as four points, or as a solid sprite
    POLYGON = auto()
    LEVEL = auto()
    FOOTPRINT = auto()  # of a solid upright thing, such as a house
    SPRITE = auto()  # any other sprite, such as a table or a hero. It has `own_pixels`.


class Wall(NamedTuple):
    """One wall: its kind, its bounding box in the world, and its edges.

    `edge_bytes` holds the edges, as rows of (x0, y0, x1, y1). `own_pixels` has masks of a sprite's
    body and outlines, which its own shadow is kept off. Both are measured from (x, y).

    Arrays are kept as bytes, so that a wall can be part of a cache key.
    """

    kind: Kind
    x: float
    y: float
    width: float
    height: float
    edge_bytes: bytes
    own_pixels: tuple[AlphaMask, ...] = ()

    @property
    def sides(self) -> tuple[float, float, float, float]:
        """Its box's left, top, right and bottom."""
        return self.x, self.y, self.x + self.width, self.y + self.height

    def bounds(self) -> Rect:
        """Return a Rect of the world that holds the wall, with a pixel or more on each side."""
        return Rect(math.floor(self.x) - 1, math.floor(self.y) - 1, self.width + 4, self.height + 4)

    def edges(self) -> Floats:
        """Return the wall's edges in the world, as rows of (x0, y0, x1, y1)."""
        return edges_of([self])[0]

    def own_pixels_on(
        self, part: Rect, origin: tuple[float, float], zoom: float
    ) -> Iterator[tuple[Rect, Flags]]:
        """Yield (rect, flags) for the parts of a sprite's body and outlines that lie on `part`.

        `flags` is True at each pixel of the rect that belongs to the sprite, and so is kept out of
        its shadow. `part` and the rects are in screen pixels, measured from the world point
        `origin`. `zoom` is the camera's. A wall with no `own_pixels`, such as a plain rect, yields
        nothing.
        """
        for alpha_mask in self.own_pixels:
            x, y = self.x + alpha_mask.x - origin[0], self.y + alpha_mask.y - origin[1]
            sides = x, y, x + alpha_mask.width, y + alpha_mask.height
            left, top, right, bottom = (math.ceil(side * zoom - 0.5) for side in sides)
            whole = Rect(left, top, right - left, bottom - top)
            if not (area := whole.clip(part)):
                continue
            if zoom == 1:
                yield area, alpha_mask.solid[slices(area, whole)]
            else:
                columns = (np.arange(area.left, area.right) + 0.5) / zoom - x
                rows = (np.arange(area.top, area.bottom) + 0.5) / zoom - y
                solid = alpha_mask.solid.take(rows.astype(np.intp), 0, mode="clip")
                yield area, solid.take(columns.astype(np.intp), 1, mode="clip")


def edges_of(walls: Sequence[Wall]) -> tuple[Floats, Indices]:
    """Return (edges, owners) for all of `walls`.

    `edges` are rows of (x0, y0, x1, y1) in the world. `owners[i]` is the index of edge i's wall.
    """
    counts = [len(wall.edge_bytes) // BYTES_FOR_AN_EDGE for wall in walls]
    owners = np.arange(len(walls)).repeat(counts)
    corners = np.array([(wall.x, wall.y, wall.x, wall.y) for wall in walls], float)
    edges = np.frombuffer(b"".join([wall.edge_bytes for wall in walls])).reshape(-1, 4)
    return edges + corners[owners], owners


def plain_wall(name: str, given: Any) -> Wall:
    """Return the `Wall` for `given`, which is a rect or a polygon.

    Its kind is RECT for a rect, or for four points that make one square to the axes. Otherwise it
    is POLYGON. Anything else raises an error, whose message calls the value `name`.
    """
    if type(given) is Rect:  # the usual case, which needs no checks
        return _rect_wall(*given)
    checked = arguments.rect_or_points(name, given, 3, WANTED)
    if isinstance(checked, tuple):
        return _rect_wall(*checked)
    points = np.array(checked, float)
    (x, y), (width, height) = points.min(0).tolist(), np.ptp(points, axis=0).tolist()
    if is_rect(points):
        return _rect_wall(x, y, width, height)
    return Wall(Kind.POLYGON, x, y, width, height, polygon_edges(points - (x, y)).tobytes())


def sprite_wall(caster: Caster, images_read: ImagesRead) -> Wall | None:
    """Return the `Wall` for a sprite that has no footprint, or None if none of its pixels block.

    `caster` gives the sprite's place and pixels. The wall has the shape of its body, or of its rect
    if it has no image. `images_read` is a cache, so that an image that sprites share is read once.

    The wall's kind is LEVEL if the sprite shades itself, RECT if its shape is a filled rect, and
    otherwise SPRITE. Unless it is a LEVEL, it also holds the pixels of any body and outlines, which
    are kept out of its shadow.
    """
    if (art := caster.art(images_read)) is None:
        return _rect_wall(*caster.area())
    body = art.body.moved(-art.body.x, -art.body.y)
    width, height = body.width, body.height
    if not width:
        return None
    left, top = blit_corner(caster.area())
    x, y = left + art.body.x, top + art.body.y
    edges = _edges_of_body(body)
    if art.self_shadows:
        return Wall(Kind.LEVEL, x, y, width, height, edges)
    # A body with only four edges is a solid rectangle.
    kind = Kind.RECT if len(edges) == 4 * BYTES_FOR_AN_EDGE else Kind.SPRITE
    own_pixels = body, *[each.moved(-x, -y) for each in caster.outlines() if each.width]
    return Wall(kind, x, y, width, height, edges, own_pixels)


def footprint_wall(footprint: FRect) -> Wall:
    """Return the `Wall` with which a solid sprite's footprint blocks lamps."""
    return _rect_wall(*footprint)._replace(kind=Kind.FOOTPRINT)


def _rect_wall(x: float, y: float, width: float, height: float) -> Wall:
    left, top, width, height = min(x, x + width), min(y, y + height), abs(width), abs(height)
    a, b, c, d = (0, 0), (width, 0), (width, height), (0, height)  # the corners, clockwise
    edges = array("d", a + b + b + c + c + d + d + a)
    return Wall(Kind.RECT, left, top, width, height, edges.tobytes())


@light_cache.memoize()
def _edges_of_body(body: AlphaMask) -> bytes:
    return body_edges(body.solid).tobytes()
