"""Pixel art with a translucent rim, ghosts and panels, glass, and painted shadows."""

import numpy as np
import pygame
import pytest
from scipy import ndimage

from pygame_outline import (
    Lighting,
    Outline,
    OutlinedSprite,
    SunLight,
    collide_point,
    is_smooth,
    outlined,
    with_outline,
)
from tests.lighting.scenes import flat, light_map, placed_sprite
from tests.oracles import dilated
from tests.pictures import alpha, block, plain_sprite, raw, smooth_disc, with_alpha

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


def door(pane=90):
    picture = block(16, 24)
    picture.fill((150, 200, 255, pane), (4, 4, 8, 8))
    return picture


@pytest.mark.parametrize("zoom", [1, 3])
def test_a_pane_is_body_and_is_drawn_as_it_is(zoom):
    sprite = OutlinedSprite(art=door(), outline=RED.replace(units="screen"))
    sprite.art_zoom, sprite.art_rect.topleft = zoom, (0, 0)
    assert np.array_equal(
        raw(sprite.image)[1:-1, 1:-1], raw(pygame.transform.scale_by(door(), zoom))
    )
    assert sprite.mask.count() == 16 * 24 * zoom**2
    assert collide_point(sprite, (8 * zoom, 8 * zoom))
    assert collide_point(plain_sprite(door()), (8, 8))


def test_a_pane_casts_a_shadow_as_the_rest_of_the_body_does():
    for make in placed_sprite, plain_sprite:
        thing = make(door(), 0, -24)
        thing.art_footprint = 0, 22, 16, 4
        assert (light_map(Lighting("black", [SunLight(270)], walls=[thing])) == 0).sum() == 16 * 24


def test_a_real_hole_keeps_its_outline_and_so_does_a_pane_below_a_threshold():
    assert is_red(outlined(door(pane=0), RED))[5:13, 5:13].sum() == 28
    ring = alpha(outlined(door(), RED.replace(threshold=128)))[5:13, 5:13] == 255
    assert ring.sum() == 28


def body_by_the_rules(alphas):
    """For pixel art whose alphas are 0, 80 or 255."""

    def sides(these, those):
        these, those = np.pad(these, 1), np.pad(those, 1)
        return sum((np.roll(these, by, axis) & those).sum() for by in (1, -1) for axis in (0, 1))

    alphas = np.pad(alphas, 1)
    solid, faint, clear = alphas == 255, alphas == 80, alphas == 0
    if faint.sum() > 2 * solid.sum() and sides(solid, faint) > sides(solid, clear):
        return ~clear
    body, (labels, count) = solid.copy(), ndimage.label(faint)
    for patch in (labels == label for label in range(1, count + 1)):
        if sides(patch, solid) >= 3 * sides(patch, clear):
            body |= patch
    return body


@pytest.mark.parametrize("seed", range(150))
def test_the_outline_and_the_mask_go_by_the_rules_for_glass_and_ghosts(seed):
    rng = np.random.default_rng(seed)
    alphas = rng.choice([0, 80, 255], rng.integers(2, 12, 2), p=rng.dirichlet([1, 2, 1]))
    alphas[0, 0] = 255
    body = body_by_the_rules(alphas)
    sprite = OutlinedSprite(art=with_alpha(alphas), outline=RED)
    assert np.array_equal(raw(sprite.mask.to_surface())[..., 0] > 0, body)
    is_inked = alpha(sprite.image) != np.pad(alphas, 1)
    assert np.array_equal(is_inked, dilated(body, "cross", 1) & ~body)


def bubble(rim, inside=60):
    """Anti-aliased, with a rim that is so many pixels wide."""
    outer, inner = (alpha(smooth_disc(40, radius)) / 255 for radius in (18, 18 - rim))
    return with_alpha(np.rint(255 * (outer - inner) + inside * inner), (200, 220, 255))


@pytest.mark.parametrize("zoom", [1, 1.3, 2, 4])
@pytest.mark.parametrize("rim", [2, 3, 8])
def test_no_outline_shows_inside_a_smooth_bubble(rim, zoom):
    sprite = OutlinedSprite(art=bubble(rim), outline=Outline("red", 2))
    sprite.art_zoom = zoom
    picture = raw(sprite.image)
    y, x = np.indices(picture.shape[:2]) + 0.5
    distance = np.hypot(x - x.mean(), y - y.mean()) / zoom
    assert picture[distance < 16.2, 1].min() >= 215
    assert picture[(distance > 18.9) & (distance < 19.1), 1].max(initial=0) < 30
    assert sprite.mask.count() == pytest.approx(np.pi * (18 * zoom) ** 2, rel=0.02)


@pytest.mark.parametrize("zoom", [1, 1.5, 2, 3])
@pytest.mark.parametrize("size", [*range(8, 30), 40, 80])
def test_the_holes_of_letters_keep_their_outline_at_every_size(size, zoom):
    pygame.font.init()
    sprite = OutlinedSprite(art=pygame.Font(None, size).render("Badge 8@&Qo", True, "white"))
    sprite.art_zoom, sprite.outline = zoom, None
    shown = alpha(sprite.image)
    assert sprite.mask.count() == (shown > shown.max() // 2).sum()


def test_a_painted_shadow_is_left_out_however_thin_the_coin_on_it():
    for width in range(1, 13):
        coin = block(20, 18, 0)
        coin.fill((0, 0, 0, 80), (0, 12, 20, 6))
        coin.fill("gold", (10 - width // 2, 1, width, 12))
        sprite = OutlinedSprite(art=coin, outline=RED)
        assert sprite.mask.count() == 12 * width
        assert not alpha(sprite.image)[-1].any()
