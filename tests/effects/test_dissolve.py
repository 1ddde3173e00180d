import numpy as np
import pytest
from scipy import ndimage

from pygame_outline import Dissolve
from tests.pictures import alpha, block, random_art, raw, rgba, rows, same, smooth_disc, with_alpha

AMOUNTS = np.linspace(0, 1, 21)
RED = (255, 0, 0, 255)


def is_red(surface):
    return (rgba(surface) == RED).all(-1)


def test_the_blotches_are_the_same_on_every_run():
    assert rows(Dissolve(0.4, edge="red")(block(10, 5))).split() == [
        "#####rr...",
        "###rr.....",
        "###r......",
        "###...rrrr",
        "###...r###",
    ]


def test_a_seed_gives_other_blotches():
    seeds = [0, 1, 2, -1, 10**20 + 7]
    assert len({rows(Dissolve(0.5, seed=seed)(block(16))) for seed in seeds}) == len(seeds)


@pytest.mark.parametrize("source", [block(16), smooth_disc(40, 17)])
def test_the_ends_are_all_and_nothing_even_past_them(source):
    for amount in (-0.2, 0):
        assert same(Dissolve(amount, edge="red")(source), source)
    for amount in (1, 1.2):
        assert not raw(Dissolve(amount, edge="red")(source)).any()


@pytest.mark.parametrize("seed", range(25))
def test_pixel_art_loses_its_share_of_whole_pixels_and_none_comes_back(seed):
    source = random_art(np.random.default_rng(seed), most=24)
    before = body = alpha(source) > 0
    for amount in AMOUNTS:
        result = raw(Dissolve(amount, seed=seed)(source))
        left = result[..., 3] > 0
        assert np.array_equal(result[left], raw(source)[left])
        assert not (left & ~before).any()
        assert left.sum() == pytest.approx((1 - amount) * body.sum(), abs=1.5)
        before = left


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "source", [smooth_disc(12, 5), smooth_disc(90, 9), smooth_disc(90, 43, top=100)]
)
def test_smooth_art_loses_its_share_of_alpha_and_none_comes_back(source, seed):
    before = whole = alpha(source)
    for amount in AMOUNTS:
        left = alpha(Dissolve(amount, seed=seed)(source))
        assert (left <= before).all()
        assert left.sum() / whole.sum() == pytest.approx(1 - amount, abs=0.04)
        before = left


@pytest.mark.parametrize("spacing", [1, 2, 3])
def test_large_art_loses_its_share_even_in_stripes(spacing):
    alphas = np.zeros((336, 240))
    alphas[:, spacing - 1 :: spacing] = 255
    for amount in (0.01, 0.3, 0.6, 0.99):
        left = alpha(Dissolve(amount)(with_alpha(alphas)))
        assert left.sum() / alphas.sum() == pytest.approx(1 - amount, abs=0.01)


def test_smooth_art_gets_a_rim_about_one_pixel_wide():
    source = smooth_disc(120, 58)
    interior = ndimage.binary_erosion(alpha(source) == 255, iterations=2)
    soft, hard = (alpha(Dissolve(0.5, smooth=smooth)(source)) for smooth in (None, False))
    assert set(hard[interior]) == {0, 255}
    rim = (soft > 0) & (soft < 255) & interior
    both_sides = ndimage.morphological_gradient(hard, 3) > 0
    assert both_sides[rim].mean() > 0.97
    assert 0.25 < rim.sum() / (both_sides & interior).sum() < 0.55
    assert ((soft > 127) == (hard > 127))[interior].mean() > 0.999


def test_hard_edged_art_can_be_given_smooth_blotches():
    assert len(np.unique(alpha(Dissolve(0.5, smooth=True)(block(60))))) > 50


@pytest.mark.parametrize("source", [block(32), smooth_disc(64, 30)])
def test_the_edge_leaves_alpha_alone(source):
    assert np.array_equal(alpha(Dissolve(0.3, edge="red")(source)), alpha(Dissolve(0.3)(source)))


