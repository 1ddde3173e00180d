"""What all the built-in effects promise."""

import copy
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest

import pygame_outline
from pygame_outline import Adjust, Colorize, Dissolve, Recolor
from tests.pictures import art, block, random_art, raw, rgba, rows, same
from tests.type_checking import ONLY_THE_GAME

EFFECTS = [
    Recolor({"red": "blue", (1, 2, 3): "white"}),
    Recolor({"red": "blue", "gray": "white"}, shades=True),
    Colorize("skyblue", 0.75),
    Adjust(hue=100 / 3, saturation=0.5, brightness=1.25),
    Dissolve(0.4, edge=(255, 160, 0, 200), edge_width=1.5, size=3, seed=-7, smooth=False),
]
NO_CHANGE = [
    Recolor({}, shades=True),
    Colorize("red", 0),
    Recolor({}),
    Adjust(),
    Adjust(hue=-720),
    Dissolve(0, edge="orange"),
]
PICTURE = ".rrw. rrwwb .rbb. r.w.b"
USERS_GAME = """
import pygame
from pygame_outline import Adjust, Dissolve, Recolor

names = {"red": "blue"}
numbers = {(255, 0, 0): (0, 0, 255)}
palette = [pygame.Color("red")]
art = pygame.Surface((8, 8))
art = Recolor(names)(Recolor(numbers)(Recolor(zip(palette, palette))(art)))
art = Recolor({"red": (0, 0, 255), (0, 0, 255): "red"})(art)
art = Adjust(hue=30).replace(saturation=0)(Dissolve(0.5, edge="orange")(art))
"""


def keyed(depth):
    surface = pygame.Surface((5, 4), 0, depth)
    if depth == 8:
        surface.set_palette([pygame.Color(name) for name in ("white", "magenta", "red", "blue")])
    surface.fill("magenta")
    for y, x in np.argwhere(rgba(art(PICTURE))[..., 3]):
        surface.set_at((x, y), art(PICTURE).get_at((x, y)))
    surface.set_colorkey("magenta")
    return surface


def cell_of_a_sheet():
    sheet = block(9)
    sheet.fill((0, 0, 0, 0), (2, 3, 5, 4))
    sheet.blit(art(PICTURE), (2, 3))
    return sheet.subsurface(2, 3, 5, 4)


@pytest.mark.parametrize("effect", EFFECTS + NO_CHANGE, ids=repr)
@pytest.mark.parametrize("source", [*map(keyed, (8, 16, 24, 32)), cell_of_a_sheet()])
def test_any_surface_gives_a_new_one_and_is_left_alone(effect, source):
    before = raw(source)
    result = effect(source)
    assert same(result, effect(art(PICTURE)))
    assert result.get_flags() & pygame.SRCALPHA
    assert result.get_colorkey() is None
    assert not result.get_locked()
    result.fill("green")
    assert np.array_equal(raw(source), before)
    assert not source.get_abs_parent().get_locked()


@pytest.mark.parametrize("effect", NO_CHANGE, ids=repr)
def test_neutral_settings_change_no_pixel(effect):
    rng = np.random.default_rng(1)
    for _ in range(20):
        source = random_art(rng, soft=True)
        assert np.array_equal(raw(effect(source)), raw(source))


@pytest.mark.parametrize("effect", EFFECTS, ids=repr)
class TestEachEffect:
    @pytest.mark.parametrize("size", [(0, 0), (0, 3), (3, 0), (1, 1), (4, 2)])
    def test_empty_art_stays_empty(self, effect, size):
        result = effect(pygame.Surface(size, pygame.SRCALPHA))
        assert result.size == size
        assert not raw(result).any()

    def test_set_alpha_passes_to_the_result(self, effect):
        source = art(PICTURE)
        source.set_alpha(40)
        assert effect(source).get_alpha() == 40
        assert rows(effect(source)) == rows(effect(art(PICTURE)))

    def test_it_is_a_value(self, effect):
        from_repr = eval(repr(effect), vars(pygame_outline).copy())
        unpickled = pickle.loads(pickle.dumps(effect))
        twins = [from_repr, unpickled, copy.copy(effect), copy.deepcopy(effect), effect.replace()]
        assert set(twins) == {effect}
        assert effect not in NO_CHANGE
        with pytest.raises(AttributeError, match="can't be changed"):
            effect.amount = 1

    def test_it_wants_a_surface(self, effect):
        with pytest.raises(TypeError, match="surface must be a Surface"):
            effect("hero.png")


def test_repr_shows_what_differs_from_the_defaults():
    assert repr(Adjust(saturation=0)) == "Adjust(saturation=0)"
    assert repr(Dissolve(0.5, edge="orange")) == "Dissolve(0.5, edge='orange')"
    assert repr(Recolor({(255, 0, 0): (1, 2, 3)})) == "Recolor({'red': (1, 2, 3)})"


def test_replace_changes_one_setting():
    assert Adjust(hue=9).replace(brightness=2) == Adjust(hue=9, brightness=2)
    assert Dissolve(0, edge="red").replace(amount=1.2) == Dissolve(1, edge="red")
    assert Recolor({}).replace(colors={"red": "blue"}) == Recolor({"red": "blue"})


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: Recolor("red"), TypeError, "colors must be a dict of old colours to new ones"),
        (lambda: Recolor(["red", "blue"]), TypeError, "colors must be a dict"),
        (lambda: Recolor([(255, 0, 0), (0, 0, 255)]), TypeError, "colors must be a dict"),
        (lambda: Recolor({"rde": "blue"}), ValueError, "a colour to replace must be a colour"),
        (lambda: Recolor({"red": None}), TypeError, "the new colour for 'red' must be a colour"),
        (lambda: Recolor({"red": "blue", "#ff0000": "tan"}), ValueError, "'red' two new colours"),
        (lambda: Adjust(hue="red"), TypeError, "hue must be a number"),
        (lambda: Adjust(saturation=float("nan")), ValueError, "saturation must be finite"),
        (lambda: Adjust().replace(brigthness=2), TypeError, "Did you mean 'brightness'"),
        (lambda: Dissolve(None), TypeError, "amount must be a number"),
        (lambda: Dissolve(float("nan")), ValueError, "amount must be finite"),
        (lambda: Dissolve(0.5, edge="ornage"), ValueError, "edge must be a colour.*'orange'"),
        (lambda: Dissolve(0.5, size=(4, 4)), TypeError, "size must be a number"),
        (lambda: Dissolve(0.5, seed=0.5), ValueError, "seed must be a whole number"),
        (lambda: Dissolve(0.5, smooth="yes"), TypeError, "smooth must be True or False"),
    ],
)
def test_bad_settings_are_named(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_a_users_effects_type_check(tmp_path):
    game = tmp_path / "game.py"
    game.write_text(USERS_GAME)
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        ONLY_THE_GAME,
        f"--cache-dir={tmp_path}",
        str(game),
    ]
    result = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert result.returncode == 0, result.stdout
