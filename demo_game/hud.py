"""What is drawn over the game: the score, the keys, and a close-up of the selected sprite."""

import pygame
from pygame import Rect, Surface

from . import art
from .actors import Actor
from .game import GLOWCAPS, Game

INSET = Rect(296, 4, 84, 84)
KEYS = "arrows/wasd walk   click/tab select   h shadows   r restart   esc quit"


def draw(screen: Surface, game: Game) -> None:
    for index in range(3):
        screen.blit(art.HEART if index < game.hero.hearts else art.LOST_HEART, (4 + 9 * index, 4))
    found = len(GLOWCAPS) - len(game.glowcaps)
    screen.blit(art.text(f"glowcaps {found}/{len(GLOWCAPS)}", art.CYAN), (36, 5))
    x, y = game.selected.art_rect.midtop
    screen.blit(art.ARROW, art.ARROW.get_rect(midbottom=(x, y - 2 - game.selected.line.thickness)))
    in_the_way = INSET.inflate(8, 64).colliderect(game.hero.art_rect)
    draw_inset(screen, game.selected, INSET.move_to(topleft=(4, 18)) if in_the_way else INSET)
    centred(screen, art.text(KEYS), 209)
    if game.won or game.lost:
        title = ("dawn breaks!", art.GOLD) if game.won else ("the lantern is out", art.RED)
        centred(screen, art.text(*title, zoom=2), 72)
        centred(screen, art.text("press r to play again"), 86)
    elif not found:
        centred(screen, art.text("gather the glowcaps. the fire keeps you safe."), 199)


def draw_inset(screen: Surface, actor: Actor, box: Rect) -> None:
    screen.fill(art.INK, box.inflate(4, 4))
    screen.fill(art.GOLD, box.inflate(2, 2))
    inset = screen.subsurface(box)
    inset.fill("#5b6078")
    close_up = pygame.transform.scale_by(actor.image, 3)
    # A tree is too tall to fit, so its crown is shown.
    middle = box.w // 2, max(box.h // 2, 3 * actor.art_rect.h // 2 + 14)
    inset.blit(close_up, close_up.get_rect(center=middle))
    screen.blit(art.text(actor.name, art.GOLD), box.move(1, 1))
    settings = [
        ("c", "corners", "on" if actor.line.corners else "off"),
        ("l", "lit", "on" if actor.lit else "off"),
        ("+-", "thickness", f"{actor.line.thickness:g}"),
    ]
    for row, (key, name, value) in enumerate(settings):
        y = box.bottom + 4 + 8 * row
        screen.blit(art.text(key, art.GOLD), (box.left, y))
        screen.blit(art.text(name), (box.left + 12, y))
        screen.blit(label := art.text(value, art.CYAN), label.get_rect(topright=(box.right, y)))


def centred(screen: Surface, picture: Surface, y: int) -> None:
    screen.blit(picture, picture.get_rect(center=(screen.width // 2, y)))
