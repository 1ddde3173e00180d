import gc
import weakref
from collections import namedtuple
from dataclasses import dataclass, make_dataclass
from typing import NamedTuple

import numpy as np
import pygame
import pytest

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
    Recolor,
    XRay,
    is_smooth,
    picture_cache,
)
from pygame_outline.outlines import distance
from tests.lighting.scenes import flat
from tests.pictures import alpha, art, block, drawn, plain_sprite, rows, same, smooth_disc


def without_left_column(surface):
    surface.fill(0, (0, 0, 1, surface.height))
    return surface


def test_effects_run_in_order_and_the_ring_and_mask_follow():
    source = art("rrg")
    sprite = OutlinedSprite(art=source, outline=Outline("white"))
    sprite.art_effects = [Recolor({"red": "blue"}), without_left_column, Recolor({"blue": "black"})]
    assert rows(sprite.image) == "..ww. .wogw ..ww."
    assert (rows(source), sprite.art, sprite.mask.count()) == ("rrg", source, 2)
    sprite.art_effects = None
    assert rows(sprite.image) == ".www. wrrgw .www."


@pytest.mark.parametrize("source", [smooth_disc(24, 10.3), block(12)], ids=["smooth", "hard"])
@pytest.mark.parametrize(("zoom", "degrees"), [(1, 0), (1.3, 0), (2, 40), ((0.5, 1), 10)])
def test_an_effect_equals_art_that_was_changed_by_hand(source, zoom, degrees):
    night = Lighting("gray30", [PointLight((20, 20), 40)])
    effects = Adjust(hue=120), Dissolve(0.3, edge="red")
    by_hand = effects[1](effects[0](source))
    assert is_smooth(by_hand) == is_smooth(source)
    pictures = []
    for frame, its_effects in [(source, effects), (by_hand, None)]:
        sprite = OutlinedSprite(art=frame, outline=Outline("white", 2), lighting=night)
        sprite.art_effects, sprite.art_zoom, sprite.art_rotation = its_effects, zoom, degrees
        sprite.art_rect.center = 30, 30
        xray = XRay(target=sprite, covers=[plain_sprite(block(30))], fill="blue")
        shown = [sprite, xray, OutlinedGroup(sprite), OutlinedGroup(sprite, lighting=night)]
        pictures.append([drawn(each) for each in shown])
    assert np.array_equal(*pictures)


@pytest.mark.parametrize("kind", ["frozen dataclass", "named tuple"])
def test_an_effect_that_is_a_value_runs_once_a_frame_and_is_given_a_copy_with_alpha(kind):
    given = []

    def note(self, surface):
        given.append(surface)
        return surface

    if kind == "named tuple":
        spy = type("Spy", (namedtuple("Spy", "level"),), {"__call__": note})(1)
    else:
        spy = make_dataclass("Spy", ["level"], namespace={"__call__": note}, frozen=True)(1)

    frames = [pygame.Surface((2, 2), 0, 8), block(2)]
    for sprite in [OutlinedSprite(art=frames) for _ in range(3)]:
        sprite.art_effects = spy
        for tick in range(9):
            sprite.art_rotation, sprite.outline_thickness = 10 * tick, tick
            sprite.update(0.1)
            before = sprite.image.copy()
    assert [bool(each.get_flags() & pygame.SRCALPHA) for each in given] == [True, True]
    for each in given:
        each.fill("blue")
    sprite.outline_color = "black"
    sprite.art_opacity = 254
    assert same(sprite.image, before)


@pytest.mark.parametrize("zoom", [1, 1.5])
def test_an_effect_that_keeps_alpha_does_not_measure_again(zoom, monkeypatch):
    measured, real = [], distance.from_crossings
    monkeypatch.setattr(distance, "from_crossings", lambda *a: measured.append(a) or real(*a))
    sprite = OutlinedSprite(art=smooth_disc(30, 11.3))
    sprite.art_zoom, colors = zoom, set()
    for hue in range(0, 360, 60):
        sprite.art_effects = Adjust(hue=hue)
        colors.add(tuple(sprite.image.get_at((16, 16))))
    assert (len(colors), len(measured)) == (6, 1)


def test_smoothness_is_decided_before_effects():
    def blurred(surface):
        return pygame.transform.gaussian_blur(surface, 2)

    source = block(20, color=(200, 100, 50, 0))
    pygame.draw.circle(source, (200, 100, 50), (10, 10), 6)
    assert is_smooth(blurred(source))
    sprite = OutlinedSprite(art=source, outline=None)
    sprite.art_effects, sprite.art_zoom = blurred, 3
    assert same(sprite.image, pygame.transform.scale_by(blurred(source), 3))


def test_smoothness_is_decided_once_for_an_animation():
    square, disc = block(20), smooth_disc(20, 8.3)
    for frames, expected in [([square, disc, disc], True), ([block(20)], False)]:
        sprite = OutlinedSprite(art=Animation(frames), outline=None)
        sprite.art_rotation = 30
        assert (len(np.unique(alpha(sprite.image))) > 2) == expected


def test_set_alpha_on_the_result_fades_the_art():
    def faded(surface):
        surface.set_alpha(51)
        return surface

    sprite = OutlinedSprite(art=block(1), outline=None)
    sprite.art_effects = faded
    assert sprite.image.get_at((0, 0)).a == 51


