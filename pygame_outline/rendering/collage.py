"""Combines several sprites' pictures: into one for a group to outline, or for an x-ray.

A *piece* is one sprite's picture, with its opacity and its place in the world. A *collage* is
several pieces on one *canvas*, which is a rect that holds them all. An *x-ray* shows a sprite's
outline or silhouette where other sprites, its *covers*, hide that sprite.
"""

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
    """One sprite's picture, and its place in the world.

    fingerprint: a cache key that is equal for equal pictures.
    lit: False if light must leave the whole picture bright.
    opacity: from 0 to 255. It hasn't been applied to `picture`.
    area: the rect of the world that `picture` covers.
    """

    fingerprint: Hashable
    picture: Picture
    lit: bool
    opacity: int
    area: Rect

    def seen_from(self, origin: Rect) -> Hashable:
        """Return a cache key for how this piece looks within the world rect `origin`.

        The key has the picture's fingerprint, `lit`, and the piece's offset from `origin`'s top
        left. So it stays the same when the piece and `origin` move together.
        """
        return self.fingerprint, self.lit, self.area.x - origin.x, self.area.y - origin.y

    def visible_area(self) -> Rect:
        """Return the bounding box, in the world, of the picture's pixels that aren't clear."""
        return Rect(self.picture.visible_box).move(self.area.topleft)


class Collage:
    """Several `pieces`, the bottom one first, laid out on one canvas. `flatten` draws it.

    `area` is the canvas's rect in the world: the `area` given, grown to hold every piece. `opacity`
    is the greatest of the pieces' opacities, and is left for the caller to apply to the result.
    """

    def __init__(self, pieces: Sequence[Piece], area: Rect) -> None:
        self.pieces = pieces
        self.area = area = area.unionall([piece.area for piece in pieces])
        self.opacity = opacity = max([piece.opacity for piece in pieces])
        layout = [(piece.seen_from(area), piece.opacity / opacity) for piece in pieces]
        self.fingerprint = area.size, *layout

    def visible_box(self) -> Box:
        """Return the bounding box of all pixels that aren't clear, from the canvas's top left."""
        visible = union_of([piece.visible_area() for piece in self.pieces])
        if not visible:
            return 0, 0, 0, 0
        return tuple(visible.move(-self.area.x, -self.area.y))


@quick
def flatten(collage: Collage, for_light: bool) -> Picture:
    """Draw a collage's pieces as one picture of its canvas's size.

    Each piece is faded by its opacity divided by the greatest piece's, so the caller must still
    apply `collage.opacity`. If the opacities differ, the result's `silhouette` holds the pieces
    unfaded, so that a faint piece is outlined too.

    `for_light` says that the picture will be lit. If some part must then stay bright, the result
    has a `lightable`: a copy that is black in that part. Otherwise its `lightable` is None.
    """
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
    """Alpha-blend `layers` into one array of the size of `collage`'s canvas, and return that.

    `layers[i]` is the pixels to draw at the place of `collage.pieces[i]`, the bottom one first. If
    `faded`, each layer's alpha is multiplied by its piece's opacity, divided by the greatest
    opacity of any piece.
    """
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
    """Return a piece's pixels, but black wherever light must not act on them."""
    picture = piece.picture
    return view_of(picture.lightable or picture.surface) if piece.lit else picture.pixels & ALPHA


def see_through(layers: Sequence[Picture], area: Rect, covers: Sequence[Piece]) -> Surface:
    """Return an x-ray's image: `layers` composited, and erased wherever no cover hides them.

    layers: the pictures of the x-ray's outline and fill, the top one first.
    area: the rect of the world that each layer covers.
    covers: the sprites in front. Only their pixels that are at least half opaque hide anything, and
        the x-ray shows as strongly there as the cover's `opacity`.
    """
    pixels = reduce(over, [layer.pixels for layer in layers])
    uncovered = np.ones(pixels.shape, np.float32)
    for cover in covers:
        part = area.clip(cover.area)
        hides = alpha_of(cover.picture.pixels[slices(part, cover.area)]) >= HALF_OPAQUE
        uncovered[slices(part, area)] *= 1 - hides * np.float32(cover.opacity / 255)
    return to_surface(with_alpha(pixels, alpha_of(pixels) * (1 - uncovered)))
