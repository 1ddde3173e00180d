"""What a picture is made from, and the copies of its pictures that the game is given.

Pictures are keyed by the art's pixels, so equal art shares them. The copies are kept for each
Surface, so drawing on one reaches only those who hold that very Surface.
"""

from functools import cached_property
from itertools import count
from weakref import ref

import numpy as np
from pygame import Surface

from ..maths.arrays import Pixels
from ..maths.smoothness import is_smooth
from ..surfaces.encoded import EncodedSurface
from ..surfaces.snapshot import Snapshot
from .picture import Picture, picture_cache

MOST_COPIES = 8  # for one Surface. Another is quick to make, so a pulse or a spin keeps no more.

now = count().__next__  # orders two events: a look at a Surface, and a chance to draw on it


class Art:
    """Pixels that don't change. Equal fingerprints mean equal art."""

    fingerprint: int
    size: tuple[int, int]

    @property
    def pixels(self) -> Pixels:
        raise NotImplementedError

    @property
    def face(self) -> Pixels | None:
        """What is shown inside the outline, where that is not `pixels`."""
        return None

    @property
    def dimmed(self) -> "Art":
        """The art, with black wherever light must not act."""
        return self

    @cached_property
    def is_smooth(self) -> bool:
        return is_smooth(self.pixels)

    def kept_copy(self, look_key: int) -> EncodedSurface | None:
        return None

    def new_copy(self, look_key: int, picture: Picture) -> Surface:
        """One of its pictures, for the game."""
        return picture.surface.copy()


class Frame(Art):
    """A Surface as it was last seen."""

    checked = 0  # when it was last compared with the Surface
    _key: tuple[str, ref[Surface]] | None = None  # in the cache, if it is kept
    _largest_copy = _counted = 0

    def __init__(self, surface: Surface) -> None:
        self.snapshot = snapshot = Snapshot(surface)
        self.size, self.fingerprint = snapshot.size, hash((snapshot.size, snapshot.data))
        self._copies: dict[int, EncodedSurface] = {}

    @cached_property
    def pixels(self) -> Pixels:
        return np.ndarray(self.size[::-1], np.uint32, self.snapshot.data)

    def kept_copy(self, look_key: int) -> EncodedSurface | None:
        copy = self._copies.get(look_key)
        if copy is not None:
            picture_cache.hits += 1
            if picture_cache.has_evicted:  # the picture costs more to make, so it must look used
                picture_cache.get((self.fingerprint, look_key))
        return copy

    def new_copy(self, look_key: int, picture: Picture) -> Surface:
        if self._key is None:
            return picture.surface.copy()
        copies = self._copies
        copy = copies[look_key] = EncodedSurface.copy_of(picture.pixels)
        if len(copies) > MOST_COPIES:
            del copies[next(iter(copies))]
        self._largest_copy = max(self._largest_copy, picture.pixels.nbytes)
        # A copy has its pixels, a second set to compare them with, and SDL's encoding.
        size = len(copies) * (3 * self._largest_copy + 512)
        if size > self._counted:
            self._counted = size
            picture_cache.put(self._key, self, self.snapshot.nbytes + size)
        return copy

    def keep(self, surface: Surface) -> None:
        while _dead:
            picture_cache.discard(("frames", _dead.pop()))
        self._key = "frames", ref(surface, _dead.append)
        picture_cache.put(self._key, self, self.snapshot.nbytes)


_seen: set[ref[Surface]] = set()
_dead: list[ref[Surface]] = []  # the collector may run while the cache is locked, so these wait


def frame_of(surface: Surface, since: int | None = None) -> Frame:
    """The Surface as it is now, or as it was seen at some time after `since`."""
    frame: Frame | None = picture_cache.get(("frames", ref(surface)))
    if frame is not None and since is not None and frame.checked > since:
        return frame
    if frame is None or not frame.snapshot.matches(surface):
        frame = Frame(surface)
        # Games make many Surfaces that are shown once, so one is kept from its second sighting.
        if ref(surface) in _seen:
            frame.keep(surface)
        else:
            expect_again(surface)
    frame.checked = now()
    return frame


def ready_copy(surface: Surface, since: int, look_key: int) -> Surface | None:
    """The fast path of an animation: a frame's image, if it needs no work at all."""
    frame = picture_cache.get(("frames", ref(surface)))
    if frame is None or frame.checked <= since or surface.get_alpha() != 255:
        return None
    copy: EncodedSurface | None = frame.kept_copy(look_key)
    return copy if copy is not None and not copy._uses_to_go else None


def expect_again(surface: Surface) -> None:
    """Say that a Surface will be shown more than once, as the frames of an animation are."""
    _seen.add(ref(surface, _seen.discard))
