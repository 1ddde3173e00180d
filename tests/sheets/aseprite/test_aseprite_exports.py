import json

import numpy as np
import pygame
import pytest

from pygame_outline import SheetError, SpriteSheet
from tests.pictures import art, rows
from tests.sheets.aseprite.aseprite_exports import Sprite, export

IMP = Sprite("imp", 6, [("blink", 0, 2), ("hop", 3, 4)])
CAT = Sprite("cat", 5, [("purr", 0, 1), ("nap", 2, 4)])
DOG = Sprite("dog2", 2, [("bark", 0, 1)])
COIN = Sprite("coin", 1, [])
NESTED = Sprite("hero", 7, [("attack", 0, 4), ("wind", 0, 1), ("swing", 3, 3), ("rest", 5, 6)])
NUMBERED = [None, "{title} {frame}", "{frame}", "{title}_{frame001}", "{frame}-{title}-{duration}"]
TAGGED = ["{title} #{tag} {frame}", "{tag}{tagframe}", "{title}/{tag}/{tagframe}.png", "{tag}"]


def played(folder, sprites):
    """Each tag's reds, or its error."""
    sheet, results = SpriteSheet.load(folder / "sheet.json"), []
    names = [name for sprite in sprites for name, *_ in sprite.tags]
    for index, name in enumerate(names):
        repeat = names[: index + 1].count(name)
        try:
            animation = sheet.animation(name if repeat == 1 else f"{name} ({repeat})")
            results.append([frame.get_at((0, 0)).r for frame in animation.frames])
        except SheetError as error:
            results.append(str(error))
    return results


@pytest.mark.parametrize("pattern", [*NUMBERED, *TAGGED, "{title}"])
@pytest.mark.parametrize(
    "sprites",
    [[IMP], [NESTED], [CAT, DOG], [DOG, IMP, CAT], [CAT._replace(title="purr"), DOG]],
    ids=lambda sprites: "+".join(sprite.title for sprite in sprites),
)
def test_one_file_or_several_in_any_format(tmp_path, sprites, pattern):
    right = export(tmp_path, sprites, pattern)
    assert played(tmp_path, sprites) == right


@pytest.mark.parametrize("pattern", [*NUMBERED, *TAGGED])
@pytest.mark.parametrize("empty", [(1,), (1, 3), (2, 5)])
def test_ignore_empty(tmp_path, pattern, empty):
    right = export(tmp_path, sprites := [IMP._replace(empty=empty)], pattern)
    assert played(tmp_path, sprites) == right


@pytest.mark.parametrize("pattern", [None, *TAGGED])
def test_one_tag_and_split_tags(tmp_path, pattern):
    export(tmp_path, [IMP], pattern, only="hop")
    blink, hop = played(tmp_path, [IMP])
    assert hop == [3, 4]
    assert "tag 'blink' can't be played: none of its frames were exported" in blink
    right = export(tmp_path, [NESTED], pattern, split_tags=True)
    assert played(tmp_path, [NESTED]) == right


def test_files_with_no_tags_and_tags_with_one_name(tmp_path):
    for sprites in ([COIN, CAT, COIN._replace(title="gem"), DOG], [CAT, CAT._replace(title="elk")]):
        right = export(tmp_path, sprites)
        assert played(tmp_path, sprites) == right


@pytest.mark.parametrize(
    ("sprites", "options", "way_out"),
    [
        ([IMP], {"pattern": "{frame}", "only": "hop"}, "Item Filename"),
        ([IMP], {"layers": ("body", "hat")}, "Split Layers off"),
        ([DOG, Sprite("elk", 2, [])], {}, "several files"),
    ],
)
def test_a_tag_in_doubt_names_the_setting_and_the_sheet_still_loads(
    tmp_path, sprites, options, way_out
):
    export(tmp_path, sprites, **options)
    assert all(way_out in result for result in played(tmp_path, sprites))
    assert not SpriteSheet.load(tmp_path / "sheet.json").tags


def test_keys_that_a_tool_has_sorted(tmp_path):
    right = export(tmp_path, sprites := [Sprite("imp", 12, [("a", 0, 2), ("b", 3, 11)])])
    document = json.loads((tmp_path / "sheet.json").read_text())
    document["frames"] = {frame["filename"]: frame for frame in document["frames"]}
    (tmp_path / "sheet.json").write_text(json.dumps(document, sort_keys=True))
    assert played(tmp_path, sprites) == right


def random_sprite(rng, title):
    """Tagged from its first frame on, as nearly all are, and perhaps with frames left over."""
    ends = np.cumsum(rng.integers(1, 6, rng.integers(1, 5))).tolist()
    names = rng.choice(["idle", "walk", "run", "hit", "attack1", "die"], len(ends), replace=False)
    tags = [(str(n), a, b - 1) for n, a, b in zip(names, [0, *ends], ends, strict=False)]
    length = ends[-1] + int(rng.integers(3) == 0)
    empty = tuple(np.flatnonzero(rng.random(length) < rng.choice([0, 0, 0.2])).tolist())
    return Sprite(title, length, tags, tuple(place for place in empty if place))


