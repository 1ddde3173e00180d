"""Work out the tags and pivots of a JSON sprite sheet that Aseprite has exported.

A tag is a named range of frames. The JSON gives that range in the timeline of the source file, and
not in the list of exported frames. The two differ after exporting with Ignore Empty, one tag only,
Split Tags, Split Layers, Split Grid or several files. The frames' names are the only evidence of
how they match. If the names leave a tag in doubt, it becomes a `BrokenTag` and is not guessed.

A `Found` is the result for one tag: its range among the exported frames, or a sentence that says
why that is not known. A *region* is the JSON's description of one exported frame. A *run* is a
stretch of neighbouring exported frames whose names differ only in a rising number, such as "hero
0", "hero 1" and "hero 3". A *slice* is a named rectangle in Aseprite, which may have a pivot.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ..atlas import number, signed
from ..json_values import EMPTY, Object, checked, field
from ..records import BrokenTag, Tag
from ..regions import AtlasRegion
from . import names
from .names import Name
from .owners import owners_of
from .places import Places, places_of
from .slices import Keys, pivots_at

Found = range | str  # a tag's frames in the export, or why they are not known

NAME_THE_TAGS = "Export with the Item Filename {title} #{tag} {frame}"
LEFT_OUT = "none of its frames were exported. Export with Frames: All, and Ignore Empty off"
OTHER_FRAMES = (
    f"the export's frames don't match what its tags count. {NAME_THE_TAGS}, or with Frames: All "
    "and Ignore Empty off"
)
SEVERAL_FILES = f"several files are in the export, and it may be of more than one. {NAME_THE_TAGS}"
SPLIT_LAYERS = "each layer has its own frames for it. Export with Split Layers off"
SPLIT_GRID = "each of its frames was cut into cells. Export with Split Grid off"


class _Run(NamedTuple):
    """Neighbouring frames of the export that come from one timeline, in rising order.

    `start` is the first frame's index in the export. `label` is what their names share apart from a
    tag and a number. `numbers` has each frame's number.
    """

    start: int
    label: str
    numbers: list[int]


def is_from_aseprite(meta: Object) -> bool:
    """Whether a JSON's `meta` names Aseprite or LibreSprite as its app, or names no app at all."""
    return bool(re.search("aseprite|libresprite|^$", str(meta.get("app") or ""), re.IGNORECASE))


def interpret(
    regions: list[AtlasRegion], declared: list[Tag | BrokenTag], meta: Object
) -> tuple[list[AtlasRegion], list[Tag | BrokenTag]]:
    """Match an export's tags and slice pivots to its frames, and return (regions, tags).

    `regions` are the exported frames, `declared` are the tags as the JSON gives them, and `meta` is
    the JSON's "meta" object. The regions may be returned in another order. They gain pivots only if
    a slice has some, and the frames' places in the timeline can be worked out. Each tag that is
    returned has indices into those regions, or is a `BrokenTag`.

    After an export with Split Grid, each region's offset is reset to (0, 0), and every tag is
    broken.
    """
    tags = [tag for tag in declared if isinstance(tag, Tag)]
    if tags:
        regions = _in_order(regions)
    keys = _pivot_keys(meta)
    frame_names = [region.name for region in regions]
    found: list[Found] = []
    timeline = None
    if "app" in meta and any(map(_is_a_cell, regions)):
        regions = [region._replace(offset=(0, 0)) for region in regions]
        found = [SPLIT_GRID] * len(tags)
    elif regions and (tags or keys):
        found, timeline = _by_tag_names(frame_names, tags) or _by_numbers(frame_names, tags)
    if keys and timeline:
        pivots = zip(regions, pivots_at(timeline, keys), strict=True)
        regions = [region._replace(pivot=region.pivot or pivot) for region, pivot in pivots]
    results = iter(
        BrokenTag(tag.name, frames) if isinstance(frames, str) else tag._replace(frames=frames)
        for tag, frames in zip(tags, found or [LEFT_OUT] * len(tags), strict=True)
    )
    return regions, [next(results) if isinstance(tag, Tag) else tag for tag in declared]


def _in_order(regions: list[AtlasRegion]) -> list[AtlasRegion]:
    """Return the regions in timeline order, file by file, going by the numbers in their names.

    A tool that sorts the JSON's keys puts "hero 10" before "hero 2". The order is left alone unless
    the names are all different, have no "#", and are in Aseprite's default format, such as "hero
    2.aseprite".
    """
    frame_names = [region.name for region in regions]
    one_for_each = len(set(frame_names)) == len(regions) and "#" not in "".join(frame_names)
    if not (one_for_each and names.is_usual(frame_names)):
        return regions
    files: dict[str, int] = {}
    keys = [
        (files.setdefault(n.label, len(files)), n.number or 0) for n in names.parse(frame_names)
    ]
    return [regions[index] for index in sorted(range(len(keys)), key=keys.__getitem__)]


def _is_a_cell(region: AtlasRegion) -> bool:
    """Whether a region was exported with Split Grid, which cuts each frame into cells.

    Such a region fills its whole frame and yet has an offset, which is the cell's place in the
    sprite.
    """
    return region.size == region.whole_size and region.offset != (0, 0)


