"""`Pose`: a frame flipped and zoomed about its anchor."""

import math
from functools import lru_cache
from typing import NamedTuple

Size = tuple[int, int]
Point = tuple[float, float]
Box = tuple[int, int, int, int]  # x, y, width, height

MOST_RADIUS_TO_ROUND = 57  # pixels. Here, half a degree is half a pixel.


class Pose(NamedTuple):
    size: Size  # of the frame
    flip_x: bool
    flip_y: bool
    zoom_x: float  # never negative: a mirroring zoom is counted as a flip
    zoom_y: float
    zoomed_size: Size  # in whole pixels
    pivot: complex  # x + y * 1j, from the top left of the flipped frame before it is zoomed
    zoomed_pivot: complex
    is_small: bool  # whether whole degrees are fine enough for it

    def rounded_angle(self, degrees: float) -> float:
        """From 0 up to 360. Whole degrees bring a small sprite back to cached pictures."""
        return round(degrees) % 360 if self.is_small else degrees % 360


@lru_cache(64)  # sprites that zoom together share one
def pose_of(size: Size, flip_x: bool, flip_y: bool, zoom: Point, pivot: Point) -> Pose:
    """`pivot` is in the pixels of the flipped frame."""
    (width, height), (x, y) = size, pivot
    zoom_x, zoom_y = round(zoom[0], 9), round(zoom[1], 9)  # so that cos(pi / 2) is a zoom of 0
    wide, high = scaled_size(size, zoom_x, zoom_y)
    zoomed_x, zoomed_y = x * wide / (width or 1), y * high / (height or 1)
    radius = math.hypot(max(zoomed_x, wide - zoomed_x), max(zoomed_y, high - zoomed_y))
    return Pose(
        size, flip_x, flip_y, zoom_x, zoom_y, (wide, high),
        complex(x, y), complex(zoomed_x, zoomed_y), radius <= MOST_RADIUS_TO_ROUND,
    )  # fmt: skip


@lru_cache(256)  # a wall's footprint is asked for many times a tick
def part_of(pose: Pose, rect: tuple[float, ...]) -> tuple[float, float, float, float]:
    """Where a part of the frame is, once the frame is flipped and zoomed."""
    (x, y, width, height), (full_width, full_height) = rect, pose.size
    x = full_width - x - width if pose.flip_x else x
    y = full_height - y - height if pose.flip_y else y
    across = pose.zoomed_size[0] / (full_width or 1)
    down = pose.zoomed_size[1] / (full_height or 1)
    return x * across, y * down, width * across, height * down


def scaled_size(size: Size, scale_x: float, scale_y: float) -> Size:
    """In whole pixels, and at least one unless the scale is 0."""
    width, height = size[0] * scale_x, size[1] * scale_y
    return round(width) or math.ceil(width), round(height) or math.ceil(height)
