"""No picture is ever stale, and looking for changes stays cheap."""

import copy
import gc
import inspect
import pickle
import random
import weakref

import numpy as np
import pygame
import pytest
from pygame import FRect, Rect, Vector2

import pygame_outline
from pygame_outline import (
    Dissolve,
    Lighting,
    Outline,
    OutlinedSprite,
    PointLight,
    SunLight,
    art_rect_of,
    light_cache,
    with_outline,
)
from pygame_outline.lighting.light import Light
from pygame_outline.lighting.shading.screen_normals import ScreenNormals
from pygame_outline.lighting.shading.standing import Standing
from pygame_outline.lighting.walls import wall_list as walls_module
from pygame_outline.lighting.walls import watcher
from pygame_outline.lighting.walls.wall_list import WallList
from tests.lighting.line_light import LineLight
from tests.lighting.scenes import disc, flat, light_map, placed_sprite
from tests.pictures import block, plain_sprite, raw, smooth_disc


def settings_of(kind):
    properties = inspect.getmembers(kind, lambda member: isinstance(member, property))
    return [name for name, _ in properties if not name.startswith("_")]


# Every kind of light that the library has, and the one that follows the steps for adding another.
PUBLIC = [getattr(pygame_outline, name) for name in pygame_outline.__all__]
OUR_KINDS = [kind for kind in PUBLIC if isinstance(kind, type) and issubclass(kind, Light)]
KINDS = [*OUR_KINDS, LineLight]


@pytest.mark.parametrize("kind", [*OUR_KINDS, Lighting])
def test_every_argument_is_a_setting_with_a_docstring(kind):
    assert sorted(inspect.signature(kind).parameters) == settings_of(kind)
    assert set(settings_of(kind)) <= set(VALUES)
    assert all(getattr(kind, name).__doc__ for name in settings_of(kind))


def point(rng):
    return rng.randrange(140) / 2, rng.randrange(100) / 2


def new_wall(rng):
    x, y = point(rng)
    return rng.choice(
        [
            lambda: Rect(x, y, 6, 14),
            lambda: FRect(x, y, 9.5, 3),
            lambda: [Vector2(x, y), [x + 9, y], (x, y + 12)],
            lambda: plain_sprite(rng.choice([disc(12), block(8)]), x, y),
            lambda: placed_sprite(disc(12), x, y, rng.choice([None, (2, 8, 8, 4)])),
            lambda: pygame.sprite.Group(placed_sprite(block(8, 30), x, y - 20, (0, 26, 8, 4))),
        ]
    )()


def new_light(rng):
    kind = rng.choice(KINDS)
    needed = [p.name for p in inspect.signature(kind).parameters.values() if p.default is p.empty]
    return kind(**{name: VALUES[name](rng) for name in needed if name in VALUES}, intensity=0.6)


