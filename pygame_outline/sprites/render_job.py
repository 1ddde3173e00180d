"""From a sprite's settings, by their public names, to the values that the renderer takes."""

from functools import cache
from typing import Any

from pygame import FRect, Mask, Rect, Surface

from ..outlines.outline import for_renderer
from ..rendering.art import Art, art_of
from ..rendering.art_effects import NO_CHANGES, art_changes
from ..rendering.body_maps import body_mask, without_outlines
from ..rendering.geometry import FrameGeometry, Point, Size, geometry_of
from ..rendering.plan import PlanInputs, grain_at, plan_for, screen_scale
from ..rendering.runner import Stage, StageInput, Stages, render_ahead
from .animation import Animation, refresh_frames
from .animation import pivots as sheet_pivots

Settings = dict[str, Any]


class RenderJob:
    """The `stages` that draw any frame of one size and kind, and the `box` where the picture lies.

    Their input is `changes.start(frame)`. `for_light` prepares the picture for light even if the
    sprite has no lighting of its own. A picture that would be past the limits raises ValueError.
    """

    __slots__ = (
        "_opacity", "angle", "box", "box_follows_art", "changes", "inputs", "is_fixed", "plan",
        "stages",
    )  # fmt: skip

    def __init__(
        self, settings: Settings, geometry: FrameGeometry, is_smooth: bool, for_light: bool = False
    ) -> None:
        rotation, smooth = settings["art_rotation"], settings["art_smooth"]
        is_resampled = geometry.is_zoomed or rotation % 90 != 0
        filtered = is_resampled and (is_smooth if smooth is None else smooth)
        for_light = for_light or (settings["lighting"] is not None and settings["lit"])
        outlines = tuple([each for each in for_renderer(settings["outline"]) if each._is_visible])
        angle = geometry.rounded_angle(rotation)
        inputs = PlanInputs(
            geometry, outlines, is_smooth, filtered, settings["show_art"], for_light
        )
        self.plan = plan = plan_for(inputs, angle)
        self.inputs, self.angle = plan.inputs, angle
        self._opacity: float = settings["art_opacity"]
        emissive = settings["art_emissive"] if for_light else None
        self.changes = changes = art_changes(settings["art_effects"], emissive, geometry.size)
        stages, self.box = plan.at(
            angle, plan.from_outlines(settings["art_tint"], settings["art_flash"])
        )
        self.stages = changes.stages + stages
        # Once art is zoomed or turned, its box depends on whether it is smooth.
        self.box_follows_art = bool(angle) or geometry.is_zoomed
        # Whether the image depends on the frame's pixels alone.
        self.is_fixed = not for_light and (changes is NO_CHANGES or not changes.is_live)

    @property
    def grain(self) -> int:
        """Of the finished picture."""
        return grain_at(screen_scale(self.inputs))

    def with_outlines_replaced(self, stage: Stage) -> Stages:
        return self.changes.stages + self.plan.with_outlines_replaced(stage, self.angle)

    def without_outlines(self) -> Stages:
        """The stages of a picture of the same size, with clear pixels in place of the outlines."""
        return self.changes.stages + without_outlines(self.plan, self.angle)

    def body_of(self, start: StageInput, threshold: int | None) -> Mask:
        """The art's body in the picture. The Mask is shared, so it is for reading only."""
        return body_mask(start, self.without_outlines(), threshold, self.grain)

    def area_at(self, art_rect: FRect | Rect) -> Rect:
        """Where the picture lies in the world."""
        dx, dy = self.plan.origin(art_rect)
        return self.box.move(art_rect.x + dx, art_rect.y + dy)

    def opacity_for(self, art: Art) -> int:
        """`art_opacity` and the frame's own `set_alpha`, together."""
        return round(art.opacity * self._opacity / 255)


def geometry_for(settings: Settings, size: Size, sheets_pivot: Point | None) -> FrameGeometry:
    anchor = settings["art_anchor"] or sheets_pivot or "center"
    flip_x, flip_y = settings["art_flip_x"], settings["art_flip_y"]
    return geometry_of(size, flip_x, flip_y, settings["art_zoom"], anchor)


def check_limits(settings: Settings, geometry: FrameGeometry, frame: Surface | None) -> None:
    """Raises ValueError if the picture would be too large."""
    reach = 0.0
    for outline in for_renderer(settings["outline"]):
        reach += outline._reach
    if reach > geometry.safe_reach:  # only then is a job made, just for its error
        RenderJob(settings, geometry, is_smooth=frame is not None and art_of(frame).is_smooth)


def prepare(settings: Settings, art: Surface | Animation) -> None:
    """Cache the pictures of some art. It touches no sprite, so it may run on another thread."""
    if isinstance(art, Surface):
        frames, pivots = [art_of(art)], [sheet_pivots.get(art)]
        is_smooth = frames[0].is_smooth
    else:
        (frames, is_smooth), pivots = refresh_frames(art), list(art._pivots)
    job_for = cache(lambda *shape: RenderJob(settings, geometry_for(settings, *shape), is_smooth))
    for frame, pivot in zip(frames, pivots, strict=True):
        job = job_for(frame.size, pivot)
        render_ahead(job.changes.start(frame), job.stages)
