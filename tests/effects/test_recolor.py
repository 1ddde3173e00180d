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
