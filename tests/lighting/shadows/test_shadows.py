from pathlib import Path

import numpy as np
import pygame
import pytest
from pygame import FRect, Rect, Vector2
from scipy import ndimage

from pygame_outline import (
    Lighting,
    NormalMap,
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    PointLight,
    SpotLight,
)
from pygame_outline.lighting.shadows import ray_shadow as shadow
from tests.lighting.random_scenes import random_wall
from tests.lighting.scenes import disc, flat, light_map, placed_sprite, room, shadows
from tests.oracles import light_on, unshadowed
from tests.pictures import alpha, block, drawn, plain_sprite, raw, with_alpha

TREE = pygame.image.load(Path(__file__).parents[3] / "assets/trees.png").subsurface(0, 0, 44, 56)


def test_a_wall_is_lit_and_touching_tiles_are_one_wall():
    assert shadows((0, 0), [Rect(2, -9, 1, 20), Rect(3, -9, 2, 20)], (8, 1)) == ".....###"
    assert shadows((0, 0), [Rect(2, -9, 1, 20), Rect(4, -9, 2, 20)], (8, 1)) == "...#####"


def test_tiles_that_touch_but_for_rounding_are_one_wall():
    assert shadows((0, 0), [FRect(2, -9, 0.99, 20), FRect(3, -9, 2, 20)], (8, 1)) == ".....###"


def test_the_wall_that_a_light_stands_in_does_not_block_it():
    walls = [Rect(-2, -9, 2, 20), Rect(0, -9, 2, 20), Rect(4, -9, 1, 20)]
    assert shadows((0, 0), walls, (8, 1)) == ".....###"


@pytest.mark.parametrize("seed", range(5))
def test_a_ragged_sprite_that_carries_a_light_casts_no_streaks(seed):
    body = np.random.default_rng(seed).random((10, 10)) > 0.5
    body[4:6, 4:6] = True
    hero, post = plain_sprite(with_alpha(body * 255), 35, 25), Rect(47, 20, 2, 20)
    alone, carried = (
        light_map(Lighting("black", [flat((40, 30))], walls=walls))
        for walls in ([post], [hero, post])
    )
    assert (alone[30, 48], alone[30, 49]) == (255, 0)
    assert (carried == alone).all()


@pytest.mark.parametrize("make", [Rect, lambda *box: plain_sprite(block(*box[2:]), *box[:2])])
@pytest.mark.parametrize("position", [(32, 30), (38, 30), (40, 30), (43, 30)])
def test_a_carrier_that_touches_a_wall_does_not_shine_through_it(make, position):
    for wall in [Rect(40, -96, 16, 320)], [Rect(40, y, 16, 16) for y in range(-96, 224, 16)]:
        lit = light_map(Lighting("black", [flat(position)], walls=[make(24, 18, 16, 24), *wall]))
        assert lit[:, :56].all()
        assert not lit[:, 56:].any()


def as_level(alphas, x=0, y=0):
    level = plain_sprite(with_alpha(alphas), x, y)
    level.art_self_shadows = True
    return level


def two_rooms(scale):
    level = np.full((8, 17), 255)
    level[1:-1, 1:8] = level[1:-1, 9:16] = 0
    return as_level(level.repeat(scale, 0).repeat(scale, 1))


def test_a_corridor_in_one_sprite_blocks_a_torch_that_is_in_its_wall():
    level = np.zeros((9, 40), int)
    level[:, :4] = level[:, 30:32] = 255
    assert shadows((3, 0), [as_level(level, 0, -4)], (36, 1)) == "." * 32 + "####"


@pytest.mark.parametrize("scale", [4, 20])
def test_a_level_in_one_sprite_hides_its_far_room_and_that_rooms_walls(scale):
    for x in (4, 0.8):  # in the first room, and in its wall
        lighting = Lighting("black", [flat((x * scale, 4 * scale))], walls=[two_rooms(scale)])
        row = light_map(lighting, (17 * scale, 1), (0, 4 * scale))[0]
        assert row.tolist() == [255] * 9 * scale + [0] * 8 * scale


@pytest.mark.parametrize("softness", [0, 5])
@pytest.mark.parametrize("zoom", [1, 2])
@pytest.mark.parametrize("image", [disc(), block(40)])
def test_a_sprite_never_shades_itself(softness, zoom, image):
    body = np.kron(alpha(image), np.ones((zoom, zoom))) > 0
    for turn in range(0, 360, 40):
        light = flat(Vector2(45, 0).rotate(turn) + Vector2(20), shadow_softness=softness)
        lighting = Lighting("black", [light], walls=[plain_sprite(image)])
        assert (light_map(lighting, body.shape, zoom=zoom)[body] == 255).all()


