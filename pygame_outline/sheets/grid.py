"""Cut a picture into a grid of equal cells, for `SpriteSheet.grid`."""

import os
from pathlib import Path
from typing import IO, Any

import numpy as np
from pygame import Surface
from pygame.typing import ColorLike

from ..base import arguments
from ..base.arrays import RGB, Flags, Pixels, pack
from ..base.surfaces import opacity_of, read_pixels, to_surface
from ..limits import check_picture_size
from .images.reader import decode
from .records import Contents, Frame, blaming, check_sheet_size

Source = str | os.PathLike[str] | IO[bytes] | Surface


def read(
    source: Source,
    frame_size: Any,
    counts: tuple[int | None, int | None],
    margin: int,
    spacing: int,
    colorkey: ColorLike | None,
) -> Contents:
    """Cut the picture `source` into equal frames.

    Return a `Contents` with the frames row by row, the number of columns, and the file if `source`
    is a path. Raise ValueError if the frames don't divide the picture and art would be lost.

    source: a path, an open binary file or a Surface.
    frame_size: a cell's (width, height) in pixels, or one number for both. None uses `counts`.
    counts: (columns, rows), where one None means 1. Both must be None if `frame_size` is given.
    margin: the border round the whole picture, in pixels.
    spacing: the gap between cells, in pixels.
    colorkey: a colour to make transparent, or None.
    """
    margin, spacing = arguments.whole("margin", margin, 0), arguments.whole("spacing", spacing, 0)
    key = None if colorkey is None else pack(arguments.color("colorkey", colorkey)) & RGB
    if (frame_size is None) == (counts == (None, None)):
        raise TypeError("give either frame_size, such as (32, 32), or columns= and rows=")
    if frame_size is None:
        given = _at_least_one(("columns", "rows"), [1 if n is None else n for n in counts])
    else:
        pair = (frame_size,) * 2 if arguments.is_number(frame_size) else frame_size
        given = _at_least_one(
            ("frame_size[0]", "frame_size[1]"), arguments.pair("frame_size", pair)
        )

    files = [Path(source)] if isinstance(source, str | os.PathLike) else []
    name = str(files[0] if files else getattr(source, "name", "the sheet"))
    with blaming(name):
        pixels = _pixels(source)
        if key is not None:
            pixels = pixels * (pixels & RGB != key)
        drawn = pixels > RGB
        axes = [_Axis(np.asarray(drawn.any(axis)), margin, spacing) for axis in (0, 1)]
        counted = frame_size is None
        (width, lefts), (height, tops) = (
            axis.cells(number, counted) for axis, number in zip(axes, given, strict=True)
        )
        if not (lefts and tops):
            raise ValueError(_misfit(axes, given, counted))
        check_sheet_size([("each frame", len(lefts) * len(tops), width, height)])
    surfaces = [
        to_surface(pixels[top : top + height, left : left + width].copy())
        for top in tops
        for left in lefts
    ]
    if isinstance(source, Surface):
        for surface in surfaces:
            surface.set_alpha(opacity_of(source))
    frames = [Frame(str(index), each) for index, each in enumerate(surfaces)]
    return Contents(frames, files=files, columns=len(lefts))


