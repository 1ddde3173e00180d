"""What is done to a frame before it is zoomed: a sprite's `art_effects`, and then `art_emissive`.

An effect is a function from a Surface to a Surface. `art_emissive` marks the pixels that stay
bright in the dark, by their colours or by a mask. An `Art` is a snapshot of a frame's pixels.

A *stage* is one step of the renderer: a tuple of a pure function and its settings, which is run as
`function(input, *settings)` and whose result can be cached. An immutable effect is *cacheable*, and
becomes a stage. Any other effect is *live*: it runs every time that the sprite's image is read, and
the stages after it start from the pixels that it returned.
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
    """A sprite's effects and emissive pixels, split into a part run at each read and a cached part.

    Call `start(frame)` for the first part, and run `stages` on its result for the second.

    first_effects: the effects that `start` runs. They are those up to and including the last live
        one, or all of them if there is a `glow_mask`.
    glow_mask: `art_emissive`, if that is a Surface. The game may draw on it at any time.
    stages: the stages for the remaining effects, and for `art_emissive`.
    """

    first_effects: tuple[Effect, ...] = ()
    glow_mask: Surface | None = None
    stages: Stages = ()

    @property
    def runs_at_each_read(self) -> bool:
        """Whether `start` must run every time that the image is read.

        That is so if there is a live effect, or a `glow_mask` that the game may have drawn on.
        """
        return bool(self.first_effects) or self.glow_mask is not None

    def start(self, frame: Art) -> StageInput:
        """Run `first_effects` on `frame`, and return the input for `stages`.

        Live effects are called each time, and the results of cacheable ones come from the cache if
        they are there. Without a `glow_mask`, the input is the changed frame, or `frame` itself if
        there are no `first_effects`. With one, the input's `value` is a pair: the changed frame,
        and a snapshot of the mask.
        """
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
    """Plan how to apply `effects` and `emissive` to a frame of `size`, which is (width, height).

    They are a sprite's `art_effects` and `art_emissive`. The result is
    (first_effects, glow_mask, stages). Its `start` runs `first_effects` at every read of the image,
    and `stages` then run on what that returns.

    The effects keep their order, so they are split by position. `first_effects` is all those up to
    and including the last live one, even if some are cacheable. `stages` has the rest, and then a
    stage for any emissive colours. But if `emissive` is a Surface, it is the `glow_mask`, every
    effect is in `first_effects`, and the only stage applies that mask. Otherwise `glow_mask` is
    None.

    Built-in effects that would do nothing are left out. If `size` has no area, the result changes
    nothing.
    """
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
    """Return a box, in `frame`'s pixels, that holds all that can show once `effects` have run.

    A game's own effect may draw anywhere, so the box is then the whole frame. Built-in effects stay
    within the bounding box of the pixels that aren't clear.
    """
    if any(type(each).__call__ is not BuiltInEffect.__call__ for each in _as_tuple(effects)):
        return 0, 0, *frame.size
    return frame.visible_box


def checked_effects(name: str, effects: Any) -> Effects:
    """Check that `effects` is an effect, a list of them, or None, and return the value to store.

    A list is returned as an immutable copy. `name` is the argument's name, for the TypeError.
    """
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
    """Whether `effect` is immutable, so that it can be in a cache key.

    Built-in effects are. So is a frozen dataclass or a named tuple that holds nothing mutable.
    """
    if isinstance(effect, BuiltInEffect):
        return True
    is_frozen = dataclasses.is_dataclass(effect) and cast(Any, effect).__dataclass_params__.frozen
    return (is_frozen or isinstance(effect, tuple)) and not is_mutable(effect)


def _stages_of(values: tuple[Effect, ...]) -> Stages:
    """Return a stage for each effect in `values`. The caller must pass only cacheable effects."""
    # The type is in the cache key too, since named tuples of two classes can be equal.
    return tuple([(_applied, effect, type(effect)) for effect in values])


def _after(art: Art, stages: Stages) -> Picture:
    """Return the picture that `stages` make of `art`, or `art` itself if there are no stages."""
    picture: Picture = run(art, stages) if stages else art
    return picture


def _applied(art: Picture, effect: Effect, _its_type: type | None = None) -> Picture:
    """The stage that calls `effect` on a copy of `art`, and returns a picture of the result.

    The effect must return a Surface of the same size, or this raises TypeError or ValueError. That
    Surface's `set_alpha` value is multiplied into the picture's alpha. An effect that needs its own
    result, as by reading its sprite's image, raises RuntimeError.

    `_its_type` is unused. It is an argument only so that the effect's class is in the cache key.
    """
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
