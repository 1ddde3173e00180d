import copy
import pickle

import numpy as np
import pygame
import pyscroll
import pytest

from pygame_outline import (
    Lighting,
    Outline,
    OutlinedSprite,
    PointLight,
    SpotLight,
    light_cache,
    outlined,
    picture_cache,
)
from tests.lighting.random_scenes import random_lighting
from tests.oracles import light_on
from tests.pictures import alpha, block, drawn, random_art, raw, rgba, surface_of


def error(result, source, lighting, left, top):
    light = light_on(lighting, int(left), int(top), *source.shape[1::-1])
    light = light.clip(0, lighting.ceiling)
    assert np.array_equal(result[..., 3], source[..., 3])
    return np.abs(result[..., :3] - np.minimum(255, source[..., :3] * light)).max()


@pytest.mark.parametrize("seed", range(120))
def test_backgrounds_and_sprites_follow_the_formula(seed):
    rng = np.random.default_rng(seed)
    origin = np.array([[0, 0], [1_000_000, -1_000_000]][seed % 2])
    lighting = random_lighting(rng, origin)
    ground = rng.integers(0, 256, (83, 101, 4)) >> rng.integers(0, 8, (83, 101, 1))
    sprite = OutlinedSprite(art=random_art(rng, soft=True, most=40), outline=Outline("wheat", 2))
    unlit = rgba(sprite.image)
    sprite.lighting = lighting
    for _ in range(3):
        surface = surface_of(ground)
        lighting.apply(surface, origin.tolist())
        assert error(raw(surface), ground, lighting, *origin) <= 3
        sprite.art_rect.topleft = (origin + rng.integers(-30, 90, 2)).tolist()
        assert error(rgba(sprite.image), unlit, lighting, *sprite.rect.topleft) <= 3
        for light in lighting.lights[:2]:
            light.position += rng.integers(-30, 30, 2).tolist()


@pytest.mark.parametrize("seed", range(60))
def test_a_lit_sprite_vanishes_into_lit_ground_of_its_colour(seed):
    """The light map's blits and the plain sum, which an earlier read takes, must agree exactly."""
    rng = np.random.default_rng(seed)
    lighting, color = random_lighting(rng, 0), rng.integers(0, 256, 3).tolist()
    early, late = (
        OutlinedSprite(art=block(40, color=color), outline=Outline(color), lighting=lighting)
        for _ in range(2)
    )
    early.art_rect.topleft = late.art_rect.topleft = rng.uniform(-10, 70, 2).tolist()
    assert early.image
    screen = pygame.Surface((120, 120))
    screen.fill(color)
    lighting.apply(screen)
    ground = raw(screen)[..., :3]
    for sprite in (early, late):
        screen.blit(sprite.image, sprite.rect)
        assert np.array_equal(raw(screen)[..., :3], ground)


def test_every_change_shows_at_the_next_draw():
    light = SpotLight((0, 0), 30, direction=-45, angle=120)
    lighting = Lighting("gray10", [light])
    sprite = OutlinedSprite(art=block(12), lighting=lighting)
    unlit, held = rgba(outlined(block(12))), light.position
    changes = [
        lambda: held.update(3, 1),
        lambda: setattr(light, "radius", 18),
        lambda: setattr(light, "color", "green"),
        lambda: setattr(light, "direction", -100),
        lambda: setattr(light, "intensity", 3),
        lambda: lighting.lights.append(PointLight((9, 9), 8)),
        lambda: lighting.lights.__setitem__(1, PointLight((2, 9), 8)),
        lambda: sprite.art_rect.move_ip(4, 0),
        lambda: setattr(lighting, "ambient", "navy"),
        lambda: setattr(lighting, "lights", []),
    ]
    for change in changes:
        before = rgba(sprite.image)
        change()
        assert not np.array_equal(rgba(sprite.image), before)
        assert error(rgba(sprite.image), unlit, lighting, *sprite.rect.topleft) <= 3
    sprite.lit = False
    assert np.array_equal(rgba(sprite.image), unlit)


def test_unlit_outlines_stay_bright_one_by_one():
    stack = Outline("white"), Outline("gold", 4, softness=2, lit=False)
    sprite = OutlinedSprite(art=block(3), outline=stack, lighting=Lighting("black"))
    row = rgba(sprite.image)[5].tolist()
    assert (
        row[:5]
        == [[255, 215, 0, 85], [255, 215, 0, 170], [255, 215, 0, 255]] + [[0, 0, 0, 255]] * 2
    )


def test_a_sprite_is_lit_again_only_when_the_light_on_it_changes():
    near, far = PointLight((0, 0), 20), PointLight((500, 0), 20)
    lit, dark = (
        OutlinedSprite(art=block(4), lighting=Lighting("gray30", [near, far])) for _ in range(2)
    )
    dark.art_rect.y = 200
    before = lit.image, dark.image
    far.position.x += 5
    dark.art_rect.x += 5
    assert (lit.image, dark.image) == before


