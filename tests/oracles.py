"""The rules, written the slow and obvious way."""

import math

import numpy as np

FOOTPRINTS = {
    "cross": lambda dx, dy, t: (dx == 0 or dy == 0) and abs(dx + dy) <= t,
    "diamond": lambda dx, dy, t: abs(dx) + abs(dy) <= t,
    "square": lambda dx, dy, t: max(abs(dx), abs(dy)) <= t,
}


def shader(texels, color, t, corners):
    """The Unity shader, pixel by pixel, on a frame padded by t."""
    directions = [(1, 0), (-1, 0), (0, 1), (0, -1)]
    directions += [(1, 1), (1, -1), (-1, 1), (-1, -1)] if corners else []
    texels = np.pad(texels, ((t, t), (t, t), (0, 0))).tolist()
    height, width = len(texels), len(texels[0])
    result = [[None] * width for _ in range(height)]
    for y in range(height):
        for x in range(width):
            if texels[y][x][3] / 255 >= 0.5:
                result[y][x] = texels[y][x]
                continue
            total = 0
            for dx, dy in directions:
                if 0 <= x + t * dx < width and 0 <= y + t * dy < height:
                    total += texels[y + t * dy][x + t * dx][3]
            result[y][x] = [*color, min(255, total)]
    return np.array(result)


def dilated(body, shape, t, allowed=lambda dx, dy: True):
    """`body` moved by every offset of the footprint. It keeps its size."""
    height, width = body.shape
    wide = np.pad(body, t)
    grown = body.copy()
    for dy in range(-t, t + 1):
        for dx in range(-t, t + 1):
            if FOOTPRINTS[shape](dx, dy, t) and allowed(dx, dy):
                grown |= wide[t - dy : t - dy + height, t - dx : t - dx + width]
    return grown


def light_on(lighting, left, top, width, height, normals=None):
    """The light at each pixel's centre, in floats. `normals` are (right, down, out)."""
    y, x = np.mgrid[top : top + height, left : left + width] + 0.5
    total = np.zeros((height, width, 3)) + np.array(lighting.ambient[:3]) / 255
    for light in lighting.lights:
        dx, dy = x - light.position.x, y - light.position.y
        share = np.clip(
            (light.radius - np.hypot(dx, dy)) / (light.radius - light.inner_radius), 0, 1
        )
        if hasattr(light, "angle"):
            off_axis = np.abs((np.degrees(np.arctan2(-dy, dx)) - light.direction + 180) % 360 - 180)
            half, inner = light.angle / 2, light.inner_angle / 2
            share *= np.clip((half - off_axis) / (half - inner), 0, 1)
        b = 0.25 + light.falloff / 2
        share **= math.log(1 - b) / math.log(b)
        if normals is not None:
            toward = np.dstack([-dx, -dy, np.full(dx.shape, light.height)])
            share *= np.maximum((toward * normals).sum(2) / np.linalg.norm(toward, axis=2), 0)
        total += share[..., None] * np.array(light.color[:3]) / 255 * light.intensity
    return total


def tilted_square(size, half, radius, degrees, centre=(0, 0), fine=8):
    """The exact distance from a rounded square's edge, at fine x fine points in each pixel."""
    y, x = (np.indices((size * fine,) * 2) + 0.5) / fine - size / 2
    turned = (x - centre[0] + 1j * (y - centre[1])) * np.exp(1j * math.radians(degrees))
    across, down = np.abs(turned.real) - half + radius, np.abs(turned.imag) - half + radius
    outside = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
    return outside + np.minimum(np.maximum(across, down), 0) - radius


