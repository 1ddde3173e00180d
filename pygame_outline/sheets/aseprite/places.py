"""Each frame's place in its file's timeline, in an export whose names hold their tags."""

from collections.abc import Sequence
from itertools import product

from .names import Name

Places = Sequence[int | None]  # None where the names leave it in doubt


def places_of(names: list[Name], spans: list[Sequence[int] | None], usual: bool) -> Places:
    """Each name's place in the timeline. `spans` has the timeline's frames of each name's tag.

    A number counts from 0 or from 1, and from the start of its tag or of the timeline. Aseprite's
    usual names count from 0 and from the tag.
    """
    readings = []
    for base, from_tag in product((0, 1), (True, False)):
        places = [
            _place(name.number, span, base, from_tag)
            for name, span in zip(names, spans, strict=True)
        ]
        if all(_fits(place, span) for place, span in zip(places, spans, strict=True)):
            if usual:
                return places
            readings.append(places)
    if not readings:
        return [None] * len(names)
    return [each[0] if len(set(each)) == 1 else None for each in zip(*readings, strict=True)]


def _place(number: int | None, span: Sequence[int] | None, base: int, from_tag: bool) -> int | None:
    if number is None:  # Aseprite doesn't number a tag of one frame
        return span[0] if span and len(span) == 1 else None
    return number - base + (span[0] if span and from_tag else 0)


def _fits(place: int | None, span: Sequence[int] | None) -> bool:
    return place is None or (place in span if span else place >= 0)
