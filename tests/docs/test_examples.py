import collections
import random
from pathlib import Path

import numpy as np
import pygame
import pytest

from pygame_outline import PointLight
from tests.oracles import light_on
from tests.pictures import block, raw

EXAMPLES = Path(__file__).parents[2] / "examples"
pytestmark = pytest.mark.filterwarnings("ignore:no fast renderer")


class SteadyClock:
    def tick(self, rate):
        return 1000 / rate


@pytest.fixture
def play(monkeypatch):
    """Runs an example, with a set of keys held for each tick. It gives the screens and globals."""

    def run(name, ticks, source=None, **names):
        screens, path = [], EXAMPLES / name

        def keys():
            return collections.defaultdict(bool, dict.fromkeys(ticks[len(screens)], True))

        def events():
            return [pygame.Event(pygame.QUIT)] * (len(screens) == len(ticks))

        monkeypatch.setattr(pygame, "Clock", SteadyClock)
        monkeypatch.setattr(pygame.event, "get", events)
        monkeypatch.setattr(pygame.key, "get_pressed", keys)
        monkeypatch.setattr(pygame.key, "get_just_pressed", keys)
        monkeypatch.setattr(pygame.display, "flip", lambda: screens.append(raw(names["screen"])))
        names["__file__"] = str(path)
        pygame.display.quit()
        exec(compile(source or path.read_text("utf-8"), name, "exec"), names)
        return screens, names

    yield run
    pygame.display.quit()


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.glob("*.py")))
def test_each_draws(play, name):
    screens, _ = play(name, [()] * 3)
    assert len(np.unique(screens[-1].reshape(-1, 4), axis=0)) > 4


def test_the_ported_game_is_its_old_self_with_a_ring_round_each_actor(play):
    lines = (EXAMPLES / "ported_platformer.py").read_text("utf-8").splitlines(keepends=True)
    *setting_up, drawing = (line for line in lines if "  # NEW" in line or "  # NIGHT" in line)
    old = "dark = None\n" + "".join(line for line in lines if line not in setting_up)
    blit = "        screen.blit(sprite.image, at)\n"

    def ring(screen, image, at):
        shape = pygame.mask.from_surface(image).to_surface(unsetcolor=(0, 0, 0, 0))
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            screen.blit(shape, (int(at.x) + dx, int(at.y) + dy))

    ticks = [(pygame.K_LEFT,)] * 20 + [(pygame.K_RIGHT,)] * 70
    ticks += [(pygame.K_RIGHT, pygame.K_UP)] * 40
    by_hand = "        if sprite in actors: ring(screen, sprite.image, at)\n" + blit
    ours, _ = play("ported_platformer.py", ticks)
    before, _ = play("ported_platformer.py", ticks, old.replace(drawing, blit))
    expected, _ = play("ported_platformer.py", ticks, old.replace(drawing, by_hand), ring=ring)
    for new, plain, ringed in zip(ours, before, expected, strict=True):
        assert (new == ringed).all()
        assert np.unique(new[(new != plain).any(2)][:, :3]).tolist() == [255]


def test_the_ported_games_lantern_lights_the_ground_and_not_the_sky(play):
    (_, night), names = play("ported_platformer.py", [(), (pygame.K_n,)])
    x, y = map(int, names["player"].rect.midbottom - names["camera"])
    assert night[y + 2, x, 0] > 3 * night[y + 2, x + 150, 0] > 0
    assert night[y - 30, x, :3].tolist() == night[2, 2, :3].tolist() == [11, 14, 36]


def test_the_swarm_has_three_teams_and_shots_that_hit(play, monkeypatch):
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: (900, 200))
    random.seed(0)
    _, names = play("swarm.py", [()] * 60)
    assert len({foe.art_effects for foe in names["foes"]}) == 3
    assert any(foe.health < 3 for foe in names["foes"])


@pytest.mark.parametrize("zoom", [0.75, 1, 2])
def test_every_layer_of_a_tiled_map_is_lit_where_it_is_drawn(play, zoom):
    _, names = play("pyscroll_map.py", [()])
    screen, night, group = names["screen"], names["night"], names["group"]
    names["renderer"].zoom, names["label"], night.walls = zoom, pygame.Surface((0, 0)), []
    names["hero"].art_rect.center = 213, 141  # among walls, furniture and trees
    names["draw"]()
    lit, view = raw(screen)[..., :3], group.view
    group.draw(screen)
    night.lights = [
        PointLight((each.position - view.topleft) * zoom, each.radius * zoom, each.color)
        for each in night.lights
    ]
    night.lights[0].intensity = names["lantern"].intensity
    expected = raw(screen)[..., :3] * np.minimum(light_on(night, 0, 0, *screen.size), 1)
    assert np.abs(lit - expected).max() <= 4


def test_the_dungeons_door_lets_the_lantern_into_the_next_room(play):
    (shut, opened), _ = play("dungeon.py", [(), (pygame.K_SPACE,)])
    past_the_door, past_the_wall = (112, 200), (70, 200)
    assert opened[past_the_door].sum() > shut[past_the_door].sum() + 100
    assert (opened[past_the_wall] == shut[past_the_wall]).all()


