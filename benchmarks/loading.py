"""Importing the library, and loading atlases."""

import compileall
import json
import statistics
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import pygame

import pygame_outline
from pygame_outline import SpriteSheet

from .race import creature, race, report

IMPORTS = """
from time import perf_counter as now
start = now(); import numpy, pygame
middle = now(); import pygame_outline
print(now() - middle, middle - start)
"""


def write_atlases(folder, count):
    places = [(index % 100 * 16, index // 100 * 16) for index in range(count)]
    image = pygame.Surface((1600, count // 100 * 16), pygame.SRCALPHA)
    image.fblits([(creature(16), place) for place in places])
    pygame.image.save(image, folder / f"{count}.png")
    frames = {
        f"f{i}": {"frame": {"x": x, "y": y, "w": 16, "h": 16}} for i, (x, y) in enumerate(places)
    }
    (folder / f"{count}.json").write_text(json.dumps({"frames": frames}))
    rows = [
        f'<SubTexture name="f{i}" x="{x}" y="{y}" width="16" height="16"/>'
        for i, (x, y) in enumerate(places)
    ]
    (folder / f"{count}.xml").write_text(f"<TextureAtlas>{''.join(rows)}</TextureAtlas>")


def peak_memory(load):
    tracemalloc.start()
    load()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def run():
    print("\nLoading")
    compileall.compile_dir(pygame_outline.__path__[0], quiet=1)  # as an install does
    runs = [subprocess.check_output([sys.executable, "-c", IMPORTS]).split()[-2:] for _ in range(7)]
    times = (statistics.median(map(float, column)) for column in zip(*runs, strict=True))
    report("our import over that of pygame and numpy", *times)
    with tempfile.TemporaryDirectory() as name:
        for count in (5000, 500):
            write_atlases(Path(name), count)
        for suffix in ("json", "xml"):
            large, small = (partial(SpriteSheet.load, f"{name}/{n}.{suffix}") for n in (5000, 500))
            memory = peak_memory(large) / peak_memory(small)
            report(f"{suffix}, 5,000 frames over 500 (memory: {memory:.1f})", *race(large, small))