def test_a_sprite_that_nobody_draws_is_neither_outlined_nor_lit():
    sprite = OutlinedSprite(
        art=[block(4), block(5)], lighting=Lighting("gray30", [PointLight((0, 0), 20)])
    )
    sprite.update(0.1)
    assert sprite.rect.size == (7, 7)
    assert picture_cache.misses == light_cache.misses == 0


def test_flicker_and_turning_stay_in_the_budget():
    light_cache.budget = 8_000_000
    light = SpotLight((30, 30), 40, direction=0, angle=60)
    lighting, screen = (
        Lighting("black", [light, PointLight((0, 0), 10**8)]),
        pygame.Surface((60, 60)),
    )
    for tick in range(500):
        light.radius, light.direction = 40 + tick * 0.37 % 5, tick * 1.7
        lighting.apply(screen)
        assert light_cache.bytes <= 8_000_000
    assert light_cache.misses <= 502


def test_a_flickering_light_leaves_the_cache_to_others():
    lamp, screen = PointLight((250, 250), 250), pygame.Surface((500, 500))
    lighting = Lighting("black", [lamp])
    for tick in range(150):
        lamp.radius = 250 + tick * 0.371 % 7
        lighting.apply(screen)
    assert light_cache.bytes < 0.6 * light_cache.budget


def test_sprites_on_a_lit_ground_reuse_its_light(monkeypatch):
    lighting = Lighting("gray20", [PointLight((30, 30), 40, intensity=0.5)])
    sprite = OutlinedSprite(art=block(8), lighting=lighting)
    sprite.art_rect.topleft = 20, 20
    lighting.apply(pygame.Surface((60, 60)))
    lookups = light_cache.hits + light_cache.misses
    assert sprite.image
    assert light_cache.hits + light_cache.misses == lookups


@pytest.mark.parametrize("seed", range(40))
def test_a_ceiling_caps_the_light_at_any_zoom(seed):
    rng = np.random.default_rng(seed)
    lighting, zoom = random_lighting(rng, 0), [1, 2, 3][seed % 3]
    lighting.ceiling = rng.choice([0, 0.5, 1, 1, 1.6, 5])
    ground = rng.integers(0, 256, (60, 70, 4))
    surface = surface_of(ground)
    lighting.apply(surface, (10, 5), zoom)
    zoomed = copy.deepcopy(lighting)
    for light in zoomed.lights:
        light.position *= zoom
        light.radius *= zoom
        light.inner_radius *= zoom
    assert error(raw(surface), ground, zoomed, 10 * zoom, 5 * zoom) <= 3
    sprite = OutlinedSprite(art=surface_of(ground), outline=None, lighting=lighting)
    assert error(raw(sprite.image), ground, lighting, 0, 0) <= 3


def test_by_default_overlapping_lights_and_dawn_never_pass_the_arts_own_colours():
    lighting = Lighting("black", [PointLight((9, 9), 30, intensity=2)] * 2)
    sprite = OutlinedSprite(art=block(20), outline=None, lighting=lighting)
    for level in range(0, 256, 15):
        lighting.ambient, ground = (level,) * 3, block(20)
        lighting.apply(ground)
        assert (
            raw(ground).max((0, 1)).tolist()
            == raw(sprite.image).max((0, 1)).tolist()
            == [200, 100, 50, 255]
        )
    assert (raw(ground) == raw(block(20))).all()


def test_every_change_to_one_of_many_lights_shows():
    lights = [PointLight((5000 + index, 0), 20) for index in range(50)]
    lighting, held = Lighting("black", lights), lights[7].position
    group = pygame.sprite.Group(OutlinedSprite(art=block(4), lighting=lighting) for _ in range(30))
    assert not drawn(group)[:4, :4].any()
    for change, lit in [
        (lambda: held.update(0, 0), True),
        (lambda: lighting.lights.__setitem__(7, lights[8]), False),
        (lambda: setattr(lights[9], "position", (0, 0)), True),
    ]:
        change()
        assert [bool(raw(sprite.image)[2, 2, 0]) for sprite in group] == [lit] * 30


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_copies_of_lights_and_of_a_used_lighting_are_their_own(duplicate):
    light = SpotLight((5, 5), 30, direction=0, angle=200, shadow_softness=2)
    lighting = Lighting("gray20", [light], walls=[pygame.Rect(9, 0, 2, 9)], ceiling=1)

    def picture(of):
        of.apply(ground := block(20))
        return raw(ground)

    before, twin, other = picture(lighting), duplicate(lighting), duplicate(light)
    assert np.array_equal(picture(twin), before)
    other.position.x, other.radius, twin.ambient = 9, 3, "red"
    twin.lights.append(other)
    twin.walls.clear()
    assert not np.array_equal(picture(twin), before)
    assert np.array_equal(picture(lighting), before)


def test_a_hard_rim_and_lights_that_give_nothing():
    lights = [
        PointLight((2, 0), 2, inner_radius=2),
        PointLight((5, 0), 0),
        SpotLight((5, 0), 9, direction=0, angle=0),
    ]
    surface = block(6, 1, "white")
    Lighting("black", lights).apply(surface)
    assert raw(surface)[0, :, 0].tolist() == [255, 255, 255, 255, 0, 0]


