"""What the atlas formats share: finding the image, and cutting, un-rotating and un-trimming."""

import math
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import numpy as np

from .. import arguments
from ..limits import MAX_ATLAS_BYTES
from ..maths.arrays import Pixels
from ..surfaces.pixels import to_surface
from .images import SUFFIXES, decode
from .records import Contents, Frame, SheetError, Tag, blaming, check_sheet_size


class MissingFileError(SheetError, FileNotFoundError):
    """A file that an atlas needs is missing, which is also a fault of the atlas."""


class Region(NamedTuple):
    """Where one frame is in an image."""

    name: str
    position: tuple[int, int]
    size: tuple[int, int]  # upright and trimmed
    rotated: bool  # stored turned 90 degrees clockwise
    offset: tuple[int, int]  # of the trimmed part in the whole frame
    whole_size: tuple[int, int]
    duration: float | None = None


class Page(NamedTuple):
    atlas: Path
    image: str | None  # as the atlas names it
    regions: list[Region]


def atlas_bytes(path: Path) -> bytes:
    if (size := path.stat().st_size) > MAX_ATLAS_BYTES:
        raise ValueError(f"it is {size:,} bytes; the limit for an atlas is {MAX_ATLAS_BYTES:,}")
    return path.read_bytes()


def number(record: Any, key: str, owner: str, default: float | None = None) -> float:
    """A number that is 0 or more, written as 12, 12.0 or "12"."""
    value = signed(record, key, owner, default)
    if value < 0:
        raise ValueError(arguments.complaint(f"{key!r} of {owner}", value, "0 or more"))
    return value


def signed(record: Any, key: str, owner: str, default: float | None = None) -> float:
    value = record.get(key)
    if value is None and default is None:
        raise ValueError(f"{owner} has no {key!r}")
    try:
        parsed = float(default if value is None else value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        parsed = math.nan
    if isinstance(value, bool) or not abs(parsed) < 2**63:
        raise ValueError(arguments.complaint(f"{key!r} of {owner}", value, "a number"))
    return parsed


def is_rotated(record: Any, owner: str) -> bool:
    value = str(record.get("rotated") or False).strip().lower()
    if value not in ("true", "false", "1", "0"):
        raise ValueError(arguments.complaint(f"'rotated' of {owner}", value, "true or false"))
    return value in ("true", "1")


def unpack(pages: Sequence[Page], tags: Sequence[Tag]) -> Contents:
    check_sheet_size(
        (f"frame {region.name!r}", 1, *_bounds(region)[2:])
        for page in pages
        for region in page.regions
    )
    frames: list[Frame] = []
    files: list[Path] = []
    for atlas, its_pages in groupby(pages, lambda page: page.atlas):
        siblings = list(its_pages)
        files.append(atlas)
        for page in siblings:
            image = _find_image(page, only_page=len(siblings) == 1)
            files.append(image)
            with blaming(f"{atlas}: its image {image.name}"):
                pixels = decode(image.read_bytes(), image.name)
            with blaming(atlas):
                frames += [_cut(pixels, region) for region in page.regions]
    return Contents(frames, tags, files)


def find_file(folder: Path, name: str) -> Path | None:
    """A file as Windows or macOS would find it: with either slash, in any case or accent form."""

    def folded(text: str) -> str:
        return unicodedata.normalize("NFC", text).casefold()

    path = folder
    try:
        for part in PurePosixPath(name.replace("\\", "/")).parts:
            if (path / part).exists():
                path /= part
            else:
                path = min(each for each in path.iterdir() if folded(each.name) == folded(part))
        return path if path.is_file() else None
    except (OSError, ValueError):
        return None


def _find_image(page: Page, only_page: bool) -> Path:
    stem = page.atlas.stem
    own_stems = dict.fromkeys([stem, Path(stem).stem]) if only_page else {}  # hero.aseprite.json
    own_names = [own + suffix for own in own_stems for suffix in SUFFIXES]
    if only_page and Path(stem).suffix.lower() in SUFFIXES:  # hero.png.json
        own_names.insert(0, stem)
    named = page.image or ""
    for name in (named, *own_names, PurePosixPath(named.replace("\\", "/")).name):
        if found := find_file(page.atlas.parent, name):
            return found
    said = f"its image {named!r} is not there" if named else "it names no image"
    also = f", and there is no {stem + '.png'!r} beside it" if only_page else ""
    raise MissingFileError(f"{page.atlas}: {said}{also}")


def _bounds(region: Region) -> tuple[int, int, int, int]:
    """The trimmed part's place and the frame's size.

    Where art sticks out of its frame, the frame grows on both sides: no art is cut off, and its
    centre stays in line with the other frames'.
    """
    (x, y), (width, height) = region.offset, region.whole_size
    across, down = max(0, -x, x + region.size[0] - width), max(0, -y, y + region.size[1] - height)
    return x + across, y + down, width + 2 * across, height + 2 * down


def _cut(pixels: Pixels, region: Region) -> Frame:
    left, top = region.position
    across, down = region.size[::-1] if region.rotated else region.size
    stored = pixels[top : top + down, left : left + across]
    if stored.shape != (down, across):
        raise ValueError(
            f"frame {region.name!r}, {across}x{down} at ({left}, {top}), is outside its "
            f"{pixels.shape[1]}x{pixels.shape[0]} image"
        )
    x, y, width, height = _bounds(region)
    whole = np.zeros((height, width), np.uint32)
    upright = np.rot90(stored) if region.rotated else stored
    whole[y : y + upright.shape[0], x : x + upright.shape[1]] = upright
    return Frame(region.name, to_surface(whole), region.duration)
