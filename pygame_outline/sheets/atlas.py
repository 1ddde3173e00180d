"""What the atlas formats share: reading numbers, finding the image, and cutting out the frames.

An atlas is a text file that lists where frames are in a picture. In these functions, a `record` is
the mapping of fields for one frame or page, and `owner` is what an error message calls that record,
such as "frame 'walk'".

A *page* is one picture of an atlas. A *region* (`AtlasRegion`) says where one frame's art is on a
page, and where that art goes in the *whole frame*, which has its trimmed margins back. `pixels` is
a page's decoded picture, as an array of 32-bit ARGB indexed [y, x].
"""

import json
import math
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import numpy as np
from pygame import Surface

from ..base import arguments
from ..base.arrays import Pixels, channels_of
from ..base.surfaces import to_surface
from ..limits import MAX_ATLAS_BYTES
from . import polygons
from .alignment import lined_up
from .images.reader import SUFFIXES, decode
from .records import Contents, Frame, SheetError, blaming, check_sheet_size
from .regions import AtlasRegion

# Adobe Animate counts twentieths of a pixel in 32 bits, and those overflow at 107,374,182 pixels.
_OVERFLOWED = 100_000_000


class MissingFileError(SheetError, FileNotFoundError):
    """An atlas names a picture or another atlas that is not there.

    A game may catch this as a SheetError or as a FileNotFoundError.
    """


class Page(NamedTuple):
    """One picture of an atlas, with the regions that are cut from it.

    `atlas` is the file that lists them, and `image` is the picture's name as that file gives it.
    That is None or "" if the file names no picture. `premultiplied` says that the picture has
    premultiplied alpha.
    """

    atlas: Path
    image: str | None
    regions: list[AtlasRegion]
    premultiplied: bool = False


def atlas_text(path: Path) -> str:
    """Read an atlas file as UTF-8, UTF-16 or UTF-32 text. Raise ValueError if it is too large."""
    if (size := path.stat().st_size) > MAX_ATLAS_BYTES:
        raise ValueError(f"it is {size:,} bytes; the limit for an atlas is {MAX_ATLAS_BYTES:,}")
    data = path.read_bytes()
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise ValueError(f"it is not Unicode text; save it as UTF-8 ({error})") from error


def number(record: Any, key: str, owner: str, default: float | None = None) -> float:
    """Return `record[key]` as a number that is 0 or more.

    It may be written as 12, 12.0 or "12". A missing key gives `default`. Raise ValueError if there
    is no default, or the value is bad.
    """
    value = signed(record, key, owner, default)
    if value < 0:
        raise ValueError(arguments.complaint(f"{key!r} of {owner}", value, "0 or more"))
    return value


def signed(record: Any, key: str, owner: str, default: float | None = None) -> float:
    """Return `record[key]` as a number. It may be written as 12, -12.0 or "12".

    A missing key gives `default`. Raise ValueError if there is no default, or the value is no
    number.
    """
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
    """Return `record[key]` as a bool. It may be true, 1 or y, or false, 0 or n.

    A missing or empty value gives `default`. Any other value raises ValueError.
    """
    value = str(default if record.get(key) in (None, "") else record[key]).strip().lower()
    if value not in ("true", "false", "1", "0", "y", "n"):
        raise ValueError(arguments.complaint(f"{key!r} of {owner}", value, "true or false"))
    return value in ("true", "1", "y")


def has_overflowed(record: Any, key: str, owner: str) -> bool:
    """Whether `record[key]` is a huge junk number, as Adobe Animate writes for an empty frame."""
    return abs(signed(record, key, owner, 0)) >= _OVERFLOWED


def is_blank(record: Any, size_keys: Sequence[str], owner: str) -> bool:
    """Whether `record` describes a frame with no art.

    `size_keys` are the keys of the art's width and height in `record`. Adobe Animate gives an empty
    frame a size of 0, or a huge negative one.
    """
    lengths = [signed(record, key, owner) for key in size_keys]
    return any(length == 0 or length <= -_OVERFLOWED for length in lengths)


def blank_region(name: str, record: Any, whole_keys: Sequence[str]) -> AtlasRegion:
    """Make the region of the frame called `name`, which has no art and so is wholly transparent.

    `whole_keys` are the keys of the whole frame's width and height in `record`. A length counts as
    0 if it is missing, or is one of the huge junk numbers that Adobe Animate writes.
    """
    owner = f"frame {name!r}"
    sound = {key: record.get(key) for key in whole_keys if not has_overflowed(record, key, owner)}
    width, height = (round(number(sound, key, owner, 0)) for key in whole_keys)
    return AtlasRegion(name, (0, 0), (0, 0), 0, (0, 0), (width, height))


def unpack(pages: Sequence[Page], *, from_animate: bool = False) -> Contents:
    """Load the pictures of `pages`, and return a `Contents` with their frames and the files read.

    Each frame is cut out upright, with its margins put back, and is padded if its art would stick
    out. The frames are in the pages' order, unless their regions have a `rank` to sort by.

    `from_animate` says that Adobe Animate may have written the atlas. Numbered frames then pass
    their pivots on to those that have none. If they are numbered as Animate does it, such as
    walk0000 and walk0001, they are also padded to one size, and a repeated drawing is one Surface.
    """
    regions = lined_up([region for page in pages for region in page.regions], from_animate)
    remaining = iter(regions)
    pages = [page._replace(regions=list(islice(remaining, len(page.regions)))) for page in pages]
    drawings = [_drawings_of(page.regions) for page in pages]
    check_sheet_size(
        (f"frame {region.name!r}", 1, *region.whole_size)
        for of_page in drawings
        for region in of_page.to_cut
    )
    polygons.check_work((r.triangles, r.stored_size[1]) for r in regions if r.triangles is not None)
    # Each picture is decoded once, however many pages name it and however they spell it.
    pictures: dict[Path, tuple[Path, list[int]]] = {}  # real path: (path as found, page indices)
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
                _check_inside(page, pixels, image, page_counts[page.atlas] == 1)
                frames[index] = _frames_of(page, drawings[index], pixels)
    ranked = sorted(zip(regions, chain(*frames), strict=True), key=lambda pair: pair[0].rank)
    return Contents(
        [frame for _, frame in ranked], files=list(files), has_animate_names=from_animate
    )


