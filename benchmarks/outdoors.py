"""Upright things that are each lit and cast a shadow, against an overlay that casts none."""

import math
import random

import pygame

from pygame_outline import Animation, Lighting, OutlinedSprite, PointLight, SunLight, outlined

from .crowd import OUTLINE
from .lights import darken, ground, stamp
from .race import creature, play

LAMPS = [(260, 200), (1000, 240), (620, 560)]
FLOODLIGHTS = [(x, y) for x in (200, 1080) for y in (60, 660)]


def tree(kind):
    surface, rng = pygame.Surface((64, 96), pygame.SRCALPHA), random.Random(kind)
    surface.fill("sienna", (26, 50, 12, 46))
    for _ in range(14):
        centre = rng.uniform(18, 46), rng.uniform(18, 52)
        pygame.draw.circle(surface, (40, rng.randrange(100, 180), 60), centre, 18)
    return surface


def walk(size):
    return [pygame.transform.scale(creature(40, pose), size) for pose in range(4)]


class Thing:
    """What the game knows of a tree or a person, whoever draws it."""

    def __init__(self, rng, frames, base, speed):
        self.frames, self.base, self.speed = frames, base, speed
        self.feet = pygame.Vector2(rng.uniform(0, 1280), rng.uniform(60, 740))
        self.heading, self.turn = rng.uniform(0, 360), rng.uniform(-40, 40)

    def step(self, dt):
        if self.speed:
            self.heading += self.turn * dt
            self.feet += pygame.Vector2(self.speed * dt, 0).rotate(self.heading)
            self.feet.update(self.feet.x % 1280, self.feet.y % 740)


def wood():
    rng, trees, frames = random.Random(0), [[tree(kind)] for kind in range(4)], walk((24, 40))
    things = [Thing(rng, trees[index % 4], (14, 6), 0) for index in range(90)]
    return things + [Thing(rng, frames, (12, 4), 60) for _ in range(10)]


def pitch():
    rng, frames = random.Random(0), walk((24, 40))
    return [Thing(rng, frames, (12, 4), 150) for _ in range(22)]


def lantern_at(time):
    return round(640 + 400 * math.cos(time / 5)), round(360 + 200 * math.sin(time / 3))


def ours(things, lights, change=lambda time: None, walls=(), fades=False):
    screen, backdrop, sprites = pygame.display.get_surface(), ground(), []
    for thing in things:
        art = Animation(thing.frames) if thing.speed else thing.frames[0]
        sprite = OutlinedSprite(art=art, outline=OUTLINE, art_anchor="midbottom")
        sprite.art_footprint = pygame.Rect((0, 0), thing.base).move_to(
            midbottom=sprite.art_rect.midbottom
        )
        sprites.append(sprite)
    lighting = Lighting("gray25", lights, walls=[pygame.sprite.Group(sprites), *walls])
    for sprite in sprites:
        sprite.lighting = lighting

    def tick(time, dt):
        change(time)
        for thing, sprite in zip(things, sprites, strict=True):
            thing.step(dt)
            sprite.art_position = thing.feet
            sprite.update(dt)
        for index, sprite in enumerate(sprites if fades else ()):
            sprite.art_opacity = 255 - (100 * time + 2.5 * index) % 255
        screen.blit(backdrop)
        lighting.apply(screen)
        for sprite in sorted(sprites, key=lambda sprite: sprite.art_position.y):
            screen.blit(sprite.image, sprite.rect)

    return tick


def overlay(things, stamps_at):
    screen, backdrop = pygame.display.get_surface(), ground()
    dark = pygame.Surface(screen.size)
    baked = {frame: outlined(frame, OUTLINE) for thing in things for frame in thing.frames}

    def tick(time, dt):
        for thing in things:
            thing.step(dt)
        screen.blit(backdrop)
        for thing in sorted(things, key=lambda thing: thing.feet.y):
            image = baked[thing.frames[int(10 * time) % len(thing.frames)]]
            screen.blit(image, image.get_rect(midbottom=thing.feet))
        darken(screen, dark, stamps_at(time))

    return tick


def by_lantern(what, **settings):
    lantern = PointLight((0, 0), 300, "wheat", **settings)
    lights = [lantern, *(PointLight(place, 200, "orange", **settings) for place in LAMPS)]
    carried, fixed = stamp("wheat", 300), stamp("orange", 200)
    play(
        what,
        ours(wood(), lights, lambda time: setattr(lantern, "position", lantern_at(time))),
        overlay(wood(), lambda time: [(carried, lantern_at(time)), *((fixed, at) for at in LAMPS)]),
    )


def floodlit(what, **settings):
    lights = [PointLight(place, 650, height=200, **settings) for place in FLOODLIGHTS]
    flood = stamp("white", 650)
    play(
        what,
        ours(pitch(), lights),
        overlay(pitch(), lambda time: [(flood, at) for at in FLOODLIGHTS]),
    )


def fading_crowd(what, light, **settings):
    """Each person is at another point of the fade, so hardly two shadows are equally dark."""

    def scene(fades):
        rng, frames = random.Random(0), walk((24, 40))
        people = [Thing(rng, frames, (12, 4), 60) for _ in range(100)]
        for person in people:
            person.feet.x += fades  # or one scene would reuse the other's shadows
        return ours(people, light(**settings), fades=fades)

    play(what, scene(fades=True), scene(fades=False))


def one_lamp(**settings):
    return [PointLight((640, 360), 500, "wheat", **settings)]


def four_lamps(**settings):
    return [PointLight(place, 260, "orange", **settings) for place in [*LAMPS, (640, 280)]]


def the_sun(**settings):
    return [SunLight(220, "wheat", intensity=0.7, **settings)]


def by_day(what, degrees_a_second, walls=(), **settings):
    sun = SunLight(0, "wheat", intensity=0.7, **settings)

    def move_the_sun(time):
        sun.direction = 220 + degrees_a_second * time
        sun.elevation = 35 + degrees_a_second * time / 2

    play(what, ours(wood(), [sun], move_the_sun, walls), overlay(wood(), lambda time: []))


def run():
    print("\nUpright things, each lit and a wall, over plain blits under an overlay")
    by_lantern("wood: 90 trees, 10 people, a lantern and 3 lamps")
    floodlit("pitch: 22 players under 4 floodlights")
    by_day("day: the wood under a slowly moving sun", 1)
    by_lantern("slow case: the wood with soft shadows", shadow_softness=4)
    floodlit("slow case: the pitch at intensity 1.5", intensity=1.5)
    fences = [pygame.Rect(60 + 120 * index, 70 * index, 100, 8) for index in range(10)]
    by_day("slow case: a day in a minute, soft, with 10 rect walls", 5, fences, shadow_softness=2)
    print("\nA walking crowd of 100 that fades out, over the same crowd solid")
    for name, light in ("4 lamps", four_lamps), ("one large lamp", one_lamp), ("the sun", the_sun):
        fading_crowd(f"under {name}", light)
        fading_crowd(f"under {name}, with soft shadows", light, shadow_softness=4)
