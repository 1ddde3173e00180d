import numpy as np
import pytest
from pygame import Rect
from scipy import ndimage

from pygame_outline import Lighting, NormalMap, Outline, SunLight
from tests.lighting.random_scenes import random_wall
from tests.lighting.scenes import disc, light_map, picture_of, placed_sprite
from tests.pictures import alpha, block, raw


@pytest.mark.parametrize("corner", [(0, 0), (-900_000_000, 900_000_000)])
@pytest.mark.parametrize(("intensity", "ceiling"), [(0.5, 1), (3, 1), (3, None)])
def test_it_lights_the_ground_and_every_sort_of_sprite_alike(intensity, ceiling, corner):
    lighting = Lighting((10, 20, 30), [SunLight(270, (200, 100, 0), intensity=intensity)])
    lighting.ceiling = ceiling
    light = ((10, 20, 30) + intensity * np.array((200, 100, 0))).clip(0, ceiling and 255) / 255
    lighting.apply(ground := block(40, color=(60, 60, 60)), corner)
    pictures = [ground] + [
        placed_sprite(block(40, color=(60, 60, 60)), 0, 0, footprint, lighting=lighting).image
        for footprint in (None, (18, 36, 4, 4), (0, 36, 40, 4))
    ]
    for picture in pictures:
        assert np.abs(raw(picture)[..., :3] - 60 * light).max() <= 1.5
    assert lighting.light_at(corner) == pytest.approx(light, abs=1 / 255)


def test_a_walls_shadow_is_its_shape_swept_and_its_top_is_lit():
    lighting = Lighting("black", [sun := SunLight(0)], walls=[Rect(1, 1, 2, 2)], wall_height=3)
    assert picture_of(lighting, (7, 4)) == "....... ...###. ...###. ......."
    sun.direction, sun.elevation, lighting.wall_height = 270, 90, 4
    assert picture_of(lighting, (4, 5)) == ".... .... .... .##. ...."
    sun.shadows = False
    assert "#" not in picture_of(lighting, (4, 5))


@pytest.mark.parametrize("seed", range(20))
def test_walls_shadows_agree_with_a_march_toward_the_sun(seed):
    rng = np.random.default_rng(seed)
    origin, zoom = np.array([[0, 0], [250, -330], [1_000_000, 70_000]][seed % 3]), 1 + seed % 2
    walls, _, tests = zip(*(random_wall(rng, origin) for _ in range(5)), strict=True)
    sun = SunLight(rng.uniform(0, 360), elevation=rng.choice([3, 30, 60]))
    lighting = Lighting("black", [sun], walls=walls, wall_height=12)
    corner = origin + 15  # so that some walls are out of view
    y, x = (np.indices((70 * zoom, 70 * zoom)) + 0.5) / zoom + corner[::-1, None, None]

    def in_a_wall(distance):
        turn = np.radians(sun.direction)
        back = x - distance * np.cos(turn), y + distance * np.sin(turn)
        return np.any([test(*back) for test in tests], 0)

    length = 12 * min(1 / np.tan(np.radians(sun.elevation)), 4)
    expected = np.any([*map(in_a_wall, np.linspace(0, length, 500))], 0) & ~in_a_wall(0)
    dark = light_map(lighting, x.shape, corner.tolist(), zoom) == 0
    clear = ndimage.maximum_filter(expected, 4) == ndimage.minimum_filter(expected, 4)
    assert (dark != expected)[clear].sum() <= 12  # the sweep is rounded, which can close a sliver
    assert not dark[in_a_wall(0)].any()
    assert (dark != expected).mean() < 0.03


def test_a_soft_shadow_fades_outside_and_leaves_the_top_and_its_outline_lit():
    rock = placed_sprite(disc(20), 10, 10, outline=Outline("white", 2))
    lighting = Lighting("black", [SunLight(0, shadow_softness=5)], walls=[rock, Rect(0, 60, 9, 40)])
    level = light_map(lighting, (80, 110))
    assert (level[8:32, 8:32][alpha(rock.image) > 0] == 255).all()
    assert level[20, 40] == 0
    assert ((level[80, 9:] > 0) & (level[80, 9:] < 255)).sum() == 5


def test_a_wall_shades_an_upright_thing_by_its_footprint_and_light_at_by_the_pixel():
    lighting = Lighting("black", [SunLight(0, shadow_softness=3)], walls=[Rect(-9, 37, 4, 90)])
    tree = placed_sprite(block(20, 40, "white"), 0, 0, (6, 34, 8, 6), lighting=lighting)
    assert np.unique(raw(tree.image)[..., 0]).tolist() == [128]
    assert (lighting.light_at((9, 30)), lighting.light_at((9, 38))) == ((1, 1, 1), (0, 0, 0))


@pytest.mark.parametrize("footprint", [None, (0, 2, 4, 2)])
@pytest.mark.parametrize(
    ("direction", "elevation", "normal", "cosine"),
    [
        (180, 30, (255, 128, 128), 0.866),  # shadows point left, so the sun is on the right
        (0, 30, (255, 128, 128), 0),
        (270, 60, (128, 255, 128), 0.5),
        (77, 30, (128, 128, 255), 0.5),
    ],
)
def test_relief_follows_lamberts_law(direction, elevation, normal, cosine, footprint):
    lighting = Lighting("black", [SunLight(direction, elevation=elevation)])
    sprite = placed_sprite(block(4, color="white"), 500, -70, footprint, lighting=lighting)
    sprite.art_normals = NormalMap(sprite.art, block(4, color=normal))
    assert np.abs(raw(sprite.image)[..., 0] - 255 * cosine).max() <= 2


def test_a_soft_edge_runs_on_from_one_chunk_to_the_next():
    def edge(bottom):
        walls = [Rect(0, bottom + 12, 9, 40)]
        lighting = Lighting("black", [SunLight(0, shadow_softness=20)], walls=walls, wall_height=90)
        return light_map(lighting, (1, 30), (50, bottom - 30))

    assert np.array_equal(edge(288), edge(100))
    assert 0 < edge(288)[-1, 0] < 255
