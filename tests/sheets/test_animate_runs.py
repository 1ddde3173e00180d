"""The runs of an Adobe Animate atlas, which load alike from its XML and its JSON."""

import copy
import pickle
import tracemalloc

import numpy as np
import pygame
import pytest

from pygame_outline import Lighting, NormalMap, OutlinedSprite, PointLight, SheetError, SpriteSheet
from tests.pickles.saved_game import dumps
from tests.pictures import art, block, drawn, rgba, rows, same, surface_of
from tests.sheets.animate_files import Entry, json_of, write, xml_of

PICTURE = art("rgrg b#b#")
HUGE = 107_374_182


@pytest.fixture(params=["xml", "Adobe Animate", "Adobe Flash CS6"])
def load(request, tmp_path):
    def load(*entries, picture=PICTURE):
        return SpriteSheet.load(write(tmp_path, picture, entries, request.param))

    return load


def sharing(frames):
    """For each frame, the index of the first that is the same Surface."""
    return [list(frames).index(frame) for frame in frames]


@pytest.mark.parametrize(
    "blank",
    [
        Entry("a0000", (0, 0, 0, 0), (HUGE, HUGE)),
        Entry("a0000", (0, 0, 0, 0), (-HUGE, -HUGE), (2, 2)),
        Entry("a0000", (0, 0, -214_748_300, -214_748_300)),
        Entry("a0000", (9, 9, -214_748_300, -214_748_300), (HUGE, HUGE), (-2 * HUGE, 2 * HUGE)),
        Entry("a0000", (50, 50, 0, 5), (30, 30)),
    ],
)
def test_an_empty_frame_is_blank_and_enlarges_no_other(load, blank):
    sheet = load(blank, Entry("a0001"), blank._replace(name="alone0000", size=(0, 0)))
    assert [rows(frame) for frame in sheet.animation("a").frames] == [".. ..", "rg b#"]
    assert sheet["alone0000"].size == (0, 0)


def test_an_empty_frame_keeps_a_size_that_is_sound(load):
    assert load(Entry("a0000", (0, 0, 0, 0), (HUGE, HUGE), (5, 3)))[0].size == (5, 3)


def test_an_overflowed_pivot_is_no_pivot(tmp_path):
    entries = [
        Entry("a0000", (0, 0, 0, 0), pivot=(-HUGE - 0.35, -HUGE)),
        Entry("a0001"),
        Entry("b0000", (0, 0, 0, 0), pivot=(1, 2)),
        Entry("b0001"),
    ]
    sheet = SpriteSheet.load(write(tmp_path, PICTURE, entries))
    assert sheet.pivots == [None, None, (1, 2), (1, 2)]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (Entry("a0001", (0, 0, -2, 2)), "of frame 'a0001' must be 0 or more"),
        (Entry("a0001", offset=(HUGE, 0), size=(2, 2)), "frame 'a0001' is .* 16,384 a side"),
    ],
)
def test_a_bad_number_in_a_frame_with_art_is_still_refused(load, entry, message):
    with pytest.raises(SheetError, match=message):
        load(Entry("a0000"), entry)


def test_a_held_drawing_takes_memory_and_counts_to_the_limit_once(load):
    entries = [Entry(f"idle{n:04}", offset=(5, 5), size=(1000, 1000)) for n in range(300)]
    tracemalloc.start()
    try:
        sheet = load(*entries)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (len(sheet.animation("idle")), len(set(sheet))) == (300, 1)
    assert 4_000_000 < peak < 6_000_000


def test_different_drawings_still_count_to_the_limit(load):
    with pytest.raises(SheetError, match="1 GiB"):
        load(*[Entry(f"idle{n:04}", offset=(n, 5), size=(1000, 1000)) for n in range(300)])


def test_frames_share_only_with_the_same_region_place_and_pivot(load):
    sheet = load(
        Entry("a0000", size=(4, 4)),
        Entry("a0001"),  # the same, once it is padded
        Entry("a0002", (2, 0, 2, 2)),  # equal pixels, from another region
        Entry("a0003", offset=(1, 0)),
        Entry("b0000", size=(4, 4)),  # another run shows the same drawing
        Entry("c0000", size=(4, 4), pivot=(1, 1)),
        Entry("d0000", size=(4, 5)),
        Entry("a.png", size=(4, 4)),  # these are in no run of Animate's
        Entry("e_1", size=(4, 4)),
        Entry("e_2", size=(4, 4)),
    )
    assert sharing(sheet) == [0, 0, 2, 3, 0, 5, 6, 7, 8, 9]
    assert sheet.pivots == [None] * 5 + [(1, 1)] + [None] * 4
    assert sheet.animation_indices("a") == [0, 1, 2, 3]