# Few values for each, so that earlier states come round again and meet what was cached.
VALUES = {
    "position": point,
    "end": point,
    "shape": lambda rng: rng.choice(
        [Rect(point(rng), (30, 9)), [Vector2(point(rng)) for _ in range(rng.choice([2, 4]))]]
    ),
    "fade": lambda rng: rng.choice([0, 9, 30]),
    "bands": lambda rng: rng.choice([None, 2, 4]),
    "dither": lambda rng: rng.random() < 0.4,
    "image": lambda rng: rng.choice([disc(30), block(30), block(15, 40)]),
    "zoom": lambda rng: rng.choice([1, 2, 2.5]),
    "radius": lambda rng: rng.choice([30, 38, 41, 70, 300]),
    "color": lambda rng: rng.choice(["white", "orange", "teal"]),
    "intensity": lambda rng: rng.choice([0, 0.5, 1, 3]),
    "inner_radius": lambda rng: rng.choice([0, 25]),
    "falloff": lambda rng: rng.choice([0.2, 0.5]),
    "height": lambda rng: rng.choice([5, 50]),
    "shadows": lambda rng: rng.random() < 0.7,
    "shadow_softness": lambda rng: rng.choice([0, 2, 5]),
    "direction": lambda rng: rng.choice([0, 100, 460]),
    "angle": lambda rng: rng.choice([90, 200, 360]),
    "inner_angle": lambda rng: rng.choice([0, 80]),
    "elevation": lambda rng: rng.choice([10, 45, 46]),
    "wall_height": lambda rng: rng.choice([5, 32]),
    "ambient": lambda rng: rng.choice(["black", "gray20"]),
    "ceiling": lambda rng: rng.choice([None, 0.5, 1]),
    "wall_depth": lambda rng: rng.choice([None, 0, 5]),
    "lights": lambda rng: [new_light(rng), new_light(rng)],
    "walls": lambda rng: [new_wall(rng) for _ in range(4)],
}
SPRITE_VALUES = {
    "art_footprint": [None, (0, 6, 12, 6), (2, 8, 8, 4), (-880, 20, 9, 9)],
    "art": [disc(12), block(12)],
    "art_opacity": [255, 90],
    "art_self_shadows": [None, True],
    "art_solid": [False, True],
    "art_zoom": [1, 1.5],
    "art_rotation": [0, 30],
    "art_effects": [None, Dissolve(0.5)],
    "outline": [None, Outline(thickness=2)],
}


def change_in_place(wall, rng):
    if isinstance(wall, Rect | FRect):
        wall.topleft = point(rng)
    elif isinstance(wall, pygame.sprite.Group):
        wall.add(plain_sprite(disc(12), *point(rng)))
        change_in_place(rng.choice(wall.sprites()), rng)
    elif isinstance(wall, list):
        wall[0].update(point(rng))
    elif rng.random() < 0.4:
        wall.rect.topleft = rng.choice([point(rng), (900, 0)])
    elif rng.random() < 0.2:
        wall.kill()
    elif isinstance(wall, OutlinedSprite):
        name = rng.choice(list(SPRITE_VALUES))
        setattr(wall, name, rng.choice(SPRITE_VALUES[name]))
    elif rng.random() < 0.3:
        wall.art_footprint = rng.choice(SPRITE_VALUES["art_footprint"])
    elif rng.random() < 0.3:
        wall.art_solid = rng.choice(SPRITE_VALUES["art_solid"])
    elif rng.random() < 0.5:
        wall.image.fill(0, (rng.randrange(8), 0, 3, 9))
    else:
        wall.image = disc(rng.choice([8, 20]))


def changes_to(lighting, rng):
    """One change to each setting, and the ways of changing things in place."""
    for name in settings_of(Lighting):
        yield lambda name=name: setattr(lighting, name, VALUES[name](rng))
    for name in sorted({name for kind in KINDS for name in settings_of(kind)}):

        def change(name=name):
            for light in lighting.lights:
                if hasattr(light, name):
                    setattr(light, name, VALUES[name](rng))

        yield change

    def change_the_lights_in_place():
        for light in lighting.lights:
            for value in [getattr(light, name) for name in settings_of(type(light))]:
                if rng.random() < 0.5:
                    continue
                if isinstance(value, Vector2):
                    value.update(point(rng))
                elif isinstance(value, Rect | list):
                    change_in_place(value, rng)
                elif isinstance(value, pygame.Surface):
                    value.fill(rng.choice([0, "white", "gray50"]), (rng.randrange(20), 0, 9, 30))

    yield from [change_the_lights_in_place] * 5
    yield lambda: lighting.lights.__setitem__(1, new_light(rng))
    yield lambda: lighting.walls.__setitem__(rng.randrange(4), new_wall(rng))
    yield lambda: lighting.walls.append(new_wall(rng))
    for _ in range(14):
        yield lambda: change_in_place(rng.choice(lighting.walls), rng)


