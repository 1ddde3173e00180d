"""Text that reads on any backdrop. `outlined` has no cache, so make it once and keep it."""

import pygame

from pygame_outline import Gradient, Outline, outlined, styles

pygame.font.init()
screen = pygame.display.set_mode((640, 360))
large, small = pygame.Font(None, 96), pygame.Font(None, 28)
sunset = Outline(Gradient("orangered", "gold", direction=90), 5)
lines = [
    outlined(large.render("Level up!", True, "white"), sunset, Outline("black", 8)),
    outlined(large.render("Sticker", True, "crimson"), styles.STICKER),
    outlined(
        small.render("A subtitle, readable anywhere", True, "white"),
        Outline("black", 2),
    ),
]

clock = pygame.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    screen.fill("steelblue")
    screen.fill("lightyellow", (320, 0, 320, 360))
    for row, line in enumerate(lines):
        screen.blit(line, line.get_rect(center=(320, 80 + 105 * row)))
    pygame.display.flip()
    clock.tick(60)
