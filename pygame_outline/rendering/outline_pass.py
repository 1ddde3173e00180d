"""The stages that measure a picture's silhouette and paint its rings."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..base.arrays import ALPHA, RGB, alpha_of, padded
from ..base.surfaces import view_of
from ..limits import MAX_THICKNESS, check_picture_size
from ..outlines import coloring as paint
from ..outlines.body import REACH_STEP, Body
from ..outlines.compose import Painting
from ..outlines.pipeline import Silhouette, padding_for, plain_ring
from ..outlines.scaled_outline import Stroke
from ..outlines.scaling import UNSCALED, Ring, Scale, strokes_at
from .picture import Picture, picture_from
from .runner import Fingerprinted, run, store


class RingSettings(NamedTuple):
    strokes: tuple[Stroke, ...]
    padding: int  # that they add to the picture
    show_art: bool
    # 0 for pixel art. For smooth art, the size of one of its pixels in this picture. None leaves
    # it to the picture itself.
    grain: int | None
    for_light: bool  # whether the result will be lit, and so needs `Picture.lightable`
    is_slanted: bool  # whether the art has been turned already


class Fill(NamedTuple):
    stroke: Stroke  # for its paint
    grain: int
    padding: int


@lru_cache(64)
def ring_settings(
    rings: tuple[Ring, ...],
    show_art: bool,
    for_light: bool,
    scale: Scale = UNSCALED,
    grain: int | None = None,
    is_slanted: bool = False,
) -> RingSettings:
    strokes = checked_strokes(rings, scale)
    return RingSettings(strokes, padding_for(strokes), show_art, grain, for_light, is_slanted)


def checked_strokes(rings: tuple[Ring, ...], scale: Scale) -> tuple[Stroke, ...]:
    for ring in rings:
        zoom = scale.soft_art_pixel if ring.softness else scale.art_pixel
        length = max(ring.thickness, ring.gap) * zoom / scale.screen_pixel
        if length > MAX_THICKNESS and not ring.in_screen_units:
            raise ValueError(
                f"the zoom takes the outline's thickness or gap to {length:.0f} pixels; "
                f"the limit is {MAX_THICKNESS}"
            )
    return strokes_at(rings, scale)


def paint_rings(art: Picture, rings: RingSettings) -> Picture:
    pixels = painted(art, rings).pixels
    return picture_from(*pixels) if pixels.ndim == 3 else picture_from(pixels)


def painted(art: Picture, rings: RingSettings) -> Painting:
    """The art with its rings. Where it needs a `Picture.lightable`, it is a pile of two planes."""
    strokes, padding, show_art, grain, for_light, is_slanted = rings
    pixels = art.pixels
    height, width = pixels.shape
    has_unlit_ring = for_light and not all(stroke.lit for stroke in strokes)
    if has_unlit_ring or (for_light and art.lightable is not None):
        pixels = np.array([pixels, view_of(art.lightable or art.surface)])
    if not strokes:
        return Painting(pixels if show_art else pixels * 0)
    check_picture_size("the outlined picture", width + 2 * padding, height + 2 * padding)
    may_be_plain = show_art and not grain and art.silhouette is None
    if may_be_plain and (ringed := plain_ring(pixels, strokes)) is not None:
        if has_unlit_ring:
            is_ring = padded(pixels[1], padding) <= RGB
            ringed[1][is_ring] &= ALPHA
        return Painting(ringed)

    # The margin grows in steps, so that one measurement serves a pulse's many thicknesses.
    margin = math.ceil(padding / REACH_STEP) * REACH_STEP
    # The art is known by its alpha alone, so that recolouring it does not measure it again.
    shape = Fingerprinted(art, ("alpha", art.alpha_fingerprint))
    stages = ((_measure, (margin, int(art.is_smooth) if grain is None else grain)),)
    # Silhouettes are large. One kept for each angle would crowd out the finished pictures.
    silhouette: Silhouette = run(shape, stages, "briefly" if is_slanted else "if used")
    size_before = silhouette.nbytes
    painting = silhouette.paint(pixels, strokes, show_art)
    if silhouette.nbytes != size_before:  # these strokes needed a new distance field
        store(shape, stages, silhouette)
    return painting


def fill_body(art: Picture, fill: Fill) -> Picture:
    """The body in one paint, with no rings, for an x-ray."""
    body = Body(padded(alpha_of(art.pixels), 1), 1, None, True, fill.grain)
    filled = paint.whole_body(art.pixels, body, fill.stroke)
    return picture_from(padded(filled[1:-1, 1:-1], fill.padding))


def _measure(shape: Fingerprinted[Picture], settings: tuple[int, int]) -> Silhouette:
    margin, grain = settings
    return Silhouette(alpha_of(shape.value.pixels_to_measure), margin, grain)
