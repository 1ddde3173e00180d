"""The records that each file reader returns to `SpriteSheet`, and the checks that readers share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from ..limits import MAX_FRAMES, MAX_SHEET_BYTES, check_picture_size
from ..sprites.animation import Pivot


class SheetError(ValueError):
    """A file can't be read as a sheet.

    The message names the file, and the frame or key at fault.
    """


class Frame(NamedTuple):
    """One frame of a sheet. Several frames may have the same `surface`.

    `duration` is in seconds. `pivot` is the point that stays still as an animation plays, as (x, y)
    in the frame's pixels. Each is None if the file doesn't give it.
    """

    name: str
    surface: Surface
    duration: float | None = None
    pivot: Pivot = None


class Tag(NamedTuple):
    """A named animation: `frames` has the indices of its frames in the sheet.

    `direction` is "forward", "reverse", "pingpong" or "pingpong_reverse". `repeat` is how many
    passes it makes through its frames, or 0 for ever.
    """

    name: str
    frames: Sequence[int]
    direction: str = "forward"
    repeat: int = 0


class BrokenTag(NamedTuple):
    """A named animation that a file declares, but whose frames can't be worked out.

    Playing it raises a SheetError that gives `reason`.
    """

    name: str
    reason: str


class Contents(NamedTuple):
    """All that a reader found in a file, from which a `SpriteSheet` is made.

    frames: each frame's name, Surface, duration and pivot, in order.
    tags: the named animations that the file declares.
    files: every file that was read.
    scale: the scale at which an atlas was exported, such as 0.5 for half size.
    plays: how many times the whole sheet plays. 0 is for ever.
    columns: how many columns a grid has, or None for any other sheet.
    has_animate_names: whether a frame's number is only the last four digits of its name, as Adobe
        Animate writes it.
    runs: the animations made of numbered frames, such as walk_1 and walk_2. If this is None, the
        sheet finds them from the frames' names.
    """

    frames: list[Frame]
    tags: Sequence[Tag | BrokenTag] = ()
    files: Sequence[Path | str] = ()
    scale: float = 1
    plays: int = 0
    columns: int | None = None
    has_animate_names: bool = False
    runs: Sequence[Tag] | None = None


@contextmanager
def blaming(file: object) -> Iterator[None]:
    """A context that turns a ValueError, OSError or MemoryError into a SheetError naming `file`.

    This lets readers raise plain errors. A SheetError or a FileNotFoundError passes unchanged.
    """
    try:
        yield
    except (SheetError, FileNotFoundError):
        raise
    except (ValueError, OSError) as error:
        raise SheetError(f"{file}: {error}") from error
    except MemoryError as error:
        raise SheetError(f"{file}: there is not enough memory for what it claims") from error


def indices_by_name(names: Sequence[str]) -> dict[str, int]:
    """Map each of `names` to its index in the list. A repeated name gets its first index."""
    return {name: index for index, name in reversed(list(enumerate(names)))}


def check_frame_count(count: int) -> None:
    if count > MAX_FRAMES:
        raise ValueError(f"it has {count:,} frames or more; the limit is {MAX_FRAMES:,}")


def check_sheet_size(batches: Iterable[tuple[str, int, int, int]]) -> None:
    """Raise ValueError if a sheet would pass the limit on a frame's size, on frames, or on memory.

    Each of `batches` describes some frames of one size: (what an error calls them, how many there
    are, width, height).
    """
    frames = size = 0
    for what, count, width, height in batches:
        check_picture_size(what, width, height)
        frames += count
        size += count * width * height * 4
        check_frame_count(frames)
        if size > MAX_SHEET_BYTES:
            raise ValueError(f"with {what} the frames pass the limit of 1 GiB of pixels")
