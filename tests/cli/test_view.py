from pathlib import Path

import numpy as np
import pygame
import pytest

from pygame_outline import Outline, SpriteSheet
from pygame_outline.cli.main import main
from pygame_outline.cli.marks import ANCHOR_COLOR, HITBOX_COLOR
from pygame_outline.cli.view import Viewer
from tests.pictures import art, block, raw, rows, smooth_disc
from tests.sheets.aseprite.aseprite_files import cel, file, layer, tag


@pytest.fixture(autouse=True)
def art_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pygame.image.save(art("rg bw"), "grid.png")
    Path("hero.ase").write_bytes(file((2, 1), [layer(), tag("go", 0, 1), cel(0, "r")], []))


def test_view_prints_the_outline_on_screen(monkeypatch, capsys):
    keys = [
        pygame.K_s,
        pygame.K_c,
        pygame.K_EQUALS,
        pygame.K_k,
        pygame.K_l,
        pygame.K_b,
        pygame.K_RIGHT,
        pygame.K_ESCAPE,
    ]
    batches = ([pygame.Event(pygame.KEYDOWN, key=key)] for key in keys)
    monkeypatch.setattr(pygame.event, "get", batches.__next__)
    main(["view", "hero.ase"])
    assert (
        capsys.readouterr().out.splitlines()[-1]
        == "Outline('white', 2, corners=True, shape='cross')"
    )


@pytest.mark.parametrize(("smooth", "widths"), [(True, [20, 20, 40]), (False, [120, 20, 40])])
def test_view_enlarges_pixel_art_alone_until_z_is_pressed(smooth, widths):
    pygame.image.save(smooth_disc(20, 10) if smooth else block(20), "art.png")
    viewer, window = Viewer(Path("art.png"), SpriteSheet.load, Outline(thickness=0)), block(300)
    for width in widths:
        viewer.draw(window, (0, 0))
        row = raw(window)[122]
        assert (row[:, 0] > row[:, 2]).sum() == width
        viewer.press(pygame.K_z)


def test_view_reloads_and_survives_a_half_written_file():
    path, window = Path("grid.png"), pygame.Surface((300, 300))
    viewer = Viewer(path, SpriteSheet.load, Outline())

    def middle():
        viewer.update(0.3)
        viewer.draw(window, (0, 0))
        return raw(window)[115, 145, :3].tolist(), bool(viewer.problem)

    assert middle() == ([255, 0, 0], False)
    path.write_bytes(path.read_bytes()[:40])
    assert middle() == ([255, 0, 0], True)
    path.unlink()
    assert middle() == ([255, 0, 0], True)
    pygame.image.save(block(900, color="blue"), path)
    color, problem = middle()
    assert (color[2] > 250, problem) == (True, False)


def grid_viewer(text):
    pygame.image.save(art(text), "grid.png")
    return Viewer(Path("grid.png"), lambda path: SpriteSheet.grid(path, (1, 1)), Outline())


@pytest.mark.parametrize(
    ("cells", "played"),
    [
        ("rg.. .... b.w.", ["rg", "b.w", "rgbw"]),
        ("rgb", ["rgb"]),
        ("r g", ["rg", "r", "g"]),
        (".. ..", ["...."]),
    ],
)
def test_left_and_right_step_through_a_grids_rows(cells, played):
    viewer = grid_viewer(cells)
    for key, expected in (pygame.K_RIGHT, played * 2), (pygame.K_LEFT, [played[0], *played[::-1]]):
        for frames in expected:
            assert "".join(map(rows, viewer.sprite.art_animation.frames)) == frames
            viewer.press(key)


def test_a_key_steps_a_paused_animation_and_the_title_has_the_frames_number():
    viewer = grid_viewer("r.. gbw")
    viewer.press(pygame.K_RIGHT)
    for key, color, index in (
        (pygame.K_DOWN, "b", 1),
        *[(pygame.K_UP, *each) for each in [("g", 0), ("w", 2)]],
    ):
        viewer.press(key)
        viewer.update(0.2)
        assert rows(viewer.sprite.art) == color
        assert (
            viewer.title(1)
            == f"row=1    pixel art    zoom 1    frame {index} (0 to 2)    sheet[{3 + index}]"
        )


def box_of(color, window):
    ys, xs = np.nonzero((raw(window)[..., :3] == pygame.Color(color)[:3]).all(2))
    return pygame.Rect(xs.min(), ys.min(), np.ptp(xs) + 1, np.ptp(ys) + 1)


@pytest.mark.parametrize("size", [(80, 80), (33, 47)])
def test_a_click_and_a_drag_on_what_is_shown_print_its_place_and_draw_it(monkeypatch, capsys, size):
    cell = block(*size, color=0)
    cell.fill("red", (14, 12, 6, 20))
    pygame.image.save(cell, "cell.png")
    seen = {}

    def user():
        yield []
        window = pygame.display.get_surface()
        body = seen["body"] = box_of("red", window)
        down, up = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        slipped = body.move(1, 1).midbottom
        for kind, at in [
            (down, (5, 5)), (up, (5, 5)),  # on the title
            (down, body.midbottom), (up, slipped),
            (down, body.bottomright), (up, body.move(-1, 1).topleft),
            (down, body.topleft), (up, body.topright),  # a box with no height
        ]:  # fmt: skip
            yield [pygame.Event(kind, pos=at, button=pygame.BUTTON_LEFT)]
        seen.update(hitbox=box_of(HITBOX_COLOR, window), anchor=box_of(ANCHOR_COLOR, window))
        yield [pygame.Event(pygame.QUIT)]

    monkeypatch.setattr(pygame.event, "get", user().__next__)
    main(["view", "cell.png", "--grid", "{}x{}".format(*size)])
    lines = capsys.readouterr().out.splitlines()
    assert lines[1:] == ["art_anchor = 17, 32", "art_hitbox = 14, 12, 6, 20"]
    assert (seen["hitbox"], seen["anchor"].center) == (seen["body"], seen["body"].midbottom)
