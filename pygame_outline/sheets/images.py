"""Picture files. Pillow says what each is and how large, before anything is decoded."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pygame

from ..limits import MAX_FRAMES, MAX_SIDE
from ..maths.arrays import Pixels
from ..surfaces.pixels import read_pixels, to_surface
from . import apng, gif
from .records import Contents, Frame, check_sheet_size

SUFFIXES = (
    ".png", ".webp", ".gif", ".apng", ".bmp", ".jpg", ".jpeg", ".tga", ".qoi", ".tif", ".tiff",
)  # fmt: skip

# Pillow loses the transparency of some PNGs and BMPs, and decodes QOI in Python.
_LEFT_TO_PYGAME = ("PNG", "BMP", "QOI")

_pillows_limit = threading.Lock()


class Claim(NamedTuple):
    frames: int
    width: int
    height: int


class _Opened(NamedTuple):
    claim: Claim
    plays: int  # 0 is for ever
    frames: Iterator[tuple[Pixels, float]]  # each with its milliseconds, decoded when asked for


def claim_of(data: bytes) -> Claim:
    with _pillow() as pillow:
        return _open(pillow, data).claim


def decode(data: bytes) -> Pixels:
    """The first frame of a picture, for reading only."""
    with _pillow() as pillow:
        claim, _, frames = _open(pillow, data)
        check_sheet_size([("the picture", 1, claim.width, claim.height)])
        return next(frames)[0]


def read(path: Path) -> Contents:
    data = path.read_bytes()
    with _pillow() as pillow:
        claim, plays, frames = _open(pillow, data)
        check_sheet_size([("the picture", *claim)])
        if claim.frames == 1:
            return Contents([Frame(path.name, to_surface(next(frames)[0].copy()))], files=[path])
        decoded = [
            Frame(f"{path.stem} {index}", to_surface(pixels.copy()), milliseconds / 1000 or None)
            for index, (pixels, milliseconds) in enumerate(frames)
        ]
    # Some tools write 65,535 for "for ever".
    return Contents(decoded, files=[path], plays=plays * (plays * claim.frames <= MAX_FRAMES))


@contextmanager
def _pillow() -> Iterator[Any]:
    """Pillow's Image module, with our limit in place of its own, and its errors as ValueErrors."""
    from PIL import Image, UnidentifiedImageError  # here, since many games never need it

    with _pillows_limit, warnings.catch_warnings(action="ignore"):
        before, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MAX_SIDE**2 // 2  # it allows twice
        try:
            yield Image
        except Image.DecompressionBombError:
            raise ValueError(f"the picture is past the limit of {MAX_SIDE:,} a side") from None
        except UnidentifiedImageError:
            raise ValueError("it is no picture that can be read, or it is cut short") from None
        except (ValueError, MemoryError):
            raise
        except Exception as error:  # damage is reported under many unrelated classes
            raise ValueError(f"it can't be read as a picture ({error})") from error
        finally:
            Image.MAX_IMAGE_PIXELS = before


def _open(pillow: Any, data: bytes) -> _Opened:
    def pixels_of(file: bytes) -> Pixels:
        return _pixels(pillow.open(io.BytesIO(file)))

    if data.startswith(b"GIF8"):
        size, plays, patches = gif.parse(data)
        return _Opened(Claim(len(patches), *size), plays, gif.frames(size, patches, pixels_of))
    image = pillow.open(io.BytesIO(data))
    if image.format == "EPS":  # Pillow would run it, in Ghostscript
        raise ValueError("it is PostScript: export it as a PNG")
    poster = int(image.info.get("default_image", False))  # for viewers that can't play an APNG
    if image.format == "PNG" and image.n_frames > 1:
        count, frames = image.n_frames - poster, apng.frames(image, poster, _pixels)
    elif image.format in ("WEBP", "AVIF"):
        count, frames = image.n_frames, _composed(image)
    else:
        count, frames = 1, _still(image, data)
    return _Opened(Claim(count, *image.size), image.info.get("loop", 0), frames)


def _composed(image: Any) -> Iterator[tuple[Pixels, float]]:
    for index in range(image.n_frames):
        image.seek(index)
        yield _pixels(image), image.info.get("duration", 0)


def _still(image: Any, data: bytes) -> Iterator[tuple[Pixels, float]]:
    if image.format in _LEFT_TO_PYGAME:
        yield read_pixels(pygame.image.load(io.BytesIO(data), image.format)), 0
    else:
        yield _pixels(image), 0


def _pixels(image: Any) -> Pixels:
    if image.mode.startswith("I"):  # `convert` would clip 16 bits, where they must be scaled
        image = image.convert("I").point(lambda level: level / 257 + 0.5)
    data = image.convert("RGBA").tobytes("raw", "BGRA")
    return np.frombuffer(data, np.uint32).reshape(image.height, image.width)
