"""Lists the stages that draw a pose with its rings, and says where the picture goes.

Every plan has the same steps: transforms, the rings, and more transforms. Plans differ in which
transforms come before the rings and which after.

- Pixel art is outlined and then turned, as by a shader. But a ring under two pixels thick would be
  torn by that, so then the art is turned first.
- Filtered art is outlined upright, at one of a few *zoom steps*. Then one `rotozoom` does the
  angle and the rest of the zoom, so moving the sprite costs only that.
- A ring that would look wrong if it were turned or stretched is drawn last, which is slow.
"""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from pygame import FRect, Rect

from ..base.arguments import RGBA
from ..limits import MAX_SIDE, check_picture_size
from ..outlines.scaled_outline import Stroke
from ..outlines.scaling import Ring, Scale, strokes_at
from .enlargement import Enlargement, enlargement_factor
from .geometry import Point, Pose, Size, scaled_size
from .outline_pass import RingSettings, checked_strokes, paint_rings, ring_settings
from .runner import Stage, Stages
from .tint import coloring_stage, colors_for, paint_parts
from .transforms import Reshape, add_border, recenter, reshape, resize, stretch
from .turns import FilteredTurn, PixelTurn

MOST_MAGNIFICATION = 1.16  # of a zoom step by `rotozoom`. More would blur the ring.
MOST_STRETCH = 4  # art that is stretched more is outlined smaller, and enlarged afterwards
THINNEST_TO_TURN = 2  # pixels
ANY_SLANT = -45  # stands for every angle but the right angles. No real one is negative.
SCREEN_PIXEL_STEPS = 64  # a changing zoom then comes back to the same strokes


class Look(NamedTuple):
    """All that a plan depends on, but for the angle."""

    pose: Pose
    rings: tuple[Ring, ...]
    is_smooth: bool  # whether the art is anti-aliased
    filtered: bool  # whether it is zoomed or turned with a filter
    show_art: bool
    for_light: bool


@dataclass(slots=True)
class Plan:
    look: Look
    before: Stages  # the transforms before the rings, without the turn
    rings: RingSettings
    after: Stages  # those after the rings, without the turn
    turn: PixelTurn | FilteredTurn
    turns_first: bool  # whether the turn comes just before the rings, or after them
    scale: Scale  # of the picture that the rings are drawn on
    enlargement: Enlargement | None = None  # last of all
    _plain_stages: Stages = field(init=False)  # made once, so that cache keys share it

    def __post_init__(self) -> None:
        self._plain_stages = (paint_rings, self.rings), *self.after

    def origin(self, art_rect: FRect | Rect) -> Point:
        """The point that boxes are measured from, itself from the top left of `art_rect`.

        For filtered art it is where the top left would be at zoom 1. That point stays still as the
        zoom changes, where the corner of `art_rect` moves by steps of half a pixel.
        """
        if isinstance(self.turn, PixelTurn):
            return 0.0, 0.0
        return self.look.pose.unzoomed_corner(isinstance(art_rect, Rect))

    def from_rings(self, tint: RGBA, flash: RGBA | None) -> Stages:
        """The stages from the rings to the turn."""
        if (colors := colors_for(tint, flash, self.rings)) is None:
            return self._plain_stages
        parts, coloring = (paint_parts, self.rings), coloring_stage(colors)
        # Colour last, so that a new flash reruns only that stage. But with a stretch, colour first:
        # stretching three or four planes is slow.
        if any(function is stretch for function, _ in self.after):
            return parts, coloring, *self.after
        return parts, *self.after, coloring

    def at(self, angle: float, from_rings: Stages) -> tuple[Stages, Rect]:
        """All the stages, and where their picture lies from the `origin`.

        The Rect may be shared, so don't change it.
        """
        turning, box = self.turn.by(angle)
        stages = self.before + (turning + from_rings if self.turns_first else from_rings + turning)
        if self.enlargement is not None:
            enlarging, box = self.enlargement.of(box)
            stages += enlarging
        if box.w > MAX_SIDE or box.h > MAX_SIDE:
            check_picture_size("the outlined picture", box.w, box.h)
        return stages, box

    def with_rings_replaced(self, stage: Stage, angle: float) -> Stages:
        """All the stages, with another in place of the rings. It must add `rings.padding`."""
        stages, _ = self.at(angle, (stage, *self.after))
        return stages


