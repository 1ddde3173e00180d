"""Parse a GIF into patches, so that it plays as it does in a browser.

A patch is one frame as the file stores it: a picture to draw over part of the frames before it.

Pillow draws a background where pixels should be clear, unless the first frame has a transparent
colour. So each frame is given to Pillow as a GIF of its own, and `patches.play` combines them.
"""

import struct

from ..records import check_frame_count
from .patches import Disposal, Patch

# The standard has no 4, but some writers use it for 3, and browsers accept that.
_DISPOSALS = {2: Disposal.CLEAR, 3: Disposal.RESTORE, 4: Disposal.RESTORE}
_CONTROL = b"!\xf9\x04"
_LOOP = b"!\xff\x0bNETSCAPE2.0\x03\x01", b"!\xff\x0bANIMEXTS1.0\x03\x01"
_NO_PALETTE = bytes(3)


def parse(data: bytes) -> tuple[tuple[int, int], int, list[Patch]]:
    """Parse the bytes of a GIF file into ((width, height), how many times it plays, its patches).

    0 plays means for ever.
    """
    width, height, flags = struct.unpack_from("<HHB", data, 6)
    at = 13 + _palette_size(flags)
    screen = data[10:at]
    control = b""
    plays = 1
    patches: list[Patch] = []
    while data[at] != ord(";"):
        start = at
        if data[at] == ord("!"):
            at = _end_of_blocks(data, at + 2)
            if data.startswith(_CONTROL, start):
                control = data[start:at]
            elif data.startswith(_LOOP, start):
                (repeats,) = struct.unpack_from("<H", data, start + 16)
                plays = repeats + 1 if repeats else 0
        elif data[at] == ord(","):
            left, top, wide, high, flags = struct.unpack_from("<4HB", data, at + 1)
            at = _end_of_blocks(data, at + 11 + _palette_size(flags))
            width, height = max(width, left + wide), max(height, top + high)
            # Pillow ignores a frame's own palette if it is a grey ramp and there is a shared one.
            shared = _NO_PALETTE if _palette_size(flags) else screen
            flags, delay = struct.unpack_from("<BH", control, 3) if control else (0, 0)
            head = b"GIF89a" + struct.pack("<HH", wide, high) + shared + control
            file = head + b",\0\0\0\0" + data[start + 5 : at] + b";"
            disposal = _DISPOSALS.get(flags >> 2 & 7, Disposal.KEEP)
            patches.append(Patch(left, top, 10 * delay, disposal, blends=True, file=file))
            check_frame_count(len(patches))
            control = b""
            if at == len(data):  # some writers leave the trailer out
                break
        else:  # stray padding between blocks
            at += 1
    if not patches:
        raise ValueError("it has no frames")
    return (width, height), plays, patches


def _palette_size(flags: int) -> int:
    """The bytes in the colour table that a GIF descriptor's `flags` announce, or 0 for none."""
    return 6 << (flags & 7) if flags & 0x80 else 0


def _end_of_blocks(data: bytes, at: int) -> int:
    """Return the offset just past the chain of sub-blocks that starts at `at` in the GIF `data`.

    Each sub-block is a length byte and then that many bytes. A length of 0 ends the chain.
    """
    while data[at]:
        at += data[at] + 1
    return at + 1
