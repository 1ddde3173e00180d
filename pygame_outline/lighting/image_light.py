"""`ImageLight`: a lamp whose shape is a picture."""

from typing import Self

from pygame import Surface
from pygame.typing import ColorLike, Point

from ..base import arguments
from ..base.arguments import FARTHEST
from ..base.attributes import setting
from ..limits import MAX_SIDE, check_picture_size
from .light import DEFAULT_HEIGHT, LampLight
from .shading.cookie import Cookie, CookiePixels, read_cookie


class ImageLight(LampLight):
    """A lamp whose shape is a picture, such as a window's panes. Every setting can be changed.

    The picture's centre is at `position`. A pixel's strength is its alpha times its brightest
    channel, so white on black and white on clear both work. `color` gives the colour.
    """

    _pixels: CookiePixels  # on a snapshot: its picture, as it was then

    def __init__(
        self,
        position: Point,
        image: Surface,
        color: ColorLike = "white",
        *,
        direction: float = 0,
        zoom: float = 1,
        intensity: float = 1,
        height: float = DEFAULT_HEIGHT,
        shadows: bool = True,
        shadow_softness: float = 0,
    ) -> None:
        super().__init__(color, intensity)
        self.position, self.height = position, height
        self.image, self.direction, self.zoom = image, direction, zoom
        self.shadows, self.shadow_softness = shadows, shadow_softness

    @setting
    def image(self, image: Surface) -> Surface:
        """The picture that gives the light its shape. If you draw on it, the light changes too."""
        check_picture_size("image", *arguments.surface("image", image).get_size())
        return image

    @setting
    def direction(self, degrees: float) -> float:
        """How far the picture is turned, in degrees anticlockwise."""
        return arguments.number("direction", degrees, -FARTHEST, FARTHEST)

    @setting
    def zoom(self, zoom: float) -> float:
        """How many times the picture is enlarged. Its pixels stay square, and are not smoothed."""
        return arguments.tweened("zoom", zoom, MAX_SIDE)

    def __repr__(self) -> str:
        x, y = self.position
        return f"<{type(self).__name__} at ({x:g}, {y:g}), {self.image.width}x{self.image.height}>"

    def _snapshot(self) -> Self:
        snapshot = super()._snapshot()
        snapshot._pixels = read_cookie(self.image)
        snapshot._picture_read = self.image, snapshot._pixels.snapshot
        return snapshot

    def _attenuation(self, zoom: float) -> Cookie:
        picture = self._pixels.snapshot
        scale = round(self.zoom * zoom, 9)  # so that what is all but 0 is 0
        return Cookie(
            picture.fingerprint, picture.size, picture.opacity, self.direction % 360, scale
        )
