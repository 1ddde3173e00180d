"""Shader-style sprite outlines and 2D lights for pygame-ce, drawn by a stock Group."""

from .base import needs_pygame_ce  # noqa: F401  (first: the rest would fail less clearly)

# isort: split
from . import limits, styles
from .base.caches import light_cache, picture_cache
from .effects.adjust import Adjust
from .effects.colorize import Colorize
from .effects.dissolve import Dissolve
from .effects.recolor import Recolor
from .lighting.area_light import AreaLight
from .lighting.image_light import ImageLight
from .lighting.lighting import Lighting
from .lighting.lights import PointLight, SpotLight, SunLight
from .lighting.normals import NormalMap
from .outlines.outline import Outline
from .outlines.outlined import is_smooth, outlined
from .outlines.paints import ArtColor, Gradient, Pattern
from .sheets.records import SheetError, Tag
from .sheets.sheet import SpriteSheet
from .sprites.animation import Animation
from .sprites.collisions import art_rect_of, collide_art, collide_point
from .sprites.group import OutlinedGroup
from .sprites.sprite import OutlinedSprite
from .sprites.with_outline import with_outline
from .sprites.xray import XRay

__version__ = "0.8.0"

__all__ = [
    "Adjust",
    "Animation",
    "AreaLight",
    "ArtColor",
    "Colorize",
    "Dissolve",
    "Gradient",
    "ImageLight",
    "Lighting",
    "NormalMap",
    "Outline",
    "OutlinedGroup",
    "OutlinedSprite",
    "Pattern",
    "PointLight",
    "Recolor",
    "SheetError",
    "SpotLight",
    "SpriteSheet",
    "SunLight",
    "Tag",
    "XRay",
    "art_rect_of",
    "collide_art",
    "collide_point",
    "is_smooth",
    "light_cache",
    "limits",
    "outlined",
    "picture_cache",
    "styles",
    "with_outline",
]
