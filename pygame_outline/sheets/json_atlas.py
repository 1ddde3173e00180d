"""Read a JSON atlas, in TexturePacker's layout or one of those that extend it.

That covers JSON Hash and JSON Array, Phaser's multiatlas, PixiJS's animations and linked files, the
exports of Aseprite and Adobe Animate, and the sheets that `bake` writes. In these functions,
`document` is a whole JSON file, and `meta` is its "meta" object.

A *page* is one picture of an atlas. A *region* (`AtlasRegion`) says where one frame's art is on a
page, and where that art goes in the *whole frame*, which has its trimmed margins back. A `Tag` is a
named animation, with its frames' indices. A `BrokenTag` stands for an animation that can't be
played, and holds the reason.
"""

from pathlib import Path
from typing import Any

from .aseprite import exports
from .atlas import (
    MissingFileError,
    Page,
    blank_region,
    find_file,
    is_blank,
    is_true,
    number,
    signed,
    unpack,
)
from .json_values import EMPTY, Object, checked, field, parse
from .polygons import triangles_of
from .records import BrokenTag, Contents, Tag, blaming, check_frame_count, indices_by_name
from .regions import AtlasRegion
from .timelines import declared_tag, within

OUR_APP = "pygame-outline"
_ANIMATE_APPS = "Adobe Animate", "Adobe Flash"  # Flash is its older name, as in "Adobe Flash CS6"


def read(path: Path) -> Contents:
    """Load the atlas at `path`, together with any other atlases that it links to.

    Return a `Contents` with the frames and animations of them all, and the files that were read.
    Its scale and its count of plays come from the file at `path`.
    """
    pages: list[Page] = []
    tags: list[Tag | BrokenTag] = []
    animations: list[tuple[str, Any]] = []
    queue = [path]
    known = {path.resolve()}
    count = 0
    for file in queue:
        with blaming(file):
            document = parse(file)
            meta = field(document, "meta", Object, EMPTY)
            its_pages = _pages(file, document, meta)
            if file is path:
                scale = _scale(document, meta)
                plays = round(number(meta, "plays", "'meta'", 0))
                first_meta = meta
            spans = [_span(tag) for tag in field(meta, "frameTags", list, [])]
            if exports.is_from_aseprite(meta) and len(its_pages) == 1:
                regions, spans = exports.interpret(its_pages[0].regions, spans, meta)
                its_pages = [its_pages[0]._replace(regions=regions)]
            tags += [_moved(tag, count) for tag in spans]
            pages += its_pages
            count += sum(len(page.regions) for page in its_pages)
            check_frame_count(count)
            animations += _listed(document, meta)
            for related in _related(file, meta):
                if related.resolve() not in known:
                    known.add(related.resolve())
                    queue.append(related)
    from_animate = str(first_meta.get("app")).startswith(_ANIMATE_APPS)
    contents = unpack(pages, from_animate=from_animate)
    indices = indices_by_name([frame.name for frame in contents.frames])
    listed = dict.fromkeys(_listed_tag(name, frames, indices) for name, frames in animations)
    tags = [within(tag, count) for tag in (*tags, *listed)]
    runs = _baked_runs(first_meta, count)
    return contents._replace(tags=tags, scale=scale, plays=plays, runs=runs)


def _pages(file: Path, document: Object, meta: Object) -> list[Page]:
    """The pages that `file` describes: one if it has "frames", or else all of its "textures".

    Each `Page` has `file`, its picture's name or "" if none is given, and its frames' regions.
    """
    if "frames" in document:
        return [Page(file, field(meta, "image", str, ""), _regions(document, meta))]
    return [
        Page(file, field(each, "image", str, ""), _regions(each, meta))
        for each in _textures(document)
    ]


def _textures(document: Object) -> list[Object]:
    """The "textures" of a Phaser multiatlas, with one object for each page.

    Other atlases have none.
    """
    return [
        checked(each, Object, "each of 'textures'")
        for each in field(document, "textures", list, [])
    ]


