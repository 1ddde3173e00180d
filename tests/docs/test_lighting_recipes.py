"""The recipes of docs/lighting.md do what they say."""

import contextlib
from pathlib import Path

import numpy as np
import pygame
import pytest

from pygame_outline import (
    Lighting,
    OutlinedSprite,
    PointLight,
    SpotLight,
    SpriteSheet,
    SunLight,
    with_outline,
)
from tests.docs.snippets import filled, follow
from tests.lighting.scenes import flat, light_map, placed_sprite
from tests.pictures import block, plain_sprite, raw

TREE = SpriteSheet.grid(Path(__file__).parents[2] / "assets/trees.png", (44, 56))[0]


def test_plain_sprites_are_lit_and_cast_shadows_as_outlined_ones_do():
    screen, night = pygame.Surface((400, 300)), Lighting("gray20", [flat((190, 210))])
    names = follow(
        "class Tree", screen=screen, night=night, tree_art=TREE, camera=screen.get_rect()
    )
    expected, same_night = filled(screen.size, "olivedrab"), Lighting("gray20", night.lights)
    same_night.walls = [
        placed_sprite(TREE, *tree.rect.topleft, (17, 51, 10, 5), lighting=same_night)
        for tree in names["trees"]
    ]
    same_night.apply(expected)
    expected.blits((tree.image, tree.rect) for tree in same_night.walls)
    assert (raw(screen) == raw(expected)).all()
    assert screen.get_at((310, 190)).g < 30 < 140 < screen.get_at((310, 230)).g


@pytest.mark.parametrize(
    ("hour", "shaded", "sunny"),
    [(7, (-30, 8), (30, 8)), (12, (0, 20), (-30, 8)), (17, (30, 8), (-30, 8))],
)
def test_shadows_swing_through_the_day_and_the_night_is_blue(hour, shaded, sunny):
    lamp, tree = flat((0, 30)), placed_sprite(TREE, -22, -54, (17, 51, 10, 5))
    outdoors = Lighting("black", [lamp], walls=[tree])
    names = follow("def set_the_time", night=outdoors, lamp=lamp)
    names["set_the_time"](hour)
    assert light_map(outdoors, (1, 1), shaded) == outdoors.ambient[0]
    assert light_map(outdoors, (1, 1), sunny) >= min(outdoors.ambient[0] + 127, 255)
    names["set_the_time"](hour - 12)
    assert outdoors.light_at((900, 0)) == (0x3C / 255, 0x42 / 255, 0x80 / 255)
    assert outdoors.light_at((0, 0)) == (1, 1, 1)


def test_what_the_hero_cannot_see_is_black_and_the_rest_is_unchanged():
    screen, hero = filled((200, 20), "orange"), OutlinedSprite(art=block(10))
    follow("eyes = ", screen=screen, hero=hero, tiles=[pygame.Rect(90, -99, 10, 300)])
    assert (raw(screen)[:, :100, :3] == (255, 165, 0)).all()
    assert not raw(screen)[:, 100:, :3].any()


def test_seen_from_the_side_the_grass_is_in_daylight_and_the_deep_is_dark_but_for_the_lamp():
    screen = pygame.Surface((640, 360))
    follow("hillside = ", screen=screen, lamp=PointLight((200, 300), 90))
    shown, sienna = raw(screen)[..., :3], np.array([160, 82, 45])
    assert (shown[:200] == (135, 206, 235)).all()
    assert (shown[200:208] == sienna).all()
    assert np.abs(shown[300, 500] - 0.15 * sienna).max() <= 1
    assert np.abs(shown[300, 200] - sienna).max() <= 1


def test_the_bloom_goes_round_what_glows_and_nothing_else():
    house, night = block(40, color="white"), Lighting("gray20")
    house.fill("#ffe07a", (4, 16, 8, 8))
    sprite = placed_sprite(house, 20, 20, lighting=night, art_emissive="#ffe07a")
    screen = filled((120, 80), "black")
    screen.blit(sprite.image, sprite.rect)
    before = raw(screen)
    follow("def add_bloom", screen=screen)
    red, _, blue, _ = (raw(screen) - before)[40].T
    assert red[33] > red[37] > red[41] > 0
    assert red[33] > blue[33]
    assert red[52:].max() <= 1


