"""From a sprite's settings, by their public names, to the values that the renderer takes."""

from functools import cache
from typing import Any

from pygame import FRect, Rect, Surface

from ..outlines.outline import rings_of, visible_rings_of
from ..rendering.art import Art, art_of, refresh_frames
from ..rendering.art_effects import NO_CHANGES, art_changes
from ..rendering.body_maps import without_rings
from ..rendering.geometry import Point, Pose, Size, pose_of
from ..rendering.plan import Look, plan_for
from ..rendering.runner import Stage, Stages, render_ahead
from .animation import Animation
from .animation import pivots as sheet_pivots

Settings = dict[str, Any]


class Recipe:
    """The `stages` that draw any frame of one size and kind, and the `box` where the picture lies.

    Their input is `changes.start(frame)`. `for_light` prepares the picture for light even if the
    sprite has no lighting of its own. A picture that would be past the limits raises ValueError.
    """

    __slots__ = (
        "_opacity", "angle", "box", "box_follows_art", "changes", "is_fixed", "look",
        "plan", "stages",
    )  # fmt: skip

    def __init__(
        self, settings: Settings, pose: Pose, is_smooth: bool, for_light: bool = False
    ) -> None:
        rotation, smooth = settings["art_rotation"], settings["art_smooth"]
        is_resampled = pose.is_zoomed or rotation % 90 != 0
        filtered = is_resampled and (is_smooth if smooth is None else smooth)
        for_light = for_light or (settings["lighting"] is not None and settings["lit"])
        rings, angle = visible_rings_of(settings["outline"]), pose.rounded_angle(rotation)
        look = Look(pose, rings, is_smooth, filtered, settings["show_art"], for_light)
        self.plan = plan = plan_for(look, angle)
        self.look, self.angle = plan.look, angle
        self._opacity: float = settings["art_opacity"]
        emissive = settings["art_emissive"] if for_light else None
        self.changes = changes = art_changes(settings["art_effects"], emissive, pose.size)
        stages, self.box = plan.at(
            angle, plan.from_rings(settings["art_tint"], settings["art_flash"])
        )
        self.stages = changes.stages + stages
        # Once art is zoomed or turned, its box depends on whether it is smooth.
        self.box_follows_art = bool(angle) or pose.is_zoomed
        # Whether the image depends on the frame's pixels alone.
        self.is_fixed = not for_light and (changes is NO_CHANGES or not changes.is_live)

    def with_rings_replaced(self, stage: Stage) -> Stages:
        return self.changes.stages + self.plan.with_rings_replaced(stage, self.angle)

    def without_rings(self) -> Stages:
        return self.changes.stages + without_rings(self.plan, self.angle)

    def area_at(self, art_rect: FRect | Rect) -> Rect:
        """Where the picture lies in the world."""
        dx, dy = self.plan.origin(art_rect)
        return self.box.move(art_rect.x + dx, art_rect.y + dy)

    def opacity_for(self, art: Art) -> int:
        """`art_opacity` and the frame's own `set_alpha`, together."""
        return round(art.opacity * self._opacity / 255)


def pose_for(settings: Settings, size: Size, sheets_pivot: Point | None) -> Pose:
    anchor = settings["art_anchor"] or sheets_pivot or "center"
    flip_x, flip_y = settings["art_flip_x"], settings["art_flip_y"]
    return pose_of(size, flip_x, flip_y, settings["art_zoom"], anchor)


def check_limits(settings: Settings, pose: Pose, frame: Surface | None) -> None:
    """Raises ValueError if the picture would be too large."""
    reach = 0.0
    for ring in rings_of(settings["outline"]):
        reach += ring.reach
    if reach > pose.safe_reach:  # only then is a recipe made, just for its error
        Recipe(settings, pose, is_smooth=frame is not None and art_of(frame).is_smooth)


def prepare(settings: Settings, art: Surface | Animation) -> None:
    """Cache the pictures of some art. It touches no sprite, so it may run on another thread."""
    if isinstance(art, Surface):
        frames, pivots = [art_of(art)], [sheet_pivots.get(art)]
        is_smooth = frames[0].is_smooth
    else:
        (frames, is_smooth), pivots = refresh_frames(art), list(art._pivots)
    recipe_for = cache(lambda *shape: Recipe(settings, pose_for(settings, *shape), is_smooth))
    for frame, pivot in zip(frames, pivots, strict=True):
        recipe = recipe_for(frame.size, pivot)
        render_ahead(recipe.changes.start(frame), recipe.stages)
