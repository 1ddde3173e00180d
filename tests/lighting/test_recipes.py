"""The recipes of docs/lighting.md do what they say."""

import pygame
import pytmx

import pygame_outline
from pygame_outline import Lighting, PointLight
from tests.lighting.scenes import flat, placed_sprite
from tests.pictures import block
from tests.test_docs import snippet_with

MAP = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<objectgroup name="walls">
  <object id="1" x="20" y="-5" width="4" height="10"/>
  <object id="2" x="-5" y="20"><polygon points="0,0 10,0 5,8"/></object>
  <object id="3" x="-20" y="-5" width="10" height="4" rotation="90"/>
</objectgroup></map>"""


def test_tiled_rects_polygons_and_rotated_objects_become_walls(tmp_path):
    (path := tmp_path / "map.tmx").write_text(MAP)
    exec(snippet_with("def walls_from"), names := {"pygame": pygame})
    walls = names["walls_from"](pytmx.TiledMap(str(path)), "walls")
    lighting = Lighting("black", [flat((0, 0))], walls=walls)
    around = (40, 0), (0, 40), (-40, 0), (0, -40)
    assert [lighting.light_at(point)[0] for point in around] == [0, 0, 0, 1]


def test_seen_from_the_side_the_lantern_lights_the_ground_and_not_the_sky():
    screen = pygame.Surface((640, 360))
    names = vars(pygame_outline) | {"pygame": pygame, "screen": screen}
    names |= {"lamp": PointLight((200, 280), 160), "sprite": placed_sprite(block(4), 0, 0)}
    exec(snippet_with("dusk = "), names)
    assert screen.get_at((200, 280)) == pygame.Color("midnightblue")
    assert screen.get_at((200, 301)).r > 3 * screen.get_at((200, 330)).r
