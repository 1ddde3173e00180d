import itertools
from unittest.mock import Mock

import numpy as np
import pygame
import pytest
from scipy import ndimage

from pygame_outline import (
    Animation,
    Lighting,
    Outline,
    OutlinedSprite,
    Pattern,
    collide_art,
    outlined,
)
from pygame_outline.sprites import drawn_image
from tests.pictures import (
    alpha,
    art,
    block,
    drawn,
    plain_sprite,
    random_art,
    raw,
    rgba,
    rows,
    same,
    smooth_disc,
)


def test_settings_show_at_once_and_on_one_sprite_only():
    source = art("#g")
    sprite, other = OutlinedSprite(art=source), OutlinedSprite(art=source)
    for name, value, expected in [
        ("corners", True, "oooo o#go oooo"),
        ("outline_color", "red", "rrrr r#gr rrrr"),
        ("art_flip_x", True, "rrrr rg#r rrrr"),
        ("art_rotation", 90, "rrr r#r rgr rrr"),
        ("show_art", False, "rrr r.r r.r rrr"),
        ("outline_thickness", 0, ". ."),
        ("show_art", True, "# g"),
        ("art_zoom", 2, "## ## gg gg"),
        ("art_rotation", 0, "gg## gg##"),
    ]:
        setattr(sprite, name, value)
        assert rows(sprite.image) == expected
        assert sprite.rect.size == sprite.image.size
        assert rows(other.image) == ".oo. o#go .oo."


def test_shortcuts_on_a_stack_and_on_none():
    sprite = OutlinedSprite(art=block(1), outline=[Outline("white"), Outline("black", 2)])
    sprite.corners, sprite.outline_color = True, "red"
    assert sprite.outline == (Outline("red"), Outline("black", 2))
    sprite.outline = None
    sprite.corners = True
    assert rows(sprite.image) == "#"
    sprite.outline_color = "red"
    assert rows(sprite.image) == "rrr r#r rrr"


def test_drawing_on_the_art_shows_through_any_reference():
    source = block(1)
    sprite = OutlinedSprite(art=source, outline=None)
    assert rows(sprite.image) == "#"
    sprite.art.fill("red", sprite.rect)
    assert rows(sprite.image) == "r"
    source.fill("blue")
    assert rows(sprite.image) == "b"
    sprite.art.set_alpha(100)
    assert sprite.image.get_alpha() == 100
    sprite.art.set_colorkey("blue")
    assert rows(sprite.image) == "."


def test_drawing_on_a_frame_shows_when_it_comes_round_again():
    sprite = OutlinedSprite(art=[art("#"), art("g")], outline=None)
    assert rows(sprite.image) == "#"
    sprite.art.fill("red")
    sprite.update(0.1)
    assert rows(sprite.image) == "g"
    sprite.update(0.1)
    assert rows(sprite.image) == "r"


def test_a_palette_swap_shows():
    source = pygame.Surface((1, 1), 0, 8)
    sprite = OutlinedSprite(art=source, outline=None)
    for color in ("red", "blue"):
        sprite.art.set_palette_at(0, pygame.Color(color))
        assert rows(sprite.image) == color[0]


def test_a_sprite_with_no_art_draws_nothing():
    sprite = OutlinedSprite()
    assert sprite.art is None
    assert (drawn(sprite) == (10, 120, 130)).all()
    sprite.art = block(4, 6)
    assert sprite.art_rect == (0, 0, 4, 6)


def test_a_class_that_calls_sprites_init_by_name_works():
    class Old(OutlinedSprite):
        def __init__(self):
            pygame.sprite.Sprite.__init__(self)
            self.art = block(1)

    assert rows(Old().image) == ".o. o#o .o."


def test_names_that_games_use_are_free():
    names = "frame frames animation angle rotation scale zoom flip alpha opacity color pos anchor"
    sprite = OutlinedSprite(art=block(1))
    for name in [*names.split(), "speed", "state", "direction", "finished", "hitbox", "body", "z"]:
        for spelled in (name, f"_{name}"):
            assert not hasattr(sprite, spelled)
            setattr(sprite, spelled, 45)
    assert rows(sprite.image) == ".o. o#o .o."


@pytest.mark.parametrize("degrees", range(0, 360, 17))
def test_the_ring_stays_closed_under_rotation(degrees):
    sprite = OutlinedSprite(art=block(12, 5), outline=Outline("blue"))
    sprite.art_rotation = degrees
    picture = np.pad(rgba(sprite.image), ((1, 1), (1, 1), (0, 0)))
    assert (picture[ndimage.binary_dilation(picture[..., 0] == 200), 3] == 255).all()


def test_a_shadow_keeps_its_direction():
    sprite = OutlinedSprite(art=block(1), outline=Outline(thickness=0, offset=(1, 0)))
    sprite.art_flip_x, sprite.art_rotation = True, 90
    assert rows(sprite.image) == "... .#o ..."


