"""Draws the shadows of upright things, which are sprites that stand on a footprint.

A thing's *feet* are the middle of its footprint, and its `Silhouette` is the polygon round its art.
That polygon is laid on the ground and filled. A `Projection` is a silhouette together with where
one light makes it land. A shadow's *base* is the line through the feet that it starts from. A
`ShadowMask` is a picture of a shadow's darkness, which covers the rect `place`.

Rects are in screen pixels, which are world pixels times the camera's `zoom`. Points are complex
numbers, x + y * 1j. `blur` is the width of a shadow's soft edge, in screen pixels. A *darkness*
goes from 0, for no shadow, to 255, for no light.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from pygame import Rect

from ...base.arguments import FARTHEST
from ...base.arrays import Bytes, Flags, Floats, Indices
from ...base.caches import light_cache
from ...base.rects import Box, disjoint_cover, slices
from ..walls.upright import Silhouette, Upright
from .chunks import parts_of
from .penumbra import box_sums
from .projection import LampSource, Projection, by_a_lamp, by_the_sun
from .scanlines import enclosed_pixels, filled_to_level, greatest_levels

FEWEST_SLANT_STEPS = 32


class _Picture(NamedTuple):
    """Some shadows, drawn into one array.

    place: the rect of the screen that the array covers.
    darkness: the array, with a value for each pixel.
    is_hard: whether every value is 0 or 255.
    patches: the rects within `place` that may have any darkness.
    """

    place: Rect  # which is shared, so don't change it
    darkness: Bytes
    is_hard: bool
    patches: list[Rect]  # round the shadows, and merged where those overlap

    @property
    def nbytes(self) -> int:
        return self.darkness.nbytes


@dataclass
class LampShadows:
    """The shadows that `things` cast in one lamp's light, cropped to `area`. A `ShadowMask`."""

    things: tuple[Upright, ...]
    lamp: LampSource
    area: Box
    blur: int  # the width of its soft edge

    def __post_init__(self) -> None:
        picture = _lamp_picture(self.things, self.lamp, self.area, self.blur)
        self.place, self._darkness, self.is_hard, self.patches = picture

    def darkness(self) -> Bytes:
        return self._darkness

    def hard_shadow_of_taller(self, least_height: float) -> "LampShadows | None":
        """Return the unblurred shadows of just the tall things, or None if there are none.

        A thing is tall if its frame is at least `least_height` world pixels high. This is used to
        light a sprite, which only much taller things shade.
        """
        tall = tuple([each for each in self.things if each.frame_height >= least_height])
        if len(tall) == len(self.things) and not self.blur:
            return self
        return replace(self, things=tall, blur=0) if tall else None


