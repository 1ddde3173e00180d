"""`art_to_world` and `art_hitbox`, checked against where marked pixels are really drawn."""

import copy
import random

import numpy as np
import pygame
import pytest
from pygame import FRect, Rect, Vector2

from pygame_outline import Dissolve, Outline, OutlinedSprite, collide_art, collide_point
from tests.pictures import block, plain_sprite, raw

BODY = 34, 32, 12, 20
CELL = block(80, color=0)
CELL.fill("red", BODY)
CELL.fill("blue", (46, 36, 26, 4))  # a sword


class Fighter(OutlinedSprite):
    art = CELL
    art_anchor = 40, 52
    art_hitbox = BODY
    art_position = 200, 300


def red_pixels(sprite):
    """The world's (x, y) of each pixel of the body, as it is drawn."""
    pixels = raw(sprite.image)
    ys, xs = np.nonzero((pixels[..., 0] > 127) & (pixels[..., 3] > 127))
    return np.c_[xs, ys] + sprite.rect.topleft


def test_points_and_rects_worked_out_by_hand():
    fighter = Fighter(art_zoom=2)
    tip, blade = fighter.art_to_world((72, 36)), fighter.art_to_world((46, 36, 26, 4))
    assert (type(tip), tip, type(blade), blade) == (Vector2, (264, 268), FRect, (212, 268, 52, 8))
    fighter.art_flip_x = True
    assert fighter.art_to_world(Rect(46, 36, 26, 4)) == (136, 268, 52, 8)
    fighter.art_rotation = 90
    assert fighter.art_to_world(Vector2(72, 36)) == (168, 364)
    assert fighter.art_to_world(((46, 36), (26, 4))) == (168, 312, 8, 52)


def posed_at_random(seed):
    rng = random.Random(seed)
    fighter = Fighter(
        art_anchor=rng.choice([(40, 52), (10, 70), "midbottom", "topleft", None]),
        art_flip_x=rng.random() < 0.5,
        art_flip_y=rng.random() < 0.5,
        art_zoom=rng.choice([1, 3, -2, 1.7, (2, 1)]),
        art_rotation=rng.choice([0, 90, 180, rng.uniform(-360, 360), rng.uniform(-360, 360)]),
        art_smooth=rng.random() < 0.3,
        art_trim=rng.random() < 0.5,
    )
    fighter.art_position += rng.randrange(100), rng.randrange(100)
    return fighter


@pytest.mark.parametrize("seed", range(40))
def test_they_agree_with_the_picture_in_any_pose(seed):
    fighter = posed_at_random(seed)
    body, box = red_pixels(fighter), fighter.art_to_world(fighter.art_hitbox)
    assert np.abs(body.min(0) - box.topleft).max() <= 2
    assert np.abs(body.max(0) + 1 - box.bottomright).max() <= 2
    assert np.abs(body.mean(0) + 0.5 - fighter.art_to_world((40, 42))).max() <= 1
    assert fighter.art_to_world(fighter.art_anchor) == fighter.art_position

    red, around = set(map(tuple, body.tolist())), Rect(box).inflate(8, 8)
    for x in range(around.left, around.right, 3):
        for y in range(around.top, around.bottom, 3):
            near = {(x + dx, y + dy) in red for dx in (-2, 0, 2) for dy in (-2, 0, 2)}
            if len(near) == 1:  # so it isn't at the body's edge
                assert collide_point(fighter, (x, y)) == ((x, y) in red)


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
@pytest.mark.parametrize("flip", [False, True])
def test_at_right_angles_exactly_the_bodys_pixels_are_hit(angle, flip):
    fighter = Fighter(art_rotation=angle, art_flip_x=flip)
    points = [(x, y) for x in range(175, 225) for y in range(275, 325)]
    red = set(map(tuple, red_pixels(fighter).tolist()))
    assert {each for each in points if collide_point(fighter, each)} == red
    assert {each for each in points if collide_art(fighter, plain_sprite(block(1), *each))} == red


