"""Upright things' shadows. The polygon round each one's body is laid on the ground and filled.

`projection` says where each corner of the polygon lands, and `scanlines` fills the result.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
from pygame import Rect

from ...base.arguments import FARTHEST
from ...base.arrays import Bytes, Floats
from ...base.rects import slices
from ..light_cache import cached
from ..walls.edges import body_edges
from ..walls.upright import Silhouette, Upright
from .chunks import parts_of
from .penumbra import box_sums
from .projection import Projection, by_the_sun
from .scanlines import enclosed_pixels

FEWEST_SLANT_STEPS = 32


@dataclass
class SilhouetteShadow:
    """The shadows of one thing, or of several that are equally dark. It is a `ShadowMask`."""

    place: Rect
    # Measured from the top left of `place`, so that equal shadows elsewhere share its picture.
    projections: tuple[Projection, ...]
    blur: int  # the width of its soft edge

    @property
    def is_hard(self) -> bool:
        return not self.blur and self.projections[0].silhouette.darkness == 255

    def darkness(self) -> Bytes:
        return self._darkness

    def of_things_over(self, least_height: float) -> "SilhouetteShadow | None":
        """The hard shadows of those of its things that are at least so tall."""
        tall = tuple([each for each in self.projections if each.silhouette.height >= least_height])
        if len(tall) == len(self.projections) and not self.blur:
            return self
        return SilhouetteShadow(self.place, tall, 0) if tall else None

    @cached_property  # since even looking it up in the cache takes a while
    def _darkness(self) -> Bytes:
        return _drawn(self.projections, self.place.size, self.blur)


def lamp_shadows(
    projections: Iterable[Projection], area: Rect, blur: int
) -> list[SilhouetteShadow]:
    """Each thing has its own slant, so none can share a picture. Instead, many are drawn at once.

    Things of about one height are drawn together. So a still lamp keeps the picture of its trees
    while people walk past, and that same picture says which of those people are in shade.
    """
    batches = defaultdict(list)
    for each in projections:
        _, power_of_two = math.frexp(each.silhouette.height)
        batches[power_of_two, each.silhouette.darkness].append(each.measured_from(area.topleft))
    return [SilhouetteShadow(area, tuple(batch), blur) for batch in batches.values()]


def sun_shadows(
    thing: Upright, slant: complex, zoom: float, blur: int, area: Rect
) -> list[SilhouetteShadow]:
    """The parts of a thing's shadow that touch `area`. Things of one shape share their pictures."""
    feet = thing.feet * zoom
    silhouette = thing.silhouette
    # Rounding lets a picture be reused. The slant has enough steps for the shadow's tip to move by
    # at most a pixel, and the feet go to the nearest half pixel.
    steps = max(1 << int(silhouette.height).bit_length(), FEWEST_SLANT_STEPS)
    slant = complex(round(slant.real * steps), round(slant.imag * steps)) / steps
    (x, half_x), (y, half_y) = divmod(round(2 * feet.real), 2), divmod(round(2 * feet.imag), 2)
    projection, box = _sun_projection(silhouette, complex(half_x, half_y) / 2, slant, zoom, blur)
    return [
        SilhouetteShadow(part.move(x, y), (projection.measured_from(part.topleft),), blur)
        for part in parts_of(area.move(-x, -y), box)
    ]


@lru_cache(1024)
def _sun_projection(
    silhouette: Silhouette, feet: complex, slant: complex, zoom: float, blur: int
) -> tuple[Projection, Rect]:
    """With a box that holds the shadow. That is shared, so don't change it."""
    projection = by_the_sun(silhouette, feet, slant, zoom)
    ends = _ends_of_foot(projection)
    tip = silhouette.height * projection.slant
    corners = *ends, *(end + tip for end in ends)
    xs, ys = sorted(each.real for each in corners), sorted(each.imag for each in corners)
    margin, most = blur / 2 + 2, FARTHEST / 2
    left, top = (math.floor(max(each[0] - margin, -most)) for each in (xs, ys))
    right, bottom = (math.ceil(min(each[-1] + margin, most)) for each in (xs, ys))
    return projection, Rect(left, top, right - left, bottom - top)