def plan_for(look: Look, angle: float) -> Plan:
    """`angle` is from `Pose.rounded_angle`. A ring past the limits raises ValueError."""
    for ring in look.rings:
        # A drop shadow that turns with the art is first turned back, by the exact angle.
        if ring.offset and (look.filtered or _rings_turn_with_art(look.rings, screen_scale(look))):
            return _plan_for(look, angle)
    return _plan_for(look, ANY_SLANT if angle % 90 else angle)


def screen_scale(look: Look) -> Scale:
    """For rings that are drawn last. On stretched art they are equally thick all round."""
    lesser, greater = sorted((look.pose.zoom_x, look.pose.zoom_y))
    is_pixel_art = not (look.is_smooth or look.filtered)
    return Scale(greater if look.filtered else lesser, greater, 1, None, is_pixel_art)


def grain_at(scale: Scale) -> int:
    return 0 if scale.is_pixel_art else max(math.ceil(scale.soft_art_pixel), 1)


@lru_cache(128)
def _plan_for(look: Look, angle: float) -> Plan:
    if not look.filtered or 0 in look.pose.zoomed_size:
        return _whole_pixel_plan(look, angle)
    factor = enlargement_factor(look.pose, _even_zoom(look.pose))
    if factor > 1 and not any(map(_is_in_final_pixels, look.rings)):
        return _enlarged_plan(look, angle, factor)
    if _fills_whole_pixels(look, angle):
        return _whole_pixel_plan(look, angle)
    return _filtered_plan(look, angle)


def _whole_pixel_plan(look: Look, angle: float) -> Plan:
    pose, scale = look.pose, screen_scale(look)
    turns_first = not (angle % 90 and _rings_turn_with_art(look.rings, scale))
    if not turns_first and any(ring.offset for ring in look.rings):
        scale = scale._replace(angle=angle)
    rings = _rings_at(look, scale, is_slanted=turns_first and angle % 90 != 0)
    turn = PixelTurn(pose.zoomed_size, pose.zoomed_pivot, rings.padding, turns_first)
    before = _flipped_and_sized(pose, pose.zoomed_size, look.filtered)
    return Plan(look, before, rings, (), turn, turns_first, scale)


def _enlarged_plan(look: Look, angle: float, factor: int) -> Plan:
    pose = look.pose
    checked_strokes(look.rings, screen_scale(look))  # for its error
    small = _filtered_plan(look._replace(pose=pose.smaller_by(factor)), angle)
    return replace(small, look=look, enlargement=Enlargement(factor, pose.pivot))


def _filtered_plan(look: Look, angle: float) -> Plan:
    pose, zoom_x, zoom_y = look.pose, look.pose.zoom_x, look.pose.zoom_y
    zoom = _even_zoom(pose)
    step = _zoom_step_for(zoom)
    remaining_zoom = zoom / step
    rings_last = any(_must_be_drawn_last(ring, pose, angle) for ring in look.rings)
    rings_stretch = zoom_x != zoom_y and bool(look.rings) and not rings_last

    if rings_stretch:
        size = scaled_size(pose.size, step, step)
    else:
        size = scaled_size(pose.size, zoom_x / remaining_zoom, zoom_y / remaining_zoom)
    before, after = _flipped_and_sized(pose, size, True), _centering_on_pivot(pose, size)
    is_on_pivot = bool(after)
    if rings_stretch:
        after += ((stretch, (zoom_x / zoom, zoom_y / zoom)),)
    after += ((add_border, None),)

    if rings_last:
        scale = screen_scale(look)
        rings = _rings_at(look, scale, is_slanted=angle % 90 != 0)
        turn = FilteredTurn(
            pose, remaining_zoom, is_on_pivot=is_on_pivot, reach=0, padding=rings.padding
        )
        return Plan(look, before + after, rings, (), turn, True, scale)
    has_offset = any(ring.offset for ring in look.rings)
    screen_pixel = round(SCREEN_PIXEL_STEPS / remaining_zoom) / SCREEN_PIXEL_STEPS
    scale = Scale(step, step, screen_pixel, angle if has_offset else 0)
    rings = _rings_at(look, scale, is_slanted=False)
    reach = max(map(_reach, rings.strokes), default=0) / step
    turn = FilteredTurn(pose, remaining_zoom, is_on_pivot=is_on_pivot, reach=reach, padding=0)
    return Plan(look, before, rings, after, turn, False, scale)


