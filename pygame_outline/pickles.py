"""Names that old pickles use, which must last: players' saved games hold them.

pickle records a class by its module and its name. 0.6.0 recorded these private classes as members
of this file, so never move it, or take a name out of it.

Every other release records the file that a class is in. If such a class moves, leave an import in
its place. `tests/pickles` fails until you do.
"""

from .base.values import FrozenList
from .outlines.paints import _Tile as Tile
from .sheets.records import BrokenTag, Contents, Frame
from .sprites.state import SpriteState

__all__ = ["BrokenTag", "Contents", "Frame", "FrozenList", "SpriteState", "Tile"]
