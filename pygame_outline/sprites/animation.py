"""`Animation`: frames and how long each is shown. Each sprite keeps its own place in one.

A frame's *pivot* is the anchor point that its sprite sheet gave it, as (x, y) in its own pixels, or
None. A Surface can't hold one, so `pivots` maps each frame to its pivot.
"""

from collections.abc import Iterable
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

from pygame import Surface

from ..base import arguments
from ..base.values import Checks, Value
from ..rendering.art import Art, art_of, frames_are_smooth

DEFAULT_FPS = 10

Pivot = tuple[float, float] | None

# A sheet's pivots go with its frames, into any list or animation that the game makes of them.
pivots: WeakKeyDictionary[Surface, Pivot] = WeakKeyDictionary()


def restore_pivot(frame: Surface, pivot: Pivot) -> None:
    """Record `pivot` for a `frame` from a pickle or a deep copy, which is a new Surface."""
    if pivot is not None:
        pivots[frame] = pivot


def _frames(name: str, frames: object) -> tuple[Surface, ...]:
    surfaces = arguments.several(name, frames, Surface, "a sequence of Surfaces")
    if not surfaces:
        raise ValueError(arguments.complaint(name, frames, "one Surface or more"))
    return surfaces


def _durations(name: str, durations: object) -> tuple[float, ...]:
    given = arguments.several(name, durations, object, "a sequence of seconds")
    return tuple([float(arguments.positive(name, each)) for each in given])


class Animation(Value):
    """A sequence of frames, with how long each is shown. It is immutable, so sprites can share it.

    frames: the Surfaces to show, in order.
    fps: frames a second.
    durations: the seconds for each frame. If they are given, `fps` isn't used.
    loop: False stops on the last frame.

    Two animations are equal if they have the same Surfaces, durations and `loop`.
    """

    _CHECKS: ClassVar[Checks] = {"frames": _frames, "durations": _durations, "loop": arguments.flag}
    frames: tuple[Surface, ...]
    durations: tuple[float, ...]
    loop: bool
    _pivots: tuple[Pivot, ...]
    _seconds: float
    _tallest: int  # the height of its tallest frame
    _arts_and_smoothness: tuple[list[Art], bool] | None  # what `refresh_frames` last gave

    def __init__(
        self,
        frames: Iterable[Surface],
        fps: float = DEFAULT_FPS,
        *,
        durations: Iterable[float] | None = None,
        loop: bool = True,
    ) -> None:
        frames = _frames("frames", frames)
        seconds_each = 1 / arguments.positive("fps", fps)
        if durations is None:
            durations = [seconds_each] * len(frames)
        self._freeze(frames=frames, durations=durations, loop=loop)

    def _worked_out(self) -> dict[str, object]:
        if len(self.durations) != len(self.frames):
            wanted = f"{len(self.frames)} numbers, one for each frame"
            raise ValueError(arguments.complaint("durations", self.durations, wanted))
        return {
            "_pivots": tuple(map(pivots.get, self.frames)),
            "_seconds": sum(self.durations),
            "_tallest": max([frame.get_height() for frame in self.frames]),
            "_arts_and_smoothness": None,
        }

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_pivots": self._pivots}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        for frame, pivot in zip(self.frames, self._pivots, strict=True):
            restore_pivot(frame, pivot)

    def __len__(self) -> int:
        return len(self.frames)

    def __repr__(self) -> str:
        ending = "looping" if self.loop else "once"
        return f"<Animation: {len(self)} frames in {self._seconds:g} s, {ending}>"


def refresh_frames(animation: Animation) -> tuple[list[Art], bool]:
    """Return an up-to-date snapshot of each frame, and whether the frames are anti-aliased.

    The frames are judged together, so that all are drawn alike. The result is also stored on the
    animation, and sprites use that until they come to a frame that the game has drawn on.
    """
    arts = [art_of(frame) for frame in animation.frames]
    result = vars(animation)["_arts_and_smoothness"] = arts, frames_are_smooth(arts)
    return result


def as_animation(name: str, art: object) -> Animation:
    """Return `art` as an `Animation`. It is one already, or else a sequence of Surfaces.

    Surfaces are played at 10 a second, in a loop. Anything else raises an error, whose message
    calls the argument `name`.
    """
    if isinstance(art, Animation):
        return art
    wanted = "an Animation or a sequence of Surfaces"
    if name == "art":
        wanted = f"a Surface (see pygame.image.load), {wanted}"
    frames = arguments.several(name, art, Surface, wanted)
    if not frames:
        raise ValueError(arguments.complaint(name, art, "one Surface or more"))
    return Animation(frames)