@pytest.mark.parametrize(
    ("zoom", "units", "width"), [(3, "art", 36), (0.25, "art", 4), (3, "screen", 28), (0, "art", 2)]
)
def test_thickness_grows_with_zoom_but_never_shrinks_away(zoom, units, width):
    sprite = OutlinedSprite(art=block(8), outline=Outline(thickness=2, units=units))
    sprite.art_zoom = zoom
    assert sprite.image.size == (width, width)
    assert (alpha(sprite.image)[width // 2] == (255 if zoom else 0)).all()


def test_zoomed_smooth_art_still_has_no_gap_to_its_ring():
    sprite = OutlinedSprite(art=smooth_disc(30, 11.3))
    sprite.art_zoom = 4
    body = np.kron(alpha(sprite.art) >= 128, np.ones((4, 4), bool))
    assert alpha(sprite.image)[4:-4, 4:-4][body].min() == 255


def test_opacity_fades_art_and_outline_as_one():
    sprite = OutlinedSprite(art=block(3, color="red"), outline=Outline("blue"))
    twin = OutlinedSprite(art=sprite.art, outline=Outline("blue"))
    sprite.art_opacity = 102
    screen = drawn(sprite, backdrop="black")
    assert np.abs(screen[1, 1:4] - [(102, 0, 0), (102, 0, 0), (0, 0, 102)]).max() <= 1
    assert twin.image.get_alpha() == 255


@pytest.mark.parametrize(
    "flags", [0, pygame.BLEND_RGB_ADD, pygame.BLEND_RGBA_MULT, pygame.BLEND_PREMULTIPLIED]
)
@pytest.mark.parametrize("soft", [False, True])
def test_the_shared_image_draws_as_a_plain_one_on_every_target(flags, soft):
    source = random_art(np.random.default_rng(5), soft=soft)
    image, plain = OutlinedSprite(art=source).image, outlined(source)
    for depth, options in [
        (16, 0),
        (32, 0),
        (32, pygame.SRCALPHA),
        (24, 0),
        (15, 0),
        (8, 0),
        (16, pygame.SRCALPHA),
        (32, 0),
    ]:
        for backdrop in [(10, 120, 130, 255), (10, 120, 130, 90), (0, 0, 0, 0)]:
            targets = [pygame.Surface((20, 20), options, depth) for _ in range(2)]
            for target, picture in zip(targets, (image, plain), strict=True):
                target.fill(backdrop)
                target.blit(picture, (-1, 2), None, flags)
            assert same(*targets), (depth, options, backdrop)
    as_loaded = [random_art(np.random.default_rng(1), soft=True) for _ in range(2)]
    for target, picture in zip(as_loaded, (image, plain), strict=True):
        target.blit(picture, (-1, 2), None, flags)
    assert same(*as_loaded)
    assert same(image, plain)


@pytest.mark.parametrize(
    "kind", ["Group", "GroupSingle", "RenderUpdates", "LayeredUpdates", "LayeredDirty"]
)
def test_every_stock_group(kind):
    class Hero(OutlinedSprite, pygame.sprite.DirtySprite):
        pass

    group = getattr(pygame.sprite, kind)()
    hero = Hero(group, art=block(5))
    hero.dirty = 2
    screen, backdrop = pygame.Surface((60, 60)), pygame.Surface((60, 60))
    for tick in range(8):
        hero.art_rect.topleft, hero.outline_thickness = (10 + 3.5 * tick, 20), tick % 3
        group.clear(screen, backdrop)
        group.draw(screen)
        t = tick % 3
        expected = plain_sprite(outlined(block(5), hero.outline), int(10 + 3.5 * tick) - t, 20 - t)
        assert np.array_equal(raw(screen)[..., :3], drawn(expected, backdrop="black"))


@pytest.mark.parametrize(
    ("name", "value", "error", "message"),
    [
        ("image", block(1), AttributeError, "assign art"),
        ("art", "hero.png", TypeError, "art must be a Surface.*'hero.png'"),
        ("art", [], ValueError, "art"),
        ("art", Animation([block(16_384, 1)]), ValueError, "16,384"),
        ("outline", "red", TypeError, "outline"),
        ("outline", [Outline(), 3], TypeError, "holds 3"),
        ("outline_thickness", -1, ValueError, "thickness"),
        ("art_zoom", float("nan"), ValueError, "art_zoom"),
        ("art_zoom", 5000, ValueError, "limit"),
        ("art_rotation", float("inf"), ValueError, "art_rotation"),
        ("art_opacity", "half", TypeError, "art_opacity.*number"),
        ("art_flip_x", "yes", TypeError, "art_flip_x"),
        ("art_anchor", "centre", ValueError, "Did you mean 'center'"),
        ("art_rect", 5, TypeError, "art_rect"),
        ("rect", None, TypeError, "rect"),
        ("lighting", [Lighting("red")], TypeError, "lighting"),
        ("mask", block(1), TypeError, "mask"),
        ("art_normals", block(1), TypeError, "NormalMap"),
    ],
)
def test_a_bad_setting_is_refused_and_changes_nothing(name, value, error, message):
    sprite = OutlinedSprite(art=block(4))
    with pytest.raises(error, match=message):
        setattr(sprite, name, value)
    assert same(sprite.image, outlined(block(4)))
    assert (sprite.art_rect, sprite.rect, sprite.art_zoom) == ((0, 0, 4, 4), (-1, -1, 6, 6), 1)


def test_a_bad_constructor_call_joins_no_group():
    group = pygame.sprite.Group()
    with pytest.raises(TypeError, match="art="):
        OutlinedSprite(group, block(1))
    with pytest.raises(ValueError, match="anchor"):
        OutlinedSprite(group, anchor="middle")
    assert not group


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
@pytest.mark.parametrize("count", [2, 3])
def test_from_no_outline_the_shortcuts_agree_in_any_order(order, count):
    settings = [("outline_color", "red"), ("corners", True), ("outline_thickness", 2)]
    sprite = OutlinedSprite(art=block(1), outline=None)
    for index in order:
        if index < count:
            setattr(sprite, *settings[index])
    assert (sprite.outline, sprite.corners) == (Outline("red", count - 1), True)


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.int8, np.uint8])
def test_numpys_numbers_are_taken_without_a_warning(kind):
    sprite = OutlinedSprite(art=[block(2)], outline=Outline(Pattern(block(2)), kind(2)))
    for name in ("art_rotation", "art_zoom", "art_opacity", "art_speed"):
        setattr(sprite, name, kind(90 if name == "art_rotation" else 3))
    assert sprite.image.size == (18, 18)
    sprite.art_zoom = kind(0)
    assert not alpha(sprite.image).any()


