import json

import numpy as np
import pygame
import pytest

from pygame_outline import Outline, SpriteSheet, outlined
from tests import oracles
from tests.pictures import alpha, art, block, random_art, raw, rgba, rows, same, visible, with_alpha


def settings(shape):
    return {"corners": True} if shape == "square" else {"shape": shape}


def ring_size(surface, outline):
    return int((rgba(outlined(surface, outline)) == (0, 0, 0, 255)).all(2).sum())


@pytest.mark.parametrize(
    ("shape", "corners", "counts"),
    [
        ("cross", False, [12, 12, 64]),
        ("diamond", False, [24, 12, 68]),
        ("cross", True, [48, 16, 80]),
        ("diamond", True, [48, 16, 80]),
        ("round", True, [48, 16, 80]),
        ("shader", False, [4, 12, 64]),
        ("shader", True, [8, 16, 80]),
    ],
)
def test_ring_counts(shape, corners, counts):
    cases = [(1, 3), (3, 1), (8, 2)]
    assert [
        ring_size(block(side), Outline(thickness=t, shape=shape, corners=corners))
        for side, t in cases
    ] == counts


@pytest.mark.parametrize("seed", range(25))
def test_shader_is_the_formula_bit_for_bit(seed):
    rng = np.random.default_rng(seed)
    source, t, corners = random_art(rng, soft=True), int(rng.integers(0, 6)), bool(seed % 2)
    result = outlined(source, Outline((9, 80, 7), t, shape="shader", corners=corners))
    assert np.array_equal(raw(result), oracles.shader(raw(source), (9, 80, 7), t, corners))


@pytest.mark.parametrize("shape", oracles.FOOTPRINTS)
@pytest.mark.parametrize("seed", range(25))
def test_shapes_are_plain_dilations(shape, seed):
    rng = np.random.default_rng(seed)
    source, t = random_art(rng), int(rng.integers(0, 12))
    expected = np.pad(rgba(source), ((t, t), (t, t), (0, 0)))
    body = expected[..., 3] > 0
    expected[oracles.dilated(body, shape, t) & ~body] = (9, 80, 7, 200)
    assert np.array_equal(
        rgba(outlined(source, Outline((9, 80, 7, 200), t, **settings(shape)))), expected
    )


@pytest.mark.parametrize("shape", oracles.FOOTPRINTS)
@pytest.mark.parametrize("seed", range(25))
def test_inside_is_a_plain_dilation_of_the_outside(shape, seed):
    rng = np.random.default_rng(seed)
    source, t = random_art(rng, most=24), int(rng.integers(0, 12))
    if seed % 3 == 0:
        source = block(*rng.integers(1, 30, 2).tolist())
    expected = rgba(source)
    body = expected[..., 3] > 0
    near = oracles.dilated(~np.pad(body, 1), shape, t)[1:-1, 1:-1]
    expected[near & body] = (9, 80, 7, 255)
    result = outlined(source, Outline((9, 80, 7), t, side="inside", **settings(shape)))
    assert np.array_equal(rgba(result), expected)


@pytest.mark.parametrize("seed", range(40))
def test_the_fast_path_equals_the_full_pipeline(seed):
    rng = np.random.default_rng(seed)
    source = random_art(rng, most=40)
    outline = Outline(
        rng.integers(0, 256, 4).tolist(),
        int(rng.integers(0, 20)),
        threshold=int(rng.integers(1, 256)),
        **settings(rng.choice(list(oracles.FOOTPRINTS))),
    )
    # A second outline that draws nothing rules the fast path out.
    assert same(outlined(source, outline), outlined(source, outline, Outline(thickness=0)))


@pytest.mark.parametrize("size", [(95, 120), (700, 640)])
@pytest.mark.parametrize("shape", oracles.FOOTPRINTS)
@pytest.mark.parametrize("t", [0, 1, 6])
def test_larger_pictures_which_are_dilated_another_way(size, shape, t):
    body = np.random.default_rng(t).random(size) < 0.01
    outside = alpha(outlined(with_alpha(body * 255), Outline(thickness=t, **settings(shape))))
    assert np.array_equal(outside > 0, oracles.dilated(np.pad(body, t), shape, t))
    inner = Outline(thickness=t, side="inside", **settings(shape))
    inside = alpha(outlined(with_alpha(~body * 255), inner, art=False))
    near = oracles.dilated(np.pad(body, 1, constant_values=True), shape, t)[1:-1, 1:-1]
    assert np.array_equal(inside > 0, near & ~body)


def test_default_is_the_shader_on_real_sheets(corpus):
    checked = 0
    for name, grid in json.loads((corpus / "grids/grids.json").read_text()).items():
        layout = {key: grid[key] for key in ("margin", "spacing", "colorkey")}
        sheet = SpriteSheet.grid(corpus / "grids" / name, grid["frame"], **layout)
        assert len(sheet) == grid["frames"]
        for frame in sheet:
            for corners in (False, True):
                expected = visible(oracles.shader(raw(frame), (0, 0, 0), 1, corners))
                assert np.array_equal(rgba(outlined(frame, Outline(corners=corners))), expected)
            checked += 1
    assert checked == 854


def test_art_at_the_frames_edge_is_not_cut_off():
    assert rows(outlined(art("## ##"))) == ".oo. o##o o##o .oo."


def test_a_thin_line_gets_no_gaps_or_ghost_copies():
    assert rows(outlined(block(1, 3), Outline(thickness=5))).split()[5:8] == ["ooooo#ooooo"] * 3


def test_every_loose_piece_and_hole_is_outlined():
    assert rows(outlined(art("###...# #.#.... ###...."))) == (
        ".ooo...o. o###o.o#o o#o#o..o. o###o.... .ooo....."
    )


@pytest.mark.parametrize("corners", [False, True])
def test_scaled_art_gives_the_scaled_picture_where_features_are_wide(corners):
    source = random_art(np.random.default_rng(3))
    big = outlined(pygame.transform.scale_by(source, 3), Outline(thickness=3, corners=corners))
    assert same(big, pygame.transform.scale_by(outlined(source, Outline(corners=corners)), 3))


def test_a_fraction_fades_the_outermost_layer():
    assert alpha(outlined(block(1), Outline(thickness=1.25)))[2].tolist() == [64, 255, 255, 255, 64]
    assert rows(outlined(block(2), Outline(thickness=0))) == "## ##"


def test_a_stack_is_measured_from_the_art_with_the_first_on_top():
    stack = Outline("white", 1), Outline("red", 2)
    assert rows(outlined(block(1), *stack)) == "..r.. ..w.. rw#wr ..w.. ..r.."
    assert rows(outlined(block(1), stack[::-1], art=False)) == "..r.. ..r.. rr.rr ..r.. ..r.."


@pytest.mark.parametrize("size", [(0, 0), (0, 4), (4, 0), (4, 4)])
@pytest.mark.parametrize("shape", ["cross", "diamond", "round", "shader"])
@pytest.mark.parametrize("t", [0, 2])
def test_empty_frames_are_no_error(size, shape, t):
    result = outlined(pygame.Surface(size, pygame.SRCALPHA), Outline(thickness=t, shape=shape))
    assert result.size == (size[0] + 2 * t, size[1] + 2 * t)
    assert not result.get_bounding_rect()


def test_the_shader_shape_draws_the_edges_that_are_named():
    top_and_left = Outline(shape="shader", edges=("top", "left"))
    assert rows(outlined(art("#"), top_and_left)) == ".o. o#. ..."
