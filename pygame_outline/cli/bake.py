"""The `bake` command: outline a sheet's frames, and save them as PNG pages with JSON atlases.

A *page* is one PNG, on which outlined frames are packed. Each page has a JSON file in
TexturePacker's style. A *job* is the plan for baking one sheet. *Marks* are checksums of the
source's path and art. They are saved in the JSON, so that a later bake can recognise its own files.
"""

import io
import os
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Surface

from .. import Outline, SpriteSheet, limits, outlined
from . import baked_json, outputs, ownership, packing
from .baked_json import Json
from .packing import Page
from .view import printable

_Identity = tuple[int, int] | Path | None  # the same for every path to one file


class _Job(NamedTuple):
    """The plan for baking the sheet loaded from `source`: its layout, and the files to write.

    padding: the pixels that the outline adds to each side of a frame.
    pages: for each page, the rect of each distinct frame on it.
    images: the path of each page's PNG.
    atlases: the path of each page's JSON. The first is the file that a game loads.
    """

    source: Path
    sheet: SpriteSheet
    padding: int
    pages: list[Page]
    images: list[Path]
    atlases: list[Path]


def bake(
    sheets: list[tuple[Path, SpriteSheet]], folder: Path, outline: Outline, *, art: bool
) -> None:
    """Bake each sheet into `folder`. `sheets` has (the source's path, the loaded sheet) pairs.

    If `art` is False, only the outline is drawn. Every sheet is checked before any is written, so a
    file that must not be overwritten raises ValueError with nothing changed.

    `folder` is created if it is missing. The unedited files of an earlier bake of the same source
    are replaced. The path of each sheet's first JSON is printed, and so is a grid's new cell size.
    """
    padding = outlined(Surface((0, 0)), outline).width // 2
    jobs = [_plan(source, sheet, folder, padding) for source, sheet in sheets]
    inputs = {_identity(path) for job in jobs for path in (job.source, *job.sheet.files)} - {None}
    _check_outputs(jobs, inputs, folder)
    marks = [ownership.source_marks(job.source, job.sheet, folder) for job in jobs]
    earlier = [_replaceable(job, own, inputs) for job, own in zip(jobs, marks, strict=True)]
    folder.mkdir(parents=True, exist_ok=True)
    for job, own_marks, old in zip(jobs, marks, earlier, strict=True):
        outputs.replace(old, _files(job, _outlined_frames(job, outline, art), own_marks), folder)
        print(printable(str(job.atlases[0])))
        if job.sheet.columns:
            cell = job.pages[0][0]
            print(f"{printable(str(job.images[0]))} is a grid of {cell.w}x{cell.h} cells")


def _plan(source: Path, sheet: SpriteSheet, folder: Path, padding: int) -> _Job:
    """Return the job that bakes `sheet`, which was loaded from `source`, into the output `folder`.

    The job has each frame's rect on its page, and the paths of the PNG and JSON files to write. A
    grid stays a grid, and any other sheet is packed in rows. `padding` is the number of pixels that
    the outline adds to each side of a frame. Raise ValueError if the outlined sheet would be too
    large.
    """
    drawings = packing.drawings(sheet)
    sizes = [(each.width + 2 * padding, each.height + 2 * padding) for each in drawings]
    pages = packing.in_a_grid(sizes, sheet.columns) if sheet.columns else packing.on_shelves(sizes)
    too_wide = max(max(packing.extent(page)) for page in pages) > limits.MAX_SIDE
    if too_wide or 4 * sum(width * height for width, height in sizes) > limits.MAX_SHEET_BYTES:
        raise ValueError(
            f"{source} outlined would pass the limit: 1 GiB of pixels, {limits.MAX_SIDE:,} a side"
        )
    stem = source.resolve().name if source.is_dir() else source.stem
    stems = [f"{stem}-{number}" for number in range(len(pages))] if len(pages) > 1 else [stem]
    images = [folder / f"{each}.png" for each in stems]
    atlases = [folder / f"{each}.json" for each in (stem, *stems[1:])]
    return _Job(source, sheet, padding, pages, images, atlases)


def _identity(path: Path) -> _Identity:
    """A value that is equal for all paths and links to one file, or None if there is no file."""
    if not path.exists():
        return None
    status = path.stat()  # some drives, such as WebDAV on Windows, give every file the number 0
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()


