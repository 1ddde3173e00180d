import sys

import numpy as np
import pygame
import pytest
from PIL import Image

from pygame_outline import SheetError, SpriteSheet
from tests.pictures import art, block, raw, rgba, rows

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
    path = save_animation(tmp_path / name, duration=[50, 120, 300], **options)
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


@pytest.mark.parametrize("suffix", ["png", "gif", "webp", "bmp", "tga", "jpg", "qoi"])
def test_only_animations_need_pillow(tmp_path, monkeypatch, suffix):
    Image.new("RGB", (3, 2), "white").save(still := tmp_path / f"still.{suffix}")
    moving = save_animation(tmp_path / "a.gif")
    monkeypatch.setitem(sys.modules, "PIL", None)
    assert [rows(frame) for frame in SpriteSheet.load(still)] == ["www www"]
    with pytest.raises(SheetError, match=r'pip install "pygame-outline\[formats\]"'):
        SpriteSheet.load(moving)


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
