"""The one place that looks for changes to a `Lighting`, and so decides when a `Scene` is stale.

Lists, rects and positions are changed in place, so every read compares them with copies.
Only a large world can't afford that for each of its sprites. There, each pass over the sprites has
an allowance, and once that is spent its other reads rely on the last comparison.
"""

from typing import Any

from .. import arguments
from .light_map import LightMaps
from .lights import PointLight, checked_lights, edits
from .scene import Placed, Scene, Settings, placed
from .walls import Walls

# Costs are in comparisons of one rect or one light.
ALWAYS_AFFORDABLE = 250
ALLOWANCE = 20_000  # for one pass
MOST_ZOOMS = 4


class Watcher:
    def __init__(self) -> None:
        self._settings: Settings | None = None
        self._lights: list[PointLight] = []
        self._states: list[list[Any]] = []  # the lights' own, and copies of them
        self._states_seen: list[list[Any]] = []
        self._placed: list[Placed] = []
        self._walls = Walls()
        self._maps = LightMaps()
        self._scenes: dict[float, Scene] = {}
        self._watched_after_first_pass: int | None = None
        self._spent = 0
        self._readers: set[int] = set()
        self._version: tuple[int, int, int] | None = None

    def start_pass(self) -> None:
        self._spent = 0
        self._readers.clear()
        # Sprite walls are watched for as long as a scene lasts. Under still lights that is for
        # ever, so start afresh once a moving view has left most of them behind.
        watched = len(self._walls.watched)
        if self._watched_after_first_pass is None:
            self._watched_after_first_pass = watched
        elif watched > 2 * self._watched_after_first_pass:
            self._drop_scenes()

    def note_read(self, sprites: tuple[Any, ...]) -> None:
        """A game may never call `apply`, so a second read of a sprite starts a pass too."""
        reader = id(sprites[0]) if sprites else 0
        if reader in self._readers:
            self.start_pass()
        self._readers.add(reader)

    def scene(
        self, settings: Settings, lights: list[PointLight], walls: list[Any], zoom: float
    ) -> Scene:
        version = edits.count, len(lights), len(walls)
        if self._spent < ALLOWANCE or version != self._version:
            self._compare(settings, lights, walls)
            self._version = version
        if (scene := self._scenes.get(zoom)) is None:
            if len(self._scenes) == MOST_ZOOMS:
                self._drop_scenes()
            scene = Scene(settings, self._placed, self._walls, zoom, self._maps)
            self._scenes[zoom] = scene
        return scene

    def _compare(self, settings: Settings, lights: list[PointLight], walls: list[Any]) -> None:
        if settings != self._settings:
            self._settings = settings
            self._drop_scenes()
        if lights != self._lights or self._states != self._states_seen:
            self._follow(lights)
        if walls or self._walls.has_any:
            try:
                changed = self._walls.follow(walls)
            except (TypeError, ValueError):  # a bad wall, after others may have been followed
                self._drop_scenes()
                raise
            if changed:
                self._drop_scenes()
        cost = len(lights) + self._walls.cost
        self._spent = self._spent + cost if cost > ALWAYS_AFFORDABLE else 0

    def _follow(self, lights: list[PointLight]) -> None:
        before = zip(self._states_seen, self._placed, strict=True)
        known = dict(zip(self._lights, before, strict=True))
        now = []
        for light in lights if lights == self._lights else checked_lights(lights):
            entry = known.get(light)
            if entry is None or entry[0] != light._state:
                position, beam = light._state
                entry = [position.copy(), beam], placed(arguments.pair("position", position), beam)
            now.append(entry)
        self._lights, self._states = list(lights), [light._state for light in lights]
        self._states_seen = [seen for seen, _ in now]
        self._placed = [each for _, each in now]
        self._drop_scenes()

    def _drop_scenes(self) -> None:
        self._scenes.clear()
        self._walls.watched.clear()
        self._watched_after_first_pass = None
