"""The size and frame count that a picture file claims, read before a decoder believes them."""

import struct
from typing import NamedTuple


class Claim(NamedTuple):
    width: int
    height: int
    frames: int = 1


def claim_of(data: bytes, name: str) -> Claim:
    try:
        if data.startswith(b"\x89PNG\r\n\x1a\n"):
            return _png(data)
        if data.startswith(b"GIF8"):
            return _gif(data)
        if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
            return _webp(data)
        if data.startswith(b"\xff\xd8"):
            return _jpeg(data)
        if data.startswith(b"qoif"):
            return Claim(*struct.unpack_from(">II", data, 4))
        if data.startswith(b"BM"):
            layout = "<HH" if data[14] == 12 else "<ii"
            return Claim(*map(abs, struct.unpack_from(layout, data, 18)))
        if name.lower().endswith(".tga"):
            return Claim(*struct.unpack_from("<HH", data, 12))
    except (struct.error, IndexError):
        raise ValueError("the file is cut short") from None
    raise ValueError(
        "it is no PNG, GIF, WebP, JPEG, BMP, TGA or QOI picture. For another kind, pass "
        "SpriteSheet.grid the Surface from pygame.image.load"
    )


def _png(data: bytes) -> Claim:
    width, height = struct.unpack_from(">II", data, 16)
    at = 8
    while True:
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"acTL":
            return Claim(width, height, *struct.unpack_from(">I", data, at + 8))
        if kind in (b"IDAT", b"IEND"):
            return Claim(width, height)
        at += length + 12


def _gif(data: bytes) -> Claim:
    def palette_size(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    width, height, flags = struct.unpack_from("<HHB", data, 6)
    at, frames = 13 + palette_size(flags), 0
    while (block := data[at]) != ord(";"):
        if block == ord(","):
            left, top, wide, high, flags = struct.unpack_from("<4HB", data, at + 1)
            width, height, frames = max(width, left + wide), max(height, top + high), frames + 1
            at += 11 + palette_size(flags)
        elif block == ord("!"):
            at += 2
        else:  # stray padding between blocks
            at += 1
            continue
        while data[at]:
            at += data[at] + 1
        at += 1
        if at == len(data) and block == ord(","):  # some writers leave the trailer out
            break
    return Claim(width, height, frames)


def _webp(data: bytes) -> Claim:
    end = 8 + struct.unpack_from("<I", data, 4)[0]
    if data[12:16] == b"VP8 ":
        return Claim(*(side & 0x3FFF for side in struct.unpack_from("<HH", data, 26)))
    if data[12:16] == b"VP8L":
        (sides,) = struct.unpack_from("<I", data, 21)
        return Claim((sides & 0x3FFF) + 1, (sides >> 14 & 0x3FFF) + 1)
    width, height = (int.from_bytes(data[at : at + 3], "little") + 1 for at in (24, 27))
    at, frames = 12, 0
    while at < end:
        kind, length = struct.unpack_from("<4sI", data, at)
        frames += kind == b"ANMF"
        at += 8 + length + length % 2
    return Claim(width, height, frames or 1)


def _jpeg(data: bytes) -> Claim:
    at = 2
    while not 0xC0 <= (marker := data[at + 1]) <= 0xCF or marker in (0xC4, 0xC8, 0xCC):
        at += 1 if marker == 0xFF else 2 + struct.unpack_from(">H", data, at + 2)[0]
    if data.find(b"\xff\xd9", at) < 0:  # the decoder would fill the rest with grey
        raise IndexError
    height, width = struct.unpack_from(">HH", data, at + 5)
    return Claim(width, height)
