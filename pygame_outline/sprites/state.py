"""`SpriteState`: the inside of an `OutlinedSprite`. Start reading at `image`.

`update` moves the playhead on to another frame. `image` then reads that frame, looks its outlined
picture up in the cache, and has it drawn if it is missing.

    settings -> RenderJob --+
    playhead -> FrameArt ---+--> DrawnImage
    lighting -> SpriteLight +

Each result says what it was made from, and is replaced once that has changed. So a change need not
clear anything, except that it sets `needs_new_job`: comparing every setting would be slow.
"""

from typing import Any, Self

from pygame import FRect, Mask, Rect, Surface

from ..base.rects import XY, blit_corner
from ..lighting.shading.standing import Standing
from ..rendering.art import Art, art_of
from ..rendering.geometry import FrameGeometry, Size, offset_of
from . import saving
from .animation import Animation
from .collider import Collider
from .drawn_image import DrawnImage, SpriteLight
from .frame_art import NO_FRAME, FrameArt, read_frame
from .light_body import LightBody, read_light_body
from .placement import Placement
from .playhead import Playhead
from .render_job import RenderJob, check_limits, geometry_for, trim_for
from .setting_values import SettingValues


class SpriteState:
    __slots__ = (
        "_drawn", "_fitted_to", "_frame_art", "_light_body", "collider", "geometry", "job",
        "needs_new_job", "placement", "playhead", "settings",
    )  # fmt: skip
    job: RenderJob
    needs_new_job: bool  # True while `job` is out of date

    def __init__(
        self, settings: SettingValues, placement: Placement, playhead: Playhead, mask: Mask | None
    ) -> None:
        self.settings, self.placement, self.playhead = settings, placement, playhead
        self.collider = Collider(settings, placement, mask)
        self._fitted_to = self._size_and_pivot()
        size, pivot = self._fitted_to
        self.use_geometry(geometry_for(settings, size or (0, 0), pivot))
        self._frame_art: FrameArt | None = None
        self._drawn = DrawnImage()
        self._light_body: LightBody | None = None

    # Reads

    def image(self) -> Surface:
        """The last image, unless anything that it was made from has changed."""
        art, job = self.current()
        # `start` runs the game's own effects.
        source = job.changes.start(art) if job.runs_at_each_read else art
        light = self._light() if job.is_lit else None
        drawn = self._drawn
        if (
            drawn.job is not job
            or drawn.art is not art
            or (job.runs_at_each_read and drawn.fingerprint != source.fingerprint)
            or (job.is_lit and drawn.light != light)
        ):
            drawn.redraw(job, art, source, light)
        return drawn.image

    def current(self) -> tuple[Art, RenderJob]:
        """Bring the frame's pixels, and the job that draws them, up to date."""
        last, playhead = self._frame_art, self.playhead
        if (
            last is None
            or last.frame is not (playhead.frame or NO_FRAME)
            or last.animation is not playhead.animation
            or not last.art.snapshot.matches(last.frame)  # the game may draw on it at any time
        ):
            last = self._frame_art = read_frame(playhead)
            if not self.needs_new_job:
                job = self.job
                self.needs_new_job = job.trim is not None or last.is_smooth != job.inputs.is_smooth
        if self.needs_new_job:
            self._make_job(last)
        return last.art, self.job

    def _make_job(self, frame: FrameArt) -> None:
        """Make a new job from the settings, and have `rect` follow its picture."""
        trim = trim_for(self.settings, frame.art, self.collider.assigned_box)
        self.job = job = RenderJob(self.settings, self.geometry, frame.is_smooth, trim)
        self.needs_new_job = False
        placement = self.placement
        placement.shift_x, placement.shift_y = job.plan.origin(placement.art_rect)
        placement.box = job.box
        # With no art, the box is `art_rect` and the padding.
        if self.playhead.frame is None and trim is None:
            placement.box = Rect(job.box.topleft, job.box.inflate(placement.art_rect.size).size)

    def _light(self) -> SpriteLight:
        lighting = self.settings.lighting
        assert lighting is not None  # since the job is lit
        self.placement.sync()
        area = self.placement.seen  # `rect`, as a Rect
        standing = None
        if (footprint := self.footprint()) is not None:
            standing = Standing(footprint, self.frame_height(), self.settings.art_solid)
        normals = None
        normal_maps, frame = self.settings.art_normals, self.playhead.frame
        if normal_maps is not None and frame is not None and frame in normal_maps:
            normals = art_of(normal_maps[frame])
        return lighting._shading_for(area, standing, normals is not None), normals

    def footprint(self) -> FRect | None:
        """Where `art_footprint` is in the world."""
        if self.needs_new_job:
            self.current()
        footprint, placement = self.job.footprint, self.placement
        if footprint is None or self.playhead.frame is None:
            return None
        if placement.rect != placement.seen:
            placement.sync()
        return footprint.move(blit_corner(placement.art_rect))

    def anchor_offset(self) -> XY:
        """Where the anchor is, from the top left of `art_rect`. It works with no art too."""
        placement = self.placement
        art_rect = placement.art_rect
        size = art_rect.size if self.playhead.frame is None else self.geometry.zoomed_size
        return offset_of(placement.anchor, size, whole_pixels=isinstance(art_rect, Rect))

    def frame_height(self) -> float:
        """The zoomed height of the frame, or of the animation's tallest, which holds still."""
        animation = self.playhead.animation
        height = self.geometry.size[1] if animation is None else animation._tallest
        return height * self.geometry.zoom_y

    def light_body(self) -> LightBody:
        art, job = self.current()
        body = self._light_body
        if body is None or body.job is not job or body.art is not art or job.runs_at_each_read:
            body = self._light_body = read_light_body(job, art, self.settings)
        return body

    # Changes to the art and its place. None of them draws, and one that is refused changes nothing.

    def switch(self, art: Surface | Animation | None, keep_time: bool = False) -> None:
        had_art = self.playhead.frame is not None
        first = art.frames[0] if isinstance(art, Animation) else art
        if first is not None and first.get_size() != self.geometry.size:
            check_limits(self.settings, geometry_for(self.settings, first.get_size(), None), first)
        if keep_time and isinstance(art, Animation):
            self.playhead.carry_over(art)
        else:
            self.playhead.start(art)
        self.fit_to_frame(hold_anchor=had_art and isinstance(art, Animation))

    def fit_to_frame(self, hold_anchor: bool = True) -> None:
        """Take on the size and pivot of the frame. Call this when the playhead has moved.

        With `hold_anchor`, `art_rect` then takes the new size, and the anchor stays still. Without,
        `art_rect` is left alone, unless it has never had a size.
        """
        size_and_pivot = self._size_and_pivot()
        if size_and_pivot == self._fitted_to:
            return
        size, pivot = size_and_pivot
        size_before, _ = self._fitted_to
        self._fitted_to = size_and_pivot
        geometry = geometry_for(self.settings, size or (0, 0), pivot)
        resizes = (hold_anchor and size != size_before) or not self.placement.sized
        if size is not None and (hold_anchor or resizes):
            new_size = geometry.zoomed_size if resizes else None
            self.placement.resize_about(geometry.zoomed_anchor, new_size)
        self.use_geometry(geometry)

    def _size_and_pivot(self) -> tuple[Size | None, XY | None]:
        frame = self.playhead.frame
        return None if frame is None else frame.get_size(), self.playhead.pivot

    def use_geometry(self, geometry: FrameGeometry) -> None:
        if self.playhead.frame is not None:
            self.placement.anchor = geometry.zoomed_anchor
        self.geometry = geometry
        self.needs_new_job = True

    def assign_art_rect(self, rect: FRect | Rect) -> None:
        self.placement.assign_art_rect(rect)
        if self.playhead.frame is None or self.geometry.is_zoomed:  # the box may depend on the rect
            self.needs_new_job = True

    def assign_rect(self, rect: FRect | Rect) -> None:
        """Centre the art on `rect`. With no art yet, the rect stands in for it until some comes."""
        if self.needs_new_job or self.job.box_follows_art:
            self.current()
        if self.placement.sync() is rect:
            return
        if self.playhead.frame is None:
            self.assign_art_rect(rect.copy())
            self.placement.sized = False
        else:
            self.placement.center_on(rect)

    def assign_mask(self, mask: Mask | None) -> None:
        self.collider = Collider(self.settings, self.placement, mask)
        if self.settings.art_trim:
            self.needs_new_job = True

    # Pickles and copies

    def __getstate__(self) -> dict[str, Any]:
        self.current()  # so that `rect` is where the sprite would be drawn
        return saving.saved(self.settings, self.placement, self.playhead, self.collider.assigned)

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        if isinstance(state, list):
            state = saving.from_0_5_0(state)
        SpriteState.__init__(self, *saving.restored(state))

    def __copy__(self) -> Self:
        state = self.__getstate__()
        twin = object.__new__(type(self))
        twin.__setstate__(state | {name: state[name].copy() for name in ("art_rect", "rect")})
        return twin
