"""Which cels an Aseprite frame draws, in what order, and how much work that is.

A `document` is a parsed Aseprite file. A *cel* is the picture that one layer holds in one frame. A
*grid* is the stored pixels of a cel or a tileset, usually still compressed, or a tilemap cel's tile
numbers. A layer's *number* is its index among all the layers, from the bottom.

A `Group` is the plan for drawing a frame or a group of layers. It lists cels and inner Groups from
the bottom up, each with the part of the canvas that it covers.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import Rect

from ...base import arguments
from .blending import MIXERS, MODE_NAMES
from .document import Cel, Document, Grid, Layer, StoredFrame

WAY_OUT = "In Aseprite use File > Export Sprite Sheet with JSON data, and load the JSON"

# The number of pixels that a file may unpack and draw: a fixed allowance, and more for each byte of
# the file and for each pixel of its finished frames.
FREE_WORK = 2**25
WORK_FOR_A_BYTE = 64
WORK_FOR_A_PIXEL = 64


class Group(NamedTuple):
    """Cels and inner groups that are drawn together, from the bottom up, and then blended as one.

    `layer` is the group's own layer. It is None for the outermost Group, which is the whole frame.
    `items` has each cel or inner group, with the part of the canvas that it covers.
    """

    layer: Layer | None
    items: "list[tuple[Cel | Group, Rect]]"

    @property
    def opacity(self) -> int:
        return self.layer.opacity if self.layer else 255

    def grids(self, document: Document) -> Iterator[Grid]:
        """Yield the grid of every cel and tileset that this group draws, once for each use."""
        for item, _ in self.items:
            if isinstance(item, Group):
                yield from item.grids(document)
            else:
                yield item.grid
                if item.tile_masks:
                    yield tiles_of(document, item.layer)[0]

    def drawn(self) -> int:
        """The number of pixels that are blended to draw this group, inner groups included."""
        inner = sum(item.drawn() for item, _ in self.items if isinstance(item, Group))
        return inner + sum(part.w * part.h for _, part in self.items)


def shown_layers(document: Document, wanted: Sequence[str] | None) -> set[int]:
    """The numbers of the layers to draw.

    `wanted` has names of layers or groups, or is None for all that are visible. A name may be a
    path, such as "body/arm". A layer that is named is drawn even if it is hidden. Naming a group
    draws its visible layers.

    A reference layer, which is a picture to trace over, is never drawn. Naming one raises
    ValueError, and so does an unknown name.
    """
    chosen = set()
    if wanted is not None:
        by_name = defaultdict(set)
        for layer in document.layers:
            by_name[layer.name].add(layer.number)
            by_name["/".join(each.name for each in (*layer.groups, layer))].add(layer.number)
        for name in wanted:
            if name not in by_name:
                hint = arguments.suggestion(name, by_name) or f". It has {list(by_name)[:12]}"
                raise ValueError(f"it has no layer or group {name!r}{hint}")
            chosen |= by_name[name]
    shown: set[int] = set()
    for layer in document.layers:
        within = layer.groups[-1].number in shown if layer.groups else wanted is None
        if layer.number in chosen and layer.reference:
            raise ValueError(f"layer {layer.name!r} is a reference layer, which is never exported")
        if layer.number in chosen or (within and layer.visible and not layer.reference):
            shown.add(layer.number)
    return shown


def plan(document: Document, frame: StoredFrame, shown: set[int]) -> Group:
    """Return a Group of the cels that `frame` draws, in drawing order.

    `shown` has the numbers of the layers to draw. Cels that are off the canvas are left out.
    """
    cels = [(cel, _area(document, cel)) for cel in frame.cels.values() if cel.layer.number in shown]
    return _group(document, None, [(cel, part) for cel, part in cels if part])


def check_work(document: Document, plans: list[Group], file_size: int) -> None:
    """Raise ValueError if the file would take too long to draw.

    `plans` has one Group for each frame, and `file_size` is in bytes. Compression and linked cels
    let a small file ask for hours of drawing.
    """
    grids = {id(grid): grid for root in plans for grid in root.grids(document)}
    unpacked = sum(grid.width * grid.height for grid in grids.values())
    work = unpacked + sum(root.drawn() for root in plans)
    result = len(plans) * document.bounds.w * document.bounds.h
    allowed = FREE_WORK + WORK_FOR_A_BYTE * file_size
    largest = max((grid.width * grid.height for grid in grids.values()), default=0)
    if work > allowed + WORK_FOR_A_PIXEL * result or largest > allowed + result:
        raise ValueError(
            f"its layers hold {work:,} pixels, far more than its frames' {result:,}. {WAY_OUT}"
        )


def tiles_of(document: Document, layer: Layer) -> tuple[Grid, int]:
    """Return (a tilemap layer's tiles stacked in one tall grid, the height of a tile in pixels).

    Raise ValueError if the tiles are not stored in this file.
    """
    tileset = None if layer.tileset is None else document.tilesets.get(layer.tileset)
    if tileset is None or tileset.tiles is None:
        raise ValueError(f"layer {layer.name!r} has its tileset in another file. {WAY_OUT}")
    return tileset.tiles, tileset.tile_height


def mode_of(layer: Layer) -> str:
    """The name of a layer's blend mode. Raise ValueError for a mode that can't be drawn."""
    number = layer.blend_mode
    mode = MODE_NAMES[number] if number < len(MODE_NAMES) else f"number {number}"
    if mode != "Normal" and mode not in MIXERS:
        raise ValueError(
            f"layer {layer.name!r} has blend mode {mode}, which can't be drawn. {WAY_OUT}"
        )
    return mode


def _area(document: Document, cel: Cel) -> Rect:
    """The part of the canvas that a cel covers, in pixels. It is empty if there is none.

    Raise ValueError if the cel's data is far too short, or its tileset is in another file.
    """
    width, height = cel.grid.width, cel.grid.height
    if cel.tile_masks:
        tiles, tile_height = tiles_of(document, cel.layer)
        if tiles.height == 0:  # the tileset is empty
            width = 0
        width, height = width * tiles.width, height * tile_height
    cel.grid.check_length()
    return Rect(cel.x, cel.y, min(width, 2**17), min(height, 2**17)).clip(document.bounds)


def _group(document: Document, layer: Layer | None, cels: list[tuple[Cel, Rect]]) -> Group:
    """Build the Group for the group `layer`, or for the whole frame if `layer` is None.

    `cels` are all the cels inside it at any depth, each with the part of the canvas that it covers.

    Cels in an inner group of layers get a Group of their own only if the document blends groups
    separately. Otherwise they are listed directly.
    """
    depth = len(layer.groups) + 1 if layer else 0
    items: list[tuple[Cel | Group, Rect]] = []
    inner = defaultdict(list)
    for cel, part in cels:
        if document.blends_groups and len(cel.layer.groups) > depth:
            inner[cel.layer.groups[depth].number].append((cel, part))
        else:
            items.append((cel, part))
    for number, members in inner.items():
        area = members[0][1].unionall([part for _, part in members])
        items.append((_group(document, document.layers[number], members), area))

    def order(entry: tuple[Cel | Group, Rect]) -> tuple[bool, int, int]:
        """The key that sorts cels and groups from the bottom to the top.

        The Background layer is always lowest. A cel's z-index moves it that many layers up. If the
        document blends groups, it moves only among the layers of its own group.
        """
        item = entry[0]
        assert item.layer is not None
        z_index = item.z_index if isinstance(item, Cel) else 0
        place = item.layer.place if document.blends_groups else item.layer.number
        return not item.layer.background, place + z_index, z_index

    return Group(layer, sorted(items, key=order))
