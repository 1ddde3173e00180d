import itertools

import numpy as np
import pygame
import pytest
from scipy import ndimage

from pygame_outline import ArtColor, Gradient, Outline, Pattern, outlined, styles
from tests import oracles
from tests.pictures import (
    alpha,
    art,
    block,
    random_art,
    raw,
    rgba,
    rows,
    smooth_disc,
    with_alpha,
)

CELLS = {
    "topleft": (-1, -1), "top": (0, -1), "topright": (1, -1), "left": (-1, 0),
    "right": (1, 0), "bottomleft": (-1, 1), "bottom": (0, 1), "bottomright": (1, 1),
}  # fmt: skip


@pytest.mark.parametrize("t", [0.5, 1, 2.5, 7, 60, 200])
@pytest.mark.parametrize("seed", range(3))
def test_round_is_the_euclidean_distance(t, seed):
    source = random_art(np.random.default_rng(seed), most=30)
    source.set_at((0, 0), "red")
    distance = ndimage.distance_transform_edt(np.pad(alpha(source), int(np.ceil(t))) == 0)
    result = alpha(outlined(source, Outline(thickness=t, shape="round")))
    assert np.abs(result - 255 * np.clip(t + 1 - distance, 0, 1)).max() <= 1


@pytest.mark.parametrize("t", [2, 10, 60])
def test_round_follows_a_smooth_edge_to_a_fraction_of_a_pixel(t):
    result = alpha(outlined(smooth_disc(64, 25.3), Outline(thickness=t, shape="round"))) / 255
    y, x = np.indices(result.shape) + 0.5 - len(result) / 2
    assert np.abs(result - np.clip(25.3 + t + 0.5 - np.hypot(x, y), 0, 1)).max() < 0.25


def test_inside_keeps_alpha_and_size():
    result = rgba(outlined(block(5, color=(1, 2, 3, 160)), Outline("red", side="inside")))
    assert result.shape == (5, 5, 4)
    assert (result == (255, 0, 0, 160)).all(2).sum() == 16
    assert (result[1:-1, 1:-1] == (1, 2, 3, 160)).all()


def test_round_inside_is_the_euclidean_distance():
    source = with_alpha((alpha(smooth_disc(40, 18)) > 128) * 255, (0, 0, 0))
    body = alpha(source) > 0
    expected = 255 * np.clip(6 - ndimage.distance_transform_edt(body), 0, 1) * body
    result = rgba(outlined(source, Outline("red", 5, shape="round", side="inside")))
    assert np.abs(result[..., 0] - expected).max() <= 1


def test_center_straddles_the_edge():
    assert (
        rows(outlined(block(3), Outline("red", 2, side="center")))
        == ".rrr. rrrrr rr#rr rrrrr .rrr."
    )


def test_center_leaves_no_line_of_art_within_the_ring():
    source = smooth_disc(30, 11.3)
    result = rgba(outlined(source, Outline("white", 4, side="center", shape="round")))[2:-2, 2:-2]
    assert result[(alpha(source) > 0) & (alpha(source) < 255)].min() >= 250


def test_holes_can_be_left_alone():
    source = block(7)
    source.fill((0, 0, 0, 0), (2, 2, 3, 3))
    assert [rows(outlined(source, Outline(holes=h))).count("o") for h in (True, False)] == [36, 28]
    assert rows(outlined(source, Outline(holes=False, side="inside"))).count("o") == 24


@pytest.mark.parametrize("seed", range(30))
def test_holes_are_those_of_a_flood_fill(seed):
    source = with_alpha((np.random.default_rng(seed).random((30, 40)) < 0.45) * 255)
    solid = ndimage.binary_fill_holes(np.pad(alpha(source) > 0, 2))
    ring = alpha(outlined(source, Outline(thickness=2, holes=False), art=False)) > 0
    assert np.array_equal(ring, oracles.dilated(solid, "cross", 2) & ~solid)


def test_gap():
    assert rows(outlined(block(1), Outline(gap=1, corners=True))) == "ooooo o...o o.#.o o...o ooooo"
    assert (
        rows(outlined(block(5), Outline(gap=1, side="inside"))) == "##### #ooo# #o#o# #ooo# #####"
    )


