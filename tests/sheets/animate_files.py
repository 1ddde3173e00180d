"""Writing one list of frames as Adobe Animate's XML or as its JSON."""

import json
from typing import NamedTuple

import pygame


class Entry(NamedTuple):
    name: str
    area: tuple = (0, 0, 2, 2)  # in the picture
    offset: tuple = (0, 0)  # of that area in the frame
    size: tuple = (0, 0)  # of the frame; 0 is the area's
    pivot: tuple | None = None  # in pixels


def xml_of(entries):
    lines = []
    for name, area, (left, top), (width, height), pivot in entries:
        fields = dict(zip(("x", "y", "width", "height"), area, strict=True))
        fields |= {"frameX": -left, "frameY": -top, "frameWidth": width, "frameHeight": height}
        fields |= {"pivotX": pivot[0], "pivotY": pivot[1]} if pivot else {}
        text = " ".join(f'{key}="{value}"' for key, value in fields.items())
        lines.append(f'<SubTexture name="{name}" {text}/>')
    return f'<TextureAtlas imagePath="hero.png">{"".join(lines)}</TextureAtlas>'


def json_of(entries, app):
    frames = []
    for name, area, (left, top), (width, height), pivot in entries:
        record = {
            "filename": name,
            "frame": dict(zip("xywh", area, strict=True)),
            "spriteSourceSize": {"x": left, "y": top, "w": width, "h": height},
            "sourceSize": {"w": width, "h": height},
        }
        if pivot:
            record["pivot"] = {
                "x": pivot[0] / (width or area[2]),
                "y": pivot[1] / (height or area[3]),
            }
        frames.append(record)
    return json.dumps({"frames": frames, "meta": {"app": app, "image": "hero.png"}})


def write(folder, picture, entries, kind="xml"):
    """`kind` is "xml", or the name of the app that wrote the JSON. Returns the atlas's path."""
    pygame.image.save(picture, folder / "hero.png")
    path = folder / ("hero.xml" if kind == "xml" else "hero.json")
    path.write_text(xml_of(entries) if kind == "xml" else json_of(entries, kind))
    return path
