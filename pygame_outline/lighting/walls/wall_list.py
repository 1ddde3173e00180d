"""`WallList`: the game's list of walls as it was last seen, and which are near a light."""

import copy
from collections.abc import Callable, Iterable, Iterator
from itertools import filterfalse, repeat
from operator import attrgetter, is_
from typing import Any, NamedTuple

from pygame import FRect, Rect, Surface
from pygame.sprite import AbstractGroup, Sprite

from ...base import arguments
from ...base.killed import is_alive, is_killed, note_if_alive
from .caster import Caster, ImagesRead, caster_for
from .shape import WANTED, WallShape, shape_wall, sprite_wall
from .upright import Upright, foot_of_shadow, read_upright
from .watcher import Watcher

PlacesOf = Callable[[list[Any]], list[Any]]

# What a sprite costs to compare, as `watcher` counts it. A large one takes longer.
SPRITE_COST = 10
PIXELS_PER_COST = 1000
LIVE_EFFECT_COST = 2000  # a whole list costs at least this, once a wall is seen to have one

NOWHERE = Rect()


class _Record:
    """One of the game's walls as it was when it was read. A sprite's pixels are not read yet.

    It has `bounds` if it blocks rays, or a `shadow_foot` if it is upright. The other is empty.
    """

    bounds = shadow_foot = NOWHERE
    height = 0.0  # of an upright thing, at most
    cost = 1  # of comparing it
    wall: WallShape | None = None  # for a rect or a polygon
    footprint: FRect | None = None
    places_of: PlacesOf | None = None  # how to compare it. None compares the wall itself.

    def __init__(self, name: str, given: Any) -> None:
        self.given = given
        self.seen: Any  # a copy of what is compared
        if not isinstance(given, Sprite):
            self.wall = shape_wall(name, given)
            self.bounds = self.wall.bounds()
            self.seen = given.copy() if isinstance(given, Rect | FRect) else copy.deepcopy(given)
            return
        if not isinstance(given.rect, Rect | FRect):
            raise TypeError(f"{name}, a {type(given).__name__}, has no rect to say where it is")
        note_if_alive(given)
        self.caster: Caster = caster_for(given)
        self.places_of = self.caster.places_of
        self.footprint = self.caster.footprint()
        (place,) = self.caster.places_of([given])
        self.seen = tuple(
            [each if isinstance(each, Surface) else copy.copy(each) for each in place]
        )
        area = Rect(self.caster.area())
        area.normalize()
        self.cost = SPRITE_COST + area.w * area.h // PIXELS_PER_COST
        if self.footprint is None:
            self.bounds = area.inflate(4, 4)
        else:
            self.shadow_foot = foot_of_shadow(area, self.footprint)
            self.height = self.footprint.centery - area.top + 1


class _Batch(NamedTuple):
    """Walls of one sort, which can all be compared with their copies in one step."""

    places_of: PlacesOf | None
    indices: list[int]
    given: list[Any]
    seen: list[Any]


