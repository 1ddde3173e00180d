import numpy as np
import pytest
from scipy import ndimage

from pygame_outline import Outline, outlined
from tests.oracles import coverage, tilted_square
from tests.pictures import alpha, rgba, smooth_disc, with_alpha


def rim_errors(result, exact):
    rim = (exact > 0) & (exact < 1) | (result > 0) & (result < 1)
    return np.abs(result - exact)[rim]


@pytest.mark.parametrize("degrees", [3, 20, 45])
@pytest.mark.parametrize("blur", [0, 0.6])
@pytest.mark.parametrize("t", [2, 5])
@pytest.mark.parametrize("half", [19, 19.25, 19.5])
def test_the_default_rim_covers_what_the_exact_shape_does(degrees, blur, t, half):
    distance = tilted_square(64, half, 7, degrees, fine=16)
    source = with_alpha(np.rint(ndimage.gaussian_filter(255 * coverage(distance <= 0, 16), blur)))
    result = alpha(outlined(source, Outline(thickness=t)))[t:-t, t:-t] / 255
    errors = rim_errors(result, coverage(distance <= t, 16))
    assert errors.mean() <= 0.05
    assert errors.max() <= 0.25


@pytest.mark.parametrize(
    ("settings", "footprint"),
    [
        ({"shape": "cross"}, lambda x, y: (x == 0) | (y == 0)),
        ({"shape": "diamond"}, lambda x, y: abs(x) + abs(y) <= 24),
        ({"corners": True}, lambda x, y: x == x),
        ({"edges": ("top", "left")}, lambda x, y: (x <= 0) & (y <= 0) & (np.hypot(x, y) <= 24)),
    ],
    ids=["cross", "diamond", "square", "two edges"],
)
def test_every_shapes_rim_is_anti_aliased(settings, footprint):
    points = tilted_square(48, 13, 8, 20) <= 0
    y, x = np.indices((49, 49)) - 24
    edge = points & ~ndimage.binary_erosion(points)
    exact = coverage(points | ndimage.binary_dilation(edge, footprint(x, y)))
    result = alpha(
        outlined(with_alpha(np.rint(255 * coverage(points))), Outline("red", 3, **settings))
    )
    errors = rim_errors(result[3:-3, 3:-3] / 255, exact)
    assert errors.mean() <= 0.08
    assert np.quantile(errors, 0.9) <= 0.25


def test_a_glow_has_no_streaks():
    result = alpha(outlined(smooth_disc(64, 25.3), Outline(thickness=16, softness=16)))
    distance = np.hypot(*(np.indices(result.shape) + 0.5 - 48)) - 25.3
    assert np.abs(result - 255 * np.clip((16.5 - distance) / 17, 0, 1))[distance > 1].max() <= 3


@pytest.mark.parametrize("with_opaque_eye", [False, True])
def test_the_edge_is_at_half_of_the_materials_alpha(with_opaque_eye):
    source = smooth_disc(48, 20.3, top=140)
    if with_opaque_eye:
        source.fill("black", (22, 22, 4, 4))
    result = alpha(outlined(source, Outline(thickness=4))) / 255
    distance = np.hypot(*(np.indices(result.shape) + 0.5 - 28))
    assert np.abs(result - np.clip(24.8 - distance, 0, 1))[distance > 22].max() < 0.15


def test_a_fading_pixel_art_ghost_keeps_every_pixel():
    alphas = (alpha(smooth_disc(16, 8)) > 128) * np.linspace(250, 130, 16).round()[:, None]
    source = with_alpha(alphas)
    assert np.array_equal(rgba(outlined(source))[1:-1, 1:-1][alphas > 0], rgba(source)[alphas > 0])


def translucent_art():
    distance = np.hypot(*(np.indices((64, 64)) - 31.5))
    disc = alpha(smooth_disc(64, 12)) / 255
    yield disc * np.interp(np.arange(64), (20, 44), (250, 130))[:, None]
    yield 255 * np.clip(1 - distance / 16, 0, 1)
    for spread in (6, 12):
        for peak in (200, 255):
            yield peak * np.exp(-0.5 * (distance / spread) ** 2)


@pytest.mark.parametrize("alphas", list(translucent_art()))
def test_smooth_ghosts_and_smoke_get_nothing_behind_them(alphas):
    source = with_alpha(np.rint(alphas))
    result = rgba(outlined(source, Outline(thickness=2)))[2:-2, 2:-2]
    within = ndimage.binary_erosion(alpha(source) >= 128, np.ones((3, 3)))
    assert np.array_equal(result[within], rgba(source)[within])
    assert (result[~within, 3] == 255).sum() > 40


def test_a_rim_light_backs_only_its_own_side_of_a_smooth_edge():
    source = smooth_disc(40, 17.3)
    result = rgba(outlined(source, Outline("white", 2, edges="top")))[2:-2, 2:-2]
    assert (result[:12, 12:28, 3][alpha(source)[:12, 12:28] > 0] == 255).all()
    assert np.array_equal(result[28:], rgba(source)[28:])