def _check_outputs(jobs: list[_Job], inputs: set[_Identity], folder: Path) -> None:
    """Raise ValueError if the jobs would overwrite an input, or two would write the same file.

    `inputs` identifies each file and folder that was read, by its device and inode or its real
    path. The output `folder` must not be one of them.
    """
    if _identity(folder) in inputs:
        raise ValueError(f"{folder} is an input: choose another folder for -o")
    writers: dict[str, _Job] = {}
    for job in jobs:
        for output in (*job.images, *job.atlases):
            if _identity(output) in inputs:
                raise ValueError(
                    f"{output} is an input and won't be overwritten: choose another -o"
                )
            if (other := writers.setdefault(output.name.casefold(), job)) is not job:
                raise ValueError(f"{other.source} and {job.source} would both write {output}")


def _replaceable(job: _Job, marks: dict[str, str], inputs: set[_Identity]) -> set[Path]:
    """Return the files of an earlier bake of this source, which `job` may replace or delete.

    Raise ValueError if the job would overwrite any other file. `marks` identify the source.
    `inputs` identifies each file that was read, by its device and inode or its real path, and those
    files are never returned.
    """
    old = ownership.baked_before(
        job.atlases[0], ownership.trusted_marks(marks, job.source), partial(_rebuilt, job)
    )
    ours = set(map(_identity, old))  # not by name, as a drive may ignore letter case
    for output in (*job.images, *job.atlases):
        if os.path.lexists(output) and _identity(output) not in ours:
            raise ValueError(
                f"{output} is not as an earlier bake left it, and won't be overwritten: "
                "move it, or choose another -o"
            )
    return {path for path in old if _identity(path) not in inputs}


def _rebuilt(job: _Job, earlier: Json) -> Json:
    """Return the first page's JSON as `job` would write it with the outline size of an old bake.

    `earlier` is that old bake's first JSON. If it has no checksum, comparing it with the result
    shows whether it was edited.
    """
    width = earlier["frames"][job.sheet.names[0]]["sourceSize"]["w"]
    padding = (width - job.sheet[0].width) // 2
    return _documents(_plan(job.source, job.sheet, job.atlases[0].parent, padding))[0]


def _documents(job: _Job) -> list[Json]:
    """The JSON document of each of the job's pages, without checksums."""
    names = ([path.name for path in paths] for paths in (job.images, job.atlases))
    return baked_json.documents(job.sheet, job.pages, job.padding, *names)


def _files(
    job: _Job, frames: Iterator[Surface], marks: dict[str, str]
) -> Iterator[tuple[Path, bytes]]:
    """Yield (path, bytes) for each PNG and JSON file of `job`.

    `frames` gives each distinct frame with its outline, in order. `marks` are saved in every JSON.
    The first page's JSON is yielded last, because it holds the checksums of all the other files.
    """
    checksums = {}
    first, *rest = _documents(job)
    for page, path in zip(job.pages, job.images, strict=True):
        surface = Surface(packing.extent(page), pygame.SRCALPHA)
        for place in page.values():
            surface.blit(next(frames), place, None, pygame.BLEND_RGBA_MAX)
        png = io.BytesIO()  # given a path, pygame reports no failed write
        pygame.image.save(surface, png, "png")
        checksums[path.name] = ownership.checksum(png.getvalue())
        yield path, png.getvalue()
    for document, path in zip(rest, job.atlases[1:], strict=True):
        checksums[path.name] = ownership.checksum(text := ownership.stamped(document, marks))
        yield path, text
    first["meta"]["files"] = checksums
    yield job.atlases[0], ownership.stamped(first, marks)


def _outlined_frames(job: _Job, outline: Outline, art: bool) -> Iterator[Surface]:
    """Yield each distinct frame of the job with its outline, printing progress each second.

    If `art` is False, only the outline is drawn.
    """
    told = time.monotonic()
    drawings = packing.drawings(job.sheet)
    for index, frame in enumerate(drawings):
        if time.monotonic() - told > 1:
            told = time.monotonic()
            print(printable(f"{job.source}: {index} of {len(drawings)} frames"), file=sys.stderr)
        yield outlined(frame, outline, art=art)
