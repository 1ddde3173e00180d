"""A level in one picture shades itself, and furniture doesn't, whatever their shapes."""

import numpy as np
import pytest
from pygame import Rect
from scipy import ndimage

from pygame_outline import Lighting
from tests.lighting.scenes import flat, light_map, placed_sprite
from tests.pictures import alpha, block, plain_sprite, with_alpha

SIZE = 640, 480
pytestmark = pytest.mark.parametrize("make", [plain_sprite, placed_sprite])


def painted(size, ground, *rects):
    """A picture that is solid or clear, with rects of the other."""
    picture = block(*size, "white" if ground == "solid" else 0)
    for rect in rects:
        picture.fill(0 if ground == "solid" else "white", rect)
    return picture


def lit_by(position, *walls, size=SIZE, **settings):
    return light_map(Lighting("black", [flat(position, 900)], walls=walls, **settings), size)


def test_a_lamp_in_the_one_room_of_a_solid_map_lights_it(make):
    level = make(painted(SIZE, "solid", (32, 32, 160, 128), (0, 80, 32, 32)), 0, 0)
    assert lit_by((112, 60), level)[32:160, 32:192].all()


def test_it_is_dark_deep_under_a_platformers_ground(make):
    level = make(painted(SIZE, "clear", (0, 320, 640, 160), (128, 160, 160, 32)), 0, 0)
    lit = lit_by((400, 300), level, wall_depth=24)
    assert (lit[300, 400], lit[400, 400]) == (255, 0)
    assert lit[332, 400] == pytest.approx(255 * (1 - 12.5 / 24), abs=1)


@pytest.mark.parametrize("x", [282, 284, 290, 322, 329.5])
def test_a_torch_up_to_8_pixels_into_a_wall_lights_only_the_nearer_room(make, x):
    level = make(painted(SIZE, "solid", (32, 32, 250, 416), (330, 32, 278, 416)), 0, 0)
    lit = lit_by((x, 240), level)
    rooms = [lit[32:448, 32:282], lit[32:448, 330:608]]
    near, far = rooms if x < 306 else rooms[::-1]
    assert near.all()
    assert not far.any()


def test_a_torch_hangs_on_open_ground_and_not_on_the_seam_between_two_pictures(make):
    left = make(painted((300, 300), "solid", (20, 20, 275, 100)), 0, 0)
    right = make(painted((300, 300), "solid", (5, 20, 200, 100)), 300, 0)
    lit = lit_by((299, 60), left, right)
    assert lit[20:120, 20:295].all()
    assert not lit[20:120, 305:505].any()


FURNITURE = {
    "table": painted((48, 40), "clear", (0, 0, 48, 6), (0, 0, 5, 40), (43, 0, 5, 40)),
    "ladder": painted((24, 64), "solid", *[(3, y, 18, 12) for y in range(2, 64, 16)]),
    "fence": painted((96, 32), "solid", *[(x, 4, 26, 28) for x in (4, 35, 66)]),
}


@pytest.mark.parametrize("wall_depth", [None, 24])
@pytest.mark.parametrize("name", FURNITURE)
def test_furniture_never_shades_itself_unless_it_is_told_to(make, name, wall_depth):
    image = FURNITURE[name]
    thing = make(image, 0, 0)
    assert lit_by((-40, 25), thing, size=image.size, wall_depth=wall_depth)[alpha(image) > 0].all()
    thing.art_self_shadows = True
    assert not lit_by((-40, 25), thing, size=image.size)[25, -1]


@pytest.mark.parametrize(
    ("width", "setting", "far_leg"), [(255, None, 255), (256, None, 0), (256, False, 255)]
)
def test_art_of_256_pixels_shades_itself_by_default(make, width, setting, far_leg):
    table = make(painted((width, 40), "solid", (5, 6, width - 10, 34)), 0, 0)
    table.art_self_shadows = setting
    assert lit_by((-40, 25), table)[25, width - 1] == far_leg


def cave(rng):
    return ndimage.gaussian_filter(rng.standard_normal((240, 320)), 9) > 0


def maze(rng):
    cells = np.ones((15, 21), bool)
    cells[1::2, 1::2] = False
    cells[1:-1:2, 2:-1:2], cells[2:-1:2, 1:-1:2] = (
        rng.random((7, 9)) < 0.6,
        rng.random((6, 10)) < 0.6,
    )
    return np.kron(cells, np.ones((side := rng.choice([13, 16]), side))) > 0


def platformer(rng):
    def rects(count, top, bottom):
        return [Rect(rng.integers(260), rng.integers(top, bottom), 60, 12) for _ in range(count)]

    picture = painted((320, 240), "clear", (0, 150, 320, 90), *rects(5, 20, 130))
    for tunnel in rects(4, 165, 220):
        picture.fill(0, tunnel)
    return alpha(picture) > 0


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("paint", [cave, maze, platformer])
def test_a_lamp_on_open_ground_lights_its_own_spot_and_no_other_room(make, paint, seed):
    rng = np.random.default_rng(seed)
    solid = paint(rng)
    level = make(with_alpha(solid * 255), 0, 0)
    # Rooms that open on to the outside of the picture are joined by it.
    rooms = ndimage.label(~np.pad(solid, 1))[0][1:-1, 1:-1]
    by_a_wall = ndimage.binary_dilation(solid) & ~solid
    for spots in (~solid, by_a_wall):
        for y, x in rng.choice(np.argwhere(spots), 6).tolist():
            position = x + rng.choice([0, 0.5, 0.9]), y + rng.choice([0, 0.5, 0.9])
            lit = lit_by(position, level, size=solid.shape[::-1])
            assert lit[y, x] == 255, position
            assert not lit[~solid & (rooms != rooms[y, x])].any(), position


def test_a_lamp_deep_in_a_wall_is_blocked_by_the_levels_other_parts(make):
    level = make(painted(SIZE, "clear", (0, 0, 100, 480), (300, 0, 10, 480)), 0, 0)
    assert lit_by((50, 240), level)[240].tolist() == [255] * 310 + [0] * 330
