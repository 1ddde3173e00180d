"""The guide's recipes, followed as they are written, draw what they say."""

import copy

import numpy as np
import pygame
import pytest

import pygame_outline
from pygame_outline import (
    Animation,
    Lighting,
    Outline,
    OutlinedSprite,
    PointLight,
    with_outline,
)
from tests.docs.snippets import ROOT, filled, follow, snippet_with
from tests.pictures import alpha, art, block, plain_sprite, raw, rows, smooth_disc, with_alpha


@pytest.mark.parametrize("opacity", [255, 128, 0])
def test_only_the_additive_glow_brightens_and_it_fades_with_the_hero(opacity):
    hero = OutlinedSprite(art=block(9), outline=Outline("black"))
    hero.art_rect.topleft, hero.art_opacity = (20, 20), opacity
    screen, plain = filled((50, 50), (40, 40, 40)), filled((50, 50), (40, 40, 40))
    follow("premul_alpha", hero=hero, screen=screen)
    plain.blit(hero.image, hero.rect)
    assert np.array_equal(raw(screen)[24, 19:30], raw(plain)[24, 19:30])
    glow = np.arange(8, 0, -1) / 9 * opacity  # cyan, which fades over 8 pixels
    expected = np.c_[0 * glow, glow, glow] + 40
    assert np.abs(raw(screen)[24, 30:38, :3] - expected.clip(0, 255)).max() <= 2


@pytest.mark.parametrize("is_lit", [False, True])
def test_a_game_of_dirty_rects_shows_what_a_full_redraw_would(monkeypatch, is_lit):
    screen, window = filled((60, 40), "olivedrab"), pygame.Surface((60, 40))
    walker, ink = plain_sprite(block(6), 5, 9), Outline("white", 2)
    night = Lighting("gray30", [PointLight((30, 20), 30)]) if is_lit else None

    def update(rects):
        window.blits((screen, rect, rect) for rect in rects)

    monkeypatch.setattr(pygame.display, "update", update)
    setting_up, loop = snippet_with("erased").split("# In your loop:")
    names = vars(pygame_outline) | {"pygame": pygame, "screen": screen, "ink": ink}
    names |= {"old_group": [walker], "night": night}
    exec(setting_up, names)
    if is_lit:  # as the sentence under the snippet says
        night.apply(names["background"])
        loop = loop.replace(", ink)", ", ink, lighting=night)")
    for _ in range(12):
        walker.rect.x += 3
        exec(loop, names)
        expected = filled(screen.size, "olivedrab")
        if is_lit:
            night.apply(expected)
        expected.blit(*with_outline(walker.image, walker.rect, ink, lighting=night))
        assert np.array_equal(raw(window), raw(expected))


@pytest.mark.parametrize("size", [(60, 36), (61, 37), (62, 38)])
@pytest.mark.parametrize("outline", [None, Outline("darkslateblue", 5)])
def test_the_zooming_camera_has_even_pixels_and_the_nearest_art_on_top(size, outline):
    hero = OutlinedSprite(art=block(4, color="red"), outline=outline)
    hero.art_rect.center = 500, 300
    in_front = OutlinedSprite(art=block(4, color="blue"), outline=None, art_position=(502, 302))
    screen = pygame.Surface(size)
    world = follow("class Camera", hero=in_front, coin=hero, screen=block(1))["world"]
    follow("canvas = ", hero=hero, world=world, screen=screen)
    expected = filled(screen.size, "darkslateblue")
    expected.fill("red", (24, 12, 12, 12))
    expected.fill("blue", (30, 18, 12, 12))
    assert np.array_equal(raw(screen), raw(expected))


@pytest.mark.parametrize(("zoom", "size"), [(1, (9, 5)), (3, (27, 15)), ((-2, 1), (18, 5))])
def test_art_of_another_size_in_a_list_resizes_art_rect_at_any_zoom(zoom, size):
    coin = OutlinedSprite(art=block(4), outline=None)
    coin.art_zoom, coin.art_rect.center = zoom, (50, 50)
    coin.art = [block(9, 5)]
    assert (coin.art_rect.size, coin.image.size, coin.art_rect.center) == (size, size, (50, 50))


def test_the_highlight_is_on_the_front_sprite_alone_and_is_bright_at_night(monkeypatch):
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: (15, 45))
    front, back = (OutlinedSprite(art=block(9), lighting=Lighting("black")) for _ in range(2))
    front.art_rect.y = 2
    world = follow("class Camera", hero=front, coin=back, screen=block(1))["world"]
    follow("pointed_at", world=world, zoom=3, view=pygame.Rect(0, -10, 9, 9))
    assert (raw(front.image) == 255).all(2).sum() == 36
    assert back.outline == Outline("black")


