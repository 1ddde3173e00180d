"""Draw each frame of a native Aseprite file as the editor does, or else raise an error.

Large areas are drawn in "bands", which are strips of whole rows, to limit the memory that is used.

A *cel* is the picture that one layer holds in one frame. A `Group` lists the cels and inner groups
of a frame, or of a group of layers, in drawing order. A `Grid` is a rectangle of pixels or of tile
numbers as the file stores it, usually compressed.
"""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from pygame import Rect

from ...base.arrays import Bytes, from_channels
from ...base.rects import slices
from ...base.surfaces import to_surface
from ..records import Contents, Frame
from .blending import blend
from .document import Cel, Document, Grid, parse
from .plan import Group, check_work, mode_of, plan, shown_layers, tiles_of
from .slices import pivots_at

PIXELS_IN_A_BAND = 2**18  # drawn at a time, which bounds the memory that blending takes


def read(path: Path, layers: Sequence[str] | None = None) -> Contents:
    """Load the Aseprite file at `path`, and return a `Contents` with its frames and its tags.

    Each frame is a drawn Surface with a name such as "hero 0", a duration and any pivot. A tag is a
    named animation. `layers` names the only layers or groups to draw, even hidden ones. None draws
    the visible ones.
    """
    data = path.read_bytes()
    document = parse(data)
    shown = shown_layers(document, layers)
    plans = [plan(document, frame, shown) for frame in document.frames]
    check_work(document, plans, len(data))
    painter = _Painter(document, plans)
    frames = []
    pivots = pivots_at(range(len(plans)), document.pivots)
    for index, (stored, root) in enumerate(zip(document.frames, plans, strict=True)):
        try:
            rgba = painter.paint(root, document.bounds, stored.palette)
        except (ValueError, zlib.error) as error:
            raise ValueError(f"frame {index}: {error}") from error
        rgba[..., 0], rgba[..., 2] = rgba[..., 2].copy(), rgba[..., 0].copy()
        surface = to_surface(from_channels(rgba))
        frames.append(Frame(f"{path.stem} {index}", surface, stored.duration, pivots[index]))
    return Contents(frames, document.tags, [path])


class _Painter:
    """Draws the frames of one document.

    `plans` has each frame's Group, and each is painted once.
    """

    def __init__(self, document: Document, plans: list[Group]) -> None:
        self.document = document
        # Linked cels and tilesets are unpacked once, and dropped after their last use.
        self._uses = Counter(id(grid) for root in plans for grid in root.grids(document))
        self._unpacked: dict[int, Bytes] = {}

    def paint(self, group: Group, area: Rect, palette: Bytes) -> Bytes:
        """Draw `group`, and return an RGBA array that covers `area` of the document's canvas.

        `palette` gives the colours if the file is indexed.
        """
        canvas = np.zeros((area.h, area.w, 4), np.uint8)
        for item, part in group.items:
            if isinstance(item, Group):
                inner = self.paint(item, part, palette)
                sources = (inner[slices(band, part)] for band in _bands(part))
            else:
                sources = (self._colors(item, each, palette) for each in self._stored(item, part))
            assert item.layer is not None
            for source, band in zip(sources, _bands(part), strict=True):
                blend(canvas[slices(band, area)], source, item.opacity, mode_of(item.layer))
        return canvas

    def _stored(self, cel: Cel, part: Rect) -> Iterator[Bytes]:
        """Yield an array of the cel's pixels for each band of `part`, a rect on the canvas.

        The pixels are in the file's own format: RGBA, grey and alpha, or palette indices.
        """
        grid = self._unpack(cel.grid)
        if cel.tile_masks:
            stack, height = tiles_of(self.document, cel.layer)
            tiles = self._unpack(stack)
        for band in _bands(part):
            area = band.move(-cel.x, -cel.y)
            if cel.tile_masks:
                yield self._tiled(cel, grid, tiles, height, area)
            else:
                yield grid[area.top : area.bottom, area.left : area.right]

    def _colors(self, cel: Cel, stored: Bytes, palette: Bytes) -> Bytes:
        """Convert `stored`, an array of pixels from `cel` in the file's own format, to RGBA.

        `palette` has the 256 RGBA colours of an indexed file. Its transparent index is drawn clear,
        unless `cel` is on the Background layer.
        """
        if self.document.pixel_size == 2:
            return stored[..., [0, 0, 0, 1]]
        if self.document.pixel_size == 1:
            colors = palette.copy()
            if not cel.layer.background:
                colors[self.document.clear_index] = 0
            return colors.take(stored[..., 0], 0)
        return stored

    def _tiled(self, cel: Cel, grid: Bytes, tiles: Bytes, height: int, area: Rect) -> Bytes:
        """Return the pixels of a tilemap cel within `area`, measured from the cel's top left.

        `grid` has the cel's tile numbers and flip bits. `tiles` has the tiles' pixels, stacked in
        one column, and each tile is `height` pixels high. The result is in the file's own pixel
        format, as `tiles` is. It is clear where a number has no tile.
        """
        width = tiles.shape[1]
        row, y = np.divmod(np.arange(area.top, area.bottom, dtype=np.int32)[:, None], height)
        column, x = np.divmod(np.arange(area.left, area.right, dtype=np.int32), width)
        entries = from_channels(grid).take(row[:, 0], 0).take(column, 1)
        number, flip_x, flip_y, diagonal = (entries & mask for mask in cel.tile_masks)
        x, y = np.where(flip_x, width - 1 - x, x), np.where(flip_y, height - 1 - y, y)
        x, y = np.where(diagonal, y, x), np.where(diagonal, x, y)
        at = (number.astype(np.intp) * height + y) * width + x
        pixels: Bytes = tiles.reshape(-1, tiles.shape[2]).take(at, 0, mode="clip")
        clear = self.document.clear_index if self.document.pixel_size == 1 else 0
        pixels[(number >= len(tiles) // height) | (x >= width) | (y >= height)] = clear
        return pixels

    def _unpack(self, grid: Grid) -> Bytes:
        """Decompress `grid` into an array of bytes, of shape (height, width, bytes for each item).

        Several frames may use one grid, so the array is kept until the last of them has asked.
        """
        if (unpacked := self._unpacked.pop(id(grid), None)) is None:
            unpacked = grid.unpacked()
        self._uses[id(grid)] -= 1
        if self._uses[id(grid)]:
            self._unpacked[id(grid)] = unpacked
        return unpacked


def _bands(area: Rect) -> Iterator[Rect]:
    """Cut `area` into strips of whole rows, of about `PIXELS_IN_A_BAND` pixels each."""
    rows = PIXELS_IN_A_BAND // area.w + 1
    for top in range(area.top, area.bottom, rows):
        yield area.clip(area.x, top, area.w, rows)
