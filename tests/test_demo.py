import tempfile

import numpy as np
import pygame
import pytest
from pygame import Vector2
from scipy import ndimage

from demo_game import art, hud, main
from demo_game.game import SIZE, Game
from tests.pictures import raw


def run(monkeypatch, *flags):
    monkeypatch.setattr("sys.argv", ["pygame-outline-demo", *flags])
    main.main()


def test_a_scripted_run_saves_its_last_tick(monkeypatch, tmp_path):
    for frames in ("1", "40"):
        run(monkeypatch, "--frames", frames, "--screenshot", str(tmp_path / f"{frames}.png"))
    first, last = (raw(pygame.image.load(path)) for path in tmp_path.iterdir())
    assert first.shape == (648, 1440, 4)
    assert (first != last).any()


def test_with_no_display_it_plays_by_itself_and_says_where_the_picture_is(
    monkeypatch, tmp_path, capsys
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    run(monkeypatch)
    (picture,) = tmp_path.iterdir()
    assert capsys.readouterr().out.endswith(f"plays by itself.\nThe picture is in {picture}\n")


def shown(game, heading=(0, 0), seconds=0.0):
    screen = pygame.Surface(hud.SCREEN.size)
    game.update(seconds, Vector2(heading))
    hud.draw(screen, game)
    return raw(screen)[..., :3]


@pytest.mark.parametrize(
    ("key", "in_the_world", "on_the_panel"),
    [
        ("c", 30, 300),
        ("l", 250, 2000),
        ("=", 50, 500),
        ("-", 50, 500),
        ("h", 2000, 10),
        ("tab", 60, 2000),
    ],
)
def test_from_the_first_frame_each_key_plainly_changes_many_pixels(key, in_the_world, on_the_panel):
    game = Game()
    before = shown(game)
    game.press(
        getattr(pygame, {"=": "K_EQUALS", "-": "K_MINUS", "tab": "K_TAB"}.get(key, f"K_{key}"))
    )
    is_changed = np.abs(shown(game) - before).max(2) >= 25
    panel = hud.PANEL
    of_the_panel = is_changed[panel.top : panel.bottom, panel.left : panel.right].sum()
    assert of_the_panel >= on_the_panel
    assert is_changed.sum() - of_the_panel >= in_the_world


def test_the_keys_set_the_sprites_own_settings_and_they_last():
    game = Game()
    for actor in game.hero, game.glowcaps[0], game.trees[0]:
        game.selected, thickness = actor, actor.outline_thickness
        for key in pygame.K_c, pygame.K_l, pygame.K_PLUS:
            game.press(key)
        game.update(0.1, Vector2())
        assert (actor.corners, actor.lit, actor.outline_thickness) == (True, False, thickness + 1)


def test_the_close_up_holds_any_sprite():
    game = Game()
    for actor in game.actors:
        game.selected, actor.corners = actor, True
        for _ in range(9):
            game.press(pygame.K_PLUS)
        for _ in range(20):
            actor.update(0.08)
            assert 0 < max(hud.close_up(actor).size) <= min(hud.CLOSE_UP.size)


@pytest.mark.parametrize("heading", [(1, -1), (1, 1), (-1, -1), (-1, 1)])
def test_the_hero_cannot_walk_behind_the_inspector(heading):
    game = Game()
    game.hero.walk(Vector2(heading) * 1000)
    assert hud.WORLD.contains(game.hero.rect)
    assert not hud.PANEL.colliderect(hud.WORLD)


def test_the_sprite_under_the_pointer_gets_one_more_line_round_it():
    game = Game()
    before, stump = shown(game), next(each for each in game.actors if each.name == "stump")
    assert game.point_at(Vector2(stump.art_rect.center)) is stump
    after = shown(game)
    body = np.zeros(before.shape[:2], bool)
    place = pygame.Rect(stump.rect)
    body[place.top : place.bottom, place.left : place.right] = raw(stump.image)[..., 3] > 0
    line = ndimage.binary_dilation(body) & ~body
    assert np.array_equal((after != before).any(2), line)
    assert (after[line] == pygame.Color(art.GOLD)[:3]).all()


def test_the_selected_sprite_is_marked_even_a_dark_tree():
    game = Game()
    for tree in game.trees:
        game.selected, screen = tree, pygame.Surface(SIZE)
        hud.draw_brackets(screen, tree, art.GOLD)
        assert (raw(screen) == pygame.Color(art.GOLD)).all(2).sum() >= 20


def test_speed_does_not_depend_on_the_frame_rate():
    for fps in (10, 60, 240):
        game = Game()
        start = game.hero.feet
        for _ in range(fps // 2):
            main.advance(game, 1 / fps, Vector2(1, 0))
        assert game.hero.feet.distance_to(start + Vector2(31, 0)) < 0.01


def test_it_can_be_won_but_not_lost():
    game = Game()
    for gathered in (0, 1):
        for _ in range(300):
            game.hero.art_rect.center = game.creatures[0].art_rect.center
            game.update(0.01, Vector2())
        assert len(game.gathered) + len(game.glowcaps) == 7
        game.hero.art_rect.midbottom, game.hero.safe_for = game.glowcaps[gathered].feet, 1
        game.update(0.01, Vector2())
    for glowcap in game.glowcaps[:]:
        game.hero.art_rect.midbottom, game.hero.safe_for = glowcap.feet, 1
        game.update(0.01, Vector2())
    assert game.won
    screen = pygame.Surface(SIZE)
    for _ in range(5):  # and dawn never passes the art's colours
        game.update(0.5, Vector2())
        screen.blit(art.GROUND)
        game.lighting.apply(screen)
        assert (raw(screen) <= raw(art.GROUND))[..., :3].all()


def test_a_creatures_touch_sends_a_glowcap_back():
    game = Game()
    game.hero.art_rect.midbottom = game.glowcaps[0].feet
    game.update(0.01, Vector2())
    assert len(game.gathered) == 1
    game.hero.art_rect.center = game.creatures[2].art_rect.center
    game.update(0.01, Vector2())
    assert (len(game.gathered), len(game.glowcaps)) == (0, 7)


def test_the_hero_darkens_in_a_trees_shade_and_shows_whole_through_its_crown():
    game = Game()
    hero = game.hero

    def blue_at(feet):
        hero.art_rect.midbottom = feet
        shown(game)
        return raw(hero.image)[..., 2].max()

    assert blue_at((286, 142)) < blue_at((256, 150)) - 50
    blue_at((262, 86))
    assert np.count_nonzero(raw(game.xrays[0].image)[..., 3]) == hero.mask.count()


def test_a_click_on_a_row_of_the_panel_changes_that_setting_alone():
    game = Game()
    hero = game.hero

    def after_a_click_at(x, y):
        hud.click(game, Vector2(x, y))
        assert game.selected is hero
        return hero.corners, hero.lit, hero.outline_thickness, game.moon.shadows

    assert after_a_click_at(400, 50) == after_a_click_at(400, 140) == (False, True, 2, True)
    assert after_a_click_at(388, 102) == (True, True, 2, True)
    assert after_a_click_at(470, 111) == (True, False, 2, True)
    assert after_a_click_at(420, 129) == (True, False, 2, False)
    assert [after_a_click_at(420, 120)[2] for _ in range(5)] == [3, 4, 0, 1, 2]
    assert after_a_click_at(388, 102)[0] is False
    hud.click(game, Vector2(game.trees[11].art_rect.center))
    assert game.selected is game.trees[11]
