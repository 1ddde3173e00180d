"""The pipeline that draws any outline. It has four steps, each in its own module:

    body      which pixels are the art, and how far every other pixel is from them
    coverage  how much of each pixel the outline covers
    coloring  the outline's colour at each pixel
    compose   the outlines and the art, one over another

The steps work on a *canvas*, which is the art with a clear margin all round. `plain_outline` is a
shortcut past them for simple outlines, which `sampling` can draw by itself.

Art that will be lit may come as two *planes*, in an array of shape (2, height, width). The first
plane is the picture, and the second is the part of the picture that light acts on.

A `ScaledOutline` is one outline's settings, with its lengths in the canvas's pixels. A `Body` is
the art's silhouette on the canvas. A *coverage* says how much of each pixel an outline covers, from
0 to 1. A *drop shadow* is an outline that is filled in and moved by an offset.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..base.arrays import (
    ALPHA,
    BOOL,
    RGB,
    UINT32,
    Bytes,
    Floats,
    Pixels,
    alpha_of,
    is_hard_edged,
    padded,
    with_alpha,
)
from . import coverage
from .body import Body
from .body_rules import HALF_OPAQUE
from .compose import OutlineLayer, Painting, compose
from .coverage import Coverage
from .sampling import solid_outline
from .scaled_outline import ScaledOutline
from .smoothness import is_smooth

# How many outlines' coverages a `MeasuredArt` caches. A pulsing thickness keeps making new ones.
MOST_COVERAGES = 8
# Masks that make an outline's layer into two planes. An unlit outline is black in the second.
LIT_PLANES = np.array([ALPHA | RGB, ALPHA | RGB]).reshape(2, 1, 1)
UNLIT_PLANES = np.array([ALPHA | RGB, ALPHA]).reshape(2, 1, 1)


class Coverages(NamedTuple):
    """The coverage of one outline's two parts: the part behind the art, and the part drawn onto it.

    Either is None if the outline has no such part.
    """

    behind: Coverage | None
    onto: Coverage | None


class MeasuredArt:
    """One picture's silhouette, with a cache of the measurements that its outlines have needed.

    alpha: the art's alpha, with no margin.
    margin: the clear border to add, in pixels. No outline may reach further than this from the art.
    grain: 0 for pixel art. For smooth art, how many pixels of `alpha` one pixel of the art spans.
    """

    def __init__(self, alpha: Bytes, margin: int, grain: int) -> None:
        self.margin = max(margin, 1)  # beyond the frame is clear, so some of that must be there
        self.grain = grain
        self._alpha = padded(alpha, self.margin)
        self._bodies: dict[tuple[int | None, bool], Body] = {}
        self._coverages: dict[object, Coverages] = {}
        self._coverage_bytes = 0

    @property
    def nbytes(self) -> int:
        bodies = sum(body.nbytes for body in list(self._bodies.values()))
        return self._alpha.nbytes + bodies + self._coverage_bytes

    def body(self, outline: ScaledOutline) -> Body:
        """Return the silhouette that `outline` goes round, and cache it.

        That depends on two of the outline's settings: `threshold`, the least alpha that counts as
        art, and `holes`, which is whether enclosed holes are outlined.
        """
        threshold, holes = key = outline.threshold, outline.holes
        if key not in self._bodies:
            self._bodies[key] = Body(self._alpha, self.margin, threshold, holes, self.grain)
        return self._bodies[key]

    def paint(self, art: Pixels, outlines: Sequence[ScaledOutline], show_art: bool) -> Painting:
        """Draw `outlines` round `art`, the first on top, and return the pair (pixels, art).

        `art` is the pixels whose alpha was measured, with no margin. If `show_art` is False, the
        outlines are drawn without it.

        The result's `pixels` is the finished picture. Its `art` is the art alone, less whatever the
        outlines cover or erase, or None if no outline is drawn onto the art or erases any. Both are
        larger than the given `art` by `padding_for(outlines)` on each side, and have two planes if
        it has.
        """
        padding = padding_for(outlines)
        spare = self.margin - padding
        inside_spare = slice(spare, -spare or None)
        crop = inside_spare, inside_spare
        has_planes = art.ndim == 3
        whole_art = art[0] if has_planes else art
        layers = []
        for outline in outlines:
            body = self.body(outline)
            covered = self._coverages_of(body, outline, show_art)
            layer = _layer(whole_art, body, outline, covered, show_art, crop)
            if has_planes:
                layer = layer.masked(LIT_PLANES if outline.lit else UNLIT_PLANES)
            layers.append(layer)
        return compose(padded(art, padding), layers, show_art)

    def _coverages_of(self, body: Body, outline: ScaledOutline, show_art: bool) -> Coverages:
        """Return how much of each pixel `outline` covers, as the pair (behind, onto).

        `behind` is the coverage of the part that goes behind the art, and `onto` is that of the
        part that recolours the art. Either is None if the outline has no such part.

        `body` is the silhouette that the outline goes round. `show_art` says whether the art will
        be drawn too. If it won't, an outside outline leaves out the art's share of each
        anti-aliased edge pixel.

        The result is cached under a key that leaves out the outline's colour, so that an outline
        whose colour pulses is quick to redraw.
        """
        all_but_paint = outline._replace(paint=0), show_art
        if (known := self._coverages.get(all_but_paint)) is None:
            behind = coverage.behind_art(body, outline, show_art)
            known = Coverages(behind, coverage.onto_art(body, outline))
            if len(self._coverages) == MOST_COVERAGES:
                self._coverages = {}
                self._coverage_bytes = 0
            self._coverages[all_but_paint] = known
            self._coverage_bytes += sum(part.nbytes for part in known if part)
        return known


def padding_for(outlines: Sequence[ScaledOutline]) -> int:
    """Return how many pixels must be added on each side of the art to fit all of `outlines`."""
    padding = 0
    for outline in outlines:
        if outline.padding > padding:
            padding = outline.padding
    return padding


def outline_pixels(art: Pixels, outlines: Sequence[ScaledOutline], show_art: bool) -> Pixels:
    """Return `art` with `outlines` drawn round it, padded to fit them. Nothing is cached.

    If `show_art` is False, the result has the outlines alone.
    """
    if show_art and (pixels := plain_outline(art, outlines)) is not None:
        return pixels
    measured = MeasuredArt(alpha_of(art), padding_for(outlines), int(is_smooth(art)))
    return measured.paint(art, outlines, show_art).pixels


def plain_outline(art: Pixels, outlines: Sequence[ScaledOutline]) -> Pixels | None:
    """Return `art` padded and outlined by the fast path, or None if the fast path doesn't apply.

    It applies when there is just one outline, which `is_plain` (a flat colour with a hard edge,
    directly outside the art), and every alpha in `art` is 0 or 255. The full pipeline gives the
    same pixels, more slowly.

    If `art` has two planes, both get the outline's colour. So for an outline that light must not
    act on, the caller has to make it black in the second plane.
    """
    if len(outlines) != 1 or not outlines[0].is_plain:
        return None
    (outline,) = outlines
    canvas = padded(art, outline.padding)
    alpha = alpha_of(canvas if art.ndim == 2 else canvas[0])
    if not is_hard_edged(alpha):
        return None
    metric, offsets = outline.kernel
    is_outline = solid_outline(
        alpha.astype(BOOL), outline.padding, offsets, diamond=metric == "diamond"
    )
    np.copyto(canvas, np.array(outline.paint, UINT32), where=is_outline)
    return canvas


def _layer(
    art: Pixels,
    body: Body,
    outline: ScaledOutline,
    coverages: Coverages,
    show_art: bool,
    crop: tuple[slice, ...],
) -> OutlineLayer:
    """Colour in one outline, and return its pixels as (behind, onto, erases_below).

    art, body: the art's pixels and its silhouette, which a gradient or a pattern may need.
    outline: the outline's settings, which include its colour.
    coverages: how much of each pixel the outline covers, behind the art and on it.
    show_art: whether the art will be drawn too. If so, a drop shadow is cut away under the art, so
        that it doesn't show through translucent pixels.
    crop: the (rows, columns) slices that cut the canvas down to the size of the finished picture.

    `behind` is the pixels that go behind the art, and `onto` is those that recolour it. Either is
    None if the outline has no such part. Art with less alpha than `erases_below` is to be erased.
    That number is 0, except for `shape="shader"`.
    """
    behind, onto = coverages
    if behind is None and onto is None:
        return OutlineLayer(None, None)
    if isinstance(outline.paint, int):
        colors = np.array(outline.paint, UINT32)
    else:
        colors = outline.paint.colors_for(art, body, outline)
    if behind and outline.kernel.metric == "shader":  # its colour stays even under alpha 0
        inked = _inked(behind, colors | ALPHA) | colors & RGB
        return OutlineLayer(inked[crop], None, erases_below=outline.threshold or HALF_OPAQUE)
    if behind and body.outline_opacity < 1:  # an outline drawn onto faint art is already as faint
        behind = Coverage(behind.rows, behind.table * body.outline_opacity)
    if behind and outline.offset:
        covered = _moved(behind.table.take(behind.rows), outline.offset)[crop]
        if show_art:
            covered *= body.backing[crop]
        return OutlineLayer(_drop_shadow(covered, colors, outline.offset, crop), None)
    under = None if behind is None else _inked(behind, colors)[crop]
    upon = None if onto is None else _inked(onto, colors)[crop]
    return OutlineLayer(under, upon)


def _drop_shadow(
    covered: Floats, colors: Pixels, offset: tuple[float, float], crop: tuple[slice, ...]
) -> Pixels:
    """Return a drop shadow's pixels.

    covered: the shadow's coverage at each pixel, already moved by `offset` and cut down by `crop`.
    colors: one flat colour, or a colour for each pixel of the whole canvas. An array of colours is
        moved and cropped here, to line up with `covered`.
    offset: the shadow's (dx, dy), in pixels.
    crop: the (rows, columns) slices that cut the canvas down to the finished picture.
    """
    if colors.ndim:
        dx, dy = map(round, offset)
        colors = np.roll(colors, (dy, dx), (0, 1))[crop]
    return with_alpha(colors, covered * alpha_of(colors))


def _inked(covered: Coverage, colors: Pixels) -> Pixels:
    """Return pixels of `colors`, with their alpha multiplied by the coverage `covered`.

    `colors` is either one flat colour, or an array with a colour for each pixel.
    """
    if colors.ndim:
        return with_alpha(colors, covered.table.take(covered.rows) * alpha_of(colors))
    inked: Pixels = with_alpha(colors, covered.table * alpha_of(colors)).take(covered.rows)
    return inked


def _moved(covered: Floats, offset: tuple[float, float]) -> Floats:
    """Return the coverage array `covered`, moved by `offset`, which is (dx, dy) in pixels.

    A fractional offset is interpolated linearly. The array's margin must be wide enough for the
    move, or the coverage would wrap round.
    """
    for distance, stride in zip(offset, (1, covered.shape[1]), strict=True):
        whole = math.floor(distance)
        covered = np.roll(covered, whole * stride)
        if fraction := distance - whole:
            covered += (np.roll(covered, stride) - covered) * fraction
    return covered
