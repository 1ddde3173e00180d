import random

import pytest

from pygame_outline import Animation, OutlinedSprite
from tests.pictures import block

FRAMES = [block(1, color=(index, 0, 0)) for index in range(4)]
DOOR, WHEEL = Animation(FRAMES, loop=False), Animation(FRAMES)


class Recorder(OutlinedSprite):
    def __init__(self, animation):
        super().__init__(art=animation)
        self.seen = []

    def on_art_frame(self, index):
        self.seen.append(index)


def ticks(sprite, count):
    indices = []
    for _ in range(count):
        sprite.update(0.05)
        indices.append(sprite.art_index)
    return indices


def test_a_door_opens_closes_and_opens_again():
    door = Recorder(DOOR)
    door.update(5.0)
    door.art_speed = -1
    assert (door.art_index, door.animation_finished) == (3, False)
    assert ticks(door, 7) == [3, 2, 2, 1, 1, 0, 0]
    assert not door.animation_finished
    assert (ticks(door, 3), door.animation_finished) == ([0, 0, 0], True)
    door.art_speed = 2
    assert ticks(door, 2) == [1, 2]
    assert door.seen == [0, 1, 2, 3, 2, 1, 0, 1, 2]


def test_a_loop_wraps_and_a_slow_tick_reports_every_frame():
    wheel = Recorder(WHEEL)
    wheel.art_speed = -1
    wheel.update(0.35)
    assert (wheel.seen, wheel.art) == ([0, 3, 2, 1], FRAMES[1])


def test_play_starts_at_the_last_frame_while_the_speed_is_negative():
    chest = OutlinedSprite()
    chest.art_speed = -1
    chest.play(DOOR)
    assert [chest.art_index, *ticks(chest, 3)] == [3, 3, 2, 2]


def test_a_callback_can_turn_round():
    class Pendulum(Recorder):
        def on_art_frame(self, index):
            super().on_art_frame(index)
            self.art_speed = {0: 1, 3: -1}.get(index, self.art_speed)

    pendulum = Pendulum(WHEEL)
    ticks(pendulum, 12)
    assert pendulum.seen[:8] == [0, 1, 2, 3, 2, 1, 0, 1]


def test_keep_time_keeps_the_place_in_a_backward_cycle():
    sprite = OutlinedSprite(art=WHEEL)
    sprite.update(0.27)
    sprite.art_speed = -1
    sprite.play(Animation(FRAMES * 2), keep_time=True)  # 0.54 s into 0.8
    assert [sprite.art_index, *ticks(sprite, 3)] == [5, 4, 4, 3]


@pytest.mark.parametrize("seed", range(10))
def test_the_frame_follows_the_signed_time(seed):
    rng, durations = random.Random(seed), [0.1, 0.3, 0.05, 0.2]
    sprite, time = OutlinedSprite(art=Animation(FRAMES, durations=durations)), 0.01
    sprite.update(time)
    for _ in range(200):
        sprite.art_speed, dt = (
            rng.choice([-3, -1, 0, 1, 2.5]),
            rng.choice([0.02, 0.9]) * rng.random(),
        )
        sprite.update(dt)
        time = (time + dt * sprite.art_speed) % 0.65
        assert sprite.art_index == sum(time >= end for end in (0.1, 0.4, 0.45))


def test_turning_round_at_the_start_of_a_frame_shows_that_frame_until_time_passes():
    sprite = OutlinedSprite(art=[block(1), block(1), block(1)])
    sprite.update(0.0)
    sprite.art_speed = -1
    sprite.update(0.0)
    assert sprite.art_index == 0
    sprite.update(0.01)
    assert sprite.art_index == 2
