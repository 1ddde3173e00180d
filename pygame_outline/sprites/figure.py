"""What an `OutlinedSprite` is inside: an appearance, a placement and a playhead, kept in step."""

import copy
from typing import Self

from pygame import FRect, Mask, Rect, Surface

from ..animation import Animation
from ..outline import DEFAULT_OUTLINE, Outline, strokes_of
from ..pictures.appearance import Appearance
from ..pictures.art import expect_again
from ..pictures.body_maps import aligned_mask, body_mask
from ..pictures.look import Look
from ..pictures.pose import Point, Pose, Size
from .placement import ANCHORS, Anchor, Placement
from .playhead import Playhead

_CHANGING = ("appearance", "placement", "playhead", "assigned_mask")


class Figure:
    __slots__ = (
        "_mask", "_shape", "anchor", "appearance", "assigned_mask", "next_outline", "outlines",
        "placement", "playhead",
    )  # fmt: skip

    def __init__(self) -> None:
        self.appearance, self.placement, self.playhead = Appearance(), Placement(), Playhead()
        self.outlines: tuple[Outline, ...] = ()
        self.next_outline = DEFAULT_OUTLINE  # what the shortcuts change while there is none
        self.anchor: Anchor | None = None  # the game's own
        self.assigned_mask: Mask | None = None
        self._shape: tuple[Size | None, Point | None] = None, None  # the frame's size and pivot
        self._mask: tuple[object, Mask] | None = None

    def __copy__(self) -> Self:
        twin = type(self)()
        for name, value in self.__getstate__()[1].items():
            setattr(twin, name, copy.copy(value) if name in _CHANGING else value)
        return twin

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        return None, {name: getattr(self, name) for name in self.__slots__} | {"_mask": None}

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        if self.assigned_mask is not None:  # a Mask has only a shallow copy, which is whole
            memo.setdefault(id(self.assigned_mask), self.assigned_mask.copy())
        twin = memo[id(self)] = type(self)()
        for name, value in self.__getstate__()[1].items():
            setattr(twin, name, copy.deepcopy(value, memo))
        return twin

    def switch(self, art: Surface | Animation | None, keep_time: bool = False) -> None:
        look, had_art = self.appearance.look, self.playhead.frame is not None
        first = art.frames[0] if isinstance(art, Animation) else art
        for frame in art.frames if isinstance(art, Animation) else ():
            expect_again(frame)
        if first is not None and first.get_size() != self._shape[0]:
            look.box(look.pose.zoomed(first.get_size()))  # refuses it before anything changes
        if keep_time and isinstance(art, Animation):
            self.playhead.carry_over(art)
        else:
            self.playhead.start(art)
        self.appearance.changed()
        self.show_frame(hold=had_art and isinstance(art, Animation))

    def show_frame(self, hold: bool = True) -> None:
        """Follow the playhead. Without `hold`, `art_rect` is left alone."""
        playhead, appearance = self.playhead, self.appearance
        frame = playhead.frame
        appearance.next_frame(frame)
        shape = None if frame is None else frame.get_size(), playhead.pivot
        if shape != self._shape or appearance.look.pose.rotation:
            resize = (hold and shape[0] != self._shape[0]) or not self.placement.sized
            self._shape = shape
            self.fit(appearance.look, hold=hold, resize=resize)

    def set_outlines(self, outlines: tuple[Outline, ...]) -> None:
        look = self.appearance.look
        if outlines != self.outlines:
            self.fit(Look(strokes_of(outlines, min(look.pose.zoom)), look.pose, look.show_art))
        self.outlines, self.next_outline = outlines, DEFAULT_OUTLINE

    def set_pose(self, pose: Pose) -> None:
        look = self.appearance.look
        zoomed = pose.zoom != look.pose.zoom
        strokes = strokes_of(self.outlines, min(pose.zoom)) if zoomed else look.strokes
        flipped = pose[:2] != look.pose[:2]
        self.fit(Look(strokes, pose, look.show_art), hold=flipped, resize=zoomed)

    def set_shown(self, show_art: bool) -> None:
        self.fit(Look(self.appearance.look.strokes, self.appearance.look.pose, show_art))

    def assign_rect(self, rect: FRect | Rect) -> None:
        self.placement.assign_rect(rect, has_art=self.playhead.frame is not None)
        if self.playhead.frame is None:
            self.fit(self.appearance.look)

    def assign_mask(self, mask: Mask | None) -> None:
        self.assigned_mask, self._mask = mask, None

    def present_anchor(self) -> Anchor:
        return self.anchor or self.playhead.pivot or "center"

    def fit(self, look: Look, *, hold: bool = False, resize: bool = False) -> None:
        """Take on `look`. With `hold` or `resize`, the anchor stays where it is in the world."""
        placement, frame, pose = self.placement, self.playhead.frame, look.pose
        if frame is None:
            placement.box = look.box((int(placement.art_rect.w), int(placement.art_rect.h)))
        else:
            size = pose.zoomed(frame.get_size())
            anchor = self.present_anchor()
            if isinstance(anchor, str):
                pivot = ANCHORS[anchor][0] * size[0], ANCHORS[anchor][1] * size[1]
            else:
                anchor = pivot = pose.follow(anchor, frame.get_size())
            filtered = bool(pose.rotation) and self.appearance.filters(frame, pose)
            placement.box = look.box(size, pivot, filtered)
            if hold or resize:
                placement.hold(anchor, size if resize else None)
            placement.anchor = anchor
        self.appearance.look = look
        self.appearance.changed()

    def body(self) -> Mask:
        """The body as it is drawn, aligned to `rect`, for reading only."""
        return body_mask(self.appearance.art(), self.appearance.look)

    def mask(self) -> Mask:
        art, look, assigned = self.appearance.art(), self.appearance.look, self.assigned_mask
        made_from = art.fingerprint, look.key
        if self._mask is None or self._mask[0] != made_from:
            mask = self.body().copy() if assigned is None else aligned_mask(assigned, art, look)
            self._mask = made_from, mask
        return self._mask[1]
