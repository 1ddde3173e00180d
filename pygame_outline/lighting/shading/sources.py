"""`Source`: a light with all of its shadows. What lies on the ground is lit from these."""

from collections.abc import Iterator
from typing import NamedTuple

from pygame import Rect

from .screen_light import Beam
from .texture import Cutout, Stamp


class Source(NamedTuple):
    """Equal sources give the same light."""

    beam: Beam  # with the walls' shadows
    upright_shadows: tuple[Cutout, ...] = ()

    def stamps(self, area: Rect) -> Iterator[tuple[Stamp, Rect]]:
        """The stamps that cover the light's part of `area`, each with its place."""
        for stamp, place in self.beam.stamps(area):
            yield stamp.cut(place, area, self.upright_shadows)
