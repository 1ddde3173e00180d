"""A crowd of sprites, updated and drawn by a stock Group."""

import math
import random
import statistics
import tracemalloc

import pygame

from pygame_outline import Animation, Outline, OutlinedSprite, outlined, picture_cache

from .race import creature, race, report, require_same, timed

DT = 1 / 60
OUTLINE = Outline("white")


class Plain(pygame.sprite.Sprite):
    def __init__(self, group, frames, x, y, time):
        super().__init__(group)
        self.frames, self.time = frames, time
        self.image = frames[0]
        self.rect = self.image.get_frect(topleft=(x - 1, y - 1))

    def update(self, dt):
        self.time += dt
        self.image = self.frames[int(self.time * 10) % 8]
        self.rect.x = (self.rect.x + 60 * dt) % 1200


class Ours(OutlinedSprite):
    def __init__(self, group, frames, x, y, time):
        super().__init__(group, art=frames, outline=OUTLINE)
        self.art_rect.topleft = x, y
        self.frames, self.time = frames.frames, time
        super().update(time)

    def update(self, dt):
        super().update(dt)
        self.art_rect.x = (self.art_rect.x + 60 * dt) % 1200


def changing(base, change):
    class Changing(base):
        def update(self, dt):
            self.time += dt
            change(self, self.frames[int(self.time * 10) % 8])

    return Changing


def crowd(kind, count, size=32, smooth=False):
    frames = [creature(size, pose, smooth) for pose in range(8)]
    if issubclass(kind, Plain):
        frames = [outlined(frame, OUTLINE).convert_alpha() for frame in frames]
    else:
        frames = Animation(frames)
    group, rng = pygame.sprite.Group(), random.Random(0)
    for _ in range(count):
        kind(group, frames, rng.randrange(5, 1100), rng.randrange(5, 650), rng.random())
    return group


def ticker(group):
    screen = pygame.display.get_surface()

    def tick():
        group.update(DT)
        group.draw(screen)

    return tick


def first_picture(tick):
    screen = pygame.display.get_surface()
    screen.fill("black")
    tick()
    return screen.copy()


def versus(what, ours, plain):
    ticks = ticker(ours), ticker(plain)
    require_same(what, *map(first_picture, ticks))
    report(what, *race(*ticks, rounds=60))


def assign(name, value):
    return lambda sprite, frame: setattr(sprite, name, value(sprite, frame))


def run():
    print("\nUpdate and draw, over plain sprites on pre-baked frames")
    for size in (32, 64):
        versus(
            f"2,000 moving, animated, {size} px", crowd(Ours, 2000, size), crowd(Plain, 2000, size)
        )
    versus(
        "the same, anti-aliased, 32 px", *(crowd(kind, 2000, smooth=True) for kind in (Ours, Plain))
    )
    for what, value in [
        ("from a list", lambda sprite, frame: frame),
        ("a flipped copy", lambda sprite, frame: pygame.transform.flip(frame, True, False)),
    ]:
        kinds = changing(Ours, assign("art", value)), changing(Plain, assign("image", value))
        versus(f"2,000 assigning art each tick, {what}", *(crowd(kind, 2000) for kind in kinds))

    def turned(sprite, frame):
        return pygame.transform.rotate(frame, sprite.time * 90)

    def faded(sprite, frame):
        image = frame.copy()
        image.set_alpha(int(sprite.time * 200) % 256)
        return image

    print("\n500 sprites that change each tick, over plain ones that make a new image each tick")
    for what, name, value, plain in [
        ("rotating to new angles", "art_rotation", lambda s, f: s.time * 90, turned),
        ("rotating by whole degrees", "art_rotation", lambda s, f: int(s.time * 90), turned),
        ("fading", "art_opacity", lambda s, f: int(s.time * 200) % 256, faded),
        ("pulsing, over fading", "outline_thickness", lambda s, f: 2 + math.sin(s.time * 6), faded),
    ]:
        kinds = changing(Ours, assign(name, value)), changing(Plain, assign("image", plain))
        report(what, *race(*(ticker(crowd(kind, 500)) for kind in kinds), rounds=60))
    growth()
    worst_ticks()


def growth():
    print("\n20,000 sprites over 2,000")
    report("time", *race(ticker(crowd(Ours, 20_000)), ticker(crowd(Ours, 2000))))
    large, small, plain = memory(Ours, 20_000), memory(Ours, 2000), memory(Plain, 20_000)
    print(
        f"  memory: {large / small:.2f}; bytes each: {large // 20_000} (plain: {plain // 20_000})"
    )


def memory(kind, count):
    picture_cache.clear()
    tracemalloc.start()
    tick = ticker(crowd(kind, count))
    tick()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size


def worst_ticks():
    print("\nThe worst of 300 ticks over the median, 2,000 sprites")
    budget = picture_cache.budget
    for what in (
        "plain sprites",
        "from an empty cache",
        "with a full cache and 20 sprites pulsing",
    ):
        picture_cache.clear()
        group = crowd(Plain if what == "plain sprites" else Ours, 2000)
        if "full" in what:
            picture_cache.budget = 200_000
            pulse = assign("outline_thickness", lambda s, f: 2 + math.sin(s.time * 6))
            group.add(crowd(changing(Ours, pulse), 20))
        tick = ticker(group)
        times = [timed(tick) for _ in range(300)]
        report(what, max(times), statistics.median(times))
    picture_cache.budget = budget
