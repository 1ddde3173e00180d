import numpy as np
import pygame
import pytest
from pygame import FRect, Rect, Vector2

from pygame_outline import (
    Adjust,
    Dissolve,
    Lighting,
    Outline,
    OutlinedSprite,
    PointLight,
    is_smooth,
    outlined,
    picture_cache,
    with_outline,
)
from tests.pictures import art, block, drawn, plain_sprite, raw, rows, same, smooth_disc
from tests.random_world import EFFECTS, EMISSIVE, World


def screen_after(*arguments):
    screen = pygame.Surface((12, 12))
    screen.blit(*arguments)
    return raw(screen)


@pytest.mark.parametrize("x", [-2.9, -1, -0.5, 0, 0.5, 3.99])
@pytest.mark.parametrize(
    "form",
    [
        lambda x: (x, x + 1),
        lambda x: [x, 2, 5, 5],
        lambda x: ((x, 2), (5, 5)),
        lambda x: ((x, 2),),
        lambda x: Vector2(2, x),
        lambda x: Rect(x, x, 1, 1),
        lambda x: FRect(x, x, 1, 1),
        lambda x: np.array([x, x]),
        lambda x: plain_sprite(block(1), x, x),
    ],
)
def test_the_art_lands_where_a_blit_puts_it(x, form):
    image, unseen = block(5, 4), Outline((0, 0, 0, 0), 2.5, offset=(1, 0))
    assert np.array_equal(
        screen_after(*with_outline(image, form(x), unseen)), screen_after(image, form(x))
    )


def test_outlines_stacks_and_the_outline_alone():
    image, dest = with_outline(block(1), (5, 7))
    assert (rows(image), dest) == (".o. o#o .o.", (4, 6))
    image, dest = with_outline(block(1), (5, 7), [Outline("white"), Outline("red", 2)], art=False)
    assert (rows(image), dest) == ("..r.. ..w.. rw.wr ..w.. ..r..", (3, 5))


@pytest.mark.parametrize("nothing", [None, False, 0, (), []])
def test_a_false_outline_gives_the_arguments_back(nothing):
    image, dest = block(1), FRect(0.5, 0, 1, 1)
    result = with_outline(image, dest, nothing)
    assert result[0] is image
    assert result[1] is dest


def surfaces():
    yield block(4)
    yield art("#g#g g#g#")
    yield block(9).subsurface(5, 5, 4, 4)
    for depth in (8, 16, 24, 32):
        yield pygame.Surface((4, 3), 0, depth)


