"""Load a sheet from a folder with one picture for each frame, or from a folder of such folders."""

import re
from pathlib import Path

from .images import reader as images
from .records import Contents, Frame, blaming, check_frame_count, check_sheet_size


def read(folder: Path) -> Contents:
    """Load the pictures in `folder`, and return a `Contents` with their frames and their paths.

    They are in order of their names, with walk2 before walk10. An animated picture gives all of its
    frames. If `folder` has no pictures, those in its subfolders are loaded, with names such as
    "walk/1.png". Raise ValueError if there are none there either.
    """
    files = _pictures_in(folder) or [
        file for inner in _listing(folder) if inner.is_dir() for file in _pictures_in(inner)
    ]
    if not files:
        raise ValueError(f"the folder has no pictures ({', '.join(images.SUFFIXES)})")
    check_frame_count(len(files))
    check_sheet_size(map(_batch, files))
    frames: list[Frame] = []
    for file in files:
        prefix = "" if file.parent == folder else f"{file.parent.name}/"
        with blaming(file):
            frames += [each._replace(name=prefix + each.name) for each in images.read(file).frames]
    return Contents(frames, files=files)


def _batch(file: Path) -> tuple[str, int, int, int]:
    """Return a picture file's (name, number of frames, width, height), without decoding it.

    This lets a folder that is too large be refused before any of it is decoded.
    """
    with blaming(file):
        return file.name, *images.claim_of(file.read_bytes())


def _pictures_in(folder: Path) -> list[Path]:
    return [f for f in _listing(folder) if f.suffix.lower() in images.SUFFIXES and f.is_file()]


def _listing(folder: Path) -> list[Path]:
    """The files and folders in `folder`, in natural order and without the hidden ones."""
    shown = (each for each in folder.iterdir() if not each.name.startswith((".", "__MACOSX")))
    return sorted(shown, key=_natural_order)


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    """A sort key that ignores case and compares numbers by value, so walk2 comes before walk10."""
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
