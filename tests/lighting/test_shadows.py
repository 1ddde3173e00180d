import numpy as np
import pygame
import pytest
from pygame import FRect, Rect, Vector2
from scipy import ndimage

from pygame_outline import Lighting, NormalMap, Outline, OutlinedSprite, PointLight, SpotLight
from pygame_outline.lighting import sources
from tests.oracles import in_shadow, light_on
from tests.pictures import alpha, block, plain_sprite, raw, smooth_disc, with_alpha


def flat(position, radius=400, **settings):
    """A light at full strength all the way."""
    return PointLight(position, radius, inner_radius=radius, **settings)


def light_map(lighting, size=(80, 60), topleft=(0, 0), zoom=1):
    ground = block(*size, "white")
    lighting.apply(ground, topleft, zoom)
    return raw(ground)[..., 0]


def shadows(light, walls, size):
    lit = light_map(Lighting("black", [flat(light)], walls=walls), size)
    return " ".join("".join(".#"[int(not level)] for level in row) for row in lit)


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


def test_a_level_in_one_sprite_blocks_a_torch_that_is_in_its_wall():
    level = np.zeros((9, 40), int)
    level[:, :4] = level[:, 30:32] = 255
    assert shadows((2, 0), [plain_sprite(with_alpha(level), 0, -4)], (36, 1)) == "." * 32 + "####"


@pytest.mark.parametrize("drawn_first", [False, True])
def test_a_killed_door_lets_the_light_through(drawn_first):
    door = plain_sprite(block(2, 60), 30, 0)
    doors = pygame.sprite.Group(door)
    lighting = Lighting("black", [flat((5, 30))], walls=doors)
    assert not drawn_first or light_map(lighting)[30, 40] == 0
    door.kill()
    assert light_map(lighting).min() == 255
    doors.add(door)
    assert light_map(lighting)[30, 40] == 0


def test_a_torch_on_a_walls_face_does_not_shine_through_it():
    wall = Rect(3, -9, 2, 20)
    assert shadows((3, 0), [wall], (8, 1)) == ".....###"
    assert shadows((5, 0), [wall], (8, 1)) == "###....."


def random_wall(rng, origin):
    """A wall, and its own test of whether points are in it."""
    (x, y), kind = rng.integers(0, 70, 2) + origin, rng.integers(5)
    if kind < 2:
        w, h = rng.integers(2, 20, 2)
        wall = Rect(x, y, w, h) if kind else [x + 0.25, y + 0.5, w, h]
        return (
            wall,
            lambda px, py: (
                (px >= wall[0]) & (px < wall[0] + w) & (py >= wall[1]) & (py < wall[1] + h)
            ),
        )
    if kind == 2:
        turns = np.sort(rng.random(3) / 3 + np.arange(3) / 3) * 2 * np.pi
        points = np.array([x, y]) + 12 * np.c_[np.cos(turns), np.sin(turns)]

        def in_triangle(px, py):
            pairs = zip(points, np.roll(points, -1, 0), strict=True)
            sides = [(b[0] - a[0]) * (py - a[1]) > (b[1] - a[1]) * (px - a[0]) for a, b in pairs]
            return np.all(sides, 0)

        return points[:: rng.choice([1, -1])].tolist(), in_triangle
    body = (alpha(smooth_disc(16, 7)) > 128) & ~(alpha(smooth_disc(16, 3)) > 128)
    wall = plain_sprite(with_alpha(body * 255), x, y)
    if kind == 4:
        wall = OutlinedSprite(art=wall.image, outline=Outline(thickness=4))
        wall.art_rect.topleft = x, y

    def in_body(px, py):
        rows, columns = (np.floor(v).astype(int).clip(-1, 16) + 1 for v in (py - y, px - x))
        return np.pad(body, 1)[rows, columns]

    return wall, in_body