def _scale(document: Object, meta: Object) -> float:
    """The atlas's "scale", or 1 if that is missing, zero or unreadable."""
    holder = meta if "frames" in document else next(iter(_textures(document)), meta)
    try:
        return number(holder, "scale", "'meta'", 1) or 1
    except ValueError:  # no pixel depends on the scale, so a bad one isn't worth an error
        return 1


def _related(file: Path, meta: Object) -> list[Path]:
    """Find the other atlas files that `file` lists in "related_multi_packs".

    Raise if one is missing.
    """
    found = []
    for name in field(meta, "related_multi_packs", list, []):
        related = find_file(file.parent, checked(name, str, "each of 'related_multi_packs'"))
        if related is None:
            raise MissingFileError(f"{file}: its related pack {name!r} is not there")
        found.append(related)
    return found


def _regions(holder: Object, meta: Object) -> list[AtlasRegion]:
    """Return a region for each of the "frames" of `holder`: the document or one of its "textures".

    If `meta` shows that `bake` wrote the file, each region also gets its index in the sheet as its
    `rank`, and may share a Surface with frames that are just like it.
    """
    frames = holder.get("frames")
    if isinstance(frames, Object):
        keyed = frames.repeating or list(frames.items())
    else:
        check_frame_count(len(checked(frames, list, "'frames'")))
        keyed = [(str(index), record) for index, record in enumerate(frames)]  # type: ignore[arg-type]
    check_frame_count(len(keyed))
    is_baked = meta.get("app") == OUR_APP
    # `bake` gives a repeated name a key of its own, for readers that would keep only the last.
    names_are_inside = isinstance(frames, list) or is_baked
    regions = []
    from_aseprite = exports.is_from_aseprite(meta)
    for key, record in keyed:
        given = checked(record, Object, f"frame {key}").get("filename")
        name = str(given) if names_are_inside and given is not None else key
        region = _region(name, record, from_aseprite)
        if is_baked:  # `bake` stores a shared Surface once, so its frames may be on any page
            rank = round(number(record, "index", f"frame {name!r}", 0))
            region = region._replace(may_share=True, rank=rank)
        regions.append(region)
    if is_baked and isinstance(frames, Object) and list(frames) == sorted(frames):
        # A formatter that sorts keys puts "hero 10" before "hero 2". A bake whose frames have no
        # "index" has them packed in order, row by row.
        regions.sort(key=lambda region: region.position[::-1])
    return regions


def _region(name: str, record: Object, from_aseprite: bool) -> AtlasRegion:
    """Return the region of the frame called `name`, with its duration, pivot and any polygon.

    `record` is that frame's JSON object. `from_aseprite` says that Aseprite may have written it, so
    any border from its Inner Padding option is left out of the art.
    """
    owner = f"frame {name!r}"
    region = _placed(name, record, from_aseprite)._replace(
        duration=number(record, "duration", owner, 0) / 1000 or None,
        triangles=triangles_of(record.get("verticesUV"), record.get("triangles"), owner),
    )
    pivot = record.get("anchor") or record.get("pivot")
    if not isinstance(pivot, Object):
        return region
    return region.pivoted(*(signed(pivot, key, f"the pivot of {owner}") for key in "xy"))


