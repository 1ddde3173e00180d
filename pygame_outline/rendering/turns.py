"""The two ways to turn (rotate) a picture: `PixelTurn` and `FilteredTurn`.

Points are complex numbers here, x + y * 1j, so that turning one is a multiplication. The *pivot* is
the sprite's anchor, which the picture turns about. Angles are in degrees anticlockwise.

A *stage* is one step of the renderer: a pure function and its settings. A frame's `geometry` is its
size, flips, zoom and anchor. `rotozoom` is pygame's smooth rotation and zoom.
"""

import math
import struct
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from ..base.rects import XY
from .geometry import FrameGeometry, Size
from .runner import Stage, Stages
from .transforms import rotate, rotate_with_margin, rotation_by, rotozoom

FILTER_REACH = 0.5  # pixels beyond its edge at which a filtered picture may still show


class PixelTurn(NamedTuple):
    """A turn that takes the nearest pixel, and so keeps pixel art blocky.

    size: the size of the zoomed art, without outlines.
    pivot: the point to turn about, from the zoomed art's top left.
    padding: the pixels that the outlines add to each side.
    pads_after: True if the outlines are drawn after the turn, and False if before it.
    """

    size: Size
    pivot: complex
    padding: int
    pads_after: bool

    # Cached, since sprites that spin come back to the same angles.
    @lru_cache(1024)  # noqa: B019
    def by(self, angle: float) -> tuple[Stages, Rect]:
        """Return the stages that turn the picture by `angle`, and the outlined result's box.

        The box is measured from the top left of the zoomed, unturned art. It is shared, so don't
        change it.
        """
        (width, height), pivot, padding, pads_after = self
        if not (angle and width and height):
            return (), Rect(0, 0, width, height).inflate(2 * padding, 2 * padding)
        (angle,) = struct.unpack("f", struct.pack("f", angle))  # as pygame takes it
        # The bare art alone decides where its pixels go. Outlines only add a margin round that.
        box = _rotated_box(width, height, pivot, angle)
        margin = padding
        stage: Stage = rotate, angle
        if padding and not pads_after:
            rotation = rotation_by(angle)
            margin = math.ceil(padding * (abs(rotation.real) + abs(rotation.imag)))
            stage = rotate_with_margin, angle, padding, box.size, margin
        return (stage,), box.inflate(2 * margin, 2 * margin)


def _rotated_box(width: int, height: int, pivot: complex, degrees: float) -> Rect:
    """Return where to put `pygame.transform.rotate`'s result, so that `pivot` stays still.

    `width` and `height` are the unrotated picture's. `pivot` and the result are both measured from
    that picture's top left.
    """
    rotation = rotation_by(degrees)
    drift = 0j
    if degrees % 90:
        cos, sin = abs(rotation.real), abs(rotation.imag)
        wide, high = int(cos * width + sin * height), int(sin * width + cos * height)
        if high % 2 == 0:  # pygame then draws the art half a pixel below the centre
            drift = 0.5j
    else:
        wide, high = (height, width) if degrees % 180 else (width, height)
    center = pivot + (complex(width, height) / 2 - pivot) * rotation
    corner = center - complex(wide, high) / 2 - drift
    half = 0.500001  # so that a tie rounds the same way whatever the rounding error
    return Rect(math.floor(corner.real + half), math.floor(corner.imag + half), wide, high)


class Reach(NamedTuple):
    """How far outlines extend beyond the unturned art, in screen pixels, as (x, y).

    The whole reach is `square + round`. `square` is the part that has square corners, which reach
    up to 1.41 times as far once they are turned. `round` is the rest, which reaches no farther.
    """

    square: XY = (0, 0)
    round: XY = (0, 0)


NO_REACH = Reach()


class FilteredTurn:
    """A turn by `rotozoom`, which places the picture to a fraction of a pixel."""

    def __init__(
        self,
        geometry: FrameGeometry,
        scale: float,
        is_on_pivot: bool,
        *,
        reach: Reach = NO_REACH,
        padding: int = 0,
    ) -> None:
        """Plan the turn of a frame that has this `geometry`.

        scale: the zoom that is left for `rotozoom` to do, after the earlier stages' resizing.
        is_on_pivot: whether the picture has been padded to put the pivot at its centre. If not, its
            centre is the frame's centre.
        reach: how far the outlines that are drawn before the turn extend beyond the art.
        padding: the pixels that outlines that are drawn after the turn add to each side.
        """
        (width, height), (x, y) = geometry.size, geometry.zoom
        self._pivot, self._is_on_pivot = geometry.pivot, is_on_pivot
        self._scale, self._padding = scale, padding
        # From the pivot to the centre of the zoomed art.
        self._arm = complex(
            (width / 2 - geometry.pivot.real) * x, (height / 2 - geometry.pivot.imag) * y
        )
        self._half_size = width * x / 2 + reach.square[0], height * y / 2 + reach.square[1]
        self._round_reach = reach.round

    def by(self, angle: float) -> tuple[Stages, Rect]:
        """Return the stages that turn the picture by `angle`, and the outlined result's box.

        The box is measured from where the unturned art's top left would be at zoom 1.
        """
        (half_width, half_height), (reach_x, reach_y) = self._half_size, self._round_reach
        rotation = rotation_by(angle)
        padding = self._padding
        center = self._pivot + self._arm * rotation
        cos, sin = abs(rotation.real), abs(rotation.imag)
        across = cos * half_width + sin * half_height + math.hypot(cos * reach_x, sin * reach_y)
        down = sin * half_width + cos * half_height + math.hypot(sin * reach_x, cos * reach_y)
        x = math.floor(center.real - across - FILTER_REACH)
        y = math.floor(center.imag - down - FILTER_REACH)
        width = math.ceil(center.real + across + FILTER_REACH) - x
        height = math.ceil(center.imag + down + FILTER_REACH) - y
        middle = self._pivot if self._is_on_pivot else center
        stage = rotozoom, angle, self._scale, (width, height), middle - complex(x, y)
        box = Rect(x - padding, y - padding, width + 2 * padding, height + 2 * padding)
        return (stage,), box
