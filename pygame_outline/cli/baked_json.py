"""The JSON of a baked sheet, which PixiJS, Phaser and `SpriteSheet.load` all read.

A baked sheet is a sheet's outlined frames, packed onto one or more PNG pictures called pages. Each
page has a JSON document. docs/baking.md describes the format. A new VERSION is needed if a field
changes or goes.
"""

from typing import Any

from pygame import Rect

from .. import SpriteSheet
from .packing import Page, drawing_numbers, extent

APP = "pygame-outline"
VERSION = "2"

Json = dict[str, Any]


def documents(
    sheet: SpriteSheet, pages: list[Page], padding: int, images: list[str], atlases: list[str]
) -> list[Json]:
    """Build the JSON document of each page of `sheet`, once it is outlined.

    `pages` has a dict for each page. It maps the number of each distinct frame on that page to its
    rect, where the sheet's distinct Surfaces are numbered from 0 as they first appear. `padding` is
    the number of pixels that the outline adds to each side of a frame. `images` and `atlases` have
    the file names of each page's PNG and JSON.

    The first document also has all the sheet's animations, and links to the others.
    """
    keys = _keys(sheet.names)
    names = sheet.names
    durations = sheet.durations
    pivots = sheet.pivots
    drawings = drawing_numbers(sheet)
    records = [  # for each page, the records of its frames by their indices
        {
            index: _record(names[index], page[drawing], durations[index], pivots[index], padding)
            | {"index": index}
            for index, drawing in enumerate(drawings)
            if drawing in page
        }
        for page in pages
    ]
    pictures = [
        {
            "image": image,
            "format": "RGBA8888",
            "size": dict(zip("wh", extent(page), strict=True)),
            "scale": sheet.scale,
        }
        for page, image in zip(pages, images, strict=True)
    ]
    played = {name: sheet.animation_indices(name) for name in sheet.animation_names}
    result: list[Json] = [
        {
            "frames": {keys[index]: record for index, record in on_page.items()},
            "animations": {
                name: [keys[index] for index in order]
                for name, order in played.items()
                if order[0] in on_page
            },
            "meta": {"app": APP, "version": VERSION, **picture},
        }
        for on_page, picture in zip(records, pictures, strict=True)
    ]
    result[0]["meta"] |= _tags(sheet)
    if len(pages) > 1:
        result[0]["meta"]["related_multi_packs"] = atlases[1:]  # for PixiJS
    result[0]["textures"] = [  # for Phaser's multiatlas
        picture | {"frames": [each | {"filename": keys[index]} for index, each in on_page.items()]}
        for on_page, picture in zip(records, pictures, strict=True)
    ]
    # Phaser hands a page's other fields to the game, as the texture's customData.
    result[0]["textures"][0]["animations"] = {
        name: [keys[index] for index in order] for name, order in played.items()
    }
    return result


def _keys(names: list[str]) -> list[str]:
    """Return a unique JSON key for each frame: its name, plus its index if the name is a repeat.

    JavaScript would keep only the last of several equal keys.
    """
    keys = []
    every = set(names)
    used = set()
    for index, name in enumerate(names):
        key = name
        while key in used or (key != name and key in every):
            key = f"{key} ({index})"
        used.add(key)
        keys.append(key)
    return keys


def _tags(sheet: SpriteSheet) -> Json:
    """The fields of "meta" from which `SpriteSheet.load` gets the sheet's animations back.

    "frameTags" has the animations that are a range of frames, and "frameLists" has those that are a
    list of frame names. "frameRuns" has those made from numbered names, such as walk_1 and walk_2.
    "plays" is how many times the whole sheet plays, or 0 for ever.
    """
    spans = []
    lists = {}
    names = sheet.names
    for name, frames, direction, repeat in sheet.tags.values():
        if isinstance(frames, range):
            span = {"name": name, "from": frames[0], "to": frames[-1], "direction": direction}
            spans.append(span | ({"repeat": str(repeat)} if repeat else {}))
        else:
            lists[name] = [names[index] for index in frames]
    # The names alone don't give these back: Adobe Animate's a10000 and a20000 are two animations.
    runs = [
        {"name": name, "frames": sheet.animation_indices(name)}
        for name in sheet.animation_names
        if name not in sheet.tags
    ]
    return {"frameTags": spans, "frameLists": lists, "frameRuns": runs, "plays": sheet.plays}


def _record(
    name: str, place: Rect, duration: float | None, pivot: tuple[float, float] | None, padding: int
) -> Json:
    """The JSON record of the frame called `name`, whose outlined picture is at `place` on its page.

    `duration` is in seconds. `pivot` is in the pixels of the frame before the outline added
    `padding` pixels to each side. Either is left out of the record if it is None.

    The record has the duration in milliseconds, and the pivot as fractions of the outlined
    picture's size. A picture with no width or no height gets no pivot.
    """
    record: Json = {
        "filename": name,
        "frame": dict(zip("xywh", place, strict=True)),
        "rotated": False,
        "trimmed": False,
        "spriteSourceSize": {"x": 0, "y": 0, "w": place.w, "h": place.h},
        "sourceSize": {"w": place.w, "h": place.h},
    }
    if duration is not None:
        whole = round(duration * 1000)
        record["duration"] = whole if whole / 1000 == duration else duration * 1000
    if pivot is not None and place:
        shares = {"x": (pivot[0] + padding) / place.w, "y": (pivot[1] + padding) / place.h}
        record |= {"anchor": shares, "pivot": shares}
    return record
