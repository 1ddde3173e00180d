import json

import numpy as np
import pygame
import pytest

from pygame_outline import OutlinedSprite, SheetError, SpriteSheet
from tests.pictures import art, drawn, rgba, rows, surface_of

# "walk_2" is "rg" in the middle of a 4x3 frame. "walk_10" is "bw", stored turned clockwise.
IMAGE = art("rgb ##w")
FRAMES = [".... .rg. ....", ".... .bw. ...."]
XML = """<?xml version="1.0"?>
<TextureAtlas imagePath="héro.png">
<SubTexture name="walk_2" x="0" y="0" width="2" height="1"
  frameX="-1" frameY="-1" frameWidth="4" frameHeight="3"/>
<SubTexture name="walk_10" x="2.0" y="0" width="1" height="2" rotated="true" pivotX="3"
  frameX="-1" frameY="-1" frameWidth="4" frameHeight="3"/>
</TextureAtlas>"""
GENERIC = """<TextureAtlas imagePath="héro.png">
<sprite n="walk_2" x="0" y="0" w="2" h="1" oX="1" oY="1" oW="4" oH="3"/>
<sprite n="walk_10" x="2" y="0" w="1" h="2" r="y" oX="1" oY="1" oW="4" oH="3"/>
</TextureAtlas>"""
GDX_OLD = """
héro.png
size: 3, 2
format: RGBA8888
walk
  rotate: false
  xy: 0, 0
  size: 2, 1
  orig: 4, 3
  offset: 1, 1
  index: 2

turned.png
size: 1, 2
walk
  rotate: true
  xy: 0, 0
  size: 2, 1
  orig: 4, 3
  offset: 1, 1
  index: 10
"""
GDX_NEW = """héro.png
size:3,2
walk
index:2
bounds:0,0,2,1
offsets:1,1,4,3
walk
index:10
bounds:2,0,2,1
offsets:1,1,4,3
rotate:270
"""


def record(x=0, rotated=False, **extras):
    return {
        "frame": {"x": x, "y": 0, "w": 2.0, "h": "1"},
        "rotated": rotated,
        "spriteSourceSize": {"x": 1, "y": 1, "w": 2, "h": 1},
        "sourceSize": {"w": 4, "h": 3},
        **extras,
    }


HASH = {"walk_2": record(unknown=[1]), "walk_10": record(2, True)}
ARRAY = [{"filename": name, **each} for name, each in HASH.items()]
TEXTS = {
    "hash.json": json.dumps(
        {"frames": HASH, "meta": {"image": "héro.png"}}, indent=1, ensure_ascii=False
    ),
    "array.JSON": json.dumps({"frames": ARRAY, "meta": {"image": ".\\HÉRO.PNG"}}),
    "pages.json": json.dumps(
        {"textures": [{"image": "héro.png", "frames": [each]} for each in ARRAY]}
    ),
    "starling.XML": XML,
    "generic.xml": GENERIC,
    "old.atlas": GDX_OLD,
    "new.atlas": GDX_NEW,
    "old.PACK": GDX_OLD,
    "new.v2.txt": GDX_NEW,
    "starling.xml.txt": XML,
}


