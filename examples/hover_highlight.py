"""Outline whatever the pointer is over, and flash it when it is clicked."""

from pathlib import Path

import pygame

from pygame_outline import Outline, OutlinedSprite, SpriteSheet, collide_point

ASSETS = Path(__file__).parents[1] / "assets"
screen = pygame.display.set_mode((640, 360))
hop = SpriteSheet.grid(ASSETS / "slime.png", (16, 14)).animation(fps=8)


class Slime(OutlinedSprite):
    art = hop
    art_zoom = 5
    art_anchor = "midbottom"
    art_hitbox = 1, 2, 14, 12  # so that the highlight doesn't blink as the slime hops
    shock = 0

    def update(self, dt):
        super().update(dt)
        hovered = collide_point(self, pygame.mouse.get_pos())
        clicked = hovered and pygame.mouse.get_just_pressed()[0]
        self.shock = 1 if clicked else max(self.shock - 3 * dt, 0)
        self.outline = Outline("white" if hovered else "black")
        self.corners = hovered
        self.art_tint = "white" if hovered else "gray70"
        self.art_flash = 255, 255, 255, round(255 * self.shock)


group, clock = pygame.sprite.Group(), pygame.Clock()
for x in range(110, 640, 140):
    Slime(group, art_position=(x, 220))

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    group.update(clock.tick(60) / 1000)
    screen.fill("seagreen")
    group.draw(screen)
    pygame.display.flip()
