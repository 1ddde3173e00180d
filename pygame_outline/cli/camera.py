"""`Camera`: which part of the viewer's sprite the window shows, and how large."""

from typing import NamedTuple, Self

import pygame
from pygame import FRect, Rect, Surface, Vector2
from pygame.typing import Point


class Camera(NamedTuple):
    """Maps the world, in which the sprite is centred on (0, 0), to the window.

    viewport: the part of the window that shows the world, between the bars of text.
    zoom: the window's pixels for each pixel of the world.
    middle: the point of the world that is at the centre of `viewport`.
    """

    viewport: Rect
    zoom: float
    middle: Vector2

    @classmethod
    def panned(cls, viewport: Rect, zoom: float, extent: Vector2, pointer: Point) -> Self:
        """Return a camera that looks at art of size `extent`, in the world's pixels.

        Art that fits in `viewport` is centred. Otherwise the view pans as `pointer`, the mouse's
        position in the window, moves: at an edge of `viewport`, it shows that edge of the art.
        """
        unseen = extent - Vector2(viewport.size) / zoom
        from_center = Vector2(pointer) - viewport.center
        middle = [round(max(unseen[i], 0) * from_center[i] / viewport.size[i]) for i in (0, 1)]
        return cls(viewport, zoom, Vector2(middle))

    def to_world(self, point: Point) -> Vector2:
        return self.middle + (Vector2(point) - self.viewport.center) / self.zoom

    def to_window(self, point: Point) -> Vector2:
        return self.viewport.center + (Vector2(point) - self.middle) * self.zoom

    def draw(self, window: Surface, image: Surface, rect: FRect | Rect) -> None:
        """Draw `image` on `window`, zoomed and panned. `rect` is where it lies in the world.

        Only the part that is in view is scaled.
        """
        size_in_view = Vector2(self.viewport.size) / self.zoom
        in_view = Rect((0, 0), size_in_view).inflate(4, 4).move_to(center=self.middle)
        if part := in_view.clip(rect):
            picture = image.subsurface(part.move(-Vector2(rect.topleft)))
            scale = pygame.transform.scale_by if self.zoom >= 1 else pygame.transform.smoothscale_by
            window.blit(scale(picture, self.zoom), self.to_window(part.topleft))
