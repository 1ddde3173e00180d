"""The one pipeline that every outline goes through: body, coverage, paint, compose."""

from collections.abc import Sequence

import numpy as np

from . import coverage, dilation
from .arrays import RGB, UINT32, Floats, Pixels, alpha_of, is_hard_edged, padded, with_alpha
from .body import Body
from .compose import Layer, compose
from .stroke import Stroke


def padding_for(strokes: Sequence[Stroke]) -> int:
    padding = 0
    for stroke in strokes:
        if stroke.padding > padding:
            padding = stroke.padding
    return padding


def is_plain(strokes: Sequence[Stroke]) -> bool:
    return len(strokes) == 1 and strokes[0].is_plain


def outline_pixels(
    art: Pixels, strokes: Sequence[Stroke], show_art: bool = True, grain: int = 1
) -> Pixels:
    """A new picture of `art` with its strokes, padded by `padding_for(strokes)`."""
    canvas = padded(art, padding_for(strokes))
    if show_art and is_plain(strokes) and stamp_plain_ring(canvas, strokes[0]):
        return canvas
    return compose(canvas, layers_for(art, strokes, show_art, grain), show_art)


def outline_batch(frames: Pixels, strokes: Sequence[Stroke]) -> Pixels | None:
    """A pile of frames through the fast path in one pass, or None where it does not apply."""
    if not is_plain(strokes):
        return None
    padding, (count, height, width) = padding_for(strokes), frames.shape
    stack = np.zeros((count, height + 2 * padding, width + 2 * padding), np.uint32)
    stack[:, padding : padding + height, padding : padding + width] = frames
    column = stack.reshape(count * stack.shape[1], stack.shape[2])
    return stack if stamp_plain_ring(column, strokes[0]) else None


def layers_for(art: Pixels, strokes: Sequence[Stroke], show_art: bool, grain: int) -> list[Layer]:
    """What each stroke draws. `grain` is the size of one pixel of the art, if it was zoomed."""
    padding = padding_for(strokes)
    margin = max(padding, 1)  # beyond the frame counts as empty, so some of it must be there
    canvas = padded(art, margin)
    crop = np.s_[:, :] if padding else np.s_[1:-1, 1:-1]
    kinds = {(stroke.threshold, stroke.holes) for stroke in strokes}
    bodies = {kind: Body(canvas, margin, *kind, grain) for kind in kinds}
    layers = []
    for stroke in strokes:
        behind, onto = _paint(bodies[stroke.threshold, stroke.holes], stroke, show_art)
        layers.append(
            Layer(
                behind=None if behind is None else behind[crop],
                onto=None if onto is None else onto[crop],
                erases_below=stroke.threshold if stroke.footprint.metric == "shader" else 0,
                lit=stroke.lit,
            )
        )
    return layers


def stamp_plain_ring(canvas: Pixels, stroke: Stroke) -> bool:
    """The fast path, in place, for a plain stroke. False, with nothing done, on soft art."""
    alpha = alpha_of(canvas)
    if not is_hard_edged(alpha):
        return False
    ring = dilation.ring(alpha, stroke.footprint, stroke.padding)
    np.copyto(canvas, np.array(stroke.paint, UINT32), "no", ring)
    return True


def _paint(body: Body, stroke: Stroke, show_art: bool) -> tuple[Pixels | None, Pixels | None]:
    behind, onto = coverage.behind_art(body, stroke, show_art), coverage.onto_art(body, stroke)
    if behind is None and onto is None:
        return None, None
    if isinstance(stroke.paint, int):
        colors = np.array(stroke.paint, np.uint32)
    else:
        colors = stroke.paint.colors_for(body, stroke)
    if behind is not None and stroke.footprint.metric == "shader":
        return with_alpha(colors, behind * 255) | colors & RGB, None  # even under alpha 0
    if behind is not None and stroke.offset != (0, 0):
        shift = stroke.offset[::-1]
        colors = np.roll(colors, shift, (0, 1)) if colors.ndim else colors
        behind = np.roll(behind, shift, (0, 1)) * (body.backing if show_art else 1)
    return _inked(behind, colors), _inked(onto, colors)


def _inked(covered: Floats | None, colors: Pixels) -> Pixels | None:
    return None if covered is None else with_alpha(colors, covered * alpha_of(colors))