def cells_to_play(cells: list[Surface], columns: int, row: int | None, column: int | None) -> range:
    """The indices of the cells in `row`, in `column`, or in the whole grid if both are None.

    `cells` is the whole grid, row by row, with `columns` cells in each. Empty cells at the end are
    left out. A row or column that is all empty raises ValueError, but a whole grid that is empty
    gives all of its cells.
    """
    chosen = range(len(cells))
    if row is not None:
        first = _line_number("row", row, len(cells) // columns) * columns
        chosen = chosen[first : first + columns]
    elif column is not None:
        chosen = chosen[_line_number("column", column, columns) :: columns]
    for count in range(len(chosen), 0, -1):
        if cells[chosen[count - 1]].get_bounding_rect():
            return chosen[:count]
    if row is None and column is None:
        return chosen  # the game has still to draw on this blank sheet
    name = f"column {column}" if row is None else f"row {row}"
    raise ValueError(f"{name} of the sheet is empty. Rows and columns count from 0")


def _line_number(name: str, given: int, count: int) -> int:
    """Check the number of a row or column that the game has `given`, and return it as an int.

    `name` is "row" or "column", for the error. `count` is how many of those the grid has, so the
    number must be from 0 to `count` - 1.
    """
    number = arguments.whole(name, given)
    if not 0 <= number < count:
        raise ValueError(
            f"there is no {name} {number}: the sheet has {count}, from 0 to {count - 1}"
        )
    return number


class _Axis:
    """Works out where the cells lie along one axis of the picture, either x or y.

    `drawn` has a flag for each pixel along the axis, set if that column or row of pixels has any
    art. `margin` is the border at each end and `spacing` is the gap between cells, both in pixels.
    """

    def __init__(self, drawn: Flags, margin: int, spacing: int) -> None:
        self.drawn, self.margin, self.spacing = drawn, margin, spacing
        self.span = len(drawn) - 2 * margin + spacing

    def cell_for(self, count: int) -> int:
        """The length of a cell if `count` cells fill the axis: whole pixels, and at least 1."""
        return max(self.span // count - self.spacing, 1)

    def cells(self, given: int, counted: bool) -> tuple[int, range]:
        """Return (a cell's length, the position at which each cell starts), in pixels.

        `given` is the number of cells if `counted` is set, or else a cell's length. The range of
        positions is empty if such cells don't fit, or would leave out art beyond the last cell.
        """
        cell = self.cell_for(given) if counted else given
        for far_margin in (self.margin, 0):  # some packers leave a margin only before the cells
            last = len(self.drawn) - far_margin - cell
            starts = range(self.margin, last + 1, cell + self.spacing)
            if starts and self._holds_all(starts, cell):
                if counted and (len(starts) < given or not self._holds_all(starts[:given], cell)):
                    break
                return cell, starts[:given] if counted else starts
        return cell, range(0)

    def _holds_all(self, starts: range, cell: int) -> bool:
        """Whether there is no art beyond the last cell. Cells begin at `starts`, in pixels.

        `cell` is a cell's length. Art just past the last cell is ignored, as far as the wider of
        the margin and the spacing. So is art before the first cell, or between two cells.
        """
        return not self.drawn[starts[-1] + cell + max(self.margin, self.spacing) :].any()

    def fits(self, near: int, counted: bool) -> str:
        """List up to eight values close to `near` that divide the axis exactly, as text.

        They are numbers of cells if `counted` is set, or else lengths of a cell.
        """
        counts = [n for n in range(1, self.span // (self.spacing + 1) + 1) if self.span % n == 0]
        options = counts if counted else map(self.cell_for, counts)
        nearest = sorted(options, key=lambda option: abs(option - near))[:8]
        return ", ".join(map(str, sorted(nearest))) or "none"


def _misfit(axes: list[_Axis], given: list[int], counted: bool) -> str:
    """Return the error message for a grid that would cut off art, with the values that would fit.

    `axes` are the picture's x and y axes. `given` is what the game asked for: (columns, rows) if
    `counted` is set, or else a cell's (width, height).
    """
    across, down = (axis.fits(near, counted) for axis, near in zip(axes, given, strict=True))
    picture = f"the {len(axes[0].drawn)}x{len(axes[1].drawn)} picture"
    if counted:
        return (
            f"{given[0]} columns and {given[1]} rows don't divide {picture}, and art would be "
            f"lost. Columns that fit: {across}. Rows: {down}"
        )
    return (
        f"a frame_size of {given[0]}x{given[1]} doesn't divide {picture}, and art would be "
        f"lost. Widths that fit: {across}. Heights: {down}"
    )


def _at_least_one(names: tuple[str, str], values: Any) -> list[int]:
    """Check that both `values` are whole numbers of 1 or more, and return them as ints.

    An error calls them by `names`.
    """
    return [arguments.whole(name, value, 1) for name, value in zip(names, values, strict=True)]


def _pixels(source: Source) -> Pixels:
    """Read a path, an open binary file or a Surface into an array of 32-bit ARGB pixels."""
    if isinstance(source, Surface):
        check_picture_size("the picture", *source.get_size())
        return read_pixels(source).copy()  # a view would leave it locked while an error is held
    if isinstance(source, str | os.PathLike):
        if Path(source).is_dir():
            raise ValueError("it is a folder: use SpriteSheet.load")
        return decode(Path(source).read_bytes())
    if not hasattr(source, "read") or not isinstance(source.read(0), bytes):
        wanted = "a path, a file opened with 'rb' or a Surface"
        raise TypeError(arguments.complaint("source", source, wanted))
    return decode(source.read())