def test_other_atlases_keep_a_surface_for_each_frame(tmp_path):
    entries = [Entry("a0000"), Entry("a0001"), Entry("a0002", size=(3, 3))]
    sheet = SpriteSheet.load(write(tmp_path, PICTURE, entries, "TexturePacker"))
    assert (sharing(sheet), [frame.width for frame in sheet]) == ([0, 1, 2], [2, 2, 3])


@pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, lambda s: pickle.loads(dumps(s))])
def test_a_copy_of_a_sheet_shares_as_the_sheet_does(load, twin_of):
    twin = twin_of(load(Entry("a0000", pivot=(1, 2)), Entry("a0001", (1, 0, 2, 2)), Entry("a0002")))
    assert (sharing(twin), twin.pivots) == ([0, 1, 0], [(1, 2)] * 3)
    assert [rows(frame) for frame in twin.animation("a").frames] == ["rg b#", "gr #b", "rg b#"]


@pytest.mark.parametrize("normals_share", [False, True])
@pytest.mark.parametrize("art_shares", [False, True])
def test_normal_maps_light_shared_frames_as_they_do_copies(load, art_shares, normals_share):
    entries = [Entry(f"a{n:04}", (x, 0, 2, 2)) for n, x in enumerate([0, 0, 2, 0])]
    bumps = surface_of([[(255, 128, 128, 255)] * 2 + [(0, 128, 128, 255)] * 2] * 2)
    sheet, normals = load(*entries, picture=block(4, 2, "white")), load(*entries, picture=bumps)

    def copies(frames):
        return [frame.copy() for frame in frames]

    def lit(frames, maps):
        night = Lighting("black", [PointLight((45, 30), 90, "white")])
        sprite = OutlinedSprite(art_normals=NormalMap(frames, maps), lighting=night, outline=None)
        pictures = []
        for sprite.art in frames:
            sprite.art_position = 30, 30
            pictures.append(rgba(sprite.image).tolist())
        return pictures

    expected = lit(copies(sheet), copies(normals))
    assert expected[0] != expected[2]
    frames, maps = (
        sheet if art_shares else copies(sheet),
        normals if normals_share else copies(normals),
    )
    assert lit(frames, maps) == expected
    assert all(same(NormalMap.bevel(frames)[f], NormalMap.bevel(f)[f]) for f in frames)


def test_one_surface_with_two_normal_maps_is_refused_with_the_cure(load):
    sheet = load(Entry("a0000"), Entry("a0001", (2, 0, 2, 2)), Entry("a0002"))
    normals = [block(2, color=color) for color in ("red", "green", "blue")]
    with pytest.raises(ValueError, match=r"art\[0\] and art\[2\] are one Surface.*frame\.copy"):
        NormalMap(sheet, normals)
    copies = [frame.copy() for frame in sheet]
    assert same(NormalMap(copies, normals)[copies[0]], normals[0])


@pytest.mark.parametrize("anchor", ["midbottom", "center", "topleft"])
@pytest.mark.parametrize("names", [("a0000", "a0001"), ("a_1.png", "a_2.png")])
@pytest.mark.parametrize("kind", ["xml", "Adobe Animate", "TexturePacker"])
def test_the_feet_stay_still_when_one_frames_art_sticks_out(tmp_path, kind, names, anchor):
    picture = art(" ".join(["##"] * 21 + ["rr"]))
    entries = [
        Entry(names[0], (0, 6, 2, 16), size=(2, 16)),
        Entry(names[1], (0, 0, 2, 22), (0, -6), (2, 16)),
    ]
    sheet = SpriteSheet.load(write(tmp_path, picture, entries, kind))
    assert [(f.size, f.get_bounding_rect()) for f in sheet] == [
        ((2, 28), (0, 6, 2, 16)),
        ((2, 28), (0, 0, 2, 22)),
    ]
    sprite = OutlinedSprite(art=sheet.animation("a"), anchor=anchor, art_position=(30, 30))
    feet = []
    for _ in range(2):
        feet.append(np.argwhere((drawn(sprite) == (255, 0, 0)).all(2)).tolist())
        sprite.update(0.1)
    assert (feet[0], len(feet[0])) == (feet[1], 2)


