import tempfile

import pygame
import pytest
from pygame import Vector2

from demo_game import art, hud, main
from demo_game.game import SIZE, Game
from tests.pictures import block, raw


def run(monkeypatch, *flags):
    monkeypatch.setattr("sys.argv", ["pygame-outline-demo", *flags])
    main.main()


def test_a_scripted_run_saves_its_last_tick(monkeypatch, tmp_path):
    for frames in ("1", "40"):
        run(monkeypatch, "--frames", frames, "--screenshot", str(tmp_path / f"{frames}.png"))
    first, last = (raw(pygame.image.load(path)) for path in tmp_path.iterdir())
    assert first.shape == (648, 1152, 4)
    assert (first != last).any()


def test_with_no_display_it_plays_by_itself_and_says_where_the_picture_is(
    monkeypatch, tmp_path, capsys
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    run(monkeypatch)
    (picture,) = tmp_path.iterdir()
    assert capsys.readouterr().out.endswith(f"plays by itself.\nThe picture is in {picture}\n")


@pytest.mark.parametrize("key", [pygame.K_c, pygame.K_l, pygame.K_EQUALS, pygame.K_MINUS])
def test_each_key_changes_the_clicked_sprite_and_its_close_up(key):
    game, screen = Game(), pygame.Surface(SIZE)
    game.selected = game.point_at(Vector2(96, 70))
    assert game.selected.name == "tree"
    game.point_at(Vector2(-9))
    close_ups = []
    for _ in range(2):
        game.update(0.0, Vector2())
        game.draw(screen)
        hud.draw(screen, game)
        close_ups.append(raw(screen.subsurface(hud.INSET)))
        game.press(key)
    assert (close_ups[0] != close_ups[1]).any()


def test_speed_does_not_depend_on_the_frame_rate():
    for fps in (10, 60, 240):
        game = Game()
        start = game.hero.feet
        for _ in range(fps // 2):
            main.advance(game, 1 / fps, Vector2(1, 0))
        assert game.hero.feet.distance_to(start + Vector2(31, 0)) < 0.01


def test_it_can_be_won_and_lost():
    game = Game()
    for glowcap in game.glowcaps[:]:
        game.hero.art_rect.midbottom, game.hero.safe_for = glowcap.feet, 1
        game.update(0.01, Vector2())
    assert (game.won, game.lost) == (True, False)
    game = Game()
    for _ in range(600):
        game.hero.art_rect.center = game.creatures[0].art_rect.center
        game.update(0.01, Vector2())
    assert (game.won, game.lost) == (False, True)


def test_h_switches_the_shadows_and_dawn_never_passes_the_arts_colours():
    game, screen = Game(), pygame.Surface(SIZE)

    def ground():
        screen.blit(art.GROUND)
        game.lighting.apply(screen)
        return raw(screen)[..., :3]

    game.update(0.0, Vector2())
    shadowed = ground()
    game.press(pygame.K_h)
    behind_a_stump, before_it = (112, 135), (114, 156)
    assert ground()[behind_a_stump].sum() > 1.5 * shadowed[behind_a_stump].sum()
    assert (ground()[before_it] == shadowed[before_it]).all()
    game.glowcaps.clear()
    for _ in range(5):
        game.update(0.5, Vector2())
        assert (ground() <= raw(art.GROUND)[..., :3]).all()


def test_no_shadow_falls_across_a_tree_and_its_own_has_its_shape():
    game = Game()
    tree = game.point_at(Vector2(262, 80))
    game.point_at(Vector2(-9))
    game.lighting.lights, game.hero.lantern.position = [game.hero.lantern], (262, 124)

    def light():
        game.lighting.apply(ground := block(*SIZE, "white"))
        return raw(ground)[..., 0], raw(tree.image)

    among_walls, picture = light()
    game.lighting.walls = []
    alone, same_picture = light()
    assert (picture == same_picture).all()
    crowns_shadow, beside_the_trunks = (92, 274), (106, 274)
    assert among_walls[crowns_shadow] < alone[crowns_shadow] - 50
    assert among_walls[beside_the_trunks] == alone[beside_the_trunks]
