import gc
import tracemalloc
import weakref

import numpy as np
import pygame
import pytest

from pygame_outline import (
    Animation,
    Lighting,
    Outline,
    OutlinedSprite,
    Pattern,
    PointLight,
    outlined,
    picture_cache,
)
from pygame_outline.cache import Cache
from tests.pictures import block, random_art, same


def frames(count, side=16):
    return [block(side, color=(index, 9, 9)) for index in range(count)]


def test_the_least_recently_used_goes_first():
    cache = Cache(35_000)
    for key in "abc":
        cache.store(key, key, 10_000)
    cache.find("a")
    cache.store("d", "d", 10_000)
    assert [cache.find(key) for key in "abcd"] == ["a", None, "c", "d"]
    cache.budget = 12_000
    assert [cache.find(key) for key in "acd"] == [None, None, "d"]


def test_sprites_share_pictures_made_when_first_shown():
    art = frames(3)
    sprites = [OutlinedSprite(art=art) for _ in range(5)]
    assert picture_cache.misses == 0
    assert len({sprite.image for sprite in sprites}) == 1
    assert (picture_cache.misses, picture_cache.hits) == (1, 4)
    assert picture_cache.bytes >= 18 * 18 * 4


def test_light_and_opacity_are_no_part_of_the_key():
    light = PointLight((0, 0), 30)
    sprite = OutlinedSprite(art=block(8), lighting=Lighting("gray25", [light]))
    for step in range(20):
        light.position.x, sprite.art_opacity = step, 255 - step
        assert sprite.image.get_alpha() == 255 - step
    assert picture_cache.misses == 1


def test_assigning_fresh_copies_every_tick_outlines_each_frame_once():
    art, sprite = frames(4), OutlinedSprite()
    for tick in range(40):
        sprite.art = pygame.transform.flip(art[tick % 4], True, False)
        assert same(sprite.image, outlined(art[tick % 4]))
    assert picture_cache.misses == 4


def test_dropped_art_is_freed():
    art = block(8)
    sprite = OutlinedSprite(art=art, outline=None)
    assert sprite.image.size == sprite.mask.get_size()
    ref = weakref.ref(art)
    del art, sprite
    gc.collect()
    assert ref() is None


def test_art_changed_behind_the_caches_back_does_not_poison_it():
    art = block(4)
    sprite = OutlinedSprite(art=art)
    assert sprite.image.size == (6, 6)
    art.fill("blue")
    sprite.outline = Outline("red")
    assert same(sprite.image, outlined(art, Outline("red")))
    assert same(
        OutlinedSprite(art=block(4), outline=Outline("red")).image,
        outlined(block(4), Outline("red")),
    )


def test_a_budget_of_nothing_still_draws():
    picture_cache.budget = 0
    assert same(OutlinedSprite(art=block(4)).image, outlined(block(4)))
    assert picture_cache.bytes == 0
    with pytest.raises(ValueError, match="budget"):
        picture_cache.budget = -1


ANTS = Pattern.stripes("white", "black", width=100)


@pytest.mark.parametrize(
    "style",
    [
        lambda tick: Outline((tick % 256, tick // 256, 0)),
        lambda tick: Outline(thickness=1 + tick * 0.37 % 2),
        lambda tick: Outline(ANTS.replace(phase=tick)),
    ],
    ids=["colour", "pulse", "pattern"],
)
def test_endless_change_stays_in_budget_and_spares_other_sprites(style):
    picture_cache.budget = 300_000
    walker = OutlinedSprite(art=Animation(frames(50), fps=1))
    seen = set()
    flashy = OutlinedSprite(art=block(16))
    for tick in range(10_000):
        flashy.outline = style(tick)
        assert flashy.image.size == flashy.rect.size
        walker.update(0.05)
        seen.add(walker.image)
        assert picture_cache.bytes <= 300_000
    assert len(seen) == 50


@pytest.mark.parametrize(
    ("side", "paint"),
    [(64, lambda color: color), (2, lambda color: Pattern(block(100, color=color)))],
)
def test_real_memory_stops_growing_while_a_paint_cycles(side, paint):
    picture_cache.budget = 2**20
    sprite = OutlinedSprite(art=block(side))
    tracemalloc.start()
    for tick in range(2000):
        sprite.outline_color = paint((tick % 256, tick // 256, 0))
        assert sprite.image
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


@pytest.mark.parametrize("seed", range(40))
def test_prepared_pictures_equal_those_made_one_by_one(seed):
    rng = np.random.default_rng(seed)
    art = [
        random_art(rng, soft=rng.random() < 0.1 * (seed % 2), most=4 + seed % 9) for _ in range(30)
    ]
    art += [art[0], art[1].copy(), block(0)]
    outline = [Outline("red", seed % 4, corners=seed % 3 == 0), Outline(shape="round"), None][
        seed % 7 // 3
    ]
    sprite = OutlinedSprite(art=art, outline=outline)
    sprite.art_flip_x, sprite.art_zoom = seed % 5 == 0, 1 + (seed % 6 == 0)
    sprite.prepare()
    misses = picture_cache.misses
    for frame in art:
        frame = pygame.transform.flip(frame, sprite.art_flip_x, False)
        frame = pygame.transform.scale_by(frame, sprite.art_zoom)
        grown = outline and outline.replace(thickness=outline.thickness * sprite.art_zoom)
        assert same(sprite.image, outlined(frame, grown))
        sprite.update(0.1)
    assert picture_cache.misses == misses
