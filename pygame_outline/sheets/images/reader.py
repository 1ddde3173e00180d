"""Decode picture files, still or animated.

The size in a file's header is checked before decoding. In these functions, `data` is the bytes of a
whole file. `Pixels` is an array of 32-bit ARGB indexed [y, x], and a `Decoded` is one frame's
pixels with the milliseconds for which it is shown.
"""

import io
import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pygame

from ...base.arrays import Pixels
from ...base.surfaces import read_pixels, to_surface
from ...limits import MAX_FRAMES, MAX_SIDE
from ..records import Contents, Frame, check_sheet_size
from . import gif, headers, patches, png
from .patches import Decoded

SUFFIXES = (
    ".png", ".webp", ".gif", ".apng", ".bmp", ".jpg", ".jpeg", ".tga", ".qoi", ".tif", ".tiff",
)  # fmt: skip

_UNKNOWN_FORMAT = (
    "it is no picture that can be read, or it is cut short. If pygame.image.load opens it, as it "
    "does an SVG, pass that Surface to SpriteSheet.grid"
)

TILED_FILE = (
    "it is a tileset or a map from Tiled, and not a picture. Pass the picture that it names to "
    "SpriteSheet.grid, with its tile size, margin and spacing. To load a whole map, use pytmx"
)

_ALPHA_BIT = 0x8000  # of a 16-bit pixel

_pillows_limit = threading.Lock()


class Claim(NamedTuple):
    """What a picture file says that it holds: its number of frames, and their size in pixels."""

    frames: int
    width: int
    height: int


class _Opened(NamedTuple):
    """A picture file whose header has been read, and whose frames are not decoded yet.

    `claim` has the header's frame count and size. `plays` is how many times an animation plays, or
    0 for ever. `frames` decodes each frame when it is asked for.
    """

    claim: Claim
    plays: int
    frames: Iterator[Decoded]


def claim_of(data: bytes) -> Claim:
    """Read the frame count and size from a picture file's bytes, without decoding any pixels."""
    with _pillow() as pillow:
        return _open(pillow, data).claim


def decode(data: bytes) -> Pixels:
    """Decode the first frame of a picture file's bytes.

    The array may be read-only, so don't change it.
    """
    with _pillow() as pillow:
        opened = _open(pillow, data)
        check_sheet_size([("the picture", 1, opened.claim.width, opened.claim.height)])
        return next(opened.frames).pixels


def read(path: Path) -> Contents:
    """Load a picture file, and return a `Contents` with its frames and its path.

    A picture of one frame gives a frame with the file's name and no duration. An animation's frames
    are named like "coin 0" and have durations, and `plays` says how many times it plays. That is 0,
    meaning for ever, if all those plays would make more than `MAX_FRAMES` frames.
    """
    data = path.read_bytes()
    with _pillow() as pillow:
        claim, plays, decoded = _open(pillow, data)
        check_sheet_size([("the picture", *claim)])
        if claim.frames == 1:
            surface = to_surface(next(decoded).pixels.copy())
            return Contents([Frame(path.name, surface)], files=[path])
        frames = [
            Frame(f"{path.stem} {index}", to_surface(pixels.copy()), _seconds(milliseconds))
            for index, (pixels, milliseconds) in enumerate(decoded)
        ]
    if plays * claim.frames > MAX_FRAMES:  # some tools write 65,535 for "for ever"
        plays = 0
    return Contents(frames, files=[path], plays=plays)


def _seconds(milliseconds: float) -> float:
    """Convert a frame's delay in the file to the seconds for which the frame is shown.

    Browsers play a delay of 10 ms or less as 100 ms, and files are made to look right there.
    """
    return 0.1 if milliseconds <= 10 else milliseconds / 1000


@contextmanager
def _pillow() -> Iterator[Any]:
    """A context that gives Pillow's `Image` module, ready for files that may be damaged or huge.

    Inside it, this library's size limit replaces Pillow's, and any decoding error becomes a
    ValueError.
    """
    from PIL import Image  # here, since many games never need it

    with _pillows_limit, warnings.catch_warnings(action="ignore"):
        before = Image.MAX_IMAGE_PIXELS
        Image.MAX_IMAGE_PIXELS = MAX_SIDE**2 // 2  # Pillow refuses only twice this many
        try:
            yield Image
        except Image.DecompressionBombError:
            raise ValueError(f"the picture is past the limit of {MAX_SIDE:,} a side") from None
        except (struct.error, IndexError):  # from reading a header that ends early
            raise ValueError("the file is cut short") from None
        except (ValueError, MemoryError):
            raise
        except Exception as error:  # damage is reported under many unrelated classes
            raise ValueError(f"it can't be read as a picture ({error})") from error
        finally:
            Image.MAX_IMAGE_PIXELS = before


