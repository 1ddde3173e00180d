"""Three teams from one picture, in a swarm that turns, grows, flashes and fades.

Move the pointer to steer, and your ship fires by itself.
"""

import random

import pygame
from pygame import Vector2

from pygame_outline import Adjust, Outline, OutlinedSprite

screen = pygame.display.set_mode((1280, 720))


def smooth_picture(size, *shapes):
    """Polygons that are drawn large and then shrunk, which anti-aliases them."""
    large = pygame.Surface((100, 100), pygame.SRCALPHA)
    large.fill(
        (*pygame.Color(shapes[0][0])[:3], 0)
    )  # clear, but with no black to blur into the edge
    for color, points in shapes:
        pygame.draw.polygon(large, color, points)
    return pygame.transform.smoothscale(large, (size, size))


SHIP = smooth_picture(
    40,
    ("#e0524d", [(96, 50), (55, 66), (30, 95), (6, 78), (28, 50), (6, 22), (30, 5), (55, 34)]),
    ("#ffe9d6", [(78, 50), (52, 59), (42, 50), (52, 41)]),
)
TEAMS = [None, Adjust(hue=120), Adjust(hue=220)]


class Flier(OutlinedSprite):
    speed = 70

    def update(self, dt):
        step = Vector2(self.speed * dt, 0).rotate(-self.art_rotation)
        self.art_position += step


class Shot(Flier):
    art = smooth_picture(14, ("white", [(98, 50), (30, 80), (2, 50), (30, 20)]))
    outline = Outline("cyan", 6, softness=6)
    speed = 600

    def update(self, dt):
        super().update(dt)
        for foe, _ in self.art_rect.collidedictall(targets, values=True):
            if not foe.hurt:
                foe.hurt, foe.health = 1, foe.health - 1
        if not screen.get_rect().colliderect(self.art_rect):
            self.kill()


class Foe(Flier):
    art, outline = SHIP, Outline("#10101c", 2)
    age, hurt, health, life = 0, 0, 3, 1

    def __init__(self):
        super().__init__(foes, everything)
        self.art_effects = random.choice(TEAMS)
        self.art_position = random.uniform(0, 1280), random.uniform(0, 720)
        self.art_rotation, self.spin = random.uniform(0, 360), random.uniform(-120, 120)

    def update(self, dt):
        super().update(dt)
        self.art_position = self.art_position.x % 1280, self.art_position.y % 720
        self.age += dt
        self.hurt = max(self.hurt - 4 * dt, 0)
        if self.health <= 0:
            self.life -= 2 * dt
        self.art_rotation += self.spin * dt
        self.art_zoom = min(2 * self.age, 1)
        self.art_flash = (255, 255, 255, 255 * self.hurt) if self.hurt else None
        self.art_opacity = 255 * self.life
        if self.life <= 0:
            self.kill()


class Player(Flier):
    art, art_effects, art_zoom = SHIP, Adjust(saturation=0, brightness=2), 1.5
    outline = Outline("#10101c", 2), Outline("gold", 8, softness=8)
    reload = 0

    def update(self, dt):
        way = Vector2(pygame.mouse.get_pos()) - self.art_position
        self.art_rotation, self.speed = way.angle_to((1, 0)), min(3 * way.length(), 400)
        super().update(dt)
        self.reload -= dt
        if self.reload <= 0:
            self.reload = 0.08
            shot = Shot(everything)
            shot.art_position = self.art_position
            shot.art_rotation = self.art_rotation + random.uniform(-12, 12)


foes, everything, clock = pygame.sprite.Group(), pygame.sprite.LayeredUpdates(), pygame.Clock()
player = Player()
player.art_position = 640, 360
everything.add(player, layer=1)

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    for _ in range(min(220 - len(foes), 4)):
        Foe()
    targets = {foe: foe.art_rect for foe in foes}
    everything.update(clock.tick(60) / 1000)
    screen.fill("#2b2f55")
    everything.draw(screen)
    pygame.display.flip()
