"""The game's walls as plain values, kept up to date with a list that it changes at will."""

import copy
import math
from collections.abc import Iterable
from itertools import compress, count
from operator import attrgetter, ne
from typing import Any, NamedTuple
from weakref import ref

import numpy as np
import pygame
from pygame import FRect, Mask, Rect, Surface

from .. import arguments
from ..arguments import FARTHEST
from ..killed import is_killed
from ..maths.arrays import RGB, Floats, alpha_of
from ..maths.shadows import body_edges, polygon_edges, rect_edges
from ..surfaces.pixels import read_pixels
from ..surfaces.snapshot import Snapshot
from .tiles import light_cache

WANTED = "a rect, a polygon of three points or more, or a sprite"

_rect_of = attrgetter("rect")


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Figure(NamedTuple):
    """Any other wall. `edges` are the bytes of an array, measured from (x, y)."""

    x: float
    y: float
    edges: bytes


Shape = Box | Figure


class Walls:
    def __init__(self) -> None:
        self._seen: list[Any] = []  # copies to compare with, but for sprites
        self._shapes: list[Any] = []  # a sprite stands for itself until a light is near it
        self._boxes: list[Rect] = []
        self._places: list[int] = []  # of the sprites
        self._sprites: list[Any] = []
        self._sprite_rects: list[Any] = []
        self._watched: dict[Any, Shape] = {}

    def __len__(self) -> int:
        return len(self._seen)

    def follow(self, walls: list[Any]) -> bool:
        """Catch up with the game's list. True if anything has changed."""
        try:
            same = walls == self._seen
        except ValueError:  # an array, which has no one answer
            same = False
        changed = not same and self._read(walls)
        if self._sprites and (rects := list(map(_rect_of, self._sprites))) != self._sprite_rects:
            for index in compress(count(), map(ne, rects, self._sprite_rects)):
                self._boxes[self._places[index]] = _sprites_box(self._sprites[index])
                self._sprite_rects[index] = copy.copy(rects[index])
            changed = True
        if changed or any(_body(sprite) != body for sprite, body in self._watched.items()):
            self._watched = {}
            return True
        return False

    def near(self, area: Rect) -> list[Shape]:
        shapes = [self._shapes[index] for index in area.collidelistall(self._boxes)]
        for index, shape in enumerate(shapes if self._sprites else ()):
            if not isinstance(shape, tuple):
                if shape not in self._watched:
                    self._watched[shape] = _body(shape)
                shapes[index] = self._watched[shape]
        return shapes

    def _read(self, walls: list[Any]) -> bool:
        known = min(len(walls), len(self._seen))
        try:
            differing = list(compress(count(), map(ne, walls, self._seen)))
        except ValueError:
            differing = list(range(known))
        # All are checked before any is kept, so that a bad wall changes nothing.
        parsed = {i: _parse(i, walls[i]) for i in (*differing, *range(known, len(walls)))}
        changed = len(walls) != len(self._seen)
        changed = changed or any(self._shapes[i] != each[1] for i, each in parsed.items())
        for column, values in enumerate((self._seen, self._shapes, self._boxes)):
            values[known:] = [None] * (len(walls) - known)
            for index, each in parsed.items():
                values[index] = each[column]
        if changed and (self._sprites or any(not isinstance(p[1], tuple) for p in parsed.values())):
            self._places = [i for i, each in enumerate(self._shapes) if not isinstance(each, tuple)]
            self._sprites = [self._shapes[index] for index in self._places]
            self._sprite_rects = [None] * len(self._sprites)
        return changed


def checked_walls(walls: Iterable[Any]) -> list[Any]:
    listed = list(arguments.several("walls", walls, object, f"a list, each {WANTED}"))
    for index, wall in enumerate(listed):
        if not isinstance(wall, Rect):
            _parse(index, wall)
    return listed


def edges_of(shapes: list[Shape]) -> tuple[Floats, list[int]]:
    """All their edges, and how many each wall has."""
    boxes = np.array([each for each in shapes if type(each) is Box], float).reshape(-1, 4)
    figures = [
        np.frombuffer(each.edges).reshape(-1, 4) + (each.x, each.y) * 2
        for each in shapes
        if type(each) is Figure
    ]
    counts = [4] * len(boxes) + [len(each) for each in figures]
    return np.concatenate([rect_edges(boxes), *figures]), counts


def _parse(index: int, wall: Any) -> tuple[Any, Any, Rect]:
    """A copy to compare it with, its shape, and a box round it."""
    if type(wall) is Rect and wall.w > 0 and wall.h > 0:
        return wall.copy(), Box(*wall), wall.copy()
    name = f"walls[{index}]"
    if isinstance(wall, pygame.sprite.Sprite):
        if not isinstance(wall.rect, Rect | FRect):
            raise TypeError(f"{name}, {wall!r}, has no rect to say where it is")
        is_killed(wall)
        return wall, wall, _sprites_box(wall)
    items = arguments.several(name, wall, object, WANTED)
    if len(items) == 4 and all(map(arguments.is_number, items)):
        x, y, width, height = (arguments.number(name, each, -FARTHEST, FARTHEST) for each in items)
        box = Box(min(x, x + width), min(y, y + height), abs(width), abs(height))
        return copy.copy(wall), box, _round(box)
    if len(items) < 3 or any(map(arguments.is_number, items)):
        raise ValueError(arguments.complaint(name, wall, WANTED))
    points = np.array([arguments.pair(f"{name}[{i}]", item) for i, item in enumerate(items)], float)
    box = Box(*points.min(0), *np.ptp(points, axis=0))
    return copy.deepcopy(wall), Figure(0, 0, polygon_edges(points).tobytes()), _round(box)


def _round(box: Box) -> Rect:
    return Rect(math.floor(box.x), math.floor(box.y), box.width + 2, box.height + 2)


def _sprites_box(sprite: Any) -> Rect:
    box = Rect(sprite.rect)
    if not hasattr(sprite, "_body_mask") and isinstance(sprite.image, Surface):
        box.union_ip(box.topleft, sprite.image.get_size())
    return box.inflate(2, 2)


def _body(sprite: Any) -> Shape:
    """An OutlinedSprite's body leaves out its outline. With no image, the rect blocks."""
    if is_killed(sprite):
        return Figure(0, 0, b"")
    x, y = int(sprite.rect.x), int(sprite.rect.y)
    if hasattr(sprite, "_body_mask"):
        mask: Mask = sprite._body_mask()
        key: tuple[str, object] = "masks", id(mask)
        if (known := light_cache.get(key)) is None:
            solid = read_pixels(mask.to_surface(unsetcolor=(0, 0, 0, 0))) > RGB
            known = mask, body_edges(solid).tobytes()  # held, so that its id is not used again
            light_cache.put(key, known, solid.size // 8 + len(known[1]))
    elif isinstance(image := sprite.image, Surface):
        key = "images", ref(image)
        if (known := light_cache.get(key)) is None or not known[0].matches(image):
            known = Snapshot(image), body_edges(alpha_of(read_pixels(image)) >= 128).tobytes()
            light_cache.put(key, known, known[0].nbytes + len(known[1]))
    else:
        return Box(*sprite.rect)
    return Figure(x, y, known[1])
