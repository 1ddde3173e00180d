"""Upright sprites, light at a point, and light for plain blits."""

import math

import numpy as np
import pygame
import pytest
from pygame import FRect, Rect

from pygame_outline import (
    ImageLight,
    Lighting,
    NormalMap,
    Outline,
    OutlinedGroup,
    PointLight,
    SpotLight,
    SunLight,
    with_outline,
)
from tests.lighting.random_scenes import random_lighting
from tests.lighting.scenes import flat, light_map, placed_sprite
from tests.oracles import in_rect, light_on, unshadowed
from tests.pictures import block, drawn, plain_sprite, raw

TREE, TRUNK = block(20, 40, "white"), (6, 34, 8, 6)


def at_the_feet(light, x, y):
    """The ground's light at a point, less what a lamp loses by being behind it.

    A lamp within 32 pixels of an 8x6 footprint round that point gives at least its close light.
    """
    right, down = x - light.position.x, y - light.position.y
    gap = math.hypot(max(abs(right) - 4, 0), max(abs(down) - 3, 0))
    gap *= abs(right) > 5 or abs(down) > 4  # a pixel outside counts as in
    close = np.interp(gap, [1, min(32, light.radius)], [1, 0]) * light.intensity
    kept = 1 - 0.5 * max(down, 0) / math.hypot(right, down, light.height)
    usual = kept * light_on(Lighting("black", [light]), x - 0.5, y - 0.5, 1, 1)[0, 0]
    return np.maximum(usual, np.divide(light.color[:3], 255) * close)


def test_a_lamp_in_front_lights_it_more_than_one_behind():
    levels = []
    for y in (37 + 40, 37 - 40):
        lighting = Lighting("black", [flat((10, y), height=30)])
        levels += np.unique(raw(placed_sprite(TREE, 0, 0, TRUNK, lighting=lighting).image)).tolist()
    assert levels == [255, 153, 255]  # 1 - 0.5 * 40 / 50, and the alpha


@pytest.mark.parametrize("seed", range(30))
def test_it_has_the_light_at_its_feet_from_bottom_to_top(seed):
    rng = np.random.default_rng(seed)
    lighting = random_lighting(rng, 0)
    tree = placed_sprite(block(20, 40, (90, 90, 90)), 30, 10, TRUNK, lighting=lighting)
    light = sum(at_the_feet(each, 40, 47) for each in lighting.lights)
    expected = np.minimum(90 * (light + np.divide(lighting.ambient[:3], 255)), 255)
    assert np.abs(raw(tree.image)[..., :3] - expected).max() <= 2


def test_a_wide_thing_blends_from_left_to_right():
    lamp = PointLight((-30, 55), 170)
    house = placed_sprite(block(120, 40, "white"), 0, 0, (0, 30, 120, 10))
    house.lighting = Lighting("black", [lamp])
    red = raw(house.image)[..., 0]
    expected = [255 * at_the_feet(lamp, x + 0.5, 35)[0] for x in range(120)]
    assert np.abs(red - expected).max() <= 3
    assert (red == red[0]).all()


def standing(height, x, y):
    """Its feet are at (x, y), and its top is `height` above them."""
    return placed_sprite(block(20, height + 2, "white"), x - 10, y - height, (6, height - 2, 8, 4))


@pytest.mark.parametrize("applied", [False, True])
@pytest.mark.parametrize("light", [flat((40, 90), height=30, shadow_softness=4), SunLight(90)])
@pytest.mark.parametrize(("height", "level"), [(20, 255), (30, 255), (31, 0), (70, 0)])
def test_only_a_thing_half_as_tall_again_shades_it(height, level, light, applied):
    """Each frame is 2 pixels taller than that, so the hero's is 22, and 33 is enough."""
    hero, passer_by = standing(20, 40, 40), standing(22, 40, 46)
    hero.lighting = Lighting("black", [light], walls=[hero, passer_by, standing(height, 40, 50)])
    for outline in None, Outline("white", 9, corners=True):  # which makes it no taller
        hero.outline = outline
        if applied:
            light_map(hero.lighting)
        assert np.unique(raw(hero.image)[..., 0]).tolist() == [level]
    assert hero.lighting.light_at((40, 40)) == (1, 1, 1)


