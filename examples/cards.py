"""A hand of cards that lift, tilt and glow under the pointer."""

import pygame

from pygame_outline import Outline, OutlinedSprite, collide_point

pygame.font.init()
screen = pygame.display.set_mode((900, 540))
LINE = Outline("#1a1626", 2)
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


class Card(OutlinedSprite):
    def __init__(self, place, art, *groups):
        super().__init__(*groups, art=art)
        self.place = place  # in the hand, from -2 to 2
        self.lift = 0.0

    def update(self, dt, picked):
        self.lift = pygame.math.clamp(self.lift + (6 if self is picked else -6) * dt, 0, 1)
        lift = pygame.math.smoothstep(0, 1, self.lift)
        self.art_rect.center = 450 + 135 * self.place, 340 + 11 * self.place**2 - 40 * lift
        lean = pygame.math.clamp((self.art_rect.centerx - pygame.mouse.get_pos()[0]) / 12, -7, 7)
        self.art_rotation = pygame.math.lerp(-9 * self.place, lean, lift)
        self.outline = [LINE, Outline((255, 224, 122, round(255 * lift)), 18, softness=16)]


hand, clock, picked = pygame.sprite.LayeredUpdates(), pygame.Clock(), None
for place, card in enumerate(HAND, -2):
    Card(place, face(*card), hand)

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    pointer = pygame.mouse.get_pos()
    under = [card for card in hand if collide_point(card, pointer)]
    if under:
        picked = under[-1]
    elif picked and not picked.art_rect.move(0, 50).collidepoint(pointer):
        picked = None  # but not just because it has lifted off the pointer
    hand.update(clock.tick(60) / 1000, picked)
    for card in hand:
        hand.change_layer(card, card.place + 5 * (card is picked))
    screen.fill("#24564a")
    hand.draw(screen)
    pygame.display.flip()
