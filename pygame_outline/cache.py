"""A cache that is bounded in bytes, and that works out for itself what is worth keeping."""

from collections import OrderedDict
from collections.abc import Hashable
from itertools import islice
from operator import attrgetter
from threading import Lock
from typing import Any

from . import arguments

Key = tuple[Hashable, ...]  # the first item names the entry's family

ENTRY_OVERHEAD = 1024  # keys and Python objects, so that tiny entries are bounded too
WINDOW_SHARE = 16
SAMPLE = 8
MOST_UNPROVEN = 4 * 2**20  # a family this large takes only what has been asked for twice
BYTES_FOR_A_GHOST = 4096  # of the budget


class _Entry:
    __slots__ = ("away", "key", "longest_gap", "queues", "size", "used", "value")

    def __init__(self, key: Key, value: object, size: int, now: int, away: int | None) -> None:
        self.key, self.value, self.size = key, value, size
        self.used = now
        self.longest_gap = away or 0  # between uses; 0 until it is asked for again
        self.away = away  # from its last use before an eviction to its return; None if it is new
        self.queues: tuple[_Queue, ...] = ()


class _Queue(OrderedDict[_Entry, None]):
    size = 0


class Cache:
    """`budget` is the most it may hold; `bytes`, `hits` and `misses` say how it is doing.

    Plain LRU would miss on every frame of a loop that is a little too long, and would let a pulse
    flush everything. So a new entry waits in a small window. Then it is admitted if there is room,
    unless it is one more step of an endless series, or else in place of:

    - an entry that has been idle for much longer than the new one took to be asked for again; or
    - an entry of a much larger family, such as the pictures of one pulsing frame.

    Time is counted in lookups. A ghost is the hash of an evicted key, with when it was last used.
    """

    def __init__(self, budget: int) -> None:
        self._lock = Lock()
        self.clear()
        self.budget = budget

    def clear(self) -> None:
        """Drop every entry and zero the counters."""
        with self._lock:
            self._entries: dict[Key, _Entry] = {}
            self._window, self._admitted, self._largest = _Queue(), _Queue(), _Queue()
            self._families: dict[Hashable, _Queue] = {}
            self._ghosts: dict[int, int] = {}
            self._older_ghosts: dict[int, int] = {}
            self.has_evicted = False
            self._now = self._bytes = self.hits = self.misses = 0

    @property
    def budget(self) -> int:
        return self._budget

    @budget.setter
    def budget(self, budget: int) -> None:
        with self._lock:
            self._budget = arguments.whole("budget", budget, 0)
            self._trim()

    @property
    def bytes(self) -> int:
        with self._lock:
            return self._bytes

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return (
            f"<Cache: {len(self)} entries, {self.bytes:,} of {self.budget:,} bytes, "
            f"{self.hits:,} hits, {self.misses:,} misses>"
        )

    def find(self, key: Key) -> Any:
        """`get`, counted as a hit or a miss. It is for finished pictures."""
        value = self.get(key)
        if value is None:
            self.misses += 1
        else:
            self.hits += 1
        return value

    def get(self, key: Key) -> Any:
        """The value under `key`, or None. It reorders nothing, so it needs no lock."""
        self._now = now = self._now + 1
        entry = self._entries.get(key)
        if entry is None:
            return None
        if now - entry.used > entry.longest_gap:
            entry.longest_gap = now - entry.used
        entry.used = now
        return entry.value

    def put(self, key: Key, value: object, size: int, *, wanted: bool = False) -> None:
        """`size` is all that the key and the value keep alive. `wanted` is sure to be asked for."""
        with self._lock:
            away = self._away(key) if self.has_evicted else None
            entry = _Entry(key, value, size + ENTRY_OVERHEAD, self._now, 0 if wanted else away)
            if (old := self._entries.pop(key, None)) is not None:
                entry.away, entry.longest_gap = old.away, old.longest_gap
                self._move(old, ())
            if entry.size <= self._budget:
                self._entries[key] = entry
                self._move(entry, (self._window,))
                self._trim()

    def discard(self, key: Key) -> None:
        with self._lock:
            if (entry := self._entries.pop(key, None)) is not None:
                self._move(entry, ())

    def _trim(self) -> None:
        window, budget = self._window, self._budget
        while window and (window.size > budget // WINDOW_SHARE or self._bytes > budget):
            new = next(iter(window))
            family = self._families.get(new.key[0])
            unproven = new.away is None and not new.longest_gap
            if unproven and family and family.size > MOST_UNPROVEN:
                self._evict(new)
                continue
            while self._bytes > budget and (victim := self._victim_for(new)):
                self._evict(victim)
            if self._bytes > budget:
                self._evict(new)
                continue
            if (family := self._families.get(new.key[0])) is None:
                family = self._families[new.key[0]] = _Queue()
            self._move(new, (self._admitted, family))
            if family.size > self._largest.size:
                self._largest = family
        while self._bytes > budget:
            self._evict(next(iter(self._admitted)))

    def _away(self, key: Key) -> int | None:
        ghost = hash(key)
        used = self._ghosts.get(ghost, self._older_ghosts.get(ghost))
        return None if used is None else self._now - used

    def _victim_for(self, new: _Entry) -> _Entry | None:
        now, away = self._now, new.away
        if away is not None:
            stale, patience = [], 16 * max(away, len(self._entries))
            for old in list(islice(self._admitted, SAMPLE)):  # a clock hand, a few at a time
                # A frame of a slow animation is idle for long, and has shown that it comes back.
                if now - old.used > 2 * max(away, min(old.longest_gap, patience)):
                    stale.append(old)
                else:
                    self._admitted.move_to_end(old)
            if stale:
                return min(stale, key=attrgetter("longest_gap", "used"))
        own = self._families.get(new.key[0])
        if self._largest.size > 2 * (new.size + (own.size if own else 0)):
            old = min(islice(reversed(self._largest), SAMPLE), key=attrgetter("used"))
            if away is not None or not old.longest_gap:
                return old
        return None

    def _evict(self, entry: _Entry) -> None:
        del self._entries[entry.key]
        self.has_evicted = True
        if len(self._ghosts) > max(self._budget // BYTES_FOR_A_GHOST, 1024):
            self._older_ghosts, self._ghosts = self._ghosts, {}
        self._ghosts[hash(entry.key)] = entry.used
        self._move(entry, ())

    def _move(self, entry: _Entry, queues: tuple[_Queue, ...]) -> None:
        before, entry.queues = entry.queues, queues
        for queue in before:
            del queue[entry]
            queue.size -= entry.size
        for queue in queues:
            queue[entry] = None
            queue.size += entry.size
        if len(before) > 1 and not before[1]:
            del self._families[entry.key[0]]
        self._bytes = self._window.size + self._admitted.size
