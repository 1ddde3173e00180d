"""Read the size of a BMP, QOI, JPEG or TGA picture from its header, before pygame decodes it.

This lets a huge picture be refused before any memory is taken for it. Pillow can't do the job,
since it refuses or misreads some pictures of these formats.
"""

import re
import struct
from typing import NamedTuple

# TGA has no signature. pygame misreads or refuses the kinds that this leaves out.
_TGA = re.compile(
    rb"""
    . (?: \x00 [\x02\x0a] \x00{4} .          # true colour
        | \x01 [\x01\x09] .{4} [\x0f\x10] )  # or a palette of 15 or 16 bits
    .{8} [\x08\x0f\x10\x18\x20]              # bits a pixel
    [\x00-\x0f\x20-\x2f]                     # stored left to right
    """,
    re.VERBOSE | re.DOTALL,
)
_MOST_TGA_PIXELS_A_BYTE = 64
_JPEG_SEGMENT = re.compile(rb"\xff[\xc0-\xcf\xda-\xfe]")  # the markers that have a length
_JPEG_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_END = b"\xff\xd9"
_CMYK_CHANNELS = 4
_OLD_BMP_HEADER = struct.pack("<I", 12)


class Header(NamedTuple):
    format: str
    width: int
    height: int


def read(data: bytes) -> Header | None:
    """Return the format and size of the picture file in `data`, or None to leave it to Pillow.

    The format is "BMP", "QOI", "JPG" or "TGA". The result is None for any other format, and for the
    kinds of JPEG and TGA that pygame misreads. Raise ValueError for a JPEG or TGA that is plainly
    cut short.
    """
    if data.startswith(b"BM"):
        layout = "<HH" if data.startswith(_OLD_BMP_HEADER, 14) else "<ii"
        width, height = struct.unpack_from(layout, data, 18)
        return Header("BMP", width, abs(height))  # a negative height means top row first
    if data.startswith(b"qoif"):
        return Header("QOI", *struct.unpack_from(">II", data, 4))
    if data.startswith(b"\xff\xd8"):
        return _jpeg(data)
    if _TGA.match(data):
        width, height = struct.unpack_from("<HH", data, 12)
        if width * height > len(data) * _MOST_TGA_PIXELS_A_BYTE:
            raise ValueError("the file is cut short")
        return Header("TGA", width, height)
    return None


def tga_has_alpha_bit(data: bytes) -> bool:
    """Whether the TGA file in `data` has 16-bit pixels, of which one bit is alpha."""
    bits_a_pixel = data[16]
    alpha_bits = data[17] & 0x0F
    return (bits_a_pixel, alpha_bits) == (16, 1)


def _jpeg(data: bytes) -> Header | None:
    """Return a JPEG file's format and size, or None to leave a CMYK picture to Pillow."""
    at = 2
    while segment := _JPEG_SEGMENT.search(data, at):
        at = segment.end()
        length, height, width, channels = struct.unpack_from(">HxHHB", data, at)
        if data[at - 1] in _JPEG_FRAME_MARKERS:
            if data.find(_JPEG_END, at) < 0:  # pygame would fill the rest with grey
                break
            # pygame takes CMYK's black for alpha.
            return None if channels == _CMYK_CHANNELS else Header("JPG", width, height)
        at += length
    raise ValueError("the file is cut short")
