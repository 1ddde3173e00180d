"""Lit scenes, against the usual recipe: additive stamps on an overlay, and one multiply."""

import itertools
import math

import pygame

from pygame_outline import Lighting, NormalMap, PointLight, SpotLight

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


def ours(group, lights, change=None):
    screen, backdrop, ticks = pygame.display.get_surface(), ground(), itertools.count()
    lighting, sprites = Lighting("gray25", lights), ticker(group)
    for sprite in group:
        sprite.lighting = lighting

    def tick():
        now = next(ticks)
        for index, light in enumerate(lights):
            light.position = position(index, now)
            if change:
                change(light, now + index / 9)
        screen.blit(backdrop)
        lighting.apply(screen)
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


def points(count=8, intensity=1):
    return [PointLight((0, 0), 150, color, intensity=intensity) for color in COLORS[:count]]


def run():
    print("\nLit sprites on a lit 1280x720 background, over the overlay recipe")
    # An overlay can't show light above 1, so the pictures are compared under dim lights.
    pictures = []
    for scene, kind in ((ours, Ours), (overlay, Plain)):
        scene(crowd(kind, 500), points(intensity=0.25))()
        pictures.append(pygame.display.get_surface().copy())
    require_same("the lit scene", *pictures)

    def flicker(light, now):
        light.radius = 145 + 5 * math.sin(now)

    def turn(light, now):
        light.direction = now * 1.37

    spots = [SpotLight((0, 0), 150, color, direction=0, angle=60) for color in COLORS]
    for what, lights, change in [
        ("500 animated 32 px sprites, 8 moving lights", points(intensity=0.25), None),
        ("the same, with light above 1, which an overlay can't draw", points(), None),
        ("above 1, every radius flickering", points(), flicker),
        ("above 1, 8 turning spots", spots, turn),
    ]:
        scenes = ours(crowd(Ours, 500), lights, change), overlay(crowd(Plain, 500), points())
        report(what, *race(*scenes, rounds=150))
    bumpy = crowd(Ours, 50, 64)
    normals = NormalMap.bevel(bumpy.sprites()[0].frames, 6)
    for sprite in bumpy:
        sprite.art_normals = normals
    scenes = ours(bumpy, points(4)), overlay(crowd(Plain, 50, 64), points(4))
    report("50 normal-mapped 64 px sprites, 4 lights", *race(*scenes, rounds=100))
