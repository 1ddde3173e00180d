"""`LightList`: the game's list of lights as it was last seen."""

import copy
from typing import Any, NamedTuple

from pygame import Rect

from .lights import Light, checked_lights
from .walls.watcher import Watcher


class _Record(NamedTuple):
    snapshot: Light  # a copy, which the game can't change
    state: list[Any]  # equal to the light's `_state` until the light changes
    box: Rect  # empty for a light that is off


class LightList(Watcher):
    """`snapshots` has each light as it was, and `boxes` the part of the world that each reaches."""

    def __init__(self) -> None:
        super().__init__()
        self._keep([], [])

    def compare(self, given: list[Any]) -> bool:
        is_same_list = given == self._given
        if is_same_list and self._states == self._states_seen:
            return False
        lights = self._given if is_same_list else checked_lights(given)
        known = dict(zip(self._given, self._records, strict=True))
        self._keep(lights, [_record_of(light, known.get(light)) for light in lights])
        return True

    def _keep(self, lights: list[Light], records: list[_Record]) -> None:
        self._given = lights
        self._cost = len(lights)
        self._records = records
        self._states = [light._state for light in lights]
        self._states_seen = [record.state for record in records]
        self.snapshots = [record.snapshot for record in records]
        self.boxes = [record.box for record in records]


def _record_of(light: Light, last: _Record | None) -> _Record:
    if last is not None and last.state == light._state:
        return last
    snapshot = copy.copy(light)
    # The light's own dict of settings, since a dict is quickest to compare with itself.
    state = [light._state[0], *snapshot._state[1:]]
    is_on = snapshot.intensity > 0 and any(snapshot.color[:3])
    return _Record(snapshot, state, snapshot._box() if is_on else Rect())
