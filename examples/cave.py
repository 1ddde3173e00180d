"""A cave, seen from the side: daylight outside, a window, lava and a torch whose light is in bands.

Left and Right walk, Up jumps, and Space dithers the torch.
"""

import math
from pathlib import Path

import pygame

from pygame_outline import AreaLight, ImageLight, Lighting, OutlinedSprite, PointLight, SpriteSheet

ASSETS = Path(__file__).parents[1] / "assets"
TILE = 16
PLAN = [  # "#" is rock, "." is the cave's back wall, and "~" is lava
    "                        ",
    "           ######       ",
    "        ############### ",
    "      ##################",
    "     ########.....######",
    "     #####...........###",
    "      ##...............#",
    "       ................#",
    "       ................#",
    "       ................#",
    "###    ................#",
    "###############~~~######",
    "###############~~~######",
    "########################",
]

screen = pygame.display.set_mode((384, 224), pygame.SCALED)


def tiles(letter):
    places = [(x, y) for y, row in enumerate(PLAN) for x, each in enumerate(row) if each == letter]
    return [pygame.Rect(TILE * x, TILE * y, TILE, TILE) for x, y in places]


def panes(color):
    """A window of four panes, on a transparent background."""
    picture = pygame.Surface((18, 26), pygame.SRCALPHA)
    for x, y in (0, 0), (10, 0), (0, 14), (10, 14):
        picture.fill(color, (x, y, 8, 12))
    return picture


# The land is drawn on a transparent Surface of its own, so that no light falls on the sky.
rocks = tiles("#")
land = pygame.Surface(screen.size, pygame.SRCALPHA)
for letter, color, mortar in ("#", "#9a7350", "#7c5a3e"), (".", "#b0a4a0", "#948888"):
    for tile in tiles(letter):
        land.fill(mortar, tile)
        land.fill(color, (tile.topleft, (TILE - 1, TILE - 1)))
        if letter == "#" and tile.y and PLAN[tile.y // TILE - 1][tile.x // TILE] == " ":
            land.fill("#6aa84a", (tile.topleft, (TILE, 4)))
land.blit(panes((255, 255, 255, 255)), (184, 84), None, pygame.BLEND_RGBA_SUB)  # the sky shows
lava = tiles("~")[0].unionall(tiles("~"))

# The outdoors is a polygon that follows the ground and the hill. Its light fades into both.
outdoors = [(0, 0), (384, 0), (384, 52), (368, 36), (272, 20), (176, 20), (128, 36), (96, 52)]
outdoors += [(84, 68), (84, 92), (112, 112), (112, 180), (0, 180)]
daylight = AreaLight(outdoors, "#fff4dc", fade=44, falloff=0.7)
sunbeam = ImageLight((204, 138), panes("white"), "#c8dcff", zoom=1.6, direction=20, intensity=0.45)
glow = AreaLight(lava, "#ff5a1e", fade=48, bands=5, dither=True)
torch = PointLight((0, 0), 64, "#ffc070", intensity=0.6, bands=4)
lighting = Lighting("#24223a", [daylight, sunbeam, glow, torch], walls=rocks, wall_depth=14)

sheet = SpriteSheet.grid(ASSETS / "hero.png", (20, 20))
idle, walk = sheet.animation(range(6), fps=5), sheet.animation(range(6, 12), fps=12)
hero = OutlinedSprite(art=idle, lighting=lighting)
START = 72, 176
body = pygame.FRect(0, 0, 10, 16).move_to(midbottom=START)  # what bumps into rocks


def move(dx, dy):
    """Move the hero as far as the rocks allow. True if one was in the way."""
    body.move_ip(dx, dy)
    hit = [rocks[index] for index in body.collidelistall(rocks)]
    for rock in hit:
        if dx:
            body.x = rock.left - body.w if dx > 0 else rock.right
        else:
            body.y = rock.top - body.h if dy > 0 else rock.bottom
    return bool(hit)


def draw(seconds):
    hero.art_rect.midbottom = pygame.Rect(body).midbottom
    torch.position = pygame.Rect(body).center
    glow.intensity = 0.7 + 0.1 * math.sin(3 * seconds)
    foreground = land.copy()
    lighting.apply(foreground)
    screen.fill("#7ec4ee")
    screen.blit(foreground)
    screen.blit(hero.image, hero.rect)
    screen.fill("#f2641e", lava)  # after the light, so it stays bright
    screen.fill("#ffc850", (lava.topleft, (lava.w, 3)))


fall_speed, seconds, clock = 0, 0, pygame.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    dt, keys = min(clock.tick(60) / 1000, 0.03), pygame.key.get_pressed()
    seconds += dt
    torch.dither = keys[pygame.K_SPACE]
    if across := keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]:
        move(90 * dt * across, 0)
        hero.art_flip_x = across < 0
    fall_speed += 600 * dt
    if move(0, fall_speed * dt):
        fall_speed = -220 if fall_speed > 0 and keys[pygame.K_UP] else 0
    body.clamp_ip(screen.get_rect())
    if lava.collidepoint(body.center):
        body.midbottom = START
    hero.play(walk if across else idle)
    hero.update(dt)
    draw(seconds)
    pygame.display.flip()