def test_a_pivot_belongs_to_its_whole_run_and_no_other(load):
    names = "a0000", "ab0000", "a0001", "a10000", "a0002", "a0003", "a0004"
    pivots = {"a0001": (1, 2), "a0003": (2, 0)}
    sheet = load(*[Entry(name, pivot=pivots.get(name)) for name in names])
    assert sheet.pivots == [(1, 2), None, (1, 2), None, (1, 2), (2, 0), (2, 0)]


@pytest.mark.parametrize(
    ("symbols", "titles"),
    [
        (["0", "(", "-", ":", "#", "_", "00", "1", "10", " "], None),
        (["bold (", "bold -", "bold0", "bold1"], None),
        (["walk", "walk ", "walk0"], None),
        (["walk ", "run_", "pad0", "hero0_"], ["walk", "run", "pad", "hero0"]),
        (["a", "a0", "a0_"], None),
    ],
)
def test_each_symbol_is_an_animation_of_its_own(load, symbols, titles):
    sheet = load(*[Entry(f"{symbol}{n:04}") for symbol in symbols for n in range(2)])
    assert sheet.animation_names == (titles or symbols)
    played = [sheet.animation_indices(name) for name in sheet.animation_names]
    assert played == [[2 * n, 2 * n + 1] for n in range(len(symbols))]


def test_a_run_goes_on_from_three_digits_to_four(load):
    assert load(Entry("a_1000"), Entry("a_999")).animation_indices("a") == [1, 0]


@pytest.mark.parametrize("seed", range(20))
def test_random_runs_keep_all_their_art_in_place_about_the_pivot(load, seed):
    rng = np.random.default_rng(seed)
    colors = np.dstack([rng.integers(1, 256, (8, 8, 3)), np.full((8, 8), 255)])

    def pair(low, high):
        return tuple(rng.integers(low, high, 2).tolist())

    poses = [((*pair(0, 4), *pair(0, 5)), pair(-4, 5), pair(1, 9)) for _ in range(4)]
    entries = [Entry(f"{run}{n:04}", *poses[rng.integers(4)]) for run in "ab" for n in range(5)]
    pivots = {"a": pair(0, 4), "b": pair(0, 4)}
    entries += [Entry(f"{run}0005", pivot=pivot) for run, pivot in pivots.items()]
    entries = [entries[index] for index in rng.permutation(len(entries))]
    sheet = load(*entries, picture=surface_of(colors))
    for entry, frame, pivot in zip(entries, sheet, sheet.pivots, strict=True):
        (x, y, width, height), run = entry.area, entry.name[0]
        left, top = np.add(entry.offset, np.subtract(pivot, pivots[run])).astype(int)
        expected = np.zeros_like(rgba(sheet[f"{run}0000"]))
        if width and height:
            expected[top : top + height, left : left + width] = colors[
                y : y + height, x : x + width
            ]
        assert np.array_equal(rgba(frame), expected)


NAMING_HERO_PNG = {
    "xml": xml_of([Entry("0", (0, 0, 9, 9))]),
    "json": json_of([Entry("0", (0, 0, 9, 9))], "Adobe Animate"),
    "atlas": "hero.png\n0\nbounds: 0, 0, 9, 9",
}


@pytest.mark.parametrize("suffix", NAMING_HERO_PNG)
def test_a_frame_outside_the_wrong_picture_names_both_pictures(tmp_path, suffix):
    def error(stem):
        (path := tmp_path / f"{stem}.{suffix}").write_text(NAMING_HERO_PNG[suffix])
        with pytest.raises(SheetError) as caught:
            SpriteSheet.load(path)
        return str(caught.value).removeprefix(f"{path}: frame '0', 9x9 at (0, 0), is outside ")

    pygame.image.save(PICTURE, tmp_path / "hero.png")
    pygame.image.save(block(9), tmp_path / "villain.png")
    named = f"its 4x2 image, {tmp_path / 'hero.png'}"
    assert error("hero") == error("other") == named
    assert error("villain").startswith(f"{named}. If the frames are in {tmp_path / 'villain.png'},")