def _centering_on_pivot(pose: Pose, size: Size) -> Stages:
    """`rotozoom` keeps only a picture's centre quite still, so the pivot is made its centre."""
    across, down = pose.pivot.real / pose.size[0], pose.pivot.imag / pose.size[1]
    half_pixels = round((2 * across - 1) * size[0]), round((2 * down - 1) * size[1])
    is_outside = not (0 <= across <= 1 and 0 <= down <= 1)  # the picture would grow without limit
    return () if half_pixels == (0, 0) or is_outside else ((recenter, half_pixels),)


def _rings_at(look: Look, scale: Scale, *, is_slanted: bool) -> RingSettings:
    grain = grain_at(scale)
    return ring_settings(look.rings, look.show_art, look.for_light, scale, grain, is_slanted)


def _flipped_and_sized(pose: Pose, size: Size, filtered: bool) -> Stages:
    """The stages that flip the art and bring it to `size`."""
    stages: Stages = ()
    new_size = None if size == pose.size else size
    if new_size and filtered:
        stages, new_size = ((resize, new_size),), None
    if pose.flip_x or pose.flip_y or new_size:
        stages += ((reshape, Reshape(pose.flip_x, pose.flip_y, new_size)),)
    return stages


def _even_zoom(pose: Pose) -> float:
    """The zoom at which stretched art is outlined, before it is stretched."""
    return min(max(pose.zoom), MOST_STRETCH * max(min(pose.zoom), 1))


def _zoom_step_for(zoom: float) -> float:
    """Steps are powers of the square root of two."""
    if _is_simple(zoom):
        return zoom
    if zoom < 1:  # one step more than is needed keeps small text sharp
        return min(math.sqrt(2 ** (math.ceil(2 * math.log2(zoom)) + 1)), 1)
    return math.sqrt(2 ** math.ceil(2 * math.log2(zoom / MOST_MAGNIFICATION)))


def _is_simple(zoom: float) -> bool:
    """A whole number, or a half, a quarter and so on. Games stay at these, so each is a step."""
    return not zoom % 1 or math.frexp(zoom)[0] == 0.5


def _fills_whole_pixels(look: Look, angle: float) -> bool:
    """Whether filtered art needs no `rotozoom`, since it lands exactly on the pixel grid."""
    pose = look.pose
    if angle % 90 or not (_is_simple(pose.zoom_x) and _is_simple(pose.zoom_y)):
        return False
    if pose.zoom_x != pose.zoom_y and not all(ring.in_screen_units for ring in look.rings):
        return False
    growth = pose.zoomed_pivot - pose.pivot
    lengths = pose.size[0] * pose.zoom_x, pose.size[1] * pose.zoom_y, growth.real, growth.imag
    return not any(length % 1 for length in lengths)


def _must_be_drawn_last(ring: Ring, pose: Pose, angle: float) -> bool:
    if ring.kernel.metric == "shader":  # its formula is exact only on the final pixels
        return True
    cannot_turn = ring.has_direction or not ring.is_round
    if ring.in_screen_units:
        return cannot_turn or pose.zoom_x != pose.zoom_y
    return cannot_turn and angle != 0


def _is_in_final_pixels(ring: Ring) -> bool:
    return ring.in_screen_units or ring.kernel.metric == "shader"


def _rings_turn_with_art(rings: tuple[Ring, ...], scale: Scale) -> bool:
    """Whether rings on pixel art are drawn before the turn. Drop shadows follow the others."""
    lines = [stroke for stroke in strokes_at(rings, scale) if not stroke.offset]
    is_thin = any(not each.softness and each.stop - each.start < THINNEST_TO_TURN for each in lines)
    return bool(lines) and not (is_thin or any(ring.has_direction for ring in rings))


def _reach(stroke: Stroke) -> float:
    """How far it goes beyond the art, in any direction."""
    return math.ceil(max(stroke.stop, 0)) + (math.hypot(*stroke.offset) if stroke.offset else 0)
