"""Pickles of every release load whole."""

import copy
import io
import pickle
import random

import numpy as np
import pygame
import pytest

import pygame_outline as po
from tests.lighting.scenes import flat, light_map
from tests.pickles.saved_game import EFFECTS, FOLDER, STACK, dumps, new_game, picture_of
from tests.pictures import art, block, drawn, raw, rows
from tests.random_world import World


def assert_whole(game):
    hero, night, (crate,) = game["hero"], game["night"], game["group"]
    assert (hero.outline, hero.art_effects) == (tuple(STACK), tuple(EFFECTS))
    assert (hero.corners, hero.art_zoom, hero.art_anchor, hero.health) == (True, 3, "midbottom", 3)
    assert (hero.art_rect, hero.art_index) == ((21.5, 18, 6, 12), 1)
    assert hero.art is game["sheet"][1]
    assert hero.lighting is game["group"].lighting is night
    assert (night.lights[0], night.walls[1:]) == (game["lamp"], [hero, game["group"]])
    assert (crate.hit_box is crate.art_rect, game["xray"].covers) == (True, game["group"])
    hero.update(0.029)  # its frame has 0.06 seconds left, at twice the speed
    assert hero.art_index == 1
    hero.update(0.002)
    assert hero.art_index == 2
    before = night.light_at((8, 30))
    game["lamp"].position.x += 500
    assert night.light_at((8, 30)) < before


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.pickle")), ids=lambda path: path.stem)
def test_a_stored_game_loads_whole_and_can_be_saved_again(path):
    game, stored = pickle.loads(path.read_bytes()), pygame.image.load(path.with_suffix(".png"))
    for each in pickle.loads(dumps(game)), game:
        assert np.abs(raw(picture_of(each)) - raw(stored))[..., :3].max() <= 1
        assert_whole(each)


def test_what_0_6_0_added_is_kept():
    game = pickle.loads((FOLDER / "0.6.0.pickle").read_bytes())
    (crate,), (*_, area, image) = game["group"], game["night"].lights
    assert (crate.mask.count(), crate.art_solid) == (6, True)
    assert (area.shape, area.bands, image.direction) == ([(40, 44), (62, 40)], 3, 30)
    old = pickle.loads((FOLDER / "0.5.0.pickle").read_bytes())
    assert (old["lamp"].bands, old["lamp"].dither, old["hero"].art_solid) == (None, False, False)
    assert game["hero"].art_solid is False  # which was saved as None


@pytest.mark.parametrize("release", ["0.5.0", "0.6.0", "0.7.0"])
def test_the_corpuss_pickle_draws_what_it_drew(corpus, release):
    game = pickle.loads((corpus / f"pickled/{release}.pickle").read_bytes())
    stored = pygame.image.load(corpus / f"pickled/{release}.png")
    assert np.array_equal(raw(picture_of(game))[..., :3], raw(stored)[..., :3])


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("first", ["sheet", "night", "lamp", "hero", "group", "xray", "walls"])
def test_a_game_loads_whichever_part_of_its_cycles_comes_first(first, protocol):
    game = new_game()
    game["walls"], expected = game["night"].walls, raw(picture_of(game))
    _, loaded = pickle.loads(dumps((game[first], game), protocol))
    assert np.array_equal(raw(picture_of(loaded)), expected)
    assert loaded["walls"] is loaded["night"].walls
    assert_whole(loaded)


def names_in(saved):
    """Each class and function that a pickle names, with its module."""
    named = set()

    class Watching(pickle.Unpickler):
        def find_class(self, module, name):
            named.add((module, name))
            return super().find_class(module, name)

    Watching(io.BytesIO(saved)).load()
    return named


def test_a_stored_game_guards_every_name_that_a_new_pickle_may_use():
    picture_of(game := new_game())
    named = names_in(dumps(game))
    public = {getattr(po, name) for name in po.__all__ if callable(getattr(po, name))}
    assert {(each.__module__, each.__name__) for each in public} <= named
    assert ("builtins", "getattr") not in named  # which would name a private method
    stored = set().union(*(names_in(path.read_bytes()) for path in FOLDER.glob("*.pickle")))
    assert {each for each in named if each[0].startswith("pygame_outline")} <= stored


def test_what_0_7_0_added_is_kept():
    game = pickle.loads((FOLDER / "0.7.0.pickle").read_bytes())
    assert (game["hero"].art_trim, game["group"].corners) == (True, True)
    assert game["hero"].art_position == (24.5, 30)
    old = pickle.loads((FOLDER / "0.6.0.pickle").read_bytes())
    assert (old["hero"].art_trim, old["group"].corners) == (False, False)
    assert old["hero"].art_position == (24.5, 30)
    assert old["sheet"].animation(row=0).frames == tuple(old["sheet"])


