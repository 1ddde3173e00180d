"""Step three of an outline: its colour at each pixel, for a gradient, a pattern or `ArtColor`.

The *body* is the pixels that count as the art. A `Body` holds them on a *canvas*, which is the art
with a clear margin all round, and a function that takes one returns an array of that canvas's size.
`art` is the art's pixels without the margin. `outline` is one outline's settings, with its lengths
in the canvas's pixels. Colours are packed as 0xAARRGGBB.
"""

import math
from collections.abc import Sequence

import numpy as np

from ..base.arrays import (
    ALPHA,
    RGB,
    Floats,
    Pixels,
    alpha_of,
    channels_of,
    from_channels,
    padded,
    with_alpha,
)
from .body import Body
from .coverage import edge_distance
from .distance import nearest
from .sampling import SIDES_AND_CORNERS
from .scaled_outline import ScaledOutline

_NO_COLOR = 1 << 60


def ramp(colors: Sequence[int], position: Floats) -> Pixels:
    """Return the colour of a gradient at each value in the array `position`.

    `colors` are the gradient's stops, evenly spaced from position 0 to position 1. A position
    outside that range gets the colour of the nearer end.
    """
    stops = channels_of(np.array(colors, np.uint32)).astype(float)
    # Weighted by alpha, so that fading to a clear colour does not darken on the way.
    weights = stops[:, 3] + 1e-6
    steps = 255 * (len(colors) - 1)
    at = np.linspace(0, 1, steps + 1)
    known = np.linspace(0, 1, len(colors))
    alpha = np.interp(at, known, weights)
    blended = [np.interp(at, known, stops[:, channel] * weights) / alpha for channel in range(3)]
    table = from_channels(np.rint(np.stack([*blended, alpha], axis=1)))
    colored: Pixels = table[np.rint(np.clip(position, 0, 1) * steps).astype(np.intp)]
    return colored


def whole_body(art: Pixels, body: Body, outline: ScaledOutline) -> Pixels:
    """Return the whole body filled with `outline`'s colour, gradient or pattern.

    This is the silhouette that an `XRay` shows of a hidden sprite. The result's alpha is scaled by
    the art's alpha. A gradient with no direction runs from the body's edge to its deepest pixel.
    """
    if isinstance(outline.paint, int):
        colors = np.array(outline.paint, np.uint32)
    else:
        depth = edge_distance(body, outline, min(body.solid.shape) / 2, inward=True).max()
        colors = outline.paint.colors_for(art, body, outline._replace(start=-float(depth), stop=0))
    return with_alpha(colors, body.alpha / 255 * alpha_of(colors) * (body.drawn | body.fringe))


def across_outline(body: Body, outline: ScaledOutline) -> Floats:
    """Return each pixel's position across the outline's thickness, from 0 to 1, for a gradient.

    0 is the outline's ring of pixels that is nearest to the art's edge, and 1 is the farthest ring.
    For an outline that straddles the edge, 0 is the innermost ring and 1 is the outermost. Pixels
    that aren't in the outline may get values outside that range.
    """
    if outline.kernel.metric == "shader":
        outline = outline._replace(kernel=outline.kernel._replace(metric="square"))
    span = max(outline.stop - outline.start - 1, 1)
    outward = edge_distance(body, outline, max(outline.stop, 0), inward=False)
    if outline.start >= 0:
        return (outward - 1 - outline.start) / span
    inward = edge_distance(body, outline, -outline.start, inward=True)
    if outline.stop <= 0:
        return (inward - 1 + outline.stop) / span
    signed: Floats = np.where(body.solid, -inward, outward - 1)
    return (signed - outline.start) / span


def along(body: Body, outline: ScaledOutline, degrees: float) -> Floats:
    """Return each pixel's position along a straight gradient that spans the outlined art.

    `degrees` is the gradient's direction, anticlockwise from the right. The position is 0 where the
    outlined art starts in that direction, and 1 where it ends.
    """
    y, x = (np.arange(length) - body.margin for length in body.solid.shape)
    right, up = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    reach = x * right - y[:, None] * up
    of_body = reach[body.solid] if body.solid.any() else np.zeros(1)
    first, last = of_body.min() - max(outline.stop, 0), of_body.max() + max(outline.stop, 0)
    position: Floats = (reach - first) / max(last - first, 1)
    return position


def tiled(body: Body, tile: Pixels, phase: tuple[float, float], zoom: float) -> Pixels:
    """Return the body's canvas filled with copies of `tile`, starting at the art's top left.

    phase: how far to move the pattern, as (right, down) in the tile's pixels.
    zoom: how many canvas pixels wide each of the tile's pixels is drawn.
    """
    zoom = max(zoom, 1e-6)  # at zoom 0 there is no art to paint round
    rows, columns = (
        np.floor((np.arange(length) - body.margin + 0.5) / zoom - shift).astype(np.intp) % period
        for length, shift, period in zip(body.solid.shape, phase[::-1], tile.shape, strict=True)
    )
    repeated: Pixels = tile[rows][:, columns]
    return repeated


def nearest_color(art: Pixels, body: Body, outline: ScaledOutline, brightness: float) -> Pixels:
    """Return, for each pixel, the opaque colour of the nearest body pixel, times `brightness`.

    `brightness` is from 0 to 1. The search goes only as far from the body as `outline` reaches.

    The search minimises one integer, with the squared distance in its high bits and the colour in
    its low 24 bits. So a tie is settled by colour and not by direction, and flipped art gives an
    exactly flipped result.
    """
    # A smooth edge lies up to a pixel beyond the body's last pixel.
    radius = (math.ceil(max(outline.stop, 0)) or 1) + (body.grain > 0)
    colors = padded(art & RGB, body.margin + 1).astype(np.int64)
    start = np.where(padded(body.drawn, 1), colors, _NO_COLOR)
    found = nearest(
        start, SIDES_AND_CORNERS, radius, lambda keys, k: keys + (k * k << 24), _NO_COLOR
    )
    found = found[1:-1, 1:-1]
    scaled = np.rint(np.arange(256) * brightness).astype(np.uint8)
    return from_channels(scaled[channels_of(found.astype(np.uint32))]) | ALPHA