@pytest.mark.parametrize("softness", [0, 5])
@pytest.mark.parametrize("image", [disc(), block(40, color="white")])
@pytest.mark.parametrize("applied", [False, True])
def test_a_sprite_does_not_shade_its_outline_but_another_wall_does(softness, image, applied):
    lighting = Lighting("black", [flat((-30, 40), shadow_softness=softness)])
    sprite = placed_sprite(image, 20, 20, outline=Outline("white", 3), lighting=lighting)
    for walls, level in ([sprite], 255), ([sprite, Rect(0, -99, 4, 300)], 0):
        lighting.walls = walls
        if applied:
            light_map(lighting, (90, 90))
        picture = raw(sprite.image)
        assert (picture[picture[..., 3] > 0][:, 0] == level).all()


@pytest.mark.parametrize("zoom", [1, 2])
@pytest.mark.parametrize("softness", [0, 4])
@pytest.mark.parametrize("ring", [Outline("white", 3), Outline("white", 5, softness=5)])
@pytest.mark.parametrize("by_a_group", [False, True])
def test_lit_last_a_walls_outline_is_lit_and_the_ground_behind_it_is_not(
    by_a_group, ring, softness, zoom
):
    sprite = (
        plain_sprite(disc(), 20, 20) if by_a_group else placed_sprite(disc(), 20, 20, None, ring)
    )
    group = OutlinedGroup(sprite, outline=ring) if by_a_group else pygame.sprite.Group(sprite)
    lighting = Lighting("black", [flat((-30, 40), shadow_softness=softness)], walls=group)
    group.draw(canvas := block(90, color=0))
    shown = np.kron(alpha(canvas), np.ones((zoom, zoom))) > 0
    level = light_map(lighting, shown.shape, zoom=zoom)
    assert (level[shown] == 255).all()
    behind = np.s_[25 * zoom : 55 * zoom, 50 * zoom :]
    assert not level[behind][~shown[behind]].any()


def test_a_drop_shadow_is_on_the_ground_so_it_is_not_lit_with_its_sprite():
    plain, shadowed = (
        light_map(
            Lighting("black", [flat((0, 30))], walls=[placed_sprite(disc(), 20, 10, None, o)])
        )
        for o in (None, Outline(offset=(9, 0)))
    )
    assert np.array_equal(plain, shadowed)


def test_a_wall_in_a_merged_picture_still_shades_the_other_members():
    wall, behind = placed_sprite(disc(10), 10, 0), placed_sprite(disc(10), 22, 0)
    lighting = Lighting("black", [flat((0, 5))], walls=[wall])
    group = OutlinedGroup(wall, behind, outline=Outline("white", 2), merge=True, lighting=lighting)
    assert drawn(group)[5, 8:34, 0].tolist() == [255] * 14 + [0] * 12


@pytest.mark.parametrize("zoom", [1, 4.5, 5, 12])
@pytest.mark.parametrize("image", [TREE, disc(80)], ids=["tree", "boulder"])
def test_a_zoom_makes_no_level(image, zoom):
    sprite = placed_sprite(image, 0, 0, anchor="topleft")
    sprite.art_zoom = zoom
    body = alpha(sprite.image) > 0
    for turn in range(0, 360, 50):
        light = flat(Vector2(60 * zoom, 0).rotate(turn) + sprite.rect.center, 3000)
        level = light_map(Lighting("black", [light], walls=[sprite]), sprite.image.size)
        assert (level[body] == 255).all()


def test_solid_rock_with_two_small_caves_hides_the_far_one():
    rock = np.full((100, 200), 255)
    rock[40:60, 20:40] = rock[40:60, 60:80] = 0
    lighting = Lighting("black", [flat((30, 50))], walls=[as_level(rock)])
    assert light_map(lighting, (200, 1), (0, 50))[0].tolist() == [255] * 60 + [0] * 140


def test_the_soft_edge_of_a_shadow_that_is_out_of_view_still_shows():
    walls = [Rect(-200, 576 + 10, 400, 2)]  # 576 is where a view's walls are rounded up to
    light = flat((0, 0), 2000, shadow_softness=30)
    whole = light_map(Lighting("black", [light], walls=walls), (1, 60), (0, 540))
    above = light_map(Lighting("black", [light], walls=walls), (1, 36), (0, 540))
    assert 0 < above[-1, 0] < 255
    assert np.array_equal(above, whole[:36])


