"""One outline round a body, a hat and a sword, all plain sprites. Hold Space to part them."""

import math
from pathlib import Path

import pygame

from pygame_outline import Outline, OutlinedGroup, SpriteSheet

ASSETS = Path(__file__).parents[1] / "assets"
screen = pygame.display.set_mode((96, 54), pygame.SCALED)
character = OutlinedGroup(outline=Outline("white"), merge=True)
sword, body, hat = (pygame.sprite.Sprite(character) for _ in range(3))
body.image = SpriteSheet.grid(ASSETS / "slime.png", (16, 14))[0]
body.rect = body.image.get_rect(center=(48, 28))
hat.image = SpriteSheet.grid(ASSETS / "glowcap.png", (10, 9))[0]
hat.rect = hat.image.get_rect(center=(47, 23))
blade = pygame.Surface((6, 32), pygame.SRCALPHA)
blade.fill("lightsteelblue", (2, 0, 2, 14))
blade.fill("goldenrod", (0, 12, 6, 2))
blade.fill("sienna", (2, 14, 2, 4))

clock, time = pygame.Clock(), 0
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    time += clock.tick(60) / 1000
    sword.image = pygame.transform.rotate(blade, round(25 * math.sin(4 * time)) - 35)
    sword.rect = sword.image.get_rect(center=(55, 31))
    character.merge = not pygame.key.get_pressed()[pygame.K_SPACE]
    screen.fill("darkslategray")
    character.draw(screen)
    pygame.display.flip()
