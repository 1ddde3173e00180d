"""What a subclass can rely on: its corners hold, and an outline changes nothing else."""

import copy
import random

import numpy as np
import pygame
import pytest

from pygame_outline import (
    Colorize,
    Dissolve,
    Gradient,
    Lighting,
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    PointLight,
    Recolor,
    SpriteSheet,
    XRay,
    collide_point,
    with_outline,
)
from tests.lighting.scenes import flat, light_map
from tests.pictures import alpha, block, drawn, plain_sprite, random_art, raw, smooth_disc


def outline_pixels(sprite):
    return np.count_nonzero(alpha(sprite.image)) - 16


class Square(OutlinedSprite):
    art = block(4)
    corners = True


def assigned():
    sprite = OutlinedSprite(art=block(4))
    sprite.corners = True
    return sprite


@pytest.mark.parametrize(
    "make",
    [
        assigned,
        Square,
        lambda: Square(outline=Outline("red")),
        lambda: OutlinedSprite(art=block(4), corners=True),
        lambda: copy.copy(assigned()),
        lambda: copy.deepcopy(assigned()),
    ],
)
def test_corners_hold_for_every_later_outline(make):
    sprite = make()
    assert outline_pixels(sprite) == 20
    sprite.outline = None
    assert (outline_pixels(sprite), sprite.corners, sprite.outline) == (0, True, None)
    sprite.outline = Outline("white")
    assert (outline_pixels(sprite), sprite.outline) == (20, Outline("white"))
    sprite.outline = [Outline("white"), Outline("red", 2)]
    assert outline_pixels(sprite) == 48


def test_false_overrules_an_outline_and_none_gives_its_choice_back():
    sprite = Square(outline=[Outline(corners=True), Outline("red", 0)], corners=False)
    sprite.outline_color = "white"
    assert (outline_pixels(sprite), sprite.corners) == (16, False)
    sprite.corners = None
    assert (outline_pixels(sprite), sprite.corners) == (20, True)
    assert sprite.outline == (Outline("white", corners=True), Outline("red", 0))
    sprite.outline = Outline()
    assert sprite.corners is False


def test_a_refused_outline_or_corners_changes_nothing():
    sprite = Square()
    sprite.art_zoom = 2
    with pytest.raises(ValueError, match="limit"):
        sprite.outline = Outline("red", 1000)
    with pytest.raises(TypeError, match="corners must be True or False"):
        sprite.corners = "yes"
    sprite.corners = None
    assert sprite.outline == Outline()


def test_the_constructor_takes_lit():
    night = Lighting("black")
    lit, unlit = (Square(lighting=night, lit=each).image.get_at((2, 2)) for each in (True, False))
    assert (lit, unlit) == ((0, 0, 0, 255), (200, 100, 50, 255))


OUTLINES = [
    *(Outline("black", thickness) for thickness in (1, 2, 3, 4, 9)),
    Outline("black", 3, corners=True),
    Outline("black", 5, softness=5),
    Outline("black", 2, units="screen"),
    Outline("black", 2, shape="shader"),
    Outline("black", 2, edges="top"),
    [Outline("black", 2), Outline("black", 0, offset=(3, 2))],
]


def posed(source, rng):
    sprite = OutlinedSprite(
        art=source, outline=None, anchor=rng.choice([None, "midbottom", (1, 2)])
    )
    sprite.art_rotation = rng.choice([0, 90, 1, 30, 45, rng.uniform(0, 360), rng.uniform(0, 360)])
    sprite.art_zoom = rng.choice([1, 1, 2, 1.5, (2, 1), (1.3, 0.7), -1])
    sprite.art_rect.center = 60 + rng.random(), 60 + rng.random()
    return sprite


def body_in_the_world(sprite):
    world = pygame.Mask((120, 120))
    world.draw(sprite.mask, sprite.rect.topleft)
    return raw(world.to_surface())[..., 0] > 0


@pytest.mark.parametrize("seed", range(120))
def test_no_outline_moves_a_pixel_of_pixel_art(seed):
    source = (
        random_art(np.random.default_rng(seed), most=18) if seed % 4 else block(17, 6 + seed % 3)
    )
    sprite = posed(source, random.Random(seed))
    bare = drawn(sprite, (120, 120), "black")  # on which a black outline can't be seen
    for outline in OUTLINES:
        sprite.outline = outline
        assert np.array_equal(drawn(sprite, (120, 120), "black"), bare), outline
        assert sprite.image.size == sprite.rect.size


@pytest.mark.parametrize("angle", range(1, 360, 7))
def test_a_turned_outline_is_whole_and_as_thick_as_it_was(angle):
    sprite = OutlinedSprite(art=block(20, 8), outline=Outline("white", 3, corners=True))
    sprite.art_rotation = angle
    picture = raw(sprite.image)
    is_art, is_clear = picture[..., 1] == 100, np.pad(picture[..., 3] == 0, 1, constant_values=True)
    beside_clear = (
        is_clear[:-2, 1:-1] | is_clear[2:, 1:-1] | is_clear[1:-1, :-2] | is_clear[1:-1, 2:]
    )
    assert not (is_art & beside_clear).any()
    assert np.count_nonzero(picture[..., 3]) == pytest.approx(26 * 14, rel=0.04)


