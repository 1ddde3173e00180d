import numpy as np
import pygame
import pytest

from pygame_outline import (
    Gradient,
    Lighting,
    Outline,
    OutlinedGroup,
    OutlinedSprite,
    Pattern,
    PointLight,
    XRay,
    outlined,
    picture_cache,
)
from tests.pictures import art, block, drawn, plain_sprite, random_art, rgba, rows


def picture(group, size, **options):
    surface = pygame.Surface(size, pygame.SRCALPHA)
    group.draw(surface, **options)
    return rows(surface)


def test_plain_sprites_are_outlined_one_by_one_or_merged_and_left_unchanged():
    image = art("g")
    first, second = plain_sprite(art("#"), 1, 1), plain_sprite(image, 2, 1)
    group = OutlinedGroup(first, second)
    assert picture(group, (4, 3)) == ".oo. oogo .oo."
    group.merge = True
    assert picture(group, (4, 3)) == picture(group.copy(), (4, 3)) == ".oo. o#go .oo."
    assert (second.image, rows(image), second.rect) == (image, "g", (2, 1, 1, 1))


@pytest.mark.parametrize("seed", range(30))
def test_merged_is_the_outline_of_the_flattened_sprites_under_any_camera(seed):
    rng = np.random.default_rng(seed)
    outline = Outline("white", int(rng.integers(1, 5)), shape=("cross", "round")[seed % 2])
    flat, group = (
        pygame.Surface((100, 100), pygame.SRCALPHA),
        OutlinedGroup(outline=outline, merge=True),
    )
    for x, y in rng.integers(0, 85, (12, 2)).tolist():
        source = random_art(rng)
        flat.blit(source, (x, y))
        group.add(plain_sprite(source, 1_000_000 + x, y - 500))
    corner = -20 - outline.thickness
    expected = drawn(plain_sprite(outlined(flat, outline), corner, corner))
    assert np.array_equal(drawn(group, offset=(-1_000_020, 480)), expected)


@pytest.mark.parametrize("merge", [False, True])
def test_an_unchanged_group_is_not_outlined_again_but_a_redrawn_image_is(merge):
    sprites = [plain_sprite(block(3), 5, 5), OutlinedSprite(art=block(4))]
    group = OutlinedGroup(sprites, merge=merge)
    drawn(group)
    misses = picture_cache.misses
    for step in range(5):
        for sprite in sprites:
            sprite.rect.x += 1
        drawn(group, offset=(step, 0))
    assert picture_cache.misses == misses
    sprites[0].image.fill("red")
    assert drawn(group)[6, 11].tolist() == [255, 0, 0]


def test_sprites_a_world_apart_merge_without_a_world_sized_picture():
    group = OutlinedGroup(
        plain_sprite(block(1), 1, 1), plain_sprite(block(1), 10**6, 10**6), merge=True
    )
    assert (
        picture(group, (3, 3)) == picture(group, (3, 3), offset=(1 - 10**6,) * 2) == ".o. o#o .o."
    )


def test_clear_erases_the_outline_too():
    screen = pygame.Surface((9, 9), pygame.SRCALPHA)
    group = OutlinedGroup(plain_sprite(block(2), 3, 3), outline=Outline(thickness=2))
    group.draw(screen)
    group.clear(screen, lambda surface, rect: surface.fill((0, 0, 0, 0), rect))
    assert not rgba(screen).any()


def test_a_faded_member_keeps_its_place_in_the_silhouette():
    hat = plain_sprite(art("r"), 2, 1)
    hat.image.set_alpha(51)
    group = OutlinedGroup(plain_sprite(art("#"), 1, 1), hat, merge=True)
    assert picture(group, (4, 3)) == ".oo. o#?o .oo."
    assert np.abs(drawn(group, backdrop="black")[1, 2] - (51, 0, 0)).max() <= 1


