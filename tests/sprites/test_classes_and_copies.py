import copy
import pickle
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Protocol

import pygame
import pytest

from pygame_outline import (
    Adjust,
    Animation,
    Lighting,
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    PointLight,
    XRay,
    collide_point,
)
from tests.lighting.scenes import flat, light_map
from tests.pictures import art, block, drawn, plain_sprite, rows, same
from tests.random_world import World, state_of


def test_settings_in_the_class_body_are_each_sprites_start():
    class Coin(OutlinedSprite):
        art = block(1)
        art_rect = None
        outline = Outline("red")

    first, second = Coin(), Coin(outline=Outline("blue"))
    first.art = block(1, color="white")
    assert (rows(first.image), rows(second.image)) == (".r. rwr .r.", ".b. b#b .b.")
    assert rows(Coin.art) == "#"
    Coin.art, Coin.outline = block(2, 1), None
    assert (rows(Coin().image), Coin().art_rect) == ("##", (0, 0, 2, 1))
    Coin.image = block(1)
    with pytest.raises(AttributeError, match="assign art"):
        Coin()


def test_a_class_value_assigned_later_hides_no_sprites_setting():
    class Coin(OutlinedSprite):
        outline = None

    Coin.art = art("r")
    coin, before = Coin(), dict(vars(Coin))
    assert (rows(Coin().image), vars(Coin)) == ("r", before)
    Coin.art = art("g")
    assert rows(coin.art) == "r"
    coin.art = art("b")
    assert (rows(coin.image), rows(Coin().image)) == ("b", "g")


def test_an_explicit_argument_beats_the_class_body():
    class Coin(OutlinedSprite):
        art, lighting, art_anchor, outline = block(1), Lighting("red"), "topleft", Outline("red")

    coin = Coin(art=None, lighting=None, anchor="center", outline=Outline())
    assert (coin.art, coin.lighting, coin.art_anchor, coin.outline) == (
        None,
        None,
        "center",
        Outline(),
    )


def test_mixins_abstract_classes_and_protocols():
    class Golden:
        outline_color = "red"

    class Moves(Protocol):
        def move(self): ...

    class Enemy(Golden, OutlinedSprite, pygame.sprite.DirtySprite, Moves, ABC):
        dirty = 2

        @abstractmethod
        def attack(self): ...

    class Bat(Enemy):
        def attack(self): ...

    bat = Bat(art=block(1))
    assert (rows(bat.image), bat.dirty, vars(Golden)["outline_color"]) == (".r. r#r .r.", 2, "red")
    assert isinstance(bat, Enemy)
    with pytest.raises(TypeError, match="abstract"):
        Enemy()


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_looks_the_same_and_goes_its_own_way(duplicate):
    night = Lighting("gray50", [PointLight((0, 0), 20)])
    sprite = OutlinedSprite(art=[art("#g"), art("rb"), art("ww")], lighting=night)
    group = pygame.sprite.Group(sprite)
    sprite.art_zoom, sprite.mask, sprite.health = 2, pygame.Mask((1, 1), fill=True), 3
    sprite.update(0.1)
    before, place = sprite.image.copy(), sprite.rect.copy()
    twin = duplicate(sprite)
    assert same(twin.image, before)
    assert (twin.rect, twin.health, twin.mask.count(), twin.art_index) == (place, 3, 4, 1)
    twin.image.fill("red")
    twin.art_rect.x += 5
    twin.update(0.1)
    twin.outline_color, twin.art_flip_x, twin.art_opacity, twin.mask = "red", True, 9, None
    twin.kill()
    assert same(sprite.image, before)
    assert (sprite.rect, sprite.mask.count(), sprite.art_flip_x) == (place, 4, False)
    assert (sprite.outline, sprite.groups()) == (Outline(), [group])


def test_a_sprite_pickles_whenever_its_art_would():
    sprite = OutlinedSprite(outline=Outline("red"), lighting=Lighting("white"))
    sprite.art_rect, sprite.art_zoom = (1, 2, 3, 4), 2
    assert sprite.image.size == sprite.mask.get_size() == (4, 4)
    twin = pickle.loads(pickle.dumps(sprite))
    twin.art = block(1)
    assert (rows(twin.image).split()[2], twin.art_rect) == ("rr##rr", (1, 2, 3, 4))


def test_copies_of_a_group_and_an_xray_are_their_own():
    hero, tree = plain_sprite(block(2), 2, 2), plain_sprite(block(9))
    group = OutlinedGroup(hero, merge=True)
    xray = XRay(group, target=hero, covers=[tree])
    before = drawn(group)
    other_group, other_xray = copy.copy(group), copy.copy(xray)
    assert (drawn(other_group) == before).all()
    other_group.empty()
    other_xray.outline = None
    other_xray.kill()
    assert (drawn(group) == before).all()
    assert xray.groups() == [group]


def test_a_function_in_the_class_body_is_an_effect():
    def blue(surface):
        return block(1, color="blue")

    class Ghost(OutlinedSprite):
        art, outline, art_effects = block(1), None, blue

    ghost = Ghost()
    assert rows(ghost.image) == "b"
    ghost.art_effects = None
    assert (rows(ghost.image), rows(Ghost().image)) == ("#", "b")


