"""Parse the bytes of a native Aseprite file into a `Document`, without drawing anything.

A file is a list of frames, and each frame is a list of chunks, such as a layer, a cel or a palette.
The layout is in docs/ase-file-specs.md of Aseprite's own repository.

A *cel* is the picture that one layer holds in one frame. A *tag* is a named range of frames, which
plays as an animation. A *slice* is a named rectangle, which may have a pivot. A *tilemap* layer
holds tile numbers instead of pixels, and its *tileset* has the tiles' pictures. In these functions,
`chunk` reads the body of one chunk, and `document` is what has been parsed so far.
"""

import struct
import zlib
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from pygame import Rect

from ...base.arrays import Bytes
from ...limits import MAX_SHEET_BYTES, check_picture_size
from ..records import BrokenTag, Tag, check_sheet_size
from ..timelines import DIRECTIONS, declared_tag
from .blending import times
from .slices import Keys

MAX_NESTING = 64
_BEST_COMPRESSION = 1032  # of zlib
_FILE_MAGIC, _FRAME_MAGIC = 0xA5E0, 0xF1FA
_RAW, _LINKED, _COMPRESSED, _TILEMAP = range(4)


class Layer(NamedTuple):
    """One layer or group of layers.

    number: its index among all the layers, from the bottom.
    place: its index among the layers of its own group.
    groups: the groups that it is in, the outermost first.
    reference: whether it is a picture to trace over, which is never drawn.
    background: whether it is the opaque Background layer.
    blend_mode: Aseprite's number for the mode. 0 is Normal.
    opacity: from 0 to 255.
    tileset: the number of a tilemap layer's tileset, or None for any other layer.
    """

    name: str
    number: int
    place: int
    groups: tuple["Layer", ...]
    visible: bool
    reference: bool
    background: bool
    blend_mode: int
    opacity: int
    tileset: int | None


class Grid(NamedTuple):
    """A rectangle of pixels or of tile numbers, kept as the file's bytes until a frame needs them.

    Each item takes `item_size` bytes. If `compressed` is set, `data` is a zlib stream.
    """

    width: int
    height: int
    item_size: int
    data: memoryview
    compressed: bool = True

    def check_length(self) -> None:
        """Raise ValueError if `data` is too short for the grid, even at zlib's best ratio."""
        most = len(self.data) * (_BEST_COMPRESSION if self.compressed else 1)
        if self.width * self.height * self.item_size > most:
            raise ValueError("a cel's pixels are cut short")

    def unpacked(self) -> Bytes:
        """Decompress the grid into an array of bytes, of shape (height, width, item_size)."""
        size = self.width * self.height * self.item_size
        data = self.data
        if self.compressed and size:
            data = memoryview(zlib.decompressobj().decompress(data, size))
        if len(data) < size:
            raise ValueError("its pixels are cut short")
        return np.frombuffer(data[:size], np.uint8).reshape(self.height, self.width, self.item_size)


class Cel(NamedTuple):
    """What one layer holds in one frame.

    x, y: its top left on the canvas, in pixels.
    own_opacity: from 0 to 255, before the layer's opacity is applied.
    z_index: how many layers higher than its own it is drawn. It may be negative.
    grid: its pixels, or a tilemap's tile numbers.
    tile_masks: for a tilemap, the bit masks that pick out each tile's number and its x, y and
        diagonal flips. It is empty for any other cel.
    """

    layer: Layer
    x: int
    y: int
    own_opacity: int
    z_index: int
    grid: Grid
    tile_masks: tuple[int, ...] = ()

    @property
    def opacity(self) -> int:
        """The cel's own opacity combined with its layer's, from 0 to 255."""
        return int(times(self.layer.opacity, self.own_opacity))


class Tileset(NamedTuple):
    """The tiles that a tilemap layer draws with. Each is `tile_height` pixels high.

    `tiles` has their pixels, one tile above another, or is None if they are in another file.
    """

    tile_height: int
    tiles: Grid | None


class StoredFrame(NamedTuple):
    """One frame, not yet drawn.

    `duration` is in seconds, or None if the file gives none. `cels` is keyed by layer number, and
    `palette` has 256 RGBA colours.
    """

    duration: float | None
    cels: dict[int, Cel]
    palette: Bytes


