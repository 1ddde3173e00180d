import argparse
import os
import platform
import subprocess
import sys

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import cv2
import numpy as np
import pygame

from . import (
    bullets,
    cards,
    changing,
    crowd,
    fighters,
    first_outline,
    horde,
    lights,
    loading,
    outdoors,
    parts,
    shapes,
    shooter,
    walkers,
)

PARTS = {
    part.__name__.removeprefix("benchmarks."): part
    for part in (
        walkers,
        fighters,
        shooter,
        bullets,
        parts,
        cards,
        crowd,
        horde,
        changing,
        lights,
        shapes,
        outdoors,
        first_outline,
        loading,
    )
}

parser = argparse.ArgumentParser("python -m benchmarks")
parser.add_argument("--only", choices=PARTS)
only = parser.parse_args().only
if only:
    cv2.setNumThreads(1)
    pygame.display.set_mode((1280, 720))
    PARTS[only].run()
else:
    print(
        f"{platform.machine()}, Python {platform.python_version()}, "
        f"pygame-ce {pygame.__version__}, numpy {np.__version__}, OpenCV {cv2.__version__}",
        flush=True,
    )
    # Each in its own process: after one part has filled a cache, memory is slower for the next.
    for name in PARTS:
        subprocess.run([sys.executable, "-m", "benchmarks", "--only", name], check=True)
