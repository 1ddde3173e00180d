"""`Cache`: a cache with a limit in bytes, which pictures that are shown only once can't flush."""

from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Any, Literal, TypeVar, cast

from . import arguments

ENTRY_OVERHEAD = 1536  # a picture's key and Python objects, as measured by tracemalloc
MOST_ON_TRIAL = 32 * 2**20
KEPT_SHARE = 15 / 16  # of the budget, at most, so that there is always room for a trial
BUDGET_BYTES_PER_GHOST = 4096  # one evicted key is remembered for so many bytes of the budget

# A new entry that is kept "if used" goes on trial, unless it was evicted lately. "surely" skips
# the trial if there is room for it, and "briefly" is always on trial.
Keep = Literal["if used", "surely", "briefly"]

F = TypeVar("F", bound=Callable[..., Any])


class _Entry:
    """One cached value, with its key and its size in bytes.

    `queued` is when it was added, or last got a second chance. `used` is when it was last read.
    Both are times on the cache's clock, which counts the bytes added so far.
    """

    __slots__ = ("key", "queued", "size", "used", "value")

    def __init__(self, key: Hashable, value: object, size: int, now: int) -> None:
        self.key, self.value, self.size = key, value, size
        self.queued = self.used = now


class Cache:
    """A cache of values by key, which evicts entries to stay within `budget` bytes.

    `bytes` is how much it holds. `hits` and `misses` count look-ups.

    Plain LRU would let pictures that are shown once flush all others, and would miss on every frame
    of a loop that is slightly too long. So there are two queues. A new entry goes *on trial* in a
    small one. It moves to the main queue, and is then *kept*, if it is still in use when its trial
    ends, or if it is added again soon after it was evicted. To make room there, it may only evict
    entries that have gone unused for longer than it has.

    The cache's clock counts bytes added, not seconds. A *ghost* is the record of an evicted entry:
    its key's hash, and when it was last used.
    """

    def __init__(self, budget: int) -> None:
        self._lock = Lock()
        self.clear()
        self.budget = budget

    def clear(self) -> None:
        """Drop every entry and zero the counters."""
        with self._lock:
            self._entries: dict[Hashable, _Entry] = {}
            self._on_trial: OrderedDict[_Entry, None] = OrderedDict()
            self._kept: deque[_Entry] = deque()
            self._ghosts: dict[int, int] = {}
            self._older_ghosts: dict[int, int] = {}
            self._now = self._trial_bytes = self._kept_bytes = self.hits = self.misses = 0

    @property
    def budget(self) -> int:
        """The most bytes that it may hold. Assigning a smaller one frees memory at once."""
        return self._budget

    @budget.setter
    def budget(self, budget: int) -> None:
        with self._lock:
            self._budget = arguments.whole("budget", budget, 0)
            self._trim()

    @property
    def bytes(self) -> int:
        """The bytes that it holds now."""
        with self._lock:
            return self._trial_bytes + self._kept_bytes

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return (
            f"<Cache: {len(self)} entries, {self.bytes:,} of {self.budget:,} bytes, "
            f"{self.hits:,} hits, {self.misses:,} misses>"
        )

    def get(self, key: Hashable, counted: bool = False) -> Any:
        """Return the value under `key` and mark it as just used, or return None if there is none.

        `counted` adds this look-up to `hits` or `misses`. No queue is reordered here, so no lock is
        needed.
        """
        entry = self._entries.get(key)
        if entry is None:
            if counted:
                self.misses += 1
            return None
        if counted:
            self.hits += 1
        entry.used = self._now
        return entry.value

    def put(self, key: Hashable, value: object, size: int, keep: Keep = "if used") -> None:
        """Add or replace the entry under `key`. `size` is the bytes of memory that it keeps alive.

        `keep` says which queue a new entry joins:

        - "if used": it goes on trial, unless the same key was evicted lately.
        - "surely": it skips the trial, if room can be made in the main queue.
        - "briefly": it always goes on trial.

        A replaced entry stays in its queue. Others may be evicted to make room. If the entry is
        larger than the whole budget, nothing changes, and any old value under `key` stays.
        """
        size += ENTRY_OVERHEAD
        if size > self._budget:
            return
        with self._lock:
            self._now += size
            new = _Entry(key, value, size, self._now)
            entry = self._entries.setdefault(key, new)
            if entry is not new:
                self._replace(entry, value, size)
            elif keep == "briefly" or not self._keep(entry, self._last_use_of(key, keep)):
                self._on_trial[entry] = None
                self._trial_bytes += size
            self._trim()

    def memoize(self, *, counted: bool = False, keep: Keep = "if used") -> Callable[[F], F]:
        """Return a decorator that caches a pure function's results here, keyed by its arguments.

        `counted` adds each call to `hits` or `misses`. `keep` says whether a new result goes on
        trial: "if used" does unless it was evicted lately, "surely" skips the trial if room can be
        made, and "briefly" always does.

        An entry's size is the total size of the result and the arguments. Anything that isn't
        `bytes` and has no `nbytes` counts as 0.

        The decorated function takes only positional arguments, which must be hashable. If it
        returns None, it is run again at the next call.
        """

        def decorate(function: F) -> F:
            @wraps(function)
            def run(*given: Any) -> Any:
                key = function, *given
                if (result := self.get(key, counted)) is None:
                    result = function(*given)
                    self.put(key, result, sum(map(_size_of, (result, *given))), keep)
                return result

            return cast(F, run)

        return decorate

    def end_trial(self, key: Hashable) -> bool:
        """Mark the entry under `key` as used, and move it to the main queue if room can be made.

        Return whether the cache has an entry under `key`.
        """
        with self._lock:
            if (entry := self._entries.get(key)) is None:
                return False
            entry.used = self._now
            if entry in self._on_trial and self._keep(entry, self._now):
                del self._on_trial[entry]
                self._trial_bytes -= entry.size
            return True

    def _replace(self, entry: _Entry, value: object, size: int) -> None:
        """Give `entry` a new `value` of `size` bytes. It keeps its place in its queue."""
        if entry in self._on_trial:
            self._trial_bytes += size - entry.size
        else:
            self._kept_bytes += size - entry.size
        entry.value, entry.size = value, size

    def _last_use_of(self, key: Hashable, keep: Keep) -> int | None:
        """Return when a new entry under `key` counts as last used, or None to put it on trial.

        That time decides which entries it may evict from the main queue. It is the present if
        `keep` is "surely", which asks to skip the trial. Otherwise it comes from the key's ghost,
        if any.
        """
        if keep == "surely":
            return self._now
        if not self._ghosts:
            return None
        ghost = hash(key)
        return self._ghosts.get(ghost) or self._older_ghosts.get(ghost)

    def _trim(self) -> None:
        """Bring both queues within their limits. An entry whose trial ends is kept or evicted."""
        while self._kept_bytes > self._budget:
            self._evict_kept(self._take_idle_entry())
        while self._trial_bytes > min(MOST_ON_TRIAL, self._budget - self._kept_bytes):
            entry, _ = self._on_trial.popitem(last=False)
            self._trial_bytes -= entry.size
            # Early uses prove nothing: a score is shown for a few ticks, and then never again.
            # So it must have been used in the second half of its trial.
            half_way = (entry.queued + self._now) / 2
            used_lately = entry.used > half_way
            if not (used_lately and self._keep(entry, entry.used)):
                self._evict(entry)

    def _keep(self, entry: _Entry, last_use: int | None) -> bool:
        """Try to add `entry` to the main queue, `_kept`, and return whether it was added.

        `last_use` is when `entry` was last used. Only entries that were last used before then are
        evicted to make room, and they stay evicted even if that isn't enough. `entry` isn't added
        if `last_use` is None, or if it is larger than the budget. This updates `_kept_bytes`, but
        doesn't take `entry` out of the trial queue.
        """
        if last_use is None or entry.size > self._budget:  # the budget may have just been lowered
            return False
        while self._kept and self._kept_bytes + entry.size > self._budget * KEPT_SHARE:
            idle = self._take_idle_entry()
            if idle.used >= last_use:
                self._kept.append(idle)
                return False
            self._evict_kept(idle)
        self._kept.append(entry)
        self._kept_bytes += entry.size
        return True

    def _take_idle_entry(self) -> _Entry:
        """Remove and return the first entry in the main queue that is unused since it was queued.

        Entries ahead of it, which have been used, get a second chance at the back of the queue.
        """
        while (entry := self._kept.popleft()).used > entry.queued:
            entry.queued = self._now
            self._kept.append(entry)
        return entry

    def _evict_kept(self, entry: _Entry) -> None:
        """Evict an `entry` that has left the main queue, and take its size off `_kept_bytes`."""
        self._kept_bytes -= entry.size
        self._evict(entry)

    def _evict(self, entry: _Entry) -> None:
        """Forget an entry that is already out of its queue, and record its ghost."""
        del self._entries[entry.key]
        if len(self._ghosts) > max(self._budget // BUDGET_BYTES_PER_GHOST, 2048):
            self._older_ghosts, self._ghosts = self._ghosts, {}
        self._ghosts[hash(entry.key)] = entry.used


def _size_of(value: object) -> int:
    return len(value) if isinstance(value, bytes) else getattr(value, "nbytes", 0)
