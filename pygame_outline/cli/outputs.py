"""Write a bake's files safely, so that a failure or Ctrl-C leaves the earlier files whole."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path


def replace(old: Iterable[Path], new: Iterator[tuple[Path, bytes]], folder: Path) -> None:
    """Remove the `old` files from `folder`, and write the `new` ones, given as (path, bytes) pairs.

    Every new file is first written to a hidden folder and flushed to disk. Only then are files
    moved, and the moves are undone if anything fails.

    The paths in `old` and `new` are whole paths, of files that are directly in `folder`.
    """
    # Not tempfile: on Windows, files keep its folders' owner-only permissions when moved out.
    aside = folder / f".baking-{secrets.token_hex(4)}"
    moves = [(path, aside / "old" / path.name) for path in sorted(old)]
    begun: list[tuple[Path, Path]] = []
    try:
        for each in ("old", "new"):
            (aside / each).mkdir(parents=True)
        for path, data in new:
            draft = aside / "new" / path.name
            _write(draft, data, path)
            moves.append((draft, path))
        for source, target in moves:
            begun.append((source, target))  # first, as Ctrl-C can come just after the rename
            source.replace(target)
    except BaseException:
        _undo(begun, aside)  # if this raises, `aside` stays, with the old files in it
        shutil.rmtree(aside, ignore_errors=True)
        raise
    shutil.rmtree(aside, ignore_errors=True)


def _write(draft: Path, data: bytes, destination: Path) -> None:
    """Write `data` to the temporary file `draft`, and flush it to disk.

    `destination` is where the file will be moved later. It is used only in the message of an
    OSError, since that is the name that the user knows.
    """
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise OSError(f"can't write {destination}: {error.strerror or error}") from error


def _undo(moves: list[tuple[Path, Path]], aside: Path) -> None:
    """Move files back, last move first.

    `moves` has (from, to) pairs, and any not yet made is skipped. If that fails, the error tells
    the user that the old files are in the hidden folder `aside`.
    """
    try:
        for source, target in reversed(moves):
            if os.path.lexists(target) and not os.path.lexists(source):
                target.replace(source)
    except OSError as error:
        raise OSError(f"can't put the old files back from {aside / 'old'}: {error}") from error
