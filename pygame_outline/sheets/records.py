"""What every reader gives, and the checks that they share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from ..limits import MAX_FRAMES, MAX_SHEET_BYTES, check_picture_size
from ..sprites.animation import Pivot


class SheetError(ValueError):
    """A file that can't be read as a sheet. The message names it, and the frame or key."""


class Frame(NamedTuple):
    name: str
    surface: Surface
    duration: float | None = None  # seconds
    pivot: Pivot = None  # in its own pixels


class Tag(NamedTuple):
    """A named animation that a file holds."""

    name: str
    frames: Sequence[int]
    direction: str = "forward"  # or "reverse", "pingpong", "pingpong_reverse"
    repeat: int = 0  # how many passes it makes; 0 is for ever


class BrokenTag(NamedTuple):
    """A tag whose frames are not known. It fails when it is asked for."""

    name: str
    reason: str


class Contents(NamedTuple):
    frames: list[Frame]
    tags: Sequence[Tag | BrokenTag] = ()
    files: Sequence[Path | str] = ()
    scale: float = 1
    plays: int = 0  # of all the frames; 0 is for ever
    columns: int | None = None
    has_animate_names: bool = False  # whether a name's number is just its last four digits
    runs: Sequence[Tag] | None = None  # numbered animations; None finds them from the names


@contextmanager
def blaming(file: object) -> Iterator[None]:
    """Readers raise plain ValueErrors. This turns one into a SheetError that names the file."""
    try:
        yield
    except (SheetError, FileNotFoundError):
        raise
    except (ValueError, OSError) as error:
        raise SheetError(f"{file}: {error}") from error
    except MemoryError as error:
        raise SheetError(f"{file}: there is not enough memory for what it claims") from error


def indices_by_name(names: Sequence[str]) -> dict[str, int]:
    """The index of each name. A repeated name means its first frame."""
    return {name: index for index, name in reversed(list(enumerate(names)))}


def check_frame_count(count: int) -> None:
    if count > MAX_FRAMES:
        raise ValueError(f"it has {count:,} frames or more; the limit is {MAX_FRAMES:,}")


def check_sheet_size(batches: Iterable[tuple[str, int, int, int]]) -> None:
    """Raise ValueError if these frames together would pass a limit.

    Each batch is what to call it, how many frames it has, and their width and height.
    """
    frames = size = 0
    for what, count, width, height in batches:
        check_picture_size(what, width, height)
        frames += count
        size += count * width * height * 4
        check_frame_count(frames)
        if size > MAX_SHEET_BYTES:
            raise ValueError(f"with {what} the frames pass the limit of 1 GiB of pixels")
