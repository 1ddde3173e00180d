"""A crowd of 2,000 animated sprites that move, but don't turn."""

import random

import pygame

from pygame_outline import (
    Adjust,
    Animation,
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    outlined,
    with_outline,
)

from .race import creature, play, require_same

OUTLINE = Outline("white")


class Baked(pygame.sprite.Sprite):
    """On frames that have the outline baked in."""

    INSET = 1

    @staticmethod
    def prepared(frames):
        return [outlined(frame, OUTLINE).convert_alpha() for frame in frames]

    def __init__(self, group, frames, x, y, time):
        super().__init__(group)
        self.frames, self.time = frames, time
        self.image = frames[0]
        self.rect = self.image.get_frect(topleft=(x - self.INSET, y - self.INSET))

    def update(self, dt):
        self.time += dt
        self.image = self.frames[int(self.time * 10) % 8]
        self.rect.x = (self.rect.x + 60 * dt) % 1200


class Bare(Baked):
    """A game's own sprite, which is outlined as it is drawn."""

    INSET = 0
    prepared = list


class Ours(OutlinedSprite):
    prepared = Animation

    def __init__(self, group, frames, x, y, time):
        super().__init__(group, art=frames, outline=OUTLINE)
        self.art_rect.topleft = x, y
        super().update(time)

    def update(self, dt):
        super().update(dt)
        self.art_rect.x = (self.art_rect.x + 60 * dt) % 1200


class Greyed(Ours):
    art_effects = Adjust(saturation=0)


class WithOutline(pygame.sprite.Group):
    def draw(self, screen):
        screen.blits(with_outline(each.image, each.rect, OUTLINE) for each in self)


class FourBlits(pygame.sprite.Group):
    """What most pygame games do: a mask, blitted at four offsets, at every tick."""

    def draw(self, screen):
        for each in self:
            shape = pygame.mask.from_surface(each.image).to_surface(unsetcolor=None)
            x, y = each.rect.topleft
            for place in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                screen.blit(shape, place)
            screen.blit(each.image, each.rect)


def scene(kind, group, size):
    screen, rng = pygame.display.get_surface(), random.Random(0)
    frames = kind.prepared([creature(size, pose) for pose in range(8)])
    for _ in range(2000):
        kind(group, frames, rng.randrange(5, 1100), rng.randrange(5, 650), rng.random())

    def tick(time, dt):
        group.update(dt)
        group.draw(screen)

    return tick


def first_picture(tick):
    screen = pygame.display.get_surface()
    screen.fill("black")
    tick(0, 1 / 60)
    return screen.copy()


def run():
    print("\n2,000 animated sprites, over plain sprites on frames with the outline baked in")
    for size in (32, 64):
        for what, kind, group in [
            ("OutlinedSprite", Ours, pygame.sprite.Group),
            ("with_outline", Bare, WithOutline),
            ("OutlinedGroup", Bare, lambda: OutlinedGroup(outline=OUTLINE)),
            ("a mask and four blits, with no library", Bare, FourBlits),
        ]:
            rivals = (kind, group), (Baked, pygame.sprite.Group)
            require_same(what, *(first_picture(scene(k, make(), size)) for k, make in rivals))
            play(f"{what}, {size} px", *(scene(k, make(), size) for k, make in rivals))
    print("\nThe same crowd with a fixed effect, over itself with none")
    play("greyscale, 32 px", *(scene(kind, pygame.sprite.Group(), 32) for kind in (Greyed, Ours)))
