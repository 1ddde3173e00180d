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

    def assign_art_rect(self, value: Any) -> None:
        art_rect = _as_rect("art_rect", value)
        self.art_rect = art_rect.copy() if art_rect is self.rect else art_rect
        if isinstance(art_rect, Rect) != isinstance(self.rect, Rect):
            self.rect = Rect() if isinstance(art_rect, Rect) else FRect()
        self.sized = True
        self.rect.update(self.seen)  # any move of `rect` is overruled
        self.sync()

    def assign_rect(self, value: Any) -> None:
        rect = _as_rect("rect", value)
        if self.sync() is not rect:
            picture = type(self.rect)(self.box)
            picture.center = rect.center
            self.art_rect.topleft = picture.x - self.box.x, picture.y - self.box.y

    def resize(self, size: Size) -> None:
        self.sync()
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
