import copy

import numpy as np
import pygame
import pytest
from pygame import FRect, Rect

from pygame_outline import Animation, Outline, OutlinedSprite, collide_art
from tests.pictures import art, block, drawn, plain_sprite, smooth_disc

UNSEEN = (0, 0, 0, 0)


@pytest.mark.parametrize("x", [-3.5, -1, -0.5, 0, 0.5, 1.5, 2.99, 20.25])
def test_art_lands_where_a_plain_sprite_would_with_any_outline(x):
    sprite = OutlinedSprite(art=block(7, 6))
    sprite.art_rect.topleft = x, x
    for outline in (None, Outline(UNSEEN, 2.5), Outline(UNSEEN, 3, offset=(4, -1))):
        sprite.outline = outline
        assert np.array_equal(drawn(sprite), drawn(plain_sprite(block(7, 6), x, x)))
        assert sprite.art_rect == (x, x, 7, 6)


def test_both_rects_are_live_even_when_held():
    sprite = OutlinedSprite(art=block(4))
    art_rect, rect = sprite.art_rect, sprite.rect
    art_rect.x += 10
    assert sprite.rect == (9, -1, 6, 6)
    rect.move_ip(0, 5)
    art_rect.x += 1
    assert (sprite.art_rect, sprite.rect) == ((11, 5, 4, 4), (10, 4, 6, 6))
    sprite.rect.clamp_ip((20, 20, 50, 50))
    sprite.outline_thickness = 3
    assert (sprite.art_rect, sprite.rect) == ((21, 21, 4, 4), (18, 18, 10, 10))
    assert sprite.art_rect is art_rect


def test_small_steps_of_rect_add_up():
    sprite = OutlinedSprite(art=block(4))
    for _ in range(8):
        sprite.rect.x += 0.25
    assert (sprite.art_rect.x, sprite.rect.x) == (2, 1)


def test_resizing_rect_does_not_move_the_art():
    sprite = OutlinedSprite(art=block(4))
    sprite.rect.inflate_ip(4, 4)
    assert sprite.art_rect == (0, 0, 4, 4)
    sprite.rect.size = 20, 20
    assert (sprite.art_rect, sprite.rect) == ((0, 0, 4, 4), (-1, -1, 6, 6))


@pytest.mark.parametrize("kind", [Rect, FRect])
def test_assignment(kind):
    sprite = OutlinedSprite(art=block(5))
    assert type(sprite.art_rect) is FRect
    sprite.art_rect = mine = kind(10, 10, 5, 5)
    assert sprite.art_rect is mine
    sprite.rect = Rect(0, 0, 100, 60)
    assert sprite.art_rect.center == (50, 30)
    sprite.art = block(9)
    assert sprite.art_rect.size == (5, 5)
    assert sprite.rect.topleft == (int(mine.x) - 1, int(mine.y) - 1)


def test_the_anchor_stays_put_through_zoom_and_unequal_frames():
    sprite = OutlinedSprite(art=Animation([block(4, 4), block(6, 10)]), anchor="midbottom")
    sprite.art_rect.midbottom = 30, 40
    sprite.update(0.1)
    assert sprite.art_rect == (27, 30, 6, 10)
    sprite.art_zoom = 2
    assert sprite.art_rect == (24, 20, 12, 20)
    sprite.play(Animation([block(2, 2)]))
    assert sprite.art_rect == (28, 36, 4, 4)


def test_rotation_pivots_on_the_anchor_and_leaves_art_rect():
    sprite = OutlinedSprite(art=block(4, 10), outline=None, anchor="midbottom")
    sprite.art_rect.midbottom = 30, 40
    sprite.art_rotation = 450
    assert (sprite.rect, sprite.art_rect, sprite.art_rotation) == (
        (20, 38, 10, 4),
        (28, 30, 4, 10),
        450,
    )


