"""`FrameGeometry`: the size of a frame, and where its anchor is, once it is flipped and zoomed.

The *anchor* is the point that a sprite zooms and turns about. An `Anchor` is a name such as
"midbottom", or a point (x, y) in pixels from the frame's top left. `art_rect` is a sprite's box in
the world, without its outline.
"""

import math
from functools import lru_cache

from pygame import FRect

from ..base.rects import XY
from ..limits import MAX_SIDE, MAX_THICKNESS

Size = tuple[int, int]
Anchor = str | XY

# Where each named anchor is, as shares of the width and the height.
ANCHORS = {
    "topleft": (0, 0), "midtop": (0.5, 0), "topright": (1, 0),
    "midleft": (0, 0.5), "center": (0.5, 0.5), "midright": (1, 0.5),
    "bottomleft": (0, 1), "midbottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip

# At this many pixels from the anchor, rounding the angle by half a degree moves art half a pixel.
MOST_RADIUS_TO_ROUND = 57


class FrameGeometry:
    """A frame's size, flips, zoom and anchor. Get one from `geometry_of`, and never change it.

    size, zoomed_size: the frame's size in whole pixels, before and after the zoom.
    zoom: (zoom_x, zoom_y), never negative. A negative zoom that is given becomes a flip.
    pivot, zoomed_pivot: the anchor as x + y * 1j, from the top left of the flipped frame, before
        and after the zoom.
    anchor, zoomed_anchor: those same points as (x, y), or the anchor's name if it has one.
    is_small: whether every pixel is near enough to the anchor for angles to be rounded.
    """

    def __init__(
        self,
        size: Size,
        flip_x: bool = False,
        flip_y: bool = False,
        zoom: float | XY = 1,
        anchor: Anchor = "topleft",
    ) -> None:
        self._given = size, flip_x, flip_y, zoom, anchor
        self.size = width, height = size
        zoom_x, zoom_y = zoom if isinstance(zoom, tuple) else (zoom, zoom)
        self.flip_x, self.flip_y = flip_x != (zoom_x < 0), flip_y != (zoom_y < 0)
        # Rounded, so that cos(pi / 2) is a zoom of 0.
        self.zoom = self.zoom_x, self.zoom_y = round(abs(zoom_x), 9), round(abs(zoom_y), 9)
        self.is_zoomed = self.zoom != (1, 1)
        self.zoomed_size = wide, high = scaled_size(size, *self.zoom)

        if isinstance(anchor, str):
            x, y = ANCHORS[anchor][0] * width, ANCHORS[anchor][1] * height
        else:
            x, y = self.flipped(*anchor)
        zoomed_x, zoomed_y = x * wide / (width or 1), y * high / (height or 1)
        self.pivot, self.zoomed_pivot = complex(x, y), complex(zoomed_x, zoomed_y)
        self.anchor = anchor if isinstance(anchor, str) else (x, y)
        self.zoomed_anchor = anchor if isinstance(anchor, str) else (zoomed_x, zoomed_y)

        radius = math.hypot(max(zoomed_x, wide - zoomed_x), max(zoomed_y, high - zoomed_y))
        self.is_small = radius <= MOST_RADIUS_TO_ROUND
        # An outline that reaches no farther than this is within the limits. -1 rules out all.
        enlargement = max(*self.zoom, 1)
        is_huge = (width + height) * enlargement > MAX_SIDE / 2
        self.safe_reach = -1 if is_huge else MAX_THICKNESS / enlargement

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FrameGeometry) and self._given == other._given

    def __hash__(self) -> int:
        return hash(self._given)

    def flipped(self, x: float, y: float) -> XY:
        """Return where the frame's point (x, y) goes when the frame is flipped, but not zoomed.

        Both points are in pixels from the frame's top left.
        """
        width, height = self.size
        return width - x if self.flip_x else x, height - y if self.flip_y else y

    def flipped_rect(self, rect: tuple[float, ...]) -> tuple[float, float, float, float]:
        """Do as `flipped` does, for a rect of the frame, which is (x, y, width, height)."""
        (x, y, width, height), (full_width, full_height) = rect, self.size
        x = full_width - x - width if self.flip_x else x
        y = full_height - y - height if self.flip_y else y
        return x, y, width, height

    def smaller_by(self, factor: float) -> "FrameGeometry":
        """Return the same geometry, but with its zoom divided by `factor`."""
        size, _, _, _, anchor = self._given
        zoom = self.zoom_x / factor, self.zoom_y / factor
        return geometry_of(size, self.flip_x, self.flip_y, zoom, anchor)

    def unzoomed_corner(self, whole_pixels: bool) -> XY:
        """Return the offset from the zoomed frame's top left to where that corner is at zoom 1.

        The two differ because the zoom is about the anchor. `whole_pixels` puts the anchor on a
        whole pixel, as it is when `art_rect` is a Rect.
        """
        if not self.is_zoomed:
            return 0.0, 0.0
        zoomed = offset_of(self.zoomed_anchor, self.zoomed_size, whole_pixels)
        unzoomed = offset_of(self.anchor, self.size, whole_pixels)
        return zoomed[0] - unzoomed[0], zoomed[1] - unzoomed[1]

    def rounded_angle(self, degrees: float) -> float:
        """Return the angle to draw the frame at, for a rotation of `degrees`: from 0 up to 360.

        If the frame `is_small`, with no pixel more than 57 pixels from the anchor once it is
        zoomed, the angle is rounded to a whole degree, so that cached pictures are reused.
        """
        return round(degrees) % 360 if self.is_small else degrees % 360


geometry_of = lru_cache(256)(FrameGeometry)  # sprites that zoom together share one


def part_of(geometry: FrameGeometry, rect: tuple[float, ...]) -> FRect:
    """Flip and zoom `rect` as `geometry` flips and zooms its frame, and return the result.

    `rect` is (x, y, width, height) in the frame's own pixels. The result is measured from the top
    left of the zoomed frame.
    """
    (x, y, width, height), (full_width, full_height) = geometry.flipped_rect(rect), geometry.size
    across = geometry.zoomed_size[0] / (full_width or 1)
    down = geometry.zoomed_size[1] / (full_height or 1)
    return FRect(x * across, y * down, width * across, height * down)


def offset_of(anchor: Anchor, size: XY, whole_pixels: bool) -> XY:
    """Return where `anchor` is, from the top left of a rect of `size`.

    `size` matters only for an anchor that is a name. `whole_pixels` gives whole numbers, for an
    `art_rect` that is a Rect and not an FRect. Without it, an anchor that is a point is rounded to
    a 256th of a pixel.
    """
    if isinstance(anchor, str):
        across, down = ANCHORS[anchor]
        x, y = across * size[0], down * size[1]
        return (int(x), int(y)) if whole_pixels else (x, y)
    # An animation moves `art_rect` by the difference between each frame's offset and the next's.
    # Rounded offsets make those moves exact, so a looping sprite doesn't drift.
    steps = 1 if whole_pixels else 256
    return round(anchor[0] * steps) / steps, round(anchor[1] * steps) / steps


def scaled_size(size: Size, scale_x: float, scale_y: float) -> Size:
    """A scaled size in whole pixels. Each side is at least one, unless its scale is 0."""
    width, height = size[0] * scale_x, size[1] * scale_y
    return round(width) or math.ceil(width), round(height) or math.ceil(height)
