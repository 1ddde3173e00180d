"""`art_position` is where the anchor is in the world."""

import copy

import pytest
from pygame import FRect, Rect, Vector2

from pygame_outline import Animation, OutlinedSprite
from tests.pictures import block, drawn

CELL = block(162, color=0)
CELL.fill("red", (71, 61, 20, 40))  # a figure whose feet are at (81, 101)


class Fighter(OutlinedSprite):
    art = CELL
    art_zoom = 4
    art_anchor = 81, 101
    outline = None


class Placed(Fighter):
    art_position = Vector2(200, 600)


def feet_of(sprite):
    return sprite.image.get_bounding_rect().move(sprite.rect.topleft).midbottom


def test_it_puts_the_feet_there_and_follows_art_rect():
    fighter = Fighter(art_position=(200, 600))
    assert (feet_of(fighter), fighter.art_rect) == ((200, 600), (-124, 196, 648, 648))
    fighter.art_rect.x += 0.25
    assert fighter.art_position == (200.25, 600)
    assert isinstance(fighter.art_position, tuple)
    fighter.rect.y -= 10
    fighter.art_position += Vector2(4.75, 0)
    assert fighter.art_position == feet_of(fighter) == (205, 590)


@pytest.mark.parametrize("kind", [Rect, FRect])
@pytest.mark.parametrize("anchor", [(3, 9), (2.5, 0), "midbottom", "topright", None])
def test_it_stays_put_as_the_art_flips_zooms_turns_and_changes_size(kind, anchor):
    sprite = OutlinedSprite(art=block(7, 9), art_rect=kind(0, 0, 7, 9), art_anchor=anchor)
    sprite.art_position = 40, -30
    changes = {"art_flip_x": True, "art_zoom": 2.5, "art_rotation": 30, "art": [block(12, 5)]}
    for name, value in changes.items():
        setattr(sprite, name, value)
        assert sprite.art_position == (40, -30), name
    assert type(sprite.art_rect) is kind


def test_a_named_anchor_is_the_arts_even_with_a_hit_box_of_another_size():
    sprite = OutlinedSprite(art=block(10, 20), art_anchor="midbottom", outline=None)
    sprite.art_rect = Rect(0, 0, 4, 4)
    sprite.art_position = 30, 50
    assert feet_of(sprite) == (30, 50)


def test_a_classs_position_is_applied_after_whatever_art_anchor_and_zoom_are_given():
    assert feet_of(Placed()) == feet_of(Placed(art_zoom=2)) == (200, 600)
    assert feet_of(Placed(art=block(6), anchor="midbottom")) == (200, 600)
    assert feet_of(Placed(art_position=(1, 2))) == (1, 2)
    assert Placed(art_rect=(5, 6, 7, 8)).art_rect == (5, 6, 7, 8)


@pytest.mark.parametrize("position", [(0, 0), (30, 40)])
@pytest.mark.parametrize("art", [block(6), Animation([block(6)])])
def test_it_can_be_given_before_there_is_any_art(position, art):
    sprite = OutlinedSprite(art_position=position, art_anchor=(3, 6), art_zoom=2, outline=None)
    assert sprite.art_position == position
    for each in copy.copy(sprite), sprite:
        each.art = art
        assert each.art_position == feet_of(each) == position
        each.art = None
        assert each.art_position == copy.copy(each).art_position == position


@pytest.mark.parametrize("bad", [5, "center", (1, 2, 3), (float("nan"), 0), None])
def test_a_bad_position_changes_nothing(bad):
    fighter = Fighter(art_position=(30, 50))
    before = drawn(fighter)
    with pytest.raises((TypeError, ValueError), match="art_position"):
        fighter.art_position = bad
    assert (drawn(fighter) == before).all()
