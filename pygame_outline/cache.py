"""A least-recently-used cache, bounded in bytes."""

from collections import OrderedDict
from typing import Any

from . import arguments

ENTRY_OVERHEAD = 1024  # keys and Python objects, so that tiny entries are bounded too


class Cache:
    """`budget` is the most it may hold; `bytes`, `hits` and `misses` say how it is doing.

    A picture made for a setting that has just changed is *passing*: most likely one step of a
    pulse or a spin. Those have a queue of their own, which takes at most a quarter of the budget
    and gives way first, so they can't flush out the frames that other sprites come back to.
    """

    def __init__(self, budget: int) -> None:
        self.clear()
        self.budget = budget

    def clear(self) -> None:
        """Drop every entry and zero the counters."""
        self._settled: OrderedDict[object, tuple[Any, int]] = OrderedDict()
        self._passing: OrderedDict[object, tuple[Any, int]] = OrderedDict()
        self._settled_bytes = self._passing_bytes = 0
        self.hits = self.misses = 0

    @property
    def budget(self) -> int:
        return self._budget

    @budget.setter
    def budget(self, budget: int) -> None:
        self._budget = arguments.whole("budget", budget, 0)
        self._trim()

    @property
    def bytes(self) -> int:
        return self._settled_bytes + self._passing_bytes

    def __len__(self) -> int:
        return len(self._settled) + len(self._passing)

    def __repr__(self) -> str:
        return (
            f"<Cache: {len(self)} pictures, {self.bytes:,} of {self.budget:,} bytes, "
            f"{self.hits:,} hits, {self.misses:,} misses>"
        )

    def find(self, key: object, passing: bool = False) -> Any:
        """The value stored under `key`, or None."""
        entry = self._settled.get(key)
        if entry is not None:
            self._settled.move_to_end(key)
        elif not self._passing or (entry := self._passing.pop(key, None)) is None:
            return None
        elif passing:
            self._passing[key] = entry
        else:
            self._settled[key] = entry
            self._passing_bytes -= entry[1]
            self._settled_bytes += entry[1]
        self.hits += 1
        return entry[0]

    def store(self, key: object, value: object, size: int, passing: bool = False) -> None:
        """Keep a value that had to be made because `find` had none."""
        self.misses += 1
        size += ENTRY_OVERHEAD
        if size > (self._budget // 4 if passing else self._budget):
            return
        if passing:
            self._passing[key] = value, size
            self._passing_bytes += size
            self._trim()
        else:
            self._settled[key] = value, size
            self._settled_bytes += size
            if self._settled_bytes + self._passing_bytes > self._budget:
                self._trim()

    def _trim(self) -> None:
        budget = self._budget
        while self._passing_bytes > budget // 4 or self.bytes > budget:
            # A sixteenth stays open to passing pictures, or old frames would shut them out.
            if self._passing_bytes > budget // 16:
                self._passing_bytes -= self._passing.popitem(last=False)[1][1]
            else:
                self._settled_bytes -= self._settled.popitem(last=False)[1][1]
