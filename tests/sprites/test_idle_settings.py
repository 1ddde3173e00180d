"""A setting that does nothing costs nothing: it leads to the very same cached picture."""

import pytest

from pygame_outline import (
    Adjust,
    Dissolve,
    Outline,
    OutlinedSprite,
    Recolor,
    picture_cache,
    with_outline,
)
from tests.pictures import block, same, smooth_disc

LINE = Outline("white", 2)


@pytest.mark.parametrize("source", [block(9), smooth_disc(20, 8.3)], ids=["pixel", "smooth"])
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("art_flash", (255, 9, 255, 0)),
        ("art_flash", (255, 255, 255, -0.01)),
        ("art_tint", (255, 255, 255, 90)),
        ("art_effects", []),
        ("art_effects", [Dissolve(0, edge="red"), Adjust(hue=360), Recolor({})]),
        ("art_emissive", "red"),
        ("art_rotation", 390),
        ("outline", [LINE, Outline((0, 255, 255, 0), 6, softness=6)]),
        ("outline", [LINE, Outline("red", 0, corners=True)]),
    ],
)
def test_on_a_sprite(name, value, source):
    sprite = OutlinedSprite(art=source, outline=LINE)
    sprite.art_rotation = 30
    before, entries = sprite.image, len(picture_cache)
    setattr(sprite, name, value)
    assert same(sprite.image, before)
    assert (picture_cache.misses, len(picture_cache)) == (1, entries)


def test_in_with_outline():
    for settings in {}, {"flash": (9, 9, 9, 0), "tint": "#ffffff", "effects": Dissolve(0)}:
        with_outline(block(9), (0, 0), LINE, **settings)
    assert (picture_cache.misses, len(picture_cache)) == (1, 2)  # a picture and a visible box
