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
    SpriteSheet,
    collide_point,
    with_outline,
)
from tests.docs.snippets import filled, follow, snippet_with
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
    in_front = plain_sprite(block(4, color="blue"), 500, 300)
    screen = pygame.Surface(size)
    follow("canvas = ", hero=hero, group=[in_front, hero], screen=screen)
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
    follow(
        "pointed_at", group=pygame.sprite.Group(front, back), zoom=3, view=pygame.Rect(0, -10, 9, 9)
    )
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


def test_an_outlined_group_draws_in_layers_or_by_depth():
    near, far = (
        plain_sprite(block(4, color="red"), 2, 3),
        plain_sprite(block(4, color="blue"), 2, 2),
    )
    names = follow("class ByDepth", tree=near, hero=far, screen=(screen := filled((9, 9), "white")))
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


def test_the_hit_box_stays_steady_while_the_art_changes_size():
    walk = Animation([block(10, 30), block(40, 20)])
    runner = follow("class Runner", walk=walk)["Runner"]()
    for tick in range(1, 9):
        runner.update(0.05)
        assert runner.hit_box == (100 + 3 * tick, 100, 14, 28)
        assert runner.rect.midbottom == (107 + 3 * tick, 129)  # with one pixel of outline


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
    assert not collide_point(button, pointer)
    assert button.outline_color == tuple(pygame.Color(color))


def test_the_attack_hits_in_a_game_that_was_saved_in_mid_swing():
    sheet = SpriteSheet.grid(block(32, 8), 8)
    names = follow("def on_art_frame", sheet=sheet, idle=sheet.animation([0]))
    knight, foe = names["Knight"](), OutlinedSprite(names["foes"], art=block(8))
    foe.health = 3
    knight.attack()
    knight.update(0.1)
    loaded = copy.deepcopy(knight)  # which, like a loaded one, has frames of its own
    assert loaded.art_animation != knight.art_animation
    for _ in range(2):
        loaded.attack()
        loaded.update(0.5)
    assert foe.health == 1
