"""Notices changes to a `Lighting`'s lights and walls, at a cost that sprites share.

Lists, rects and positions are changed in place, so they have to be compared with copies. With few
of them that is done at every read. With many it is done once for each pass over the sprites: a pass
is over when some sprite asks a second time.
"""

import math
from typing import Any

from .. import arguments
from ..arguments import RGBA
from .lights import PointLight, checked_lights, edits
from .scene import Placed, Scene, placed
from .walls import Walls

FEW = 18  # walls, where a light counts as three
MOST_ZOOMS = 4


class Watcher:
    def __init__(self) -> None:
        self.passes = 0
        self._edits = self._count = -1
        self._lights: list[PointLight] = []
        self._states: list[list[Any]] = []  # the lights' own, and copies of them
        self._states_seen: list[list[Any]] = []
        self._placed: list[Placed] = []
        self._walls = Walls()
        self._scenes: dict[float, Scene] = {}
        self._stale: dict[float, Scene] = {}

    def trusted(self, count: int, last_pass: int) -> Scene | None:
        """The scene, unless a sprite that last asked in `last_pass` needs a `check` first."""
        if last_pass == self.passes:
            self.passes += 1
        elif last_pass == self.passes - 1 and count == self._count and edits.count == self._edits:
            return self._scenes.get(1)
        return None

    def check(self, lights: list[PointLight], walls: list[Any]) -> None:
        if (walls or self._walls) and self._walls.follow(walls):
            self.outdate()
        if lights != self._lights or self._states != self._states_seen:
            self._follow(lights)
        self._edits = edits.count
        self._count = len(lights) + len(walls) if 3 * len(lights) + len(walls) > FEW else -1

    def suspect(self) -> None:
        self._count = -1

    def outdate(self) -> None:
        self._stale |= self._scenes
        self._scenes = {}

    def scene(self, ambient: RGBA, cap: int, zoom: float) -> Scene:
        if (scene := self._scenes.get(zoom)) is None:
            scene = Scene(
                ambient, cap, self._placed, self._walls, zoom, self._stale.pop(zoom, None)
            )
            for scenes in (self._scenes, self._stale):
                if len(scenes) >= MOST_ZOOMS:
                    del scenes[next(each for each in scenes if each != 1)]
            self._scenes[zoom] = scene
        return scene

    def _follow(self, lights: list[PointLight]) -> None:
        known = {
            p.light: (seen, p) for seen, p in zip(self._states_seen, self._placed, strict=True)
        }
        now = []
        for light in lights if lights == self._lights else checked_lights(lights):
            entry = known.get(light)
            if entry is None or entry[0] != light._state:
                position, beam = light._state
                x, y = (math.floor(value + 0.5) for value in arguments.pair("position", position))
                entry = [position.copy(), beam], placed(light, (x, y), beam)
            now.append(entry)
        self._lights, self._states = list(lights), [light._state for light in lights]
        self._states_seen, before = [seen for seen, _ in now], self._placed
        self._placed = [each for _, each in now]
        if self._placed != before:
            self.outdate()