@pytest.mark.parametrize("seed", range(10))
def test_rect_is_the_images_size_under_any_transform(seed):
    rng = np.random.default_rng(seed)
    sprite = OutlinedSprite(art=block(*rng.integers(0, 50, 2).tolist()))
    for angle in [*rng.uniform(-720, 720, 40), *range(0, 361, 15), -1e-20, 1e-7, 89.9999999]:
        sprite.art_rotation, sprite.art_zoom = angle, rng.choice([1, 1, 0.01, 0.7, 2.5])
        assert sprite.rect.size == sprite.image.size == sprite.mask.get_size()


def test_collisions_ignore_the_outline():
    sprite = OutlinedSprite(art=art("#. ##"), outline=Outline(thickness=3))
    for x, y, boxes, masks in [(2, 0, False, False), (1, 0, True, False), (1, 1, True, True)]:
        other = plain_sprite(block(1), x, y)
        assert collide_art(sprite, other) == collide_art(other, sprite) == boxes
        assert bool(pygame.sprite.collide_mask(sprite, other)) == masks


def test_an_assigned_mask_is_aligned_to_the_art():
    sprite = OutlinedSprite(art=block(4))
    sprite.mask = pygame.Mask((1, 2), fill=True)
    sprite.outline_thickness = 3
    assert sprite.mask.get_bounding_rects() == [(3, 3, 1, 2)]
    sprite.art_flip_x = True
    assert sprite.mask.get_bounding_rects() == [(6, 3, 1, 2)]
    sprite.mask = None
    assert sprite.mask.count() == 16


PLATFORMER = """
class Player(pygame.sprite.Sprite):
    def __init__(self, *groups):
        super().__init__(*groups)
        self.image = FRAMES[0]
        self.rect = getattr(self.image, get_rect)(midbottom=(20, 10))
        self.speed, self.frame, self.coins = pygame.Vector2(), 0, 0

    def update(self, move, jump):
        self.frame += 0.2
        self.image = pygame.transform.flip(FRAMES[int(self.frame) % 2], move < 0, False)
        self.rect.x += 1.5 * move
        for wall in pygame.sprite.spritecollide(self, walls, False):
            if move > 0:
                self.rect.right = wall.box.left
            else:
                self.rect.left = wall.box.right
        self.speed.y += 0.3
        self.rect.y += self.speed.y
        for wall in pygame.sprite.spritecollide(self, walls, False):
            if self.speed.y > 0:
                self.rect.bottom, self.speed.y = wall.box.top, -4 * jump
            else:
                self.rect.top, self.speed.y = wall.box.bottom, 0
        self.rect.clamp_ip((-5, -20, 70, 90))
"""


