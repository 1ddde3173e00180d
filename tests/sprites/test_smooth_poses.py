"""Smooth art zoomed and turned, and pixel art left crisp."""

import json

import numpy as np
import pygame
import pytest
from scipy import ndimage

from pygame_outline import (
    Gradient,
    Lighting,
    NormalMap,
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    PointLight,
    SpriteSheet,
    XRay,
    outlined,
    picture_cache,
)
from pygame_outline.maths import distance
from tests.oracles import coverage, tilted_square
from tests.pictures import alpha, block, plain_sprite, raw, rgba, same, smooth_disc, with_alpha


def posed(art, outline=None, **settings):
    sprite = OutlinedSprite(art=art, outline=outline)
    for name, value in settings.items():
        setattr(sprite, f"art_{name}", value)
    sprite.art_rect.topleft = 0, 0
    return sprite


def alpha_on(sprite, size):
    """The sprite's alpha on a square canvas whose centre is the art's."""
    layer = block(size, color=0)
    layer.blit(sprite.image, sprite.rect.move([(size - side) / 2 for side in sprite.art_rect.size]))
    return alpha(layer) / 255


def white_square(size=44):
    alphas = np.rint(255 * coverage(tilted_square(size, 20.3, 7, 0) <= 0))
    return with_alpha(alphas, np.where(alphas[..., None] > 0, 255, 0))


@pytest.mark.parametrize("degrees", [0.005, 1, 20, 45, 90, 133, 180.5, 271, 359])
@pytest.mark.parametrize("size", [44, 45])
@pytest.mark.parametrize("outline", [None, Outline("white", 3), Outline("white", 3, side="center")])
def test_smooth_art_turns_about_its_exact_centre_with_no_dark_fringe(degrees, size, outline):
    sprite = posed(white_square(size), outline, rotation=degrees)
    reach = 0 if outline is None else 3 if outline.side == "outside" else 1.5
    exact = coverage(tilted_square(size + 30, 20.3, 7, degrees) <= reach)
    result = alpha_on(sprite, size + 30)
    assert np.abs(result - exact)[(exact > 0) & (exact < 1)].mean() < 0.16
    assert np.abs(result - exact).max() < 0.4
    assert np.abs(np.subtract(ndimage.center_of_mass(result), (size + 29) / 2)).max() < 0.25
    assert rgba(sprite.image)[alpha(sprite.image) > 0, :3].min() >= 250
    assert sprite.rect.size == sprite.image.size == sprite.mask.get_size()


@pytest.mark.parametrize("zoom", [0.3, 0.75, 1.5, 3, (2, 0.5)])
def test_filtered_zoom_keeps_the_area_and_leaves_no_dark_fringe(zoom):
    source, sprite = white_square(60), posed(white_square(60), zoom=zoom)
    area = alpha(source).sum() * np.prod(np.broadcast_to(zoom, 2))
    assert alpha(sprite.image).sum() == pytest.approx(area, rel=0.002)
    assert rgba(sprite.image)[alpha(sprite.image) > 0, :3].min() == 255
    assert sprite.art_rect.size == sprite.image.size


@pytest.mark.parametrize("degrees", [0, 30])
@pytest.mark.parametrize("x", range(96, 104))
def test_at_an_eighth_of_its_size_a_thin_line_is_still_there(x, degrees):
    source = smooth_disc(200, 95)
    source.fill("black", (x, 40, 3, 120))
    picture = rgba(posed(source, zoom=1 / 8, rotation=degrees).image)
    middle = len(picture) // 2
    ink = (200 - picture[middle - 4 : middle + 4, middle - 7 : middle + 7, 0]).sum(1) / 200
    assert np.abs(ink * np.cos(np.radians(degrees)) - 3 / 8).max() < 0.06


def test_a_squashed_ring_is_equally_thick_all_round():
    sprite = posed(smooth_disc(40, 20), Outline(thickness=3), zoom=(3, 2))
    assert (sprite.art_zoom, sprite.art_rect.size, sprite.rect.size) == (
        (3, 2),
        (120, 80),
        (132, 92),
    )
    picture = rgba(sprite.image)
    for line in (picture[46], picture[:, 66]):
        assert line[:, 3].min() > 200
        assert (line[:6, :3] == 0).all()
        assert line[8, 0] == 200


