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

from .race import creature, pixels, play, require_same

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
        self.art_anchor, self.art_position = "topleft", (x, y)
        super().update(time)

    def update(self, dt):
        super().update(dt)
        x, y = self.art_position
        self.art_position = (x + 60 * dt) % 1200, y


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


def as_subsurfaces(frames):
    """The frames as a game cuts them from a sheet with no copy."""
    width, height = frames[0].size
    sheet = pygame.Surface((width * len(frames), height), pygame.SRCALPHA)
    places = [sheet.blit(frame, (width * index, 0)) for index, frame in enumerate(frames)]
    return [sheet.subsurface(place) for place in places]


def with_a_palette(frames):
    """The frames as `pygame.image.load` gives an indexed PNG."""
    for frame in frames:
        colors = sorted({tuple(pixel) for pixel in pixels(frame)[:, :3].tolist()})
        indexed = pygame.Surface(frame.size, 0, 8)
        indexed.set_palette(colors)
        indices = pygame.surfarray.pixels2d(indexed)
        for index, color in enumerate(colors):
            indices[(pygame.surfarray.array3d(frame) == color).all(2)] = index
        del indices  # which locks the Surface
        indexed.set_colorkey("black")
        yield indexed


def scene(kind, group, size, stored=list):
    screen, rng = pygame.display.get_surface(), random.Random(0)
    frames = kind.prepared(stored([creature(size, pose) for pose in range(8)]))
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
    for what, stored in ("are subsurfaces", as_subsurfaces), ("have a palette", with_a_palette):
        ours = scene(Ours, pygame.sprite.Group(), 32, stored)
        baked = scene(Baked, pygame.sprite.Group(), 32)
        require_same(what, first_picture(ours), first_picture(baked))
        play(f"OutlinedSprite, 32 px frames that {what}", ours, baked)
    print("\nThe same crowd with a fixed effect, over itself with none")
    play("greyscale, 32 px", *(scene(kind, pygame.sprite.Group(), 32) for kind in (Greyed, Ours)))
