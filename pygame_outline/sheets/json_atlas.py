"""TexturePacker's JSON (hash, array, Phaser's pages, PixiJS's extras), and Aseprite's."""

import json
from pathlib import Path
from typing import Any, TypeVar

from .. import arguments
from .atlas import (
    MissingFileError,
    Page,
    Region,
    atlas_bytes,
    find_file,
    is_rotated,
    number,
    signed,
    unpack,
)
from .records import Contents, Tag, blaming, check_frame_count, indices_by_name, span_tag

T = TypeVar("T")

MOST_OBJECTS_FOR_A_FRAME = 16


class _Object(dict[str, Any]):
    """A JSON object that remembers its pairs when a key repeats, as frame names do."""

    __slots__ = ("repeating",)

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.repeating = pairs if len(pairs) != len(self) else None


_EMPTY = _Object([])
_KINDS: dict[type, str] = {_Object: "an object", list: "a list", str: "text"}


def read(path: Path) -> Contents:
    pages: list[Page] = []
    tags: list[Tag] = []
    animations: list[tuple[str, Any]] = []
    queue, known, count = [path], {path.resolve()}, 0
    for file in queue:
        with blaming(file):
            document = _parse(file)
            meta = _get(document, "meta", _Object, _EMPTY)
            its_pages = _pages(file, document, meta)
            frames = sum(len(page.regions) for page in its_pages)
            tags += [_tag(tag, frames, count) for tag in _get(meta, "frameTags", list, [])]
            pages += its_pages
            check_frame_count(count := count + frames)
            animations += _get(document, "animations", _Object, _EMPTY).items()
            for name in _get(meta, "related_multi_packs", list, []):
                related = find_file(file.parent, _as(name, str, "each of 'related_multi_packs'"))
                if related is None:
                    raise MissingFileError(f"{file}: its related pack {name!r} is not there")
                if related.resolve() not in known:
                    known.add(related.resolve())
                    queue.append(related)
    indices = indices_by_name([region.name for page in pages for region in page.regions])
    listed = [_listed_tag(name, frames, indices) for name, frames in animations]
    return unpack(pages, tags + list(dict.fromkeys(tag for tag in listed if tag.frames)))


def _parse(file: Path) -> _Object:
    data = atlas_bytes(file)
    check_frame_count(data.count(b"{") // MOST_OBJECTS_FOR_A_FRAME)  # before they are all built
    try:
        document = json.loads(data, object_pairs_hook=_Object)
    except RecursionError:
        raise ValueError("its JSON is nested too deeply to be an atlas") from None
    except UnicodeDecodeError as error:
        raise ValueError(f"it is not Unicode text; save it as UTF-8 ({error})") from error
    except ValueError as error:
        raise ValueError(f"it is not valid JSON ({error})") from error
    if not isinstance(document, _Object) or not document.keys() & {"frames", "textures"}:
        raise ValueError(
            "it has no 'frames' or 'textures', so it is no TexturePacker or Aseprite atlas"
        )
    return document


def _pages(file: Path, document: _Object, meta: _Object) -> list[Page]:
    if "frames" in document:
        return [Page(file, _get(meta, "image", str, ""), _regions(document))]
    textures = [
        _as(each, _Object, "each of 'textures'") for each in _get(document, "textures", list, [])
    ]
    return [Page(file, _get(each, "image", str, ""), _regions(each)) for each in textures]


def _regions(holder: _Object) -> list[Region]:
    frames = holder.get("frames")
    if isinstance(frames, _Object):
        named = frames.repeating or list(frames.items())
    else:
        records = _as(frames, list, "'frames'")
        check_frame_count(len(records))
        named = [
            (_name(_as(record, _Object, f"frame {index}").get("filename"), index), record)
            for index, record in enumerate(records)
        ]
    check_frame_count(len(named))
    return [_region(name, record) for name, record in named]


def _name(given: object, index: int) -> str:
    return str(index if given is None else given)


def _region(name: str, record: Any) -> Region:
    owner = f"frame {name!r}"
    stored = _as(_as(record, _Object, owner).get("frame"), _Object, f"'frame' of {owner}")
    x, y, width, height = (round(number(stored, key, owner)) for key in "xywh")
    trim = _get(record, "spriteSourceSize", _Object, _EMPTY, f" of {owner}")
    whole = _get(record, "sourceSize", _Object, _EMPTY, f" of {owner}")
    return Region(
        name,
        (x, y),
        (width, height),
        is_rotated(record, owner),
        (round(signed(trim, "x", owner, 0)), round(signed(trim, "y", owner, 0))),
        (
            round(number(whole, "w", owner, 0)) or width,
            round(number(whole, "h", owner, 0)) or height,
        ),
        number(record, "duration", owner, 0) / 1000 or None,
    )


def _tag(record: Any, count: int, base: int) -> Tag:
    name = str(_as(record, _Object, "each of 'frameTags'").get("name", ""))
    owner = f"tag {name!r}"
    first, last = (round(number(record, key, owner)) for key in ("from", "to"))
    repeat = round(number(record, "repeat", owner, 0))
    tag = span_tag(name, first, last, record.get("direction", "forward"), repeat, count)
    return tag._replace(frames=range(base + first, base + last + 1))


def _listed_tag(name: str, frames: Any, indices: dict[str, int]) -> Tag:
    names = [str(frame) for frame in _as(frames, list, f"animation {name!r}")]
    for frame in names:
        if frame not in indices:
            raise ValueError(f"animation {name!r} lists frame {frame!r}, which is not in the atlas")
    return Tag(name, tuple(indices[frame] for frame in names))


def _get(record: _Object, key: str, kind: type[T], default: T, owner: str = "") -> T:
    value = record.get(key)
    return default if value is None else _as(value, kind, f"{key!r}{owner}")


def _as(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise ValueError(arguments.complaint(what, value, _KINDS[kind]))
    return value