def test_values_in_the_class_body_build_on_each_other():
    class Chest(OutlinedSprite):
        corners, outline_color, outline = True, "red", Outline("white")
        art, art_speed = Animation([block(1)] * 3, loop=False), -1

    assert (rows(Chest().image), Chest().art_index) == ("rrr r#r rrr", 2)


def test_a_rect_in_the_class_body_is_not_shared():
    class Crate(OutlinedSprite):
        art, art_rect = block(1), pygame.FRect(5, 5, 1, 1)

    first, second = Crate(), Crate()
    first.art_rect.x += 50
    assert (first.art_rect.x, second.art_rect.x, Crate().art_rect.x) == (55, 5, 5)


def test_assigning_what_a_setting_already_is_keeps_the_image():
    sprite = OutlinedSprite(art=block(2), anchor="topleft")
    sprite.art_effects = [Adjust(hue=9)]
    image = sprite.image
    sprite.art_effects, sprite.art_anchor, sprite.outline = [Adjust(hue=9)], "topleft", Outline()
    assert sprite.image is image


def test_a_killed_cover_stays_killed_in_a_deep_copy():
    tree = plain_sprite(block(9))
    pygame.sprite.Group(tree)
    xray = XRay(target=plain_sprite(block(1), 2, 2), covers=[tree])
    assert rows(copy.deepcopy(xray).image) == ".w. w.w .w."
    tree.kill()
    assert rows(copy.deepcopy(xray).image) == "... ... ..."


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_copies_share_the_plan_of_their_original(duplicate):
    sprite = OutlinedSprite(art=block(4))
    plans = [each._art_state.current()[1].plan for each in (sprite, duplicate(sprite))]
    assert plans[0] is plans[1]


def test_an_edited_mask_lasts_while_the_pose_is_the_same_whatever_other_sprites_do():
    sprite, other = OutlinedSprite(art=block(4)), OutlinedSprite(art=block(4))
    sprite.mask.clear()
    for step in range(600):
        other.art_zoom = 1 + step / 600
        assert other.rect
    sprite.art_flip_x = True
    sprite.art_flip_x = False
    assert sprite.mask.count() == 0


def test_the_nearer_class_wins_over_a_shortcut():
    class Red:
        outline_color = "red"

    class Bare:
        outline = None

    class Parent(OutlinedSprite):
        art, outline_color, outline_thickness = block(1), "red", 1

    def look(*bases, **body):
        return rows(type("Child", bases, body)(art=block(1)).image)

    assert look(Parent, outline=None) == look(Bare, Parent) == "#"
    assert look(Bare, Red, OutlinedSprite) == "#"
    assert look(Red, Bare, OutlinedSprite) == ".r. r#r .r."
    assert look(Parent, outline=Outline("blue")) == ".b. b#b .b."
    assert (
        look(type("Middle", (Parent,), {"outline": None}), outline_color="white") == ".w. w#w .w."
    )


def test_a_subclasss_art_and_art_rect_win_too():
    class Parent(OutlinedSprite):
        art_animation, rect = Animation([art("r")] * 2), pygame.Rect(50, 50, 3, 3)

    class Child(Parent):
        art, art_rect = block(1), pygame.Rect(1, 2, 1, 1)

    assert (rows(Child().art), Child().art_rect) == ("#", (1, 2, 1, 1))


def test_an_abstract_subclass_can_register_other_classes():
    class Enemy(OutlinedSprite, ABC):
        pass

    @Enemy.register
    class Turret(pygame.sprite.Sprite):
        pass

    turret = Turret()
    turret.image, turret.rect = block(1), pygame.Rect(1, 1, 1, 1)
    assert isinstance(turret, Enemy)
    assert not isinstance(pygame.sprite.Sprite(), Enemy)
    assert collide_point(turret, (1, 1))
    assert light_map(Lighting("black", [flat((0, 0))], walls=[turret]))[9, 9] == 0


def test_the_constructor_takes_every_setting_by_its_own_name():
    world = World(0)
    for name, choose in world.values().items():
        for value in (choose() for _ in range(5 * (name != "rect"))):
            assigned = OutlinedSprite()
            setattr(assigned, name, value)
            made = OutlinedSprite(**{name: value})
            assert state_of(made) == state_of(assigned), name


def test_arguments_build_on_each_other_in_any_order():
    frames = Animation([block(1)] * 3, loop=False)
    chest = OutlinedSprite(
        art=frames, outline_color="red", outline=Outline(corners=True), art_speed=-1
    )
    assert (rows(chest.image), chest.art_index) == ("rrr r#r rrr", 2)
    assert OutlinedSprite(art=block(2), art_zoom=3).art_rect == (0, 0, 6, 6)


@pytest.mark.parametrize(
    ("wrong", "meant"),
    [
        ("zoom", "art_zoom"), ("tint", "art_tint"), ("rect", "art_rect"), ("image", "art"),
        ("color", "outline_color"), ("thickness", "outline_thickness"), ("ligthing", "lighting"),
    ],
)  # fmt: skip
def test_a_wrong_argument_gets_the_right_name(wrong, meant):
    with pytest.raises(TypeError, match=f"no argument '{wrong}'. Did you mean '{meant}'"):
        OutlinedSprite(**{wrong: 2})


