"""The stages that measure a picture's silhouette and paint its rings."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from ..limits import check_picture_size
from ..maths import paint
from ..maths.arrays import Pixels, alpha_of, padded
from ..maths.body import REACH_STEP, Body
from ..maths.compose import Painting
from ..maths.pipeline import Silhouette, padding_for, plain_ring
from ..maths.smoothness import is_smooth
from ..maths.stroke import Stroke
from ..surfaces.pixels import view_of
from .picture import Picture, picture_from
from .runner import run, store


class RingSettings(NamedTuple):
    strokes: tuple[Stroke, ...]
    show_art: bool
    # 0 for pixel art. For smooth art, the size of one of its pixels in this picture. None leaves
    # it to the picture itself.
    grain: int | None
    for_light: bool  # whether the result will be lit, and so needs `Picture.lightable`
    is_slanted: bool = False  # whether the art has been turned already


class Fill(NamedTuple):
    stroke: Stroke  # for its paint
    grain: int
    padding: int


class _Shape(NamedTuple):
    """A picture known by its alpha alone, so that recolouring it does not measure it again."""

    fingerprint: Hashable
    picture: Picture


def paint_rings(art: Picture, rings: RingSettings) -> Picture:
    painting, lightable = paintings(art, rings)
    return picture_from(painting.pixels, lightable)


def paintings(art: Picture, rings: RingSettings) -> tuple[Painting, Pixels | None]:
    """The art with its rings, and the pixels for `Picture.lightable`."""
    painting = _painted(art, art.pixels, rings)
    if not rings.for_light or (art.lightable is None and all(each.lit for each in rings.strokes)):
        return painting, None
    strokes = tuple(each if each.lit else each.blackened() for each in rings.strokes)
    pixels = view_of(art.lightable or art.surface)
    return painting, _painted(art, pixels, rings._replace(strokes=strokes)).pixels


def fill_body(art: Picture, fill: Fill) -> Picture:
    """The body in one paint, with no rings, for an x-ray."""
    body = Body(padded(alpha_of(art.pixels), 1), 1, None, True, fill.grain)
    filled = paint.whole_body(art.pixels, body, fill.stroke)
    return picture_from(padded(filled[1:-1, 1:-1], fill.padding))


def _painted(art: Picture, pixels: Pixels, rings: RingSettings) -> Painting:
    strokes, show_art, grain, _, is_slanted = rings
    if not strokes:
        return Painting(pixels if show_art else pixels * 0)
    height, width = pixels.shape
    padding = padding_for(strokes)
    check_picture_size("the outlined picture", width + 2 * padding, height + 2 * padding)
    may_be_plain = show_art and not grain and art.silhouette is None
    if may_be_plain and (ringed := plain_ring(pixels, strokes)) is not None:
        return Painting(ringed)

    # The margin grows in steps, so that one measurement serves a pulse's many thicknesses.
    margin = math.ceil(padding / REACH_STEP) * REACH_STEP
    shape, stages = _Shape(("alpha", art.alpha_fingerprint), art), ((_measure, (margin, grain)),)
    # Silhouettes are large. One kept for each angle would crowd out the finished pictures.
    silhouette: Silhouette = run(shape, stages, briefly=is_slanted)
    size_before = silhouette.nbytes
    painting = silhouette.paint(pixels, strokes, show_art)
    if silhouette.nbytes != size_before:  # these strokes needed a new distance field
        store(shape, stages, silhouette)
    return painting


def _measure(shape: _Shape, settings: tuple[int, int | None]) -> Silhouette:
    pixels, (margin, grain) = shape.picture.pixels_to_measure, settings
    return Silhouette(alpha_of(pixels), margin, int(is_smooth(pixels)) if grain is None else grain)
