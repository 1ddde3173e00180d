"""A hand of eight large cards that sway. Those near the pointer grow and fade a glow in."""

import math

import pygame

from pygame_outline import Outline, OutlinedSprite, outlined

from .race import card, play

LINE = Outline("black", 3)
SHADOW = Outline((0, 0, 0, 110), 6, softness=6, offset=(6, 9))
GLOW = Outline("gold", 16, softness=16)


def state(place, time):
    """A card's centre, angle, zoom and glow, as the pointer sweeps over the hand and back."""
    x, pointer = 170 + 135 * place, 640 + 520 * math.sin(0.8 * time)
    near = max(1 - abs(pointer - x) / 135, 0)
    return (x, 400 - 40 * near), 4 * math.sin(1.5 * time + place), 1 + 0.3 * near, near


def ours():
    screen = pygame.display.get_surface()
    hand = pygame.sprite.Group(OutlinedSprite(art=card(place)) for place in range(8))

    def tick(time, dt):
        for place, sprite in enumerate(hand):
            center, sprite.art_rotation, sprite.art_zoom, near = state(place, time)
            glow = GLOW.replace(color=(255, 215, 0, round(255 * near)))
            sprite.outline = [LINE, glow, SHADOW] if near else [LINE, SHADOW]
            sprite.art_position = center
        hand.draw(screen)

    return tick


def by_hand():
    """The shadow is baked into the card, so it turns with it. The glow is a picture of its own."""
    screen = pygame.display.get_surface()
    faces = [outlined(card(place), LINE, SHADOW) for place in range(8)]
    glow = outlined(card(0), GLOW, art=False)

    def tick(time, dt):
        for place, face in enumerate(faces):
            center, angle, zoom, near = state(place, time)
            if near:
                image = pygame.transform.rotozoom(glow, angle, zoom)
                image.set_alpha(round(255 * near))
                screen.blit(image, image.get_rect(center=center))
            image = pygame.transform.rotozoom(face, angle, zoom)
            screen.blit(image, image.get_rect(center=center))

    return tick


def run():
    print("\nEight cards of 240x336, over outlined once and then rotozoom")
    play("growing by 30% under the pointer", ours(), by_hand())
