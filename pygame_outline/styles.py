"""Ready outlines for the common wishes. Each is a plain `Outline`, or a tuple of them."""

from .outlines.outline import Outline
from .outlines.paints import Pattern

PIXEL = Outline("black", 1)
"""The pixel artist's one-pixel line."""

SHADOW = Outline((0, 0, 0, 110), 2, shape="round", softness=2, offset=(2, 3))
"""A soft shadow, down and to the right."""

STICKER = (
    Outline("white", 3, shape="round"),
    Outline("black", 4, shape="round"),
    Outline((0, 0, 0, 110), 6, shape="round", softness=4, offset=(1, 3)),
)
"""White inside black, over a soft shadow."""

GLOW = Outline("gold", 6, shape="round", softness=6, lit=False)
"""A halo that stays bright in the dark."""

SELECTION = Outline(
    Pattern.stripes("white", "black", width=3), 1, corners=True, gap=1, units="screen", lit=False
)
"""Dashes that show on any backdrop. Change the pattern's phase and they march."""