@pytest.mark.parametrize("merge", [False, True])
def test_a_lit_group_draws_as_a_lit_sprite_does(merge):
    night = Lighting("gray20", [PointLight((12, 8), 20, "orange")])
    stack = Outline("white"), Outline("cyan", 3, lit=False)
    alone = OutlinedSprite(art=block(8), outline=stack, lighting=night)
    member = OutlinedSprite(art=block(8), outline=None, lighting=night)
    alone.art_rect.topleft = member.art_rect.topleft = 10, 10
    for sprite in (member, plain_sprite(block(8), 10, 10)):
        group = OutlinedGroup(sprite, outline=stack, merge=merge, lighting=night)
        assert np.array_equal(drawn(group), drawn(alone))
    assert drawn(alone)[14, 7].tolist() == [0, 255, 255]


def test_members_keep_their_own_light_and_glow():
    dark = Lighting("black")
    member = OutlinedSprite(art=block(1), outline=Outline("red", lit=False), lighting=dark)
    member.art_rect.topleft = 2, 0
    assert picture(OutlinedGroup(member, outline=Outline("white")), (5, 1)) == "wrorw"
    group = OutlinedGroup(member, outline=Outline("white"), lighting=dark)
    assert picture(group, (5, 1)) == "ororo"
    member.lit = False
    assert picture(group, (5, 1)) == "or#ro"


@pytest.mark.parametrize("outlined_target", [False, True])
def test_xray_shows_only_where_the_sprite_is_hidden(outlined_target):
    hero, tree = plain_sprite(block(4, 2), 1, 1), plain_sprite(art("ggg ggg ggg gg."), 3, 0)
    if outlined_target:
        hero = OutlinedSprite(art=block(4, 2), outline=Outline((0, 0, 0, 0), 3))
        hero.art_rect.topleft = 1, 1
    group = pygame.sprite.Group(hero, tree)
    xray = XRay(group, target=hero, covers=[tree])
    assert picture(group, (6, 4)) == "...wwg .##ggw .##ggw ...ww."
    xray.outline, xray.fill = None, "blue"
    assert picture(group, (6, 4)) == "...ggg .##bbg .##bbg ...gg."
    tree.rect.x += 1
    assert picture(group, (6, 4)) == "....gg .###bg .###bg ....gg"
    xray.covers = []
    assert picture(group, (6, 4)) == "....gg .###gg .###gg ....gg"


def test_xray_follows_animation_and_transforms():
    hero = OutlinedSprite(art=[art("#."), art("##")])
    xray = XRay(target=hero, covers=[plain_sprite(block(20), -10, -10)], outline=None, fill="red")
    hero.art_flip_x, hero.art_zoom = True, 2
    assert (rows(xray.image), xray.rect) == ("..rr ..rr", (-1, 0, 4, 2))
    hero.update(0.1)
    assert rows(xray.image) == "rrrr rrrr"


def test_bad_arguments():
    with pytest.raises(TypeError, match="outline"):
        OutlinedGroup(outline="red")
    with pytest.raises(TypeError, match="image of"):
        drawn(OutlinedGroup(pygame.sprite.Sprite()))
    with pytest.raises(TypeError, match="covers"):
        XRay(target=OutlinedSprite(), covers=OutlinedSprite())


@pytest.mark.parametrize("settings", [{}, {"merge": True}, {"lighting": Lighting("red")}])
def test_members_far_off_screen_are_not_rendered(settings):
    far = [OutlinedSprite(art=block(5)), plain_sprite(block(6))]
    for sprite in far:
        sprite.rect.x = 5000
    group = OutlinedGroup(far, plain_sprite(block(1), -1, 0), **settings)
    assert (drawn(group)[0, 0].tolist(), picture_cache.misses) == ([0, 0, 0], 1)


def test_xrays_among_their_own_covers_hide_nothing():
    first, second = plain_sprite(block(1), 1, 0), plain_sprite(block(1), 2, 0)
    group = pygame.sprite.Group(first, second)
    for target, color in ((first, "red"), (second, "blue")):
        XRay(group, target=target, covers=group, outline=Outline(color))
    assert picture(group, (4, 1)) == ".br."


