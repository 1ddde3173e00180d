"""Reads the picture and the place of any sprite, for groups and x-rays.

A *plain* sprite is any sprite but an `OutlinedSprite`. A `Piece` is a picture with its opacity and
its place. Every rect here is in the world.
"""

from typing import Any

from pygame import Rect, Surface

from ..base import arguments
from ..rendering.art import art_of
from ..rendering.collage import Piece
from ..rendering.runner import render
from .render_job import RenderJob
from .sprite import HasArtState


def area_of(sprite: Any) -> Rect:
    """Return the rect that any sprite's picture covers, found without drawing the picture.

    For an `OutlinedSprite`, that includes its own outline.
    """
    is_outlined = isinstance(sprite, HasArtState)
    if not is_outlined:
        return image_area(sprite)
    state = sprite._art_state
    # With no art, `rect` has the size of `art_rect`, and the picture doesn't.
    return Rect(sprite.rect.topleft, state.job.box.size)


def whole_area_of(sprite: Any) -> Rect:
    """Return where a sprite's picture would lie if `art_trim` didn't cut off its clear margins."""
    is_outlined = isinstance(sprite, HasArtState)
    if not is_outlined:
        return image_area(sprite)
    rect = sprite.rect  # read first, since that brings the job up to date
    job: RenderJob = sprite._art_state.job
    return job.whole_box.move(rect.x - job.box.x, rect.y - job.box.y)


def image_area(sprite: Any) -> Rect:
    """Where a plain sprite's image lies. Its rect may be a hit box that is smaller than that."""
    image, rect = sprite.image, sprite.rect
    if not isinstance(image, Surface):  # tested first, as naming the sprite is slow
        arguments.surface(f"the image of a {type(sprite).__name__}", image)
    return Rect((rect[0], rect[1]), image.get_size())


def piece_of(sprite: Any) -> Piece:
    """Return a sprite's `image` as a `Piece`, including the light of its own `lighting`."""
    art = art_of(sprite.image)
    return Piece(art.fingerprint, art, True, art.opacity, Rect(area_of(sprite).topleft, art.size))


def piece_before_light(sprite: Any) -> Piece:
    """Return a sprite's picture as a `Piece`, leaving out the light of its own `lighting`.

    An `OutlinedSprite`'s picture records which parts stay bright, so that the caller can light it.
    The piece's `lit` is the sprite's. A plain sprite just gives its `image`, all of which can be
    lit.
    """
    if not isinstance(sprite, HasArtState):
        return piece_of(sprite)
    state = sprite._art_state
    art, job = state.current()
    job = RenderJob(state.settings, state.geometry, job.inputs.is_smooth, job.trim, for_light=True)
    source = job.changes.start(art)
    picture = render(source, job.stages)
    fingerprint = source.fingerprint, job.stages
    return Piece(fingerprint, picture, sprite.lit, job.opacity_for(art), area_of(sprite))
