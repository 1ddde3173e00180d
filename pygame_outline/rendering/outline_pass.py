"""The stages that measure a picture's silhouette and paint its outlines.

A *stage* is one step of the renderer: a tuple of a pure function and its settings, which is run as
`function(input, *settings)` and whose result can be cached. An *outline pass* is the settings of
the stage that draws outlines. Its *padding* is the pixels that the outlines add to each side of the
picture.

A `Scale` says how far the picture has been zoomed, and a `ScaledOutline` is an `Outline` with its
lengths in that picture's pixels. A picture's `grain` is 0 for pixel art. For smooth (anti-aliased)
art, it is how many of the picture's pixels one pixel of the art spans. A picture's `lightable` is
the copy of it that light acts on, which is black wherever the picture stays bright.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..base.arrays import ALPHA, alpha_of, padded
from ..base.surfaces import view_of
from ..limits import MAX_THICKNESS, check_picture_size
from ..outlines import coloring
from ..outlines.body import REACH_STEP, Body
from ..outlines.compose import Painting
from ..outlines.outline import Outline
from ..outlines.pipeline import MeasuredArt, padding_for, plain_outline
from ..outlines.scaled_outline import ScaledOutline
from ..outlines.scaling import UNSCALED, Scale, scaled_outlines
from .picture import Picture, picture_from
from .runner import Fingerprinted, run, store


class OutlinePass(NamedTuple):
    """The settings of the stage that draws outlines.

    outlines: the outlines to draw, the top one first.
    padding: the pixels that they add to each side of the picture.
    show_art: False draws the outlines alone.
    grain: the picture's grain, or None to have it judged from the picture's own pixels.
    for_light: whether the result will be lit, and so needs a `Picture.lightable`.
    is_slanted: whether the art has already been turned, by an angle that is no multiple of 90.
    has_direction: whether any outline is on only some edges, or has a paint that runs one way.
    """

    outlines: tuple[ScaledOutline, ...]
    padding: int
    show_art: bool
    grain: int | None
    for_light: bool
    is_slanted: bool
    has_direction: bool


@lru_cache(64)
def outline_pass_for(
    outlines: tuple[Outline, ...],
    show_art: bool,
    for_light: bool,
    scale: Scale = UNSCALED,
    grain: int | None = None,
    is_slanted: bool = False,
) -> OutlinePass:
    """Return the `OutlinePass` that draws `outlines` on a picture that is zoomed by `scale`.

    show_art: False draws the outlines alone.
    for_light: whether the result will be lit, and so needs a `lightable`.
    grain: the picture's grain, or None to have it judged from the picture's own pixels.
    is_slanted: whether the art has already been turned, by an angle that is no multiple of 90.

    The result holds those four settings, the scaled outlines, their padding, and whether any of
    them faces one way on screen. An outline that the zoom makes too thick raises ValueError.
    """
    scaled = scaled_within_limits(outlines, scale)
    has_direction = any(outline._has_direction for outline in outlines)
    padding = padding_for(scaled)
    return OutlinePass(scaled, padding, show_art, grain, for_light, is_slanted, has_direction)


def scaled_within_limits(outlines: tuple[Outline, ...], scale: Scale) -> tuple[ScaledOutline, ...]:
    """Return `outlines` with their lengths converted to the pixels of a picture at `scale`.

    Raise ValueError if the zoom takes a thickness or a gap past 1024 screen pixels. An outline with
    `units="screen"` doesn't grow with the zoom, so it is never refused.
    """
    for outline in outlines:
        zoom = scale.soft_art_pixel if outline.softness else scale.art_pixel
        length = max(outline.thickness, outline.gap) * zoom / scale.screen_pixel
        if length > MAX_THICKNESS and outline.units == "art":
            raise ValueError(
                f"the zoom takes the outline's thickness or gap to {length:.0f} pixels; "
                f"the limit is {MAX_THICKNESS}"
            )
    return scaled_outlines(outlines, scale)


def draw_outlines(art: Picture, outline_pass: OutlinePass) -> Picture:
    """The stage that adds outlines to `art`. The picture grows by their padding on each side.

    If `outline_pass.show_art` is False, the result has the outlines alone. It has a `lightable`
    only if it will be lit and a part of it must stay bright.
    """
    pixels = painted(art, outline_pass).pixels
    return picture_from(*pixels) if pixels.ndim == 3 else picture_from(pixels)


def painted(art: Picture, outline_pass: OutlinePass) -> Painting:
    """Draw `outline_pass`'s outlines round `art`, and return the result as arrays.

    The result's `pixels` is the outlined picture. If that will be lit and a part of it must stay
    bright, `pixels` is a stack of two arrays: the whole picture, and then its `lightable`. The
    result's `art` is what is left of the art, or None if no outline covers or erases any of it.
    """
    outlines, padding, show_art, grain, for_light, is_slanted, _ = outline_pass
    pixels = art.pixels
    height, width = pixels.shape
    has_unlit_outline = for_light and not all(outline.lit for outline in outlines)
    if has_unlit_outline or (for_light and art.lightable is not None):
        pixels = np.array([pixels, view_of(art.lightable or art.surface)])
    if not outlines:
        return Painting(pixels if show_art else pixels * 0)
    check_picture_size("the outlined picture", width + 2 * padding, height + 2 * padding)
    may_be_plain = show_art and not grain and art.silhouette is None
    if may_be_plain and (outlined := plain_outline(pixels, outlines)) is not None:
        if has_unlit_outline:  # make it black in the plane that light acts on, so it stays bright
            lightable = outlined[1]
            lightable[alpha_of(padded(pixels[1], padding)) == 0] &= ALPHA
        return Painting(outlined)

    # The margin grows in steps, so that one measurement serves a pulse's many thicknesses.
    margin = math.ceil(padding / REACH_STEP) * REACH_STEP
    # The art is known by its alpha alone, so that recolouring it does not measure it again.
    silhouette = Fingerprinted(art, ("alpha", art.alpha_fingerprint))
    stages = ((_measure, margin, int(art.is_smooth) if grain is None else grain),)
    # Measurements are large. One kept for each angle would crowd out the finished pictures.
    measured: MeasuredArt = run(silhouette, stages, "briefly" if is_slanted else "if used")
    size_before = measured.nbytes
    painting = measured.paint(pixels, outlines, show_art)
    if measured.nbytes != size_before:  # these outlines needed a new distance field
        store(silhouette, stages, measured)
    return painting


def fill_body(art: Picture, outline: ScaledOutline, grain: int, padding: int) -> Picture:
    """The stage that fills the shape of `art` with `outline`'s colour, gradient or pattern.

    This is the silhouette that an `XRay` shows of a hidden sprite. The outline itself isn't drawn.
    `padding` clear pixels are added on each side, so that the result lines up with the x-ray's
    outline.
    """
    body = Body(padded(alpha_of(art.pixels), 1), 1, None, True, grain)
    filled = coloring.whole_body(art.pixels, body, outline)
    return picture_from(padded(filled[1:-1, 1:-1], padding))


def _measure(silhouette: Fingerprinted[Picture], margin: int, grain: int) -> MeasuredArt:
    """The stage that prepares the picture `silhouette.value` to be outlined.

    The result holds the picture's alpha, padded for outlines that reach up to `margin` pixels. It
    also caches the distances from the art's edge that outlines go on to measure, so that other
    outlines of the same art can reuse them.
    """
    return MeasuredArt(alpha_of(silhouette.value.pixels_to_measure), margin, grain)