@pytest.mark.parametrize("seed", range(10))
def test_collide_art_follows_every_change_on_either_side(seed):
    rng, fighter = random.Random(seed), Fighter()
    changes = [
        lambda: setattr(fighter, "art_position", (rng.uniform(190, 210), rng.uniform(290, 310))),
        lambda: fighter.art_rect.move_ip(3, -2),
        lambda: fighter.rect.move_ip(-3, 2),
        lambda: setattr(fighter, "art_rect", rng.choice([Rect, FRect])(fighter.art_rect)),
        lambda: setattr(fighter, "art_rotation", rng.choice([0, 45, 90])),
        lambda: setattr(fighter, "art_flip_y", rng.random() < 0.5),
        lambda: setattr(fighter, "art_zoom", rng.choice([1, 1.5])),
        lambda: setattr(fighter, "art_anchor", rng.choice([(40, 52), (40.5, 40)])),
        lambda: setattr(fighter, "art_hitbox", rng.choice([BODY, (20, 40, 40, 5), None])),
    ]
    hits = 0
    for _ in range(100):
        rng.choice(changes)()
        spot = FRect(rng.randrange(175, 215), rng.randrange(270, 310), 9, 9)
        others = [
            plain_sprite(block(9), *spot.topleft),
            OutlinedSprite(art=block(9), art_rect=spot),
            Fighter(art_hitbox=(40, 52, 9, 9), art_position=spot.topleft),
        ]
        results = {collide_art(other, fighter) for other in others}
        box = fighter.art_to_world(fighter.art_hitbox) if fighter.art_hitbox else fighter.art_rect
        if fighter.art_hitbox:
            results |= {collide_art(fighter, other) for other in others}
        assert results == {spot.colliderect(box)}
        hits += results.pop()
    assert 10 < hits < 90


def test_no_look_changes_it_and_it_changes_no_look():
    fighter, bare = Fighter(art_zoom=2), Fighter(art_zoom=2, art_hitbox=None)
    assert (fighter.art_rect, fighter.mask.count()) == (bare.art_rect, bare.mask.count())
    looks = {
        "art_trim": True, "outline": Outline("gold", 9, softness=9), "art_effects": Dissolve(1),
        "art": [block(80)], "art_opacity": 0,
    }  # fmt: skip
    for name, value in [*looks.items(), ("art", None), ("art", block(90))]:
        setattr(fighter, name, value)
        for each in fighter, copy.copy(fighter):
            assert each.art_to_world(each.art_hitbox) == (188, 260, 24, 40), name
            assert [collide_point(each, (x, 260)) for x in (187, 188)] == [False, True]


def test_a_point_anchor_mirrors_about_itself_and_a_name_mirrors_within_the_frame():
    by_point, by_name = (Fighter(art_anchor=each, art_flip_x=True) for each in [(0, 0), "topleft"])
    assert (by_point.art_rect.x, by_point.art_to_world((10, 0)).x) == (120, 190)
    assert (by_name.art_rect.x, by_name.art_to_world((10, 0)).x) == (200, 270)


@pytest.mark.parametrize("anchor", [None, "midbottom", (1.5, 2.5)])
def test_it_lines_up_with_art_of_an_odd_size_in_a_rect_of_whole_pixels(anchor):
    sprite = OutlinedSprite(art=block(5), art_hitbox=(0, 0, 5, 5), anchor=anchor)
    sprite.art_rect = Rect(10, 10, 5, 5)
    assert sprite.art_to_world(sprite.art_hitbox) == (10, 10, 5, 5)
    for x, is_on_it in (9, False), (10, True), (14, True), (15, False):
        assert collide_point(sprite, (x, 12)) == is_on_it
        assert collide_art(sprite, plain_sprite(block(1), x, 12)) == is_on_it


def test_at_zoom_0_nothing_is_hit():
    fighter = Fighter(art_zoom=0)
    assert not collide_point(fighter, fighter.art_position)
    assert not collide_art(fighter, plain_sprite(block(500)))


@pytest.mark.parametrize("bad", [None, 5, (1, 2, 3), "head", ("a", "b"), (0, 0, -1, 1), [1, None]])
def test_bad_arguments_are_named(bad):
    fighter = Fighter()
    with pytest.raises((TypeError, ValueError), match="art_to_world"):
        fighter.art_to_world(bad)
    if bad is not None:
        with pytest.raises((TypeError, ValueError), match="art_hitbox"):
            fighter.art_hitbox = bad
    assert fighter.art_hitbox == BODY


def test_pygames_spritecollide_takes_it():
    foes = pygame.sprite.Group(
        near := Fighter(art_position=(211, 300)), Fighter(art_position=(212, 300))
    )
    assert pygame.sprite.spritecollide(Fighter(), foes, False, collide_art) == [near]
