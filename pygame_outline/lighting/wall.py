"""`Wall`: one wall as an immutable value, read from a rect, a polygon or a sprite."""

import math
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple
from weakref import ref

import numpy as np
from pygame import Mask, Rect, Surface

from .. import arguments
from ..arguments import FARTHEST
from ..killed import is_killed
from ..maths.arrays import RGB, Flags, Floats, Indices, alpha_of
from ..maths.body import HALF_OPAQUE
from ..maths.wall_edges import body_edges, is_rect, polygon_edges, rect_edges, room_pixels
from ..surfaces.pixels import read_pixels
from ..surfaces.snapshot import Snapshot
from .chunks import light_cache

WANTED = "a rect, a polygon of three points or more, or a sprite"

MAP_SIDE = 256  # pixels. A sprite or a polygon that is wider or taller is a map.
ROOM_SHARE = 0.25  # So is a sprite that has this much of its box as rooms,
SMALLEST_ROOM = 16 * 16  # if they have this many pixels.
CORRIDOR = 16  # pixels. So is a sprite that a wider gap cuts in two.
TILE_SHARE = 0.9  # A sprite that fills this much of its box is a tile.
BYTES_FOR_AN_EDGE = 4 * 8  # four doubles


class Kind(IntEnum):
    """How each kind of wall behaves. The three tuples below are where to change it.

    kind       with a light inside it       a torch hangs   shades itself   `wall_depth`
    RECT       is ignored                   yes             -               fades
    POLYGON    is ignored                   no              -               fades
    TILE       is ignored                   yes             no              fades
    MAP        only that part is ignored    no              yes             fades
    PROP       is ignored                   no              no              -
    FOOTPRINT  is ignored                   no              no              -
    """

    RECT = auto()
    POLYGON = auto()
    TILE = auto()  # a sprite that fills its box, or nearly
    MAP = auto()  # a level: many walls drawn as one sprite or polygon
    PROP = auto()  # any other sprite, such as a tree or a hero
    FOOTPRINT = auto()


TERRAIN = Kind.RECT, Kind.POLYGON, Kind.TILE, Kind.MAP  # `wall_depth` fades light in these
BLOCKS = Kind.RECT, Kind.TILE  # a torch can hang on these
SELF_LIT = Kind.TILE, Kind.PROP  # these never shade their own pixels


class Wall(NamedTuple):
    """A wall and its box in the world. Arrays are kept as bytes, so that it can be hashed."""

    kind: Kind
    x: float
    y: float
    width: float
    height: float
    edge_bytes: bytes = b""  # measured from (x, y). Empty where the wall is its whole box.
    body_bytes: bytes = b""  # which pixels of its box a sprite fills, where it is not all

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

    def body(self) -> Flags:
        return np.frombuffer(self.body_bytes, bool).reshape(int(self.height), -1)


def edges_of(walls: Sequence[Wall]) -> tuple[Floats, Indices]:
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


def shape_wall(name: str, shape: Any) -> Wall:
    """The wall for a rect or a polygon. Anything else raises an error about `name`."""
    if type(shape) is Rect and shape.w > 0 and shape.h > 0:
        return Wall(Kind.RECT, shape.x, shape.y, shape.w, shape.h)
    items = arguments.several(name, shape, object, WANTED)
    if len(items) == 4 and all(map(arguments.is_number, items)):
        numbers = (arguments.number(name, each, -FARTHEST, FARTHEST) for each in items)
        return box_wall(Kind.RECT, *numbers)
    if len(items) < 3 or any(map(arguments.is_number, items)):
        raise ValueError(arguments.complaint(name, shape, WANTED))
    points = np.array([arguments.pair(f"{name}[{i}]", item) for i, item in enumerate(items)], float)
    (x, y), (width, height) = points.min(0).tolist(), np.ptp(points, axis=0).tolist()
    if is_rect(points):
        return Wall(Kind.RECT, x, y, width, height)
    kind = Kind.MAP if max(width, height) > MAP_SIDE else Kind.POLYGON
    return Wall(kind, x, y, width, height, polygon_edges(points - (x, y)).tobytes())


def sprite_wall(sprite: Any, bodies: dict[Surface, Wall | None]) -> Wall | None:
    """What a sprite blocks, if anything. `bodies` saves reading an image that tiles share."""
    if is_killed(sprite):
        return None
    if is_outlined(sprite):
        if (footprint := sprite._footprint_area()) is not None:
            return box_wall(Kind.FOOTPRINT, *footprint)
        body = _mask_body(sprite._body_mask())
    elif isinstance(image := sprite.image, Surface):
        if image not in bodies:
            bodies[image] = _image_body(image)
        body = bodies[image]
    else:
        return box_wall(Kind.RECT, *sprite.rect)
    if body is None:
        return None
    left, top = sprite.rect.topleft  # a blit drops their fractions
    return Wall(body.kind, body.x + int(left), body.y + int(top), *body[3:])


def is_outlined(sprite: Any) -> bool:
    """Whether it is an OutlinedSprite, which this layer can't import."""
    return hasattr(sprite, "_body_mask")


def box_wall(kind: Kind, x: float, y: float, width: float, height: float) -> Wall:
    return Wall(kind, min(x, x + width), min(y, y + height), abs(width), abs(height))


def _mask_body(mask: Mask) -> Wall | None:
    key = _mask_body, id(mask)
    if (known := light_cache.get(key)) is None:
        solid = read_pixels(mask.to_surface(unsetcolor=(0, 0, 0, 0))) > RGB
        known = mask, _body(solid)  # the mask is held, so that its id is not used again
        light_cache.put(key, known, solid.size // 8 + _size_of(known[1]))
    body: Wall | None = known[1]
    return body


def _image_body(image: Surface) -> Wall | None:
    key = _image_body, ref(image)
    if (known := light_cache.get(key)) is None or not known[0].matches(image):
        snapshot = Snapshot(image)
        known = snapshot, _body(alpha_of(snapshot.pixels) >= HALF_OPAQUE)
        light_cache.put(key, known, known[0].nbytes + _size_of(known[1]))
    body: Wall | None = known[1]
    return body


def _body(solid: Flags) -> Wall | None:
    """The wall that some pixels make, measured from their top left."""
    rows, columns = np.flatnonzero(solid.any(1)), np.flatnonzero(solid.any(0))
    if not rows.size:
        return None
    solid = solid[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    box = int(columns[0]), int(rows[0]), solid.shape[1], solid.shape[0]
    if solid.all():
        return Wall(Kind.TILE, *box)
    edges = body_edges(solid).tobytes()
    has_rooms = room_pixels(solid) >= max(ROOM_SHARE * solid.size, SMALLEST_ROOM)
    widest_gap = max(np.diff(lines).max(initial=1) - 1 for lines in (rows, columns))
    if max(solid.shape) > MAP_SIDE or has_rooms or widest_gap > CORRIDOR:
        return Wall(Kind.MAP, *box, edges)
    kind = Kind.TILE if solid.mean() >= TILE_SHARE else Kind.PROP
    return Wall(kind, *box, edges, solid.tobytes())


def _size_of(body: Wall | None) -> int:
    return len(body.edge_bytes) + len(body.body_bytes) if body else 0
