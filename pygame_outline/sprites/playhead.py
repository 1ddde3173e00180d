"""`Playhead`: which frame of its art a sprite shows, and for how much longer.

The art is an `Animation`, a single Surface (a *still*), or None.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, Self

import pygame
from pygame import Surface

from ..base import arguments
from .animation import Animation, Pivot, pivots, restore_pivot

SLACK = 1e-9  # six ticks of 1/60 must end a frame of 1/10, though their sum is a hair short
LONGEST_TICK = 0.1  # seconds of pygame's clock. A longer wait between updates was a pause.


class Playhead:
    """Where one sprite is in its animation.

    frame, pivot, index: the Surface that shows now, its sheet's anchor point, and its index.
    speed, step: how fast it plays, never negative, and which way: 1 or -1.
    left: the seconds, at speed 1, until `advance` has work to do. It is infinity for a still or a
        finished animation.

    The sprite's `on_art_frame` must be called for every frame that is entered. For a frame that was
    reached by `start` or `seek`, that call waits for the next `advance`. Until then `left` is 0,
    and `_unreported` holds the time that the frame really has left.
    """

    __slots__ = (
        "_ticks", "_unreported", "animation", "finished", "frame", "index", "interruptions",
        "left", "pivot", "speed", "step",
    )  # fmt: skip
    animation: Animation | None
    frame: Surface | None
    pivot: Pivot
    _unreported: float | None

    def __init__(self) -> None:
        self.speed: float = 1.0  # never negative
        self.step = 1  # -1 plays backwards
        self.interruptions = 0  # how many times `interrupt` has been called
        self.start(None)

    def saved(self) -> dict[str, Any]:
        """Return the art and the place in it, as entries for the sprite's pickle."""
        is_reported = self._unreported is None
        return {
            "art": self.animation or self.frame,
            "art_index": self.index,
            "pivot": self.pivot,
            "plays_backwards": self.step < 0,
            "seconds_left": self.left if is_reported else self._unreported,
            "frame_is_reported": is_reported,
            "animation_finished": self.finished,
        }

    @classmethod
    def restored(cls, saved: dict[str, Any], speed: float) -> Self:
        """Make a `Playhead` from `saved`, a sprite's pickled dict, which has its art and frame.

        `speed` is the sprite's `art_speed`. Only its size is used, since `saved` has the direction.
        """
        playhead = cls()
        art = saved["art"]
        if isinstance(art, Surface):
            restore_pivot(art, saved["pivot"])
        playhead.speed = float(abs(speed))
        playhead.step = -1 if saved["plays_backwards"] else 1
        playhead.start(art)
        playhead.seek(saved["art_index"])
        playhead.finished = saved["animation_finished"]
        if saved["frame_is_reported"]:
            playhead.left = saved["seconds_left"]
            playhead._unreported = None
        else:
            playhead._unreported = saved["seconds_left"]
        return playhead

    def interrupt(self) -> None:
        """Stop any `replay` that is under way, so that `on_art_frame` gets no more of its frames.

        This is for when `on_art_frame` itself changes the art, pauses it or kills the sprite.
        """
        self.interruptions += 1

    def start(self, art: Surface | Animation | None) -> None:
        """Switch to `art`, set `frame`, `pivot`, `index` and `left` for it, and stop any `replay`.

        An animation starts at its first frame, or at its last if it plays backwards. A still stays
        until the art is changed. With None, there is no frame.
        """
        if isinstance(art, Animation):
            self.animation = art
            self._ticks = pygame.time.get_ticks()
            self.seek(0 if self.step > 0 else len(art) - 1)
            return
        self.animation = self._unreported = None
        self.frame = art
        self.pivot = pivots.get(art) if art and pivots else None
        self.index = 0
        self.left = math.inf
        self.finished = False
        self.interrupt()

    def seek(self, index: int) -> None:
        """Jump to the start of frame `index`. This does nothing if there is no animation.

        It clears `finished`, and stops any `replay`. The next `advance` reports the frame as
        entered.
        """
        if self.animation is not None:
            self._show(self.animation, index, 0.0)
            self._unreported = self.animation.durations[index] - SLACK
            self.interrupt()

    def set_speed(self, speed: float) -> None:
        """Set `self.speed` and `step` from `speed`, which is a new `art_speed`.

        A negative speed plays backwards. 0 pauses, and keeps the direction. A change of direction
        makes a finished animation play again. A pause or a change of direction stops any `replay`.
        """
        self.speed = float(abs(speed))
        if speed == 0:
            self.interrupt()
        elif speed * self.step < 0:
            self._turn_round()

    def _turn_round(self) -> None:
        """Reverse `step`, and stop any `replay`.

        The time spent on this frame becomes the time that it has `left`, and a finished animation
        plays again. A frame that `start` or `seek` has only just reached keeps all of its time.
        """
        self.step = -self.step
        self.interrupt()
        if self.animation is None or self._unreported is not None:
            return
        spent = self.animation.durations[self.index] - SLACK
        if self.finished:
            self._ticks = pygame.time.get_ticks()
            self.finished = False
        else:
            spent -= self.left
        self.left = spent - SLACK

    def carry_over(self, animation: Animation) -> None:
        """Switch to `animation`, as far through its cycle as the old animation was through its own.

        It starts from the beginning if there was no animation, or if that had finished and the new
        one loops. If that had finished and the new one doesn't loop, the new one is finished too,
        on its final frame. Any `replay` is stopped.
        """
        before = self.animation
        if before is None or (self.finished and animation.loop):
            return self.start(animation)
        playing_order = range(len(animation))[:: self.step]
        if self.finished:
            index, left = playing_order[-1], math.inf
        else:
            ends = list(accumulate(animation.durations[:: self.step]))  # of each frame, in seconds
            now = self._seconds_into(before) * (ends[-1] / before._seconds)
            position = min(bisect_right(ends, now), len(ends) - 1)
            index, left = playing_order[position], ends[position] - now
        self.animation = animation
        self._show(animation, index, left)
        if self._unreported is not None:
            self._unreported, self.left = left, 0.0
        self.interrupt()

    def _seconds_into(self, animation: Animation) -> float:
        """Return how many seconds, at speed 1, of the present cycle have been played.

        `animation` must be the one that is playing. Backwards, a cycle starts at its last frame.
        """
        this_frame_and_earlier = animation.durations[self.index :: -self.step]
        return sum(this_frame_and_earlier) - (self._unreported or self.left)

    def advance(self, dt: Any) -> list[int]:
        """Play for `dt` seconds at `speed`, and return the indices of the frames entered, in order.

        This updates `frame`, `pivot`, `index`, `left` and `finished`. If `dt` is no number, the
        time is taken from pygame's clock.

        The list starts with any frame that `start` or `seek` has reached since the last call. If
        `dt` spans several whole loops, only one of them is listed. The list is empty for a still,
        for no art, and for an animation that had already finished.
        """
        animation = self.animation
        if animation is None or self.finished:
            return []
        if type(dt) is not float or not 0 <= dt < 1e9:
            dt = self._seconds_from(dt)
        durations, index = animation.durations, self.index
        entered = []
        if self._unreported is not None:
            entered.append(index)
            self.left, self._unreported = self._unreported, None
        left = self.left - dt * self.speed
        overdue = -left
        if overdue > animation._seconds and animation.loop:  # skip whole loops, but for one
            left = -(overdue % animation._seconds + animation._seconds)
        # After a turn at the very start of a frame, `left` is 0. The frame stays until time passes.
        while left <= 0.0 and dt and self.speed:
            following = index + self.step
            if not (animation.loop or 0 <= following < len(durations)):
                left = math.inf
                break
            index = following % len(durations)
            left += durations[index]
            entered.append(index)
        self._show(animation, index, left)
        return entered

    def replay(self, entered: list[int]) -> Iterator[int]:
        """Show each frame in `entered` in turn, and yield its index.

        `entered` is the indices of the frames that `advance` has just passed through. This lets
        `on_art_frame` see the sprite on each of them. At most one cycle, the last, is replayed. It
        stops early if `interrupt` is called, as when the game changes the art.
        """
        if (animation := self.animation) is None:
            return
        left_at_the_end, interruptions = self.left, self.interruptions
        entered = entered[-len(animation) :]
        for count, index in enumerate(entered, 1):
            if self.interruptions != interruptions:
                return
            is_last = count == len(entered)
            left = left_at_the_end if is_last else animation.durations[index] - SLACK
            self._show(animation, index, left)
            yield index

    def _show(self, animation: Animation, index: int, left: float) -> None:
        """Make frame `index` of `animation` current, with `left` seconds to go.

        This sets `frame`, `pivot`, `index` and `left`. `finished` is set to whether `left` is
        infinity.
        """
        self.index = index
        self.frame = animation.frames[index]
        self.pivot = animation._pivots[index]
        self.left = left
        self.finished = left == math.inf

    def _seconds_from(self, dt: Any) -> float:
        """Return the seconds to advance by, given the `dt` that the game passed to `update`.

        A number is checked and returned. One that is negative raises ValueError, and so does an int
        above 1, which looks like milliseconds. For anything else, the result is the time by
        pygame's clock since that was last read here or the animation started, up to 0.1 seconds.
        The new reading is stored in `_ticks`.
        """
        if not arguments.is_number(dt):
            if not pygame.time.get_ticks():
                pygame.time.Clock()  # pygame's clock stands at 0 until something starts it
            before, self._ticks = self._ticks, pygame.time.get_ticks()
            return min(max(self._ticks - before, 0) / 1000, LONGEST_TICK)
        if hasattr(dt, "__index__") and dt > 1:
            raise ValueError(
                f"dt is in seconds, and {dt} looks like milliseconds: "
                "pass dt / 1000, as in group.update(clock.tick(60) / 1000)"
            )
        return arguments.number("dt", dt, 0)
