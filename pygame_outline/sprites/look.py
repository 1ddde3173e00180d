"""The settings that decide a sprite's picture, and the size and place that they give it."""

import math
import struct
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface, Vector2

from ..limits import check_picture_size
from ..maths.pipeline import padding_for
from ..maths.stroke import Stroke

Size = tuple[int, int]


class Look(NamedTuple):
    """With the frame's pixels, this is a picture's key in the cache."""

    strokes: tuple[Stroke, ...] = ()  # already zoomed
    flip_x: bool = False
    flip_y: bool = False
    zoom: float = 1
    rotation: float = 0  # from 0 up to 360
    show_art: bool = True

    @property
    def padding(self) -> int:
        return padding_for(self.strokes)

    @property
    def threshold(self) -> int:
        return self.strokes[0].threshold if self.strokes else 128

    @property
    def transforms(self) -> bool:
        return self.flip_x or self.flip_y or self.zoom != 1 or self.rotation != 0

    @property
    def grain(self) -> int:
        return math.ceil(self.zoom) or 1

    def zoomed(self, size: Size) -> Size:
        if self.zoom == 1:
            return size
        width, height = (side * self.zoom for side in size)
        return round(width) or math.ceil(width), round(height) or math.ceil(height)

    def transformed(self, surface: Surface) -> Surface:
        """A per-pixel-alpha Surface flipped, zoomed and turned, with its pixels kept crisp."""
        if self.flip_x or self.flip_y:
            surface = pygame.transform.flip(surface, self.flip_x, self.flip_y)
        if self.zoom != 1:
            surface = pygame.transform.scale(surface, self.zoomed(surface.get_size()))
        if self.rotation and all(surface.get_size()):
            surface = pygame.transform.rotate(surface, self.rotation)
        return surface

    def box(self, frame_size: Size, anchor: str) -> Rect:
        """Where the picture lies from the art's top left, found without drawing it."""
        size = self.zoomed(frame_size)
        box = Rect((0, 0), size)
        check_picture_size("the sprite's picture", *size)
        if self.rotation and all(size):
            art = FRect(box)
            pivot = Vector2(getattr(art, anchor))
            box.size = _turned_size(size, self.rotation)
            corner = pivot + (art.center - pivot).rotate(-self.rotation) - Vector2(box.size) / 2
            box.topleft = math.floor(corner.x + 0.500001), math.floor(corner.y + 0.500001)
        growth = 2 * self.padding
        box.inflate_ip(growth, growth)
        check_picture_size("the sprite's picture", *box.size)
        return box


def _turned_size(size: Size, degrees: float) -> Size:
    """The size that pygame.transform.rotate gives, which takes its angle in single precision."""
    width, height = size
    degrees = struct.unpack("f", struct.pack("f", degrees))[0]
    if degrees % 90 == 0:
        return size if degrees % 180 == 0 else (height, width)
    cos, sin = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
    return int(cos * width + sin * height), int(sin * width + cos * height)
