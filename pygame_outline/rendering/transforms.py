"""The stages that flip, zoom and turn (rotate) a picture. Angles are in degrees anticlockwise.

A *stage* is one step of the renderer. A picture may be several Surfaces of one size, its *planes*,
such as the image and the part of it that light acts on. Each stage here is written for one Surface,
and `_on_each_plane` applies it to every plane.
"""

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
    """Return the complex number that turns a point, x + y * 1j, when the point is multiplied by it.

    The turn is `degrees` anticlockwise on screen, where y points down.
    """
    return cmath.rect(1, -math.radians(degrees))


def _on_each_plane(change: Callable[..., Surface]) -> Callable[..., Any]:
    """Decorate `change(surface, *settings)`, to make a stage that applies it to a whole picture.

    The stage is called as `stage(picture, *settings)`, and returns a new picture with each plane
    changed. The picture is a `Picture` or a `tint.Parts`.
    """
    return wraps(change)(lambda picture, *settings: picture.with_each_plane(change, *settings))


@_on_each_plane
def resize(surface: Surface, size: Size) -> Surface:
    """Resize a picture smoothly, by blending its pixels."""
    return to_surface(resized(view_of(surface), size))


@quick
@_on_each_plane
def reshape(surface: Surface, flip_x: bool, flip_y: bool, size: Size | None) -> Surface:
    """Flip a picture, and scale it to `size` by taking the nearest pixel. None keeps its size."""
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
    """Rotate outlined art, so that the art's pixels land just where they would with no outline.

    surface: the art, with `padding` pixels of outline on each side.
    turned_size: the size that `pygame.transform.rotate` would give the art with no padding.
    margin: how many pixels the result has on each side beyond `turned_size`.

    pygame's choice of pixels depends on the Surface's size, so an outline would move the art. This
    repeats pygame's arithmetic for the bare art, in 65,536ths of a pixel, and extends it outward.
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
    """Pad a picture unevenly, so that its centre falls on another point of its content.

    `half_pixels` is how far right and down of the old centre that point is, in half pixels.
    """
    right, down = half_pixels
    margins = (max(-down, 0), max(down, 0)), (max(-right, 0), max(right, 0))
    return to_surface(np.pad(view_of(surface), margins))


@_on_each_plane
def stretch(surface: Surface, scale: XY) -> Surface:
    """Scale a picture smoothly about its centre, by exactly `scale`, which is (x, y).

    The result has the scaled size, plus a small margin into which its edge fades out.
    """
    pixels = padded(view_of(surface), 1)  # so that its edge fades out, and is not repeated
    height, width = pixels.shape
    size = 2 * int(width * scale[0] / 2 + 1), 2 * int(height * scale[1] / 2 + 1)
    # An odd length stays odd, which keeps the pixels of an axis that is not scaled sharp.
    return to_surface(resized(pixels, (size[0] - width % 2, size[1] - height % 2), scale))


@_on_each_plane
def add_border(surface: Surface) -> Surface:
    """Prepare a picture for `rotozoom`, by giving it a clear border of `BORDER` pixels.

    Its own clear margins are cut off first, since they would be as slow to turn as the rest.
    Opposite sides lose the same amount, so the centre stays. Edge colours are bled outward, to
    avoid a dark fringe.
    """
    width, height = surface.get_size()
    shown = surface.get_bounding_rect()
    x, y = min(shown.left, width - shown.right), min(shown.top, height - shown.bottom)
    return to_surface(bled(padded(view_of(surface)[y : height - y, x : width - x], BORDER)))


@quick
@_on_each_plane
def rotozoom(bordered: Surface, angle: float, scale: float, size: Size, center: complex) -> Surface:
    """Rotate and scale smoothly, and place the picture's centre to a fraction of a pixel.

    bordered: a picture from `add_border`.
    size: the size of the result.
    center: where the picture's centre goes, as x + y * 1j from the result's top left.

    `pygame.transform.rotozoom` turns a Surface about the point half a pixel past its centre, and
    puts that point in the middle of a pixel. So by itself it makes a spinning picture wobble.
    Cutting more border from one side than the other moves that point, and `_best_cut` says where to
    move it.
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
    """Choose how much border to cut off a picture, so that pygame's `rotozoom` places it best.

    pygame turns a picture about one point, the *hub*, and puts that in the middle of a pixel. The
    cut decides which point is the hub. The best hub is the one that belongs nearest to such a
    middle.

    motion_x, motion_y: the rotation and scale, as the two parts of a complex factor, in 32nds.
    center_x, center_y: where within a pixel the picture's centre belongs, in 16ths.

    The arguments are whole numbers so that the cache gets hits. Return (hub, left, top, narrower,
    shorter). The hub is x + y * 1j from the picture's centre. `left` and `top` are the pixels to
    cut from those sides, and the last two are the pixels to cut from the width and height in all.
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
