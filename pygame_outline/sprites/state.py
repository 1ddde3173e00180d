"""`SpriteState`: the inside of an `OutlinedSprite`. Start reading at `current` and `drawn`.

`update` moves the playhead on to another frame. `current` then reads that frame. `drawn` looks its
outlined picture up in the cache, and has it drawn if it is missing.

    settings -> RenderJob --+
    playhead -> FrameArt ---+--> DrawnImage
    lighting -> SpriteLight +

Each result says what it was made from, and is replaced once that has changed. So a change need not
clear anything, except that it sets `needs_new_job`: comparing every setting would be slow.

The *playhead* is the sprite's place in its animation. The *placement* is its place in the world:
`art_rect`, which is the art's box, `rect`, which is the outlined picture's, and the *anchor*, which
is the point that it turns and zooms about. A frame's *pivot* is the anchor that its sprite sheet
gave it. A *job* is the recipe for the picture, made from the settings.
"""

from collections.abc import Container
from typing import Any, Self

from pygame import FRect, Mask, Rect, Surface

from ..base.rects import Box, blit_corner
from ..lighting.shading.standing import Standing
from ..rendering.art import Art, art_of
from ..rendering.geometry import FrameGeometry, Size
from . import saving
from .animation import Animation, Pivot
from .collider import Collider
from .drawn_image import DrawnImage, SpriteLight
from .frame_art import NO_FRAME, FrameArt, read_frame
from .light_body import LightBody, read_light_body
from .placement import Placement
from .playhead import Playhead
from .pose import Pose
from .render_job import RenderJob, check_limits, geometry_for, trim_for
from .setting_values import SettingValues