def reads(lighting, sprites, zoom):
    """Every way of getting light from a Lighting."""
    relief = ScreenNormals(
        np.full((9, 9), 0xFFC080C0, np.uint32), np.ones((9, 9)), (False, False), 0
    )

    def picture(area, footprint=None, relief=None):
        image = block(*area.size, "gray60")
        lighting._shading_for(area, footprint and Standing(footprint, 5, False)).shade(
            image, relief
        )
        return raw(image)

    def ground():
        lighting.apply(image := block(70, 50, "gray60"), (3, 2), zoom)
        return raw(image)

    def own_picture():
        walls = [wall for wall in lighting.walls if isinstance(wall, OutlinedSprite)][:1]
        return [picture(Rect(wall.rect).inflate(4, 4)) for wall in walls]

    return [
        ground,
        own_picture,
        lambda: lighting.light_at((33, 21)),
        lambda: picture(Rect(30, 20, 9, 9), relief=relief),
        lambda: picture(Rect(10, 5, 20, 30), FRect(15, 30, 8, 5)),
        *(lambda sprite=sprite: raw(sprite.image) for sprite in sprites),
    ]


def readers(lighting):
    return [
        placed_sprite(block(14), x, 20, footprint, Outline("white"), lighting=lighting)
        for x, footprint in ((20, None), (45, (2, 10, 10, 4)), (65, None))
    ]


@pytest.mark.parametrize("seed", range(14))
def test_a_long_lived_lighting_draws_what_a_new_one_does_from_an_empty_cache(seed, monkeypatch):
    monkeypatch.setattr(watcher, "SMALL_COST", 1e9)  # so that the scene counts as small as it grows
    rng = random.Random(seed)
    warm = Lighting("gray10", VALUES["lights"](rng), walls=VALUES["walls"](rng))
    sprites, changes, history = readers(warm), 2 * [*changes_to(warm, rng)], []
    rng.shuffle(changes)
    for change in changes:
        change()
        zoom = rng.choice([1, 1, 1.5])
        ways = reads(warm, sprites, zoom)
        order = rng.sample(range(len(ways)), 4)
        history.append((copy.deepcopy(warm), zoom, {way: ways[way]() for way in order}))
    for step, (cold, zoom, seen) in enumerate(history):
        light_cache.clear()
        ways = reads(cold, readers(cold), zoom)
        for way in sorted(seen):
            assert np.array_equal(ways[way](), seen[way]), (step, way)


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
        if far_walls:
            light_map(lighting)
        seen = [sprite.image.get_at((2, 2)).r > 0 for sprite in sprites]
        assert [*seen, light_map(lighting)[30, 42] > 0] == [bool(step % 2)] * 4, step


def far_tiles(count, as_sprites):
    image = block(5)
    places = [(9000, 9 * index) for index in range(count)]
    return [plain_sprite(image, *at) if as_sprites else Rect(at, (5, 5)) for at in places]


def is_lit(sprite):
    return sprite.image.get_at((2, 2)).r > 0


@pytest.mark.parametrize(("count", "as_sprites"), [(90, False), (8, True)])
def test_in_a_small_scene_a_door_moved_in_place_shows_at_every_read(count, as_sprites):
    door = Rect(20, 0, 4, 60)
    lighting = Lighting("black", [flat((0, 30))], walls=[door, *far_tiles(count, as_sprites)])
    sprite = placed_sprite(block(4), 40, 28, lighting=lighting)
    for step in range(8):
        door.y = 100 * (step % 2)
        assert (is_lit(sprite) if step % 4 < 2 else lighting.light_at((40, 30))[0]) == step % 2


def test_in_a_large_scene_a_change_in_place_shows_at_apply_or_after_enough_reads():
    door, light = Rect(20, 0, 4, 60), flat((0, 30))
    lighting = Lighting("black", [light], walls=[door, *far_tiles(400, as_sprites=True)])
    sprite = placed_sprite(block(4), 40, 28, lighting=lighting)
    assert not is_lit(sprite)
    door.y = 100
    assert [is_lit(sprite) for _ in range(600)][-1]
    door.y = 0
    light_map(lighting)
    assert not is_lit(sprite)
    # Many walls don't delay a few lights. Nor does a new list wait.
    light.position.x = 60
    assert is_lit(sprite)
    light.position.x = 0
    assert not is_lit(sprite)
    lighting.walls = lighting.walls[1:]
    assert is_lit(sprite)
    lighting.walls = [door, *lighting.walls[1:]]
    assert not is_lit(sprite)


