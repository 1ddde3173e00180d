import argparse
import os
import platform

os.environ["SDL_VIDEODRIVER"] = "dummy"

import cv2
import numpy as np
import pygame

from . import cards, changing, crowd, first_outline, lights, loading, shooter

PARTS = {
    part.__name__.removeprefix("benchmarks."): part
    for part in (shooter, cards, crowd, changing, lights, first_outline, loading)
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