def find_file(folder: Path, name: str) -> Path | None:
    """Find the file at the path `name`, relative to `folder`. Return None if there is none.

    Atlases are often made on Windows or macOS. So either kind of slash is accepted, and letter case
    and the Unicode form of accents are ignored.
    """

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
    """Find the picture that the file `atlas` calls `named`, or raise MissingFileError.

    If it is missing and the atlas has one page (`only_page`), the picture with the atlas's own name
    stands in. The last try is the last part of `named`, in the atlas's folder.
    """
    found = (
        find_file(atlas.parent, named)
        or (only_page and _namesake(atlas))
        or find_file(atlas.parent, PurePosixPath(named.replace("\\", "/")).name)
    )
    if found:
        return found
    said = f"its image {named!r} is not there" if named else "it names no image"
    also = f", and there is no {atlas.stem + '.png'!r} beside it" if only_page else ""
    raise MissingFileError(f"{atlas}: {said}{also}")


def _namesake(atlas: Path) -> Path | None:
    """Find the picture with the atlas's own name, such as hero.png for hero.xml, or None."""
    stem = atlas.stem
    stems = dict.fromkeys([stem, Path(stem).stem])  # the second is for hero.aseprite.json
    names = [each + suffix for each in stems for suffix in SUFFIXES]
    if Path(stem).suffix.lower() in SUFFIXES:  # hero.png.json
        names.insert(0, stem)
    return next(filter(None, (find_file(atlas.parent, name) for name in names)), None)


def _check_inside(page: Page, pixels: Pixels, image: Path, only_page: bool) -> None:
    """Raise ValueError if a frame of `page` lies outside `pixels`, read from the file `image`.

    The usual cause is a renamed atlas that names its old picture. So if the atlas has one page
    (`only_page`), the message also points to any other picture with the atlas's own name.
    """
    height, width = pixels.shape
    for region in page.regions:
        (left, top), (across, down) = region.position, region.stored_size
        if pixels[top : top + down, left : left + across].shape == (down, across):
            continue
        message = (
            f"frame {region.name!r}, {across}x{down} at ({left}, {top}), is outside its "
            f"{width}x{height} image, {image}"
        )
        if only_page and (namesake := _namesake(page.atlas)) and not namesake.samefile(image):
            message += f". If the frames are in {namesake}, make the atlas name that picture"
        raise ValueError(message)


class _Drawings(NamedTuple):
    """The distinct pictures on one page of an atlas.

    `to_cut` has the regions that each need a Surface. `indices[i]` is the place in `to_cut` of the
    region whose Surface the page's region i uses.
    """

    to_cut: list[AtlasRegion]
    indices: list[int]


def _drawings_of(regions: list[AtlasRegion]) -> _Drawings:
    """Find which of one page's `regions` need a Surface of their own, since some can share one.

    Two regions share only if both have `may_share` set, and they have the same art, place in the
    frame, and pivot.
    """
    drawings: list[AtlasRegion] = []
    index_by_key: dict[object, int] = {}
    indices = []
    for place, region in enumerate(regions):
        shares = region.may_share and region.triangles is None
        key = region._replace(name="", duration=None, rank=0) if shares else place
        if key not in index_by_key:
            index_by_key[key] = len(drawings)
            drawings.append(region)
        indices.append(index_by_key[key])
    return _Drawings(drawings, indices)


def _frames_of(page: Page, drawings: _Drawings, pixels: Pixels) -> list[Frame]:
    """Cut `drawings` out of the page's `pixels`, and return a `Frame` for each of its regions.

    A `Frame` is (name, Surface, duration, pivot). Regions with the same drawing share a Surface.
    """
    surfaces = [_cut(pixels, region, page.premultiplied) for region in drawings.to_cut]
    return [
        Frame(region.name, surfaces[index], region.duration, region.flipped_pivot)
        for region, index in zip(page.regions, drawings.indices, strict=True)
    ]


def _cut(pixels: Pixels, region: AtlasRegion, premultiplied: bool) -> Surface:
    """Return a Surface of the whole, upright frame that `region` describes, copied from `pixels`.

    The region's flips are applied, and if it has triangles, the pixels outside them are cleared.
    The art must already fit in its frame. If `premultiplied` is set, `pixels` has premultiplied
    alpha, which is converted to straight alpha.
    """
    left, top = region.position
    across, down = region.stored_size
    stored = pixels[top : top + down, left : left + across]
    if region.triangles is not None:
        stored = stored * polygons.inside(region.triangles - region.position, across, down)
    (x, y), (width, height) = region.offset, region.whole_size
    whole = np.zeros((height, width), np.uint32)
    upright = np.rot90(stored, region.turns) if region.turns else stored
    whole[y : y + upright.shape[0], x : x + upright.shape[1]] = upright
    if premultiplied:
        channels = channels_of(whole)
        colors, alpha = channels[..., :3], channels[..., 3:].clip(1)
        colors[:] = np.minimum((colors * np.uint16(255) + alpha // 2) // alpha, 255)
    flip_x, flip_y = region.flips
    return to_surface(whole[:: -1 if flip_y else 1, :: -1 if flip_x else 1])