class SpriteState:
    """All that one `OutlinedSprite` knows: its settings, art and place, and what they last drew.

    frame_size, pivot: the size of the last frame shown, and the anchor point that its sheet gave
        it, if any. They outlast `art = None`, so that a sprite that blinks stays put.
    art_geometry: that frame's size, flips, zoom and anchor.
    geometry: the same for what is drawn. It differs only while there is no art, when its size is 0.
    job: the `RenderJob` that draws the frame. It is out of date while `needs_new_job` is True.
    """

    __slots__ = (
        "_drawn", "_frame_art", "_light_body", "art_geometry", "collider", "frame_size", "geometry",
        "job", "needs_new_job", "pivot", "placement", "playhead", "settings",
    )  # fmt: skip
    frame_size: Size | None  # None until the first art
    pivot: Pivot
    art_geometry: FrameGeometry
    geometry: FrameGeometry
    job: RenderJob
    needs_new_job: bool

    def __init__(
        self,
        settings: SettingValues,
        placement: Placement,
        playhead: Playhead,
        mask: Mask | None = None,
        frame_size: Size | None = None,
        pivot: Pivot = None,
    ) -> None:
        self.settings, self.placement, self.playhead = settings, placement, playhead
        self.collider = Collider(settings, placement, mask)
        self.frame_size, self.pivot = frame_size, pivot
        geometry = self.work_out_geometry()
        if frame_size is not None:  # it is a copy, or from a pickle
            placement.refit(geometry.zoomed_anchor, geometry.zoomed_size, None, hold_anchor=False)
        self.use_geometry(geometry)
        self._frame_art: FrameArt | None = None
        self._drawn = DrawnImage()
        self._light_body: LightBody | None = None

    # Reads

    def drawn(self, art: Art, job: RenderJob) -> DrawnImage:
        """Return the sprite's `DrawnImage`, redrawn first if its frame, job or light has changed.

        That record holds the outlined picture, and the opacity and light that are still to be
        applied to it. It is the same object at every call.

        `art` is a snapshot of the frame, and `job` draws it. Pass what `current` has just returned.
        """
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
        return drawn

    def current(self, unchanged: Container[Art] = ()) -> tuple[Art, RenderJob]:
        """Return a snapshot of the frame's pixels as they are now, and the job that draws them.

        The game may draw on a frame at any time, so the frame is compared with its last snapshot.
        That is skipped if the snapshot is in `unchanged`. A group passes the snapshots that it has
        already had compared during one draw.

        `self.job` is made again first if it is out of date. A sprite with no art gives a snapshot
        of size (0, 0).
        """
        last, playhead = self._frame_art, self.playhead
        if (
            last is None
            or last.frame is not (playhead.frame or NO_FRAME)
            or last.animation is not playhead.animation
            or not (last.art in unchanged or last.art.snapshot.matches(last.frame))
        ):
            last = self._frame_art = read_frame(playhead, unchanged)
            if not self.needs_new_job:
                job = self.job
                self.needs_new_job = last.is_smooth != job.inputs.is_smooth or (
                    job.trim is not None and job.trim != self._trim_for(last)
                )
        if self.needs_new_job:
            self._make_job(last)
        return last.art, self.job

    def _make_job(self, frame: FrameArt) -> None:
        """Set `job` to a new one for the present settings, and clear `needs_new_job`.

        This also sets the placement's `box` and shift, which say where that job's picture lies.
        `frame` holds a snapshot of the current frame, and says whether that is anti-aliased.
        """
        trim = self._trim_for(frame)
        self.job = job = RenderJob(self.settings, self.geometry, frame.is_smooth, trim)
        self.needs_new_job = False
        placement = self.placement
        placement.shift_x, placement.shift_y = job.plan.origin(placement.art_rect)
        placement.box = job.box
        # With no art, the box is `art_rect` and the padding.
        if self.playhead.frame is None and trim is None:
            placement.box = Rect(job.box.topleft, job.box.inflate(placement.art_rect.size).size)

    def _trim_for(self, frame: FrameArt) -> Box | None:
        return trim_for(self.settings, frame.art, self.collider.assigned_box)

    def _light(self) -> SpriteLight:
        """Return (the light that falls on the sprite, a snapshot of its frame's normal map).

        The second is None if `art_normals` has no map for this frame. Call this only for a sprite
        that has a `lighting`. It also brings `rect` up to date.
        """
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
        """Return the rect of the world that the sprite stands on, which is its `art_footprint`.

        It is flipped and zoomed, but not turned. It is None if the sprite has no footprint or no
        art.
        """
        if self.needs_new_job:
            self.current()
        footprint, placement = self.job.footprint, self.placement
        if footprint is None or self.playhead.frame is None:
            return None
        if placement.rect != placement.seen:
            placement.sync()
        return footprint.move(blit_corner(placement.art_rect))

    def pose(self) -> Pose:
        """Return a `Pose`, which finds where a point or a rect of the art lies in the world.

        It holds the art's present flips, zoom, anchor and rotation.
        """
        return Pose(self.art_geometry, self.settings.art_rotation)

    def frame_height(self) -> float:
        """Return the frame's height after the zoom, in pixels.

        For an animation it is the tallest frame's height, so that it doesn't change as that plays.
        """
        animation = self.playhead.animation
        height = self.geometry.size[1] if animation is None else animation._tallest
        return height * self.geometry.zoom_y

    def light_body(self) -> LightBody:
        """Return a `LightBody`, whose `caster_art` is what casts the sprite's shadow.

        That has the art's shape with no outline, its opacity, and whether it shades itself. The
        result is stored, and made again when the frame or the job changes. For a sprite whose
        effects or emissive mask can't be cached, it is made at every call.
        """
        art, job = self.current()
        body = self._light_body
        if body is None or body.job is not job or body.art is not art or job.runs_at_each_read:
            body = self._light_body = read_light_body(job, art, self.settings)
        return body

    # Changes to the art and its place. None of them draws, and one that is refused changes nothing.

    def switch(self, art: Surface | Animation | None, keep_time: bool = False) -> None:
        """Show `art`, which is a Surface, an `Animation` or None, in place of the present art.

        This sets the playhead, and fits the geometry and `art_rect` to the new frame. An animation
        starts from its beginning, or with `keep_time` as far through its cycle as the last one was.
        If its first frame, or the Surface, would make the picture too large, this raises ValueError
        and changes nothing.
        """
        first = art.frames[0] if isinstance(art, Animation) else art
        if first is not None and first.get_size() != self.geometry.size:
            check_limits(self.settings, geometry_for(self.settings, first.get_size(), None), first)
        if keep_time and isinstance(art, Animation):
            self.playhead.carry_over(art)
        else:
            self.playhead.start(art)
        self.fit_to_frame(is_new_animation=isinstance(art, Animation))

    def fit_to_frame(self, is_new_animation: bool = False) -> None:
        """Update `frame_size`, `pivot`, the geometry and `art_rect` for the playhead's frame.

        With no frame, only the geometry is updated. Call this when the frame changes. Also call it
        when a sprite first gets an `art_anchor` or an `art_position`, since its `art_rect` may have
        a size that is left over from earlier art.

        `is_new_animation` resizes `art_rect` even if the frame's size is the same as before, since
        the game may have given `art_rect` another size.
        """
        playhead = self.playhead
        if playhead.frame is None:
            self.use_geometry(self.work_out_geometry())
            return
        size, pivot = playhead.frame.get_size(), playhead.pivot
        if playhead.animation is None and pivot is None and size == self.frame_size:
            pivot = self.pivot  # so that a copy of the frame stays where the frame was
        is_new_size = size != self.frame_size
        needs_late_resize = self.placement.is_left_over and self._is_anchored()
        resizes = is_new_animation or is_new_size or needs_late_resize
        was_hidden = self.geometry.size != self.art_geometry.size  # by `art = None`
        if resizes or was_hidden or pivot != self.pivot:
            self._place_frame(size, pivot, resizes)

    def _place_frame(self, size: Size, pivot: Pivot, resizes: bool) -> None:
        """Set `frame_size`, `pivot` and the geometry for a new frame, and fit `art_rect` to it.

        `size` is the frame's size before any zoom. Usually the anchor stays still, and `art_rect`
        takes the frame's zoomed size if `resizes` is True. The sprite's first art is placed where
        the game put the sprite, and resizes `art_rect` whatever `resizes` is.

        The exception is a sprite with no `art_anchor`, pivot or assigned `art_position`. Once its
        `art_rect` has a size, a single Surface leaves that rect alone, as in pygame. If that leaves
        the rect with the wrong size, the next animation resizes it about its centre.
        """
        placement = self.placement
        is_first = self.frame_size is None
        if self.pivot or pivot:
            placement.has_had_pivot = True
        is_anchored = self._is_anchored()
        rect_has_a_size = placement.sized or not is_first
        self.frame_size, self.pivot = size, pivot
        geometry = self.work_out_geometry()
        anchor, art_size = geometry.zoomed_anchor, geometry.zoomed_size
        if self.playhead.animation is None and not is_anchored and rect_has_a_size:
            placement.leave_rect_alone(anchor, art_size)
        elif is_first:
            placement.fit_first_art(anchor, art_size)
        elif placement.is_left_over and not is_anchored:
            # An earlier Surface of another size left `art_rect` alone, and so moved the art's
            # centre. Holding the anchor there would shift the sprite at each such swap.
            placement.resize_about_center(anchor, art_size)
        else:
            rect_size = art_size if resizes else None
            placement.refit(anchor, art_size, rect_size, hold_anchor=True)
        self.use_geometry(geometry)

    def _is_anchored(self) -> bool:
        """Whether the sprite has an `art_anchor`, or has ever had a pivot or an `art_position`.

        A pivot counts for good. Otherwise a sprite would drift if only some frames had one.
        """
        placement = self.placement
        return bool(self.settings.art_anchor or placement.has_had_pivot or placement.positioned)

    def forget_art(self) -> None:
        """Take the art away, and set `frame_size` and `pivot` to None.

        Unlike after `art = None`, the next art is then placed as if it were the sprite's first.
        This does nothing if the sprite has had no art.
        """
        if self.frame_size is not None:
            self.frame_size = self.pivot = None
            self.placement.forget_art(self.work_out_geometry().zoomed_anchor)
            self.switch(None)

    def work_out_geometry(self) -> FrameGeometry:
        """Return the last frame's size, flips, zoom and anchor, for the present settings.

        The result isn't stored. Its size is (0, 0) if the sprite has had no art.
        """
        return geometry_for(self.settings, self.frame_size or (0, 0), self.pivot)

    def use_geometry(self, geometry: FrameGeometry) -> None:
        """Store `geometry`, a frame's size, flips, zoom and anchor, as `art_geometry`.

        `self.geometry` gets it too, unless the art has been set to None: it then gets one of size
        0. This also updates the hit box, and sets `needs_new_job`.
        """
        self.art_geometry = geometry
        is_hidden = self.playhead.frame is None and self.frame_size is not None
        self.geometry = geometry_for(self.settings, (0, 0), None) if is_hidden else geometry
        self.needs_new_job = True
        self.update_hitbox()

    def update_hitbox(self) -> None:
        """Set the placement's `hitbox` to the box round `art_hitbox`, flipped, zoomed and turned.

        It is measured from the anchor, and is None if there is no `art_hitbox`. Call this after a
        change to `art_hitbox`, or to the art's flips, zoom, anchor or rotation.
        """
        part = self.settings.art_hitbox
        self.placement.use_hitbox(part and self.pose().box(part))

    def assign_art_rect(self, rect: FRect | Rect) -> None:
        self.placement.assign_art_rect(rect)
        if self.playhead.frame is None or self.geometry.is_zoomed:  # the box may depend on the rect
            self.needs_new_job = True

    def assign_rect(self, rect: FRect | Rect) -> None:
        """Move the sprite so that its picture is centred on `rect`, for `sprite.rect = rect`.

        If the sprite has had no art yet, a copy of `rect` becomes `art_rect`, as the place for its
        first art. If `rect` is the sprite's own rect object, the art just follows any move of it.
        """
        if self.needs_new_job or self.job.box_follows_art:
            self.current()
        if self.placement.sync() is rect:
            return
        if self.frame_size is None:
            self.assign_art_rect(rect.copy())
            self.placement.sized = False  # since the first art is to replace that size
        else:
            self.placement.center_on(rect)

    def assign_mask(self, mask: Mask | None) -> None:
        self.collider = Collider(self.settings, self.placement, mask)
        if self.settings.art_trim:
            self.needs_new_job = True

    # Pickles and copies

    def __getstate__(self) -> dict[str, Any]:
        self.current()  # so that `rect` is where the sprite would be drawn
        mask = self.collider.assigned
        return saving.saved(
            self.settings, self.placement, self.playhead, mask, self.frame_size, self.pivot
        )

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        if isinstance(state, list):
            state = saving.from_0_5_0(state)
        SpriteState.__init__(self, *saving.restored(state))

    def __copy__(self) -> Self:
        state = self.__getstate__()
        twin = object.__new__(type(self))
        twin.__setstate__(state | {name: state[name].copy() for name in ("art_rect", "rect")})
        return twin
