"""A shooter: 220 ships of 9 kinds that turn, grow, fade and flash, and 80 shots that glow."""

import math
import random

import pygame

from pygame_outline import Outline, OutlinedSprite, outlined

from .race import play

LINE = Outline("white", 2)
PIXEL_LINE = Outline("white")
GLOW = Outline("cyan", 6, softness=6)


def drawn(size, kind, smooth):
    """A ship. Smooth art is drawn large and shrunk."""
    if smooth:
        return pygame.transform.smoothscale(drawn(4 * size, kind, False), (size, size))
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    wing, waist = 0.55 + 0.15 * (kind % 3), 0.6 + 0.1 * (kind // 3)
    hull = [(0.5, 0.04), (0.66, 0.45), (0.96, wing), (0.7, 0.95), (0.5, waist)]
    hull += [(1 - x, y) for x, y in reversed(hull[1:-1])]
    color = pygame.Color.from_hsva(40 * kind, 70, 90, 100)
    pygame.draw.polygon(surface, color, [(size * x, size * y) for x, y in hull])
    pygame.draw.circle(surface, "white", (size / 2, size * 0.4), size / 10)
    return surface


class Flight:
    """What the game works out for one ship or shot, whoever draws it."""

    def __init__(self, rng, is_shot):
        self.rng, self.is_shot = rng, is_shot
        self.position = pygame.Vector2(rng.uniform(0, 1280), rng.uniform(0, 720))
        self.angle, self.spin = rng.uniform(0, 360), 0 if is_shot else rng.uniform(-180, 180)
        self.age, self.since_hit = rng.uniform(0, 8), rng.uniform(0, 3)

    def step(self, dt):
        """Its zoom, opacity and flash. Of every 8 s, it grows for 0.5 and fades for 0.5."""
        self.angle += self.spin * dt
        self.position += pygame.Vector2(0, -90 * dt).rotate(-self.angle)
        self.position.update(self.position.x % 1280, self.position.y % 720)
        self.age += dt
        if self.is_shot:
            if self.age > 1:
                self.age, self.angle = self.age % 1, self.rng.uniform(0, 360)
            return 1, 255, 0
        self.age %= 8
        self.since_hit = (self.since_hit + dt) % 3
        flash = max(1 - 4 * self.since_hit, 0)
        return min(0.1 + 1.8 * self.age, 1), min(510 * (8 - self.age), 255), round(255 * flash)


class Ours(OutlinedSprite):
    def __init__(self, flight, art, outline, smooth):
        super().__init__(art=art, outline=outline)
        self.flight = flight

    def update(self, dt, camera_zoom):
        zoom, opacity, flash = self.flight.step(dt)
        self.art_rotation = self.flight.angle
        self.art_zoom = zoom * camera_zoom
        self.art_opacity = opacity
        self.art_flash = 255, 255, 255, flash
        self.art_position = self.flight.position


class ByHand(pygame.sprite.Sprite):
    """Outlined once, and then transformed at every tick."""

    def __init__(self, flight, art, outline, smooth):
        super().__init__()
        self.flight, self.baked, self.smooth = flight, outlined(art, outline), smooth

    def update(self, dt, camera_zoom):
        zoom, opacity, flash = self.flight.step(dt)
        zoom *= camera_zoom
        if self.smooth:
            image = pygame.transform.rotozoom(self.baked, self.flight.angle, zoom)
        else:
            image = self.baked if zoom == 1 else pygame.transform.scale_by(self.baked, zoom)
            image = pygame.transform.rotate(image, self.flight.angle)
        if flash:
            image.fill((flash,) * 3, None, pygame.BLEND_RGB_ADD)
        if opacity < 255:
            image.set_alpha(opacity)
        self.image, self.rect = image, image.get_rect(center=self.flight.position)


def throbbing(kind):
    """Sprites that each zoom in their own time, so that no two share a pose."""

    class Throbbing(kind):
        def update(self, dt, camera_zoom):
            super().update(dt, 1 + 0.25 * math.sin(math.pi * self.flight.age))

    return Throbbing


def scene(kind, smooth, zooming, line):
    screen, rng, group = pygame.display.get_surface(), random.Random(0), pygame.sprite.Group()
    ships = [drawn(48 if smooth else 32, each, smooth) for each in range(9)]
    for index in range(220):
        group.add(kind(Flight(rng, False), ships[index % 9], line, smooth))
    shot = drawn(16 if smooth else 10, 4, smooth)
    group.add(kind(Flight(rng, True), shot, GLOW, smooth) for _ in range(80))

    def tick(time, dt):
        group.update(dt, 1 + 0.25 * math.sin(time) if zooming else 1)
        group.draw(screen)

    return tick


def run():
    print("\nA shooter of 300 sprites, over outlined once and then transformed")
    for what, *settings in [
        ("smooth 48 px art", True, False, LINE),
        ("the same, all zooming", True, True, LINE),
        ("32 px pixel art", False, False, PIXEL_LINE),
        ("the same, all zooming", False, True, PIXEL_LINE),
        ("smooth, with square corners", True, False, LINE.replace(corners=True)),
        ("slow case: pixel art, with a line and a glow", False, False, (PIXEL_LINE, GLOW)),
        ("slow case: pixel art, all zooming, with a 2 px line", False, True, LINE),
    ]:
        play(what, scene(Ours, *settings), scene(ByHand, *settings))
    rivals = (scene(throbbing(kind), True, False, LINE) for kind in (Ours, ByHand))
    play("slow case: smooth, each at a zoom of its own", *rivals)
