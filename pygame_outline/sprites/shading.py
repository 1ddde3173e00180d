"""The last step of a lit sprite: its own copy of the picture, in the light of where it stands."""

from functools import partial

import numpy as np
import pygame
from pygame import Rect, Surface

from ..lighting.levels import levels_on, multiply
from ..lighting.lighting import Lighting
from ..lighting.normals import Relief
from ..maths.arrays import alpha_of, padded
from ..surfaces import fingerprint
from .look import Look
from .pictures import Picture, picture_cache, transformed_pixels


class Shading:
    """Keeps the last lit image, and makes another only when the light on it has changed."""

    __slots__ = ("_image", "_made_from")

    def __init__(self) -> None:
        self._made_from: tuple[object, ...] = ()

    def image(
        self, picture: Picture, opacity: int, relief: Relief | None, lighting: Lighting, area: Rect
    ) -> Surface:
        moment = lighting._now()
        reaching = moment.reaching(area)
        made_from = picture, opacity, moment.ambient, reaching and (reaching, area, id(relief))
        if made_from != self._made_from:
            self._made_from = made_from
            self._image = image = picture.dimmed.copy()
            if relief and reaching:
                facing = partial(relief.facing, area)
                multiply(image, levels_on(area, moment.ambient, reaching, facing))
            else:
                moment.shade(image, area, reaching)
            if picture.glow:
                image.blit(picture.glow, (0, 0), None, pygame.BLEND_RGB_ADD)
            if opacity != 255:
                image.set_alpha(opacity)
        return self._image


def relief_of(frame: Surface, normals: Surface, look: Look, passing: bool) -> Relief:
    """The frame's normal map, transformed as its picture is."""
    padding = look.padding
    key = fingerprint(frame), fingerprint(normals), padding, look._replace(outlines=())
    relief: Relief | None = picture_cache.find(key, passing)
    if relief is None:
        vectors, art = (
            padded(transformed_pixels(each, look), padding) for each in (normals, frame)
        )
        share = alpha_of(art) / np.float32(255) * look.show_art
        relief = Relief.of(vectors, share, (look.flip_x, look.flip_y), look.rotation)
        picture_cache.store(key, relief, sum(plane.nbytes for plane in relief), passing)
    return relief
