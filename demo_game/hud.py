"""The score and the marks over the game, and the inspector beside it."""

import pygame
from pygame import Rect, Surface, Vector2

from pygame_outline import Outline, with_outline

from . import art
from .actors import Actor
from .game import GLOWCAPS, SIZE, THICKEST, Game

WORLD = Rect((0, 0), SIZE)
PANEL = Rect(WORLD.right, 0, 96, WORLD.h)
SCREEN = WORLD.union(PANEL)
CLOSE_UP = Rect(3, 12, 90, 84)  # within the panel
HOVER = Outline(art.GOLD, shape="cross", threshold=255)  # round opaque pixels, and not a glow
ROW_HEIGHT = 9
# The keys that change the panel's settings, from the top row down.
SETTING_KEYS = pygame.K_c, pygame.K_l, pygame.K_t, pygame.K_h
KEYS = [
    ("arrows", "walk"),
    ("wasd", "walk"),
    ("click", "select"),
    ("tab", "next"),
    ("r", "restart"),
    ("esc", "quit"),
]


def draw(screen: Surface, game: Game) -> None:
    """Draw the game, and all that goes with it, on a Surface of `SCREEN`'s size."""
    world = screen.subsurface(WORLD)
    game.draw(world)
    if game.hovered:
        world.blit(*with_outline(game.hovered.image, game.hovered.rect, HOVER, art=False))
    draw_brackets(world, game.selected, art.GOLD)
    world.blit(art.text(f"glowcaps {len(game.gathered)}/{len(GLOWCAPS)}", art.CYAN), (4, 4))
    if game.won:
        centred(world, art.text("dawn breaks!", art.GOLD, zoom=2), 72)
        centred(world, art.text("press r to play again"), 86)
    elif not game.gathered:
        centred(world, art.text("gather the glowcaps. the fire keeps you safe."), 208)
    draw_panel(screen.subsurface(PANEL), game)


def setting_row(row: int) -> Rect:
    """Where one of the settings is, within the panel."""
    return Rect(0, CLOSE_UP.bottom + 3 + ROW_HEIGHT * row, PANEL.w, ROW_HEIGHT)


def click(game: Game, point: Vector2) -> None:
    """Change the setting whose row is at `point` of the screen, or select the actor there."""
    for row, key in enumerate(SETTING_KEYS):
        if setting_row(row).move(PANEL.topleft).collidepoint(point):
            game.press(key)
    game.selected = game.point_at(point) or game.selected


def draw_brackets(screen: Surface, actor: Actor, color: str) -> None:
    """The four corners of a box round an actor, kept on the screen."""
    box = Rect(actor.art_rect).inflate(2 * THICKEST + 4, 2 * THICKEST + 4)
    box = box.clip(screen.get_rect().inflate(-2, -2))
    for x, inward_x in (box.left, 1), (box.right - 1, -1):
        for y, inward_y in (box.top, 1), (box.bottom - 1, -1):
            corner = (x + 4 * inward_x, y), (x, y), (x, y + 4 * inward_y)
            pygame.draw.lines(screen, art.INK, False, corner, 3)
            pygame.draw.lines(screen, color, False, corner)


def draw_panel(panel: Surface, game: Game) -> None:
    """A close-up of the selected actor, its settings, and the keys."""
    actor = game.selected
    panel.fill(art.INK)
    panel.blit(art.text(actor.name, art.GOLD), (3, 3))
    panel.fill(art.SLATE, CLOSE_UP)
    picture = close_up(actor)
    panel.blit(picture, picture.get_rect(center=CLOSE_UP.center))
    settings = [
        ("c", "corners", on_or_off(actor.corners)),
        ("l", "lit", on_or_off(actor.lit)),
        ("+-", "thickness", f"{actor.outline_thickness:g}"),
        ("h", "shadows", on_or_off(game.moon.shadows)),
    ]
    for row, (key, name, value) in enumerate(settings):
        y = setting_row(row).y + 1
        panel.blit(art.text(key, art.GOLD), (3, y))
        panel.blit(art.text(name), (15, y))
        label = art.text(value, art.CYAN)
        panel.blit(label, label.get_rect(topright=(CLOSE_UP.right, y)))
    for row, (key, action) in enumerate(KEYS):
        y = panel.height - 2 - ROW_HEIGHT * (len(KEYS) - row)
        panel.blit(art.text(key, art.GOLD), (3, y))
        panel.blit(art.text(action), (44, y))


def close_up(actor: Actor) -> Surface:
    """At the largest whole zoom that holds it, however thick its outline and its glow become."""
    glow = 4 if isinstance(actor.outline, tuple) else 0  # how far a glowcap's glow passes its line
    largest_side = max(actor.art.size) + 2 * (THICKEST + glow)
    return pygame.transform.scale_by(actor.image, min(CLOSE_UP.size) // largest_side)


def on_or_off(setting: bool) -> str:
    return "on" if setting else "off"


def centred(screen: Surface, picture: Surface, y: int) -> None:
    screen.blit(picture, picture.get_rect(center=(screen.width // 2, y)))
