"""What is drawn over the game: the score, the keys, and a close-up of the selected sprite."""

import pygame
from pygame import Rect, Surface

from . import art
from .actors import Actor
from .game import GLOWCAPS, THICKEST, Game

PANEL = Rect(292, 3, 89, 124)
CLOSE_UP = Rect(0, 8, 89, 84)  # within the panel
KEYS = "arrows/wasd walk   click/tab select   esc quit"


def draw(screen: Surface, game: Game) -> None:
    screen.blit(art.text(f"glowcaps {len(game.gathered)}/{len(GLOWCAPS)}", art.CYAN), (4, 4))
    if game.hovered:
        draw_brackets(screen, game.hovered, art.CREAM)
    draw_brackets(screen, game.selected, art.GOLD)
    draw_panel(screen, game, place_of_panel(game))
    centred(screen, art.text(KEYS), 209)
    if game.won:
        centred(screen, art.text("dawn breaks!", art.GOLD, zoom=2), 72)
        centred(screen, art.text("press r to play again"), 86)
    elif not game.gathered:
        centred(screen, art.text("gather the glowcaps. the fire keeps you safe."), 199)


def draw_brackets(screen: Surface, actor: Actor, color: str) -> None:
    """The four corners of a box round an actor, kept on the screen."""
    box = Rect(actor.art_rect).inflate(2 * THICKEST + 4, 2 * THICKEST + 4)
    box = box.clip(screen.get_rect().inflate(-2, -2))
    for x, inward_x in (box.left, 1), (box.right - 1, -1):
        for y, inward_y in (box.top, 1), (box.bottom - 1, -1):
            corner = (x + 4 * inward_x, y), (x, y), (x, y + 4 * inward_y)
            pygame.draw.lines(screen, art.INK, False, corner, 3)
            pygame.draw.lines(screen, color, False, corner)


def place_of_panel(game: Game) -> Rect:
    """On the right, unless it would hide the selected actor there, or else the hero."""
    places = [PANEL, PANEL.move_to(topleft=(3, 14))]

    def what_it_hides(place: Rect) -> list[bool]:
        return [
            place.inflate(12, 12).colliderect(each.art_rect) for each in (game.selected, game.hero)
        ]

    return min(places, key=what_it_hides)


def draw_panel(screen: Surface, game: Game, place: Rect) -> None:
    actor = game.selected
    screen.fill(art.GOLD, place.inflate(2, 2))
    panel = screen.subsurface(place)
    panel.fill(art.INK)
    panel.blit(art.text(actor.name, art.GOLD), (1, 1))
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
        y = CLOSE_UP.bottom + 1 + 8 * row
        panel.blit(art.text(key, art.GOLD), (1, y))
        panel.blit(art.text(name), (13, y))
        panel.blit(label := art.text(value, art.CYAN), label.get_rect(topright=(place.w - 1, y)))


def close_up(actor: Actor) -> Surface:
    """At the largest whole zoom that holds it, however thick its outline and its glow become."""
    glow = 4 if isinstance(actor.outline, tuple) else 0  # how far a glowcap's glow passes its line
    largest_side = max(actor.art.size) + 2 * (THICKEST + glow)
    return pygame.transform.scale_by(actor.image, min(CLOSE_UP.size) // largest_side)


def on_or_off(setting: bool) -> str:
    return "on" if setting else "off"


def centred(screen: Surface, picture: Surface, y: int) -> None:
    screen.blit(picture, picture.get_rect(center=(screen.width // 2, y)))
