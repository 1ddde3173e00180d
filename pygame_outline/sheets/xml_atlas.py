"""Starling and Sparrow XML."""

from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from .atlas import Page, Region, atlas_bytes, is_rotated, number, signed, unpack
from .records import Contents, check_frame_count

MAX_DEPTH = 32


def read(path: Path) -> Contents:
    regions: list[Region] = []
    open_elements: list[dict[str, str]] = []
    image = None

    def start(element: str, attributes: dict[str, str]) -> None:
        nonlocal image
        if not open_elements:
            if element != "TextureAtlas":
                raise ValueError(f"it is <{element}>, not a Starling or Sparrow <TextureAtlas>")
            image = attributes.get("imagePath")
        elif len(open_elements) == MAX_DEPTH:
            raise ValueError("its XML is nested too deeply to be an atlas")
        elif element == "SubTexture":
            regions.append(_region(attributes.get("name", str(len(regions))), attributes))
            check_frame_count(len(regions))
        open_elements.append(attributes)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda element: open_elements.pop()
    parser.EntityDeclHandler = _refuse_entity
    try:
        parser.Parse(atlas_bytes(path), True)
    except (expat.ExpatError, LookupError) as error:
        raise ValueError(f"it is not valid XML ({error})") from error
    return unpack([Page(path, image, regions)], [])


def _region(name: str, attributes: dict[str, str]) -> Region:
    owner = f"frame {name!r}"
    x, y, width, height = (
        round(number(attributes, key, owner)) for key in ("x", "y", "width", "height")
    )
    rotated = is_rotated(attributes, owner)
    if rotated:  # unlike JSON, this format gives the size as it is stored
        width, height = height, width
    left, top = (-round(signed(attributes, key, owner, 0)) for key in ("frameX", "frameY"))
    wide, high = (round(number(attributes, key, owner, 0)) for key in ("frameWidth", "frameHeight"))
    whole = wide or width + max(left, 0), high or height + max(top, 0)
    return Region(name, (x, y), (width, height), rotated, (left, top), whole)


def _refuse_entity(name: str, *details: object) -> NoReturn:
    raise ValueError(f"it declares the XML entity {name!r}, which an atlas has no use for")
