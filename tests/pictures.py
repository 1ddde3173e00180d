"""Making and reading test pictures, with none of the library's code."""

import numpy as np
import pygame

INKS = {
    ".": (0, 0, 0, 0),
    "#": (200, 100, 50, 255),
    "g": (0, 200, 0, 255),
    "o": (0, 0, 0, 255),
    "w": (255, 255, 255, 255),
    "r": (255, 0, 0, 255),
    "b": (0, 0, 255, 255),
}


def surface_of(array):
    array = np.ascontiguousarray(array, np.uint8)
    return pygame.image.frombytes(array.tobytes(), array.shape[1::-1], "RGBA")


def raw(surface):
    data = pygame.image.tobytes(surface, "RGBA")
    array = np.frombuffer(data, np.uint8).reshape(surface.height, surface.width, 4).astype(int)
    if surface.get_alpha() is None and surface.get_colorkey() is None:
        array[..., 3] = 255  # on macOS, a screen has an alpha byte that means nothing
    return array


def visible(array):
    return array * (array[..., 3:] > 0)


def rgba(surface):
    """[y, x, channel], with no colour under alpha 0."""
    return visible(raw(surface))


def alpha(surface):
    return raw(surface)[..., 3]


def same(a, b):
    return np.array_equal(rgba(a), rgba(b))


def art(text):
    return surface_of([[INKS[ink] for ink in row] for row in text.split()])


def rows(surface):
    """The picture as characters, the rows apart by spaces."""
    names = {color: ink for ink, color in INKS.items()}
    return " ".join("".join(names.get(tuple(p), "?") for p in row) for row in rgba(surface))


def block(width, height=None, color=INKS["#"]):
    surface = pygame.Surface((width, width if height is None else height), pygame.SRCALPHA)
    surface.fill(color)
    return surface


def with_alpha(alphas, color=(200, 100, 50)):
    alphas = np.asarray(alphas)
    return surface_of(np.dstack([np.broadcast_to(color, (*alphas.shape, 3)), alphas]))


def smooth_disc(size, radius, top=255):
    """A disc whose edge pixels have the alpha of how much of them it covers."""
    y, x = np.mgrid[: size * 8, : size * 8] / 8 + 1 / 16 - size / 2
    return with_alpha(
        np.rint((np.hypot(x, y) <= radius).reshape(size, 8, size, 8).mean((1, 3)) * top)
    )


def random_art(rng, soft=False, most=14):
    height, width = rng.integers(1, most, 2)
    array = rng.integers(1, 256, (height, width, 4))
    if not soft:
        array[..., 3] = 255
    array[..., 3] *= rng.random((height, width)) < rng.choice([0.05, 0.3, 0.7, 0.95])
    return surface_of(array)


def drawn(group, size=(60, 60), backdrop=(10, 120, 130), **options):
    """The RGB that a group, or one sprite, leaves on an opaque screen."""
    screen = pygame.Surface(size)
    screen.fill(backdrop)
    if isinstance(group, pygame.sprite.Sprite):
        screen.blit(group.image, group.rect)
    else:
        group.draw(screen, **options)
    return raw(screen)[..., :3]


def plain_sprite(image, x=0, y=0):
    sprite = pygame.sprite.Sprite()
    sprite.image, sprite.rect = image, image.get_frect(topleft=(x, y))
    return sprite


def image_size_for(rect):
    """A sprite's image has its rect's size, or is one pixel if that is empty."""
    return rect.size if rect else (1, 1)