READS = {
    "image twice": lambda lighting, sprite: (sprite.image, sprite.image),
    "light_at": lambda lighting, sprite: lighting.light_at(sprite.rect.center),
    "a blit": lambda lighting, sprite: with_outline(sprite.art, (5, 5), lighting=lighting),
    "a lamp moved between reads": lambda lighting, sprite: (
        lighting.lights[0].position.update(sprite.rect.center),
        lighting.light_at((0, 0)),
    ),
}


@pytest.mark.parametrize("read", READS)
def test_comparisons_of_all_the_walls_do_not_grow_with_the_scene(monkeypatch, read):
    counts, real = [], WallList.compare
    monkeypatch.setattr(WallList, "compare", lambda *a: counts.append(len(a[1])) or real(*a))
    for count in (30, 300):
        lighting = Lighting("black", [flat((0, 0), 20)])
        lighting.walls = [
            placed_sprite(block(4), 9 * index, 0, lighting=lighting) for index in range(count)
        ]
        light_map(lighting)
        for sprite in lighting.walls:
            READS[read](lighting, sprite)
    assert counts.count(30) == counts.count(300) <= 5


def test_a_sprite_that_is_not_drawn_keeps_no_old_light_map_alive():
    lighting, maps = Lighting("black", [light := flat((0, 0))]), []
    sprites = [placed_sprite(block(4), 9, 9, lighting=lighting) for _ in range(20)]
    for sprite in sprites:
        light.position.x += 1
        light_map(lighting)
        maps.append(weakref.ref(lighting._scene(1)._map))
        assert is_lit(sprite)
    gc.collect()
    assert [each() is not None for each in maps] == [False] * 19 + [True]


def test_a_blit_that_is_off_the_screen_costs_no_light():
    lighting = Lighting("gray20", [flat((5000, 0))])
    light_map(lighting)
    lookups = light_cache.hits + light_cache.misses
    image, place = with_outline(block(4, color="white"), (5000, 0), None, lighting=lighting)
    assert (image.get_at((0, 0)), place) == ((51, 51, 51, 255), (5000, 0))
    assert light_cache.hits + light_cache.misses == lookups


def test_sprite_walls_that_the_view_has_left_behind_are_not_compared(monkeypatch):
    places = [(x, 0) for x in range(0, 20_000, 200)]
    walls = [plain_sprite(block(5), x + 20, y) for x, y in places]
    lighting = Lighting("black", [PointLight(place, 40) for place in places], walls=walls)
    compared = []

    def look_at(place):
        assert light_map(lighting, topleft=place).any()

    for place in places:
        look_at(place)
    real = walls_module.sprite_wall
    monkeypatch.setattr(walls_module, "sprite_wall", lambda *a: compared.append(a) or real(*a))
    look_at(places[-1])
    assert len(compared) <= 3


def test_a_sprite_and_a_rect_that_are_equal_are_different_walls():
    ghost = plain_sprite(block(4, 60, (0, 0, 0, 0)), 20, 0)
    lighting = Lighting("black", [flat((0, 30))], walls=[ghost])
    for wall, level in (ghost, 255), (Rect(ghost.rect), 0), (ghost, 255):
        lighting.walls[0] = wall
        assert light_map(lighting)[30, 40] == level


def test_a_far_sprite_whose_image_grows_into_the_light_blocks_it():
    gate = plain_sprite(block(4), 20, -900)
    lighting = Lighting("black", [flat((0, 30), 60)], walls=[gate])
    assert light_map(lighting)[30, 40] == 255
    gate.image = block(4, 1000)
    assert light_map(lighting)[30, 40] == 0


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


