"""A crowd of sprites, updated and drawn."""

import math
import random
import statistics
import tracemalloc

import pygame

from pygame_outline import (
    Animation,
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    outlined,
    picture_cache,
    with_outline,
)

from .race import creature, race, report, require_same, timed

DT = 1 / 60
OUTLINE = Outline("white")


class Plain(pygame.sprite.Sprite):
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


class Encoded(Plain):
    """With the run-length encoding that our images have."""

    @staticmethod
    def prepared(frames):
        frames = Plain.prepared(frames)
        for frame in frames:
            frame.set_alpha(255, pygame.RLEACCEL)
        return frames


class Bare(Plain):
    """A game's own sprite, which is outlined as it is drawn."""

    INSET = 0
    prepared = list


class Ours(OutlinedSprite):
    prepared = Animation

    def __init__(self, group, frames, x, y, time):
        super().__init__(group, art=frames, outline=OUTLINE)
        self.art_rect.topleft = x, y
        self.frames, self.time = frames.frames, time
        super().update(time)

    def update(self, dt):
        super().update(dt)
        self.art_rect.x = (self.art_rect.x + 60 * dt) % 1200


class WithOutline(pygame.sprite.Group):
    def draw(self, screen):
        screen.blits(with_outline(each.image, each.rect, OUTLINE) for each in self)


def changing(base, name, value):
    class Changing(base):
        def update(self, dt):
            self.time += dt
            setattr(self, name, value(self, self.frames[int(self.time * 10) % 8]))

    return Changing


def crowd(kind, count, size=32, smooth=False, group=None):
    frames = kind.prepared([creature(size, pose, smooth) for pose in range(8)])
    group, rng = pygame.sprite.Group() if group is None else group, random.Random(0)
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


def flipped(sprite, frame):
    return pygame.transform.flip(frame, True, False)


def run():
    for peer, title in [
        (Plain, "pre-baked frames"),
        (Encoded, "those frames, encoded as ours are"),
    ]:
        print(f"\n2,000 moving, animated sprites, over plain sprites on {title}")
        for size in (32, 64):
            for what, kind, group in [
                ("OutlinedSprite", Ours, None),
                ("with_outline", Bare, WithOutline()),
                ("OutlinedGroup", Bare, OutlinedGroup(outline=OUTLINE)),
            ]:
                ours = crowd(kind, 2000, size, group=group)
                versus(f"{what}, {size} px", ours, crowd(peer, 2000, size))
    slow_cases()
    changes()
    growth()
    worst_ticks()


def slow_cases():
    print("\n2,000 of 32 px, over plain sprites that do the same")
    versus("anti-aliased", *(crowd(kind, 2000, smooth=True) for kind in (Ours, Plain)))
    for what, value in [("from a list", lambda sprite, frame: frame), ("a flipped copy", flipped)]:
        kinds = changing(Ours, "art", value), changing(Plain, "image", value)
        versus(f"assigning art each tick, {what}", *(crowd(kind, 2000) for kind in kinds))
    ours = crowd(changing(Bare, "image", flipped), 2000, group=WithOutline())
    plain = crowd(changing(Plain, "image", flipped), 2000)
    versus("with_outline on a flipped copy each tick", ours, plain)


def changes():
    def turned(sprite, frame):
        return pygame.transform.rotate(frame, sprite.time * 90)

    def faded(sprite, frame):
        image = frame.copy()
        image.set_alpha(int(sprite.time * 200) % 256)
        return image

    def filled(color, flags):
        def make(sprite, frame):
            image = frame.copy()
            image.fill(color(sprite, frame), None, flags)
            return image

        return make

    def blink(sprite, frame):
        return "white" if int(sprite.time * 60) % 2 else "red"

    def flash(sprite, frame):
        return 255, 255, 255, int(sprite.time * 600) % 256

    def any_color(sprite, frame):
        return tuple(int(sprite.time * rate) % 256 for rate in (211, 1009, 5003))

    add, multiply = pygame.BLEND_RGB_ADD, pygame.BLEND_RGB_MULT
    print("\n500 sprites that change each tick, over plain ones that make a new image each tick")
    for what, name, value, plain in [
        ("rotating to new angles", "art_rotation", lambda s, f: s.time * 90, turned),
        ("rotating by whole degrees", "art_rotation", lambda s, f: int(s.time * 90), turned),
        ("fading", "art_opacity", lambda s, f: int(s.time * 200) % 256, faded),
        ("pulsing, over fading", "outline_thickness", lambda s, f: 2 + math.sin(s.time * 6), faded),
        ("flashing in two colours", "art_flash", blink, filled(blink, add)),
        ("a flash that fades", "art_flash", flash, filled(flash, add)),
        ("a new tint for each", "art_tint", any_color, filled(any_color, multiply)),
    ]:
        picture_cache.clear()
        kinds = changing(Ours, name, value), changing(Plain, "image", plain)
        report(what, *race(*(ticker(crowd(kind, 500)) for kind in kinds), rounds=60))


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
            picture_cache.budget = 2_000_000
            pulsing = changing(Ours, "outline_thickness", lambda s, f: 2 + math.sin(s.time * 6))
            group.add(crowd(pulsing, 20))
        tick = ticker(group)
        times = [timed(tick) for _ in range(300)]
        report(what, max(times), statistics.median(times))
    picture_cache.budget = budget
