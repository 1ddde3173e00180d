import io

import pygame
import pytest

from pygame_outline import SheetError, SpriteSheet, outlined
from tests.pictures import art, block, rows, same

SHEET = art("rrgg.. rrgg.. bb##ww bb##ww")


def corners(sheet):
    return "".join(rows(frame)[0] for frame in sheet)


def test_frames_run_across_then_down_and_empty_cells_count():
    sheet = SpriteSheet.grid(SHEET, (2, 2))
    assert corners(sheet) == corners(SpriteSheet.grid(SHEET, columns=3, rows=2)) == "rg.b#w"
    assert (len(sheet), corners(sheet[1:4]), sheet[-1], sheet["3"]) == (
        6,
        "g.b",
        sheet[5],
        sheet[3],
    )
    assert sheet.animation(range(2), fps=4).durations == (0.25, 0.25)
    assert sheet.animation().frames == tuple(sheet)


def test_no_frame_picks_up_its_neighbour_or_locks_the_sheet():
    sheet = SpriteSheet.grid(SHEET, 2)
    assert rows(outlined(sheet[0])) == ".oo. orro orro .oo."
    assert rows(outlined(sheet[2])) == ".... .... .... ...."
    assert not SHEET.get_locked()


@pytest.mark.parametrize("text", ["wwwww wrwgw wwwww", "wwww wrwg"])
def test_margin_and_spacing(text):
    assert corners(SpriteSheet.grid(art(text), 1, margin=1, spacing=1)) == "rg"
    assert corners(SpriteSheet.grid(art(text), columns=2, margin=1, spacing=1)) == "rg"


def test_paths_file_objects_and_colour_keys(tmp_path):
    pygame.image.save(SHEET, path := tmp_path / "shéet one.PNG")
    for source in (path, str(path), io.BytesIO(path.read_bytes())):
        assert corners(SpriteSheet.grid(source, 2, colorkey="red")) == ".g.b#w"


def test_a_blank_remainder_is_fine_and_art_in_it_is_not():
    assert corners(SpriteSheet.grid(art("rrgg. rrgg. ....."), 2)) == "rg"
    with pytest.raises(
        SheetError, match=r"4x4.*6x4 picture.*Widths that fit: 1, 2, 3, 6\. Heights: 1, 2, 4"
    ):
        SpriteSheet.grid(SHEET, 4)
    with pytest.raises(SheetError, match="Columns that fit: 1, 2, 3, 6"):
        SpriteSheet.grid(SHEET, columns=4)


def test_a_keyed_sheet_equals_its_transparent_twin(corpus):
    keyed = SpriteSheet.grid(
        corpus / "grids/holiday_magenta.png", 16, spacing=1, colorkey="magenta"
    )
    clear = SpriteSheet.grid(corpus / "grids/holiday_transparent.png", 16, spacing=1)
    assert all(same(a, b) for a, b in zip(keyed, clear, strict=True))


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: SpriteSheet.grid("nowhere.png", 2), FileNotFoundError, "nowhere.png"),
        (lambda: SpriteSheet.load("nowhere.json"), FileNotFoundError, "nowhere.json"),
        (lambda: SpriteSheet.grid(io.BytesIO(b"text"), 2), SheetError, "picture"),
        (lambda: SpriteSheet.grid(5, 2), TypeError, "source"),
        (lambda: SpriteSheet.grid(SHEET), TypeError, "frame_size.*columns"),
        (lambda: SpriteSheet.grid(SHEET, (0, 2)), ValueError, "frame_size"),
        (lambda: SpriteSheet.grid(SHEET, 9), SheetError, "9x9"),
        (lambda: SpriteSheet.grid(SHEET, 2, margin=-1), ValueError, "margin"),
        (lambda: SpriteSheet.grid(block(257), 1), SheetError, "65,536"),
        (lambda: SpriteSheet.grid(SHEET, 2)[6], IndexError, "from 0 to 5"),
        (lambda: SpriteSheet.grid(SHEET, 2).animation(range(9)), ValueError, "no frame 6"),
        (lambda: SpriteSheet.grid(SHEET, 2).animation(3), TypeError, r"range\(4\)"),
        (lambda: SpriteSheet("hero.png"), TypeError, "SpriteSheet.grid"),
    ],
)
def test_bad_arguments(make, error, message):
    with pytest.raises(error, match=message):
        make()


ROWS = art("rg.. b.w. .... #...")


def inks(animation):
    return corners(animation.frames)


def test_a_row_or_a_column_leaves_out_its_last_empty_cells_and_keeps_the_others():
    sheet = SpriteSheet.grid(ROWS, 1)
    assert [inks(sheet.animation(row=row)) for row in (0, 1, 3)] == ["rg", "b.w", "#"]
    assert [inks(sheet.animation(column=column)) for column in range(3)] == ["rb.#", "g", ".w"]
    assert inks(sheet.animation()) == "rg..b.w.....#"
    assert inks(sheet.animation(range(4))) == "rg.."
    once = sheet.animation(row=0, fps=4, loop=False)
    assert (once.durations, once.loop, sheet.animation(row=0).loop) == ((0.25, 0.25), False, True)


def test_a_cell_counts_once_it_is_drawn_on_however_faintly():
    sheet = SpriteSheet.grid(block(6, 2, (255, 0, 255, 0)), 2)
    assert len(sheet.animation()) == 3
    sheet[1].set_at((1, 1), (0, 0, 0, 1))
    assert len(sheet.animation()) == len(sheet.animation(row=0)) == 2


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ({"row": 2}, ValueError, "row 2 of the sheet is empty"),
        ({"column": 3}, ValueError, "column 3 of the sheet is empty"),
        ({"row": 4}, ValueError, "no row 4: the sheet has 4, from 0 to 3"),
        ({"column": -1}, ValueError, "no column -1"),
        ({"row": 0.5}, ValueError, "row must be a whole number"),
        ({"row": "walk"}, TypeError, "row must be a number"),
        ({"row": 0, "column": 0}, TypeError, "in one way"),
        ({"row": 0, "frames_or_name": range(2)}, TypeError, "in one way"),
        ({"frames_or_name": [block(1)]}, TypeError, r"sheet.animation\(range\(0, 4\)\)"),
    ],
)
def test_a_bad_choice_of_frames_says_why(given, error, message):
    with pytest.raises(error, match=message):
        SpriteSheet.grid(ROWS, 1).animation(**given)


def test_only_a_grid_has_rows(tmp_path):
    pygame.image.save(ROWS, tmp_path / "hero.png")
    with pytest.raises(ValueError, match=r"SpriteSheet\.grid"):
        SpriteSheet.load(tmp_path / "hero.png").animation(row=0)
