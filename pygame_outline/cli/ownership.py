"""Which files a bake may replace: those baked from the same source, and not edited since."""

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
    """Two ways to know a source again: its path outlasts an edit, and its art outlasts a move.

    The path is hashed because the JSON ships with a game, and a path can hold a user's name.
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
    """The marks by which this source may be known again.

    Where letter case matters, Art/idle.gif and art/idle.gif are two files, and two sources.

    So the caseless mark counts only if another spelling of the source's name is the same file.
    """
    file = source.resolve()
    names = [file.name.swapcase(), *(each.name for each in os.scandir(file.parent))]
    others = [file.parent / n for n in names if n != file.name and n.lower() == file.name.lower()]
    ignores_case = any(other.exists() and other.samefile(file) for other in others)
    return {name: mark for name, mark in marks.items() if ignores_case or name != "caseless_path"}


def stamped(document: Json, marks: dict[str, str]) -> bytes:
    """The JSON's bytes, with its source and a checksum of its own in `meta`."""
    document = document | {"meta": document["meta"] | {"source": marks}}
    document["meta"]["checksum"] = _checksum_of_values(document)
    return json.dumps(document).encode()


def baked_before(atlas: Path, marks: dict[str, str], rebuild: Callable[[Json], Json]) -> set[Path]:
    """The unedited files of the bake at `atlas`. Raises if that bake must not be replaced.

    A JSON with no checksum of its own is compared with `rebuild(document)`, which gives what the
    source makes today at the same size of outline.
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
    """A checksum that no reformatting changes: of spaces, of the keys' order, or of 1.0 as 1."""
    values = json.loads(json.dumps(document), parse_int=float)
    values["meta"].pop("checksum", None)
    return checksum(json.dumps(values, sort_keys=True).encode())


def _can_be_rebuilt(document: Json, rebuild: Callable[[Json], Json]) -> bool:
    try:
        rebuilt = rebuild(document)
    except _MALFORMED:
        return False
    rebuilt["meta"]["files"] = document["meta"]["files"]
    return _is_part_of(document, rebuilt)


def _is_part_of(old: Any, new: Any) -> bool:
    """Whether they are equal, apart from keys that only `new` has."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and _is_part_of(old[key], new[key]) for key in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_is_part_of, old, new))
    return bool(old == new)
