"""`Source`: a light at one moment, with its shadow. The ground and the sprites are lit from it."""

from collections.abc import Iterator
from typing import NamedTuple

from pygame import Rect

from .beam import Beam, reach_of
from .chunks import parts_of
from .shadow import Shadow
from .stamps import Stamp, stamp_of


class Source(NamedTuple):
    """Equal sources give the same light. Lengths are a Surface's pixels."""

    x: int
    y: int
    standpoint: tuple[float, float]  # the same place, in the world
    beam: Beam
    shadow: Shadow | None  # None where no wall is near

    @property
    def box(self) -> Rect:
        return reach_of(self.beam.spread).move(self.x, self.y)

    def unshadowed(self) -> "Source":
        return Source(self.x, self.y, self.standpoint, self.beam, None)

    def stamps(self, area: Rect) -> Iterator[tuple[Stamp, Rect]]:
        """The stamps that cover the light's part of `area`, each with its place."""
        x, y, _, beam, shadow = self
        for part in parts_of(area.move(-x, -y), reach_of(beam.spread)):
            yield stamp_of(beam.spread, shadow, beam.tone, tuple(part)), part.move(x, y)
