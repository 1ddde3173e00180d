"""Several sprites' pictures as one piece of art, or seen through each other."""

from collections.abc import Hashable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface

from ..base.arrays import ALPHA, Pixels, alpha_of, with_alpha
from ..base.rects import Box, slices, union_of
from ..base.surfaces import to_surface, view_of
from ..outlines.body_rules import HALF_OPAQUE
from ..outlines.compose import over
from .picture import Picture, picture_from
from .runner import quick


class Piece(NamedTuple):
    """What a sprite shows, and where."""

    fingerprint: Hashable  # equal for equal pictures
    picture: Picture
    lit: bool
    opacity: int
    area: Rect

    def seen_from(self, origin: Rect) -> Hashable:
        """A key that is equal for pieces with the same picture, at the same place from `origin`."""
        return self.fingerprint, self.lit, self.area.x - origin.x, self.area.y - origin.y

    def visible_area(self) -> Rect:
        """Where in the world its pixels that aren't clear lie."""
        return Rect(self.picture.visible_box).move(self.area.topleft)


class Collage:
    """Pieces on a canvas that covers at least `area`. `opacity` is its strongest piece's."""

    def __init__(self, pieces: Sequence[Piece], area: Rect) -> None:
        self.pieces = pieces
        self.area = area = area.unionall([piece.area for piece in pieces])
        self.opacity = opacity = max([piece.opacity for piece in pieces])
        layout = [(piece.seen_from(area), piece.opacity / opacity) for piece in pieces]
        self.fingerprint = area.size, *layout

    def visible_box(self) -> Box:
        """The part of the canvas that anything shows on."""
        visible = union_of([piece.visible_area() for piece in self.pieces])
        if not visible:
            return 0, 0, 0, 0
        return tuple(visible.move(-self.area.x, -self.area.y))


@quick
def flatten(collage: Collage, for_light: bool) -> Picture:
    pieces = collage.pieces
    lightable = None
    layers = [piece.picture.pixels for piece in pieces]
    if for_light and not all(piece.lit and piece.picture.lightable is None for piece in pieces):
        lightable = _stacked(collage, [_lightable(piece) for piece in pieces], faded=True)
    picture = picture_from(_stacked(collage, layers, faded=True), lightable)
    if any(piece.opacity != collage.opacity for piece in pieces):  # a faint one is outlined too
        picture.silhouette = _stacked(collage, layers, faded=False)
    return picture


def _stacked(collage: Collage, layers: list[Pixels], *, faded: bool) -> Pixels:
    canvas = np.zeros(collage.area.size[::-1], np.uint32)
    for pixels, piece in zip(layers, collage.pieces, strict=True):
        visible = piece.visible_area()
        pixels = pixels[slices(visible, piece.area)]
        if faded and piece.opacity != collage.opacity:
            pixels = with_alpha(pixels, alpha_of(pixels) * (piece.opacity / collage.opacity))
        place = slices(visible, collage.area)
        canvas[place] = over(pixels, canvas[place])
    return canvas


def _lightable(piece: Piece) -> Pixels:
    picture = piece.picture
    return view_of(picture.lightable or picture.surface) if piece.lit else picture.pixels & ALPHA


def see_through(layers: Sequence[Picture], area: Rect, covers: Sequence[Piece]) -> Surface:
    """An x-ray's picture: its layers, kept only where something covers them.

    The layers, the top one first, all lie on `area` of the world.
    """
    pixels = reduce(over, [layer.pixels for layer in layers])
    uncovered = np.ones(pixels.shape, np.float32)
    for cover in covers:
        part = area.clip(cover.area)
        hides = alpha_of(cover.picture.pixels[slices(part, cover.area)]) >= HALF_OPAQUE
        uncovered[slices(part, area)] *= 1 - hides * np.float32(cover.opacity / 255)
    return to_surface(with_alpha(pixels, alpha_of(pixels) * (1 - uncovered)))
