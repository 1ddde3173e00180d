"""Several sprites' pictures as one piece of art."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface

from ..maths.arrays import ALPHA, Pixels, alpha_of, with_alpha
from ..maths.compose import over
from ..rects import slices
from ..surfaces.pixels import to_surface, view_of
from .picture import Picture


class Piece(NamedTuple):
    """What a sprite shows, and where."""

    fingerprint: Hashable  # equal for equal pictures
    picture: Picture
    lit: bool
    opacity: int
    area: Rect

    def seen_from(self, origin: Rect) -> Hashable:
        """Equal for pieces that have the same picture and lie the same way from `origin`."""
        return self.fingerprint, self.lit, self.area.x - origin.x, self.area.y - origin.y


class Collage(Picture):
    """It is flattened only when its outlined picture is not in the cache.

    `opacity` is that of its strongest piece. A fainter piece keeps its place in the silhouette.
    """

    _alpha_fingerprint = None

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = pieces
        self.area = area = pieces[0].area.unionall([piece.area for piece in pieces])
        self.opacity = max(piece.opacity for piece in pieces)
        self.fingerprint = tuple(
            [(piece.seen_from(area), piece.opacity / self.opacity) for piece in pieces]
        )

    @cached_property
    def surface(self) -> Surface:  # type: ignore[override]
        return self._faded_and_flattened([piece.picture.pixels for piece in self._pieces])

    @cached_property
    def lightable(self) -> Surface | None:  # type: ignore[override]
        if all(piece.lit and piece.picture.lightable is None for piece in self._pieces):
            return None
        return self._faded_and_flattened([_lightable(piece) for piece in self._pieces])

    @cached_property
    def silhouette(self) -> Pixels | None:
        if all(piece.opacity == self.opacity for piece in self._pieces):
            return None
        return self._flattened([piece.picture.pixels for piece in self._pieces])

    def _faded_and_flattened(self, layers: list[Pixels]) -> Surface:
        for index, piece in enumerate(self._pieces):
            if piece.opacity != self.opacity:
                alpha = alpha_of(layers[index]) * (piece.opacity / self.opacity)
                layers[index] = with_alpha(layers[index], alpha)
        return to_surface(self._flattened(layers))

    def _flattened(self, layers: list[Pixels]) -> Pixels:
        canvas = np.zeros(self.area.size[::-1], np.uint32)
        for pixels, piece in zip(layers, self._pieces, strict=True):
            place = slices(piece.area, self.area)
            canvas[place] = over(pixels, canvas[place])
        return canvas


def _lightable(piece: Piece) -> Pixels:
    picture = piece.picture
    return view_of(picture.lightable or picture.surface) if piece.lit else picture.pixels & ALPHA