def test_every_matrix_of_edges():
    for chosen in itertools.product([False, True], repeat=8):
        edges = list(itertools.compress(CELLS, chosen))
        ring = alpha(outlined(block(1), Outline(edges=edges), art=False))
        assert {(x - 1, y - 1) for y, x in np.argwhere(ring)} == {CELLS[edge] for edge in edges}


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("shape", ["square", "diamond"])
def test_thick_edges_are_the_footprint_in_those_directions(seed, shape):
    rng = np.random.default_rng(seed)
    source, t = random_art(rng), int(rng.integers(1, 6))
    edges = [name for name in CELLS if rng.random() < 0.5]
    cells = {CELLS[name] for name in edges}

    def allowed(dx, dy):
        x, y = np.sign(dx), np.sign(dy)
        return (x, y) in cells or {(x, 0), (0, y)} <= cells

    body = np.pad(alpha(source) > 0, t)
    outline = Outline(thickness=t, shape="diamond", corners=shape == "square", edges=edges)
    assert np.array_equal(
        alpha(outlined(source, outline)) > 0, oracles.dilated(body, shape, t, allowed)
    )


def test_a_rim_light_inside():
    rim = Outline("white", side="inside", edges=("top", "left"))
    assert rows(outlined(block(3), rim)) == "www w## w##"


def test_offset_moves_the_whole_silhouette_behind_the_art():
    shadow = Outline(thickness=0, offset=(1, 1))
    assert rows(outlined(block(2), shadow)) == ".... .##. .##o ..oo"
    assert rows(outlined(block(2), shadow, art=False)) == ".... .... ..oo ..oo"
    assert rows(outlined(block(1), Outline(offset=(-2, 0)))).split()[2:5] == [
        ".o.....",
        "ooo#...",
        ".o.....",
    ]


@pytest.mark.parametrize("shape", ["cross", "diamond", "round"])
def test_softness_fades_the_outer_pixels(shape):
    def profile(t, s):
        return alpha(outlined(block(1), Outline(thickness=t, softness=s, shape=shape)))[t, t + 1 :]

    assert profile(4, 2).tolist() == [255, 255, 170, 85]
    assert profile(4, 4).tolist() == profile(4, 9).tolist() == [204, 153, 102, 51]


def test_gradient_across_the_ring():
    paint = Gradient("red", "white", "blue")
    assert rows(outlined(block(1), Outline(paint, 3))).split()[3] == "bwr#rwb"
    assert rows(outlined(block(7), Outline(paint, 3, side="inside"))).split()[3] == "rwb#bwr"
    centred = Outline(Gradient("red", "white", "black", "blue"), 4, side="center")
    assert rows(outlined(block(5), centred)).split()[4] == "bowr#rwob"


def test_a_gradient_to_clear_keeps_its_colour():
    row = rgba(outlined(block(1), Outline(Gradient("red", (0, 0, 0, 0)), 4)))[4, 5:].tolist()
    assert row == [[255, 0, 0, 255], [255, 0, 0, 170], [255, 0, 0, 85], [0, 0, 0, 0]]


def test_gradient_along_a_direction():
    def ring(direction):
        return outlined(
            block(1), Outline(Gradient("red", "white", "blue", direction=direction), corners=True)
        )

    assert rows(ring(0)) == "rwb r#b rwb"
    assert rows(ring(90)) == "bbb w#w rrr"


def test_pattern_is_tiled_from_the_art_and_moves_with_its_phase():
    pattern = Pattern(art("rwb"))
    assert rows(outlined(block(4, 1), Outline(pattern))) == ".rwbr. b####w .rwbr."
    assert rows(outlined(block(4, 1), Outline(pattern.replace(phase=1)))) == ".brwb. w####r .brwb."
    assert pattern.replace(phase=3001.5) == pattern.replace(phase=1)


def test_stripes():
    ants = Outline(Pattern.stripes("white", "black", width=2), corners=True)
    assert rows(outlined(block(2), ants)) == "ooww o##o w##o woow"


def test_a_pattern_copies_its_tile():
    tile = art("r")
    pattern = Pattern(tile)
    tile.fill("blue")
    assert rows(outlined(block(1), Outline(pattern))) == ".r. r#r .r."