@pytest.mark.parametrize("killed", [0, 1])
def test_a_killed_target_or_cover_shows_no_xray(killed):
    hero, tree = sprites = plain_sprite(block(1)), plain_sprite(block(1))
    group = pygame.sprite.Group(sprites)
    xray = XRay(target=hero, covers=[tree], outline=None, fill="red")
    sprites[killed].kill()
    assert rows(xray.image) == "."
    group.add(sprites)
    assert rows(xray.image) == "r"


def test_an_xrays_fill_takes_any_paint():
    xray = XRay(target=plain_sprite(block(5)), covers=[plain_sprite(block(5))], outline=None)
    for fill, middle in [
        (Gradient("red", "white", "blue"), "rwbwr"),
        (Gradient("red", "white", "blue", "black", "red", direction=0), "rwbor"),
        (Pattern(art("rb")), "rbrbr"),
    ]:
        xray.fill = fill
        assert rows(xray.image).split()[2] == middle


@pytest.mark.parametrize("outlined_cover", [False, True])
def test_a_faded_cover_shows_as_much_xray_as_it_hides(outlined_cover):
    cover = OutlinedSprite(art=block(1)) if outlined_cover else plain_sprite(block(1))
    xray = XRay(target=plain_sprite(block(1)), covers=[cover], outline=None, fill=(255, 0, 0, 200))
    for opacity, expected in [(255, 200), (102, 80), (0, 0)]:
        (cover.art if outlined_cover else cover.image).set_alpha(opacity)
        assert xray.image.get_at((0, 0)).a == expected


def test_a_merged_picture_follows_the_opacity_of_one_member():
    strong, faint = (
        plain_sprite(block(4, color="white"), 5, 5),
        plain_sprite(block(4, color="white"), 9, 5),
    )
    group = OutlinedGroup(strong, faint, merge=True)
    for opacity in (255, 100, 200):
        faint.image.set_alpha(opacity)
        assert abs(drawn(group, backdrop="black")[6, 11, 0] - opacity) <= 1


class Scene(OutlinedGroup, pygame.sprite.LayeredUpdates):
    pass


@pytest.mark.parametrize("merge", [False, True])
def test_with_layered_updates_it_draws_in_layer_order(merge):
    front, back = plain_sprite(art("r"), 1, 1), plain_sprite(art("b"), 1, 1)
    scene, screen = Scene(front, layer=5, outline=Outline("white"), merge=merge), block(3, color=0)
    scene.add(back, layer=2)
    assert scene.draw(screen) == [(0, 0, 3, 3)] * 2
    assert rows(screen) == ".w. wrw .w."
    scene.move_to_front(back)
    scene.draw(screen)
    assert rows(screen) == ".w. wbw .w."


def test_a_layered_group_clears_after_a_sprite_that_was_off_screen_is_killed():
    scene = Scene(near := plain_sprite(block(1), 1, 1), far := plain_sprite(block(1), 900, 0))
    scene.draw(screen := block(3, color="white"))
    near.kill()
    far.kill()
    scene.clear(screen, block(3, color="white"))
    assert rows(screen) == "www www www"


@pytest.mark.parametrize("base", ["LayeredUpdates", "RenderUpdates"])
def test_bases_the_wrong_way_round_get_the_right_way(base):
    with pytest.raises(TypeError, match=r"first: class Wrong\(OutlinedGroup, \w+Updates\)"):
        type("Wrong", (getattr(pygame.sprite, base), OutlinedGroup), {})


def test_a_ported_subclass_may_call_the_constructor_of_group():
    class Camera(OutlinedGroup):
        def __init__(self):
            pygame.sprite.Group.__init__(self)

    camera, screen = Camera(), block(3, color=0)
    camera.add(plain_sprite(block(1), 1, 1))
    camera.draw(screen)
    assert rows(screen) == ".o. o#o .o."


