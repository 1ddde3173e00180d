"""Parse an atlas's JSON, and check the types of its values, with errors that name the bad value."""

import json
from pathlib import Path
from typing import Any, TypeVar

from ..base import arguments
from .atlas import atlas_text
from .records import check_frame_count

T = TypeVar("T")

MOST_OBJECTS_FOR_A_FRAME = 16


class Object(dict[str, Any]):
    """A JSON object that loses nothing when a key is repeated, as frames' names can be.

    `repeating` is the list of all its (key, value) pairs if any key is repeated, or else None.
    """

    __slots__ = ("repeating",)

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.repeating = pairs if len(pairs) != len(self) else None


EMPTY = Object([])
_KINDS: dict[type, str] = {Object: "an object", list: "a list", str: "text"}


def parse(file: Path) -> Object:
    """Read the JSON atlas in `file`, and return its outermost object.

    Every JSON object in it is an `Object`, which is a dict that also keeps the values of repeated
    keys. Raise ValueError if the file is too large, is not valid JSON, or is not an atlas.
    """
    text = atlas_text(file)
    check_frame_count(text.count("{") // MOST_OBJECTS_FOR_A_FRAME)  # before they are all built
    try:
        document = json.loads(text, object_pairs_hook=Object)
    except RecursionError:
        raise ValueError("its JSON is nested too deeply to be an atlas") from None
    except ValueError as error:
        raise ValueError(f"it is not valid JSON ({error})") from error
    if not isinstance(document, Object) or not document.keys() & {"frames", "textures"}:
        raise ValueError(
            "it has no 'frames' or 'textures', so it is no TexturePacker or Aseprite atlas"
        )
    return document


def field(record: Object, key: str, kind: type[T], default: T, owner: str = "") -> T:
    """Return `record[key]`, or `default` if it is missing or null.

    Raise ValueError if the value is not of the type `kind`. `owner` is text that follows the key in
    the error message, such as " of frame 'walk'".
    """
    value = record.get(key)
    return default if value is None else checked(value, kind, f"{key!r}{owner}")


def checked(value: object, kind: type[T], what: str) -> T:
    """Return `value` if it is a `kind`, or else raise a ValueError that calls the value `what`."""
    if not isinstance(value, kind):
        raise ValueError(arguments.complaint(what, value, _KINDS[kind]))
    return value
