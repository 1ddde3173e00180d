"""Timing in turns, and the art that is raced on."""

import random
import statistics
import time
from functools import partial

import numpy as np
import pygame

from pygame_outline import light_cache, picture_cache

WARM_UP, MEASURED = 120, 360  # ticks


def race(*runners, rounds=15):
    """Each runner's median seconds for a call. They take turns, so they share any noise."""
    repeats = []
    for run in runners:
        run()
        repeats.append(max(1, int(0.01 / timed(run))))
    times = [
        [timed(run, n) for run, n in zip(runners, repeats, strict=True)] for _ in range(rounds)
    ]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def play(what, ours, theirs, note=""):
    """Play two scenes side by side from empty caches. Each is a function of the time and dt."""
    picture_cache.clear()
    light_cache.clear()
    rng, now, times = random.Random(0), 0, []
    for _ in range(WARM_UP + MEASURED):
        dt = rng.choice([0.016, 0.017, 0.017])  # as Clock.tick(60) gives it
        now += dt
        times.append([timed(partial(tick, now, dt)) for tick in (ours, theirs)])
    our_times, their_times = np.array(times).T
    mean = our_times[WARM_UP:].mean()
    early, late = our_times[1:WARM_UP].max() * 1e3, our_times[WARM_UP:].max() * 1e3
    worst = f"worst tick {late:.3g} ms, or {early:.3g} ms while warming up"
    report(what, mean, their_times[WARM_UP:].mean(), f"{worst} {note}")


def play_ticks(what, ours, theirs, note=""):
    """`play`, for scenes that count their own ticks and take no arguments."""
    play(what, lambda time, dt: ours(), lambda time, dt: theirs(), note)


def timed(run, repeats=1):
    start = time.perf_counter()
    for _ in range(repeats):
        run()
    return (time.perf_counter() - start) / repeats


def report(what, ours, theirs, note=""):
    times = f"{ours * 1e3:.3g} ms over {theirs * 1e3:.3g} ms"
    print(f"  {what:<58}{ours / theirs:6.2f}   ({times}) {note}")


def pixels(surface):
    array = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8).reshape(-1, 4)
    return array.astype(int) * (array[:, 3:] > 0)


def require_same(what, first, second, levels=0):
    if first.size != second.size or np.abs(pixels(first) - pixels(second)).max() > levels:
        raise SystemExit(f"{what}: the pictures differ, so there is no race")


def creature(size, pose=0, smooth=False):
    """A body, a head and two legs, filling about half of the frame."""
    if smooth:
        return pygame.transform.smoothscale(creature(4 * size, pose), (size, size))
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    unit, step = size / 32, pose % 4
    shapes = [(3, 9, 26, 16), (9 + step, 0, 14, 14), (6 + step, 18, 7, 14), (20 - step, 18, 7, 14)]
    for index, shape in enumerate(shapes):
        color = (60 + 20 * index, 120, pose % 256)
        pygame.draw.rect(
            surface, color, [int(unit * n) for n in shape], border_radius=int(3 * unit)
        )
    return surface


def card(kind):
    """A smooth 240x336 card, with round corners."""
    large = pygame.Surface((960, 1344), pygame.SRCALPHA)
    large.fill("#fff8e700")
    pygame.draw.rect(large, "#fff8e7", large.get_rect(), border_radius=72)
    color = pygame.Color.from_hsva(40 * kind, 70, 80, 100)
    pygame.draw.rect(large, color, (64, 220, 832, 640), border_radius=40)
    return pygame.transform.smoothscale(large, (240, 336))
