"""The first stage: art flipped, zoomed and turned, and the size and place that this gives it."""

import cmath
import math
import struct
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from ..maths.arrays import Pixels, padded
from ..maths.resample import bled, resized
from ..rects import slices
from ..surfaces.pixels import to_surface, view_of
from .art import Art

Size = tuple[int, int]
Point = tuple[float, float]
Box = tuple[int, int, int, int]

BORDER = 4  # clear pixels round a picture that is ready for `tilted`
_PIVOTS = np.add.outer(np.arange(-2, 3) / 2, 1j * np.arange(-2, 3) / 2).ravel()


class Pose(NamedTuple):
    flip_x: bool = False
    flip_y: bool = False
    zoom: Point = (1, 1)
    rotation: float = 0  # from 0 up to 360
    smooth: bool | None = None  # whether to filter; None goes by the art

    @property
    def is_tilted(self) -> bool:
        return _is_tilted(self.rotation)

    def filters(self, art: Art) -> bool:
        if self.zoom == (1, 1) and not self.rotation % 90:
            return False
        return art.is_smooth if self.smooth is None else self.smooth

    def zoomed(self, size: Size) -> Size:
        if self.zoom == (1, 1):
            return size
        width, height = size[0] * self.zoom[0], size[1] * self.zoom[1]
        return round(width) or math.ceil(width), round(height) or math.ceil(height)

    def follow(self, point: Point, size: Size) -> Point:
        """Where a point of a frame is, once the frame is flipped and zoomed."""
        (x, y), (width, height), (wide, high) = point, size, self.zoomed(size)
        x, y = width - x if self.flip_x else x, height - y if self.flip_y else y
        return x * wide / (width or 1), y * high / (height or 1)

    def upright(self, pixels: Pixels, filtered: bool) -> Pixels:
        """Flipped and zoomed."""
        if self.flip_x or self.flip_y:
            pixels = pixels[:: -1 if self.flip_y else 1, :: -1 if self.flip_x else 1]
        if self.zoom == (1, 1):
            return pixels
        size = self.zoomed((pixels.shape[1], pixels.shape[0]))
        if filtered:
            return resized(pixels, size)
        return view_of(pygame.transform.scale(to_surface(pixels), size))

    def turned(self, pixels: Pixels, filtered: bool) -> Pixels:
        if not (self.rotation and pixels.size):
            return pixels
        if not filtered:
            return view_of(pygame.transform.rotate(to_surface(pixels), self.rotation))
        if not self.is_tilted:
            return np.rot90(pixels, round(self.rotation / 90))
        size = turned_box((pixels.shape[1], pixels.shape[0]), (0, 0), self.rotation, filtered)[2:]
        return tilted(ready_to_tilt(pixels), self.rotation, size)

    def applied(self, pixels: Pixels, filtered: bool) -> Pixels:
        return self.turned(self.upright(pixels, filtered), filtered)


@lru_cache(4096)
def turned_box(size: Size, pivot: Point, degrees: float, filtered: bool) -> Box:
    """Where art lies from its own top left, once it is turned about `pivot`."""
    wide, high = width, height = size
    if not (width and height):
        return 0, 0, width, height
    turn = _turn(degrees)
    single = struct.unpack("f", struct.pack("f", degrees))[0]  # as pygame.transform.rotate takes it
    if single % 90 and (_is_tilted(degrees) or not filtered):
        cos, sin = abs(math.cos(math.radians(single))), abs(math.sin(math.radians(single)))
        wide, high = int(cos * width + sin * height), int(sin * width + cos * height)
        if filtered:  # room for the filter, and growth by whole pixels on each side of the centre
            wide, high = wide + 2 + (wide - width) % 2, high + 2 + (high - height) % 2
    elif round(degrees / 90) % 2:
        wide, high = height, width
    about = complex(*pivot)
    corner = about + (complex(width, height) / 2 - about) * turn - complex(wide, high) / 2
    return math.floor(corner.real + 0.500001), math.floor(corner.imag + 0.500001), wide, high


def ready_to_tilt(pixels: Pixels) -> Surface:
    return to_surface(bled(padded(pixels, BORDER)))


def tilted(source: Surface, degrees: float, size: Size) -> Pixels:
    """`source` turned with a filter, about the centre of a picture of `size`.

    rotozoom puts the point half a pixel past its source's centre on the centre of a pixel, which
    makes a spinning picture wobble. Cutting the border unevenly moves that point, so the cut is
    chosen that brings the true centre nearest to where it belongs.
    """
    corners = complex(1 - size[0], 1 - size[1]) / 2 - _PIVOTS * _turn(degrees)
    best = np.abs(corners - np.rint(corners)).argmin()
    pivot, corner = _PIVOTS.item(best), corners.item(best)
    dx, dy = round(2 * pivot.real - 1), round(2 * pivot.imag - 1)
    width, height = source.get_size()
    cut = Rect(3 + min(dx, 0), 3 + min(dy, 0), width - 6 + abs(dx), height - 6 + abs(dy))
    turned = pygame.transform.rotozoom(source.subsurface(cut), degrees, 1)
    whole = turned.get_rect()
    wanted = Rect((round(corner.real) + whole.centerx, round(corner.imag) + whole.centery), size)
    if whole.contains(wanted):
        return view_of(turned)[slices(wanted, whole)]
    return padded(view_of(turned), BORDER)[slices(wanted.move(BORDER, BORDER), whole)]


def _is_tilted(degrees: float) -> bool:
    """Turned by more than a hair from a right angle."""
    return 0.01 < degrees % 90 < 89.99


def _turn(degrees: float) -> complex:
    """Multiplies a point so as to turn it anticlockwise on screen."""
    return cmath.rect(1, -math.radians(degrees))