def test_the_card_under_the_pointer_lifts_and_glows(play, monkeypatch):
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: (450, 340))
    screens, names = play("cards.py", [()] * 15)
    assert names["picked"].art_rect.center == (450, 300)
    beyond_its_line = screens[-1][300 - 137 - 4, 450, :3]
    assert np.abs(beyond_its_line - (255, 224, 122)).max() < 30


@pytest.mark.parametrize("button", [0, 2])
def test_a_click_flips_a_card_or_burns_it(play, monkeypatch, button):
    clicks = iter([[False] * 3, [index == button for index in range(3)]])
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: (450, 340))
    monkeypatch.setattr(pygame.mouse, "get_just_pressed", lambda: next(clicks, [False] * 3))
    _, names = play("cards.py", [()] * 30)
    (card,) = (each for each in names["hand"] if each.place == 0)
    whole = card.art_rect.w * card.art_rect.h
    assert (card.art is names["BACK"], card.mask.count() < 0.8 * whole) == (
        not button,
        bool(button),
    )


def test_the_villages_shadows_swing_and_its_windows_come_on(play):
    _, names = play("village.py", [()])
    window, left_of_a_post, right_of_it = (62, 85), (133, 124), (133, 148)

    def at(hour):
        names["set_the_time"](hour)
        names["draw"]()
        names["daylight"].apply(light := block(384, 216, "white"))
        return raw(names["screen"])[window][:3].tolist(), raw(light)[..., 0]

    (_, morning), (by_day, _), (_, evening), (by_night, _) = map(at, (7.2, 12, 16.8, 23))
    assert morning[left_of_a_post] < morning[right_of_it] - 100
    assert evening[right_of_it] < evening[left_of_a_post] - 100
    assert (by_day, by_night) == ([95, 180, 224], [255, 224, 122])


def test_the_villages_fence_stops_the_heros_lantern(play):
    _, names = play("village.py", [()])
    names["set_the_time"](0)
    names["hero"].art_rect.midbottom, names["daylight"].lights = (150, 156), [names["lantern"]]
    names["draw"]()
    names["daylight"].apply(light := block(384, 216, "white"))
    assert (raw(light)[176:190, 105:190, 0] == names["daylight"].ambient[0]).all()
    assert raw(light)[168, 105:190, 0].min() > 150


def test_the_cave_is_dark_under_a_bright_hill_until_the_torch_comes(play):
    screens, names = play("cave.py", [(pygame.K_RIGHT,)] * 60)
    sky, grass = (20, 20), (177, 70)
    first, last = screens[0][..., :3], screens[-1][..., :3]
    assert first[sky].tolist() == last[sky].tolist() == [0x7E, 0xC4, 0xEE]
    assert np.abs(first[grass] - (0x6A, 0xA8, 0x4A)).max() <= 3
    assert names["body"].centerx == pytest.approx(162)
    assert last[150, 162, 0] > 3 * first[150, 162, 0] > 0


def test_in_the_duel_a_strike_hits_once_and_only_within_reach(play):
    strike, rest = [(pygame.K_s,)], [()] * 40
    _, far = play("duel.py", strike + rest)
    assert (far["blue"].health, far["red"].rect.bottom) == (5, 306)  # the floor, and the outline
    screens, near = play("duel.py", [(pygame.K_d,)] * 25 + strike + rest)
    assert (near["blue"].health, near["red"].health, near["red"].striking) == (4, 5, False)
    greens = [screen[215, 490, 1] for screen in screens]  # of the blue one's hood
    assert max(greens) > 240 > greens[-1]


@pytest.mark.parametrize("look", ["", "outline_thickness = 9", "art_effects = lambda art: art"])
def test_in_the_duel_no_look_changes_the_reach(play, look):
    source = (
        (EXAMPLES / "duel.py")
        .read_text("utf-8")
        .replace("art_trim = True", f"art_trim = True; {look}")
    )
    for gap, health in (191, 4), (193, 5):  # the blade's 26 pixels and the body's 6, at zoom 6
        placed = source.replace("BLUE, 480", f"BLUE, {240 + gap}")
        _, names = play("duel.py", [(pygame.K_s,)] + [()] * 15, placed)
        assert names["blue"].health == health


def test_the_duel_has_a_winner_and_r_starts_again_and_esc_ends_it(play):
    bout = ([(pygame.K_d,)] * 16 + [(pygame.K_s,)] + [()] * 28) * 5
    screens, names = play("duel.py", [*bout, *[(pygame.K_LEFT,)] * 5])
    assert (names["red"].health, names["blue"].health, names["blue"].art_rotation) == (5, 0, -90)
    assert names["red"].art_position.x <= 522 < names["blue"].art_position.x == 594  # cornered
    banners = [(screen[65:115, :, :3] == (0xE0, 0x52, 0x4D)).all(2).sum() for screen in screens]
    assert banners[0] == 0 < 1000 < banners[-1]
    screens, names = play("duel.py", [*bout[:45], (pygame.K_r,), (pygame.K_ESCAPE,), ()])
    assert (len(screens), names["blue"].health, names["red"].art_position) == (46, 5, (240, 300))


def test_in_the_duel_c_fills_the_corners_of_one_fighter(play):
    (before, after), names = play("duel.py", [(), (pygame.K_c,)])
    _, columns = np.nonzero((before != after)[..., :3].any(2))
    assert names["red"].corners
    assert (len(columns) % 36, columns.max() < 360) == (0, True)
