"""`Picture`: what one step of the renderer hands to the next."""

from collections.abc import Callable
from typing import Any

from pygame import Surface

from ..base.arrays import RGB, Pixels, alpha_of, box_round
from ..base.lazy import lazy
from ..base.rects import Box
from ..base.surfaces import to_surface, view_of
from ..outlines import smoothness


class Picture:
    """An image inside the renderer. Its pixels never change, and the game only gets copies.

    surface: the image, as 32-bit ARGB.
    lightable: the same image, but black wherever light must not act, such as an unlit outline or a
        flash. It is None if there is no such part, or if the picture will not be lit.
    silhouette: the pixels to measure outlines from, or None to use the image's own.

    `surface` and `lightable` are the picture's *planes*.
    """

    silhouette: Pixels | None = None  # what outlines are measured from, where that is not `pixels`
    blittable: Any = None  # its `Blittable`, once an `OutlinedGroup` has blitted it

    def __init__(self, surface: Surface, lightable: Surface | None = None) -> None:
        self.surface, self.lightable = surface, lightable

    def with_each_plane(self, change: Callable[..., Surface], *settings: object) -> "Picture":
        """Return a new picture, made by calling `change(plane, *settings)` on each plane.

        `change` takes a Surface and returns one, as a flip or a resize does. `silhouette` isn't
        kept.
        """
        lightable = self.lightable and change(self.lightable, *settings)
        return Picture(change(self.surface, *settings), lightable)

    @lazy
    def size(self) -> tuple[int, int]:
        return self.surface.get_size()

    @property
    def nbytes(self) -> int:
        whole = self.surface.get_abs_parent()
        return 4 * whole.width * whole.height * (1 if self.lightable is None else 2)

    @property
    def pixels(self) -> Pixels:
        return view_of(self.surface)

    @property
    def pixels_to_measure(self) -> Pixels:
        """The pixels whose alpha gives outlines their shape: `silhouette`, or else `pixels`."""
        return self.pixels if self.silhouette is None else self.silhouette

    @lazy
    def is_smooth(self) -> bool:
        """Whether the picture is anti-aliased, and so is not pixel art."""
        return smoothness.is_smooth(self.pixels_to_measure)

    @lazy
    def visible_box(self) -> Box:
        """The smallest box, (x, y, width, height), that holds every pixel that isn't clear.

        It is measured on `silhouette`, if there is one. All four are 0 if every pixel is clear.
        """
        return box_round(self.pixels_to_measure > RGB)

    @lazy
    def alpha_fingerprint(self) -> int:
        """A hash that is equal for pictures that get outlines of the same shape."""
        alpha = alpha_of(self.pixels_to_measure)
        return hash((alpha.shape, alpha.tobytes()))


def picture_from(pixels: Pixels, lightable: Pixels | None = None) -> Picture:
    return Picture(to_surface(pixels), None if lightable is None else to_surface(lightable))
