"""Parse the names of the frames in an Aseprite export, for each frame's file, tag and number.

Aseprite's `--filename-format` can put these parts in any order or leave them out, and the JSON
doesn't record the format.

A tag is a named range of frames, such as "walk". So "hero #walk 3" has the file's title "hero", the
tag "walk" and the number 3.
"""

import re
from collections.abc import Collection, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

_EXTENSION = re.compile(r"\.ase(prite)?$", re.IGNORECASE)
_USUAL_NUMBER = re.compile(r"(?<= )\d{1,9}$")
_NUMBER = re.compile(r"\d{1,9}")
_WORD = re.compile(r"[^\W\d_]+|.", re.DOTALL)
LONGEST_NAME, MOST_WORDS = 256, 24  # only the end of a longer name is searched for a tag


class Name(NamedTuple):
    """The parts of one frame's name. `tag` and `number` are None if the name doesn't have them.

    `label` is all the rest of the name, which is usually the file's title and perhaps a layer's.
    """

    label: str
    tag: str | None
    number: int | None


def is_usual(names: Sequence[str]) -> bool:
    """Whether the frames' names are in Aseprite's default format, "{title} {frame}.{extension}".

    Every name must end in ".ase" or ".aseprite", but it is enough for one of them to have a number.
    """
    stems = (_EXTENSION.sub("", name) for name in names)
    return all(map(_EXTENSION.search, names)) and any(map(_USUAL_NUMBER.search, stems))


def parse(names: Sequence[str], tags: Collection[str] = ()) -> list[Name]:
    """Split each of an export's frame names into a `Name`: (label, tag, number).

    `tags` are the tag names to look for. The tag or the number is None if a name doesn't have it.
    The label is the rest of the name without its extension, usually the file's title.

    The names are parsed together, since only the whole list shows which number counts the frames.
    """
    pattern = _USUAL_NUMBER if is_usual(names) else _NUMBER
    split = [_without_tag(_EXTENSION.sub("", name), tags) for name in names]
    found = [list(map(int, pattern.findall(rest))) for rest, _ in split]
    # The frame's number is the one that most often goes up by one.
    columns = [[_at(numbers, place) for numbers in found] for place in (-1, 0, -2, 1, -3)]
    numbers = max(columns, key=_steps)
    repeat = len(set(names)) < len(names) and not all(map(str.isdigit, names))
    if repeat and not _steps(numbers) and any(tag is None for _, tag in split):
        # There is no frame number, so any digits are a title's.
        return [Name(rest, tag, None) for rest, tag in split]
    return [
        Name(pattern.sub("", rest), tag, number)
        for (rest, tag), number in zip(split, numbers, strict=True)
    ]


def _without_tag(name: str, tags: Collection[str]) -> tuple[str, str | None]:
    """Take one of `tags` out of a frame's name. Return (the rest of the name, that tag or None).

    A tag counts only if it is whole words of `name`, and a tag that is all digits must follow a
    "#". If several match, a tag that follows a "#" is preferred, and then the tag that ends last.
    """
    if not tags:
        return name, None
    words = _WORD.finditer(name, max(len(name) - LONGEST_NAME, 0))
    bounds = [*(word.start() for word in words), len(name)][-MOST_WORDS:]
    places = [
        (name[start - 1] == "#", end, -start)
        for start, end in combinations(bounds, 2)
        if name[start:end] in tags and (not name[start:end].isdigit() or name[start - 1] == "#")
    ]
    if not places:
        return name, None
    _, end, back = max(places)
    return name[:-back] + name[end:], name[-back:end]


def _at(numbers: list[int], place: int) -> int | None:
    """Return `numbers[place]`, or None if the list is too short."""
    return numbers[place] if -len(numbers) <= place < len(numbers) else None


def _steps(numbers: list[int | None]) -> int:
    """Count the `numbers` that are exactly one more than the number before. A None never counts.

    A name may hold several numbers, and the one that scores highest here is the frame's number.
    """
    return sum(a is not None and b == a + 1 for a, b in pairwise(numbers))