@pytest.mark.parametrize("seed", range(10))
def test_art_color_is_that_of_a_nearest_pixel_darkened(seed):
    source = random_art(np.random.default_rng(seed))
    before = np.pad(rgba(source), ((3, 3), (3, 3), (0, 0)))
    after = rgba(outlined(source, Outline(ArtColor(0.25), 3, shape="diamond")))
    body = np.argwhere(before[..., 3])
    for pixel in np.argwhere((after[..., 3] > 0) & (before[..., 3] == 0)):
        squared = ((body - pixel) ** 2).sum(1)
        options = before[tuple(body[squared == squared.min()].T)][:, :3] * 0.75
        assert np.abs(options - after[tuple(pixel)][:3]).max(1).min() <= 0.5


def random_outline(rng, symmetric=False):
    paints = ["red", (0, 90, 200, 120), Gradient("red", "blue"), ArtColor()]
    extras = {}
    if not symmetric:
        paints += [
            Pattern.stripes("red", "blue", blend=True),
            Gradient("red", "blue", direction=30),
        ]
        extras = {
            "offset": rng.integers(-4, 5, 2) * rng.integers(2),
            "edges": [name for name in CELLS if rng.random() < 0.7],
        }
    return Outline(
        paints[rng.integers(len(paints))],
        rng.choice([0, 0.5, 1, 2, 3.25, 6]),
        corners=rng.random() < 0.2,
        shape=rng.choice(["cross", "diamond", "round"]),
        side=rng.choice(["outside", "outside", "inside", "center"]),
        threshold=rng.choice([1, 128, 128, 255]),
        holes=rng.random() < 0.7,
        softness=rng.choice([0, 0, 1.5, 8]),
        gap=rng.choice([0, 0, 1, 2.5]),
        **extras,
    )


@pytest.mark.parametrize("seed", range(150))
def test_any_stack_cuts_nothing_off_loses_no_art_and_leaves_its_input(seed):
    rng = np.random.default_rng(seed)
    source = random_art(rng, soft=seed % 2)
    stack = [random_outline(rng) for _ in range(rng.integers(1, 4))]
    before = raw(source)
    result = rgba(outlined(source, stack))
    assert np.array_equal(raw(source), before)
    assert not source.get_locked()

    # An unseen outline widens the canvas, and nothing more may appear on it.
    roomy = rgba(outlined(source, stack, Outline((0, 0, 0, 0), 20)))
    spare = (len(roomy) - len(result)) // 2
    assert np.array_equal(np.pad(result, ((spare, spare), (spare, spare), (0, 0))), roomy)

    padding = 20 - spare
    on_art = result[padding : padding + source.height, padding : padding + source.width]
    assert (on_art[..., 3] >= before[..., 3]).all()
    if all(outline.side == "outside" for outline in stack):
        assert np.array_equal(on_art[before[..., 3] == 255], before[before[..., 3] == 255])


@pytest.mark.parametrize("seed", range(150))
def test_symmetric_styles_commute_with_flips_and_turns(seed):
    rng = np.random.default_rng(seed)
    source, outline = random_art(rng, soft=seed % 2), random_outline(rng, symmetric=True)
    show = seed % 5 > 0
    for move in (
        lambda s: pygame.transform.flip(s, True, False),
        lambda s: pygame.transform.rotate(s, 90),
    ):
        first, second = (
            outlined(move(source), outline, art=show),
            move(outlined(source, outline, art=show)),
        )
        assert np.abs(alpha(first) - alpha(second)).max() <= 1
        assert np.abs(rgba(first) - rgba(second))[alpha(first) > 8].max(initial=0) <= 2


def test_ready_styles_are_plain_outlines():
    for style in (styles.PIXEL, styles.GLOW, styles.SHADOW, styles.SELECTION, *styles.STICKER):
        assert type(style) is Outline
    column = rgba(outlined(block(9), styles.STICKER))[-9:, 13].tolist()
    assert column[:4] == [[255] * 4] * 3 + [[0, 0, 0, 255]]
    assert column[4][3] > column[6][3] > column[8][3] > 0
