import json

import numpy as np
import pygame
import pytest
from PIL import Image

from pygame_outline import Outline, SheetError, SpriteSheet, outlined
from tests.pictures import rgba, rows, same, visible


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
        ("atlases/tp_hash_and_xml_rotated/atlas-test.json", "atlases/libgdx/atlas-test.atlas"),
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


def test_blend_modes_match_aseprites_renders(corpus):
    files = sorted(corpus.glob("blends/*.aseprite"))
    assert len(files) == 7
    for path in files:
        with Image.open(path.with_suffix(".png")) as render:
            expected = visible(np.array(render.convert("RGBA")))
        assert np.abs(rgba(SpriteSheet.load(path)[0]) - expected).max() <= 1, path.name


def test_small_exports_are_read_as_their_tools_mean_them(corpus):
    def load(name):
        return SpriteSheet.load(corpus / "exports" / name)

    def reds(name, tag):
        return [frame.get_at((0, 0)).r for frame in load(name).animation(tag).frames]

    assert [(f.size, f.get_at((6, 8))[:3]) for f in load("inner_padding.json")] == [
        ((16, 16), (255, 0, 0))
    ] * 2
    assert (reds("ignore_empty.json", "hop"), reds("one_tag.json", "hop")) == ([30, 40], [10, 20])
    assert [reds("two_files.json", tag) for tag in ("purr", "bark")] == [[10, 20], [30, 40]]
    assert [frame.size for frame in load("not_trimmed.json")] == [(8, 8)] * 3
    assert load("pivots.json").pivots == [(5, 10)] * 2
    assert [f.get_bounding_rect() for f in load("generic.xml")] == [(0, 0, 8, 8), (1, 2, 8, 8)]
    assert load("flipped.xml")[0].get_at((0, 0)).r == 20
    assert load("white_palette.png")[0].get_bounding_rect().size == (4, 4)
    assert [pygame.mask.from_surface(f).count() for f in load("opaque_first.gif")] == [64, 4, 4]
    assert not load("plays_once.png").animation().loop
    for name, channel in [
        ("poster.png", 1),
        ("z_over_background.aseprite", 1),
        ("z_among_siblings.aseprite", 0),
    ]:
        (frame,) = load(name)
        assert np.argmax(frame.get_at((0, 0))[:3]) == channel
    for name in ("big_metadata.png", "bad_text_crc.png", "argb4444.bmp"):
        assert rgba(load(name)[0]).tolist() == [[[255, 0, 0, 255]] * 16] * 16
    assert (load("ten_ms.gif").durations, load("origin.txt").pivots) == ([0.1, 0.1], [(3, 7)])
    letters = [rows(frame) for frame in load("polygons.json")]
    assert [(each.count("r"), each.count("b")) for each in letters] == [(136, 0), (0, 136)]
    assert [x for x, _ in load("split_tags_pivots.json").pivots] == [0, 1, 2, 4, 5]
    assert [frame.size for frame in load("says_utf16.xml")] == [(8, 8)] * 2
    assert load("grey_palette.gif")[1].get_at((0, 0)) == (2, 2, 2, 255)
    assert rows(load("alpha_bit.tga")[0]) == "r."
    with pytest.raises(SheetError, match=r"damaged\.gif"):
        load("damaged.gif")


@pytest.mark.parametrize("version", ["v1", "v2", "v2_checksum", "v2_caseless"])
def test_a_sheet_baked_by_an_earlier_release_opens_whole(corpus, version):
    source = SpriteSheet.load(corpus / "aseprite/beetle.aseprite")
    baked = SpriteSheet.load(corpus / f"baked/{version}/beetle.json")
    assert (baked.names, baked.durations, baked.tags) == (
        source.names,
        source.durations,
        source.tags,
    )
    assert baked.animation_names == source.animation_names
    assert all(same(b, outlined(s, Outline("white"))) for s, b in zip(source, baked, strict=True))
