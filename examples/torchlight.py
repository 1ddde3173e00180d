"""A torch that follows the pointer, trees with relief, and a bat that shows in the dark."""

from pathlib import Path

import pygame

from pygame_outline import (
    Lighting,
    NormalMap,
    Outline,
    OutlinedSprite,
    PointLight,
    SpotLight,
    SpriteSheet,
)

ASSETS = Path(__file__).parents[1] / "assets"
screen = pygame.display.set_mode((384, 216), pygame.SCALED)
ground = pygame.image.load(ASSETS / "ground.png").convert()
torch = SpotLight((192, 200), 260, "wheat", direction=90, angle=60, inner_angle=30, intensity=1.5)
night = Lighting("gray15", [torch, PointLight((330, 60), 90, "deepskyblue", height=20)])

group = pygame.sprite.Group()
trees = SpriteSheet.grid(ASSETS / "trees.png", (44, 56))
relief = NormalMap.bevel(trees, width=10)
for index, center in enumerate([(90, 90), (180, 60), (280, 90)]):
    tree = OutlinedSprite(group, art=trees[index], lighting=night)
    tree.art_position, tree.art_normals = center, relief
flap = SpriteSheet.grid(ASSETS / "bat.png", (20, 12)).animation()
bat = OutlinedSprite(group, art=flap, outline=Outline("hotpink", lit=False), lighting=night)
bat.art_position = 330, 160

clock = pygame.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    torch.direction = (pygame.mouse.get_pos() - torch.position).angle_to((1, 0))
    group.update(clock.tick(60) / 1000)
    screen.blit(ground)
    night.apply(screen)
    group.draw(screen)
    pygame.display.flip()
