"""The point that a lamp shines from: its nearest whole pixel, on its own side of every wall.

On open ground that is just `nearest_pixel`. The rest of this file is for a lamp that is in, on or
within two pixels of a wall, and can be skipped on a first read.

Points are in world pixels. A *face* is a wall's edge, and `edges` lists faces as (x0, y0, x1, y1).
`near` is a function that gives the walls near a rect, and `close` is the walls within two pixels of
the lamp. `PROBES` is a few distances, from 2 to 160 pixels, at which to test for walls.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import product

from pygame import Rect, Vector2

from ...base.rects import XY
from ..walls.edges import edges_around, encloses, nearest_points
from ..walls.wall import Kind, Wall, edges_of
from ..walls.wall_list import WallList

WallsNear = Callable[[Rect], frozenset[Wall]]  # gives the walls that may touch an area
Edge = Sequence[float]  # x0, y0, x1, y1

# A lamp that is no deeper than this in a wall is a torch, which hangs on the wall's face.
TORCH_DEPTH_SHARE = 0.25  # of a rect's thickness
TORCH_DEPTH = 8  # pixels, in a level
PROBES = 2, 5, 10, 20, 40, 80, 160  # distances at which walls are felt for, to break a tie
# Tiny steps off a face, one into each quadrant. They are not at 45 degrees, which a face may be.
NUDGES = list(product((1 / 64, -1 / 64), (1 / 100, -1 / 100)))


def ray_origin(position: XY, near: WallsNear) -> XY:
    """Return the point that a lamp at `position` shines from.

    A lamp that is just inside a wall is first moved out to the wall's face, like a torch that hangs
    there. The result is then the nearest whole pixel on the lamp's side of every face. If that
    pixel is on a face, the result is a tiny step off it. In a crack too narrow to hold a whole
    pixel, the point is not rounded.
    """
    if not (close := near(_around(position, 2))):
        return nearest_pixel(position)
    point = _onto_face(position, close, near)
    if point != position:
        close = near(_around(point, 2))
    edges = edges_around(edges_of(list(close))[0], *point, reach=2).tolist()
    if _meets(edges, point, point):
        point = _off_face(point, close, near)
    return _rounded(point, edges)


def farthest_shift(walls: WallList) -> int:
    """Return the most that `ray_origin` can move a lamp among these walls, along either axis."""
    return math.ceil(max(TORCH_DEPTH_SHARE * walls.thickest, TORCH_DEPTH)) + 2


def nearest_pixel(point: XY | Vector2) -> tuple[int, int]:
    return math.floor(point[0] + 0.5), math.floor(point[1] + 0.5)


def _onto_face(position: XY, close: Iterable[Wall], near: WallsNear) -> XY:
    """Return the point on a wall's face from which a lamp that is just inside that wall shines.

    This lets a torch hang on a wall. The point is on the nearest face that no other wall covers. If
    all are covered, it is on the one with the least wall beyond it.

    It applies to walls that are rects, and to sprites that are a whole level in one picture. For a
    lamp that is not just inside one of those, `position` is returned unchanged.
    """
    x, y = position
    xs: list[float] = []
    ys: list[float] = []
    carriers = set()
    for block in (wall for wall in close if wall.kind is Kind.RECT and _in_box(wall, position)):
        left, top, right, bottom = block.sides
        margin = TORCH_DEPTH_SHARE * min(block.width, block.height)
        near_xs = [side for side in (left, right) if abs(side - x) <= margin]
        near_ys = [side for side in (top, bottom) if abs(side - y) <= margin]
        if not (near_xs or near_ys):
            carriers.add(block)
        xs += near_xs
        ys += near_ys
    # Straight out through one face, or to where two meet, as in the corner of a room.
    points = list({*product(xs, [y]), *product([x], ys), *product(xs, ys)})
    for level in close:
        if level.kind is Kind.LEVEL and _count_containing([level], position):
            points += nearest_points(level.edges(), x, y, TORCH_DEPTH)
    points.sort(key=lambda point: (math.dist(point, position), point))
    for point in points:
        others = near(_around(point, 1)) - carriers
        terrain = [wall for wall in others if wall.kind is not Kind.SPRITE]
        if not all(_count_containing(terrain, _step(point, nudge)) for nudge in NUDGES):
            return point
    if not points:
        return position
    # Every face touches another wall, so take the one with the least wall beyond it. That is
    # where a hero leans on the tile, and not the seam with the next tile.
    around = near(_around(points[0], max(PROBES) + 1))
    return min(points, key=lambda at: min(_mass_at(around, _step(at, nudge)) for nudge in NUDGES))


def _off_face(point: XY, close: frozenset[Wall], near: WallsNear) -> XY:
    """Return a point a tiny step from `point`, which is exactly on a face.

    A lamp on a face counts as outside the wall, so the step goes to the side with the fewest walls.

    If every side is in a wall, the step goes to where the walls are thinnest. At a corner where two
    walls only just touch, it goes to the open side that their faces run farthest along.
    """
    counts = {nudge: _count_containing(close, _step(point, nudge)) for nudge in NUDGES}
    fewest = min(counts.values())
    best = [nudge for nudge in NUDGES if counts[nudge] == fewest]
    is_pinch = len(best) == 2 and best[0] == (-best[1][0], -best[1][1])
    if fewest or is_pinch:
        around = near(_around(point, max(PROBES) + 1))
        if fewest:  # It is between walls that touch. The smaller mass is taken for its carrier.
            best.sort(key=lambda nudge: _mass_at(around, _step(point, nudge)))
        else:  # Two walls touch only at this corner. The room is the side that they run along.
            best.sort(key=lambda nudge: -_face_length(around, point, nudge))
    return _step(point, best[0])


def _mass_at(walls: frozenset[Wall], point: XY) -> int:
    """Return a score for how thick `walls` are round `point`. It is 0 if `point` is in the open.

    Points are tested at the distances in `PROBES`, left, right, up and down. Each scores 1, until
    the first that is on open ground in that direction. A lamp between two walls that touch goes to
    the side with the lower score.
    """
    mass = 0
    for direction in (1, 0), (-1, 0), (0, 1), (0, -1):
        for distance in PROBES:
            if not _count_containing(walls, _step(point, direction, distance)):
                break
            mass += 1
    return mass


def _face_length(walls: frozenset[Wall], corner: XY, nudge: XY) -> int:
    """Return a score for how far the faces of `walls` run from `corner`, on one side of it.

    Where two walls touch only at a corner, there is open ground on two opposite sides. The side
    with the higher score is taken for the room, and a lamp on that corner shines into it.

    `nudge` is a tiny diagonal step from `corner` into the quadrant to score. Points are tested
    along the quadrant's two sides, at the distances in `PROBES`. Each scores 1, for as long as they
    are on open ground with a wall beside them.
    """
    dx, dy = nudge
    length = 0
    along_x, along_y = (math.copysign(1, dx), 0), (0, math.copysign(1, dy))
    for direction, into_face in (along_x, (0, -2 * dy)), (along_y, (-2 * dx, 0)):
        for distance in PROBES:
            probe = _step(_step(corner, nudge), direction, distance)
            if _count_containing(walls, probe) or not _count_containing(
                walls, _step(probe, into_face)
            ):
                break
            length += 1
    return length


def _rounded(point: XY, edges: list[Edge]) -> XY:
    """Round `point` to the nearest whole pixel that it can reach without crossing any of `edges`.

    If that pixel is on an edge, the result stops just short of it. If none of the four pixels round
    `point` can be reached, `point` is returned as it is.
    """
    x, y = point
    pixels = product((math.ceil(x), math.floor(x)), (math.ceil(y), math.floor(y)))
    for pixel in sorted(pixels, key=lambda pixel: math.dist(pixel, point)):
        if not _meets(edges, point, pixel):
            return pixel
        just_short = _step(pixel, (x - pixel[0], y - pixel[1]), 1 / 64)  # it may be on the face
        if not _meets(edges, point, just_short):
            return just_short
    return point  # in a crack less than a pixel wide


def _meets(edges: list[Edge], start: XY, end: XY) -> bool:
    """Whether the line from `start` to `end` crosses or touches any of the edges."""
    (ax, ay), (bx, by) = start, end
    for x0, y0, x1, y1 in edges:
        apart_x = max(ax, bx) < min(x0, x1) or min(ax, bx) > max(x0, x1)
        apart_y = max(ay, by) < min(y0, y1) or min(ay, by) > max(y0, y1)
        if not (apart_x or apart_y):
            first, last = (x0, y0), (x1, y1)
            if _straddle(first, last, start, end) and _straddle(start, end, first, last):
                return True
    return False


def _straddle(start: XY, end: XY, one: XY, other: XY) -> bool:
    """Return whether the endless line through `start` and `end` separates `one` from `other`.

    It is also true if either of those two points is on the line.
    """
    dx, dy = end[0] - start[0], end[1] - start[1]
    sides = [dx * (y - start[1]) - dy * (x - start[0]) for x, y in (one, other)]
    return min(sides) <= 1e-9 and max(sides) >= -1e-9


def _count_containing(walls: Iterable[Wall], point: XY) -> int:
    """How many of the walls have `point` in them."""
    boxed = (wall for wall in walls if _in_box(wall, point))
    return sum(wall.kind is Kind.RECT or encloses(wall.edges(), *point) for wall in boxed)


def _in_box(wall: Wall, point: XY) -> bool:
    """Return whether `point` is in the wall's bounding box, or on its edge."""
    return wall.x <= point[0] <= wall.x + wall.width and wall.y <= point[1] <= wall.y + wall.height


def _step(point: XY, step: XY, times: float = 1) -> XY:
    return point[0] + step[0] * times, point[1] + step[1] * times


def _around(point: XY, reach: int) -> Rect:
    """Return the square that goes `reach` pixels each way from the pixel nearest to `point`."""
    return Rect(nearest_pixel(point), (0, 0)).inflate(2 * reach, 2 * reach)
