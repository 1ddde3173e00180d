"""A solid thing's footprint is a wall to every lamp."""

import numpy as np
import pytest
from pygame import Rect

from pygame_outline import Lighting, NormalMap, OutlinedGroup, PointLight, SunLight, with_outline
from tests.lighting.scenes import flat, light_map, placed_sprite, shadows
from tests.pictures import block, drawn, plain_sprite, raw

FOOTPRINT = Rect(140, 160, 120, 40)


def house(make=placed_sprite, x=140, solid=True):
    sprite = make(block(120, 96, "white"), x, 104)
    sprite.art_footprint, sprite.art_solid = (0, 56, 120, 40), solid
    return sprite


def ground(light, walls, zoom=1, **settings):
    size = round(400 * zoom), round(300 * zoom)
    return light_map(Lighting("black", [light], walls=walls, **settings), size, zoom=zoom)


@pytest.mark.parametrize("make", [placed_sprite, plain_sprite])
def test_a_lantern_beside_a_house_does_not_shine_through_its_near_half(make):
    lighting = Lighting("black", [flat((267, 180))], walls=[house(make)])
    assert light_map(lighting, (400, 300))[210, 200] == 0
    assert (lighting.light_at((200, 210)), lighting.light_at((270, 210))) == ((0, 0, 0), (1, 1, 1))


@pytest.mark.parametrize("seed", range(20))
def test_it_blocks_as_a_rect_with_a_wall_depth_of_0_would(seed):
    rng = np.random.default_rng(seed)
    place = rng.choice([120, 140, 260, 290]), rng.integers(130, 230)
    lamp = PointLight(
        place, 200, height=rng.choice([0, 50, 500]), shadow_softness=rng.choice([0, 4])
    )
    zoom, settings = rng.choice([1, 1.1]), {"wall_depth": rng.choice([None, 9])}
    expected = ground(lamp, [FOOTPRINT], zoom, wall_depth=0)
    assert np.array_equal(ground(lamp, [house()], zoom, **settings), expected)


@pytest.mark.parametrize("make", [placed_sprite, plain_sprite])
@pytest.mark.parametrize("softness", [0, 4])
@pytest.mark.parametrize("wall_depth", [None, 24])
@pytest.mark.parametrize("place", [(200, 230), (200, 120), (100, 180), (290, 230), (260, 180)])
def test_the_ground_under_it_is_in_its_shadow(place, wall_depth, softness, make):
    lamp = flat(place, shadow_softness=softness)
    lighting = Lighting("black", [lamp], walls=[house(make)], wall_depth=wall_depth)
    assert not light_map(lighting, (400, 300))[160:200, 140:260].any()
    assert lighting.light_at((200, 180)) == (0, 0, 0)


@pytest.mark.parametrize(
    ("footprint", "expected"),
    [
        ((0, 2, 5, 2), "....#####.... ....#####.... ....#####.... ............. ............."),
        ((0, 4, 5, 0), "....#####.... ....#####.... ....#####.... ............. ............."),
        ((2, 2, 1, 2), "......#...... ......#...... ......#...... ............. ............."),
    ],
)
def test_its_shadow_starts_at_the_face_that_the_lamp_sees(footprint, expected):
    rock = placed_sprite(block(5, 4), 4, -1, footprint, art_solid=True)
    assert shadows((6, 300), [rock], (13, 5)) == expected


def test_a_wall_that_it_touches_is_lit_in_front_of_it_and_dark_behind():
    in_front, behind = Rect(190, 200, 20, 8), Rect(190, 152, 20, 8)
    level = ground(flat((200, 260)), [house(), in_front, behind])
    assert (level[200:208, 190:210] == 255).all()
    assert not level[152:200, 190:210].any()


def test_the_thing_itself_is_lit_on_its_dark_ground():
    sprite = house()
    sprite.lighting = Lighting("black", [flat((200, 230), height=1e6)], walls=[sprite])
    for _ in "before apply", "after":
        assert (raw(sprite.image)[..., 0] == 255).all()
        light_map(sprite.lighting, (400, 300))
    sprite.art_normals = NormalMap(sprite.art, block(120, 96, (128, 128, 255)))
    assert raw(sprite.image)[..., 0].min() >= 254


