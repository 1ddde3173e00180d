"""`AtlasRegion`: where an atlas stores a frame's pixels, and where they go in the whole frame.

A packer trims the clear margins off each frame. The "art" is the part that it keeps, and the
"whole frame" is the frame with its margins put back.
"""

from typing import NamedTuple

from ..sprites.animation import Pivot
from .polygons import Triangles


class AtlasRegion(NamedTuple):
    """One frame as its atlas describes it. Every place and size is in pixels, as (x, y).

    position: the stored art's top left, in the atlas's image.
    size: the art's size when it is upright.
    turns: how many quarter turns clockwise the stored art has been given.
    offset: the art's top left, in the whole frame.
    whole_size: the whole frame's size.
    duration: how long the frame is shown, in seconds, or None.
    pivot: the point that stays still as an animation plays, from the whole frame's top left, or
        None.
    flips: whether to mirror in x and in y. This is done last, to the whole frame and its pivot.
    triangles: with polygon packing, the part of the image to keep.
    may_share: whether it may be one Surface with other frames that are just like it.
    rank: a sheet's frames are sorted by this, and are otherwise in the atlas's order.
    """

    name: str
    position: tuple[int, int]
    size: tuple[int, int]
    turns: int
    offset: tuple[int, int]
    whole_size: tuple[int, int]
    duration: float | None = None
    pivot: Pivot = None
    flips: tuple[bool, bool] = (False, False)
    triangles: Triangles | None = None
    may_share: bool = False
    rank: int = 0

    @property
    def stored_size(self) -> tuple[int, int]:
        """The art's width and height as it lies in the atlas's image, where it may be turned."""
        return (self.size[1], self.size[0]) if self.turns % 2 else self.size

    @property
    def overhang(self) -> tuple[int, int]:
        """How many pixels the art sticks out of the whole frame, as (across, down).

        Each is for the side where it sticks out further, and is 0 if the art fits that way.
        """
        (x, y), (width, height) = self.offset, self.size
        whole_width, whole_height = self.whole_size
        return max(0, -x, x + width - whole_width), max(0, -y, y + height - whole_height)

    @property
    def flipped_pivot(self) -> Pivot:
        """The pivot in the finished frame's pixels, after `flips`, or None if there is no pivot."""
        if self.pivot is None:
            return None
        (x, y), (width, height), (flip_x, flip_y) = self.pivot, self.whole_size, self.flips
        return width - x if flip_x else x, height - y if flip_y else y

    def pivoted(self, across: float, down: float) -> "AtlasRegion":
        """Return a copy whose pivot is `across` and `down` from the whole frame's top left.

        Both are fractions of the whole frame's size, so 0.5 and 0.5 give its centre.
        """
        return self._replace(pivot=(across * self.whole_size[0], down * self.whole_size[1]))

    def grown_to(self, size: tuple[int, int]) -> "AtlasRegion":
        """Return a copy whose whole frame is padded to `size`, at its right and bottom.

        A flipped frame is padded at the opposite side, so that the flip puts the padding there.
        """
        (flip_x, flip_y), (width, height) = self.flips, self.whole_size
        return self._padded(size, flip_x * (size[0] - width), flip_y * (size[1] - height))

    def with_margins(self, across: int, down: int) -> "AtlasRegion":
        """Return a copy with `across` more pixels at each side, and `down` more above and below."""
        width, height = self.whole_size
        return self._padded((width + 2 * across, height + 2 * down), across, down)

    def _padded(self, size: tuple[int, int], left: int, top: int) -> "AtlasRegion":
        """Return a copy whose whole frame is padded to `size`.

        `left` and `top` are how many of the added pixels go at the left and at the top. The art and
        the pivot move by that much.
        """
        if size == self.whole_size:
            return self
        offset = self.offset[0] + left, self.offset[1] + top
        pivot = self.pivot and (self.pivot[0] + left, self.pivot[1] + top)
        return self._replace(whole_size=size, offset=offset, pivot=pivot)
