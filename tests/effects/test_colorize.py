import numpy as np
import pytest

from pygame_outline import Colorize
from tests.pictures import random_art, raw, same, surface_of


def test_brightness_goes_from_black_through_the_colour_to_white():
    greys = surface_of([[(level, level, level, 200) for level in (0, 51, 128, 204, 255)]])
    assert raw(Colorize((0, 100, 250))(greys))[0].tolist() == [
        [0, 0, 0, 200],
        [0, 40, 100, 200],
        [1, 101, 250, 200],
        [153, 193, 253, 200],
        [255, 255, 255, 200],
    ]


def test_a_red_monster_freezes_to_blue_and_not_to_maroon():
    red, green, blue, _ = raw(Colorize("skyblue")(surface_of([[(220, 40, 40, 255)]])))[0, 0]
    assert blue > green > red > 80


@pytest.mark.parametrize("seed", range(10))
def test_it_equals_the_rule_for_each_pixel(seed):
    rng = np.random.default_rng(seed)
    source, color, amount = random_art(rng, soft=True), rng.integers(0, 256, 3), rng.random()
    pixels = raw(source)
    brightness = pixels[..., :3] @ (0.299, 0.587, 0.114)
    shades = np.dstack([np.interp(brightness, (0, 127.5, 255), (0, each, 255)) for each in color])
    expected = pixels[..., :3] + (shades - pixels[..., :3]) * amount
    result = raw(Colorize(color.tolist(), amount)(source))
    assert np.abs(result[..., :3] - expected).max() <= 0.51
    assert np.array_equal(result[..., 3], pixels[..., 3])


def test_a_tween_may_overshoot():
    source = random_art(np.random.default_rng(1))
    assert same(Colorize("blue", -0.1)(source), source)
    assert Colorize("blue", 1.1) == Colorize("blue")
