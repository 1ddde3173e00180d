"""A lit walk through a huge pyscroll map. Arrows move. Needs: pip install pyscroll"""

from pathlib import Path

import pygame
import pyscroll

from pygame_outline import Lighting, Outline, OutlinedSprite, PointLight, SpriteSheet

ASSETS = Path(__file__).parents[1] / "assets"
screen = pygame.display.set_mode((320, 180), pygame.SCALED)
tiles = SpriteSheet.grid(ASSETS / "ground.png", (24, 24))[:32]


class Meadow(pyscroll.PyscrollDataAdapter):  # or pyscroll.TiledMapData, for a Tiled map
    tile_size, map_size, visible_tile_layers = (24, 24), (100_000, 100_000), (0,)

    def get_animations(self):
        return []

    def _get_tile_image(self, x, y, layer):
        return tiles[x % 16 + y % 2 * 16]


renderer = pyscroll.BufferedRenderer(Meadow(), screen.size)
group, clock = pyscroll.PyscrollGroup(renderer), pygame.Clock()
lantern = PointLight((0, 0), 110, "wheat")
night = Lighting("gray20", [lantern])

# pyscroll draws map and sprites in one call, so the lit map goes in as the lowest sprite.
ground = pygame.sprite.Sprite()
ground.image = pygame.Surface(screen.size)
walk = SpriteSheet.grid(ASSETS / "hero.png", (20, 20)).animation(range(6, 12))
hero = OutlinedSprite(art=walk, outline=Outline("white"), lighting=night)
hero.art_rect.center = 1_000_000, 1_000_000
group.add(ground, layer=0)
group.add(hero, layer=1)

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    dt, keys = clock.tick(60) / 1000, pygame.key.get_pressed()
    hero.art_rect.x += 90 * dt * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
    hero.art_rect.y += 90 * dt * (keys[pygame.K_DOWN] - keys[pygame.K_UP])
    lantern.position = hero.art_rect.center
    group.update(dt)
    group.center(pygame.Rect(hero.art_rect).center)
    ground.rect = group.view
    renderer.draw(ground.image, ground.image.get_rect())
    night.apply(ground.image, ground.rect.topleft)
    group.draw(screen)
    pygame.display.flip()
