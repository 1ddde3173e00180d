"""A platformer after the three-step port. Arrows run and jump; hold O for an outline."""

from pathlib import Path

import pygame

from pygame_outline import Outline, OutlinedSprite, SpriteSheet, collide_art

ASSETS = Path(__file__).parents[1] / "assets"
screen = pygame.display.set_mode((320, 180), pygame.SCALED)
frames = SpriteSheet.grid(ASSETS / "hero.png", (20, 20))[6:]
walls, everything = pygame.sprite.Group(), pygame.sprite.Group()
for box in [(0, 160, 320, 20), (120, 125, 60, 8), (210, 90, 60, 8)]:
    wall = pygame.sprite.Sprite(walls, everything)
    wall.image, wall.rect = pygame.Surface(box[2:]), pygame.Rect(box)
    wall.image.fill("sienna")


class Player(OutlinedSprite):  # 1: was pygame.sprite.Sprite
    def __init__(self, *groups):
        super().__init__(*groups)
        self.art = frames[0]  # 2: was self.image
        self.art_rect = self.art.get_frect(midbottom=(40, 160))  # 2: was self.rect
        self.frame = self.fall = 0

    def update(self, keys):
        run = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
        if run:
            self.frame += 0.2
            self.art = pygame.transform.flip(frames[int(self.frame) % 6], run < 0, False)
        self.fall += 0.25
        self.art_rect.move_ip(1.5 * run, self.fall)
        self.art_rect.clamp_ip(screen.get_rect())
        for wall in pygame.sprite.spritecollide(self, walls, False, collided=collide_art):  # 3
            if self.fall > 0 and self.art_rect.bottom - self.fall <= wall.rect.top + 1:
                self.art_rect.bottom = wall.rect.top
                self.fall = -5 if keys[pygame.K_UP] else 0
        self.outline = Outline("white", 2) if keys[pygame.K_o] else Outline()


Player(everything)
clock = pygame.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    everything.update(pygame.key.get_pressed())
    screen.fill("skyblue")
    everything.draw(screen)
    pygame.display.flip()
    clock.tick(60)
