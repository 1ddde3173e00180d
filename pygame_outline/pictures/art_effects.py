"""The stages that run `art_effects`, the game's own or built in."""

from collections.abc import Callable
from typing import Any, cast

from pygame import Surface

from .. import arguments
from ..maths.arrays import alpha_of, with_alpha
from ..surfaces.pixels import opacity_of, read_pixels
from .picture import Picture, picture_from
from .runner import Stages

Effect = Callable[[Surface], Surface]


def checked_effects(name: str, effects: Any) -> Effect | tuple[Effect, ...] | None:
    if effects is None:
        return None
    wanted = "an effect, such as Adjust(saturation=0) or a function, a list of them, or None"
    listed = (effects,) if callable(effects) else arguments.several(name, effects, object, wanted)
    for effect in listed:
        if not callable(effect):
            raise TypeError(arguments.complaint(name, effect, wanted))
        try:
            hash(effect)
        except TypeError:
            raise TypeError(
                f"{name}: {effect!r} must be hashable, since its result is cached. "
                "For a dataclass, write @dataclass(frozen=True), and use tuples for lists."
            ) from None
    return cast(Effect | tuple[Effect, ...], effects if callable(effects) else listed)


def effect_stages(effects: Effect | tuple[Effect, ...] | None) -> Stages:
    if effects is None:
        return ()
    listed = (effects,) if callable(effects) else effects
    # The type is in the cache key too, since named tuples of two classes can be equal.
    return tuple((_apply, (type(effect), effect)) for effect in listed)


def _apply(art: Picture, settings: tuple[type, Effect]) -> Picture:
    _, effect = settings
    given = art.surface.copy()
    width, height = given.get_size()
    try:
        result = effect(given)
    except Exception as error:
        error.add_note(f"This came from {effect!r}, which is in the sprite's art_effects.")
        raise
    if not isinstance(result, Surface):
        raise TypeError(f"art_effects: {effect!r} must return a Surface, not {result!r}")
    if result.get_size() != (width, height):
        raise ValueError(
            f"art_effects: {effect!r} must keep the art's size, {width}x{height}, but it "
            f"returned {result.width}x{result.height}. To resize a sprite, use art_zoom."
        )
    pixels = read_pixels(result).copy()  # the game may keep the Surface and draw on it again
    if (opacity := opacity_of(result)) != 255:
        pixels = with_alpha(pixels, alpha_of(pixels) * (opacity / 255))
    return picture_from(pixels)
