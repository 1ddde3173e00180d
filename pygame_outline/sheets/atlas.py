"""What the atlas formats share: finding the image, and cutting, un-rotating and un-trimming."""

import json
import math
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import numpy as np

from ..base import arguments
from ..base.arrays import Pixels, channels_of
from ..base.surfaces import to_surface
from ..limits import MAX_ATLAS_BYTES
from ..sprites.animation import Pivot
from . import polygons
from .images.reader import SUFFIXES, decode
from .records import Contents, Frame, SheetError, blaming, check_sheet_size


class MissingFileError(SheetError, FileNotFoundError):
    """A file that an atlas needs is missing, which is also a fault of the atlas."""


class AtlasRegion(NamedTuple):
    """Where one frame is in an image."""

    name: str
    position: tuple[int, int]
    size: tuple[int, int]  # upright and trimmed
    turns: int  # how many quarter turns clockwise it is stored
    offset: tuple[int, int]  # of the trimmed part in the whole frame
    whole_size: tuple[int, int]
    duration: float | None = None
    pivot: Pivot = None  # in the whole frame's pixels
    flips: tuple[bool, bool] = (False, False)  # of the whole frame
    triangles: polygons.Triangles | None = None  # the part of the image that is this frame's

    @property
    def stored_size(self) -> tuple[int, int]:
        return (self.size[1], self.size[0]) if self.turns % 2 else self.size

    def pivoted(self, across: float, down: float) -> "AtlasRegion":
        """This region with a pivot, which is given as shares of the whole frame."""
        return self._replace(pivot=(across * self.whole_size[0], down * self.whole_size[1]))

    def grown_to(self, size: tuple[int, int]) -> "AtlasRegion":
        """This region in a larger frame. Once it is flipped, it is still at the top left."""
        right, down = (
            new - old if is_flipped else 0
            for new, old, is_flipped in zip(size, self.whole_size, self.flips, strict=True)
        )
        offset = self.offset[0] + right, self.offset[1] + down
        pivot = self.pivot and (self.pivot[0] + right, self.pivot[1] + down)
        return self._replace(whole_size=size, offset=offset, pivot=pivot)


class Page(NamedTuple):
    atlas: Path
    image: str | None  # as the atlas names it
    regions: list[AtlasRegion]
    premultiplied: bool = False


def atlas_text(path: Path) -> str:
    if (size := path.stat().st_size) > MAX_ATLAS_BYTES:
        raise ValueError(f"it is {size:,} bytes; the limit for an atlas is {MAX_ATLAS_BYTES:,}")
    data = path.read_bytes()
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise ValueError(f"it is not Unicode text; save it as UTF-8 ({error})") from error


def number(record: Any, key: str, owner: str, default: float | None = None) -> float:
    """Read a number that is 0 or more, written as 12, 12.0 or "12"."""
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


def is_true(record: Any, key: str, owner: str, default: bool = False) -> bool:
    value = str(default if record.get(key) in (None, "") else record[key]).strip().lower()
    if value not in ("true", "false", "1", "0", "y", "n"):
        raise ValueError(arguments.complaint(f"{key!r} of {owner}", value, "true or false"))
    return value in ("true", "1", "y")


def unpack(pages: Sequence[Page]) -> Contents:
    regions = [region for page in pages for region in page.regions]
    check_sheet_size((f"frame {region.name!r}", 1, *_bounds(region)[2:]) for region in regions)
    polygons.check_work((r.triangles, r.stored_size[1]) for r in regions if r.triangles is not None)
    # Each picture is decoded once, however many pages name it and however they spell it.
    pictures: dict[Path, tuple[Path, list[int]]] = {}  # each with the pages that are on it
    files: dict[Path, None] = {}
    page_counts = Counter(page.atlas for page in pages)
    find_image = cache(_find_image)
    for index, page in enumerate(pages):
        files[page.atlas] = None
        if page.regions:
            image = find_image(page.atlas, page.image or "", page_counts[page.atlas] == 1)
            files[image] = None
            _, its_pages = pictures.setdefault(image.resolve(), (image, []))
            its_pages.append(index)
    frames: list[list[Frame]] = [[] for _ in pages]
    for image, indices in pictures.values():
        with blaming(f"{pages[indices[0]].atlas}: its image {image.name}"):
            pixels = decode(image.read_bytes())
        for index in indices:
            page = pages[index]
            with blaming(page.atlas):
                frames[index] = [_cut(pixels, each, page.premultiplied) for each in page.regions]
    return Contents([frame for of_page in frames for frame in of_page], files=list(files))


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


def _find_image(atlas: Path, named: str, only_page: bool) -> Path:
    stem = atlas.stem
    own_stems = dict.fromkeys([stem, Path(stem).stem]) if only_page else {}  # hero.aseprite.json
    own_names = [own + suffix for own in own_stems for suffix in SUFFIXES]
    if only_page and Path(stem).suffix.lower() in SUFFIXES:  # hero.png.json
        own_names.insert(0, stem)
    for name in (named, *own_names, PurePosixPath(named.replace("\\", "/")).name):
        if found := find_file(atlas.parent, name):
            return found
    said = f"its image {named!r} is not there" if named else "it names no image"
    also = f", and there is no {stem + '.png'!r} beside it" if only_page else ""
    raise MissingFileError(f"{atlas}: {said}{also}")


def _bounds(region: AtlasRegion) -> tuple[int, int, int, int]:
    """The trimmed part's place and the frame's size.

    Where art sticks out of its frame, the frame grows on both sides: no art is cut off, and its
    centre stays in line with the other frames'.
    """
    (x, y), (width, height) = region.offset, region.whole_size
    across, down = max(0, -x, x + region.size[0] - width), max(0, -y, y + region.size[1] - height)
    return x + across, y + down, width + 2 * across, height + 2 * down


def _cut(pixels: Pixels, region: AtlasRegion, premultiplied: bool) -> Frame:
    left, top = region.position
    across, down = region.stored_size
    stored = pixels[top : top + down, left : left + across]
    if stored.shape != (down, across):
        raise ValueError(
            f"frame {region.name!r}, {across}x{down} at ({left}, {top}), is outside its "
            f"{pixels.shape[1]}x{pixels.shape[0]} image"
        )
    if region.triangles is not None:
        stored = stored * polygons.inside(region.triangles - region.position, across, down)
    x, y, width, height = _bounds(region)
    whole = np.zeros((height, width), np.uint32)
    upright = np.rot90(stored, region.turns) if region.turns else stored
    whole[y : y + upright.shape[0], x : x + upright.shape[1]] = upright
    if premultiplied:
        channels = channels_of(whole)
        colors, alpha = channels[..., :3], channels[..., 3:].clip(1)
        colors[:] = np.minimum((colors * np.uint16(255) + alpha // 2) // alpha, 255)
    (flip_x, flip_y), pivot = region.flips, region.pivot
    if pivot is not None:
        px, py = pivot[0] + x - region.offset[0], pivot[1] + y - region.offset[1]
        pivot = width - px if flip_x else px, height - py if flip_y else py
    whole = whole[:: -1 if flip_y else 1, :: -1 if flip_x else 1]
    return Frame(region.name, to_surface(whole), region.duration, pivot)
