"""The group's fast path draws what its general path does, and what blits of copies would."""

import threading

import numpy as np
import pygame
import pytest

from pygame_outline import (
    Animation,
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    picture_cache,
    with_outline,
)
from pygame_outline.rendering import blittable
from pygame_outline.sprites.group_collages import clusters_in_view, picture_of
from tests.pictures import art, block, drawn, plain_sprite, random_art, raw, rgba, rows, smooth_disc
from tests.random_world import World

ENCODED = pygame.RLEACCEL | pygame.RLEACCELOK
SIZE = 60, 60


def clipped():
    surface = pygame.Surface(SIZE)
    surface.set_clip(22, 19, 6, 7)
    return surface


TARGETS = {
    "opaque": lambda: pygame.Surface(SIZE, 0, 32),
    "transparent": lambda: pygame.Surface(SIZE, pygame.SRCALPHA),
    "red first": lambda: pygame.image.frombytes(bytes(4 * 60 * 60), SIZE, "RGBA"),
    "24-bit": lambda: pygame.Surface(SIZE, 0, 24),
    "16-bit": lambda: pygame.Surface(SIZE, 0, 16),
    "subsurface": lambda: pygame.Surface((80, 80), pygame.SRCALPHA).subsurface((7, 9), SIZE),
    "clipped": clipped,
}
GLOW = Outline(thickness=2, softness=2)


class Recording(pygame.Surface):
    """A screen that notes whether each picture that lands on it is encoded."""

    def __init__(self):
        super().__init__(SIZE)
        self.encoded = []

    def blit(self, source, *arguments):
        self.encoded.append(bool(source.get_flags() & ENCODED))
        return super().blit(source, *arguments)


def by_collages(group, surface, offset):
    outlines, view = group._outlines(False), surface.get_clip().move(-offset[0], -offset[1])
    for members in clusters_in_view(group, outlines, view, False):
        if shown := picture_of(members, outlines, None):
            surface.blit(shown[0], shown[1].move(offset))


def play(seed, target, draw):
    """Yield the screen after each draw of a changing scene."""
    world, screen = World(seed), TARGETS[target]()
    ours = [world.sprite() for _ in range(3)]
    plain = [plain_sprite(world.pick(*world.frames[:2]), x, 17.5) for x in (-1.5, 21, 24, 58)]
    group = OutlinedGroup(plain[:2], ours, plain[2:], outline=None)

    def draw_on_an_image():
        image = world.pick(*ours).image
        assert not image.get_flags() & ENCODED
        world.pick(lambda: image.fill("green", (0, 0, 2, 2)), lambda: image.set_alpha(90))()

    for _ in range(70):
        world.pick(
            *[lambda: world.change(world.pick(*ours))] * 5,
            lambda: group.update(0.06),
            lambda: setattr(group, "outline", world.pick(None, None, Outline("gold"), GLOW)),
            lambda: setattr(group, "corners", world.pick(None, True)),
            lambda: setattr(world.pick(*plain), "image", world.pick(*world.frames)),
            lambda: setattr(plain[1], "corners", world.pick(False, True)),
            world.change_a_frame,
            draw_on_an_image,
        )()  # fmt: skip
        for _ in range(world.pick(1, 4)):
            screen.fill(world.pick((10, 120, 130, 255), (10, 120, 130, 99), 0))
            draw(group, screen, world.pick((0, 0), (3, -20)))
            yield rgba(screen)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("seed", range(4))
def test_it_draws_what_collages_do(seed, target):
    seed += 10 * list(TARGETS).index(target)
    fast = play(seed, target, lambda group, on, by: group.draw(on, offset=by))
    for step, screens in enumerate(zip(fast, play(seed, target, by_collages), strict=True)):
        assert np.array_equal(*screens), step


@pytest.mark.parametrize("seed", range(5))
def test_encoded_pictures_stay_right_as_the_target_and_the_flags_change(seed):
    rng = np.random.default_rng(seed)
    frames = [random_art(rng, most=30), random_art(rng, soft=True), smooth_disc(12, 5)]
    for frame in frames:  # for a blank one, `with_outline` gives a pixel where a group gives none
        frame.set_at((0, 0), "red")
    places = rng.integers(-10, 55, (12, 2)).tolist()
    sprites = [plain_sprite(frames[index % 3], *at) for index, at in enumerate(places)]
    group = OutlinedGroup(sprites)
    for make in [*TARGETS.values()] * 2:
        ours, expected = make(), make()
        for flags in 0, pygame.BLEND_RGB_ADD, 0, pygame.BLEND_RGBA_MULT, pygame.BLEND_RGB_MAX:
            group.draw(ours, special_flags=flags)
            for each in sprites:
                expected.blit(*with_outline(each.image, each.rect), None, flags)
            assert np.array_equal(rgba(ours), rgba(expected))
            for screen in ours, expected:
                screen.fill((10, 120, 130, 99))


