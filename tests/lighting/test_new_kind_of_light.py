"""The light that `line_light` makes is a whole light."""

from typing import NamedTuple

import numpy as np
import pytest
from pygame import Rect

from pygame_outline import Lighting, NormalMap, PointLight
from tests.lighting.line_light import LineLight
from tests.lighting.scenes import light_map, placed_sprite
from tests.pictures import block, raw


@pytest.mark.parametrize("zoom", [1, 2])
def test_it_lights_the_ground_along_its_line_and_walls_block_it(zoom):
    lighting = Lighting("black", [LineLight((10, 10), (70, 10), 40)], walls=[Rect(0, 30, 90, 2)])
    level = light_map(lighting, (80 * zoom, 60 * zoom), zoom=zoom)[::zoom, ::zoom]
    assert np.abs(level[20, 10:70] - 255 * (1 - (10 + 0.5 / zoom) / 40)).max() <= 1
    assert not level[32:].any()


def test_its_second_point_may_be_changed_in_place():
    lighting = Lighting("black", [light := LineLight((10, 10), (20, 10), 9)])
    assert light_map(lighting)[10, 60] == 0
    light.end.x = 70
    assert light_map(lighting)[10, 60] == 241


def test_it_lights_every_sort_of_sprite_and_upright_things_shade_the_ground():
    lighting = Lighting("black", [LineLight((10, 10), (70, 10), 40, height=1e6)])
    flat, upright, bumpy = (
        placed_sprite(block(2, color="white"), 50, 29, footprint, lighting=lighting)
        for footprint in (None, (0, 0, 2, 2), None)
    )
    bumpy.art_normals = NormalMap(bumpy.art, block(2, color=(128, 128, 255)))
    for sprite in flat, upright, bumpy:
        assert np.abs(raw(sprite.image)[..., 0] - 128).max() <= 4
    lighting.walls = [placed_sprite(block(8, 40), 36, -28, (0, 36, 8, 4))]
    assert light_map(lighting)[10, 45] == 0


def test_it_gets_settings_that_its_constructor_does_not_name():
    light = LineLight((10, 10), (70, 10), 40, bands=2)
    assert np.unique(light_map(Lighting("black", [light]))).tolist() == [0, 128, 255]


class Diamond(NamedTuple):
    """Its fields are equal to those of a point light's own attenuation."""

    radius: float
    inner_radius: float
    falloff: float
    direction: float
    angle: float
    inner_angle: float

    def reach(self):
        return Rect(0, 0, 0, 0).inflate(2 * self.radius, 2 * self.radius)

    def strengths_on(self, part):
        y, x = np.mgrid[part.top : part.bottom, part.left : part.right] + 0.5
        return self.strength_at(x, y)

    def strength_at(self, x, y):
        return 1.0 * (np.abs(x) + np.abs(y) < self.radius)


class DiamondLight(PointLight):
    def _attenuation(self, zoom):
        return Diamond(*super()._attenuation(zoom))


def test_two_shapes_with_equal_fields_are_not_mixed_up():
    lighting = Lighting("black")
    sprite = placed_sprite(block(1, color="white"), 52, 42, lighting=lighting)
    for kind, level in (PointLight, 255), (DiamondLight, 0):
        lighting.lights = [kind((40, 30), 20, inner_radius=20)]
        assert light_map(lighting)[42, 52] == sprite.image.get_at((0, 0)).r == level
