"""`SettingValues`: one sprite's settings, already checked, with their types and their defaults."""

from dataclasses import dataclass

from ..base.arguments import RGBA
from ..base.rects import XY
from ..lighting.lighting import Lighting
from ..lighting.normals import NormalMap
from ..outlines.outline import (
    DEFAULT_OUTLINE,
    KeptOutlines,
    Outline,
    as_stack,
    for_renderer,
    overrule_corners,
)
from ..rendering.art_effects import Effects
from ..rendering.emissive import Emissive
from ..rendering.geometry import Anchor
from ..rendering.tint import WHITE
from .pose import Part


@dataclass(slots=True)
class SettingValues:
    """A sprite's settings. The `OutlinedSprite` attribute of each name checks and explains it."""

    art_flip_x: bool = False
    art_flip_y: bool = False
    art_zoom: float | XY = 1
    art_rotation: float = 0
    art_smooth: bool | None = None
    art_anchor: Anchor | None = None
    art_hitbox: Part | None = None
    art_trim: bool = False
    art_effects: Effects = None
    show_art: bool = True
    art_tint: RGBA = WHITE
    art_flash: RGBA | None = None
    art_opacity: float = 255
    art_speed: float = 1
    lighting: Lighting | None = None
    lit: bool = True
    art_emissive: Emissive = None
    art_normals: NormalMap | None = None
    art_footprint: Part | None = None
    art_solid: bool = False
    art_self_shadows: bool | None = None
    outline: KeptOutlines = DEFAULT_OUTLINE
    corners: bool | None = None

    def outlines_to_draw(self) -> tuple[Outline, ...]:
        """Return the sprite's outlines, the top one first, less any that would draw nothing.

        If the sprite's own `corners` is True or False, it replaces that of each outline.
        """
        stack = tuple([each for each in for_renderer(self.outline) if each._is_visible])
        return overrule_corners(stack, self.corners)

    def threshold(self) -> int | None:
        """Return the top outline's `threshold`: the least alpha that counts as part of the art.

        It is None if there is no outline, or if that outline leaves the choice to the library.
        """
        stack = as_stack(self.outline)
        return stack[0].threshold if stack else None
