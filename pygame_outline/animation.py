"""`Animation`: frames and how long each is shown. Each sprite keeps its own place in one."""

from collections.abc import Iterable

from pygame import Surface

from . import arguments
from .values import Value

DEFAULT_FPS = 10


class Animation(Value):
    """An immutable timeline, shared between sprites and equal by value.

    `durations`, in seconds and one for each frame, takes the place of `fps`.
    """

    _FIELDS = ("frames", "durations", "loop")
    frames: tuple[Surface, ...]
    durations: tuple[float, ...]
    loop: bool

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

    def __len__(self) -> int:
        return len(self.frames)

    def __repr__(self) -> str:
        ending = "looping" if self.loop else "once"
        return f"<Animation: {len(self)} frames in {sum(self.durations):g} s, {ending}>"
