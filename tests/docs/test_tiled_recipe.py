"""The recipe for walls from Tiled's objects puts each where Tiled draws it."""

import pytest
import pytmx

from pygame_outline import Lighting
from tests.docs.snippets import snippet_with
from tests.lighting.scenes import flat

MAP = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="1" columns="1">
  <image source="tiles.png" width="8" height="8"/>
</tileset>
<objectgroup name="walls" offsetx="100" offsety="-10">{}</objectgroup></map>"""

# Each is at (20, 30) in its layer, so at (120, 20) in the world. Tiled turns it clockwise there.
BOX = [(120, 20), (120, 25), (130, 25), (130, 20)]
WALLS = {
    "rectangle": ('width="10" height="5">', BOX),
    "ellipse": ('width="10" height="5"><ellipse/>', BOX),
    "text": ('width="10" height="5"><text>Exit</text>', BOX),
    "rotated rectangle": (
        'width="10" height="5" rotation="36.8699">',  # its cosine is 0.8, and its sine 0.6
        [(120, 20), (117, 24), (125, 30), (128, 26)],
    ),
    "polygon": ('><polygon points="0,0 10,0 -2.5,8"/>', [(120, 20), (130, 20), (117.5, 28)]),
    "rotated polygon": (
        'rotation="90"><polygon points="1,0 10,0 5,8"/>',
        [(120, 21), (120, 30), (112, 25)],
    ),
}
SKIPPED = {
    "point": "><point/>",
    "line": '><polyline points="0,0 10,5"/>',
    "polyline": '><polyline points="0,0 10,0 10,10"/>',
    "polygon of two points": '><polygon points="0,0 10,5"/>',
    "rectangle with no height": 'width="10" rotation="30">',
    "tile": 'gid="1" width="8" height="8">',
    "rotated tile": 'gid="1" width="8" height="8" rotation="90">',
}


@pytest.fixture
def walls_of(tmp_path):
    def walls_of(*shapes):
        objects = "".join(f'<object x="20" y="30" {shape}</object>' for shape in shapes)
        (path := tmp_path / "map.tmx").write_text(MAP.format(objects))
        exec(snippet_with("def walls_from"), names := {})
        return names["walls_from"](pytmx.TiledMap(str(path)), "walls")

    return walls_of


@pytest.mark.parametrize("name", WALLS)
def test_a_shape_becomes_a_wall_with_these_corners(walls_of, name):
    shape, corners = WALLS[name]
    (wall,) = walls_of(shape)
    assert [(round(x, 3), round(y, 3)) for x, y in wall] == corners


@pytest.mark.parametrize("name", SKIPPED)
def test_other_objects_are_skipped(walls_of, name):
    assert walls_of(SKIPPED[name], WALLS["rectangle"][0]) == [BOX]


def test_the_walls_cast_shadows(walls_of):
    lighting = Lighting("black", [flat((100, 22))], walls=walls_of(WALLS["rectangle"][0]))
    assert [lighting.light_at(point)[0] for point in [(140, 22), (100, 62)]] == [0, 1]
