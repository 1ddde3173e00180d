"""Trimming cuts `image` and `rect` down, and changes nothing else."""

import copy
import pickle

import numpy as np
import pygame
import pytest
from pygame import Rect
from pygame._sdl2 import video

from pygame_outline import (
    Adjust,
    Animation,
    Dissolve,
    Lighting,
    NormalMap,
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    PointLight,
    SunLight,
    XRay,
    collide_point,
    outlined,
    picture_cache,
    with_outline,
)
from pygame_outline.rendering import picture
from tests.pickles.saved_game import dumps
from tests.pictures import (
    art,
    block,
    drawn,
    image_size_for,
    plain_sprite,
    random_art,
    raw,
    rows,
    smooth_disc,
)
from tests.random_world import OUTLINE_VALUES, World

SCREEN = 150, 150


def in_a_cell(figure, size, place):
    cell = pygame.Surface(size, pygame.SRCALPHA)
    cell.blit(figure, place, None, pygame.BLEND_RGBA_ADD)
    return cell


def sparse_world(seed):
    """A `World` whose frames have wide margins. One of them is empty."""
    world, rng = World(seed), np.random.default_rng(seed)
    size = rng.integers(30, 46, 2).tolist()
    pixel_art = [random_art(rng), random_art(rng), art("."), art("#"), art("r#g r.g")]
    soft_art = [smooth_disc(14, 5.3), smooth_disc(9, 4.1), random_art(rng, soft=True)]
    world.frames = [
        in_a_cell(figure, size, rng.integers(-2, 30, 2).tolist()) for figure in pixel_art + soft_art
    ]
    world.animations = [Animation(world.frames[:5]), Animation(world.frames[5:7])]
    world.normals = NormalMap.bevel(world.frames)
    return world


def twins(world):
    """Two sprites, of which only the second is trimmed."""
    first = world.pick(*world.frames, *world.animations)
    return [
        OutlinedSprite(art=first, art_position=(60, 60), art_trim=trim) for trim in (False, True)
    ]


def change_alike(world, sprites):
    far_mask = pygame.Mask((50, 9))
    far_mask.draw(pygame.Mask((47, 2), fill=True), (2, 1))
    values = world.values() | {
        "art_zoom": lambda: world.pick(1, 1, 2, 3, 0.3, 0.6, 1.1, 1.7, -2, (0.3, 1), (3, 0.8), 0),
        "art_position": lambda: world.pick((60, 60), (40.5, 70.25), (3.5, -1.5)),
        "art_footprint": lambda: world.pick(None, (9, 20, 8, 4), (-9, 25, 70, 6)),
        "mask": lambda: world.pick(None, None, far_mask),
    }
    del values["art_trim"], values["rect"]  # assigning `rect` centres what shows
    for name in [world.pick(*values), world.pick(*values), world.pick("outline", "art_zoom")]:
        value = values[name]()
        for sprite in sprites:
            setattr(sprite, name, value.copy() if name == "art_rect" else value)
    for sprite in sprites:
        sprite.update(0.06)


def mask_in_the_world(sprite):
    world = pygame.Mask((400, 400))
    world.draw(sprite.mask, Rect(sprite.rect).move(150, 150).topleft)
    return raw(world.to_surface()).tobytes()


@pytest.mark.parametrize("seed", range(40))
def test_the_screen_and_the_mask_are_the_same(seed):
    world = sparse_world(seed)
    whole, trimmed = twins(world)
    for step in range(40):
        change_alike(world, [whole, trimmed])
        world.pick(world.change_a_frame, world.change_the_light, lambda: None)()
        assert trimmed.image.size == image_size_for(trimmed.rect)
        assert np.array_equal(drawn(whole, SCREEN), drawn(trimmed, SCREEN)), step
        assert (trimmed.art_rect, trimmed.art_position) == (whole.art_rect, whole.art_position)
        if step % 4 == 0:
            assert mask_in_the_world(whole) == mask_in_the_world(trimmed), step
            points = [(world.rng.randrange(30, 90), world.rng.randrange(30, 90)) for _ in range(30)]
            assert all(collide_point(whole, at) == collide_point(trimmed, at) for at in points)


