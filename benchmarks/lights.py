"""Lit scenes, against the usual recipe: additive stamps on an overlay, and one multiply."""

import itertools
import math
import random

import pygame

from pygame_outline import (
    Lighting,
    NormalMap,
    PointLight,
)

from .crowd import Baked
from .crowd import Ours as Walker
from .race import creature, play_ticks, require_same

COLORS = ["orange", "white", "skyblue", "tomato", "palegreen", "gold", "violet", "wheat"]
TORCHES = [(x, y) for x in (270, 640, 1010) for y in (200, 520)]
DT = 1 / 60


def crowd(kind, count, size=32):
    art, rng = kind.prepared([creature(size, pose) for pose in range(8)]), random.Random(0)
    group = pygame.sprite.Group()
    for _ in range(count):
        kind(group, art, rng.randrange(5, 1100), rng.randrange(5, 650), rng.random())
    return group


def position(index, tick):
    angle = tick / 60 + index * 2.4
    return round(640 + 520 * math.cos(angle)), round(360 + 260 * math.sin(angle * 1.3 + index))


def ground():
    surface = pygame.Surface((1280, 720))
    surface.fill("olivedrab")
    return surface


def stamp(color, radius):
    surface = pygame.Surface((2 * radius, 2 * radius))
    surface.fill("white")
    Lighting("black", [PointLight((radius, radius), radius, color)]).apply(surface)
    return surface


def darken(screen, dark, stamps):
    """The overlay recipe, given pairs of a stamp and its centre."""
    dark.fill("gray25")
    for image, center in stamps:
        dark.blit(image, image.get_rect(center=center), None, pygame.BLEND_RGB_ADD)
    screen.blit(dark, (0, 0), None, pygame.BLEND_RGB_MULT)


def ours(group, lights, *, spare=(), **settings):
    """Moving lights on the ground and on each sprite. `spare` lights stand still."""
    screen, backdrop, ticks = pygame.display.get_surface(), ground(), itertools.count()
    lighting = Lighting("gray25", [*lights, *spare], **settings)
    for sprite in group:
        sprite.lighting = lighting

    def tick():
        now = next(ticks)
        for index, light in enumerate(lights):
            light.position = position(index, now)
        group.update(DT)
        screen.blit(backdrop)
        lighting.apply(screen)
        group.draw(screen)

    return tick


def overlay(group, count=8):
    screen, backdrop, ticks = pygame.display.get_surface(), ground(), itertools.count()
    dark, stamps = pygame.Surface(screen.size), [stamp(color, 150) for color in COLORS[:count]]

    def tick():
        now = next(ticks)
        group.update(DT)
        screen.blit(backdrop)
        group.draw(screen)
        darken(screen, dark, [(each, position(index, now)) for index, each in enumerate(stamps)])

    return tick


def points(count=8, **settings):
    return [PointLight((0, 0), 150, color, **settings) for color in COLORS[:count]]


