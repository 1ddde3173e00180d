"""One sprite's place in its art, which is a single Surface or an `Animation`."""

import math
from typing import Any

import pygame
from pygame import Surface

from .. import arguments
from ..animation import Animation

SLACK = 1e-9  # six ticks of 1/60 must end a frame of 1/10, though their sum is a hair short


class Playhead:
    __slots__ = ("_index", "_ticks", "animation", "finished", "frame", "left")

    def __init__(self, art: Surface | Animation) -> None:
        self.start(art)

    def start(self, art: Surface | Animation) -> None:
        self.finished = False
        self._index = 0
        if isinstance(art, Surface):
            self.animation: Animation | None = None
            self.frame = art
            self.left = math.inf  # seconds until the next frame
        else:
            self.animation = art
            self.frame = art.frames[0]
            self.left = art.durations[0] - SLACK
            self._ticks = pygame.time.get_ticks()

    def advance(self, dt: Any) -> bool:
        """Move on by `dt` seconds, or by pygame's clock. True if the frame is now another."""
        animation = self.animation
        if animation is None or self.finished:
            return False
        if type(dt) is not float or not 0 <= dt < 1e9:
            dt = self._seconds(dt)
        durations, index = animation.durations, self._index
        left = self.left - dt
        if animation.loop and -left > durations[index]:
            left = -(-left % sum(durations))
        while left <= 0:
            if index + 1 == len(durations) and not animation.loop:
                self.finished, left = True, math.inf
            else:
                index = (index + 1) % len(durations)
                left += durations[index]
        before = self.frame
        self.left, self._index, self.frame = left, index, animation.frames[index]
        return self.frame is not before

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
