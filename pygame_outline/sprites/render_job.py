"""`RenderJob`: from a sprite's settings to the stages that the renderer runs.

A *stage* is one step of the renderer: a pure function and its settings. A sprite's `geometry` is
its frame's size, flips, zoom and anchor, which is the point that it turns and zooms about. An `Art`
is a snapshot of a frame's pixels. *Smooth* art is anti-aliased. A *trim* crops a frame to the part
that shows, for the setting `art_trim`. A `Box` is (x, y, width, height).
"""

from functools import cache

from pygame import FRect, Mask, Rect, Surface

from ..base.rects import XY, Box, union_of
from ..lighting.shading.screen_normals import ScreenNormals
from ..outlines.outline import for_renderer
from ..rendering.art import Art, art_of
from ..rendering.art_effects import NO_CHANGES, art_changes, box_after
from ..rendering.body_maps import body_mask, no_outlines, screen_normals_of
from ..rendering.geometry import FrameGeometry, Size, geometry_of, part_of
from ..rendering.plan import PlanInputs, grain_at, plan_for, screen_scale
from ..rendering.runner import Stage, StageInput, Stages, render_ahead
from ..rendering.trimming import trim_plan
from .animation import Animation, refresh_frames
from .animation import pivots as sheet_pivots
from .setting_values import SettingValues


