"""What is done to a frame before it is zoomed: `art_effects`, and then `art_emissive`.

An immutable effect is a stage like any other. Any other effect is *live*: it runs at each
read, outside the cache, and the stages after it start from the pixels that it returned.
"""

import dataclasses
from collections.abc import Callable
from threading import get_ident
from typing import Any, NamedTuple, cast

from pygame import Surface

from ..base import arguments
from ..base.arrays import alpha_of, with_alpha
from ..base.rects import Box
from ..base.surfaces import opacity_of, read_pixels
from ..base.values import FrozenList, is_mutable
from ..effects.effect import BuiltInEffect
from .art import Art, art_of
from .emissive import Emissive, glow_by_colors, glow_by_mask
from .geometry import Size
from .picture import Picture, picture_from
from .runner import Fingerprinted, StageInput, Stages, run

Effect = Callable[[Surface], Surface]
Effects = Effect | tuple[Effect, ...] | None

_running: list[tuple[int, Effect]] = []  # the effects that are under way, each with its thread


class ArtChanges(NamedTuple):
    """What is done to a frame before it is zoomed.

    `start` does what can't be cached by its settings, and `stages` do the rest.
    """

    # The effects that `start` runs: up to the last live one, or all if there is a `glow_mask`.
    first_effects: tuple[Effect, ...] = ()
    glow_mask: Surface | None = None
    stages: Stages = ()

    @property
    def runs_at_each_read(self) -> bool:
        """Whether `start` has work to do at each read: a live effect, or a mask to look at."""
        return bool(self.first_effects) or self.glow_mask is not None

    def start(self, frame: Art) -> StageInput:
        """The input for `stages`, as it is at this moment."""
        art = frame
        stages: Stages = ()
        for effect in self.first_effects:
            if _is_cacheable(effect):
                stages += _stages_of((effect,))
            else:
                art, stages = Art(_applied(_after(art, stages), effect).surface), ()
        if self.glow_mask is None:
            return art
        mask = art_of(self.glow_mask)
        fingerprint = art.fingerprint, stages, mask.fingerprint, mask.opacity
        return Fingerprinted((_after(art, stages), mask), fingerprint)


NO_CHANGES = ArtChanges()


def art_changes(effects: Effects, emissive: Emissive, size: Size) -> ArtChanges:
    """The changes that these settings make to a frame of `size`."""
    if (effects is None and emissive is None) or 0 in size:
        return NO_CHANGES
    listed = tuple([each for each in _as_tuple(effects) if not _does_nothing(each)])
    if isinstance(emissive, Surface):
        return ArtChanges(listed, emissive, ((glow_by_mask,),))
    first_cached = len(listed)
    while first_cached and _is_cacheable(listed[first_cached - 1]):
        first_cached -= 1
    stages = _stages_of(listed[first_cached:])
    if emissive:
        stages += ((glow_by_colors, emissive),)
    return ArtChanges(listed[:first_cached], None, stages)


def box_after(effects: Effects, frame: Art) -> Box:
    """The part of `frame` that may show once `effects` have run, which a trim must keep.

    A game's own effect may draw anywhere. No built-in one draws outside the visible box.
    """
    if any(type(each).__call__ is not BuiltInEffect.__call__ for each in _as_tuple(effects)):
        return 0, 0, *frame.size
    return frame.visible_box


def checked_effects(name: str, effects: Any) -> Effects:
    if effects is None or callable(effects):
        return cast(Effects, effects)
    wanted = "an effect, such as Adjust(saturation=0) or a function, a list of them, or None"
    listed = arguments.several_but_none(name, effects, object, wanted)
    for effect in listed:
        if not callable(effect):
            raise TypeError(arguments.complaint(name, effect, wanted))
    return cast(Effects, FrozenList(listed))


def _as_tuple(effects: Effects) -> tuple[Effect, ...]:
    return (effects,) if callable(effects) else effects or ()


def _does_nothing(effect: Effect) -> bool:
    return isinstance(effect, BuiltInEffect) and effect._does_nothing()


def _is_cacheable(effect: Effect) -> bool:
    """Whether it is built in, or a frozen dataclass or named tuple that holds nothing mutable."""
    if isinstance(effect, BuiltInEffect):
        return True
    is_frozen = dataclasses.is_dataclass(effect) and cast(Any, effect).__dataclass_params__.frozen
    return (is_frozen or isinstance(effect, tuple)) and not is_mutable(effect)


def _stages_of(values: tuple[Effect, ...]) -> Stages:
    # The type is in the cache key too, since named tuples of two classes can be equal.
    return tuple([(_applied, effect, type(effect)) for effect in values])


def _after(art: Art, stages: Stages) -> Picture:
    picture: Picture = run(art, stages) if stages else art
    return picture


def _applied(art: Picture, effect: Effect, _its_type: type | None = None) -> Picture:
    given = art.surface.copy()
    width, height = given.get_size()
    if (call := (get_ident(), effect)) in _running:
        raise RuntimeError(
            "an effect needs its own result: it must not read its sprite's image or mask, "
            "nor call light_at on a Lighting that has its sprite among the walls"
        )
    _running.append(call)
    try:
        result = effect(given)
    except Exception as error:
        error.add_note(f"This came from {effect!r}, which is in art_effects or effects=.")
        raise
    finally:
        _running.remove(call)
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
