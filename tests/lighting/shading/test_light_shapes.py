"""Area lights, image lights, bands and dither, each against a rule that is written out here."""

import copy
import gc
import itertools
import math
import pickle
import random
import tracemalloc

import numpy as np
import pygame
import pytest
from pygame import FRect, Rect, Vector2

from pygame_outline import (
    AreaLight,
    ImageLight,
    Lighting,
    NormalMap,
    OutlinedGroup,
    PointLight,
    SpotLight,
    light_cache,
    with_outline,
)
from tests.lighting.scenes import flat, light_map, picture_of, placed_sprite
from tests.oracles import light_on
from tests.pickles.saved_game import dumps
from tests.pictures import art, block, drawn, plain_sprite, raw, surface_of


def alone(light, *view, **settings):
    return light_map(Lighting("black", [light], **settings), *view)


def centres(size, topleft=(0, 0), zoom=1):
    y, x = np.indices(size[::-1]) + 0.5
    return x / zoom + topleft[0], y / zoom + topleft[1]


def area_strength(points, fade, falloff, x, y):
    """The distance from the nearest side, and a winding number for what is inside."""
    distance, winding = np.full(np.shape(x), np.inf), 0
    for (x0, y0), (x1, y1) in zip(points, [*points[1:], points[0]], strict=True):
        dx, dy = x1 - x0, y1 - y0
        t = np.clip(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy), 0, 1)
        distance = np.minimum(distance, np.hypot(x - x0 - t * dx, y - y0 - t * dy))
        is_left = dx * (y - y0) - dy * (x - x0) > 0
        winding += 1 * ((y0 <= y) & (y < y1) & is_left) - 1 * ((y1 <= y) & (y < y0) & ~is_left)
    b = 0.25 + falloff / 2
    outside = np.clip(1 - distance / max(fade, 1e-9), 0, 1) ** (math.log(1 - b) / math.log(b))
    return np.where(winding != 0, 1, outside)


def random_area(rng):
    spread = rng.choice([100, 700, 30_000])
    count = rng.choice([2, 3, 4, 7])
    points = [(rng.uniform(-spread, spread), rng.uniform(-spread, spread)) for _ in range(count)]
    points[0] = rng.uniform(-100, 100), rng.uniform(-100, 100)
    return points, rng.choice([0, 5, 40, 400]), rng.choice([0.3, 0.5, 0.9])


@pytest.mark.parametrize("seed", range(30))
def test_an_area_fades_with_the_distance_from_any_shape(seed):
    points, fade, falloff = random_area(rng := random.Random(seed))
    view = (400, 330), (-200, -160), rng.choice([1, 1, 0.5, 2])
    shown = alone(AreaLight(points, fade=fade, falloff=falloff), *view)
    expected = 255 * area_strength(points, fade, falloff, *centres(*view))
    assert np.abs(shown - expected).max() <= 1


@pytest.mark.parametrize("seed", range(15))
def test_an_upright_thing_gets_the_area_light_at_its_feet(seed):
    points, fade, falloff = random_area(rng := random.Random(seed))
    lighting = Lighting("black", [AreaLight(points, fade=fade, falloff=falloff, bands=2)])
    for _ in range(30):
        x, y = rng.randrange(-400, 400), rng.randrange(-400, 400)
        tree = placed_sprite(block(4, 30, "white"), x - 2, y - 29, (0, 28, 4, 2), lighting=lighting)
        expected = 255 * area_strength(points, fade, falloff, np.array(x), np.array(y))
        assert np.abs(raw(tree.image)[..., 0] - expected).max() <= 1


@pytest.mark.parametrize(
    "shape",
    [
        Rect(1, 1, 3, 2), FRect(1, 1, 3, 2), (1, 1, 3, 2), [4, 3, -3, -2],
        ((1, 1), (1, 3), (4, 3), (4, 1)), np.array([(1, 1), (4, 1), (4, 3), (1, 3), (1, 1)]),
    ],
)  # fmt: skip
def test_a_rect_can_be_given_in_any_form(shape):
    assert picture_of(Lighting("black", [AreaLight(shape, fade=0)]), (5, 4)) == (
        "##### #...# #...# #####"
    )


