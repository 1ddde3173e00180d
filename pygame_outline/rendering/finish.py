"""The last steps, done on the game's own copy of a picture: light, then fade."""

from pygame import BLEND_RGB_ADD, BLEND_RGB_SUB, Surface

from ..lighting.shading.screen_normals import ScreenNormals
from ..lighting.shading.sprite_shading import Shading
from .picture import Picture


def finished(
    picture: Picture,
    opacity: int,
    shading: Shading | None = None,
    normals: ScreenNormals | None = None,
) -> Surface:
    """A new Surface, which the game may keep and draw on."""
    if shading is None or picture.lightable is None:
        image = picture.surface.copy()
        if shading is not None:
            shading.shade(image, normals)
    else:
        image, unlit_part = picture.lightable.copy(), picture.surface.copy()
        unlit_part.blit(image, (0, 0), None, BLEND_RGB_SUB)
        shading.shade(image, normals)
        image.blit(unlit_part, (0, 0), None, BLEND_RGB_ADD)
    if opacity != 255:
        image.set_alpha(opacity)
    return image
