import itertools
import json
import time
from pathlib import Path

import pygame
import pytest

from pygame_outline import Outline, SpriteSheet, outlined
from pygame_outline.cli import bake
from pygame_outline.cli.main import main
from pygame_outline.cli.view import Viewer
from tests.pictures import art, block, raw, rows, same, smooth_disc
from tests.sheets.aseprite_files import cel, file, layer, tag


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
    assert baked.animation_names == source.animation_names
    assert all(same(b, outlined(s, outline)) for s, b in zip(source, baked, strict=True))


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize("page_side", [4096, 8])
def test_bake_reads_back_exactly(monkeypatch, page_side):
    monkeypatch.setattr(bake, "PAGE_SIDE", page_side)
    flags = "--color 1,2,3,200 --thickness 1.5 --shape round --offset -1 2 --no-holes"
    main(f"bake hero.ase -o out/deep {flags}".split())
    outline = Outline((1, 2, 3, 200), 1.5, shape="round", offset=(-1, 2), holes=False)
    assert_baked(SpriteSheet.load("hero.ase"), SpriteSheet.load("out/deep/hero.json"), outline)
    assert len(list(Path("out/deep").iterdir())) == (2 if page_side == 4096 else 3)


def test_bake_a_grid():
    main(["bake", "grid.png", "--grid", "1x1", "--colorkey", "white", "-o", "out"])
    sheet = SpriteSheet.load("out/grid.json")
    assert [rows(frame).split()[1] for frame in sheet] == ["oro", "ogo", "obo", "..."]


def test_bake_real_files(corpus):
    for name in json.loads((corpus / "expected.json").read_text()):
        if "saturation" not in name and "tp_array" not in name:
            main(["bake", str(corpus / name), "-o", "out"])
            baked = SpriteSheet.load(f"out/{Path(name).stem}.json")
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


def test_a_failure_leaves_the_old_output_whole(monkeypatch):
    main(["bake", "hero.ase", "-o", "out"])
    before = snapshot()

    def full_disk(*args):
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_text", full_disk)
    with pytest.raises(SystemExit):
        main(["bake", "hero.ase", "-o", "out", "--color", "red"])
    assert snapshot() == before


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
    ("flag", "shown"), [("--help", "pygame-outline view hero"), ("--version", "0.1.0")]
)
def test_help_and_version(capsys, flag, shown):
    with pytest.raises(SystemExit, match="0"):
        main([flag])
    assert shown in capsys.readouterr().out


def test_view_prints_the_outline_on_screen(monkeypatch, capsys):
    keys = [
        pygame.K_s,
        pygame.K_c,
        pygame.K_EQUALS,
        pygame.K_k,
        pygame.K_l,
        pygame.K_b,
        pygame.K_RIGHT,
        pygame.K_ESCAPE,
    ]
    batches = ([pygame.Event(pygame.KEYDOWN, key=key)] for key in keys)
    monkeypatch.setattr(pygame.event, "get", batches.__next__)
    main(["view", "hero.ase"])
    assert (
        capsys.readouterr().out.splitlines()[-1]
        == "Outline('white', 2, corners=True, shape='cross')"
    )


def test_view_reloads_and_survives_a_half_written_file():
    path, window = Path("grid.png"), pygame.Surface((300, 300))
    viewer = Viewer(path, SpriteSheet.load, Outline())

    def middle():
        viewer.update(0.3)
        viewer.draw(window, (0, 0))
        return raw(window)[130, 145, :3].tolist(), bool(viewer.problem)

    assert middle() == ([255, 0, 0], False)
    path.write_bytes(path.read_bytes()[:40])
    assert middle() == ([255, 0, 0], True)
    path.unlink()
    assert middle() == ([255, 0, 0], True)
    pygame.image.save(block(900, color="blue"), path)
    color, problem = middle()
    assert (color[2] > 250, problem) == (True, False)
