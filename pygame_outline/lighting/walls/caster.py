"""`Caster`: the interface through which lighting reads a sprite that is one of its walls.

`sprites/casters` implements it for plain sprites and for outlined ones. A sprite's *body* is the
pixels that count as its art. The sprite is *upright* if it has a *footprint*, which is a rect of
the ground that it stands on. An `AlphaMask` is a set of pixels, as flags within a bounding box.
"""

from functools import singledispatch
from typing import Any, NamedTuple, Protocol

from pygame import FRect, Rect, Surface

from .alpha_mask import AlphaMask

# Bodies, by image and threshold. It saves reading an image again when sprites share it.
ImagesRead = dict[tuple[Surface, int | None], AlphaMask]


class CasterArt(NamedTuple):
    """A sprite's art as it is drawn at this moment, without its outline.

    `opacity` goes from 0 to 255. `self_shadows` says whether one part of the art shades another, as
    the walls of a level in one picture do.
    """

    body: AlphaMask  # measured from the top left of the caster's `area`
    opacity: int
    self_shadows: bool


class Caster(Protocol):
    """A sprite that casts a shadow. All places are in the world."""

    @staticmethod
    def places_of(sprites: list[Any]) -> list[tuple[Any, ...]]:
        """Return a tuple for each of `sprites`, which is compared to notice that it has changed.

        The tuple changes whenever the sprite's `area`, `footprint`, `frame_height` or `is_solid`
        does. It is much quicker to get than those are.
        """

    def area(self) -> FRect | Rect:
        """Return a rect that holds all of the sprite's art. No pixels are read for this."""

    def footprint(self) -> FRect | None:
        """Return the ground that the sprite stands on, or None if it isn't upright."""

    def frame_height(self) -> float:
        """Return the height of the sprite's zoomed frame, including any transparent margin.

        Only a much taller sprite shades another. This height is used for that, since unlike the
        body's it stays the same through an animation.
        """

    def is_solid(self) -> bool:
        """Return whether an upright sprite's footprint blocks lamps, as a wall would."""

    def art(self, images_read: ImagesRead) -> CasterArt | None:
        """Return (body, opacity, self_shadows) for the sprite as drawn, or None if it has no image.

        `body` is measured from the top left of `area`, and `opacity` is from 0 to 255.
        `self_shadows` says whether one part of the art shades another.

        `images_read` is a cache that this may use and add to, so that an image that many sprites
        share is read once.
        """

    def outlines(self) -> list[AlphaMask]:
        """Return the pixels of the sprite's outline, and of any that its groups draw round it.

        The sprite's shadow is kept off those pixels.
        """

    def is_slow_to_read(self) -> bool:
        """Return whether `art` can't be cached, and so is slow at every call.

        That is so if the sprite has an effect of the game's own, or a Surface as its
        `art_emissive`.
        """


@singledispatch
def caster_for(sprite: Any) -> Caster | None:
    """Return a `Caster` that reads `sprite`, or None for a sprite that never casts a shadow.

    Lighting can't import the sprites, which import it. So they register their casters with this
    function. Its own body runs only for what is not a sprite, and raises TypeError.
    """
    raise TypeError(f"{sprite!r} is not a Sprite")
