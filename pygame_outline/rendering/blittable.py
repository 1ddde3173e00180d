"""`Blittable`: a cached picture that the library blits itself, with no copy for the game.

A picture that is blitted often gets a run-length encoded (RLE) copy. SDL blits that several times
faster, since it skips the clear pixels and copies the others without blending them.

An encoded Surface must never reach the game. Its `copy` is encoded too, and `surfarray` and
`transform.grayscale` can crash Python on that copy.

A `Box` is (x, y, width, height).
"""

import weakref
from collections.abc import Callable, Hashable

import pygame
from pygame import Surface

from ..base.arrays import alpha_of
from ..base.rects import Box
from ..base.surfaces import view_of
from .runner import Fingerprinted, Weighed, run

# Encoding costs a few plain blits, and SDL does it again for each new target.
BLITS_TO_ENCODE = 3
# If the cache has dropped an encoded copy, it may be short of room, so the next one waits longer.
BLITS_TO_ENCODE_AGAIN = 50

# Stands for the Surface that is drawn on. None is for blits that must not be encoded.
Target = weakref.ref[Surface] | None


def target_for(surface: Surface, special_flags: int) -> Target:
    """Return a token that stands for `surface` as the destination of some blits.

    `Blittable.surface_for` takes it, to notice when the destination changes. It is a weak reference
    to `surface`, or None if these blits must not use an encoded copy. SDL's encoding suits only
    32-bit Surfaces, and blits with no `special_flags`.
    """
    return weakref.ref(surface) if surface.get_bytesize() == 4 and not special_flags else None


class Blittable:
    """A picture that is ready to be blitted at (`x`, `y`) from the top left of a sprite's image."""

    __slots__ = ("_blits", "_blits_needed", "_encoded", "_key", "_plain", "_target", "x", "y")

    def __init__(
        self, surface: Surface, box: Box, offset: tuple[int, int], key: Hashable = None
    ) -> None:
        """Make the part `box` of `surface` ready to blit.

        offset: where that part goes, measured from the top left of the sprite's image.
        key: the cache key for the encoded copy, which must be equal only for equal pixels. With
            None, the picture is never encoded.
        """
        self.x, self.y = offset
        # A subsurface can be blitted even while another thread has its parent locked.
        self._plain = surface.subsurface(box)
        self._plain.set_alpha(surface.get_alpha())
        self._key = key
        self._target: Target = None
        self._blits = 0  # in a row, onto that target
        self._blits_needed = BLITS_TO_ENCODE
        # A weak reference, so that only the cache keeps the encoded copy alive.
        self._encoded: Callable[[], Surface | None] = _nothing

    def surface_for(self, target: Target) -> Surface:
        """Return the Surface to blit: the plain picture, or an encoded copy once one is due.

        Call this once for each blit, since it counts the blits in a row onto one destination.
        `target` is a weak reference to that destination, from `target_for`, or None to rule out
        encoding.
        """
        if target is not self._target:
            self._target, self._blits = target, 0
        self._blits += 1
        if self._blits < BLITS_TO_ENCODE or target is None:
            return self._plain
        return self._encoded() or self._encode_if_due()

    def _encode_if_due(self) -> Surface:
        """Return an encoded copy if there have been enough blits, or else the plain picture.

        The copy comes from the cache, or is made and cached. This keeps a weak reference to it in
        `_encoded`, and restarts the count of blits with a higher goal, in case the cache drops it.

        A picture that has no cache key is never encoded. Nor is one with translucent pixels, and
        its `_key` is set to None so that it isn't tried again.
        """
        if self._key is None or self._blits < self._blits_needed:
            return self._plain
        source = Fingerprinted(self._plain, self._key)
        encoded: Surface | None = run(source, ((_run_length_encoded,),)).value
        if encoded is None:
            self._key = None  # it is translucent, so never try again
            return self._plain
        self._encoded = weakref.ref(encoded)
        # Count again, in case the cache drops this copy. Start high enough to keep using it.
        self._blits = BLITS_TO_ENCODE
        self._blits_needed = BLITS_TO_ENCODE_AGAIN
        return encoded


def _nothing() -> None:
    """Return None, as a dead weak reference does.

    `Blittable` uses this in place of a weak reference to its encoded copy, until it has one.
    """


def _run_length_encoded(source: Fingerprinted[Surface]) -> Weighed[Surface | None]:
    """Make an encoded copy of the Surface `source.value`. The renderer runs this and caches it.

    The result's `value` is that copy, and its `nbytes` is the copy's size. The value is None if any
    pixel is translucent, since SDL would blend an encoded one differently.
    """
    copy = source.value.copy()
    alpha = alpha_of(view_of(copy))
    if ((alpha > 0) & (alpha < 255)).any():
        return Weighed(None, 0)
    copy.set_alpha(255, pygame.RLEACCEL)
    return Weighed(copy, 4 * copy.width * copy.height)
