"""Converts a sprite's state to and from the dict that its pickle holds.

The dict has the sprite's settings, its place in the world, and its place in its animation. Players'
saved games hold this dict, so a key keeps its meaning for good. A new key needs a default.

A `Placement` is the sprite's place in the world, and a `Playhead` is its place in its animation. A
frame's *pivot* is the anchor point that its sprite sheet gave it.
"""

import dataclasses
from typing import Any

import numpy as np
from pygame import Mask

from ..base.arrays import alpha_of
from ..base.surfaces import read_pixels, to_mask
from ..rendering.geometry import Size
from .animation import Pivot
from .placement import Placement
from .playhead import Playhead
from .setting_values import SettingValues

_SETTING_NAMES = [field.name for field in dataclasses.fields(SettingValues)]

SavedMask = tuple[int, int, bytes]  # its width, its height, and a bit for each pixel


def saved(
    settings: SettingValues,
    placement: Placement,
    playhead: Playhead,
    mask: Mask | None,
    frame_size: Size | None,
    pivot: Pivot,
) -> dict[str, Any]:
    """Return the dict to pickle, which has the entries of `placement` and `playhead`.

    It also has "settings", a dict of them by name, and "mask". `mask` is the Mask that the game has
    assigned, or None, and is saved as (width, height, packed bits). "last_frame" is `frame_size`
    and `pivot`, which are those of the last frame shown.
    """
    return {
        "settings": {name: getattr(settings, name) for name in _SETTING_NAMES},
        "mask": None if mask is None else _saved_mask(mask),
        **placement.saved(),
        **playhead.saved(),
        "last_frame": (frame_size, pivot),
    }


def restored(
    state: dict[str, Any],
) -> tuple[SettingValues, Placement, Playhead, Mask | None, Size | None, Pivot]:
    """Return the arguments of `SpriteState`, from the dict in a pickle.

    They are the settings, the placement, the playhead, the mask that the game had assigned, and the
    size and pivot of the last frame shown. The mask and the pivot are None if there was none, and
    the size is None if the sprite had never had art. A setting that is newer than the pickle gets
    its default.
    """
    settings = SettingValues(**state["settings"])
    settings.art_solid = bool(settings.art_solid)  # 0.6.0 saved None
    mask = None if state["mask"] is None else _restored_mask(state["mask"])
    playhead = Playhead.restored(state, settings.art_speed)
    frame_size, pivot = state.get("last_frame") or _frame_shown(playhead)  # it is new in 0.8.0
    return settings, Placement.restored(state), playhead, mask, frame_size, pivot


def from_0_5_0(state: list[Any]) -> dict[str, Any]:
    """Convert the list that release 0.5.0 pickled for a sprite to the dict that `restored` takes.

    That list holds `Placement` and `Playhead` objects. So no name may be taken out of those
    classes' `__slots__`, or such a pickle would not load.
    """
    settings, placement, playhead, _, mask, _ = state
    settings["outline"] = settings.pop("given_outline")
    placement.positioned = placement.has_had_pivot = placement.is_left_over = False
    return saved(SettingValues(**settings), placement, playhead, mask, *_frame_shown(playhead))


def _frame_shown(playhead: Playhead) -> tuple[Size | None, Pivot]:
    """Return the size and the pivot of the playhead's frame. Both are None if it has no art."""
    return None if playhead.frame is None else playhead.frame.get_size(), playhead.pivot


def _saved_mask(mask: Mask) -> SavedMask:
    """Return a Mask as (width, height, packed bits), since pygame can't pickle one."""
    is_set = alpha_of(read_pixels(mask.to_surface(unsetcolor=(0, 0, 0, 0)))) > 0
    return *mask.get_size(), np.packbits(is_set).tobytes()


def _restored_mask(mask: SavedMask) -> Mask:
    width, height, bits = mask
    is_set = np.unpackbits(np.frombuffer(bits, np.uint8), count=width * height)
    return to_mask(is_set.reshape(height, width).view(bool))