@pytest.mark.parametrize("zoom", [1, 2])
def test_a_blit_and_a_group_are_shaded_by_the_height_of_their_frame(zoom):
    lighting = Lighting("black", [SunLight(90)], walls=[standing(88, 40, 50)])
    light_map(lighting, (160, 120), zoom=zoom)
    for height, level in (60, 0), (61, 255):
        frame = block(20, height, 0)
        frame.fill("white", (0, 40, 20, 20))
        large, feet = pygame.transform.scale_by(frame, zoom), [zoom * n for n in (6, 56, 8, 4)]
        image, _ = with_outline(large, (30 * zoom, -18 * zoom), lighting=lighting, footprint=feet)
        assert image.get_at((10, 10)).r == level
        hero = plain_sprite(frame, 30, -18)
        hero.art_footprint = 6, 56, 8, 4
        assert drawn(OutlinedGroup(hero, lighting=lighting))[35, 40, 0] == level


@pytest.mark.parametrize("post_height", range(26, 40))
def test_no_bob_or_jump_changes_who_is_in_shade(post_height):
    frames = [block(12, 24, 0), block(12, 24, 0), block(12, 23, "white")]
    for bob, frame in enumerate(frames[:2]):
        frame.fill("white", (0, 2 + bob, 12, 24))
    lighting = Lighting("black", [SunLight(90)], walls=[standing(post_height, 40, 50)])
    hero, levels = placed_sprite(frames, 34, 18, lighting=lighting, anchor="midbottom"), set()
    for index, jump in (0, 0), (1, 0), (2, 0), (0, 9), (1, 30):
        hero.art_index, hero.art_rect.bottom = index, 42 - jump
        hero.art_footprint = 2, hero.art.height - 4 + jump, 8, 4
        levels.add(hero.image.get_at((6, 12)).r)
    assert levels == {0 if post_height + 2 >= 36 else 255}


def test_a_zoom_makes_a_thing_taller():
    post = standing(20, 40, 50)
    hero = standing(20, 40, 40)
    hero.lighting, post.art_anchor = Lighting("black", [SunLight(90)], walls=[post]), "midbottom"
    for zoom, level in (1.4, 255), (1.5, 0):
        post.art_zoom = zoom
        assert hero.image.get_at((0, 0)).r == level


@pytest.mark.parametrize(("opacity", "level"), [(255, 128), (102, 204)])
def test_it_is_shaded_by_the_share_of_its_footprint_that_is_hidden(opacity, level):
    hero, tree = standing(20, 50, 40), standing(60, 40, 70)
    hero.lighting, tree.art_opacity = Lighting("black", [SunLight(90)], walls=[tree]), opacity
    assert np.unique(raw(hero.image)[..., 0]).tolist() == [level]
    hero.lighting.walls.append(Rect(52, 42, 9, 9))  # which hides half of the rest
    assert abs(hero.image.get_at((0, 0)).r - (level - 64)) <= 1


def test_a_plain_sprite_with_a_footprint_is_upright_in_a_lit_group():
    tree = plain_sprite(TREE)
    tree.art_footprint = TRUNK
    group = OutlinedGroup(tree, outline=None, lighting=Lighting("black", [flat((10, 40), 9)]))
    assert drawn(group)[:40, :20].min() == 255


