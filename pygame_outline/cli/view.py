"""`view`: play a sheet in a window, try outlines on it, and reload it when it is saved."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import pygame
from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from .. import Lighting, Outline, OutlinedSprite, PointLight, SpriteSheet, is_smooth, limits
from .camera import Camera
from .marks import Marks
from .playlist import choices_for

T = TypeVar("T")

SHAPES = ("auto", "cross", "diamond", "round", "shader")
COLORS = [Outline(name).color for name in ("black", "white", "gold", "red", "cyan", "green")]
BACKDROPS = (("#6b7086", "#62677c"), ("#14141c",) * 2, ("#f4f0e6",) * 2, ("#4f8f4a",) * 2)
HELP = (
    "Left/Right animation   Space pause   Up/Down step a frame   click: anchor   drag: hit box",
    "Z zoom   S shape   C corners   +/- thickness   K colour   L light   B backdrop   Esc quit",
)
BAR_HEIGHT = 28
ZOOMS = (None, 1, 2, 4, 8)  # None chooses a zoom to suit the art and the window
SECONDS_BETWEEN_LOOKS = 0.25  # how often the sheet's files are checked for changes


def view(path: Path, load: Callable[[Path], SpriteSheet], outline: Outline) -> None:
    """Show the sheet that `load(path)` gives, starting with `outline`, until the window closes."""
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
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                viewer.marks.press(event.pos, viewer.camera(window, event.pos))
            elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
                viewer.marks.release(event.pos, viewer.camera(window, event.pos))
        viewer.update(clock.tick(60) / 1000)
        viewer.draw(window, pygame.mouse.get_pos())
        pygame.display.flip()


def printable(text: str) -> str:
    """The text on one line, with any control codes in it spelled out."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


