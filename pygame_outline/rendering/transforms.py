"""The stages that flip, zoom and turn a picture."""

import cmath
import math
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any

import numpy as np
import pygame
from pygame import Rect, Surface

from ..base.arrays import padded
from ..base.rects import XY
from ..base.surfaces import blank, to_surface, view_of
from .geometry import Size
from .resample import bled, resized
from .runner import quick

BORDER = 8  # clear pixels round a picture that is ready for `rotozoom`
LEAST_ANGLE = 0.002  # at 0, pygame takes another path, which moves the picture by half a pixel

# A hub is the point that `rotozoom` turns a picture about. These are the hubs that it can be given,
# measured from the picture's centre.
_HALF_STEPS = np.arange(-4, 5) / 2
_HUBS = np.add.outer(_HALF_STEPS, 1j * _HALF_STEPS).ravel()


def rotation_by(degrees: float) -> complex:
    """A point, as x + y * 1j, turns anticlockwise on screen when it is multiplied by this."""
    return cmath.rect(1, -math.radians(degrees))


def _on_each_plane(change: Callable[..., Surface]) -> Callable[..., Any]:
    """Makes a stage of a function on one Surface. Its input is a `Picture`, or its `Parts`."""
    return wraps(change)(lambda picture, *settings: picture.with_each_plane(change, *settings))


@_on_each_plane
def resize(surface: Surface, size: Size) -> Surface:
    """Resize a picture with a filter."""
    return to_surface(resized(view_of(surface), size))


@quick
@_on_each_plane
def reshape(surface: Surface, flip_x: bool, flip_y: bool, size: Size | None) -> Surface:
    """Flip, and scale to any `size` by taking the nearest pixel."""
    if flip_x or flip_y:
        surface = pygame.transform.flip(surface, flip_x, flip_y)
    if size:
        surface = pygame.transform.scale(surface, size)
    return surface


@quick
@_on_each_plane
def rotate(surface: Surface, angle: float) -> Surface:
    """Turn a picture by taking the nearest pixel."""
    return surface if 0 in surface.get_size() else pygame.transform.rotate(surface, angle)


@quick
@_on_each_plane
def rotate_with_margin(
    surface: Surface, angle: float, padding: int, turned_size: Size, margin: int
) -> Surface:
    """Turn art that has padding round it. The art's pixels land just as they do without it.

    The result has `margin` round the `turned_size` that the bare art would have.

    pygame's choice of pixels depends on the Surface's size, so an outline would move the art. This
    does pygame's own sums for the bare art, in 65,536ths of a pixel, and carries them on outward.
    """
    wide, high = turned_size
    width, height = surface.width - 2 * padding, surface.height - 2 * padding
    cos, sin = (65536 * ratio(math.radians(angle)) for ratio in (math.cos, math.sin))
    right = np.arange(-margin, wide + margin)
    up = high // 2 - np.arange(-margin, high + margin + 1)[:, None]
    # For each pixel of the result, the pixel of the art that it shows.
    x = (32768 * width - int(cos * (wide - 1) / 2) + int(cos) * right + int(sin) * up) >> 16
    y = (32768 * height - int(sin * (wide - 1) / 2) + int(sin) * right - int(cos) * up) >> 16
    # pygame can cut the art's lowest tip off. Where it does, show what is just below the tip.
    cut = margin + high
    is_tip = (x[cut] >= 0) & (x[cut] < width) & (y[cut] >= 0) & (y[cut] < height)
    for each in (x, y):
        np.copyto(each[cut], each[cut + 1], where=is_tip)
    # Anything beyond the padding is read from a clear border.
    source = padded(view_of(surface), 1)
    edge = padding + 1
    x, y = x[:-1].clip(-edge, width + padding), y[:-1].clip(-edge, height + padding)
    return to_surface(source.take((y + edge) * source.shape[1] + x + edge))


@_on_each_plane
def pad(surface: Surface, padding: int) -> Surface:
    return to_surface(padded(view_of(surface), padding))


