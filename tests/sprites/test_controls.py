"""Tint and flash, frame events, anchors and picking."""

import numpy as np
import pygame
import pytest
from pygame import FRect, Rect

from pygame_outline import (
    Animation,
    ArtColor,
    Dissolve,
    Gradient,
    Lighting,
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    art_rect_of,
    collide_point,
    outlined,
)
from tests.pictures import (
    art,
    block,
    drawn,
    plain_sprite,
    random_art,
    raw,
    rgba,
    rows,
    smooth_disc,
    surface_of,
)

FRAMES = [block(2, color=(40 * index, 0, 0)) for index in range(1, 5)]


@pytest.mark.parametrize("seed", range(40))
def test_tint_and_flash_give_the_picture_of_art_in_those_colours(seed):
    rng = np.random.default_rng(seed)
    source = [random_art(rng), random_art(rng, soft=True), smooth_disc(20, 8.3)][seed % 3]
    outline = [
        Outline("cyan"),
        (Outline((0, 200, 0, 150), 2, side="center"), Outline("white", 4, softness=3)),
        Outline("cyan", 2, shape="shader"),
        None,
    ][seed % 4]
    tint, flash = rng.integers(0, 256, (2, 4)).tolist()
    sprite = OutlinedSprite(art=source, outline=outline)
    sprite.art_tint, sprite.art_flash = tint, flash
    changed, mix = raw(source).astype(float), flash[3] / 255
    changed[..., :3] = changed[..., :3] * tint[:3] / 255 * (1 - mix) + np.multiply(flash[:3], mix)
    difference = np.abs(rgba(sprite.image) - rgba(outlined(surface_of(changed.round()), outline)))
    assert not difference[..., 3].any()
    assert difference.max() <= 3


def test_a_flash_is_exact_and_spares_the_sheet():
    source = art("#g")
    sprite, other = (OutlinedSprite(art=source, outline=Outline("blue")) for _ in range(2))
    assert rows(sprite.image) == ".bb. b#gb .bb."
    for name, value, middle in [
        ("art_flash", "white", "bwwb"),
        ("art_tint", "black", "bwwb"),
        ("art_flash", None, "boob"),
        ("art_tint", "white", "b#gb"),
    ]:
        setattr(sprite, name, value)
        assert rows(sprite.image) == f".bb. {middle} .bb."
        assert (rows(other.image), rows(source)) == (".bb. b#gb .bb.", "#g")


def test_a_turned_flash_covers_the_art_and_not_the_ring():
    sprite = OutlinedSprite(art=smooth_disc(30, 11.3), outline=Outline("blue", 5))
    sprite.art_rotation, sprite.art_flash = 33, "green"
    picture = rgba(sprite.image)
    distance = np.hypot(*(np.indices(picture.shape[:2]) + 0.5 - len(picture) / 2))
    assert np.abs(picture[distance < 9.5] - (0, 255, 0, 255)).max() <= 2
    assert np.abs(picture[(distance > 13.2) & (distance < 14.5)] - (0, 0, 255, 255)).max() <= 2


def test_a_flash_shows_in_any_light():
    stack = Outline("white"), Outline("white", 2, lit=False)
    red = Lighting("red")
    sprite = OutlinedSprite(art=block(1), outline=stack, lighting=red)
    sprite.art_flash, sprite.art_rect.topleft = "white", (2, 0)
    assert rows(sprite.image).split()[2] == "wrwrw"
    layer = block(5, 1, 0)
    OutlinedGroup(sprite, outline=None, lighting=Lighting("blue")).draw(layer)
    assert rows(layer) == "wbwbw"


@pytest.mark.parametrize("degrees", [0, 30])
@pytest.mark.parametrize("mix", [0, 100, 255])
def test_tint_then_light_then_flash(mix, degrees):
    sprite = OutlinedSprite(art=smooth_disc(30, 12.3), lighting=Lighting((64, 128, 255)))
    sprite.art_tint, sprite.art_flash = (255, 128, 255), (255, 255, 0, mix)
    sprite.art_rotation = degrees
    lit = np.array([200 * 64, 100 * 128 / 255 * 128, 50 * 255]) / 255
    expected = lit + (np.array([255, 255, 0]) - lit) * mix / 255
    assert np.abs(rgba(sprite.image)[16, 16, :3] - expected).max() <= 2


