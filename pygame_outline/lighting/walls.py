"""`Walls`: the game's list of walls as it was last seen, and a way to find those near a light."""

import copy
from collections.abc import Callable, Iterable
from itertools import filterfalse, repeat
from operator import attrgetter, is_, methodcaller
from typing import Any

from pygame import FRect, Rect, Surface
from pygame.sprite import Sprite

from .. import arguments
from ..killed import is_killed, note_if_alive
from .chunks import Box
from .stencil import Stencil
from .upright import Upright, footprint_of, read_upright, shadow_base
from .wall import WANTED, Wall, is_outlined, shape_wall, sprite_wall
from .watcher import Watcher

# What a sprite costs to compare, as `watcher` counts it. A large one takes longer.
SPRITE_COST = 10
PIXELS_FOR_A_RECT = 1000

NOWHERE = Rect()


class _Record:
    """One of the game's walls as it was when it was read. A sprite's pixels are not read yet.

    It has `bounds` if it blocks rays, or a `base` if it is upright. The other is an empty rect.
    """

    __slots__ = ("base", "bounds", "footprint", "given", "height", "seen", "wall")

    def __init__(self, index: int, given: Any) -> None:
        self.given, self.bounds, self.base, self.height = given, NOWHERE, NOWHERE, 0.0
        self.wall: Wall | None = None
        self.footprint: FRect | None = None
        self.seen: Any  # a copy of what its group's `read_states` gives
        if not isinstance(given, Sprite):
            self.wall = shape_wall(f"walls[{index}]", given)
            self.bounds = self.wall.bounds()
            self.seen = given.copy() if isinstance(given, Rect | FRect) else copy.deepcopy(given)
            return
        rect = given.rect
        if not isinstance(rect, Rect | FRect):
            raise TypeError(f"walls[{index}], {given!r}, has no rect to say where it is")
        note_if_alive(given)
        self.footprint, picture = footprint_of(given), Rect(rect)
        picture.normalize()
        if is_outlined(given):
            self.seen = rect.copy(), self.footprint
        else:
            self.seen = rect.copy(), given.image, copy.copy(getattr(given, "art_footprint", None))
            if isinstance(given.image, Surface):
                picture.union_ip(given.image.get_rect(topleft=rect.topleft))
        if self.footprint is None:
            self.bounds = picture.inflate(4, 4)
        else:
            self.base = shadow_base(picture, self.footprint)
            self.height = self.footprint.centery - picture.top + 1


class _Group:
    """Walls of one sort, which can all be compared with their copies in one step."""

    def __init__(self, read_states: Callable[[list[Any]], list[Any]] | None) -> None:
        self.read_states = read_states  # None compares the walls themselves
        self.indices: list[int] = []
        self.given: list[Any] = []
        self.seen: list[Any] = []

    def add(self, index: int, record: _Record) -> None:
        self.indices.append(index)
        self.given.append(record.given)
        self.seen.append(record.seen)

    def differing(self) -> list[int]:
        """Positions in this group of the walls that have changed in place."""
        now = self.read_states(self.given) if self.read_states else self.given
        if _same(now, self.seen):
            return []
        return [at for at, same in enumerate(map(_same, now, self.seen)) if not same]


