"""Lists the stages that draw a frame with its outlines, and says where the picture goes.

A *stage* is one step of the renderer: a tuple of a pure function and its settings, which is run as
`function(input, *settings)` and whose result can be cached. A *plan* holds the stages for one set
of `PlanInputs`, which are a frame's geometry, its outlines, and how it is to be drawn. The
*geometry* is the frame's size, flips and zoom, and its *anchor*, the point that it turns and zooms
about. A `Scale` says how large the pixels of the picture being outlined are, compared with the
art's and the screen's. `rotozoom` is pygame's smooth rotation and zoom.

Every plan has the same steps: transforms, the outlines, and more transforms. Plans differ in which
transforms come before the outlines and which after. A *turn* is a rotation, and every `angle` is in
degrees anticlockwise. Art is *filtered* if it is zoomed or turned by blending pixels, and
*stretched* if its zoom differs between x and y.

- Pixel art is outlined and then turned, as by a shader. But an outline under two pixels thick would
  be torn by that, so then the art is turned first.
- Filtered art is outlined unturned, at one of a few *zoom steps*. Then one `rotozoom` does the
  angle and the rest of the zoom, so turning or zooming the sprite costs only that.
- An outline that faces one way on screen, such as a pattern, is drawn after the turn. That is slow.
"""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from pygame import FRect, Rect

from ..base.arguments import RGBA
from ..base.rects import XY
from ..limits import MAX_SIDE, check_picture_size
from ..outlines.kernel import ROUND
from ..outlines.outline import Outline
from ..outlines.scaled_outline import ScaledOutline
from ..outlines.scaling import Scale, scaled_outlines
from .enlargement import Enlargement, enlargement_factor
from .geometry import FrameGeometry, Size, scaled_size
from .outline_pass import OutlinePass, draw_outlines, outline_pass_for, scaled_within_limits
from .runner import Stages
from .tint import coloring_stage, draw_in_parts
from .transforms import add_border, recenter, reshape, resize, stretch
from .turns import FilteredTurn, PixelTurn, Reach

MOST_MAGNIFICATION = 1.16  # `rotozoom` enlarges a zoom step by at most this, or outlines would blur
MOST_STRETCH = 4  # art that is stretched more is outlined smaller, and enlarged afterwards
THINNEST_TO_TURN = 2  # pixels. Turning a thinner outline would tear it.
ANY_SLANT = -45  # stands for every angle but the right angles. No real one is negative.
# `Scale.screen_pixel` is rounded to 64ths, so that a changing zoom repeats its cache keys.
SCREEN_PIXEL_STEPS = 64


class PlanInputs(NamedTuple):
    """All that a `RenderPlan` depends on, but for the angle.

    is_smooth: whether the art is anti-aliased.
    filtered: whether it is zoomed or turned by blending pixels.
    show_art: False draws the outlines alone.
    for_light: whether the picture will be lit, and so must record which parts stay bright.
    """

    geometry: FrameGeometry
    outlines: tuple[Outline, ...]
    is_smooth: bool
    filtered: bool
    show_art: bool
    for_light: bool


