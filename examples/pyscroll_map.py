"""A Tiled map at night. Arrows walk, and Z zooms. Needs: pip install pyscroll pytmx"""

from pathlib import Path

import pygame
import pyscroll
import pytmx

from pygame_outline import Lighting, Outline, OutlinedSprite, PointLight, SpriteSheet, outlined

HERE = Path(__file__).parent
pygame.font.init()
screen = pygame.display.set_mode((384, 216), pygame.SCALED)
tiled = pytmx.load_pygame(str(HERE / "village.tmx"))
renderer = pyscroll.BufferedRenderer(pyscroll.TiledMapData(tiled), screen.size)
group = pyscroll.PyscrollGroup(renderer, default_layer=2)  # under the treetops

size = pygame.Vector2(tiled.tilewidth, tiled.tileheight)
tiles = tiled.get_layer_by_name("walls").tiles()
walls = [pygame.Rect(x * size.x, y * size.y, *size) for x, y, _ in tiles]
lantern = PointLight((0, 0), 120, "wheat", intensity=1.2)
lamps = [PointLight((lamp.x, lamp.y), 80, "orange") for lamp in tiled.get_layer_by_name("lamps")]
night = Lighting("#2e3350", [lantern, *lamps], walls=walls)

walk = SpriteSheet.grid(HERE.parent / "assets/hero.png", (20, 20)).animation(range(6, 12))
hero = OutlinedSprite(group, art=walk, outline=Outline("white"))
hero.art_position = 300, 200
hero.art_hitbox = 4, 3, 12, 14
label = outlined(pygame.Font(None, 18).render("Arrows walk, Z zooms", True, "white"))


def draw():
    """Light last: the whole scene unlit, then the light, then what stays bright."""
    group.center(pygame.Rect(hero.art_rect).center)
    group.draw(screen)
    night.apply(screen, group.view.topleft, zoom=screen.width / group.view.width)
    screen.blit(label, (4, 4))


clock = pygame.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    dt, keys = min(clock.tick(60) / 1000, 0.1), pygame.key.get_pressed()
    across, down = (
        keys[pygame.K_RIGHT] - keys[pygame.K_LEFT],
        keys[pygame.K_DOWN] - keys[pygame.K_UP],
    )
    for step in (90 * dt * across, 0), (0, 90 * dt * down):
        if hero.art_to_world(hero.art_hitbox).move(step).collidelist(walls) < 0:
            hero.art_position += step
    hero.art_rect.clamp_ip(renderer.map_rect)
    if pygame.key.get_just_pressed()[pygame.K_z]:
        renderer.zoom = {1: 2, 2: 0.75, 0.75: 1}[renderer.zoom]
    lantern.position = hero.art_to_world((10, 10)) // 1  # the chest, on a whole pixel
    group.update(dt)
    draw()
    pygame.display.flip()
