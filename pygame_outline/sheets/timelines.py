"""Make a sheet's animations from its tags and its frames' names, and put their frames in order.

A tag is an animation that the file declares. A run is an animation made of numbered names, such as
walk_1 and walk_2. A `Tag` holds either kind: its name, its frames' indices, its direction and its
repeat count. A `BrokenTag` stands for a tag that can't be played, and holds the reason.

Adobe Animate calls an animation a *symbol*, and names each frame by adding four digits to the
symbol's name.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from ..base import arguments
from ..limits import MAX_FRAMES
from .images.reader import SUFFIXES
from .records import BrokenTag, SheetError, Tag

DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")

Run = list[tuple[int, int]]  # each frame's number and its index in the sheet, sorted by number

_DIGITS = re.compile(r"(\d{1,18})\)?$")
_PADDING = re.compile(r"(?<!\d)0+$")  # the zeros that walk00001 has before its last four digits
_SEPARATORS = " _-./\\:(#"


def declared_tag(
    name: str, first: int, last: int, direction: object, repeat: int
) -> Tag | BrokenTag:
    """Make a Tag for the frames from `first` to `last` inclusive, as Aseprite declares one.

    `direction` should be one of `DIRECTIONS`. `repeat` is the number of passes, or 0 for ever. A
    bad direction or range gives a BrokenTag.
    """
    if not isinstance(direction, str) or direction not in DIRECTIONS:
        wanted = "one of " + ", ".join(DIRECTIONS)
        return BrokenTag(name, arguments.complaint("its direction", direction, wanted))
    if not first <= last < 2**31:
        return BrokenTag(name, f"it runs from frame {first} to frame {last}")
    return Tag(name, range(first, last + 1), direction, repeat)


def within(tag: Tag | BrokenTag, count: int) -> Tag | BrokenTag:
    """Return `tag` if its last frame is in a sheet of `count` frames, or else a BrokenTag.

    A tag with no frames also gives a BrokenTag. A BrokenTag is returned as it is.
    """
    if isinstance(tag, BrokenTag) or (tag.frames and tag.frames[-1] < count):
        return tag
    return BrokenTag(tag.name, f"its frames are not among the sheet's {count}")


def by_name(tags: Iterable[Tag | BrokenTag]) -> dict[str, Tag | BrokenTag]:
    """Return the tags in a dict by name, renaming repeats: a second "fall" becomes "fall (2)"."""
    named: dict[str, Tag | BrokenTag] = {}
    uses: Counter[str] = Counter()
    for tag in tags:
        name = tag.name
        while name in named:
            uses[tag.name] += 1
            name = f"{tag.name} ({uses[tag.name] + 1})"
        named[name] = tag._replace(name=name)
    return named


def numbered_runs(names: Sequence[str], has_animate_names: bool) -> list[Tag]:
    """Group a sheet's frames into animations by their `names`, and return a Tag for each.

    walk_01.png, walk0002 and "walk (3).png" all belong to an animation called "walk". A name is
    left out if it has no number or is only a number. So is a lone frame that is numbered above 1,
    such as tile_57.

    `has_animate_names` says that Adobe Animate may have written the names. Only the last four
    digits are then the number, so attack10000 and attack20000 are in two animations.
    """
    runs = {
        stem: tuple(index for _, index in run)
        for stem, run in runs_by_stem(names, has_animate_names).items()
        if stem and (len(run) > 1 or run[0][0] <= 1)  # a lone "tile_57" is just a name
    }
    titles = _titles_of_symbols(runs) if has_animate_names else list(runs)
    return [Tag(title, run) for title, run in zip(titles, runs.values(), strict=True)]


def runs_by_stem(names: Sequence[str], has_animate_names: bool) -> dict[str, Run]:
    """Group frames by their stem, which is the text before the number that ends each of `names`.

    Return each stem's frames as (number, index in `names`) pairs, sorted by number. A suffix such
    as ".png" is ignored, and names with no number are left out. A stem loses the separators at its
    end, such as "_".

    `has_animate_names` says that Adobe Animate may have written the names. A number is then only
    the last four digits, if the name ends in that many. Every stem is then kept exactly, since
    "bold (" and "bold -" are two symbols.
    """
    runs: defaultdict[str, Run] = defaultdict(list)
    for index, name in enumerate(names):
        if split := (has_animate_names and split_animate_name(name)) or _split_name(name):
            stem, number = split
            runs[stem if has_animate_names else stem.rstrip(_SEPARATORS)].append((number, index))
    return {stem: sorted(run) for stem, run in runs.items()}


def split_animate_name(name: str) -> tuple[str, int] | None:
    """Split a name as Adobe Animate writes it, into (symbol's name, frame's number).

    Animate adds four digits, so attack10000 is frame 0 of "attack1". Return None for a name that
    doesn't end in four digits.
    """
    symbol, digits = name[:-4], name[-4:]
    return (symbol, int(digits)) if len(digits) == 4 and digits.isdecimal() else None


def _split_name(name: str) -> tuple[str, int] | None:
    """Split "walk_3.png" into ("walk_", 3). Return None for a name that doesn't end in a number."""
    if name.lower().endswith((*SUFFIXES, ".ase", ".aseprite")):
        name = name.rpartition(".")[0]
    found = _DIGITS.search(name)
    return (name[: found.start()], int(found[1])) if found else None


def _titles_of_symbols(symbols: Collection[str]) -> list[str]:
    """Return a unique animation name for each of `symbols`, in the same order.

    Each symbol is an Adobe Animate frame's name without its number: "walk_" for walk_0001, or
    "walk0" for walk00001. Padding zeros and separators are dropped from its end, so either becomes
    "walk". A symbol is left as it is if nothing would remain, or if the result would clash with
    another.
    """
    tidied = [_PADDING.sub("", symbol).rstrip(_SEPARATORS) for symbol in symbols]
    uses = Counter(tidied)
    return [
        tidy if tidy and uses[tidy] == 1 and tidy not in symbols else symbol
        for symbol, tidy in zip(symbols, tidied, strict=True)
    ]


def play_order(tag: Tag, loop: bool) -> list[int]:
    """Return the indices of a tag's frames in the order that they are shown.

    With `loop`, this is one cycle. Without it, this is every pass that `tag.repeat` asks for, or
    one pass if that is 0 (two for a ping-pong). A ping-pong's way out and its way back are each one
    pass.

    The order follows `tag.direction`. Raise SheetError if the passes make more than `MAX_FRAMES`.
    """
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
