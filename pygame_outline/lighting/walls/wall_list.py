"""`WallList`: keeps up with the game's list of walls, and finds those that are near a light.

The game's list has rects, polygons, sprites and Groups. A `Wall` is the immutable shape with which
one of those blocks a lamp's rays.

An *upright thing*, or `Upright`, is a sprite that stands on a *footprint*, a rect of the ground,
and casts its silhouette. If it is *solid*, its footprint blocks lamps' rays as a wall does. All
areas are in world pixels.

A wall's *record*, a `_SeenWall`, holds the game's object and where it was when it was last read.
"""

import copy
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import filterfalse, repeat
from operator import attrgetter, is_
from typing import Any, NamedTuple

from pygame import FRect, Rect
from pygame.sprite import AbstractGroup, Sprite

from ...base import arguments
from ...base.killed import is_alive, is_killed, note_if_alive
from .caster import Caster, CasterArt, ImagesRead, caster_for
from .upright import Upright, foot_of_shadow, upright_from
from .wall import WANTED, Wall, footprint_wall, plain_wall, sprite_wall
from .watcher import Watcher, is_same

PlacesOf = Callable[[list[Any]], list[Any]]

# How slow a sprite is to compare, where a rect is 1. A large sprite takes longer. See `watcher`.
SPRITE_COST = 10
PIXELS_PER_COST = 1000
LIVE_EFFECT_COST = 2000  # the least cost of a list in which a sprite has a game's own effect

# A footprint that comes from the screen has been rounded, by the game's blit and by its camera. It
# is taken for a wall's if the two (x, y, width, height) are less than this many world pixels apart.
FOOTPRINT_TOLERANCE = 3

NOWHERE = Rect()


class _Built(NamedTuple):
    """A cached `Upright`, with the art that it was made from."""

    made_from: CasterArt
    upright: Upright | None


class _SeenWall:
    """A record of one of the game's walls: where it was when it was last read.

    A sprite's pixels are not read until `read_sprite` is called. `bounds` is the box in which the
    wall blocks rays, and `shadow_foot` is the box in which an upright thing's shadow starts. Each
    is empty if it doesn't apply.
    """

    bounds = shadow_foot = NOWHERE
    height = 0.0  # of an upright thing, from its feet to the top of its picture
    frame_height = 0.0  # as its `Caster` gives it
    cost = 1  # of comparing it
    wall: Wall | None = None  # for a rect, a polygon or a solid thing's footprint
    caster: Caster | None = None  # for a sprite
    footprint: FRect | None = None
    places_of: PlacesOf | None = None  # how to compare it. None compares the wall itself.
    _built: _Built | None = None

    def __init__(self, name: str, given: Any) -> None:
        """Record `given`, an item of the game's list. `name` is what to call it in an error.

        This sets `given`, and `seen`, which is a copy that is later compared to notice a change. A
        rect or a polygon also gets its `wall` and `bounds`, and a sprite is measured. A bad item
        raises an error.
        """
        self.given = given
        self.seen: Any = given  # a copy of what is compared
        if not isinstance(given, Sprite):
            self.wall = plain_wall(name, given)
            self.bounds = self.wall.bounds()
            self.seen = given.copy() if isinstance(given, Rect | FRect) else copy.deepcopy(given)
        elif (caster := caster_for(given)) is not None:
            if not isinstance(given.rect, Rect | FRect):
                raise TypeError(f"{name}, a {type(given).__name__}, has no rect to say where it is")
            note_if_alive(given)
            self._measure(caster)

    def _measure(self, caster: Caster) -> None:
        """Record a sprite's place, size and footprint, without reading its pixels.

        `caster` is the adapter through which lighting reads that sprite, and is kept. This sets
        `footprint`, and what comparing needs: `places_of`, `seen` and `cost`.

        A sprite with no footprint then gets `bounds`. One with a footprint gets `shadow_foot`,
        `height` and `frame_height`, and if it is solid, `wall` and `bounds` too.
        """
        self.caster = caster
        self.places_of = caster.places_of
        self.footprint = caster.footprint()
        (place,) = caster.places_of([self.given])
        self.seen = tuple([each if each.__hash__ else copy.copy(each) for each in place])
        self._area = area = Rect(caster.area())
        area.normalize()
        self.cost = SPRITE_COST + area.w * area.h // PIXELS_PER_COST
        if self.footprint is None:
            self.bounds = area.inflate(4, 4)
            return
        self.shadow_foot = foot_of_shadow(area, self.footprint)
        self.height = self.footprint.centery - area.top + 1
        self.frame_height = caster.frame_height()
        if caster.is_solid():
            self.wall = footprint_wall(self.footprint)
            self.bounds = self.wall.bounds()

    def read_sprite(self, images_read: ImagesRead) -> Wall | Upright | None:
        """Read the sprite's pixels. Return an `Upright` if it has a footprint, or else a `Wall`.

        Return None if it casts no shadow or has been killed, or if this record is not of a sprite.
        `images_read` caches the images that sprites share.
        """
        if self.caster is None or is_killed(self.given):
            return None
        if self.footprint is None:
            return sprite_wall(self.caster, images_read)
        if (art := self.caster.art(images_read)) is None:
            return None
        if self._built is None or self._built.made_from != art:
            upright = upright_from(art, self._area, self.footprint, self.frame_height, self.wall)
            self._built = _Built(art, upright)
        return self._built.upright


