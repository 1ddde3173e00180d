import io
import itertools
import struct
import zlib

import numpy as np
import pygame
import pytest
from PIL import Image

from pygame_outline import SheetError, SpriteSheet
from tests.pictures import art, block, raw, rgba, rows
from tests.sheets.images.picture_files import bmp, chunk, tga

STEPS = ["r.. ...", ".b. ...", "... ..w"]


def save_animation(path, pictures=None, **options):
    pictures = pictures or [art(step) for step in STEPS]
    first, *rest = (Image.fromarray(raw(picture).astype(np.uint8)) for picture in pictures)
    first.save(path, save_all=True, append_images=rest, **options)
    return path


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.gif", {"disposal": 2}),
        ("a.webp", {"lossless": True}),
        ("a.png", {}),
        ("a.png", {"disposal": 1, "blend": 1}),
        ("a.png", {"disposal": 2, "blend": 1}),
    ],
)
def test_animated_images(tmp_path, name, options):
    path = save_animation(tmp_path / name, duration=[50, 120, 300], loop=0, **options)
    sheet = SpriteSheet.load(path)
    assert [rows(frame) for frame in sheet] == STEPS
    assert sheet.animation().durations == (0.05, 0.12, 0.3)
    whole = path.read_bytes()
    for length in range(0, len(whole) - 25, 7):
        path.write_bytes(whole[:length])
        with pytest.raises(SheetError, match=name):
            SpriteSheet.load(path)


def test_an_apngs_poster_is_no_frame(tmp_path):
    sheet = SpriteSheet.load(save_animation(tmp_path / "a.png", default_image=True))
    assert [rows(frame) for frame in sheet] == STEPS[1:]


def test_an_apng_frame_blended_over_the_last_stays_opaque(tmp_path):
    pictures = [block(1, color="red"), block(1, color=(0, 0, 255, 102))]
    sheet = SpriteSheet.load(save_animation(tmp_path / "a.png", pictures, blend=1))
    assert rgba(sheet[1]).tolist() == [[[153, 0, 102, 255]]]


@pytest.mark.parametrize("suffix", ["png", "gif", "webp", "bmp", "tga", "jpg", "qoi", "tif", "ppm"])
def test_still_pictures(tmp_path, suffix):
    Image.new("RGB", (3, 2), "white").save(still := tmp_path / f"still.{suffix}")
    assert [rows(frame) for frame in SpriteSheet.load(still)] == ["www www"]


def test_a_folder_is_in_natural_order_without_its_litter(tmp_path):
    names = ["idle0001.png", "jump (1).png", "jump (2).png", "walk_2.png", "walk_10.PNG"]
    for width, name in enumerate(names, 1):
        pygame.image.save(block(width), tmp_path / name)
    for litter in ("Thumbs.db", ".DS_Store", "._walk_2.png", "desktop.ini", "notes.txt"):
        (tmp_path / litter).write_text("litter")
    sheet = SpriteSheet.load(tmp_path)
    assert (sheet.names, sheet.animation_names) == (names, ["idle", "jump", "walk"])
    assert [frame.width for frame in sheet.animation("walk").frames] == [4, 5]


