"""Eight fighters at zoom 4, from a sheet whose figures fill a sixteenth of their 162 px cells."""

import math
from functools import partial

import pygame

from pygame_outline import Animation, Outline, OutlinedGroup, OutlinedSprite, with_outline

from .race import creature, play

CELL, FIGURE, ZOOM, FEET = 162, 40, 4, (81, 101)
LINE = Outline("white")
ENLARGED_LINE = Outline("white", ZOOM)


def cells():
    for pose in range(10):
        cell = pygame.Surface((CELL, CELL), pygame.SRCALPHA)
        figure = creature(FIGURE, pose)
        cell.blit(figure, figure.get_rect(midbottom=FEET).move(pose % 3, 0))
        yield cell


def feet_of(number, time):
    return 360 + 80 * number + 30 * math.sin(time + number), 420 + 8 * number


class Ours(OutlinedSprite):
    outline = LINE
    art_zoom = ZOOM
    art_anchor = FEET
    art_trim = True


def sprites(flashing=False, **settings):
    screen, walk = pygame.display.get_surface(), Animation(cells())
    group = pygame.sprite.Group(Ours(art=walk, art_index=n, **settings) for n in range(8))

    hurt = [number / 8 for number in range(8)]

    def tick(time, dt):
        group.update(dt)
        for number, fighter in enumerate(group):
            fighter.art_position = feet_of(number, time)
            if flashing:  # as in the guide, but each is hit again as soon as its flash has faded
                hurt[number] = max(hurt[number] - 4 * dt, 0) or 1
                fighter.art_flash = 255, 255, 255, 255 * hurt[number]
        group.draw(screen)

    return tick


def plain(drawer_for, cropped=False):
    """A game that has enlarged its cells itself, and may have cropped them too."""
    screen, group = pygame.display.get_surface(), pygame.sprite.Group()
    frames = [pygame.transform.scale_by(cell, ZOOM).convert_alpha() for cell in cells()]
    boxes = [frame.get_bounding_rect() if cropped else frame.get_rect() for frame in frames]
    frames = [frame.subsurface(box).copy() for frame, box in zip(frames, boxes, strict=True)]
    fighters = [pygame.sprite.Sprite(group) for _ in range(8)]
    draw = drawer_for(group)

    def tick(time, dt):
        for number, fighter in enumerate(fighters):
            index = (int(10 * time) + number) % len(frames)
            x, y = feet_of(number, time)
            fighter.image = frames[index]
            fighter.rect = boxes[index].move(x - ZOOM * FEET[0], y - ZOOM * FEET[1])
        draw(screen)

    return tick


def no_outline(group):
    return group.draw


def by_with_outline(group):
    return lambda screen: screen.blits(with_outline(s.image, s.rect, ENLARGED_LINE) for s in group)


def by_a_group(group):
    return OutlinedGroup(group, outline=ENLARGED_LINE).draw


def run():
    scenes = {
        "art_trim": sprites,
        "art_trim, all flashing": partial(sprites, flashing=True),
        "with_outline": partial(plain, by_with_outline),
        "OutlinedGroup": partial(plain, by_a_group),
    }
    print("\nEight fighters with wide margins, over plain blits of the cells with no outline")
    for what, scene in scenes.items():
        play(what, scene(), plain(no_outline))
    play("slow case: no art_trim", sprites(art_trim=False), plain(no_outline))
    print("\nThe same, over plain blits of cells that were cropped by hand")
    for what, scene in scenes.items():
        play(what, scene(), plain(no_outline, cropped=True))