@pytest.mark.parametrize("image", list(surfaces()))
def test_it_follows_every_change_to_the_surface_and_is_cached(image):
    changes = [
        lambda: None,
        lambda: (image.get_parent() or image).fill("red"),
        lambda: pygame.draw.line(image, "blue", (0, 1), (3, 1)),
        lambda: image.set_colorkey("red"),
        lambda: image.set_alpha(70),
        lambda: image.set_alpha(None),
        lambda: image.set_colorkey(None),
        lambda: image.get_bitsize() == 8 and image.set_palette([(0, 255, 0)] * 256),
    ]
    for change in changes:
        change()
        result, whole = with_outline(image, (0, 0))[0], outlined(image)
        expected = whole.subsurface(whole.get_bounding_rect())
        assert same(result, expected)
        assert result.get_alpha() == whole.get_alpha()
        misses = picture_cache.misses
        assert same(with_outline(image, (0, 0), Outline())[0], expected)
        assert picture_cache.misses == misses


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (("hero.png", (0, 0)), TypeError, "image must be a Surface"),
        ((block(1), 5), TypeError, "dest must be a position"),
        ((block(1), "ab"), TypeError, "dest must be a position"),
        ((block(1), (0, 0), "red"), TypeError, "outline must be an Outline"),
        ((block(1), (0, 0), True), TypeError, "outline must be an Outline"),
        ((block(16_384, 1), (0, 0)), ValueError, "16,384"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        with_outline(*arguments)


@pytest.mark.parametrize(
    "area", [(4, 0, 4, 3), Rect(-2, -1, 5, 3), FRect(6.7, 1.2, 9, 9), (20, 0, 4, 4), (1, 1, 0, 2)]
)
@pytest.mark.parametrize("outline", [None, Outline((0, 0, 0, 0), 2)])
@pytest.mark.parametrize("kind", ["plain", "faded", "encoded"])
def test_an_area_lands_where_a_blit_puts_it(kind, outline, area):
    sheet = art("#g#grwbr g#g#wbrw ##ggbrwb")
    if kind != "plain":
        sheet = pygame.image.frombytes(pygame.image.tobytes(sheet, "RGB"), sheet.size, "RGB")
        sheet.set_colorkey("blue", pygame.RLEACCEL if kind == "encoded" else 0)
        sheet.set_alpha(128 if kind == "faded" else None)
    expected = screen_after(sheet, (3, 4), area)
    result = screen_after(*with_outline(sheet, (3, 4), outline, area=area))
    assert np.abs(result - expected).max() <= (2 if kind == "faded" else 0)


def test_a_cell_is_outlined_all_round_and_apart_from_its_neighbours():
    image, dest = with_outline(art("rgb www"), (5, 7), area=(1, 0, 1, 1))
    assert (rows(image), dest) == (".o. ogo .o.", (4, 6))


def night():
    lights = [PointLight((112, 106), 30, "wheat"), PointLight((135, 120), 25, intensity=2)]
    return Lighting("gray20", lights, walls=[Rect(118, 108, 2, 14)])


@pytest.mark.parametrize("zoom", [1, 2, 0.7])
def test_a_blit_is_lit_as_the_ground_under_it_was(zoom):
    lighting, ground = night(), pygame.Surface((80, 80))
    ground.fill((200, 100, 50))
    lighting.apply(ground, topleft=(100, 100), zoom=zoom)
    image, dest = with_outline(block(30), (5, 3), None, lighting=lighting)
    assert dest == (5, 3)
    assert np.array_equal(raw(image), raw(ground)[3:33, 5:35])
    assert len(np.unique(raw(image))) > 50


@pytest.mark.parametrize("footprint", [None, (2, 10, 5, 2), (0, 0, 2, 2)])
def test_a_blit_is_lit_as_a_sprite_is_with_unlit_outlines_bright(footprint):
    lighting, stack = night(), [Outline("white"), Outline("cyan", 2, lit=False)]
    lighting.apply(pygame.Surface((40, 40)), topleft=(100, 100))
    sprite = OutlinedSprite(art=block(12), outline=stack, lighting=lighting)
    sprite.art_rect.topleft, sprite.art_footprint = (121, 104), footprint
    image, _ = with_outline(block(12), (21, 4), stack, lighting=lighting, footprint=footprint)
    assert same(image, sprite.image)
    assert image.get_at((0, 8)) == (0, 255, 255, 255)


def test_lighting_must_be_applied_first():
    with pytest.raises(ValueError, match="apply"):
        with_outline(block(1), (0, 0), lighting=night())
    with pytest.raises(TypeError, match="lighting must be a Lighting"):
        with_outline(block(1), (0, 0), lighting="night")


@pytest.mark.parametrize("size", [(8, 2), (4, 8), (8, 8)])
def test_it_follows_a_window_that_is_resized_and_stays_black(size):
    window = pygame.display.set_mode((8, 4))
    window.fill(0)
    assert with_outline(window, (0, 0))[0].size == (10, 6)
    assert pygame.display.set_mode(size) is window
    window.fill(0)
    assert with_outline(window, (0, 0))[0].size == (size[0] + 2, size[1] + 2)


@pytest.mark.parametrize("source", [art("#g#r r##g ##gr"), smooth_disc(12, 5.3)])
@pytest.mark.parametrize("outline", [None, [Outline("white"), Outline("cyan", 3, lit=False)]])
@pytest.mark.parametrize("is_lit", [False, True])
@pytest.mark.parametrize(
    "settings",
    [
        {"effects": Dissolve(0.4, edge="red"), "emissive": "red"},
        {"effects": [Adjust(hue=90), lambda frame: pygame.transform.gaussian_blur(frame, 1)]},
        {"tint": "gray50"},
        {"flash": (255, 255, 255, 100), "tint": "orange", "emissive": (200, 100, 50)},
    ],
)
def test_effects_tint_flash_and_glow_are_a_sprites(settings, is_lit, outline, source):
    lighting = night() if is_lit else None
    sprite = OutlinedSprite(art=source, outline=outline, lighting=lighting)
    sprite.art_rect.topleft, before = (110, 104), raw(source)
    for name, value in settings.items():
        setattr(sprite, f"art_{name}", value)
    if is_lit:
        lighting.apply(pygame.Surface((140, 140)))
    image, dest = with_outline(source, (110, 104), outline, lighting=lighting, **settings)
    assert same(image, sprite.image)
    assert dest == sprite.rect.topleft
    assert np.array_equal(raw(source), before)


def test_a_flash_with_no_outline_on_one_cell_by_hand():
    image, dest = with_outline(art("rg. bbb"), (5, 7), None, area=(1, 0, 2, 1), flash="white")
    assert (rows(image), dest) == ("w", (5, 7))


@pytest.mark.parametrize("name", ["effects", "tint", "flash", "emissive"])
def test_a_bad_setting_is_named(name):
    with pytest.raises(TypeError, match=f"^{name} must be"):
        with_outline(block(1), (0, 0), **{name: 1.5})


def test_art_of_the_same_alpha_can_be_of_another_kind():
    """A soft edge in the art's own colour is anti-aliasing, and a far brighter one a glow."""
    hard, ring = art("..#.. .###. ##### .###. ..#.."), Outline("white", 3)
    smooth, glowing = (
        outlined(hard, Outline(color, 0.5), Outline(color, 0.3, edges="top"))
        for color in ((200, 100, 50), "white")
    )
    assert is_smooth(smooth) != is_smooth(glowing)
    for image in smooth, glowing:
        assert same(with_outline(image, (0, 0), ring)[0], outlined(image, ring))


@pytest.mark.parametrize("seed", range(6))
def test_it_draws_what_a_sprite_with_the_same_settings_does(seed):
    world = World(seed)
    world.lighting.apply(pygame.Surface((60, 60)))
    for _ in range(30):
        frame, outline = world.pick(*world.frames), world.some_outlines()
        lighting = world.pick(None, world.lighting)
        styles = {
            "effects": world.pick(None, *EFFECTS),
            "tint": world.pick("white", "gray50"),
            "flash": world.pick(None, (255, 0, 0, 90)),
            "emissive": world.pick(*EMISSIVE),
        }
        settings = {f"art_{name}": value for name, value in styles.items()}
        sprite = OutlinedSprite(art=frame, outline=outline, lighting=lighting, **settings)
        sprite.art_rect.topleft = 22, 20
        image, place = with_outline(frame, (22, 20), outline, lighting=lighting, **styles)
        assert np.array_equal(drawn(plain_sprite(image, *place)), drawn(sprite))