@dataclass
class Document:
    """Everything that is needed to draw an Aseprite file.

    bounds: the canvas.
    pixel_size: the bytes in a pixel: 4 for RGBA, 2 for grey and alpha, or 1 for a palette index.
    flags: the bit flags in the file's header.
    clear_index: the palette index that stands for transparent.
    tilesets: the tilesets, by number.
    pivots: the pivots of the first slice that has any, keyed by the frame at which each starts.
    """

    bounds: Rect
    pixel_size: int
    flags: int
    clear_index: int
    layers: list[Layer] = field(default_factory=list)
    frames: list[StoredFrame] = field(default_factory=list)
    tilesets: dict[int, Tileset] = field(default_factory=dict)
    tags: list[Tag | BrokenTag] = field(default_factory=list)
    pivots: Keys = field(default_factory=dict)

    @property
    def blends_groups(self) -> bool:
        """Whether each group is drawn by itself, then blended with its own mode and opacity."""
        return bool(self.flags & 2)


class _Cursor:
    """Reads bytes from front to back. Reading past the end raises ValueError."""

    def __init__(self, data: memoryview) -> None:
        self.rest = data

    def take(self, size: int) -> memoryview:
        if not 0 <= size <= len(self.rest):
            raise ValueError("the file is cut short")
        taken, self.rest = self.rest[:size], self.rest[size:]
        return taken

    def read(self, layout: str) -> tuple[Any, ...]:
        """Read the next little-endian values.

        `layout` is a format string of the `struct` module.
        """
        return struct.unpack("<" + layout, self.take(struct.calcsize("<" + layout)))

    def text(self) -> str:
        """Read the next string: a 16-bit length, and then that many bytes of UTF-8."""
        return str(self.take(*self.read("H")), "utf-8", "replace")


