"""Which art is smooth, and which is pixel art. Real art's kinds are model-labelled."""

import json

import numpy as np
import pygame
import pytest
from scipy import ndimage

import pygame_outline
from pygame_outline import Outline, SheetError, SpriteSheet, outlined
from pygame_outline.base.surfaces import read_pixels
from pygame_outline.outlines.smoothness import are_smooth
from tests.oracles import coverage
from tests.pictures import alpha, block, random_art, raw, same, smooth_disc, surface_of, with_alpha

BLACK, YELLOW = (0, 0, 0), (255, 224, 96)


def faded(source, opacity):
    copy = surface_of(raw(source))
    copy.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def is_smooth(source):
    """The verdict, which fading must not change."""
    (verdict,) = {pygame_outline.is_smooth(faded(source, each)) for each in (255, 200, 127, 60)}
    return verdict


def pooled(frames):
    return are_smooth(read_pixels(frame) for frame in frames)


def over(top, bottom):
    picture = bottom.copy()
    picture.blit(top, (0, 0))
    return picture


def text(words, size, shadow=None, smooth=True):
    """`shadow` is an offset and an opacity."""
    pygame.font.init()
    font = pygame.Font(None, size)
    picture = pygame.Surface(np.add(font.size(words), 3).tolist(), pygame.SRCALPHA)
    if shadow:
        offset, opacity = shadow
        picture.blit(font.render(words, smooth, "black"), (offset, offset))
        picture = faded(picture, opacity)
    picture.blit(font.render(words, smooth, "gold"), (0, 0))
    return picture


def shot(length, trail):
    """A hard ball at the right, and behind it a trail that fades over `length` pixels."""
    y, x = np.mgrid[-8:9, -30:8]
    ball = np.hypot(x, y) <= 3.3
    fade = np.clip(1 + x / (length + 3), 0, 1) * (x <= 0)
    trails = {
        "streak": fade * (abs(y) <= 2),
        "taper": fade * (abs(y) <= 3 * fade),
        "blur": fade * np.exp(-0.5 * (y / 1.8) ** 2),
    }
    return with_alpha(np.rint(np.maximum(255 * ball, 220 * trails[trail])), YELLOW)


def test_the_verdict_chooses_the_automatic_shape():
    for source, shape in [(smooth_disc(24, 8), "round"), (shot(9, "blur"), "cross")]:
        assert same(
            outlined(source, Outline("red", 3)), outlined(source, Outline("red", 3, shape=shape))
        )