def test_a_folder_of_folders(tmp_path):
    with pytest.raises(SheetError, match="no pictures"):
        SpriteSheet.load(tmp_path)
    for name in ("run/1.png", "run/2.png", "sit/0.png", "__MACOSX/0.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        pygame.image.save(block(1), tmp_path / name)
    assert SpriteSheet.load(tmp_path).animation_names == ["run", "sit"]


def gif(size, *frames, loops=None):
    """Each frame is a one-pixel patch: its x, colour index, whether 0 is clear, and disposal."""
    data = b"GIF89a" + struct.pack("<HH", *size) + b"\x81\0\0" + bytes([0, 0, 0, 255, 0, 0] * 2)
    if loops is not None:
        data += b"!\xff\x0bNETSCAPE2.0\x03\x01" + struct.pack("<H", loops) + b"\0"
    for x, index, clear, disposal in frames:
        data += b"!\xf9\x04" + bytes([disposal << 2 | clear, 5, 0, 0, 0])
        data += b"," + struct.pack("<4HB", x, 0, 1, 1, 0) + bytes([2, 2, 0x44 | index << 3, 1, 0])
    return data + b";"


def test_a_gif_starts_clear_and_clears_to_clear_though_its_first_frame_is_opaque(tmp_path):
    frames = [(0, 1, 0, 2), (1, 0, 0, 1), (2, 1, 1, 3), (1, 0, 1, 0)]
    (path := tmp_path / "a.gif").write_bytes(gif((3, 1), *frames))
    assert [rows(frame) for frame in SpriteSheet.load(path)] == ["r..", ".o.", ".or", ".o."]
    assert rows(SpriteSheet.grid(path, (3, 1))[0]) == "r.."


def test_no_damage_to_a_gif_is_worse_than_an_error(tmp_path):
    whole, refused = save_animation(path := tmp_path / "a.gif").read_bytes(), 0
    for at, value in itertools.product(range(10, len(whole)), (0, 12, 255)):
        path.write_bytes(whole[:at] + bytes([value]) + whole[at + 1 :])
        try:
            assert len(SpriteSheet.load(path)) > 0
        except SheetError:
            refused += 1
    assert refused > 20


@pytest.mark.parametrize(
    ("name", "count", "plays"),
    [("a.gif", None, 1), ("a.gif", 2, 3), ("a.gif", 65_535, 0), ("a.png", 1, 1), ("a.webp", 2, 2)]
    + [(name, 0, 0) for name in ("a.gif", "a.png", "a.webp")],
)
def test_play_counts(tmp_path, name, count, plays):
    sheet = SpriteSheet.load(
        save_animation(tmp_path / name, **{} if count is None else {"loop": count})
    )
    for animation in (sheet.animation(), sheet.animation("a")):
        assert (len(animation), animation.loop) == (3 * (plays or 1), not plays)
    assert len(sheet.animation(loop=True)) == 3


def test_a_poster_with_one_frame(tmp_path):
    path = save_animation(tmp_path / "a.png", [art("r"), art("g")], default_image=True)
    assert [rows(frame) for frame in SpriteSheet.load(path)] == ["g"]


def test_sixteen_bits_are_scaled(tmp_path):
    Image.fromarray(np.array([[0, 25_700, 65_535]], np.uint16)).save(path := tmp_path / "a.tif")
    assert raw(SpriteSheet.load(path)[0])[0, :, 0].tolist() == [0, 100, 255]


def with_chunk(png, extra):
    after_header = 33
    return png[:after_header] + extra + png[after_header:]


@pytest.mark.parametrize("animated", [False, True])
@pytest.mark.parametrize(
    "extra",
    [
        chunk(b"zTXt", b"Comment\0\0" + zlib.compress(bytes(2_000_000))),
        chunk(b"iCCP", b"Profile\0\0" + zlib.compress(bytes(2_000_000))),
        chunk(b"tEXt", b"Comment\0hello")[:-4] + b"oops",
        chunk(b"pHYs", b"\1"),
    ],
    ids=["long text", "long profile", "wrong checksum", "short chunk"],
)
def test_a_pngs_metadata_never_stops_it(tmp_path, extra, animated):
    steps = STEPS if animated else STEPS[:1]
    path = save_animation(tmp_path / "a.png", [art(step) for step in steps])
    path.write_bytes(with_chunk(path.read_bytes(), extra))
    assert [rows(frame) for frame in SpriteSheet.load(path)] == steps
    assert [rows(frame) for frame in SpriteSheet.load(tmp_path)] == steps
    assert rows(SpriteSheet.grid(path, (3, 2))[0]) == steps[0]


def test_an_apng_with_a_palette_keeps_its_alpha(tmp_path):
    first, second = (Image.new("P", (1, 1), index) for index in (0, 1))
    for image in (first, second):
        image.putpalette([255, 0, 0, 0, 0, 255])
    path = tmp_path / "a.png"
    first.save(path, save_all=True, append_images=[second], transparency=bytes([200, 50]))
    colors = [tuple(frame.get_at((0, 0))) for frame in SpriteSheet.load(path)]
    assert colors == [(255, 0, 0, 200), (0, 0, 255, 50)]


RED_15, BLUE_15, SOLID_RED_16 = b"\0\x7c", b"\x1f\0", b"\0\xfc"
UNUSUAL = {
    "four_bits.bmp": (bmp(2, -2, struct.pack("<4H", 0xFF00, 0, 0xFFFF, 0xF00F)), "r. wb"),
    "fifteen_bits.tga": (tga(2, 15, RED_15 * 3 + BLUE_15), "rr rb"),
    "alpha_bit.tga": (tga(2, 16, SOLID_RED_16 + RED_15 * 3, alpha_bits=1), "r. .."),
    "alpha_bit_runs.tga": (tga(10, 16, b"\x82\0\0\x80" + SOLID_RED_16, alpha_bits=1), ".. .r"),
    "blank.tga": (tga(2, 16, bytes(8), alpha_bits=1), ".. .."),
    "alpha_bit_never_set.tga": (tga(2, 16, RED_15 * 3 + BLUE_15, alpha_bits=1), "rr rb"),
    "no_alpha_bit.tga": (tga(2, 16, SOLID_RED_16 + RED_15 * 3), "rr rr"),
    "run_across_rows.tga": (tga(10, 24, b"\x82\0\0\xff" + b"\x80\xff\0\0"), "rr rb"),
}


@pytest.mark.parametrize("name", UNUSUAL)
def test_unusual_pictures_that_pygame_opens(tmp_path, name):
    data, expected = UNUSUAL[name]
    (path := tmp_path / name).write_bytes(data)
    assert rows(SpriteSheet.load(path)[0]) == expected
    for length in range(len(data)):
        path.write_bytes(data[:length])
        with pytest.raises(SheetError, match=name):
            SpriteSheet.load(path)


def test_a_tga_with_a_palette_of_15_bits(tmp_path):
    (path := tmp_path / "a.tga").write_bytes(tga(1, 8, b"\0\1\1\0", palette=RED_15 + BLUE_15))
    five_bits = raw(SpriteSheet.load(path)[0])[0] >> 3
    assert five_bits.tolist() == [[31, 0, 0, 31], [0, 0, 31, 31]]


def test_a_jpeg_opens_with_damaged_metadata_but_not_cut_short(tmp_path):
    Image.new("RGB", (3, 2), "white").save(saved := io.BytesIO(), "jpeg")
    data = b"\xff\xd8" + b"\xff\xe2\0\x0eICC_PROFILE\0" + saved.getvalue()[2:]
    (path := tmp_path / "a.jpg").write_bytes(data)
    assert rows(SpriteSheet.load(path)[0]) == "www www"
    path.write_bytes(data[:-4])
    with pytest.raises(SheetError, match="cut short"):
        SpriteSheet.load(path)


def test_black_ink_in_a_cmyk_jpeg_is_black(tmp_path):
    Image.new("CMYK", (1, 1), (0, 0, 0, 255)).save(path := tmp_path / "a.jpg")
    assert SpriteSheet.load(path)[0].get_at((0, 0)) == (0, 0, 0, 255)


def test_the_error_for_an_svg_gives_a_way_that_works(tmp_path):
    svg = '<svg width="2" height="1"><rect width="2" height="1" fill="#f00"/></svg>'
    (path := tmp_path / "a.svg").write_text(svg)
    with pytest.raises(SheetError, match=r"pygame\.image\.load.*Surface to SpriteSheet\.grid"):
        SpriteSheet.load(path)
    assert [rows(frame) for frame in SpriteSheet.grid(pygame.image.load(path), 1)] == ["r", "r"]


@pytest.mark.parametrize("name", ["a.gif", "a.png", "a.webp"])
def test_a_delay_of_10_ms_or_less_is_100_as_in_browsers(tmp_path, name):
    sheet = SpriteSheet.load(save_animation(tmp_path / name, duration=[0, 10, 20], lossless=True))
    assert sheet.durations == [0.1, 0.1, 0.02]


@pytest.mark.parametrize(("disposal", "last"), [(3, "r.r"), (4, "r.r"), (5, "rrr")])
def test_gif_disposal_4_restores_as_in_browsers(tmp_path, disposal, last):
    frames = [(0, 1, 0, 1), (1, 1, 0, disposal), (2, 1, 0, 1)]
    (path := tmp_path / "a.gif").write_bytes(gif((3, 1), *frames))
    assert [rows(frame) for frame in SpriteSheet.load(path)] == ["r..", "rr.", last]


@pytest.mark.parametrize(("clear", "expected"), [(0, (1, 1, 1, 255)), (1, (255, 0, 0, 255))])
def test_a_gif_frames_own_palette_of_greys_is_used(tmp_path, clear, expected):
    data = gif((1, 1), (0, 1, 0, 1))[:-1] + b"!\xf9\x04" + bytes([clear, 5, 0, 1, 0])
    greys = bytes([0, 0, 0, 1, 1, 1])
    data += b"," + struct.pack("<4HB", 0, 0, 1, 1, 0x80) + greys + bytes([2, 2, 0x4C, 1, 0])
    (path := tmp_path / "a.gif").write_bytes(data + b";")
    assert SpriteSheet.load(path)[1].get_at((0, 0)) == expected
