"""Keeps `art_rect`, which is the game's, and `rect`, which is pygame's, moving as one.

A rect can't say that it was changed in place. So `seen` remembers what `rect` was last set to,
and any difference is a move by the game that the art has still to follow.
"""

from typing import Any, Self

from pygame import FRect, Rect

from .. import arguments
from ..pictures.pose import Point, Size

Anchor = str | Point

# As shares of the width and the height.
ANCHORS = {
    "topleft": (0, 0), "midtop": (0.5, 0), "topright": (1, 0),
    "midleft": (0, 0.5), "center": (0.5, 0.5), "midright": (1, 0.5),
    "bottomleft": (0, 1), "midbottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip


class Placement:
    __slots__ = ("anchor", "art_rect", "box", "rect", "seen", "sized")

    def __init__(self) -> None:
        self.anchor: Anchor = "center"  # a name, or a point from the top left of `art_rect`
        self.sized = False  # until the first art, or the game, gives `art_rect` a size
        self.art_rect: FRect | Rect = FRect()
        self.rect: FRect | Rect = FRect()
        self.box = Rect()  # where the picture lies from the art's top left
        self.seen = Rect()

    def __copy__(self) -> Self:
        twin = type(self)()
        twin.anchor, twin.sized, twin.box, twin.seen = self.anchor, self.sized, self.box, self.seen
        twin.art_rect, twin.rect = self.art_rect.copy(), self.rect.copy()
        return twin

    def sync(self) -> FRect | Rect:
        """Bring both rects up to date, and `seen` with them. The result is `rect`."""
        rect, art_rect = self.rect, self.art_rect
        if rect != self.seen:
            dx, dy = rect.x - self.seen.x, rect.y - self.seen.y
            # `inflate_ip` moves the corner and not the art.
            dx += (rect.w - self.seen.w) / 2 if dx else 0
            dy += (rect.h - self.seen.h) / 2 if dy else 0
            art_rect.move_ip(dx, dy)
        # Truncated before the padding is taken off, as a blit of the bare art would be.
        self.seen = seen = self.box.move(art_rect.x, art_rect.y)
        rect.update(seen)
        return rect

    def assign_art_rect(self, art_rect: FRect | Rect) -> None:
        self.art_rect = art_rect.copy() if art_rect is self.rect else art_rect
        if isinstance(art_rect, Rect) != isinstance(self.rect, Rect):
            self.rect = Rect() if isinstance(art_rect, Rect) else FRect()
        self.sized = True
        self.rect.update(self.seen)  # any move of `rect` is overruled
        self.sync()

    def assign_rect(self, rect: FRect | Rect, has_art: bool) -> None:
        """Centre the art on `rect`. With no art yet, the rect stands in for it until some comes."""
        if self.sync() is rect:
            return
        if has_art:
            picture = type(self.rect)(self.box)
            picture.center = rect.center
            self.art_rect.topleft = picture.x - self.box.x, picture.y - self.box.y
        else:
            self.assign_art_rect(rect.copy())
            self.sized = False

    def hold(self, anchor: Anchor, size: Size | None) -> None:
        """Resize `art_rect`, and move it so that `anchor` lands where the anchor now is."""
        self.sync()
        art_rect = self.art_rect
        before = self._offset(self.anchor if self.sized else "center")
        placed = self.sized or any(art_rect)
        if not self.sized and art_rect.w and art_rect.h:
            anchor = "center"
        if size is not None:
            art_rect.size, self.sized = size, True
        if placed:
            after = self._offset(anchor)
            art_rect.move_ip(before[0] - after[0], before[1] - after[1])

    def _offset(self, anchor: Anchor) -> Point:
        if isinstance(anchor, str):
            point: Point = getattr(self.art_rect.move_to(topleft=(0, 0)), anchor)
            return point
        # Rounded, so that the steps of a loop add up to nothing, in a Rect too.
        steps = 1 if isinstance(self.art_rect, Rect) else 256
        return round(anchor[0] * steps) / steps, round(anchor[1] * steps) / steps


def as_rect(name: str, value: Any) -> FRect | Rect:
    if isinstance(value, FRect | Rect):
        return value
    try:
        return FRect(value)
    except TypeError:
        raise TypeError(arguments.complaint(name, value, "a Rect or an FRect")) from None


def as_anchor(name: str, value: object) -> Anchor | None:
    if value is None or isinstance(value, str):
        return None if value is None else arguments.choice(name, value, ANCHORS)
    return arguments.pair(name, value)