@pytest.mark.parametrize(
    ("name", "given", "kept"),
    [
        ("art_opacity", 256, 255),
        ("art_opacity", -0.4, 0),
        ("art_flash", (255, 255, 255, -3), (255, 255, 255, 0)),
        ("art_flash", [9, 9, 9, 260.5], (9, 9, 9, 255)),
        ("outline_color", (9, 9, 9, 256), (9, 9, 9, 255)),
        ("outline_thickness", 1 - sum([0.05] * 20), 0),
    ],
)
def test_a_tween_may_overshoot(name, given, kept):
    sprite = OutlinedSprite(art=block(2))
    setattr(sprite, name, given)
    assert getattr(sprite, name) == kept
    assert sprite.image.size == sprite.rect.size


def test_a_tween_may_overshoot_any_length_of_an_outline_and_any_colours_alpha():
    assert Outline("red", -0.9, softness=-3e-16, gap=-0.5) == Outline("red", 0)
    assert Outline((255, 0, 255, 256)) == Outline((255, 0, 255))
    assert Gradient((1, 2, 3, -4), "red") == Gradient((1, 2, 3, 0), "red")
    assert Dissolve(0.5, edge=[1, 2, 3, 300.5]).edge == (1, 2, 3, 255)
    assert Lighting((1, 2, 3, -1)).ambient == (1, 2, 3, 0)
    assert ArtColor(1.1) == ArtColor(1)


@pytest.mark.parametrize("anchor", ["midbottom", (1, 2)])
@pytest.mark.parametrize("source", [art("#g r."), smooth_disc(9, 4.2).subsurface(0, 0, 7, 8)])
@pytest.mark.parametrize("zoom", [(-2, 2), (1.3, -1.3), -1, (-0.4, 1)])
def test_a_negative_zoom_is_a_flip(zoom, source, anchor):
    mirrored, flipped = (OutlinedSprite(art=source, anchor=anchor) for _ in range(2))
    mirrored.art_zoom = zoom
    x, y = np.broadcast_to(zoom, 2).tolist()
    flipped.art_flip_x, flipped.art_flip_y, flipped.art_zoom = x < 0, y < 0, (abs(x), abs(y))
    assert np.array_equal(rgba(mirrored.image), rgba(flipped.image))
    assert (mirrored.rect, mirrored.art_rect) == (flipped.rect, flipped.art_rect)
    assert (mirrored.art_zoom, mirrored.art_flip_x) == (zoom, False)


class Recorder(OutlinedSprite):
    def __init__(self, animation, at=None, act=None):
        super().__init__(art=animation)
        self.seen, self.at, self.act = [], at, act

    def on_art_frame(self, index):
        assert (self.art_index, self.art) == (index, self.art_animation.frames[index])
        self.seen.append(index)
        if index == self.at:
            self.act(self)

    def after(self, dt):
        self.seen = []
        self.update(dt)
        return self.seen


def test_every_frame_entered_is_reported_once_and_in_order():
    sprite = Recorder(Animation(FRAMES))
    assert sprite.seen == []
    steps = [0.0, 0.05, 0.05, 0.25, 0.1, 0.4, 1000.1]
    assert [sprite.after(dt) for dt in steps] == [
        [0], [], [1], [2, 3], [0], [1, 2, 3, 0], [2, 3, 0, 1],
    ]  # fmt: skip
    sprite.play(sprite.art_animation, restart=True)
    assert sprite.after(0.1) == [0, 1]
    sprite.art_index = 3
    assert (sprite.art, sprite.after(0.05)) == (FRAMES[3], [3])


def test_repeated_frames_report_their_own_indices_and_an_ending_reports_no_more():
    sprite = Recorder(Animation([FRAMES[0], FRAMES[0], FRAMES[1], FRAMES[0]], loop=False))
    assert [sprite.after(9.0), sprite.after(9.0)] == [[0, 1, 2, 3], []]
    assert sprite.animation_finished
    sprite.art_index = 1
    assert not sprite.animation_finished
    assert Recorder(FRAMES[0]).after(9.0) == []


@pytest.mark.parametrize(
    ("act", "index", "next_time"),
    [
        (lambda sprite: sprite.play(FRAMES[2:]), 0, [0]),
        (lambda sprite: setattr(sprite, "art_index", 3), 3, [3]),
        (lambda sprite: setattr(sprite, "art", FRAMES[0]), 0, []),
        (lambda sprite: setattr(sprite, "art_speed", 0), 1, []),
        (lambda sprite: sprite.kill(), 1, []),
    ],
)
def test_the_hook_can_cut_the_rest_of_the_animation_short(act, index, next_time):
    sprite = Recorder(Animation(FRAMES), 1, act)
    assert (sprite.after(0.35), sprite.art_index) == ([0, 1], index)
    assert sprite.after(0.01) == next_time


