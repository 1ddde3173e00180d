"""An outline's shape turns with smooth art."""

import numpy as np
import pygame
import pytest

from pygame_outline import Outline, OutlinedSprite, picture_cache
from pygame_outline.outlines import distance
from tests.pictures import alpha, block

SIZE = 260


def card(outline, **settings):
    sprite = OutlinedSprite(art=block(60, 80), outline=outline, art_smooth=True, **settings)
    sprite.art_rect.center = SIZE / 2, SIZE / 2
    return sprite


def cover_of(sprite):
    canvas = pygame.Surface((SIZE, SIZE), pygame.SRCALPHA)
    canvas.blit(sprite.image, sprite.rect)
    return alpha(canvas) / 255


def beyond_the_card(degrees, zoom):
    """For each pixel, how far it is past the card's sides, and past its ends."""
    y, x = np.mgrid[:SIZE, :SIZE] + 0.5 - SIZE / 2
    upright = (x + 1j * y) * np.exp(1j * np.radians(degrees))
    return np.abs(upright.real) - 30 * zoom[0], np.abs(upright.imag) - 40 * zoom[1]


@pytest.mark.parametrize("degrees", [1, 20, 45, 90, 133, 300])
@pytest.mark.parametrize(
    ("units", "zoom", "thickness"),
    [
        ("art", (1, 1), (6, 6)),
        ("art", (1.5, 1.5), (9, 9)),
        ("art", (2, 1), (12, 6)),
        ("screen", (1.5, 1.5), (6, 6)),
        ("screen", (2, 1), (6, 6)),
    ],
)
def test_a_card_with_corners_is_a_larger_card_at_any_angle(degrees, units, zoom, thickness):
    outline = Outline("white", 6, corners=True, units=units)
    cover = cover_of(card(outline, art_zoom=zoom, art_rotation=degrees))
    across, down = beyond_the_card(degrees, zoom)
    outside = np.maximum(across - thickness[0], down - thickness[1])
    assert cover[outside < -1.5].min() > 0.9
    assert cover[outside > 1.5].max() < 0.1
    area = (60 * zoom[0] + 2 * thickness[0]) * (80 * zoom[1] + 2 * thickness[1])
    assert cover.sum() == pytest.approx(area, rel=0.015)


@pytest.mark.parametrize(("shape", "missing"), [("cross", 4 * 36), ("diamond", 4 * 18)])
def test_other_shapes_turn_too(shape, missing):
    for degrees in 10, 45:
        cover = cover_of(card(Outline("white", 6, shape=shape), art_rotation=degrees))
        assert cover.sum() == pytest.approx(72 * 92 - missing, abs=30)


@pytest.mark.parametrize("degrees", range(0, 360, 37))
def test_no_outline_of_a_stack_is_cut_off(degrees):
    stack = [
        Outline("white", 9, corners=True),
        Outline("red", 11, shape="round"),
        Outline("black", 5, corners=True, offset=(7, -6)),
    ]
    roomy = [*stack, Outline((0, 0, 0, 1), 40, gap=39)]  # which only makes the picture larger
    tight, loose = (card(each, art_rotation=degrees + 1) for each in (stack, roomy))
    assert (cover_of(tight) > 0.5).sum() == pytest.approx((cover_of(loose) > 0.5).sum(), abs=25)
    edges = alpha(tight.image)
    assert max(edges[[0, -1]].max(), edges[:, [0, -1]].max()) < 128


def test_a_turn_measures_no_new_outline(monkeypatch):
    sprite = card(Outline("white", 6, corners=True), art_rotation=10)
    assert sprite.image
    monkeypatch.delattr(distance, "from_cover")
    sprite.art_rotation = 50
    assert sprite.image
    picture_cache.clear()
    sprite.art_rotation = 60
    with pytest.raises(AttributeError, match="from_cover"):
        _ = sprite.image