def coverage(points, fine=8):
    """The share of each pixel's points that are set."""
    return points.reshape(len(points) // fine, fine, -1, fine).mean((1, 3))


def unshadowed(light, area, terrain=(), sprites=(), wall_depth=None, step=0.2):
    """March from the light to each pixel's centre, for the share of the light that gets there.

    Each wall is a test of whether points (x, y) are in it.
    """

    def outside_the_light(walls):
        return [wall for wall in walls if not wall(*np.array(light, float))]

    def any_of(walls, x, y):
        return np.any([np.zeros(x.shape, bool), *(wall(x, y) for wall in walls)], 0)

    terrain, sprites = map(outside_the_light, (terrain, sprites))
    left, top, width, height = area
    y, x = np.mgrid[top : top + height, left : left + width] + 0.5
    dx, dy = x - light[0], y - light[1]
    length = np.hypot(dx, dy)
    entered, left_again, on_reached_sprite = np.zeros((3, *x.shape), bool)
    depth, bodies = np.zeros(x.shape), [sprite(x, y) for sprite in sprites]
    for along in np.linspace(0, 1, int(length.max() / step))[1:]:
        point = light[0] + along * dx, light[1] + along * dy
        in_terrain, in_sprites = any_of(terrain, *point), [sprite(*point) for sprite in sprites]
        inside = np.any([in_terrain, *in_sprites], 0)
        left_again |= entered & ~inside
        entered |= inside
        depth = np.maximum(depth, (in_terrain & ~left_again) * (1 - along) * length)
        for body, in_sprite in zip(bodies, in_sprites, strict=True):
            on_reached_sprite |= body & in_sprite & ~left_again
    fade = 1.0 if wall_depth is None else np.clip(1 - depth / wall_depth, 0, 1)
    return (~left_again | on_reached_sprite) * fade


def in_rect(rect):
    left, top, width, height = rect
    return lambda x, y: (x >= left) & (x < left + width) & (y >= top) & (y < top + height)


def silhouette_on_ground(body, corner, footprint, light, area, zoom=1, fine=12):
    """Lay many points of each of the body's pixels on the ground, and mark where they land.

    A lamp must be well clear of the footprint.
    """
    feet, is_sun = np.array(footprint.center), hasattr(light, "elevation")
    if is_sun:
        turn = math.radians(light.direction)
        away = np.array([math.cos(turn), -math.sin(turn)])
    else:
        distance = math.dist(feet, light.position)
        away = (feet - tuple(light.position)) / distance
    n = np.array([-away[1], away[0]])
    a, b = footprint.w / 2, footprint.h / 2
    t = np.array([a * n[0], b * b * n[1] / a]) / math.hypot(a * n[0], b * n[1])
    t *= math.copysign(1, t[0])

    rows, columns = (np.argwhere(body.repeat(fine, 0).repeat(fine, 1)).T + 0.5) / fine
    x, h = corner[0] + columns - feet[0], feet[1] - corner[1] - rows
    x, h = x[h > 0], h[h > 0]

    tallest, x_range = h.max() + 0.5 / fine, np.linspace(x.min(), x.max(), 500)

    def landing(x, h):
        p = feet + np.outer(x, t)
        if is_sun:
            length = np.clip(1 / math.tan(math.radians(light.elevation)), 0.25, 4)
            return p + np.outer(h, away * length)
        lamp = np.array(light.position)
        nearest = np.hypot(*(feet + np.outer(x_range, t) - lamp).T).min()
        m = light.height / (light.height - tallest) if tallest < light.height else math.inf
        most = 1 + 6 * distance / tallest
        m = max(min(m, 1.02 * light.radius / nearest, most), 1 + tallest / 4 / distance)
        along, wide = (1 + (each - 1) * h / tallest for each in (m, min(m, most)))
        return lamp + np.outer(along, feet - lamp) + np.outer(x * wide, t)

    # Each point stands for a small patch. A pixel is in shadow if they cover half of it.
    landed = landing(x, h)
    (ax, ay), (bx, by) = ((each - landed).T for each in (landing(x + 1, h), landing(x, h + 1)))
    patches = np.abs(ax * by - ay * bx) * (zoom / fine) ** 2
    left, top, width, height = area
    bins = round(height * zoom), round(width * zoom)
    limits = (top, top + height), (left, left + width)
    return np.histogram2d(landed[:, 1], landed[:, 0], bins, limits, weights=patches)[0] >= 0.5
