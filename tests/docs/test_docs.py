"""Every snippet in the docs runs."""

import copyreg
import inspect
import io
import itertools
import pickle
import re
import runpy
import shlex
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from PIL import Image

import pygame_outline
from pygame_outline import OutlinedSprite
from pygame_outline.cli.main import main
from tests.docs.snippets import PAGES, ROOT, blocks, snippet_with
from tests.pictures import art, block, drawn, raw, rows
from tests.sheets.aseprite.aseprite_files import cel, file, layer, tag


@pytest.fixture(autouse=True)
def a_games_folder(tmp_path, monkeypatch):
    """The files that snippets load, and a player who closes each window after three ticks."""
    shutil.copytree(ROOT / "assets", tmp_path / "assets")
    monkeypatch.chdir(tmp_path)
    for name in ("hero.png", "hero_normals.png"):
        pygame.image.save(block(192, 32), name)
    for name in ("coin.png", "panes.png"):
        pygame.image.save(block(16), name)
    Path("hero.aseprite").write_bytes(file((1, 1), [layer(), tag("walk", 0, 1), cel(0, "r")], []))
    events = itertools.cycle([[], [], [], [pygame.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", events.__next__)
    yield
    copyreg.dispatch_table.pop(pygame.Surface, None)  # which a snippet registers
    pygame.display.quit()


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_snippets_run(page):
    names = {}
    if page.name != "README.md":  # the manual's pages take these as given
        names = {name: getattr(pygame_outline, name) for name in pygame_outline.__all__}
        names |= {"pygame": pygame, "screen": pygame.display.set_mode((640, 360))}
        names["__file__"] = str(Path("game.py").resolve())
        names["sprite"] = OutlinedSprite(art=block(8))
    for snippet in blocks(page, "python"):
        exec(compile(snippet, page.name, "exec"), names)
    assert pygame.display.get_surface().size == (640, 360)


def test_the_readmes_sprite_has_corners_while_space_is_held(monkeypatch):
    counts = []
    for is_held in False, True:
        monkeypatch.setattr(pygame.key, "get_pressed", lambda down=is_held: {pygame.K_SPACE: down})
        exec(blocks(ROOT / "README.md", "python")[0], names := {})
        names["hero"].art_index = 0
        counts.append((raw(names["hero"].image) == 255).all(2).sum())
    assert counts[1] > counts[0] + 20 * 8 * 8


def test_the_readmes_sprite_is_lit_until_it_is_told_not_to_be():
    first, second = blocks(ROOT / "README.md", "python")
    exec(first + second, names := {})
    hero = names["hero"]
    assert raw(hero.image)[..., :3].max((0, 1)).tolist() == [255] * 3
    hero.lit = True
    assert 51 < raw(hero.image)[..., 2].max() < 255


def test_the_readmes_lines_for_windows_do_what_the_others_do():
    others = [each for each in blocks(ROOT / "README.md", "sh") if "venv" in each]
    for_windows = [
        each.replace("python3", "py")
        .replace(" &&", ";")
        .replace(".venv/bin/", ".\\.venv\\Scripts\\")
        for each in others
    ]
    assert len(for_windows) == 2
    assert blocks(ROOT / "README.md", "powershell") == for_windows


def test_a_shipped_game_finds_its_art_from_another_folder(monkeypatch):
    names = vars(pygame_outline) | {"__file__": str(Path("game.py").resolve())}
    monkeypatch.chdir(ROOT / "docs")
    exec(snippet_with("ASSETS = "), names)
    assert len(names["sheet"]) == 12


def test_the_recipe_for_saving_art_keeps_its_colour_key_and_its_alpha():
    exec(snippet_with("copyreg.pickle"), {"pygame": pygame})
    picture = pygame.image.frombytes(bytes([255, 0, 0, 0, 0, 255]), (2, 1), "RGB")
    picture.set_colorkey("blue")
    for opacity in 0, 100, 255:
        picture.set_alpha(opacity)
        sprite = OutlinedSprite(art=picture)
        twin = pickle.loads(pickle.dumps(sprite))
        assert (rows(twin.image), twin.image.get_alpha()) == (".o.. oro. .o..", opacity)


def test_commands_run():
    lines = [line for page in PAGES for text in blocks(page, "sh") for line in text.splitlines()]
    for line in lines:
        if line.startswith("pygame-outline "):
            main(shlex.split(line)[1:])
    assert len(pygame_outline.SpriteSheet.load("outlined/hero.json")) == 2


def test_the_pygame_zero_snippet_draws_an_actor():
    blits, hero = [], SimpleNamespace(image="hero", topleft=(5.0, 7.0))
    screen = SimpleNamespace(clear=blits.clear, blit=lambda *arguments: blits.append(arguments))
    names = {"screen": screen, "hero": hero, "images": SimpleNamespace(load={"hero": block(1)}.get)}
    exec(snippet_with("images.load"), names)
    names["draw"]()
    assert [(rows(image), place) for image, place in blits] == [(".w. w#w .w.", (4, 6))]


def test_the_gallery_shows_what_its_code_draws():
    drawn = dict(runpy.run_path(str(ROOT / "docs/draw_pictures.py"))["gallery"]())
    assert len(drawn) > 20
    for name, picture in drawn.items():
        # Only the pixel art: the smooth art depends on the version of Pillow.
        stored = raw(pygame.image.load(ROOT / "docs" / name))
        assert np.abs(raw(picture) - stored)[:, :170, :3].max() <= 2, name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_reference_has_every_public_name():
    text = (ROOT / "docs/reference.md").read_text("utf-8")
    own = set(dir(pygame_outline.OutlinedSprite)) - set(dir(pygame.sprite.Sprite))
    names = [*pygame_outline.__all__, *(name for name in own if name[0] != "_")]
    assert [name for name in names if not re.search(rf"`{name}\b", text)] == []


PUBLIC = [getattr(pygame_outline, name) for name in pygame_outline.__all__]


@pytest.mark.parametrize(
    "kind", [each for each in PUBLIC if "Light" in getattr(each, "__name__", "")]
)
def test_the_references_lights_have_every_setting(kind):
    text = (ROOT / "docs/reference.md").read_text("utf-8")
    section = re.search("^## Lights$(.*?)^## ", text, re.DOTALL | re.MULTILINE)[1]
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", section, re.MULTILINE))
    signature = re.search(rf"`{kind.__name__}\((.*?)\)`", section)
    told = set(re.findall(r"\w+", first_cells + " " + (signature[1] if signature else "")))
    settings = inspect.getmembers(kind, lambda member: isinstance(member, property))
    assert {name for name, _ in settings if name[0] != "_"} <= told


def awkward_surfaces():
    keyed = art("#rg. w#r.")
    keyed.set_at((0, 0), (200, 100, 50, 128))
    keyed.set_colorkey("red")
    yield from (keyed, keyed.subsurface(1, 0, 3, 2), block(0, 12), block(0))
    for mode in "RGB", "P":
        picture = Image.frombytes("RGBA", (4, 2), raw(keyed.copy()).astype(np.uint8).tobytes())
        picture.putpixel((0, 0), (200, 100, 50, 128))
        picture.convert(mode).save(file := io.BytesIO(), "PNG")
        yield pygame.image.load(io.BytesIO(file.getvalue()))


@pytest.mark.parametrize("surface", list(awkward_surfaces()))
def test_the_recipe_for_saving_art_loses_nothing(surface):
    exec(snippet_with("copyreg.pickle"), {"pygame": pygame})
    loaded = pickle.loads(pickle.dumps(surface))
    assert loaded.size == surface.size
    before, after = (drawn(OutlinedSprite(art=each)) for each in (surface, loaded))
    assert np.array_equal(before, after)
