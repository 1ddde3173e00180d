"""An upright thing's shadow is its silhouette, laid on the ground."""

import itertools
import tracemalloc

import numpy as np
import pygame
import pytest
from pygame import FRect, Rect
from scipy import ndimage

from pygame_outline import (
    Dissolve,
    Lighting,
    Outline,
    PointLight,
    SunLight,
    XRay,
    light_cache,
    picture_cache,
    with_outline,
)
from pygame_outline.lighting.shadows import ray_shadow
from tests.lighting.scenes import flat, light_map, picture_of, placed_sprite
from tests.oracles import silhouette_on_ground
from tests.pictures import alpha, art, block, plain_sprite, raw, smooth_disc

POST = block(4, 20, "white")
AREA = -110, -110, 220, 220


def figure():
    """A crown that leans to the left, on a trunk, with a window through it."""
    image = block(24, 30, 0)
    image.fill("white", (0, 2, 18, 14))
    image.fill("white", (9, 16, 6, 14))
    image.fill(0, (4, 5, 6, 6))
    return image


def post(x=0, y=0):
    """Its feet are at (x, y), and its top is 18 pixels above them."""
    return placed_sprite(POST, x - 2, y - 18, (0, 16, 4, 4))


def ground(lights, walls, area=AREA, zoom=1):
    lighting = Lighting("black", lights, walls=walls, ceiling=None)
    return light_map(lighting, [round(zoom * side) for side in area[2:]], area[:2], zoom)


def assert_same_but_for_the_edge(dark, expected, width=3):
    clear = ndimage.maximum_filter(expected, width) == ndimage.minimum_filter(expected, width)
    assert expected.any()
    assert (dark != expected)[clear].sum() <= 2  # a sliver under a pixel wide may go either way
    assert abs(dark.sum() - expected.sum()) <= 0.15 * expected.sum() + 4


def test_a_small_shadow_by_hand():
    thing = placed_sprite(art("#.. ### .#."), 0, 0, (0, 2, 3, 2))
    assert picture_of(Lighting("black", [SunLight(270)], walls=[thing]), (3, 7)) == (
        "... ... ... .#. ### #.. ..."
    )


@pytest.mark.parametrize("seed", range(60))
def test_it_agrees_with_each_point_laid_down_by_the_formula(seed):
    rng = np.random.default_rng(seed)
    zoom, footprint = rng.choice([1, 1, 2, 1.5]), (8, 25, 8, int(rng.integers(3, 6)))
    if seed % 2:
        light = SunLight(rng.uniform(0, 360), elevation=rng.choice([5, 20, 45, 70, 90]))
    else:
        place = pygame.Vector2(rng.uniform(25, 90), 0).rotate(rng.uniform(0, 360))
        light = flat(round(place), 200, height=rng.choice([0, 20, 50, 400]))
    make = placed_sprite if seed % 3 else plain_sprite
    thing = make(figure(), -12, -27)
    thing.art_footprint = footprint
    feet = FRect(footprint).move(-12, -27)
    expected = silhouette_on_ground(alpha(figure()) > 0, (-12, -27), feet, light, AREA, zoom)
    in_reach = ground([light], [], zoom=zoom) > 0
    dark, expected = (ground([light], [thing], zoom=zoom) == 0) & in_reach, expected & in_reach
    assert_same_but_for_the_edge(dark, expected, 3 if zoom == 1 else 5)


@pytest.mark.parametrize(
    "settings",
    [
        {"art_flip_x": True},
        {"art_flip_y": True},
        {"art_zoom": 2},
        {"art_rotation": 40},
        {"art_effects": Dissolve(0.4, size=9)},
        {"art": [block(24, 30), figure()], "art_index": 1},
    ],
)
def test_it_follows_the_sprite_as_it_is_drawn_and_leaves_the_outline_out(settings):
    thing, sun = placed_sprite(figure(), -12, -27, (8, 25, 8, 4)), SunLight(-60)
    lighting = Lighting("black", [sun], walls=[thing])
    light_map(lighting, AREA[2:], AREA[:2])
    for name, value in settings.items():
        setattr(thing, name, value)
    if thing.art_flip_y:  # which would put its feet on top
        thing.art_footprint = 8, 1, 8, 4
    body, corner = alpha(thing.image) > 0, thing.rect.topleft
    expected = silhouette_on_ground(body, corner, thing._art_state.footprint(), sun, AREA)
    bare = light_map(lighting, AREA[2:], AREA[:2])
    assert_same_but_for_the_edge(bare == 0, expected)
    thing.outline = Outline("red", 1.5)
    assert np.array_equal(light_map(lighting, AREA[2:], AREA[:2]), bare)