def parse(data: bytes) -> Document:
    """Parse the bytes of a whole Aseprite file. Raise ValueError if it is damaged or too large.

    The `Document` has the canvas's size, the layers, tilesets, tags and pivots, and each frame's
    cels, duration and palette. No pixels are decompressed yet.
    """
    file = _Cursor(memoryview(data))
    if data[4:6] != _FILE_MAGIC.to_bytes(2, "little"):
        raise ValueError("it is not an Aseprite file")
    count, width, height, depth, flags, speed, clear_index = file.read("6x4HIH8xB99x")
    if depth not in (8, 16, 32):
        raise ValueError(f"its colour depth, {depth}, is none that Aseprite has")
    check_sheet_size([("the canvas", count, width, height)])
    document = Document(Rect(0, 0, width, height), depth // 8, flags, clear_index)
    palette = np.zeros((256, 4), np.uint8)
    has_new_palette = False
    for index in range(count):
        try:
            size, magic, few_chunks, duration, chunks = file.read("I3H2xI")
            if magic != _FRAME_MAGIC:
                raise ValueError("it is damaged")
            frame = _Cursor(file.take(size - 16))
            cels: dict[int, Cel] = {}
            for _ in range(chunks or few_chunks):
                size, kind = frame.read("IH")
                chunk = _Cursor(frame.take(size - 6))
                if kind == 0x2004:
                    document.layers.append(_layer(chunk, document))
                elif kind == 0x2005:
                    cel = _cel(chunk, document)
                    cels[cel.layer.number] = cel
                elif kind == 0x2018:
                    document.tags += [_tag(chunk, count) for _ in range(*chunk.read("H8x"))]
                elif kind == 0x2019:
                    palette = _palette(chunk, palette)
                    has_new_palette = True
                elif kind in (0x0004, 0x0011) and not has_new_palette:
                    palette = _old_palette(chunk, palette, 255 if kind == 0x0004 else 63)
                elif kind == 0x2022:
                    document.pivots = document.pivots or _slice_pivots(chunk)
                elif kind == 0x2023:
                    _add_tileset(chunk, document)
        except ValueError as error:
            raise ValueError(f"frame {index}: {error}") from error
        document.frames.append(StoredFrame((duration or speed) / 1000 or None, cels, palette))
    return document


def _layer(chunk: _Cursor, document: Document) -> Layer:
    """Read a layer chunk, and return the layer's name, position in the stack and settings.

    `document` has the layers before it, which show what groups it is in. The new layer is not added
    to `document`.
    """
    flags, kind, level, blend_mode, opacity = chunk.read("3H4xHB3x")
    name = chunk.text()
    if kind > 2:
        raise ValueError(f"layer {name!r} is of an unknown kind. Export a sprite sheet instead")
    if level > MAX_NESTING:
        raise ValueError(f"layer {name!r} is nested more than {MAX_NESTING} groups deep")
    above = (*document.layers[-1].groups, document.layers[-1]) if document.layers else ()
    visible, background, reference = bool(flags & 1), bool(flags & 8), bool(flags & 64)
    return Layer(
        name,
        len(document.layers),
        above[level].place + 1 if level < len(above) else 0,
        above[:level],
        visible,
        reference,
        background,
        0 if background else blend_mode,
        opacity if document.flags & 1 and not background else 255,
        chunk.read("I")[0] if kind == 2 else None,
    )


def _cel(chunk: _Cursor, document: Document) -> Cel:
    """Read a cel chunk, and return its layer, position, opacity, z-index and stored pixels.

    A tilemap's cel has tile numbers instead of pixels. A linked cel takes either from an earlier
    frame of `document`.
    """
    number, x, y, opacity, kind, z_index = chunk.read("HhhBHh5x")
    if number >= len(document.layers):
        raise ValueError(f"a cel is on layer {number}, which does not exist")
    layer = document.layers[number]
    if kind == _LINKED:
        source: int = chunk.read("H")[0]
        if source >= len(document.frames) or number not in document.frames[source].cels:
            raise ValueError(f"layer {layer.name!r} links to frame {source}, which has no such cel")
        linked = document.frames[source].cels[number]
        return linked._replace(x=x, y=y, own_opacity=opacity, z_index=z_index)
    width, height = chunk.read("HH")
    check_picture_size(f"the cel of layer {layer.name!r}", width, height)
    if kind in (_RAW, _COMPRESSED):
        grid = Grid(width, height, document.pixel_size, chunk.rest, kind == _COMPRESSED)
        return Cel(layer, x, y, opacity, z_index, grid)
    if kind == _TILEMAP:
        bits, *masks = chunk.read("H4I10x")
        if bits == 32:
            return Cel(layer, x, y, opacity, z_index, Grid(width, height, 4, chunk.rest), (*masks,))
    raise ValueError(
        f"layer {layer.name!r} has an unknown kind of cel. Export a sprite sheet instead"
    )


def _tag(chunk: _Cursor, count: int) -> Tag | BrokenTag:
    """Read the next tag from a tags chunk: its name, frame indices, direction and repeat count.

    `count` is the number of frames in the file, and a tag that runs past the last frame ends there.
    A backward range or an unknown direction gives a `BrokenTag`, which holds the tag's name and the
    fault.
    """
    first, last, direction, repeat = chunk.read("HHBH10x")
    named = DIRECTIONS[direction] if direction < len(DIRECTIONS) else direction
    # Aseprite opens a file whose tags run past its last frame, and plays the frames there are.
    return declared_tag(chunk.text(), min(first, count - 1), min(last, count - 1), named, repeat)


def _slice_pivots(chunk: _Cursor) -> Keys:
    """Read a slice chunk's pivots, in canvas pixels, keyed by the frame at which each starts.

    A value is None where the slice is hidden. The result is empty if the slice has no pivot.
    """
    count, flags = chunk.read("II4x")
    chunk.text()
    keys: Keys = {}
    for _ in range(count if flags & 2 else 0):
        frame, x, y, width, *_, dx, dy = chunk.read("IiiII16xii" if flags & 1 else "IiiIIii")
        keys[frame] = (x + dx, y + dy) if width else None
    return keys


def _palette(chunk: _Cursor, before: Bytes) -> Bytes:
    """Read a palette chunk, and return a copy of the palette `before` with the chunk's changes."""
    palette = before.copy()
    first, last = chunk.read("4xII8x")
    for index in range(first, min(last, 255) + 1):
        flags, *palette[index] = chunk.read("H4B")
        if flags & 1:
            chunk.text()
    return palette


def _old_palette(chunk: _Cursor, before: Bytes, full: int) -> Bytes:
    """Read an old-style palette chunk, and return a copy of `before` with the chunk's changes.

    `full` is the highest value of a channel in this kind of chunk: 255 or 63.
    """
    palette = before.copy()
    index = 0
    for _ in range(*chunk.read("H")):
        skip, count = chunk.read("BB")
        colors = np.frombuffer(chunk.take(3 * (count or 256)), np.uint8).reshape(-1, 3)
        index += skip
        entries = palette[index : index + len(colors)]
        entries[:, :3] = (colors if full == 255 else colors << 2 | colors >> 4)[: len(entries)]
        entries[:, 3] = 255
        index += len(colors)
    return palette


def _add_tileset(chunk: _Cursor, document: Document) -> None:
    """Read a tileset chunk, and add the tileset to `document.tilesets` under its number."""
    number, flags, count, width, height = chunk.read("3IHH16x")
    name = chunk.text()
    if count * width * height * 4 > MAX_SHEET_BYTES or not (width and height):
        raise ValueError(f"tileset {name!r} claims {count:,} tiles of {width}x{height} pixels")
    if flags & 1:
        chunk.take(8)  # where the external copy is
    tiles = None
    if flags & 2:
        tiles = Grid(width, height * count, document.pixel_size, chunk.take(*chunk.read("I")))
    document.tilesets[number] = Tileset(height, tiles)
