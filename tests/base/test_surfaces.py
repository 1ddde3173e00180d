import numpy as np
import pygame
import pytest

from pygame_outline import Outline, OutlinedSprite, outlined
from tests.pictures import alpha, block, raw, rgba, rows, same


def keyed(depth, key):
    surface = pygame.Surface((3, 3), 0, depth)
    if depth == 8:
        surface.set_palette([(255, 255, 255), (7, 7, 7), key])
    surface.fill(key)
    surface.fill("white", (1, 0, 1, 3))
    surface.fill("white", (0, 1, 3, 1))
    surface.set_colorkey(key)
    return surface


@pytest.mark.parametrize("depth", [8, 15, 16, 24, 32])
@pytest.mark.parametrize("key", [(0, 0, 0), (255, 0, 255)])
def test_colour_keys_at_every_depth(depth, key):
    """Also a black ring on a black key, and a palette whose clear index is not 0."""
    assert rows(outlined(keyed(depth, key))) == "..o.. .owo. owwwo .owo. ..o.."


def test_a_palette_key_is_an_index_and_not_a_colour():
    surface = pygame.Surface((2, 1), 0, 8)
    surface.set_palette([(255, 0, 0), (255, 0, 0)])
    surface.set_at((1, 0), 1)
    surface.set_colorkey(1)
    assert rows(outlined(surface, None)) == "r."


def test_a_key_and_per_pixel_alpha_both_count():
    surface = block(3, 1, (255, 0, 255, 255))
    surface.set_at((1, 0), (200, 100, 50, 100))
    surface.set_at((2, 0), (0, 0, 0, 0))
    surface.set_colorkey((255, 0, 255))
    assert rgba(outlined(surface, None)).tolist() == [[[0] * 4, [200, 100, 50, 100], [0] * 4]]


@pytest.mark.parametrize("order", ["RGBA", "ARGB", "BGRA"])
def test_byte_orders(order):
    source = block(2, 3, (200, 100, 50, 160))
    other = pygame.image.frombuffer(pygame.image.tobytes(source, order), (2, 3), order)
    assert same(outlined(other), outlined(source))


def test_sixteen_bits_with_alpha():
    surface = pygame.Surface((2, 1), pygame.SRCALPHA, 16)
    surface.set_at((0, 0), "red")
    assert rows(outlined(surface)) == ".o.. oro. .o.."


@pytest.mark.parametrize("source", [block(2), keyed(24, (0, 0, 0)), keyed(8, (0, 0, 0))])
def test_set_alpha_fades_the_finished_picture(source):
    solid = outlined(source)
    source.set_alpha(40)
    result = outlined(source)
    assert same(result, solid)
    assert result.get_alpha() == source.get_alpha() == 40


def test_alpha_switched_off_is_opaque_as_a_blit_draws_it():
    surface = block(1, color=(255, 0, 0, 0))
    surface.set_alpha(None)
    assert rows(outlined(surface)) == ".o. oro .o."


def test_a_subsurface_shows_no_neighbour_and_leaves_the_sheet_unlocked():
    sheet = block(6, 2)
    sheet.fill((0, 0, 0, 0), (2, 0, 2, 2))
    frame = sheet.subsurface(2, 0, 2, 2)
    assert not alpha(outlined(frame, Outline(thickness=3))).any()
    assert not sheet.get_locked()
    assert not frame.get_locked()


def test_the_result_is_a_new_surface_even_with_nothing_to_draw():
    source = block(2)
    outlined(source, Outline(thickness=0)).fill("red")
    assert rows(source) == "## ##"


def test_every_kind_of_png_is_read_as_a_blit_draws_it(corpus):
    for path in sorted((corpus / "png").iterdir()):
        source = pygame.image.load(path)
        screens = [pygame.Surface(source.size) for _ in range(2)]
        for screen, picture in zip(screens, (source, outlined(source, None)), strict=True):
            screen.fill((10, 200, 90))
            screen.blit(picture)
        assert np.abs(raw(screens[0]) - raw(screens[1]))[..., :3].max() <= 2, path.name


def test_a_palette_that_is_all_white():
    surface = pygame.Surface((2, 1), 0, 8)
    surface.set_palette([(255, 255, 255)] * 256)
    surface.set_at((1, 0), 1)
    surface.set_colorkey(0)
    assert rows(outlined(surface)) == rows(OutlinedSprite(art=surface).image) == "..o. .owo ..o."
