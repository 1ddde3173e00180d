"""After any history of changes, a picture equals one that is drawn anew from empty caches.

Each test plays first, with warm caches, and records what it showed and a copy of the state. Only
then is each state drawn cold, so that a cache key that leaves something out has time to do harm.
"""

import copy
import gc
import inspect
from functools import lru_cache

import numpy as np
import pygame
import pytest

from pygame_outline import (
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    XRay,
    light_cache,
    picture_cache,
    with_outline,
)
from tests.pictures import art, block, drawn, image_size_for, plain_sprite, raw
from tests.random_world import ASSIGNABLE, EFFECTS, EMISSIVE, OUTLINE_VALUES, World, state_of


def test_every_setting_of_an_outline_is_tried():
    assert set(OUTLINE_VALUES) == set(inspect.signature(Outline).parameters)


def test_every_setting_of_a_sprite_is_tried():
    assert set(World(0).values()) == ASSIGNABLE


def rebuilt(state):
    sprite = OutlinedSprite()
    for name, value in state.items():
        if name != "art_rect":
            setattr(sprite, name, value)
    sprite.art_rect = state["art_rect"]  # last, since a zoom moves it
    return sprite


def cold(records):
    kind = type(lru_cache(print))
    memos = [each for each in gc.get_objects() if type(each) is kind]
    ours = [each for each in memos if each.__module__.startswith("pygame_outline")]
    assert ours
    for step, (shown, state) in enumerate(records):
        for memo in ours:
            memo.cache_clear()
        picture_cache.clear()
        light_cache.clear()
        yield step, shown, state


def seen(image, place):
    return raw(image).tolist(), image.get_alpha(), tuple(place)


@pytest.mark.parametrize("seed", range(30))
def test_a_sprite(seed):
    world, records = World(seed), []
    sprite = world.sprite()
    for _ in range(120):
        for _ in range(world.pick(1, 1, 3)):
            world.change(sprite)
        rect = sprite.rect.copy() if world.pick(False, True) else None  # either may be read first
        image, assigned = sprite.image, sprite._art_state.collider.assigned
        shown = seen(image, rect or sprite.rect), raw(sprite.mask.to_surface()).tolist()
        assert image.size == image_size_for(sprite.rect)
        records.append((shown, (copy.deepcopy(state_of(sprite)), assigned)))
    for step, shown, (state, assigned) in cold(records):
        new = rebuilt(state)
        new.mask = assigned
        assert shown == (seen(new.image, new.rect), raw(new.mask.to_surface()).tolist()), step


@pytest.mark.parametrize("seed", range(8))
def test_with_outline(seed):
    world, records, screen = World(seed), [], pygame.Surface((60, 60))
    values = {
        "image": lambda: world.pick(*world.frames),
        "dest": lambda: (world.pick(18, 27.5), 20),
        "outline": world.some_outlines,
        "art": lambda: world.pick(True, True, False),
        "area": lambda: world.pick(None, None, (0, 0, 3, 3), (1, 0, 3, 3)),
        "lighting": lambda: world.pick(None, world.lighting),
        "footprint": lambda: world.pick(None, (0, 2, 3, 1)),
        "effects": lambda: world.pick(None, None, *EFFECTS, EFFECTS[::-2]),
        "tint": lambda: world.pick("white", "red", "gray50"),
        "flash": lambda: world.pick(None, "white", (255, 0, 0, 90)),
        "emissive": lambda: world.pick(*EMISSIVE),
    }
    assert set(values) == set(inspect.signature(with_outline).parameters)
    given = {name: value() for name, value in values.items()}
    for _ in range(150):
        name = world.pick(*values, "outline")
        given[name] = values[name]()
        world.pick(world.change_a_frame, world.change_the_light, lambda: None)()
        world.lighting.apply(screen)
        records.append((seen(*with_outline(**given)), copy.deepcopy(given)))
    for step, shown, given in cold(records):
        if given["lighting"]:
            given["lighting"].apply(screen)
        assert shown == seen(*with_outline(**given)), step


