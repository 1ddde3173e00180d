"""When to look for changes to a `Lighting`'s lists of lights and walls.

Lists, rects and positions are changed in place, so the only way to notice is to compare them with
copies. `apply` always does. A read, such as a sprite's `image`, does so when it can afford to.
"""

from abc import ABC, abstractmethod
from typing import Any

# Costs are in comparisons of one rect or one light.
SMALL_COST = 100  # every read compares a list that costs no more than this
PAID_BY_A_READ = 8  # a larger list is compared once in every cost / 8 reads


class Watcher(ABC):
    """One of the game's lists, as it was when it was last compared."""

    def __init__(self) -> None:
        self._given: list[Any] = []  # a copy of the list, with any Group's members in its place
        self._cost = 0  # of comparing it
        self._paid = 0  # by the reads since it was compared

    @abstractmethod
    def compare(self, given: list[Any]) -> bool:
        """Catch up with the game's list. True if anything has changed."""

    def compare_next_time(self) -> None:
        """Have the next read compare, whatever that costs."""
        self._paid = self._cost

    def compare_if_affordable(self, given: list[Any]) -> bool:
        if not (given or self._given):
            return False
        self._paid += PAID_BY_A_READ
        if self._cost <= SMALL_COST or self._cost <= self._paid:
            self._paid = 0
            return self.compare(given)
        return False


def is_same(now: Any, seen: Any) -> bool:
    try:
        return bool(now == seen)
    except ValueError:  # a numpy array, which has no one answer, so it is read again
        return False
