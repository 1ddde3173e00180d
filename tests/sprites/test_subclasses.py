"""Subclasses and copies of groups, x-rays and lights. Nothing is silently ignored."""

import copy
import pickle

import pygame
import pytest
from pygame.sprite import GroupSingle, LayeredDirty, LayeredUpdates

from pygame_outline import (
    Adjust,
    Animation,
    AreaLight,
    Gradient,
    ImageLight,
    Lighting,
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    PointLight,
    Recolor,
    SpotLight,
    SunLight,
    XRay,
)
from tests.pickles.saved_game import dumps
from tests.pictures import art, block, plain_sprite, rows

DUPLICATES = [copy.copy, copy.deepcopy, lambda each: pickle.loads(dumps(each))]


def picture(group):
    screen = block(3, color=0)
    group.draw(screen)
    return rows(screen)


def dot(ink="#"):
    return plain_sprite(art(ink), 1, 1)


class Foes(OutlinedGroup):
    outline = Outline("red")
    corners = True


class Ghost(XRay):
    outline = None
    fill = "blue"


def test_a_groups_class_gives_its_settings_and_an_argument_overrules_them():
    assert picture(Foes(dot())) == "rrr r#r rrr"
    assert picture(Foes(dot(), outline=Outline("blue"), corners=None)) == ".b. b#b .b."
    assert picture(Foes(dot(), outline=None)) == "... .#. ..."
    assert (Foes.outline, OutlinedGroup().outline) == (Outline("red"), Outline())


@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_such_a_setting_can_be_changed_and_is_copied(duplicate):
    foes, ghost = Foes(dot()), Ghost(target=dot(), covers=[plain_sprite(block(3))])
    foes.outline, ghost.fill = Outline("white"), "red"
    assert (picture(duplicate(foes)), rows(duplicate(ghost).image)) == ("www w#w www", "r")


def test_a_value_may_be_given_to_a_groups_class_later_and_is_checked():
    class Scene(OutlinedGroup, LayeredUpdates):
        pass

    before = Scene(dot())
    Scene.outline = Outline("red")
    assert (picture(before), picture(Scene(dot()))) == (".o. o#o .o.", ".r. r#r .r.")
    Scene.merge = "yes"
    with pytest.raises(TypeError, match="merge must be True or False"):
        Scene()


def test_an_xrays_class_gives_its_settings_and_an_argument_overrules_them():
    class BehindTrees(Ghost):
        covers = pygame.sprite.Group(plain_sprite(block(3)))

    assert rows(BehindTrees(target=dot()).image) == "b"
    assert rows(BehindTrees(target=dot(), outline=Outline("red"), fill=None).image) == ".r. r.r .r."
    with pytest.raises(TypeError, match="covers="):
        Ghost(target=dot())


@pytest.mark.parametrize(
    ("base", "name"),
    [
        (PointLight, "radius"), (SpotLight, "color"), (AreaLight, "fade"), (ImageLight, "zoom"),
        (SunLight, "direction"), (Lighting, "ambient"),
    ],
)  # fmt: skip
def test_a_lights_class_refuses_a_setting_and_says_what_to_write(base, name):
    message = rf"Torch can't take {name} from its class.*self\.{name} = "
    with pytest.raises(TypeError, match=message):
        type("Torch", (base,), {name: 40})
    with pytest.raises(TypeError, match=message):
        type("Torch", (type("Mixin", (), {name: 40}), base), {})
    torch = type("Torch", (base,), {"fuel": 40})
    with pytest.raises(TypeError, match=message):
        setattr(torch, name, 40)
    assert isinstance(getattr(torch, name), property)


@pytest.mark.parametrize(
    ("light", "names"),
    [
        (AreaLight((0, 0, 9, 9)), "position radius shadows height direction"),
        (ImageLight((0, 0), block(2)), "bands dither falloff radius angle shape"),
        (PointLight((0, 0), 9), "direction angle image fade elevation"),
        (SunLight(0), "position height bands zoom"),
    ],
)
def test_a_setting_of_another_kind_of_light_is_refused(light, names):
    for name in names.split():
        with pytest.raises(AttributeError, match=f"{type(light).__name__} has no {name}.*color"):
            setattr(light, name, 3)
        assert not hasattr(light, name)
    light.fuel = 3
    assert light.fuel == 3


