import itertools
import json
import time
from pathlib import Path

import pygame
import pytest

from pygame_outline import Outline, SpriteSheet, outlined
from pygame_outline.cli import packing
from pygame_outline.cli.main import main
from tests.cli.commands import refusal, snapshot
from tests.pictures import art, block, rows, same, smooth_disc
from tests.sheets.aseprite.aseprite_files import cel, file, layer, tag


@pytest.fixture(autouse=True)
def art_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pygame.image.save(art("rg bw"), "grid.png")
    first = [layer(), tag("go", 0, 1, 2, 3), tag("go", 1, 1), cel(0, "r")]
    Path("hero.ase").write_bytes(file((2, 1), first, [cel(0, "gb")]))


def assert_baked(source, baked, outline):
    assert (baked.names, baked.durations, baked.tags) == (
        source.names,
        source.durations,
        source.tags,
    )
    assert (baked.animation_names, baked.plays) == (source.animation_names, source.plays)
    assert all(same(b, outlined(s, outline)) for s, b in zip(source, baked, strict=True))


@pytest.mark.parametrize("page_side", [4096, 8])
def test_bake_reads_back_exactly(monkeypatch, page_side):
    monkeypatch.setattr(packing, "PAGE_SIDE", page_side)
    flags = "--color 1,2,3,200 --thickness 1.5 --shape round --offset -1 2 --no-holes"
    main(f"bake hero.ase -o out/deep {flags}".split())
    outline = Outline((1, 2, 3, 200), 1.5, shape="round", offset=(-1, 2), holes=False)
    assert_baked(SpriteSheet.load("hero.ase"), SpriteSheet.load("out/deep/hero.json"), outline)
    assert len(list(Path("out/deep").iterdir())) == (2 if page_side == 4096 else 4)


def test_a_baked_grid_is_a_grid_with_no_gutters(capsys):
    pygame.image.save(art("r.g.b ..... w...r"), "grid.png")
    main(
        ["bake", "grid.png", "--grid", "1x1", "--spacing", "1", "--colorkey", "white", "-o", "out"]
    )
    assert "grid of 3x3 cells" in capsys.readouterr().out
    picture = rows(pygame.image.load("out/grid.png")).split()
    assert (len(picture), picture[1], picture[4]) == (6, "oroogoobo", "......oro")
    assert len(SpriteSheet.load("out/grid.json")) == 6


def test_bake_real_files(corpus):
    for name in json.loads((corpus / "expected.json").read_text()):
        if "saturation" not in name and "tp_array" not in name:
            main(["bake", str(corpus / name), "-o", f"out/{name}"])
            baked = SpriteSheet.load(f"out/{name}/{Path(name).stem}.json")
            assert_baked(SpriteSheet.load(corpus / name), baked, Outline())


def test_frame_names_stay_text_and_nothing_is_written_outside():
    names = ["../../escape.png", '"},\n\\ é', "/etc/x"]
    frames = {
        name: {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100 / 3} for name in names
    }
    Path("grid.json").write_text(json.dumps({"frames": frames, "animations": {"a": names[::-1]}}))
    before = snapshot()
    main(["bake", "grid.json", "-o", "out"])
    assert snapshot().keys() - before.keys() == {
        Path("out"),
        Path("out/grid.png"),
        Path("out/grid.json"),
    }
    assert_baked(SpriteSheet.load("grid.json"), SpriteSheet.load("out/grid.json"), Outline())


def test_a_bake_replaces_its_own_files_and_removes_its_stale_pages(monkeypatch):
    def bake(page_side):
        monkeypatch.setattr(packing, "PAGE_SIDE", page_side)
        main(["bake", "hero.ase", "-o", "."])
        return sorted(path.name for path in Path().glob("hero*"))

    Path("hero-2.png").write_text("the artist's")
    assert bake(5) == [
        "hero-0.png",
        "hero-1.json",
        "hero-1.png",
        "hero-2.png",
        "hero.ase",
        "hero.json",
    ]
    assert bake(4096) == bake(4096) == ["hero-2.png", "hero.ase", "hero.json", "hero.png"]
    pygame.image.save(block(3), "hero.png")
    before = snapshot()
    with pytest.raises(SystemExit):
        bake(4096)
    assert snapshot() == before


@pytest.mark.parametrize("paged", [False, True])
def test_version_1_opens_whole_and_is_kept_as_it_has_no_checksums(paged, capsys):
    Path("out").mkdir()
    images = ["hero-0.png", "hero-1.png"] if paged else ["hero.png"] * 2
    for image in images:
        pygame.image.save(art("rg"), f"out/{image}")
    frames = [
        {"filename": f"imp {2 * x}", "frame": {"x": x, "y": 0, "w": 1, "h": 1}, "duration": 50}
        for x in range(2)
    ]
    meta = {"app": "pygame-outline", "frameTags": [{"name": "go", "from": 0, "to": 1}]}
    pages = [{"image": image, "frames": [each]} for image, each in zip(images, frames, strict=True)]
    document = {"textures": pages, "meta": meta}
    if not paged:
        document = {"frames": frames, "meta": meta | {"image": "hero.png"}}
    Path("out/hero.json").write_text(
        json.dumps(document | {"animations": {"back": ["imp 2", "imp 0"]}})
    )
    sheet = SpriteSheet.load("out/hero.json")
    played = {name: list(map(rows, sheet.animation(name).frames)) for name in sheet.tags}
    assert (played, sheet.durations) == ({"go": ["r", "g"], "back": ["g", "r"]}, [0.05] * 2)
    assert "hero.json is from an older bake" in refusal(capsys, "bake hero.ase -o out")


