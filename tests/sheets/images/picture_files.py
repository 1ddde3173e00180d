"""Parts of picture files that Pillow can't write."""

import struct
import zlib


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def bmp(width, height, pixels):
    """With 4 bits each of alpha, red, green and blue."""
    info = struct.pack("<IiiHHI20x4I", 56, width, height, 1, 16, 3, 0xF00, 0xF0, 0xF, 0xF000)
    return b"BM" + struct.pack("<I4xI", 70 + len(pixels), 70) + info + pixels


def tga(kind, bits, pixels, size=(2, 2), palette=b"", alpha_bits=0):
    """Top row first. A palette has 15 bits a colour."""
    colors = (0, len(palette) // 2, 15 if palette else 0)
    header = struct.pack(
        "<xBBHHB4xHHBB", bool(palette), kind, *colors, *size, bits, 32 | alpha_bits
    )
    return header + palette + pixels
