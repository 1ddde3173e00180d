"""`bake`: write outlined frames as PNG pages with TexturePacker-style JSON."""

import json
import math
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pygame
from pygame import Rect, Surface

from .. import Outline, SpriteSheet, limits, outlined

PAGE_SIDE = 4096  # the most that every GPU takes; only a larger frame makes a larger page
SPACING = 1

Page = dict[int, Rect]  # where each frame goes, by its index


class _Job(NamedTuple):
    source: Path
    sheet: SpriteSheet
    pages: list[Page]
    outputs: list[Path]  # an image for each page, then the JSON


def bake(
    sheets: list[tuple[Path, SpriteSheet]], folder: Path, outline: Outline, *, art: bool
) -> None:
    growth = outlined(Surface((0, 0)), outline).width
    jobs = [_plan(source, sheet, folder, growth) for source, sheet in sheets]
    _check_outputs(jobs, folder)
    folder.mkdir(parents=True, exist_ok=True)
    for job in jobs:
        frames = _outlined_frames(job, outline, art)
        # Everything is written aside first, so a failure leaves the old output whole.
        with tempfile.TemporaryDirectory(dir=folder, prefix=".baking-") as aside:
            *images, atlas = drafts = [Path(aside, output.name) for output in job.outputs]
            for page, image in zip(job.pages, images, strict=True):
                surface = Surface(_extent(page), pygame.SRCALPHA)
                for place in page.values():
                    surface.blit(next(frames), place, None, pygame.BLEND_RGBA_MAX)
                pygame.image.save(surface, image)
            atlas.write_text(json.dumps(_document(job)), "utf-8")
            for draft, output in zip(drafts, job.outputs, strict=True):
                draft.replace(output)
        print(job.outputs[-1])


def _plan(source: Path, sheet: SpriteSheet, folder: Path, growth: int) -> _Job:
    sizes = [(frame.width + growth, frame.height + growth) for frame in sheet]
    area = sum(width * height for width, height in sizes)
    if 4 * area > limits.MAX_SHEET_BYTES or max(map(max, sizes)) > limits.MAX_SIDE:
        raise ValueError(
            f"{source} outlined would pass the limit: 1 GiB of pixels, {limits.MAX_SIDE:,} a side"
        )
    side = min(PAGE_SIDE, math.isqrt(area) * 5 // 4)
    pages: list[Page] = [{}]
    x = y = bottom = 0
    for index, (width, height) in enumerate(sizes):
        if x and x + width > side:
            x, y = 0, bottom
        if y and y + height > PAGE_SIDE:
            pages.append({})
            x = y = bottom = 0
        pages[-1][index] = Rect(x, y, width, height)
        x, bottom = x + width + SPACING, max(bottom, y + height + SPACING)
    stem = source.resolve().name if source.is_dir() else source.stem
    images = [f"{stem}-{n}.png" for n in range(len(pages))] if len(pages) > 1 else [f"{stem}.png"]
    return _Job(source, sheet, pages, [folder / name for name in (*images, f"{stem}.json")])


def _check_outputs(jobs: list[_Job], folder: Path) -> None:
    def identity(path: Path) -> tuple[int, int] | None:
        return (path.stat().st_dev, path.stat().st_ino) if path.exists() else None

    inputs = {identity(path) for job in jobs for path in (job.source, *job.sheet.files)} - {None}
    if identity(folder) in inputs:
        raise ValueError(f"{folder} is an input: choose another folder for -o")
    writers: dict[str, _Job] = {}
    for job in jobs:
        for output in job.outputs:
            if identity(output) in inputs:
                raise ValueError(
                    f"{output} is an input and won't be overwritten: choose another -o"
                )
            if output.is_dir():
                raise ValueError(f"{output} is a folder, so it can't be written")
            if (other := writers.setdefault(output.name.casefold(), job)) is not job:
                raise ValueError(f"{other.source} and {job.source} would both write {output}")


def _outlined_frames(job: _Job, outline: Outline, art: bool) -> Iterator[Surface]:
    told = time.monotonic()
    for index, frame in enumerate(job.sheet):
        if time.monotonic() - told > 1:
            told = time.monotonic()
            print(f"{job.source}: {index} of {len(job.sheet)} frames", file=sys.stderr)
        yield outlined(frame, outline, art=art)


def _extent(page: Page) -> tuple[int, int]:
    places = page.values()
    return max(1, *(place.right for place in places)), max(1, *(place.bottom for place in places))


def _document(job: _Job) -> dict[str, Any]:
    names, durations = job.sheet.names, job.sheet.durations
    textures: list[dict[str, Any]] = [
        {
            "image": image.name,
            "format": "RGBA8888",
            "size": dict(zip("wh", _extent(page), strict=True)),
            "scale": 1,
            "frames": [
                _record(names[index], place, durations[index]) for index, place in page.items()
            ],
        }
        for page, image in zip(job.pages, job.outputs, strict=False)
    ]
    spans, lists = [], {}
    for name, frames, direction, repeat in job.sheet.tags.values():
        if isinstance(frames, range):
            span = {"name": name, "from": frames[0], "to": frames[-1], "direction": direction}
            spans.append(span | ({"repeat": str(repeat)} if repeat else {}))
        else:
            lists[name] = [names[index] for index in frames]
    meta = {"app": "pygame-outline", "frameTags": spans}
    if len(textures) > 1:
        return {"textures": textures, "animations": lists, "meta": meta}
    return {"frames": textures[0].pop("frames"), "animations": lists, "meta": meta | textures[0]}


def _record(name: str, place: Rect, duration: float | None) -> dict[str, Any]:
    record: dict[str, Any] = {
        "filename": name,
        "frame": dict(zip("xywh", place, strict=True)),
        "rotated": False,
        "trimmed": False,
        "spriteSourceSize": {"x": 0, "y": 0, "w": place.w, "h": place.h},
        "sourceSize": {"w": place.w, "h": place.h},
    }
    if duration is not None:
        whole = round(duration * 1000)
        record["duration"] = whole if whole / 1000 == duration else duration * 1000
    return record
