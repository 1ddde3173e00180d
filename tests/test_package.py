import ast
import dataclasses
import graphlib
import inspect
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import pygame_outline
from pygame_outline.outlines import sampling
from pygame_outline.sprites.setting_values import SettingValues
from pygame_outline.sprites.settings import SpriteSettings
from tests.pictures import art, rows
from tests.random_world import ASSIGNABLE
from tests.type_checking import ONLY_THE_GAME

ROOT = Path(__file__).parents[1]
USERS_GAME = """
import pygame
from pygame_outline import Adjust, Animation, Lighting, Outline, OutlinedSprite, PointLight
from pygame_outline import OutlinedGroup, Recolor, SpriteSheet, styles, with_outline

class Hero(OutlinedSprite):
    def __init__(self, group: pygame.sprite.Group["Hero"]) -> None:
        sheet = SpriteSheet.grid("hero.png", (32, 32))
        light = PointLight((0, 0), 9)
        super().__init__(group, art=sheet.animation(range(6)), lighting=Lighting("red", [light]))
        light.position, light.color = self.art_rect.center, "gold"
        light.position.x += light.radius
        self.art = sheet[0]
        self.art_rect = self.art.get_rect()

    def update(self, dt: float) -> None:
        super().update(dt)
        self.rect.x += 1
        self.art_rect.x += 40 * dt
        self.outline = [Outline("white", self.image.get_width())]
        self.outline_color = "red"
        self.art_zoom, self.art_effects = (2, 1), [Adjust(hue=90), lambda art: art]
        self.art_flash, self.art_footprint = (255, 255, 255, 90), (4, 28, 24, 4)

picture = pygame.Surface((8, 8))

class Coin(OutlinedSprite):
    art = picture
    outline = Outline("red", shape="round", edges=("top", "left"))
    art_zoom = 2
    art_tint = "gold"
    art_anchor = "midbottom"
    art_effects = Recolor({"red": "blue"})
    corners = True
    outline_thickness = 2

class Bat(OutlinedSprite):
    art = Animation([picture])
    outline = [Outline(), styles.GLOW]
    outline_color = "red"

    def update(self, dt: float) -> None:
        super().update(dt)
        self.art_rotation += 90 * dt

class Scene(OutlinedGroup[Coin], pygame.sprite.LayeredUpdates[Coin]): ...

coins = OutlinedGroup[Coin](Coin(art_zoom=2, art_anchor="midtop"), merge=True)
anything: OutlinedGroup = OutlinedGroup()
first: Coin = coins.sprites()[0]
coin = OutlinedSprite(art=[picture], outline=None, anchor=(1, 2))
picture.blit(*with_outline(coin.art, (0, 0), Outline(), area=(0, 0, 4, 4)))
"""
MISTAKES = [
    'Outline(shape="rond")',
    'Outline(side="in")',
    'coin.art_zoom = "big"',
    "zoom: str = coin.art_zoom",
    'coin.art = "coin.png"',
    'coin.outline = "red"',
    "coin.art_effects = 3",
    "coins.add(Bat())",
    "Coin(zoom=2)",
    'Coin(art_zoom="big")',
    'PointLight((0, 0), 9).radius = "far"',
]


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, cwd=ROOT)