@pytest.mark.parametrize("seed", range(20))
def test_shadows_xrays_and_groups_are_the_same(seed):
    world = sparse_world(seed)
    heroes, foes, scenes = twins(world), twins(world), []
    lights = [PointLight((25, 35), 110), SunLight(300, intensity=0.3)]
    for hero, foe in zip(heroes, foes, strict=True):
        group, tree = OutlinedGroup(hero, foe), plain_sprite(block(20, 60), 45, 30)
        night = Lighting("gray20", lights, walls=[hero, foe])
        scenes.append((night, group, XRay(target=hero, covers=[foe, tree])))
    for step in range(20):
        change_alike(world, world.pick(heroes, foes))
        settings = world.some_outlines(), world.pick(False, True)
        fill, is_lit = world.pick(None, *OUTLINE_VALUES["color"]), world.pick(False, True)
        screens = []
        for night, group, xray in scenes:
            group.outline, group.merge = settings
            group.lighting, xray.fill, xray.outline = night if is_lit else None, fill, group.outline
            screen = block(*SCREEN, "white")
            night.apply(screen)
            group.draw(screen)
            screen.blit(xray.image, xray.rect)
            screens.append(raw(screen))
        assert np.array_equal(*screens), step


@pytest.mark.parametrize("seed", range(15))
def test_with_outline_and_a_group_draw_what_outlined_does(seed):
    world = sparse_world(seed)
    for _ in range(25):
        frame, outline = world.pick(*world.frames), world.some_outlines() or Outline()
        whole = outlined(frame, outline)
        expected = drawn(plain_sprite(whole, *whole.get_rect(center=(40, 40)).topleft), SCREEN)
        corner = frame.get_rect(center=(40, 40)).topleft
        image, place = with_outline(frame, corner, outline)
        assert np.array_equal(drawn(plain_sprite(image, *place), SCREEN), expected)
        assert image.width <= max(frame.get_bounding_rect().w + whole.width - frame.width, 1)
        for merge in False, True:
            group = OutlinedGroup(plain_sprite(frame, *corner), outline=outline, merge=merge)
            assert np.array_equal(drawn(group, SCREEN), expected)


@pytest.mark.parametrize("seed", range(10))
def test_with_outline_styles_and_lights_as_an_untrimmed_sprite_does(seed):
    world = sparse_world(seed)
    world.lighting.apply(pygame.Surface(SCREEN))
    names = "effects", "tint", "flash", "emissive", "footprint"
    for _ in range(25):
        frame, outline = world.pick(*world.frames), world.some_outlines()
        style = {name: world.values()[f"art_{name}"]() for name in names}
        shared = {"outline": outline, "lighting": world.pick(None, world.lighting)}
        settings = {f"art_{name}": value for name, value in style.items()}
        sprite = OutlinedSprite(art=frame, art_rect=(9, 9, 1, 1), **shared, **settings)
        image, place = with_outline(frame, (9, 9), **shared, **style)
        assert np.array_equal(drawn(plain_sprite(image, *place), SCREEN), drawn(sprite, SCREEN))


@pytest.mark.parametrize("zoom", [(1, 17), (4.3, 4.3), (20, 20), (9, 1)])
@pytest.mark.parametrize("degrees", [0, 33])
def test_nothing_is_cut_off_at_a_large_or_uneven_zoom(zoom, degrees):
    frame = in_a_cell(block(3, 2), (26, 22), (12, 9))
    for smooth in False, True:
        whole, trimmed = (
            OutlinedSprite(
                art=frame, art_zoom=zoom, art_rotation=degrees, art_smooth=smooth, art_trim=trim
            )
            for trim in (False, True)
        )
        assert trimmed.rect.contains(whole.image.get_bounding_rect().move(whole.rect.topleft))
        assert trimmed.rect.w * trimmed.rect.h < whole.rect.w * whole.rect.h / 2


def fighter(**settings):
    cell = in_a_cell(block(20, 40), (162, 162), (61, 61))
    settings = {"art": cell, "art_zoom": 4, "art_anchor": (81, 101)} | settings
    return OutlinedSprite(art_position=(200, 600), art_trim=True, **settings)


@pytest.mark.parametrize("color", ["black", *OUTLINE_VALUES["color"]])
def test_rect_is_exactly_the_visible_box_and_the_outline(color):
    sprite = fighter(outline=Outline(color), art_effects=Dissolve(0.5))
    assert (sprite.rect, sprite.art_rect.size) == ((116, 436, 88, 168), (648, 648))
    sprite.art_flip_x = True
    assert sprite.rect == (196, 436, 88, 168)
    sprite.art_trim = False
    assert sprite.rect.size == (656, 656)


def test_a_long_row_at_a_large_zoom_loses_no_column():
    frame = in_a_cell(block(2, 1), (700, 2), (690, 0))
    sprite = OutlinedSprite(art=frame, art_zoom=20, outline=None, art_trim=True)
    expected = pygame.transform.scale_by(frame, 20).get_bounding_rect()
    assert sprite.rect == expected.move(sprite.art_rect.topleft)