def test_light_fades_in_terrain_over_the_wall_depth():
    tiles = [plain_sprite(block(2, 9), x, -4) for x in (2, 4, 6)]
    for walls in [Rect(2, -9, 6, 20)], [[(2, -9), (8, -9), (8, 9), (2, 9)]], tiles:
        lighting = Lighting("black", [flat((-90, 0))], walls=walls, wall_depth=4)
        row = light_map(lighting, (9, 1))[0]
        assert np.abs(row - np.array([8, 8, 7, 5, 3, 1, 0, 0, 0]) * 255 / 8).max() <= 1


@pytest.mark.parametrize("seed", range(24))
def test_shadows_agree_with_a_ray_march_away_from_their_edges(seed):
    rng = np.random.default_rng(seed)
    origin = np.array([[0, 0], [1_000_000, -70_000]][seed % 2])
    walls, sorts = [], {"terrain": [], "sprites": []}
    for wall, sort, test in (random_wall(rng, origin) for _ in range(5)):
        walls.append(wall)
        sorts[sort].append(test)

    def is_by_a_face(point):  # where a light moves, which other tests cover
        for sort, tests in sorts.items():
            reach = 5 if sort == "terrain" else 0.1
            around = point[:, None] + np.mgrid[-1:1:21j, -1:1:21j].reshape(2, -1) * reach
            if any(test(*around).any() != test(*around).all() for test in tests):
                return True
        return False

    while is_by_a_face(place := rng.integers(5, 65, 2) + origin):
        pass
    light = PointLight(place.tolist(), rng.choice([90, 300, 5000]), intensity=0.8)
    if seed % 3 == 0:
        light = SpotLight(place.tolist(), 120, direction=rng.uniform(0, 360), angle=200)
    wall_depth = 30 if seed % 4 == 0 else None
    lighting = Lighting("black", [light], walls=walls, wall_depth=wall_depth)
    share = unshadowed(place, (*origin, 70, 70), **sorts, wall_depth=wall_depth)
    expected = 255 * light_on(lighting, *origin, 70, 70)[..., 0] * share
    clear_of_edges = ndimage.maximum_filter(share, 3) - ndimage.minimum_filter(share, 3) < 0.15
    error = np.abs(light_map(lighting, (70, 70), origin.tolist()) - expected)
    wrong = error > (6 if wall_depth else 2)  # a march finds a face only to within its step
    # A march can step over the very corner of a wall, which casts a sliver of shadow.
    assert (wrong & clear_of_edges).sum() <= 12
    assert wrong.mean() < 0.03


@pytest.mark.parametrize("softness", [0, 6])
@pytest.mark.parametrize("size", [16, 10.3])
def test_no_light_leaks_from_a_room_of_tiles(softness, size):
    walls = room(size, corners=False)
    lighting = Lighting("black", [light := flat((0, 0), shadow_softness=softness)], walls=walls)
    outside = np.ones((120, 120), bool)
    outside[20 : round(20 + 5 * size), 20 : round(20 + 5 * size)] = False
    for place in np.random.default_rng(0).uniform(21 + size, 19 + 4 * size, (20, 2)).tolist():
        light.position = place
        lit = light_map(lighting, (120, 120))
        assert lit[45, 45] == 255
        assert not lit[outside].any()


def test_no_light_leaks_through_a_thin_wall_at_the_rim_of_a_large_light():
    for wall in (Rect(1900, -900, 2, 1800), [(1900, -900), (1902, -900), (1902, 900), (1900, 900)]):
        lit = light_map(Lighting("black", [flat((0, 0), 2000)], walls=[wall]), (40, 400), (1880, 0))
        assert lit[:, :22].all()
        assert not lit[:, 22:].any()


def test_a_shadows_edge_follows_a_moving_light_without_crawling():
    lighting = Lighting("black", [light := flat((0, 0), 300)], walls=[Rect(100, 50, 10, 200)])
    for y in range(-10, 40):
        light.position = 0, y
        edge = np.count_nonzero(light_map(lighting, (1, 200), (250, 0)))
        assert abs(edge - (y + (50 - y) * 250.5 / 110)) <= 1


@pytest.mark.parametrize("softness", [3, 10, 30])
def test_softness_is_the_width_of_the_fade(softness):
    lighting = Lighting(
        "black", [flat((0, 80), shadow_softness=softness)], walls=[Rect(20, 80, 5, 300)]
    )
    column = light_map(lighting, (1, 160), (192, 0))[:, 0]
    assert (np.diff(column) <= 0).all()
    assert ((column > 0) & (column < 255)).sum() == softness
    assert (column[0], column[80]) == (255, 0)


