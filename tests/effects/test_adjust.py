import colorsys

import numpy as np
import pytest

from pygame_outline import Adjust
from tests.pictures import art, block, raw, rows, surface_of


def adjusted(color, hue, saturation, brightness):
    own_hue, *rest = colorsys.rgb_to_hsv(*color)
    red, green, blue = colorsys.hsv_to_rgb((own_hue + hue / 360) % 1, *rest)
    grey = 0.299 * red + 0.587 * green + 0.114 * blue
    vivid = [min(255, max(0, grey + (each - grey) * saturation)) for each in (red, green, blue)]
    return [min(255, each * brightness) for each in vivid]


@pytest.mark.parametrize("seed", range(20))
def test_it_equals_colorsys_and_keeps_alpha(seed):
    rng = np.random.default_rng(seed)
    pixels = rng.integers(0, 256, (9, 13, 4))
    pixels[:3] = rng.choice([0, 128, 255], (3, 13, 4))  # greys, and channels that tie
    hue, (saturation, brightness) = rng.uniform(-800, 800), rng.uniform(0, 2, 2)
    result = raw(Adjust(hue=hue, saturation=saturation, brightness=brightness)(surface_of(pixels)))
    expected = [
        [adjusted(pixel[:3], hue, saturation, brightness) for pixel in row]
        for row in pixels.tolist()
    ]
    assert np.abs(result[..., :3] - expected).max() <= 0.51
    assert np.array_equal(result[..., 3], pixels[..., 3])


def test_hue_goes_round_the_colour_wheel():
    assert rows(Adjust(hue=120)(art("bwo."))) == "rwo."
    assert rows(Adjust(hue=-120)(art("rwo."))) == "bwo."


@pytest.mark.parametrize(
    ("color", "grey"), [("blue", 29), ("red", 76), ("yellow", 226), ("white", 255)]
)
def test_greyscale_goes_by_how_bright_a_colour_looks(color, grey):
    assert Adjust(saturation=0)(block(1, color=color)).get_at((0, 0)) == (grey, grey, grey, 255)


def test_a_tween_may_overshoot():
    assert Adjust(saturation=-0.1, brightness=-3) == Adjust(saturation=0, brightness=0)
    assert rows(Adjust(brightness=1e200)(art("#o."))) == "wo."
    assert rows(Adjust(saturation=1e200)(art("#o."))) == "ro."
