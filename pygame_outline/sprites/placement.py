"""Keeps `art_rect`, which is the game's, and `rect`, which is pygame's, moving as one.

A rect can't say that it was changed in place. So `seen` remembers what `rect` was last set to,
and any difference is a move by the game that the art has still to follow.
"""

from typing import Any

from pygame import FRect, Rect

from .. import arguments
from .look import Size

ANCHORS = (
    "topleft", "midtop", "topright", "midleft", "center", "midright",
    "bottomleft", "midbottom", "bottomright",
)  # fmt: skip


class Placement:
    __slots__ = ("anchor", "art_rect", "box", "rect", "seen", "sized")

    def __init__(self) -> None:
        self.anchor = "center"
        self.sized = False  # until the first art, or the game, gives `art_rect` a size
        self.art_rect: FRect | Rect = FRect()
        self.rect: FRect | Rect = FRect()
        self.box = Rect()  # where the picture lies from the art's top left
        self.seen = Rect()

    def follow_rect(self) -> None:
        rect, seen = self.rect, self.seen
        if rect == seen:
            return
        dx, dy = rect.x - seen.x, rect.y - seen.y
        # `inflate_ip` moves the corner and not the art.
        dx += (rect.w - seen.w) / 2 if dx else 0
        dy += (rect.h - seen.h) / 2 if dy else 0
        self.art_rect.move_ip(dx, dy)
        self._follow_art()

    def area(self) -> Rect:
        """Bring both rects up to date. The result is where the picture is drawn."""
        if self.rect != self.seen:
            self.follow_rect()
        return self._follow_art()

    def _follow_art(self) -> Rect:
        # Truncated before the padding is taken off, as a blit of the bare art would be.
        self.seen = seen = self.box.move(self.art_rect.x, self.art_rect.y)
        self.rect.update(seen)
        return seen

    def assign_art_rect(self, value: Any) -> None:
        art_rect = _as_rect("art_rect", value)
        self.art_rect = art_rect.copy() if art_rect is self.rect else art_rect
        if isinstance(art_rect, Rect) != isinstance(self.rect, Rect):
            self.rect = Rect() if isinstance(art_rect, Rect) else FRect()
        self.sized = True
        self._follow_art()

    def assign_rect(self, value: Any) -> None:
        rect = _as_rect("rect", value)
        if rect is self.rect:
            self.follow_rect()
            return
        picture = type(self.rect)(self.box)
        picture.center = rect.center
        self.art_rect.topleft = picture.x - self.box.x, picture.y - self.box.y
        self._follow_art()

    def resize(self, size: Size) -> None:
        self.follow_rect()
        art_rect = self.art_rect
        held = getattr(art_rect, self.anchor)
        art_rect.size = size
        if self.sized or any(held):
            setattr(art_rect, self.anchor, held)
        self.sized = True


def _as_rect(name: str, value: Any) -> FRect | Rect:
    if isinstance(value, FRect | Rect):
        return value
    try:
        return FRect(value)
    except TypeError:
        raise TypeError(arguments.complaint(name, value, "a Rect or an FRect")) from None