def test_two_anchors_are_refused():
    with pytest.raises(TypeError, match="only one"):
        OutlinedSprite(anchor="topleft", art_anchor="center")


def test_a_plain_mixins_values_go_by_pythons_own_rule_and_may_come_at_any_time():
    class Foe:
        art_zoom = 2

    class Bat(Foe, OutlinedSprite):
        pass

    class Boss(Foe):
        art_zoom = 3

    class BossBat(Bat, Boss):
        pass

    assert (Bat.art_zoom, Bat().art_zoom, BossBat.art_zoom, BossBat().art_zoom) == (2, 2, 3, 3)

    class Crow(Foe, OutlinedSprite):
        pass

    Foe.art, Foe.art_zoom = block(1), 1
    bat = Crow()
    assert rows(bat.image) == ".o. o#o .o."
    bat.art = art("r")
    assert rows(bat.image) == ".o. oro .o."

    Foe.art_zoom, Foe.outline = 2, None
    crow = Crow()
    assert (rows(crow.image), rows(bat.image)) == ("## ##", ".o. oro .o.")
    crow.outline, crow.art_zoom = Outline("red"), 1
    assert rows(crow.image) == ".r. r#r .r."
    del Foe.outline
    assert Crow().outline == Outline()


def test_a_mixin_that_comes_last_gives_its_settings_too():
    class Golden:
        art, outline_color, rect, merge = block(1), "red", pygame.FRect(9, 9, 1, 1), True

    class Coin(OutlinedSprite, Golden):
        pass

    class Dull(Coin):
        outline = None

    class Purse(OutlinedGroup, Golden):
        pass

    coin = Coin()
    assert (rows(coin.image), coin.art_rect.topleft) == (".r. r#r .r.", (9, 9))
    assert (rows(Dull().image), Purse().merge) == ("#", True)
    coin.outline_color, Golden.art_zoom = "white", 3
    assert (rows(coin.image), Coin().art_rect.size) == (".w. w#w .w.", (3, 3))
    with pytest.raises(TypeError, match="can't take color from its class"):
        type("Torch", (PointLight, type("Warm", (), {"color": "red"})), {})


def test_a_setting_in_a_slot_is_refused_and_one_in_a_plain_dataclass_works():
    @dataclass(slots=True)
    class Stats:
        art_zoom: float = 2

    class Coin(OutlinedSprite):
        art_zoom: float = 2

    for make in [
        lambda: dataclass(slots=True, eq=False)(Coin),
        lambda: type("First", (Stats, OutlinedSprite), {}),
        lambda: type("Last", (OutlinedSprite, Stats), {}),
        lambda: type("Purse", (OutlinedGroup,), {"__slots__": ("merge",)}),
    ]:
        with pytest.raises(TypeError, match="is a setting, so it can't be a slot"):
            make()

    @dataclass(eq=False)
    class Gem(OutlinedSprite):
        art = block(1)
        art_zoom: float = 2

    assert (Gem().art_rect.size, Gem(3).art_rect.size) == ((2, 2), (3, 3))


def test_a_subclasss_art_and_position_overrule_its_parents_index_and_rect():
    class Parent(OutlinedSprite):
        art, art_index, rect = [block(2)] * 3, 2, pygame.Rect(50, 50, 2, 2)

    def child(**body):
        return type("Child", (Parent,), body)()

    assert (child().art_index, child(art_position=None).art_position) == (2, (51, 51))
    for look in block(4), [block(4)] * 3, None:
        assert child(art=look).art_index == 0
    assert child(art_animation=Animation([block(4)])).art_rect == (49, 49, 4, 4)
    assert child(art_position=(7, 8)).art_position == (7, 8)


def test_a_value_given_to_a_class_reaches_subclasses_that_have_made_sprites_already():
    class Foe(OutlinedSprite):
        pass

    class Bat(Foe):
        pass

    assert Bat().art_zoom == 1
    Foe.art_zoom = 2
    assert Bat().art_zoom == 2
    Bat.art_zoom = 3
    assert (Foe().art_zoom, Bat().art_zoom) == (2, 3)
    del Bat.art_zoom
    assert Bat().art_zoom == 2


def test_a_copys_rect_keeps_its_size_before_it_is_first_read():
    sprite = OutlinedSprite(art=block(6))
    sprite.box = sprite.rect
    twin = copy.deepcopy(sprite)
    twin.box.x += 10
    assert (twin.art_rect, twin.box) == ((10, 0, 6, 6), (9, -1, 8, 8))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_of_a_finished_animation_is_finished(duplicate):
    door = OutlinedSprite(art=Animation([block(1), block(1)], loop=False))
    door.update(1.0)
    twin = duplicate(door)
    assert twin.animation_finished
    twin.art_speed = -1
    twin.update(0.15)
    assert (twin.art_index, twin.animation_finished) == (0, False)
