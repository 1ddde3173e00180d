"""`XRay`: a sprite's outline or silhouette, where other sprites hide it."""

from collections.abc import Iterable
from typing import Any, Self

import pygame
from pygame import Rect, Surface
from pygame.typing import ColorLike

from .. import arguments
from ..killed import is_killed
from ..outline import Outline, Outlines, as_stack, checked_outlines, strokes_of
from ..paints import Paint
from ..pictures.art import frame_of
from ..pictures.look import Look
from ..pictures.see_through import see_through
from ..surfaces.pixels import blank
from .pieces import area_of, piece_of
from .sprite import OutlinedSprite

_WHITE = Outline("white")


class XRay(pygame.sprite.Sprite):
    """Shows `target` through the sprites in `covers`, and nowhere else. Draw it after them.

    `covers` is a Group or a list, read at every draw. `outline` goes round the target's art and
    `fill`, a colour or a paint, fills it. Either may be None, and all four can be assigned.
    """

    _shown: tuple[object, Surface] | None = None

    def __init__(
        self,
        *groups: Any,
        target: Any,
        covers: Iterable[Any],
        outline: Outlines = _WHITE,
        fill: ColorLike | Paint | None = None,
    ) -> None:
        self.target, self.covers, self.outline, self.fill = target, covers, outline, fill
        super().__init__(*groups)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "target":
            is_killed(arguments.instance(name, value, pygame.sprite.Sprite, "a Sprite"))
        elif name == "covers":
            sprites = arguments.several(name, value, pygame.sprite.Sprite, "a Group or a list")
            for sprite in sprites:
                is_killed(sprite)
            value = sprites if iter(value) is value else value  # a generator reads only once
        elif name == "outline":
            value = checked_outlines(name, value)
        elif name == "fill":
            self._fill = () if value is None else (_WHITE.replace(color=value, shape="round"),)
        super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_shown": None}

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(self.__getstate__())
        pygame.sprite.Sprite.__init__(twin)
        return twin

    @property  # type: ignore[misc]
    def rect(self) -> Rect:
        growth = 2 * (self._look().padding - self._targets_look().padding)
        return area_of(self.target).inflate(growth, growth)

    @property  # type: ignore[misc]
    def image(self) -> Surface:
        area, target, look = self.rect, self.target, self._look()
        # An x-ray hides nothing, and asking one what it shows could lead back here.
        others = [each for each in self.covers if each is not target and not isinstance(each, XRay)]
        covers = [
            piece_of(cover, place, own_light=False)
            for cover in (() if is_killed(target) else others)
            if not is_killed(cover) and area.colliderect(place := area_of(cover))
        ]
        if not covers:
            return blank(area.size)
        outlined = isinstance(target, OutlinedSprite)
        art = target._art_appearance.art() if outlined else frame_of(target.image)
        fill = strokes_of(self._fill, min(look.pose.zoom))
        key = art.fingerprint, look.key, fill, [(each.key(area), each.opacity) for each in covers]
        if self._shown is None or self._shown[0] != key:
            self._shown = key, see_through(art, look, fill, area, covers)
        return self._shown[1]

    def _targets_look(self) -> Look:
        target = self.target
        return target._art_appearance.look if isinstance(target, OutlinedSprite) else Look()

    def _look(self) -> Look:
        pose = self._targets_look().pose
        return Look(strokes_of(as_stack(self.outline), min(pose.zoom)), pose, show_art=False)
