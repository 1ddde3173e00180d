"""`NormalMap`: which way each pixel of each frame faces."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from pygame import Surface

from ..base import arguments
from ..base.arrays import Floats, from_channels
from ..base.surfaces import read_pixels, to_surface
from ..limits import MAX_THICKNESS
from .bevel import bevel_normals

Frames = Surface | Iterable[Surface]


class NormalMap:
    """A normal map for each frame of some art, which says which way each of its pixels faces.

    `art` and `normals` are each a Surface, a list of Surfaces or a sheet, and are paired in order.
    `green` is the way that a pixel with much green faces on screen: "up" or "down".

    The maps are copied. `normal_map[frame]` gives the map for a frame of the art, with green up.
    """

    def __init__(self, art: Frames, normals: Frames, *, green: str = "up") -> None:
        frames, maps = _frames("art", art), _frames("normals", normals)
        green_mask = 0xFF00 if arguments.choice("green", green, ("up", "down")) == "down" else 0
        if len(frames) != len(maps):
            raise ValueError(
                f"normals must have one frame for each of the art's {len(frames)}, not {len(maps)}"
            )
        self._maps: dict[Surface, Surface] = {}
        for index, (frame, bumps) in enumerate(zip(frames, maps, strict=True)):
            if frame.get_size() != bumps.get_size():
                wanted = f"the size of the art's, {frame.get_size()}"
                raise ValueError(arguments.complaint(f"normals[{index}]", bumps.get_size(), wanted))
            own = to_surface(read_pixels(bumps) ^ np.uint32(green_mask))
            kept = self._maps.setdefault(frame, own)
            if kept is not own and not np.array_equal(read_pixels(kept), read_pixels(own)):
                raise ValueError(
                    f"art[{frames.index(frame)}] and art[{index}] are one Surface, but their "
                    "normals differ. Play and pass copies: [frame.copy() for frame in art]"
                )

    @classmethod
    def bevel(cls, art: Frames, width: float = 3) -> Self:
        """Make normal maps for art that has none, by rounding off its outer `width` pixels."""
        frames = tuple(dict.fromkeys(_frames("art", art)))  # a sheet's frames may share a Surface
        width = arguments.number("width", width, 1, MAX_THICKNESS)
        return cls(frames, [_encoded(bevel_normals(read_pixels(each), width)) for each in frames])

    def __getitem__(self, frame: Surface) -> Surface:
        return self._maps[frame]

    def __contains__(self, frame: Surface) -> bool:
        return frame in self._maps


def checked_normals(name: str, normals: object) -> NormalMap | None:
    if normals is None:
        return None
    return arguments.instance(name, normals, NormalMap, "a NormalMap(art, normals), or None")


def _frames(name: str, frames: Frames) -> tuple[Surface, ...]:
    """Return one Surface or several as a tuple. `name` is the argument's name, for an error."""
    if isinstance(frames, Surface):
        return (frames,)
    return arguments.several(
        name, frames, Surface, "a Surface, a sequence of them or a SpriteSheet"
    )


def _encoded(vectors: Floats) -> Surface:
    """Return a normal map Surface whose colours encode `vectors`.

    `vectors` is an array of unit normals, indexed [y, x, (right, down, out of the screen)]. In the
    map, red is right, green is up and blue is out.
    """
    out_up_right = np.rint((vectors[..., ::-1] * (1, -1, 1) + 1) * 127.5)
    return to_surface(from_channels(np.insert(out_up_right, 3, 255, axis=-1)))
