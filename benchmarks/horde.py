"""400 small foes on an enlarged canvas. Some pulse, flash or dissolve, and a lantern moves."""

import math
import random

import pygame

from pygame_outline import (
    Animation,
    Dissolve,
    Lighting,
    Outline,
    OutlinedSprite,
    PointLight,
    outlined,
)

from .lights import darken, stamp
from .race import creature, play

CANVAS = 427, 240
LINE = Outline("black")
GLOW = Outline("gold", 4, softness=4, lit=False)
LIFE, DYING = 12.5, 0.5  # seconds, so that 16 are dissolving at a time
BETWEEN_HITS, FLASHING = 4.2, 0.25  # and 24 are flashing
BAKED_STEPS = 12  # of a dissolve


class Life:
    """What the game works out for one foe, whoever draws it."""

    def __init__(self, rng, is_elite):
        self.position = pygame.Vector2(rng.uniform(0, CANVAS[0]), rng.uniform(0, CANVAS[1]))
        self.velocity = pygame.Vector2(20, 0).rotate(rng.uniform(0, 360))
        self.age, self.since_hit = rng.uniform(0, LIFE), rng.uniform(0, BETWEEN_HITS)
        self.is_elite = is_elite

    def step(self, dt):
        """How dissolved it is and how hurt, from 0 to 1, and its glow's alpha."""
        self.position += self.velocity * dt
        self.position.update(self.position.x % CANVAS[0], self.position.y % CANVAS[1])
        self.age = (self.age + dt) % LIFE
        self.since_hit = (self.since_hit + dt) % BETWEEN_HITS
        gone, hurt = max(1 - (LIFE - self.age) / DYING, 0), max(1 - self.since_hit / FLASHING, 0)
        return gone, hurt, 160 + 90 * math.sin(5 * self.age) if self.is_elite else 0


class Ours(OutlinedSprite):
    prepared = Animation

    def __init__(self, life, art):
        super().__init__(art=art, outline=LINE)
        self.life = life
        super().update(life.age)

    def update(self, dt):
        super().update(dt)
        gone, hurt, glow = self.life.step(dt)
        self.art_position = self.life.position
        self.art_flash = 255, 255, 255, 255 * hurt
        self.art_effects = Dissolve(gone, edge="orange") if gone else None
        if glow:
            self.outline = [LINE, GLOW.replace(color=(255, 215, 0, glow))]


class ByHand(pygame.sprite.Sprite):
    @staticmethod
    def prepared(frames):
        """For each frame: its steps of dissolving, a white copy, and its glow."""
        effects = [Dissolve(step / BAKED_STEPS, edge="orange") for step in range(BAKED_STEPS)]
        baked = []
        for frame in frames:
            white = frame.copy()
            white.fill("white", None, pygame.BLEND_RGB_MAX)
            steps = [outlined(effect(frame), LINE) for effect in effects]
            baked.append((steps, outlined(white, LINE), outlined(frame, GLOW, art=False)))
        return baked

    def __init__(self, life, art):
        super().__init__()
        self.life, self.frames = life, art

    def update(self, dt):
        gone, self.hurt, self.glow = self.life.step(dt)
        steps, self.white, self.halo = self.frames[int(10 * self.life.age) % len(self.frames)]
        self.image = steps[int(gone * BAKED_STEPS)]
        self.rect = self.image.get_rect(center=self.life.position)

    def draw(self, canvas):
        if self.glow:
            self.halo.set_alpha(self.glow)
            canvas.blit(self.halo, self.rect.inflate(6, 6))
        canvas.blit(self.image, self.rect)
        if self.hurt:
            self.white.set_alpha(255 * self.hurt)
            canvas.blit(self.white, self.rect)


def foes(kind):
    rng = random.Random(0)
    arts = [
        kind.prepared([creature(16, 40 * species + pose) for pose in range(4)])
        for species in range(4)
    ]
    return pygame.sprite.Group(kind(Life(rng, index < 30), arts[index % 4]) for index in range(400))


def lantern_at(time):
    return round(213 + 120 * math.cos(time)), round(120 + 60 * math.sin(1.3 * time))


def scene(group, draw):
    window, canvas = pygame.Surface((3 * CANVAS[0], 3 * CANVAS[1])), pygame.Surface(CANVAS)

    def tick(time, dt):
        group.update(dt)
        canvas.fill("olivedrab")
        draw(canvas, lantern_at(time))
        pygame.transform.scale(canvas, window.size, window)

    return tick


def ours(each_lit):
    group, lantern = foes(Ours), PointLight((0, 0), 110, "wheat")
    night = Lighting("gray25", [lantern])
    for foe in group if each_lit else ():
        foe.lighting = night

    def draw(canvas, place):
        lantern.position = place
        if each_lit:
            night.apply(canvas)
            group.draw(canvas)
        else:
            group.draw(canvas)
            night.apply(canvas)

    return scene(group, draw)


def by_hand():
    group, dark, lantern = foes(ByHand), pygame.Surface(CANVAS), stamp("wheat", 110)

    def draw(canvas, place):
        for foe in group:
            foe.draw(canvas)
        darken(canvas, dark, [(lantern, place)])

    return scene(group, draw)


def run():
    print("\n400 foes of 16 px that pulse, flash and dissolve, over baked frames and an overlay")
    play("lit last", ours(each_lit=False), by_hand())
    play("each sprite lit", ours(each_lit=True), by_hand())
