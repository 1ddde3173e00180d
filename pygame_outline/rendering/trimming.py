"""Trimming: a `crop` stage that cuts a picture down to the part that shows.

A frame's *visible box*, `visible`, is the bounding box of its pixels that aren't clear. The crop
comes before the outlines where that gives the very same pixels, since all later stages are then
quick. Otherwise it comes last, and only the blit is quicker. A `Box` is (x, y, width, height).

A *stage* is one step of the renderer: a tuple of a pure function and its settings, which is run as
`function(input, *settings)` and whose result can be cached. A `RenderPlan` holds the stages that
zoom, outline and turn (rotate) a frame. A frame's `geometry` is its size, flips and zoom. Angles
are in degrees anticlockwise.
"""

import math
from functools import lru_cache

import pygame
from pygame import Rect

from ..base.rects import Box
from ..base.surfaces import blank
from .geometry import FrameGeometry, Size
from .outline_pass import OutlinePass
from .picture import Picture
from .plan import RenderPlan
from .runner import Stages
from .transforms import rotation_by

# Filters and turns spread a picture a little, so its box gets some room to spare.
FILTER_SLACK = 4  # pixels of the art
TURN_SLACK = 2  # pixels of the screen, which matter when the zoom shrinks FILTER_SLACK to nothing


def crop(picture: Picture, box: Box) -> Picture:
    """Cut a box out of a picture. The result is a copy, so it keeps no large picture alive."""
    cropped = picture.with_each_plane(lambda plane: plane.subsurface(box).copy())
    if picture.silhouette is not None:
        x, y, width, height = box
        cropped.silhouette = picture.silhouette[y : y + height, x : x + width].copy()
    return cropped


def trim_unturned(
    outlining: Stages, outline_pass: OutlinePass, size: Size, visible: Box
) -> tuple[Stages, Box]:
    """Add a crop to `outlining`, which is the stages that draw outlines on an unrotated picture.

    outline_pass: the settings of those outlines, which say how many pixels they add to each side.
    size: the picture's size before it is outlined.
    visible: the part of that picture to keep.

    Return the new stages, and the box that their outlined result covers, measured from the
    uncropped picture's top left. No crop is added if `visible` is the whole picture. If `visible`
    is empty, there is nothing to outline, so the only stage is a crop and the box is `visible`.
    """
    x, y, width, height = visible
    padding = outline_pass.padding
    outlined = x - padding, y - padding, width + 2 * padding, height + 2 * padding
    if (width, height) == size:
        return outlining, outlined
    if not width:  # with nothing to go round, there is no outline either
        return ((crop, visible),), visible
    if outline_pass.has_direction:
        # A paint such as a pattern is laid out on the whole frame, so the crop comes last. By then
        # the padding has moved the art, and the outlined box starts at (x, y).
        return (*outlining, (crop, (x, y, *outlined[2:]))), outlined
    return ((crop, visible), *outlining), outlined


def trim_plan(
    plan: RenderPlan, angle: float, outline_stages: Stages, visible: Box
) -> tuple[Stages, Rect]:
    """Return the stages that draw just the part `visible` of a frame, and their picture's rect.

    plan, angle: how the frame is zoomed and outlined, and its rotation.
    outline_stages: the stages to run at the point where the plan draws its outlines.
    visible: the part to keep, in the frame's own pixels, before any flip or zoom. Its outlines are
        kept too.

    The rect is measured from the same point as the untrimmed picture's, which is `plan.origin`. On
    turned or smoothly zoomed art it has a few pixels to spare. If `visible` is empty, or the zoom
    is 0, the only stage is a crop to nothing, and the rect is empty.
    """
    geometry = plan.inputs.geometry
    stages, whole = plan.at(angle, outline_stages)
    part = Rect(geometry.flipped_rect(visible))
    if not (part and all(geometry.zoomed_size)):
        return ((crop, (0, 0, 0, 0)),), Rect(whole.center, (0, 0))
    if part.size == geometry.size:
        return stages, whole
    if not (angle or plan.inputs.filtered):
        size = geometry.zoomed_size
        stages, box = trim_unturned(
            outline_stages, plan.outline_pass, size, _zoomed(geometry, part)
        )
        return plan.before + stages, Rect(box)
    kept = _turned(geometry, part, angle, whole)
    return (*stages, (crop, tuple(kept.move(-whole.x, -whole.y)))), kept


def _zoomed(geometry: FrameGeometry, part: Rect) -> Box:
    """Return exactly where `part` is, once the frame is zoomed by taking the nearest pixel.

    `part` is a rect of the flipped frame. The result is measured from the zoomed frame's top left,
    and is empty if shrinking skips all of `part`.
    """
    (width, height), (new_width, new_height) = geometry.size, geometry.zoomed_size
    x, wide = _zoomed_span(part.x, part.w, width, new_width)
    y, high = _zoomed_span(part.y, part.h, height, new_height)
    return (x, y, wide, high) if wide and high else (x, y, 0, 0)  # shrinking may skip a thin part


@lru_cache(1024)
def _zoomed_span(start: int, count: int, length: int, new_length: int) -> tuple[int, int]:
    """Find where a run of pixels goes when its row is scaled from `length` to `new_length`.

    The run is `count` pixels from `start`. Return its new (start, count). pygame's rounding drifts
    along a long row, even at a whole zoom, so this scales a real row and measures the result. The
    new count is 0 if shrinking skips the whole run.
    """
    row = blank((length, 1))
    row.fill("black", (start, 0, count, 1))
    span = pygame.transform.scale(row, (new_length, 1)).get_bounding_rect()
    return span.x, span.w


def _turned(geometry: FrameGeometry, part: Rect, angle: float, whole: Rect) -> Rect:
    """Return a box that holds `part` of the frame and its outlines, once zoomed and turned.

    `part` is in the flipped frame's pixels. `whole` is the box of the whole outlined, turned frame,
    and the result is in the same coordinates. Outlines reach as far past the part as past the
    frame. So each side of `whole` moves in by as much as the part falls short of the frame there,
    less a few pixels to spare.
    """
    frame = Rect((0, 0), geometry.size)
    padded_part = part.inflate(2 * FILTER_SLACK, 2 * FILTER_SLACK)
    of_frame, of_part = (_turned_sides(geometry, each, angle) for each in (frame, padded_part))
    left, top, right, bottom = (
        max(math.floor(outer - inner) - TURN_SLACK, 0)
        for outer, inner in zip(of_frame, of_part, strict=True)
    )
    return Rect(whole.x + left, whole.y + top, whole.w - left - right, whole.h - top - bottom)


def _turned_sides(geometry: FrameGeometry, rect: Rect, angle: float) -> tuple[float, ...]:
    """Zoom `rect`, and turn it by `angle`, both about the frame's top left.

    Return how far it then reaches from that point: (to the left, up, to the right, down).
    """
    corners = [
        complex(x * geometry.zoom_x, y * geometry.zoom_y) * rotation_by(angle)
        for x in (rect.left, rect.right)
        for y in (rect.top, rect.bottom)
    ]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    return -min(xs), -min(ys), max(xs), max(ys)