def test_art_smooth_overrules_the_rule():
    disc = smooth_disc(20, 8.3)
    crisp = posed(disc, zoom=3, rotation=20, smooth=False).image
    assert same(crisp, pygame.transform.rotate(pygame.transform.scale_by(disc, 3), 20))
    soft = posed(block(20), Outline(thickness=2), rotation=20, smooth=True)
    exact = coverage(tilted_square(50, 10, 0, 20) <= 2)
    assert np.abs(alpha_on(soft, 50) - exact).mean() < 0.01


def test_real_pixel_art_stays_crisp(corpus):
    for name, grid in json.loads((corpus / "grids/grids.json").read_text()).items():
        layout = {key: grid[key] for key in ("margin", "spacing", "colorkey")}
        for frame in SpriteSheet.grid(corpus / "grids" / name, grid["frame"], **layout)[:12]:
            turned = pygame.transform.rotate(pygame.transform.scale_by(frame, 2), 31)
            expected = outlined(turned, Outline(thickness=2, shape="cross"))
            assert same(posed(frame, Outline(), zoom=2, rotation=31).image, expected)


def test_mask_anchor_and_normals_follow_a_squash():
    disc = smooth_disc(32, 16)
    light = PointLight((900, 0), 2000, inner_radius=1900, height=300)
    sprite = posed(disc, zoom=(3, 0.5), anchor=(32, 16), rotation=90)
    assert sprite.rect == (88, 8, 16, 96)
    assert sprite.mask.count() == pytest.approx(np.pi * 48 * 8, rel=0.02)
    sprite.lighting, sprite.art_normals = Lighting("black", [light]), NormalMap.bevel(disc, 10)
    red = rgba(sprite.image)[48, :, 0]
    assert red[-3] > red[8] > red[2]


@pytest.mark.parametrize("source", [smooth_disc(30, 11.3), block(9)], ids=["smooth", "hard"])
def test_a_new_colour_or_thickness_repaints_what_was_measured(source, monkeypatch):
    outlines = [
        Outline(color, thickness, softness=softness, shape="round")
        for color in ("red", (0, 9, 200, 90), Gradient("red", "blue"))
        for thickness in (8, 0.3, 2, 5.5)
        for softness in (0, 4)
    ]
    expected = [outlined(source, outline) for outline in outlines]
    measured = []
    for name in ("from_pixels", "from_crossings"):
        real = getattr(distance, name)
        monkeypatch.setattr(distance, name, lambda *a, real=real: measured.append(a) or real(*a))
    sprite = OutlinedSprite(art=source)
    for outline, fresh in zip(outlines, expected, strict=True):
        sprite.outline = outline
        assert same(sprite.image, fresh)
    assert len(measured) == 1


def test_turning_outlines_once_unless_the_ring_has_a_direction(monkeypatch):
    measured, real = [], distance.from_crossings
    monkeypatch.setattr(distance, "from_crossings", lambda *a: measured.append(a) or real(*a))
    for outline, times in [(Outline(thickness=2), 1), (Outline(thickness=2, offset=(0, 6)), 9)]:
        picture_cache.clear()
        measured.clear()
        sprite = posed(smooth_disc(30, 11.3), outline)
        for degrees in range(10, 190, 20):
            sprite.art_rotation = degrees + 1
            below = ndimage.center_of_mass(alpha_on(sprite, 70))[0] - 34.5
            assert (below > 2) == (outline.offset != (0, 0))
        assert len(measured) == times


@pytest.mark.parametrize("smooth", [None, False])
@pytest.mark.parametrize("source", [smooth_disc(20, 8.3), block(6)], ids=["smooth", "hard"])
def test_sprite_group_and_xray_draw_the_same_ring_at_any_zoom(source, smooth):
    line = Outline("white", 2)
    sprite, member = (posed(source, each, zoom=3, smooth=smooth) for each in (line, None))
    for merge in (False, True):
        layer = block(*sprite.image.size, color=0)
        OutlinedGroup(member, outline=line, merge=merge).draw(layer, offset=(6, 6))
        assert np.array_equal(rgba(layer), rgba(sprite.image))
    xray = XRay(target=member, covers=[plain_sprite(block(200), -50, -50)], outline=line)
    sprite.show_art = False
    assert xray.rect == sprite.rect
    assert np.array_equal(raw(xray.image)[..., 3], raw(sprite.image)[..., 3])
