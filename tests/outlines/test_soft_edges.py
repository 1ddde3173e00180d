import numpy as np
import pygame
import pygame.freetype
import pytest
from scipy import ndimage

from pygame_outline import Outline, outlined
from tests import oracles
from tests.pictures import alpha, block, random_art, raw, rgba, smooth_disc, surface_of, with_alpha


@pytest.mark.parametrize("level", [128, 160, 254])
@pytest.mark.parametrize("shape", ["cross", "round"])
def test_a_translucent_body_keeps_its_pixels_and_gets_an_opaque_ring(level, shape):
    source = block(6, color=(200, 100, 50, level))
    result = rgba(outlined(source, Outline("white", 2, shape=shape)))
    assert np.array_equal(result[2:-2, 2:-2], rgba(source))
    assert (result[:2, 2:-2] == 255).all()


@pytest.mark.parametrize(
    "shape",
    [
        "..ggg.. .ggggg. gg#g#gg ggggggg .ggggg. .g...g. .g.....",  # a ghost with solid eyes
        "..###.. gg###gg gg###gg ..###..",  # a fly with wings
    ],
)
def test_translucent_parts_beside_solid_ones_keep_their_pixels(shape):
    alphas = np.array([[{".": 0, "g": 160, "#": 255}[c] for c in row] for row in shape.split()])
    source = with_alpha(alphas)
    result = rgba(outlined(source, Outline("white")))[1:-1, 1:-1]
    assert np.array_equal(result[alphas > 0], rgba(source)[alphas > 0])


def test_no_specks_inside_nearly_opaque_art():
    source = with_alpha(np.random.default_rng(0).integers(254, 256, (12, 12)))
    assert np.array_equal(rgba(outlined(source))[2:-2, 2:-2], rgba(source)[1:-1, 1:-1])


@pytest.mark.parametrize("shape", ["cross", "round"])
def test_a_baked_shadow_is_kept_and_not_ringed(shape):
    source = block(9, 5, (0, 0, 0, 51))
    source.fill("red", (0, 0, 3, 5))
    row = rgba(outlined(source, Outline("white", 2, shape=shape)))[4].tolist()
    assert row[5:7] == [[204, 204, 204, 255]] * 2
    assert row[7:] == [[0, 0, 0, 51]] * 4 + [[0, 0, 0, 0]] * 2


@pytest.mark.parametrize("shape", ["cross", "diamond", "round"])
@pytest.mark.parametrize("blur", [0, 1])
@pytest.mark.parametrize("t", [1, 3])
def test_no_background_shows_along_a_smooth_edge(shape, blur, t):
    alphas = np.rint(ndimage.gaussian_filter(alpha(smooth_disc(40, 13.3)) * 1.0, blur))
    result = alpha(outlined(with_alpha(alphas), Outline("white", t, shape=shape)))[t:-t, t:-t]
    assert result[alphas >= 128].min() >= 254


def test_a_smooth_translucent_edge_is_filled_only_where_it_is_uncovered():
    source = smooth_disc(30, 11.3, top=200)
    before, after = alpha(source), alpha(outlined(source, Outline("white", 2)))[2:-2, 2:-2]
    body = before >= 128
    assert np.abs(after - (before + 255 * (1 - before / 200)))[body].max() <= 1


@pytest.mark.parametrize("seed", range(20))
def test_on_pixel_art_the_ring_is_the_dilation_under_the_faint_pixels(seed):
    rng = np.random.default_rng(seed)
    t, threshold = int(rng.integers(1, 4)), int(rng.integers(1, 256))
    pixels = raw(random_art(rng))
    pixels[..., 3] = rng.choice([0, 0, *rng.integers(1, 255, 2), 255], pixels.shape[:2])
    source = surface_of(pixels)
    before = np.pad(rgba(source), ((t, t), (t, t), (0, 0)))
    after = rgba(outlined(source, Outline((9, 80, 7), t, threshold=threshold)))
    body = before[..., 3] >= threshold
    ring = oracles.dilated(body, "cross", t) & ~body
    share = before[ring][:, 3:] / 255
    expected = before[ring][:, :3] * share + np.array([9, 80, 7]) * (1 - share)
    assert np.abs(after[ring][:, :3] - expected).max(initial=0) <= 0.51
    assert (after[ring][:, 3] == 255).all()
    assert np.array_equal(after[~ring], before[~ring])


@pytest.mark.parametrize("size", [14, 24, 60])
@pytest.mark.parametrize("module", ["font", "freetype", "aliased"])
def test_text_is_solid_and_enclosed(module, size):
    pygame.font.init()
    pygame.freetype.init()
    if module == "freetype":
        text = pygame.freetype.Font(None, size).render("Big Quiz 48", "white")[0]
    else:
        text = pygame.Font(None, size * 3 // 2).render("Big Quiz 48", module == "font", "white")
    body = np.pad(pygame.surfarray.array_red(pygame.mask.from_surface(text).to_surface()).T > 0, 2)
    result = alpha(outlined(text, Outline("black", 2, shape="round")))
    assert body.any()
    assert result[ndimage.binary_dilation(body)].min() >= 250