@pytest.mark.parametrize("seed", range(60))
def test_no_outline_changes_the_mask_or_what_can_be_picked(seed):
    rng = random.Random(seed)
    source = smooth_disc(18, 7.3) if seed % 2 else random_art(np.random.default_rng(seed))
    sprite = posed(source, rng)
    if seed % 5 == 0:
        sprite.mask = pygame.Mask((3, 2), fill=True)
    points = [(x, y) for x in range(50, 70, 2) for y in range(50, 70, 2)]
    body, picked = body_in_the_world(sprite), [collide_point(sprite, at) for at in points]
    if seed % 5:
        assert picked == [body[y, x] for x, y in points]
    for outline in [*OUTLINES, Outline("red", 2, side="inside")]:
        sprite.outline = outline
        assert np.array_equal(body_in_the_world(sprite), body), outline
        assert [collide_point(sprite, at) for at in points] == picked, outline


TAKE_A_COLOR = [
    lambda color: Outline(color),
    lambda color: Gradient("red", color),
    lambda color: Colorize(color),
    lambda color: Recolor({"red": color}),
    lambda color: Dissolve(0.5, edge=color),
    lambda color: Lighting(color),
    lambda color: PointLight((0, 0), 9, color),
    lambda color: XRay(target=Square(), covers=[], fill=color),
    lambda color: SpriteSheet.grid(block(4), (4, 4), colorkey=color),
    lambda color: with_outline(block(4), (0, 0), flash=color),
    *(
        lambda color, name=name: setattr(Square(), name, color)
        for name in ("art_flash", "art_tint", "art_emissive", "outline_color")
    ),
]


@pytest.mark.parametrize("take", TAKE_A_COLOR)
def test_a_colour_that_pygame_reads_as_nearly_clear_is_refused(take):
    for color in (True, 1, 2, 255, np.uint8(9)):
        with pytest.raises((TypeError, ValueError), match=f"must be a colour, not .*{color}"):
            take(color)
    take(0xFF0000FF)


def test_the_error_says_what_was_probably_meant():
    with pytest.raises(ValueError, match=r"For a thickness, write Outline\('black', 2\)"):
        Outline(2)
    with pytest.raises(TypeError, match=r"art_flash .* give one such as 'white'"):
        Square().art_flash = True
    with pytest.raises(ValueError, match=r"write \(60, 60, 60\)"):
        Lighting(60)


@pytest.mark.parametrize("footprint", [None, (0, 50, 4, 10)])
@pytest.mark.parametrize("is_plain", [False, True])
def test_a_wall_may_hide_its_methods_with_attributes_and_still_be_killed(is_plain, footprint):
    door = plain_sprite(block(4, 60)) if is_plain else OutlinedSprite(art=block(4, 60))
    door.rect.topleft, door.art_footprint = (30, 0), footprint
    group = OutlinedGroup(door)
    door.alive, door.groups = True, [group]
    lighting = Lighting("black", [flat((5, 55))], walls=[door])
    assert light_map(lighting)[55, 45] == 0
    door.kill()
    assert light_map(lighting).min() == 255


def test_so_may_an_xrays_target_and_covers():
    hero, tree = Square(), plain_sprite(block(9))
    pygame.sprite.Group(hero, tree)
    for sprite in hero, tree:
        sprite.alive = sprite.groups = sprite.play = False
    hero.art = [block(4), block(4)]
    xray = XRay(target=hero, covers=[tree])
    assert np.count_nonzero(alpha(xray.image)) == 8  # its right and bottom sides
    tree.kill()
    assert not alpha(xray.image).any()


@pytest.mark.parametrize("corners", [None, False, True])
@pytest.mark.parametrize("usual", [Outline("red"), [Outline(corners=True), Outline("red", 2)]])
def test_an_outline_reads_back_as_it_was_given(usual, corners):
    sprite, other = Square(outline=usual, corners=corners), Outline("white")
    for expected in other, usual, other, usual:
        sprite.outline = other if sprite.outline == usual else usual
        assert (sprite.outline == expected, expected != sprite.outline) == (True, False)


def test_saving_and_restoring_an_outline_bakes_no_corners_in():
    sprite = Square()
    saved, sprite.outline = sprite.outline, None
    sprite.outline, sprite.corners = saved, None
    assert outline_pixels(sprite) == 16


def test_an_xray_keeps_its_own_outline_whatever_its_targets_corners():
    xray = XRay(target=Square(), covers=[plain_sprite(block(20), -8, -8)])
    assert np.count_nonzero(alpha(xray.image)) == 16
