"""Write small Aseprite files, from the format's specification."""

import struct
import zlib

import numpy as np

from tests.pictures import art, raw

VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64


def chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def text(words):
    return struct.pack("<H", len(words.encode())) + words.encode()


def layer(name="art", flags=VISIBLE, kind=0, level=0, mode=0, opacity=255):
    head = struct.pack("<6HB3x", flags, kind, level, 0, 0, mode, opacity)
    return chunk(0x2004, head + text(name) + (bytes(4) if kind == 2 else b""))


def pixels_of(pixels):
    return np.array(raw(art(pixels)) if isinstance(pixels, str) else pixels, np.uint8)


def cel_head(number, kind, x=0, y=0, opacity=255, z=0):
    return struct.pack("<HhhBHh5x", number, x, y, opacity, kind, z)


def cel(number, pixels, size=None, **place):
    pixels = pixels_of(pixels)
    body = struct.pack("<HH", *(size or pixels.shape[1::-1])) + zlib.compress(pixels.tobytes())
    return chunk(0x2005, cel_head(number, 2, **place) + body)


def link(number, frame, **place):
    return chunk(0x2005, cel_head(number, 1, **place) + struct.pack("<H", frame))


def tileset(tiles, external=False):
    data = zlib.compress(b"".join(pixels_of(tile).tobytes() for tile in tiles))
    head = struct.pack("<3I2Hh14x", 0, 1 if external else 2, len(tiles), 2, 2, 1) + text("tiles")
    return chunk(0x2023, head + (bytes(8) if external else struct.pack("<I", len(data)) + data))


def tilemap(number, entries, rows=1, **place):
    masks = 0x1FFFFFFF, 1 << 31, 1 << 30, 1 << 29
    head = struct.pack("<3H4I10x", len(entries) // rows, rows, 32, *masks)
    data = zlib.compress(struct.pack(f"<{len(entries)}I", *entries))
    return chunk(0x2005, cel_head(number, 3, **place) + head + data)


def palette(*colors):
    head = struct.pack("<3I8x", len(colors), 0, len(colors) - 1)
    return chunk(0x2019, head + b"".join(struct.pack("<H4B", 0, *color) for color in colors))


def tag(name, first, last, direction=0, repeat=0):
    return chunk(0x2018, struct.pack("<H8xHHBH10x", 1, first, last, direction, repeat) + text(name))


def file(size, *frames, depth=32, flags=1, clear=0):
    body = b""
    for index, chunks in enumerate(frames, 1):
        data = b"".join(chunks)
        body += (
            struct.pack(
                "<I3H2xI", 16 + len(data), 0xF1FA, len(chunks), 50 * index % 60_000, len(chunks)
            )
            + data
        )
    head = struct.pack(
        "<I5HIH8xB", 128 + len(body), 0xA5E0, len(frames), *size, depth, flags, 100, clear
    )
    return head.ljust(128, b"\0") + body


def slice_with_pivots(*keys):
    """Each key is a frame, the slice's corner, and the pivot from there."""
    body = b"".join(struct.pack("<IiiIIii", frame, *at, 4, 4, *pivot) for frame, at, pivot in keys)
    return chunk(0x2022, struct.pack("<II4x", len(keys), 2) + text("feet") + body)
