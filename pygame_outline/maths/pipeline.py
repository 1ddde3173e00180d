"""The one pipeline that every outline goes through: body, coverage, paint, compose."""

from collections.abc import Sequence

import numpy as np

from . import coverage, dilation
from .arrays import ALPHA, RGB, UINT32, Pixels, alpha_of, is_hard_edged, padded, with_alpha
from .body import Body
from .compose import Layer, Painting, compose
from .coverage import Coverage
from .smoothness import is_smooth
from .stroke import Stroke


class Silhouette:
    """Art that is ready for any strokes whose padding is within `margin`. `grain` is a Body's."""

    def __init__(self, art: Pixels, margin: int, grain: int) -> None:
        self.margin = max(margin, 1)  # beyond the frame is clear, so some of that must be there
        self.grain = grain
        self.canvas = padded(art, self.margin)
        self._bodies: dict[tuple[int, bool], Body] = {}

    @property
    def nbytes(self) -> int:
        return self.canvas.nbytes + sum(body.nbytes for body in list(self._bodies.values()))

    def body(self, stroke: Stroke) -> Body:
        kind = stroke.threshold, stroke.holes
        if kind not in self._bodies:
            self._bodies[kind] = Body(self.canvas, self.margin, *kind, self.grain)
        return self._bodies[kind]

    def paint(
        self, strokes: Sequence[Stroke], show_art: bool, face: Pixels | None = None
    ) -> Painting:
        """The picture, padded by `padding_for(strokes)`. `face` is shown in the art's place."""
        padding = padding_for(strokes)
        spare = self.margin - padding
        crop = (slice(spare, -spare or None),) * 2
        art = self.canvas[crop] if face is None else padded(face, padding)
        layers = [_layer(self.body(stroke), stroke, show_art, crop) for stroke in strokes]
        return compose(art, layers, show_art)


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
    silhouette = Silhouette(art, padding_for(strokes), int(is_smooth(art)))
    return silhouette.paint(strokes, show_art).pixels


def plain_ring(art: Pixels, strokes: Sequence[Stroke]) -> Pixels | None:
    """The fast path: one plain stroke on a hard-edged frame, or on a pile of them. Else None."""
    if len(strokes) != 1 or not (stroke := strokes[0]).is_plain:
        return None
    canvas = padded(art, stroke.padding)
    column = canvas
    if art.ndim == 3:
        column = canvas.reshape(len(art) * canvas.shape[1], canvas.shape[2])
    alpha = alpha_of(column)
    if not is_hard_edged(alpha):
        return None
    ring = dilation.ring(alpha, stroke.footprint, stroke.padding)
    np.copyto(column, np.array(stroke.paint, UINT32), "no", ring)
    return canvas


def _layer(body: Body, stroke: Stroke, show_art: bool, crop: tuple[slice, ...]) -> Layer:
    behind, onto = coverage.behind_art(body, stroke, show_art), coverage.onto_art(body, stroke)
    if behind is None and onto is None:
        return Layer(None, None)
    if isinstance(stroke.paint, int):
        colors = np.array(stroke.paint, UINT32)
    else:
        colors = stroke.paint.colors_for(body, stroke)
    if behind and stroke.footprint.metric == "shader":  # its colour stays even under alpha 0
        summed = _inked(behind, colors | ALPHA) | colors & RGB
        return Layer(summed[crop], None, erases_below=stroke.threshold)
    if behind and stroke.offset != (0, 0):
        moved = np.roll(_inked(behind, colors), stroke.offset[::-1], (0, 1))[crop]
        if show_art:
            moved = with_alpha(moved, alpha_of(moved) * body.backing[crop])
        return Layer(moved, None)
    under, upon = (part and _inked(part, colors)[crop] for part in (behind, onto))
    return Layer(under, upon)


def _inked(covered: Coverage, colors: Pixels) -> Pixels:
    if colors.ndim:
        return with_alpha(colors, covered.table.take(covered.rows) * alpha_of(colors))
    inked: Pixels = with_alpha(colors, covered.table * alpha_of(colors)).take(covered.rows)
    return inked