@pytest.mark.parametrize("softness", [0, 6])
@pytest.mark.parametrize(("direction", "turns"), [(90, 0), (0, 1), (270, 2), (180, 3)])
def test_it_starts_at_the_feet_with_no_gap_and_no_sliver(direction, turns, softness):
    thing = placed_sprite(block(20, 30), -10, -20, (0, 10, 20, 20))
    sun = SunLight(direction, elevation=10, shadow_softness=softness)
    away_is_up = np.rot90(ground([sun], [thing]), turns)
    assert (away_is_up[110:] == 255).all()
    assert (away_is_up[60:110, 108:112] <= (140 if softness else 0)).all()


@pytest.mark.parametrize("intensity", [1, 3])
@pytest.mark.parametrize("opacity", [255, 102, 0])
def test_it_takes_away_its_own_light_alone_and_once_where_shadows_overlap(opacity, intensity):
    things = [post(), post(0, 4)]
    for thing in things:
        thing.art_opacity = opacity
    lights = [SunLight(90, (200, 0, 0), intensity=intensity), SunLight(270, (0, 100, 0))]
    lighting = Lighting((0, 0, 50), lights, walls=things, ceiling=None)
    lighting.apply(pixel := block(1, color=(85, 255, 255)), (0, -8))
    red = 85 * 200 / 255 * intensity * (1 - opacity / 255)
    assert np.abs(raw(pixel)[0, 0, :3] - (red, 100, 50)).max() <= 1.5


def test_a_plain_sprites_shadow_follows_its_image_alpha_and_footprint():
    thing = plain_sprite(POST.copy(), -2, -18)
    lighting = Lighting("black", [SunLight(90)], walls=[thing], wall_height=0)
    for change, level in [
        (lambda: None, 255),
        (lambda: setattr(thing, "art_footprint", Rect(0, 16, 4, 4)), 0),
        (lambda: thing.art_footprint.move_ip(0, -14), 255),
        (lambda: thing.art_footprint.move_ip(0, 14), 0),
        (lambda: thing.image.set_alpha(55), 200),
        (lambda: thing.image.fill(0, (0, 0, 4, 12)), 255),
    ]:
        change()
        assert light_map(lighting, (1, 1), (0, -10))[0, 0] == level


def test_it_falls_on_flat_sprites_and_blits_and_short_upright_ones_but_not_in_light_at():
    lighting = Lighting("black", [SunLight(90)], walls=[post(2, 20)])
    lying, standing = (
        placed_sprite(block(2, color="white"), 1, 8, footprint, lighting=lighting)
        for footprint in (None, (0, 0, 2, 2))
    )
    for _ in range(2):
        assert (lying.image.get_at((0, 0)).r, standing.image.get_at((0, 0)).r) == (0, 0)
        assert light_map(lighting)[8, 1] == 0
        lying.art_rect.y += 1
    assert with_outline(lying.art, (1, 8), None, lighting=lighting)[0].get_at((0, 0)).r == 0
    assert lighting.light_at((1, 8)) == (1, 1, 1)


@pytest.mark.parametrize("zoom", [1, 2])
@pytest.mark.parametrize(
    "light", [SunLight(-20, elevation=12, shadow_softness=3), flat((-90, -40), 900, height=9)]
)
def test_any_view_has_the_same_shadows_even_from_things_that_are_out_of_it(light, zoom):
    things = [placed_sprite(block(30, 200), x, -190, (5, 190, 20, 10)) for x in (0, 70)]
    whole = ground([light], things, (0, 0, 600, 300), zoom)
    assert (whole[:, 150 * zoom :] == 0).any()
    for x, y in (130, 40), (270, 90), (480, 170):
        part = ground([light], things, (x, y, 60, 60), zoom)
        assert np.array_equal(part, whole[y * zoom :, x * zoom :][: 60 * zoom, : 60 * zoom])


