"""Read the text atlas of libGDX and Spine, in the old layout (xy, size) or the new (bounds)."""

import re
from collections.abc import Iterator
from pathlib import Path

from .atlas import Page, atlas_text, number, signed, unpack
from .records import Contents, check_frame_count
from .regions import AtlasRegion

Fields = dict[str, str]

_A_FRAMES_PLACE = re.compile(r"\b(bounds|xy)\s*:")


def read(path: Path) -> Contents:
    """Load the atlas at `path` and the pictures that it names.

    Return a `Contents` with the frames, the files that were read, and the last picture's scale.
    """
    text = atlas_text(path)
    if not _A_FRAMES_PLACE.search(text):
        raise ValueError(
            "it has no frames in libGDX's or Spine's format. If it is a JSON or XML atlas, end "
            "its name with .json or .xml"
        )
    pages: list[Page] = []
    scale = 1.0
    for count, (name, fields, starts_page) in enumerate(_entries(text)):
        if starts_page:
            pages.append(Page(path, name, [], premultiplied=fields.get("pma") == "true"))
            scale = number(fields, "scale", f"page {name!r}", 1)
        else:
            pages[-1].regions.append(_region(name, fields))
            check_frame_count(count + 1 - len(pages))
    return unpack(pages)._replace(scale=scale)


def _entries(text: str) -> Iterator[tuple[str, Fields, bool]]:
    """Yield (name, fields, is_page) for each name in the atlas, with its "key: value" lines.

    The first entry, and any after a blank line, is a page, whose name is a picture's. The rest are
    frames.
    """
    entry: tuple[str, Fields, bool] | None = None
    starts_page = True
    for line in text.splitlines():
        key, colon, value = (part.strip() for part in line.partition(":"))
        if not line.strip():
            starts_page = True
        elif not colon:
            if entry:
                yield entry
            entry, starts_page = (key, {}, starts_page), False
        elif entry:
            entry[1][key] = value
    if entry:
        yield entry


def _region(name: str, fields: Fields) -> AtlasRegion:
    """Return where the frame called `name` is stored, how it was trimmed and turned, and its pivot.

    `fields` has the frame's "key: value" lines. The pivot is None unless there is an "origin"
    field. An "index" field of 0 or more is added to the name, as in walk_3.
    """
    owner = f"frame {name!r}"

    def numbers(count: int, *keys: str, default: list[int] | None = None) -> list[int]:
        """Read `count` whole numbers from the field `keys[0]`, or else the older `keys[1:]`.

        Return `default`, if there is one, when the frame has none of those fields.
        """
        given = [key for key in (keys[:1] if keys[0] in fields else keys[1:]) if key in fields]
        if not given and default:
            return default
        parts = [(key, part) for key in given for part in fields[key].split(",")]
        if len(parts) != count:
            older = f", or in {keys[1:]}" if keys[1:] else ""
            raise ValueError(f"{owner} needs {count} numbers in {keys[0]!r}{older}")
        return [round(signed({key: part}, key, owner)) for key, part in parts]

    x, y, width, height = bounds = numbers(4, "bounds", "xy", "size")
    if min(bounds) < 0:
        raise ValueError(f"the bounds of {owner} must be 0 or more, not {bounds}")
    left, up, wide, high = numbers(4, "offsets", "offset", "orig", default=[0, 0, 0, 0])
    wide, high = wide or width, high or height
    rotate = {"true": "90", "false": "0"}.get(
        fields.get("rotate", "0").lower(), fields.get("rotate")
    )
    turns, rest = divmod(signed({"rotate": rotate}, "rotate", owner, 0), 90)
    if rest:
        raise ValueError(f"{owner} is turned {rotate} degrees. Pack it as rectangles, not polygons")
    if (index := round(signed(fields, "index", owner, -1))) >= 0:
        name = f"{name}_{index}"
    # Offsets and the origin count from the bottom, and turns are anticlockwise.
    offset = left, high - up - height
    pivot = None
    if "origin" in fields:
        origin_x, origin_y = numbers(2, "origin")
        pivot = origin_x, high - origin_y
    return AtlasRegion(
        name, (x, y), (width, height), -int(turns), offset, (wide, high), pivot=pivot
    )
