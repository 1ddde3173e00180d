"""Draw each frame of an Aseprite file as the editor does, or refuse it."""

import zlib
from itertools import groupby
from pathlib import Path

import numpy as np
from pygame import Rect

from ...maths.arrays import Bytes, from_channels
from ...rects import slices
from ...surfaces.pixels import to_surface
from ..records import Contents, Frame
from .blending import MIXERS, MODE_NAMES, blend, times
from .document import Cel, Document, Layer, StoredFrame, parse

WAY_OUT = "In Aseprite use File > Export Sprite Sheet with JSON data, and load the JSON"


def read(path: Path) -> Contents:
    document = parse(path.read_bytes())
    painter = _Painter(document)
    frames = []
    for index, frame in enumerate(document.frames):
        try:
            rgba = painter.paint(frame, list(frame.cels.values()))
        except (ValueError, zlib.error) as error:
            raise ValueError(f"frame {index}: {error}") from error
        rgba[..., [0, 2]] = rgba[..., [2, 0]]
        frames.append(
            Frame(f"{path.stem} {index}", to_surface(from_channels(rgba)), frame.duration)
        )
    return Contents(frames, document.tags, [path])


class _Painter:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.bounds = Rect(0, 0, document.width, document.height)
        self.tiles: dict[int | None, Bytes] = {}

    def paint(self, frame: StoredFrame, cels: list[Cel], depth: int = 0) -> Bytes:
        """`cels` as RGBA. Those in a group `depth` levels down are painted together first."""

        def group_of(cel: Cel) -> Layer | None:
            apart = self.document.blends_groups and len(cel.layer.groups) > depth
            return cel.layer.groups[depth] if apart else None

        def order(cel: Cel) -> tuple[int, int, int]:
            group, number = group_of(cel), cel.layer.number
            return (
                (group.number, 0, group.number)
                if group
                else (number + cel.z_index, cel.z_index, number)
            )

        canvas = np.zeros((self.bounds.h, self.bounds.w, 4), np.uint8)
        for _, run in groupby(sorted(cels, key=order), order):
            first, *others = run
            if group := group_of(first):
                inner = self.paint(frame, [first, *others], depth + 1)
                blend(canvas, inner, group.opacity, _mode(group))
            else:
                self._paint_cel(canvas, first, frame.palette)
        return canvas

    def _paint_cel(self, canvas: Bytes, cel: Cel, palette: Bytes) -> None:
        mode = _mode(cel.layer)
        if cel.tile_masks:
            part, stored = self._tiled(cel)
        else:
            place = Rect(cel.x, cel.y, cel.grid.width, cel.grid.height)
            part = place.clip(self.bounds)
            stored = cel.grid.unpacked()[slices(part, place)]
        if self.document.pixel_size == 1:
            colors = palette.copy()
            if not cel.layer.background:
                colors[self.document.clear_index] = 0
            stored = colors[stored[..., 0]]
        elif self.document.pixel_size == 2:
            stored = stored[..., [0, 0, 0, 1]]
        if part:
            blend(
                canvas[slices(part, self.bounds)],
                stored,
                times(cel.layer.opacity, cel.opacity),
                mode,
            )

    def _tiled(self, cel: Cel) -> tuple[Rect, Bytes]:
        """The part of a tilemap that is on the canvas, and its pixels."""
        tiles = self._tiles_of(cel.layer)
        count, height, width, _ = tiles.shape
        across = min(cel.grid.width * width, self.bounds.w - cel.x)
        down = min(cel.grid.height * height, self.bounds.h - cel.y)
        part = Rect(cel.x, cel.y, max(across, 0), max(down, 0)).clip(self.bounds)
        row, y = np.divmod(np.arange(part.top, part.bottom)[:, None] - cel.y, height)
        column, x = np.divmod(np.arange(part.left, part.right) - cel.x, width)
        entries = from_channels(cel.grid.unpacked())[row, column]
        number, flip_x, flip_y, diagonal = (entries & mask for mask in cel.tile_masks)
        x, y = np.where(flip_x, width - 1 - x, x), np.where(flip_y, height - 1 - y, y)
        x, y = np.where(diagonal, y, x), np.where(diagonal, x, y)
        known = (number < count) & (x < width) & (y < height)
        clear = self.document.clear_index if self.document.pixel_size == 1 else 0
        pixels = np.full((part.h, part.w, tiles.shape[3]), clear, np.uint8)
        pixels[known] = tiles[number[known], y[known], x[known]]
        return part, pixels

    def _tiles_of(self, layer: Layer) -> Bytes:
        if layer.tileset not in self.tiles:
            tileset = None if layer.tileset is None else self.document.tilesets.get(layer.tileset)
            if tileset is None or tileset.tiles is None:
                raise ValueError(f"layer {layer.name!r} has its tileset in another file. {WAY_OUT}")
            stack = tileset.tiles.unpacked()
            self.tiles[layer.tileset] = stack.reshape(-1, tileset.tile_height, *stack.shape[1:])
        return self.tiles[layer.tileset]


def _mode(layer: Layer) -> str:
    number = layer.blend_mode
    mode = MODE_NAMES[number] if number < len(MODE_NAMES) else f"number {number}"
    if mode != "Normal" and mode not in MIXERS:
        raise ValueError(
            f"layer {layer.name!r} has blend mode {mode}, which can't be drawn. {WAY_OUT}"
        )
    return mode
