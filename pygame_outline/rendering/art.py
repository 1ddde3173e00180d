"""`Art`: one of the game's Surfaces as it is at one moment. Every picture starts from one.

Art is *smooth* if it is anti-aliased. Otherwise it is pixel art.

A *stage* is one step of the renderer: a tuple of a pure function and its settings, which is run as
`function(input, *settings)` and whose result can be cached. A stage's input needs a *fingerprint*,
which stands for it in cache keys. `Fingerprinted` gives any `value` one, and `Weighed` gives a
result's `value` a size in bytes, for the cache.
"""

from collections.abc import Sequence

from pygame import Surface

from ..base.arrays import RGB, Pixels, box_round
from ..base.lazy import lazy
from ..base.rects import Box
from ..base.snapshot import Snapshot, until_changed
from ..base.surfaces import to_surface
from ..outlines.smoothness import are_smooth
from .picture import Picture
from .runner import Fingerprinted, Weighed, run


class Art(Picture):
    """An unchanging copy of one of the game's Surfaces, as input for the renderer's stages.

    `fingerprint` is a hash of the pixels, so equal art shares its cached pictures. `opacity` is the
    Surface's `set_alpha` value. `snapshot` can tell whether the Surface has changed since.
    """

    lightable = None

    def __init__(self, surface: Surface) -> None:
        self.snapshot = snapshot = Snapshot(surface)
        self.size, self.opacity = snapshot.size, snapshot.opacity
        self.fingerprint = snapshot.fingerprint

    @property
    def pixels(self) -> Pixels:
        return self.snapshot.pixels

    @property
    def surface(self) -> Surface:  # type: ignore[override]
        return to_surface(self.pixels)

    # These two are cached by the fingerprint, for games that make a new Surface at every tick.

    @lazy
    def is_smooth(self) -> bool:
        return frames_are_smooth([self])

    @lazy
    def visible_box(self) -> Box:
        box: Weighed[Box] = run(self, ((_weighed_visible_box,),))
        return box.value


def _weighed_visible_box(art: Art) -> Weighed[Box]:
    """The stage that finds the box, (x, y, width, height), round `art`'s visible pixels."""
    return Weighed(box_round(art.pixels > RGB), 0)


# `art_of(surface)` returns the Surface's `Art`, which is the same object until the Surface changes.
art_of = until_changed(Art)


def frames_are_smooth(frames: Sequence[Art]) -> bool:
    """Whether `frames`, judged together, are anti-aliased art. The answer is cached."""
    source = Fingerprinted(frames, tuple([frame.fingerprint for frame in frames]))
    verdict: Weighed[bool] = run(source, ((_judge,),))
    return verdict.value


def _judge(source: Fingerprinted[Sequence[Art]]) -> Weighed[bool]:
    """The stage that decides whether the frames in `source.value`, together, are anti-aliased."""
    is_smooth = are_smooth(frame.pixels for frame in source.value)
    return Weighed(is_smooth, 50 * len(source.value))  # about how many bytes its cache key takes
