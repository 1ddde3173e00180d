"""Putting a bake's files in place, so that nothing else is lost and a failure changes nothing."""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from .baked_json import APP


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def baked_before(atlas: Path) -> set[Path]:
    """The files that the bake of `atlas` wrote, itself too, as far as they are still as written."""
    try:
        document = json.loads(atlas.read_bytes())
        meta = document["meta"]
        if meta["app"] != APP:
            return set()
        if "version" in meta:
            listed = dict(meta["files"])
        else:  # version 1 kept no checksums
            listed = {page["image"]: None for page in document.get("textures", [meta])}
        return {atlas} | {
            path
            for name, expected in listed.items()
            if (path := atlas.parent / name).name == name and path.is_file()
            if expected in (None, checksum(path.read_bytes()))
        }
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return set()


def replace(old: Iterable[Path], new: Iterator[tuple[Path, bytes]], folder: Path) -> None:
    """Every new file is written aside and flushed before any old one is moved."""
    with tempfile.TemporaryDirectory(dir=folder, prefix=".baking-") as aside:
        moves = [(path, Path(aside, f"old {index}")) for index, path in enumerate(old)]
        for path, data in new:
            draft = Path(aside, f"new {len(moves)}")
            try:
                with draft.open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
            except OSError as error:
                raise OSError(f"can't write {path}: {error.strerror or error}") from error
            moves.append((draft, path))
        with ExitStack() as undo:
            for source, target in moves:
                source.replace(target)
                undo.callback(target.replace, source)
            undo.pop_all()