@dataclass(slots=True, eq=False)
class RenderPlan:
    """The stages that zoom, outline and turn a frame. Sprites that are set alike share one.

    They run in this order: `before`, `outline_pass`, `after`, `turn`, and any `enlargement`. If
    `turns_first` is True, `turn` comes just before `outline_pass` instead. `scale` is the zoom of
    the picture that the outlines are drawn on.
    """

    inputs: PlanInputs
    before: Stages
    outline_pass: OutlinePass
    after: Stages
    turn: PixelTurn | FilteredTurn
    turns_first: bool
    scale: Scale
    enlargement: Enlargement | None = None
    _plain_stages: Stages = field(init=False)  # made once, so that cache keys share it

    def __post_init__(self) -> None:
        self._plain_stages = (draw_outlines, self.outline_pass), *self.after

    def origin(self, art_rect: FRect | Rect) -> XY:
        """Return the point that the picture is placed from, as (dx, dy) from `art_rect.topleft`.

        `art_rect` is the sprite's zoomed box in the world, without its outline. If the plan doesn't
        use `rotozoom`, the result is (0, 0). If it does, the result is where the art's top left
        would be at zoom 1. That point stays still as the zoom changes, whereas the corner of
        `art_rect` moves by steps of half a pixel.
        """
        if isinstance(self.turn, PixelTurn):
            return 0.0, 0.0
        return self.inputs.geometry.unzoomed_corner(isinstance(art_rect, Rect))

    def outline_and_color_stages(self, tint: RGBA, flash: RGBA | None) -> Stages:
        """Return the stages that draw the outlines, run `after`, and apply any tint or flash.

        Pass the result to `at`. `tint` is a colour that multiplies the art. `flash` is a colour
        that covers the art, with its alpha as its strength, or None. Neither changes the outlines.
        """
        if (coloring := coloring_stage(tint, flash, self.outline_pass)) is None:
            return self._plain_stages
        parts = draw_in_parts, self.outline_pass
        # Colour last, so that a new flash reruns only that stage. But with a stretch, colour first:
        # stretching three or four planes is slow.
        if any(function is stretch for function, *_ in self.after):
            return parts, coloring, *self.after
        return parts, *self.after, coloring

    def at(self, angle: float, outline_stages: Stages) -> tuple[Stages, Rect]:
        """Return all the stages that draw the frame at `angle`, and their picture's rect.

        `outline_stages` are run in place of `outline_pass` and `after`. They usually come from
        `outline_and_color_stages`. The rect is measured from the point that `origin` gives, which
        is the art's top left, either as it is zoomed or at zoom 1. The rect may be shared, so don't
        change it. A picture that would be too large raises ValueError.
        """
        turning, box = self.turn.by(angle)
        stages = self.before + (
            turning + outline_stages if self.turns_first else outline_stages + turning
        )
        if self.enlargement is not None:
            enlarging, box = self.enlargement.of(box)
            stages += enlarging
        if box.w > MAX_SIDE or box.h > MAX_SIDE:
            check_picture_size("the outlined picture", box.w, box.h)
        return stages, box


def plan_for(inputs: PlanInputs, angle: float) -> RenderPlan:
    """Return the plan that draws a frame with the settings `inputs`, turned by `angle`.

    `angle` is from 0 up to 360. Plans are cached, and most angles share one, so pass the same angle
    to the plan's `at` to get the stages to run. An outline that the zoom makes too thick raises
    ValueError.
    """
    # A drop shadow that turns with the art is first turned back, by the exact angle.
    if _has_drop_shadow(inputs.outlines) and (
        inputs.filtered or _outlines_turn_with_art(inputs.outlines, screen_scale(inputs))
    ):
        return _plan_for(inputs, angle)
    return _plan_for(inputs, ANY_SLANT if angle % 90 else angle)


def screen_scale(inputs: PlanInputs) -> Scale:
    """Return the `Scale` for outlines that are drawn on the art at its final size and angle.

    On stretched art such outlines are as thick across as down, so they follow just one of the two
    zooms in `inputs`. That is the greater for filtered art and for soft outlines, and otherwise the
    lesser.
    """
    lesser, greater = sorted((inputs.geometry.zoom_x, inputs.geometry.zoom_y))
    is_pixel_art = not (inputs.is_smooth or inputs.filtered)
    return Scale(greater if inputs.filtered else lesser, greater, 1, None, is_pixel_art)


def grain_at(scale: Scale) -> int:
    """Return the *grain* of a picture at `scale`, which is how wide its anti-aliased edges are.

    For anti-aliased or filtered art, that is how many of the picture's pixels one pixel of the art
    spans, rounded up. For pixel art it is 0.
    """
    return 0 if scale.is_pixel_art else max(math.ceil(scale.soft_art_pixel), 1)