@pytest.mark.parametrize("depth", [24, 32])
def test_apply_keeps_to_the_clip_and_to_a_subsurface(depth):
    screen = pygame.Surface((40, 40), 0, depth)
    screen.fill((90, 90, 90))
    view = screen.subsurface(5, 5, 30, 30)
    view.set_clip(5, 5, 20, 20)
    lighting = Lighting("gray30", [PointLight((110, 110), 30, intensity=2)], ceiling=None)
    lighting.apply(view, (100, 100))
    expected = np.full((40, 40, 3), 90.0)
    expected[10:30, 10:30] *= light_on(lighting, 105, 105, 20, 20)
    assert np.abs(raw(screen)[..., :3] - expected).max() <= 3


def test_a_far_world_under_pyscroll():
    class Void(pyscroll.PyscrollDataAdapter):
        tile_size, map_size, visible_tile_layers = (20, 20), (100_000, 100_000), (0,)

        def get_animations(self):
            return []

        def _get_tile_image(self, x, y, layer):
            return block(20, color="black")

    pygame.display.set_mode((60, 60))
    group = pyscroll.PyscrollGroup(pyscroll.BufferedRenderer(Void(), (60, 60)))
    lighting = Lighting("gray20", [PointLight((1_000_000, 1_000_000), 20)], ceiling=None)
    sprite = OutlinedSprite(group, art=block(8), outline=Outline("white", 2), lighting=lighting)
    OutlinedSprite(group, art=block(9), lighting=lighting)
    sprite.art_rect.topleft = 1_000_002, 1_000_003
    group.center((1_000_000, 1_000_000))
    source = rgba(outlined(block(8), sprite.outline))
    expected = np.minimum(255, source[..., :3] * light_on(lighting, 1_000_000, 1_000_001, 12, 12))
    assert np.abs(drawn(group)[31:43, 30:42] - expected).max() <= 3
    assert np.array_equal(alpha(sprite.image), source[..., 3])
    assert picture_cache.misses == 1


@pytest.mark.parametrize(
    ("make", "kind", "message"),
    [
        (lambda: PointLight(5, 5), TypeError, "position"),
        (lambda: PointLight((0, 0), 2e9), ValueError, "radius"),
        (lambda: PointLight((0, 0), float("nan")), ValueError, "radius"),
        (lambda: SpotLight((0, 0), 5, direction=0, angle="wide"), TypeError, "angle"),
        (lambda: Lighting(0.3), TypeError, r"ambient.*\(76, 76, 76\)"),
        (lambda: Lighting(60), ValueError, r"ambient.*\(60, 60, 60\)"),
        (lambda: PointLight((0, 0), 5, 200), ValueError, r"color.*\(200, 200, 200\)"),
        (lambda: PointLight((0, 0), 5, shadow_softness=257), ValueError, "shadow_softness"),
        (lambda: Lighting("red", ceiling="low"), TypeError, "ceiling"),
        (lambda: Lighting("red", wall_depth=2e9), ValueError, "wall_depth"),
        (lambda: Lighting("red", wall_height=20_000), ValueError, "wall_height.*16,384"),
        (lambda: Lighting("red").light_at(5), TypeError, "point must be a pair"),
        (lambda: Lighting("red").apply(block(1), zoom=0), ValueError, "zoom"),
        (lambda: Lighting("red", PointLight((0, 0), 5)), TypeError, "lights must be a list"),
        (lambda: Lighting("red").apply(pygame.Surface((1, 1), 0, 8)), ValueError, "convert_alpha"),
    ],
)
def test_bad_arguments(make, kind, message):
    with pytest.raises(kind, match=message):
        make()


@pytest.mark.parametrize(
    ("overshot", "meant"),
    [
        ({"radius": -3e-16}, {"radius": 0}),
        ({"intensity": -3e-16}, {"intensity": 0}),
        ({"shadow_softness": -2}, {"shadow_softness": 0}),
        ({"inner_radius": -5}, {"inner_radius": 0}),
        ({"radius": 8}, {"inner_radius": 8, "radius": 8}),
        ({"angle": -4}, {"angle": 0}),
        ({"angle": 390}, {"angle": 360}),
        ({"angle": 20}, {"inner_angle": 20, "angle": 20}),
        ({"falloff": 1.1}, {"falloff": 1}),
    ],
)
def test_a_tween_may_overshoot_a_lights_settings_and_come_back(overshot, meant):
    def picture(light):
        Lighting("black", [light], walls=[(9, 5, 2, 2)]).apply(ground := block(30))
        return raw(ground)

    start = {"radius": 25, "inner_radius": 12, "direction": -45, "angle": 80, "inner_angle": 40}
    light = SpotLight((2, 2), **start)
    before, old = picture(light), {name: getattr(light, name) for name in overshot}
    for values, expected in (overshot, picture(SpotLight((2, 2), **start | meant))), (old, before):
        for name, value in values.items():
            setattr(light, name, value)
        assert np.array_equal(picture(light), expected)
