"""Pixels that glow."""

import numpy as np
import pygame
import pytest

from pygame_outline import (
    ArtColor,
    Lighting,
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    Recolor,
    with_outline,
)
from tests.pictures import art, block, drawn, raw, rgba, rows, smooth_disc, with_alpha

DARK = Lighting("black")


def glowing(source, emissive, outline=None, lighting=DARK, **settings):
    sprite = OutlinedSprite(art=source, outline=outline, lighting=lighting)
    sprite.art_emissive = emissive
    for name, value in settings.items():
        setattr(sprite, name, value)
    return sprite


@pytest.mark.parametrize(
    ("emissive", "expected"),
    [
        (None, "ooo"),
        ([], "ooo"),
        ("red", "roo"),
        ((255, 0, 0), "roo"),
        (pygame.Color(255, 0, 0, 9), "roo"),
        ((254, 0, 0), "ooo"),
        (["red", (0, 0, 255)], "rob"),
        (art(".w."), "ogo"),
    ],
)
def test_only_those_pixels_stay_bright(emissive, expected):
    sprite = glowing(art("rgb"), emissive)
    assert rows(sprite.image) == expected
    sprite.art_emissive = sprite.art_emissive
    assert rows(sprite.image) == expected
    DARK.apply(block(9))
    assert (
        rows(with_outline(art("rgb"), (0, 0), None, lighting=DARK, emissive=emissive)[0])
        == expected
    )


def test_the_colours_are_those_after_the_effects():
    for emissive, expected in ("red", "ooo"), ("white", "woo"):
        sprite = glowing(art("rgb"), emissive, art_effects=Recolor({"red": "white"}))
        assert rows(sprite.image) == expected


def test_a_masks_alpha_is_how_much_stays_bright_and_drawing_on_it_shows():
    mask = with_alpha([[0, 51, 255]])
    sprite = glowing(block(3, 1, (200, 200, 200)), mask, lighting=Lighting((51, 51, 51)))
    assert raw(sprite.image)[0, :, 0].tolist() == [40, 72, 200]
    mask.fill(0, (2, 0, 1, 1))
    assert raw(sprite.image)[0, :, 0].tolist() == [40, 72, 40]


@pytest.mark.parametrize("by_mask", [False, True])
@pytest.mark.parametrize("is_smooth", [False, True])
@pytest.mark.parametrize(
    "outline",
    [None, Outline("white"), Outline(ArtColor(0), 2), Outline("white", 2, side="center")],
)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"art_tint": (255, 128, 255)},
        {"art_flash": (0, 0, 255, 100), "art_tint": "yellow", "art_rotation": 30},
        {"art_flip_x": True, "art_zoom": 2.3, "art_rotation": 100},
        {"art_zoom": (2, 1), "art_flash": (0, 0, 255, 100)},
    ],
)
def test_in_the_dark_it_is_the_picture_of_art_that_is_black_but_for_its_glow(
    settings, outline, is_smooth, by_mask
):
    source, window = smooth_disc(24, 11.3) if is_smooth else block(24), (3, 8, 8, 6)
    blackened, mask = source.copy(), block(24, color=0)
    blackened.fill("black", None, pygame.BLEND_RGB_MULT)
    for each in source, blackened, mask:
        each.fill("yellow", window)
    sprite = glowing(source, mask if by_mask else "yellow", outline, **settings)
    black_ring = outline and outline.replace(color="black")
    expected = glowing(blackened, None, black_ring, None, art_smooth=is_smooth, **settings)
    most = 16 if is_smooth and "art_zoom" in settings else 3  # the filter overshoots at an edge
    assert np.abs(rgba(sprite.image) - rgba(expected.image)).max() <= most


@pytest.mark.parametrize("merge", [False, True])
def test_it_holds_in_a_lit_group(merge):
    sprite = glowing(art("rg"), "red", lighting=None, art_tint="gray50")
    sprite.art_rect.topleft = 1, 1
    group = OutlinedGroup(sprite, outline=Outline("white"), merge=merge, lighting=DARK)
    assert drawn(group)[1, :4].tolist() == [[0, 0, 0], [127, 0, 0], [0, 0, 0], [0, 0, 0]]


def test_bad_values_are_named():
    for value, error in (1.5, TypeError), ("yelow", ValueError), (["red", None], TypeError):
        with pytest.raises(error, match="art_emissive"):
            glowing(block(2), value)
    with pytest.raises(ValueError, match=r"emissive Surface.*frame's size, \(2, 2\), not \(3, 3\)"):
        _ = glowing(block(2), block(3)).image


def test_with_no_art_there_is_nothing_to_change():
    sprite = glowing(block(2), block(2), art_effects=lambda frame: frame.subsurface(0, 0, 2, 2))
    sprite.art = None
    assert rows(sprite.image) == "."
    sprite.art_effects = Recolor({"red": "blue"})
    sprite.art, sprite.art_emissive = art("r"), "blue"
    assert rows(sprite.image) == "b"


@pytest.mark.parametrize(
    ("mask", "area", "expected"),
    [("..w.", (1, 0, 2, 1), "ob"), (".w", (1, 0, 2, 1), "ob"), (".w.", (-1, 0, 3, 1), "ro")],
)
def test_with_an_area_a_mask_is_of_the_sheet_or_of_the_area(mask, area, expected):
    DARK.apply(block(9))
    image, _ = with_outline(art("rgbw"), (0, 0), None, area=area, lighting=DARK, emissive=art(mask))
    assert rows(image) == expected


@pytest.mark.parametrize("depth", [8, 24, 32])
def test_an_opaque_mask_goes_by_its_brightness(depth):
    mask = pygame.Surface((3, 1), 0, depth)
    if depth == 8:
        mask.set_palette([(level,) * 3 for level in range(256)])
    mask.set_at((1, 0), (102, 102, 102))
    mask.set_at((2, 0), "white")
    sprite = OutlinedSprite(
        art=block(3, 1, (200, 100, 50)), outline=None, lighting=Lighting("black")
    )
    sprite.art_emissive = mask
    assert raw(sprite.image)[0, :, 0].tolist() == [0, 80, 200]


def test_a_list_of_masks_is_told_what_is_allowed():
    with pytest.raises(TypeError, match=r"a list of colours, one Surface or None.*an animation"):
        OutlinedSprite().art_emissive = [block(1), block(1)]