@pytest.mark.parametrize("make", [plain_sprite, lambda frame: OutlinedSprite(art=frame)])
def test_a_picture_is_encoded_from_its_third_blit_onto_one_target_and_is_charged_for(make):
    group, screen = OutlinedGroup(make(block(50)), outline=None), Recording()
    for _ in range(2):
        group.draw(screen)
    before = picture_cache.bytes
    group.draw(screen)
    assert picture_cache.bytes - before >= 4 * 50 * 50
    group.draw(screen, special_flags=pygame.BLEND_RGB_ADD)
    assert screen.encoded == [False, False, True, False]
    for _ in range(5):
        group.draw(screen := Recording())
        assert screen.encoded == [False]


def test_the_cache_alone_keeps_an_encoded_copy_and_a_lost_one_is_not_made_again_at_once():
    group, screen = OutlinedGroup(OutlinedSprite(art=block(9)), outline=None), Recording()
    for count in range(60):
        if count == 3:
            picture_cache.clear()
        group.draw(screen)
    assert screen.encoded == [False, False, True] + [False] * 46 + [True] * 11


def test_translucent_and_faded_pictures_are_never_encoded():
    faded = OutlinedSprite(art=block(4), art_opacity=254)
    group, screen = OutlinedGroup(plain_sprite(smooth_disc(9, 4)), faded), Recording()
    for _ in range(5):
        group.draw(screen)
    assert screen.encoded == [False] * 10


def test_no_encoded_surface_reaches_the_game():
    frame = art("#. ##")
    ours, plain = OutlinedSprite(art=frame), plain_sprite(frame)
    screen = Recording()
    for _ in range(4):
        OutlinedGroup(ours, outline=None).draw(screen)
        OutlinedGroup(plain).draw(screen)
    assert screen.encoded[-2:] == [True, True]
    for image in frame, ours.image, with_outline(frame, (0, 0))[0]:
        assert not image.get_flags() & ENCODED
    assert rows(ours.image) == ".o.. o#o. o##o .oo."


def test_drawing_on_an_image_shows_until_the_sprite_changes_and_does_not_come_back():
    sprite = OutlinedSprite(art=Animation([art("r"), art("b")]), outline=None)
    group, colors = OutlinedGroup(sprite, outline=None), []
    for _ in range(4):
        drawn(group)
    sprite.image.fill("white")
    for dt in 0.0, 0.0, 0.1, 0.1:
        group.update(dt)
        colors.append(tuple(drawn(group)[0, 0]))
    assert colors == [(255, 255, 255), (255, 255, 255), (0, 0, 255), (255, 0, 0)]


def test_members_that_draw_themselves_on_one_shared_surface_each_show_their_own_picture():
    scratch = block(1)

    class Painted(pygame.sprite.Sprite):
        @property
        def image(self):
            scratch.fill(self.color)
            return scratch

    class Marked(OutlinedSprite):
        @property
        def image(self):
            return art("w")

    group = OutlinedGroup(Marked(art=art("r"), art_rect=(2, 0, 1, 1), outline=None), outline=None)
    for x, color in enumerate(["red", "blue"]):
        sprite = Painted(group)
        sprite.color, sprite.rect = color, pygame.Rect(x, 0, 1, 1)
    group.draw(screen := block(3, 1))
    assert rows(screen) == "rbw"


def test_a_cached_picture_is_blitted_while_another_thread_reads_it(monkeypatch):
    monkeypatch.setattr(blittable, "BLITS_TO_ENCODE", 99)
    group = OutlinedGroup(sprite := OutlinedSprite(art=block(4)), outline=None)
    expected, views = drawn(group), []
    picture = sprite._art_state._drawn.picture
    reader = threading.Thread(target=lambda: views.append(picture.pixels))
    reader.start()
    reader.join()
    assert picture.surface.get_locked()
    assert np.array_equal(drawn(group), expected)


def test_a_member_with_no_outline_reads_its_groups_corners_so_the_first_toggle_shows():
    sprite = OutlinedSprite(art=block(1), art_rect=(1, 1, 1, 1), outline=None)
    pygame.sprite.Group(sprite)
    for group in OutlinedGroup(corners=True), OutlinedGroup(outline=Outline(corners=True)):
        sprite.corners = None
        assert sprite.corners is False
        group.add(sprite)
        counts = []
        for _ in range(3):
            group.draw(screen := block(3, color=0))
            counts.append((sprite.corners, np.count_nonzero(raw(screen)[..., 3])))
            sprite.corners = not sprite.corners
        assert counts == [(True, 9), (False, 5), (True, 9)]
        group.empty()
