"""`Art`: one of the game's Surfaces as it is at one moment. Every picture starts from one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from pygame import Surface

from ..animation import Animation
from ..maths.arrays import Pixels, alpha_of, is_hard_edged
from ..maths.smoothness import are_smooth
from ..surfaces.pixels import opacity_of, to_surface
from ..surfaces.snapshot import Snapshot
from .picture import Picture
from .runner import run

PIXELS_IN_A_BATCH = 60_000  # few enough to stay in the processor's cache


class Art(Picture):
    """The fingerprint is a hash of the pixels, so equal art shares its cached pictures."""

    lightable = _alpha_fingerprint = None
    _is_smooth: bool | None = None

    def __init__(self, surface: Surface) -> None:
        self.snapshot = snapshot = Snapshot(surface)
        self.size, self.fingerprint = snapshot.size, hash((snapshot.size, bytes(snapshot.data)))
        self.opacity = opacity_of(surface)

    @property
    def pixels(self) -> Pixels:
        return np.ndarray(self.size[::-1], np.uint32, self.snapshot.data)

    @property
    def surface(self) -> Surface:  # type: ignore[override]
        return to_surface(self.pixels)

    @property
    def is_smooth(self) -> bool:
        if self._is_smooth is None:
            self._is_smooth = _verdict_on([self]).is_smooth
        return self._is_smooth


_last_seen: WeakKeyDictionary[Surface, Art] = WeakKeyDictionary()


def art_of(surface: Surface) -> Art:
    """The Surface as it is now. Comparing it with its last snapshot is quicker than a new one."""
    art = _last_seen.get(surface)
    if art is None or not art.snapshot.matches(surface):
        art = _last_seen[surface] = Art(surface)
    return art


def batches_of(frames: Sequence[Art]) -> Iterator[Sequence[Art]]:
    """Small frames come many at a time, which saves numpy calls, and large ones singly."""
    largest = max(frame.size[0] * frame.size[1] for frame in frames)
    count = PIXELS_IN_A_BATCH // (largest + 1) + 1
    return (frames[first : first + count] for first in range(0, len(frames), count))


def joined_pixels(frames: Sequence[Art]) -> Pixels:
    """All their pixels, in one flat array."""
    return np.frombuffer(b"".join([frame.snapshot.data for frame in frames]), np.uint32)


class _Frames(NamedTuple):
    fingerprint: tuple[int, ...]
    frames: Sequence[Art]


class _Verdict(NamedTuple):
    is_smooth: bool
    fingerprints: frozenset[int]  # of the frames that were judged

    @property
    def nbytes(self) -> int:
        return 100 * len(self.fingerprints)


def is_smooth_in(animation: Animation, shown: Art, frames: Sequence[Art] = ()) -> bool:
    """One answer for all of an animation's frames, until the one `shown` has been drawn on.

    `frames` is all of them as they are now, if the caller has that already.
    """
    verdict: _Verdict | None = animation._smoothness
    if verdict is None or shown.fingerprint not in verdict.fingerprints:
        verdict = _verdict_on(frames or [art_of(frame) for frame in animation.frames])
        vars(animation)["_smoothness"] = verdict
    return verdict.is_smooth


def _verdict_on(frames: Sequence[Art]) -> _Verdict:
    fingerprints = tuple([frame.fingerprint for frame in frames])
    verdict: _Verdict = run(_Frames(fingerprints, frames), ((_judge, None),))
    return verdict


def _judge(source: _Frames, _: None) -> _Verdict:
    frames, fingerprints = source.frames, frozenset(source.fingerprint)
    # Most pixel art has hard edges alone, which one pass over many small frames shows soonest.
    if all(is_hard_edged(alpha_of(joined_pixels(batch))) for batch in batches_of(frames)):
        return _Verdict(False, fingerprints)
    return _Verdict(are_smooth(frame.pixels for frame in frames), fingerprints)
