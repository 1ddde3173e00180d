"""What the tests of shadows share."""

import numpy as np
from pygame import FRect

from pygame_outline import Lighting, OutlinedSprite, PointLight
from tests.pictures import block, raw, with_alpha


def flat(position, radius=400, **settings):
    """A light at full strength all the way."""
    return PointLight(position, radius, inner_radius=radius, **settings)


def light_map(lighting, size=(80, 60), topleft=(0, 0), zoom=1):
    ground = block(*size, "white")
    lighting.apply(ground, topleft, zoom)
    return raw(ground)[..., 0]


def picture_of(lighting, size):
    """With # for no light at all."""
    return " ".join(
        "".join(".#"[int(not level)] for level in row) for row in light_map(lighting, size)
    )


def shadows(light, walls, size):
    return picture_of(Lighting("black", [flat(light)], walls=walls), size)


def room(size=16, left=20, top=20, corners=True):
    """A ring of 5 by 5 tiles."""
    cells = [(x, y) for x in range(5) for y in range(5) if {x, y} & {0, 4}]
    cells = [(x, y) for x, y in cells if corners or not {x, y} <= {0, 4}]
    return [FRect(left + size * x, top + size * y, size, size) for x, y in cells]


def disc(size=40):
    y, x = np.indices((size, size)) + 0.5 - size / 2
    return with_alpha((np.hypot(x, y) <= size / 2) * 255, (255, 255, 255))


def placed_sprite(art, x, y, footprint=None, outline=None, **settings):
    sprite = OutlinedSprite(art=art, outline=outline, **settings)
    sprite.art_rect.topleft, sprite.art_footprint = (x, y), footprint
    return sprite
