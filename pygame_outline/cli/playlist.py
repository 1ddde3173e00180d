"""The animations that the viewer's Left and Right keys step through."""

from typing import NamedTuple

from .. import Animation, SpriteSheet


class Choice(NamedTuple):
    """One animation of a sheet: the one called `name`, or the one in `row` of a grid.

    If both are None, it is all of the sheet's frames.
    """

    name: str | None = None
    row: int | None = None

    def __str__(self) -> str:
        return (self.name or "all frames") if self.row is None else f"row={self.row}"

    def animation(self, sheet: SpriteSheet) -> Animation:
        """Return this choice of `sheet`'s frames as a looping `Animation`.

        The choice of all frames leaves out a grid's blank cells, unless every cell is blank.
        """
        if self == ALL_FRAMES and sheet.columns is not None:
            return sheet.animation(_drawn_cells(sheet) or None)
        return sheet.animation(self.name, row=self.row, loop=True)


ALL_FRAMES = Choice()


def choices_for(sheet: SpriteSheet) -> list[Choice]:
    """Return the animations that the viewer offers for `sheet`. It starts with the first.

    A grid offers each row that has art, and any other sheet offers its named animations. There is
    also a choice of all the frames, unless a grid of several columns has art in only one row.
    """
    if sheet.columns is None:
        named = [Choice(name) for name in sheet.animation_names]
        return [*named, ALL_FRAMES] if sheet.tags else [ALL_FRAMES, *named]
    rows = sorted({index // sheet.columns for index in _drawn_cells(sheet)})
    by_row = [Choice(row=row) for row in rows]
    if sheet.columns == 1:  # its frames run downward, so a row is just one frame
        return [ALL_FRAMES, *by_row]
    return by_row if len(by_row) == 1 else [*by_row, ALL_FRAMES]


def _drawn_cells(sheet: SpriteSheet) -> list[int]:
    """Return the indices of the sheet's frames that aren't wholly transparent."""
    return [index for index, cell in enumerate(sheet) if cell.get_bounding_rect()]