def test_a_line_by_hand():
    laser = AreaLight(iter([(2, 5), (60, 5)]), fade=4)
    assert alone(laser)[:10, 30].tolist() == [0, 32, 96, 159, 223, 223, 159, 96, 32, 0]


def test_no_wall_stops_an_area_and_a_normal_map_is_lit_as_the_ground():
    house = placed_sprite(block(60, 50), 10, 0, (0, 30, 60, 20))
    light = AreaLight((0, 0, 9, 60), fade=90)
    lighting = Lighting("black", [light], walls=[Rect(20, 0, 4, 60), house], wall_depth=1)
    assert np.array_equal(light_map(lighting), alone(light))
    for footprint in None, (0, 0, 4, 4):
        sprite = placed_sprite(block(4, color="white"), 40, 9, footprint, lighting=lighting)
        plain = raw(sprite.image)
        sprite.art_normals = NormalMap(sprite.art, block(4, color=(255, 128, 128)))
        assert np.abs(raw(sprite.image) - plain).max() <= 1 < plain[..., 0].min()


@pytest.mark.parametrize("slope", [0, 1])
def test_a_large_world_of_daylight_takes_the_memory_of_a_small_one(slope):
    def bytes_after_a_walk(side):
        light_cache.clear()
        hill = [
            (0, 300),
            (900, 300 + slope * 90),
            (900, 300),
            (side, 300),
            (side, -side),
            (0, -side),
        ]
        lighting = Lighting("black", [AreaLight(hill)])
        for x in range(0, side - 640, 500):
            lighting.apply(block(640, 600), (x, -200))
        return light_cache.bytes

    assert bytes_after_a_walk(20_000) < 1.1 * bytes_after_a_walk(3000)


@pytest.mark.parametrize("zoom", [0.001, 1, 1000])
def test_the_largest_lights_end_and_draw(zoom):
    vast = AreaLight((-1e9, -1e9, 1e9, 1e9), fade=16_384)
    vaster = AreaLight([(-1e9, -1e9), (1e9, -1e9), (0, 1e9)])
    for light in vast, vaster, ImageLight((0, 0), block(64, color="white"), zoom=16_384):
        assert alone(light, (80, 60), (-80 / zoom, -60 / zoom), zoom).min() == 255


def picture_strength(pixels, light, x, y):
    """Each point is turned back by pygame's own vectors, and looked up in the picture."""
    height, width, _ = pixels.shape
    strengths = np.zeros(x.shape)
    for at in np.ndindex(x.shape):
        point = (Vector2(x[at], y[at]) - light.position).rotate(light.direction) / light.zoom
        column, row = math.floor(point.x + width / 2), math.floor(point.y + height / 2)
        if 0 <= column < width and 0 <= row < height:
            strengths[at] = pixels[row, column, :3].max() * pixels[row, column, 3] / 255**2
    return strengths


@pytest.mark.parametrize("seed", range(20))
def test_a_picture_is_turned_and_zoomed_and_stays_blocky(seed):
    rng = np.random.default_rng(seed)
    pixels = rng.integers(0, 256, (*rng.integers(1, 14, 2), 4))
    direction, zoom = rng.uniform(-400, 400), rng.uniform(0.5, 6)
    light = ImageLight((30, 20), surface_of(pixels), direction=direction, zoom=zoom)
    view = (60, 50), (4, 2), rng.choice([1, 1.5])
    assert (
        np.abs(alone(light, *view) - 255 * picture_strength(pixels, light, *centres(*view))).max()
        <= 1
    )


def test_a_picture_lies_where_a_centred_blit_puts_it_and_turns_anticlockwise():
    light = ImageLight((2, 2), art("www w.. w.."))
    assert picture_of(Lighting("black", [light]), (5, 5)) == "##### #...# #.### #.### #####"
    light.direction = 90
    assert picture_of(Lighting("black", [light]), (5, 5)) == "##### #.### #.### #...# #####"