@pytest.mark.parametrize("softness", [4, 10])
def test_softness_is_the_width_of_the_fade(softness):
    wall = placed_sprite(block(60, 60), -30, -58, (0, 56, 60, 4))
    row = ground([SunLight(90, shadow_softness=softness)], [wall])[80, 110:]
    assert (np.diff(row) >= 0).all()
    assert ((row > 0) & (row < 255)).sum() == softness


@pytest.mark.parametrize(("top", "level"), [(255, 0), (102, 153)])
def test_smooth_or_faint_art_casts_its_body_as_darkly_as_it_is_opaque(top, level):
    for make in placed_sprite, plain_sprite:
        thing = make(smooth_disc(30, 14, top), -15, -28)
        thing.art_footprint = 8, 28, 14, 4
        shown = ground([SunLight(270)], [thing])
        assert np.unique(shown).tolist() == [level, 255]
        assert (shown == level).sum() == pytest.approx(np.pi * 14**2, rel=0.02)


def test_a_thing_casts_none_from_a_lamp_that_it_carries_or_once_it_is_killed():
    thing = post()
    assert ground([flat((1, 1))], [thing]).all()
    assert ground([flat((9, 9), shadows=False)], [thing]).all()
    assert not ground([flat((9, 9))], [thing]).all()
    thing.kill()
    assert ground([flat((9, 9))], [thing]).all()


def test_a_moving_thing_casts_no_rays_again(monkeypatch):
    casts, real = [], ray_shadow.hits_of
    monkeypatch.setattr(ray_shadow, "hits_of", lambda *a: casts.append(len(a[0])) or real(*a))
    walker = post(20, 20)
    lighting = Lighting("black", [flat((5, 5))], walls=[walker, Rect(50, 0, 4, 9)])
    for _ in range(5):
        walker.art_rect.x += 1
        light_map(lighting)
    assert casts == [4]


@pytest.mark.parametrize(
    "footprint", [(-16_000, -16_000, 16_384, 16_384), (2, 18, 0, 0), (0, 0, 0, 16_384)]
)
@pytest.mark.parametrize(("art_zoom", "zoom"), [(1, 1), (60, 1), (1, 900)])
def test_extreme_footprints_and_zooms_end_and_draw(footprint, art_zoom, zoom):
    lighting = Lighting("black", [SunLight(30, elevation=0), PointLight((40, 40), 1e6)])
    thing = placed_sprite(POST, 0, 0, footprint, lighting=lighting)
    thing.art_zoom, lighting.walls = art_zoom, [thing, Rect(30, 30, 2, 2)]
    assert light_map(lighting, zoom=zoom).shape == (60, 80)
    assert thing.image.size == (4 * art_zoom, 20 * art_zoom)


def test_a_footprint_past_the_limit_is_refused():
    huge = 0, 0, 1e9, 1e9
    thing = plain_sprite(POST)
    thing.art_footprint = huge
    for refused in (
        lambda: placed_sprite(POST, 0, 0, huge),
        lambda: with_outline(POST, (0, 0), footprint=huge),
        lambda: Lighting("black", walls=[thing]),
    ):
        with pytest.raises(ValueError, match=r"footprint must be from -16,384 to 16,384"):
            refused()


def test_a_wide_thing_shades_a_view_that_is_far_to_one_side_of_its_feet():
    fence = placed_sprite(block(400, 20), -200, -18, (190, 16, 20, 4))
    assert not ground([SunLight(90)], [fence], (150, -15, 10, 10)).any()


def test_a_house_blocks_a_lantern_from_every_side():
    house = placed_sprite(block(60, 70), -30, -62, (0, 54, 60, 16), art_solid=True)
    for turn in range(0, 360, 15):
        lamp = round(pygame.Vector2(0, 45 if turn else 25).rotate(turn))
        level = ground([flat(lamp, 150)], [house])
        behind = [round(-lamp.normalize() * distance) for distance in range(33, 108)]
        assert not any(level[int(at.y) + 110, int(at.x) + 110] for at in behind), turn
    assert not ground([flat((0, 25), 150)], [house])[:102, 80:140].any()