def test_speed_multiplies_time():
    sprite = OutlinedSprite(art=FRAMES)
    for speed, dt, index in [(2, 0.06, 1), (0, 5.0, 1), (0.5, 0.15, 1), (0.5, 0.02, 2)]:
        sprite.art_speed = speed
        sprite.update(dt)
        assert sprite.art_index == index


def test_keep_time_keeps_the_place_in_the_cycle():
    sprite = Recorder(Animation(FRAMES))
    assert sprite.after(0.25) == [0, 1, 2]
    sprite.play(FRAMES[::-1], keep_time=True)
    assert (sprite.art, sprite.after(0.04), sprite.after(0.01)) == (FRAMES[1], [], [3])
    sprite.play(Animation(FRAMES * 2, fps=5), keep_time=True)
    assert (sprite.art_index, sprite.after(0.19), sprite.after(0.01)) == (6, [], [7])
    sprite.play(FRAMES)
    sprite.play(FRAMES[::-1], keep_time=True)
    assert sprite.after(0.0) == [0]


def place_of(sprite, color=(255, 0, 0, 255)):
    found = np.argwhere((rgba(sprite.image) == color).all(2))
    return (found.mean(0)[::-1] + 0.5 + sprite.rect.topleft).tolist()


@pytest.mark.parametrize("kind", [Rect, FRect])
def test_a_point_anchor_stays_put_through_flips_zoom_and_turns(kind):
    sword = block(12, 4)
    sword.fill("red", (1, 1, 2, 2))
    sprite = OutlinedSprite(art=sword, anchor=(2, 2))
    sprite.art_rect = kind(30, 40, 12, 4)
    for name, value in [
        ("art_rotation", 90),
        ("art_flip_x", True),
        ("art_zoom", (3, 2)),
        ("art_rotation", 180),
        ("art_flip_y", True),
        ("art_zoom", 1),
        ("art_flip_x", False),
    ]:
        setattr(sprite, name, value)
        assert place_of(sprite) == [32, 42]
    assert (sprite.art_rect, sprite.art_anchor) == ((30, 40, 12, 4), (2, 2))


def test_picking_goes_by_the_body_as_it_is_drawn():
    sprite = OutlinedSprite(art=art("#. ##"), outline=Outline(thickness=2))
    sprite.art_zoom, sprite.art_rotation, sprite.art_flip_x = 3, 30, True
    sprite.art_rect.topleft = 20.7, 20.2
    sprite.mask = pygame.Mask((1, 1))
    plain = plain_sprite(art("#.# .#."), 3.9, 4.5)
    for each in (sprite, plain):
        hits = [[collide_point(each, (x + 0.9, y + 0.1)) for x in range(40)] for y in range(40)]
        assert np.array_equal(hits, drawn(each, (40, 40))[..., 0] == 200)
    assert art_rect_of(sprite) is sprite.art_rect
    assert art_rect_of(plain) is plain.rect


@pytest.mark.parametrize(
    ("name", "value", "error", "message"),
    [
        ("art_tint", "rde", ValueError, "art_tint.*Did you mean 'red'"),
        ("art_tint", 128, ValueError, r"art_tint.*\(128, 128, 128\)"),
        ("art_flash", (300, 0, 0), ValueError, "art_flash"),
        ("art_index", 4, ValueError, "art_index must be from 0 to 3"),
        ("art_index", 0.5, ValueError, "art_index.*whole"),
        ("art_speed", float("nan"), ValueError, "art_speed"),
        ("art_smooth", "yes", TypeError, "art_smooth"),
        ("art_anchor", (1, 2, 3), TypeError, "art_anchor.*pair"),
        ("art_zoom", (1, -1e5), ValueError, r"art_zoom\[1\]"),
        ("art_zoom", "2", TypeError, "art_zoom"),
        ("art_animation", FRAMES[0], TypeError, "art_animation"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(name, value, error, message):
    sprite = OutlinedSprite(art=FRAMES)
    before = getattr(sprite, name)
    with pytest.raises(error, match=message):
        setattr(sprite, name, value)
    assert getattr(sprite, name) == before