def _open(pillow: Any, data: bytes) -> _Opened:
    """Recognise the format of the picture file in `data`, and read its header.

    Return its frame count and size, how often it plays, and an iterator that decodes its frames.
    `pillow` is the module `PIL.Image`.
    """

    def pixels_of(file: bytes) -> Pixels:
        return _pixels(pillow.open(io.BytesIO(file)))

    if data.startswith(b"GIF8"):
        size, plays, parts = gif.parse(data)
        return _Opened(Claim(len(parts), *size), plays, patches.play(size, parts, pixels_of))
    if data.startswith(png.SIGNATURE):
        return _open_png(png.parse(data))
    if header := headers.read(data):
        return _Opened(Claim(1, header.width, header.height), 0, _still(data, header.format))
    try:
        image = pillow.open(io.BytesIO(data))
    except (OSError, ValueError):
        raise ValueError(TILED_FILE if b"<tileset" in data else _UNKNOWN_FORMAT) from None
    if image.format == "EPS":  # Pillow would run it, in Ghostscript
        raise ValueError("it is PostScript: export it as a PNG")
    count = image.n_frames if image.format in ("WEBP", "AVIF") else 1
    return _Opened(Claim(count, *image.size), image.info.get("loop", 0), _composed(image, count))


def _open_png(file: png.Png) -> _Opened:
    """Return a parsed PNG's frame count and size, how often it plays, and its undecoded frames."""
    if not file.frame_count:
        return _Opened(Claim(1, *file.size), 0, _still(file.still(), "PNG"))
    frames = patches.play(file.size, file.patches(), partial(_decoded_by_pygame, format="PNG"))
    return _Opened(Claim(file.frame_count, *file.size), file.plays, frames)


def _composed(image: Any, count: int) -> Iterator[Decoded]:
    """Yield the first `count` frames of `image`, an open Pillow image such as a WebP.

    This is for formats in which Pillow gives each frame whole, unlike GIF and animated PNG, whose
    frames this library puts together itself.
    """
    for index in range(count):
        if index:
            image.seek(index)
        yield Decoded(_pixels(image), image.info.get("duration", 0))


def _still(data: bytes, format: str) -> Iterator[Decoded]:
    """Yield the only frame of the still picture in `data`. `format` is its type, such as "PNG".

    As a generator, this decodes nothing until it is asked to.
    """
    yield Decoded(_decoded_by_pygame(data, format), 0)


class _LeftOpen(io.BytesIO):
    """A file in memory that ignores `close`, so that `tell` works after pygame has loaded it."""

    def close(self) -> None:
        """Do nothing. pygame closes the file that it loads, and `tell` raises on a closed file."""


def _decoded_by_pygame(data: bytes, format: str) -> Pixels:
    """Decode the still picture in `data` with pygame. `format` is its type, such as "PNG"."""
    # pygame makes up the pixels that a short TGA lacks. Reading one spare byte gives that away.
    file = _LeftOpen(data + b"\0" if format == "TGA" else data)
    surface = pygame.image.load(file, format)
    if file.tell() > len(data):
        raise ValueError("the file is cut short")
    pixels = read_pixels(surface)
    if format == "TGA" and headers.tga_has_alpha_bit(data):
        stored = pygame.surfarray.array2d(surface).T  # pygame keeps the bit, but ignores it
        bit_is_unused = 0 < stored.max() < _ALPHA_BIT  # there is colour, but no solid pixel
        if not bit_is_unused:
            pixels[stored < _ALPHA_BIT] = 0
    return pixels


def _pixels(image: Any) -> Pixels:
    """Convert the current frame of a Pillow image to a read-only array of packed pixels."""
    if image.mode.startswith("I"):  # `convert` would clip 16 bits, where they must be scaled
        image = image.convert("I").point(lambda level: level / 257 + 0.5)
    data = image.convert("RGBA").tobytes("raw", "BGRA")
    return np.frombuffer(data, np.uint32).reshape(image.height, image.width)