@pytest.mark.parametrize("depth", [2, 4, 16])
@pytest.mark.parametrize("lamp_height", [10, 24, 50])
def test_a_row_of_fence_tiles_has_one_shadow(lamp_height, depth):
    tiles = [
        placed_sprite(block(16, 16 + depth // 2), x, -16, (0, 16 - depth // 2, 16, depth))
        for x in range(-48, 48, 16)
    ]
    for x, y in itertools.product(range(-40, 41, 4), (14, 25, -30)):
        dark = ground([flat((x, y), 400, height=lamp_height)], tiles) == 0
        # Past the footprints, and short of the tip, the shadow is one unbroken run.
        tip = min(abs(y) * 16 / max(lamp_height - 16, 1), 0.75 * abs(y) * (abs(y) - depth / 2), 100)
        for behind in range(depth // 2 + 1, int(0.6 * tip)):
            row = np.flatnonzero(dark[110 - behind if y > 0 else 110 + behind])
            assert len(row) == row[-1] - row[0] + 1 >= 90, (x, y, behind)


@pytest.mark.parametrize(("lamp_height", "tip"), [(54, 20), (36, 40), (1e6, 4.5), (18, 110)])
def test_the_tip_is_where_a_real_one_would_be(lamp_height, tip):
    """The post is 18 high and 40 from the lamp, so its shadow is 40 * 18 / (H - 18) long."""
    column = ground([flat((0, 40), height=lamp_height)], [post()])[:, 110]
    assert (column == 0).sum() == pytest.approx(tip, abs=0.5)


def length_of_shadow(lamp, height=18):
    thing = placed_sprite(block(4, height + 2), -2, -height, (0, height - 2, 4, 4))
    level = ground([lamp], [thing], (0, -400, 1, 400))
    return np.count_nonzero((level == 0) & (ground([lamp], [], (0, -400, 1, 400)) > 0))


def test_no_small_change_makes_a_shadow_jump():
    by_radius = [length_of_shadow(flat((0, 40), each, height=20)) for each in range(90, 140)]
    by_place = [length_of_shadow(flat((0, y), 150)) for y in range(8, 100)]
    by_height = [length_of_shadow(flat((0, 40), 120), each) for each in range(10, 70)]
    assert [np.abs(np.diff(each)).max() for each in (by_radius, by_place)] == [1, 1]
    assert np.abs(np.diff(by_height)).max() <= 7  # 40 * 33 / 17 - 40 * 32 / 18
    assert by_height[-1] == 80


@pytest.mark.parametrize("on_posts", [False, True])
def test_a_rail_one_pixel_thick_keeps_its_shadow(on_posts):
    image = block(96, 12 if on_posts else 1, 0)
    image.fill("white", (0, 0, 96, 1))
    rail = placed_sprite(image, -48, 0, (0, image.height - 1, 96, 1))
    lights = [SunLight(way, elevation=up) for way in (90, 250) for up in range(20, 91, 2)]
    lights += [flat((0, 40), height=height) for height in range(30, 400, 23)]
    for light in lights:
        assert (ground([light], [rail]) == 0).any(0).sum() >= 95, light


def test_a_lamp_beside_a_very_wide_thing_takes_no_time_or_memory():
    wall = placed_sprite(block(4000, 60), -2000, -58, (0, 56, 4000, 4))
    tracemalloc.start()
    level = ground([flat((0, 4), 1e6)], [wall])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert not level[109].any()  # so close a lamp casts a short shadow
    assert level[110:].all()
    assert peak < 50e6


def worst_step(size, base, lamp_height, heading, aside=0):
    """The most that one pixel of a walk over a lamp changes, as a share of the lamp's light."""
    lighting = Lighting("black", [PointLight((0, 0), 160, height=lamp_height)])
    screen = pygame.Surface((320, 320))

    def total():
        screen.fill("white")
        lighting.apply(screen, (-160, -160))
        return int(pygame.surfarray.array_red(screen).sum())

    whole, totals = total(), []
    footprint = Rect((0, 0), base).move_to(midbottom=(size[0] // 2, size[1]))
    lighting.walls = [foe := placed_sprite(block(*size), 0, 0, footprint)]
    for step in range(-max(base) - 12, max(base) + 12):
        feet = pygame.Vector2(step, aside).rotate(heading)
        foe.art_rect.topleft = feet - footprint.center
        totals.append(total())
    assert min(totals) < whole
    return np.abs(np.diff(totals)).max() / whole


@pytest.mark.parametrize("heading", [0, 90])
@pytest.mark.parametrize(
    ("size", "base"),
    [(64, (32, 8)), (64, (47, 47)), (64, (64, 11)), (64, (11, 64)), (64, (4, 20)), (8, (64, 4))],
)
def test_a_foe_that_walks_over_a_lantern_makes_no_flash(size, base, heading):
    assert worst_step((64, size), base, 10, heading) < 0.05


@pytest.mark.parametrize("seed", range(20))
def test_nor_does_any_other_thing_that_is_not_solid(seed):
    rng = np.random.default_rng(seed)
    size = [int(rng.choice([64, rng.integers(8, 65)])) for _ in "wh"]
    base = [int(rng.integers(2, min(side, 47) + 1)) for side in size]
    heading, aside = 90 * int(rng.integers(4)), int(rng.integers(-8, 9))
    assert worst_step(size, base, rng.choice([0, 24, 50, 300]), heading, aside) < 0.05


@pytest.mark.parametrize(("distance", "length"), [(4, 15), (10, 15), (20, 40), (30, 90)])
def test_a_shadow_shrinks_as_its_lamp_comes_near(distance, length):
    """The thing is 60 high, so its shadow is 6 * d * d / 60 long, but at least a quarter of 60."""
    assert length_of_shadow(flat((0, distance), height=5), 60) == pytest.approx(length, abs=0.5)


@pytest.mark.parametrize("softness", [0, 3])
@pytest.mark.parametrize("seed", range(6))
def test_a_crowd_of_many_opacities_has_the_darkest_of_their_shadows(seed, softness):
    rng = np.random.default_rng(seed)
    crowd = [placed_sprite(figure(), *rng.integers(-70, 50, 2), (8, 25, 8, 4)) for _ in range(25)]
    for each in crowd:
        each.art_opacity = rng.choice([255, 90, rng.integers(1, 255)])
    lamp = flat((0, 80), height=rng.choice([20, 60]))
    hard = np.min([ground([lamp], [each]) for each in crowd], axis=0)
    assert len(np.unique(hard)) > 5
    lamp.shadow_softness = softness
    shown = ground([lamp], crowd)
    if softness:  # which changes nothing away from an edge
        is_even = ndimage.maximum_filter(hard, 7) == ndimage.minimum_filter(hard, 7)
        assert np.abs(shown - hard)[3:-3, 3:-3][is_even[3:-3, 3:-3]].max() <= 1
    else:
        assert np.abs(shown - hard).max() <= 1


def test_an_xray_is_never_a_wall():
    hero, tree = post(), placed_sprite(block(30, 40), -15, -30, (12, 36, 6, 4))
    group = pygame.sprite.Group(hero, tree)
    without = ground([flat((0, 0))], group)
    xray = XRay(group, target=hero, covers=[tree], fill="white")
    assert alpha(xray.image).any()
    for walls in group, [hero, tree, xray]:
        assert np.array_equal(ground([flat((0, 0))], walls), without)


@pytest.mark.parametrize("light", [SunLight(40), flat((0, 300))], ids=["sun", "lamp"])
def test_a_swaying_thing_leaves_nothing_outside_the_caches(light):
    tree = placed_sprite(block(176, 224), 0, 0, (80, 220, 16, 4), anchor="midbottom")
    lighting = Lighting("black", [light], walls=[tree])
    light_cache.budget = picture_cache.budget = 2_000_000
    tracemalloc.start()
    for step in range(200):
        tree.art_rotation = step / 40
        light_map(lighting)
    full = tracemalloc.get_traced_memory()[0]
    light_cache.clear()
    picture_cache.clear()
    cleared = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert full < 5_500_000
    assert cleared < 1_000_000


@pytest.mark.parametrize(("width", "length"), [(48, 68), (64, 51), (200, 51)])
def test_near_a_lamp_a_wide_things_shadow_is_shorter_up_to_a_width_of_64(width, length):
    """The lamp is 17 from the feet and 16 from the footprint: 17 * 12 * 16 / width."""
    fence = placed_sprite(block(width, 17), -width // 2, -16, (0, 15, width, 2))
    level = ground([flat((0, 17), 400, height=10)], [fence])
    assert np.count_nonzero(level[:, 110] == 0) == length