@pytest.mark.parametrize("get_rect", ["get_rect", "get_frect"])
def test_a_ported_platformer_plays_tick_for_tick_the_same(get_rect):
    ported = (
        PLATFORMER.replace("pygame.sprite.Sprite", "OutlinedSprite")
        .replace("self.image", "self.art")
        .replace("self.rect", "self.art_rect")
        .replace("walls, False", "walls, False, collided=collide_art")
    )
    walls = [plain_sprite(block(100, 5), -20, 50), plain_sprite(block(8, 12), 35, 38)]
    for wall in walls:
        wall.box = wall.rect
    names = {"walls": walls, "get_rect": get_rect, "FRAMES": [art("#g ## #."), art("#g# ### .#.")]}
    players = []
    for code in (PLATFORMER, ported):
        exec(code, namespace := globals() | names)
        players.append(namespace["Player"]())
    before, after = players
    rng = np.random.default_rng(0)
    places = set()
    for tick in range(900):
        move, jump = (1, -1, 1)[tick // 70 % 3], rng.random() < 0.1
        after.outline = Outline(UNSEEN, tick % 4) if tick % 3 else None
        before.update(move, jump)
        after.update(move, jump)
        assert after.art_rect == before.rect
        assert np.array_equal(drawn(after), drawn(before))
        places.add(before.rect.topleft)
    assert len(places) > 100


@pytest.mark.parametrize("kind", [Rect, FRect])
def test_rect_assigned_before_there_is_art_stands_in_for_it(kind):
    sprite = OutlinedSprite(anchor="midbottom")
    sprite.rect = kind(10, 20, 8, 6)
    assert (type(sprite.art_rect), sprite.art_rect) == (kind, (10, 20, 8, 6))
    sprite.rect.center = 50, 50
    sprite.art = block(8, 6)
    assert (type(sprite.art_rect), sprite.art_rect) == (kind, (46, 47, 8, 6))
    other = OutlinedSprite()
    other.rect = kind(10, 20, 8, 6)
    other.art = block(2)
    assert other.art_rect == (13, 22, 2, 2)


def test_first_art_of_just_the_stand_ins_size_settles_art_rect():
    sprite = OutlinedSprite()
    sprite.rect = pygame.FRect(10, 10, 8, 8)
    sprite.art = block(8)
    sprite.art = block(12)
    assert sprite.art_rect == (10, 10, 8, 8)


def test_drawing_a_moved_copy_does_not_move_the_original():
    sprite = OutlinedSprite(art=block(8))
    assert sprite.rect == (-1, -1, 10, 10)
    twin = copy.copy(sprite)
    twin.art_rect.x = 50
    assert twin.rect == (49, -1, 10, 10)
    assert (sprite.art_rect, sprite.rect) == ((0, 0, 8, 8), (-1, -1, 10, 10))


@pytest.mark.parametrize("kind", [Rect, FRect])
@pytest.mark.parametrize("anchor", ["center", "midbottom", "topright", (3, 17)])
@pytest.mark.parametrize("size", [(12, 20), (20, 20), (55, 7)])
def test_a_zoom_there_and_back_changes_nothing_whatever_the_size_of_art_rect(size, anchor, kind):
    sprite, rng = OutlinedSprite(art=block(20), anchor=anchor), np.random.default_rng(0)
    sprite.art_rect = kind((30, 20), size)
    before = drawn(sprite)
    for zoom in [1.01, 2, 0, 0.03, -1.7, (3, 0.5), *rng.uniform(0, 3, 20).tolist()]:
        sprite.art_zoom = zoom
        sprite.art_zoom = 1 if rng.random() < 0.5 else 1.3
    sprite.art_zoom = 1
    assert sprite.art_rect == ((30, 20), size)
    assert np.array_equal(drawn(sprite), before)


@pytest.mark.parametrize("make", [block, lambda side: smooth_disc(side, side / 2 - 1.3)])
def test_a_tiny_zoom_moves_nothing_after_the_art_has_changed_size(make):
    score = OutlinedSprite(art=make(10))
    score.art_rect.topleft, score.art = (5, 5), make(50)
    before = drawn(score)
    score.art_zoom = 1.001
    assert score.art_rect == (5, 5, 10, 10)
    assert np.abs(drawn(score) - before).mean() < 2


def test_a_hit_box_covers_the_same_part_of_the_art_at_any_zoom():
    sprite = OutlinedSprite(art=block(20), outline=None, anchor="midbottom")
    sprite.art_rect = FRect(40, 40, 12, 20)
    sprite.art_zoom = 2
    assert (sprite.art_rect, sprite.rect) == ((30, 20, 24, 40), (30, 20, 40, 40))
    sprite.art_rect.size = 10, 10
    sprite.art_zoom = 1
    assert sprite.art_rect == (40, 40, 5, 5)


def test_a_frame_that_changes_at_zoom_0_gives_art_rect_its_size():
    sprite = OutlinedSprite(art=Animation([block(15, 31), block(20, 24)]))
    sprite.art_rect.center, sprite.art_zoom = (50, 50), 0
    sprite.update(0.1)
    sprite.art_zoom = 1
    assert sprite.art_rect == (40, 38, 20, 24)
