"""The last steps, done on the game's own copy of a picture: light, then fade.

A `Shading` is the light that falls on one sprite. `ScreenNormals` is the sprite's normal map, lined
up with its picture.
"""

from pygame import BLEND_RGB_ADD, BLEND_RGB_SUB, Surface

from ..base.surfaces import blank_for_game
from ..lighting.shading.screen_normals import ScreenNormals
from ..lighting.shading.sprite_shading import Shading
from .picture import Picture


def finished(
    picture: Picture,
    opacity: int,
    shading: Shading | None = None,
    normals: ScreenNormals | None = None,
) -> Surface:
    """Return a lit and faded copy of `picture`, which the game may keep and draw on.

    opacity: from 0 to 255. It is applied with `set_alpha`.
    shading: the light that falls on the picture, or None to leave it unlit. Any part that the
        picture marks as staying bright, such as a flash, is left unlit too.
    normals: the picture's normal map, if it has one. It is used only with a `shading`.
    """
    surface = picture.surface
    if not (surface.width and surface.height):
        image = blank_for_game((0, 0))
    elif shading is None:
        image = surface.copy()
    elif picture.lightable is None:
        image = surface.copy()
        shading.shade(image, normals)
    else:
        image = _partly_lit(surface, picture.lightable, shading, normals)
    if opacity != 255:
        image.set_alpha(opacity)
    return image


def _partly_lit(
    whole: Surface, lightable: Surface, shading: Shading, normals: ScreenNormals | None
) -> Surface:
    """Return a lit copy of `whole`, a picture of which a part, such as a flash, stays bright.

    `lightable` is the same picture, but black in that part. A pixel can be partly bright, so its
    colour is split in two: `whole = lightable + unlit`. Only `lightable` is multiplied by the
    light, and then `unlit` is added back. Alpha isn't touched.
    """
    unlit = whole.copy()
    image = lightable.copy()
    unlit.blit(image, (0, 0), None, BLEND_RGB_SUB)
    shading.shade(image, normals)
    image.blit(unlit, (0, 0), None, BLEND_RGB_ADD)
    return image
