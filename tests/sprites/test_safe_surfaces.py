"""What the game is given must be as safe to touch as any Surface."""

import copy
import gc
import pickle

import numpy as np
import pygame
import pygame.gfxdraw
import pytest
from pygame import transform

from pygame_outline import (
    Lighting,
    OutlinedGroup,
    OutlinedSprite,
    PointLight,
    outlined,
    with_outline,
)
from tests.pictures import block, drawn, random_art, raw, rgba, same

_SPECKLED = random_art(np.random.default_rng(5))
ART = _SPECKLED.subsurface(_SPECKLED.get_bounding_rect()).copy()  # so that nothing is trimmed
STAMP = block(3, color=(9, 200, 9, 100))
SCREEN = pygame.Surface((30, 30))


def from_a_sprite(art):
    sprite = OutlinedSprite(art=[art])
    return lambda: sprite.image


def from_with_outline(art):
    return lambda: with_outline(art, (0, 0))[0]


@pytest.fixture(params=[from_a_sprite, from_with_outline])
def image_of(request):
    pygame.display.set_mode((30, 30))
    return request.param


def played(image):
    """The image after some ticks on screen."""
    for _ in range(6):
        SCREEN.blit(image())
    return image()


def assert_alike(ours, plain):
    for depth, flags, backdrop in [(32, 0, "teal"), (32, pygame.SRCALPHA, 0), (16, 0, "teal")]:
        targets = [pygame.Surface((40, 40), flags, depth) for _ in range(2)]
        for target, image in zip(targets, (ours, plain), strict=True):
            target.fill(backdrop)
            target.blit(image, (1, 2))
        assert same(*targets)
    assert same(transform.grayscale(ours), transform.grayscale(plain))
    assert same(ours, plain)


def test_it_is_a_plain_surface(image_of):
    image = played(image_of(ART))
    assert (type(image), image.get_locked()) == (pygame.Surface, False)
    assert not image.get_flags() & (pygame.RLEACCEL | pygame.RLEACCELOK)


COPIES = {
    "copy": lambda s: s.copy(),
    "copy.copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "convert": lambda s: s.convert(),
    "convert_alpha": lambda s: s.convert_alpha(),
    "premul_alpha": lambda s: s.premul_alpha(),
    "subsurface": lambda s: s.subsurface(1, 1, 4, 4),
    "subsurface's copy": lambda s: s.subsurface(1, 1, 4, 4).copy(),
    "like it": lambda s: pygame.Surface(s.size, s.get_flags(), s),
    "flip": lambda s: transform.flip(s, True, False),
    "scale": lambda s: transform.scale(s, s.size),
    "scale2x": transform.scale2x,
    "smoothscale": lambda s: transform.smoothscale(s, s.size),
    "rotate 0": lambda s: transform.rotate(s, 0),
    "rotate": lambda s: transform.rotate(s, 30),
    "rotozoom": lambda s: transform.rotozoom(s, 0, 1),
    "chop": lambda s: transform.chop(s, (1, 1, 1, 1)),
    "blur": lambda s: transform.box_blur(s, 1),
    "invert": transform.invert,
    "hsl": lambda s: transform.hsl(s, 90),
    "solid_overlay": lambda s: transform.solid_overlay(s, "red"),
    "mask": lambda s: pygame.mask.from_surface(s).to_surface(setsurface=s),
}


@pytest.mark.parametrize("make", COPIES.values(), ids=COPIES)
def test_copies_are_plain_surfaces(image_of, make):
    ours, plain = make(played(image_of(ART))), make(outlined(ART))
    gc.collect()
    assert_alike(ours, plain)
    for each in (ours, plain):
        each.set_alpha(100)
    assert_alike(ours, plain)


CHANGES = {
    "fill": lambda s: s.fill((9, 9, 200, 100), (1, 1, 3, 3)),
    "fill, multiplying": lambda s: s.fill((9, 9, 200, 100), None, pygame.BLEND_RGBA_MULT),
    "set_at": lambda s: s.set_at((0, 0), (9, 9, 200, 100)),
    "blit": lambda s: s.blit(STAMP),
    "blit on itself": lambda s: s.blit(s, (2, 1)),
    "blits": lambda s: s.blits([(STAMP, (0, 0))]),
    "fblits": lambda s: s.fblits([(STAMP, (0, 0))]),
    "through a subsurface": lambda s: s.subsurface(0, 0, 4, 4).blit(STAMP),
    "scroll": lambda s: s.scroll(2, 1),
    "set_alpha": lambda s: s.set_alpha(100),
    "set_colorkey": lambda s: s.set_colorkey("black"),
    "premul_alpha_ip": lambda s: s.premul_alpha_ip(),
    "surfarray": lambda s: pygame.surfarray.pixels_alpha(s).fill(100),
    "invert": lambda s: transform.invert(s, s),
    "draw": lambda s: pygame.draw.rect(s, "red", (0, 0, 4, 2)),
    "gfxdraw": lambda s: pygame.gfxdraw.box(s, (0, 0, 4, 2), (255, 0, 0)),
    "PixelArray": lambda s: pygame.PixelArray(s).replace((0, 0, 0), (255, 0, 0)),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_drawing_shows_and_reaches_nobody_else(image_of, change):
    other = image_of(ART)
    ours, plain = played(image_of(ART)), outlined(ART)
    played(other)
    change(ours)
    change(plain)
    assert_alike(ours, plain)
    assert_alike(other(), outlined(ART))
    assert_alike(image_of(ART.copy())(), outlined(ART))


def test_it_has_no_parent_and_pickles_as_a_surface_does(image_of):
    image = played(image_of(ART))
    assert (image.get_parent(), image.get_offset()) == (None, (0, 0))
    assert image.subsurface(0, 0, 1, 1).get_abs_parent() is image
    with pytest.raises(TypeError, match=r"cannot pickle 'pygame\.surface\.Surface'"):
        pickle.dumps(image)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"art_opacity": 200},
        {"art_tint": "gray50"},
        {"lighting": Lighting("gray50")},
        {"lighting": Lighting("gray50", [PointLight((0, 0), 30)])},
    ],
    ids=["plain", "faded", "tinted", "ambient", "lit"],
)
def test_a_health_bar_shows_on_its_own_sprite_alone(settings):
    shared = block(8)
    sprite, other = sprites = [OutlinedSprite(art=shared) for _ in range(2)]
    for each in sprites:
        for name, value in settings.items():
            setattr(each, name, value)
    clean = raw(other.image)
    pygame.draw.rect(sprite.image, "red", (0, 0, 5, 1))
    assert sprite.art.size == (8, 8)
    sprite.update(0.1)
    assert rgba(sprite.image)[0, 0].tolist() == [255, 0, 0, 255]
    assert drawn(OutlinedGroup(sprite, outline=None), offset=(1, 1))[0, 0, 0] >= 200
    assert np.array_equal(raw(other.image), clean)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_with_outline_forgets_what_was_done_to_its_last_result(change):
    image = from_with_outline(ART)
    change(played(image))
    assert_alike(image(), outlined(ART))
