"""A sword fight for two players, from a sheet with wide margins and one animation in each row.

The numbers for the feet, the body and the blade come from clicking and dragging in the viewer:

    pygame-outline view assets/fighter.png --grid 80x80
"""

from pathlib import Path

import pygame

from pygame_outline import Outline, OutlinedSprite, Recolor, SpriteSheet

sheet = SpriteSheet.grid(Path(__file__).parents[1] / "assets/fighter.png", (80, 80))
IDLE = sheet.animation(row=0, fps=5)
WALK = sheet.animation(row=1, fps=12)
STRIKE = sheet.animation(row=2, fps=12, loop=False)
HITTING_FRAME, BLADE = 2, (46, 40, 20, 8)  # the frame that hits, and where the sword is in it
FLOOR, SPEED, HEALTH = 300, 260, 5
ARENA = pygame.Rect(90, 0, 540, FLOOR)  # which leaves room to fall over
KNOCKBACK = 500  # pixels a second, at the moment of a hit
RED, BLUE = "#e0524d", "#5fb4e0"


class Fighter(OutlinedSprite):
    art = IDLE
    art_zoom = 6
    art_anchor = 40, 52  # the feet, in the cell's pixels
    art_hitbox = 34, 32, 12, 20  # the body
    art_trim = True
    outline = Outline("white")

    def __init__(self, name, color, x, keys):
        super().__init__(fighters, art_position=(x, FLOOR))
        self.name, self.color = name, color
        self.left_key, self.right_key, self.strike_key = keys
        self.health, self.hurt, self.striking = HEALTH, 0, False
        self.rival = None

    def body(self):
        return self.art_to_world(self.art_hitbox)

    def update(self, dt):
        keys = pygame.key.get_pressed()
        if self.striking:
            self.striking = not self.animation_finished
        elif not (self.health and self.rival.health):  # the fight is over
            self.play(IDLE)
        elif keys[self.strike_key]:
            self.striking = True
            self.play(STRIKE, restart=True)
        else:
            way = keys[self.right_key] - keys[self.left_key]
            self.move(way * SPEED * dt)
            self.art_flip_x = self.rival.art_position.x < self.art_position.x
            self.play(WALK if way else IDLE)
        self.reel(dt)
        super().update(dt)

    def move(self, distance):
        body = self.body()
        moved = body.move(distance, 0).clamp(ARENA)
        if not moved.colliderect(self.rival.body()):
            self.art_position += moved.x - body.x, 0

    def reel(self, dt):
        """After a hit, flash and slide back. After the last hit, fall over backwards."""
        backwards = 1 if self.art_flip_x else -1
        self.hurt = max(self.hurt - 4 * dt, 0)
        self.art_flash = 255, 255, 255, 255 * self.hurt
        if self.health:
            self.move(backwards * KNOCKBACK * self.hurt * dt)
        else:
            self.art_rotation = -backwards * 90 * (1 - self.hurt)

    def on_art_frame(self, index):
        can_hit = self.striking and index == HITTING_FRAME and self.rival.health
        if can_hit and self.art_to_world(BLADE).colliderect(self.rival.body()):
            self.rival.hurt = 1
            self.rival.health -= 1

    def draw_health(self):
        bar = pygame.Rect(0, 0, 16 * HEALTH, 8).move_to(midbottom=self.body().midtop).move(0, -24)
        pygame.draw.rect(screen, "black", bar.inflate(4, 4))
        pygame.draw.rect(screen, self.color, (bar.topleft, (16 * self.health, bar.h)))


def new_fight():
    fighters.empty()
    red = Fighter("Red", RED, 240, (pygame.K_a, pygame.K_d, pygame.K_s))
    blue = Fighter("Blue", BLUE, 480, (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_DOWN))
    blue.art_effects = Recolor({RED: BLUE, "#9c2f45": "#3b4d8f"})
    red.rival, blue.rival = blue, red
    return red, blue


def write(font, text, color, **place):
    label = font.render(text, True, color)
    screen.blit(label, label.get_rect(**place))


screen = pygame.display.set_mode((720, 360))
pygame.font.init()
small, large = pygame.Font(None, 24), pygame.Font(None, 72)
fighters, clock = pygame.sprite.Group(), pygame.Clock()
red, blue = new_fight()

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    pressed = pygame.key.get_just_pressed()
    if pressed[pygame.K_ESCAPE]:
        break
    if pressed[pygame.K_r]:
        red, blue = new_fight()
    if pressed[pygame.K_c]:
        red.corners = not red.corners
    fighters.update(min(clock.tick(60) / 1000, 0.1))

    screen.fill("#2b2d4a")
    screen.fill("#4a2f35", (0, FLOOR, screen.width, screen.height - FLOOR))
    fighters.draw(screen)
    standing = [fighter for fighter in fighters if fighter.health]
    for fighter in standing:
        fighter.draw_health()
    write(small, "A and D: walk    S: strike", RED, topleft=(16, 14))
    write(small, "Left and Right: walk    Down: strike", BLUE, topright=(704, 14))
    write(small, "R: new fight    C: Red's corners    Esc: quit", "white", midbottom=(360, 354))
    if len(standing) == 1:
        write(large, f"{standing[0].name} wins!", standing[0].color, center=(360, 90))
    elif not standing:
        write(large, "A draw!", "white", center=(360, 90))
    pygame.display.flip()
