"""Fill the cache ahead of play. Small frames go through the pipeline many at a time."""

from collections.abc import Iterable
from itertools import groupby, islice

import numpy as np
from pygame import Surface

from ..maths.pipeline import plain_ring
from .art import Frame
from .look import AS_DRAWN, Look
from .picture import Picture, picture_cache
from .render import draw

PIXELS_IN_A_BATCH = 60_000  # few enough to stay in the processor's cache


def prepare_pictures(surfaces: Iterable[Surface], look: Look) -> None:
    for size, alike in groupby(surfaces, Surface.get_size):
        box = look.box(look.pose.zoomed(size))
        while batch := list(islice(alike, PIXELS_IN_A_BATCH // (box.w * box.h + 1) + 1)):
            frames = {(frame.fingerprint, look.key): frame for frame in map(Frame, batch)}
            missing = [key for key in frames if picture_cache.find(key) is None]
            pictures = _draw([frames[key] for key in missing], look) if missing else []
            for key, picture in zip(missing, pictures, strict=True):
                picture_cache.put(key, picture, picture.nbytes, wanted=True)


def _draw(frames: list[Frame], look: Look) -> list[Picture]:
    if look.show_art and look.pose == AS_DRAWN:
        data = b"".join([frame.snapshot.data for frame in frames])
        pile = np.frombuffer(data, np.uint32).reshape(len(frames), *frames[0].size[::-1])
        if (ringed := plain_ring(pile, look.strokes)) is not None:
            return [Picture(pixels) for pixels in ringed]
    return [draw(frame, look) for frame in frames]