@pytest.mark.parametrize("seed", range(12))
def test_an_upright_sprite_takes_all_over_the_share_of_each_light_at_its_feet(seed):
    rng = np.random.default_rng(seed)
    posts = [Rect(x, int(rng.integers(28, 42)), 3, 4) for x in (-12, 30)]
    lights = [
        PointLight((x, int(rng.integers(30, 44))), 90, color, shadow_softness=3)
        for x, color in ((-30, "orange"), (50, "blue"))
    ]
    lighting = Lighting("gray10", lights)
    tree = placed_sprite(TREE, 0, 0, TRUNK, lighting=lighting)
    lighting.walls = [*posts, tree]
    if seed % 2:
        light_map(lighting)
    expected = 26 / 255
    for light in lights:
        share = unshadowed(light.position, TRUNK, [*map(in_rect, posts)], step=0.02)
        expected += share.mean() * at_the_feet(light, 10, 37)
    # Two of the footprint's 48 pixels, on the very edge of a shadow, may go either way.
    assert np.abs(raw(tree.image)[..., :3] - 255 * expected.clip(0, 1)).max() <= 2 + 2 * 255 / 48


def test_half_of_a_footprint_in_shadow_halves_the_light_with_normals_too():
    lighting = Lighting("black", [flat((-50, 37), height=1e6)], walls=[Rect(-20, 37, 4, 90)])
    tree = placed_sprite(TREE, 0, 0, TRUNK, lighting=lighting)
    assert np.unique(raw(tree.image)[..., 0]).tolist() == [128]
    tree.art_normals = NormalMap(TREE, block(20, 40, (128, 128, 255)))
    assert np.abs(raw(tree.image)[..., 0] - 128).max() <= 1


