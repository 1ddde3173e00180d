"""The names that pickles use, which must last: players' saved games hold them.

pickle records a class by its `__module__`. Public names are given this package's, and the few
private classes that a pickle can hold are given this file's. So no move of a file breaks a save.
The price is that `inspect.getsource` can't find those classes. Never move this file, or take a name
out of it.

Pickles from 0.5.0 name the files that the classes were in then. If one of those moves, leave an
import in its place. `tests/pickles` fails until you do.
"""

from collections.abc import Iterable
from typing import Any

from .base.values import FrozenList
from .outlines.paints import _Tile as Tile
from .sheets.records import BrokenTag, Contents, Frame
from .sprites.state import SpriteState

__all__ = ["BrokenTag", "Contents", "Frame", "FrozenList", "SpriteState", "Tile"]


def pickle_as_members_of(module: dict[str, Any], names: Iterable[str]) -> None:
    """Have pickle look for some classes and functions in a module, given by its `globals()`."""
    for name in names:
        if callable(member := module[name]):
            member.__module__, member.__qualname__ = module["__name__"], name


pickle_as_members_of(globals(), __all__)
