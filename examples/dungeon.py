"""Walls that cast shadows. Arrows walk, and Space opens and shuts the door."""

import random
from pathlib import Path

import pygame

from pygame_outline import Lighting, Outline, OutlinedSprite, PointLight, SpriteSheet

PLAN = """\
########################
#..........#...........#
#..f.......#.....s.....#
#.....##...#...........#
#.....##...#..#.....#..#
#..........#...........#
#..........D.....f.....#
#..#....@..D...........#
#..........#..#.....#..#
#......#...#...........#
####..######.......s...#
#.......s..#...........#
########################""".splitlines()
ASSETS, TILE = Path(__file__).parents[1] / "assets", 16
screen = pygame.display.set_mode((24 * TILE, 13 * TILE), pygame.SCALED)


def tiles(letters):
    cells = ((x, y, letter) for y, row in enumerate(PLAN) for x, letter in enumerate(row))
    return [pygame.Rect(x * TILE, y * TILE, TILE, TILE) for x, y, at in cells if at in letters]


def actor(name, size, tile, frames=None):
    art = SpriteSheet.grid(ASSETS / name, size).animation(frames, fps=8)
    sprite = OutlinedSprite(actors, art=art, lighting=dark)
    sprite.art_position = tile.center
    return sprite


level = pygame.Surface(screen.size)
level.fill("#6f675f")
for tile in tiles(".Dfs@"):
    level.fill("#948a7e", tile.inflate(-1, -1))
for tile in tiles("#"):
    level.fill("#7a5c48", tile)
    level.fill("#c9a47e", (tile.x, tile.y, 15, 7))
    level.fill("#b8926e", (tile.x + 1, tile.y + 8, 15, 7))

door = tiles("D")[0].unionall(tiles("D")).inflate(-8, 0)
lantern = PointLight((0, 0), 130, "wheat", shadow_softness=4)
dark = Lighting("#1c1c30", [lantern], walls=[*tiles("#"), door], wall_depth=24)
actors = pygame.sprite.Group()
fires = [PointLight(tile.center, 110, "#ff9a4d", shadow_softness=4) for tile in tiles("f")]
for tile in tiles("f"):
    actor("campfire.png", (16, 20), tile).lit = False
dark.lights += fires
for tile in tiles("s"):
    actor("slime.png", (16, 14), tile).outline = Outline("hotpink")
hero = actor("hero.png", (20, 20), tiles("@")[0], range(6))
hero.outline = Outline("white", lit=False)
hero.art_hitbox = 4, 3, 12, 14

clock = pygame.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    dt, keys = min(clock.tick(60) / 1000, 0.1), pygame.key.get_pressed()
    across, down = (
        keys[pygame.K_RIGHT] - keys[pygame.K_LEFT],
        keys[pygame.K_DOWN] - keys[pygame.K_UP],
    )
    for step in (70 * dt * across, 0), (0, 70 * dt * down):
        if hero.art_to_world(hero.art_hitbox).move(step).collidelist(dark.walls) < 0:
            hero.art_position += step
    if pygame.key.get_just_pressed()[pygame.K_SPACE]:
        if door in dark.walls:
            dark.walls.remove(door)
        elif not door.colliderect(hero.art_to_world(hero.art_hitbox)):
            dark.walls.append(door)
    lantern.position = hero.art_to_world((10, 10)) // 1  # the chest, on a whole pixel
    for fire in fires:
        fire.intensity += (random.uniform(0.7, 1.1) - fire.intensity) * 0.3
    actors.update(dt)
    screen.blit(level)
    if door in dark.walls:
        screen.fill("saddlebrown", door)
    dark.apply(screen)
    actors.draw(screen)
    pygame.display.flip()