def test_a_plain_foe_flashes_and_then_burns_away():
    foe, screen = plain_sprite(block(20), 5, 5), pygame.Surface((30, 30), pygame.SRCALPHA)
    draw_foe = follow("def draw_foe", screen=screen, ink=Outline("black"))["draw_foe"]

    def shown(hurt, dying):
        foe.hurt, foe.dying = hurt, dying
        screen.fill(0)
        draw_foe(foe)
        return raw(screen)[5:25, 5:25, :3]

    assert (shown(0, 0) == (200, 100, 50)).all()
    assert (shown(1, 0) == 255).all()
    assert shown(0, 0.5).any(2).mean() == pytest.approx(0.5, abs=0.01)
    assert (shown(0, 0.5) == (255, 165, 0)).all(2).any()
    shown(-0.01, 1.01)
    assert not alpha(screen).any()


def test_the_shine_sweeps_by_the_clock(monkeypatch):
    hero = OutlinedSprite(art=block(32, color=(9, 9, 9)), outline=None)
    follow("def shine", hero=hero, group=pygame.sprite.Group(), screen=block(1))
    for ticks, columns in (100, [5, 6, 7]), (400, [20, 21, 22]), (1500, []):
        monkeypatch.setattr(pygame.time, "get_ticks", lambda ticks=ticks: ticks)
        assert np.flatnonzero(raw(hero.image)[0, :, 0] > 9).tolist() == columns


def test_art_rotation_draws_what_a_games_own_rotate_did():
    original = block(20, 8)
    original.fill("red", (0, 0, 4, 8))
    hero = follow("transform.rotate", image=original)["hero"]
    hero.outline, hero.art_rect.center = None, (30, 30)
    before = pygame.transform.rotate(original, 30)
    assert np.array_equal(raw(hero.image), raw(before))
    assert hero.rect.center == pytest.approx((30, 30), abs=1)


@pytest.mark.parametrize(
    "collide", [pygame.sprite.collide_circle, pygame.sprite.collide_circle_ratio(0.7)]
)
def test_a_ported_radius_is_worked_out_at_the_first_test_as_pygames_is(collide):
    old, new = plain_sprite(block(4)), follow("cached_property")["Rock"](art=block(4))
    new.outline = Outline("red", 5)
    for side in 20, 40:  # it grows after __init__, and again after the first test
        old.rect, new.art = pygame.FRect(0, 0, side, side), [block(side)]
        new.art_rect.topleft = 0, 0
        for x in range(10, 50):
            shot = plain_sprite(block(2), x, side / 2)
            assert collide(new, shot) == collide(old, shot)
    assert new.radius == pytest.approx(old.radius) == 10 * 2**0.5


def test_a_turned_sprites_art_rect_stays_upright_and_its_mask_does_not():
    sword = OutlinedSprite(art=block(40, 4), art_rotation=90)
    sword.art_rect.center, coin = (50, 50), plain_sprite(block(2), 49, 33)
    assert not pygame_outline.collide_art(sword, coin)
    assert pygame.sprite.collide_mask(sword, coin)


def test_a_class_gives_its_lighting_to_every_sprite_made_afterwards():
    hero_class = type("Hero", (OutlinedSprite,), {"art": block(1, color="white"), "outline": None})
    follow("Hero.lighting", Hero=hero_class, hero=hero_class(), coin=hero_class())
    hero = hero_class()
    hero.art_rect.x = 900
    assert hero.image.get_at((0, 0)) == (51, 51, 51, 255)


def test_an_outlined_group_draws_in_layers():
    near, far = (
        plain_sprite(block(4, color="red"), 2, 3),
        plain_sprite(block(4, color="blue"), 2, 2),
    )
    names = follow("class Layers", tree=near, screen=(screen := filled((9, 9), "white")))
    assert screen.get_at((3, 4))[:3] == (255, 0, 0)
    layers = names["Layers"](far, layer=3)
    layers.add(near, layer=1)
    layers.draw(screen)
    assert screen.get_at((3, 4))[:3] == (0, 0, 255)


def test_the_symptoms_have_the_causes_and_cures_that_are_given():
    sprite = OutlinedSprite(art=block(4), outline=None)
    sprite.zoom = 2
    assert sprite.image.size == (4, 4)

    keyed = filled((9, 9), "magenta")
    keyed.set_colorkey("magenta")
    keyed.set_at((4, 4), (254, 0, 255))
    assert np.count_nonzero(alpha(pygame_outline.outlined(keyed))) == 5

    dithered = with_alpha(np.indices((8, 8)).sum(0) % 2 * 255)
    assert alpha(pygame_outline.outlined(dithered))[2:-2, 2:-2].all()
    assert (
        alpha(pygame_outline.outlined(dithered, Outline(holes=False)))[2:-2, 2:-2].mean() == 127.5
    )

    sprite.art, sprite.art_zoom = smooth_disc(8, 3), 4
    levels = len(np.unique(alpha(sprite.art)))
    assert len(np.unique(alpha(sprite.image))) > levels
    sprite.art_smooth = False
    assert len(np.unique(alpha(sprite.image))) == levels

    with pytest.raises(AttributeError, match=r"^$"):
        pygame.sprite.LayeredDirty().add_internal(sprite)