def _pivot_keys(meta: Object) -> Keys:
    """Return the pivots of the first slice that has any, from the JSON's "meta" object.

    The result maps a timeline index to the pivot that applies from that frame on, as (x, y) in the
    frame's pixels, or None for no pivot. It is empty if no slice has a pivot.
    """
    for each in field(meta, "slices", list, []):
        keys: Keys = {}
        for key in field(checked(each, Object, "each of 'slices'"), "keys", list, []):
            bounds = field(checked(key, Object, "each key of a slice"), "bounds", Object, EMPTY)
            pivot = field(key, "pivot", Object, EMPTY)
            x, y = (signed(bounds, k, "a slice", 0) + signed(pivot, k, "a pivot", 0) for k in "xy")
            keys[round(number(key, "frame", "a slice", 0))] = (x, y) if pivot else None
        if any(keys.values()):
            return keys
    return {}


def _by_tag_names(
    frame_names: list[str], tags: list[Tag]
) -> tuple[list[Found], Places | None] | None:
    """Find each tag's frames from the tag names that appear in `frame_names`.

    Return (a `Found` for each of `tags`, each frame's index in the timeline). An index is None
    where it is in doubt, and the whole list is None if the frames come from several files or
    layers.

    Return None alone if the names don't contain tags, or if what looks like a tag seems to be part
    of a file's title.
    """
    parsed = names.parse(frame_names, {tag.name for tag in tags})
    declared, runs = defaultdict(list), defaultdict(list)
    for tag in tags:
        declared[tag.name].append(tag.frames)
    longest = {name: max(map(len, spans)) for name, spans in declared.items()}
    spans: list[Sequence[int] | None] = []  # of each frame's tag
    counted: list[int | None] = []  # each frame's place, if its tag was exported whole
    for (_, name), alike in groupby(parsed, lambda each: each[:2]):
        for run in _runs(list(alike)):
            start = len(spans)
            count = len(run.numbers)
            span = None
            if name is not None:
                if count > longest[name]:
                    return None  # it is a file's title, which happens to be a tag's name too
                runs[name].append(range(start, start + count))
                span = declared[name][min(len(runs[name]), len(declared[name])) - 1]
            spans += [span] * count
            counted += span if span and len(span) == count else [None] * count
    labels = {each.label.rstrip() for each in parsed}  # a space comes only before a number
    one_file = len(labels) == 1
    changes_within_a_file = len({n[:2] for n in parsed}) > len(labels)
    in_some_titles = len(runs) < len(declared) and not all(each.tag for each in parsed)
    if not runs or (in_some_titles and not changes_within_a_file):
        return None
    numbered = places_of(parsed, spans, names.is_usual(frame_names))
    timeline = [a if a is not None else b for a, b in zip(counted, numbered, strict=True)]
    # A frame is named after its innermost tag, so names can't give all of an outer tag's frames.
    # The declared ranges can, and are used if the names show that the whole timeline was exported.
    overlapping = _overlapping(tags)
    as_numbered = one_file and max(tag.frames[-1] for tag in tags) < len(parsed)
    as_numbered &= all(
        any(run[0] in span and run[-1] in span for span in declared[name][:64])
        for name in runs
        for run in runs[name]
    )
    as_numbered &= all(
        overlaps or len(declared[tag.name]) > 1 or runs.get(tag.name) == [tag.frames]
        for tag, overlaps in zip(tags, overlapping, strict=True)
    )
    if as_numbered:
        timeline = [index if place is None else place for index, place in enumerate(timeline)]
        return [range(tag.frames[0], tag.frames[-1] + 1) for tag in tags], timeline
    found: list[Found] = []
    seen: Counter[str] = Counter()
    for tag, overlaps in zip(tags, overlapping, strict=True):
        own = runs.get(tag.name, [])
        seen[tag.name] = seen[tag.name] + 1
        if not own:
            found.append(LEFT_OUT)
        elif len(own) != len(declared[tag.name]):
            found.append(SEVERAL_FILES if one_file else SPLIT_LAYERS)
        elif len(run_of_tag := own[seen[tag.name] - 1]) == len(tag.frames) or not overlaps:
            found.append(run_of_tag)
        else:
            found.append("other tags lie within it. Export with Split Tags, or Ignore Empty off")
    return found, timeline if one_file else None


def _overlapping(tags: list[Tag]) -> list[bool]:
    """For each tag, whether the next tag in the list starts inside it.

    Tags are listed in order of their first frames, so this finds every tag that contains another.
    """
    holds = [b.frames[0] in a.frames for a, b in pairwise(tags)]
    return [*holds, False]


