"""Painted glows, all but invisible pixels, and smoke."""

import numpy as np
import pytest
from scipy import ndimage

from pygame_outline import Outline, OutlinedSprite, is_smooth, outlined
from tests.pictures import alpha, smooth_disc, with_alpha

RED = Outline("red", 2)


def disc(radius, size=100):
    """How much of each pixel a disc covers, from 0 to 1."""
    return alpha(smooth_disc(size, radius)) / 255


def over_its_blur(cover, sigma, strength):
    glow = strength * ndimage.gaussian_filter(cover, sigma)
    return with_alpha(np.rint(255 * (cover + glow * (1 - cover))))


def ink(art):
    return alpha(outlined(art, RED, art=False))


@pytest.mark.parametrize("radius", [20.5, 22.5, 24])
def test_a_disc_over_its_own_glow_is_smooth_all_through_a_pulse(radius):
    for strength in np.linspace(0, 1, 21):
        assert is_smooth(over_its_blur(disc(radius), 8, strength)), strength


def test_a_glowing_disc_is_smooth_at_every_size():
    assert all(is_smooth(over_its_blur(disc(radius), 8, 0.8)) for radius in np.arange(8, 30, 0.5))


@pytest.mark.parametrize("strength", [0.3, 0.8])
def test_pixel_art_over_a_glow_stays_pixel_art(strength):
    assert not is_smooth(over_its_blur(np.rint(disc(12)), 8, strength))


@pytest.mark.parametrize("faint", [1, 4])
@pytest.mark.parametrize("edge", [np.asarray, np.rint], ids=["smooth", "pixel art"])
def test_a_hole_of_invisible_pixels_is_a_hole(faint, edge):
    ring = np.rint(255 * (edge(disc(20)) - edge(disc(10))))
    clear, filled = with_alpha(ring), with_alpha(np.maximum(ring, faint * (disc(15) > 0.5)))
    assert ink(clear)[52, 43] == 255
    assert np.abs(ink(filled) - ink(clear)).max() <= 16  # a 16th of a pixel
    counts = [OutlinedSprite(art=each).mask.count() for each in (clear, filled)]
    assert counts[0] == counts[1]


def test_a_hole_that_can_be_seen_is_still_glass():
    ring = np.rint(255 * (disc(20) - disc(10)))
    assert ink(with_alpha(np.maximum(ring, 20 * (disc(15) > 0.5))))[52, 43] == 0


def test_an_invisible_backdrop_is_no_ghost():
    levels = np.ones((20, 20))
    levels[8:12, 8:12] = 255
    assert OutlinedSprite(art=with_alpha(levels)).mask.count() == 16


@pytest.mark.parametrize("radius", [20, 17.3, 23.5])
@pytest.mark.parametrize(("core", "rim"), [(81, 38), (90, 43), (120, 50)])
def test_smoke_in_a_fainter_rim_gets_one_line_and_no_specks(radius, core, rim):
    smoke = with_alpha(np.rint(rim * disc(radius + 5) + (core - rim) * disc(radius)))
    _, pieces = ndimage.label(ink(smoke) > 0, np.ones((3, 3)))
    y, x = np.nonzero(ink(smoke))
    assert pieces == 1
    assert np.ptp(np.hypot(x - 51.5, y - 51.5)) < 4.5  # a band of 2, and its two soft edges


def test_soft_strokes_on_a_flat_panel_are_no_glow():
    levels = np.full((20, 60), 80)
    for left in range(4, 56, 9):
        levels[5:15, left : left + 5] = 84, 170, 255, 170, 84
    assert not is_smooth(with_alpha(levels))
