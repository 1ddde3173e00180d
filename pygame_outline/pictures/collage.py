"""Several sprites' pictures as one piece of art."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from pygame import Rect

from ..maths.arrays import ALPHA, Pixels, alpha_of, with_alpha
from ..maths.compose import over
from ..rects import slices
from .art import Art


class Piece(NamedTuple):
    """What a sprite shows, and where."""

    art: Art
    dimmed: Art | None  # the part of it that light acts on; None if it all stays bright
    opacity: int
    area: Rect

    def key(self, origin: Rect) -> Hashable:
        """Equal for pieces that look the same and lie the same way from `origin`."""
        dimmed = self.dimmed and self.dimmed.fingerprint
        return self.art.fingerprint, dimmed, self.area.x - origin.x, self.area.y - origin.y


class Collage(Art):
    """It is flattened only when its picture is not in the cache.

    `opacity` is that of its strongest piece. A fainter piece keeps its place in the silhouette.
    """

    def __init__(self, pieces: Sequence[Piece], dim: bool = False) -> None:
        self._pieces, self._dim = pieces, dim
        self.area = area = pieces[0].area.unionall([piece.area for piece in pieces])
        self.size = area.size
        self.opacity = max(piece.opacity for piece in pieces)
        keys = [(piece.key(area), piece.opacity / self.opacity) for piece in pieces]
        self.fingerprint = hash((dim, *keys))

    @cached_property
    def pixels(self) -> Pixels:
        return self._flattened([piece.art.pixels for piece in self._pieces])

    @cached_property
    def face(self) -> Pixels | None:
        if not self._dim and all(piece.opacity == self.opacity for piece in self._pieces):
            return None
        layers = []
        for art, dimmed, opacity, _ in self._pieces:
            pixels = art.pixels
            if self._dim:
                pixels = dimmed.pixels if dimmed else pixels & ALPHA
            layers.append(with_alpha(pixels, alpha_of(pixels) * (opacity / self.opacity)))
        return self._flattened(layers)

    @property
    def dimmed(self) -> Art:
        glows = any(piece.dimmed is not piece.art for piece in self._pieces)
        return Collage(self._pieces, dim=True) if glows else self

    def _flattened(self, layers: list[Pixels]) -> Pixels:
        canvas = np.zeros(self.size[::-1], np.uint32)
        for pixels, piece in zip(layers, self._pieces, strict=True):
            place = slices(piece.area, self.area)
            canvas[place] = over(pixels, canvas[place])
        return canvas
