"""`Figure`: the inside of an `OutlinedSprite`. It keeps its art, place and picture in step."""

import copy
from typing import Any, Self

from pygame import FRect, Mask, Rect, Surface

from ..animation import Animation
from ..pictures.art import Art, art_of, is_smooth_in
from ..pictures.body_maps import aligned_mask, body_mask, relief_of, without_rings
from ..pictures.finish import finished
from ..pictures.picture import Picture
from ..pictures.plan import Plan, plan_angle
from ..pictures.pose import Point, Pose, Size, part_of
from ..pictures.runner import Stages, render
from ..pictures.turns import FilteredTurn
from .placement import Anchor, Placement
from .playhead import Playhead
from .recipe import Recipe, Settings, is_near_limits, posed, recipe_for, stages_for

NO_ART = Surface((0, 0))


class Figure:
    """Between reads it keeps what it has worked out, and a change drops the results after it:

        settings -> recipe -> stages, at the angle -> image <- art <- the frame's pixels

    Drawing on a frame and changing a light can't be announced, so every read checks for those.
    """

    _STATE = ("settings", "placement", "playhead", "pose", "assigned_mask", "_frame_shape")
    __slots__ = (
        *_STATE, "art", "angle", "image_without_light", "box_is_final",
        "_recipe", "_stages", "_lit_image", "_lit_by", "_mask", "_last_motion",
    )  # fmt: skip

    def __init__(self, settings: Settings) -> None:
        self.settings, self.placement, self.playhead = settings, Placement(), Playhead()
        self.pose, _ = posed(settings, (0, 0), None)
        self.assigned_mask: Mask | None = None
        self._frame_shape: tuple[Size | None, Point | None] = None, None  # its size and pivot
        self._start_results()

    def _start_results(self) -> None:
        self._recipe: Recipe | None = None
        self._stages: Stages = ()
        self.angle: float = 0
        # True while `placement.box` is right whatever the art's pixels are.
        self.box_is_final = False
        self.art: Art | None = None
        self.image_without_light: Surface | None = None
        self._lit_image: Surface | None = None
        self._lit_by: object = None
        self._mask: tuple[object, Mask] | None = None  # with what it was made from
        self._last_motion: object = None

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
        self._drop_recipe()

    def change_within_limits(self, name: str, value: object) -> None:
        """For a setting that can take the picture past the limits."""
        self._check_limits(self.settings | {name: value}, self.pose, self.playhead.frame)
        self.change(name, value)

    def change_pose(self, name: str, value: object) -> None:
        """For a flip, the zoom or the anchor, which `art_rect` follows at once."""
        settings, before = self.settings | {name: value}, self.pose
        pose, anchor = posed(settings, before.size, self.playhead.pivot)
        self._check_limits(settings, pose, self.playhead.frame)
        self.settings = settings
        zoomed = pose.zoom_x != before.zoom_x or pose.zoom_y != before.zoom_y
        self._adopt(pose, anchor, hold=name != "art_anchor", resize=zoomed)

    def change_rotation(self, name: str, degrees: float) -> None:
        if not self.pose.is_small:
            self._check_limits(self.settings | {name: degrees}, self.pose, self.playhead.frame)
        before, self.settings[name] = self.settings[name], degrees
        if before % 90 == 0 or degrees % 90 == 0:  # art may stop being filtered at a right angle
            self._recipe = None
        self._stages, self.box_is_final, self.image_without_light = (), False, None

    def change_speed(self, name: str, speed: float) -> None:
        self.settings[name] = speed
        self.playhead.set_speed(speed)

    def switch(self, art: Surface | Animation | None, keep_time: bool = False) -> None:
        had_art = self.playhead.frame is not None
        first = art.frames[0] if isinstance(art, Animation) else art
        if first is not None and first.get_size() != self.pose.size:
            pose, _ = posed(self.settings, first.get_size(), None)
            self._check_limits(self.settings, pose, first)
        if keep_time and isinstance(art, Animation):
            self.playhead.carry_over(art)
        else:
            self.playhead.start(art)
        self.show_frame(hold=had_art and isinstance(art, Animation))

    def show_frame(self, hold: bool = True) -> None:
        """Follow the playhead. With `hold`, a frame of another shape keeps the anchor still.

        Without it `art_rect` is left alone, unless it has never had a size.
        """
        self.art = self.image_without_light = None
        frame = self.playhead.frame
        shape = size, pivot = None if frame is None else frame.get_size(), self.playhead.pivot
        if shape != self._frame_shape:
            resize = (hold and size != self._frame_shape[0]) or not self.placement.sized
            self._frame_shape = shape
            self._adopt(*posed(self.settings, size or (0, 0), pivot), hold=hold, resize=resize)

    def assign_art_rect(self, rect: FRect | Rect) -> None:
        self.placement.assign_art_rect(rect)
        if self.playhead.frame is None or not self.box_is_final:  # the box may depend on the rect
            self._drop_recipe()

    def assign_rect(self, rect: FRect | Rect) -> None:
        """Centre the art on `rect`. With no art yet, the rect stands in for it until some comes."""
        if self.rect() is rect:
            return
        if self.playhead.frame is None:
            self.assign_art_rect(rect.copy())
            self.placement.sized = False
        else:
            self.placement.center_on(rect)

    def assign_mask(self, mask: Mask | None) -> None:
        self.assigned_mask, self._mask = mask, None

    def _adopt(self, pose: Pose, anchor: Anchor, *, hold: bool, resize: bool) -> None:
        """With `hold` or `resize`, the anchor stays where it is in the world."""
        if self.playhead.frame is not None:
            if hold or resize:
                self.placement.resize_about(anchor, pose.zoomed_size if resize else None)
            self.placement.anchor = anchor
        self.pose = pose
        self._drop_recipe()

    def _drop_recipe(self) -> None:
        self._recipe, self.box_is_final, self.image_without_light = None, False, None

    def _check_limits(self, settings: Settings, pose: Pose, frame: Surface | None) -> None:
        if is_near_limits(settings, pose):  # then plan it now, which raises if it is too large
            stages_for(settings, pose, art_of(frame or NO_ART).is_smooth)

    # Reads

    def current(self) -> tuple[Art, Recipe]:
        """The art as it is now, and how to draw it."""
        art, recipe, frame = self.art, self._recipe, self.playhead.frame or NO_ART
        if art is None or not art.snapshot.matches(frame):
            self.art = art = art_of(frame)
            self.image_without_light = self._lit_image = None
            if recipe is not None and recipe.look.is_smooth != self._is_smooth(art):
                self._recipe = recipe = None
        if recipe is not None and self._stages:
            return art, recipe

        pose, placement = self.pose, self.placement
        angle = pose.rounded_angle(self.settings["art_rotation"])
        if recipe is None or recipe.angle != plan_angle(recipe.look, angle):
            recipe = recipe_for(self.settings, pose, self._is_smooth(art))
            placement.shift_x, placement.shift_y = self._shift(recipe.plan)
        stages, box = recipe.plan.at(angle, recipe.paint_stages)
        self._recipe, self._stages, self.angle = recipe, recipe.effects + stages, angle
        self._lit_image, placement.box = None, Rect(box)
        if frame is NO_ART:
            placement.box.size = placement.box.inflate(placement.art_rect.size).size
        # Once art is zoomed or turned, its box depends on whether it is smooth.
        self.box_is_final = not angle and pose.zoom_x == pose.zoom_y == 1
        return art, recipe

    def _is_smooth(self, art: Art) -> bool:
        animation = self.playhead.animation
        return art.is_smooth if animation is None else is_smooth_in(animation, art)

    def _shift(self, plan: Plan) -> Point:
        """From the top left of `art_rect` to the point that the plan's box is measured from."""
        pose, placement = self.pose, self.placement
        if type(plan.turn) is not FilteredTurn or pose.size == pose.zoomed_size:
            return 0, 0
        zoomed = placement.offset_of(anchor := placement.anchor, pose.zoomed_size)
        if not isinstance(anchor, str):
            anchor = pose.pivot.real, pose.pivot.imag
        unzoomed = placement.offset_of(anchor, pose.size)
        return zoomed[0] - unzoomed[0], zoomed[1] - unzoomed[1]

    def rect(self) -> FRect | Rect:
        if not self.box_is_final:
            self.current()
        return self.placement.sync()

    def area_for(self, plan: Plan) -> Rect:
        """Where another picture of this sprite would lie in the world."""
        self.rect()
        (dx, dy), art_rect = self._shift(plan), self.placement.art_rect
        _, box = plan.at(self.angle, ())
        return Rect(box).move(art_rect.x + dx, art_rect.y + dy)

    def image(self, sprite: object) -> Surface:
        art, recipe = self.current()
        if recipe.look.for_light:
            return self._lit(art, recipe, sprite)
        if self.image_without_light is None:
            self.image_without_light = finished(self._picture(art, recipe), self.opacity(art))
        return self.image_without_light

    def _lit(self, art: Art, recipe: Recipe, sprite: object) -> Surface:
        settings, placement = self.settings, self.placement
        placement.sync()
        footprint = settings["art_footprint"] and self.footprint()
        shading = settings["lighting"]._shading_for(placement.seen, footprint, (sprite,))
        normal_map = settings["art_normals"]
        frame, normals, relief = self.playhead.frame, None, None
        if normal_map is not None and frame in normal_map:
            normals = art_of(normal_map[frame])
        lit_by = shading, normals and normals.fingerprint
        if self._lit_image is None or lit_by != self._lit_by:
            picture = self._picture(art, recipe)
            if normals is not None:
                relief = relief_of(art, normals, recipe.effects, recipe.look, self.angle)
            self._lit_image = finished(picture, self.opacity(art), shading, relief)
            self._lit_by = lit_by
        return self._lit_image

    def _picture(self, art: Art, recipe: Recipe) -> Picture:
        """The picture that `image` is copied from. Whether it is cached never changes its look.

        A turned picture hardly ever comes round again while its flash, its outline, its filtered
        zoom or a fraction of its angle is changing too. So then it isn't cached.
        """
        if not self.angle:
            return render(art, self._stages)
        look, flash = recipe.look, self.settings["art_flash"]
        motion = flash, look.rings, look.filtered and self.pose, self.angle % 1
        before, self._last_motion = self._last_motion, motion
        return render(art, self._stages, keep=before is None or before == motion)

    def opacity(self, art: Art) -> int:
        opacity: float = self.settings["art_opacity"]
        return art.opacity if opacity == 255 else round(opacity * art.opacity / 255)

    def footprint(self) -> FRect | None:
        """Where `art_footprint` is in the world."""
        footprint = self.settings["art_footprint"]
        if footprint is None or self.playhead.frame is None:
            return None
        placement = self.placement
        if placement.rect != placement.seen:
            placement.sync()
        art_rect = placement.art_rect
        return FRect(part_of(self.pose, footprint)).move(int(art_rect.x), int(art_rect.y))

    def body(self) -> Mask:
        """The body as it is drawn, aligned to `rect`. It is shared, so it is for reading only."""
        art, recipe = self.current()
        threshold = recipe.look.rings[0].threshold if recipe.look.rings else None
        return body_mask(art, recipe.effects + without_rings(recipe.look, self.angle), threshold)

    def mask(self) -> Mask:
        art, recipe = self.current()
        made_from = art.fingerprint, recipe.look, self.angle, recipe.effects
        if self._mask is None or self._mask[0] != made_from:
            own = self.assigned_mask
            mask = self.body().copy() if own is None else aligned_mask(own, recipe.look, self.angle)
            self._mask = made_from, mask
        return self._mask[1]
