"""The window and the loop, and a scripted run for where there is no window."""

import argparse
import io
import math
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pygame
from pygame import Rect, Surface, Vector2

from . import art, hud
from .game import Game

STEP = 1 / 60
SIZE = hud.SCREEN.size


def main() -> None:
    parser = argparse.ArgumentParser("pygame-outline-demo", description="Play Glowcap Clearing.")
    parser.add_argument("--frames", type=int, metavar="N", help="play N scripted ticks and exit")
    parser.add_argument("--screenshot", metavar="FILE", help="where to save the last of them")
    options = parser.parse_args()
    if options.frames is not None and options.frames < 1:
        parser.error(f"--frames must be 1 or more, not {options.frames}")
    if options.frames is None and options.screenshot is None:
        if has_display():
            return play()
        print("There is no display, so the demo plays by itself.")
    path = options.screenshot
    if path is None:
        handle, path = tempfile.mkstemp(".png", "pygame-outline-demo-")
        os.close(handle)
    *_, last = scripted(options.frames or 240)
    try:
        picture = io.BytesIO()  # given a path, pygame reports no failed write
        pygame.image.save(pygame.transform.scale_by(last, 3), picture, path)
        Path(path).write_bytes(picture.getvalue())
    except (OSError, pygame.error) as error:
        parser.exit(1, f"{parser.prog}: can't save {path}: {error}\n")
    print(f"The picture is in {path}")


def has_display() -> bool:
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("dummy", "offscreen")


def play() -> None:
    width, height = pygame.display.get_desktop_sizes()[0]
    zoom = max(1, min(3, width // SIZE[0], (height - 80) // SIZE[1]))
    window = pygame.display.set_mode(Vector2(SIZE) * zoom, pygame.RESIZABLE)
    pygame.display.set_caption("Glowcap Clearing")
    screen, game, clock = Surface(SIZE), Game(), pygame.Clock()
    while True:
        view = fit(window)
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return pygame.quit()
            if key == pygame.K_r:
                game = Game()
            elif key:
                game.press(key)
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                hud.click(game, in_world(event.pos, view))
        game.point_at(
            in_world(pygame.mouse.get_pos(), view) if pygame.mouse.get_focused() else Vector2(-99)
        )
        advance(game, min(clock.tick(60) / 1000, 0.25), held_direction())
        hud.draw(screen, game)
        window.fill(art.INK)
        window.blit(pygame.transform.scale(screen, view.size), view)
        pygame.display.flip()


def advance(game: Game, seconds: float, heading: Vector2) -> None:
    """A slow frame is played in small steps, so nobody jumps through a tree."""
    steps = math.ceil(seconds / STEP)
    for _ in range(steps):
        game.update(seconds / steps, heading)


def fit(window: Surface) -> Rect:
    """The largest whole zoom that the window holds, which keeps the pixels crisp."""
    zoom = max(1, min(window.width // SIZE[0], window.height // SIZE[1]))
    return Rect((0, 0), Vector2(SIZE) * zoom).move_to(center=window.get_rect().center)


def in_world(point: tuple[int, int], view: Rect) -> Vector2:
    return (Vector2(point) - view.topleft) * SIZE[0] / view.width


def held_direction() -> Vector2:
    keys = pygame.key.get_pressed()
    return Vector2(
        (keys[pygame.K_RIGHT] or keys[pygame.K_d]) - (keys[pygame.K_LEFT] or keys[pygame.K_a]),
        (keys[pygame.K_DOWN] or keys[pygame.K_s]) - (keys[pygame.K_UP] or keys[pygame.K_w]),
    )


def scripted(ticks: int) -> Iterator[Surface]:
    """The screen after each tick of a walk past a tree and on to the glowcaps."""
    screen, game = Surface(SIZE), Game()
    route = [Vector2(276, 128), Vector2(280, 100), Vector2(250, 92)]
    keys = {100: pygame.K_c, 150: pygame.K_PLUS, 200: pygame.K_MINUS, 290: pygame.K_c}
    for tick in range(ticks):
        if route and game.hero.feet.distance_to(route[0]) < 2:
            route.pop(0)
        goals = route[:1] or [glowcap.feet for glowcap in game.glowcaps] or [game.hero.feet]
        if tick in keys:
            game.press(keys[tick])
        game.update(STEP, min(goals, key=game.hero.feet.distance_to) - game.hero.feet)
        hud.draw(screen, game)
        yield screen
