"""`Blittable`: a cached picture that the library blits itself, with no copy for the game.

A picture that is blitted often gets a run-length encoded (RLE) copy. SDL blits that several times
faster, since it skips the clear pixels and copies the others without blending them.

An encoded Surface must never reach the game. Its `copy` is encoded too, and `surfarray` and
`transform.grayscale` can crash Python on that copy.
"""

import weakref
from collections.abc import Hashable

import pygame
from pygame import Surface

from ..base.arrays import alpha_of
from ..base.rects import Box
from .picture import Picture
from .runner import Fingerprinted, Weighed, run

# Encoding costs about two plain blits, and SDL does it again for each new target.
BLITS_TO_ENCODE = 3

# Stands for the Surface that is drawn on. None is for blits that must not be encoded.
Target = weakref.ref[Surface] | None


def target_for(surface: Surface, special_flags: int) -> Target:
    """The `Target` for blits onto `surface`. SDL's encoding suits only plain 32-bit blits."""
    return weakref.ref(surface) if surface.get_bytesize() == 4 and not special_flags else None


class Blittable:
    """The part `box` of a picture, which is to be blitted at `offset` from a sprite's corner.

    `key` is equal for equal pictures. It is None for a picture that is lit or faded, and so will
    not be seen again.
    """

    __slots__ = ("_box", "_encoded", "_key", "_picture", "_plain", "x", "y")

    def __init__(self, picture: Picture, key: Hashable, box: Box, offset: tuple[int, int]) -> None:
        self._picture, self._key, self._box = picture, key, box
        self.x, self.y = offset
        # A subsurface can be blitted even while another thread has its parent locked.
        self._plain = picture.surface.subsurface(box)
        self._encoded: Surface | None = None
        if key is None:
            self._plain.set_alpha(picture.surface.get_alpha())
            self._encoded = self._plain

    def surface_for(self, target: Target) -> Surface:
        """Count one blit onto `target`, and return the Surface that is quickest for it."""
        picture = self._picture
        if picture.last_target is not target or target is None:
            picture.last_target, picture.blits = target, 1
            return self._plain
        if picture.blits < BLITS_TO_ENCODE:
            picture.blits += 1
            if picture.blits < BLITS_TO_ENCODE:
                return self._plain
        if self._encoded is None:
            encoding = ((_run_length_encoded, self._box),)
            encoded: Weighed[Surface | None] = run(Fingerprinted(picture, self._key), encoding)
            self._encoded = encoded.value or self._plain
        return self._encoded


def _run_length_encoded(source: Fingerprinted[Picture], box: Box) -> Weighed[Surface | None]:
    """The stage that encodes a copy of the part `box` of a picture.

    The result holds None if any pixel is translucent, since SDL would blend that differently.
    """
    alpha = alpha_of(source.value.pixels)
    if ((alpha > 0) & (alpha < 255)).any():
        return Weighed(None, 0)
    encoded = source.value.surface.subsurface(box).copy()
    encoded.set_alpha(255, pygame.RLEACCEL)
    return Weighed(encoded, 4 * encoded.width * encoded.height)