def tiles(count, left=0, across=40, down=22):
    cells = random.Random(0).sample(range(across * down), count)
    return [pygame.Rect(left + cell % across * 32, cell // across * 32, 32, 32) for cell in cells]


def run():
    pictures = []
    for scene in (overlay(crowd(Baked, 500)), ours(crowd(Walker, 500), points())):
        scene()
        pictures.append(pygame.display.get_surface().copy())
    require_same("the lit scene", *pictures)
    lighting_last()
    flicker()
    lit_sprites()
    large_worlds()
    reads()


def lighting_last():
    print("\nLighting a 1280x720 picture last, 8 moving lights, over the overlay recipe")
    nobody = pygame.sprite.Group()
    for what, lights, settings in [
        ("no walls", points(), {}),
        ("the same among 150 tile walls", points(), {"walls": tiles(150)}),
        ("the same, soft", points(shadow_softness=4), {"walls": tiles(150)}),
        ("no ceiling, no walls", points(), {"ceiling": None}),
    ]:
        play_ticks(what, ours(nobody, lights, **settings), overlay(nobody))


def flicker():
    print("\n6 still torches of radius 260, soft shadows, 40 walls, over a flickering overlay")
    for what, sway in [("a new intensity at every tick", 0), ("a new radius too", 8)]:
        play_ticks(what, our_torches(sway), overlaid_torches(sway))


def flames(sway):
    """For each tick, each torch's intensity and radius. No two are alike."""
    rng = random.Random(sway)
    while True:
        yield [(rng.uniform(0.8, 1), 260 + rng.uniform(-sway, sway)) for _ in TORCHES]


def our_torches(sway):
    screen, backdrop, ticks = pygame.display.get_surface(), ground(), flames(sway)
    lights = [PointLight(place, 260, "orange", shadow_softness=4) for place in TORCHES]
    lighting = Lighting("gray25", lights, walls=tiles(40))

    def tick():
        for light, flame in zip(lights, next(ticks), strict=True):
            light.intensity, light.radius = flame
        screen.blit(backdrop)
        lighting.apply(screen)

    return tick


def overlaid_torches(sway):
    screen, backdrop, ticks = pygame.display.get_surface(), ground(), flames(sway)
    dark, glow = pygame.Surface(screen.size), stamp("orange", 260)

    def flame(intensity, radius):
        image = pygame.transform.scale(glow, (2 * radius, 2 * radius)) if sway else glow.copy()
        image.fill((round(255 * intensity),) * 3, None, pygame.BLEND_RGB_MULT)
        return image

    def tick():
        screen.blit(backdrop)
        darken(screen, dark, zip(itertools.starmap(flame, next(ticks)), TORCHES, strict=True))

    return tick


def lit_sprites():
    print("\nLit, animated sprites on a lit ground, 8 moving lights, over the overlay recipe")
    for what, settings in [
        ("500 of 32 px", {}),
        ("the same with no ceiling, which an overlay can't draw", {"ceiling": None}),
    ]:
        scene = ours(crowd(Walker, 500), points(), **settings)
        play_ticks(what, scene, overlay(crowd(Baked, 500)))

    upright = crowd(Walker, 100, 64)
    for sprite in upright:
        sprite.art_footprint = 24, 56, 16, 8
    scenes = ours(upright, points(), walls=upright), overlay(crowd(Baked, 100, 64))
    play_ticks("100 of 64 px with footprints, each a wall", *scenes)

    bumpy = crowd(Walker, 50, 64)
    normals = NormalMap.bevel(bumpy.sprites()[0].art_animation.frames, 6)
    for sprite in bumpy:
        sprite.art_normals = normals
    scenes = ours(bumpy, points(4), ceiling=None), overlay(crowd(Baked, 50, 64), 4)
    play_ticks("50 of 64 px with normal maps, 4 lights", *scenes)


def large_worlds():
    print("\nMore of something, over the same scene without it")
    far_lights = [PointLight((5000 + 40 * index, 300), 150) for index in range(1000)]
    for what, more, same in [
        ("500 lit sprites, and 1,000 lights off screen", {"spare": far_lights}, {}),
        (
            "500 lit sprites among 150 walls, and 10,000 off screen",
            {"walls": tiles(150) + tiles(10_000, 2000, 200, 200)},
            {"walls": tiles(150, 1)},  # moved a pixel, or it would reuse the other's shadows
        ),
    ]:
        scenes = (ours(crowd(Walker, 500), points(), **each) for each in (more, same))
        play_ticks(what, *scenes)
    scenes = tile_level(explored=True), tile_level(explored=False)
    play_ticks("6,000 tile sprites as walls, once they have been explored", *scenes)


def tile_level(explored):
    """Still torches in a level of 10 by 10 screens, and a camera that is on the first."""
    screen, walls = pygame.display.get_surface(), pygame.sprite.Group()
    image = pygame.Surface((32, 32))
    for rect in tiles(6000, 0, 400, 225):
        wall = pygame.sprite.Sprite(walls)
        wall.image, wall.rect = image, rect
    corners = [(1280 * across, 720 * down) for across in range(10) for down in range(10)]
    lights = [PointLight((x + dx, y + 360), 280) for x, y in corners for dx in (320, 960)]
    lighting = Lighting("gray25", lights, walls=walls)
    for corner in corners if explored else ():
        lighting.apply(screen, corner)
    return lambda: lighting.apply(screen)


def reads():
    print("\nStill, lit sprites that are walls, under 3 lamps")
    play_ticks("500 of them, over 50", still_wood(500, 1), still_wood(50, 1))
    play_ticks("500 with image read twice, over once", still_wood(500, 2), still_wood(500, 1))


def still_wood(count, times_read):
    screen, trees = pygame.display.get_surface(), crowd(Walker, count)
    lighting = Lighting("gray25", [PointLight(place, 260) for place in TORCHES[::2]], walls=trees)
    for tree in trees:
        tree.lighting = lighting

    def tick():
        lighting.apply(screen)
        for _ in range(times_read):
            images = [(tree.image, tree.rect) for tree in trees]
        screen.blits(images)

    return tick
