"""Smooth art zoomed and turned, and pixel art left crisp."""

import json
import random
import tracemalloc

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
    styles,
)
from pygame_outline.outlines import distance
from tests.oracles import coverage, tilted_square
from tests.pictures import (
    alpha,
    block,
    image_size_for,
    plain_sprite,
    raw,
    rgba,
    same,
    smooth_disc,
    with_alpha,
)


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
    assert sprite.art_rect.inflate(4, 4).contains(sprite.rect)


@pytest.mark.parametrize("degrees", [0, 30])
@pytest.mark.parametrize("x", range(96, 104))
def test_at_an_eighth_of_its_size_a_thin_line_is_still_there(x, degrees):
    source = smooth_disc(200, 95)
    source.fill("black", (x, 40, 3, 120))
    picture = rgba(posed(source, zoom=1 / 8, rotation=degrees).image)
    middle = len(picture) // 2
    ink = (200 - picture[middle - 4 : middle + 4, middle - 7 : middle + 7, 0]).sum(1) / 200
    assert np.abs(ink * np.cos(np.radians(degrees)) - 3 / 8).max() < 0.06


def thickness_along(line):
    """Of a black ring round the test's orange art, at both ends of a line of pixels."""
    return (line[:, 3] / 255 * (1 - line[:, 0] / 200)).sum() / 2


