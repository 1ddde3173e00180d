import ast
import subprocess
import sys
from pathlib import Path

import pygame_outline

ROOT = Path(__file__).parents[1]
USERS_GAME = """
import pygame
from pygame_outline import Lighting, Outline, OutlinedSprite, PointLight, SpriteSheet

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
"""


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


def test_a_users_subclass_type_checks(tmp_path):
    (tmp_path / "game.py").write_text(USERS_GAME)
    result = python("-m", "mypy", "--strict", f"--cache-dir={tmp_path}", str(tmp_path / "game.py"))
    assert result.returncode == 0, result.stdout


def test_the_maths_knows_nothing_of_pygame():
    assert not [m for m, _ in imports_in("pygame_outline/maths") if m.startswith(("pygame", ".."))]


def test_the_demo_and_the_command_use_public_names_alone():
    used = [*imports_in("demo_game"), *imports_in("pygame_outline/cli")]
    ours = [(module, name) for module, name in used if module.startswith(("pygame_outline", ".."))]
    assert {module for module, _ in ours} == {"pygame_outline", ".."}
    assert {name for _, name in ours} <= set(pygame_outline.__all__)