class _Batch(NamedTuple):
    """Walls of one sort, which can all be compared with their copies in one step.

    places_of: for sprites, a function that gives a tuple of each one's place and size, which is
        what is compared. It is None for rects and polygons, which are compared as they are.
    indices: the walls' indices in the whole list.
    given: the game's own objects.
    seen: a copy of what is compared for each, from when it was last read.
    """

    places_of: PlacesOf | None
    indices: list[int]
    given: list[Any]
    seen: list[Any]


class WallList(Watcher):
    """The game's walls, as they were when they were last compared.

    Every wall's place is compared. Comparing pixels is slow, so a sprite's pixels are compared only
    once its shadow has been asked for. It is then *watched*.

    Three attributes are upper bounds, which let a scene skip work. Each is 0 if there is no such
    wall.

        thickest       the shorter side of any wall that blocks rays
        tallest        the height of any upright thing, from its feet to the top of its picture
        tallest_frame  the height of any upright thing's whole frame
    """

    def __init__(self) -> None:
        super().__init__()
        self.depth: float | None = None  # the Lighting's `wall_depth`
        self.height = 0.0  # and its `wall_height`
        self._records: list[_SeenWall] = []
        self._not_yet_in_a_group: list[Any] = []
        self._read_list([])
        # Whether the game calls `apply`. If it does, reads need not run the walls' live effects.
        self.is_applied = False
        # The sprites whose shadows a scene has used. Only those sprites' pixels are compared.
        self._watched: dict[int, Wall | Upright | None] = {}  # by index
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
        return changed or any(
            self._records[index].read_sprite(self._images_read) != seen
            for index, seen in self._watched.items()
        )

    def near(self, area: Rect, *, with_footprints: bool = True) -> frozenset[Wall]:
        """Return the walls that block rays and may touch `area`.

        Solid things' footprints are among them, unless `with_footprints` is false. The sprites that
        are found become watched.
        """
        walls = []
        for index in area.collidelistall(self._bounds):
            record = self._records[index]
            if record.caster is None:
                walls.append(record.wall)
            elif with_footprints or record.footprint is None:
                found = self._watch(index)
                walls.append(found.wall if isinstance(found, Upright) else found)
        return frozenset(filter(None, walls))

    def has_solid_thing_on(self, footprint: FRect) -> bool:
        """Return whether a solid thing among the walls has this `footprint`, in the world.

        The two may differ by under 3 pixels, which allows for a camera's rounding.
        """
        # An upright thing has bounds only if it is solid, so no other is found here.
        nearby = Rect(footprint.center, (1, 1)).collidelistall(self._bounds)
        theirs = [self._records[index].footprint for index in nearby]
        return any(
            each is not None and math.dist(each, footprint) < FOOTPRINT_TOLERANCE for each in theirs
        )

    def upright_near(self, area: Rect) -> list[Upright]:
        """Return the upright things whose shadows may start in `area`. They become watched."""
        return list(filter(None, map(self._watch, area.collidelistall(self._shadow_feet))))

    def forget(self) -> None:
        """Stop watching every sprite's pixels, until its shadow is next asked for.

        Call this when the cached light and shadows are discarded, since nothing depends on those
        pixels then.
        """
        self._watched.clear()
        self._images_read.clear()

    def _watch(self, index: int) -> Any:
        """Start watching the sprite that is wall number `index`, and return its shape.

        The shape is an `Upright` if it has a footprint, a `Wall` if it has not, or None if it casts
        no shadow. The result is kept, and `compare` checks it against the sprite's pixels from here
        on.
        """
        if index not in self._watched:
            record = self._records[index]
            self._watched[index] = record.read_sprite(self._images_read)
            if self.is_applied and record.caster and record.caster.is_slow_to_read():
                self._cost = max(self._cost, LIVE_EFFECT_COST)
        return self._watched[index]

    def _read_list(self, given: list[Any]) -> None:
        """Rebuild the records from `given`, the game's list, whose members have changed.

        A wall that was in the list before keeps its record, and each member of a Group gets its
        own. All that comes from the records is set afresh: the boxes that are searched, the copies
        that are compared, the cost of comparing them, and the three upper bounds.
        """
        known = {id(record.given): record for record in self._records}
        named = list(_named(given))
        # A bad wall raises here, before anything is kept.
        records = [known.get(id(each)) or _SeenWall(name, each) for name, each in named]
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
        self.tallest_frame = max((record.frame_height for record in records), default=0)
        sprites = [record.given for record in records if record.caster is not None]
        self._not_yet_in_a_group = list(filterfalse(is_alive, sprites))
        self._cost = sum(record.cost for record in records)

    def _compare_batch(self, batch: _Batch) -> bool:
        """Compare `batch`, some walls of one sort, with copies from when they were last read.

        Each wall that has changed in place, as by moving, gets a new record and a new copy in
        `batch`. Its boxes are updated, and the upper bounds are raised if need be.

        Return whether any wall's place, shape or height is different. Sprites' pixels are not
        compared here.
        """
        now = batch.places_of(batch.given) if batch.places_of else batch.given
        if is_same(now, batch.seen):
            return False
        changed = False
        for at, is_unchanged in enumerate(map(is_same, now, batch.seen)):
            if is_unchanged:
                continue
            index = batch.indices[at]
            old = self._records[index]
            new = self._records[index] = _SeenWall(*self._named[index])
            batch.seen[at] = new.seen
            self._bounds[index], self._shadow_feet[index] = new.bounds, new.shadow_foot
            self.thickest = max(self.thickest, min(new.bounds.size))
            self.tallest = max(self.tallest, new.height)
            self.tallest_frame = max(self.tallest_frame, new.frame_height)
            changed |= _extent(new) != _extent(old)
        return changed


def checked_walls(walls: Iterable[Any]) -> list[Any]:
    """Return the game's walls as a new list, or raise an error that names one that is no wall.

    A Group stays in the list as one item, and a Group given by itself becomes `[group]`.
    """
    if isinstance(walls, AbstractGroup):
        walls = [walls]
    listed = list(arguments.several("walls", walls, object, f"a list, each {WANTED}"))
    for name, wall in _named(listed):
        if not isinstance(wall, Rect):
            _SeenWall(name, wall)  # for its errors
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
    """Yield (name, wall) for each wall in `given`, the game's list.

    A Group gives each of its members. The name, such as "walls[3]", is for error messages.
    """
    for index, each in enumerate(given):
        yield from zip(repeat(f"walls[{index}]"), _with_members([each]))


_extent = attrgetter("wall", "bounds", "shadow_foot", "height", "frame_height")
