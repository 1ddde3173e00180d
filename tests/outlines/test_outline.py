import copy
import pickle

import pygame
import pytest

from pygame_outline import ArtColor, Gradient, Outline, Pattern, outlined
from tests.pictures import block


def test_outlines_are_values():
    red = Outline("red", 2)
    assert (
        len(
            {red, Outline(pygame.Color("red"), 2.0), Outline([255, 0, 0], 2), Outline("#ff0000", 2)}
        )
        == 1
    )
    assert red.replace(corners=True) == Outline("red", 2, corners=True) != red
    with pytest.raises(AttributeError, match=r"replace\(thickness="):
        red.thickness = 3


def test_outlines_can_be_copied_and_pickled():
    for paint in ("red", Gradient("red", "blue"), Pattern(block(2), 1), ArtColor()):
        outline = Outline(paint, 2, edges="top")
        assert copy.deepcopy(outline) == pickle.loads(pickle.dumps(outline)) == outline


@pytest.mark.parametrize(
    "code",
    [
        "Outline('black', 1)",
        "Outline((1, 2, 3, 4), 2.5, corners=True, offset=(1, -2), edges=('top',), lit=False)",
        "Outline(Gradient('red', (1, 2, 3), direction=90), 3, shape='round')",
        "Outline(ArtColor(0.5), 1)",
    ],
)
def test_repr_is_the_code_that_makes_it(code):
    assert repr(eval(code)) == code


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: Outline("whte"), ValueError, "color.*'whte'.*Did you mean 'white'"),
        (lambda: Outline((300, 0, 0)), ValueError, r"color.*\(300, 0, 0\)"),
        (lambda: Outline(None), TypeError, "color.*None"),
        (lambda: Outline(thickness=-1), ValueError, "thickness must be from 0 to 1,024, not -1"),
        (lambda: Outline(thickness=1025), ValueError, "thickness.*1025"),
        (lambda: Outline(thickness=float("nan")), ValueError, "thickness.*nan"),
        (lambda: Outline(thickness="2"), TypeError, "thickness must be a number, not '2'"),
        (lambda: Outline(thickness=True), TypeError, "thickness"),
        (lambda: Outline(shape="rond"), ValueError, "shape.*Did you mean 'round'"),
        (lambda: Outline(side=1), TypeError, "side.*'outside'"),
        (lambda: Outline(corners="no"), TypeError, "corners must be True or False"),
        (lambda: Outline(threshold=0.5), ValueError, "threshold.*1 to 255"),
        (lambda: Outline(offset=3), TypeError, "offset.*pair"),
        (lambda: Outline(softness=-1), ValueError, "softness"),
        (lambda: Outline(edges="up"), ValueError, "edges.*'top'"),
        (lambda: Outline().replace(colour="red"), TypeError, "Did you mean 'color'"),
        (lambda: Gradient("red"), ValueError, "two colours"),
        (lambda: Pattern(block(0)), ValueError, "tile.*1x1"),
        (lambda: ArtColor("dark"), TypeError, "darken"),
        (lambda: outlined("hero.png"), TypeError, "surface.*pygame.image.load.*'hero.png'"),
        (lambda: outlined(block(1), "red"), TypeError, "outline must be an Outline.*'red'"),
        (lambda: outlined(block(16_383, 1)), ValueError, "16385x3.*16,384"),
    ],
)
def test_bad_arguments(make, error, message):
    with pytest.raises(error, match=message):
        make()