@lru_cache(128)
def _plan_for(inputs: PlanInputs, angle: float) -> RenderPlan:
    """Choose the kind of plan that suits `inputs` at `angle`, and make it. The result is cached.

    `angle` may be `ANY_SLANT`, which stands for every angle that is no multiple of 90, so that
    those angles share one plan.
    """
    if not inputs.filtered or 0 in inputs.geometry.zoomed_size:
        return _whole_pixel_plan(inputs, angle)
    factor = enlargement_factor(inputs.geometry, _even_zoom(inputs.geometry))
    if factor > 1 and not any(map(_is_in_final_pixels, inputs.outlines)):
        return _enlarged_plan(inputs, angle, factor)
    if _fills_whole_pixels(inputs, angle):
        return _whole_pixel_plan(inputs, angle)
    return _filtered_plan(inputs, angle)


def _whole_pixel_plan(inputs: PlanInputs, angle: float) -> RenderPlan:
    """Return the plan for art that needs no `rotozoom`, and is outlined at its final size.

    The art is flipped and zoomed, and is turned by taking the nearest pixel. The turn comes after
    the outlines if `angle` is no multiple of 90 and they are fit to turn with the art. Otherwise it
    comes before them.
    """
    geometry = inputs.geometry
    scale = screen_scale(inputs)
    turns_first = not (angle % 90 and _outlines_turn_with_art(inputs.outlines, scale))
    if not turns_first and _has_drop_shadow(inputs.outlines):
        scale = scale._replace(angle=angle)
    outline_pass = _outline_pass_at(inputs, scale, is_slanted=turns_first and angle % 90 != 0)
    turn = PixelTurn(geometry.zoomed_size, geometry.zoomed_pivot, outline_pass.padding, turns_first)
    before = _flipped_and_sized(geometry, geometry.zoomed_size, inputs.filtered)
    return RenderPlan(inputs, before, outline_pass, (), turn, turns_first, scale)


def _enlarged_plan(inputs: PlanInputs, angle: float, factor: int) -> RenderPlan:
    """Return the plan that draws the picture `factor` times smaller, and then enlarges it.

    This is for filtered art at a very large zoom, which would be slow to outline at its full size.
    """
    geometry = inputs.geometry
    scaled_within_limits(inputs.outlines, screen_scale(inputs))  # for its error
    small = _filtered_plan(inputs._replace(geometry=geometry.smaller_by(factor)), angle)
    return replace(small, inputs=inputs, enlargement=Enlargement(factor, geometry.pivot))


def _filtered_plan(inputs: PlanInputs, angle: float) -> RenderPlan:
    """Return the plan that resizes art to a zoom step, and then turns and zooms it by `rotozoom`.

    The outlines are usually drawn before `rotozoom`. They are all drawn after it if, at this
    `angle`, it would blur or turn one that must stay exact or face one way on screen.
    """
    geometry, zoom_x, zoom_y = inputs.geometry, inputs.geometry.zoom_x, inputs.geometry.zoom_y
    zoom = _even_zoom(geometry)
    step = _zoom_step_for(zoom)
    remaining_zoom = zoom / step
    outlines_last = any(
        _must_be_drawn_last(outline, geometry, angle) for outline in inputs.outlines
    )
    stay_even = outlines_last or any(outline.units == "screen" for outline in inputs.outlines)
    outlines_stretch = zoom_x != zoom_y and bool(inputs.outlines) and not stay_even

    if outlines_stretch:
        size = scaled_size(geometry.size, step, step)
    else:
        size = scaled_size(geometry.size, zoom_x / remaining_zoom, zoom_y / remaining_zoom)
    before = _flipped_and_sized(geometry, size, True)
    after = _centering_on_pivot(geometry, size)
    is_on_pivot = bool(after)
    if outlines_stretch:
        after += ((stretch, (zoom_x / zoom, zoom_y / zoom)),)
    after += ((add_border,),)

    if outlines_last:
        scale = screen_scale(inputs)
        outline_pass = _outline_pass_at(inputs, scale, is_slanted=angle % 90 != 0)
        turn = FilteredTurn(geometry, remaining_zoom, is_on_pivot, padding=outline_pass.padding)
        return RenderPlan(inputs, before + after, outline_pass, (), turn, True, scale)
    screen_pixel = round(SCREEN_PIXEL_STEPS / remaining_zoom) / SCREEN_PIXEL_STEPS
    scale = Scale(step, step, screen_pixel, angle if _has_drop_shadow(inputs.outlines) else 0)
    outline_pass = _outline_pass_at(inputs, scale, is_slanted=False)
    across, down = (zoom_x, zoom_y) if outlines_stretch else (zoom, zoom)
    reach = _reach_of(outline_pass.outlines, across / step, down / step)
    turn = FilteredTurn(geometry, remaining_zoom, is_on_pivot, reach=reach)
    return RenderPlan(inputs, before, outline_pass, after, turn, False, scale)