def _by_numbers(
    frame_names: list[str], tags: list[Tag]
) -> tuple[list[Found], Sequence[int] | None]:
    """Find each tag's frames from the frame numbers in `frame_names`, which contain no tag names.

    Return (a `Found` for each tag, each frame's index in the timeline). The second is None where
    the numbers are unclear, or the frames come from several files.
    """
    runs = _runs(names.parse(frame_names))
    count = len(frame_names)
    last_tagged = max((tag.frames[-1] for tag in tags), default=count - 1)
    usual = names.is_usual(frame_names)
    base = _first_number(runs, last_tagged, usual)
    if base is None:
        return [OTHER_FRAMES] * len(tags), None
    runs = [run._replace(numbers=[n - base for n in run.numbers]) for run in runs]
    lengths = [run.numbers[-1] + 1 for run in runs]
    if len(runs) == 1:
        return _in_one_file(runs[0], tags), runs[0].numbers
    labels = {run.label for run in runs}
    without_layers = {re.sub(r" \(.*\)", "", label) for label in labels}
    if len(labels) > 1 and len(without_layers) == 1:
        return [SPLIT_LAYERS] * len(tags), [n for run in runs for n in run.numbers]
    if max(lengths) <= last_tagged < count and not usual:
        # No run is long enough to be a timeline, so the names count something else, as {tagframe}.
        bounds = {end for tag in tags for end in (tag.frames[0], tag.frames[-1] + 1)}
        if len(labels) > 1:
            one_timeline = all(a.frames[0] < b.frames[0] for a, b in pairwise(tags))
        else:
            one_timeline = all(run.start in bounds for run in runs[1:])
            one_timeline &= all(a.frames[0] <= b.frames[0] for a, b in pairwise(tags))
        if one_timeline:
            return [range(tag.frames[0], tag.frames[-1] + 1) for tag in tags], range(count)
    owners = owners_of(tags, lengths, [run.label for run in runs])
    found = [
        SEVERAL_FILES if owner is None else _frames_of(tag, runs[owner])
        for tag, owner in zip(tags, owners, strict=True)
    ]
    return found, None


def _in_one_file(run: _Run, tags: list[Tag]) -> list[Found]:
    """Return a `Found` for each of `tags`, in an export whose frames all come from one file.

    `run` is the whole export. `run.numbers` has each exported frame's index in that file's
    timeline, with gaps where Ignore Empty left frames out.

    With gaps, a tag gets whichever of its frames were exported. With none, a tag that ends past the
    last frame gets the sentence `OTHER_FRAMES`. Every tag then gets that sentence if the export may
    be just one later tag, numbered from 0.
    """
    count = len(run.numbers)
    length = run.numbers[-1] + 1
    if count < length:  # Ignore Empty left gaps, and may have left the end out too
        return [_frames_of(tag, run) for tag in tags]
    beyond = [tag.frames[-1] >= count for tag in tags]
    if any(beyond) and any(tag.frames[0] and len(tag.frames) == count for tag in tags):
        return [OTHER_FRAMES] * len(tags)  # it may be that tag alone, numbered from 0
    return [
        OTHER_FRAMES if is_beyond else _frames_of(tag, run)
        for tag, is_beyond in zip(tags, beyond, strict=True)
    ]


def _frames_of(tag: Tag, run: _Run) -> Found:
    """Return the range of exported frames that belong to `tag`, as indices into the export.

    `run` is the exported frames of the tag's file, and `run.numbers` has their indices in that
    file's timeline. If none of them is in the tag, return the sentence `LEFT_OUT`, which says so.
    """
    first, end = bisect_left(run.numbers, tag.frames[0]), bisect_right(run.numbers, tag.frames[-1])
    return range(run.start + first, run.start + end) or LEFT_OUT


def _runs(parsed: list[Name]) -> list[_Run]:
    """Split an export's frames into runs, each as (first frame's index, label, frames' numbers).

    `parsed` has each frame's name as (label, tag, number). The label is the rest of the name, such
    as the file's title. A new run starts where the label changes or a number fails to rise. A name
    with no number counts as one more than the name before it, or as 0 at the start of a run.
    """
    runs: list[_Run] = []
    for index, (label, _, given) in enumerate(parsed):
        if (
            not runs
            or label != runs[-1].label
            or (given is not None and given <= runs[-1].numbers[-1])
        ):
            runs.append(_Run(index, label, []))
        numbers = runs[-1].numbers
        following = numbers[-1] + 1 if numbers else 0
        numbers.append(following if given is None else given)
    return runs


def _first_number(runs: list[_Run], last_tagged: int, usual: bool) -> int | None:
    """Return the number that frame names give to the timeline's first frame, or None if unclear.

    `runs` are all of the export's runs, with the numbers as the names give them. `last_tagged` is
    the last timeline index that any tag covers. `usual` says that the names are in Aseprite's
    default format. Names that start at 1 are ambiguous: the format {frame1} counts from 1, but
    Ignore Empty may also have dropped frame 0.

    With the default format, the result is 0, unless counting from the lowest number makes the tags
    end exactly at the highest. With any other format, it is the lowest number. It is None only if
    that is above 0, there is one run, and the tags would then end past that run.
    """
    lowest, highest = min(run.numbers[0] for run in runs), max(run.numbers[-1] for run in runs)
    if usual or not lowest:
        return lowest if last_tagged == highest - lowest else 0
    return lowest if last_tagged <= highest - lowest or len(runs) > 1 else None