def test_white_on_black_on_clear_or_on_a_key_are_the_same_light():
    on_black, on_a_key = pygame.Surface((8, 8)), pygame.Surface((8, 8))
    on_a_key.fill("magenta")
    on_a_key.set_colorkey("magenta")
    for picture in on_black, on_a_key, block(8, color=(255, 255, 255, 0)):
        picture.fill("red", (0, 0, 4, 8))
        lighting = Lighting("black", [ImageLight((4, 4), picture, (0, 102, 255))])
        assert (lighting.light_at((3, 3)), lighting.light_at((4, 3))) == ((0, 0.4, 1), (0, 0, 0))
        picture.set_alpha(51)
        assert lighting.light_at((3, 3))[2] == 0.2


@pytest.mark.parametrize("softness", [0, 3])
def test_a_pictures_shadows_are_those_of_a_point_light(softness):
    walls = [Rect(50, 10, 4, 12), placed_sprite(block(6, 20), 20, 20, (0, 16, 6, 4))]
    settings = {"height": 30, "shadow_softness": softness}
    picture = ImageLight((40, 30), block(20, color="white"), zoom=10, **settings)
    expected = alone(flat((40, 30), 100 * math.sqrt(2), **settings), walls=walls)
    assert not expected.all()
    assert np.array_equal(alone(picture, walls=walls), expected)


@pytest.mark.parametrize("empty", [{"zoom": 0}, {"zoom": -0.1}, {"image": block(0)}])
def test_an_empty_picture_gives_no_light(empty):
    lighting = Lighting("black", [ImageLight(**{"position": (9, 9), "image": block(8)} | empty)])
    assert not light_map(lighting).any()
    assert not raw(placed_sprite(block(2), 8, 8, (0, 0, 2, 2), lighting=lighting).image)[
        ..., 0
    ].any()


def test_pictures_that_are_shown_once_are_let_go():
    lighting = Lighting("black", [light := ImageLight((9, 9), block(300), zoom=0.05)])
    tracemalloc.start()
    for level in range(60):
        light.image.fill((level, 0, 0))
        light_map(lighting)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 2_000_000


SHAPED = {
    "area": lambda: AreaLight([Vector2(20, 10), (50, 20), (30, 40)], fade=25),
    "image": lambda: ImageLight((35, 25), art("w#g rb. ww#"), zoom=14, direction=20),
    "dithered": lambda: PointLight((35, 25), 40, dither=True),
}


@pytest.mark.parametrize("kind", SHAPED)
def test_everything_that_lies_on_the_ground_is_lit_as_it_is(kind):
    lighting, white = Lighting("black", [SHAPED[kind]()]), block(30, color="white")
    sprite = placed_sprite(white, 10, 5, lighting=lighting)
    before_apply = raw(sprite.image)[..., 0]
    ground = light_map(lighting)[5:35, 10:40]
    assert len(np.unique(ground)) > 2
    blit, _ = with_outline(white, (10, 5), None, lighting=lighting)
    group = OutlinedGroup(plain_sprite(white, 10, 5), outline=None, lighting=lighting)
    for shown in before_apply, raw(blit)[..., 0], drawn(group)[5:35, 10:40, 0]:
        assert np.array_equal(shown, ground)
    assert lighting.light_at((25, 20))[0] == ground[15, 15] / 255


def test_an_upright_thing_gets_the_pixel_of_the_picture_at_its_feet():
    lighting = Lighting("black", [ImageLight((20, 20), art("w. #w"), zoom=20, height=1e9)])
    for x, y, level in (5, 5, 255), (25, 5, 0), (5, 25, 200), (45, 25, 0):
        tree = placed_sprite(block(2, 30, "white"), x, y - 29, (0, 28, 2, 2), lighting=lighting)
        assert np.unique(raw(tree.image)[..., 0]).tolist() == [level]


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda x: pickle.loads(dumps(x))])
@pytest.mark.parametrize("kind", SHAPED)
def test_a_copy_is_the_same_light_and_goes_its_own_way(kind, duplicate):
    lighting = Lighting("black", [light := SHAPED[kind]()])
    before, twin = light_map(lighting), duplicate(light)
    assert np.array_equal(alone(twin), before)
    (twin.shape[0] if kind == "area" else twin.position).x += 9
    assert not np.array_equal(alone(twin), before)
    assert np.array_equal(light_map(lighting), before)


