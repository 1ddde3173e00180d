"""Bullets that are made, drawn once and dropped, and bullets that are tested against units."""

import random

import pygame

from pygame_outline import Outline, OutlinedSprite, art_rect_of, collide_art

from .race import creature, play

PICTURE = creature(8)
LINE = Outline("white")


class Plain(pygame.sprite.Sprite):
    def __init__(self, group, position):
        super().__init__(group)
        self.image = PICTURE
        self.rect = PICTURE.get_frect(center=position)


class ByClass(OutlinedSprite):
    art = PICTURE
    outline = LINE

    def __init__(self, group, position):
        super().__init__(group)
        self.art_position = position


class WithHitbox(ByClass):
    art_hitbox = 1, 1, 6, 6


def by_arguments(group, position):
    return OutlinedSprite(group, art=PICTURE, outline=LINE, art_position=position)


def places(count, seed=0):
    rng = random.Random(seed)
    return [(rng.uniform(0, 1280), rng.uniform(0, 720)) for _ in range(count)]


def firing(make):
    screen, group, positions = pygame.display.get_surface(), pygame.sprite.Group(), places(100)

    def tick(time, dt):
        for position in positions:
            make(group, position)
        group.draw(screen)
        group.empty()

    return tick


def colliding(make, test):
    bullets, units = pygame.sprite.Group(), pygame.sprite.Group()
    for group, count in (bullets, 600), (units, 50):
        for position in places(count, seed=count):
            make(group, position)
    everything = [art_rect_of(each) for each in (*bullets, *units)]

    def tick(time, dt):
        for rect in everything:  # they all move, so no box can be kept from the last tick
            rect.x += 60 * dt
        test(bullets, units)

    return tick


def by_rect(bullets, units):
    pygame.sprite.groupcollide(bullets, units, False, False)


def by_collide_art(bullets, units):
    pygame.sprite.groupcollide(bullets, units, False, False, collide_art)


def by_collidelistall(bullets, units):
    boxes = [unit.art_rect for unit in units]
    for bullet in bullets:
        bullet.art_rect.collidelistall(boxes)


def run():
    print("\nMaking 100 bullets and drawing each once, over plain sprites with no outline")
    play("settings in the class", firing(ByClass), firing(Plain))
    play("settings as arguments", firing(by_arguments), firing(Plain))
    print("\n600 bullets against 50 units, over pygame's own test of plain sprites")
    play("collide_art", colliding(ByClass, by_collide_art), colliding(Plain, by_rect))
    play("with hit boxes", colliding(WithHitbox, by_collide_art), colliding(Plain, by_rect))
    play("on plain sprites", colliding(Plain, by_collide_art), colliding(Plain, by_rect))
    play("collidelistall", colliding(ByClass, by_collidelistall), colliding(Plain, by_rect))
