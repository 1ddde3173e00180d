import itertools
import json

import numpy as np
import pygame
import pytest

from pygame_outline import SheetError, SpriteSheet
from tests.pictures import art, block, raw, rows

# Two triangles whose 4x4 squares overlap. The blue one is stored turned clockwise.
IMAGE = "rrr.. rr... r..bb ..bbb ..bbb"
XML = """<TextureAtlas>
<sprite n="red" x="0" y="0" w="4" h="4">
  <vertices>0 0 4 0 0 4</vertices>
  <verticesUV>0 0 4 0 0 4</verticesUV>
  <triangles>0 1 2</triangles>
</sprite>
<sprite n="blue" x="1" y="1" w="4" h="4" r="y">
  <verticesUV>5 5 1 5 5 1</verticesUV><triangles>2 1 0</triangles>
</sprite>
<sprite n="plain" x="2" y="0" w="3" h="3"/>
</TextureAtlas>"""


def record(rect, vertices=None, triangles=None, **extras):
    frame = dict(zip("xywh", rect, strict=True))
    return {"frame": frame, "verticesUV": vertices, "triangles": triangles, **extras}


def load(folder, picture, *frames):
    pygame.image.save(picture, folder / "a.png")
    (folder / "a.json").write_text(json.dumps({"frames": frames}))
    return SpriteSheet.load(folder / "a.json")


def test_a_frame_has_none_of_its_neighbours_pixels(tmp_path):
    sheet = load(
        tmp_path,
        art(IMAGE),
        record((0, 0, 4, 4), [[0, 0], [4, 0], [0, 4]], [[0, 1, 2]]),
        record((1, 1, 4, 4), [[5, 5], [1, 5], [5, 1]], [[2, 1, 0]], rotated=True),
        record((2, 0, 3, 3)),
    )
    (tmp_path / "a.xml").write_text(XML)
    expected = ["rrr. rr.. r... ....", ".bbb .bbb ..bb ....", "r.. ... .bb"]
    assert [rows(frame) for frame in sheet] == expected
    assert [rows(frame) for frame in SpriteSheet.load(tmp_path / "a.xml")] == expected


def holds(corners, x, y):
    """A point is in a triangle if it is on the same side of all three edges."""
    edges = itertools.pairwise([*corners, corners[0]])
    sides = [(bx - ax) * (y - ay) - (by - ay) * (x - ax) for (ax, ay), (bx, by) in edges]
    xs, ys = zip(*corners, strict=True)
    nearby = min(xs) <= x <= max(xs) and min(ys) <= y <= max(ys)
    return nearby and (min(sides) >= 0 or max(sides) <= 0)


@pytest.mark.parametrize("count", [1, 3, 40])
def test_a_pixel_is_kept_if_its_centre_is_in_any_triangle(tmp_path, count):
    rng = np.random.default_rng(count)
    for _ in range(10):
        triangles = rng.integers(0, 20, (count, 1, 2)) + rng.integers(-5, 6, (count, 3, 2))
        indices = np.arange(3 * count).reshape(-1, 3).tolist()
        frame = record((2, 3, 15, 12), triangles.reshape(-1, 2).tolist(), indices)
        expected = [
            [
                any(holds(each, x + 0.5, y + 0.5) for each in triangles.tolist())
                for x in range(2, 17)
            ]
            for y in range(3, 15)
        ]
        assert (raw(load(tmp_path, block(20), frame)[0])[..., 3] > 0).tolist() == expected


@pytest.mark.parametrize(
    ("vertices", "triangles"),
    [
        ([[0, 0], [1, 0], [0, 1]], [[0, 1, 3]]),
        ([[0, 0], [1, 0], [0, 1]], [[0, 1, -1]]),
        ([[0, 0], [1, 0], [0, 1]], [[0, 1]]),
        ([[0, 0], [1, 0], [0, None]], [[0, 1, 2]]),
        ([[0, 0], [1, 0], [0, "far"]], [[0, 1, 2]]),
        (None, [[0, 1, 2]]),
    ],
)
def test_a_broken_polygon_names_its_frame(tmp_path, vertices, triangles):
    with pytest.raises(SheetError, match=r"a\.json.*frame '0' make no polygon"):
        load(tmp_path, block(2), record((0, 0, 2, 2), vertices, triangles))


def test_polygons_that_would_take_too_long_are_refused(tmp_path):
    frame = record((0, 0, 1, 16_000), [[0, 0]], [[0, 0, 0]] * 4000)
    with pytest.raises(SheetError, match="too many triangles"):
        load(tmp_path, block(2), frame)
