"""An anchored sprite's `art_position` never moves, and an unanchored one behaves as in pygame."""

import copy
import itertools
import json
import pickle
import random

import pygame
import pytest
from pygame import FRect, Rect, Vector2

from pygame_outline import Animation, OutlinedSprite, SpriteSheet
from tests.pickles.saved_game import dumps
from tests.pictures import block


@pytest.fixture
def sheet(tmp_path):
    """Solid frames whose pivots are at their feet: two of 20x32, and one of 24x8."""
    pygame.image.save(block(64, 32), tmp_path / "a.png")
    areas = {"walk_0": (0, 0, 20, 32), "walk_1": (20, 0, 20, 32), "duck": (40, 0, 24, 8)}
    frames = {
        name: {"frame": dict(zip("xywh", area, strict=True)), "pivot": {"x": 0.5, "y": 1}}
        for name, area in areas.items()
    }
    (tmp_path / "a.json").write_text(json.dumps({"frames": frames, "meta": {"image": "a.png"}}))
    return SpriteSheet.load(tmp_path / "a.json")


def drawn_box(sprite):
    return sprite.image.get_bounding_rect().move(sprite.rect.topleft)


@pytest.mark.parametrize("anchored_by", ["a name", "a point", "pivots", "a position"])
@pytest.mark.parametrize("kind", [Rect, FRect])
@pytest.mark.parametrize("seed", range(8))
def test_no_change_of_art_flip_zoom_or_rotation_moves_it(sheet, anchored_by, kind, seed):
    rng = random.Random(seed)
    arts = [*sheet, sheet.animation(), sheet[1:], None]
    if anchored_by != "pivots":
        arts += [block(7, 9), block(20, 32), [block(5, 3), block(12)], Animation([block(0)])]
    anchor = {"a name": rng.choice(["midbottom", "topright"]), "a point": (3, 7.5)}
    sprite = OutlinedSprite(art=sheet[0], art_anchor=anchor.get(anchored_by))
    sprite.art_rect = kind((100, -40), rng.choice([(20, 32), (9, 14)]))
    choices = {
        "art": arts,
        "art_flip_x": [False, True],
        "art_flip_y": [False, True],
        "art_zoom": [1, 2, 0, -1, 0.37, (1.2, 0.8)],
        "art_rotation": [0, 33, 90],
        "art_trim": [False, True],
    }
    if anchored_by == "a position":
        sprite.art_position = 61, -17
        choices["art_anchor"] = [None, "midleft", (2.3, 40)]
    position = sprite.art_position
    for _ in range(200):
        name = rng.choice([*choices, "art", "art"])
        setattr(sprite, name, rng.choice(choices[name]))
        assert sprite.art_position == position, name
        if sprite.art and rng.random() < 0.1:
            sprite.art = sprite.art.copy()
        if rng.random() < 0.1:
            sprite = rng.choice([copy.copy, copy.deepcopy])(sprite)
        sprite.update(0.07)
        assert sprite.art_position == position


def test_ducking_flashing_and_blinking_keep_the_feet_on_the_floor(sheet):
    walk = sheet.animation("walk")
    hero = OutlinedSprite(art=walk, outline=None)
    hero.art_rect.midbottom = 50, 100
    for _ in range(3):
        hero.art = sheet["duck"]
        assert drawn_box(hero) == hero.art_rect == (38, 92, 24, 8)
        hero.play(walk)
        assert drawn_box(hero) == hero.art_rect == (40, 68, 20, 32)
        flash = hero.art.copy()
        for art in flash, None, flash, walk:
            hero.art = art
            assert (hero.art_rect, hero.art_anchor) == ((40, 68, 20, 32), (10, 32))


def test_a_kept_pivot_is_saved_with_the_sprite_and_is_not_given_to_the_surface(sheet):
    hero = OutlinedSprite(art=sheet[0])
    hero.art = flash = hero.art.copy()
    for twin in copy.copy(hero), pickle.loads(dumps(hero)):
        assert (twin.art_anchor, twin.art_position) == ((10, 32), (10, 32))
    assert OutlinedSprite(art=flash).art_anchor == "center"


def test_a_surface_resizes_an_anchored_sprite_and_leaves_any_other_alone():
    anchored, ported = OutlinedSprite(art=block(4), anchor="center"), OutlinedSprite(art=block(4))
    anchored.art = ported.art = block(10)
    assert (anchored.art_rect, ported.art_rect) == ((-3, -3, 10, 10), (0, 0, 4, 4))


@pytest.mark.parametrize(
    "before", [[], [None], [block(10)], [block(7), None], [block(7), [block(7)]]]
)
def test_a_list_resizes_a_sprite_alike_whatever_came_before(before):
    sprite = OutlinedSprite(art=block(4))
    for art in before:
        sprite.art = art
        sprite = copy.copy(sprite)
    sprite.art = [block(10)]
    assert sprite.art_rect == (-3, -3, 10, 10)


@pytest.mark.parametrize("anchor", [None, "midbottom"])
def test_play_holds_the_position_of_a_sprite_whose_rect_has_another_size(anchor):
    sprite = OutlinedSprite(art=block(10, 20), art_rect=(30, 30, 4, 4), anchor=anchor)
    position = sprite.art_position
    sprite.play([block(6)])
    assert (sprite.art_position, sprite.art_rect.size) == (position, (6, 6))


