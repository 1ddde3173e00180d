"""Pixel art with a translucent rim, and ghosts and panels that are mostly translucent."""

import numpy as np
import pygame
import pytest

from pygame_outline import (
    Lighting,
    Outline,
    OutlinedSprite,
    collide_point,
    is_smooth,
    outlined,
    with_outline,
)
from tests.lighting.scenes import flat, light_map
from tests.oracles import dilated
from tests.pictures import alpha, block, plain_sprite, raw, with_alpha

RED = Outline("red")


def orb(size, rim):
    """A hard disc with a rim one pixel wide. `rim` is the alphas that the rim takes in turn."""
    y, x = np.indices((size, size))
    distance = np.hypot(x + 0.5 - size / 2, y + 0.5 - size / 2)
    of_rim = np.take(rim, x + y, mode="wrap")
    return with_alpha(np.select([distance <= size / 2 - 1, distance <= size / 2], [255, of_rim]))


def is_red(picture):
    return (raw(picture) == (255, 0, 0, 255)).all(2)


def ring_round(body):
    body = np.pad(body, 1)
    return dilated(body, "cross", 1) & ~body


@pytest.mark.parametrize("rim", [[153], [127, 128], [200, 202, 204]])
def test_an_orb_with_a_rim_of_one_alpha_is_pixel_art_at_every_size(rim):
    assert not any(is_smooth(orb(size, rim)) for size in range(4, 40))


@pytest.mark.parametrize("rim", [[153], [127, 128]])
def test_its_outline_is_hard_and_solid_and_goes_round_all_of_the_rim(rim):
    source = orb(12, rim)
    picture, _ = with_outline(source, (0, 0), RED)
    assert np.array_equal(is_red(picture), ring_round(alpha(source) > 0))
    assert np.unique(alpha(picture)).tolist() == [0, *rim, 255]


def test_a_rim_of_several_alphas_is_anti_aliasing():
    assert is_smooth(orb(12, [90, 153, 200]))


def panel(label_width):
    picture = block(40, 20, (40, 60, 200, 110))
    picture.fill("white", (2, 5, label_width, 10))
    return picture


@pytest.mark.parametrize(("label_width", "count"), [(1, 120), (26, 120), (27, 74)])
def test_a_faint_alpha_is_body_if_it_is_over_two_thirds_of_the_art(label_width, count):
    """Of 800 pixels, 540 are faint beside a label of 26, and 530 beside one of 27."""
    picture = outlined(panel(label_width), RED)
    assert np.count_nonzero((raw(picture)[..., 0] > 150) & (raw(picture)[..., 1] < 99)) == count


def test_a_panel_keeps_its_outline_under_an_anti_aliased_label():
    pygame.font.init()
    picture = panel(0)
    picture.blit(pygame.Font(None, 18).render("Play", True, "white"), (6, 4))
    assert is_red(outlined(picture, RED)).sum() == 120


@pytest.mark.parametrize("zoom", [1, 3])
def test_a_ghost_with_a_solid_face_is_body_all_over(zoom):
    alphas = np.where(alpha(orb(16, [255])), 101 + np.indices((16, 16))[0] % 3, 0)
    alphas[5:8, 4:12] = 255
    ghost = OutlinedSprite(art=with_alpha(alphas), outline=RED.replace(units="screen"))
    ghost.art_zoom, ghost.art_rect.topleft = zoom, (20, 0)
    body = np.kron(alphas, np.ones((zoom, zoom))) > 0
    assert np.array_equal(is_red(ghost.image), ring_round(body))
    assert ghost.mask.count() == body.sum()
    assert collide_point(ghost, (20 + 8 * zoom, 13 * zoom))
    assert collide_point(plain_sprite(ghost.art), (8, 13))
    assert light_map(Lighting("black", [flat((0, 13 * zoom))], walls=[ghost]))[13 * zoom, 79] == 0


def test_a_smaller_painted_shadow_is_left_out_and_a_threshold_overrules():
    hero = block(10, 14, (0, 0, 0, 127))
    hero.fill("white", (0, 0, 10, 10))
    assert OutlinedSprite(art=hero).mask.count() == 100
    assert OutlinedSprite(art=panel(5), outline=Outline(threshold=128)).mask.count() == 50
