"""Outlining a frame, and a sheet."""

import itertools
from functools import partial
from statistics import geometric_mean

import numpy as np

from pygame_outline import Outline, OutlinedSprite, outlined, picture_cache

from . import peers
from .race import creature, pixels, race, report, require_same


def run():
    print("\noutlined(), times faster than each peer (thickness 1 and 4, corners off and on)")
    print(
        f"  {'px':>5}{'ours, us':>10}"
        + "".join(f"{n:>16}" for n in ["best", *peers.SAME_PICTURE, "mask.outline"])
    )
    for size in (32, 64, 128, 256, 1024):
        cases = [one_frame(size, *case) for case in itertools.product((1, 4), (False, True))]
        ours, *ratios = map(geometric_mean, zip(*cases, strict=True))
        print(f"  {size:>5}{ours * 1e6:>10.1f}" + "".join(f"{ratio:>16.2f}" for ratio in ratios))
    thick_outline()
    whole_sheet()
    smooth_frame()


def thick_outline():
    print("\nThe first outline at thickness 40, over thickness 4")
    for size, corners in itertools.product((32, 256), (False, True)):
        rivals = (
            partial(outlined, creature(size), Outline("red", n, corners=corners)) for n in (40, 4)
        )
        report(f"{size} px, corners={corners}", *race(*rivals))


def smooth_frame():
    print("\nThe first outline of 256 px smooth art, thickness 3")
    frame = creature(256, smooth=True)
    rivals = partial(outlined, frame, Outline(peers.COLOR, 3)), partial(peers.distance(3), frame)
    # The peer measures from whole pixels, so its rim can be half a pixel out.
    require_same("the round outline", *(rival().premul_alpha() for rival in rivals), levels=230)
    report("over OpenCV's precise distanceTransform and a blit", *race(*rivals, rounds=40))


def one_frame(size, thickness, corners):
    frame = creature(size)
    ours = partial(outlined, frame, Outline(peers.COLOR, thickness, corners=corners))
    rivals = {
        name: partial(peer(thickness, corners), frame) for name, peer in peers.SAME_PICTURE.items()
    }
    right = [np.array_equal(pixels(rival()), pixels(ours())) for rival in rivals.values()]
    if not all(right[:2]):
        raise SystemExit(f"the peers draw another picture at {size} px")
    our_time, *times, traced = race(
        ours, *rivals.values(), partial(peers.traced(thickness, corners), frame)
    )
    best = min(itertools.compress(times, right))
    return our_time, *(time / our_time for time in (best, *times, traced))


def whole_sheet():
    frames = [creature(32, pose) for pose in range(256)]
    print("\n256 frames of 32 px, times faster than the best peer frame by frame")
    cases = []
    for thickness, corners in itertools.product((1, 4), (False, True)):
        sprite = OutlinedSprite(
            art=frames, outline=Outline(peers.COLOR, thickness, corners=corners)
        )

        def prepare(sprite=sprite):
            picture_cache.clear()
            # New Surfaces, or only the first run would take snapshots of them.
            sprite.prepare([frame.copy() for frame in frames])

        rivals = [peer(thickness, corners) for peer in (peers.convolve, peers.opencv)]
        prepare()
        for frame in frames:
            require_same("the sheet", sprite.image, rivals[0](frame))
            sprite.update(0.1)
        ours, *theirs = race(
            prepare, *(lambda each=each: list(map(each, frames)) for each in rivals)
        )
        cases.append((min(theirs) / ours, theirs[0] / ours, ours * 1e3))
    best, convolve, ms = map(geometric_mean, zip(*cases, strict=True))
    print(f"  sprite.prepare(): {best:.2f} (Mask.convolve: {convolve:.2f}), in {ms:.2f} ms")