def _placed(name: str, record: Object, from_aseprite: bool) -> AtlasRegion:
    """Return the region of the frame called `name`, with only its place, sizes and rotation.

    `record` is that frame's JSON object. `from_aseprite` says that Aseprite may have written it, so
    any border from its Inner Padding option is left out of the art.

    A frame with no art gives a region of size (0, 0).
    """
    owner = f"frame {name!r}"
    stored = checked(record.get("frame"), Object, f"'frame' of {owner}")
    trim, whole = (
        field(record, key, Object, EMPTY, f" of {owner}")
        for key in ("spriteSourceSize", "sourceSize")
    )
    if is_blank(stored, "wh", owner):
        return blank_region(name, whole, "wh")
    x, y, width, height = (round(number(stored, key, owner)) for key in "xywh")
    if from_aseprite:
        wide, high = (round(number(trim, key, owner, 0)) for key in "wh")
        padding, odd = divmod(width - wide, 2)  # Inner Padding is counted in the stored size
        if wide and padding > 0 and not odd and height - high == 2 * padding:
            x, y, width, height = x + padding, y + padding, wide, high
    if not is_true(record, "trimmed", owner, default=True):
        trim = whole = EMPTY
    return AtlasRegion(
        name,
        (x, y),
        (width, height),
        int(is_true(record, "rotated", owner)),
        (round(signed(trim, "x", owner, 0)), round(signed(trim, "y", owner, 0))),
        (
            round(number(whole, "w", owner, 0)) or width,
            round(number(whole, "h", owner, 0)) or height,
        ),
    )


def _span(record: Any) -> Tag | BrokenTag:
    """Make a Tag from `record`, an entry of "frameTags" that names a range of frames.

    A bad range, direction or repeat count gives a BrokenTag.
    """
    name = str(checked(record, Object, "each of 'frameTags'").get("name", ""))
    try:
        first, last = (round(number(record, key, "it")) for key in ("from", "to"))
        repeat = round(number(record, "repeat", "it", 0))
    except ValueError as error:
        return BrokenTag(name, str(error))
    return declared_tag(name, first, last, record.get("direction", "forward"), repeat)


def _baked_runs(meta: Object, count: int) -> list[Tag] | None:
    """Return the animations that `bake` listed in "frameRuns", or None if `meta` has no such list.

    These are the animations that the source sheet made from numbered names, such as walk_1 and
    walk_2. `count` is the sheet's number of frames, and an index outside it raises ValueError.
    """
    if meta.get("app") != OUR_APP or "frameRuns" not in meta:
        return None
    runs = []
    for record in field(meta, "frameRuns", list, []):
        name = str(checked(record, Object, "each of 'frameRuns'").get("name", ""))
        frames = field(record, "frames", list, [], f" of animation {name!r}")
        if not frames or any(index not in range(count) for index in frames):
            raise ValueError(f"the frames of animation {name!r} are not among the sheet's {count}")
        runs.append(Tag(name, tuple(map(int, frames))))
    return runs


def _moved(tag: Tag | BrokenTag, by: int) -> Tag | BrokenTag:
    """Return `tag` with `by` added to its frame indices. A BrokenTag is returned as it is.

    A linked file counts its frames from 0, but in the sheet they follow `by` frames of other files.
    """
    if isinstance(tag, BrokenTag):
        return tag
    return tag._replace(frames=range(tag.frames[0] + by, tag.frames[-1] + by + 1))


def _listed(document: Object, meta: Object) -> list[tuple[str, Any]]:
    """Return the animations that are written as lists of frame names, as (name, list) pairs.

    They come from the document's "animations", where empty lists are left out. For a sheet that
    `bake` wrote, they come from "frameLists" in `meta`. The lists are not checked yet.
    """
    # A baked sheet's "animations" are for PixiJS, and include every tag and run over again.
    if meta.get("app") == OUR_APP and "version" in meta:
        return list(field(meta, "frameLists", Object, EMPTY).items())
    return [each for each in field(document, "animations", Object, EMPTY).items() if each[1]]


def _listed_tag(name: str, frames: Any, indices: dict[str, int]) -> Tag | BrokenTag:
    """Make the Tag of the animation called `name` from `frames`, a list of frame names.

    `indices` maps the name of each frame in the atlas to its index. The result is a BrokenTag if
    `frames` has a name that is not there.
    """
    names = [str(frame) for frame in checked(frames, list, f"animation {name!r}")]
    for frame in names:
        if frame not in indices:
            return BrokenTag(name, f"it lists frame {frame!r}, which is not in the atlas")
    return Tag(name, tuple(indices[frame] for frame in names))
