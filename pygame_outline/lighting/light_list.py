"""`LightList`: copies of the game's lights, kept in order to notice when any of them changes.

A light's *record*, a `_SeenLight`, is what is remembered of it. That is a copy of the light, the
settings that it had, and the rect of the world that it reaches, which is empty if it is off.
"""

from typing import Any, NamedTuple

from pygame import Rect, Surface

from ..base.snapshot import Snapshot
from .light import Light, checked_lights
from .walls.watcher import Watcher, is_same

PIXELS_PER_LIGHT = 200  # comparing so many of a picture's pixels costs as much as comparing a light


class _SeenLight(NamedTuple):
    """What is remembered of one light, from the last time that it was read.

    snapshot: a copy of the light, which the game can't change.
    watched: its settings at that time, which are compared with the light's to notice a change.
    box: the rect of the world that it reaches.
    """

    snapshot: Light
    watched: list[Any]  # equal to the light's `_watched` until the light changes
    box: Rect  # empty for a light that is off


class _Pictures(Watcher):
    """Notices when the game draws on an `ImageLight`'s picture.

    Comparing pixels is slow. So the pictures have a watcher of their own, which may check them less
    often than the lights' settings are checked.
    """

    def __init__(self, pictures: set[tuple[Surface, Snapshot]]) -> None:
        super().__init__()
        self._given = list(pictures)
        self._cost = sum(image.width * image.height for image, _ in self._given) // PIXELS_PER_LIGHT

    def compare(self, given: list[Any]) -> bool:
        """Return whether any picture has been drawn on since its pixels were copied.

        `given` is a list of (Surface, the copy of its pixels). The copies are not updated.
        """
        return not all(pixels.matches(image) for image, pixels in given)

    def have_changed(self) -> bool:
        """Return whether any picture has been drawn on since this watcher was made.

        Large pictures are compared only once in many calls. The calls in between return False.
        """
        return self.compare_if_affordable(self._given)


class LightList(Watcher):
    """The game's lights, as they were when they were last compared.

    `snapshots[i]` is a copy of light i, and `boxes[i]` is the rect of the world that it reaches.
    """

    def __init__(self) -> None:
        super().__init__()
        self._keep([], [])

    def compare_next_time(self) -> None:
        super().compare_next_time()
        if self._pictures is not None:
            self._pictures.compare_next_time()

    def compare(self, given: list[Any]) -> bool:
        is_same_list = given == self._given
        was_drawn_on = self._pictures is not None and self._pictures.have_changed()
        if is_same_list and not was_drawn_on and is_same(self._watched_now, self._watched_before):
            return False
        lights = self._given if is_same_list else checked_lights(given)
        known = {} if was_drawn_on else dict(zip(self._given, self._records, strict=True))
        self._keep(lights, [_record_of(light, known.get(light)) for light in lights])
        return True

    def _keep(self, lights: list[Light], records: list[_SeenLight]) -> None:
        """Remember the game's `lights` for the next comparison. `records[i]` is light i's record.

        This replaces all that was remembered before. It sets `snapshots` and `boxes` from the
        records, and starts watching any `ImageLight`'s picture for edits.
        """
        self._given = lights
        self._cost = len(lights)
        self._records = records
        self._watched_now = [light._watched for light in lights]
        self._watched_before = [record.watched for record in records]
        self.snapshots = [record.snapshot for record in records]
        self.boxes = [record.box for record in records]
        pictures = {each._picture_read for each in self.snapshots if each._picture_read}
        self._pictures = _Pictures(pictures) if pictures else None


def _record_of(light: Light, last: _SeenLight | None) -> _SeenLight:
    """Return a record of `light` as it is: a copy of it, its settings, and the rect it reaches.

    The rect is empty if the light is black or has no intensity. `last` is the light's previous
    record, or None. If the light's settings have not changed, `last` itself is returned.
    """
    if last is not None and is_same(last.watched, light._watched):
        return last
    snapshot = light._snapshot()
    # Item 0 is the light's own dict of settings, and no copy. That dict is replaced when a setting
    # is assigned, so until then the comparison is a quick test of identity.
    watched = [light._watched[0], *snapshot._watched[1:]]
    is_on = snapshot.intensity > 0 and any(snapshot.color[:3])
    return _SeenLight(snapshot, watched, snapshot._box() if is_on else Rect())
