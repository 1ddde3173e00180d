"""Outlines a picture as it is, with no flip, zoom or turn: for groups and `with_outline`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..maths.pipeline import padding_for
from ..maths.ring import UNSCALED, Ring, Scale
from .plan import Look, checked_strokes, grain_at, screen_scale
from .rings import RingSettings, paint_rings
from .runner import Stages


class Outliner(NamedTuple):
    rings: RingSettings
    stages: Stages
    padding: int


@lru_cache(64)
def outliner_for(
    rings: tuple[Ring, ...],
    show_art: bool,
    for_light: bool,
    scale: Scale = UNSCALED,
    grain: int | None = None,
) -> Outliner:
    return _outliner(RingSettings(checked_strokes(rings, scale), show_art, grain, for_light))


def outliner_for_sprite(rings: tuple[Ring, ...], for_light: bool, look: Look) -> Outliner:
    """For a picture that was drawn with `look`. The new rings grow with its zoom."""
    scale = screen_scale(look)
    grain: int | None = grain_at(scale)
    if scale.is_pixel_art and any(not each.is_plain for each in checked_strokes(look.rings, scale)):
        grain = None  # its own rings may have given it a smooth edge
    return outliner_for(rings, True, for_light, scale, grain)


def widest(outliners: Sequence[Outliner]) -> Outliner:
    """One for a merged picture, which is smooth if any part is."""
    rings = max(outliners, key=lambda each: each.padding).rings
    grains = {each.rings.grain for each in outliners}
    smooth_grains = [grain for grain in grains if grain]
    grain: int | None = 0
    if smooth_grains:
        grain = max(smooth_grains)
    elif None in grains:  # some part is not known to be pixel art
        grain = None
    return _outliner(rings._replace(grain=grain))


def _outliner(rings: RingSettings) -> Outliner:
    return Outliner(rings, ((paint_rings, rings),), padding_for(rings.strokes))