def test_an_outlined_sprite_that_was_never_in_a_group_can_be_killed():
    door = placed_sprite(block(2, 60), 30, 0)
    lighting = Lighting("black", [flat((5, 30))], walls=[door])
    assert light_map(lighting)[30, 40] == 0
    door.kill()
    assert light_map(lighting).min() == 255


def test_an_upright_thing_casts_a_shadow_only_while_its_sprite_is_alive():
    door = placed_sprite(block(8, 32), 26, 0, footprint=(0, 26, 8, 8))
    doors = pygame.sprite.Group(door)
    lighting = Lighting("black", [flat((5, 30))], walls=doors)
    assert light_map(lighting)[30, 40] == 0
    door.kill()
    assert light_map(lighting).min() == 255
    doors.add(door)
    assert light_map(lighting)[30, 40] == 0


def test_a_door_that_lives_and_dies_far_from_any_light_is_still_killed():
    door, light = plain_sprite(block(2, 60), 30, 0), flat((9000, 30))
    lighting = Lighting("black", [light], walls=[door])
    light_map(lighting)
    pygame.sprite.Group(door)
    light_map(lighting)
    door.kill()
    light.position.x = 5
    assert light_map(lighting).min() == 255


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_killed_wall_stays_killed_in_a_copy(duplicate):
    door = pygame.sprite.Sprite(pygame.sprite.Group())
    door.rect = Rect(30, 0, 2, 60)
    lighting = Lighting("black", [flat((5, 30))], walls=[door])
    assert light_map(duplicate(lighting))[30, 40] == 0
    door.kill()
    assert light_map(duplicate(lighting)).min() == 255


def test_a_shading_that_was_kept_still_gives_its_own_light():
    lighting = Lighting("black", [light := flat((0, 0))])
    light_map(lighting)
    shading = lighting._shading_for(Rect(5, 5, 4, 4), None)
    light.color = "black"
    light_map(lighting)
    shading.shade(picture := block(4, color="white"), None)
    assert raw(picture).min() == 255


def test_a_game_that_calls_apply_runs_a_walls_live_effect_once_a_tick():
    runs, wall = [], placed_sprite(block(8), 20, 20, (0, 6, 8, 2))
    wall.art_effects = lambda frame: runs.append(1) or frame
    lighting = Lighting("black", [flat((0, 0))], walls=[wall])
    sprites = [placed_sprite(block(4), x, 9, lighting=lighting) for x in range(50)]
    for _ in range(3):
        light_map(lighting)
        assert all(is_lit(sprite) for sprite in sprites)
    assert len(runs) == 3


def test_an_upright_wall_may_lose_its_image_between_two_applies():
    post = plain_sprite(block(4, 20), 5000, 0)
    post.art_footprint = 0, 18, 4, 2
    lighting = Lighting("black", [SunLight(90)], walls=[post, *far_tiles(500, as_sprites=False)])
    light_map(lighting)
    post.image = None
    assert is_lit(placed_sprite(block(4), 5000, 5, lighting=lighting))


def test_a_deep_copy_keeps_the_lists_that_a_game_shares_with_its_lighting():
    lighting = Lighting("black", [flat((0, 0))])
    lighting.walls.append(placed_sprite(block(4), 9, 9, lighting=lighting))
    walls, lights, twin = copy.deepcopy((lighting.walls, lighting.lights, lighting))
    assert twin.walls is walls and twin.lights is lights


@pytest.mark.parametrize("kind", [pygame.sprite.Group, pygame.sprite.LayeredUpdates])
@pytest.mark.parametrize("in_a_list", [False, True])
def test_a_group_is_live(kind, in_a_list):
    doors, door = kind(), plain_sprite(block(2, 60), 30, 0)
    lighting = Lighting("black", [flat((5, 30))], walls=[doors] if in_a_list else doors)
    assert lighting.walls == [doors]
    for change, level in (doors.add, 0), (doors.remove, 255), (doors.add, 0):
        change(door)
        assert light_map(lighting)[30, 40] == light_map(copy.copy(lighting))[30, 40] == level
    pygame.sprite.Sprite(doors)
    with pytest.raises(TypeError, match=r"walls\[0\], a Sprite, has no rect"):
        light_map(lighting)