def test_effects_of_two_classes_are_never_taken_for_each_other():
    class Red(NamedTuple):
        level: int

        def __call__(self, surface):
            return block(1, color=(self.level, 0, 0))

    class Blue(Red):
        def __call__(self, surface):
            return block(1, color=(0, 0, self.level))

    sprite = OutlinedSprite(art=block(1), outline=None)
    for effect, expected in [(Red(255), "r"), (Blue(255), "b")]:
        sprite.art_effects = effect
        assert rows(sprite.image) == expected


def divides_by_zero(surface):
    return 1 / 0


@pytest.mark.parametrize(
    ("effect", "error", "message"),
    [
        (divides_by_zero, ZeroDivisionError, "divides_by_zero.*art_effects"),
        (lambda surface: None, TypeError, "art_effects.*must return a Surface, not None"),
        (pygame.transform.scale2x, ValueError, "art_effects.*scale2x.*1x1.*2x2"),
    ],
)
def test_a_faulty_effect_is_named_and_leaves_the_sprite_usable(effect, error, message):
    sprite = OutlinedSprite(art=block(1))
    assert sprite.image
    sprite.art_effects = effect
    for _ in range(2):
        with pytest.raises(error, match=message):
            _ = sprite.image
    assert sprite.rect == (-1, -1, 3, 3)
    sprite.art_effects = None
    assert rows(sprite.image) == ".o. o#o .o."


class Sinking(OutlinedSprite):
    depth = 0

    def sink(self, surface):
        surface.fill(0, (0, surface.height - self.depth, surface.width, self.depth))
        return surface


@pytest.mark.parametrize(
    "around", [([], []), ([Recolor({"red": "blue"})], [Recolor({"blue": "red"})])]
)
def test_a_games_own_effect_is_live_wherever_the_sprite_shows(around):
    sprite = Sinking(art=art("r r r"), outline=None)
    sprite.art_effects = [*around[0], sprite.sink, *around[1]]
    xray = XRay(target=sprite, covers=[plain_sprite(block(9), -3, -3)], outline=None, fill="red")
    lighting = Lighting("black", [flat((-9, 2))], walls=[sprite])
    for sprite.depth, expected in (0, "r r r"), (2, "r . ."), (1, "r r ."), (0, "r r r"):
        assert rows(sprite.image) == rows(xray.image) == expected
        assert sprite.mask.count() == expected.count("r")
        assert (lighting.light_at((2, 2))[0] == 0) == (expected[-1] == "r")
        for group in OutlinedGroup(sprite), OutlinedGroup(sprite, lighting=Lighting("white")):
            assert (drawn(group)[..., 0] == 255).sum() == expected.count("r")


def test_what_follows_a_live_effect_is_cached_by_its_pixels():
    sprites = [Sinking(art=block(4)) for _ in range(3)]
    for sprite in sprites:
        sprite.art_effects = sprite.sink
        assert sprite.image is sprite.image
        for sprite.depth in 1, 2, 1, 0:
            assert sprite.image
    assert picture_cache.misses == 3


def test_no_cache_keeps_a_live_effects_sprite_alive():
    sprite = Sinking(group := OutlinedGroup(merge=True), art=block(4))
    sprite.art_effects, sprite.art_rotation = [Adjust(hue=9), sprite.sink, Adjust(hue=9)], 30
    sprite.lighting = Lighting("gray50", [flat((-9, 2))], walls=[sprite])
    sprite.art_normals = NormalMap.bevel(sprite.art)
    sprite.prepare()
    assert sprite.mask.count() and drawn(group).any()
    sprite.kill()
    gone = weakref.ref(sprite)
    del sprite
    gc.collect()
    assert gone() is None


@pytest.mark.parametrize("frozen", [False, True])
def test_an_effect_that_holds_a_list_is_live_and_equal_ones_are_not_mixed_up(frozen):
    @dataclass(frozen=frozen)
    class Fill:
        colors: list

        def __call__(self, surface):
            return block(1, color=self.colors[0])

    sprite = OutlinedSprite(art=block(1), outline=None)
    for effect in Fill(["red"]), Fill(["red"]):
        sprite.art_effects = effect
        assert rows(sprite.image) == "r"
    effect.colors[0] = "blue"
    assert rows(sprite.image) == "b"


@pytest.mark.parametrize(
    ("value", "message"),
    [("grey", "an effect"), ([Adjust(), 3], "not 3")],
)
def test_what_is_no_effect_is_refused(value, message):
    sprite = OutlinedSprite()
    with pytest.raises(TypeError, match=f"art_effects.*{message}"):
        sprite.art_effects = value
    assert sprite.art_effects is None


def test_a_none_in_a_list_of_effects_or_outlines_is_skipped():
    sprite = OutlinedSprite(art=art("r"))
    sprite.art_effects = [None, Recolor({"red": "blue"}), None]
    sprite.outline = [None, Outline("white")]
    assert (rows(sprite.image), sprite.outline_color) == (".w. wbw .w.", (255, 255, 255, 255))
    sprite.art_effects = sprite.outline = [None]
    assert rows(sprite.image) == "r"
