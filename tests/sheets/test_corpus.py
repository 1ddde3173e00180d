import json

import numpy as np
import pygame
import pytest
from PIL import Image

from pygame_outline import SheetError, SpriteSheet
from tests.pictures import rgba, same, visible


def test_every_real_file_holds_what_is_expected(corpus):
    compared = 0
    for name, expected in json.loads((corpus / "expected.json").read_text()).items():
        if "saturation" in name:
            with pytest.raises(SheetError, match=r"layer .* Saturation.*Export Sprite Sheet"):
                SpriteSheet.load(corpus / name)
            continue
        sheet = SpriteSheet.load(corpus / name)
        assert (len(sheet), list(sheet[0].size)) == (expected["frames"], expected["size"]), name
        for tag, length in expected.get("tags", {}).items():
            assert len(sheet.tags[tag].frames) == length, (name, tag)
        renders = {int(index): file for index, file in expected.get("renders", {}).items()}
        for key, file in (expected.get("originals", {}) | renders).items():
            with Image.open(corpus / file) as original:
                assert np.array_equal(
                    rgba(sheet[key]), visible(np.array(original.convert("RGBA")))
                ), file
            compared += 1
    assert compared == 40


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            "atlases/tp_hash_and_xml_rotated/atlas-test.json",
            "atlases/tp_hash_and_xml_rotated/atlas-test.xml",
        ),
        ("atlases/aseprite_hash_directions/beetle.json", "aseprite/beetle.aseprite"),
    ],
)
def test_two_formats_of_the_same_art_agree(corpus, first, second):
    first, second = SpriteSheet.load(corpus / first), SpriteSheet.load(corpus / second)
    assert all(same(a, b) for a, b in zip(first, second, strict=True))
    assert first.tags == second.tags


def test_still_pictures_keep_pygames_transparency(corpus):
    for path in (corpus / "png").iterdir():
        (frame,) = SpriteSheet.load(path)
        expected = pygame.mask.from_surface(pygame.image.load(path)).count()
        assert pygame.mask.from_surface(frame).count() == expected, path.name
