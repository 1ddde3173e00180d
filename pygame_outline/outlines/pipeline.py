"""The one pipeline that every outline goes through: body, coverage, paint, compose."""

import math
from collections.abc import Sequence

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
from .body import HALF_OPAQUE, Body
from .compose import Layer, Painting, compose
from .coverage import Coverage
from .sampling import solid_outline
from .scaled_outline import Stroke
from .smoothness import is_smooth

MOST_COVERAGES = 8  # that a silhouette keeps. A pulsing thickness makes new ones without end.
# Masks that make a ring's layer into a pile of two planes. An unlit ring is black in the second.
LIT_PLANES = np.array([ALPHA | RGB, ALPHA | RGB]).reshape(2, 1, 1)
UNLIT_PLANES = np.array([ALPHA | RGB, ALPHA]).reshape(2, 1, 1)

Coverages = tuple[Coverage | None, Coverage | None]  # behind the art, and onto it


class Silhouette:
    """The art's alpha, ready for any strokes whose padding is within `margin`.

    It measures what each stroke needs when first asked, and keeps it. `grain` is a Body's.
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

    def body(self, stroke: Stroke) -> Body:
        kind = stroke.threshold, stroke.holes
        if kind not in self._bodies:
            self._bodies[kind] = Body(self._alpha, self.margin, *kind, self.grain)
        return self._bodies[kind]

    def paint(self, art: Pixels, strokes: Sequence[Stroke], show_art: bool) -> Painting:
        """`art` with its rings, padded by `padding_for(strokes)`.

        `art` may be a pile of two planes: the art, and the part of it that light acts on. The
        result is then such a pile too.
        """
        padding = padding_for(strokes)
        spare = self.margin - padding
        crop = (slice(spare, -spare or None),) * 2
        is_pile, layers = art.ndim == 3, []
        for stroke in strokes:
            body = self.body(stroke)
            covered = self._coverages_of(body, stroke, show_art)
            layer = _layer(art[0] if is_pile else art, body, stroke, covered, show_art, crop)
            if is_pile:
                layer = layer.masked(LIT_PLANES if stroke.lit else UNLIT_PLANES)
            layers.append(layer)
        return compose(padded(art, padding), layers, show_art)

    def _coverages_of(self, body: Body, stroke: Stroke, show_art: bool) -> Coverages:
        """They don't depend on the paint, so a colour that pulses reuses them."""
        all_but_paint = stroke._replace(paint=0), show_art
        if (known := self._coverages.get(all_but_paint)) is None:
            known = coverage.behind_art(body, stroke, show_art), coverage.onto_art(body, stroke)
            if len(self._coverages) == MOST_COVERAGES:
                self._coverages, self._coverage_bytes = {}, 0
            self._coverages[all_but_paint] = known
            self._coverage_bytes += sum(part.nbytes for part in known if part)
        return known


def padding_for(strokes: Sequence[Stroke]) -> int:
    padding = 0
    for stroke in strokes:
        if stroke.padding > padding:
            padding = stroke.padding
    return padding


def outline_pixels(art: Pixels, strokes: Sequence[Stroke], show_art: bool) -> Pixels:
    """The whole pipeline in one go, with nothing kept."""
    if show_art and (pixels := plain_ring(art, strokes)) is not None:
        return pixels
    silhouette = Silhouette(alpha_of(art), padding_for(strokes), int(is_smooth(art)))
    return silhouette.paint(art, strokes, show_art).pixels


def plain_ring(art: Pixels, strokes: Sequence[Stroke]) -> Pixels | None:
    """The default outline: one flat colour round hard-edged art, by sampling alone. Else None.

    The whole pipeline gives the same pixels, more slowly. `art` may be a pile of two planes.
    """
    if len(strokes) != 1 or not (stroke := strokes[0]).is_plain:
        return None
    canvas = padded(art, stroke.padding)
    alpha = alpha_of(canvas if art.ndim == 2 else canvas[0])
    if not is_hard_edged(alpha):
        return None
    metric, offsets = stroke.kernel
    ring = solid_outline(alpha.astype(BOOL), stroke.padding, offsets, diamond=metric == "diamond")
    np.copyto(canvas, np.array(stroke.paint, UINT32), where=ring)
    return canvas


def _layer(
    art: Pixels,
    body: Body,
    stroke: Stroke,
    coverages: Coverages,
    show_art: bool,
    crop: tuple[slice, ...],
) -> Layer:
    behind, onto = coverages
    if behind is None and onto is None:
        return Layer(None, None)
    if isinstance(stroke.paint, int):
        colors = np.array(stroke.paint, UINT32)
    else:
        colors = stroke.paint.colors_for(art, body, stroke)
    if behind and stroke.kernel.metric == "shader":  # its colour stays even under alpha 0
        even_shading = _inked(behind, colors | ALPHA) | colors & RGB
        return Layer(even_shading[crop], None, erases_below=stroke.threshold or HALF_OPAQUE)
    if behind and body.ring_opacity < 1:  # a ring drawn onto faint art is already as faint
        behind = Coverage(behind.rows, behind.table * body.ring_opacity)
    if behind and stroke.offset:
        covered = _moved(behind.table.take(behind.rows), stroke.offset)[crop]
        if show_art:
            covered *= body.backing[crop]
        if colors.ndim:
            dx, dy = map(round, stroke.offset)
            colors = np.roll(colors, (dy, dx), (0, 1))[crop]
        return Layer(with_alpha(colors, covered * alpha_of(colors)), None)
    under, upon = (part and _inked(part, colors)[crop] for part in (behind, onto))
    return Layer(under, upon)


def _inked(covered: Coverage, colors: Pixels) -> Pixels:
    if colors.ndim:
        return with_alpha(colors, covered.table.take(covered.rows) * alpha_of(colors))
    inked: Pixels = with_alpha(colors, covered.table * alpha_of(colors)).take(covered.rows)
    return inked


def _moved(covered: Floats, offset: tuple[float, float]) -> Floats:
    """Shifted on a canvas whose margin has room for it. A fraction mixes two whole shifts."""
    for distance, stride in zip(offset, (1, covered.shape[1]), strict=True):
        whole = math.floor(distance)
        covered = np.roll(covered, whole * stride)
        if fraction := distance - whole:
            covered += (np.roll(covered, stride) - covered) * fraction
    return covered
