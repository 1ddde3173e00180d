"""`Caster`: all that lighting needs of a sprite. `sprites/casters` has one for each sort."""

from functools import singledispatch
from typing import Any, NamedTuple, Protocol

from pygame import FRect, Rect, Surface

from .alpha_mask import AlphaMask

# Bodies, by image and threshold. It saves reading an image again when sprites share it.
ImagesRead = dict[tuple[Surface, int | None], AlphaMask]


class CasterArt(NamedTuple):
    """A sprite's art as it is drawn now, without its outline."""

    body: AlphaMask  # measured from the top left of the caster's `area`
    opacity: int
    self_shadows: bool


class Caster(Protocol):
    """A sprite that casts a shadow. All places are in the world."""

    @staticmethod
    def places_of(sprites: list[Any]) -> list[tuple[Any, ...]]:
        """Each sprite's place, as values that are quick to compare.

        They change whenever its `area`, `footprint`, `frame_height` or `is_solid` does.
        """

    def area(self) -> FRect | Rect:
        """A box that holds all that it blocks. No pixel is read for this."""

    def footprint(self) -> FRect | None:
        """The ground that it stands on, if it is upright."""

    def frame_height(self) -> float:
        """The frame's height after its zoom. It says which thing is taller, whatever their pose."""

    def is_solid(self) -> bool:
        """For an upright thing, whether its footprint blocks lamps."""

    def art(self, images_read: ImagesRead) -> CasterArt | None:
        """Its body and opacity as it is drawn now, or None if it has no image."""

    def outlines(self) -> list[AlphaMask]:
        """Its own outline and its groups', which it never shades."""

    def is_slow_to_read(self) -> bool:
        """Whether each call of `art` runs an effect of the game's own, or reads a glow mask."""


@singledispatch
def caster_for(sprite: Any) -> Caster | None:
    """A sprite as a `Caster`, or None for a sprite that never casts a shadow.

    Lighting can't import the sprites, which import it. So they register their casters here.
    """
    raise TypeError(f"{sprite!r} is not a Sprite")
