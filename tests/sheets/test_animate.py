"""Sparrow XML, as Adobe Animate writes it."""

import json
import pickle

import pygame
import pytest

from pygame_outline import OutlinedSprite, SheetError, SpriteSheet
from tests.pickles.saved_game import dumps
from tests.pictures import art, drawn, rows

PICTURE = art("rg...... b#...... ........")


@pytest.fixture
def load(tmp_path):
    def load(*frames, image="hero.png"):
        pygame.image.save(PICTURE, tmp_path / image)
        lines = [f'<SubTexture x="0" y="0" {frame}/>' for frame in frames]
        text = f'<TextureAtlas imagePath="{image}">{"".join(lines)}</TextureAtlas>'
        (tmp_path / "atlas.xml").write_text(text)
        return SpriteSheet.load(tmp_path / "atlas.xml")

    return load


def named(*names):
    return [f'name="{name}" width="2" height="2"' for name in names]


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("anchor", [None, "midbottom"])
@pytest.mark.parametrize(
    "larger", ['width="8" height="3"', 'width="2" height="2" frameWidth="16" frameHeight="9"']
)
def test_a_figure_stays_in_one_place_in_frames_of_different_sizes(load, larger, anchor, flip):
    sheet = load('name="run0000" width="4" height="2"', f'name="run0001" {larger}')
    sprite = OutlinedSprite(
        art=sheet.animation("run"), anchor=anchor, art_flip_x=flip, art_position=(30, 30)
    )
    first = drawn(sprite)
    sprite.update(0.1)
    assert sprite.art is sheet[1]
    assert (drawn(sprite) == first).all()


def test_only_the_frames_of_one_symbol_grow(load):
    wide = [f'name="{name}" width="3" height="2"' for name in ("a10001", "b1.png", "c1")]
    sheet = load(*named("a10000", "a20000", "b0.png", "c0"), *wide)
    assert [frame.width for frame in sheet] == [3, 2, 2, 2, 3, 3, 3]
    assert rows(sheet[0]) == "rg. b#."


def test_other_xml_is_left_as_it_is(load, tmp_path):
    icons = load(*named("icon_1024"), 'name="icon_2048" width="3" height="3"')
    sprites = [f'<sprite n="run_1000{n}" x="0" y="0" w="{n}" h="1"/>' for n in (1, 2)]
    (tmp_path / "hero.xml").write_text(f"<TextureAtlas>{''.join(sprites)}</TextureAtlas>")
    generic = SpriteSheet.load(tmp_path / "hero.xml")
    assert [frame.width for frame in (*icons, *generic.animation("run").frames)] == [2, 3, 1, 2]


def test_a_flipped_frame_grows_at_its_right_too(load):
    flipped = 'name="a0000" width="2" height="2" flipX="true" pivotX="0.5" pivotY="1"'
    sheet = load(flipped, 'name="a0001" width="3" height="3"')
    assert (rows(sheet[0]), sheet.pivots[0]) == ("gr. #b. ...", (1.5, 1))


def test_the_number_is_the_last_four_digits(load):
    names = "attack10001", "attack10000", "attack20000", "idle0000", "pad00001", "pad00000"
    frames = named(*names)
    frames[0] += ' pivotX="1" pivotY="2"'
    sheet = load(*frames)
    for each in sheet, pickle.loads(dumps(sheet)):
        assert each.animation_names == ["attack1", "attack2", "idle", "pad"]
        assert each.animation("attack1").frames == (each[1], each[0])
        assert each.pivots[:3] == [(1, 2), (1, 2), None]


@pytest.mark.parametrize(("app", "runs"), [("Adobe Animate", ["a1", "a2"]), ("other", ["a"])])
def test_so_it_is_in_animates_json(tmp_path, app, runs):
    pygame.image.save(PICTURE, tmp_path / "a.png")
    frames = {name: {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}} for name in ("a10000", "a20000")}
    (tmp_path / "a.json").write_text(json.dumps({"frames": frames, "meta": {"app": app}}))
    assert SpriteSheet.load(tmp_path / "a.json").animation_names == runs


def test_names_may_hold_raw_or_escaped_signs(load):
    names = "<3 & R&D;0000", "a &amp; b &lt; &#233;&#xE9;0000", "it's > &0000"
    sheet = load(*named(*names), image="R&D.png")
    assert sheet.animation_names == ["<3 & R&D;", "a & b < éé", "it's > &"]


def test_the_first_version_writes_w_and_h(load):
    assert rows(load('name="a0000" w="2" h="1"')[0]) == "rg"


@pytest.mark.parametrize("name", ["tiles.tsx", "level.tmx", "tiles.xml"])
def test_a_file_from_tiled_is_named_with_what_to_do(tmp_path, name):
    tileset = '<tileset name="t" tilewidth="8" tileheight="8"><image source="t.png"/></tileset>'
    text = f"<map>{tileset}</map>" if name == "level.tmx" else tileset
    (tmp_path / name).write_text('<?xml version="1.0" encoding="UTF-8"?>\n' + text)
    for read in SpriteSheet.load, lambda path: SpriteSheet.grid(path, 8):
        with pytest.raises(SheetError, match=r"Tiled.*SpriteSheet\.grid"):
            read(tmp_path / name)