class Viewer:
    """The state of the `view` window: the sheet, the sprite that plays it, and the user's choices.

    `load(path)` reads the sheet, and is called again when its files change. `outline` is the
    outline to start with. A `pointer` is the mouse's position in the window.
    """

    def __init__(self, path: Path, load: Callable[[Path], SpriteSheet], outline: Outline) -> None:
        self.path, self.load = path, load
        self.sheet = load(path)
        self.choices = choices_for(self.sheet)
        self.playing = self.choices[0]
        self.outline = outline
        self.problem = ""
        self.paused = False
        self.zoom: int | None = None
        self.backdrop = BACKDROPS[0]
        self.light = PointLight((0, 0), 1, "#ffe9c4", intensity=1.2)
        self.sprite = OutlinedSprite(outline=outline, lighting=Lighting("gray20", [self.light]))
        self.sprite.lit = False
        self.marks = Marks(self.sprite)
        self._saved_at = self._times()
        self._since_look = 0.0
        self._play()
        pygame.font.init()
        self._font = pygame.Font(None, 22)
        print(outline, flush=True)

    def press(self, key: int) -> None:
        """Act on a pressed key, such as `pygame.K_z`. `HELP` lists the keys.

        A key changes the animation, frame, pause, zoom, light, backdrop or outline. A changed
        outline is printed as code.
        """
        outline = self.outline
        if key in (pygame.K_LEFT, pygame.K_RIGHT):
            in_order = self.choices if key == pygame.K_RIGHT else self.choices[::-1]
            self.playing = _after(self.playing, in_order)
            self._play()
        elif key in (pygame.K_UP, pygame.K_DOWN):
            self.paused = True
            step = 1 if key == pygame.K_DOWN else -1
            self.sprite.art_index = (self.sprite.art_index + step) % self._length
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
        """Advance the animation by `dt` seconds, unless it is paused.

        Every `SECONDS_BETWEEN_LOOKS`, also reload the sheet if its files have changed or the last
        reload failed.
        """
        self.sprite.update(0.0 if self.paused else dt)
        self._since_look += dt
        if self._since_look >= SECONDS_BETWEEN_LOOKS:
            self._since_look = 0
            times = self._times()
            if times != self._saved_at or self.problem:
                self._saved_at = times
                self._reload()

    def draw(self, window: Surface, pointer: Point) -> None:
        """Draw the backdrop, the sprite, its anchor and hit box, and the bars of text on `window`.

        This also moves the light to `pointer`, which pans the view if the art is too large to fit.
        """
        window.fill(self.backdrop[0])
        for y in range(0, window.height, 32):
            for x in range(y % 64, window.width, 64):
                window.fill(self.backdrop[1], (x, y, 32, 32))

        camera = self.camera(window, pointer)
        self.light.position = camera.to_world(pointer)
        self.light.radius = 1.5 * max(self._extent())
        camera.draw(window, self.sprite.image, self.sprite.rect)
        self.marks.draw(window, pointer, camera)

        if self.problem:
            self._bar(window, 0, f"Still the last good version. {self.problem}", "#ff9c8f")
        else:
            self._bar(window, 0, self.title(camera.zoom), "white")
        self._bar(window, camera.viewport.bottom, f"{self.outline!r}    {self.marks}", "#ffe07a")
        for number, line in enumerate(HELP, 1):
            self._bar(window, camera.viewport.bottom + number * BAR_HEIGHT, line, "#b9bed2")

    def title(self, zoom: float) -> str:
        """Return the text of the window's top bar.

        It names the animation, the kind of art and the camera's `zoom`. It also gives the frame's
        index, both in the animation and in the sheet.
        """
        frame = f"frame {self.sprite.art_index} (0 to {self._length - 1})"
        in_sheet = f"sheet[{self._index_in_sheet[self.sprite.art]}]"
        kind = "smooth art" if self._smooth else "pixel art"
        return f"{self.playing}    {kind}    zoom {zoom:.2g}    {frame}    {in_sheet}"

    def camera(self, window: Surface, pointer: Point) -> Camera:
        """Return a `Camera`: the part of `window` that shows the sprite, the zoom and the pan.

        The zoom is the user's choice, if there is one. Otherwise large art is shrunk to fit, small
        pixel art is enlarged by a whole number, and small smooth art keeps its size.

        Art that fits is centred. Art that is too large at this zoom pans as `pointer` moves, so
        that moving the mouse to an edge shows that edge of the art.
        """
        bars = 2 + len(HELP)
        viewport = Rect(0, BAR_HEIGHT, window.width, max(window.height - bars * BAR_HEIGHT, 1))
        extent = self._extent()
        fitting = min(viewport.w / extent.x, viewport.h / extent.y)
        zoom = self.zoom or min(fitting, 1 if self._smooth else max(fitting // 1, 1))
        return Camera.panned(viewport, zoom, extent, pointer)

    def _extent(self) -> Vector2:
        """Return the unzoomed size that holds the largest frame, its outline and a margin."""
        outline_size = Vector2(self.sprite.rect.size) - self.sprite.art_rect.size
        return self._largest + outline_size + (8, 8)

    def _bar(self, window: Surface, top: int, text: str, color: str) -> None:
        """Draw one line of `text` in `color`, on a dark bar across the window at y = `top`."""
        window.fill("#1a1626", (0, top, window.width, BAR_HEIGHT))
        window.blit(self._font.render(printable(text)[:300], True, color), (10, top + 7))

    def _play(self) -> None:
        """Play the chosen animation, `playing`, and centre the sprite on (0, 0) of the world.

        This also saves what the title and the camera need: the animation's length, its largest
        width and height, whether its art is smooth, and each frame's index in the sheet.
        """
        animation = self.playing.animation(self.sheet)
        self._index_in_sheet = {frame: index for index, frame in reversed([*enumerate(self.sheet)])}
        self._length = len(animation.frames)
        self._smooth = any(map(is_smooth, animation.frames[:8]))  # the first may be empty
        self._largest = Vector2(
            max(f.width for f in animation.frames), max(f.height for f in animation.frames)
        )
        self.sprite.play(animation)
        self.sprite.art_rect.center = 0, 0

    def _times(self) -> list[object]:
        """Return (modification time, size) of each of the sheet's files, or [] if one is gone.

        The sheet is reloaded when this result changes.
        """
        try:
            stats = [file.stat() for file in (self.path, *self.sheet.files)]
        except OSError:
            return []
        return [(stat.st_mtime_ns, stat.st_size) for stat in stats]

    def _reload(self) -> None:
        """Load `sheet` again, rebuild `choices`, and clear `problem`.

        The same animation is played if the sheet still has it, or else the first. If loading fails,
        the old sheet stays, and `problem` holds the error for the top bar to show.
        """
        try:
            self.sheet = self.load(self.path)
        except (ValueError, OSError) as error:  # most likely half written, and soon whole
            self.problem = str(error).removeprefix(f"{self.path}: ")
            return
        self.problem = ""
        self.choices = choices_for(self.sheet)
        if self.playing not in self.choices:
            self.playing = self.choices[0]
        self._play()


def _after(current: T, options: Sequence[T]) -> T:
    """The option that follows `current`, wrapping round. If it isn't listed, the first."""
    return (
        options[(options.index(current) + 1) % len(options)] if current in options else options[0]
    )
