"""Timing in turns, and the art that is raced on."""

import statistics
import time

import numpy as np
import pygame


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


def timed(run, repeats=1):
    start = time.perf_counter()
    for _ in range(repeats):
        run()
    return (time.perf_counter() - start) / repeats


def report(what, ours, theirs):
    print(f"  {what:<58}{ours / theirs:6.2f}   ({ours * 1e3:.3g} ms over {theirs * 1e3:.3g} ms)")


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