def test_a_rect_of_the_games_own_size_lasts_through_frames_of_one_size():
    sprite = OutlinedSprite(art=[block(9), block(9)], art_rect=(1, 2, 3, 4), anchor="midbottom")
    sprite.update(0.15)
    sprite.art = sprite.art.copy()
    assert sprite.art_rect == (1, 2, 3, 4)


def test_a_sprite_that_is_anchored_late_takes_its_arts_size_at_once():
    values = {"art": block(40, 30), "art_anchor": "midbottom", "art_position": (100, 100)}
    for order in itertools.permutations(values):
        sprite = OutlinedSprite(art=block(20))
        for name in order:
            setattr(sprite, name, values[name])
            if name != "art":
                assert sprite.art_rect.size == sprite.art.size, order
        assert sprite.art_rect == (80, 70, 40, 30), order


def test_no_cycle_of_art_with_and_without_pivots_drifts(sheet):
    arts = [block(20, 32), block(40, 30), sheet[0], sheet[2], [block(9, 13)], sheet[:2], None]
    for cycle in itertools.permutations(arts, 3):
        sprite, places = OutlinedSprite(art=block(5)), []
        for _ in range(4):
            for art in cycle:
                sprite.art = art
            sprite = copy.copy(sprite)
            places.append(tuple(sprite.art_rect))
        assert places[2] == places[3], cycle


def test_a_ported_sprite_that_swaps_stills_and_animations_does_not_creep():
    sprite = OutlinedSprite(art=(walk := [block(20, 32)]))
    for art in [block(24, 8), [block(30, 20)], block(6), None, walk] * 3:
        sprite.art = art
        assert sprite.art_rect.center == (10, 16)


def test_the_order_of_assignments_never_matters():
    values = {
        "art": block(10, 32), "art_position": (100, 100), "art_anchor": "midbottom",
        "art_zoom": 2, "art_flip_x": True,
    }  # fmt: skip
    for order in itertools.permutations(values):
        sprite = OutlinedSprite(outline=None)
        for name in order:
            setattr(sprite, name, values[name])
        assert drawn_box(sprite) == sprite.art_rect == (90, 36, 20, 64), order


def test_a_new_anchor_moves_no_sprite_that_was_placed_by_its_rect():
    sprite = OutlinedSprite(art=block(10), art_rect=(5, 5, 10, 10))
    sprite.art_anchor = "midbottom"
    assert (sprite.art_rect, sprite.art_position) == ((5, 5, 10, 10), (10, 15))


@pytest.mark.parametrize("anchor", [None, "midbottom", (3, 4)])
def test_first_art_that_fits_an_assigned_rect_leaves_it_where_it_is(anchor):
    for art in block(10), [block(10)]:
        sprite = OutlinedSprite(art_rect=Rect(5, 6, 10, 10), anchor=anchor)
        sprite.art = art
        assert sprite.art_rect == (5, 6, 10, 10)


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"art_anchor": "midbottom", "art_zoom": 2},
        {"art_anchor": (3, 4), "art_position": (50, 60)},
        {"art_position": (0, 0)},
        {"art_rect": FRect(5, 6, 16, 16)},
        {"art_rect": Rect(5, 6, 7, 8), "art_anchor": "midbottom"},
        {"rect": FRect(20, 20, 8, 8), "art_anchor": "topleft"},
    ],
)
def test_an_art_argument_replaces_the_classs_art_as_if_it_had_had_none(sheet, body):
    arts = [block(64), [block(64)], block(20, 32), sheet[0], None]
    for own, given in itertools.product([block(16), [block(16)], sheet[0]], arts):
        enemy = type("Enemy", (OutlinedSprite,), body | {"art": own})(art=given)
        artless = type("Artless", (OutlinedSprite,), body)(art=given)
        assert enemy.art_anchor == artless.art_anchor
        if given is not None or "rect" not in body:  # which stands in for the art, with its size
            assert enemy.art_rect == artless.art_rect
    assert type("Enemy", (OutlinedSprite,), {"art": block(16)})(art=block(64)).art_rect == (
        (0, 0, 64, 64)
    )


def test_positions_add_and_subtract_as_vectors():
    hero, foe = (OutlinedSprite(art=block(4), art_position=at) for at in [(10, 20), (13, 24)])
    hero.art_position += 1, 2
    hero.art_position -= Vector2(1, 1)
    at = hero.art_position
    assert (at, at.x, at.y, {at: "found"}[10, 21]) == ((10, 21), 10, 21, "found")
    results = [foe.art_position - at, (13, 24) - at, at + (-7, -18), (-7, -18) + at]  # noqa: RUF005
    assert (at * 2, 0.5 * at) == (Vector2(20, 42), Vector2(5, 10.5))
    assert [(type(each), *each) for each in results] == [(Vector2, 3, 3)] * 4


def test_changing_one_coordinate_says_what_to_write():
    hero = OutlinedSprite(art=block(4), art_position=(10, 20))
    with pytest.raises(AttributeError, match=r"art_position \+= \(dx, dy\)"):
        hero.art_position.x += 1
    with pytest.raises(TypeError, match=r"art_position \+= \(dx, dy\)"):
        hero.art_position[1] += 1
    assert hero.art_position == (10, 20)