@pytest.mark.parametrize("zoom", [1, 3])
def test_a_first_footprint_is_the_lowest_rows_of_what_is_visible_and_holds_the_lamp(zoom):
    frame, lamp = block(32, color=0), SpotLight((0, 0), 99, direction=90, angle=90)
    frame.fill("white", (3, 3, 14, 21))
    hero = OutlinedSprite(art=frame, outline=None, art_zoom=zoom)
    follow("# its lowest 4 rows", hero=hero, lamp=lamp)
    assert hero.art_footprint == (3, 20, 14, 4)
    assert lamp.position == (200, 148)
    hero.lighting = Lighting("black", [lamp], walls=[hero])
    assert hero.image.get_at((10 * zoom, 10 * zoom)) == (255, 255, 255, 255)
    shown, unshadowed = (
        light_map(each, (300, 200)) for each in (hero.lighting, Lighting("black", [lamp]))
    )
    assert np.array_equal(shown, unshadowed)


def test_the_tree_stands_where_it_is_put_and_blocks_a_lamp_once_it_is_solid():
    things = pygame.sprite.Group()
    night = Lighting("black", [flat((280, 160))], walls=things)
    with contextlib.chdir(Path(__file__).parents[2]):
        tree = follow("# the foot of the trunk", group=[], things=things, night=night)["tree"]
    under, behind = (280, 117), (280, 100)
    assert night.light_at(under) == night.light_at(behind) == (1, 1, 1)
    follow("tree.art_solid", tree=tree)
    assert night.light_at(under) == night.light_at(behind) == (0, 0, 0)
    assert night.light_at((280, 120)) == (1, 1, 1)


def test_a_hero_with_no_footprint_carries_a_lamp_on_the_chest_and_not_between_the_legs():
    frame = block(12, 30)
    frame.fill(0, (4, 18, 4, 12))
    hero = placed_sprite(frame, 30, 10)
    assert light_map(Lighting("black", [flat((36, 20))], walls=[hero])).all()
    assert (light_map(Lighting("black", [flat((36, 33))], walls=[hero])) == 0).mean() > 0.7


def test_the_loop_for_plain_sprites_follows_the_camera_and_skips_those_off_screen():
    screen, drawn = pygame.Surface((400, 300)), []

    def spy(image, place, *arguments, **settings):
        drawn.append(place.midbottom)
        return with_outline(image, place, *arguments, **settings)

    names = {"screen": screen, "night": Lighting("white"), "tree_art": TREE, "with_outline": spy}
    follow("class Tree", camera=screen.get_rect(x=1900), **names)
    assert drawn == [(100, 200)]


def test_the_first_recipe_lights_the_hero_once_and_leaves_the_coin_bright():
    night, screen = Lighting("gray20"), pygame.Surface((30, 10))
    sprites = [placed_sprite(block(4), x, 0, lighting=night, lit=not x) for x in (0, 10)]
    follow("# 1. the ground", screen=screen, night=night, group=pygame.sprite.Group(sprites))
    assert raw(screen)[0, [0, 10, 20], 0].tolist() == [40, 200, 22]


def test_shadows_keep_still_against_their_sprites_as_the_camera_moves():
    hero, seen = placed_sprite(block(7, 12), 0, 0, (0, 10, 7, 2)), set()
    night = Lighting("black", [SunLight(300)], walls=[hero])
    for step in range(-30, 30):
        hero.art_rect.topleft, screen = (0.3 * step, 0.7 * step), filled((50, 50), "white")
        follow("camera = screen", screen=screen, night=night, hero=hero, group=[hero])
        assert (raw(screen)[..., 0] == 0).sum() > 20
        seen.add(raw(screen).tobytes())
    assert len(seen) == 1


def test_a_lit_group_with_no_outline_lights_plain_sprites_as_the_ground_is_lit():
    night, screen = Lighting("gray20", [PointLight((0, 0), 30)]), filled((20, 20), "black")
    grass = follow("grass = ", night=night, screen=screen)["grass"]
    grass.add(plain_sprite(block(9, color="white"), 3, 3))
    grass.draw(screen)
    assert (raw(screen)[3:12, 3:12, 0] == light_map(night)[3:12, 3:12]).all()
    assert np.count_nonzero(raw(screen)[..., 0]) == 81


def test_a_jumpers_shadow_stays_on_the_ground():
    hero = placed_sprite(block(32), 0, 0)
    follow("jump = ", hero=hero, lamp=flat((0, 0)))
    level = light_map(Lighting("black", [SunLight(270)], walls=[hero]), (32, 300))
    # The feet are at 198, and the art is from 10 to 42 pixels above them.
    assert np.flatnonzero(level[:, 16] == 0).tolist() == list(range(208, 240))


@pytest.mark.parametrize("zoom", [1, 3])
def test_a_jumper_casts_no_shadow_from_their_own_lantern(zoom):
    hero, lamp = placed_sprite(block(32), 50, 0), flat((0, 0))
    hero.art_zoom = zoom
    follow("jump = ", hero=hero, lamp=lamp)
    assert light_map(Lighting("black", [lamp], walls=[hero]), (150, 300)).all()
