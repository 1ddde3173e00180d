import copy
import gc
import subprocess
import sys
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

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
    with_outline,
)
from pygame_outline.base.cache import ENTRY_OVERHEAD, Cache
from pygame_outline.outlines import pipeline, smoothness
from pygame_outline.rendering import transforms
from tests.pictures import block, random_art, same, smooth_disc


def frames(count, side=16):
    return [block(side, color=(index, 9, 9)) for index in range(count)]


def laps(cache, keys, count):
    """The share of hits in each of so many passes over `keys`."""
    shares = []
    for _ in range(count):
        hits = cache.hits
        for key in keys:
            if cache.get(key, counted=True) is None:
                cache.put(key, key, 10_024 - ENTRY_OVERHEAD)
            assert cache.bytes <= cache.budget
        shares.append((cache.hits - hits) / len(keys))
    return shares


def keys(count, name="frame"):
    return [(name, index) for index in range(count)]


def test_what_fits_misses_once_and_past_that_the_hits_fall_gradually():
    shares = [laps(Cache(2_010_000), keys(n), 5) for n in (200, 220, 300, 400, 800)]
    assert shares[0] == [0, 1, 1, 1, 1]
    for share, count in zip(shares[1:], (220, 300, 400, 800), strict=True):
        assert min(share[2:]) >= 0.9 * 200 / count


def test_a_loop_that_is_larger_than_the_trial_settles():
    cache = Cache(128 * 2**20)
    assert laps(cache, keys(13_000), 4)[2:] == [1, 1]
    assert cache.bytes > 120 * 2**20


@pytest.mark.parametrize("old_count", [200, 300])
@pytest.mark.parametrize("old_laps", [1, 5])
def test_a_new_level_takes_over_a_cache_that_is_full_of_the_last(old_count, old_laps):
    cache = Cache(2_010_000)
    laps(cache, keys(old_count, "old"), old_laps)
    assert laps(cache, keys(195), 5)[-1] == 1


def test_an_endless_series_does_not_evict_what_is_in_use():
    cache, shares = Cache(2_010_000), []
    for lap in range(10):
        laps(cache, keys(500, lap), 1)
        shares += laps(cache, keys(150), 1)
    assert shares[2:] == [1] * 8


