"""The chain from a frame to `image`: picture, opacity, light. A change redoes only what follows."""

from pygame import Surface

from ..lighting.lighting import Lighting
from ..lighting.normals import NormalMap, Relief
from ..surfaces import opacity_of
from .look import Look
from .pictures import Picture, picture_of
from .placement import Placement
from .playhead import Playhead
from .shading import Shading, relief_of


class Appearance:
    __slots__ = (
        "_art_opacity", "_picture", "_relief", "_shading", "_shown",
        "lighting", "lit", "look", "normals", "opacity", "ready",
    )  # fmt: skip

    def __init__(self) -> None:
        self.look = Look()
        self.opacity: float = 255
        self.lighting: Lighting | None = None
        self.lit = True
        self.normals: NormalMap | None = None
        self.ready: Surface | None = None  # the image, while nothing can have changed it
        self._shown: Look | None = None
        self._picture: Picture | None = None
        self._relief: Relief | None = None
        self._shading: Shading | None = None
        self._art_opacity = 255

    def forget_picture(self) -> None:
        self.ready = self._picture = None

    def picture(self, playhead: Playhead) -> Picture:
        picture = self._picture
        if picture is None:
            frame, look = playhead.frame, self.look
            passing = self._shown is not look and self._shown is not None
            picture = picture_of(frame, look, playhead.take_distrust(), passing)
            self._picture, self._shown, self._art_opacity = picture, look, opacity_of(frame)
            if self.normals and frame in self.normals:
                self._relief = relief_of(frame, self.normals[frame], look, passing)
            else:
                self._relief = None
        return picture

    def total_opacity(self) -> int:
        """The sprite's own with the art's `set_alpha`, as of the last `picture`."""
        if self._art_opacity == 255 and type(self.opacity) is int:
            return self.opacity
        return round(self.opacity * self._art_opacity / 255)

    def image(self, playhead: Playhead, placement: Placement) -> Surface:
        picture = self._picture or self.picture(playhead)
        if self.lighting is None or not self.lit:
            self.ready = picture.faded(self.total_opacity())
            return self.ready
        if self._shading is None:
            self._shading = Shading()
        return self._shading.image(
            picture, self.total_opacity(), self._relief, self.lighting, placement.area()
        )
