"""`OutlinedGroup`: outlines for sprites of any class."""

from functools import partial
from typing import Any, Self

import numpy as np
import pygame
from pygame import FRect, Rect, Surface
from pygame.typing import Point

from .. import arguments
from ..lighting.lighting import Lighting, checked_lighting
from ..limits import check_picture_size
from ..maths.arrays import Pixels, alpha_of, with_alpha
from ..maths.compose import over
from ..maths.pipeline import outline_pixels, padding_for
from ..maths.stroke import Stroke
from ..outline import DEFAULT_OUTLINE, Outline, Outlines, as_stack, strokes_of
from ..rects import disjoint_cover, slices
from ..surfaces import read_pixels
from .pictures import Picture, cached, layered_picture, picture_cache
from .pieces import Piece, piece_of
from .shading import Shading


class OutlinedGroup(pygame.sprite.Group[Any]):
    """A Group that outlines its sprites as it draws them, and changes nothing in them.

    With `merge`, one outline goes round their joint silhouette. With `lighting`, the group
    lights sprites and outline together, in place of any lighting of their own.
    """

    def __init__(
        self,
        *sprites: Any,
        outline: Outlines = DEFAULT_OUTLINE,
        merge: bool = False,
        lighting: Lighting | None = None,
    ) -> None:
        self.outline = outline
        self.merge = merge
        self.lighting = lighting
        self._drawn: dict[Any, _Drawn] = {}
        super().__init__(*sprites)

    @property
    def outline(self) -> Outline | tuple[Outline, ...] | None:
        return self._outline

    @outline.setter
    def outline(self, outline: Outlines) -> None:
        stack = as_stack(outline)
        self._outline = outline if outline is None or isinstance(outline, Outline) else stack
        self._strokes = strokes_of(stack)

    @property
    def merge(self) -> bool:
        return self._merge

    @merge.setter
    def merge(self, merge: bool) -> None:
        self._merge = arguments.flag("merge", merge)

    @property
    def lighting(self) -> Lighting | None:
        return self._lighting

    @lighting.setter
    def lighting(self, lighting: Lighting | None) -> None:
        self._lighting = checked_lighting(lighting)

    def copy(self) -> Self:
        twin = super().copy()
        twin.outline, twin.merge, twin.lighting = self.outline, self.merge, self.lighting
        return twin

    def remove_internal(self, sprite: Any) -> None:
        self._drawn.pop(sprite, None)
        super().remove_internal(sprite)

    def draw(
        self,
        surface: Surface,
        bgd: Surface | None = None,
        special_flags: int = 0,
        *,
        offset: Point = (0, 0),
    ) -> list[FRect | Rect]:
        """Draw as a Group does. A camera's `offset` is added to every position."""
        dx, dy = (round(length) for length in arguments.pair("offset", offset))
        growth = 2 * padding_for(self._strokes)
        view = surface.get_clip().move(-dx, -dy).inflate(growth, growth)
        pieces = {sprite: piece_of(sprite, own_light=not self._lighting) for sprite in self}
        self.spritedict.update(dict.fromkeys(pieces))
        before, self._drawn = self._drawn, {}
        for cluster in self._clusters(pieces, view, growth):
            drawn = self._drawn[cluster[0]] = before.get(cluster[0]) or _Drawn()
            image, area = drawn.image(
                [pieces[each] for each in cluster], self._strokes, self._lighting
            )
            covered = surface.blit(image, area.move(dx, dy), None, special_flags)
            self.spritedict.update(dict.fromkeys(cluster, covered))
        self.lostsprites = []
        return self.lostsprites

    def _clusters(self, pieces: dict[Any, Piece], view: Rect, growth: int) -> list[list[Any]]:
        """The visible sprites, in lists that each become one picture."""
        sprites = [sprite for sprite, piece in pieces.items() if piece.opacity and piece.area]
        if not self._merge:
            return [[sprite] for sprite in sprites if view.colliderect(pieces[sprite].area)]
        # Sprites far apart are outlined apart, and what is far off screen not at all, so the cost
        # does not follow the size of the world.
        near = view.inflate(view.size)
        sprites = [sprite for sprite in sprites if near.colliderect(pieces[sprite].area)]
        boxes = [pieces[sprite].area.inflate(growth + 2, growth + 2) for sprite in sprites]
        return [
            [sprites[index] for index in cover.collidelistall(boxes)]
            for cover in disjoint_cover(boxes)
            if view.colliderect(cover)
        ]


class _Drawn:
    """What one cluster showed last, so that an unchanged one needs nothing from the cache."""

    def __init__(self) -> None:
        self._key: tuple[object, ...] = ()
        self._shading = Shading()

    def image(
        self, pieces: list[Piece], strokes: tuple[Stroke, ...], lighting: Lighting | None
    ) -> tuple[Surface, Rect]:
        box = pieces[0].area.unionall([piece.area for piece in pieces])
        opacity = max(piece.opacity for piece in pieces)
        key = strokes, tuple((piece.key(box), piece.opacity / opacity) for piece in pieces)
        growth = 2 * padding_for(strokes)
        area = box.inflate(growth, growth)
        if key != self._key:
            restyled = bool(self._key) and strokes != self._key[0]
            check_picture_size("the group's picture", *area.size)
            draw = partial(_draw, pieces, box, opacity, strokes)
            self._picture = cached(picture_cache, key, draw, restyled, bool(self._key), strokes)
            self._key = key
        if lighting is None:
            return self._picture.image(opacity), area
        return self._shading.image(self._picture, opacity, None, lighting, area), area


def _draw(pieces: list[Piece], box: Rect, opacity: int, strokes: tuple[Stroke, ...]) -> Picture:
    shape = _flatten([(piece.image, piece.area, 1.0) for piece in pieces], box)
    if all(stroke.lit for stroke in strokes) and all(
        piece.opacity == opacity and piece.dimmed is piece.image for piece in pieces
    ):
        return Picture(outline_pixels(shape, strokes, True))
    art = _flatten([(piece.image, piece.area, piece.opacity / opacity) for piece in pieces], box)
    dim = _flatten([(piece.dimmed, piece.area, piece.opacity / opacity) for piece in pieces], box)
    return layered_picture(shape, art, dim, strokes)


def _flatten(layers: list[tuple[Surface, Rect, float]], box: Rect) -> Pixels:
    canvas = np.zeros((box.h, box.w), np.uint32)
    for image, area, opacity in layers:
        pixels, place = read_pixels(image), slices(area, box)
        if opacity < 1:
            pixels = with_alpha(pixels, alpha_of(pixels) * opacity)
        canvas[place] = over(pixels, canvas[place])
    return canvas