def test_a_score_counter_holds_32_mib_at_most():
    for score in range(400):
        image = block(300, 100, color=(score % 256, score // 256, 0))
        for _ in range(3):  # each is shown for a few ticks
            with_outline(image, (0, 0))
    assert 30 * 2**20 < picture_cache.bytes <= 32 * 2**20


@pytest.mark.parametrize(("used_after", "is_kept"), [(1, False), (45, False), (55, True)])
def test_an_entry_passes_its_trial_only_by_a_use_in_the_second_half(used_after, is_kept):
    cache = Cache(100 * 10_024)  # so a trial lasts until 100 more entries have been added
    laps(cache, ["score"], 1)
    laps(cache, keys(used_after, "before"), 1)
    assert cache.get("score")
    laps(cache, keys(300, "after"), 1)
    assert (cache.get("score") is not None) == is_kept


def test_a_smaller_budget_takes_effect_at_once():
    cache = Cache(2_010_000)
    laps(cache, keys(200), 1)
    cache.budget = 25_000
    assert (len(cache), cache.bytes) == (2, 20_048)


def test_sprites_turning_by_whole_degrees_settle_to_no_misses():
    picture_cache.budget = 4_000_000  # 720 pictures of about 2.7 kB take half of it
    sprites = [OutlinedSprite(art=art) for art in frames(2) * 5]
    for lap in range(2):
        for degrees in range(360):
            for index, sprite in enumerate(sprites):
                sprite.art_rotation = 360 * lap + degrees + 37 * index
                assert sprite.image
        assert picture_cache.misses == 720


def test_rings_that_are_drawn_after_the_turn_settle_though_their_silhouettes_would_not_fit():
    picture_cache.budget = 2_000_000  # 120 pictures take half of it
    sprite = OutlinedSprite(art=smooth_disc(30, 13.3), outline=Outline(thickness=2, corners=True))
    for _ in range(4):
        misses = picture_cache.misses
        for degrees in range(1, 360, 3):
            sprite.art_rotation = degrees
            assert sprite.image
    assert picture_cache.misses == misses


def test_a_picture_that_is_in_use_outlasts_changes_of_level():
    picture_cache.budget = 200_000
    hero = block(16, color="gold")
    for side in (13, 14, 15, 17):
        for art in frames(30, side) * 8:
            with_outline(art, (0, 0))
            with_outline(hero, (0, 0))
    misses = picture_cache.misses
    with_outline(hero.copy(), (0, 0))
    assert picture_cache.misses == misses


def test_prepare_works_in_a_full_cache():
    picture_cache.budget = 400_000
    for art in frames(250, 15):
        assert OutlinedSprite(art=art).image
    sprite = OutlinedSprite(art=frames(40))
    sprite.prepare()
    misses = picture_cache.misses
    for _ in range(40):
        assert sprite.image
        sprite.update(0.1)
    assert picture_cache.misses == misses


def test_a_second_prepare_outlines_only_the_frames_that_changed(monkeypatch):
    outlined_heights, real = [], pipeline.solid_outline
    monkeypatch.setattr(
        pipeline,
        "solid_outline",
        lambda *a, **k: outlined_heights.append(len(a[0])) or real(*a, **k),
    )
    art = frames(5)
    OutlinedSprite(art=art).prepare()
    OutlinedSprite(art=art).prepare()
    art[3].fill("gold")
    OutlinedSprite(art=art).prepare()
    assert outlined_heights == [18] * 6


def test_prepare_on_another_thread_leaves_the_cache_whole():
    picture_cache.budget = 150_000
    art, interval = frames(120), sys.getswitchinterval()
    loader, sprite = OutlinedSprite(art=art), OutlinedSprite()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(2) as pool:
            jobs = [pool.submit(loader.prepare) for _ in range(20)]
            for tick in range(1500):
                sprite.art = frame = block(16, color=(tick % 200, 9, 9))
                assert same(sprite.image, outlined(frame))
                assert picture_cache.bytes <= 150_000
            assert [job.result() for job in jobs] == [None] * 20
    finally:
        sys.setswitchinterval(interval)
    picture_cache.budget = 0
    assert (len(picture_cache), picture_cache.bytes) == (0, 0)


THREADS = """
import sys, threading, pygame
from pygame_outline import OutlinedSprite, outlined, picture_cache, with_outline

pygame.display.set_mode((1, 1))
sheet = pygame.Surface((256, 32), pygame.SRCALPHA)
sheet.fill("red", (0, 8, 256, 16))
frames = [sheet.subsurface(32 * index, 0, 32, 32) for index in range(8)]
if sys.argv[1] != "subsurfaces":
    frames = [frame.convert(24) if sys.argv[1] == "keyed" else frame.copy() for frame in frames]
for frame in frames:
    if sys.argv[1] == "encoded":
        frame.set_alpha(255, pygame.RLEACCEL)
    if sys.argv[1] == "keyed":
        frame.set_colorkey("black", pygame.RLEACCEL)
sprite, screen, loads = OutlinedSprite(art=frames), pygame.Surface((40, 40)), []

def load():
    for index in range(150):
        picture_cache.clear()
        sprite.prepare()
        loads.append(outlined(frames[index % 8]).get_bounding_rect())
        image, place = with_outline(frames[index % 8], (1, 1))
        loads.append(image.get_bounding_rect().move(place))

sys.setswitchinterval(1e-6)
loader = threading.Thread(target=load)
loader.start()
while loader.is_alive():
    sprite.update(0.1)
    screen.blit(sheet)
    screen.blits((frame, (0, 0)) for frame in frames)
    screen.blit(*with_outline(sprite.art, (0, 0)))
    assert sprite.image.get_bounding_rect() == (0, 8, 34, 18)
assert loads == [(0, 8, 34, 18)] * 300
"""


@pytest.mark.parametrize("kind", ["plain", "subsurfaces", "encoded", "keyed"])
def test_a_loading_thread_leaves_the_art_free_to_blit(kind):
    """In a process of its own, since the fault was a crash."""
    command = [sys.executable, "-c", THREADS, kind]
    result = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (result.returncode, result.stderr) == (0, "")


def test_a_sprite_can_flash_while_prepare_is_reading_the_same_cached_parts(monkeypatch):
    shown, loader = (OutlinedSprite(art=smooth_disc(20, 8.3)) for _ in range(2))
    shown.art_tint = loader.art_tint = "red"
    loader.art_rotation = 30
    greens, real = [], transforms.padded

    def pad_and_be_interrupted(pixels, margin):
        """As the main thread may interrupt a loading thread, here."""
        shown.art_flash = 0, 255, 0, 50 * (len(greens) + 1)
        greens.append(shown.image.get_at((10, 10)).g)
        return real(pixels, margin)

    monkeypatch.setattr(transforms, "padded", pad_and_be_interrupted)
    loader.prepare()
    assert greens == [50, 100, 150]


def test_a_draw_does_not_wait_for_a_loading_thread(monkeypatch):
    judging, drawn, real = Event(), Event(), smoothness.are_smooth
    waits = []

    def judge_slowly(frames):
        if not judging.is_set():  # only the loading thread is slow
            judging.set()
            waits.append(drawn.wait(5))
        return real(frames)

    monkeypatch.setattr("pygame_outline.rendering.art.are_smooth", judge_slowly)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(OutlinedSprite(art=smooth_disc(20, 8.3)).prepare)
        judging.wait(5)
        assert OutlinedSprite(art=block(4)).image.size == (6, 6)
        drawn.set()
    assert waits == [True]


def test_prepare_protects_a_picture_that_was_already_drawn():
    picture_cache.budget = 200_000
    hero = OutlinedSprite(art=block(16, color="gold"))
    assert hero.image
    hero.prepare()
    for art in frames(200):
        with_outline(art, (0, 0))
    misses = picture_cache.misses
    assert copy.copy(hero).image
    assert picture_cache.misses == misses


def test_short_lived_sprites_leave_none_of_their_textures_behind():
    tracemalloc.start()
    for index in range(200):
        texture = Pattern(block(128, color=(index, 0, 0)))
        assert OutlinedSprite(art=block(8, color=(index, 0, 0)), outline=Outline(texture)).image
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 1.2 * picture_cache.bytes < 200 * 128 * 128


def test_sprites_share_pictures_made_when_first_shown():
    art = frames(3)
    sprites = [OutlinedSprite(art=art) for _ in range(5)]
    assert picture_cache.misses == 0
    assert len({sprite.image for sprite in sprites}) == 5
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
        lambda tick: Outline(ANTS.replace(phase=(tick, tick // 200))),
    ],
    ids=["colour", "pattern"],
)
def test_endless_change_stays_in_budget_and_spares_other_sprites(style):
    picture_cache.budget = 300_000
    walker = OutlinedSprite(art=Animation(frames(50), fps=1))
    flashy = OutlinedSprite(art=block(16))
    missed = []
    for tick in range(6000):
        flashy.outline = style(tick)
        assert flashy.image.size == flashy.rect.size
        walker.update(0.05)
        misses = picture_cache.misses
        assert walker.image
        missed += [tick] * (picture_cache.misses - misses)
        assert picture_cache.bytes <= 300_000
    assert max(missed) < 2000  # two laps of the walk


@pytest.mark.parametrize(
    ("side", "paint"),
    [(64, lambda color: color), (2, lambda color: Pattern(block(100, color=color)))],
)
def test_real_memory_stops_growing_while_a_paint_cycles(side, paint):
    """The cache also remembers up to 4,096 evicted keys. That levels off within 5,500 ticks."""
    picture_cache.budget, for_evicted_keys = 2**20, 4096 * 150
    sprite, held = OutlinedSprite(art=block(side)), []
    tracemalloc.start()
    for tick in range(1, 8001):
        sprite.outline_color = paint((tick % 256, tick // 256, 0))
        assert sprite.image
        if tick % 250 == 0:
            gc.collect()  # which empties Python's own free lists, whatever earlier tests left
            held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert max(held) < 1.05 * max(held[: 5500 // 250])
    assert max(held) < 1.1 * picture_cache.budget + for_evicted_keys


@pytest.mark.parametrize("seed", range(40))
def test_prepared_pictures_equal_those_made_one_by_one(seed):
    rng = np.random.default_rng(seed)
    art = [random_art(rng, most=4 + seed % 9) for _ in range(30)]
    art += [block(3, color=(9, 9, 9, 200))] * (seed % 2)  # which the fast path can't take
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
        expected = outlined(frame, grown)
        assert same(sprite.image, expected if expected.width else block(1, color=0))
        sprite.update(0.1)
    assert picture_cache.misses == misses


@pytest.mark.parametrize("budget", [0, 1000, 5000])
def test_the_budget_can_be_lowered_below_the_size_of_an_entry_that_is_in_use(budget):
    for side in 20, 20, 100, 100:
        assert OutlinedSprite(art=block(side)).image.width == side + 2
    picture_cache.budget = budget
    assert picture_cache.bytes <= budget
