"""Any sprite, plain or outlined, as what it shows and where."""

from typing import Any

from pygame import Rect, Surface

from .. import arguments
from ..pictures.art import frame_of
from ..pictures.collage import Piece
from ..surfaces.pixels import opacity_of
from .sprite import OutlinedSprite


def area_of(sprite: Any) -> Rect:
    """Where a sprite is drawn, found without drawing it."""
    return Rect(sprite.rect) if isinstance(sprite, OutlinedSprite) else image_area(sprite)


def image_area(sprite: Any) -> Rect:
    """A plain sprite's rect may be a hitbox smaller than its image."""
    image, rect = sprite.image, sprite.rect
    if not isinstance(image, Surface):  # tested first, as naming the sprite is slow
        arguments.surface(f"the image of {sprite!r}", image)
    return Rect((rect[0], rect[1]), image.get_size())


def piece_of(sprite: Any, area: Rect, *, own_light: bool) -> Piece:
    """`own_light` False takes an OutlinedSprite as it is before its `lighting`."""
    if isinstance(sprite, OutlinedSprite) and not own_light:
        return sprite._art_appearance.piece(area)
    image = sprite.image
    frame = frame_of(image)
    return Piece(frame, frame, opacity_of(image), area)
