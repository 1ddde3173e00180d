"""`Shading`: the light that falls on one picture. It is all that the renderer knows of lights."""

from dataclasses import dataclass, field

from pygame import Surface

from .normals import Relief
from .scene import Scene
from .sources import Source


@dataclass(unsafe_hash=True, slots=True)
class Shading:
    """Equal shadings light a picture alike, so the renderer uses one as a cache key."""

    base: tuple[tuple[int, ...], int]
    area: tuple[int, ...]  # empty where no light reaches, since ambient light has no place
    sources: tuple[Source, ...]
    scene: Scene = field(compare=False)

    @property
    def is_ambient(self) -> bool:
        """Whether only ambient light falls here, so that many sprites get the same picture."""
        return not self.sources

    def shade(self, image: Surface, relief: Relief | None) -> None:
        """Light the picture in place."""
        area = image.get_rect(topleft=self.area[:2] or (0, 0))
        self.scene.shade(image, area, list(self.sources), relief)