@pytest.mark.parametrize("seed", range(24))
def test_shadows_agree_with_a_ray_march_away_from_their_edges(seed):
    rng = np.random.default_rng(seed)
    origin = np.array([[0, 0], [1_000_000, -70_000]][seed % 2])
    walls, tests = zip(*(random_wall(rng, origin) for _ in range(4)), strict=True)

    def is_wall(x, y):
        return np.any([test(x, y) for test in tests], 0)

    def is_on_an_edge(point):
        near = is_wall(*(point[:, None] + [[-0.1, 0.1, -0.1, 0.1], [-0.1, -0.1, 0.1, 0.1]]))
        return near.any() != near.all()

    def is_in_a_ring(point):  # whose hole a march would count
        return any(
            wall.rect.collidepoint(point.tolist()) for wall in walls if hasattr(wall, "rect")
        )

    while is_on_an_edge(place := rng.integers(5, 65, 2) + origin) or is_in_a_ring(place):
        pass
    light = PointLight(place.tolist(), rng.choice([90, 300, 5000]), intensity=0.8)
    if seed % 3 == 0:
        light = SpotLight(place.tolist(), 120, direction=rng.uniform(0, 360), angle=200)
    lighting = Lighting("black", [light], walls=walls)
    shadowed = in_shadow(is_wall, place, *origin, 70, 70)
    expected = 255 * light_on(lighting, *origin, 70, 70)[..., 0] * ~shadowed
    clear_of_edges = ndimage.minimum_filter(shadowed, 3) == ndimage.maximum_filter(shadowed, 3)
    wrong = np.abs(light_map(lighting, (70, 70), origin.tolist()) - expected) > 2
    # A march can step over the very corner of a wall, which casts a sliver of shadow.
    assert (wrong & clear_of_edges).sum() <= 12
    assert wrong.mean() < 0.03


@pytest.mark.parametrize("softness", [0, 6])
@pytest.mark.parametrize("size", [16, 10.3])
def test_no_light_leaks_from_a_room_of_tiles(softness, size):
    ring = [(x, y) for x in range(5) for y in range(5) if {x, y} & {0, 4}]
    walls = [FRect(20 + size * x, 20 + size * y, size, size) for x, y in ring if (x, y) != (0, 0)]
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
    lighting = Lighting("gray20", [light], walls=[Rect(10, 30, 4, 30)])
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


@pytest.mark.parametrize("far_walls", [0, 300])
def test_every_change_to_the_walls_shows_at_the_next_draw(far_walls):
    door, gate = Rect(20, 0, 4, 60), [Vector2(20, 0), [24, 0], (22, 60)]
    crate, statue = (
        plain_sprite(block(4, 60), 20, 0),
        OutlinedSprite(art=[block(4, 60), block(4, 60, 0)]),
    )
    statue.art_rect.x = 20
    far = [Rect(9000, 9 * index, 5, 5) for index in range(far_walls)]
    lighting = Lighting("black", [light := flat((0, 30))], walls=[*far, door])
    sprites = [OutlinedSprite(art=block(4), lighting=lighting) for _ in range(3)]
    for sprite in sprites:
        sprite.art_rect.topleft = 40, 28
    walls = lighting.walls
    changes = [
        lambda: None,
        lambda: door.move_ip(0, 100),
        lambda: walls.insert(0, gate),
        lambda: (gate[0].update(20, 99), gate[1].__setitem__(1, 99)),
        lambda: walls.__setitem__(0, crate),
        lambda: crate.image.fill(0),
        lambda: setattr(crate, "image", None),
        lambda: crate.rect.move_ip(900, 0),
        lambda: walls.append(statue),
        lambda: statue.update(0.1),
        lambda: statue.update(0.1),
        lambda: setattr(light, "shadows", False),
        lambda: setattr(light, "shadows", True),
        lambda: walls.remove(statue),
        lambda: walls.append(np.array([(20, 0), (24, 0), (22, 60)])),
        lambda: setattr(lighting, "walls", []),
    ]
    for step, change in enumerate(changes):
        change()
        seen = [sprite.image.get_at((2, 2)).r > 0 for sprite in sprites]
        assert [*seen, light_map(lighting)[30, 42] > 0] == [bool(step % 2)] * 4, step


def test_a_still_light_among_still_walls_works_its_shadows_out_once(monkeypatch):
    worked, real = [], sources.depths
    monkeypatch.setattr(sources, "depths", lambda *args: worked.append(len(args[0])) or real(*args))
    far = [Rect(9000, 9 * index, 5, 5) for index in range(100)]
    lamp, moving = PointLight((10, 30), 90), PointLight((0, 0), 30, shadows=False)
    lighting = Lighting("black", [lamp, moving], walls=[Rect(30, 20, 5, 20), *far])
    for tick in range(20):
        moving.position.x, lamp.intensity, far[0].x = tick, 1 - tick / 40, 9000 + tick
        light_map(lighting, topleft=(tick, 0))
    assert worked == [4]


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
