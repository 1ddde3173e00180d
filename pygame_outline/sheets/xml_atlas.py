"""Read an XML atlas: Starling or Sparrow, as Adobe Animate writes, or TexturePacker's generic.

A *region* (`AtlasRegion`) says where one frame's art is in the atlas's picture, and where that art
goes in the *whole frame*, which has its trimmed margins back. `attributes` are the XML attributes
of one frame's element.
"""

import re
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from ..sprites.animation import Pivot
from .atlas import (
    Page,
    atlas_text,
    blank_region,
    has_overflowed,
    is_blank,
    is_true,
    number,
    signed,
    unpack,
)
from .images.reader import TILED_FILE
from .polygons import triangles_of
from .records import Contents, check_frame_count
from .regions import AtlasRegion

MAX_DEPTH = 32

Attributes = dict[str, str]

_NAME = re.compile(r'\b(?:name|imagePath)="[^"]*"')
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")


def read(path: Path) -> Contents:
    """Load the atlas at `path` and the picture that it names.

    Return a `Contents` with the frames and the files that were read. Raise ValueError if the file
    is not such an atlas.
    """
    regions: list[AtlasRegion] = []
    open_elements: list[Attributes] = []
    image = None
    is_starling = False  # which is what Adobe Animate writes
    text: list[str] = []  # since the last element started
    polygon: dict[str, list[str]] = {}

    def start(element: str, attributes: Attributes) -> None:
        nonlocal image, is_starling
        if not open_elements:
            if element == "tileset":
                raise ValueError(TILED_FILE)
            if element != "TextureAtlas":
                raise ValueError(f"it is <{element}>, not a <TextureAtlas>")
            image = attributes.get("imagePath")
        elif len(open_elements) == MAX_DEPTH:
            raise ValueError("its XML is nested too deeply to be an atlas")
        elif element == "SubTexture":
            is_starling = True
            regions.append(_starling(attributes.get("name", str(len(regions))), attributes))
        elif element == "sprite":
            regions.append(_generic(attributes.get("n", str(len(regions))), attributes))
        check_frame_count(len(regions))
        open_elements.append(attributes)
        text.clear()

    def end(element: str) -> None:
        open_elements.pop()
        if element in ("verticesUV", "triangles"):
            polygon[element] = "".join(text).split()
        elif element == "sprite" and polygon:
            vertices, indices = polygon.pop("verticesUV", None), polygon.pop("triangles", None)
            triangles = triangles_of(vertices, indices, f"frame {regions[-1].name!r}")
            regions[-1] = regions[-1]._replace(triangles=triangles)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text.append
    parser.buffer_text = True
    parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declaration
    try:
        # Given text, expat ignores the declared encoding, which editors don't keep up to date.
        parser.Parse(_NAME.sub(_escaped, atlas_text(path)), True)
    except expat.ExpatError as error:
        raise ValueError(f"it is not valid XML ({error})") from error
    return unpack([Page(path, image, regions)], from_animate=is_starling)


def _escaped(name: re.Match[str]) -> str:
    """Return a matched name="..." or imagePath="..." attribute, with any raw < or & escaped.

    Adobe Animate writes these characters as they are, which is not valid XML.
    """
    return _BARE_AMPERSAND.sub("&amp;", name[0]).replace("<", "&lt;")


def _starling(name: str, attributes: Attributes) -> AtlasRegion:
    """Return the region of the frame called `name`, with its flips and any pivot.

    `attributes` are those of its <SubTexture> element, in Starling or Sparrow XML.
    """
    owner = f"frame {name!r}"
    left, top = (-round(signed(attributes, key, owner, 0)) for key in ("frameX", "frameY"))
    has_short_keys = "w" in attributes and "width" not in attributes  # in older Adobe files
    size_keys = ("w", "h") if has_short_keys else ("width", "height")
    keys = "x", "y", *size_keys, "rotated", "frameWidth", "frameHeight"
    flips = is_true(attributes, "flipX", owner), is_true(attributes, "flipY", owner)
    region = _region(name, attributes, keys, (left, top))
    return region._replace(pivot=_starling_pivot(attributes, owner), flips=flips)


def _starling_pivot(attributes: Attributes, owner: str) -> Pivot:
    """Return the pivot that a <SubTexture> gives, as (x, y) in pixels, or None if it has none.

    The huge junk numbers that Adobe Animate writes for an empty frame count as none. `owner` is
    what an error message calls the frame, such as "frame 'walk'".
    """
    given = attributes.keys() & {"pivotX", "pivotY"}
    if not given or any(has_overflowed(attributes, key, owner) for key in given):
        return None
    return signed(attributes, "pivotX", owner, 0), signed(attributes, "pivotY", owner, 0)


def _generic(name: str, attributes: Attributes) -> AtlasRegion:
    """Return the region of the frame called `name`, with any pivot.

    `attributes` are those of its <sprite> element, in TexturePacker's generic XML.
    """
    owner = f"frame {name!r}"
    left, top = (round(signed(attributes, key, owner, 0)) for key in ("oX", "oY"))
    region = _region(name, attributes, ("x", "y", "w", "h", "r", "oW", "oH"), (left, top))
    if "pX" not in attributes:
        return region
    return region.pivoted(signed(attributes, "pX", owner), signed(attributes, "pY", owner))


def _region(
    name: str, record: Attributes, keys: tuple[str, ...], offset: tuple[int, int]
) -> AtlasRegion:
    """Return the region of the frame called `name`, from `record`, the attributes of its element.

    `keys` has this format's attribute names for x, y, width, height, rotated, whole width and whole
    height. `offset` is the trimmed art's top left in the whole frame, in pixels.

    A frame with no art gives a region of size (0, 0). For any other, a whole width or height that
    is missing or 0 is taken to end where the art ends.
    """
    owner = f"frame {name!r}"
    if is_blank(record, keys[2:4], owner):
        return blank_region(name, record, keys[5:])
    x, y, width, height = (round(number(record, key, owner)) for key in keys[:4])
    rotated = is_true(record, keys[4], owner)
    if rotated:  # unlike JSON, XML gives the size after the turn
        width, height = height, width
    wide, high = (round(number(record, key, owner, 0)) for key in keys[5:])
    whole = wide or width + max(offset[0], 0), high or height + max(offset[1], 0)
    return AtlasRegion(name, (x, y), (width, height), int(rotated), offset, whole)


def _refuse_declaration(name: str, *details: object) -> NoReturn:
    """Raise ValueError. The XML parser calls this when a DOCTYPE declares an entity or attributes.

    Such declarations can make a small file expand into a huge one. `name` is the entity or element,
    for the message, and the parser's other `details` are ignored.
    """
    raise ValueError(
        f"its DOCTYPE declares an entity or attributes for {name!r}, which an atlas has no use for"
    )
