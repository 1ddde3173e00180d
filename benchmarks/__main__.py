import argparse
import os
import platform

os.environ["SDL_VIDEODRIVER"] = "dummy"

import cv2
import numpy as np
import pygame

from . import effect, lights, loading, smooth, sprites

PARTS = {
    "effect": effect,
    "sprites": sprites,
    "smooth": smooth,
    "lights": lights,
    "loading": loading,
}

parser = argparse.ArgumentParser("python -m benchmarks")
parser.add_argument("--only", choices=PARTS)
only = parser.parse_args().only
cv2.setNumThreads(1)
pygame.display.set_mode((1280, 720))
print(
    f"{platform.machine()}, Python {platform.python_version()}, pygame-ce {pygame.__version__}, "
    f"numpy {np.__version__}, OpenCV {cv2.__version__}"
)
for name in [only] if only else PARTS:
    PARTS[name].run()