@cached()
def _drawn(projections: tuple[Projection, ...], size: tuple[int, int], blur: int) -> Bytes:
    area = Rect((0, 0), size)
    darkness = np.uint8(projections[0].silhouette.darkness)
    wider = area.inflate(blur, blur)  # with the pixels that the blur reads
    is_dark = enclosed_pixels(
        _laid_down(projections) - (*wider.topleft, *wider.topleft), wider.size
    )
    if not blur:
        return is_dark.view(np.uint8) * darkness
    scale = np.float32(darkness / (blur + 1) ** 2)
    soft: Bytes = (box_sums(is_dark, blur + 1) * scale + np.float32(0.5)).astype(np.uint8)
    # No blur may show in front of a thing's foot, on the side that faces the light.
    strips = np.array([edge for each in projections for edge in _strip_before(each, blur)])
    soft *= ~enclosed_pixels(strips.view(float), size) | is_dark[slices(area, wider)]
    return soft


def _laid_down(projections: tuple[Projection, ...]) -> Floats:
    """The edges of all their shadows, as rows of (x0, y0, x1, y1)."""
    feet, across, slant, spread = np.array([each[1:] for each in projections]).T
    # The ground that one pixel of the art covers. It is negative where the shadow is a mirror
    # image, and that polygon is taken backwards, so that all go the same way round.
    signed_area = (across.conj() * slant).imag
    polygons = list(
        map(_polygon_of, [each.silhouette for each in projections], (signed_area < 0).tolist())
    )
    x, h, thickness = np.concatenate(polygons, axis=1)
    thing = np.arange(len(polygons)).repeat([each.shape[1] for each in polygons])

    # A thin rail's shadow could fall between two rows of pixels. So its upper edge is raised, until
    # the shadow is one pixel thick.
    least_thickness = np.maximum(abs(across.real), abs(across.imag)) / abs(signed_area)
    h += np.maximum(least_thickness[thing] - thickness, 0)

    landed = feet[thing] + x * across[thing] + h * (slant[thing] + x * spread[thing])
    edges: Floats = landed.view(float).reshape(-1, 4)
    return edges


@cached()
def _polygon_of(silhouette: Silhouette, is_backwards: bool) -> Floats:
    """Three rows, with a column for the start and then the end of each edge round the body.

    They are `x`, `h`, and how thick the body is under that point if it is on an upper edge.
    """
    body, left, height, *_ = silhouette
    # What is below the feet is left out, since it would cast a shadow toward the light.
    solid = body.solid[: math.ceil(height)]
    edges = body_edges(solid).astype(np.intp)

    rows = np.arange(len(solid))[:, None]
    bottom = min(len(solid), height)
    next_gap = np.minimum.accumulate(np.where(solid, bottom, rows)[::-1])[::-1]
    start, y, end, _ = edges[edges[:, 2] > edges[:, 0]].T  # going clockwise, upper edges run right
    thickness = np.full(np.add(solid.shape, 1), np.inf)
    thickness[y, start] = thickness[y, end] = next_gap[y, (start + end) // 2] - y

    x, y = (edges[:, [2, 3, 0, 1]] if is_backwards else edges).reshape(-1, 2).T
    return np.array([left + x, (height - y).clip(0), thickness[y, x]])


def _ends_of_foot(projection: Projection) -> tuple[complex, complex]:
    (body, left, *_), feet, across, *_ = projection
    return feet + left * across, feet + (left + body.width) * across


def _strip_before(projection: Projection, reach: float) -> Iterable[tuple[complex, complex]]:
    """The edges of a strip along a thing's foot, on the side that faces the light."""
    start, end = _ends_of_foot(projection)
    if (projection.slant / projection.across).imag > 0:
        start, end = end, start
    along = (end - start) / abs(end - start) * reach
    start, end, outward = start - along, end + along, along * 1j
    return pairwise([start, end, end + outward, start + outward, start])