def keywords_of(kind):
    parameters = inspect.signature(kind).parameters.values()
    return {each.name for each in parameters if each.kind is each.KEYWORD_ONLY}


def described(sprite):
    if not isinstance(sprite, OutlinedSprite):
        return sprite.image, *sprite.rect[:2]
    mask = sprite._art_state.collider.assigned  # a trim keeps it, and pygame can't copy it deeply
    return [state_of(sprite), mask and mask.get_size()]


def made(description):
    if isinstance(description, tuple):
        return plain_sprite(*description)
    state, mask_size = description
    return rebuilt(state | {"mask": mask_size and pygame.Mask(mask_size, fill=True)})


@pytest.mark.parametrize("seed", range(12))
def test_a_group(seed):
    world, records = World(seed), []
    members = [world.sprite(), world.sprite(), plain_sprite(world.pick(*world.frames), 26, 22)]
    group = OutlinedGroup(*members)
    values = {
        "outline": world.some_outlines,
        "corners": lambda: world.pick(None, False, True),
        "merge": lambda: world.pick(False, True),
        "lighting": lambda: world.pick(None, world.lighting),
    }
    assert set(values) == keywords_of(OutlinedGroup) - {"layer", "default_layer"}
    for _ in range(100):
        world.change(world.pick(*members[:2]))
        if name := world.pick(*values, None, None, None):
            setattr(group, name, values[name]())
        state = [described(each) for each in members], vars(group._setting_values)
        records.append((drawn(group), copy.deepcopy(state)))
    for step, shown, (members, settings) in cold(records):
        assert np.array_equal(shown, drawn(OutlinedGroup(*map(made, members), **settings))), step


@pytest.mark.parametrize("seed", range(12))
def test_an_xray(seed):
    world, records = World(seed), []
    hero, foe, tree = world.sprite(), world.sprite(), plain_sprite(block(14, 30), 20, 5)
    plain = plain_sprite(world.pick(*world.frames), 24, 20)
    xray = XRay(target=hero, covers=[tree])
    values = {
        "target": lambda: world.pick(hero, hero, plain),
        "covers": lambda: world.pick([tree], [tree, foe], [foe]),
        "outline": world.some_outlines,
        "fill": lambda: world.pick(None, *OUTLINE_VALUES["color"]),
    }
    assert set(values) == keywords_of(XRay)
    for _ in range(100):
        world.change(world.pick(hero, hero, foe))
        tree.rect.x += world.pick(-1, 0, 0, 1)
        if name := world.pick(*values, None, None, None):
            setattr(xray, name, values[name]())
        sprites = [described(each) for each in (xray.target, *xray.covers)]
        state = sprites, {"outline": xray.outline, "fill": xray.fill}
        records.append((seen(xray.image, xray.rect), copy.deepcopy(state)))
    for step, shown, (sprites, settings) in cold(records):
        target, *covers = map(made, sprites)
        new = XRay(target=target, covers=covers, **settings)
        assert shown == seen(new.image, new.rect), step


@pytest.mark.parametrize("seed", range(4))
def test_a_sprite_whose_glow_is_a_mask(seed):
    world, records = World(seed), []
    frames, masks = [art("#g#. #.#r ###r"), art(".g#. r.#r ##.r")], [block(4, 3, 0), block(4, 3, 0)]
    sprite = OutlinedSprite(art=frames, lighting=world.lighting)
    for _ in range(80):
        name = world.pick("art_effects", "art_tint", "art_flash", "art_rotation", "outline")
        world.pick(
            lambda name=name: setattr(sprite, name, world.values()[name]()),
            lambda: setattr(sprite, "art_emissive", world.pick(*masks)),
            lambda: world.pick(*masks).fill((0, 0, 0, world.pick(0, 99, 255)), (1, 0, 2, 2)),
            lambda: world.pick(*masks).set_alpha(world.pick(99, 255)),
            lambda: sprite.update(0.1),
        )()
        records.append((seen(sprite.image, sprite.rect), copy.deepcopy(state_of(sprite))))
    for step, shown, state in cold(records):
        new = rebuilt(state)
        assert shown == seen(new.image, new.rect), step
