"""Lit scenes, against the usual recipe: additive stamps on an overlay, and one multiply."""

import itertools
import math
import random

import pygame

from pygame_outline import Lighting, NormalMap, PointLight, SpotLight, light_cache

from .race import race, report, require_same
from .sprites import Ours, Plain, crowd, ticker

COLORS = ["orange", "white", "skyblue", "tomato", "palegreen", "gold", "violet", "wheat"]


def position(index, tick):
    angle = tick / 60 + index * 2.4
    return round(640 + 520 * math.cos(angle)), round(360 + 260 * math.sin(angle * 1.3 + index))


def ground():
    surface = pygame.Surface((1280, 720))
    surface.fill("olivedrab")
    return surface


def ours(group, lights, change=None, *, last=False, spare=(), **settings):
    """`last` lights the finished picture, and not each sprite. `spare` lights stand still."""
    screen, backdrop, ticks = pygame.display.get_surface(), ground(), itertools.count()
    lighting, sprites = Lighting("gray25", [*lights, *spare], **settings), ticker(group)
    for sprite in () if last else group:
        sprite.lighting = lighting

    def tick():
        now = next(ticks)
        for index, light in enumerate(lights):
            light.position = position(index, now)
            if change:
                change(light, now + index / 9)
        screen.blit(backdrop)
        if last:
            sprites()
        lighting.apply(screen)
        if not last:
            sprites()

    return tick


def overlay(group, lights):
    screen, backdrop, ticks = pygame.display.get_surface(), ground(), itertools.count()
    dark, sprites, stamps = pygame.Surface(screen.size), ticker(group), []
    for light in lights:
        stamps.append(pygame.Surface((300, 300)))
        stamps[-1].fill("white")
        Lighting(
            "black", [PointLight((150, 150), 150, light.color, intensity=light.intensity)]
        ).apply(stamps[-1])

    def tick():
        now = next(ticks)
        screen.blit(backdrop)
        sprites()
        dark.fill("gray25")
        for index, stamp in enumerate(stamps):
            dark.blit(
                stamp, stamp.get_rect(center=position(index, now)), None, pygame.BLEND_RGB_ADD
            )
        screen.blit(dark, (0, 0), None, pygame.BLEND_RGB_MULT)

    return tick


def points(count=8, radius=150, **settings):
    return [PointLight((0, 0), radius, COLORS[n % 8], **settings) for n in range(count)]


def tiles(count, left=0, across=40, down=22):
    cells = random.Random(0).sample(range(across * down), count)
    return [pygame.Rect(left + cell % across * 32, cell // across * 32, 32, 32) for cell in cells]


def flicker(light, now):
    light.radius = 145 + 5 * math.sin(now)


def turn(light, now):
    light.direction = now * 1.37


def run():
    pictures = []
    for scene in (
        overlay(crowd(Plain, 500), points()),
        ours(crowd(Ours, 500), points(), ceiling=1),
        ours(crowd(Plain, 500), points(), ceiling=1, last=True),
    ):
        scene()
        pictures.append(pygame.display.get_surface().copy())
        require_same("the lit scene", pictures[0], pictures[-1])
    lighting_last()
    lit_sprites()
    growth()


def lighting_last():
    print("\nLighting a 1280x720 picture last, 8 moving lights, over the overlay recipe")
    nobody = pygame.sprite.Group()
    for what, lights, settings in [
        ("ceiling=1", points(), {"ceiling": 1}),
        ("the same among 150 tile walls", points(), {"ceiling": 1, "walls": tiles(150)}),
        ("the same, soft", points(shadow_softness=4), {"ceiling": 1, "walls": tiles(150)}),
        ("no ceiling, no walls", points(), {}),
    ]:
        scenes = ours(nobody, lights, last=True, **settings), overlay(nobody, points())
        report(what, *race(*scenes, rounds=100))


def lit_sprites():
    print("\n500 lit, animated sprites of 32 px on a lit ground, over the overlay recipe")
    spots = [SpotLight((0, 0), 150, color, direction=0, angle=60) for color in COLORS]
    for what, lights, change, ceiling in [
        ("8 moving lights, ceiling=1", points(), None, 1),
        ("no ceiling, which an overlay can't draw", points(), None, None),
        ("no ceiling, every radius flickering", points(), flicker, None),
        ("no ceiling, 8 turning spots", spots, turn, None),
    ]:
        scene = ours(crowd(Ours, 500), lights, change, ceiling=ceiling)
        report(what, *race(scene, overlay(crowd(Plain, 500), points()), rounds=150))
    bumpy = crowd(Ours, 50, 64)
    normals = NormalMap.bevel(bumpy.sprites()[0].frames, 6)
    for sprite in bumpy:
        sprite.art_normals = normals
    scenes = ours(bumpy, points(4)), overlay(crowd(Plain, 50, 64), points(4))
    report("50 normal-mapped 64 px sprites, 4 lights", *race(*scenes, rounds=100))


def full_hd(lights, change):
    screen, lighting = pygame.Surface((1920, 1080)), Lighting("gray25", lights)
    ticks = itertools.count()

    def tick():
        now = next(ticks)
        for index, light in enumerate(lights):
            light.position = 700 + 100 * index + now % 50, 540
            change(light, now)
        lighting.apply(screen)

    for _ in range(3):
        tick()
    return tick


def growth():
    print("\nMore of something, over the same scene without it")
    far = [PointLight((5000 + 40 * index, 300), 150) for index in range(1000)]
    for what, more, same in [
        ("500 lit sprites, and 1,000 lights off screen", {"spare": far}, {}),
        (
            "the same among 150 walls, and 10,000 off screen",
            {"walls": tiles(150) + tiles(10_000, 2000, 200, 200)},
            {"walls": tiles(150)},
        ),
    ]:
        scenes = (ours(crowd(Ours, 500), points(), ceiling=1, **each) for each in (more, same))
        report(what, *race(*scenes, rounds=60))
    for ceiling in (1, None):
        scenes = (ours(crowd(Ours, 500), points(count), ceiling=ceiling) for count in (80, 8))
        report(f"500 lit sprites, 80 lights over 8, ceiling={ceiling}", *race(*scenes, rounds=30))

    def steady(light, now):
        pass

    def wide_flicker(light, now):
        light.radius = 1100 + 20 * math.sin(now)

    def wide(count, radius, change):
        light_cache.clear()
        return race(full_hd(points(count, radius, intensity=0.14), change))[0]

    # Not in turns, or the two would share the cache.
    report(
        "1080p, five lights of radius 2,000 over four", wide(5, 2000, steady), wide(4, 2000, steady)
    )
    report(
        "1080p, a full-screen light that flickers",
        wide(1, 1100, wide_flicker),
        wide(1, 1100, steady),
    )
