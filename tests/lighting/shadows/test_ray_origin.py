"""A light on, in or very near a wall stays on its own side."""

import numpy as np
import pytest
from pygame import FRect, Rect, Vector2

from pygame_outline import Lighting, PointLight
from tests.lighting.scenes import flat, light_map, room, shadows
from tests.oracles import light_on
from tests.pictures import block, plain_sprite


def test_a_torch_on_a_walls_face_does_not_shine_through_it():
    wall = Rect(3, -9, 2, 20)
    assert shadows((3, 0), [wall], (8, 1)) == ".....###"
    assert shadows((5, 0), [wall], (8, 1)) == "###....."


@pytest.mark.parametrize("degrees", [17, 45, 110, 200, 333])
@pytest.mark.parametrize("gap", [0, 0.001, 0.1])
def test_a_light_that_slides_along_a_slanted_wall_never_lights_the_far_side(degrees, gap):
    along, middle = Vector2(1, 0).rotate(degrees), Vector2(40.3, 40.6)
    inward = along.rotate(90)
    if not gap:  # exactly on the face, which floats can say only of some faces
        along, inward, middle = Vector2(1, 1), Vector2(-1, 1).normalize(), Vector2(40, 40)
    ends = middle - 100 * along, middle + 100 * along
    wall = [*ends, *(end + 6 * inward for end in ends[::-1])]
    y, x = np.indices((80, 80)) + 0.5
    depth = (x - middle.x) * inward.x + (y - middle.y) * inward.y
    lighting = Lighting("black", [light := flat((0, 0))], walls=[wall])
    for tick in range(-20, 20):
        light.position = middle + along * tick * 0.375 - gap * inward
        lit = light_map(lighting, (80, 80))
        assert not lit[depth > 6.3].any()
        assert lit[depth < -2].all()


@pytest.mark.parametrize("x", [59.4, 59.5, 59.69])
def test_a_light_is_not_rounded_into_a_rect(x):
    lit = light_map(Lighting("black", [flat((x, 30))], walls=[FRect(59.7, -90, 1.6, 300)]))
    assert lit[:, :60].all()
    assert not lit[:, 61:].any()


def test_a_light_in_a_crack_stays_in_it():
    walls = [FRect(30, -90, 10.2, 300), FRect(40.6, -90, 9.4, 300)]
    lit = light_map(Lighting("black", [flat((40.4, 30))], walls=walls))
    assert lit[30].tolist() == [0] * 30 + [255] * 20 + [0] * 30


def only_the_room_is_lit(position, walls):
    lit = light_map(Lighting("black", [flat(position)], walls=walls), (120, 120))
    floor_is_lit = lit[38:82, 38:82].all()
    lit[20:100, 20:100] = 0
    return floor_is_lit and not lit.any()


@pytest.mark.parametrize("corners", [False, True])
@pytest.mark.parametrize("position", [(36, 36), (84, 36), (36, 84), (84, 84)])
def test_a_light_on_a_rooms_inner_corner_is_in_the_room(corners, position):
    assert only_the_room_is_lit(position, room(corners=corners))


@pytest.mark.parametrize("as_sprites", [False, True])
@pytest.mark.parametrize(
    "position", [(33, 60), (87, 60), (60, 32), (60, 87.9), (33, 52), (33, 53), (33, 33), (86, 87)]
)
def test_a_torch_in_the_outer_quarter_of_a_tile_lights_only_its_own_room(as_sprites, position):
    walls = [plain_sprite(block(16), *tile.topleft) if as_sprites else tile for tile in room()]
    assert only_the_room_is_lit(position, walls)


@pytest.mark.parametrize("degrees", [0, 90])  # turning leaves rounding errors, as in a Tiled map
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("length", [100, 400])
def test_a_torch_hangs_on_a_rect_that_is_given_as_a_polygon(degrees, order, length):
    wall = Rect(30, -20, 16, length)
    turn = np.exp(1j * np.radians(degrees))
    corners = [wall.topleft, wall.topright, wall.bottomright, wall.bottomleft][::order]
    turned = [complex(*corner) / 1j ** (degrees // 90) * turn for corner in corners]
    polygon = [(corner.real, corner.imag) for corner in turned]
    lit = light_map(Lighting("black", [flat((33, 30))], walls=[polygon]))
    assert lit[30].tolist() == [255] * 46 + [0] * 34
    assert (lit == light_map(Lighting("black", [flat((33, 30))], walls=[wall]))).all()


def test_a_diamond_is_not_taken_for_its_box():
    diamond = [(40, 10), (60, 30), (40, 50), (20, 30)]
    lit = light_map(Lighting("black", [flat((0, 12))], walls=[diamond]))
    assert lit[45, 58] == 0  # in the box, but behind the diamond


def test_a_torch_where_two_walls_overlap_shines_from_the_corner_of_the_room():
    walls = [Rect(20, 20, 80, 16), Rect(20, 84, 80, 16), Rect(20, 20, 16, 80), Rect(84, 20, 16, 80)]
    assert only_the_room_is_lit((34, 33), walls)


def test_a_torch_on_a_wall_shines_from_the_face_even_if_its_own_place_is_out_of_view():
    lighting = Lighting("black", [PointLight((-40, 30), 30)], walls=[Rect(-200, -99, 200, 300)])
    from_the_face = Lighting("black", [PointLight((0, 30), 30)])
    assert (
        np.abs(light_map(lighting) - 255 * light_on(from_the_face, 0, 0, 80, 60)[..., 0]).max() <= 1
    )
