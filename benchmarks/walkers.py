"""A walking crowd of the demo's hero, in a stock Group and in an `OutlinedGroup`."""

import random
from functools import partial
from pathlib import Path

import pygame

from pygame_outline import (
    Animation,
    Lighting,
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    PointLight,
    SpriteSheet,
    outlined,
)

from .race import play, require_same

WALK = SpriteSheet.grid(Path(__file__).parents[1] / "assets/hero.png", (20, 20))[6:12]
FPS, SPEED = 12, 60
CROWDS = (500, 2), (500, 4), (100, 8)  # how many, and the zoom of the 20 px hero
stock = pygame.sprite.Group


class Plain(pygame.sprite.Sprite):
    """A game's own sprite, on frames that the game has enlarged itself."""

    def __init__(self, group, frames, zoom, feet, age):
        super().__init__(group)
        self.frames, self.age = frames, age
        self.image = frames[0]
        self.rect = self.image.get_frect(center=feet).move(0, -10 * zoom)

    def update(self, dt):
        self.age += dt
        self.image = self.frames[int(self.age * FPS) % len(self.frames)]
        self.rect.x += SPEED * dt


class PlainWithOwnFrames(Plain):
    def __init__(self, group, frames, *others):
        frames = [frame.copy() for frame in frames]
        for frame in frames:  # a badge, so that no two walkers have equal pixels
            frame.set_at(frame.get_rect().center, (len(group) % 256, len(group) // 256, 0))
        super().__init__(group, frames, *others)


class Walker(OutlinedSprite):
    outline = Outline("white")
    art_anchor = "midbottom"

    def __init__(self, group, walk, zoom, feet, age):
        super().__init__(group, art=walk, art_zoom=zoom, art_position=feet)
        super().update(age)

    def update(self, dt):
        super().update(dt)
        self.art_position += SPEED * dt, 0


class MovedByRect(Walker):
    def update(self, dt):
        OutlinedSprite.update(self, dt)
        self.art_rect.x += SPEED * dt


class Bare(Walker):
    outline = None


class Trimmed(Walker):
    art_trim = True


class Turning(Walker):
    def update(self, dt):
        super().update(dt)
        self.art_rotation = self.art_position.x


class Flashing(Walker):
    def update(self, dt):
        super().update(dt)
        self.art_flash = 255, 255, 255, 255 * max(1 - self.art_position.x % 60 / 15, 0)


class Lit(Walker):
    lighting = Lighting("gray30", [PointLight((640, 360), 400)])


def depth(sprite):
    return sprite.art_position.y if isinstance(sprite, OutlinedSprite) else sprite.rect.bottom


class Camera(OutlinedGroup):
    """As in the guide."""

    outline = None

    def sprites(self):
        return sorted(super().sprites(), key=depth)


def enlarged(zoom):
    return [pygame.transform.scale_by(frame, zoom).convert_alpha() for frame in WALK]


def softened(zoom):
    """Frames with anti-aliased edges."""
    return [pygame.transform.box_blur(frame, 1) for frame in enlarged(zoom)]


def baked(zoom):
    return [outlined(frame, Outline("white", zoom)).convert_alpha() for frame in enlarged(zoom)]


def encoded_by_hand(zoom):
    frames = baked(zoom)
    for frame in frames:
        frame.set_alpha(255, pygame.RLEACCEL)
    return frames


def scene(kind, group, art, count, zoom, new_targets=False):
    screen, rng = pygame.display.get_surface(), random.Random(0)
    for _ in range(count):
        feet = rng.randrange(85, 715), rng.randrange(170, 710)  # so they stay on the screen
        kind(group, art, zoom, feet, rng.random())

    def tick(time, dt):
        group.update(dt)
        if kind is Lit:
            Lit.lighting.apply(screen)
        group.draw(pygame.Surface(screen.size) if new_targets else screen)

    return tick


def first_picture(tick):
    screen = pygame.display.get_surface()
    screen.fill("black")
    tick(0, 0.0)
    return screen.copy()


def race_crowd(count, zoom):
    crowd = partial(scene, count=count, zoom=zoom)
    walk, line = Animation(WALK, FPS), Outline("white", zoom)
    ours = {
        "OutlinedGroup of plain sprites": lambda: crowd(
            Plain, OutlinedGroup(outline=line), enlarged(zoom)
        ),
        "OutlinedGroup of OutlinedSprites": lambda: crowd(
            Walker, OutlinedGroup(outline=None), walk
        ),
        "the same, moved by art_rect": lambda: crowd(
            MovedByRect, OutlinedGroup(outline=None), walk
        ),
        "the same, with the group's outline": lambda: crowd(
            Bare, OutlinedGroup(outline=Outline("white")), walk
        ),
        "stock Group of OutlinedSprites": lambda: crowd(Walker, stock(), walk),
    }
    expected = first_picture(crowd(Plain, stock(), encoded_by_hand(zoom)))
    print(f"\n{count} walkers of {20 * zoom} px, over plain sprites with no outline")
    for what, make in ours.items():
        require_same(what, first_picture(make()), expected)
        play(what, make(), crowd(Plain, stock(), enlarged(zoom)))
    play("the guide's camera", crowd(Walker, Camera(), walk), crowd(Plain, stock(), enlarged(zoom)))
    print("The same, over frames that were outlined and run-length encoded by hand")
    for what, make in list(ours.items())[:2]:
        play(what, make(), crowd(Plain, stock(), encoded_by_hand(zoom)))


def race_slow_cases(count, zoom):
    crowd = partial(scene, count=count, zoom=zoom)
    walk = Animation(WALK, FPS)
    print(f"\nSlow cases of OutlinedGroup: {count} of {20 * zoom} px, over plain walkers")
    for what, kind, art, new_targets in [
        ("smooth art, plain sprites", Plain, softened(zoom), False),
        ("a Surface for each member", PlainWithOwnFrames, enlarged(zoom), False),
        ("a new target at each tick", Plain, enlarged(zoom), True),
        ("both of those", PlainWithOwnFrames, enlarged(zoom), True),
    ]:
        group = OutlinedGroup(outline=Outline("white", zoom))
        ours = crowd(kind, group, art, new_targets=new_targets)
        play(what, ours, crowd(kind, stock(), art, new_targets=new_targets))
    for what, kind, art in [
        ("smooth art, OutlinedSprites", Walker, Animation(softened(1), FPS)),
        ("all turning", Turning, walk),
        ("all flashing once a second", Flashing, walk),
        ("all lit, on a lit ground", Lit, walk),
    ]:
        ours = crowd(kind, OutlinedGroup(outline=None), art)
        play(what, ours, crowd(Plain, stock(), enlarged(zoom)))


def race_trimming():
    print("\n500 sprites of 16 px in a stock Group with art_trim, over the same without")
    no_margin = [frame.subsurface(3, 3, 16, 16).copy() for frame in WALK]
    for frame in no_margin:
        frame.set_at((0, 0), "red")
        frame.set_at((15, 15), "red")
    for what, frames in ("frames with no margin", no_margin), ("the hero's own 20 px frames", WALK):
        walk = Animation(frames, FPS)
        play(what, *(scene(kind, stock(), walk, 500, 1) for kind in (Trimmed, Walker)))


def run():
    for count, zoom in CROWDS:
        race_crowd(count, zoom)
    race_slow_cases(500, 2)
    race_trimming()