@pytest.mark.parametrize("zoom", [0.4, 0.5, 0.77, 1.1, 1.2, 1.5, 2, 3.3, (3, 2), (0.3, 1), (1, 6)])
@pytest.mark.parametrize("units", ["art", "screen"])
def test_a_ring_in_art_units_stretches_and_one_in_screen_units_stays_even(units, zoom):
    source = smooth_disc(80, 38.5)
    picture = rgba(posed(source, Outline(thickness=3, units=units), zoom=zoom).image)
    across, down = picture[len(picture) // 2], picture[:, picture.shape[1] // 2]
    expected = tuple(3.0 * np.broadcast_to(zoom if units == "art" else 1, 2))
    measured = thickness_along(across), thickness_along(down)
    # Enlarging blurs the edge of the art, and the ring shows through that blur.
    assert measured == pytest.approx(expected, abs=0.17 + 0.03 * np.max(zoom), rel=0.05)


@pytest.mark.parametrize("zoom", [0.1, 0.3, 0.55, 0.9])
def test_a_ring_shrinks_no_further_than_one_pixel(zoom):
    picture = rgba(posed(smooth_disc(200, 98.5), Outline(), zoom=zoom).image)
    assert thickness_along(picture[len(picture) // 2]) == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize("source", [smooth_disc(60, 29.5), block(60)], ids=["smooth", "hard"])
def test_a_card_in_mid_flip_keeps_the_glow_at_its_ends(source):
    picture = alpha(posed(source, Outline("gold", 12, softness=12), zoom=(0.12, 1)).image)
    assert (picture.max(1) > 0).sum() >= 60 + 2 * 11


@pytest.mark.parametrize("side", ["outside", "inside", "center"])
@pytest.mark.parametrize("zoom", [0.3, 0.7, 1.4, 2.5, (1.4, 3)])
def test_pixel_art_keeps_a_hard_ring_at_any_zoom(zoom, side):
    sprite = posed(block(20), Outline("white", 2, side=side, gap=1), zoom=zoom, rotation=20)
    colors = {tuple(pixel) for pixel in rgba(sprite.image).reshape(-1, 4).tolist()}
    assert colors == {(0, 0, 0, 0), (200, 100, 50, 255), (255, 255, 255, 255)}


def center_of(sprite):
    y, x = ndimage.center_of_mass(alpha(sprite.image))
    return np.array([sprite.rect.x + x + 0.5, sprite.rect.y + y + 0.5])


@pytest.mark.parametrize("kind", [pygame.Rect, pygame.FRect])
@pytest.mark.parametrize("anchor", ["center", "midbottom"])
@pytest.mark.parametrize("size", [60, 61])
def test_a_slow_zoom_keeps_the_anchor_still(size, anchor, kind):
    sprite = posed(smooth_disc(size, 27.3), Outline(thickness=2), anchor=anchor)
    sprite.art_rect = kind(200, 200, size, size)
    below_center = size / 2 * (anchor == "midbottom")
    anchors = []
    for percent in range(40, 210):
        sprite.art_zoom = percent / 100
        anchors.append(center_of(sprite) + np.array([0, below_center * percent / 100]))
    assert np.abs(anchors - (200 + size / 2 + np.array([0, below_center]))).max() < 0.35
    assert np.abs(np.diff(anchors, axis=0)).max() < 0.3


@pytest.mark.parametrize("size", [16, 17])
def test_turning_pixel_art_strays_no_further_than_a_recentred_rotate(size):
    source = block(size, color=0)
    source.fill("red", (2, 2, size - 4, size - 4))
    sprite = posed(source, Outline())
    for degrees in range(360):
        sprite.art_rotation = degrees
        plain = plain_sprite(pygame.transform.rotate(source, degrees))
        plain.rect = plain.image.get_rect(center=source.get_rect().center)
        ours, theirs = (np.hypot(*(center_of(each) - size / 2)) for each in (sprite, plain))
        assert ours <= theirs + 1e-9


@pytest.mark.parametrize("zoom", [1, 0.8, 1.7])
@pytest.mark.parametrize("degrees", [3, 45, 100, 180, 301])
def test_a_drop_shadow_keeps_its_direction_on_screen(degrees, zoom):
    shadow = Outline("black", 2, softness=2, offset=(5, 8))
    sprite = posed(smooth_disc(40, 17.3), shadow, rotation=degrees, zoom=zoom)
    sprite.show_art, sprite.art_rect.center = False, (100, 100)
    assert center_of(sprite) - 100 == pytest.approx((5 * zoom, 8 * zoom), abs=0.35)


def test_only_a_small_sprite_turns_by_whole_degrees():
    for size, is_rounded in [(48, True), (120, False)]:
        source = white_square(size)
        first, second = (posed(source, rotation=each).image for each in (30, 30.4))
        assert same(first, second) == is_rounded


def test_a_glow_on_turning_pixel_art_is_drawn_once_and_its_mask_fits(monkeypatch):
    measured, real = [], distance.from_pixels
    monkeypatch.setattr(distance, "from_pixels", lambda *a: measured.append(a) or real(*a))
    sprite = posed(block(7, 4), Outline("cyan", 5, softness=5))
    for degrees in range(7, 360, 31):
        sprite.art_rotation = degrees
        is_art = (rgba(sprite.image) == (200, 100, 50, 255)).all(2)
        assert np.array_equal(alpha(sprite.mask.to_surface(unsetcolor=0)) > 0, is_art)
    assert len(measured) == 1


def test_art_smooth_overrules_the_rule():
    disc = smooth_disc(20, 8.3)
    crisp = posed(disc, zoom=3, rotation=20, smooth=False).image
    assert same(crisp, pygame.transform.rotate(pygame.transform.scale_by(disc, 3), 20))
    soft = posed(block(20), Outline(thickness=2), rotation=20, smooth=True)
    exact = coverage(tilted_square(50, 10, 0, 20) <= 2)
    assert np.abs(alpha_on(soft, 50) - exact).mean() < 0.01


def assert_is_turned(picture, source, degrees):
    """Each pixel is exactly one of the source's, from within a pixel of where it should be."""
    y, x = np.indices(picture.size[::-1]) + 0.5
    turn = np.exp(1j * np.radians(degrees))
    at = (x + 1j * y - complex(*picture.size) / 2) * turn + complex(*source.size) / 2
    shown, roomy, is_found = rgba(picture), np.pad(rgba(source), ((400,), (400,), (0,))), False
    for dx, dy in np.ndindex(3, 3):
        near = roomy[(at.imag + 399 + dy).astype(int), (at.real + 399 + dx).astype(int)]
        is_found |= (near == shown).all(2)
    assert is_found.all()


def test_real_pixel_art_stays_crisp(corpus):
    for name, grid in json.loads((corpus / "grids/grids.json").read_text()).items():
        layout = {key: grid[key] for key in ("margin", "spacing", "colorkey")}
        for frame in SpriteSheet.grid(corpus / "grids" / name, grid["frame"], **layout)[:12]:
            large = pygame.transform.scale_by(outlined(frame), 2)
            assert_is_turned(posed(frame, Outline(), zoom=2, rotation=31).image, large, 31)
            thin = outlined(pygame.transform.rotate(frame, 31), Outline(shape="cross"))
            assert same(posed(frame, Outline(), rotation=31).image, thin)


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
    shadow, top = Outline(thickness=2, offset=(0, 6)), Outline(edges="top")
    for outline, times in [(Outline(thickness=2), 1), (shadow, 1), (top, 9)]:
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


@pytest.mark.parametrize("seed", range(20))
def test_any_zoom_and_angle_draw_a_picture_that_fits_its_rect(seed):
    rng = random.Random(seed)
    zooms = [0, 1e-300, 6e-17, 1e-8, 1e-3, 0.1, 0.5, 1, 1 + 1e-12, 1.16, 3, 17.3]
    outlines = [None, Outline(), styles.STICKER, styles.GLOW, styles.SELECTION]
    source = rng.choice([smooth_disc(9, 4.2), block(1), block(0, 3), block(12, 1)])
    sprite = posed(source, rng.choice(outlines), smooth=True)
    for _ in range(25):
        sprite.art_zoom = rng.choice([rng.choice(zooms), (rng.choice(zooms), -rng.choice(zooms))])
        sprite.art_rotation = rng.choice([0, 1e-9, -1e-20, 90, 33.3, 1e12])
        sprite.art_anchor = rng.choice([None, "topleft", (0.3, 0.2), (-500, 9000)])
        assert sprite.image.size == image_size_for(sprite.rect)
        assert sprite.rect.size == sprite.mask.get_size()
        assert max(sprite.rect.size) < 700


def test_the_least_turn_starts_filtering_and_its_end_stops_it():
    sprite = posed(block(6), Outline(thickness=2), smooth=True)
    for degrees, is_round in [(0, False), (0.3, True), (0, False)]:
        sprite.art_rotation = degrees
        assert (alpha(sprite.image)[1, 1] > 0) == is_round


def test_a_rect_that_is_assigned_under_zoom_holds_the_centre_in_whole_pixels():
    sprite = posed(smooth_disc(21, 9.3), zoom=1.15)  # 24 pixels
    assert center_of(sprite) == pytest.approx(11.5, abs=0.2)  # 1.5 is truncated, as by a blit
    sprite.art_rect = pygame.Rect(0, 0, 24, 24)
    assert center_of(sprite) == pytest.approx(12.5, abs=0.2)  # the middle of pixel 12


@pytest.mark.parametrize("degrees", [0, 30, 133])
@pytest.mark.parametrize("corner", [(0, 0), (20, 20), (3, 31), (40, 9)])
def test_art_with_wide_clear_margins_lands_where_the_geometry_puts_it(corner, degrees):
    source = block(60, 61, color=0)
    source.blit(smooth_disc(20, 8.3), corner)
    sprite = posed(source, Outline(), zoom=1.1, rotation=degrees)
    sprite.art_rect.center = 100, 100.5
    disc_from_center = pygame.Vector2(corner) - (20, 20.5)
    arm = disc_from_center.rotate(-degrees) * 1.1
    assert center_of(sprite) - (100, 100.5) == pytest.approx(tuple(arm), abs=0.3)
    assert alpha(sprite.image).sum() / 255 == pytest.approx(np.pi * (9.3 * 1.1) ** 2, rel=0.03)


@pytest.mark.parametrize("zoom", [1.1, 0.7, (1.3, 0.7)])
@pytest.mark.parametrize("anchor", ["center", "midbottom"])
@pytest.mark.parametrize("outline", [None, Outline("white", 2)])
def test_a_full_flash_on_turned_smooth_art_leaves_no_fringe_of_the_art(outline, anchor, zoom):
    settings = {"zoom": zoom, "anchor": anchor, "rotation": 33}
    plain = posed(smooth_disc(30, 13.3), outline, **settings)
    flashed = posed(smooth_disc(30, 13.3), outline, flash="white", **settings)
    assert np.array_equal(alpha(flashed.image), alpha(plain.image))
    assert rgba(flashed.image)[alpha(flashed.image) > 0, :3].min() >= 250


@pytest.mark.parametrize("zoom", [0.54, 0.8, 1.07])
def test_where_a_ring_meets_tinted_art_at_the_edge_their_colours_do_not_add_up(zoom):
    outline = Outline((255, 0, 0), 2, edges="top")
    image = posed(block(40, color="white"), outline, smooth=True, zoom=zoom, tint=(0, 255, 0)).image
    red, green, _ = rgba(image)[alpha(image) > 0, :3].astype(int).T
    assert np.abs(red + green - 255).max() <= 4


@pytest.mark.parametrize("degrees", [0, 30, 89, 90, 180, 270])
@pytest.mark.parametrize("size", [30, 31])
def test_rotozoom_cuts_off_no_side_that_it_would_draw_with_more_room(size, degrees, monkeypatch):
    def alphas():
        picture_cache.clear()
        zooms = np.arange(51, 116) / 100
        sprites = [posed(block(size), smooth=True, rotation=degrees, zoom=each) for each in zooms]
        return np.concatenate([alpha(each.image).ravel() for each in sprites]).astype(int)

    def with_room(surface, *motion, real=pygame.transform.rotozoom):
        roomy = block(surface.width + 12, surface.height + 12, color=0)
        roomy.blit(surface, (6, 6))
        return real(roomy, *motion)

    tight = alphas()
    monkeypatch.setattr(pygame.transform, "rotozoom", with_room)
    assert np.abs(tight - alphas()).max() <= 2


@pytest.mark.parametrize("degrees", [30, 45, 200])
@pytest.mark.parametrize(
    "outline",
    [Outline("white"), Outline("white", corners=True), [Outline("white"), Outline("red", 2)]],
)
def test_a_thick_ring_turns_with_pixel_art(outline, degrees):
    large = pygame.transform.scale_by(outlined(block(12, 8), outline), 5)
    sprite = posed(block(12, 8), outline, zoom=5, rotation=degrees)
    assert_is_turned(sprite.image, large, degrees)


@pytest.mark.parametrize("degrees", [30, 45, 200])
def test_a_drop_shadow_keeps_its_direction_while_a_thick_ring_turns(degrees):
    stack = [Outline("white"), Outline("blue", 0, offset=(14, 0))]
    picture = rgba(posed(block(6), stack, zoom=5, rotation=degrees).image)
    ring, shadow = (np.argwhere((picture == pygame.Color(c)).all(2)) for c in ("white", "blue"))
    assert len(ring) == pytest.approx(4 * 30 * 5, rel=0.03)
    assert shadow.mean(0) - ring.mean(0) == pytest.approx((0, 70), abs=1)


@pytest.mark.parametrize("degrees", [0, 30])
@pytest.mark.parametrize("anchor", ["center", "midbottom", (2, 3)])
@pytest.mark.parametrize("outline", [Outline("white"), Outline("white", 20, units="screen")])
def test_smooth_art_at_a_huge_zoom_is_in_place_with_a_ring_of_the_right_width(
    outline, anchor, degrees
):
    sprite = posed(smooth_disc(16, 6.3), outline, zoom=40, rotation=degrees, anchor=anchor)
    pivot = {"center": (8, 8), "midbottom": (8, 16)}.get(anchor, anchor)
    in_world = sprite.art_rect.topleft + 40 * pygame.Vector2(pivot)
    centre = in_world + 40 * (pygame.Vector2(8) - pivot).rotate(-degrees)
    shown = np.argwhere(alpha(sprite.image) > 127)
    assert shown.mean(0)[::-1] + 0.5 + sprite.rect.topleft == pytest.approx(tuple(centre), abs=1.5)
    ring = 40 if outline.units == "art" else 20
    assert np.sqrt(len(shown) / np.pi) == pytest.approx(40 * 6.3 + ring, abs=2)
    assert np.sqrt(sprite.mask.count() / np.pi) == pytest.approx(40 * 6.3, abs=2)


@pytest.mark.parametrize("outline", [Outline(), Outline(corners=True), Outline(edges="top")])
def test_at_a_huge_zoom_memory_follows_the_size_of_the_result(outline):
    sprite = posed(smooth_disc(32, 14.3), outline, zoom=70, rotation=30)
    tracemalloc.start()
    width, height = sprite.image.size
    peak = tracemalloc.get_traced_memory()[1]  # of arrays alone
    tracemalloc.stop()
    assert peak < 4 * width * height / 2
