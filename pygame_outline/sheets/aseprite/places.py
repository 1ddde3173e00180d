"""Find where each frame of an Aseprite export was in the timeline of its source file.

This is for exports whose frame names include their tags, as in "hero #walk 3". A tag is a named
range of frames, and a `Name` is a frame's name, parsed into its tag and its number. A frame's
"place" is its index in the timeline, and a "span" is the range of places that a tag covers.
"""

from collections.abc import Sequence
from itertools import product

from .names import Name

Places = Sequence[int | None]  # None where the names leave it in doubt


def places_of(names: list[Name], spans: list[Sequence[int] | None], usual: bool) -> Places:
    """Return the place of each frame in `names`, or None for a frame whose place is in doubt.

    `spans[i]` is the span of the tag in `names[i]`, or None if that name has no tag. The number in
    a name may count from 0 or 1, and from the start of its tag or of the timeline. All four
    readings are tried, and a frame gets a place if those that fit agree. If `usual` says that the
    names are in Aseprite's default format, the first reading that fits is taken: normally from 0
    and from the tag.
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
    """Convert the `number` in a frame's name to its place, or None if that can't be told.

    `span` is that of the frame's tag, or None if it has no tag. Numbers start at `base`. They count
    from the start of `span` if there is one and `from_tag` is set, or else from the start of the
    timeline. A frame with no number has a place only if its span is one frame long.
    """
    if number is None:  # Aseprite doesn't number a tag of one frame
        return span[0] if span and len(span) == 1 else None
    return number - base + (span[0] if span and from_tag else 0)


def _fits(place: int | None, span: Sequence[int] | None) -> bool:
    """Whether a frame could be at `place`, given its tag's `span`.

    An unknown place, None, always fits. If `span` is None, any place from 0 up fits.
    """
    return place is None or (place in span if span else place >= 0)
