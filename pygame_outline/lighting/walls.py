"""`Walls`: the game's list of walls as it was last seen, and a way to find those near a light."""

import copy
from collections.abc import Callable, Iterable
from itertools import filterfalse
from operator import attrgetter, is_, methodcaller
from typing import Any

from pygame import FRect, Rect, Surface
from pygame.sprite import Sprite

from .. import arguments
from ..killed import is_killed, note_if_alive
from .stencil import Stencil
from .wall import WANTED, Kind, Wall, box_wall, is_outlined, shape_wall, sprite_wall
from .watcher import Watcher

# What a sprite costs to compare, as `watcher` counts it. A large one takes longer.
SPRITE_COST = 10
PIXELS_FOR_A_RECT = 1000


class _Record:
    """One of the game's walls as it was when it was read."""

    __slots__ = ("bounds", "given", "seen", "wall")

    def __init__(self, index: int, given: Any) -> None:
        self.given = given
        self.wall: Wall | None = None  # a sprite's body is read only when a light is near it
        self.seen: Any  # a copy of what its group's `read_state` gives
        if not isinstance(given, Sprite):
            self.wall = shape_wall(f"walls[{index}]", given)
            self.bounds = self.wall.bounds()
            self.seen = given.copy() if isinstance(given, Rect | FRect) else copy.deepcopy(given)
            return
        rect = given.rect
        if not isinstance(rect, Rect | FRect):
            raise TypeError(f"walls[{index}], {given!r}, has no rect to say where it is")
        note_if_alive(given)
        bounds = Rect(rect)
        bounds.normalize()
        if is_outlined(given):
            footprint = _live_footprint(given)
            self.seen = rect.copy(), footprint
            if footprint is not None:  # It is the whole wall, so the body need not be watched.
                self.wall = box_wall(Kind.FOOTPRINT, *footprint)
                bounds.union_ip(footprint or bounds)
        else:
            self.seen = rect.copy(), given.image
            if isinstance(given.image, Surface):
                bounds.union_ip(given.image.get_rect(topleft=rect.topleft))
        self.bounds = bounds.inflate(4, 4)


class _Group:
    """Walls of one sort, which can all be compared with their copies in one step."""

    def __init__(self, read_state: Callable[[Any], Any] | None) -> None:
        self.read_state = read_state  # None compares the wall itself
        self.indices: list[int] = []
        self.given: list[Any] = []
        self.seen: list[Any] = []

    def add(self, index: int, record: _Record) -> None:
        self.indices.append(index)
        self.given.append(record.given)
        self.seen.append(record.seen)

    def differing(self) -> list[int]:
        """Positions in this group of the walls that have changed in place."""
        now = list(map(self.read_state, self.given)) if self.read_state else self.given
        if _same(now, self.seen):
            return []
        return [at for at, same in enumerate(map(_same, now, self.seen)) if not same]


class Walls(Watcher):
    def __init__(self) -> None:
        super().__init__()
        self._records: list[_Record] = []
        self._read_list([])
        self._watched: dict[Any, Wall | None] = {}  # the sprites that shadows were cast from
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
        if self._sprites:
            changed |= self._follow_sprites()
        return changed

    def near(self, area: Rect) -> frozenset[Wall]:
        """The walls that may touch an area of the world."""
        records = (self._records[index] for index in area.collidelistall(self._bounds))
        walls = (record.wall or self._wall_of(record.given) for record in records)
        return frozenset(filter(None, walls))

    def _wall_of(self, sprite: Any) -> Wall | None:
        """What a sprite blocks. From now on, `compare` notices any change to that."""
        if sprite not in self._watched:
            self._watched[sprite] = sprite_wall(sprite, self._stencils)
        return self._watched[sprite]

    def forget_sprites(self) -> None:
        """Stop watching their pixels, since nothing that was made from them is in use."""
        self._watched.clear()
        self._stencils.clear()

    def _read_list(self, given: list[Any]) -> None:
        known = {id(record.given): record for record in self._records}
        # A bad wall raises here, before anything is kept.
        records = [known.get(id(each)) or _Record(index, each) for index, each in enumerate(given)]
        shapes, plain = _Group(None), _Group(attrgetter("rect", "image"))
        outlined = _Group(_outlined_state)
        for index, record in enumerate(records):
            if isinstance(record.given, Sprite):
                (outlined if is_outlined(record.given) else plain).add(index, record)
            else:
                shapes.add(index, record)
        self._given, self._records = list(given), records
        self._groups = [group for group in (shapes, plain, outlined) if group.indices]
        self._bounds = [record.bounds for record in records]
        self.thickest = max((min(bounds.size) for bounds in self._bounds), default=0)
        self._sprites = {*plain.given, *outlined.given}
        self._never_alive = list(filterfalse(_alive, self._sprites))
        sprite_areas = (self._bounds[index] for index in plain.indices + outlined.indices)
        self.has_any = bool(records)
        self._cost = len(shapes.indices) + sum(
            SPRITE_COST + area.w * area.h // PIXELS_FOR_A_RECT for area in sprite_areas
        )

    def _read_again(self, group: _Group, at: int) -> bool:
        index = group.indices[at]
        old, new = self._records[index], _Record(index, group.given[at])
        self._records[index], self._bounds[index], group.seen[at] = new, new.bounds, new.seen
        self.thickest = max(self.thickest, min(new.bounds.size))
        return (new.wall, new.bounds) != (old.wall, old.bounds)

    def _follow_sprites(self) -> bool:
        if any(map(_alive, self._never_alive)):
            for sprite in self._never_alive:
                note_if_alive(sprite)
            self._never_alive = list(filterfalse(_alive, self._never_alive))
        stencils = self._stencils
        return any(sprite_wall(sprite, stencils) != wall for sprite, wall in self._watched.items())


def checked_walls(walls: Iterable[Any]) -> list[Any]:
    listed = list(arguments.several("walls", walls, object, f"a list, each {WANTED}"))
    for index, wall in enumerate(listed):
        if not isinstance(wall, Rect):
            _Record(index, wall)
    return listed


_alive = methodcaller("alive")


def _outlined_state(sprite: Any) -> tuple[Rect | FRect, FRect | None]:
    return sprite.rect, _live_footprint(sprite)


def _live_footprint(sprite: Any) -> FRect | None:
    footprint: FRect | None = sprite._footprint_area()
    return None if footprint is None or is_killed(sprite) else footprint


def _same(now: Any, seen: Any) -> bool:
    try:
        return bool(now == seen)
    except ValueError:  # a numpy array, which has no one answer, so it is read again
        return False
