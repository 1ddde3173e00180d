"""Parse a PNG or an animated PNG (APNG) into still PNG files that have pixels and no metadata.

Metadata is dropped because it can be damaged, or unpack to gigabytes, in an otherwise sound
picture.
"""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from ..records import check_frame_count
from .patches import Disposal, Patch

SIGNATURE = b"\x89PNG\r\n\x1a\n"

_DISPOSALS = {1: Disposal.CLEAR, 2: Disposal.RESTORE}
_BODY = slice(8, -4)  # a chunk is its length, its kind, its body and a checksum

Chunks = list[bytes]


class Png(NamedTuple):
    """The chunks of a PNG file that are needed to draw it. Each chunk is kept whole, as bytes.

    size: (width, height) in pixels.
    pixel_format: the bytes of the IHDR chunk that follow the size.
    palette: the PLTE and tRNS chunks.
    picture: the IDAT chunks of the still picture, which a viewer shows if it can't play animations.
    frame_count: how many frames the file claims, or 0 if it isn't animated.
    plays: how many times the animation plays. 0 is for ever.
    frames: each frame's fcTL chunk, which has its place and delay, and its pixels as IDAT chunks.
    """

    size: tuple[int, int]
    pixel_format: bytes
    palette: Chunks
    picture: Chunks
    frame_count: int
    plays: int
    frames: list[tuple[bytes, Chunks]]

    def still(self) -> bytes:
        """The bytes of a PNG file that holds only the still picture."""
        return self._file(self.size, self.picture)

    def patches(self) -> Iterator[Patch]:
        """Yield each frame of the animation as a `Patch`, to be drawn over the frames before it.

        A patch has its place on the canvas, its delay, and its pixels as a still PNG file.
        """
        if len(self.frames) < self.frame_count:
            raise ValueError("the file is cut short")
        for control, pixels in self.frames[: self.frame_count]:
            fields = struct.unpack("> 4x 4I 2H 2B", _checked_body(control))
            width, height, left, top, ticks, ticks_a_second, disposal, blends = fields
            if left + width > self.size[0] or top + height > self.size[1]:
                raise ValueError("one of its frames lies outside the picture")
            yield Patch(
                left,
                top,
                1000 * ticks / (ticks_a_second or 100),
                _DISPOSALS.get(disposal, Disposal.KEEP),
                bool(blends),
                self._file((width, height), pixels),
            )

    def _file(self, size: tuple[int, int], pixels: Chunks) -> bytes:
        """Build a PNG file of `size` from the IDAT chunks in `pixels` and this file's palette."""
        header = _chunk(b"IHDR", struct.pack(">II", *size) + self.pixel_format)
        return b"".join([SIGNATURE, header, *self.palette, *pixels, _chunk(b"IEND", b"")])


def parse(data: bytes) -> Png:
    """Pick out the chunks that are needed to draw the PNG file in `data`, without decoding them.

    The `Png` that is returned has the size, the palette and the still picture. For an animated
    file, it also has each frame and how many times they play. Its `frame_count` is 0 for a still
    file.
    """
    chunks = _chunks(data)
    _, header = next(chunks, (b"", b""))
    width, height, pixel_format = struct.unpack(">II5s", _checked_body(header))
    png = Png((width, height), pixel_format, [], [], 0, 0, [])
    for kind, chunk in chunks:
        if kind in (b"PLTE", b"tRNS") and not png.picture:
            png.palette.append(chunk)
        elif kind == b"acTL" and not png.picture:
            frame_count, plays = struct.unpack(">II", _checked_body(chunk))
            png = png._replace(frame_count=frame_count, plays=plays)
        elif kind == b"fcTL":
            png.frames.append((chunk, []))
            check_frame_count(len(png.frames))
        elif kind == b"IDAT":
            png.picture.append(chunk)
            if png.frames:  # it is the first frame too
                png.frames[-1][1].append(chunk)
        elif kind == b"fdAT" and png.frames:  # an IDAT, after a sequence number
            png.frames[-1][1].append(_chunk(b"IDAT", _checked_body(chunk)[4:]))
    return png


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield (kind, whole chunk) for each chunk of a PNG file before IEND.

    A kind is like b"IDAT".
    """
    at = len(SIGNATURE)
    while at + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"IEND":
            return
        yield kind, data[at : at + length + 12]
        at += length + 12


def _chunk(kind: bytes, body: bytes) -> bytes:
    """Build a PNG chunk of the type `kind`, such as b"IDAT": its length, type, `body` and CRC."""
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def _checked_body(chunk: bytes) -> bytes:
    """Return a chunk's contents, without its length, kind and CRC.

    Raise ValueError if it is damaged.
    """
    if _chunk(chunk[4:8], chunk[_BODY]) != chunk:
        raise ValueError("the file is damaged or cut short")
    return chunk[_BODY]
