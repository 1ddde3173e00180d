"""`Walls`: the game's list of walls as it was last seen, and a way to find those near a light."""

import copy
from collections.abc import Callable, Iterable
from itertools import filterfalse, repeat
from operator import attrgetter, is_
from typing import Any

from pygame import FRect, Rect, Surface
from pygame.sprite import Sprite

from ...base import arguments
from ...base.killed import is_alive, is_killed, note_if_alive
from ..shadows.chunks import Box
from ..shadows.silhouette import Upright, foot_of_shadow, footprint_of, read_upright
from .alpha_mask import Stencil
from .shape import WANTED, Wall, is_outlined, shape_wall, sprite_wall
from .watcher import Watcher

# What a sprite costs to compare, as `watcher` counts it. A large one takes longer.
SPRITE_COST = 10
PIXELS_PER_COST = 1000
LIVE_EFFECT_COST = 2000  # a whole list costs at least this, once a wall is seen to have one

NOWHERE = Rect()


class _Record:
    """One of the game's walls as it was when it was read. A sprite's pixels are not read yet.

    It has `bounds` if it blocks rays, or a `shadow_foot` if it is upright. The other is empty.
    """

    __slots__ = ("bounds", "cost", "footprint", "given", "height", "seen", "shadow_foot", "wall")

    def __init__(self, index: int, given: Any) -> None:
        self.given, self.bounds, self.shadow_foot, self.height = given, NOWHERE, NOWHERE, 0.0
        self.cost = 1  # of comparing it
        self.wall: Wall | None = None
        self.footprint: FRect | None = None
        self.seen: Any  # a copy of what its batch's `read_states` gives
        if not isinstance(given, Sprite):
            self.wall = shape_wall(f"walls[{index}]", given)
            self.bounds = self.wall.bounds()
            self.seen = given.copy() if isinstance(given, Rect | FRect) else copy.deepcopy(given)
            return
        rect = given.rect
        if not isinstance(rect, Rect | FRect):
            raise TypeError(
                f"walls[{index}], a {type(given).__name__}, has no rect to say where it is"
            )
        note_if_alive(given)
        self.footprint, picture = footprint_of(given), Rect(rect)
        picture.normalize()
        if is_outlined(given):
            self.seen = rect.copy(), self.footprint
        else:
            self.seen = rect.copy(), given.image, copy.copy(getattr(given, "art_footprint", None))
            if isinstance(given.image, Surface):
                picture.union_ip(given.image.get_rect(topleft=rect.topleft))
        self.cost = SPRITE_COST + picture.w * picture.h // PIXELS_PER_COST
        if self.footprint is None:
            self.bounds = picture.inflate(4, 4)
        else:
            self.shadow_foot = foot_of_shadow(picture, self.footprint)
            self.height = self.footprint.centery - picture.top + 1


class _Batch:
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
        """Positions in this batch of the walls that have changed in place."""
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
        self._not_yet_in_a_group: list[Any] = []
        self._read_list([])
        # Whether the game calls `apply`. If it does, reads need not run the walls' live effects.
        self.is_applied = False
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
        for batch in self._batches:
            for at in batch.differing():
                changed |= self._read_again(batch, at)
        if changed:
            self.has_blockers = any(self._bounds)
        if any(map(is_alive, self._not_yet_in_a_group)):
            for sprite in self._not_yet_in_a_group:
                note_if_alive(sprite)
            self._not_yet_in_a_group = list(filterfalse(is_alive, self._not_yet_in_a_group))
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
        return list(filter(None, map(self._watch, area.collidelistall(self._shadow_feet))))

    def forget(self) -> None:
        """Forget what scenes have asked for, since none of them is in use."""
        self._watched.clear()
        self._near.clear()
        self._stencils.clear()

    def _watch(self, index: int) -> Any:
        if index not in self._watched:
            self._watched[index] = self._read_sprite(index)
            sprite = self._records[index].given
            if self.is_applied and is_outlined(sprite) and sprite._art_is_live():
                self._cost = max(self._cost, LIVE_EFFECT_COST)
        return self._watched[index]

    def _read_sprite(self, index: int) -> Wall | Upright | None:
        record = self._records[index]
        if is_killed(record.given):
            return None
        if record.footprint is None:
            return sprite_wall(record.given, self._stencils)
        return read_upright(record.given, record.footprint, self._stencils)

    def _read_list(self, given: list[Any]) -> None:
        known = {id(record.given): record for record in self._records}
        # A bad wall raises here, before anything is kept.
        records = [known.get(id(each)) or _Record(index, each) for index, each in enumerate(given)]
        shapes, plain, outlined = _Batch(None), _Batch(_plain_states), _Batch(_outlined_states)
        for index, record in enumerate(records):
            if isinstance(record.given, Sprite):
                (outlined if is_outlined(record.given) else plain).add(index, record)
            else:
                shapes.add(index, record)
        self._given, self._records = list(given), records
        self._batches = [batch for batch in (shapes, plain, outlined) if batch.indices]
        self._bounds = [record.bounds for record in records]
        self._shadow_feet = [record.shadow_foot for record in records]
        self.has_blockers = any(self._bounds)
        self.thickest = max((min(bounds.size) for bounds in self._bounds), default=0)
        self.tallest = max((record.height for record in records), default=0)
        self._not_yet_in_a_group = list(filterfalse(is_alive, plain.given + outlined.given))
        self._cost = sum(record.cost for record in records)

    def _read_again(self, batch: _Batch, at: int) -> bool:
        index = batch.indices[at]
        old, new = self._records[index], _Record(index, batch.given[at])
        self._records[index], batch.seen[at] = new, new.seen
        self._bounds[index], self._shadow_feet[index] = new.bounds, new.shadow_foot
        self.thickest = max(self.thickest, min(new.bounds.size))
        self.tallest = max(self.tallest, new.height)
        return _extent(new) != _extent(old)


def checked_walls(walls: Iterable[Any]) -> list[Any]:
    listed = list(arguments.several("walls", walls, object, f"a list, each {WANTED}"))
    for index, wall in enumerate(listed):
        if not isinstance(wall, Rect):
            _Record(index, wall)  # for its errors
    return listed


_extent = attrgetter("wall", "bounds", "shadow_foot", "height")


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