@pytest.mark.parametrize("zoom", [0.5, 2, 3])
def test_shadows_follow_the_zoom(zoom):
    def scene(scale):
        light = PointLight((20 * scale, 30 * scale), 90 * scale, shadow_softness=2 * scale)
        return Lighting("gray10", [light], walls=[FRect([n * scale for n in (40, 20, 6, 14)])])

    expected = light_map(scene(zoom), (150, 120), (4 * zoom, 6 * zoom))
    assert np.array_equal(light_map(scene(1), (150, 120), (4, 6), zoom), expected)


@pytest.mark.parametrize("with_normals", [False, True])
@pytest.mark.parametrize("settings", [{}, {"shadow_softness": 4}, {"intensity": 3}])
def test_a_sprite_half_in_shadow_matches_the_ground(with_normals, settings):
    light = PointLight((0, 30), 500, height=1e6, **settings)
    lighting = Lighting("gray20", [light], walls=[Rect(10, 30, 4, 30)], ceiling=None)
    for read_first in (True, False):
        sprite = OutlinedSprite(art=block(30), outline=Outline((200, 100, 50)), lighting=lighting)
        sprite.art_rect.topleft, sprite.corners = (180, 15), True
        if with_normals:
            sprite.art_normals = NormalMap(sprite.art, block(30, color=(128, 128, 255)))
        light.position.x -= 1
        assert not read_first or sprite.image
        lighting.apply(ground := block(240, 60))
        picture = raw(sprite.image)
        assert np.abs(picture - raw(ground.subsurface(sprite.rect))).max() <= with_normals
        assert picture[0, 0, 0] > 100 > picture[-1, 0, 0]


def test_a_still_light_that_flickers_works_its_shadow_out_once(monkeypatch):
    calls = []
    for name in ("ray_lengths", "softened"):
        real = getattr(shadow, name)
        monkeypatch.setattr(shadow, name, lambda *a, f=real: calls.append(f.__name__) or f(*a))
    far = [Rect(9000, 9 * index, 5, 5) for index in range(100)]
    lamp = PointLight((10, 30), 90, shadow_softness=3)
    moving = PointLight((0, 0), 30, shadows=False)
    lighting = Lighting("black", [lamp, moving], walls=[Rect(30, 20, 5, 20), *far])
    for tick in range(20):
        moving.position.x, far[0].x = tick, 9000 + tick
        lamp.intensity, lamp.radius, lamp.color = 2 - tick / 15, 85 + tick / 2, (255, tick, 0)
        light_map(lighting, topleft=(tick, 0))
    assert calls == ["ray_lengths", "softened"]


def test_a_huge_light_has_the_same_shadows_wherever_the_view_starts():
    walls = [Rect(x, y, 9, 30) for x in range(-900, 900, 170) for y in range(-900, 900, 210)]
    lighting = Lighting("black", [flat((3, 5), 3000, shadow_softness=3)], walls=walls)
    whole = light_map(lighting, (900, 500), (-100, -700))
    assert 0.1 < (whole == 0).mean() < 0.9
    for x, y in (0, 0), (370, 400), (660, 100), (800, 30):
        part = light_map(lighting, (50, 50), (x - 100, y - 700))
        assert np.array_equal(part, whole[y : y + 50, x : x + 50])


@pytest.mark.parametrize(
    ("wall", "error", "message"),
    [
        (5, TypeError, r"walls\[1\] must be a rect, a polygon.*not 5"),
        ("wall", TypeError, r"walls\[1\].*'wall'"),
        ([(0, 0), (5, 5)], ValueError, r"walls\[1\].*three points or more.*\(5, 5\)"),
        ((1, 2, 3), ValueError, r"walls\[1\]"),
        ((0, 0, 4, float("nan")), ValueError, r"walls\[1\].*nan"),
        ([(0, 0), (5, 5), (1, "x")], TypeError, r"walls\[1\]\[2\]"),
        (pygame.sprite.Sprite(), TypeError, r"walls\[1\].*no rect"),
    ],
)
def test_a_bad_wall_is_named(wall, error, message):
    with pytest.raises(error, match=message):
        Lighting("black", walls=[Rect(0, 0, 1, 1), wall])
    lighting = Lighting("black", [flat((0, 30))], walls=[Rect(20, 0, 4, 60)])
    lighting.walls.append(wall)
    with pytest.raises(error, match=message):
        light_map(lighting)
    lighting.walls.pop()
    assert light_map(lighting)[30, [10, 40]].tolist() == [255, 0]
