"""When to look for changes to a `Lighting`'s lists of lights and walls.

Lists, rects and positions are changed in place, so the only way to notice is to compare them with
copies. `Lighting.apply` always compares. A *read*, such as getting a lit sprite's `image`, may
happen thousands of times in a tick. So every read compares a short list, but a long list is
compared only once in many reads.
"""

from abc import ABC, abstractmethod
from typing import Any

# Costs are in comparisons of one rect or one light.
SMALL_COST = 100  # every read compares a list that costs no more than this
PAID_BY_A_READ = 8  # a larger list is compared once in every cost / 8 reads


class Watcher(ABC):
    """A copy of one of the game's lists, which is compared with the list to notice changes."""

    def __init__(self) -> None:
        self._given: list[Any] = []  # a copy of the list, with any Group's members in its place
        self._cost = 0  # of comparing it
        self._paid = 0  # each read adds to this, and the list is compared when it reaches the cost

    @abstractmethod
    def compare(self, given: list[Any]) -> bool:
        """Update the copy from `given`, the game's list, and return whether it had changed."""

    def compare_next_time(self) -> None:
        """Make the next `compare_if_affordable` compare, however long the list is."""
        self._paid = self._cost

    def compare_if_affordable(self, given: list[Any]) -> bool:
        """Call `compare` on `given`, the game's list, if that is cheap or is due.

        Each call counts as one read. A short list is compared every time, and a long one when
        enough reads have been counted since the last time. Return whether a change was found, which
        is False if the comparison was put off.
        """
        if not (given or self._given):
            return False
        self._paid += PAID_BY_A_READ
        if self._cost <= SMALL_COST or self._cost <= self._paid:
            self._paid = 0
            return self.compare(given)
        return False


def is_same(now: Any, seen: Any) -> bool:
    """Return whether the value `now` is equal to `seen`, its earlier copy.

    A numpy array of several items counts as changed, since comparing it gives no single answer.
    """
    try:
        return bool(now == seen)
    except ValueError:  # a numpy array, which has no one answer, so it is read again
        return False
