"""A hundred characters, each of a body, a hat and a weapon, drawn in depth order."""

import math
import random

import pygame

from pygame_outline import Animation, OutlinedGroup, OutlinedSprite, outlined

from .race import creature, play

OFFSETS = (-16, -32), (-8, -42), (12, -28)
POSES = 4


def looks():
    """For each part, its frames."""
    return [[creature(size, pose) for pose in range(POSES)] for size in (32, 16, 20)]


class Walker:
    """What the game works out for one character, whoever draws it."""

    def __init__(self, rng):
        self.centre = pygame.Vector2(rng.uniform(80, 1200), rng.uniform(100, 660))
        self.age = rng.uniform(0, 6)

    def step(self, dt):
        self.age += dt
        self.feet = self.centre + 40 * pygame.Vector2(math.cos(self.age), math.sin(self.age))


class Ours(OutlinedGroup):
    """As in the guide's recipe."""

    @staticmethod
    def prepared(looks):
        return [Animation(frames) for frames in looks]

    def __init__(self, walker, animations):
        super().__init__(merge=True)
        self.walker = walker
        parts = [OutlinedSprite(self, art=each, outline=None) for each in animations]
        self.offsets = dict(zip(parts, OFFSETS, strict=True))
        super().update(walker.age)

    def update(self, dt):
        super().update(dt)
        self.walker.step(dt)
        for part, offset in self.offsets.items():
            part.art_rect.topleft = round(self.walker.feet) + offset


class ByHand:
    """Each part has its outline baked in. All the outlines are blitted, and then all the parts."""

    @staticmethod
    def prepared(looks):
        return [[(frame, outlined(frame)) for frame in frames] for frames in looks]

    def __init__(self, walker, parts):
        self.walker, self.parts = walker, parts

    def update(self, dt):
        self.walker.step(dt)

    def draw(self, screen):
        pose, feet = int(10 * self.walker.age) % POSES, round(self.walker.feet)
        for frames, offset in zip(self.parts, OFFSETS, strict=True):
            screen.blit(frames[pose][1], feet + offset - (1, 1))
        for frames, offset in zip(self.parts, OFFSETS, strict=True):
            screen.blit(frames[pose][0], feet + offset)


def scene(kind):
    screen, rng, art = pygame.display.get_surface(), random.Random(0), kind.prepared(looks())
    characters = [kind(Walker(rng), art) for _ in range(100)]

    def tick(time, dt):
        for character in characters:
            character.update(dt)
        for character in sorted(characters, key=lambda each: each.walker.feet.y):
            character.draw(screen)

    return tick


def run():
    print("\n100 characters of three parts, over baked outlines blitted under the parts")
    play("a merged OutlinedGroup for each", scene(Ours), scene(ByHand))
