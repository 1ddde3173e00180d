"""Two fighters from a sheet with wide margins, and one animation in each row.

A and D walk, and S strikes. The other has Left, Right and Down. C toggles the red one's corners.
"""

from pathlib import Path

import pygame

from pygame_outline import Outline, OutlinedSprite, Recolor, SpriteSheet

sheet = SpriteSheet.grid(Path(__file__).parents[1] / "assets/fighter.png", (80, 80))
IDLE = sheet.animation(row=0, fps=5)
WALK = sheet.animation(row=1, fps=12)
STRIKE = sheet.animation(row=2, fps=12, loop=False)
HITTING_FRAME = 2
FLOOR, SPEED, HEALTH = 300, 260, 5


class Fighter(OutlinedSprite):
    art = IDLE
    art_zoom = 6
    art_anchor = 40, 52  # the feet, in the cell's pixels
    art_trim = True
    outline = Outline("white")

    def __init__(self, x, keys, *groups):
        super().__init__(*groups, art_position=(x, FLOOR))
        self.left_key, self.right_key, self.strike_key = keys
        self.hit_box = pygame.FRect(0, 0, 60, 110).move_to(midbottom=self.art_position)
        self.health, self.hurt, self.striking = HEALTH, 0, False
        self.rival = None

    def update(self, dt):
        keys = pygame.key.get_pressed()
        if self.striking:
            self.striking = not self.animation_finished
        elif keys[self.strike_key]:
            self.striking = True
            self.play(STRIKE, restart=True)
        else:
            self.walk(keys[self.right_key] - keys[self.left_key], dt)
        self.art_position = self.hit_box.midbottom
        self.hurt = max(self.hurt - 4 * dt, 0)
        self.art_flash = 255, 255, 255, 255 * self.hurt
        super().update(dt)

    def walk(self, way, dt):
        self.hit_box.x += way * SPEED * dt
        self.hit_box.clamp_ip(screen.get_rect())
        self.art_flip_x = self.rival.hit_box.x < self.hit_box.x
        self.play(WALK if way else IDLE)

    def on_art_frame(self, index):
        # Trimmed, `rect` is just the figure and its sword.
        if self.striking and index == HITTING_FRAME and self.rect.colliderect(self.rival.hit_box):
            self.rival.hurt = 1
            self.rival.health = self.rival.health - 1 or HEALTH  # the loser gets up again


screen = pygame.display.set_mode((720, 360))
fighters = pygame.sprite.Group()
red = Fighter(240, (pygame.K_a, pygame.K_d, pygame.K_s), fighters)
blue = Fighter(480, (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_DOWN), fighters)
blue.art_effects = Recolor({"#e0524d": "#5fb4e0", "#9c2f45": "#3b4d8f"})
red.rival, blue.rival = blue, red

clock = pygame.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    if pygame.key.get_just_pressed()[pygame.K_c]:
        red.corners = not red.corners
    fighters.update(min(clock.tick(60) / 1000, 0.1))
    screen.fill("#2b2d4a")
    screen.fill("#4a2f35", (0, FLOOR, screen.width, screen.height - FLOOR))
    screen.fill("#e0524d", (20, 20, 50 * red.health, 14))
    screen.fill("#5fb4e0", (screen.width - 20 - 50 * blue.health, 20, 50 * blue.health, 14))
    fighters.draw(screen)
    pygame.display.flip()