def test_the_sun_gets_its_silhouette():
    light = SunLight(200)
    shown = ground(light, [house()])
    assert not shown.all()
    assert np.array_equal(shown, ground(light, [house(solid=False)]))


@pytest.mark.parametrize("footprint", [None, (0, 196, 8, 4)])
def test_it_hides_any_sprite_behind_it_however_tall(footprint):
    lighting = Lighting("black", [flat((200, 230))], walls=[house()])
    tree = placed_sprite(block(8, 200, "white"), 196, -45, footprint, lighting=lighting)
    assert not raw(tree.image)[..., :3].any()


def test_no_light_slips_between_houses_that_touch():
    for x in range(240, 281, 4):
        assert not ground(flat((x, 206)), [house(), house(x=260)])[:160, 200:320].any()


@pytest.mark.parametrize(
    ("place", "share"),
    [
        ((200, 230), 1), ((261, 200), 1), ((267, 190), 0.8), ((267, 180), 0.6), ((130, 170), 0.4),
        ((130, 160), 0.2), ((200, 160), 0.2), ((200, 120), 0.2),
    ],
)  # fmt: skip
def test_its_front_gets_less_of_a_lamp_the_farther_back_that_is(place, share):
    sprite = house()
    sprite.lighting = Lighting("black", [flat(place)], walls=[sprite])
    behind, samples = 180 - place[1], np.arange(140, 261, 30)
    kept = 1 - 0.5 * max(behind, 0) / np.sqrt((samples - place[0]) ** 2 + behind**2 + 50**2)
    expected = 255 * share * np.interp(np.arange(140, 260) + 0.5, samples, kept)
    assert np.abs(raw(sprite.image)[..., 0] - expected).max() <= 1


@pytest.mark.parametrize("zoom", [1, 2])
def test_a_plain_house_is_as_dark_in_front_by_with_outline_or_a_group(zoom):
    sprite = house(plain_sprite)
    lighting = Lighting("black", [flat((200, 150), height=1e9)], walls=[sprite])
    light_map(lighting, (400, 300), (100, 100), zoom)
    image, feet = block(120 * zoom, 96 * zoom, "white"), [zoom * n for n in sprite.art_footprint]
    lit, _ = with_outline(image, (40 * zoom, 4 * zoom), None, lighting=lighting, footprint=feet)
    assert np.unique(raw(lit)[..., 0]).tolist() == [51]
    assert drawn(OutlinedGroup(sprite, lighting=lighting), (300, 300))[150, 200, 0] == 51


@pytest.mark.parametrize("place", [(200, 180), (141, 161), (200, 199)])
def test_a_lamp_in_its_footprint_is_carried_and_stays_where_it_is(place):
    lamp = PointLight(place, 150)
    assert np.array_equal(ground(lamp, [house()]), ground(lamp, []))


@pytest.mark.parametrize("make", [placed_sprite, plain_sprite])
@pytest.mark.parametrize("base", [(8, 4), (64, 16), (200, 60)])
def test_a_thing_of_any_size_is_solid_only_when_it_is_told(make, base):
    thing = make(block(base[0], 12), 0, 90)
    thing.art_footprint = 0, 8, *base
    lighting = Lighting("black", [flat((4, 190))], walls=[thing])
    assert lighting.light_at((4, 0))[0] == 1
    for thing.art_solid, level in (True, 0), (None, 1), (True, 0), (False, 1):
        assert lighting.light_at((4, 0))[0] == level


def test_a_killed_house_blocks_nothing():
    lighting = Lighting("black", [flat((200, 230))], walls=[ruin := house()])
    assert lighting.light_at((200, 100))[0] == 0
    ruin.kill()
    assert lighting.light_at((200, 100))[0] == 1


@pytest.mark.parametrize("solid", ["yes", "", [], 0.0])
def test_a_setting_that_is_no_flag_is_refused(solid):
    for make in placed_sprite, plain_sprite:
        with pytest.raises(TypeError, match="art_solid must be True or False"):
            Lighting("black", walls=[house(make, solid=solid)])