@pytest.mark.parametrize("width", [7, 8])
def test_the_camera_holds_the_hero_and_a_lamp_on_their_chest_still(width):
    hero, lamp = OutlinedSprite(art=block(width)), PointLight((0, 0), 9)
    coin, screens, lamps = OutlinedSprite(outline=None), set(), set()
    for step in range(-30, 30):
        hero.art_position = 0.3 * step, 0.7 * step
        screen = filled((40, 30), "white")
        view = follow("class Camera", hero=hero, coin=coin, screen=screen)["view"]
        screens.add(raw(screen).tobytes())
        if min(hero.art_rect.topleft) > 0:
            follow("lamp.position = hero.art_to_world", hero=hero, lamp=lamp)
            lamps.add(tuple(lamp.position - view.topleft))
    assert (len(screens), len(lamps)) == (1, 1)
    assert screen.get_at((20, 15)) == (200, 100, 50)


@pytest.mark.parametrize("kind", ["plain", "outlined"])
def test_the_camera_follows_an_off_centre_figures_feet_and_sorts_by_them(kind):
    cell = block(80, color=0)
    cell.fill("red", (20, 32, 10, 20))
    hero = OutlinedSprite(art=cell, art_anchor=(25, 52), art_position=(100.5, 100))
    tree = plain_sprite(block(4, 9, "green"), 98, 92)  # its foot is a pixel below the hero's
    if kind == "outlined":
        tree = OutlinedSprite(art=tree.image, art_anchor="midbottom", art_position=(100, 101))
    for flip in False, True:
        hero.art_flip_x = flip
        screen = filled((40, 60), "white")
        assert follow("class Camera", hero=hero, coin=tree, screen=screen)["view"].center == (
            100,
            100,
        )
        assert [screen.get_at((20, y)) for y in (15, 25)] == [
            pygame.Color("red"),
            pygame.Color("green"),
        ]


def test_a_lamp_on_the_chest_of_a_hero_who_is_a_wall_lights_every_side():
    hero = OutlinedSprite(art=block(32), art_anchor="midbottom", art_position=(50.5, 66.5))
    lantern, screen = PointLight((0, 0), 90), block(100)
    night, group = Lighting("black", [lantern], walls=[hero]), pygame.sprite.Group()
    follow("chest = ", hero=hero, lantern=lantern, night=night, screen=screen, group=group)
    sides = [screen.get_at(point).g for point in [(50, 10), (10, 50), (90, 50), (50, 90)]]
    assert min(sides) > 70


def test_the_hero_walks_up_to_a_wall_and_stops_with_their_hit_box_against_it():
    hero = OutlinedSprite(art=block(32), art_anchor="midbottom", art_position=(340, 200))
    for _ in range(30):
        follow("walls = [pygame.Rect(360", hero=hero, dt=1 / 60)
    assert hero.art_position == (353, 200)


def downloaded_fighter(monkeypatch):
    monkeypatch.chdir(ROOT)
    return follow("class Fighter")


@pytest.mark.parametrize("outline", [None, Outline("gold", 9, softness=9)])
def test_the_health_bar_is_just_over_the_head_whatever_the_outline(monkeypatch, outline):
    fighter = downloaded_fighter(monkeypatch)["fighter"]
    fighter.outline = outline
    for _ in range(4):
        follow("health = 0.75", fighter=fighter, screen=(screen := block(400, color=0)))
        assert screen.get_bounding_rect() == (180, 206, 40, 6)  # the head is at 300 - 4 * 20
        assert (raw(screen) == (0, 255, 0, 255)).all(2).sum() == 30 * 6
        fighter.update(0.1)


@pytest.mark.parametrize(
    ("pose", "muzzle", "way"),
    [
        ("art_rotation=0", (315, 196), (1, 0)),
        ("art_rotation=90", (296, 185), (0, -1)),
        ("art_flip_x=True, art_zoom=2", (270, 192), (-1, 0)),
    ],
)
def test_a_bullet_leaves_the_muzzle_along_the_barrel(monkeypatch, pose, muzzle, way):
    monkeypatch.setattr(pygame.image, "load", lambda name: block(4))
    names = vars(pygame_outline) | {"pygame": pygame, "sheet": [block(32)], "dt": 0.1}
    exec(snippet_with("muzzle, back").replace("art_rotation=30", pose), names)
    assert names["bullet"].art_position == tuple(muzzle + 40 * pygame.Vector2(way))


