"""Random lights and walls, for tests that compare them with an oracle."""

import numpy as np
from pygame import Rect

from pygame_outline import (
    Lighting,
    Outline,
    PointLight,
    SpotLight,
)
from tests.lighting.scenes import placed_sprite
from tests.oracles import in_rect
from tests.pictures import alpha, plain_sprite, smooth_disc, with_alpha


def random_lighting(rng, origin):
    lights = []
    for _ in range(rng.integers(0, 5)):
        radius = rng.choice([rng.uniform(5, 150), 250, 100_000])
        place = (origin + rng.integers(-20, 120, 2)).tolist()
        color = rng.integers(0, 256, 3).tolist()
        options = {
            "intensity": rng.choice([0.2, 0.2, 1, 1, 1.7, 6, 400]),
            "inner_radius": radius * rng.choice([0, 0.3, 0.9]),
            "falloff": rng.choice([0, 0.3, 0.5, 1]),
        }
        if rng.random() < 0.4:
            angle = rng.choice([20, 90, 200, 360])
            cone = {"angle": angle, "inner_angle": angle * rng.choice([0, 0.5])}
            direction = rng.choice([0, 90, rng.uniform(-400, 400)])
            lights.append(SpotLight(place, radius, color, direction=direction, **cone, **options))
        else:
            lights.append(PointLight(place, radius, color, **options))
    return Lighting(rng.choice([0, 40, 128, 255], 3).tolist(), lights, ceiling=None)


def random_wall(rng, origin):
    """A wall, what the oracle calls its sort, and its own test of whether points are in it."""
    (x, y), kind = (rng.integers(0, 60, 2) + origin).tolist(), rng.integers(5)
    w, h = rng.integers(2, 20, 2).tolist()
    if kind < 2:
        wall = Rect(x, y, w, h) if kind else [x + 0.25, y + 0.5, w, h]
        return wall, "terrain", in_rect(wall)
    if kind == 2:
        turns = np.sort(rng.random(3) / 3 + np.arange(3) / 3) * 2 * np.pi
        points = np.array([x, y]) + 12 * np.c_[np.cos(turns), np.sin(turns)]

        def in_triangle(px, py):
            pairs = zip(points, np.roll(points, -1, 0), strict=True)
            sides = [(b[0] - a[0]) * (py - a[1]) > (b[1] - a[1]) * (px - a[0]) for a, b in pairs]
            return np.all(sides, 0)

        return points[:: rng.choice([1, -1])].tolist(), "terrain", in_triangle
    body = (alpha(smooth_disc(16, 7)) > 128) & ~(alpha(smooth_disc(16, 3)) > 128)
    image = with_alpha(body * 255)

    def in_body(px, py):
        rows, columns = (np.floor(v).astype(int).clip(-1, 16) + 1 for v in (py - y, px - x))
        return np.pad(body, 1)[rows, columns]

    if kind == 3:
        return placed_sprite(image, x, y, outline=Outline(offset=(3, 2))), "sprites", in_body
    return plain_sprite(image, x, y), "sprites", in_body
