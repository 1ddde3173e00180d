"""The last step of a lit sprite: a copy of its picture, in the light of where it stands."""

import weakref
from collections.abc import Callable
from functools import partial

import numpy as np
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, Rect, Surface

from ..arguments import RGBA
from ..lighting.levels import levels_on, multiply
from ..lighting.lighting import Lighting
from ..lighting.normals import Relief
from ..lighting.stamps import light_cache
from ..maths.arrays import alpha_of, padded
from ..surfaces import fingerprint, to_surface
from .look import Look
from .pictures import Picture, cached, picture_cache, transformed_pixels


class Shading:
    """Keeps the last lit image, and makes another only when the light on it has changed."""

    __slots__ = ("_kept", "_lent", "_made_from")
    _kept: Surface | None
    _lent: Callable[[], Surface | None]

    def __init__(self) -> None:
        self._made_from: tuple[object, ...] = ()

    def image(
        self, picture: Picture, opacity: int, relief: Relief | None, lighting: Lighting, area: Rect
    ) -> Surface:
        now = lighting._now()
        reaching = now.reaching(area)
        made_from = picture, opacity, now.ambient, reaching and (area, reaching, relief)
        unchanged = made_from == self._made_from
        if unchanged and (image := self._kept or self._lent()):
            self._kept = image
            return image
        self._made_from = made_from
        if not reaching:
            # Ambient light is the same everywhere, so sprites in it can share a picture.
            draw = partial(_in_ambient, picture, now.ambient)
            shared = cached(light_cache, (picture, now.ambient), draw, False, redrawn=True)
            self._kept = shared.image(opacity)
            return self._kept
        image = picture.under_light.copy()
        if relief is None and now.map is not None and now.map.area.contains(area):
            now.map.shade(image, area)
        else:
            facing = partial(relief.facing, area) if relief else None
            multiply(image, levels_on(area, now.ambient, reaching, facing))
        if picture.glow is not None:
            image.blit(picture.glow, (0, 0), None, BLEND_RGB_ADD)
        if opacity != 255:
            image.set_alpha(opacity)
        # Kept only once the light has held still. An image that dies with its blit hands its
        # memory, still in the processor's cache, to the next sprite.
        self._kept, self._lent = image if unchanged else None, weakref.ref(image)
        return image


def _in_ambient(picture: Picture, ambient: RGBA) -> Picture:
    lit = Picture(picture.dimmed.copy())
    lit.size += picture.size  # its key keeps the other alive
    surface = to_surface(lit.pixels)
    surface.fill(ambient, None, BLEND_RGB_MULT)
    if picture.glow:
        surface.blit(picture.glow, (0, 0), None, BLEND_RGB_ADD)
    return lit


def relief_of(frame: Surface, normals: Surface, look: Look, passing: bool) -> Relief:
    """The frame's normal map, transformed as its picture is."""
    padding = look.padding
    key = fingerprint(frame), fingerprint(normals), padding, look._replace(strokes=())
    relief: Relief | None = picture_cache.find(key, passing)
    if relief is None:
        vectors, art = (
            padded(transformed_pixels(each, look), padding) for each in (normals, frame)
        )
        share = alpha_of(art) / np.float32(255) * look.show_art
        relief = Relief(vectors, share, (look.flip_x, look.flip_y), look.rotation)
        picture_cache.store(key, relief, 4 * share.nbytes, passing)
    return relief