def test_with_a_hit_box_the_highlight_is_steady_on_animated_art(monkeypatch):
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: (0, 0))
    for hitbox, expected in (None, [True, False] * 2), ((0, 0, 2, 1), [True] * 4):
        slime, lit_up = OutlinedSprite(art=[art("#."), art(".#")], art_hitbox=hitbox), []
        for _ in range(4):
            names = follow("pointed_at", world=[slime], zoom=1, view=pygame.Rect())
            lit_up.append(slime.outline == names["highlight"])
            slime.update(0.1)
        assert lit_up == expected


@pytest.mark.parametrize("flip", [False, True])
def test_with_an_anchor_for_each_animation_the_feet_and_the_body_stay_put(monkeypatch, flip):
    standing = block(32, color=0)
    standing.fill("red", (10, 12, 12, 20))
    cells = downloaded_fighter(monkeypatch)["cells"]
    ranger = follow("class Ranger", idle=Animation([standing]), cells=cells)["ranger"]
    ranger.art_flip_x, ranger.outline = flip, None
    for move in ["stand", "strike", "strike"] * 2:
        ranger.do(move)
        assert ranger.art_to_world(ranger.art_hitbox) == (394, 280, 12, 20)
        assert ranger.image.get_bounding_rect().bottom + ranger.rect.y == 300


def guard_scene(hero_y):
    parts = [block(15, 32, "red"), block(13, 14, "green"), block(6, 21, "blue")]
    hero = OutlinedSprite(art=block(60, 90, "white"), anchor="midbottom")
    hero.art_position, screen = (200, hero_y), filled((300, 300), "gray")
    return follow("class Guard", sheet=parts, hero=hero, screen=screen, dt=0.0)


def test_a_character_of_parts_is_drawn_in_depth_order():
    assert guard_scene(hero_y=149)["screen"].get_at((190, 130)) == pygame.Color("red")
    assert guard_scene(hero_y=151)["screen"].get_at((190, 130)) == pygame.Color("white")


def test_a_character_of_parts_has_one_outline_and_no_part_slides():
    guard, pictures = guard_scene(hero_y=0)["guard"], set()
    for step in range(-40, 40):
        guard.art_position = 0.37 * step, 30 + 0.61 * step
        guard.update(0.0)
        canvas = pygame.Surface((200, 200), pygame.SRCALPHA)
        guard.draw(canvas, offset=(100, 100))
        pictures.add(rows(canvas.subsurface(canvas.get_bounding_rect())))
    (picture,) = pictures
    assert [row[5] for row in picture.split()] == ["o", *"?" * 14, *"r" * 31, "o"]


@pytest.mark.parametrize(("pointer", "color"), [((320, 180), "gold"), ((340, 180), "black")])
def test_a_text_button_is_hit_between_its_letters(monkeypatch, pointer, color):
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: pointer)
    button = follow("button = ", words=art("#...# #...#"))["button"]
    assert button.outline_color == tuple(pygame.Color(color))


def knight_and_foe(monkeypatch, gap):
    fighters = downloaded_fighter(monkeypatch)
    names = follow("class Knight", Fighter=fighters["Fighter"], cells=fighters["cells"])
    foe = fighters["Fighter"](names["foes"], art_position=(gap, 0))
    foe.health = 3
    return names["Knight"](art_position=(0, 0)), foe


@pytest.mark.parametrize("dt", [0.01, 0.9])
@pytest.mark.parametrize("outline", [None, Outline("gold", 9, softness=9)])
def test_the_sword_hits_once_within_its_reach_however_slow_the_tick(monkeypatch, outline, dt):
    # The blade ends 26 pixels from the feet, and the foe's body starts 6 from theirs, at zoom 4.
    for gap, flip, health in (127, False, 2), (128, False, 3), (-127, True, 2), (-127, False, 3):
        knight, foe = knight_and_foe(monkeypatch, gap)
        knight.outline, knight.art_flip_x, standing = outline, flip, knight.art_animation
        knight.attack()
        for _ in range(100):
            knight.update(dt)
        assert (foe.health, knight.art_animation) == (health, standing)


def test_the_sword_hits_in_a_game_that_was_saved_in_mid_swing(monkeypatch):
    knight, foe = knight_and_foe(monkeypatch, 100)
    knight.attack()
    knight.update(0.1)
    loaded = copy.deepcopy(knight)  # which, like a loaded one, has frames of its own
    assert loaded.art_animation != knight.art_animation
    for _ in range(2):
        loaded.attack()
        loaded.update(0.5)
    assert foe.health == 1
