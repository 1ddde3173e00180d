import numpy as np
import pytest

from pygame_outline import SheetError, SpriteSheet
from tests.pictures import INKS, rgba, rows
from tests.sheets.aseprite.aseprite_files import (
    BACKGROUND,
    REFERENCE,
    VISIBLE,
    cel,
    file,
    layer,
    link,
    palette,
    slice_with_pivots,
    tag,
    tilemap,
    tileset,
)


@pytest.fixture
def load(tmp_path):
    def load(data):
        (tmp_path / "hero.ASE").write_bytes(data)
        return SpriteSheet.load(tmp_path / "hero.ASE")

    return load


def test_layers_links_tags_and_durations(load):
    first = [layer(), layer(), tag("gö", 0, 1, 1, 2), cel(0, "rrrr", x=-1), cel(1, "b.", x=1)]
    sheet = load(file((4, 1), first, [link(1, 0, x=3), cel(0, "g", x=50)]))
    assert [rows(frame) for frame in sheet] == ["rbr.", "...b"]
    assert sheet.animation("gö").durations == (0.1, 0.05, 0.1, 0.05)


def test_hidden_groups_and_reference_layers_are_left_out(load):
    layers = [
        layer(flags=0, kind=1),
        layer(level=1, mode=13),
        layer(flags=VISIBLE | REFERENCE),
        layer(),
    ]
    assert (
        rows(load(file((3, 1), [*layers, cel(1, "r"), cel(2, "b", x=1), cel(3, "g", x=2)]))[0])
        == "..g"
    )


def test_z_index_reorders_cels(load):
    assert rows(load(file((1, 1), [layer(), layer(), cel(0, "r", z=1), cel(1, "b")]))[0]) == "r"


@pytest.mark.parametrize(("flags", "alpha"), [(1, 255), (3, 100)])
def test_a_groups_opacity_counts_where_the_file_says_so(load, flags, alpha):
    chunks = [layer(kind=1, opacity=100), layer(level=1), layer(level=1), cel(1, "r"), cel(2, "b")]
    assert rgba(load(file((1, 1), chunks, flags=flags))[0]).tolist() == [[[0, 0, 255, alpha]]]


def test_layer_and_cel_opacity_multiply(load):
    sheet = load(file((1, 1), [layer(opacity=102), cel(0, "r", opacity=100)]))
    assert rgba(sheet[0]).tolist() == [[[255, 0, 0, 40]]]


@pytest.mark.parametrize(("flags", "expected"), [(VISIBLE, "r."), (VISIBLE | BACKGROUND, "rb")])
def test_the_clear_index_is_a_colour_on_the_background(load, flags, expected):
    chunks = [palette(INKS["r"], INKS["b"]), layer(flags=flags), cel(0, [[0, 1]])]
    assert rows(load(file((2, 1), chunks, depth=8, clear=1))[0]) == expected


def test_greyscale(load):
    assert rgba(load(file((1, 1), [layer(), cel(0, [[[70, 200]]])], depth=16))[0]).tolist() == [
        [[70, 70, 70, 200]]
    ]


def test_tiles_and_their_flips(load):
    entries = [1, 0, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29]
    chunks = [tileset([".. ..", "rg bw"]), layer(kind=2), tilemap(0, entries, x=-1)]
    assert rows(load(file((9, 2), chunks))[0]) == "g..grbwrb w..wbrggw"


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        (1, [20, 82, 0]),  # Multiply
        (2, [133, 224, 255]),  # Screen
        (3, [41, 194, 255]),  # Overlay
        (4, [51, 102, 0]),  # Darken
        (5, [102, 204, 255]),  # Lighten
        (6, [85, 255, 255]),  # Color Dodge
        (7, [0, 127, 255]),  # Color Burn
        (9, [43, 196, 255]),  # Soft Light
        (11, [113, 142, 255]),  # Exclusion
        (18, [128, 255, 255]),  # Divide
        (14, [174, 174, 72]),  # Color
        (15, [0, 123, 164]),  # Luminosity
        (8, [41, 163, 0]),  # Hard Light
        (10, [51, 102, 255]),  # Difference
        (16, [153, 255, 255]),  # Addition
        (17, [0, 102, 255]),  # Subtract
    ],
)
def test_blend_modes(load, mode, expected):
    below, above = [[[51, 204, 255, 255]]], [[[102, 102, 0, 255]] * 2]
    sheet = load(file((2, 1), [layer(), layer(mode=mode), cel(0, below), cel(1, above)]))
    assert rgba(sheet[0]).tolist() == [[[*expected, 255], [102, 102, 0, 255]]]


