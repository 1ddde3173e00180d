"""An `AreaLight`'s limit on points, for a shape that can't say how long it is."""

import pytest

from pygame_outline import AreaLight
from pygame_outline.lighting.area_light import MAX_LIGHT_POINTS


class Zigzag:
    def __iter__(self):
        return ((x, x % 2) for x in range(MAX_LIGHT_POINTS + 1))


def test_a_shape_with_no_length_is_held_to_the_limit():
    with pytest.raises(ValueError, match="too many points"):
        AreaLight(Zigzag())
