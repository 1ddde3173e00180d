"""The sheets, their animations, and text."""

from functools import lru_cache
from pathlib import Path

import pygame

from pygame_outline import Outline, SpriteSheet, outlined

# A wheel has the assets inside this package; a checkout has them beside it.
FOLDER = Path(__file__).parent / "assets"
if not FOLDER.is_dir():
    FOLDER = Path(__file__).parents[1] / "assets"

INK, CREAM, GOLD, RED, CYAN, PINK = "#1a1626", "#fff8e7", "#ffe07a", "#e0524d", "#b4f4f0", "#ff6fb0"
SLATE = "#6f7898"
CAP_COLORS = "#5fb4e0", CYAN

hero = SpriteSheet.grid(FOLDER / "hero.png", (20, 20))
IDLE = hero.animation(range(6), fps=5)
WALK = hero.animation(range(6, 12), fps=12)
BAT = SpriteSheet.grid(FOLDER / "bat.png", (20, 12)).animation(fps=10)
SLIME = SpriteSheet.grid(FOLDER / "slime.png", (16, 14)).animation(fps=8)
GLOWCAP = SpriteSheet.grid(FOLDER / "glowcap.png", (10, 9)).animation(fps=5)
CAMPFIRE = SpriteSheet.grid(FOLDER / "campfire.png", (16, 20)).animation(fps=10)
TREES = SpriteSheet.grid(FOLDER / "trees.png", (44, 56))
ROCK, STUMP = SpriteSheet.grid(FOLDER / "props.png", (14, 8))
GROUND = SpriteSheet.load(FOLDER / "ground.png")[0]
LETTERS = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-/!.",
        SpriteSheet.grid(FOLDER / "font.png", (5, 5)),
        strict=True,
    )
)


@lru_cache(maxsize=100)
def text(words: str, color: str = CREAM, zoom: int = 1) -> pygame.Surface:
    """Outlined, so that it reads on any backdrop."""
    line, x = pygame.Surface((6 * len(words), 5), pygame.SRCALPHA), 0
    for letter in words.upper():
        if letter == " ":
            x += 3
        else:
            line.blit(LETTERS[letter], (x, 0))
            x += LETTERS[letter].get_bounding_rect().width + 1
    line.fill(color, None, pygame.BLEND_RGB_MULT)
    line = pygame.transform.scale_by(line.subsurface(0, 0, x - 1, 5), zoom)
    return outlined(line, Outline(INK, min(zoom, 2), corners=True))