class Walls(Watcher):
    """`has_blockers` is whether any wall isn't upright.

    No such wall is thicker than `thickest`, and no upright one is taller than `tallest`.
    """

    def __init__(self) -> None:
        super().__init__()
        self._records: list[_Record] = []
        self._never_alive: list[Any] = []
        self._read_list([])
        # What a scene has asked for. Only those sprites' pixels are compared.
        self._watched: dict[int, Wall | Upright | None] = {}  # by index
        self._near: dict[Box, frozenset[Wall]] = {}
        self._stencils: dict[Surface, Stencil] = {}  # the images read since the last `compare`

    def compare(self, given: list[Any]) -> bool:
        self._stencils.clear()
        # By identity, since a Rect is equal to any sprite that has that rect.
        changed = len(given) != len(self._given) or not all(map(is_, given, self._given))
        if changed:
            self._read_list(given)
        for group in self._groups:
            for at in group.differing():
                changed |= self._read_again(group, at)
        if changed:
            self.has_blockers = any(self._bounds)
        if any(map(_alive, self._never_alive)):
            for sprite in self._never_alive:
                note_if_alive(sprite)
            self._never_alive = list(filterfalse(_alive, self._never_alive))
        return changed or any(self._read_sprite(i) != seen for i, seen in self._watched.items())

    def near(self, area: Rect) -> frozenset[Wall]:
        """The walls that block rays, and may touch an area of the world."""
        if (box := tuple(area)) not in self._near:
            indices = area.collidelistall(self._bounds)
            walls = (self._records[index].wall or self._watch(index) for index in indices)
            self._near[box] = frozenset(filter(None, walls))
        return self._near[box]

    def upright_near(self, area: Rect) -> list[Upright]:
        """The upright things whose shadows may start in an area of the world."""
        return list(filter(None, map(self._watch, area.collidelistall(self._bases))))

    def forget(self) -> None:
        """Forget what scenes have asked for, since none of them is in use."""
        self._watched.clear()
        self._near.clear()
        self._stencils.clear()

    def _watch(self, index: int) -> Any:
        if index not in self._watched:
            self._watched[index] = self._read_sprite(index)
        return self._watched[index]

    def _read_sprite(self, index: int) -> Wall | Upright | None:
        record = self._records[index]
        if is_killed(record.given):
            return None
        if record.footprint is None:
            return sprite_wall(record.given, self._stencils)
        return read_upright(record.given, record.footprint)

    def _read_list(self, given: list[Any]) -> None:
        known = {id(record.given): record for record in self._records}
        # A bad wall raises here, before anything is kept.
        records = [known.get(id(each)) or _Record(index, each) for index, each in enumerate(given)]
        shapes, plain, outlined = _Group(None), _Group(_plain_states), _Group(_outlined_states)
        for index, record in enumerate(records):
            if isinstance(record.given, Sprite):
                (outlined if is_outlined(record.given) else plain).add(index, record)
            else:
                shapes.add(index, record)
        self._given, self._records = list(given), records
        self._groups = [group for group in (shapes, plain, outlined) if group.indices]
        self._bounds = [record.bounds for record in records]
        self._bases = [record.base for record in records]
        self.has_blockers = any(self._bounds)
        self.thickest = max((min(bounds.size) for bounds in self._bounds), default=0)
        self.tallest = max((record.height for record in records), default=0)
        sprites = plain.given + outlined.given
        self._never_alive = list(filterfalse(_alive, sprites))
        pictures = (self._bounds[i] or self._bases[i] for i in plain.indices + outlined.indices)
        pixels = sum(area.w * area.h for area in pictures)
        self._cost = len(shapes.indices) + SPRITE_COST * len(sprites) + pixels // PIXELS_FOR_A_RECT

    def _read_again(self, group: _Group, at: int) -> bool:
        index = group.indices[at]
        old, new = self._records[index], _Record(index, group.given[at])
        self._records[index], group.seen[at] = new, new.seen
        self._bounds[index], self._bases[index] = new.bounds, new.base
        self.thickest = max(self.thickest, min(new.bounds.size))
        self.tallest = max(self.tallest, new.height)
        return _extent(new) != _extent(old)


def checked_walls(walls: Iterable[Any]) -> list[Any]:
    listed = list(arguments.several("walls", walls, object, f"a list, each {WANTED}"))
    for index, wall in enumerate(listed):
        if not isinstance(wall, Rect):
            _Record(index, wall)
    return listed


_alive = methodcaller("alive")
_extent = attrgetter("wall", "bounds", "base", "height")


def _plain_states(sprites: list[Any]) -> list[Any]:
    # By `map`, which is quicker than a loop over a level's thousands of tiles.
    rects, images = map(attrgetter("rect"), sprites), map(attrgetter("image"), sprites)
    footprints = map(getattr, sprites, repeat("art_footprint"), repeat(None))
    return list(zip(rects, images, footprints, strict=True))


def _outlined_states(sprites: list[Any]) -> list[Any]:
    return [(sprite.rect, sprite._footprint_area()) for sprite in sprites]


def _same(now: Any, seen: Any) -> bool:
    try:
        return bool(now == seen)
    except ValueError:  # a numpy array, which has no one answer, so it is read again
        return False
