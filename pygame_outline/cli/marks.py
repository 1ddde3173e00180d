"""`Marks`: the anchor and the hit box that the user picks with the mouse in the viewer."""

import pygame
from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from .. import OutlinedSprite
from .camera import Camera

LEAST_DRAG = 4  # pixels of the window. A hand can slip this far during a click.
ANCHOR_COLOR, HITBOX_COLOR, EDGE_COLOR = "#ff5fd0", "#5fffa0", "black"


class Marks:
    """Sets a sprite's `art_anchor` at a click, and its `art_hitbox` at a drag, and draws both.

    Every `pointer` is the mouse's position in the window, and `camera` maps that to the world.
    `str(marks)` gives the picked settings as Python, such as "art_anchor = 8, 16".
    """

    def __init__(self, sprite: OutlinedSprite) -> None:
        self._sprite = sprite
        self._lines: dict[str, str] = {}  # the line of Python for each setting that was picked
        # Where the button went down, in the window and in the art. None while it is up.
        self._pressed_at: tuple[Vector2, Vector2] | None = None

    def __str__(self) -> str:
        return "    ".join(self._lines.values())

    def press(self, pointer: Point, camera: Camera) -> None:
        """Start a click or a drag, by saving where `pointer` is in `_pressed_at`.

        Nothing happens if `pointer` is outside the camera's viewport, on one of the bars of text.
        """
        if camera.viewport.collidepoint(pointer):
            self._pressed_at = Vector2(pointer), self._in_art(pointer, camera)

    def release(self, pointer: Point, camera: Camera) -> None:
        """End a click, which sets the anchor, or a drag, which sets the hit box.

        The setting is also printed as a line of Python, for the user to copy. Nothing is set by a
        drag with no width or no height, or if `press` started nothing.
        """
        if self._pressed_at is None:
            return
        in_window, in_art = self._pressed_at
        if box := self._dragged_box(pointer, camera):
            self._pick("art_hitbox", tuple(box))
        elif in_window.distance_to(pointer) <= LEAST_DRAG:
            self._pick("art_anchor", tuple(map(int, in_art)))
        self._pressed_at = None

    def draw(self, window: Surface, pointer: Point, camera: Camera) -> None:
        """Draw the hit box, or the box that is being dragged, and any anchor or pivot."""
        sprite = self._sprite
        if hitbox := self._dragged_box(pointer, camera) or sprite.art_hitbox:
            in_world = Rect(hitbox).move(self._art_corner())
            box = Rect(camera.to_window(in_world.topleft), Vector2(in_world.size) * camera.zoom)
            pygame.draw.rect(window, EDGE_COLOR, box.inflate(2, 2), 3)
            pygame.draw.rect(window, HITBOX_COLOR, box, 1)
        if not isinstance(sprite.art_anchor, str):  # a name is only the default, "center"
            center = camera.to_window(Vector2(self._art_corner()) + sprite.art_anchor)
            for color, thickness, length in (EDGE_COLOR, 4, 20), (ANCHOR_COLOR, 2, 18):
                for size in (length, thickness), (thickness, length):
                    pygame.draw.rect(window, color, Rect((0, 0), size).move_to(center=center))

    def _pick(self, name: str, numbers: tuple[int, ...]) -> None:
        """Set the sprite's setting `name` to `numbers`, and print that as a line of Python.

        The line is also kept for `str(marks)`.
        """
        setattr(self._sprite, name, numbers)
        self._lines[name] = f"{name} = {', '.join(map(str, numbers))}"
        print(self._lines[name], flush=True)

    def _dragged_box(self, pointer: Point, camera: Camera) -> Rect | None:
        """Return the rect from where the button went down to `pointer`, in the art's pixels.

        It is None if the button is up, or if the mouse has moved too little for a drag.
        """
        if self._pressed_at is None:
            return None
        in_window, in_art = self._pressed_at
        if in_window.distance_to(pointer) <= LEAST_DRAG:
            return None
        box = Rect(in_art, self._in_art(pointer, camera) - in_art)
        box.normalize()
        return box

    def _in_art(self, pointer: Point, camera: Camera) -> Vector2:
        """Convert `pointer` to the art's pixels, rounded to the nearest corner between pixels."""
        return round(camera.to_world(pointer) - self._art_corner())

    def _art_corner(self) -> tuple[int, int]:
        """Where the frame's top left is drawn in the world, which is on a whole pixel."""
        return Rect(self._sprite.art_rect).topleft
