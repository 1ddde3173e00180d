"""Fill the cache ahead of play. Small frames go through the pipeline many at a time."""

from collections.abc import Iterable
from itertools import groupby, islice

import numpy as np
from pygame import Surface

from ..maths.pipeline import plain_ring
from ..surfaces import fingerprint_of_bytes, pixel_bytes
from .look import Look, Size
from .pictures import Picture, draw_picture, picture_cache

PIXELS_IN_A_BATCH = 60_000  # few enough to stay in the processor's cache


def prepare_pictures(frames: Iterable[Surface], look: Look) -> None:
    for size, alike in groupby(frames, Surface.get_size):
        box = look.box(size, "center")
        while batch := list(islice(alike, PIXELS_IN_A_BATCH // (box.w * box.h + 1) + 1)):
            missing = {}
            for frame in batch:
                data = pixel_bytes(frame)
                known = fingerprint_of_bytes(size, data)
                if picture_cache.find((known, look)) is None:
                    missing[known] = frame, data
            for known, picture in zip(
                missing, _draw(list(missing.values()), size, look), strict=True
            ):
                picture_cache.store((known, look), picture, picture.size)


def _draw(frames: list[tuple[Surface, bytes]], size: Size, look: Look) -> list[Picture]:
    if look.show_art and not look.transforms and all(stroke.lit for stroke in look.strokes):
        arts = np.frombuffer(b"".join([data for _, data in frames]), np.uint32)
        stack = plain_ring(arts.reshape(len(frames), *size[::-1]), look.strokes)
        if stack is not None:
            # Copied, or one picture in use would keep its whole batch out of the budget's sight.
            return [Picture(pixels.copy()) for pixels in stack]
    return [draw_picture(frame, look) for frame, _ in frames]
