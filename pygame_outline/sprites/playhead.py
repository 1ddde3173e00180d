"""One sprite's place in its art, which is a single Surface, an `Animation` or None."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import pygame
from pygame import Surface

from ..base import arguments
from .animation import Animation, Pivot, pivots

SLACK = 1e-9  # six ticks of 1/60 must end a frame of 1/10, though their sum is a hair short


class Playhead:
    __slots__ = (
        "_ticks",
        "_unreported",
        "animation",
        "finished",
        "frame",
        "index",
        "interruptions",
        "left",
        "pivot",
        "speed",
        "step",
    )  # fmt: skip

    def __init__(self) -> None:
        self.speed: float = 1.0  # never negative
        self.step = 1  # -1 plays backwards
        self.interruptions = 0  # counted up to stop a `replay` that is under way
        self.start(None)

    def start(self, art: Surface | Animation | None) -> None:
        if isinstance(art, Animation):
            self.animation: Animation | None = art
            self._ticks = pygame.time.get_ticks()
            self.seek(0 if self.step > 0 else len(art) - 1)
        else:
            self.animation, self.frame, self.index, self.finished = None, art, 0, False
            self.pivot: Pivot = pivots.get(art) if art and pivots else None
            self.left = math.inf  # seconds until `advance` has work to do
            self._unreported: float | None = None  # the frame's duration, until it is reported
            self.interruptions += 1

    def seek(self, index: int) -> None:
        if self.animation is not None:
            self._show(self.animation, index, 0.0)
            self._unreported = self.animation.durations[index] - SLACK
            self.interruptions += 1

    def set_speed(self, speed: float) -> None:
        self.speed = float(abs(speed))
        self.interruptions += not speed
        if speed * self.step < 0:
            self._turn_round()

    def _turn_round(self) -> None:
        """The time spent on this frame becomes the time that it has left."""
        self.step = -self.step
        self.interruptions += 1
        if self.animation is None or self._unreported is not None:
            return
        spent = self.animation.durations[self.index] - SLACK - (0 if self.finished else self.left)
        if self.finished:
            self._ticks, self.finished = pygame.time.get_ticks(), False
        self.left = spent - SLACK

    def carry_over(self, animation: Animation) -> None:
        """Switch to the same share of another animation's cycle."""
        before = self.animation
        if before is None or (self.finished and animation.loop):
            return self.start(animation)
        order = range(len(animation))[:: self.step]  # in which its frames are played
        position, left = len(order) - 1, math.inf
        if not self.finished:
            played = before.durations[self.index :: -self.step]
            gone = sum(played) - (self._unreported or self.left)
            ends = list(accumulate(animation.durations[:: self.step]))
            gone *= ends[-1] / before._seconds
            position = min(bisect_right(ends, gone), position)
            left = ends[position] - gone
        self.animation = animation
        self._show(animation, order[position], left)
        if self._unreported is not None:
            self._unreported, self.left = left, 0.0
        self.interruptions += 1

    def advance(self, dt: Any) -> list[int]:
        """Move on by `dt` seconds, or by the clock. Gives the frames that were entered."""
        animation = self.animation
        if animation is None or self.finished:
            return []
        if type(dt) is not float or not 0 <= dt < 1e9:
            dt = self._seconds(dt)
        durations, index, entered = animation.durations, self.index, []
        if self._unreported is not None:
            self.left, self._unreported, entered = self._unreported, None, [index]
        left = self.left - dt * self.speed
        if -left > animation._seconds and animation.loop:  # skip whole loops, but for one
            left = -(-left % animation._seconds) - animation._seconds
        while left <= 0.0 and dt and self.speed:
            following = index + self.step
            if not (animation.loop or 0 <= following < len(durations)):
                left, self.finished = math.inf, True
                break
            index = following % len(durations)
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
