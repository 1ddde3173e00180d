"""The stages that measure a picture's silhouette and paint its rings."""

import math
from functools import lru_cache
from typing import NamedTuple

from ..limits import MAX_THICKNESS, check_picture_size
from ..maths import paint
from ..maths.arrays import Pixels, alpha_of, padded
from ..maths.body import REACH_STEP, Body
from ..maths.compose import Painting
from ..maths.pipeline import Silhouette, padding_for, plain_ring
from ..maths.ring import UNSCALED, Ring, Scale, strokes_at
from ..maths.smoothness import is_smooth
from ..maths.stroke import Stroke
from ..surfaces.pixels import view_of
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
    painting, lightable = paint_with_lightable(art, rings)
    return picture_from(painting.pixels, lightable)


def paint_with_lightable(art: Picture, rings: RingSettings) -> tuple[Painting, Pixels | None]:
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
    strokes, padding, show_art, grain, _, is_slanted = rings
    if not strokes:
        return Painting(pixels if show_art else pixels * 0)
    height, width = pixels.shape
    check_picture_size("the outlined picture", width + 2 * padding, height + 2 * padding)
    may_be_plain = show_art and not grain and art.silhouette is None
    if may_be_plain and (ringed := plain_ring(pixels, strokes)) is not None:
        return Painting(ringed)

    # The margin grows in steps, so that one measurement serves a pulse's many thicknesses.
    margin = math.ceil(padding / REACH_STEP) * REACH_STEP
    # The art is known by its alpha alone, so that recolouring it does not measure it again.
    shape = Fingerprinted(art, ("alpha", art.alpha_fingerprint))
    stages = ((_measure, (margin, grain)),)
    # Silhouettes are large. One kept for each angle would crowd out the finished pictures.
    silhouette: Silhouette = run(shape, stages, "briefly" if is_slanted else "if used")
    size_before = silhouette.nbytes
    painting = silhouette.paint(pixels, strokes, show_art)
    if silhouette.nbytes != size_before:  # these strokes needed a new distance field
        store(shape, stages, silhouette)
    return painting


def _measure(shape: Fingerprinted[Picture], settings: tuple[int, int | None]) -> Silhouette:
    pixels, (margin, grain) = shape.value.pixels_to_measure, settings
    return Silhouette(alpha_of(pixels), margin, int(is_smooth(pixels)) if grain is None else grain)
