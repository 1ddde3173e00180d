import numpy as np
import pygame
import pytest

from pygame_outline import Animation, OutlinedSprite, outlined
from tests.pictures import block, same

FRAMES = [block(2, color=(40 * index, 0, 0)) for index in range(1, 5)]


def index_of(sprite):
    return FRAMES.index(sprite.art)


def test_animations_are_values():
    assert Animation(FRAMES, 5) == Animation(tuple(FRAMES), durations=[0.2] * 4)
    assert len({Animation(FRAMES), Animation(FRAMES), Animation(FRAMES, loop=False)}) == 2
    with pytest.raises(AttributeError):
        Animation(FRAMES).loop = False


def test_the_outline_follows_the_frame_and_sixty_ticks_keep_time():
    sprite = OutlinedSprite(art=FRAMES)
    for tick in range(1, 601):
        sprite.update(1 / 60)
        assert same(sprite.image, outlined(FRAMES[tick // 6 % 4]))


@pytest.mark.parametrize("seed", range(10))
def test_time_carries_over_and_long_steps_skip(seed):
    rng = np.random.default_rng(seed)
    durations = rng.uniform(0.01, 0.3, 4)
    sprite = OutlinedSprite(art=Animation(FRAMES, durations=durations))
    time = 0
    for dt in rng.choice([0, 0.016, 0.2, 3.7, 100_000.3], 100):
        sprite.update(dt)
        time += dt
        assert index_of(sprite) == np.searchsorted(durations.cumsum(), time % durations.sum())


def test_an_animation_that_ends_holds_its_last_frame():
    once = Animation(FRAMES, loop=False)
    sprite = OutlinedSprite(art=once)
    sprite.update(0.39)
    assert (index_of(sprite), sprite.animation_finished) == (3, False)
    sprite.update(0.01)
    sprite.play(once)
    assert (index_of(sprite), sprite.animation_finished) == (3, True)
    sprite.play(once, restart=True)
    assert (index_of(sprite), sprite.animation_finished) == (0, False)


def test_play_can_be_called_every_tick_and_playheads_are_apart():
    first, second = OutlinedSprite(art=FRAMES), OutlinedSprite(art=FRAMES)
    for _ in range(5):
        first.play(Animation(FRAMES))
        first.update(0.05)
    assert (index_of(first), index_of(second)) == (2, 0)


@pytest.mark.parametrize("passed", [(), (None,), ([1],), (True,), ("keys", 16)])
def test_pygames_clock_runs_it_where_dt_is_no_number(monkeypatch, passed):
    now = [5000]
    monkeypatch.setattr(pygame.time, "get_ticks", lambda: now[0])
    sprite = OutlinedSprite(art=FRAMES)
    for _ in range(5):
        now[0] += 50
        pygame.sprite.Group(sprite).update(*passed, level=3)
    assert index_of(sprite) == 2


def test_a_pause_counts_as_a_tenth_of_a_second_unless_it_is_given_as_dt(monkeypatch):
    now, heard = [5000], []
    monkeypatch.setattr(pygame.time, "get_ticks", lambda: now[0])
    sprite = OutlinedSprite(art=Animation(FRAMES, loop=False))
    sprite.on_art_frame = heard.append
    now[0] += 1000
    sprite.update()
    assert (heard, sprite.animation_finished) == ([0, 1], False)
    sprite.update(1.0)
    assert sprite.animation_finished


def test_milliseconds_are_refused_only_while_an_animation_plays():
    OutlinedSprite(art=FRAMES[0]).update(16)
    sprite = OutlinedSprite(art=FRAMES)
    for milliseconds in (16, np.int64(16)):
        with pytest.raises(ValueError, match="dt / 1000"):
            sprite.update(milliseconds)
    sprite.update(1)
    assert index_of(sprite) == 2


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: Animation([]), ValueError, "frames"),
        (lambda: Animation(FRAMES[0]), TypeError, "frames.*sequence"),
        (lambda: Animation([1, 2]), TypeError, "frames.*holds 1"),
        (lambda: Animation(FRAMES, 0), ValueError, "fps.*more than 0"),
        (lambda: Animation(FRAMES, durations=[1]), ValueError, "durations must be 4 numbers"),
        (lambda: Animation(FRAMES, durations=[1, 1, 0, 1]), ValueError, "durations"),
        (lambda: OutlinedSprite(art=FRAMES).update(-0.1), ValueError, "dt"),
        (lambda: OutlinedSprite(art=FRAMES).update(float("nan")), ValueError, "dt"),
        (lambda: OutlinedSprite().play("walk"), TypeError, "animation.*'walk'"),
    ],
)
def test_bad_arguments(make, error, message):
    with pytest.raises(error, match=message):
        make()