def _centering_on_pivot(geometry: FrameGeometry, size: Size) -> Stages:
    """Return the stages that pad the frame, once resized to `size`, to centre it on its anchor.

    `rotozoom` keeps only a picture's centre still. There are no stages if the anchor is at the
    centre already, or lies outside the frame.
    """
    across, down = geometry.pivot.real / geometry.size[0], geometry.pivot.imag / geometry.size[1]
    half_pixels = round((2 * across - 1) * size[0]), round((2 * down - 1) * size[1])
    is_outside = not (0 <= across <= 1 and 0 <= down <= 1)  # the picture would grow without limit
    return () if half_pixels == (0, 0) or is_outside else ((recenter, half_pixels),)


def _outline_pass_at(inputs: PlanInputs, scale: Scale, *, is_slanted: bool) -> OutlinePass:
    grain = grain_at(scale)
    return outline_pass_for(
        inputs.outlines, inputs.show_art, inputs.for_light, scale, grain, is_slanted
    )


def _flipped_and_sized(geometry: FrameGeometry, size: Size, filtered: bool) -> Stages:
    """Return the stages that flip the art as `geometry` says, and bring it to `size`.

    If `filtered`, the art is resized by blending pixels, and otherwise by taking the nearest pixel.
    There are no stages if the art needs neither a flip nor a new size.
    """
    stages: Stages = ()
    new_size = None if size == geometry.size else size
    if new_size and filtered:
        stages, new_size = ((resize, new_size),), None
    if geometry.flip_x or geometry.flip_y or new_size:
        stages += ((reshape, geometry.flip_x, geometry.flip_y, new_size),)
    return stages


def _even_zoom(geometry: FrameGeometry) -> float:
    """Return one zoom for both axes, at which to outline the art before it is stretched.

    It is the greater of the two zooms, but at most 4 times the lesser. A lesser zoom under 1 counts
    as 1 for that limit.
    """
    return min(max(geometry.zoom), MOST_STRETCH * max(min(geometry.zoom), 1))


def _zoom_step_for(zoom: float) -> float:
    """Return the zoom step at which to outline art that is shown at `zoom`.

    That is `zoom` itself if it is whole, or a half, a quarter and so on. Otherwise it is a nearby
    power of the square root of two, so that a changing zoom reuses a few cached pictures.
    """
    if _is_simple(zoom):
        return zoom
    if zoom < 1:  # one step more than is needed keeps small text sharp
        return min(math.sqrt(2 ** (math.ceil(2 * math.log2(zoom)) + 1)), 1)
    return math.sqrt(2 ** math.ceil(2 * math.log2(zoom / MOST_MAGNIFICATION)))


def _is_simple(zoom: float) -> bool:
    """Whether a zoom is whole, or a half, a quarter and so on. Games tend to stay at these."""
    return not zoom % 1 or math.frexp(zoom)[0] == 0.5


