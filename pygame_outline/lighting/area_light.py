"""`AreaLight`: a light in the shape of a rect, a line or a polygon."""

import copy
import reprlib
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Self

import numpy as np
from pygame import Rect
from pygame.typing import ColorLike, Point, RectLike

from ..base import arguments
from ..base.arrays import Floats
from ..base.attributes import setting
from ..base.values import is_mutable
from ..limits import MAX_LIGHT_POINTS, MAX_SIDE
from .light import FadingLight
from .shading.area import Area
from .shading.region import Region
from .shading.screen_light import ScreenLight
from .shading.texture import LightColor
from .shadows.chunks import CHUNK
from .walls.wall_list import WallList

RectOrPoints = RectLike | Iterable[Point]

WANTED = "a rect, a list of two points for a line, or a list of three or more for a polygon"


class AreaLight(FadingLight):
    """A light that fills a shape, such as daylight, a lit room, lava or a laser.

    It fades to nothing over `fade` pixels outside the shape. It casts no shadows, and walls don't
    stop it. Every setting can be changed.
    """

    _corners: Floats  # on a snapshot: its shape, as rows of (x, y)

    def __init__(
        self,
        shape: RectOrPoints,
        color: ColorLike = "white",
        *,
        fade: float = 32,
        intensity: float = 1,
        falloff: float = 0.5,
        bands: int | None = None,
        dither: bool = False,
    ) -> None:
        super().__init__(color, intensity)
        self.shape, self.fade = shape, fade
        self.falloff, self.bands, self.dither = falloff, bands, dither

    @setting
    def shape(self, shape: RectOrPoints) -> Any:
        """A rect, a line of two points, or a polygon, in the world. It may be changed in place."""
        kept: Any = shape
        # Only a list is watched for changes in place, and a generator reads only once.
        if isinstance(shape, Iterator) or (isinstance(shape, tuple) and is_mutable(shape)):
            kept = list(islice(shape, MAX_LIGHT_POINTS + 1))
        _corners_of(kept)  # for its errors
        return kept

    @setting
    def fade(self, fade: float) -> float:
        """How far outside its shape the light reaches, in pixels."""
        return arguments.tweened("fade", fade, MAX_SIDE)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {reprlib.repr(self.shape)}, fade {self.fade:g}>"

    def __copy__(self) -> Self:
        twin = super().__copy__()
        twin._change_setting("shape", copy.deepcopy(self.shape))
        return twin

    def _snapshot(self) -> Self:
        snapshot = super()._snapshot()
        snapshot._corners = _corners_of(snapshot.shape)
        return snapshot

    def _box(self) -> Rect:
        return Region(self._corners.tobytes(), self.fade, self.falloff).reach()

    def _on_screen(self, zoom: float, walls: WallList) -> ScreenLight:
        corners = self._corners * zoom
        # The grid of chunks goes with the shape, so a shape that only moves keeps its textures.
        x, y = (int(each % CHUNK) for each in corners.min(0))
        region = Region((corners - (x, y)).tobytes(), self.fade * zoom, self.falloff)
        color = LightColor(self.color, self.intensity)
        return Area(x, y, self._profile_from(region, x, y), color, region.reach().move(x, y))


def _corners_of(shape: object) -> Floats:
    """Check an `AreaLight`'s shape, and return its corners or its two ends as rows of (x, y)."""
    if len(arguments.several("shape", shape, object, WANTED)) > MAX_LIGHT_POINTS:
        raise ValueError(f"shape has too many points; the limit is {MAX_LIGHT_POINTS:,}")
    checked = arguments.rect_or_points("shape", shape, 2, WANTED)
    if isinstance(checked, list):
        return np.array(checked, float)
    x, y, width, height = checked
    return np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], float)