def test_the_edge_is_what_goes_next():
    source = block(48)
    edge = is_red(Dissolve(0.3, edge="red")(source))
    left_now = alpha(Dissolve(0.3)(source)) > 0
    left_next = alpha(Dissolve(0.3 + edge.mean())(source)) > 0
    assert edge.sum() > 100
    assert (edge != (left_now & ~left_next)).sum() <= 3


@pytest.mark.parametrize("width", [1, 2, 4])
def test_the_edge_is_about_as_wide_as_asked(width):
    result = Dissolve(0.4, edge="red", edge_width=width)(block(200))
    left = alpha(result) > 0
    # A line of any direction crosses 4 / pi sides of pixels for each pixel of its length.
    length = (np.diff(left, axis=0).sum() + np.diff(left, axis=1).sum()) * np.pi / 4
    assert is_red(result).sum() / length == pytest.approx(width, rel=0.3)


def test_the_edge_does_not_pop_in():
    assert is_red(Dissolve(0.001, edge="red", edge_width=9)(block(100))).sum() < 30


def test_a_translucent_edge_tints():
    result = rgba(Dissolve(0.3, edge=(0, 0, 250, 51))(block(32)))
    colors = set(map(tuple, result.reshape(-1, 4)))
    assert colors == {(0, 0, 0, 0), (200, 100, 50, 255), (160, 80, 90, 255)}


def test_size_sets_how_many_blotches_there_are():
    small, large = (
        ndimage.label(alpha(Dissolve(0.2, size=size)(block(160))) == 0)[1] for size in (8, 32)
    )
    assert small > 6 * large > 0


@pytest.mark.parametrize(
    "settings", [{"size": -1}, {"size": 1e200}, {"edge_width": -1}, {"edge_width": 1e200}]
)
def test_any_size_or_width_still_removes_a_share(settings):
    result = Dissolve(0.5, edge="red", **settings)(block(40))
    assert (alpha(result) == 0).mean() == pytest.approx(0.5, abs=0.15)


def test_blotches_stay_in_place_while_the_body_moves():
    disc = (alpha(smooth_disc(48, 18)) > 127) * 255
    frames = [np.roll(disc, step, 1) for step in (0, 2)]
    shared = (frames[0] & frames[1]) > 0
    for amount in (0.2, 0.5, 0.8):
        first, second = (alpha(Dissolve(amount)(with_alpha(frame))) for frame in frames)
        assert (first == second)[shared].mean() > 0.95


def test_blotches_stay_in_place_about_the_centre_of_a_larger_frame():
    """The larger one is too large for its noise to be cached."""
    framed = with_alpha(np.pad(alpha(block(30)), 250))
    effect = Dissolve(0.5, size=6)
    assert np.array_equal(alpha(effect(framed))[250:-250, 250:-250], alpha(effect(block(30))))


def in_a_cell(width, height, side=250):
    alphas = np.zeros((side, side))
    alphas[80 : 80 + height, 100 : 100 + width] = 255
    return with_alpha(alphas)


def edge_length(surface):
    left = alpha(surface) > 0
    return np.diff(left, axis=0).sum() + np.diff(left, axis=1).sum()


@pytest.mark.parametrize("seed", range(4))
def test_a_small_figure_in_a_large_cell_gets_blotches_that_suit_the_figure(seed):
    figure = in_a_cell(35, 85)
    by_default, coarse, fine = (
        edge_length(Dissolve(0.5, size=size, seed=seed)(figure)) for size in (None, 20, 7)
    )
    assert coarse < by_default < fine


@pytest.mark.parametrize("width", range(20, 140, 8))
def test_blotches_stay_in_place_while_the_body_grows_by_a_tenth(width):
    first, second = (in_a_cell(each, 150) for each in (width, round(1.1 * width)))
    same_pixels = alpha(Dissolve(0.5)(first)) == alpha(Dissolve(0.5)(second))
    assert same_pixels[alpha(first) > 0].mean() > 0.85
