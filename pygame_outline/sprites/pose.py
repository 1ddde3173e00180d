"""`Pose`: where a point or a rect of the art lies, once the art is flipped, zoomed and turned.

A `Part` is a rect, (x, y, width, height), in the art's own pixels, before any of those.

The *anchor* is the point of the art that it turns and zooms about.
"""

from typing import Any, NamedTuple

from pygame import FRect, Vector2

from ..base import arguments
from ..base.rects import XY
from ..rendering.geometry import ANCHORS, FrameGeometry

Part = tuple[float, float, float, float]  # a rect in the art's own pixels

_ARGUMENT_NAME = "art_to_world's argument"


class Pose(NamedTuple):
    """A frame's flips, zoom and anchor, and its rotation in degrees anticlockwise."""

    geometry: FrameGeometry
    degrees: float

    def in_world(self, part: Any, position: XY) -> Vector2 | FRect:
        """Convert `part` from the art's pixels to the world, where the anchor is at `position`.

        `part` comes from the game, and is checked here. A point, or an anchor's name such as
        "midtop", gives a `Vector2`. A rect gives its axis-aligned bounding box, as an `FRect`.
        """
        if isinstance(part, str):  # a name means the same side on screen, whatever the flips
            across, down = ANCHORS[arguments.choice(_ARGUMENT_NAME, part, ANCHORS)]
            width, height = self.geometry.size
            return self._turned(across * width, down * height) + position
        wanted = "a point such as (31, 12), or a rect such as (34, 32, 12, 20)"
        items = arguments.several(_ARGUMENT_NAME, part, object, wanted)
        if len(items) == 2 and arguments.is_number(items[0]):
            x, y = self.geometry.flipped(*arguments.pair(_ARGUMENT_NAME, items))
            return self._turned(x, y) + position
        if len(items) not in (2, 4):
            raise TypeError(arguments.complaint(_ARGUMENT_NAME, part, wanted))
        return self.box(arguments.part_of_art(_ARGUMENT_NAME, items)).move(position)

    def box(self, part: Part) -> FRect:
        """Flip, zoom and turn `part`, and return its bounding box, measured from the anchor."""
        rect = self._rect_before_turn(part)
        if not self.degrees:
            return rect
        corners = rect.topleft, rect.topright, rect.bottomleft, rect.bottomright
        xs, ys = zip(*[Vector2(corner).rotate(-self.degrees) for corner in corners], strict=True)
        return FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def contains(self, part: Part, point: Vector2) -> bool:
        """Whether `point` is inside `part`, once `part` is flipped, zoomed and turned with the art.

        `point` is in the world's pixels, measured from the anchor.
        """
        return self._rect_before_turn(part).collidepoint(point.rotate(self.degrees))

    def _rect_before_turn(self, part: Part) -> FRect:
        """Where `part` lies from the anchor, once it is flipped and zoomed, but not turned."""
        geometry = self.geometry
        x, y, width, height = geometry.flipped_rect(part)
        return FRect(self._from_anchor(x, y), (width * geometry.zoom_x, height * geometry.zoom_y))

    def _turned(self, x: float, y: float) -> Vector2:
        """Zoom and turn the point (x, y) of the flipped frame, and measure it from the anchor."""
        return Vector2(self._from_anchor(x, y)).rotate(-self.degrees)

    def _from_anchor(self, x: float, y: float) -> XY:
        """Zoom the point (x, y) of the flipped frame, and return it measured from the anchor."""
        geometry = self.geometry
        pivot = geometry.pivot
        return (x - pivot.real) * geometry.zoom_x, (y - pivot.imag) * geometry.zoom_y
