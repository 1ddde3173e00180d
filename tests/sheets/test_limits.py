import io
import json
import struct
import tracemalloc
import zlib

import numpy as np
import pygame
import pytest
from PIL import Image

from pygame_outline import SheetError, SpriteSheet
from tests.pictures import art, rows
from tests.sheets.aseprite.aseprite_files import cel, file, layer, link, tilemap, tileset
from tests.sheets.images.picture_files import bmp, chunk, tga


def png(width, height, frames=0):
    chunks = [(b"IHDR", struct.pack(">II5B", width, height, 8, 6, 0, 0, 0))]
    chunks += [(b"acTL", struct.pack(">II", frames, 0))] if frames else []
    chunks += [(b"IDAT", zlib.compress(bytes(5))), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks)


def gif(side, frames):
    frame = b"," + struct.pack("<4HB", 0, 0, 1, 1, 0) + b"\x02\x02\x44\x01\x00"
    return b"GIF89a" + struct.pack("<HH3x", side, side) + frame * frames + b";"


def atlas(side, count):
    record = {"frame": dict.fromkeys("xywh", 0), "sourceSize": {"w": side, "h": side}}
    return json.dumps({"frames": [record] * count}).encode()


def wide(kind):
    Image.new("RGB", (20_000, 1)).save(saved := io.BytesIO(), kind)
    return saved.getvalue()


DEFAULTS = b'<!DOCTYPE TextureAtlas [<!ATTLIST SubTexture name CDATA "%s">]>' % (b"a" * 100_000)
CLAIMS = {
    "wide.png": (png(30_000, 30_000), "16,384"),
    "long.png": (png(4000, 4000, 1000), "1 GiB"),
    "many.png": (png(1, 1, 70_000), "65,536"),
    "wide.gif": (gif(60_000, 1), "16,384"),
    "long.gif": (gif(8000, 5), "1 GiB"),
    **{f"wide.{kind}": (wide(kind), "16,384") for kind in ("bmp", "qoi", "tga", "jpeg", "tiff")},
    "tall.bmp": (bmp(1, -30_000, b""), "16,384"),
    "empty.tga": (tga(10, 24, b"", size=(16_000, 16_000)), "cut short"),
    "wide.ppm": (b"P6 30000 30000 255 ", "16,384"),
    "wide.json": (atlas(100_000, 1), "frame '0'.*16,384"),
    "long.json": (atlas(8000, 5), "1 GiB"),
    "many.json": (b"[" + b"{}," * 1_100_000, "65,536"),
    "deep.json": (b"[" * 200_000, "nested too deeply"),
    "deep.xml": (b"<TextureAtlas>" * 10_000, "nested too deeply"),
    "laughs.xml": (b'<!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><TextureAtlas/>', "entity"),
    "defaults.xml": (DEFAULTS + b"<TextureAtlas>" + b"<SubTexture/>" * 20_000, "DOCTYPE"),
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


def peak_memory_of_loading(path):
    tracemalloc.start()
    try:
        return SpriteSheet.load(path), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_linked_cel_is_unpacked_once(tmp_path, monkeypatch):
    unpacked, real = [], zlib.decompressobj
    monkeypatch.setattr(zlib, "decompressobj", lambda: unpacked.append(1) or real())
    first = [layer(), cel(0, np.full((1024, 1024, 4), 255, np.uint8))]
    (path := tmp_path / "a.ase").write_bytes(file((1, 1), first, *[[link(0, 0)]] * 500))
    assert ([rows(frame) for frame in SpriteSheet.load(path)], unpacked) == (["w"] * 501, [1])


def test_a_group_costs_what_it_holds_and_too_much_drawing_is_refused(tmp_path):
    def groups(*places):
        tree = [layer(kind=1), *[layer(level=1)] * len(places)] * 2000
        cels = [
            cel(group * (len(places) + 1) + 1 + index, "r", x=place, y=place)
            for group in range(2000)
            for index, place in enumerate(places)
        ]
        (path := tmp_path / "a.ase").write_bytes(file((2048, 2048), [*tree, *cels], flags=3))
        return path

    sheet, peak = peak_memory_of_loading(groups(5))
    assert (sheet[0].get_bounding_rect(), peak < 32_000_000) == ((5, 5, 1, 1), True)
    with pytest.raises(SheetError, match=r"far more than its frames.*Export Sprite Sheet"):
        SpriteSheet.load(groups(0, 2047))


def test_a_tilemap_takes_little_more_memory_than_its_frame(tmp_path):
    chunks = [tileset(["rg bw"]), layer(kind=2), tilemap(0, [0] * 1024**2, rows=1024)]
    (path := tmp_path / "a.ase").write_bytes(file((2048, 2048), chunks))
    sheet, peak = peak_memory_of_loading(path)
    assert rows(sheet[0].subsurface(2045, 2046, 3, 2)) == "grg wbw"
    assert peak < 3 * 4 * 2048**2


def test_a_picture_that_many_pages_name_is_decoded_once(tmp_path, monkeypatch):
    pygame.image.save(art("rg"), tmp_path / "big.png")
    decoded, real = [], pygame.image.load
    monkeypatch.setattr(pygame.image, "load", lambda *args: decoded.append(1) or real(*args))
    frames = [{"frame": {"x": 1, "y": 0, "w": 1, "h": 1}}]
    pages = [{"image": name, "frames": frames} for name in ("big.png", "./BIG.png") * 50]
    (tmp_path / "a.json").write_text(json.dumps({"textures": pages}))
    assert ([rows(frame) for frame in SpriteSheet.load(tmp_path / "a.json")], decoded) == (
        ["g"] * 100,
        [1],
    )
