"""`RenderJob`: from a sprite's settings to the stages that the renderer runs."""

from functools import cache

from pygame import FRect, Mask, Rect, Surface

from ..base.rects import XY
from ..outlines.outline import for_renderer
from ..rendering.art import Art, art_of
from ..rendering.art_effects import NO_CHANGES, art_changes
from ..rendering.body_maps import body_mask, without_outlines
from ..rendering.geometry import FrameGeometry, Size, geometry_of, part_of
from ..rendering.plan import PlanInputs, grain_at, plan_for, screen_scale
from ..rendering.runner import Stage, StageInput, Stages, render_ahead
from .animation import Animation, refresh_frames
from .animation import pivots as sheet_pivots
from .setting_values import SettingValues


class RenderJob:
    """The `stages` that draw any frame of one size and kind, and the `box` where the picture lies.

    Their input is `changes.start(frame)`. `for_light` prepares the picture for light even if the
    sprite has no lighting of its own. A picture that would be past the limits raises ValueError.
    """

    __slots__ = (
        "_opacity", "angle", "box", "box_follows_art", "changes", "footprint", "inputs", "is_lit",
        "is_live", "plan", "stages",
    )  # fmt: skip

    def __init__(
        self,
        settings: SettingValues,
        geometry: FrameGeometry,
        is_smooth: bool,
        for_light: bool = False,
    ) -> None:
        self.is_lit = for_light or (settings.lighting is not None and settings.lit)
        self.angle = geometry.rounded_angle(settings.art_rotation)
        self._opacity = settings.art_opacity
        self.footprint = None  # from the top left of `art_rect`
        if settings.art_footprint is not None:
            self.footprint = part_of(geometry, settings.art_footprint)

        is_resampled = geometry.is_zoomed or settings.art_rotation % 90 != 0
        wants_filter = is_smooth if settings.art_smooth is None else settings.art_smooth
        inputs = PlanInputs(
            geometry,
            settings.outlines_to_draw(),
            is_smooth,
            is_resampled and wants_filter,
            settings.show_art,
            self.is_lit,
        )
        self.plan = plan = plan_for(inputs, self.angle)
        self.inputs = plan.inputs

        emissive = settings.art_emissive if self.is_lit else None
        self.changes = changes = art_changes(settings.art_effects, emissive, geometry.size)
        self.is_live = changes is not NO_CHANGES and changes.is_live

        from_outlines = plan.outline_and_color_stages(settings.art_tint, settings.art_flash)
        stages, self.box = plan.at(self.angle, from_outlines)
        self.stages = changes.stages + stages
        # Once art is zoomed or turned, its box depends on whether it is smooth.
        self.box_follows_art = self.angle != 0 or geometry.is_zoomed

    def is_worth_caching_after(self, previous: "RenderJob") -> bool:
        """False if turned, filtered art has changed its zoom: that picture is unlikely to recur."""
        if not (self.inputs.filtered and self.angle):
            return True
        return self.inputs.geometry.zoom == previous.inputs.geometry.zoom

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


def geometry_for(settings: SettingValues, size: Size, sheets_pivot: XY | None) -> FrameGeometry:
    anchor = settings.art_anchor or sheets_pivot or "center"
    flip_x, flip_y = settings.art_flip_x, settings.art_flip_y
    return geometry_of(size, flip_x, flip_y, settings.art_zoom, anchor)


def check_limits(settings: SettingValues, geometry: FrameGeometry, frame: Surface | None) -> None:
    """Raises ValueError if the picture would be too large."""
    reach = 0.0
    for outline in for_renderer(settings.outline):
        reach += outline._reach
    if reach > geometry.safe_reach:  # only then is a job made, just for its error
        RenderJob(settings, geometry, is_smooth=frame is not None and art_of(frame).is_smooth)


def prepare(settings: SettingValues, art: Surface | Animation) -> None:
    """Cache the pictures of some art. It touches no sprite, so it may run on another thread."""
    if isinstance(art, Surface):
        frames = [art_of(art)]
        is_smooth = frames[0].is_smooth
        pivots = [sheet_pivots.get(art)]
    else:
        frames, is_smooth = refresh_frames(art)
        pivots = list(art._pivots)

    @cache  # most frames have one size and pivot
    def job_for(size: Size, pivot: XY | None) -> RenderJob:
        return RenderJob(settings, geometry_for(settings, size, pivot), is_smooth)

    for frame, pivot in zip(frames, pivots, strict=True):
        job = job_for(frame.size, pivot)
        render_ahead(job.changes.start(frame), job.stages)
