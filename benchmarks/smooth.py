"""Smooth art: the first outline, a glow that changes, and sprites that turn."""

import itertools
import math
from functools import partial

import pygame

from pygame_outline import Outline, OutlinedSprite, outlined, picture_cache

from . import peers
from .race import creature, race, report, require_same

GLOW = Outline("gold", 16, softness=16)


def ours(count, size, outline, name, value):
    screen, art, ticks = (
        pygame.display.get_surface(),
        creature(size, smooth=True),
        itertools.count(),
    )
    group = pygame.sprite.Group(OutlinedSprite(art=art, outline=outline) for _ in range(count))
    for index, sprite in enumerate(group):
        sprite.art_rect.topleft = 40 + 50 * index, 100

    def tick():
        for sprite in group:
            setattr(sprite, name, value(next(ticks)))
        group.draw(screen)

    return tick


def baked(count, size, outline, change):
    screen, ticks = pygame.display.get_surface(), itertools.count()
    image = outlined(creature(size, smooth=True), outline).convert_alpha()

    def tick():
        for index in range(count):
            screen.blit(change(image, next(ticks)), (20 + 50 * index, 80))

    return tick


def faded(image, tick):
    image = image.copy()
    image.set_alpha(tick % 255)
    return image


def run():
    print("\nA 16 px glow on 256 px smooth art, new at each tick, over a copy with set_alpha")
    for what, value in [
        ("its thickness", lambda n: GLOW.replace(thickness=16 - n * 0.0173 % 8)),
        ("its colour", lambda n: GLOW.replace(color=(255, n % 256, n // 256))),
    ]:
        picture_cache.clear()
        tick = ours(1, 256, GLOW, "outline", value)
        report(what, *race(tick, baked(1, 256, GLOW, faded), rounds=20))

    print("\n20 smooth sprites of 96 px with a line and a glow, over outlined once, then rotozoom")
    stack = Outline("black", 2), Outline("gold", 8, softness=8)
    shadowed = *stack, Outline((0, 0, 0, 90), 2, offset=(2, 3))

    def angle(tick):
        return tick * 0.7131

    def zoom(tick):
        return 1 + 0.1 * math.sin(tick)

    def turned(image, tick):
        return pygame.transform.rotozoom(image, angle(tick), 1)

    def zoomed(image, tick):
        return pygame.transform.rotozoom(image, 0, zoom(tick))

    for what, outline, name, value, change in [
        ("at new angles", stack, "art_rotation", angle, turned),
        (
            "the same with a drop shadow, which can't be turned",
            shadowed,
            "art_rotation",
            angle,
            turned,
        ),
        ("at new zooms", stack, "art_zoom", zoom, zoomed),
    ]:
        picture_cache.clear()
        tick = ours(20, 96, outline, name, value)
        report(what, *race(tick, baked(20, 96, outline, change), rounds=60))

    print("\nThe first outline of 256 px smooth art, thickness 3")
    frame = creature(256, smooth=True)
    rivals = partial(outlined, frame, Outline(peers.COLOR, 3)), partial(peers.distance(3), frame)
    # The peer measures from whole pixels, so its rim can be half a pixel out.
    require_same("the round outline", *(rival().premul_alpha() for rival in rivals), levels=230)
    report("over OpenCV's precise distanceTransform and a blit", *race(*rivals, rounds=40))