class WallList(Watcher):
    """No wall that blocks rays is thicker than `thickest`, and none that is upright is taller than
    `tallest`. So where one of those is 0, there is no such wall.
    """

    def __init__(self) -> None:
        super().__init__()
        self.depth: float | None = None  # the Lighting's `wall_depth`
        self.height = 0.0  # and its `wall_height`
        self._records: list[_Record] = []
        self._not_yet_in_a_group: list[Any] = []
        self._read_list([])
        # Whether the game calls `apply`. If it does, reads need not run the walls' live effects.
        self.is_applied = False
        # What a scene has asked for. Only those sprites' pixels are compared.
        self._watched: dict[int, WallShape | Upright | None] = {}  # by index
        self._images_read: ImagesRead = {}  # since the last `compare`

    def compare(self, given: list[Any]) -> bool:
        self._images_read.clear()
        walls = _with_members(given)
        # By identity, since a Rect is equal to any sprite that has that rect.
        changed = len(walls) != len(self._given) or not all(map(is_, walls, self._given))
        if changed:
            self._read_list(given)
        for batch in self._batches:
            changed |= self._compare_batch(batch)
        if any(map(is_alive, self._not_yet_in_a_group)):
            for sprite in self._not_yet_in_a_group:
                note_if_alive(sprite)
            self._not_yet_in_a_group = list(filterfalse(is_alive, self._not_yet_in_a_group))
        return changed or any(self._read_sprite(i) != seen for i, seen in self._watched.items())

    def near(self, area: Rect) -> frozenset[WallShape]:
        """The walls that block rays, and may touch an area of the world."""
        indices = area.collidelistall(self._bounds)
        return frozenset(filter(None, [self._records[i].wall or self._watch(i) for i in indices]))

    def upright_near(self, area: Rect) -> list[Upright]:
        """The upright things whose shadows may start in an area of the world."""
        return list(filter(None, map(self._watch, area.collidelistall(self._shadow_feet))))

    def forget(self) -> None:
        """Forget what scenes have asked for, since none of them is in use."""
        self._watched.clear()
        self._images_read.clear()

    def _watch(self, index: int) -> Any:
        if index not in self._watched:
            self._watched[index] = self._read_sprite(index)
            if self.is_applied and self._records[index].caster.has_live_effect():
                self._cost = max(self._cost, LIVE_EFFECT_COST)
        return self._watched[index]

    def _read_sprite(self, index: int) -> WallShape | Upright | None:
        record = self._records[index]
        if is_killed(record.given):
            return None
        if record.footprint is None:
            return sprite_wall(record.caster, self._images_read)
        return read_upright(record.caster, record.footprint, self._images_read)

    def _read_list(self, given: list[Any]) -> None:
        known = {id(record.given): record for record in self._records}
        named = list(_named(given))
        # A bad wall raises here, before anything is kept.
        records = [known.get(id(each)) or _Record(name, each) for name, each in named]
        self._named = named
        self._given = [each for _, each in named]
        self._records = records
        self._batches = []
        for sort in dict.fromkeys(record.places_of for record in records):
            indices = [index for index, record in enumerate(records) if record.places_of is sort]
            walls = [records[index].given for index in indices]
            seen = [records[index].seen for index in indices]
            self._batches.append(_Batch(sort, indices, walls, seen))
        self._bounds = [record.bounds for record in records]
        self._shadow_feet = [record.shadow_foot for record in records]
        self.thickest = max((min(bounds.size) for bounds in self._bounds), default=0)
        self.tallest = max((record.height for record in records), default=0)
        sprites = [record.given for record in records if record.wall is None]
        self._not_yet_in_a_group = list(filterfalse(is_alive, sprites))
        self._cost = sum(record.cost for record in records)

    def _compare_batch(self, batch: _Batch) -> bool:
        """Read again those that have changed in place. True if that may change a shadow."""
        now = batch.places_of(batch.given) if batch.places_of else batch.given
        if _same(now, batch.seen):
            return False
        changed = False
        for at in [at for at, same in enumerate(map(_same, now, batch.seen)) if not same]:
            index = batch.indices[at]
            old = self._records[index]
            new = self._records[index] = _Record(*self._named[index])
            batch.seen[at] = new.seen
            self._bounds[index], self._shadow_feet[index] = new.bounds, new.shadow_foot
            self.thickest = max(self.thickest, min(new.bounds.size))
            self.tallest = max(self.tallest, new.height)
            changed |= _extent(new) != _extent(old)
        return changed


def checked_walls(walls: Iterable[Any]) -> list[Any]:
    if isinstance(walls, AbstractGroup):
        walls = [walls]
    listed = list(arguments.several("walls", walls, object, f"a list, each {WANTED}"))
    for name, wall in _named(listed):
        if not isinstance(wall, Rect):
            _Record(name, wall)  # for its errors
    return listed


def _with_members(given: list[Any]) -> list[Any]:
    """The game's list, with each Group's members in place of the Group."""
    walls = []
    for each in given:
        if isinstance(each, AbstractGroup):
            walls += each.sprites()
        else:
            walls.append(each)
    return walls


def _named(given: list[Any]) -> Iterator[tuple[str, Any]]:
    """The same, each with what to call it in an error."""
    for index, each in enumerate(given):
        yield from zip(repeat(f"walls[{index}]"), _with_members([each]))


_extent = attrgetter("wall", "bounds", "shadow_foot", "height")


def _same(now: Any, seen: Any) -> bool:
    try:
        return bool(now == seen)
    except ValueError:  # a numpy array, which has no one answer, so it is read again
        return False
