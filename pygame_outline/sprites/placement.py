"""`Placement`: where a sprite is. It moves `art_rect`, `rect` and the anchor as one.

`art_rect` is the art's box in the world, for the game's logic. `rect` is the outlined picture's
box, for pygame to draw at. The game may move either. A rect can't say that it was changed in place.
So `seen` remembers what `rect` was last set to, and any difference is a move by the game that the
art has still to follow.

The art is drawn at the top left of `art_rect`, and the anchor is a point of the art. So when the
art changes, there is one way to keep the anchor still, which is to move `art_rect`: see `refit`.

The *anchor* is the point that the sprite turns and zooms about, and the game reads its place as
`art_position`. An `anchor` argument is a name such as "midbottom", or a point (x, y) of the flipped
and zoomed art. `art_size` is the art's size after the zoom. A `FrameGeometry` is a frame's size,
flips, zoom and anchor.
"""

from typing import Any, Self

from pygame import FRect, Rect

from ..base import arguments
from ..base.rects import XY
from ..rendering.geometry import ANCHORS, Anchor, FrameGeometry, Size, offset_of


class Placement:
    """One sprite's rects and anchor."""

    __slots__ = (
        "_art_rect_at_hitbox", "_art_size", "_sizes", "_world_hitbox", "anchor", "art_rect", "box",
        "has_had_pivot", "hitbox", "is_left_over", "offset", "positioned", "rect", "seen",
        "shift_x", "shift_y", "sized",
    )  # fmt: skip
    # `use_hitbox` sets these up, as soon as the sprite is made.
    hitbox: FRect | None  # the upright box round `art_hitbox`, measured from the anchor
    _world_hitbox: FRect  # `hitbox` as it was last placed in the world
    _art_rect_at_hitbox: FRect | Rect | None  # a copy of `art_rect` from that moment

    def __init__(self) -> None:
        self.anchor: Anchor = "center"  # a name, or a point from the top left of `art_rect`
        self.sized = False  # whether the game has assigned `art_rect`
        self.positioned = False  # whether the game has ever assigned `art_position`
        self.has_had_pivot = False  # whether the sprite has ever shown a frame with a pivot
        self.is_left_over = False  # whether `art_rect` still has the size of some earlier art
        self.art_rect: FRect | Rect = FRect()
        self.rect: FRect | Rect = FRect()
        self.seen = Rect()
        # `box` is where the picture lies. It is measured from the top left of `art_rect`, moved by
        # (shift_x, shift_y), which is the render plan's `origin`.
        self.box = Rect()
        self.shift_x = self.shift_y = 0.0
        # The size that the last zoom gave `art_rect`, and the exact size at zoom 1 behind that.
        self._sizes: tuple[XY, XY] | None = None
        # The art's zoomed size, and what `anchor_offset` gives. Both are None until there is art.
        self._art_size: Size | None = None
        self.offset: XY | None = None

    def saved(self) -> dict[str, Any]:
        """Return the two rects, the anchor and how they were set, as entries for a sprite's pickle.

        The rects are brought up to date first. The entries hold the rects themselves and not
        copies, since the game may hold them too.
        """
        self.sync()
        return {
            "art_rect": self.art_rect,
            "rect": self.rect,
            "anchor": self.anchor,
            # Before 0.8.0, any art made this True as well. It matters only while there is no art.
            "has_a_size": self.sized,
            "has_had_pivot": self.has_had_pivot,
            "has_a_position": self.positioned,
            "size_is_left_over": self.is_left_over,
            "zoomed_and_unzoomed_size": self._sizes,
        }

    @classmethod
    def restored(cls, saved: dict[str, Any]) -> Self:
        """Make a `Placement` from the rects and anchor in `saved`, a sprite's pickled dict."""
        placement = cls()
        placement.art_rect, placement.rect = saved["art_rect"], saved["rect"]
        placement.seen = Rect(placement.rect)
        placement.box = placement.seen.move(-placement.art_rect.x, -placement.art_rect.y)
        placement.anchor = saved.get("anchor", "center")
        placement.sized = saved["has_a_size"]
        placement.positioned = saved.get("has_a_position", False)
        placement.has_had_pivot = saved.get("has_had_pivot", False)
        placement.is_left_over = saved.get("size_is_left_over", False)
        placement._sizes = saved["zoomed_and_unzoomed_size"]
        return placement

    # The two rects

    def sync(self) -> FRect | Rect:
        """Bring `art_rect`, `rect` and `seen` into line with each other, and return `rect`.

        First `art_rect` is moved as far as the game has moved `rect`. Then `rect` and `seen` are
        set to where the outlined picture lies for that `art_rect`.
        """
        rect, art_rect, seen = self.rect, self.art_rect, self.seen
        if rect != seen:
            dx, dy = rect.x - seen.x, rect.y - seen.y
            # If the corner has moved, follow the centre, so that `inflate_ip` doesn't move the art.
            dx += (rect.w - seen.w) / 2 if dx else 0
            dy += (rect.h - seen.h) / 2 if dy else 0
            art_rect.move_ip(dx, dy)
        # The position is truncated before it is added to the box, as a blit of the bare art's is.
        seen.update(self.box)
        seen.move_ip(art_rect.x + self.shift_x, art_rect.y + self.shift_y)
        rect.update(seen)
        return rect

    def assign_art_rect(self, art_rect: FRect | Rect) -> None:
        """Adopt the game's own rect object as `art_rect`, so that moving it moves the sprite.

        If that object is this sprite's `rect`, a copy is adopted. `rect` becomes the same type,
        Rect or FRect, and any move of it that the art has yet to follow is dropped. This also sets
        `sized`, which records that the game chose the size, and clears `is_left_over`.
        """
        self.art_rect = art_rect.copy() if art_rect is self.rect else art_rect
        if isinstance(art_rect, Rect) != isinstance(self.rect, Rect):
            self.rect = Rect() if isinstance(art_rect, Rect) else FRect()
        self.sized, self.is_left_over = True, False
        self._measure_anchor()  # the anchor is on whole pixels in a Rect, but not in an FRect
        self.rect.update(self.seen)  # any move of `rect` is overruled

    def center_on(self, rect: FRect | Rect) -> None:
        """Move `art_rect`, so that the outlined picture has the same centre as the given `rect`."""
        picture = type(self.rect)(self.box)
        picture.center = rect.center
        self.art_rect.x = picture.x - self.box.x - self.shift_x
        self.art_rect.y = picture.y - self.box.y - self.shift_y

    # Collisions

    def use_hitbox(self, hitbox: FRect | None) -> None:
        """Set the box that collides to `hitbox`, which is measured from the anchor.

        With None, `art_rect` collides instead.
        """
        self.hitbox, self._art_rect_at_hitbox = hitbox, None

    def collision_box(self) -> FRect | Rect:
        """The hit box in the world, or `art_rect` if there is none. Don't change the result."""
        if self.rect != self.seen:
            self.sync()
        if self.hitbox is None:
            return self.art_rect
        if self.art_rect != self._art_rect_at_hitbox:
            self._world_hitbox = self.hitbox.move(self.exact_position())
            self._art_rect_at_hitbox = self.art_rect.copy()
        return self._world_hitbox

    # The anchor

    def anchor_offset(self) -> XY:
        """Where the anchor is, from the top left of `art_rect`.

        Until there is art, a named anchor is that point of `art_rect` itself.
        """
        art_rect = self.art_rect
        return self.offset or offset_of(self.anchor, art_rect.size, isinstance(art_rect, Rect))

    def position(self) -> XY:
        """Where the anchor is in the world."""
        if self.rect != self.seen:
            self.sync()
        right, down = self.offset or self.anchor_offset()  # games read this often, so skip a call
        return self.art_rect.x + right, self.art_rect.y + down

    def exact_position(self) -> XY:
        """Like `position`, but not rounded to a whole pixel if `art_rect` is a Rect.

        Parts of the art are measured from this, so that they line up with the art as it is drawn.
        """
        if self.rect != self.seen:
            self.sync()
        art_rect = self.art_rect
        right, down = offset_of(self.anchor, self._art_size or art_rect.size, whole_pixels=False)
        return art_rect.x + right, art_rect.y + down

    def refit(
        self, anchor: Anchor, art_size: Size | None, rect_size: XY | None, *, hold_anchor: bool
    ) -> None:
        """Store the art's new anchor and size, and resize or move `art_rect` if asked to.

        This is for any change to the art's frame, flips, zoom or anchor. It also updates `offset`.

        anchor: the new anchor, as a name or as a point of the flipped and zoomed art.
        art_size: the art's new zoomed size, or None for a sprite that has had no art.
        rect_size: a new size for `art_rect`, or None to keep its size.
        hold_anchor: True keeps the anchor still in the world. False keeps `art_rect`'s top left.
        """
        if self.rect != self.seen:
            self.sync()
        old_x, old_y = self.anchor_offset()
        self.anchor, self._art_size = anchor, art_size
        if rect_size is not None:
            self.art_rect.size, self._sizes = rect_size, None
            if rect_size == art_size:
                self.is_left_over = False
        self._measure_anchor()
        if hold_anchor:
            new_x, new_y = self.anchor_offset()
            self.art_rect.move_ip(old_x - new_x, old_y - new_y)

    def _measure_anchor(self) -> None:
        """Update `offset`, which is where the anchor is from the top left of `art_rect`.

        It is None until there is art, and is in whole pixels if `art_rect` is a Rect.
        """
        size, whole_pixels = self._art_size, isinstance(self.art_rect, Rect)
        self.offset = None if size is None else offset_of(self.anchor, size, whole_pixels)

    def leave_rect_alone(self, anchor: Anchor, art_size: Size) -> None:
        """Record the art's new `anchor` and `art_size`, but neither move nor resize `art_rect`.

        That is what pygame does when a sprite's image is replaced. If the size has changed,
        `is_left_over` is set, to say that `art_rect` still has the size of earlier art.
        """
        if self._art_size not in (None, art_size):
            self.is_left_over = True
        self.refit(anchor, art_size, None, hold_anchor=False)

    def fit_first_art(self, anchor: Anchor, art_size: Size) -> None:
        """Give `art_rect` the size of the sprite's first art, and keep the sprite where it was put.

        The art's `anchor` and zoomed `art_size` are stored. Which point stays still depends on how
        the game placed the sprite while it had no art:

        - By `art_position`: the anchor.
        - By assigning `art_rect`: the anchor if that is a name, and otherwise the top left.
        - By giving `art_rect` a size in another way, such as by assigning `rect`: the centre.
        - By moving the empty `art_rect`: the anchor. If it is still at (0, 0), the top left.
        """
        art_rect = self.art_rect
        if self.rect != self.seen:
            self.sync()
        if self.positioned:
            self.refit(anchor, art_size, art_size, hold_anchor=True)
        elif self.sized:  # only a named anchor can be found on a rect that has no art
            self.refit(anchor, art_size, art_size, hold_anchor=isinstance(anchor, str))
        elif art_rect.w and art_rect.h:  # it stands in for the art, as after `sprite.rect = ...`
            self.resize_about_center(anchor, art_size)
        else:  # it is a point. If the game hasn't moved that from (0, 0), it is the art's top left.
            self.refit(anchor, art_size, art_size, hold_anchor=art_rect.topleft != (0, 0))

    def resize_about_center(self, anchor: Anchor, art_size: Size) -> None:
        """Record the art's new `anchor` and `art_size`, and resize `art_rect` to that size.

        The centre of `art_rect` stays still, so the anchor may move.
        """
        self.sync()
        center = self.art_rect.center
        self.refit(anchor, art_size, art_size, hold_anchor=False)
        self.art_rect.center = center

    def forget_art(self, anchor: Anchor) -> None:
        """Forget the art's size and pivot, so that the next art is placed like a sprite's first.

        `anchor` is stored as the anchor of the sprite with no art. `art_rect` shrinks to a point if
        the sprite was placed by `art_position`, or is still at (0, 0). If the game has assigned
        `art_rect`, or placed the sprite by moving a rect, `art_rect` keeps its size.
        """
        # If the game has moved `art_rect` itself, that keeps its size, to stand in for the art.
        was_a_point = not self.sized and (self.positioned or self.art_rect.topleft == (0, 0))
        self.refit(anchor, None, (0, 0) if was_a_point else None, hold_anchor=self.positioned)
        self.has_had_pivot = False

    def flip_or_zoom(self, before: FrameGeometry, after: FrameGeometry) -> None:
        """Update `art_rect` for a new flip or zoom of the same frame. The anchor stays still.

        `before` and `after` are the frame's old and new geometry. The game may have given
        `art_rect` a size of its own. So `art_rect` is scaled, and is not just given the art's size.

        If the art's zoomed size is unchanged, as in a flip, `art_rect` only moves. The new anchor
        and art size are stored either way.
        """
        if after.zoomed_size == before.zoomed_size:
            self.refit(after.zoomed_anchor, after.zoomed_size, None, hold_anchor=True)
            return
        unzoomed = self._unzoomed_size(before)
        width, height = _scaled(unzoomed, after.size, after.zoomed_size)
        if isinstance(self.art_rect, Rect):
            width, height = round(width), round(height)
        self.refit(after.zoomed_anchor, after.zoomed_size, (width, height), hold_anchor=True)
        self._sizes = self.art_rect.size, unzoomed

    def _unzoomed_size(self, geometry: FrameGeometry) -> XY:
        """Return the size that `art_rect`, now zoomed as in `geometry`, would have at zoom 1.

        The size that `flip_or_zoom` remembered is used if it still applies, so that rounding errors
        don't add up over many zooms.
        """
        size = self.art_rect.size
        if self._sizes is not None:
            last_zoomed, unzoomed = self._sizes
            if last_zoomed == size:
                return unzoomed
        return (
            geometry.size
            if size == geometry.zoomed_size
            else _scaled(size, geometry.zoomed_size, geometry.size)
        )


def _scaled(size: XY, old: Size, new: Size) -> XY:
    """Return `size`, scaled as much as art is when its size goes from `old` to `new`.

    All three are (width, height). A side whose `old` is 0 is left as it is.
    """
    (width, height), (old_width, old_height) = size, old
    return (
        width * new[0] / old_width if old_width else width,
        height * new[1] / old_height if old_height else height,
    )


def as_anchor(name: str, value: object) -> Anchor | None:
    """Check that `value` is an anchor's name such as "midbottom", a point, or None, and return it.

    A point is returned as (x, y). `name` is the argument's name, for the error message.
    """
    if value is None or isinstance(value, str):
        return None if value is None else arguments.choice(name, value, ANCHORS)
    return arguments.pair(name, value)
