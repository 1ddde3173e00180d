"""A lamp's full strength on a thing fades out over the 32 pixels round that thing's footprint."""

import numpy as np
import pygame
import pytest
from pygame import Rect

from pygame_outline import (
    ImageLight,
    Lighting,
    NormalMap,
    OutlinedGroup,
    OutlinedSprite,
    SpotLight,
    with_outline,
)
from tests.lighting.scenes import light_map, placed_sprite
from tests.pictures import block, drawn, plain_sprite, raw

ART = block(96, 40, "white")  # which lies at (100, 60) in these tests
USUAL, THIN, LINE, POINT = (42, 36, 12, 4), (48, 30, 1, 10), (42, 40, 12, 0), (48, 40, 0, 0)
WIDE = 0, 36, 96, 4
ONE_STEP = 11  # a move of a pixel changes 255 / 31, or a quarter more at a corner, with rounding


def by_a_sprite(lighting, footprint, **settings):
    return raw(placed_sprite(ART, 100, 60, footprint, lighting=lighting, **settings).image)[0, :, 0]


def after_apply(lighting, footprint):
    light_map(lighting, (300, 200))
    return by_a_sprite(lighting, footprint)


def with_normals(lighting, footprint):
    facing_out = NormalMap(ART, block(96, 40, (128, 128, 255)))
    return by_a_sprite(lighting, footprint, art_normals=facing_out)


def by_a_blit(lighting, footprint, zoom=1):
    light_map(lighting, (200 * zoom, 100 * zoom), (90, 50), zoom)
    image, feet = pygame.transform.scale_by(ART, zoom), [zoom * each for each in footprint]
    lit, _ = with_outline(image, (10 * zoom, 10 * zoom), None, lighting=lighting, footprint=feet)
    return raw(lit)[0, :, 0]


def by_a_zoomed_blit(lighting, footprint):
    return by_a_blit(lighting, footprint, zoom=2)


def by_a_group(lighting, footprint):
    sprite = plain_sprite(ART, 100, 60)
    sprite.art_footprint = footprint
    return drawn(OutlinedGroup(sprite, outline=None, lighting=lighting), (200, 100))[60, 100:196, 0]


WAYS = [by_a_sprite, after_apply, with_normals, by_a_blit, by_a_zoomed_blit, by_a_group]


def flashlight(place, direction, radius=200):
    """It hangs so high that neither a normal map nor being behind a thing dims it."""
    return SpotLight(place, radius, direction=direction, angle=40, height=1e6)


@pytest.mark.parametrize("footprint", [USUAL, THIN, LINE, POINT, WIDE])
@pytest.mark.parametrize("light_on", WAYS)
def test_a_flashlight_that_points_away_fades_evenly_from_1_pixel_off_to_32(light_on, footprint):
    ground = Rect(footprint).move(100, 60)
    for gap, level in (0, 255), (1, 255), (2, 247), (16, 132), (31, 8), (32, 0), (40, 0):
        for place, direction in [
            ((ground.right + gap, ground.bottom), -45),
            ((ground.left - gap, ground.top), 135),
            ((148, ground.bottom + gap), 270),
            ((148, ground.top - gap), 90),
        ]:
            lighting = Lighting("black", [flashlight(place, direction)])
            assert np.abs(light_on(lighting, footprint) - level).max() <= 1


@pytest.mark.parametrize("seed", range(12))
def test_no_step_of_a_walk_behind_a_flashlight_is_a_jump(seed):
    rng = np.random.default_rng(seed)
    footprint = [USUAL, THIN, LINE, WIDE][seed % 4]
    lighting = Lighting("black", [lamp := flashlight((0, 0), 270, rng.uniform(32, 300))])
    y, rows = 100 + int(rng.integers(1, 12)), []
    for x in range(60, 237):
        lamp.position = x, y
        rows.append(by_a_sprite(lighting, footprint))
    assert (rows[0].max(), rows[-1].max()) == (0, 0)
    assert np.max(rows) > 160
    assert np.abs(np.diff(rows, axis=0)).max() <= ONE_STEP


def test_no_part_of_a_long_fence_jumps_as_a_lamp_goes_along_it():
    fence, rows = placed_sprite(block(640, 20, "white"), 0, 0, (0, 16, 640, 4)), []
    fence.lighting = Lighting("black", [lamp := flashlight((0, 20), 270, 100)])
    for lamp.position.x in range(200, 270):
        rows.append(raw(fence.image)[0, :, 0])
    assert np.ptp(rows, axis=0).max() == 255
    assert np.abs(np.diff(rows, axis=0)).max() <= ONE_STEP


@pytest.mark.parametrize("footprint", [(4, 26, 12, 4), (4, 30, 12, 0), (10, 26, 1, 4)])
@pytest.mark.parametrize("direction", [0, 90, 200, 270])
def test_a_hero_between_pixels_is_steady_and_casts_no_shadow_from_their_feet(direction, footprint):
    lighting = Lighting("gray20", [lamp := SpotLight((0, 0), 200, direction=direction, angle=40)])
    hero = OutlinedSprite(art=block(20, 30, "white"), outline=None, lighting=lighting)
    hero.art_anchor, hero.art_footprint, lighting.walls = "midbottom", footprint, [hero]
    for tick in range(-30, 30):
        lamp.position = hero.art_position = 0.37 * tick, 0.23 * tick
        assert raw(hero.image)[..., 0].min() == 255
        shown, unshadowed = (
            light_map(each, topleft=(-40, -30)) for each in (lighting, Lighting("gray20", [lamp]))
        )
        assert np.array_equal(shown, unshadowed)


@pytest.mark.parametrize("light_on", WAYS)
@pytest.mark.parametrize("footprint", [USUAL, LINE, WIDE])
def test_a_wall_behind_the_flashlight_blocks_it(light_on, footprint):
    lighting = Lighting("black", [flashlight((148, 120), 270)])
    assert light_on(lighting, footprint).min() >= 98  # 12 / 31 of 255
    lighting.walls = [Rect(x, 102, 8, 2) for x in range(0, 300, 8)]
    assert not light_on(lighting, footprint).any()


def test_a_wall_across_a_footprint_makes_no_jump_as_the_lamp_goes_in():
    lighting = Lighting("black", [lamp := flashlight((0, 98), 180)], walls=[Rect(120, 0, 2, 200)])
    rows = []
    for lamp.position.x in range(90, 104):
        rows.append(by_a_sprite(lighting, WIDE))
    assert np.abs(np.diff(rows, axis=0)).max() <= ONE_STEP


@pytest.mark.parametrize(("gap", "level"), [(0, 255), (4, 170), (10, 0), (20, 0)])
def test_a_small_lamp_lights_nothing_past_its_radius(gap, level):
    lighting = Lighting("black", [flashlight((148, 100 + gap), 270, radius=10)])
    assert np.unique(by_a_sprite(lighting, USUAL)).tolist() == [level]


def test_a_cone_with_no_width_and_an_image_light_have_none():
    closed = SpotLight((148, 98), 200, direction=0, angle=0)
    for light in closed, ImageLight((148, 98), block(80, color="black")):
        assert not by_a_sprite(Lighting("black", [light]), USUAL).any()


@pytest.mark.parametrize(("y", "level"), [(99, 255), (100, 0), (101, 0), (110, 0)])
def test_a_solid_thing_has_it_only_from_a_lamp_inside(y, level):
    lighting = Lighting("black", [flashlight((148, y), 270)])
    assert np.unique(by_a_sprite(lighting, USUAL, art_solid=True)).tolist() == [level]