def test_drawing_on_a_frame_shows_on_the_others_that_play_it():
    frames = [art("#"), art("g")]
    painter, other = (OutlinedSprite(art=frames, outline=None) for _ in range(2))
    for _ in range(20):
        other.update(0.1)
        assert rows(other.image) in "#g"
    painter.art.fill("red")
    assert rows(painter.image) == "r"
    other.update(0.1)
    other.update(0.1)
    assert rows(other.image) == "r"
    frames[1].fill("blue")
    other.art = frames
    other.update(0.1)
    assert rows(other.image) == "b"


def test_drawing_on_shared_art_or_on_an_animations_frames_shows_everywhere():
    frames = [block(1), block(1)]
    first, second = (OutlinedSprite(art=frames, outline=None) for _ in range(2))
    for _ in range(4):
        assert rows(first.image) == rows(second.image) == "#"
        first.update(0.1)
    first.art.fill("red")
    frames[1].fill("blue")
    assert rows(second.image) == "r"
    second.update(0.1)
    assert rows(second.image) == "b"


def test_drawing_that_makes_the_art_smooth_moves_its_rect():
    canvas = block(20)
    sprite = OutlinedSprite(art=canvas)
    sprite.art_rotation = 30
    before = sprite.rect.copy()
    canvas.fill(0)
    canvas.blit(smooth_disc(20, 8.3))
    assert before.size != sprite.rect.size == sprite.image.size


def test_collide_art_follows_a_move_of_either_rect_on_either_side():
    mover, still = OutlinedSprite(art=block(4)), OutlinedSprite(art=block(4))
    for rect, step, touches in ("rect", 4, False), ("art_rect", -1, True), ("rect", 1, False):
        getattr(mover, rect).x += step
        assert collide_art(mover, still) == touches
    mover.rect.x -= 1
    assert collide_art(still, mover)


def test_one_frame_is_smooth_or_not_as_the_animation_that_shows_it_is():
    square, line = block(3), Outline("black", 3)
    sprite = OutlinedSprite(art=square, outline=line)
    assert alpha(sprite.image)[1, 1] == 0  # a cross has notches
    sprite.art = [square, smooth_disc(30, 13.3), smooth_disc(30, 11.6)]
    assert alpha(sprite.image)[1, 1] > 200  # a round outline has none


def test_a_draw_that_fails_is_tried_again(monkeypatch):
    sprite = OutlinedSprite(art=[art("r"), art("b")], outline=None)
    assert rows(sprite.image) == "r"
    sprite.art_index = 1
    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr(drawn_image, "finished", Mock(side_effect=MemoryError))
        _ = sprite.image
    sprite.art_index = 0
    assert rows(sprite.image) == "r"
