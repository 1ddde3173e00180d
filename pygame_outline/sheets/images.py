"""Picture files: a still one through pygame, and GIF, WebP or APNG animations through Pillow."""

import io
from pathlib import Path

import numpy as np
import pygame

from ..limits import check_picture_size
from ..maths.arrays import Pixels
from ..surfaces import read_pixels, to_surface
from .headers import claim_of
from .records import Contents, Frame, check_sheet_size

SUFFIXES = (
    ".png",
    ".webp",
    ".gif",
    ".apng",
    ".bmp",
    ".jpg",
    ".jpeg",
    ".tga",
    ".qoi",
    ".tif",
    ".tiff",
)


def decode(data: bytes, name: str) -> Pixels:
    """A still picture's pixels, for reading only."""
    check_picture_size("the picture", *claim_of(data, name)[:2])
    try:
        surface = pygame.image.load(io.BytesIO(data), name)
    except pygame.error as error:
        raise ValueError(f"it can't be read as a picture ({error})") from error
    check_picture_size("the picture", *surface.get_size())
    return read_pixels(surface)


def read(path: Path) -> Contents:
    data = path.read_bytes()
    width, height, count = claim_of(data, path.name)
    check_sheet_size([("the picture", count, width, height)])
    if count > 1:
        return Contents(_animated(data, path, count), files=[path])
    return Contents([Frame(path.name, to_surface(decode(data, path.name).copy()))], files=[path])


def _animated(data: bytes, path: Path, count: int) -> list[Frame]:
    try:
        from PIL import Image
    except ImportError as error:
        raise ValueError(
            'an animated image needs Pillow: python -m pip install "pygame-outline[formats]"'
        ) from error
    frames: list[Frame] = []
    try:
        with Image.open(io.BytesIO(data)) as image:
            first = 1 if image.info.get("default_image") else 0  # an APNG's poster is no frame
            for index in range(count):
                image.seek(first + index)
                raw = bytearray(image.convert("RGBA").tobytes("raw", "BGRA"))
                pixels = np.frombuffer(raw, np.uint32).reshape(image.height, image.width)
                duration = image.info.get("duration", 0) / 1000 or None
                frames.append(Frame(f"{path.stem} {index}", to_surface(pixels), duration))
    except Exception as error:  # Pillow reports damage as any of eight unrelated classes
        raise ValueError(f"frame {len(frames)} can't be read ({error})") from error
    return frames
