import numpy as np
import pygame
import pytest

from pygame_outline import Recolor
from tests.pictures import art, block, raw, rows, surface_of


def test_swaps_happen_all_at_once():
    swap = Recolor({"red": "blue", "blue": "red", "black": "white"})
    assert rows(swap(art("rb. og#"))) == "br. wg#"


def test_clear_pixels_get_no_colour():
    assert raw(Recolor({"black": "white"})(art(".o"))).tolist() == [[[0] * 4, [255] * 4]]


def test_alpha_is_the_arts_and_not_the_colours():
    swap = Recolor({(9, 8, 7, 200): (1, 2, 3, 0)})
    assert swap(block(1, color=(9, 8, 7, 60))).get_at((0, 0)) == (1, 2, 3, 60)


def test_order_and_spelling_make_no_difference():
    old, new = map(pygame.Color, ("blue", "red")), ["#ffffff", (0, 0, 0)]
    assert Recolor(zip(old, new, strict=True)) == Recolor({"red": "black", "blue": "white"})


def test_a_later_change_to_the_dict_is_not_seen():
    colors = {"red": "blue"}
    swap = Recolor(colors)
    colors["red"] = "white"
    assert rows(swap(art("r"))) == "b"


@pytest.mark.parametrize("seed", range(10))
def test_it_equals_a_lookup_of_each_pixel(seed):
    rng = np.random.default_rng(seed)
    levels = [0, 1, 254, 255]
    pixels = rng.choice(levels, (9, 11, 4))
    swaps = {tuple(old): tuple(new) for old, new in rng.choice(levels, (4 * seed, 2, 3)).tolist()}
    expected = [
        [[*(swaps.get((r, g, b), (r, g, b)) if a else (r, g, b)), a] for r, g, b, a in row]
        for row in pixels.tolist()
    ]
    assert raw(Recolor(swaps)(surface_of(pixels))).tolist() == expected


def recolored(colors, swaps):
    source = surface_of([[(*color, 200) for color in colors]])
    result = raw(Recolor(swaps, shades=True)(source))[0]
    assert (result[:, 3] == 200).all()
    return result[:, :3]


def shades_of(color):
    toward_black = [np.multiply(color, share) for share in (0.2, 0.5, 0.8, 1)]
    toward_white = [255 - np.subtract(255, color) * share for share in (0.8, 0.5, 0.2)]
    return np.rint([*toward_black, *toward_white])


@pytest.mark.parametrize("old", [(200, 30, 30), (20, 90, 40), (120, 160, 250)])
@pytest.mark.parametrize("new", [(30, 60, 220), (250, 220, 0), (128, 128, 128)])
def test_each_shade_becomes_the_same_shade_of_the_new_colour(old, new):
    assert np.abs(recolored(shades_of(old), {old: new}) - shades_of(new)).max() <= 4


def test_shades_leave_skin_greys_and_other_hues_alone():
    others = [(244, 201, 160), (128, 128, 128), (131, 127, 127), (0, 0, 0), (255,) * 3, (9, 200, 9)]
    assert np.array_equal(recolored(others, {(200, 30, 30): "blue", "gray20": "green"}), others)


def test_a_hue_counts_wholly_within_12_degrees_and_fades_out_at_25():
    oranges = [(240, 4 * degrees, 0) for degrees in (12, 18, 25)]
    blue = recolored(oranges, {(240, 0, 0): (0, 0, 240)})[:, 2]
    assert blue.tolist() == [240, 129, 0]  # 18 degrees is 7 / 13 of the way


def test_highlights_stay_apart_from_midtones_even_if_the_new_colour_is_brighter():
    reds = [(level, 0, 0) for level in (60, 120, 180, 250)] + [(255, 90, 90), (255, 180, 180)]
    assert (np.diff(recolored(reds, {(120, 0, 0): "blue"}).sum(1)) > 40).all()


def test_with_shades_the_colours_given_are_still_swapped_exactly():
    swaps = {
        (200, 0, 0): (0, 0, 9),
        (100, 0, 0): (0, 99, 0),
        (0, 0, 9): (7, 7, 7),
        (5, 5, 5): (1, 2, 3),
    }
    assert np.array_equal(recolored(list(swaps), swaps), list(swaps.values()))
