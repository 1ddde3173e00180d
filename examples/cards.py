"""A hand of cards that lift, grow and glow under the pointer.

A left click flips a card, and a right click burns it. The grey one costs too much to play.
"""

import math

import pygame

from pygame_outline import Adjust, Dissolve, Outline, OutlinedSprite, collide_point

pygame.font.init()
screen = pygame.display.set_mode((900, 540))
LINE = Outline("#1a1626", 2)
SHADOW = Outline((0, 0, 0, 110), 0, softness=8, offset=(6, 9))
HAND = [
    ("Ember", "#e0524d", "Deal 3 damage.\nBurn for two turns."),
    ("Tide", "#3d8bd9", "Return a creature\nto its owner's hand."),
    ("Thicket", "#3f9b54", "Gain 5 armour.\nDraw a card."),
    ("Dawn", "#e8a317", "Heal every ally\nby 2 points."),
    ("Hex", "#8d55c7", "A foe discards\na card at random."),
]


def face(name, color, rules):
    """Drawn large and shrunk, which anti-aliases it."""
    large = pygame.Surface((600, 840), pygame.SRCALPHA)
    large.fill("#fff8e700")
    pygame.draw.rect(large, "#fff8e7", large.get_rect(), border_radius=56)
    pygame.draw.rect(large, color, (40, 150, 520, 400), border_radius=28)
    for radius in (60, 110, 160):
        pygame.draw.circle(large, "#fff8e7", (300, 350), radius, 14)
    large.blit(pygame.Font(None, 120).render(name, True, color), (44, 48))
    large.blit(pygame.Font(None, 76).render(rules, True, "#1a1626"), (44, 620))
    return pygame.transform.smoothscale(large, (150, 210))


BACK = face("", "#3b3560", "")


def toward(value, is_on, step):
    return pygame.math.clamp(value + (step if is_on else -step), 0, 1)


class Card(OutlinedSprite):
    is_face_down = is_burning = False
    lift = flip = burn = 0.0  # each goes from 0 to 1

    def __init__(self, place, front, *groups):
        super().__init__(*groups, art=front)
        self.place, self.front = place, front  # its place in the hand is from -2 to 2
        self.look = [Adjust(saturation=0, brightness=0.8)] if place == 2 else []

    def update(self, dt, picked):
        self.lift = toward(self.lift, self is picked, 6 * dt)
        self.flip = toward(self.flip, self.is_face_down, 2.5 * dt)
        self.burn = toward(self.burn, self.is_burning, 0.7 * dt)
        if self.burn == 1:
            self.is_burning = False  # and so it grows back

        lift = pygame.math.smoothstep(0, 1, self.lift)
        zoom = 1 + 0.3 * lift
        self.art = self.front if self.flip < 0.5 else BACK
        self.art_zoom = zoom * abs(math.cos(math.pi * self.flip)), zoom
        self.art_position = 450 + 135 * self.place, 340 + 11 * self.place**2 - 40 * lift
        lean = pygame.math.clamp((self.art_position.x - pygame.mouse.get_pos()[0]) / 12, -7, 7)
        self.art_rotation = pygame.math.lerp(-9 * self.place, lean, lift)
        glow = Outline((255, 224, 122, round(255 * lift)), 18, softness=16)
        self.outline = [LINE, glow, SHADOW]
        self.art_effects = [*self.look, Dissolve(self.burn, edge="orange")]


hand, clock, picked = pygame.sprite.LayeredUpdates(), pygame.Clock(), None
for place, card in enumerate(HAND, -2):
    Card(place, face(*card), hand)

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    pointer, clicked = pygame.mouse.get_pos(), pygame.mouse.get_just_pressed()
    under = [card for card in hand if collide_point(card, pointer)]
    if under:
        picked = under[-1]
    elif picked and not picked.art_rect.move(0, 50).collidepoint(pointer):
        picked = None  # but not just because it has lifted off the pointer
    if picked and clicked[0]:
        picked.is_face_down = not picked.is_face_down
    if picked and clicked[2]:
        picked.is_burning = True
    hand.update(clock.tick(60) / 1000, picked)
    for card in hand:
        hand.change_layer(card, card.place + 5 * (card is picked))
    screen.fill("#24564a")
    hand.draw(screen)
    pygame.display.flip()
