"""Running the command, and seeing what it did to the folder."""

from pathlib import Path

import pytest

from pygame_outline.cli.main import main


def run(command):
    main(command.split())


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def refusal(capsys, command):
    """The error of a command that fails and changes nothing."""
    before = snapshot()
    with pytest.raises(SystemExit, match="1"):
        run(command)
    assert snapshot() == before
    return capsys.readouterr().err
