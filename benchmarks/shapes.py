"""Lights of other shapes, and bands, against a PointLight that covers as much of the screen."""

import itertools
import math

import pygame

from pygame_outline import AreaLight, ImageLight, Lighting, PointLight, light_cache

from .lights import ground, ours, points, stamp
from .race import play_ticks

MIDDLE = 640, 360


def scene(light, change=lambda light, tick: None, camera=lambda tick: (0, 0)):
    screen, backdrop, ticks = pygame.display.get_surface(), ground(), itertools.count()
    lighting = Lighting("gray25", [light])

    def tick():
        now = next(ticks)
        change(light, now)
        screen.blit(backdrop)
        lighting.apply(screen, camera(now))

    return tick


def daylight(width):
    """Over a world of that width, down to a cave's roof, under a camera that runs to and fro."""
    span = width - 1280
    sky = AreaLight((0, -width, width, width + 500))
    return scene(sky, camera=lambda tick: (abs(7 * tick % (2 * span) - span), 0))


def megabytes(width):
    light_cache.clear()
    tick = daylight(width)
    for _ in range(20_000 // 7):
        tick()
    return light_cache.bytes / 1e6


def swing(laser, tick):
    laser.shape[1] = pygame.Vector2(MIDDLE) + pygame.Vector2(700, 0).rotate(0.7 * tick)


def turn(light, tick):
    light.direction = 0.7 * tick


def circle(light, tick):
    light.position = 640 + 200 * math.cos(tick / 60), 360 + 50 * math.sin(tick / 60)


def run():
    print("\nA still light, over a still PointLight that covers as much")
    for what, light, radius in [
        ("an AreaLight of 600x600", AreaLight((372, 92, 536, 536)), 300),
        ("an ImageLight of 600x600", ImageLight(MIDDLE, stamp("white", 300)), 300),
        ("the same from a 150x150 picture", ImageLight(MIDDLE, stamp("white", 75), zoom=4), 300),
    ]:
        play_ticks(what, scene(light), scene(PointLight(MIDDLE, radius)))
    scenes = daylight(20_000), scene(PointLight(MIDDLE, 740))
    note = f"{megabytes(20_000):.1f} MB cached, or {megabytes(3000):.1f} in a world of 3,000"
    play_ticks("daylight over 20,000 pixels, while the camera scrolls", *scenes, note=note)

    print("\n8 moving lamps in bands, over smooth ones")
    nobody = pygame.sprite.Group()
    for what, settings in ("4 bands", {"bands": 4}), ("dithered", {"dither": True}):
        play_ticks(what, ours(nobody, points(**settings)), ours(nobody, points()))

    print("\nA light whose shape is new at each tick, over a PointLight that only moves")
    for what, light, change in [
        ("slow case: a laser of 700 px that swings", AreaLight([MIDDLE, MIDDLE], fade=16), swing),
        ("slow case: a 256x256 picture that turns", ImageLight(MIDDLE, stamp("white", 128)), turn),
        ("slow case: a 600x600 picture that turns", ImageLight(MIDDLE, stamp("white", 300)), turn),
    ]:
        play_ticks(what, scene(light, change), scene(PointLight(MIDDLE, 300), circle))