def imports_in(folder):
    for path in (ROOT / folder).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((alias.name, None) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (("." * node.level + (node.module or ""), a.name) for a in node.names)


def test_nothing_is_started_by_importing_or_using_it():
    use = "po.OutlinedSprite(art=pygame.Surface((2, 2), 0, 8), lighting=po.Lighting('red')).image"
    state = "pygame.get_init(), pygame.display.get_init(), 'PIL' in sys.modules"
    result = python("-c", f"import sys, pygame, pygame_outline as po; {use}; print({state})")
    assert result.stdout.strip() == "False False False"


def test_the_original_pygame_is_refused_with_the_cure():
    result = python("-c", "import pygame; del pygame.IS_CE; import pygame_outline")
    assert "ImportError" in result.stderr
    assert "pip uninstall -y pygame pygame-ce" in result.stderr


def test_mypy_accepts_a_game_and_rejects_each_mistake(tmp_path):
    (tmp_path / "game.py").write_text(USERS_GAME + "\n".join(MISTAKES))
    result = python(
        "-m",
        "mypy",
        "--strict",
        ONLY_THE_GAME,
        f"--cache-dir={tmp_path}",
        str(tmp_path / "game.py"),
    )
    rejected = {int(line) for line in re.findall(r"game\.py:(\d+): error", result.stdout)}
    first = USERS_GAME.count("\n") + 1
    assert rejected == set(range(first, first + len(MISTAKES))), result.stdout


@pytest.mark.parametrize("name", pygame_outline.__all__)
def test_help_explains_every_public_name_and_attribute(name):
    public = getattr(pygame_outline, name)
    assert public.__doc__
    for owner in getattr(public, "__mro__", ()):
        if owner.__module__.startswith("pygame_outline"):
            members = {
                key: getattr(public, key)
                for key in vars(owner)
                if key[0] != "_" and hasattr(public, key)
            }
            assert [key for key, member in members.items() if not inspect.getdoc(member)] == []


def test_the_sprites_signature_shows_every_setting_with_the_type_that_it_takes():
    sprite = pygame_outline.OutlinedSprite
    parameters = inspect.signature(sprite).parameters
    assert set(parameters) - {"groups", "anchor", "unknown"} == ASSIGNABLE - {"rect"}
    assert all(each.annotation is not each.empty for each in parameters.values())


def test_each_setting_of_a_sprite_has_a_typed_field():
    declared = {
        name for name, member in vars(SpriteSettings).items() if isinstance(member, property)
    }
    fields = {field.name for field in dataclasses.fields(SettingValues)}
    assert fields == declared - {"_setting_values", "outline_color", "outline_thickness"}


MATHS = """
    base/arrays base/lazy effects/blotches effects/colors effects/noise rendering/resample
    lighting/bevel lighting/walls/edges lighting/shadows/penumbra lighting/shadows/ray_casting
"""


def modules():
    """Each file of the library, such as "base/cache", with those of them that it imports."""
    package, found = ROOT / "pygame_outline", {}
    for path in package.rglob("*.py"):
        imported = found[path.relative_to(package).with_suffix("").as_posix()] = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                source = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
                for each in (source, *(source / alias.name for alias in node.names)):
                    if each.with_suffix(".py").exists():
                        imported.add(each.relative_to(package).as_posix())
    return found


def test_the_maths_knows_nothing_of_pygame():
    public = {"outlines/outline", "outlines/paints", "outlines/outlined", "outlines/scaling"}
    imports = modules()
    maths = {name for name in imports if name.startswith("outlines/")} - public
    maths |= set(MATHS.split())
    for name in maths:
        assert imports[name] <= maths, name
        text = (ROOT / f"pygame_outline/{name}.py").read_text("utf-8")
        assert not re.search("^(from|import) pygame", text, re.MULTILINE), name


# A file imports only from its own layer, and from those after it. The rest is `__init__`.
LAYERS = """
    cli/ pickles sheets/ sprites/ rendering/ lighting/lighting lighting/scene lighting/light_list
    lighting/area_light lighting/image_light lighting/lights lighting/light lighting/normals
    lighting/bevel lighting/shading/ lighting/shadows/
    lighting/walls/ effects/ styles outlines/ base/ limits
"""


def test_imports_point_one_way_and_make_no_cycle():
    layers, imports = LAYERS.split(), modules()

    def depth(name):
        return next(index for index, layer in enumerate(layers) if name.startswith(layer))

    for name, imported in imports.items():
        if not name.endswith("__"):
            assert [each for each in imported if depth(each) < depth(name)] == [], name
    graphlib.TopologicalSorter(imports).prepare()  # which raises at a cycle


def test_the_default_outline_is_drawn_by_sampling(monkeypatch):
    offsets, real = [], sampling.Texture.sample
    monkeypatch.setattr(sampling.Texture, "sample", lambda *a: offsets.append(a[1:]) or real(*a))
    assert rows(pygame_outline.OutlinedSprite(art=art("#")).image) == ".o. o#o .o."
    assert sorted(offsets) == [(-1, 0), (0, -1), (0, 1), (1, 0)]


def test_the_demo_and_the_command_use_public_names_alone():
    used = [*imports_in("demo_game"), *imports_in("pygame_outline/cli")]
    ours = [(module, name) for module, name in used if module.startswith(("pygame_outline", ".."))]
    assert {module for module, _ in ours} == {"pygame_outline", ".."}
    assert {name for _, name in ours} <= {*pygame_outline.__all__, "__version__"}


PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def test_the_version_is_the_same_everywhere():
    changelog = (ROOT / "docs/changelog.md").read_text("utf-8")
    assert pygame_outline.__version__ == PROJECT["version"] == re.search("## (.*)", changelog)[1]


def test_the_workflow_pins_the_lowest_versions_that_are_allowed():
    workflow = (ROOT / ".github/workflows/tests.yml").read_text("utf-8")
    assert " ".join(PROJECT["dependencies"]).replace(">=", "==") in workflow
    assert f'python: "{PROJECT["requires-python"].removeprefix(">=")}"' in workflow


def test_the_command_works_where_the_package_is_not_installed():
    not_installed = "import importlib.metadata as m; m.Distribution.discover = lambda **_: iter(())"
    command = "from pygame_outline.cli.main import main; main(['--version'])"
    result = python("-c", f"{not_installed}; {command}")
    assert result.stdout.strip() == f"pygame-outline {PROJECT['version']}"


@pytest.mark.parametrize("name", pygame_outline.__all__)
def test_the_source_of_every_public_class_and_function_can_be_shown(name):
    public = getattr(pygame_outline, name)
    if callable(public):
        assert re.match(rf"(class|def) {name}\b", inspect.getsource(public))


def test_no_test_module_imports_another():
    for path in (ROOT / "tests").rglob("*.py"):
        assert not re.search(r"^from tests\S*\.test_", path.read_text("utf-8"), re.MULTILINE), path
