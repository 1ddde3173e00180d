"""`XRay`: a sprite's outline or silhouette, where other sprites hide it."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pygame
from pygame import Rect, Surface
from pygame.typing import ColorLike

from .. import arguments
from ..limits import MAX_THICKNESS
from ..maths.arrays import alpha_of, with_alpha
from ..maths.pipeline import outline_pixels, padding_for
from ..outline import Outline, Outlines, as_stack, strokes_of
from ..paints import Paint
from ..rects import slices
from ..surfaces import blank, read_pixels, to_surface
from .pieces import Piece, area_of, piece_of
from .sprite import OutlinedSprite

_WHITE = Outline("white")


class XRay(pygame.sprite.Sprite):
    """Shows `target` through the sprites in `covers`, and nowhere else. Draw it after them.

    `covers` is a Group or a list, read at every draw. `outline` goes round the target's art and
    `fill`, a colour or a paint, fills it. Either may be None, and all four can be assigned.
    """

    def __init__(
        self,
        *groups: Any,
        target: Any,
        covers: Iterable[Any],
        outline: Outlines = _WHITE,
        fill: ColorLike | Paint | None = None,
    ) -> None:
        self.target = target
        self.covers = covers
        self.outline = outline
        self.fill = fill
        self._key: object = None
        self._image = blank((0, 0))
        super().__init__(*groups)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "target":
            arguments.instance(name, value, pygame.sprite.Sprite, "a Sprite")
        elif name == "covers":
            sprites = arguments.several(name, value, pygame.sprite.Sprite, "a Group or a list")
            value = sprites if iter(value) is value else value  # a generator reads only once
        elif name == "outline":
            self._lines = as_stack(value)
        elif name == "fill":
            inside = {"thickness": MAX_THICKNESS, "side": "inside"}
            self._filling = () if value is None else (_WHITE.replace(color=value, **inside),)
        super().__setattr__(name, value)

    @property  # type: ignore[misc]
    def rect(self) -> Rect:
        growth = 2 * padding_for(strokes_of(self._lines, self._zoom))
        return self._art_area().inflate(growth, growth)

    @property  # type: ignore[misc]
    def image(self) -> Surface:
        area, target = self.rect, self.target
        others = [cover for cover in self.covers if cover is not target and cover is not self]
        near = [cover for cover in others if area.colliderect(area_of(cover))]
        pieces = [piece_of(cover, own_light=False) for cover in near]
        pieces = [piece for piece in pieces if piece.opacity]
        if not pieces:
            self._key, self._image = None, blank(area.size)
            return self._image
        art = target._bare_picture() if isinstance(target, OutlinedSprite) else target.image
        shown = Piece(art, art, 255, area)
        looks = [(piece.key(area), piece.opacity) for piece in (shown, *pieces)]
        key = self._lines, self._filling, self._zoom, looks
        if key != self._key:
            self._key, self._image = key, self._draw(art, pieces, area)
        return self._image

    @property
    def _zoom(self) -> float:
        return self.target.art_zoom if isinstance(self.target, OutlinedSprite) else 1

    def _art_area(self) -> Rect:
        target = self.target
        if isinstance(target, OutlinedSprite):
            growth = 2 * padding_for(strokes_of(as_stack(target.outline), target.art_zoom))
            return area_of(target).inflate(-growth, -growth)
        return area_of(target)

    def _draw(self, art: Surface, covers: list[Piece], area: Rect) -> Surface:
        strokes = strokes_of(self._lines, self._zoom) + strokes_of(self._filling)
        pixels = outline_pixels(read_pixels(art), strokes, show_art=False)
        through = np.ones(pixels.shape, np.float32)
        for cover in covers:
            if part := area.clip(cover.area):
                alpha = alpha_of(read_pixels(cover.image)[slices(part, cover.area)])
                through[slices(part, area)] *= 1 - (alpha >= 128) * np.float32(cover.opacity / 255)
        return to_surface(with_alpha(pixels, alpha_of(pixels) * (1 - through)))