def test_drawing_on_the_margin_shows_in_rect_and_image():
    sprite = OutlinedSprite(art=art("..... ...#. ....."), art_trim=True)
    assert (rows(sprite.image), sprite.rect) == (".o. o#o .o.", (2, 0, 3, 3))
    sprite.art.set_at((1, 1), "red")
    assert (sprite.rect, rows(sprite.image)) == ((0, 0, 5, 3), ".o.o. oro#o .o.o.")


def test_an_empty_frame_has_an_empty_rect_and_touches_nothing():
    sprite = fighter(art=block(162, color=0), lighting=Lighting("gray"))
    assert (sprite.rect.size, rows(sprite.image), sprite.mask.count()) == ((0, 0), ".", 0)


def test_a_picture_with_no_pixels_is_handed_out_as_one_clear_pixel_that_can_be_a_texture():
    empty, tree = block(9, color=0), plain_sprite(block(99), -50, -50)
    trimmed = OutlinedSprite(art=empty, art_trim=True)
    images = [
        trimmed.image,
        OutlinedSprite(art=block(9), art_zoom=0, outline=None).image,
        OutlinedSprite(outline=None).image,
        with_outline(empty, (0, 0))[0],
        with_outline(block(9), (0, 0), None, area=(20, 20, 4, 4))[0],
        XRay(target=trimmed, covers=[tree]).image,
    ]
    assert [rows(image) for image in images] == ["."] * 6
    pygame.display.init()
    window = pygame.Window(hidden=True)
    renderer = video.Renderer(window)
    assert [video.Texture.from_surface(renderer, image).width for image in images] == [1] * 6
    del renderer
    window.destroy()
    for merge in False, True:  # a group blits nothing, so not even a multiplying blit shows it
        group = OutlinedGroup(trimmed, plain_sprite(empty), merge=merge)
        assert (drawn(group, special_flags=pygame.BLEND_RGB_MULT) == (10, 120, 130)).all()


def test_an_effect_of_the_games_own_may_draw_on_the_margin():
    class Marked(Adjust):
        def __call__(self, surface):
            surface.set_at((0, 0), "red")
            return surface

    for effect in Marked(hue=1), lambda surface: Marked()(surface):
        sprite = OutlinedSprite(art=art("..#"), outline=None, art_trim=True, art_effects=effect)
        image, _ = with_outline(sprite.art, (0, 0), None, effects=[effect])
        assert rows(sprite.image) == rows(image) == "r.#"


def test_moving_or_assigning_rect_moves_the_art_by_as_much():
    sprite = fighter()
    sprite.rect.x += 5
    sprite.rect = sprite.rect.move(0, 7)
    assert sprite.art_position == (205, 607)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda sprite: pickle.loads(dumps(sprite))]
)
def test_a_copy_is_trimmed_too(duplicate):
    sprite = fighter()
    twin = duplicate(sprite)
    assert (twin.art_trim, twin.rect, twin.art_position) == (True, sprite.rect, (200, 600))
    assert rows(twin.image) == rows(sprite.image)


def test_the_cache_keeps_no_picture_of_the_whole_cell():
    sprite = fighter(art_flash="white")
    sprite.prepare()
    misses = picture_cache.misses
    enlarged = pygame.transform.scale_by(sprite.art, 4)
    assert sprite.image.size == (88, 168)
    assert picture_cache.misses == misses
    with_outline(enlarged, (0, 0))
    for merge in False, True:
        OutlinedGroup(plain_sprite(enlarged), merge=merge).draw(pygame.Surface((700, 700)))
    assert picture_cache.bytes < 4 * 648 * 648 / 2


def test_equal_pixels_are_searched_for_their_box_once(monkeypatch):
    frame = art("... .#.")
    with_outline(frame, (0, 0))
    monkeypatch.delattr(picture, "box_round")
    assert with_outline(frame.copy(), (0, 0))[1] == (0, 0)


@pytest.mark.parametrize(("place", "angle"), [((37, 24), 212), ((11, 10), 326)])
def test_tiny_turned_art_loses_no_pixel_to_rounding(place, angle):
    cell = in_a_cell(block(40), (100, 100), place)
    whole, trimmed = (
        OutlinedSprite(art=cell, art_zoom=0.05, art_rotation=angle, art_trim=trim)
        for trim in (False, True)
    )
    whole.art_position = trimmed.art_position = 30, 30
    assert np.array_equal(drawn(whole), drawn(trimmed))


def test_frames_that_are_trimmed_alike_share_one_job():
    sprite = OutlinedSprite(art=[art("r#."), art("#g."), art(".#g")], art_trim=True, outline=None)
    jobs, shown = [], []
    for _ in range(3):
        shown.append((rows(sprite.image), sprite.rect.x))
        jobs.append(sprite._art_state.job)
        sprite.update(0.1)
    assert (shown, jobs[0] is jobs[1]) == ([("r#", 0), ("#g", 0), ("#g", 1)], True)
