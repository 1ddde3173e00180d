"""`Animation`: frames and how long each is shown. Each sprite keeps its own place in one."""

from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

from pygame import Surface

from ..base import arguments
from ..base.values import Value
from ..rendering.art import Art, art_of, frames_are_smooth

DEFAULT_FPS = 10

Pivot = tuple[float, float] | None

# A sheet's pivots go with its frames, into any list or animation that the game makes of them.
pivots: WeakKeyDictionary[Surface, Pivot] = WeakKeyDictionary()


class Animation(Value):
    """An immutable timeline, shared between sprites and equal by value.

    `durations`, in seconds and one for each frame, takes the place of `fps`.
    """

    _FIELDS = ("frames", "durations", "loop")
    frames: tuple[Surface, ...]
    durations: tuple[float, ...]
    loop: bool
    _pivots: tuple[Pivot, ...]
    _seconds: float
    _arts: Any = None  # where the renderer keeps the frames as it last saw them

    def __init__(
        self,
        frames: Iterable[Surface],
        fps: float = DEFAULT_FPS,
        *,
        durations: Iterable[float] | None = None,
        loop: bool = True,
    ) -> None:
        surfaces = arguments.several("frames", frames, Surface, "a sequence of Surfaces")
        if not surfaces:
            raise ValueError(arguments.complaint("frames", frames, "one Surface or more"))
        seconds = (1 / arguments.positive("fps", fps),) * len(surfaces)
        if durations is not None:
            given = arguments.several("durations", durations, object, "a sequence of seconds")
            seconds = tuple(float(arguments.positive("durations", each)) for each in given)
            if len(seconds) != len(surfaces):
                wanted = f"{len(surfaces)} numbers, one for each frame"
                raise ValueError(arguments.complaint("durations", given, wanted))
        self._freeze(surfaces, seconds, arguments.flag("loop", loop))
        vars(self).update(_pivots=tuple(map(pivots.get, surfaces)), _seconds=sum(seconds))

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), {"_pivots": self._pivots}

    def __len__(self) -> int:
        return len(self.frames)

    def __repr__(self) -> str:
        ending = "looping" if self.loop else "once"
        return f"<Animation: {len(self)} frames in {self._seconds:g} s, {ending}>"


def refresh_frames(animation: Animation) -> tuple[list[Art], bool]:
    """Its frames as they are now, and one answer to whether they are smooth.

    The animation keeps the result, for sprites to use until they show a frame that has changed.
    """
    arts = [art_of(frame) for frame in animation.frames]
    result = vars(animation)["_arts"] = arts, frames_are_smooth(arts)
    return result


def as_animation(name: str, art: object) -> Animation:
    if isinstance(art, Animation):
        return art
    wanted = "an Animation or a sequence of Surfaces"
    if name == "art":
        wanted = f"a Surface (see pygame.image.load), {wanted}"
    frames = arguments.several(name, art, Surface, wanted)
    if not frames:
        raise ValueError(arguments.complaint(name, art, "one Surface or more"))
    return Animation(frames)