def test_sprites_that_are_killed_out_of_a_group_are_let_go():
    shots = pygame.sprite.Group()
    lighting, gone = Lighting("black", [flat((5, 30))], walls=shots), []
    for x in range(50):
        shots.add(shot := placed_sprite(block(2), x, 9))
        light_map(lighting)
        gone.append(weakref.ref(shot))
        shot.kill()
    del shot
    light_map(lighting)
    gc.collect()
    assert not any(each() for each in gone)


def test_a_lighting_that_is_never_applied_gives_no_stale_light_at():
    door = Rect(20, 0, 4, 60)
    lighting = Lighting("black", [flat((0, 30))], walls=[door, *far_tiles(1000, as_sprites=False)])
    for step in range(6):
        door.y = 100 * (step % 2)
        assert lighting.light_at((40, 30))[0] == step % 2


def test_appending_lit_walls_and_reading_each_compares_few_walls_in_all(monkeypatch):
    counts, real = [], WallList.compare
    monkeypatch.setattr(WallList, "compare", lambda *a: counts.append(len(a[1])) or real(*a))
    lighting = Lighting("black", [flat((0, 0), 20)])
    for index in range(1000):
        lighting.walls.append(wall := placed_sprite(block(4), 9 * index, 9, lighting=lighting))
        assert wall.image.size == (4, 4)
    assert sum(counts) < 3000


@pytest.mark.parametrize("footprint", [None, (10, 26, 10, 4)])
def test_a_wall_that_is_zoomed_past_the_limit_is_refused_at_once(footprint):
    wall = placed_sprite(smooth_disc(30, 14), 0, 0, footprint)
    lighting = Lighting("black", [flat((0, 0))], walls=[wall])
    wall.art_zoom = 500
    for refused in lambda: light_map(lighting), lambda: Lighting("black", walls=[wall]):
        with pytest.raises(ValueError, match="art_zoom makes a wall's art 15000x15000 pixels"):
            refused()


@pytest.mark.parametrize("bad", [float("nan"), float("inf")])
@pytest.mark.parametrize("make", [placed_sprite, plain_sprite])
def test_an_upright_wall_that_is_nowhere_is_named(make, bad):
    wall = make(block(8), 20, 20)
    wall.art_footprint = 0, 6, 8, 2
    lighting = Lighting("black", [flat((0, 0))], walls=[wall])
    art_rect_of(wall).x = bad
    with pytest.raises(
        ValueError, match=r"position must be finite, but it is at FRect\(-?(nan|inf)"
    ):
        light_map(lighting)


@pytest.mark.parametrize("read", ["light_at", "image", "mask"])
def test_an_effect_that_needs_its_own_result_is_told_so(read):
    lighting = Lighting("black", [flat((0, 0))])
    lighting.walls.append(wall := placed_sprite(block(8), 20, 20, lighting=lighting))

    def effect(frame):
        lighting.light_at((24, 24)) if read == "light_at" else getattr(wall, read)
        return frame

    wall.art_effects = effect
    with pytest.raises(RuntimeError, match=r"an effect needs its own result.*light_at"):
        light_map(lighting)
    wall.art_effects = None
    assert is_lit(wall)


def test_an_error_names_a_wall_by_where_it_is_now():
    lighting = Lighting("black", [flat((0, 0))], walls=[[0, 0, 4, 4], [9, 9, 4, 4]])
    light_map(lighting)
    del lighting.walls[0]
    light_map(lighting)
    lighting.walls[0].pop()
    with pytest.raises(ValueError, match=r"walls\[0\]"):
        light_map(lighting)
