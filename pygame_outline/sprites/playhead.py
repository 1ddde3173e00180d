"""One sprite's place in its art, which is a single Surface, an `Animation` or None."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import pygame
from pygame import Surface

from .. import arguments
from ..animation import Animation, Pivot, pivots

SLACK = 1e-9  # six ticks of 1/60 must end a frame of 1/10, though their sum is a hair short


class Playhead:
    __slots__ = (
        "_held", "_ticks", "animation", "finished", "frame", "index", "interruptions", "is_even",
        "left", "pivot", "speed",
    )  # fmt: skip

    def __init__(self) -> None:
        self.speed: float = 1.0
        self.interruptions = 0
        self.start(None)

    def start(self, art: Surface | Animation | None) -> None:
        if isinstance(art, Animation):
            self.animation: Animation | None = art
            self._ticks = pygame.time.get_ticks()
            self.seek(0)
        else:
            self.animation, self.frame, self.index, self.finished = None, art, 0, False
            self.pivot: Pivot = pivots.get(art) if art and pivots else None
            self.left = math.inf  # seconds until `advance` has work to do
            self._held: float | None = None  # the frame's time, while it is still to be reported
            self.interruptions += 1

    def seek(self, index: int) -> None:
        if self.animation is not None:
            self._show(self.animation, index, 0.0)
            self._held = self.animation.durations[index] - SLACK
            self.interruptions += 1

    def set_speed(self, speed: float) -> None:
        self.speed = float(speed)
        self.interruptions += not speed

    def carry_over(self, animation: Animation) -> None:
        """Switch to the same share of another animation's cycle."""
        before = self.animation
        if before is None or (self.finished and animation.loop):
            return self.start(animation)
        index, left = len(animation) - 1, math.inf
        if not self.finished:
            gone = sum(before.durations[: self.index + 1]) - (self._held or self.left)
            ends = list(accumulate(animation.durations))
            gone *= ends[-1] / before._seconds
            index = min(bisect_right(ends, gone), index)
            left = ends[index] - gone
        self.animation = animation
        self._show(animation, index, left)
        if self._held is not None:
            self._held, self.left = left, 0.0
        self.interruptions += 1

    def advance(self, dt: Any) -> list[int]:
        """Move on by `dt` seconds, or by the clock. Gives the frames that were entered."""
        animation = self.animation
        if animation is None or self.finished:
            return []
        if type(dt) is not float or not 0 <= dt < 1e9:
            dt = self._seconds(dt)
        durations, index, entered = animation.durations, self.index, []
        if self._held is not None:
            self.left, self._held, entered = self._held, None, [index]
        left = self.left - dt * self.speed
        if -left > animation._seconds and animation.loop:
            left = -(-left % animation._seconds) - animation._seconds
        while left <= 0.0:
            index += 1
            if index == len(durations):
                if not animation.loop:
                    index, left, self.finished = index - 1, math.inf, True
                    break
                index = 0
            left += durations[index]
            entered.append(index)
        self.index, self.left = index, left
        self.frame, self.pivot = animation.frames[index], animation._pivots[index]
        return entered

    def replay(self, entered: list[int]) -> Iterator[int]:
        """Stand on each frame entered, of the last loop at most, until something interrupts."""
        animation, left, interruptions = self.animation, self.left, self.interruptions
        if animation is None:
            return
        entered = entered[-len(animation) :]
        for count, index in enumerate(entered, 1):
            if self.interruptions != interruptions:
                return
            whole = animation.durations[index] - SLACK
            self._show(animation, index, left if count == len(entered) else whole)
            yield index

    def _show(self, animation: Animation, index: int, left: float) -> None:
        self.index, self.left, self.finished = index, left, left == math.inf
        self.frame, self.pivot = animation.frames[index], animation._pivots[index]
        self.is_even = animation._is_even

    def _seconds(self, dt: Any) -> float:
        if not arguments.is_number(dt):
            if not pygame.time.get_ticks():
                pygame.time.Clock()  # pygame's clock stands at 0 until something starts it
            before, self._ticks = self._ticks, pygame.time.get_ticks()
            return max(self._ticks - before, 0) / 1000
        if hasattr(dt, "__index__") and dt > 1:
            raise ValueError(
                f"dt is in seconds, and {dt} looks like milliseconds: "
                "pass dt / 1000, as in group.update(clock.tick(60) / 1000)"
            )
        return arguments.number("dt", dt, 0)
