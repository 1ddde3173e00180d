import numpy as np
import pygame
import pytest

from pygame_outline import Outline, OutlinedSprite, collide_point, outlined
from tests.pictures import alpha, block, plain_sprite, rgba, same, smooth_disc, with_alpha


def test_a_soft_ring_on_pixel_art_is_a_halo():
    picture = alpha(outlined(block(1), Outline("magenta", 8, softness=8)))
    distance = np.hypot(*(np.indices((17, 17)) - 8))
    assert np.abs(picture - 255 * (1 - distance / 9).clip(0, 1)).max() <= 1


def test_a_soft_ring_keeps_a_shape_that_is_named():
    assert alpha(outlined(block(1), Outline("red", 4, softness=4, shape="cross")))[3, 3] == 0


@pytest.mark.parametrize("peak", [255, 200, 128, 127, 120, 64, 8])
@pytest.mark.parametrize("source", [block(9), smooth_disc(24, 10.3)], ids=["hard", "smooth"])
def test_the_ring_of_faint_art_keeps_its_shape_and_fades_below_half(source, peak):
    line, faded = Outline("white", 3), source.copy()
    faded.fill((255, 255, 255, peak), None, pygame.BLEND_RGBA_MULT)
    solid, faint = (alpha(outlined(each, line, art=False)) for each in (source, faded))
    assert np.abs(faint - solid * min(peak / 128, 1)).max() <= 12
    assert faint.max() == round(255 * min(peak / 128, 1))
    middle = len(solid) // 2
    assert rgba(outlined(faded, line))[middle, middle].tolist() == [200, 100, 50, peak]


def test_a_threshold_that_is_given_is_absolute():
    for source in (block(9, color=(9, 9, 9, 120)), smooth_disc(24, 10.3, top=120)):
        assert alpha(outlined(source, Outline(threshold=121), art=False)).max() == 0
        assert alpha(outlined(source, Outline(thickness=3, threshold=100), art=False)).max() >= 250
    steps = with_alpha([[60, 60, 60, 160, 160, 160]] * 3)
    assert alpha(outlined(steps, Outline(threshold=50), art=False))[2].tolist() == [
        255, *[0] * 6, 255,
    ]  # fmt: skip


def test_the_stem_of_a_light_font_gets_a_ring():
    stem = with_alpha([[0, 40, 108, 0]] * 9, color=(255, 255, 255))
    row = rgba(outlined(stem, Outline("black", 2)))[6]
    assert row[[2, 5], 3].min() > 200
    assert row[[2, 5], :3].max() == 0


def test_faint_art_has_a_body_to_hit():
    panel = block(4, color=(9, 9, 9, 120))
    sprite = OutlinedSprite(art=panel)
    assert sprite.mask.count() == 16
    assert collide_point(sprite, (1, 1))
    assert collide_point(plain_sprite(panel), (1, 1))


def test_the_shader_still_takes_its_body_at_128():
    panel = block(3, color=(9, 9, 9, 120))
    shader = Outline("red", shape="shader")
    assert same(outlined(panel, shader), outlined(panel, shader.replace(threshold=128)))


@pytest.mark.parametrize("source", [block(30), smooth_disc(60, 29.5)], ids=["hard", "smooth"])
@pytest.mark.parametrize("thickness", [0, 2, 6])
def test_a_drop_shadow_is_as_soft_as_was_asked(source, thickness):
    shadow = Outline("black", thickness, softness=6, offset=(9, 0))
    picture = alpha(outlined(source, shadow, art=False))
    row = picture[len(picture) // 2]
    fade = row[len(row) // 2 :]
    fade = fade[(fade > 10) & (fade < 245)]
    assert len(fade) in (6, 7)
    assert np.abs(np.diff(fade) + 255 / 7).max() < 8
    # The fade is centred half the thickness beyond the edge.
    assert row.sum() / 255 == pytest.approx(source.width + thickness, abs=1.2)


def test_a_soft_shadow_fills_a_hole_that_is_left_alone():
    frame = block(30)
    frame.fill(0, (10, 10, 10, 10))
    shadow = Outline("black", 0, softness=4, offset=(1, 0), holes=False)
    assert alpha(outlined(frame, shadow, art=False))[10:26, 10:26].min() == 255
