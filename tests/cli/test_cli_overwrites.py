"""A bake replaces its own work and nothing else, whatever goes wrong."""

import io
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest

from pygame_outline import SpriteSheet
from pygame_outline.cli import ownership, packing
from pygame_outline.cli.main import main
from tests.cli.commands import refusal, run, snapshot
from tests.pictures import art, random_art, rows
from tests.sheets.aseprite.aseprite_files import cel, file, layer, tag

RED = (255, 0, 0, 255)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "game").mkdir()
    monkeypatch.chdir(tmp_path / "game")
    frames = [[cel(0, letter)] for letter in "gbwgbwgbwgb"]
    Path("hero.ase").write_bytes(file((1, 1), [layer(), tag("go", 1, 3), cel(0, "r")], *frames))
    for folder, letter in [("a", "r"), ("b", "b")]:
        Path(folder).mkdir()
        pygame.image.save(art(letter), f"{folder}/idle.png")


def edit(path, change):
    document = json.loads(Path(path).read_text())
    change(document)
    Path(path).write_text(json.dumps(document))


def without_newer_fields(document):
    """A one-page bake as release 0.2.0 writes it."""
    del document["textures"], document["meta"]["source"], document["meta"]["checksum"]


def outline_color(atlas):
    frame = SpriteSheet.load(atlas)[0]
    return frame.get_at((0, frame.height // 2))


EDITS = {
    "key": lambda document: document.update(hitboxes=[1, 2]),
    "key in a frame": lambda document: document["frames"]["hero 1"].update(hurts=True),
    "duration": lambda document: document["frames"]["hero 1"].update(duration=77),
    "tag": lambda document: document["meta"]["frameTags"][0].update(to=2),
}


@pytest.mark.parametrize("older", [False, True])
@pytest.mark.parametrize("name", EDITS)
def test_an_edited_json_is_kept(capsys, name, older):
    run("bake hero.ase -o out")
    if older:
        edit("out/hero.json", without_newer_fields)
    edit("out/hero.json", EDITS[name])
    reason = "is from an older bake" if older else "was edited"
    assert f"hero.json {reason}" in refusal(capsys, "bake hero.ase -o out")


def test_an_edited_json_of_a_later_page_is_kept(monkeypatch, capsys):
    monkeypatch.setattr(packing, "PAGE_SIDE", 8)
    run("bake hero.ase -o out")
    edit("out/hero-1.json", EDITS["key"])
    assert "hero-1.json is not as an earlier" in refusal(capsys, "bake hero.ase -o out")


def test_an_unedited_bake_with_no_checksum_of_its_own_is_replaced():
    run("bake hero.ase -o out --thickness 3")
    edit("out/hero.json", without_newer_fields)
    run("bake hero.ase -o out --color red")
    assert outline_color("out/hero.json") == RED


def test_a_real_version_2_is_replaced_and_version_1_is_kept(corpus, capsys):
    shutil.copy(corpus / "aseprite/beetle.aseprite", ".")
    shutil.copytree(corpus / "baked", "baked", copy_function=shutil.copyfile)
    assert "older bake" in refusal(capsys, "bake beetle.aseprite -o baked/v1")
    for version in "v2", "v2_checksum", "v2_caseless":
        run(f"bake beetle.aseprite -o baked/{version} --thickness 2")
        assert SpriteSheet.load(f"baked/{version}/beetle.json")[0].size == (68, 68)


@pytest.mark.parametrize("page_side", [4096, 8])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_reformatted_json_loads_the_same_and_is_replaced(monkeypatch, encoding, page_side):
    monkeypatch.setattr(packing, "PAGE_SIDE", page_side)
    run("bake hero.ase -o out")
    for path in Path("out").glob("*.json"):
        document = json.loads(path.read_text(), parse_int=float)
        path.write_text(json.dumps(document, indent=2, sort_keys=True), encoding, newline="\r\n")
    sheet = SpriteSheet.load("out/hero.json")
    assert "".join(rows(frame)[5] for frame in sheet) == "rgbwgbwgbwgb"
    run("bake hero.ase -o out --color red")
    assert outline_color("out/hero.json") == RED


def test_another_source_of_the_same_name_is_refused(capsys, monkeypatch):
    run("bake a/idle.png -o out")
    assert "idle.json was baked from another file" in refusal(capsys, "bake b/idle.png -o out")
    out = Path("out").resolve()
    monkeypatch.chdir("a")
    main(["bake", "idle.png", "-o", str(out)])
    monkeypatch.chdir("../b")
    assert "another file" in refusal(capsys, "bake idle.png -o ../out")


def test_an_edited_source_bakes_again_from_another_folder_after_the_project_moves(
    tmp_path, monkeypatch
):
    run("bake a/idle.png -o out")
    monkeypatch.chdir(tmp_path)
    Path("deep").mkdir()
    Path("game").rename("deep/renamed")
    pygame.image.save(art("g"), "deep/renamed/a/idle.png")
    main(["bake", str(tmp_path / "deep/renamed/a/idle.png"), "-o", "deep/renamed/b/../out"])
    assert rows(SpriteSheet.load("deep/renamed/out/idle.json")[0]) == ".o. ogo .o."


def test_a_source_that_moved_alone_bakes_again():
    run("bake a/idle.png -o out")
    Path("a").rename("art")
    run("bake art/idle.png -o out --color red")
    assert outline_color("out/idle.json") == RED


def test_the_json_names_no_folder():
    Path("a").rename("alice")
    main(["bake", str(Path("alice/idle.png").resolve()), "-o", "../out"])
    text = Path("../out/idle.json").read_text()
    assert [word for word in ("alice", "..", "/") if word in text] == []


def test_a_name_that_the_output_cannot_encode_stops_nothing(monkeypatch):
    shutil.copy("a/idle.png", "герой.png")
    monkeypatch.setattr(sys, "stdout", stdout := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    run("bake герой.png hero.ase -o out")
    assert {path.name for path in Path("out").glob("*.json")} == {"герой.json", "hero.json"}
    stdout.seek(0)
    assert r"\u0433\u0435\u0440\u043e\u0439.json" in stdout.read()


def test_no_folder_is_made_owner_only_as_its_files_would_be_on_windows(monkeypatch):
    modes, real = set(), os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.add(mode) or real(path, mode))
    run("bake hero.ase -o out")
    assert modes == {0o777}


def test_a_full_disk_leaves_the_old_output_whole(capsys):
    resource = pytest.importorskip("resource")
    pygame.image.save(random_art(np.random.default_rng(4), most=90), "noise.png")
    main(["bake", "noise.png", "-o", "out"])
    before, limits = snapshot(), resource.getrlimit(resource.RLIMIT_FSIZE)
    for size in (100, Path("out/noise.png").stat().st_size - 200):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
        try:
            with pytest.raises(SystemExit, match="1"):
                main(["bake", "noise.png", "-o", "out", "--color", "red"])
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert "can't write" in capsys.readouterr().err
        assert snapshot() == before


def break_renames(monkeypatch, failing, error, after_renaming=False):
    real, calls = Path.replace, itertools.count()

    def replace(source, target):
        fails = next(calls) in failing
        if after_renaming or not fails:
            real(source, target)
        if fails:
            raise error

    monkeypatch.setattr(Path, "replace", replace)


@pytest.mark.parametrize("failing", range(4))
@pytest.mark.parametrize(
    ("error", "after_renaming"),
    [(PermissionError, False), (KeyboardInterrupt, False), (KeyboardInterrupt, True)],
)
def test_a_failure_at_any_rename_puts_the_old_files_back(
    monkeypatch, failing, error, after_renaming
):
    run("bake hero.ase -o out")
    before = snapshot()
    break_renames(monkeypatch, [failing], error, after_renaming)
    with pytest.raises(SystemExit):
        run("bake hero.ase -o out --color red")
    assert snapshot() == before


@pytest.mark.parametrize("error", [PermissionError, KeyboardInterrupt])
def test_old_files_that_cannot_be_put_back_are_not_deleted(monkeypatch, capsys, error):
    run("bake hero.ase -o out")
    before = {path.name: path.read_bytes() for path in Path("out").iterdir()}
    break_renames(monkeypatch, [2, 3], error)
    with pytest.raises(SystemExit):
        run("bake hero.ase -o out --color red")
    (kept,) = Path("out").glob(".baking-*/old")
    assert {path.name: path.read_bytes() for path in kept.iterdir()} == before
    assert (str(kept) in capsys.readouterr().err) == (error is PermissionError)


def test_a_drive_that_numbers_no_file_bakes_and_still_guards_the_inputs(monkeypatch, capsys):
    real = Path.stat

    def stat(path, **options):
        mode, _, *rest = real(path, **options)
        return os.stat_result((mode, 0, *rest))

    monkeypatch.setattr(Path, "stat", stat)
    run("bake a/idle.png -o out")
    run("bake a/idle.png -o out --color red")
    assert outline_color("out/idle.json") == RED
    assert "idle.png is an input" in refusal(capsys, "bake a/idle.png -o b/../a")
    assert "a is an input" in refusal(capsys, "bake a -o b/../a")


def ignore_case(*names):
    """Give each file a second name in lower case, as it has on macOS and Windows."""
    for name in names:
        if not Path(name.lower()).exists():
            Path(name.lower()).hardlink_to(name)


def test_a_name_typed_in_another_letter_case_bakes_again(capsys):
    Path("hero.ase").rename("Hero.ase")
    run("bake Hero.ase -o out")
    ignore_case("Hero.ase", "out/Hero.json", "out/Hero.png")
    picture = Path("out/hero.png").read_bytes()
    Path("out/hero.png").write_bytes(picture + b"an edit")
    assert "hero.png is not as an earlier" in refusal(capsys, "bake hero.ase -o out")
    Path("out/hero.png").write_bytes(picture)
    run("bake hero.ase -o out --color red")
    assert outline_color("out/hero.json") == RED


def test_a_bake_that_has_only_the_exact_path_bakes_again_after_the_art_changes():
    def as_release_0_3_writes_it(document):
        marks = {key: document["meta"]["source"][key] for key in ("path", "art")}
        document.update(json.loads(ownership.stamped(document, marks)))
        assert marks["path"] == ownership.checksum(b'"../Art/idle.png"')

    Path("a").rename("Art")
    run("bake Art/idle.png -o out")
    edit("out/idle.json", as_release_0_3_writes_it)
    pygame.image.save(art("g"), "Art/idle.png")
    run("bake Art/idle.png -o out")
    assert rows(SpriteSheet.load("out/idle.json")[0]) == ".o. ogo .o."


def test_where_case_matters_another_spelling_is_another_source(capsys):
    Path("a").rename("Art")
    if Path("art").exists():
        pytest.skip("this drive ignores letter case")
    Path("b").rename("art")
    run("bake Art/idle.png -o out")
    assert "baked from another file" in refusal(capsys, "bake art/idle.png -o out")
    pygame.image.save(art("g"), "Art/idle.png")
    run("bake Art/idle.png -o out")
    assert rows(SpriteSheet.load("out/idle.json")[0]) == ".o. ogo .o."


def test_where_case_does_not_matter_edited_art_bakes_again_under_another_spelling():
    Path("a").rename("Art")
    for spelling in "art/idle.png", "art/IDLE.PNG":  # as such a drive would find it
        if not Path(spelling).exists():
            Path(spelling).parent.mkdir(exist_ok=True)
            Path(spelling).hardlink_to("Art/idle.png")
    run("bake Art/idle.png -o out")
    pygame.image.save(art("g"), "Art/idle.png")
    run("bake art/idle.png -o out")
    assert rows(SpriteSheet.load("out/idle.json")[0]) == ".o. ogo .o."


ENDED_WHILE_WRITING = """
import os, shutil, signal, sys
from pygame_outline.cli.main import main
number, handler, rmtree = getattr(signal, sys.argv[1]), getattr(signal, sys.argv[2]), shutil.rmtree
signal.signal(number, handler)
os.fsync = lambda file: signal.raise_signal(number)
shutil.rmtree = lambda *a, **k: signal.raise_signal(number) or rmtree(*a, **k)  # and it comes again
main("bake hero.ase -o out --color red".split())
"""


def bake_with_a_signal(name, handler):
    if not hasattr(signal, name):
        pytest.skip(f"this system has no {name}")
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, "-c", ENDED_WHILE_WRITING, name, handler]
    return subprocess.run(command, env=environment).returncode


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_leaves_the_old_files_and_nothing_else(name, status):
    handler = signal.getsignal(signal.SIGTERM)
    run("bake hero.ase -o out")
    assert signal.getsignal(signal.SIGTERM) == handler
    before = snapshot()
    assert bake_with_a_signal(name, "SIG_DFL") == status
    assert snapshot() == before


def test_under_nohup_a_bake_outlives_its_terminal():
    assert bake_with_a_signal("SIGHUP", "SIG_IGN") == 0
    assert outline_color("out/hero.json") == RED


def test_a_failure_keeps_the_new_files_of_earlier_inputs_and_the_old_of_the_rest(monkeypatch):
    shutil.copy("b/idle.png", "last.png")
    run("bake hero.ase a/idle.png last.png -o out --color white")
    break_renames(monkeypatch, [6], PermissionError)  # each input takes four
    with pytest.raises(SystemExit, match="1"):
        run("bake hero.ase a/idle.png last.png -o out --color red")
    colors = [outline_color(f"out/{name}.json") for name in ("hero", "idle", "last")]
    assert colors == [RED, pygame.Color("white"), pygame.Color("white")]