def test_a_games_own_light_may_use_any_name_and_an_old_save_keeps_a_stray_one():
    lava = type("Lava", (AreaLight,), {})((0, 0, 9, 9))
    lava.position = 1, 2
    old = AreaLight((0, 0, 9, 9))
    vars(old)["position"] = 3, 4
    assert (lava.position, pickle.loads(dumps(old)).position) == ((1, 2), (3, 4))


@pytest.mark.parametrize("duplicate", [copy.copy, lambda group: group.copy()])
def test_a_copy_of_a_group_keeps_its_layers_and_attributes_and_goes_its_own_way(duplicate):
    class Level(OutlinedGroup, LayeredUpdates):
        __slots__ = ("gold",)

        def __init__(self, name):
            super().__init__(outline=None, default_layer=4)
            self.name, self.gold = name, 7

    level, front, back = Level("cave"), dot("r"), dot("b")
    level.add(front, layer=2)
    level.add(back, layer=1)
    front._layer = 0  # as a second layered group would leave it
    twin = duplicate(level)
    assert (twin.name, twin.gold, twin.layers(), picture(twin)) == (
        "cave",
        7,
        [1, 2],
        "... .r. ...",
    )
    twin.add(dot("g"))
    twin.outline = Outline()
    assert (twin.layers(), len(level), level.outline) == ([1, 2, 4], 2, None)
    front.kill()
    assert (len(level), len(twin)) == (1, 2)


@pytest.mark.parametrize(
    ("base", "given"),
    [
        (OutlinedSprite, {}),
        (PointLight, {"position": (0, 0), "radius": 9}),
        (AreaLight, {"shape": (0, 0, 9, 9)}),
        (Lighting, {"ambient": "black"}),
        (XRay, {"target": dot(), "covers": []}),
    ],
)
def test_a_copy_keeps_a_subclasss_slots(base, given):
    original = type("Slotted", (base,), {"__slots__": ("gold", "unset")})(**given)
    original.gold = 5
    twin = copy.copy(original)
    assert (twin.gold, hasattr(twin, "unset")) == (5, False)


@pytest.mark.parametrize(
    ("value", "change"),
    [
        (Outline("red"), {"thickness": 3}),
        (Gradient("red", "blue"), {"direction": 90}),
        (Adjust(hue=9), {"brightness": 2}),
        (Recolor({"red": "blue"}), {"shades": True}),
        (Animation([block(1)]), {"loop": False}),
    ],
)
def test_copy_replace_works_on_values(value, change):
    replace = getattr(copy, "replace", type(value).__replace__)  # which is new in Python 3.13
    assert replace(value, **change) == value.replace(**change) != value


@pytest.mark.parametrize("base", [LayeredDirty, GroupSingle, type("Mine", (LayeredDirty,), {})])
def test_a_base_that_cannot_work_is_refused_in_either_order(base):
    for bases in (OutlinedGroup, base), (base, OutlinedGroup):
        with pytest.raises(TypeError, match=r"can't be both.*Use "):
            type("Scene", bases, {})


def test_a_games_own_layered_group_works_as_a_base():
    class Camera(LayeredUpdates):
        def __init__(self, *sprites, zoom=1):
            super().__init__(*sprites)
            self.zoom = zoom

    class Scene(OutlinedGroup, Camera):
        pass

    scene = Scene(dot("b"), outline=Outline("red"), zoom=2)
    scene.add(dot("g"), layer=-1)
    assert (picture(scene), scene.zoom, scene.copy().zoom, Scene().zoom) == (".r. rbr .r.", 2, 2, 1)
    with pytest.raises(TypeError, match=r"class Wrong\(OutlinedGroup, Camera\)"):
        type("Wrong", (Camera, OutlinedGroup), {})