def test_a_layered_group_refuses_a_wrong_argument_and_a_plain_one_a_layer():
    with pytest.raises(TypeError, match="outlines"):
        Scene(outlines=Outline("red"))
    with pytest.raises(TypeError, match=r"for layers, write class Scene\(OutlinedGroup, "):
        OutlinedGroup(layer=2)
    assert Scene(plain_sprite(block(1)), default_layer=4).layers() == [4]


NOTCHED, SQUARE = ".o. o#o .o.", "ooo o#o ooo"


def member(kind, x=1, corners=None):
    if kind == "plain":
        sprite = plain_sprite(art("#"), x, 1)
    else:
        sprite = OutlinedSprite(art=art("#"), outline=None, art_rect=(x, 1, 1, 1))
    sprite.corners = corners
    return sprite


@pytest.mark.parametrize("kind", ["plain", "outlined"])
@pytest.mark.parametrize("options", [{}, {"merge": True}, {"lighting": Lighting("white")}])
def test_a_members_corners_overrule_the_groups_which_overrule_the_outlines(kind, options):
    sprite = member(kind)
    group = OutlinedGroup(sprite, **options)
    assert (group.corners, picture(group, (3, 3))) == (False, NOTCHED)
    group.corners = True
    group.outline = Outline()
    assert (group.corners, picture(group, (3, 3)), group.copy().corners) == (True, SQUARE, True)
    sprite.corners = False
    assert picture(group, (3, 3)) == NOTCHED
    sprite.corners, group.corners = True, False
    assert picture(group, (3, 3)) == SQUARE
    sprite.corners, group.corners, group.outline = None, None, Outline(corners=True)
    assert (group.corners, picture(group, (3, 3))) == (True, SQUARE)


@pytest.mark.parametrize("kind", ["plain", "outlined"])
@pytest.mark.parametrize(
    ("first", "second", "of_group", "is_square"),
    [
        (True, False, False, True),
        (None, True, False, True),
        (None, False, True, False),
        (None, None, True, True),
    ],
)
def test_in_a_merged_picture_true_wins_then_false(kind, first, second, of_group, is_square):
    parts = member(kind, 1, first), member(kind, 2, second)
    group = OutlinedGroup(parts, member(kind, 9), merge=True, corners=of_group)
    top_row = ("oooo" if is_square else ".oo.") + "...." + ("ooo" if of_group else ".o.")
    assert picture(group, (11, 1)) == top_row


def test_a_plain_sprites_own_use_of_the_name_corners_is_left_alone():
    for corners in [(0, 0), (1, 1)], 4:
        assert picture(OutlinedGroup(member("plain", corners=corners)), (3, 3)) == NOTCHED


@pytest.mark.parametrize("outline", [None, Outline("red", 2)])
@pytest.mark.parametrize("options", [{}, {"merge": True}, {"lighting": Lighting("white")}])
def test_a_sprite_with_no_art_draws_nothing_and_hides_nothing(options, outline):
    gone = OutlinedSprite(art=block(3), outline=outline)
    gone.art = None
    never = OutlinedSprite(art_rect=(0, 0, 3, 3), outline=outline)
    assert picture(OutlinedGroup(gone, never, member("plain"), **options), (3, 3)) == NOTCHED
    assert not rgba(XRay(target=member("plain"), covers=[gone, never]).image).any()
    assert not rgba(XRay(target=gone, covers=[plain_sprite(block(9))], fill="red").image).any()


@pytest.mark.parametrize("options", [{"merge": True}, {"outline": Outline(edges="top")}])
def test_a_subclass_may_give_a_larger_image_of_its_own(options):
    class Wide(OutlinedSprite):
        image = property(lambda self: art("rrr"))

    sprite = Wide(art=art("#"), outline=None, art_rect=(1, 1, 1, 1))
    assert picture(OutlinedGroup(sprite, **options), (5, 1)) == ".ooo."


def test_a_wrong_argument_gets_the_right_name():
    with pytest.raises(TypeError, match=r"no argument 'outlines'\. Did you mean 'outline'"):
        OutlinedGroup(outlines=None)
