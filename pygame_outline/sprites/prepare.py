"""Fill the cache ahead of play."""

from collections.abc import Iterable

from pygame import Surface

from .look import Look
from .pictures import picture_of


def prepare_pictures(frames: Iterable[Surface], look: Look) -> None:
    for frame in frames:
        look.box(frame.get_size(), "center")
        picture_of(frame, look, True, False)