def test_the_games_own_shape_or_picture_may_be_changed_in_place():
    rect, numbers, end, picture = Rect(0, 0, 9, 9), [0, 0, 9, 9], Vector2(9, 5), block(400, color=0)
    points = [(0, 0), (9, 0), (0, 9)]
    for light, change in [
        (AreaLight(rect, fade=0), lambda: rect.move_ip(55, 0)),
        (AreaLight(numbers, fade=0), lambda: numbers.__setitem__(2, 70)),
        (AreaLight(((0, 5), end), fade=3), lambda: end.update(70, 5)),
        (AreaLight(points, fade=0), lambda: points.insert(2, (90, 9))),
        (ImageLight((0, 0), picture), lambda: picture.fill("white")),
    ]:
        lighting = Lighting("black", [light])
        assert light_map(lighting)[7, 60] == 0
        change()
        assert light_map(lighting)[7, 60] > 0


FADING = [
    lambda **settings: PointLight((40, 30), 33, falloff=0.6, **settings),
    lambda **settings: SpotLight((9, 30), 60, direction=10, angle=70, **settings),
    lambda **settings: AreaLight((30, 20, 9, 9), fade=25.3, **settings),
]


@pytest.mark.parametrize("bands", [1, 3, 4])
@pytest.mark.parametrize("make", FADING)
def test_bands_round_the_strength_up(make, bands):
    light = make(bands=bands)
    if isinstance(light, AreaLight):
        corners = [(30, 20), (39, 20), (39, 29), (30, 29)]
        smooth = area_strength(corners, 25.3, 0.5, *centres((80, 60)))
    else:
        smooth = light_on(Lighting("black", [light]), 0, 0, 80, 60)[..., 0]
    assert np.abs(alone(light) - 255 * np.ceil(smooth * bands) / bands).max() <= 1


@pytest.mark.parametrize("bands", [None, 1, 2, 5])
@pytest.mark.parametrize("make", FADING)
def test_dither_mixes_the_two_nearest_bands_and_keeps_the_brightness(make, bands):
    smooth, shown, step = alone(make()), alone(make(bands=bands, dither=True)), 255 / (bands or 4)
    assert np.abs(shown - step * np.rint(shown / step)).max() <= 1
    assert np.abs(shown - smooth).max() <= step
    assert shown.mean() == pytest.approx(smooth.mean(), rel=0.04)


def test_the_dither_is_an_even_pattern_of_4_by_4_across_chunks():
    light = AreaLight((-9000, 0, 18_000, 1), fade=16_384, bands=1, dither=True)
    for sixteenths in 1, 4, 8, 13:
        is_lit = alone(light, (700, 8), (-330, 1024 * (16 - sixteenths))) > 0
        assert np.array_equal(is_lit, np.tile(is_lit[:4, :4], (2, 175)))
        assert is_lit[:4, :4].sum() == sixteenths
        assert sixteenths > 8 or not (is_lit[:, 1:] & is_lit[:, :-1]).any()


@pytest.mark.parametrize("dither", [False, True])
@pytest.mark.parametrize("make", FADING)
def test_an_upright_thing_gets_the_smooth_strength(make, dither):
    smooth, banded = Lighting("black", [make()]), Lighting("black", [make(bands=2, dither=dither)])
    for x in range(0, 80, 3):
        first, second = (
            raw(placed_sprite(block(2), x, 24, (0, 0, 2, 2), lighting=each).image)
            for each in (smooth, banded)
        )
        assert np.array_equal(first, second)


