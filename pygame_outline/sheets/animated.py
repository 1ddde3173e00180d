"""Animated GIF, WebP and APNG, through Pillow."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..maths.arrays import Pixels
from ..maths.compose import over
from ..surfaces.pixels import to_surface
from .records import Frame

_CLEAR_AFTER, _RESTORE_AFTER = 1, 2


def frames_of(data: bytes, stem: str, count: int) -> list[Frame]:
    try:
        from PIL import Image
    except ImportError as error:
        raise ValueError(
            'an animated image needs Pillow: python -m pip install "pygame-outline[formats]"'
        ) from error
    frames: list[Frame] = []
    try:
        with Image.open(io.BytesIO(data)) as image:
            for pixels in (_apng if image.format == "PNG" else _composed)(image, count):
                duration = image.info.get("duration", 0) / 1000 or None
                frames.append(Frame(f"{stem} {len(frames)}", to_surface(pixels.copy()), duration))
    except Exception as error:  # Pillow reports damage under many unrelated classes
        raise ValueError(f"frame {len(frames)} can't be read ({error})") from error
    return frames


def _composed(image: Any, count: int) -> Iterator[Pixels]:
    for index in range(count):
        image.seek(index)
        yield _pixels(image)


def _apng(image: Any, count: int) -> Iterator[Pixels]:
    """Pillow lowers the alpha where a soft frame is blended, so it is asked only to decode."""
    canvas = np.zeros((image.height, image.width), np.uint32)
    first = 1 if image.info.get("default_image") else 0  # a poster, for viewers that can't play
    for index in range(first, first + count):
        image.seek(index)
        image.blend_op = 0
        left, top, right, bottom = image.info["bbox"]
        part = canvas[top:bottom, left:right]
        before, patch = part.copy(), _pixels(image)[top:bottom, left:right]
        part[:] = over(patch, before) if image.info["blend"] else patch
        yield canvas
        if image.info["disposal"] in (_CLEAR_AFTER, _RESTORE_AFTER):
            part[:] = before if image.info["disposal"] == _RESTORE_AFTER else 0


def _pixels(image: Any) -> Pixels:
    data = image.convert("RGBA").tobytes("raw", "BGRA")
    return np.frombuffer(data, np.uint32).reshape(image.height, image.width)