class RenderJob:
    """The recipe for a sprite's picture. It suits any frame with this geometry and smoothness.

    To draw a frame, run `stages` on `changes.start(frame)`, which applies the game's own effects.
    `box` is where the picture lies, measured from `plan.origin`. `whole_box` is where it would lie
    with no trim. A picture that would be past the limits raises ValueError.

    is_smooth: whether the art is anti-aliased.
    trim: the only part of the frame to draw, in its own pixels, or None for all of it. A job with a
        trim suits only frames that show nothing outside that part.
    for_light: prepares the picture to be lit, even if the sprite has no `lighting` of its own.
    """

    __slots__ = (
        "_opacity", "angle", "box", "box_follows_art", "changes", "footprint", "inputs", "is_lit",
        "plan", "runs_at_each_read", "stages", "trim", "whole_box",
    )  # fmt: skip

    def __init__(
        self,
        settings: SettingValues,
        geometry: FrameGeometry,
        is_smooth: bool,
        trim: Box | None = None,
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
        self.runs_at_each_read = changes is not NO_CHANGES and changes.runs_at_each_read

        outline_stages = plan.outline_and_color_stages(settings.art_tint, settings.art_flash)
        stages, self.whole_box = plan.at(self.angle, outline_stages)
        self.box, self.trim = self.whole_box, trim
        if trim is not None:
            stages, self.box = trim_plan(plan, self.angle, outline_stages, trim)
        self.stages = changes.stages + stages
        # The box depends on the art's smoothness once it is zoomed or turned, and on any trim.
        self.box_follows_art = self.angle != 0 or geometry.is_zoomed or trim is not None

    def is_worth_caching_after(self, previous: "RenderJob") -> bool:
        """Whether to cache this job's picture, given the sprite's `previous` job.

        It isn't worth it if the art is smoothly rotated and its zoom has just changed, since that
        pair of angle and zoom is unlikely to recur.
        """
        if not (self.inputs.filtered and self.angle):
            return True
        return self.inputs.geometry.zoom == previous.inputs.geometry.zoom

    @property
    def grain(self) -> int:
        """How many of the picture's pixels one pixel of smooth art spans, or 0 for pixel art."""
        return grain_at(screen_scale(self.inputs))

    def with_outlines_replaced(self, stage: Stage) -> Stages:
        """Return the job's stages, with `stage` in place of the outlines, and no tint or flash.

        `stage` must add as much padding to each side of the picture as the outlines would.
        """
        return self.changes.stages + self._with_transforms((stage, *self.plan.after))

    def without_outlines(self) -> Stages:
        """Return the stages that draw the art alone, lined up with the outlined picture.

        The two pictures have the same size. The pixels that the outlines would cover are left
        clear, and there is no tint or flash.
        """
        return self.changes.stages + self._with_transforms(no_outlines(self.plan))

    def _with_transforms(self, outline_stages: Stages) -> Stages:
        """Return `outline_stages` with the job's flip, zoom, turn and trim stages put round them.

        `outline_stages` are run at the point where the job would draw its outlines.
        """
        if self.trim is None:
            stages, _ = self.plan.at(self.angle, outline_stages)
        else:
            stages, _ = trim_plan(self.plan, self.angle, outline_stages, self.trim)
        return stages

    def normals_of(self, start: StageInput, normal_map: Art) -> ScreenNormals:
        """Return a frame's `normal_map`, flipped, zoomed and turned to line up with the picture.

        `normal_map` is a snapshot of a picture whose colours say which way the art's surface faces.
        The result has those directions as they point on screen, for each pixel of the picture.
        `start` is the frame after the game's own effects, as `changes.start(frame)` gives it.
        """
        transforms = self._with_transforms(no_outlines(self.plan))
        effects = self.changes.stages
        return screen_normals_of(start, normal_map, effects, transforms, self.inputs, self.angle)

    def body_of(self, start: StageInput, threshold: int | None) -> Mask:
        """Return a Mask, the size of the picture, of the pixels that count as the art.

        `start` is the frame after the game's own effects, as `changes.start(frame)` gives it.
        `threshold` is the least alpha that counts, or None to work that out from the art. The Mask
        is shared through the cache, so don't change it.
        """
        return body_mask(start, self.without_outlines(), threshold, self.grain)

    def area_at(self, art_rect: FRect | Rect) -> Rect:
        """Return the picture's rect in the world, given `art_rect`, the art's own box there."""
        dx, dy = self.plan.origin(art_rect)
        return self.box.move(art_rect.x + dx, art_rect.y + dy)

    def opacity_for(self, art: Art) -> int:
        """Return the opacity to draw the frame `art` with, from 0 to 255.

        That is the sprite's `art_opacity`, scaled by the `set_alpha` value of the frame's Surface.
        """
        return round(art.opacity * self._opacity / 255)


def geometry_for(settings: SettingValues, size: Size, sheets_pivot: XY | None) -> FrameGeometry:
    """Return the size, flips, zoom and anchor that a sprite's `settings` give a frame of `size`.

    The anchor is `art_anchor` if that is set. Otherwise it is `sheets_pivot`, the point that the
    frame's sprite sheet gave it, or the centre if that is None.
    """
    anchor = settings.art_anchor or sheets_pivot or "center"
    flip_x, flip_y = settings.art_flip_x, settings.art_flip_y
    return geometry_of(size, flip_x, flip_y, settings.art_zoom, anchor)


def trim_for(settings: SettingValues, art: Art, mask_box: Rect) -> Box | None:
    """Return the box of the frame `art` that `art_trim` keeps, or None if `art_trim` is off.

    That is the bounding box of the pixels that show. It is the whole frame if the sprite has one of
    the game's own effects, which may draw anywhere.

    `mask_box` is the bounding box of the mask that the game has assigned, and is empty if there is
    none. The result grows to hold it too, within the frame, since pygame lines a mask up with the
    top left of `rect`, and would miss any part above or left of that. Both boxes are in the frame's
    own pixels.
    """
    if not settings.art_trim:
        return None
    visible = box_after(settings.art_effects, art)
    if not mask_box:
        return visible
    both = union_of([mask_box, Rect(visible)])
    return tuple(both.clip((0, 0), art.size))


def check_limits(settings: SettingValues, geometry: FrameGeometry, frame: Surface | None) -> None:
    """Raise ValueError if `settings` and `geometry` make a sprite or its outline too large.

    `frame` is the sprite's frame, or None if it has no art. It only tells whether the art is
    smooth.
    """
    reach = 0.0
    for outline in for_renderer(settings.outline):
        reach += outline._reach
    if reach > geometry.safe_reach:  # only then is a job made, just for its error
        RenderJob(settings, geometry, is_smooth=frame is not None and art_of(frame).is_smooth)


def prepare(settings: SettingValues, art: Surface | Animation, mask_box: Rect) -> None:
    """Render and cache each frame of `art` with `settings`, for `OutlinedSprite.prepare`.

    `mask_box` is the bounding box of any mask that the game has assigned, which a trim must keep.
    This touches no sprite, so it may run on another thread.
    """
    if isinstance(art, Surface):
        frames = [art_of(art)]
        is_smooth = frames[0].is_smooth
        pivots = [sheet_pivots.get(art)]
    else:
        frames, is_smooth = refresh_frames(art)
        pivots = list(art._pivots)

    @cache  # most frames have one size and pivot
    def job_for(size: Size, pivot: XY | None, trim: Box | None) -> RenderJob:
        return RenderJob(settings, geometry_for(settings, size, pivot), is_smooth, trim)

    for frame, pivot in zip(frames, pivots, strict=True):
        job = job_for(frame.size, pivot, trim_for(settings, frame, mask_box))
        render_ahead(job.changes.start(frame), job.stages)
