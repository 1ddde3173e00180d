"""Baking a sheet whose frames share Surfaces, as the held drawings of Adobe Animate do."""

import json
from pathlib import Path

import pygame
import pytest

from pygame_outline import Outline, SheetError, SpriteSheet, outlined
from pygame_outline.cli import packing
from tests.cli.commands import refusal, run
from tests.pictures import art, rows, same
from tests.sheets.animate_files import Entry, write

PICTURE = art("rgbw")
# Each symbol's frames, as places in the picture. The names sort into the order of the file.
SYMBOLS = {"(": [0, 0, 1], "0": [2, 0], "a1": [3, 3, 1, 0], "a2": [2]}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def export(folder, symbols=SYMBOLS):
    entries = [
        Entry(f"{symbol}{n:04}", (x, 0, 1, 1), pivot=None if n else (1, 1))
        for symbol, places in symbols.items()
        for n, x in enumerate(places)
    ]
    Path(folder).mkdir()
    return write(Path(folder), PICTURE, entries)


@pytest.mark.parametrize("sort_keys", [False, True])
@pytest.mark.parametrize("page_side", [4096, 5])
def test_a_bake_reads_back_with_the_same_frames_and_animations(monkeypatch, page_side, sort_keys):
    monkeypatch.setattr(packing, "PAGE_SIDE", page_side)
    source = SpriteSheet.load(export("art"))
    run("bake art/hero.xml -o out")
    for path in Path("out").glob("*.json"):
        path.write_text(json.dumps(json.loads(path.read_text()), sort_keys=sort_keys))
    baked = SpriteSheet.load("out/hero.json")
    assert (baked.names, baked.pivots, baked.tags) == (source.names, [(2, 2)] * 10, {})
    assert all(same(b, outlined(s, Outline())) for s, b in zip(source, baked, strict=True))
    assert len(set(baked)) == 4
    played = {
        name: "".join(rows(frame)[5] for frame in baked.animation(name).frames)
        for name in baked.animation_names
    }
    assert played == {"(": "rrg", "0": "br", "a1": "wwgr", "a2": "b"}
    run("bake art/hero.xml -o out --color red")
    assert SpriteSheet.load("out/hero.json")[0].get_at((0, 1)) == (255, 0, 0, 255)


@pytest.mark.parametrize("page_side", [4096, 5])
def test_other_engines_get_every_frame_under_its_own_name(monkeypatch, page_side):
    monkeypatch.setattr(packing, "PAGE_SIDE", page_side)
    export("art")
    run("bake art/hero.xml -o out")
    textures = json.loads(Path("out/hero.json").read_text())["textures"]
    shown = {
        record["filename"]: rows(picture.subsurface([record["frame"][key] for key in "xywh"]))[5]
        for page in textures
        for picture in [pygame.image.load(f"out/{page['image']}")]
        for record in page["frames"]
    }
    for symbol, places in SYMBOLS.items():
        names = [f"{symbol}{n:04}" for n in range(len(places))]
        assert textures[0]["animations"][symbol] == names
        assert [shown[name] for name in names] == ["rgbw"[x] for x in places]


def test_a_held_drawing_is_stored_once_and_counts_to_the_limit_once():
    write(Path(), PICTURE, [Entry(f"a{n:04}", (0, 0, 1, 1), size=(1000, 1000)) for n in range(300)])
    run("bake hero.xml -o out")
    assert pygame.image.load("out/hero.png").size == (1002, 1002)
    baked = SpriteSheet.load("out/hero.json")
    assert (len(baked.animation("a")), len(set(baked))) == (300, 1)


def test_the_same_drawings_held_differently_are_another_source(capsys):
    export("a", {"walk": [0, 1, 0]})
    export("b", {"walk": [0, 1, 1]})
    run("bake a/hero.xml -o out")
    assert "another file" in refusal(capsys, "bake b/hero.xml -o out")


@pytest.mark.parametrize("frames", [[], [0, 10], [-1], ["first"], [[0]]])
def test_a_baked_animation_with_a_frame_that_is_not_there_is_refused(frames):
    export("art")
    run("bake art/hero.xml -o out")
    document = json.loads((path := Path("out/hero.json")).read_text())
    document["meta"]["frameRuns"][2]["frames"] = frames
    path.write_text(json.dumps(document))
    with pytest.raises(SheetError, match=r"hero\.json.*animation 'a1' are not among .* 10"):
        SpriteSheet.load(path)
