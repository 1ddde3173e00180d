"""Shader-style sprite outlines and 2D lights for pygame-ce, drawn by a stock Group."""

from . import needs_pygame_ce  # noqa: F401  (first: the rest would fail less clearly)

# isort: split
from . import limits, styles
from .animation import Animation
from .effect import outlined
from .lighting.lighting import Lighting
from .lighting.lights import PointLight, SpotLight
from .lighting.normals import NormalMap
from .lighting.stamps import light_cache
from .outline import Outline
from .paints import ArtColor, Gradient, Pattern
from .sheets.records import SheetError, Tag
from .sheets.sheet import SpriteSheet
from .sprites.collisions import collide_art
from .sprites.group import OutlinedGroup
from .sprites.pictures import picture_cache
from .sprites.sprite import OutlinedSprite
from .sprites.xray import XRay

__all__ = [
    "Animation",
    "ArtColor",
    "Gradient",
    "Lighting",
    "NormalMap",
    "Outline",
    "OutlinedGroup",
    "OutlinedSprite",
    "Pattern",
    "PointLight",
    "SheetError",
    "SpotLight",
    "SpriteSheet",
    "Tag",
    "XRay",
    "collide_art",
    "light_cache",
    "limits",
    "outlined",
    "picture_cache",
    "styles",
]
