"""`OutlinedGroup`: outlines for sprites of any class."""

from collections.abc import Iterator
from typing import Any, Self

import pygame
from pygame import FRect, Rect, Surface
from pygame.typing import Point

from .. import arguments
from ..lighting.lighting import Lighting, checked_lighting
from ..outline import DEFAULT_OUTLINE, Outlines, as_stack, checked_outlines, strokes_of
from ..pictures.appearance import Appearance
from ..pictures.collage import Collage
from ..pictures.look import AS_DRAWN, Look
from ..pictures.render import grain_of, outlined_image
from ..rects import disjoint_cover
from .pieces import image_area, piece_of

_CHECKS = {"outline": checked_outlines, "merge": arguments.flag, "lighting": checked_lighting}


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
        self.outline, self.merge, self.lighting = outline, merge, lighting
        self._appearances: dict[Any, Appearance] = {}  # of each cluster, by its first sprite
        super().__init__(*sprites)

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, _CHECKS[name](name, value) if name in _CHECKS else value)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_appearances": {}}

    def copy(self) -> Self:
        twin = super().copy()
        twin.outline, twin.merge, twin.lighting = self.outline, self.merge, self.lighting
        return twin

    __copy__ = copy

    def remove_internal(self, sprite: Any) -> None:
        self._appearances.pop(sprite, None)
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
        view, covered = surface.get_clip().move(-dx, -dy), self.spritedict
        covered.update(dict.fromkeys(covered))
        if self.merge or self.lighting is not None:
            for sprites, image, area in self._collages(view):
                rect = surface.blit(image, area.move(dx, dy), None, special_flags)
                covered.update(dict.fromkeys(sprites, rect))
        else:
            for sprite, area, look in self._in_view(view):
                corner = area.x + dx - look.padding, area.y + dy - look.padding
                image = outlined_image(sprite.image, look)
                covered[sprite] = surface.blit(image, corner, None, special_flags)
        self.lostsprites = []
        return self.lostsprites

    def _collages(self, view: Rect) -> Iterator[tuple[list[Any], Surface, Rect]]:
        """The sprites of each cluster, their picture, and where it lies in the world."""
        before, self._appearances = self._appearances, {}
        for members, look in self._clusters(view):
            own_light = self.lighting is None
            pieces = [piece_of(each, area, own_light=own_light) for each, area in members]
            if pieces := [piece for piece in pieces if piece.opacity]:
                first, collage = members[0][0], Collage(pieces)
                shown = self._appearances[first] = before.get(first) or Appearance()
                if getattr(shown.source, "fingerprint", None) != collage.fingerprint:
                    shown.source = collage
                if shown.opacity != collage.opacity:
                    shown.set("opacity", collage.opacity)
                shown.look = look
                shown.changed()
                area = collage.area.inflate(2 * look.padding, 2 * look.padding)
                sprites = tuple(each for each, _ in members)
                light = self.lighting
                image = shown.under(light, area, None, sprites) if light else shown.unlit()
                yield list(sprites), image, area

    def _clusters(self, view: Rect) -> Iterator[tuple[list[tuple[Any, Rect]], Look]]:
        """The sprites in view, in lists that each become one picture."""
        if not self.merge:
            yield from (([(each, area)], look) for each, area, look in self._in_view(view))
            return
        # Sprites far apart are outlined apart, and what is far off screen not at all, so the cost
        # does not follow the size of the world.
        near = list(self._in_view(view.inflate(view.size)))
        boxes = [area.inflate(2 * look.padding + 2, 2 * look.padding + 2) for _, area, look in near]
        for cover in disjoint_cover(boxes):
            if view.colliderect(cover):
                members = [near[index] for index in cover.collidelistall(boxes)]
                looks = [look for *_, look in members]
                widest = max(looks, key=lambda look: look.padding)
                grain = max(look.grain for look in looks)
                yield [each[:2] for each in members], Look(widest.strokes, AS_DRAWN, True, grain)

    def _in_view(self, view: Rect) -> Iterator[tuple[Any, Rect, Look]]:
        """A zoomed sprite's ring grows as its own would. No other sprite is drawn or even read."""
        outlines = as_stack(self.outline)
        looks: dict[tuple[float, int], Look] = {}

        def look_at(zoom: float, grain: int) -> Look:
            if (zoom, grain) not in looks:
                looks[zoom, grain] = Look(strokes_of(outlines, zoom), AS_DRAWN, True, grain)
            return looks[zoom, grain]

        plain = look_at(1, 0)
        reach = view.inflate(2 * plain.padding, 2 * plain.padding)
        for sprite in self.sprites():
            if not hasattr(sprite, "_art_appearance"):  # quicker than isinstance, with a metaclass
                if reach.colliderect(area := image_area(sprite)):
                    yield sprite, area, plain
                continue
            area, own = Rect(sprite.rect), sprite._art_appearance
            zoom = min(own.look.pose.zoom)
            growth = 2 * look_at(zoom, 0).padding
            if area and view.colliderect(area.inflate(growth, growth)):
                yield sprite, area, look_at(zoom, grain_of(own.art(), own.look))
