"""Adapters through which a `Lighting` reads the sprites that are among its walls.

A *wall* is anything that blocks light. A *caster* tells the lighting one such sprite's place, shape
and outlines, so that it can cast that sprite's shadow. Each class here implements `Caster`, in
`lighting/walls/caster`, which explains the methods.

An `AlphaMask` is a mask of pixels, with the position of its top left.
"""

from functools import singledispatch
from itertools import repeat
from operator import attrgetter
from typing import Any

from pygame import FRect, Rect, Surface
from pygame.sprite import Sprite

from ..base import arguments
from ..base.rects import blit_corner
from ..base.surfaces import opacity_of
from ..lighting.walls.alpha_mask import AlphaMask
from ..lighting.walls.caster import Caster, CasterArt, ImagesRead, caster_for
from ..limits import MAX_WALL_PIXELS
from ..outlines.body_rules import HALF_OPAQUE
from ..rendering.art import art_of
from ..rendering.body_maps import alpha_mask_after, outlines_alone
from .light_body import shades_itself
from .sprite import HasArtState
from .state import SpriteState


class PlainCaster:
    """The `Caster` for any sprite but an `OutlinedSprite`. It reads `image` and `rect`."""

    def __init__(self, sprite: Any) -> None:
        self._sprite = sprite

    @staticmethod
    def places_of(sprites: list[Any]) -> list[tuple[Any, ...]]:
        # By `map`, which is quicker than a loop over a level's thousands of tiles.
        rects, images = map(attrgetter("rect"), sprites), map(attrgetter("image"), sprites)
        footprints = map(getattr, sprites, repeat("art_footprint"), repeat(None))
        solids = map(getattr, sprites, repeat("art_solid"), repeat(None))
        return list(zip(rects, images, footprints, solids, strict=True))

    def area(self) -> FRect | Rect:
        """Return the world rect that the sprite's image covers, or its `rect` if it has no image.

        `rect` alone won't do, since a game may make it a hit box that is smaller than the image.
        """
        image, rect = self._sprite.image, self._sprite.rect
        return Rect(blit_corner(rect), image.size) if isinstance(image, Surface) else rect

    def footprint(self) -> FRect | None:
        footprint = getattr(self._sprite, "art_footprint", None)
        if footprint is None or not isinstance(self._sprite.image, Surface):
            return None
        return FRect(arguments.part_of_art("art_footprint", footprint)).move(
            blit_corner(self._sprite.rect)
        )

    def frame_height(self) -> float:
        return self.area().h

    def is_solid(self) -> bool:
        solid = getattr(self._sprite, "art_solid", None)
        return solid is not None and arguments.flag("art_solid", solid)

    def art(self, images_read: ImagesRead) -> CasterArt | None:
        if not isinstance(image := self._sprite.image, Surface):
            return None
        sprite = self._sprite
        # Faint pixels stop no rays, but an upright thing's shadow is as faint as its art.
        threshold = HALF_OPAQUE if getattr(sprite, "art_footprint", None) is None else None
        if (image, threshold) not in images_read:
            art = art_of(image)
            images_read[image, threshold] = alpha_mask_after(art, (), threshold, int(art.is_smooth))
        self_shadows = shades_itself(getattr(sprite, "art_self_shadows", None), image.get_size())
        return CasterArt(images_read[image, threshold], opacity_of(image), self_shadows)

    def outlines(self) -> list[AlphaMask]:
        return _groups_outlines(self._sprite)

    def is_slow_to_read(self) -> bool:
        return False


# `rect` comes first, since reading it brings `art_rect` up to date.
_place_of_outlined = attrgetter(
    "rect",
    "_art_state.placement.art_rect",
    "_art_state.geometry",
    "_art_state.playhead.animation",
    "_art_state.settings.art_footprint",
    "_art_state.settings.art_solid",
)


class OutlinedCaster:
    """The `Caster` for an `OutlinedSprite`. Its shadow is cast by its art, and not its outline."""

    def __init__(self, sprite: Any) -> None:
        self._sprite = sprite
        self._state: SpriteState = sprite._art_state

    @staticmethod
    def places_of(sprites: list[Any]) -> list[tuple[Any, ...]]:
        return list(map(_place_of_outlined, sprites))

    def area(self) -> Rect:
        width, height = self._state.geometry.zoomed_size
        if width * height > MAX_WALL_PIXELS and self._state.geometry.is_zoomed:
            raise ValueError(
                f"art_zoom makes a wall's art {width}x{height} pixels; "
                f"the limit for a zoomed wall is {MAX_WALL_PIXELS:,} pixels in all"
            )
        return Rect(self._sprite.rect)

    def footprint(self) -> FRect | None:
        return self._state.footprint()

    def frame_height(self) -> float:
        return self._state.frame_height()

    def is_solid(self) -> bool:
        return self._state.settings.art_solid

    def art(self, images_read: ImagesRead) -> CasterArt:
        return self._state.light_body().caster_art

    def outlines(self) -> list[AlphaMask]:
        art, job = self._state.current()
        stages = job.with_outlines_replaced(outlines_alone(job.plan.outline_pass))
        own = alpha_mask_after(job.changes.start(art), stages).moved(*self.area().topleft)
        return [own, *_groups_outlines(self._sprite)]

    def is_slow_to_read(self) -> bool:
        return self._state.job.runs_at_each_read


@caster_for.register
def _caster_for_sprite(sprite: Sprite) -> Caster:
    is_outlined = isinstance(sprite, HasArtState)
    return OutlinedCaster(sprite) if is_outlined else PlainCaster(sprite)


@singledispatch
def outline_drawn_by(group: Any, sprite: Any) -> AlphaMask | None:
    """Return the pixels, in the world, of the outline that `group` draws round `sprite`.

    An ordinary group draws none, and gives None. `OutlinedGroup` registers its own version.
    """
    return None


def _groups_outlines(sprite: Any) -> list[AlphaMask]:
    """Return a mask, placed in the world, for each `OutlinedGroup` that `sprite` is in.

    Each has the pixels of the outline that its group draws round `sprite`.
    """
    groups = Sprite.groups(sprite)  # not `sprite.groups()`, which games often hide
    return list(filter(None, map(outline_drawn_by, groups, repeat(sprite))))
