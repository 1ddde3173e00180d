"""Keeps `art_rect`, which is the game's, and `rect`, which is pygame's, moving as one.

A rect can't say that it was changed in place. So `seen` remembers what `rect` was last set to,
and any difference is a move by the game that the art has still to follow.
"""

from typing import Any, Self

from pygame import FRect, Rect

from ..base import arguments
from ..base.rects import XY
from ..rendering.geometry import ANCHORS, Anchor, FrameGeometry, Size, offset_of


class Placement:
    __slots__ = (
        "_sizes", "anchor", "art_rect", "box", "positioned", "rect", "seen", "shift_x", "shift_y",
        "sized",
    )  # fmt: skip

    def __init__(self) -> None:
        self.anchor: Anchor = "center"  # a name, or a point from the top left of `art_rect`
        self.sized = False  # until the first art, or the game, gives `art_rect` a size
        self.positioned = False  # until the game assigns `art_position`
        self.art_rect: FRect | Rect = FRect()
        self.rect: FRect | Rect = FRect()
        self.seen = Rect()
        # The picture lies at `box`, from the top left of `art_rect` plus the shift.
        self.box = Rect()
        self.shift_x = self.shift_y = 0.0
        self._sizes: tuple[XY, XY] | None = None  # `art_rect`'s, as last zoomed and unzoomed

    def saved(self) -> dict[str, Any]:
        """Its part of a pickle. That has the rects themselves, since the game may hold them too."""
        self.sync()
        return {
            "art_rect": self.art_rect,
            "rect": self.rect,
            "anchor": self.anchor,
            "has_a_size": self.sized,
            "has_a_position": self.positioned,
            "zoomed_and_unzoomed_size": self._sizes,
        }

    @classmethod
    def restored(cls, saved: dict[str, Any]) -> Self:
        placement = cls()
        placement.art_rect, placement.rect = saved["art_rect"], saved["rect"]
        placement.seen = Rect(placement.rect)
        placement.box = placement.seen.move(-placement.art_rect.x, -placement.art_rect.y)
        placement.anchor = saved.get("anchor", "center")
        placement.sized = saved["has_a_size"]
        placement.positioned = saved.get("has_a_position", False)
        placement._sizes = saved["zoomed_and_unzoomed_size"]
        return placement

    def sync(self) -> FRect | Rect:
        """Bring both rects up to date, and `seen` with them. The result is `rect`."""
        rect, art_rect, seen = self.rect, self.art_rect, self.seen
        if rect != seen:
            dx, dy = rect.x - seen.x, rect.y - seen.y
            # `inflate_ip` moves the corner and not the art.
            dx += (rect.w - seen.w) / 2 if dx else 0
            dy += (rect.h - seen.h) / 2 if dy else 0
            art_rect.move_ip(dx, dy)
        # The position is truncated before it is added to the box, as a blit of the bare art's is.
        seen.update(self.box)
        seen.move_ip(art_rect.x + self.shift_x, art_rect.y + self.shift_y)
        rect.update(seen)
        return rect

    def assign_art_rect(self, art_rect: FRect | Rect) -> None:
        self.art_rect = art_rect.copy() if art_rect is self.rect else art_rect
        if isinstance(art_rect, Rect) != isinstance(self.rect, Rect):
            self.rect = Rect() if isinstance(art_rect, Rect) else FRect()
        self.sized = True
        self.rect.update(self.seen)  # any move of `rect` is overruled

    def center_on(self, rect: FRect | Rect) -> None:
        """Move the art so that its picture is centred on `rect`."""
        picture = type(self.rect)(self.box)
        picture.center = rect.center
        self.art_rect.x = picture.x - self.box.x - self.shift_x
        self.art_rect.y = picture.y - self.box.y - self.shift_y

    def follow_geometry(self, before: FrameGeometry, after: FrameGeometry) -> None:
        """Follow a flip or a zoom of one frame. The anchor stays still, and `art_rect` grows.

        `art_rect` may be a hit box of the game's own, or be left from other art. So it is scaled,
        and is not just given the art's size.
        """
        if self.rect != self.seen:
            self.sync()
        art_rect = self.art_rect
        whole_pixels = isinstance(self.art_rect, Rect)
        old = offset_of(before.zoomed_anchor, before.zoomed_size, whole_pixels)
        new = offset_of(after.zoomed_anchor, after.zoomed_size, whole_pixels)
        art_rect.move_ip(old[0] - new[0], old[1] - new[1])
        if after.zoomed_size != before.zoomed_size:
            unzoomed = self._unzoomed_size(before)
            width, height = _scaled(unzoomed, after.size, after.zoomed_size)
            art_rect.size = (round(width), round(height)) if whole_pixels else (width, height)
            self._sizes = art_rect.size, unzoomed

    def _unzoomed_size(self, geometry: FrameGeometry) -> XY:
        """The size of `art_rect` at zoom 1. It is remembered, or rounding errors would add up."""
        size = self.art_rect.size
        if self._sizes is not None and self._sizes[0] == size:
            return self._sizes[1]
        return (
            geometry.size
            if size == geometry.zoomed_size
            else _scaled(size, geometry.zoomed_size, geometry.size)
        )

    def resize_about(self, anchor: Anchor, size: Size | None) -> None:
        """Resize `art_rect`, and move it so that `anchor` lands where the anchor now is."""
        art_rect = self.art_rect
        if size is not None:
            self._sizes = None
        if self.sized and anchor == self.anchor and size in (None, art_rect.size):
            return
        if self.rect != self.seen:
            self.sync()
        whole_pixels = isinstance(art_rect, Rect)
        # Before the first art, `art_rect` is either all zeros, and then just grows, or a stand-in
        # that the game has placed, and then the art is centred on it.
        before = offset_of(self.anchor if self.sized else "center", art_rect.size, whole_pixels)
        has_position = self.sized or self.positioned or any(art_rect)
        if not self.sized and art_rect.w and art_rect.h:
            anchor = "center"
        if size is not None:
            art_rect.size = size
            self.sized = True
        if has_position:
            after = offset_of(anchor, art_rect.size, whole_pixels)
            art_rect.move_ip(before[0] - after[0], before[1] - after[1])


def _scaled(size: XY, old: Size, new: Size) -> XY:
    """`size`, grown as `old` grows into `new`. A side that was 0 has no scale, so it is kept."""
    (width, height), (old_width, old_height) = size, old
    return (
        width * new[0] / old_width if old_width else width,
        height * new[1] / old_height if old_height else height,
    )


def as_anchor(name: str, value: object) -> Anchor | None:
    if value is None or isinstance(value, str):
        return None if value is None else arguments.choice(name, value, ANCHORS)
    return arguments.pair(name, value)
