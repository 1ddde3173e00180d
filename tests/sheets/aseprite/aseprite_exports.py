"""Aseprite's sheet exporter, as its source describes it. Each frame is one pixel of its own red."""

import json
from typing import NamedTuple

import pygame

from tests.pictures import surface_of


class Sprite(NamedTuple):
    title: str
    length: int
    tags: list  # (name, first, last), in Aseprite's order
    empty: tuple = ()


def export(folder, sprites, pattern=None, only=None, split_tags=False, layers=("",)):
    """Writes sheet.json, and gives the reds that each tag should play, in the tags' order."""
    frames, right = [], []
    for number, sprite in enumerate(sprites):
        chosen = [tag for tag in sprite.tags if split_tags or tag[0] == only] or [None]
        exported = set()
        for layer in layers:
            for tag in chosen:
                span = range(tag[1], tag[2] + 1) if tag else range(sprite.length)
                for frame, place in enumerate(span):
                    if place not in sprite.empty:
                        name = _name(pattern, sprite, layer, tag, frame, place, len(span))
                        frames.append((name, 40 * number + place))
                        exported.add(place)
        right += [
            [40 * number + place for place in range(first, last + 1) if place in exported]
            for _, first, last in sprite.tags
        ]
    records = [
        {"filename": name, "frame": {"x": x, "y": 0, "w": 1, "h": 1}, "duration": 100}
        for x, (name, _) in enumerate(frames)
    ]
    tags = [{"name": n, "from": a, "to": b} for sprite in sprites for n, a, b in sprite.tags]
    # The pivot's x is the frame's place in the timeline.
    keys = [{"frame": n, "pivot": {"x": n, "y": 0}} for n in range(sprites[0].length)]
    meta = {"app": "https://www.aseprite.org/", "frameTags": tags, "slices": [{"keys": keys}]}
    pygame.image.save(surface_of([[(red, 0, 0, 255) for _, red in frames]]), folder / "sheet.png")
    (folder / "sheet.json").write_text(json.dumps({"frames": records, "meta": meta}))
    return right


def _name(pattern, sprite, layer, chosen, frame, place, count):
    around = [tag for tag in sprite.tags if tag[1] <= place <= tag[2]]
    inner = chosen or min(around, key=lambda tag: tag[2] - tag[1], default=None)
    if pattern is None:
        pattern = "{title}" + " ({layer})" * bool(layer) + " #{tag}" * bool(chosen)
        pattern += " {frame}" * (count > 1) + ".aseprite"
    return pattern.format(
        title=sprite.title,
        layer=layer,
        tag=inner[0] if inner else "",
        frame=frame,
        frame001=f"{frame + 1:03}",
        tagframe=place - inner[1] if inner else frame,
        duration=100 + place % 3 * 50,
    )
