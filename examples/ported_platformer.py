"""A game of plain sprites. The lines marked NEW outline it, and those marked NIGHT light it.

Arrows run and jump. Hold N for night.
"""

from pathlib import Path

import pygame

from pygame_outline import Lighting, Outline, PointLight, with_outline  # NEW

ASSETS = Path(__file__).parents[1] / "assets"
screen = pygame.display.set_mode((320, 180), pygame.SCALED)
walls, actors, everything = (pygame.sprite.Group() for _ in range(3))


def cut(name, size, top=0):
    sheet = pygame.image.load(ASSETS / name).convert_alpha()
    return [sheet.subsurface((x, top), size) for x in range(0, sheet.width, size[0])]


class Thing(pygame.sprite.Sprite):
    def __init__(self, image, feet, depth, *groups):
        super().__init__(everything, *groups)
        self.image, self.rect, self.depth = image, image.get_frect(midbottom=feet), depth


class Slime(Thing):
    def __init__(self, feet):
        super().__init__(cut("slime.png", (16, 14))[0].copy(), feet, 1, actors)
        self.image.fill("red", (2, 0, 12, 1))  # a health bar, drawn on the image
        self.health = 12

    def update(self, keys):
        if self.health and self.rect.colliderect(player.rect):
            self.health -= 1
            self.image.set_at((2 + self.health, 0), "gray30")


class Player(Thing):
    def __init__(self, feet):
        self.frames = cut("hero.png", (20, 20), top=20)
        super().__init__(self.frames[0], feet, 2, actors)
        self.step = self.fall = 0

    def update(self, keys):
        run = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
        if run:
            self.step += 0.2
            self.image = pygame.transform.flip(self.frames[int(self.step) % 6], run < 0, False)
        self.fall += 0.25
        self.rect.move_ip(1.7 * run, self.fall)
        self.rect.clamp_ip(0, -100, 640, 280)
        for wall in pygame.sprite.spritecollide(self, walls, False):
            if self.fall > 0 and self.rect.bottom - self.fall <= wall.rect.top + 1:
                self.rect.bottom = wall.rect.top
                self.fall = -5 if keys[pygame.K_UP] else 0


for x, y, width, height in [(320, 220, 960, 60), (150, 133, 60, 8), (240, 98, 60, 8)]:
    Thing(pygame.Surface((width, height)), (x, y), 0, walls).image.fill("sienna")
for index, x in enumerate(range(-10, 640, 105)):
    Thing(cut("trees.png", (44, 56))[index % 3], (x, 160), 3 if index % 2 else -1)
for x in (25, 130, 330):
    Slime((x, 160))
player, camera, clock = Player((60, 160)), pygame.Vector2(), pygame.Clock()
ink = Outline("white", lit=False)  # NEW
lantern = PointLight((0, 0), 110, "wheat")  # NIGHT
night = Lighting("#303058", [lantern], walls=walls)  # NIGHT

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    everything.update(pygame.key.get_pressed())
    camera = camera.lerp(pygame.Vector2(player.rect.center) - (160, 125), 0.07)
    dark = night if pygame.key.get_pressed()[pygame.K_n] else None  # NIGHT
    lantern.position = pygame.Rect(player.rect).center  # NIGHT
    night.apply(screen, camera)  # NIGHT: this gives it the camera. The sky then covers its work.
    screen.fill("#0b0e24" if dark else "steelblue")
    for sprite in sorted(everything, key=lambda sprite: sprite.depth):
        at = sprite.rect.topleft - camera
        screen.blit(*with_outline(sprite.image, at, sprite in actors and ink, lighting=dark))  # NEW
    pygame.display.flip()
    clock.tick(60)
