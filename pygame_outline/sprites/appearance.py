"""The chain from a frame to `image`: picture, opacity, light. A change redoes only what follows."""

from pygame import Surface

from ..lighting.lighting import Lighting
from ..lighting.normals import NormalMap, Relief
from ..surfaces import opacity_of
from .look import Look
from .pictures import Picture, distrust, picture_of
from .placement import Placement
from .playhead import Playhead
from .shading import Shading, relief_of


class Appearance:
    __slots__ = (
        "_art_opacity", "_picture", "_relief", "_shading", "_shown", "_touched",
        "lighting", "lit", "look", "normals", "opacity", "ready",
    )  # fmt: skip

    def __init__(self) -> None:
        self.look = Look()
        self.opacity = 255
        self.lighting: Lighting | None = None
        self.lit = True
        self.normals: NormalMap | None = None
        self.ready: Surface | None = None  # the image, while nothing can have changed it
        self._shown: Look | None = None
        self._picture: Picture | None = None
        self._relief: Relief | None = None
        self._shading: Shading | None = None
        self._touched: Surface | None = None
        self._art_opacity = 255

    def forget_picture(self) -> None:
        self.ready = self._picture = None

    def touch(self, frame: Surface) -> None:
        """The game has `frame` in hand, and may draw on it at any time until the next picture."""
        if self._touched is not None and self._touched is not frame:
            distrust(self._touched)
        self._touched = frame
        self.ready = self._picture = None

    def picture(self, playhead: Playhead) -> Picture:
        picture = self._picture
        if picture is None:
            frame, look = playhead.frame, self.look
            restyled = redrawn = False
            if self._shown is not None:
                restyled, redrawn = self._shown is not look, self._touched is frame
            if self._touched is not None and not redrawn:
                distrust(self._touched)
            self._touched = None
            picture = picture_of(frame, look, restyled, redrawn)
            self._picture, self._shown, self._art_opacity = picture, look, opacity_of(frame)
            if self.normals and frame in self.normals:
                self._relief = relief_of(frame, self.normals[frame], look, restyled)
            else:
                self._relief = None
        return picture

    def total_opacity(self) -> int:
        """The sprite's own with the art's `set_alpha`, as of the last `picture`."""
        return round(self.opacity * self._art_opacity / 255)

    def image(self, playhead: Playhead, placement: Placement) -> Surface:
        picture = self._picture or self.picture(playhead)
        opacity = self.opacity if self._art_opacity == 255 else self.total_opacity()
        if self.lighting is None or not self.lit:
            self.ready = picture.image(opacity)
            return self.ready
        if self._shading is None:
            self._shading = Shading()
        placement.sync()
        return self._shading.image(picture, opacity, self._relief, self.lighting, placement.seen)