def test_a_soft_shadow_in_a_banded_light_stays_smooth():
    walls = [Rect(30, 25, 4, 10)]
    banded = alone(PointLight((9, 30), 400, bands=1, shadow_softness=6), walls=walls)
    assert np.array_equal(banded, alone(flat((9, 30), shadow_softness=6), walls=walls))


def test_a_light_that_only_moves_is_not_drawn_again():
    lamp, lava = PointLight((0, 0), 40, dither=True), AreaLight(Rect(400, 400, 40, 9), bands=3)
    lighting, misses = Lighting("black", [lamp, lava]), []
    for _ in range(9):
        lamp.position.x += 3
        lava.shape.x += 3
        light_map(lighting, (600, 600), (-60, -60))
        misses.append(light_cache.misses)
    assert misses[3] == misses[-1] == misses[0] + 3  # a dither has four places across


@pytest.mark.parametrize("zoom", [1, 2])
@pytest.mark.parametrize("step", [(1, 0), (0, 1), (-3, 2)])
@pytest.mark.parametrize("kind", ["lamp", "area"])
def test_the_dither_stays_still_under_a_moving_light(kind, step, zoom):
    """The light is so large that it is as good as even here, so nothing should change."""

    def ground(x, y):
        light = PointLight((x - 6000, y), 16_000, dither=True)
        if kind == "area":
            light = AreaLight((x - 6010, y - 500, 10, 1000), fade=16_000, dither=True)
        return light_map(Lighting("black", [light]), (40, 40), zoom=zoom)

    before, after = ground(0, 0), ground(*step)
    assert len(np.unique(before)) == 2
    assert (before != after).mean() < 0.02


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: AreaLight(5), TypeError, "shape must be a rect, a list of two points"),
        (lambda: AreaLight("room"), TypeError, "shape must be a rect"),
        (lambda: AreaLight((1, 2)), ValueError, "shape must be a rect"),
        (lambda: AreaLight([(1, 2)]), ValueError, "shape must be a rect"),
        (lambda: AreaLight([(1, 2), (3, 4, 5)]), TypeError, r"shape\[1\] must be a pair"),
        (lambda: AreaLight([(1, 2), (3, math.nan)]), ValueError, r"shape\[1\]\[1\] must be from"),
        (lambda: AreaLight((0, 0, 2e9, 1)), ValueError, "shape must be from"),
        (lambda: AreaLight([(0, 0)] * 1025), ValueError, "the limit is 1,024"),
        (lambda: AreaLight(itertools.repeat((0, 0))), ValueError, "the limit is 1,024"),
        (lambda: AreaLight((0, 0, 1, 1), fade=16_385), ValueError, "fade must be from 0 to 16,384"),
        (lambda: AreaLight((0, 0, 1, 1), bands=0), ValueError, "bands must be from 1 to 255"),
        (lambda: PointLight((0, 0), 9, bands=2.5), ValueError, "bands must be a whole number"),
        (lambda: PointLight((0, 0), 9, bands=True), TypeError, "bands must be a number"),
        (lambda: PointLight((0, 0), 9, dither="yes"), TypeError, "dither must be True or False"),
        (lambda: ImageLight((0, 0), "light.png"), TypeError, "image must be a Surface"),
        (lambda: ImageLight((0, 0), block(16_385, 1)), ValueError, "the limit is 16,384 a side"),
        (
            lambda: ImageLight((0, 0), block(1), zoom=2e4),
            ValueError,
            "zoom must be from 0 to 16,384",
        ),
    ],
)
def test_bad_input_gets_an_error_that_names_it(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_a_shape_that_is_spoilt_in_place_is_named_and_can_be_mended():
    lighting = Lighting("black", [AreaLight(points := [(0, 5), (70, 5)])])
    before = light_map(lighting)
    end = points.pop()
    with pytest.raises(ValueError, match="shape must be a rect"):
        light_map(lighting)
    points.append(end)
    assert np.array_equal(light_map(lighting), before)
