"""The functions that store a sprite's settings, and update whatever depends on them.

Each is the `change` of a `@setting` in `settings.py`. It is called with the sprite, the setting's
name, and a value that is already checked. None of them draws anything. One that would make the
picture too large raises ValueError, and leaves the sprite as it was.

A sprite's *render job* is the recipe for its picture, which is made again at the next draw if it is
out of date. Its *anchor* is the point that it turns and zooms about, and `art_rect` is its art's
box in the world.
"""

from typing import Any, Protocol

from ..rendering.art_effects import Effects, art_changes
from ..rendering.geometry import FrameGeometry
from .pose import Part
from .render_job import check_limits, geometry_for
from .state import SpriteState


class _Sprite(Protocol):
    _art_state: SpriteState


def keep(sprite: _Sprite, name: str, value: object) -> None:
    """Store `value` as the setting `name`, and if it is new, mark the render job as out of date.

    This is the default, for every setting that needs nothing more done when it changes.
    """
    state = sprite._art_state
    if value != getattr(state.settings, name):
        setattr(state.settings, name, value)
        state.needs_new_job = True


def keep_within_limits(sprite: _Sprite, name: str, value: object) -> None:
    """Store `value` as the setting `name`, and if it is new, mark the render job as out of date.

    Raise ValueError instead if the value would make the picture too large.
    """
    state = sprite._art_state
    if value != getattr(state.settings, name):
        _set_or_refuse(state, name, value, state.geometry)
        state.needs_new_job = True


def turn(sprite: _Sprite, name: str, degrees: float) -> None:
    """Store `degrees` as `art_rotation`, and turn any hit box with the art.

    If the angle is new, the render job is marked as out of date.
    """
    if sprite._art_state.geometry.is_small:  # then no turn can take it past the limits
        keep(sprite, name, degrees)
    else:
        keep_within_limits(sprite, name, degrees)
    if sprite._art_state.settings.art_hitbox:
        sprite._art_state.update_hitbox()


def store_hitbox(sprite: _Sprite, name: str, part: Part | None) -> None:
    sprite._art_state.settings.art_hitbox = part
    sprite._art_state.update_hitbox()


def flip_or_zoom(sprite: _Sprite, name: str, value: object) -> None:
    """Store a flip or a zoom, and at once move and resize `art_rect` to keep the anchor still.

    This also updates the hit box, and marks the render job as out of date. `art_rect` is left alone
    if the sprite has had no art. A `value` that isn't new changes nothing.
    """
    state = sprite._art_state
    if value != getattr(state.settings, name):
        _set_or_refuse(state, name, value)
        before, after = state.art_geometry, state.work_out_geometry()
        if state.frame_size is not None:
            state.placement.flip_or_zoom(before, after)
        state.use_geometry(after)


def move_anchor(sprite: _Sprite, name: str, anchor: object) -> None:
    """Store a new `art_anchor`, update the hit box, and mark the render job as out of date.

    If the sprite was ever given an `art_position`, the art moves, so that the new anchor is at that
    position. Otherwise the art stays where it is. If `art_rect` still has the size of earlier art,
    an anchor also makes it take the present frame's size.
    """
    state = sprite._art_state
    if anchor != state.settings.art_anchor:
        _set_or_refuse(state, name, anchor)
        geometry, placement = state.work_out_geometry(), state.placement
        art_size = None if state.frame_size is None else geometry.zoomed_size
        placement.refit(geometry.zoomed_anchor, art_size, None, hold_anchor=placement.positioned)
        state.use_geometry(geometry)
        if placement.is_left_over:
            state.fit_to_frame()


def swap_effects(sprite: _Sprite, name: str, effects: Effects) -> None:
    """Store new `art_effects`, and mark the render job as out of date if they change anything.

    A change from None to `Dissolve(0)`, for example, changes nothing, so the image isn't made
    again.
    """
    state = sprite._art_state
    before = art_changes(state.settings.art_effects, None, state.geometry.size)
    after = art_changes(effects, None, state.geometry.size)
    state.settings.art_effects = effects
    if after.runs_at_each_read or after != before:
        state.needs_new_job = True


def set_speed(sprite: _Sprite, name: str, speed: float) -> None:
    sprite._art_state.settings.art_speed = speed
    sprite._art_state.playhead.set_speed(speed)


def assign_outline(sprite: Any, name: str, outline: object) -> None:
    """Assign `outline` to `sprite.outline`, for a setting that changes one part of the outline.

    Such a setting, for example `outline_color`, stores nothing under its own `name`. Its check has
    already made `outline`, which is the sprite's old outline with that part changed.
    """
    sprite.outline = outline


def _set_or_refuse(
    state: SpriteState, name: str, value: object, geometry: FrameGeometry | None = None
) -> None:
    """Set the setting `name` to `value`. If the picture would be too large, undo that and raise.

    If the setting can't change the frame's size, flips, zoom or anchor, pass the sprite's present
    `geometry`. That saves working it out again.
    """
    settings = state.settings
    before = getattr(settings, name)
    setattr(settings, name, value)
    try:
        geometry = geometry or geometry_for(settings, state.geometry.size, state.pivot)
        check_limits(settings, geometry, state.playhead.frame)
    except ValueError:
        setattr(settings, name, before)
        raise
