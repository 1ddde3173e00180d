"""`SpriteState`: the inside of an `OutlinedSprite`. It keeps its art, place and picture in step."""

import copy
from typing import Any, Self

from pygame import FRect, Mask, Rect, Surface

from ..base.rects import blit_corner
from ..lighting.shading.sprite_shading import Shading
from ..lighting.walls.alpha_mask import AlphaMask
from ..outlines.outline import as_stack
from ..rendering.art import Art, art_of
from ..rendering.art_effects import NO_CHANGES
from ..rendering.body_maps import (
    aligned_mask,
    alpha_mask_after,
    screen_normals_of,
)
from ..rendering.finish import finished
from ..rendering.geometry import FrameGeometry, Point, Size, part_of
from ..rendering.picture import Picture
from ..rendering.runner import render
from .animation import Animation, refresh_frames
from .placement import Placement
from .playhead import Playhead
from .render_job import RenderJob, Settings, check_limits, geometry_for

NO_ART = Surface((0, 0))


class SpriteState:
    """Between reads it keeps what it has worked out. A change to a setting makes it `dirty`:

        settings -> job -> image <- art <- the frame's pixels

    The frame's pixels, the light and live effects change unannounced, so each read checks them.
    """

    _STATE = ("settings", "placement", "playhead", "geometry", "assigned_mask", "_frame_shape")
    __slots__ = (
        *_STATE, "dirty", "job", "_frame", "_art", "_is_smooth",
        "_image", "_drawn_from", "_before_light", "_body_for_light", "_bare", "_mask", "_last_zoom",
    )  # fmt: skip
    job: RenderJob  # up to date unless `dirty`

    def __init__(self, settings: Settings) -> None:
        self.settings, self.placement, self.playhead = settings, Placement(), Playhead()
        self.geometry = geometry_for(settings, (0, 0), None)
        self.assigned_mask: Mask | None = None
        self._frame_shape: tuple[Size | None, Point | None] = None, None  # its size and pivot
        self._start_results()

    def _start_results(self) -> None:
        # An outdated job is kept until it is replaced. Freeing every sprite's in `update`, and
        # making new ones in `draw`, would set off the garbage collector at each tick.
        self.dirty = True
        self._frame = NO_ART  # the Surface that `_art` is of
        self._art: Art | None = None
        self._is_smooth = False
        self._image = NO_ART
        # What made the image besides the job: the art's fingerprint, the light and the normals.
        self._drawn_from: tuple[object, Shading | None, Art | None] | None = None
        self._before_light: Picture | None = None  # reused when only the light has changed
        self._body_for_light: tuple[AlphaMask, int] | None = None
        self._bare: RenderJob | None = None  # `job`, with no outline
        self._mask: tuple[object, Mask] | None = None  # with what it was made from
        self._last_zoom = self.geometry.zoom  # at which an image was last made

    def __getstate__(self) -> list[Any]:
        return [getattr(self, name) for name in self._STATE]

    def __setstate__(self, state: list[Any]) -> None:
        for name, value in zip(self._STATE, state, strict=True):
            setattr(self, name, value)
        self._start_results()

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__setstate__([copy.copy(part) for part in self.__getstate__()])
        return twin

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        if self.assigned_mask is not None:  # a Mask has only a shallow copy, which is whole
            memo.setdefault(id(self.assigned_mask), self.assigned_mask.copy())
        twin = memo[id(self)] = object.__new__(type(self))
        twin.__setstate__(copy.deepcopy(self.__getstate__(), memo))
        return twin

    # Changes. None of them draws, and one that is refused changes nothing.

    def change(self, name: str, value: object) -> None:
        self.settings[name] = value
        self.dirty = True

    def change_within_limits(self, name: str, value: object) -> None:
        """For a setting that can take the picture past the limits."""
        check_limits(self.settings | {name: value}, self.geometry, self.playhead.frame)
        self.change(name, value)

    def change_geometry(self, name: str, value: object) -> None:
        """For a flip, the zoom or the anchor, which `art_rect` follows at once."""
        settings, before = self.settings | {name: value}, self.geometry
        geometry = geometry_for(settings, before.size, self.playhead.pivot)
        check_limits(settings, geometry, self.playhead.frame)
        self.settings = settings
        if name != "art_anchor" and self.playhead.frame is not None:
            self.placement.follow_geometry(before, geometry)
        self._adopt(geometry)

    def change_rotation(self, name: str, degrees: float) -> None:
        change = self.change if self.geometry.is_small else self.change_within_limits
        change(name, degrees)  # no turn can take a small sprite past the limits

    def change_speed(self, name: str, speed: float) -> None:
        self.settings[name] = speed
        self.playhead.set_speed(speed)

    def switch(self, art: Surface | Animation | None, keep_time: bool = False) -> None:
        had_art = self.playhead.frame is not None
        first = art.frames[0] if isinstance(art, Animation) else art
        if first is not None and first.get_size() != self.geometry.size:
            check_limits(self.settings, geometry_for(self.settings, first.get_size(), None), first)
        if keep_time and isinstance(art, Animation):
            self.playhead.carry_over(art)
        else:
            self.playhead.start(art)
        self.show_frame(hold=had_art and isinstance(art, Animation))

    def show_frame(self, hold: bool = True) -> None:
        """Follow the playhead. With `hold`, a frame of another shape keeps the anchor still.

        Without it `art_rect` is left alone, unless it has never had a size.
        """
        self._art = None
        frame = self.playhead.frame
        shape = None if frame is None else frame.get_size(), self.playhead.pivot
        if shape != self._frame_shape:
            size, pivot = shape
            resize = (hold and size != self._frame_shape[0]) or not self.placement.sized
            self._frame_shape = shape
            geometry = geometry_for(self.settings, size or (0, 0), pivot)
            if frame is not None and (hold or resize):
                self.placement.resize_about(
                    geometry.zoomed_anchor, geometry.zoomed_size if resize else None
                )
            self._adopt(geometry)

    def assign_art_rect(self, rect: FRect | Rect) -> None:
        self.placement.assign_art_rect(rect)
        if self.playhead.frame is None or self.geometry.is_zoomed:  # the box may depend on the rect
            self.dirty = True

    def assign_rect(self, rect: FRect | Rect) -> None:
        """Centre the art on `rect`. With no art yet, the rect stands in for it until some comes."""
        if self.dirty or self.job.box_follows_art:
            self.current()
        if self.placement.sync() is rect:
            return
        if self.playhead.frame is None:
            self.assign_art_rect(rect.copy())
            self.placement.sized = False
        else:
            self.placement.center_on(rect)

    def assign_mask(self, mask: Mask | None) -> None:
        self.assigned_mask, self._mask = mask, None

    def _adopt(self, geometry: FrameGeometry) -> None:
        if self.playhead.frame is not None:
            self.placement.anchor = geometry.zoomed_anchor
        self.geometry, self.dirty = geometry, True

    # Reads

    def current(self) -> tuple[Art, RenderJob]:
        """The art as it is now, and how to draw it."""
        art = self._art
        if art is None or not art.snapshot.matches(self._frame):
            art = self._read_frame()
        if self.dirty:
            self._make_job()
        return art, self.job

    def _read_frame(self) -> Art:
        playhead = self.playhead
        self._frame = frame = playhead.frame or NO_ART
        if (animation := playhead.animation) is None:
            art = art_of(frame)
            is_smooth = art.is_smooth
        else:
            arts, is_smooth = animation._arts or refresh_frames(animation)
            art = arts[playhead.index]
            if not art.snapshot.matches(frame):
                arts, is_smooth = refresh_frames(animation)
                art = arts[playhead.index]
        if is_smooth != self._is_smooth:
            self._is_smooth, self.dirty = is_smooth, True
        self._art = art
        self._drawn_from = self._body_for_light = None
        return art

    def _make_job(self) -> None:
        placement = self.placement
        self.job = job = RenderJob(self.settings, self.geometry, self._is_smooth)
        placement.shift_x, placement.shift_y = job.plan.origin(placement.art_rect)
        box = job.box
        if self._frame is NO_ART:  # then the box is `art_rect` and the padding
            box = Rect(box.topleft, box.inflate(placement.art_rect.size).size)
        placement.box, self.dirty = box, False
        self._drawn_from = self._body_for_light = self._bare = None

    def image(self) -> Surface:
        art, job = self.current()
        if job.is_fixed and self._drawn_from is not None:
            return self._image
        start = art if job.changes is NO_CHANGES else job.changes.start(art)
        shading, normals = self._light_on() if job.inputs.for_light else (None, None)
        drawn_from, last = (start.fingerprint, shading, normals), self._drawn_from
        if drawn_from == last:
            return self._image
        picture, screen_normals = self._before_light, None
        if picture is None or last is None or last[0] != start.fingerprint:  # more than the light
            # While smooth art both turns and zooms, its pictures never come round again.
            is_zooming = self.geometry.zoom != self._last_zoom
            is_fleeting = is_zooming and job.angle and job.inputs.filtered
            picture = render(start, job.stages, None if is_fleeting else "if used")
            self._last_zoom = self.geometry.zoom
        if normals is not None:
            screen_normals = screen_normals_of(
                start, normals, job.changes.stages, job.plan, job.angle
            )
        # Dropped first, so that the new image reuses its memory. Crowds draw 5% faster.
        self._image, self._drawn_from = NO_ART, None
        self._image = finished(picture, job.opacity_for(art), shading, screen_normals)
        self._drawn_from, self._before_light = drawn_from, picture if shading else None
        return self._image

    def _light_on(self) -> tuple[Shading, Art | None]:
        """With the frame's normal map, if it has one."""
        settings, placement = self.settings, self.placement
        placement.sync()
        standing = None
        if (footprint := self.footprint()) is not None:
            body, _ = self._body_for_light or self.body_for_light()
            standing = footprint, placement.seen.y + body.y
        normal_map, normals = settings["art_normals"], None
        if normal_map is not None and self._frame in normal_map:
            normals = art_of(normal_map[self._frame])
        shading = settings["lighting"]._shading_for(placement.seen, standing, normals is not None)
        return shading, normals

    def footprint(self) -> FRect | None:
        """Where `art_footprint` is in the world."""
        footprint = self.settings["art_footprint"]
        if footprint is None or self.playhead.frame is None:
            return None
        placement = self.placement
        if placement.rect != placement.seen:
            placement.sync()
        return FRect(part_of(self.geometry, footprint)).move(blit_corner(placement.art_rect))

    def _bare_picture(self) -> tuple[Art, RenderJob, Rect]:
        """The art, how it is drawn with no outline, and where in the world that picture lies.

        Collisions go by this, so that no outline can change them.
        """
        art, _ = self.current()
        if self._bare is None:
            self._bare = RenderJob(
                self.settings | {"outline": None}, self.geometry, self._is_smooth
            )
        self.placement.sync()
        return art, self._bare, self._bare.area_at(self.placement.art_rect)

    def body(self) -> tuple[Mask, Rect]:
        """The body as it is drawn, and where. The Mask is shared, so it is for reading only."""
        art, bare, area = self._bare_picture()
        return bare.body_of(bare.changes.start(art), self.threshold()), area

    def threshold(self) -> int | None:
        """The least alpha of the body, if the top outline gives one."""
        outlines = as_stack(self.settings["outline"])
        return outlines[0].threshold if outlines else None

    def body_for_light(self) -> tuple[AlphaMask, int]:
        """The body, lined up with `rect`, and how opaque it is drawn."""
        art, job = self.current()
        if self._body_for_light is None or job.changes.is_live:
            start, stages = job.changes.start(art), job.without_outlines()
            body = alpha_mask_after(start, stages, self.threshold(), job.grain)
            self._body_for_light = body, job.opacity_for(art) if job.inputs.show_art else 0
        return self._body_for_light

    def mask(self) -> Mask:
        """The body, or the game's own mask, lined up with `rect`. It is this sprite's own."""
        art, bare, area = self._bare_picture()
        start, threshold, rect = bare.changes.start(art), self.threshold(), self.placement.seen
        offset, size = (area.x - rect.x, area.y - rect.y), self.job.box.size
        shaped_by = start.fingerprint, bare.inputs, bare.angle, bare.changes.stages, threshold
        if self._mask is None or self._mask[0] != (shaped_by, offset, size):
            if self.assigned_mask is None:
                shape = bare.body_of(start, threshold)
            else:
                shape = aligned_mask(self.assigned_mask, bare.inputs, bare.angle)
            # The game's own mask may reach past the picture.
            mask = Mask(Rect((0, 0), size).union(shape.get_rect(topleft=offset)).bottomright)
            mask.draw(shape, offset)
            self._mask = (shaped_by, offset, size), mask
        return self._mask[1]
