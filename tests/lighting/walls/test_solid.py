"""A building's footprint is a wall to any lamp that is no higher than the building."""

import numpy as np
import pytest
from pygame import Rect

from pygame_outline import Lighting, PointLight, SunLight
from tests.lighting.scenes import flat, light_map, placed_sprite
from tests.pictures import block, plain_sprite, raw

FOOTPRINT = Rect(140, 160, 120, 40)


def house(make=placed_sprite, x=140, solid=None):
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
def test_it_blocks_as_a_rect_would(seed):
    rng = np.random.default_rng(seed)
    place = rng.choice([120, 140, 260, 290]), rng.integers(130, 230)
    lamp = PointLight(
        place, 200, height=rng.choice([0, 50, 96]), shadow_softness=rng.choice([0, 4])
    )
    zoom, settings = rng.choice([1, 1.1]), {"wall_depth": rng.choice([None, 9])}
    expected = ground(lamp, [FOOTPRINT], zoom, **settings)
    assert np.array_equal(ground(lamp, [house()], zoom, **settings), expected)


@pytest.mark.parametrize("light", [flat((267, 180), height=97), SunLight(200)])
def test_a_higher_lamp_and_the_sun_get_its_silhouette(light):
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


@pytest.mark.parametrize("place", [(267, 180), (200, 230), (130, 150), (200, 198), (261, 201)])
def test_it_is_lit_as_if_it_were_not_solid(place):
    pictures = []
    for solid in True, False:
        sprite = house(solid=solid)
        sprite.lighting = Lighting("black", [PointLight(place, 200)], walls=[sprite])
        pictures.append(raw(sprite.image))
    assert np.abs(pictures[0] - pictures[1]).max() <= 1


@pytest.mark.parametrize("place", [(200, 180), (141, 161), (200, 199)])
def test_a_lamp_in_its_footprint_is_carried_and_stays_where_it_is(place):
    lamp = PointLight(place, 150)
    assert np.array_equal(ground(lamp, [house()]), ground(lamp, []))


@pytest.mark.parametrize("make", [placed_sprite, plain_sprite])
@pytest.mark.parametrize(
    ("base", "setting", "is_solid"),
    [
        ((48, 12), None, True), ((12, 48), None, True), ((47, 47), None, False),
        ((60, 11), None, False), ((8, 4), True, True), ((60, 60), False, False),
    ],
)  # fmt: skip
def test_its_footprints_size_says_whether_it_is_solid_unless_it_is_told(
    make, base, setting, is_solid
):
    thing = make(block(60, 100), 0, 0)
    thing.art_footprint = 0, 40, *base
    lighting = Lighting("black", [flat((4, 130))], walls=[thing])
    lighting.light_at((4, 0))
    thing.art_solid = setting
    assert lighting.light_at((4, 0))[0] == (not is_solid)


def test_no_zoom_makes_a_thing_solid_and_a_killed_house_blocks_nothing():
    tree = placed_sprite(block(20, 40), 0, 0, (0, 34, 20, 6), anchor="topleft")
    tree.art_zoom = 4
    assert Lighting("black", [flat((40, 190))], walls=[tree]).light_at((40, 0))[0] == 1
    lighting = Lighting("black", [flat((200, 230))], walls=[ruin := house()])
    assert lighting.light_at((200, 100))[0] == 0
    ruin.kill()
    assert lighting.light_at((200, 100))[0] == 1


def test_a_setting_that_is_no_flag_is_refused():
    for make in placed_sprite, plain_sprite:
        with pytest.raises(TypeError, match="art_solid must be True or False"):
            Lighting("black", walls=[house(make, solid="yes")])