def test_what_0_8_0_added_is_kept():
    hero = pickle.loads((FOLDER / "0.8.0.pickle").read_bytes())["hero"]
    assert (hero.art_to_world(hero.art_hitbox), hero.home.x) == ((21.5, 21, 6, 9), 24.5)
    old = pickle.loads((FOLDER / "0.7.0.pickle").read_bytes())["hero"]
    old.art = block(9)
    assert (old.art_hitbox, old.art_position, old.art_rect.size) == (None, (24.5, 30), (27, 27))


def test_drawing_a_sprite_adds_nothing_to_its_pickle():
    sprite = po.OutlinedSprite(art=block(4), art_zoom=2, art_rotation=30)
    before = dumps(sprite)
    assert sprite.image.size == sprite.mask.get_size()
    assert dumps(sprite) == before


@pytest.mark.parametrize("seed", range(20))
def test_a_loaded_sprite_goes_on_as_the_saved_one_does(seed):
    world, rng = World(seed), random.Random(seed)
    sprite = world.sprite()
    for _ in range(40):
        name, value = world.pick(*world.values().items())
        setattr(sprite, name, value())
        sprite.update(rng.choice([0.0, 0.07]))
    twin = pickle.loads(dumps(sprite))
    for _ in range(5):
        assert np.array_equal(drawn(twin), drawn(sprite))
        assert (twin.art_rect, twin.mask.count()) == (sprite.art_rect, sprite.mask.count())
        zoom = rng.choice([1, 2, 0.7])
        for each in sprite, twin:
            each.update(0.04)
            each.art_zoom = zoom


@pytest.mark.parametrize("text", ["#.# .##", "#" * 70 + " " + "." * 69 + "#"])
def test_an_assigned_mask_is_saved(text):
    sprite = po.OutlinedSprite(outline=None, mask=pygame.mask.from_surface(art(text)))
    twin = pickle.loads(pickle.dumps(sprite))
    twin.art = block(*art(text).size)
    assert rows(twin.mask.to_surface(setcolor="red", unsetcolor=0)) == text.replace("#", "r")


class Named(po.Outline):
    def __init__(self, name):
        super().__init__("red", 2)
        vars(self)["name"] = name


class Torch(po.PointLight):
    __slots__ = ("fuel",)


class Hero(po.OutlinedSprite):
    __slots__ = ("gold",)
    outline = Named("hurt")


class Forgetful(po.OutlinedSprite):
    def __getstate__(self):
        return {name: value for name, value in vars(self).items() if name != "sound"}


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda game: pickle.loads(dumps(game))])
def test_a_subclass_keeps_its_own_attributes_and_what_it_shares(duplicate):
    hero, torch, other = Hero(art=block(2)), Torch((1, 2), 9), Forgetful(art=block(1), lit=False)
    hero.gold, torch.fuel, other.sound = 5, 7, lambda: None
    hero.torch, hero.hand, hero._settings, other.follows = torch, torch.position, "mine", hero.rect
    hero, torch, other = duplicate((hero, torch, other))
    assert (hero.gold, torch.fuel, hero.outline.name, hero._settings) == (5, 7, "hurt", "mine")
    assert (hero.torch is torch, hero.hand is torch.position, other.follows is hero.rect) == (
        True,
    ) * 3
    assert (other.lit, hasattr(other, "sound")) == (False, False)


def test_a_killed_wall_stays_killed():
    wall = po.OutlinedSprite(art=block(4, 60), art_rect=(20, 0, 4, 60))
    night = po.Lighting("black", [flat((0, 30))], walls=[wall])
    assert light_map(pickle.loads(dumps(night)))[30, 40] == 0
    wall.kill()
    assert light_map(pickle.loads(dumps(night))).all()


def test_a_sheet_keeps_its_pivots_and_names_its_files_on_any_system(tmp_path):
    pygame.image.save(block(4), tmp_path / "a.png")
    frame = '{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "pivot": {"x": 0.25, "y": 1}}'
    atlas = tmp_path / "a.json"
    atlas.write_text('{"frames": {"walk_0": ' + frame + '}, "meta": {"image": "a.png"}}')
    saved = dumps(sheet := po.SpriteSheet.load(atlas))
    twin = pickle.loads(saved)
    assert (twin.pivots, twin.files, twin.animation_names) == ([(1, 4)], sheet.files, ["walk"])
    assert b"pathlib" not in saved
    for source in sheet[0], sheet.animation():
        assert pickle.loads(dumps(po.OutlinedSprite(art=source))).art_anchor == (1, 4)