@pytest.fixture
def load(tmp_path):
    pygame.image.save(IMAGE, tmp_path / "héro.png")
    pygame.image.save(art("w b"), tmp_path / "turned.png")

    def load(content, name="héro.json", encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_text(text, encoding, newline="\r\n")
        return SpriteSheet.load(tmp_path / name)

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", TEXTS)
def test_every_layout_gives_upright_untrimmed_frames(load, name, encoding):
    sheet = load(TEXTS[name], name, encoding)
    assert [rows(frame) for frame in sheet] == FRAMES
    assert sheet.names == ["walk_2", "walk_10"]
    assert sheet.animation("walk").frames == (sheet["walk_2"], sheet["walk_10"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("declared", ["UTF-16", "UTF-8", "Shift_JIS"])
def test_xml_saved_again_in_another_encoding_than_it_declares(load, declared, encoding):
    text = XML.replace("?>", f' encoding="{declared}"?>').replace("walk", "été")
    sheet = load(text, "a.xml", encoding)
    assert (sheet.names, [rows(frame) for frame in sheet]) == (["été_2", "été_10"], FRAMES)


@pytest.mark.parametrize("name", ["a.json", "a.xml", "a.atlas"])
def test_the_error_for_an_atlas_that_is_not_unicode_gives_the_cure(load, name):
    with pytest.raises(SheetError, match=f"{name}.*save it as UTF-8"):
        load(XML, name, "cp1252")


def test_trimmed_frames_do_not_jitter(load):
    sprite = OutlinedSprite(art=load({"frames": HASH}).animation("walk"))
    footprints = []
    for _ in range(2):
        footprints.append((drawn(sprite) != (10, 120, 130)).any(2).tolist())
        sprite.update(0.1)
    assert footprints[0] == footprints[1]


@pytest.mark.parametrize(
    "image", [None, "sheet.png", "C:\\Users\\artist\\out.png", "/home/artist/out.png"]
)
@pytest.mark.parametrize("name", ["héro.json", "héro.aseprite.json", "héro.png.json"])
def test_the_atlass_own_name_stands_in_for_a_missing_image(load, image, name):
    assert rows(load({"frames": HASH, "meta": {"image": image}}, name)[0]) == FRAMES[0]


def test_with_no_image_the_error_names_both(load):
    with pytest.raises(FileNotFoundError, match=r"other\.json.*'sheet\.png'.*'other\.png'"):
        load({"frames": HASH, "meta": {"image": "sheet.png"}}, "other.json")


def test_a_missing_page_is_not_replaced_by_another(load):
    with pytest.raises(SheetError, match=r"second\.png"):
        load(
            {"textures": [{"image": name, "frames": ARRAY} for name in ("héro.png", "second.png")]}
        )


def test_repeated_names_keep_every_frame(load):
    sheet = load(json.dumps({"frames": HASH}).replace("walk_10", "walk_2"))
    assert [rows(frame) for frame in sheet] == FRAMES
    assert sheet["walk_2"] is sheet[0]


def test_pixi_packs_and_animations(load, tmp_path):
    meta = {"image": "héro.png", "related_multi_packs": ["héro.json"]}
    (tmp_path / "b.json").write_text(json.dumps({"frames": {"b": record(2, True)}, "meta": meta}))
    meta["related_multi_packs"] = ["b.json"]
    sheet = load({"frames": {"a": record()}, "animations": {"go": ["b", "a", "b"]}, "meta": meta})
    assert sheet.animation("go").frames == (sheet[1], sheet[0], sheet[1])


@pytest.mark.parametrize(
    ("direction", "repeat", "order", "loops"),
    [
        ("forward", None, "123", True),
        ("reverse", None, "321", True),
        ("pingpong", None, "1232", True),
        ("pingpong_reverse", None, "3212", True),
        ("forward", "2", "123123", False),
        ("pingpong", "1", "123", False),
        ("pingpong_reverse", "3", "3212321", False),
    ],
)
def test_aseprite_tags(load, direction, repeat, order, loops):
    tag = {"name": "go", "from": 1, "to": 3, "direction": direction, "repeat": repeat}
    frames = [record(duration=1000 * index) for index in range(5)]
    sheet = load({"frames": frames, "meta": {"frameTags": [tag, {**tag, "to": 1}]}})
    animation = sheet.animation("go")
    assert animation.frames == tuple(sheet[int(index)] for index in order)
    assert (animation.durations, animation.loop) == (tuple(map(int, order)), loops)
    assert set(sheet.animation("go", fps=4, loop=True).durations) == {0.25}
    assert set(sheet.animation("go (2)").frames) == {sheet[1]}


def test_unknown_names_suggest_the_nearest(load):
    sheet = load({"frames": HASH})
    with pytest.raises(KeyError, match="Did you mean 'walk_10'"):
        sheet["wlak_10"]
    with pytest.raises(ValueError, match="Did you mean 'walk'"):
        sheet.animation("Walking")


def test_art_that_sticks_out_of_its_frame_is_kept_and_stays_centred(load):
    sheet = load(XML.replace('frameX="-1"', 'frameX="1"', 1), "héro.xml")
    assert rows(sheet[0]) == "...... rg.... ......"


def test_a_zero_size_frame_is_no_error(load):
    assert load({"frames": [{"frame": dict.fromkeys("xywh", 0)}]})[0].size == (0, 0)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("héro.json", {"frames": {"far": record(2)}}, "frame 'far'.*outside its 3x2 image"),
        ("héro.json", {"frames": {"back": record(-1)}}, "'x' of frame 'back'"),
        ("héro.json", {"frames": {"odd": record("left")}}, "'x' of frame 'odd' must be a number"),
        ("héro.json", {"frames": {"bare": {}}}, "'frame' of frame 'bare'"),
        ("héro.json", {"frames": [3]}, "frame 0"),
        ("héro.json", {"layers": []}, "no 'frames'"),
        ("héro.json", [1], "no 'frames'"),
        ("héro.json", TEXTS["hash.json"][:90], "not valid JSON"),
        ("héro.json", {"frames": {}}, "has no frames"),
        ("héro.xml", "<TextureAtlas><frame/></TextureAtlas>", "has no frames"),
        ("héro.atlas", "", "has no frames"),
        ("héro.atlas", GDX_OLD.replace("xy: 0, 0", "xy: 0"), "frame 'walk' needs 4 numbers"),
        ("héro.atlas", GDX_NEW.replace(":270", ":45"), "frame 'walk' is turned 45 degrees"),
        ("héro.xml", XML[:-30], "not valid XML"),
        ("héro.xml", "<map/>", "<map>"),
        ("héro.xml", XML.replace(' width="2"', ""), "frame 'walk_2' has no 'width'"),
        ("héro.doc", "hello", "picture"),
        ("héro.txt", TEXTS["hash.json"], "end its name with .json"),
        ("héro.txt", GDX_NEW + "origin: 1", "frame 'walk' needs 2 numbers in 'origin'$"),
    ],
)
def test_faults_name_the_file_and_the_frame(load, name, content, message):
    with pytest.raises(SheetError, match=f"{name}.*{message}"):
        load(content, name)


@pytest.mark.parametrize(
    ("extras", "message"),
    [
        ({"animations": {"go": ["x"]}}, "lists frame 'x'"),
        ({"meta": {"app": "a packer", "frameTags": [{"name": "go", "from": 1, "to": 2}]}}, "among"),
        ({"meta": {"frameTags": [{"name": "go", "from": 1, "to": 0}]}}, "from frame 1 to frame 0"),
        ({"meta": {"frameTags": [{"name": "go", "to": 0}]}}, "no 'from'"),
    ],
)
def test_a_bad_tag_fails_only_when_it_is_asked_for(load, extras, message):
    sheet = load({"frames": HASH, **extras})
    assert (len(sheet), sheet.animation_names) == (2, ["walk"])
    with pytest.raises(SheetError, match=f"héro.json: tag 'go' can't be played.*{message}"):
        sheet.animation("go")


def test_a_frame_that_says_it_is_not_trimmed_is_not(load):
    assert rows(load({"frames": [record(trimmed=False)]})[0]) == "rg"


def test_sparrows_flips_turn_the_whole_frame_over(load):
    text = XML.replace('frameWidth="4"', 'frameWidth="5" flipX="true"', 1)
    text = text.replace('frameHeight="3"', 'frameHeight="4" flipY="true"', 1)
    assert rows(load(text, "héro.xml")[0]) == "..... ..... ..gr. ....."


def test_premultiplied_pages_and_half_turns(load, tmp_path):
    pygame.image.save(surface_of([[(100, 50, 0, 128), (0, 0, 0, 0)]]), tmp_path / "p.png")
    sheet = load("p.png\npma: true\nscale: 0.5\nfog\nbounds: 0,0,2,1\nrotate: 180", "a.atlas.txt")
    assert (rgba(sheet["fog"]).tolist(), sheet.scale) == ([[[0] * 4, [199, 100, 0, 128]]], 0.5)


PIVOTED = {
    "pivot.json": {
        "frames": [record(pivot={"x": 0.25, "y": 1}), record(anchor={"x": 0.25, "y": 1})]
    },
    "starling.xml": XML.replace(' pivotX="3"', "").replace('_2"', '_2" pivotX="1" pivotY="3"'),
    "generic.xml": GENERIC.replace('oX="1"', 'pX="0.25" pY="1" oX="1"'),
}


@pytest.mark.parametrize("name", PIVOTED)
def test_pivots_are_of_the_untrimmed_frame(load, name):
    assert load(PIVOTED[name], f"héro.{name.split('.')[1]}").pivots == [(1, 3), (1, 3)]


@pytest.mark.parametrize("kind", [pygame.Rect, pygame.FRect])
@pytest.mark.parametrize("pose", [{}, {"art_flip_x": True}, {"art_zoom": (3, 2)}])
def test_frames_of_unequal_size_hang_from_their_pivots(load, kind, pose):
    frames = [
        {"frame": {"x": 0, "y": 0, "w": width, "h": 2}, "pivot": {"x": round(1 / width, 6), "y": 0}}
        for width in (1, 3, 2)
    ]
    sprite = OutlinedSprite(art=load({"frames": frames})[:], outline=None)
    sprite.art_rect = kind(20, 20, 1, 2)
    for name, value in pose.items():
        setattr(sprite, name, value)
    places = set()
    for _ in range(30):
        places.add(str(np.argwhere((drawn(sprite) == (255, 0, 0)).all(2))))
        sprite.update(0.1)
    assert (len(places), sprite.art_anchor) == (1, (1, 0))
    sprite.art_anchor = "center"
    centre = sprite.art_rect.center
    sprite.update(0.1)
    assert sprite.art_rect.center == centre


def test_spines_origin_counts_from_the_bottom_left_of_the_untrimmed_frame(load):
    text = GDX_NEW.replace("index:2", "index:2\norigin: 1, 0") + "origin:-2,5\n"
    assert load(text, "héro.atlas").pivots == [(1, 3), (-2, -2)]
