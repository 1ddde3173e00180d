"""Picture files: a still one is decoded by pygame, and needs no extra."""

import io
from pathlib import Path

import pygame

from ..limits import check_picture_size
from ..maths.arrays import Pixels
from ..surfaces.pixels import read_pixels, to_surface
from . import animated
from .headers import claim_of
from .records import Contents, Frame, check_sheet_size

SUFFIXES = (".png", ".webp", ".gif", ".apng", ".bmp", ".jpg", ".jpeg", ".tga", ".qoi")


def decode(data: bytes, name: str) -> Pixels:
    """A still picture's pixels, for reading only."""
    check_picture_size("the picture", *claim_of(data, name)[:2])
    try:
        surface = pygame.image.load(io.BytesIO(data), name)
    except pygame.error as error:
        raise ValueError(f"it can't be read as a picture ({error})") from error
    return read_pixels(surface)


def read(path: Path) -> Contents:
    data = path.read_bytes()
    width, height, count = claim_of(data, path.name)
    check_sheet_size([("the picture", count, width, height)])
    if count > 1:
        return Contents(animated.frames_of(data, path.stem, count), files=[path])
    return Contents([Frame(path.name, to_surface(decode(data, path.name).copy()))], files=[path])
