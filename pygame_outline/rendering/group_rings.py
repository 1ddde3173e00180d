"""The rings that an `OutlinedGroup` draws round pictures that are already finished."""

from collections.abc import Sequence

from ..outlines.scaling import Ring
from .outline_pass import RingSettings, checked_strokes, ring_settings
from .plan import Look, grain_at, screen_scale


def rings_around(look: Look, rings: tuple[Ring, ...], for_light: bool) -> RingSettings:
    """For a picture that was drawn with `look`. The new rings grow with its zoom."""
    scale = screen_scale(look)
    grain: int | None = grain_at(scale)
    if scale.is_pixel_art and any(not each.is_plain for each in checked_strokes(look.rings, scale)):
        grain = None  # its own rings may have given it a smooth edge
    return ring_settings(rings, True, for_light, scale, grain)


def widest(of_parts: Sequence[RingSettings]) -> RingSettings:
    """For a merged picture, which is smooth if any part is."""
    grains = {each.grain for each in of_parts}
    smooth_grains = [grain for grain in grains if grain]
    grain: int | None = 0
    if smooth_grains:
        grain = max(smooth_grains)
    elif None in grains:  # some part is not known to be pixel art
        grain = None
    return max(of_parts, key=lambda each: each.padding)._replace(grain=grain)