@pytest.mark.parametrize(("fringed_rows", "expected"), [(2, False), (4, True)])
def test_three_hard_corners_are_allowed_for_each_pixel_of_fringe(fringed_rows, expected):
    """A square has 4 hard corners, so it needs 1.33 pixels of fringe. Each row gives 0.45."""
    alphas = np.zeros((8, 9))
    alphas[:, :8] = 255
    alphas[2 : 2 + fringed_rows, 8] = [115, 140] * (fringed_rows // 2)
    assert is_smooth(with_alpha(alphas)) == expected


@pytest.mark.parametrize(
    ("color", "expected"), [((99, 99, 99), True), (BLACK, False), (YELLOW, False)]
)
def test_a_fringe_is_in_the_arts_own_colour_and_a_shadow_or_glow_is_not(color, expected):
    bar = block(5, 12, (*color, 100))
    bar.fill((*color, 140), (0, 0, 5, 6))
    bar.fill((99, 99, 99), (0, 0, 4, 12))
    assert is_smooth(bar) == expected


def pixel_art():
    body = (alpha(smooth_disc(24, 8)) > 128) * 255
    below = np.roll(body, 9, 0) * (np.arange(24) > 14)[:, None] / 255
    halo = ndimage.gaussian_filter(body * 0.7, 2)
    yield body
    yield np.maximum(body, 80 * below)
    yield np.maximum(body, 128 * np.roll(body > 0, (1, 1), (0, 1)))
    yield np.maximum(body, ndimage.gaussian_filter(110 * below, 1.5))
    yield np.maximum(body, halo)
    yield body * np.linspace(1, 0.2, 24)[:, None]
    yield body * np.where(np.arange(24) < 12, 1, 0.6)
    yield np.maximum(body * 0.85, np.pad(np.full((2, 2), 255), 11))
    yield np.full((9, 20), 120)


@pytest.mark.parametrize("alphas", list(pixel_art()))
def test_pixel_art_with_shadows_or_translucent_parts_is_pixel_art(alphas):
    assert not is_smooth(with_alpha(np.rint(alphas)))


@pytest.mark.parametrize("trail", ["streak", "taper", "blur"])
def test_a_shot_is_pixel_art_however_long_its_trail(trail):
    frames = [shot(length, trail) for length in range(0, 26, 2)]
    assert not any(map(is_smooth, frames))
    assert not pooled(frames)


@pytest.mark.parametrize(("fine", "radius"), [(2, 10), (4, 3), (4, 10)])
def test_a_card_is_smooth_by_its_corners_alone(fine, radius):
    card = pygame.Surface((200 * fine, 280 * fine), pygame.SRCALPHA)
    pygame.draw.rect(card, "white", card.get_rect(), border_radius=radius * fine)
    assert is_smooth(with_alpha(np.rint(coverage(alpha(card), fine))))
    assert is_smooth(pygame.transform.smoothscale(card, (200, 280)))  # with a darkened fringe
    assert not is_smooth(block(200, 280))


@pytest.mark.parametrize("spread", [3, 6, 12])
def test_smoke_is_smooth(spread):
    distance = np.hypot(*(np.indices((90, 90)) - 45))
    assert is_smooth(with_alpha(np.rint(220 * np.exp(-0.5 * (distance / spread) ** 2))))


@pytest.mark.parametrize("size", [12, 16, 24, 26, 36, 50, 72])
def test_anti_aliased_text_is_smooth(size):
    for words in ("Hello", "Score 11", "8", "HIT", "LIFE", "+1", "Hi"):
        assert is_smooth(text(words, size)), words


@pytest.mark.parametrize("shadow", [None, (1, 255), (2, 255), (1, 128), (3, 90)])
@pytest.mark.parametrize("size", [16, 24, 36, 48])
def test_every_score_is_of_one_kind_whatever_its_shadow(size, shadow):
    for score in map(str, [*range(21), 111]):
        assert is_smooth(text(score, size, shadow)), score
        assert not is_smooth(text(score, size, shadow, smooth=False)), score


@pytest.mark.parametrize("words", ["11", "HIT"])
def test_text_in_a_gradient_is_smooth(words):
    pixels = raw(text(words, 36))
    pixels[..., 1] = np.linspace(0, 255, len(pixels))[:, None]
    assert is_smooth(surface_of(pixels))


def test_a_light_fonts_faint_stems_are_smooth():
    assert is_smooth(with_alpha([[76, 104, 0, 0, 0, 0, 50, 104]] * 10))


def test_an_animation_goes_by_all_its_frames():
    disc, spark = smooth_disc(24, 9.3), block(2)
    assert pooled([spark, disc, disc])
    assert not pooled([smooth_disc(4, 1.7), *(shot(length, "streak") for length in range(4))])


def test_empty_frames_do_not_count():
    empty = [block(0), block(0, 3), block(5, color=(9, 9, 9, 0))]
    assert not pooled([])
    assert not pooled(empty)
    assert pooled([*empty, smooth_disc(8, 3.3)])
    assert not pooled([*empty, shot(5, "blur")])


def test_the_verdict_is_the_same_turned_mirrored_framed_or_as_an_animation():
    rng, verdicts = np.random.default_rng(3), []
    for _ in range(150):
        source = random_art(rng, soft=True)
        verdict = pygame_outline.is_smooth(source)
        framed = surface_of(np.pad(raw(source), ((2, 0), (1, 3), (0, 0))))
        twins = [pygame.transform.rotate(source, 90), pygame.transform.flip(source, 1, 0), framed]
        assert [pygame_outline.is_smooth(twin) for twin in twins] == [verdict] * 3
        assert pooled([source]) == pooled([source, source]) == verdict
        verdicts.append(verdict)
    assert 10 < sum(verdicts) < 140


def test_real_smooth_art_is_smooth(corpus):
    pictures = [pygame.image.load(path) for path in (corpus / "hires").glob("*.png")]
    pictures += SpriteSheet.load(corpus / "atlases/tp_hash_emoji/emoji.json")
    assert len(pictures) == 30
    assert all(map(is_smooth, pictures))


def test_real_pixel_art_is_pixel_art_even_with_a_shadow(corpus):
    for name in ("transparency", "indexed"):  # these have translucent parts
        assert not any(map(is_smooth, SpriteSheet.load(corpus / f"aseprite/{name}.aseprite")))
    for name, size in [("ninja", (16, 16)), ("coin", (10, 10)), ("caveman", (97, 71))]:
        for frame in SpriteSheet.grid(corpus / f"grids/{name}.png", size):
            shadow = with_alpha(np.pad(alpha(frame), (1, 0)) // 2, BLACK)
            assert not is_smooth(over(frame, shadow))


def test_no_real_animation_changes_kind(corpus):
    kinds = []
    for name in json.loads((corpus / "expected.json").read_text()):
        try:
            sheet = SpriteSheet.load(corpus / name)
        except SheetError:
            continue
        for each in sheet.animation_names:
            frames = [frame for frame in sheet.animation(each).frames if alpha(frame).any()]
            kinds.append({pooled(frames), *map(pygame_outline.is_smooth, frames)})
    assert {True} in kinds
    assert {False} in kinds
    assert {True, False} not in kinds