def _fills_whole_pixels(inputs: PlanInputs, angle: float) -> bool:
    """Whether filtered art with these `inputs` lands exactly on the pixel grid at `angle`.

    If so, it needs no `rotozoom`. The angle must be a multiple of 90, and each zoom must be whole,
    or a half, a quarter and so on. The zoomed size, and the distance that the zoom moves the
    frame's corner, must be whole pixels. Stretched art passes only if all its outlines have
    `units="screen"`, since other outlines are stretched with the art.
    """
    geometry = inputs.geometry
    if angle % 90 or not (_is_simple(geometry.zoom_x) and _is_simple(geometry.zoom_y)):
        return False
    if geometry.zoom_x != geometry.zoom_y and not all(
        outline.units == "screen" for outline in inputs.outlines
    ):
        return False
    growth = geometry.zoomed_pivot - geometry.pivot
    lengths = (
        geometry.size[0] * geometry.zoom_x,
        geometry.size[1] * geometry.zoom_y,
        growth.real,
        growth.imag,
    )
    return not any(length % 1 for length in lengths)


def _must_be_drawn_last(outline: Outline, geometry: FrameGeometry, angle: float) -> bool:
    """Whether `outline` must be drawn after `rotozoom`, which would otherwise blur it or turn it.

    `geometry` and `angle` give the zoom and the rotation that the frame is drawn with.

    An outline with `shape="shader"` always must. On turned art, so must one that faces one way on
    screen. On unturned art, so must one with `units="screen"`, unless it is round, faces no one
    way, and is on art that isn't stretched.
    """
    if outline._kernel.metric == "shader":  # its formula is exact only on the final pixels
        return True
    if angle:
        return outline._has_direction
    # Unturned and drawn last, a line of screen pixels stays exactly as sharp as it was given.
    is_round = outline._kernel.on(smooth=True) == ROUND and not outline._has_direction
    return outline.units == "screen" and not (is_round and geometry.zoom_x == geometry.zoom_y)


def _has_drop_shadow(outlines: tuple[Outline, ...]) -> bool:
    return any(outline.offset != (0, 0) for outline in outlines)


def _is_in_final_pixels(outline: Outline) -> bool:
    """Whether `outline` must be exact in screen pixels, and so can't be drawn small and enlarged.

    That is so with `units="screen"`, and with `shape="shader"`.
    """
    return outline.units == "screen" or outline._kernel.metric == "shader"


def _outlines_turn_with_art(outlines: tuple[Outline, ...], scale: Scale) -> bool:
    """Whether pixel art can be outlined first, and then turned together with its `outlines`.

    It can't if an outline is thin enough to tear once it is zoomed by `scale`, or faces one way on
    screen. A drop shadow's thickness doesn't count, and if there are only drop shadows the result
    is False.
    """
    lines = [outline for outline in scaled_outlines(outlines, scale) if not outline.offset]
    is_thin = any(not each.softness and each.stop - each.start < THINNEST_TO_TURN for each in lines)
    return bool(lines) and not (is_thin or any(outline._has_direction for outline in outlines))


def _reach_of(outlines: tuple[ScaledOutline, ...], across: float, down: float) -> Reach:
    """Return how far `outlines` extend beyond the art, in screen pixels, before any turn.

    `across` and `down` are the x and y zooms that their picture gets after it is outlined. The
    result has two parts, each (x, y), which add up to the whole. `square` is the part with square
    corners, which reach farther once they are turned, and `round` is the rest.
    """
    square = farthest = 0.0
    for outline in outlines:
        thickness = math.ceil(max(outline.stop, 0))
        farthest = max(farthest, thickness + math.hypot(*outline.offset or (0, 0)))
        if outline.kernel.metric == "square":
            square = max(square, thickness)
    beyond = farthest - square
    return Reach(square=(square * across, square * down), round=(beyond * across, beyond * down))
