"""From a sprite's settings, by their public names, to the values that the renderer takes."""

from typing import Any, NamedTuple

from pygame import Surface

from ..animation import Animation
from ..animation import pivots as sheet_pivots
from ..limits import MAX_SIDE, MAX_THICKNESS
from ..outline import rings_of
from ..pictures.art import Art, is_smooth_in
from ..pictures.art_effects import effect_stages
from ..pictures.plan import Look, Plan, plan_angle, plan_for
from ..pictures.pose import Point, Pose, Size, pose_of
from ..pictures.prepare import prepare_pictures
from ..pictures.runner import Stages
from .placement import ANCHORS, Anchor

Settings = dict[str, Any]


class Recipe(NamedTuple):
    """How to draw frames of one size and kind. It serves while only the angle changes."""

    look: Look
    angle: float  # as `plan_angle` gives it
    plan: Plan
    effects: Stages
    paint_stages: Stages


def posed(settings: Settings, size: Size, sheets_pivot: Point | None) -> tuple[Pose, Anchor]:
    """A frame's pose, and its anchor: a name, or a point of the zoomed frame."""
    zoom = settings["art_zoom"]
    zoom_x, zoom_y = zoom if type(zoom) is tuple else (zoom, zoom)
    flip_x = settings["art_flip_x"] != (zoom_x < 0)
    flip_y = settings["art_flip_y"] != (zoom_y < 0)
    anchor = settings["art_anchor"] or sheets_pivot or "center"
    if isinstance(anchor, str):
        x, y = ANCHORS[anchor][0] * size[0], ANCHORS[anchor][1] * size[1]
    else:
        x = size[0] - anchor[0] if flip_x else anchor[0]
        y = size[1] - anchor[1] if flip_y else anchor[1]
    pose = pose_of(size, flip_x, flip_y, (abs(zoom_x), abs(zoom_y)), (x, y))
    if not isinstance(anchor, str):
        anchor = pose.zoomed_pivot.real, pose.zoomed_pivot.imag
    return pose, anchor


def recipe_for(settings: Settings, pose: Pose, is_smooth: bool, for_light: bool = False) -> Recipe:
    """`for_light` prepares the picture for light even if the sprite has no lighting of its own."""
    rotation, smooth = settings["art_rotation"], settings["art_smooth"]
    is_resampled = pose.zoom_x != 1 or pose.zoom_y != 1 or rotation % 90 != 0
    filtered = is_resampled and (is_smooth if smooth is None else smooth)
    for_light = for_light or (settings["lit"] and settings["lighting"] is not None)
    rings = rings_of(settings["outline"])
    look = Look(pose, rings, is_smooth, filtered, settings["show_art"], for_light)
    angle = plan_angle(look, pose.rounded_angle(rotation))
    plan = plan_for(look, angle)
    paint_stages = plan.paint_stages(settings["art_tint"], settings["art_flash"])
    return Recipe(look, angle, plan, effect_stages(settings["art_effects"]), paint_stages)


def stages_for(settings: Settings, pose: Pose, is_smooth: bool, for_light: bool = False) -> Stages:
    """Raises ValueError if the picture would be past the limits."""
    recipe = recipe_for(settings, pose, is_smooth, for_light)
    stages, _ = recipe.plan.at(pose.rounded_angle(settings["art_rotation"]), recipe.paint_stages)
    return recipe.effects + stages


def prepare(settings: Settings, art: Surface | Animation) -> None:
    """Cache the pictures of some art. It touches no sprite, so it may run on another thread."""
    if isinstance(art, Surface):
        frames, pivots = [Art(art)], [sheet_pivots.get(art)]
        is_smooth = frames[0].is_smooth
    else:
        frames, pivots = [Art(frame) for frame in art.frames], list(art._pivots)
        is_smooth = is_smooth_in(art, frames[0], frames)
    alike: dict[tuple[Size, Point | None], list[Art]] = {}
    for frame, pivot in zip(frames, pivots, strict=True):
        alike.setdefault((frame.size, pivot), []).append(frame)
    for (size, pivot), batch in alike.items():
        pose, _ = posed(settings, size, pivot)
        prepare_pictures(batch, stages_for(settings, pose, is_smooth))


def is_near_limits(settings: Settings, pose: Pose) -> bool:
    """A quick test that is False for any picture that is sure to be within the limits."""
    reach = 0.0
    for ring in rings_of(settings["outline"]):
        reach += ring.reach
    zoom, (width, height) = max(pose.zoom_x, pose.zoom_y, 1), pose.size
    return reach * zoom > MAX_THICKNESS or (width + height) * zoom > MAX_SIDE / 2
