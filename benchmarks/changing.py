"""One large sprite whose outline or art is new at every tick."""

import itertools
from functools import partial

import pygame

from pygame_outline import Dissolve, Outline, OutlinedSprite, outlined, picture_cache

from .race import card, creature, race, report

GLOW = Outline("gold", 16, softness=16)
DISSOLVE_STEPS = 30


def changing(art, outline, name, value):
    screen, ticks = pygame.display.get_surface(), itertools.count()
    sprite = OutlinedSprite(art=art, outline=outline)
    sprite.art_rect.topleft = 40, 100

    def tick():
        setattr(sprite, name, value(next(ticks)))
        screen.blit(sprite.image, sprite.rect)

    return tick


def fading(image):
    screen, ticks = pygame.display.get_surface(), itertools.count()

    def tick():
        faded = image.copy()
        faded.set_alpha(next(ticks) % 255)
        screen.blit(faded, (20, 80))

    return tick


def dissolving(art, outline):
    sprite = OutlinedSprite(art=art, outline=outline)

    def from_an_empty_cache():
        picture_cache.clear()
        for step in range(DISSOLVE_STEPS):
            sprite.art_effects = Dissolve((step + 0.5) / DISSOLVE_STEPS, edge="orange")
            sprite.image  # noqa: B018

    return from_an_empty_cache


def run():
    print("\nA 16 px glow on 256 px smooth art, new at each tick, over a copy with set_alpha")
    art = creature(256, smooth=True)
    for what, value in [
        ("its thickness", lambda n: GLOW.replace(thickness=16 - n * 0.0173 % 8)),
        ("its colour", lambda n: GLOW.replace(color=(255, n % 256, n // 256))),
    ]:
        picture_cache.clear()
        rivals = changing(art, GLOW, "outline", value), fading(outlined(art, GLOW).convert_alpha())
        report(what, *race(*rivals, rounds=20))

    print("\nOne step of dissolving, with its outline, over that art's first outline")
    for what, art, line in [
        ("a 240x336 card", card(0), Outline("black", 3)),
        ("16 px pixel art", creature(16), Outline()),
        ("64 px pixel art", creature(64), Outline()),
    ]:
        whole_dissolve, first_outline = race(dissolving(art, line), partial(outlined, art, line))
        report(what, whole_dissolve / DISSOLVE_STEPS, first_outline)