@_on_each_plane
def recenter(surface: Surface, half_pixels: tuple[int, int]) -> Surface:
    """Add clear pixels on one side, so that the centre moves right and down by so much."""
    right, down = half_pixels
    margins = (max(-down, 0), max(down, 0)), (max(-right, 0), max(right, 0))
    return to_surface(np.pad(view_of(surface), margins))


@_on_each_plane
def stretch(surface: Surface, scale: XY) -> Surface:
    """Scale each axis by itself, exactly, about the centre."""
    pixels = padded(view_of(surface), 1)  # so that its edge fades out, and is not repeated
    height, width = pixels.shape
    size = 2 * int(width * scale[0] / 2 + 1), 2 * int(height * scale[1] / 2 + 1)
    # An odd length stays odd, which keeps the pixels of an axis that is not scaled sharp.
    return to_surface(resized(pixels, (size[0] - width % 2, size[1] - height % 2), scale))


@_on_each_plane
def add_border(surface: Surface) -> Surface:
    """Get a picture ready for `rotozoom`, at any angle.

    Its own clear margins would be as slow to turn as the rest, so they go. Its centre stays.
    """
    width, height = surface.get_size()
    shown = surface.get_bounding_rect()
    x, y = min(shown.left, width - shown.right), min(shown.top, height - shown.bottom)
    return to_surface(bled(padded(view_of(surface)[y : height - y, x : width - x], BORDER)))


@quick
@_on_each_plane
def rotozoom(bordered: Surface, angle: float, scale: float, size: Size, center: complex) -> Surface:
    """`pygame.transform.rotozoom`, with the picture's centre placed to a fraction of a pixel.

    The result is of `size`, and has that centre at `center`.

    pygame turns a Surface about the point half a pixel past its centre, and puts that point in the
    middle of a pixel. So by itself it makes a spinning picture wobble. Cutting more border from
    one side than the other moves that point, and `_best_cut` says where to move it.
    """
    motion = scale * rotation_by(angle)
    hub, left, top, narrower, shorter = _best_cut(
        round(motion.real * 32), round(motion.imag * 32),
        round(center.real * 16) % 16, round(center.imag * 16) % 16,
    )  # fmt: skip
    full_width, full_height = bordered.get_size()
    source = bordered.subsurface(left, top, full_width - narrower, full_height - shorter)
    turned = pygame.transform.rotozoom(source, max(angle, LEAST_ANGLE), scale)

    whole = turned.get_rect()
    landing = center + hub * motion
    wanted = Rect(whole.centerx - landing.real // 1, whole.centery - landing.imag // 1, *size)
    if whole.contains(wanted):
        return turned.subsurface(wanted)
    result = blank(size)
    result.blit(turned, (-wanted.x, -wanted.y), None, pygame.BLEND_RGBA_ADD)
    return result


@lru_cache(8192)
def _best_cut(
    motion_x: int, motion_y: int, center_x: int, center_y: int
) -> tuple[complex, int, int, int, int]:
    """The cut whose hub lands nearest to the middle of a pixel.

    The result is that hub, the cut's left and top, and how much narrower and shorter it is than the
    bordered picture.

    The arguments are whole numbers so that they repeat: the motion in 32nds, the centre in 16ths.
    """
    landings = complex(center_x, center_y) / 16 + _HUBS * complex(motion_x, motion_y) / 32
    misses = landings.real % 1 - 0.5 + 1j * (landings.imag % 1 - 0.5)
    # Without a slight bias, two hubs that miss on opposite sides would take turns, and jitter.
    hub: complex = _HUBS.item(np.abs(misses + (0.02 + 0.02j)).argmin())
    # Two clear pixels before the picture and one after put the hub at its centre. With fewer,
    # pygame can cut off a row. Each extra one moves the hub half a pixel toward its side.
    more_x, more_y = round(2 * hub.real), round(2 * hub.imag)
    left, top = BORDER - 2 + min(more_x, 0), BORDER - 2 + min(more_y, 0)
    return hub, left, top, 2 * BORDER - 3 - abs(more_x), 2 * BORDER - 3 - abs(more_y)
