"""Any sprite, plain or outlined, as the pixels that it shows at a place."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from pygame import BLEND_RGB_MULT, Rect, Surface

from .. import arguments
from ..surfaces import fingerprint, opacity_of, to_surface
from .sprite import OutlinedSprite


class Piece(NamedTuple):
    image: Surface
    dimmed: Surface  # the part of `image` that light may darken
    opacity: int
    area: Rect

    def key(self, origin: Rect) -> Hashable:
        """Equal for pieces that look the same and lie the same way from `origin`."""
        glow = None if self.dimmed is self.image else fingerprint(self.dimmed)
        return fingerprint(self.image), glow, self.area.x - origin.x, self.area.y - origin.y


def area_of(sprite: Any) -> Rect:
    """Where a sprite is drawn, found without drawing it."""
    if isinstance(sprite, OutlinedSprite):
        return Rect(sprite.rect)
    if not isinstance(sprite.image, Surface):  # tested first, as naming the sprite is slow
        arguments.surface(f"the image of {sprite!r}", sprite.image)
    # A plain sprite's rect may be a hitbox smaller than its image.
    return Rect((sprite.rect[0], sprite.rect[1]), sprite.image.get_size())


def piece_of(sprite: Any, *, own_light: bool) -> Piece:
    """`own_light` False takes an OutlinedSprite as it is before its `lighting`."""
    area = area_of(sprite)
    if isinstance(sprite, OutlinedSprite) and not (own_light and sprite.lighting and sprite.lit):
        # Not `image`: reading a run-length encoded Surface makes SDL encode it again.
        picture, opacity = sprite._unlit_picture()
        image = dimmed = to_surface(picture.pixels)
        if picture.glow:
            dimmed = to_surface(picture.dimmed)
        if not sprite.lit:
            dimmed = image.copy()
            dimmed.fill("black", None, BLEND_RGB_MULT)
    else:
        image = dimmed = sprite.image
        opacity = opacity_of(image)
    return Piece(image, dimmed, opacity, area)
