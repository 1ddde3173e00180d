"""Decide which files a bake may replace: those baked from the same source, and not edited since.

A bake is the PNG and JSON files that the `bake` command writes for one source sheet. Its first JSON
records checksums of itself, of the bake's other files, and of its source. The source's checksums,
of its path and of its art, are called "marks".
"""

import hashlib
import json
import os
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame

from .. import SpriteSheet
from .baked_json import APP, Json

_MALFORMED = (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError)


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def source_marks(source: Path, sheet: SpriteSheet, folder: Path) -> dict[str, str]:
    """Return the checksums that identify a source: "path", "caseless_path" and "art".

    `sheet` was loaded from `source`, and the path is taken relative to the output `folder`.
    "caseless_path" is of the same path with its letter case ignored. "art" is of the frames' names,
    durations, sizes and pixels.

    The path still matches after the art is edited, and the art still matches after the file is
    moved. The path is hashed because the JSON ships with a game, and a path can hold a user's name.
    """
    try:
        path = Path(os.path.relpath(source.resolve(), folder.resolve()))
    except ValueError:  # on Windows, they are on different drives
        path = source.resolve()
    spelling = unicodedata.normalize("NFC", path.as_posix())  # macOS may split accents off
    sizes = [frame.size for frame in sheet]
    art = hashlib.sha256(json.dumps([sheet.names, sheet.durations, sizes]).encode())
    seen: dict[pygame.Surface, int] = {}
    for index, frame in enumerate(sheet):
        first = seen.setdefault(frame, index)  # a shared Surface's pixels are hashed only once
        art.update(pygame.image.tobytes(frame, "RGBA") if first == index else b"%d," % first)
    return {
        "path": checksum(json.dumps(spelling).encode()),
        "caseless_path": checksum(json.dumps(spelling.casefold()).encode()),
        "art": art.hexdigest(),
    }


def trusted_marks(marks: dict[str, str], source: Path) -> dict[str, str]:
    """Return `marks`, without "caseless_path" if `source` is on a drive where letter case matters.

    On such a drive, Art/idle.gif and art/idle.gif are two different sources. A drive is taken to
    ignore case if the source's name, spelled in another case, leads to the same file.
    """
    file = source.resolve()
    names = [file.name.swapcase(), *(each.name for each in os.scandir(file.parent))]
    others = [file.parent / n for n in names if n != file.name and n.lower() == file.name.lower()]
    ignores_case = any(other.exists() and other.samefile(file) for other in others)
    return {name: mark for name, mark in marks.items() if ignores_case or name != "caseless_path"}


def stamped(document: Json, marks: dict[str, str]) -> bytes:
    """Encode `document` as JSON, with the source's `marks` and its own checksum added to "meta"."""
    document = document | {"meta": document["meta"] | {"source": marks}}
    document["meta"]["checksum"] = _checksum_of_values(document)
    return json.dumps(document).encode()


def baked_before(atlas: Path, marks: dict[str, str], rebuild: Callable[[Json], Json]) -> set[Path]:
    """Return the unedited files of the earlier bake whose first JSON is at `atlas`.

    The set includes that JSON. It is empty if the file is missing, is malformed, or was not written
    by `bake`. Raise ValueError if the JSON was edited, can't be checked, or shares none of `marks`,
    which identify the source that is about to be baked.

    An old JSON has no checksum of its own. It is compared with `rebuild(document)`, which must
    return the JSON that the source would give today with an outline of the same size.
    """
    try:
        document = json.loads(atlas.read_bytes())
        meta = document["meta"]
        if meta["app"] != APP:
            return set()
        if not (reason := _reason_to_keep(document, marks, rebuild)):
            return {atlas} | {
                path
                for name, expected in meta["files"].items()
                if (path := atlas.parent / name).name == name
                if _is_unedited(path, expected, meta.get("source"))
            }
    except _MALFORMED:
        return set()
    raise ValueError(
        f"{atlas} {reason}, and won't be overwritten: move or delete it and its pages, or choose "
        "another -o"
    )


def _reason_to_keep(
    document: Json, marks: dict[str, str], rebuild: Callable[[Json], Json]
) -> str | None:
    """Say why the baked JSON `document` must not be overwritten, or return None if it may be.

    The reason is a phrase to follow the file's name in an error. `marks` identify the source that
    is about to be baked. `rebuild(document)` returns the JSON that this source would give today,
    which is used to check an old `document` that has no checksum.
    """
    meta = document["meta"]
    if "checksum" not in meta:
        if "files" in meta and _can_be_rebuilt(document, rebuild):
            return None
        return "is from an older bake that can't be checked for edits"
    if meta["checksum"] != _checksum_of_values(document):
        return "was edited after it was baked"
    if not marks.items() & meta["source"].items():  # the same path or the same art is enough
        return "was baked from another file of the same name"
    return None


def _is_unedited(path: Path, expected: str, source: Json | None) -> bool:
    """Whether the baked picture or JSON at `path` is as the bake left it. A missing file is not.

    `expected` is the file's checksum and `source` is the marks, both from the bake's first JSON. A
    JSON that holds a valid checksum of its own is unedited if its marks equal `source`. Any other
    file must have the `expected` checksum. Reformatting a JSON's spaces doesn't count as an edit.
    """
    try:
        data = path.read_bytes()
        if path.suffix == ".json":
            document = json.loads(data)
            if document["meta"].get("checksum") == _checksum_of_values(document):
                return bool(document["meta"]["source"] == source)
            data = json.dumps(document).encode()  # as it was before any reformatting
        return checksum(data) == expected
    except _MALFORMED:
        return False


def _checksum_of_values(document: Json) -> str:
    """A checksum of a JSON document's values, apart from its own "checksum" field.

    Reformatting doesn't change the result: spaces, the order of keys, and 1.0 for 1 are all
    ignored.
    """
    values = json.loads(json.dumps(document), parse_int=float)
    values["meta"].pop("checksum", None)
    return checksum(json.dumps(values, sort_keys=True).encode())


def _can_be_rebuilt(document: Json, rebuild: Callable[[Json], Json]) -> bool:
    """Whether `document`, a baked JSON from before they held their own checksum, is unedited.

    `rebuild(document)` returns the JSON that the source would give today. Every value in `document`
    must be in that, apart from the checksums of the other files.
    """
    try:
        rebuilt = rebuild(document)
    except _MALFORMED:
        return False
    rebuilt["meta"]["files"] = document["meta"]["files"]
    return _is_part_of(document, rebuilt)


def _is_part_of(old: Any, new: Any) -> bool:
    """Whether two JSON values are equal at every depth, ignoring keys that only `new` has."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and _is_part_of(old[key], new[key]) for key in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_is_part_of, old, new))
    return bool(old == new)