def test_random_exports_play_the_right_frames_or_fail(tmp_path):
    rng, resolved, total = np.random.default_rng(0), 0, 0
    for _ in range(600):
        sprites = [
            random_sprite(rng, title) for title in ["imp", "cat", "boss2"][: rng.integers(1, 4)]
        ]
        pattern = [*NUMBERED, *TAGGED[:3]][rng.integers(8)]
        split_tags = bool(rng.integers(4) == 0) and pattern in (None, *TAGGED)
        right = export(tmp_path, sprites, pattern, split_tags=split_tags)
        for result, expected in zip(played(tmp_path, sprites), right, strict=True):
            assert isinstance(result, str) or result == expected, (sprites, pattern)
            resolved, total = resolved + (result == expected), total + bool(expected)
    assert resolved > 0.95 * total


def load(folder, picture, frames, **meta):
    pygame.image.save(art(picture), folder / "sheet.png")
    document = {"frames": frames, "meta": {"app": "http://www.aseprite.org/", **meta}}
    (folder / "sheet.json").write_text(json.dumps(document))
    return SpriteSheet.load(folder / "sheet.json")


def record(frame, trim, size, trimmed=True):
    boxes = {"frame": frame, "spriteSourceSize": trim}
    boxes = {key: dict(zip("xywh", box, strict=True)) for key, box in boxes.items()}
    return {**boxes, "sourceSize": dict(zip("wh", size, strict=True)), "trimmed": trimmed}


def test_inner_padding_is_no_part_of_the_frame(tmp_path):
    frames = [
        record((0, 0, 4, 3), (1, 0, 2, 1), (3, 2)),
        record((0, 0, 4, 3), (0, 0, 2, 1), (2, 1), trimmed=False),
    ]
    assert [rows(frame) for frame in load(tmp_path, ".... .rg. ....", frames)] == [".rg ...", "rg"]


def test_a_split_grid_gives_its_cells(tmp_path):
    frames = [record((x, 0, 1, 1), (x, 0, 1, 1), (1, 1), trimmed=bool(x)) for x in range(3)]
    sheet = load(tmp_path, "rgb", frames, frameTags=[{"name": "go", "from": 0, "to": 0}])
    assert [rows(frame) for frame in sheet] == ["r", "g", "b"]
    with pytest.raises(SheetError, match="Split Grid off"):
        sheet.animation("go")


def test_a_slices_pivot_holds_from_its_frame_on(tmp_path):
    frames = {f"imp {n}.ase": record((0, 0, 1, 1), (0, 0, 1, 1), (9, 9)) for n in (0, 2, 3)}
    keys = [
        {"frame": frame, "bounds": {"x": 2, "y": 3, "w": 4, "h": 4}, "pivot": {"x": frame, "y": 1}}
        for frame in (1, 3)
    ]
    sheet = load(tmp_path, "r", frames, slices=[{"keys": [{"frame": 0}]}, {"keys": keys}])
    assert sheet.pivots == [None, (3, 4), (5, 4)]


def pivots_and_places(folder):
    sheet = SpriteSheet.load(folder / "sheet.json")
    return [pivot and pivot[0] for pivot in sheet.pivots], [f.get_at((0, 0)).r for f in sheet]


@pytest.mark.parametrize("pattern", [None, *TAGGED[:3], "{tag} {frame001}"])
@pytest.mark.parametrize("split_tags", [False, True])
@pytest.mark.parametrize("empty", [(), (3,), (2,), (1, 4), (7,)])
def test_a_frame_has_its_own_pivot_whatever_is_left_out(tmp_path, pattern, split_tags, empty):
    hero = Sprite("hero", 9, [("idle", 0, 1), ("run", 2, 5), ("hit", 6, 6)], empty)
    export(tmp_path, [hero], pattern, split_tags=split_tags)
    pivots, places = pivots_and_places(tmp_path)
    assert pivots == places


def test_a_frame_whose_place_is_in_doubt_has_a_pivot_only_if_it_never_moves(tmp_path):
    export(tmp_path, [IMP._replace(empty=(1,))], "{tag}", split_tags=True)
    assert pivots_and_places(tmp_path) == ([None, None, 3, 4], [0, 2, 3, 4])
    document = json.loads((tmp_path / "sheet.json").read_text())
    document["meta"]["slices"] = [{"keys": [{"frame": 0, "pivot": {"x": 7, "y": 0}}]}]
    (tmp_path / "sheet.json").write_text(json.dumps(document))
    assert pivots_and_places(tmp_path)[0] == [7] * 4
