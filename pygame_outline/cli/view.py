"""`view`: play a sheet in a window, try outlines on it, and reload it when it is saved."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import pygame
from pygame import Rect, Surface, Vector2

from .. import Lighting, Outline, OutlinedSprite, PointLight, SpriteSheet, is_smooth, limits

T = TypeVar("T")

SHAPES = ("auto", "cross", "diamond", "round", "shader")
COLORS = [Outline(name).color for name in ("black", "white", "gold", "red", "cyan", "green")]
BACKDROPS = (("#6b7086", "#62677c"), ("#14141c",) * 2, ("#f4f0e6",) * 2, ("#4f8f4a",) * 2)
KEYS = (
    "Left/Right animation   Space pause   Z zoom   S shape   C corners   +/- thickness   "
    "K colour   L light   B backdrop"
)
ZOOMS = (None, 1, 2, 4, 8)  # None suits the art and the window
SECONDS_BETWEEN_LOOKS = 0.25


def view(path: Path, load: Callable[[Path], SpriteSheet], outline: Outline) -> None:
    viewer = Viewer(path, load, outline)
    window = pygame.display.set_mode((900, 640), pygame.RESIZABLE)
    pygame.display.set_caption(printable(f"{path.name} - pygame-outline"))
    clock = pygame.Clock()
    while True:
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return pygame.display.quit()
            if key:
                viewer.press(key)
        viewer.update(clock.tick(60) / 1000)
        viewer.draw(window, pygame.mouse.get_pos())
        pygame.display.flip()


def printable(text: str) -> str:
    """The text on one line, with any control codes in it spelled out."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


class Viewer:
    def __init__(self, path: Path, load: Callable[[Path], SpriteSheet], outline: Outline) -> None:
        self.path, self.load = path, load
        self.sheet = load(path)
        self.playing: str | None = next(iter(self.sheet.tags), None)
        self.outline = outline
        self.problem = ""
        self.paused = False
        self.zoom: int | None = None
        self.backdrop = BACKDROPS[0]
        self.light = PointLight((0, 0), 1, "#ffe9c4", intensity=1.2)
        self.sprite = OutlinedSprite(outline=outline, lighting=Lighting("gray20", [self.light]))
        self.sprite.lit = False
        self._saved_at = self._times()
        self._since_look = 0.0
        self._play()
        pygame.font.init()
        self._font = pygame.Font(None, 22)
        print(outline, flush=True)

    def press(self, key: int) -> None:
        outline = self.outline
        if key in (pygame.K_LEFT, pygame.K_RIGHT):
            names = [None, *self.sheet.animation_names]
            self.playing = _after(self.playing, names if key == pygame.K_RIGHT else names[::-1])
            self._play()
        elif key == pygame.K_SPACE:
            self.paused = not self.paused
        elif key == pygame.K_z:
            self.zoom = _after(self.zoom, ZOOMS)
        elif key == pygame.K_l:
            self.sprite.lit = not self.sprite.lit
        elif key == pygame.K_b:
            self.backdrop = _after(self.backdrop, BACKDROPS)
        elif key == pygame.K_s:
            outline = outline.replace(shape=_after(outline.shape, SHAPES))
        elif key == pygame.K_c:
            outline = outline.replace(corners=not outline.corners)
        elif key == pygame.K_k:
            outline = outline.replace(color=_after(outline.color, COLORS))
        elif key in (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS):
            outline = outline.replace(thickness=min(outline.thickness + 1, limits.MAX_THICKNESS))
        elif key in (pygame.K_MINUS, pygame.K_KP_MINUS):
            outline = outline.replace(thickness=max(outline.thickness - 1, 0))
        if outline != self.outline:
            self.sprite.outline = self.outline = outline
            print(outline, flush=True)

    def update(self, dt: float) -> None:
        self.sprite.update(0.0 if self.paused else dt)
        self._since_look += dt
        if self._since_look >= SECONDS_BETWEEN_LOOKS:
            self._since_look = 0
            times = self._times()
            if times != self._saved_at or self.problem:
                self._saved_at = times
                self._reload()

    def draw(self, window: Surface, pointer: tuple[int, int]) -> None:
        stage = Rect(0, 30, window.width, max(window.height - 86, 1))
        window.fill(self.backdrop[0])
        for y in range(0, window.height, 32):
            for x in range(y % 64, window.width, 64):
                window.fill(self.backdrop[1], (x, y, 32, 32))

        zoom = self._draw_sprite(window, stage, Vector2(pointer) - stage.center)
        kind = "smooth art" if self._smooth else "pixel art"
        title = f"{self.playing or 'all frames'} ({self._length})    {kind}    zoom {zoom:.2g}"
        problem = f"Still the last good version. {self.problem}"
        self._bar(
            window, 0, problem if self.problem else title, "#ff9c8f" if self.problem else "white"
        )
        self._bar(window, window.height - 56, repr(self.outline), "#ffe07a")
        self._bar(window, window.height - 28, KEYS, "#b9bed2")

    def _draw_sprite(self, window: Surface, stage: Rect, pointer: Vector2) -> float:
        """Draw the sprite on the stage, and return the zoom that was used.

        `pointer` is measured from the stage's centre. It pans art that doesn't fit.
        """
        sprite = self.sprite
        extent = self._largest + Vector2(sprite.rect.size) - sprite.art_rect.size + (8, 8)
        fitting = min(stage.w / extent.x, stage.h / extent.y)
        zoom = self.zoom or min(fitting, 1 if self._smooth else max(fitting // 1, 1))
        seen = Vector2(stage.size) / zoom
        middle = Vector2(
            [round(max(extent[i] - seen[i], 0) * pointer[i] / stage.size[i]) for i in (0, 1)]
        )
        self.light.position = middle + pointer / zoom
        self.light.radius = 1.5 * max(extent)
        if part := Rect((0, 0), seen).inflate(4, 4).move_to(center=middle).clip(sprite.rect):
            picture = sprite.image.subsurface(part.move(-Vector2(sprite.rect.topleft)))
            scale = pygame.transform.scale_by if zoom >= 1 else pygame.transform.smoothscale_by
            window.blit(scale(picture, zoom), stage.center + (part.topleft - middle) * zoom)
        return zoom

    def _bar(self, window: Surface, top: int, text: str, color: str) -> None:
        window.fill("#1a1626", (0, top, window.width, 28))
        window.blit(self._font.render(printable(text)[:300], True, color), (10, top + 7))

    def _play(self) -> None:
        animation = self.sheet.animation(self.playing, loop=True)
        self._length = len(animation.frames)
        self._smooth = any(map(is_smooth, animation.frames[:8]))  # the first may be empty
        self._largest = Vector2(
            max(f.width for f in animation.frames), max(f.height for f in animation.frames)
        )
        self.sprite.play(animation)
        self.sprite.art_rect.center = 0, 0

    def _times(self) -> list[object]:
        try:
            stats = [file.stat() for file in (self.path, *self.sheet.files)]
        except OSError:
            return []
        return [(stat.st_mtime_ns, stat.st_size) for stat in stats]

    def _reload(self) -> None:
        try:
            self.sheet = self.load(self.path)
        except (ValueError, OSError) as error:  # most likely half written, and soon whole
            self.problem = str(error).removeprefix(f"{self.path}: ")
            return
        self.problem = ""
        if self.playing not in self.sheet.animation_names:
            self.playing = None
        self._play()


def _after(current: T, options: Sequence[T]) -> T:
    return (
        options[(options.index(current) + 1) % len(options)] if current in options else options[0]
    )
