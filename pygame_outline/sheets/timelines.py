"""From tags and numbered names to the order in which frames play."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ..base import arguments
from ..limits import MAX_FRAMES
from .images.reader import SUFFIXES
from .records import BrokenTag, SheetError, Tag

DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")

_DIGITS = re.compile(r"(\d{1,18})\)?$")


def declared_tag(
    name: str, first: int, last: int, direction: object, repeat: int
) -> Tag | BrokenTag:
    """Make a tag from a first and a last frame, as Aseprite gives it. A bad one is a BrokenTag."""
    if not isinstance(direction, str) or direction not in DIRECTIONS:
        wanted = "one of " + ", ".join(DIRECTIONS)
        return BrokenTag(name, arguments.complaint("its direction", direction, wanted))
    if not first <= last < 2**31:
        return BrokenTag(name, f"it runs from frame {first} to frame {last}")
    return Tag(name, range(first, last + 1), direction, repeat)


def within(tag: Tag | BrokenTag, count: int) -> Tag | BrokenTag:
    """The tag, if a sheet of `count` frames has all of its frames. Otherwise a BrokenTag."""
    if isinstance(tag, BrokenTag) or (tag.frames and tag.frames[-1] < count):
        return tag
    return BrokenTag(tag.name, f"its frames are not among the sheet's {count}")


def by_name(tags: Iterable[Tag | BrokenTag]) -> dict[str, Tag | BrokenTag]:
    """Give each tag a name of its own. Aseprite allows a second "fall", which is "fall (2)"."""
    named: dict[str, Tag | BrokenTag] = {}
    uses: Counter[str] = Counter()
    for tag in tags:
        name = tag.name
        while name in named:
            uses[tag.name] += 1
            name = f"{tag.name} ({uses[tag.name] + 1})"
        named[name] = tag._replace(name=name)
    return named


def numbered_runs(names: Sequence[str], has_animate_names: bool) -> dict[str, Tag]:
    """Group frames into animations: walk_01.png, walk0002 and "walk (3).png" are of "walk"."""
    runs: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for index, name in enumerate(names):
        stem, number = (has_animate_names and split_animate_name(name)) or _split_name(name)
        if stem := stem.rstrip(" _-./\\:(#"):
            runs[stem].append((number, index))
    return {
        stem: Tag(stem, tuple(index for _, index in sorted(run)))
        for stem, run in runs.items()
        if len(run) > 1 or run[0][0] <= 1  # a lone "tile_57" is just a name
    }


def split_animate_name(name: str) -> tuple[str, int] | None:
    """A symbol's name and a frame's number, or None if Adobe Animate wouldn't write this name.

    Animate adds four digits, so attack10000 starts "attack1". Other tools pad with more zeros,
    so walk00001 is still of "walk".
    """
    found = _DIGITS.search(name)
    if found is None or not name[-4:].isdecimal() or len(found[1]) < 4:
        return None
    is_padded = int(found[1]) < 10_000
    symbol = name[: found.start()] if is_padded else name[:-4]
    return symbol, int(name[-4:])


def _split_name(name: str) -> tuple[str, int]:
    """The text before the number that a name ends in, and that number. With none, ("", 0)."""
    if name.lower().endswith((*SUFFIXES, ".ase", ".aseprite")):
        name = name.rpartition(".")[0]
    found = _DIGITS.search(name)
    return (name[: found.start()], int(found[1])) if found else ("", 0)


def play_order(tag: Tag, loop: bool) -> list[int]:
    """One cycle of a loop, or all of a tag that ends. Each way of a ping-pong is one pass."""
    out = list(tag.frames)[:: -1 if tag.direction.endswith("reverse") else 1]
    bounces = tag.direction.startswith("pingpong") and len(out) > 1
    cycle = out + out[-2:0:-1] if bounces else out
    if loop:
        return cycle
    length = 1 + (tag.repeat or 2) * (len(out) - 1) if bounces else (tag.repeat or 1) * len(out)
    if length > MAX_FRAMES:
        raise SheetError(
            f"tag {tag.name!r} repeats to {length:,} frames and the limit is {MAX_FRAMES:,}: "
            "pass loop=True"
        )
    return [cycle[step % len(cycle)] for step in range(length)]