class SunShadow(NamedTuple):
    """The shadow of `thing` in the sun, or one piece of it if it is large. A `ShadowMask`.

    `place` is the rect of the screen that the piece covers, and `part` is the same rect as an
    (x, y, w, h). `part` and `projection` are measured from the pixel that the thing's feet are on.
    """

    place: Rect
    # These two are measured from the pixel that the thing's feet are on, so that things of one
    # shape share a cached picture.
    part: Box
    projection: Projection
    blur: int
    thing: Upright

    @property
    def patches(self) -> list[Rect]:
        return [self.place]

    @property
    def is_hard(self) -> bool:
        return not self.blur and self.thing.darkness == 255

    def darkness(self) -> Bytes:
        """Return the darkness at each pixel of `place`. A translucent thing's shadow is fainter.

        The cached picture is of an opaque thing's shadow, and is multiplied here by the thing's own
        darkness. So a sprite that fades out needs no new pictures.
        """
        opaque = _sun_picture(self.projection, self.part, self.blur)
        if self.thing.darkness == 255:
            return opaque
        return (opaque * np.uint16(self.thing.darkness) // 255).astype(np.uint8)

    def hard_shadow_of_taller(self, least_height: float) -> "SunShadow | None":
        """Return this shadow unblurred if its thing is tall, or else None.

        A thing is tall if its frame is at least `least_height` world pixels high. This is used to
        light a sprite, which only much taller things shade.
        """
        return self._replace(blur=0) if self.thing.frame_height >= least_height else None


SilhouetteShadow = LampShadows | SunShadow


def lamp_shadows(
    things: Iterable[Upright], lamp: LampSource, area: Rect, blur: int
) -> list[LampShadows]:
    """Return the shadows that `things` cast on `area` in a lamp's light, as a few batches.

    Each shadow points a different way, so none can reuse another's picture. For speed, many are
    drawn into one picture instead.

    A batch holds things of about one height. So a still lamp keeps the cached picture of its trees'
    shadows while people walk past, and that same picture says which of those people are in shade.
    """
    batches = defaultdict(list)
    for thing in things:
        _, power_of_two = math.frexp(thing.frame_height)
        batches[power_of_two].append(thing)
    return [LampShadows(tuple(batch), lamp, tuple(area), blur) for batch in batches.values()]


@light_cache.memoize()
def _lamp_picture(things: tuple[Upright, ...], lamp: LampSource, area: Box, blur: int) -> _Picture:
    """Draw the shadows of `things` in a lamp's light, cropped to the part of `area` they reach.

    Return (place, darkness, is_hard, patches). `darkness` is an array that covers the rect `place`,
    and `is_hard` says that its values are all 0 or 255. `patches` lists the rects in which it may
    be dark. If no shadow reaches `area`, then `place`, `darkness` and `patches` are empty.
    """
    projections, darknesses = [], []
    for thing in things:
        if projection := by_a_lamp(thing, lamp):
            projections.append(projection)
            darknesses.append(thing.darkness)
    if projections:
        edges, owners = _laid_down(projections)
        boxes = _boxes_round(edges, owners, blur)
        if patches := disjoint_cover(filter(None, map(Rect(area).clip, boxes))):
            place = patches[0].unionall(patches)
            darkness = _drawn(projections, edges, owners, darknesses, place, blur)
            return _Picture(place, darkness, not blur and min(darknesses) == 255, patches)
    return _Picture(Rect(), np.zeros((0, 0), np.uint8), is_hard=True, patches=[])


def sun_shadows(
    thing: Upright, slant: complex, zoom: float, blur: int, area: Rect
) -> list[SunShadow]:
    """Return the pieces of the shadow of `thing` in the sun that touch `area`.

    A large shadow is cut into pieces along a grid, and a small one is a single piece. `slant` is
    the step from a post that is one pixel high to the tip of its shadow.
    """
    feet = thing.feet * zoom
    # Rounding lets a picture be reused. The slant has enough steps for the shadow's tip to move by
    # at most a pixel, and the feet go to the nearest half pixel.
    steps = max(1 << int(thing.silhouette.height).bit_length(), FEWEST_SLANT_STEPS)
    slant = complex(round(slant.real * steps), round(slant.imag * steps)) / steps
    x, half_x = divmod(round(2 * feet.real), 2)
    y, half_y = divmod(round(2 * feet.imag), 2)
    projection, box = _in_the_sun(thing.silhouette, complex(half_x, half_y) / 2, slant, zoom, blur)
    return [
        SunShadow(part.move(x, y), tuple(part), projection, blur, thing)
        for part in parts_of(area.move(-x, -y), box)
    ]


class _InTheSun(NamedTuple):
    projection: Projection
    box: Rect  # which holds the shadow. It is shared, so don't change it.


@light_cache.memoize()
def _in_the_sun(
    silhouette: Silhouette, feet: complex, slant: complex, zoom: float, blur: int
) -> _InTheSun:
    """Return (projection, box) for the sun's shadow of a `silhouette` that stands at `feet`.

    The projection says where the shadow lands, and the box is a Rect that holds it, with its blur.
    `slant` is the step from a post that is one pixel high to the tip of its shadow.
    """
    projection = by_the_sun(silhouette, feet, slant, zoom)
    foot = np.array(projection.ends_of_foot())
    corners = np.array([foot, foot + silhouette.height * projection.slant])
    (box,) = _boxes_round(corners.view(float), np.zeros(2, np.intp), blur)
    return _InTheSun(projection, box)


@light_cache.memoize()
def _sun_picture(projection: Projection, part: Box, blur: int) -> Bytes:
    """Draw the sun's shadow that `projection` describes, and return each pixel's darkness.

    The array covers `part`, an (x, y, w, h). The shadow is as dark as an opaque thing's.
    """
    edges, owners = _laid_down([projection])
    return _drawn([projection], edges, owners, [255], Rect(part), blur)


def _boxes_round(edges: Floats, owners: Indices, blur: int) -> list[Rect]:
    """Return a bounding box for each of several shadows, whose outlines are `edges`.

    `edges` are rows of (x0, y0, x1, y1). `owners[i]` is the index of the shadow that edge i belongs
    to, and `owners` is in ascending order. Each box has a margin for the blur, and for the pixel by
    which a thin shadow may be thickened.
    """
    points = edges.reshape(-1, 2)
    first_points = 2 * owners.searchsorted(np.arange(owners[-1] + 1))
    margin = blur / 2 + 2
    starts = np.floor(np.minimum.reduceat(points, first_points) - margin).clip(min=-FARTHEST)
    ends = np.ceil(np.maximum.reduceat(points, first_points) + margin).clip(max=FARTHEST)
    return list(map(Rect, np.hstack([starts, ends - starts]).tolist()))


def _drawn(
    projections: Sequence[Projection],
    edges: Floats,
    owners: Indices,
    darknesses: list[int],
    place: Rect,
    blur: int,
) -> Bytes:
    """Fill and blur the shadows of `projections`, and return the darkness at each pixel of `place`.

    `edges` is the shadows' outlines on the ground, as rows of (x0, y0, x1, y1). `owners[i]` is the
    index of the projection that edge i is from. `darknesses` has one value for each projection.
    Where shadows overlap, the darkest alone counts. No blur shows on the lit side of a shadow's
    base.
    """
    wider = place.inflate(blur, blur)  # with the pixels that the blur reads
    edges = edges - (*wider.topleft, *wider.topleft)
    hard: Flags | Bytes
    scale = 1 / (blur + 1) ** 2  # from a sum over the blur's square to a darkness
    if len(set(darknesses)) > 1:
        hard = greatest_levels(edges, np.take(darknesses, owners), wider.size)
    elif not blur:
        hard = filled_to_level(edges, darknesses[0], wider.size)
    else:  # flags are quicker to blur than levels
        hard = enclosed_pixels(edges, wider.size)
        scale *= darknesses[0]
    if not blur:
        return hard.view(np.uint8)

    soft: Bytes = (box_sums(hard, blur + 1) * np.float32(scale) + np.float32(0.5)).astype(np.uint8)
    # No blur may show in front of a thing's foot, on the side that faces the light.
    strips = np.array([edge for each in projections for edge in _strip_before(each, blur)])
    is_before_a_foot = enclosed_pixels((strips - complex(*place.topleft)).view(float), place.size)
    soft *= ~is_before_a_foot | hard[slices(place, wider)].astype(bool, copy=False)
    return soft


def _laid_down(projections: Sequence[Projection]) -> tuple[Floats, Indices]:
    """Lay each projection's polygon on the ground, and return (edges, owners).

    `edges` are rows of (x0, y0, x1, y1). `owners[i]` is the index of the projection that edge i is
    from.

    A thin part of the art, such as a rail, is thickened until its shadow is one pixel thick.
    """
    vectors = np.array(
        [(each.feet, each.across, each.slant, each.spread) for each in projections]
    ).T
    _, across, slant, _ = vectors
    # The ground that one pixel of the art covers. It is negative where the shadow is a mirror
    # image, and that polygon is taken backwards, so that all go the same way round.
    signed_area = (across.conj() * slant).imag
    polygons = [
        each.silhouette.anticlockwise if is_mirrored else each.silhouette.clockwise
        for each, is_mirrored in zip(projections, (signed_area < 0).tolist(), strict=True)
    ]
    x, h, thickness = np.concatenate(polygons, axis=1)
    point_counts = np.array([each.shape[1] for each in polygons])

    # A thin rail's shadow could fall between two rows of pixels. So its upper edge is raised, until
    # the shadow is one pixel thick.
    least_thickness = np.maximum(abs(across.real), abs(across.imag)) / abs(signed_area)
    h += np.maximum(least_thickness.repeat(point_counts) - thickness, 0)

    feet, across, slant, spread = vectors.repeat(point_counts, axis=1)  # one for each point
    landed = feet + x * across + h * (slant + x * spread)
    return landed.view(float).reshape(-1, 4), np.arange(len(polygons)).repeat(point_counts // 2)


def _strip_before(projection: Projection, reach: float) -> Iterable[tuple[complex, complex]]:
    """Return the four (start, end) edges of a strip of ground on the lit side of a shadow's base.

    The strip is `reach` pixels deep, and goes as far past each end of the base. Blur is erased
    there, so that no shadow shows between a thing and its light.
    """
    start, end = projection.ends_of_foot()
    if (projection.slant / projection.across).imag > 0:
        start, end = end, start
    along = (end - start) / abs(end - start) * reach
    start, end = start - along, end + along
    outward = along * 1j
    return pairwise([start, end, end + outward, start + outward, start])
