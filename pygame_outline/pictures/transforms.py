"""The stages that flip, zoom and turn a picture."""

import cmath
import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from ..maths.arrays import padded
from ..maths.resample import bled, resized
from ..surfaces.pixels import blank, to_surface, view_of
from .picture import Picture
from .pose import Size
from .runner import quick

BORDER = 8  # clear pixels round a picture that is ready for `rotozoom`
LEAST_ANGLE = 0.002  # at 0, pygame takes another path, which moves the picture by half a pixel

# A hub is the point that `rotozoom` turns a picture about. These are the hubs that it can be given,
# measured from the picture's centre.
_HALF_STEPS = np.arange(-4, 5) / 2
_HUBS = np.add.outer(_HALF_STEPS, 1j * _HALF_STEPS).ravel()


class Reshape(NamedTuple):
    flip_x: bool
    flip_y: bool
    size: Size | None  # None leaves it as it is


class Stretch(NamedTuple):
    scale_x: float
    scale_y: float


class Rotozoom(NamedTuple):
    angle: float
    scale: float
    width: int  # of the result
    height: int
    center: complex  # where the picture's centre goes in the result, to a fraction of a pixel


def rotation_by(degrees: float) -> complex:
    """Multiplying a point, x + y * 1j, by this turns it anticlockwise on screen."""
    return cmath.rect(1, -math.radians(degrees))


def resize(picture: Picture, size: Size) -> Picture:
    """With a filter."""
    return _each_plane(picture, _resized, size)


@quick
def reshape(picture: Picture, settings: Reshape) -> Picture:
    """Flip and scale, by taking the nearest pixel."""
    return _each_plane(picture, _reshaped, settings)


@quick
def rotate(picture: Picture, angle: float) -> Picture:
    """By taking the nearest pixel."""
    return _each_plane(picture, _rotated, angle)


def pad(picture: Picture, padding: int) -> Picture:
    return _each_plane(picture, _padded, padding)


def recenter(picture: Picture, half_pixels: tuple[int, int]) -> Picture:
    """Add clear pixels on one side, so that the centre moves right and down by so much."""
    return _each_plane(picture, _recentered, half_pixels)


def stretch(picture: Picture, settings: Stretch) -> Picture:
    """Scale each axis by itself, exactly, about the centre."""
    return _each_plane(picture, _stretched, settings)


def add_border(picture: Picture, _: None) -> Picture:
    """Get a picture ready for `rotozoom`, at any angle."""
    return _each_plane(picture, _bordered, BORDER)


@quick
def rotozoom(picture: Picture, settings: Rotozoom) -> Picture:
    return _each_plane(picture, _rotozoomed, settings)


def _each_plane(picture: Picture, change: Callable[..., Surface], settings: object) -> Picture:
    lightable = picture.lightable and change(picture.lightable, settings)
    return Picture(change(picture.surface, settings), lightable)


def _resized(surface: Surface, size: Size) -> Surface:
    return to_surface(resized(view_of(surface), size))


def _padded(surface: Surface, padding: int) -> Surface:
    return to_surface(padded(view_of(surface), padding))


def _reshaped(surface: Surface, settings: Reshape) -> Surface:
    flip_x, flip_y, size = settings
    if flip_x or flip_y:
        surface = pygame.transform.flip(surface, flip_x, flip_y)
    if size:
        surface = pygame.transform.scale(surface, size)
    return surface


def _rotated(surface: Surface, angle: float) -> Surface:
    return surface if 0 in surface.get_size() else pygame.transform.rotate(surface, angle)


def _recentered(surface: Surface, half_pixels: tuple[int, int]) -> Surface:
    right, down = half_pixels
    margins = (max(-down, 0), max(down, 0)), (max(-right, 0), max(right, 0))
    return to_surface(np.pad(view_of(surface), margins))


def _stretched(surface: Surface, settings: Stretch) -> Surface:
    pixels = padded(view_of(surface), 1)  # so that its edge fades out, and is not repeated
    height, width = pixels.shape
    size = 2 * int(width * settings.scale_x / 2 + 1), 2 * int(height * settings.scale_y / 2 + 1)
    # An odd length stays odd, which keeps the pixels of an axis that is not scaled sharp.
    return to_surface(resized(pixels, (size[0] - width % 2, size[1] - height % 2), settings))


def _bordered(surface: Surface, border: int) -> Surface:
    return to_surface(bled(padded(view_of(surface), border)))


def _rotozoomed(bordered: Surface, settings: Rotozoom) -> Surface:
    """`pygame.transform.rotozoom`, with the picture's centre placed to a fraction of a pixel.

    pygame turns a Surface about the point half a pixel past its centre, and puts that point in the
    middle of a pixel. So by itself it makes a spinning picture wobble. Cutting more border from
    one side than the other moves that point, and `_best_cut` says where to move it.
    """
    angle, scale, width, height, center = settings
    motion = scale * rotation_by(angle)
    hub, left, top, wider, taller = _best_cut(
        round(motion.real * 32), round(motion.imag * 32),
        round(center.real * 16) % 16, round(center.imag * 16) % 16,
    )  # fmt: skip
    full_width, full_height = bordered.get_size()
    source = bordered.subsurface(left, top, full_width + wider, full_height + taller)
    turned = pygame.transform.rotozoom(source, max(angle, LEAST_ANGLE), scale)

    whole, landing = turned.get_rect(), center + hub * motion
    wanted = Rect(
        whole.centerx - landing.real // 1, whole.centery - landing.imag // 1, width, height
    )
    if whole.contains(wanted):
        return turned.subsurface(wanted)
    result = blank((width, height))
    result.blit(turned, (-wanted.x, -wanted.y), None, pygame.BLEND_RGBA_ADD)
    return result


class _Cut(NamedTuple):
    hub: complex  # from the picture's centre
    left: int  # the part of the bordered picture that has this hub
    top: int
    wider: int  # than the bordered picture, so it is negative
    taller: int


@lru_cache(8192)
def _best_cut(motion_x: int, motion_y: int, center_x: int, center_y: int) -> _Cut:
    """The cut whose hub lands nearest to the middle of a pixel.

    The arguments are whole numbers so that they repeat: the motion in 32nds, the centre in 16ths.
    """
    landings = complex(center_x, center_y) / 16 + _HUBS * complex(motion_x, motion_y) / 32
    misses = landings.real % 1 - 0.5 + 1j * (landings.imag % 1 - 0.5)
    # Without a slight bias, two hubs that miss on opposite sides would take turns, and jitter.
    hub: complex = _HUBS.item(np.abs(misses + (0.02 + 0.02j)).argmin())
    # One more pixel on the right, or one fewer on the left, moves the centre right by a half.
    more_x, more_y = round(2 * hub.real - 1), round(2 * hub.imag - 1)
    cut = BORDER - 1  # at least one clear pixel stays all round
    left, top = cut + min(more_x, 0), cut + min(more_y, 0)
    return _Cut(hub, left, top, abs(more_x) - 2 * cut, abs(more_y) - 2 * cut)
