"""The `pygame-outline` command: parses its arguments, and runs `view` or `bake`.

Any error is reported as one line, with no traceback.
"""

import argparse
import glob
import io
import os
import re
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import pygame

from .. import Outline, SpriteSheet, __version__
from .bake import bake
from .view import printable, view

EXAMPLES = """examples:
  pygame-outline view hero.aseprite
  pygame-outline view hero.png --grid 32x32
  pygame-outline bake hero.json coin.gif -o outlined --color white --thickness 2
  pygame-outline bake hero.png --grid 32x32 -o shadows --offset 2 3 --color 0,0,0,120
"""
ENDING_SIGNALS = "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"
OUTLINE_FLAGS: dict[str, dict[str, Any]] = {
    "color": {"help": "a name, '#rrggbb' or R,G,B[,A] (default: black)"},
    "thickness": {"type": float, "metavar": "PX", "help": "default: 1"},
    "corners": {"action": "store_const", "const": True, "help": "fill the diagonals too"},
    "shape": {"help": "auto (default), cross, diamond, round or shader"},
    "side": {"help": "outside (default), inside or center"},
    "threshold": {"type": int, "metavar": "ALPHA", "help": "the least alpha that is outlined"},
    "offset": {"type": int, "nargs": 2, "metavar": ("DX", "DY"), "help": "make a drop shadow"},
    "holes": {"action": argparse.BooleanOptionalAction, "help": "outline holes (default: yes)"},
    "softness": {"type": float, "metavar": "PX", "help": "fade the ring's outer pixels"},
    "gap": {"type": float, "metavar": "PX", "help": "space between the art and the ring"},
    "edges": {"type": lambda text: text.split(","), "help": "only these, as in top,left"},
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}\n")


def main(argv: Sequence[str] | None = None) -> None:
    """Run the command with the arguments in `argv`, or with those of the command line if None.

    On an error, print one line and raise SystemExit with a status that is not 0.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser()
    options = parser.parse_args(argv)
    try:
        settings = {name: getattr(options, name) for name in OUTLINE_FLAGS}
        settings["color"] = _color(options.color)
        outline = Outline(**{name: value for name, value in settings.items() if value is not None})
        if options.grid is None and (options.margin or options.spacing or options.colorkey):
            parser.error("--margin, --spacing and --colorkey go with --grid")
        if options.grid is not None and options.layers:
            parser.error("--layer goes with an Aseprite file, and not with --grid")
        if options.command == "view":
            file, *others = _matches(options.file)
            if others:
                parser.error(f"view shows one file, but {options.file} matches {len(others) + 1}")
            _start_display()
            view(file, partial(_open, options), outline)
        else:
            paths = [path for given in options.files for path in _matches(given)]
            sheets = [(path, _open(options, path)) for path in paths]
            with _signals_as_exit():
                bake(sheets, options.output, outline, art=options.art)
    except (ValueError, TypeError, OSError, pygame.error) as error:
        parser.exit(1, f"{parser.prog}: {printable(str(error))}\n")
    except KeyboardInterrupt:
        parser.exit(130)


def _parser() -> argparse.ArgumentParser:
    layout: dict[str, Any] = {
        "epilog": EXAMPLES,
        "formatter_class": argparse.RawDescriptionHelpFormatter,
    }
    parser = _Parser(
        "pygame-outline", description="Try outlines on your art, or bake them in.", **layout
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    viewing = commands.add_parser(
        "view", help="play a sheet, and reload it when it is saved", **layout
    )
    viewing.add_argument("file", type=Path, metavar="FILE")
    baking = commands.add_parser("bake", help="write outlined sheets as PNG and JSON", **layout)
    baking.add_argument("files", type=Path, nargs="+", metavar="FILE")
    baking.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    baking.add_argument("--no-art", dest="art", action="store_false", help="the outline alone")
    for command in (viewing, baking):
        command.add_argument(
            "--layer", dest="layers", action="append", metavar="NAME",
            help="draw only this Aseprite layer or group; give it again for more",
        )  # fmt: skip
        grid = command.add_argument_group("for a grid")
        grid.add_argument("--grid", type=_size, metavar="WxH", help="the size of one frame")
        grid.add_argument("--margin", type=int, default=0, metavar="PX", help="round the picture")
        grid.add_argument("--spacing", type=int, default=0, metavar="PX", help="between frames")
        grid.add_argument("--colorkey", type=_color, metavar="COLOR", help="the clear colour")
        outline = command.add_argument_group("the outline")
        for name, details in OUTLINE_FLAGS.items():
            outline.add_argument(f"--{name}", **details)
    return parser


@contextmanager
def _signals_as_exit() -> Iterator[None]:
    """Within this block, signals such as SIGTERM raise SystemExit instead of killing Python.

    An interrupted `bake` can then clean up, and put back the files that it was replacing.
    """
    # A signal that is ignored, as under nohup, stays so. Each system has only some of these.
    known = [getattr(signal, name) for name in ENDING_SIGNALS if hasattr(signal, name)]
    ending = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]

    def handle_all(handler: Any) -> None:
        for number in ending:
            signal.signal(number, handler)

    def end(number: int, _: object) -> NoReturn:
        # A closing terminal sends a second signal, which would interrupt putting the files back.
        handle_all(signal.SIG_IGN)
        sys.exit(128 + number)

    handle_all(end)
    try:
        yield
    finally:
        handle_all(signal.SIG_DFL)


@contextmanager
def _without_chatter() -> Iterator[None]:
    """Silence stderr, where libpng and the like would add to our one line of error."""
    stderr = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)


@_without_chatter()
def _start_display() -> None:
    """Start pygame's display. Raise OSError if there is no screen to show a window on."""
    pygame.display.init()
    if pygame.display.get_driver() == "offscreen":
        raise OSError("there is no display to show it on; bake works without one")


@_without_chatter()
def _open(options: argparse.Namespace, path: Path) -> SpriteSheet:
    """Load the sheet at `path`: as a grid if `options` has `--grid`, or else by its file format.

    `options` is the parsed command line. A grid takes its `--margin`, `--spacing` and `--colorkey`,
    and any other file takes its `--layer` names.
    """
    if options.grid is None:
        return SpriteSheet.load(path, layers=options.layers)
    layout = {name: getattr(options, name) for name in ("margin", "spacing", "colorkey")}
    return SpriteSheet.grid(path, options.grid, **layout)


def _matches(given: Path) -> list[Path]:
    """Return the files that the argument `given` names, expanding any * or ? in it.

    Windows' shells don't expand a pattern such as *.png themselves. If `given` exists, or matches
    nothing, the result is `[given]`.
    """
    if os.path.lexists(given):
        return [given]
    pattern = str(given).replace("[", "[[]")
    return sorted(map(Path, glob.glob(pattern))) or [given]  # noqa: PTH207  (it may be absolute)


def _size(text: str) -> tuple[int, int]:
    """Parse `--grid`: "32x16" gives (32, 16), and "32" gives (32, 32)."""
    found = re.fullmatch(r"(\d+)(?:[xX](\d+))?", text)
    if not found:
        raise argparse.ArgumentTypeError(f"write a frame's size as 32x32, not {text!r}")
    return int(found[1]), int(found[2] or found[1])


def _color(text: str | None) -> str | tuple[int, ...] | None:
    """Parse a colour flag: "R,G,B" or "R,G,B,A" gives a tuple. Return anything else as it is."""
    if text and re.fullmatch(r"\d+(, *\d+)+", text):
        return tuple(map(int, text.split(",")))
    return text
