"""`SeenLights`: the game's list of lights as it was last seen."""

from typing import Any, NamedTuple

from pygame import Rect

from .lights import Light, checked_lights
from .shading.screen_light import Beam
from .walls.watcher import Watcher


class _Record(NamedTuple):
    state: list[Any]  # a copy of the light's
    beam: Beam
    box: Rect  # empty for a light that is off


class SeenLights(Watcher):
    """`beams` has each light as it was, and `boxes` the part of the world that each reaches."""

    def __init__(self) -> None:
        super().__init__()
        self._records: list[_Record] = []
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
        self._given, self._cost, self._records = lights, len(lights), records
        self._states = [light._state for light in lights]
        self._states_seen = [record.state for record in records]
        self.beams = [record.beam for record in records]
        self.boxes = [record.box for record in records]


def _record_of(light: Light, last: _Record | None) -> _Record:
    if last is not None and last.state == light._state:
        return last
    beam = light._beam()
    return _Record(light._copy_of_state(), beam, beam.box if beam.tone.peak else Rect())