def test_what_cannot_be_drawn_is_refused_with_the_way_out(load):
    with pytest.raises(
        SheetError, match=r"hero.ASE.*'tint' has blend mode Hue.*Export Sprite Sheet"
    ):
        load(file((1, 1), [layer("tint", mode=12), cel(0, "r")]))
    with pytest.raises(SheetError, match=r"'map'.*another file.*Export Sprite Sheet"):
        load(file((2, 2), [tileset([], external=True), layer("map", kind=2), tilemap(0, [0])]))


def test_damage_is_always_a_sheet_error(load):
    chunks = [palette(INKS["r"]), tileset(["rg bw"]), layer(), layer(kind=2), tag("a", 0, 1)]
    whole = file((4, 2), [*chunks, cel(0, "rg"), tilemap(1, [0])], [link(0, 0)])
    for length in range(len(whole)):
        with pytest.raises(SheetError, match=r"hero\.ASE"):
            load(whole[:length])
    rng, refused = np.random.default_rng(0), 0
    for _ in range(1500):
        damaged = bytearray(whole)
        damaged[rng.integers(12, len(whole))] = rng.choice([0, 1, 255, rng.integers(256)])
        try:
            assert load(damaged)[0].size == (4, 2)
        except SheetError:
            refused += 1
    assert refused > 100


def test_the_background_is_drawn_first_whatever_the_z_index(load):
    chunks = [layer(flags=VISIBLE | BACKGROUND), layer(), cel(0, "r"), cel(1, "g", z=-1)]
    assert rows(load(file((1, 1), chunks))[0]) == "g"


@pytest.mark.parametrize(("flags", "expected"), [(1, "b"), (3, "r")])
def test_z_index_counts_siblings_where_groups_are_drawn_apart(load, flags, expected):
    layers = [layer(), layer(kind=1), layer(level=1), layer(level=1)]
    chunks = [*layers, cel(0, "r", z=1), cel(2, "g"), cel(3, "b")]
    assert rows(load(file((1, 1), chunks, flags=flags))[0]) == expected


@pytest.mark.parametrize("flags", [1, 3])
@pytest.mark.parametrize(
    ("layers", "expected"),
    [
        (None, "r..."),
        (["normals"], "...w"),
        ("gear", ".g.."),
        (["gear", "cape", "body"], "rgb."),
        (["gear/cape"], "..b."),
    ],
)
def test_only_the_named_layers_are_drawn(tmp_path, flags, layers, expected):
    tree = [layer("body"), layer("gear", 0, 1), layer("hat", level=1), layer("cape", 0, level=1)]
    cels = [cel(0, "r"), cel(2, "g", x=1), cel(3, "b", x=2), cel(4, "w", x=3)]
    (path := tmp_path / "a.ase").write_bytes(
        file((4, 1), [*tree, layer("normals", 0), *cels], flags=flags)
    )
    assert rows(SpriteSheet.load(path, layers=layers)[0]) == expected
    with pytest.raises(SheetError, match=r"no layer or group 'Hatt'\. Did you mean 'hat'"):
        SpriteSheet.load(path, layers=["Hatt"])
    with pytest.raises(ValueError, match="layers must be"):
        SpriteSheet.load(path, layers=[])
    with pytest.raises(SheetError, match="has layers to choose"):
        SpriteSheet.load(tmp_path / "a.json", layers=["hat"])


def test_a_slices_pivot(load):
    keys = slice_with_pivots((0, (1, 2), (3, 0)), (2, (1, 2), (-1, 1)))
    assert load(file((8, 8), [layer(), keys], [], [])).pivots == [(4, 2), (4, 2), (0, 3)]