@pytest.mark.parametrize("page_side", [4096, 5])
def test_what_pixijs_and_phaser_read(monkeypatch, page_side):
    monkeypatch.setattr(packing, "PAGE_SIDE", page_side)
    frames = [
        {"filename": name, "frame": {"x": x, "y": 0, "w": 1, "h": 2}, "pivot": {"x": 1, "y": 0.5}}
        for name, x in [("run1", 0), ("run2", 1), ("same", 0), ("same", 1)]
    ]
    Path("grid.json").write_text(json.dumps({"frames": frames, "meta": {"scale": "0.5"}}))
    main(["bake", "grid.json", "-o", "out"])
    first = json.loads(Path("out/grid.json").read_text())
    linked = first["meta"].get("related_multi_packs", [])
    packs = [first, *(json.loads(Path("out", name).read_text()) for name in linked)]
    keys = ["run1", "run2", "same", "same (3)"]
    assert [key for pack in packs for key in pack["frames"]] == keys
    assert (first["animations"], first["meta"]["scale"]) == ({"run": ["run1", "run2"]}, 0.5)
    assert first["frames"]["run1"]["anchor"] == {"x": 2 / 3, "y": 0.5}
    assert all(Path("out", pack["meta"]["image"]).exists() for pack in packs)
    assert [f["filename"] for page in first["textures"] for f in page["frames"]] == keys
    assert first["textures"][0]["animations"] == {"run": ["run1", "run2"]}
    baked = SpriteSheet.load("out/grid.json")
    assert_baked(SpriteSheet.load("grid.json"), baked, Outline())
    assert (baked.pivots, baked.scale) == ([(2, 2)] * 4, 0.5)


def test_long_work_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(time, "monotonic", itertools.count(step=2).__next__)
    main(["bake", "hero.ase", "-o", "out"])
    assert "hero.ase: 1 of 2 frames" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("bake grid.png -o .", "grid.png is an input"),
        ("bake grid.png -o linked", "grid.png is an input"),
        ("bake atlas/grid.json -o .", "grid.png is an input"),
        ("bake . -o .", "is an input"),
        ("bake grid.png atlas/grid.json -o out", "would both write"),
        ("bake hero.ase missing.png -o out", "missing.png"),
        ("bake half.png -o out", "half.png"),
        ("bake hero.ase -o atlas", "hero.png is not as an earlier bake left it"),
        ("bake grid.png -o atlas", "grid.json is not as an earlier bake left it"),
        ("bake hero.ase -o out --layer hat", "no layer or group 'hat'"),
        ("bake hero.ase -o grid.png", "grid.png"),
        ("bake hero.ase -o out --color blak", "Did you mean 'black'"),
        ("bake hero.ase -o out --thickness -1", "thickness"),
        ("bake hero.ase -o out --thickness wide", "--thickness"),
        ("bake hero.ase -o out --margin 1", "--grid"),
        ("bake grid.png -o out --grid 3y3", "32x32"),
        ("bake atlas/big.png -o out --grid 1 --thickness 1000", "1 GiB"),
        ("bake hero.ase", "--output"),
        ("view missing.png", "missing.png"),
        ("", "required"),
    ],
)
def test_a_bad_command_is_one_line_and_changes_nothing(capfd, command, message):
    Path("atlas").mkdir()
    Path("linked").mkdir()
    Path("linked/grid.png").hardlink_to("grid.png")
    pygame.image.save(smooth_disc(20, 9), "atlas/big.png")
    pygame.image.save(block(1), "atlas/hero.png")
    atlas = {"frames": [{"frame": dict.fromkeys("xywh", 1)}], "meta": {"image": "../grid.png"}}
    Path("atlas/grid.json").write_text(json.dumps(atlas))
    if "half" in command:
        Path("half.png").write_bytes(Path("atlas/big.png").read_bytes()[:150])
    before = snapshot()
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    (line,) = capfd.readouterr().err.splitlines()
    assert stop.value.code
    assert message in line
    assert snapshot() == before


@pytest.mark.parametrize(
    ("flag", "shown"), [("--help", "pygame-outline view hero"), ("--version", "0.8.0")]
)
def test_help_and_version(capsys, flag, shown):
    with pytest.raises(SystemExit, match="0"):
        main([flag])
    assert shown in capsys.readouterr().out


@pytest.mark.parametrize("is_absolute", [False, True])
def test_a_pattern_that_the_shell_left_alone_is_expanded(is_absolute):
    (folder := Path("art [new]")).mkdir()
    for name in "b.png", "a [1].png", ".hidden.png", "c.bmp":
        pygame.image.save(block(2), folder / name)
    main(
        [
            "bake",
            str((folder.resolve() if is_absolute else folder) / "*.png"),
            "her?.ase",
            "-o",
            "out",
        ]
    )
    assert sorted(each.stem for each in Path("out").glob("*.json")) == ["a [1]", "b", "hero"]


@pytest.mark.parametrize(
    ("command", "message"), [("bake *.gif -o out", "*.gif"), ("view *.*", "*.* matches 2")]
)
def test_a_pattern_that_matches_nothing_or_too_much_is_named(capsys, command, message):
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    assert stop.value.code
    assert message in capsys.readouterr().err