@pytest.mark.parametrize("ceiling", [None, 1])
def test_light_at_is_the_light_on_that_pixel(ceiling):
    lamp = PointLight((10, 30), 70, "orange", intensity=2)
    lighting = Lighting("navy", [lamp], walls=[Rect(30, -99, 4, 300)], ceiling=ceiling)
    for x, y in (10, 30), (-20.5, 3.9), (33.9, 30):
        expected = light_on(lighting, int(x // 1), int(y // 1), 1, 1)[0, 0].clip(0, ceiling)
        assert lighting.light_at((x, y)) == pytest.approx(expected, abs=1 / 255)
    assert lighting.light_at((34, 30)) == lighting.light_at((5000, 0)) == (0, 0, 128 / 255)
    lighting.walls[0].x = 50
    assert lighting.light_at((34, 30))[0] >= 1


def on_screen(lighting, area, footprint=None):
    picture = block(*area.size, "white")
    lighting._shading_on_screen(area, footprint, area.h).shade(picture, None)
    return raw(picture)[..., 0]


@pytest.mark.parametrize("zoom", [0.5, 1, 2.5])
@pytest.mark.parametrize("area", [Rect(20, 10, 30, 30), Rect(-10, -10, 30, 30), Rect(70, 5, 20, 9)])
def test_a_picture_on_screen_is_lit_as_the_ground_there_even_past_the_edge(zoom, area):
    lamp = PointLight((108, 212), 170, shadow_softness=2)
    lighting = Lighting("gray10", [lamp], walls=[Rect(114, 206, 2, 6)])
    ground = light_map(lighting, (140, 120), (100 - 20 / zoom, 200 - 20 / zoom), zoom)
    light_map(lighting, (80, 60), (100, 200), zoom)
    expected = ground[area.top + 20 : area.bottom + 20, area.left + 20 : area.right + 20]
    assert np.array_equal(on_screen(lighting, area), expected)


@pytest.mark.parametrize("zoom", [1, 2])
def test_a_footprint_on_screen_is_not_dimmed_by_its_own_rect_and_follows_changes(zoom):
    trunk, door = Rect(136, 239, 8, 6), Rect(120, 900, 2, 99)
    lights = [flat((105, 242), shadow_softness=4)]
    lighting = Lighting("black", lights, walls=[trunk, door], wall_depth=2)
    light_map(lighting, (160, 120), (100, 200), zoom)
    area, feet = Rect(30 * zoom, 5 * zoom, 40, 80), FRect([zoom * n for n in (36, 39, 8, 6)])
    assert (on_screen(lighting, area, feet) == 255).all()
    door.y = 200
    assert (on_screen(lighting, area, feet) == 0).all()


def test_light_on_screen_needs_apply_first():
    with pytest.raises(ValueError, match=r"call lighting\.apply\(screen\) first"):
        on_screen(Lighting("red"), Rect(0, 0, 5, 5))


@pytest.mark.parametrize(
    ("flip_x", "flip_y", "expected"),
    [
        (False, False, (2, 68)),
        (True, False, (30, 68)),
        (False, True, (2, 4)),
        (True, True, (30, 4)),
    ],
)
def test_a_footprint_follows_flips_and_zoom(flip_x, flip_y, expected):
    tree = placed_sprite(TREE, 0, 0, (1, 34, 4, 4), anchor="topleft")
    tree.art_flip_x, tree.art_flip_y, tree.art_zoom = flip_x, flip_y, 2
    assert tree._art_state.footprint() == (*expected, 8, 8)


@pytest.mark.parametrize("direction", range(0, 360, 45))
@pytest.mark.parametrize("place", [(10, 38), (6, 34), (14, 40)])
def test_a_carried_flashlight_lights_its_carrier_whichever_way_it_points(place, direction):
    flashlight = SpotLight(place, 90, "#808080", direction=direction, angle=40)
    hero, lighting = placed_sprite(TREE, 0, 0, TRUNK), Lighting("black", [flashlight])
    hero.lighting, lighting.walls = lighting, [hero, Rect(14, 0, 9, 60)]
    for _ in "before apply", "after":
        assert np.unique(raw(hero.image)[..., 0]).tolist() == [128]
        light_map(lighting, (160, 120), zoom=2)
    large, feet = pygame.transform.scale_by(TREE, 2), [2 * each for each in TRUNK]
    assert (
        with_outline(large, (0, 0), None, lighting=lighting, footprint=feet)[0].get_at((0, 0)).r
        == 128
    )


def test_a_flashlight_32_pixels_off_lights_only_what_it_points_at():
    for direction, is_lit in (0, False), (180, True):
        lighting = Lighting("black", [SpotLight((46, 37), 90, direction=direction, angle=40)])
        assert (
            raw(placed_sprite(TREE, 0, 0, TRUNK, lighting=lighting).image)[..., 0].any() == is_lit
        )


@pytest.mark.parametrize("step", [(1, 0), (0, 1)])
def test_it_gets_an_image_lights_mean_over_its_footprint(step):
    lighting = Lighting("black", [ImageLight((0, 0), block(40, color="white"), height=1e9)])
    tree, levels = placed_sprite(TREE, 0, 0, (6, 32, 8, 8), lighting=lighting), []
    for distance in range(15, 26):
        tree.art_rect.topleft = step[0] * distance - 10, step[1] * distance - 36
        levels.append(tree.image.get_at((0, 0)).r)
    assert np.abs(levels - np.array([8, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0]) * 255 / 8).max() < 1


def test_no_column_of_a_wide_thing_jumps_at_an_image_lights_edge():
    light = ImageLight((0, 35), block(60, color="white"), height=1e9)
    house = placed_sprite(block(120, 40, "white"), 0, 0, (0, 30, 120, 10))
    house.lighting, rows = Lighting("black", [light]), []
    for light.position.x in range(-35, 155):
        rows.append(raw(house.image)[0, :, 0])
    assert np.max(rows) == 255
    assert np.abs(np.diff(rows, axis=0)).max() <= 17  # a 16th, at each end


def test_a_lamp_in_a_long_fence_lights_it_only_as_far_as_it_reaches():
    fence = placed_sprite(block(640, 20, "white"), 0, 0, (0, 16, 640, 4))
    fence.lighting = Lighting("black", [PointLight((10, 18), 60)])
    red = raw(fence.image)[0, :, 0]
    assert (red[:32].min(), red[96:].max()) == (255, 0)
    assert abs(red[64] - 255 * (64 - 54) / 32) <= 2  # 54 pixels from the lamp
