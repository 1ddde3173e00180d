import json
import struct
import tracemalloc
import zlib

import pytest

from pygame_outline import SheetError, SpriteSheet
from tests.sheets.aseprite_files import cel, file, layer


def png(width, height, frames=0):
    chunks = [(b"IHDR", struct.pack(">II5B", width, height, 8, 6, 0, 0, 0))]
    chunks += [(b"acTL", struct.pack(">II", frames, 0))] if frames else []
    chunks += [(b"IDAT", zlib.compress(bytes(5))), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks
    )


def gif(side, frames):
    frame = b"," + struct.pack("<4HB", 0, 0, 1, 1, 0) + b"\x02\x02\x44\x01\x00"
    return b"GIF89a" + struct.pack("<HH3x", side, side) + frame * frames + b";"


def atlas(side, count):
    record = {"frame": dict.fromkeys("xywh", 0), "sourceSize": {"w": side, "h": side}}
    return json.dumps({"frames": [record] * count}).encode()


CLAIMS = {
    "wide.png": (png(30_000, 30_000), "16,384"),
    "long.png": (png(4000, 4000, 1000), "1 GiB"),
    "many.png": (png(1, 1, 70_000), "65,536"),
    "wide.gif": (gif(60_000, 1), "16,384"),
    "long.gif": (gif(8000, 5), "1 GiB"),
    "wide.bmp": (b"BM" + bytes(12) + struct.pack("<Iii", 40, 9, -20_000), "16,384"),
    "wide.qoi": (b"qoif" + struct.pack(">II", 20_000, 9), "16,384"),
    "wide.tga": (bytes(12) + struct.pack("<HH", 20_000, 9), "16,384"),
    "wide.jpg": (
        b"\xff\xd8\xff\xc0" + struct.pack(">HBHH", 17, 8, 9, 20_000) + b"\xff\xd9",
        "16,384",
    ),
    "wide.webp": (b"RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0" + bytes(4) + b"\xff" * 6, "16,384"),
    "wide.ppm": (b"P6 30000 30000 255 ", "pygame.image.load"),
    "wide.json": (atlas(100_000, 1), "frame '0'.*16,384"),
    "long.json": (atlas(8000, 5), "1 GiB"),
    "many.json": (b"[" + b"{}," * 1_100_000, "65,536"),
    "deep.json": (b"[" * 200_000, "nested too deeply"),
    "deep.xml": (b"<TextureAtlas>" * 10_000, "nested too deeply"),
    "laughs.xml": (b'<!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><TextureAtlas/>', "entity"),
    "wide.ase": (file((60_000, 9), []), "16,384"),
    "long.ase": (file((8000, 8000), *[[]] * 5), "1 GiB"),
    "cel.ase": (file((1, 1), [layer(), cel(0, "r", size=(16_000, 16_000))]), "cut short"),
    "deep.ase": (file((1, 1), [layer(kind=1, level=n) for n in range(100)]), "nested"),
}


@pytest.mark.parametrize("name", CLAIMS)
def test_a_small_file_that_claims_too_much_is_refused_before_the_memory_is_taken(tmp_path, name):
    data, message = CLAIMS[name]
    (tmp_path / name).write_bytes(data)
    tracemalloc.start()
    try:
        with pytest.raises(SheetError, match=f"{name}.*{message}"):
            SpriteSheet.load(tmp_path / name)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_too_much_text_or_too_many_frames(tmp_path):
    with (path := tmp_path / "big.json").open("wb") as big:
        big.truncate(32_000_001)
    with pytest.raises(SheetError, match="32,000,000"):
        SpriteSheet.load(path)
    path.write_text(json.dumps({"frames": [0] * 65_537}))
    with pytest.raises(SheetError, match="65,536"):
        SpriteSheet.load(path)
