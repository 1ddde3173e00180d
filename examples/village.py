"""A day in a minute, with a lantern to carry round the houses and along the fence at night.

Arrows walk, Space hurries the clock, and the pointer highlights things.
"""

import math
from pathlib import Path

import pygame

from pygame_outline import (
    Lighting,
    Outline,
    OutlinedSprite,
    PointLight,
    Recolor,
    SpriteSheet,
    SunLight,
    XRay,
    collide_point,
)

ASSETS = Path(__file__).parents[1] / "assets"
HOURS_A_SECOND = 24 / 60
NIGHT, DAY = pygame.Color("#3c4280"), pygame.Color("#9098b8")  # the light in the shade
LOW_SUN, HIGH_SUN = pygame.Color("#ff8030"), pygame.Color("#ffe8a8")
GLASS, FLAME = "#5fb4e0", "#ffe07a"
SWITCHED_ON = Recolor({GLASS: FLAME})
LINE, HIGHLIGHT = Outline("#1a1626"), Outline("white", corners=True, lit=False)

screen = pygame.display.set_mode((384, 216), pygame.SCALED)
ground = pygame.image.load(ASSETS / "ground.png").convert()
sun = SunLight(direction=180)
things = pygame.sprite.Group()
daylight = Lighting(NIGHT, [sun], walls=things)  # whatever joins the group casts a shadow


def stand(art, feet, base):
    """An upright thing. `base` is the size of the ground that it stands on."""
    thing = OutlinedSprite(things, art=art, outline=LINE, lighting=daylight, anchor="midbottom")
    thing.art_footprint = pygame.Rect((0, 0), base).move_to(
        midbottom=thing.art.get_rect().midbottom
    )
    thing.art_position = feet
    thing.art_emissive = FLAME
    return thing


def ground_under(thing):
    return thing.art_to_world(thing.art_footprint)


house_art = SpriteSheet.grid(ASSETS / "houses.png", (60, 52))
post_art = pygame.image.load(ASSETS / "lamp_post.png")
fence_art = pygame.image.load(ASSETS / "fence.png")
tree_art = SpriteSheet.grid(ASSETS / "trees.png", (44, 56))
hero_art = SpriteSheet.grid(ASSETS / "hero.png", (20, 20))
idle, walk = hero_art.animation(range(6), fps=5), hero_art.animation(range(6, 12), fps=12)

houses = [stand(house_art[0], (104, 78), (52, 16)), stand(house_art[1], (252, 96), (52, 16))]
for house in houses:
    house.art_solid = True  # so no lamp shines through it
posts = [stand(post_art, feet, (4, 2)) for feet in [(136, 128), (290, 164)]]
for index, feet in enumerate([(30, 84), (180, 62), (348, 104), (56, 186), (238, 204)]):
    stand(tree_art[index % 3], feet, (12, 6))
for x in range(106, 202, 16):
    stand(fence_art, (x, 174), (16, 4))
hero = stand(idle, (186, 146), (8, 4))
xray = XRay(target=hero, covers=[], outline=None, fill=(255, 255, 255, 170))
lamps = [PointLight(post.art_position - (0, 1), 80, "#ffc070", height=30) for post in posts]
lantern = PointLight((0, 0), 110, "#ffd9a0", height=24)
lamps.append(lantern)
daylight.lights += lamps


def set_the_time(hour):
    """The sun rises at 6, in the east, and sets at 18."""
    across_the_sky = (hour - 6) / 12
    sun_height = math.sin(math.pi * across_the_sky)  # 1 at noon, and -1 at midnight
    day = pygame.math.clamp(5 * sun_height, 0, 1)
    sun.direction = 195 + 150 * across_the_sky
    sun.elevation = 10 + 50 * sun_height
    sun.color = LOW_SUN.lerp(HIGH_SUN, max(sun_height, 0))
    sun.intensity = 0.55 * day
    daylight.ambient = NIGHT.lerp(DAY, pygame.math.clamp(0.2 + sun_height, 0, 1))
    lamplight = pygame.math.clamp(1 - 3.5 * sun_height, 0, 1)
    for lamp in lamps:
        lamp.intensity = lamplight
    for thing in houses + posts:
        thing.art_effects = SWITCHED_ON if lamplight else None


def draw():
    lantern.position = (hero.art_position - (0, 2)) // 1  # in the footprint, on a whole pixel
    in_order = sorted(things, key=lambda thing: thing.art_position.y)
    pointed_at = [thing for thing in in_order if collide_point(thing, pygame.mouse.get_pos())]
    screen.blit(ground)
    daylight.apply(screen)
    for thing in in_order:
        thing.outline = HIGHLIGHT if thing in pointed_at[-1:] else LINE
        screen.blit(thing.image, thing.rect)
    xray.covers = in_order[in_order.index(hero) + 1 :]
    screen.blit(xray.image, xray.rect)


hour, clock = 6.5, pygame.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    dt, keys = min(clock.tick(60) / 1000, 0.1), pygame.key.get_pressed()
    hour = (hour + dt * HOURS_A_SECOND * (8 if keys[pygame.K_SPACE] else 1)) % 24
    across = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
    down = keys[pygame.K_DOWN] - keys[pygame.K_UP]
    step = pygame.Vector2(across, down) * 60 * dt
    if ground_under(hero).move(step).collidelist(list(map(ground_under, houses))) < 0:
        hero.art_position += step  # in a house, the lantern would shine out through its walls
    hero.art_rect.clamp_ip(screen.get_rect())
    hero.play(walk if across or down else idle)
    if across:
        hero.art_flip_x = across < 0
    things.update(dt)
    set_the_time(hour)
    draw()
    pygame.display.flip()
