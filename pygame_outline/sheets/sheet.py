"""`SpriteSheet`: frames and their animations, from any kind of file."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self, SupportsIndex, overload

from pygame import Surface
from pygame.typing import ColorLike, Point

from ..base import arguments
from ..sprites.animation import DEFAULT_FPS, Animation, Pivot, pivots
from . import folder, gdx_atlas, grid, json_atlas, xml_atlas
from .aseprite import render
from .images import reader as images
from .records import BrokenTag, Contents, SheetError, Tag, blaming, indices_by_name
from .timelines import by_name, numbered_runs, play_order

_READERS: dict[str, Callable[[Path], Contents]] = {
    ".json": json_atlas.read,
    ".xml": xml_atlas.read,
    ".atlas": gdx_atlas.read,
    ".pack": gdx_atlas.read,
    ".txt": gdx_atlas.read,
    ".ase": render.read,
    ".aseprite": render.read,
}


class UnknownNameError(KeyError, ValueError):
    """No frame or animation has the name. A game may catch it as a KeyError or a ValueError."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would print it in quotes


class SpriteSheet:
    """A sequence of frames, with their animations. Make one with `SpriteSheet.grid` or `.load`.

    `sheet[3]` or `sheet["walk_3.png"]` gives a frame as a Surface, with any trimming or rotation by
    the atlas undone. Frames that repeat a drawing in an Adobe Animate atlas are one Surface.
    """

    def __init__(self, contents: Contents) -> None:
        wanted = "left to SpriteSheet.grid(file, frame_size) or SpriteSheet.load(file)"
        arguments.instance("making a SpriteSheet", contents, Contents, wanted)
        if not contents.frames:
            raise ValueError("it has no frames")
        self._contents, self._frames = contents, contents.frames
        self._indices = indices_by_name(self.names)
        declared = by_name(contents.tags)
        self._tags = {name: tag for name, tag in declared.items() if isinstance(tag, Tag)}
        self._broken = {name: tag for name, tag in declared.items() if isinstance(tag, BrokenTag)}
        if (runs := contents.runs) is None:
            runs = numbered_runs(self.names, contents.has_animate_names)
        self._animations = self._tags | {
            run.name: run._replace(repeat=contents.plays)
            for run in runs
            if run.name not in declared
        }
        for frame in self._frames:
            if frame.pivot is not None:
                # A pivot from a rounded fraction is slightly off, so snap it.
                pivots[frame.surface] = (
                    round(frame.pivot[0] * 256) / 256,
                    round(frame.pivot[1] * 256) / 256,
                )

    def __getstate__(self) -> dict[str, Any]:
        """Return the state to pickle: what the reader found, and a subclass's own attributes.

        The lookup tables are left out, and are rebuilt on loading. File paths are saved as strings,
        since a Path that is pickled on Windows can't be loaded on Linux, nor the reverse.
        """
        state = vars(self).copy()
        for worked_out in "_frames", "_indices", "_tags", "_broken", "_animations":
            del state[worked_out]
        state["_contents"] = self._contents._replace(files=list(map(str, self.files)))
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        SpriteSheet.__init__(self, self._contents)

    @classmethod
    def grid(
        cls,
        source: grid.Source,
        frame_size: Point | int | None = None,
        *,
        columns: int | None = None,
        rows: int | None = None,
        margin: int = 0,
        spacing: int = 0,
        colorkey: ColorLike | None = None,
    ) -> Self:
        """Cut a picture into equal frames, numbered left to right and then down.

        `source` is a path, an open binary file or a Surface. Give either `frame_size` in pixels, or
        `columns` and `rows`. If you give only one of those two, the other is 1. `margin` is the
        border round the whole picture and `spacing` is the gap between frames, both in pixels.
        Pixels of the colour `colorkey` become transparent.

        Raise ValueError if the frames don't divide the picture and art would be lost.
        """
        return cls(grid.read(source, frame_size, (columns, rows), margin, spacing, colorkey))

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, layers: Iterable[str] | None = None) -> Self:
        """Open an atlas, an Aseprite file, a picture, or a folder of frames.

        `layers` is for Aseprite files. It names the layers or groups to draw, even hidden ones.
        Without it, the visible layers are drawn.
        """
        if not isinstance(path, str | os.PathLike):
            raise TypeError(arguments.complaint("path", path, "the path of a file or folder"))
        file = Path(path)
        reader = _reader_of(file)
        if layers is not None:
            wanted = "a list of one layer's name or more"
            names = [layers] if isinstance(layers, str) else layers
            if not (names := arguments.several("layers", names, str, wanted)):
                raise ValueError(arguments.complaint("layers", layers, wanted))
            if reader is not render.read:
                raise SheetError(f"{file}: only an .aseprite or .ase file has layers to choose")
            reader = partial(render.read, layers=names)
        with blaming(file):
            return cls(reader(file))

    @property
    def names(self) -> list[str]:
        """The frames' names, in order.

        If two frames have one name, `sheet[name]` gives the first.
        """
        return [frame.name for frame in self._frames]

    @property
    def durations(self) -> list[float | None]:
        """Each frame's time in seconds, or None where the file gives none."""
        return [frame.duration for frame in self._frames]

    @property
    def pivots(self) -> list[Pivot]:
        """Each frame's pivot, as (x, y) in pixels from its top left, or None if it has none.

        A pivot is the point that stays still as an animation plays, such as the feet.
        """
        return [pivots.get(frame) for frame in self]

    @property
    def scale(self) -> float:
        """The scale at which an atlas was exported, such as 0.5 for half size.

        It is 1 if the file gives none. This is only for information: the frames are not resized.
        """
        return self._contents.scale

    @property
    def plays(self) -> int:
        """How many times a GIF or other animated picture says that it plays. 0 means for ever.

        A baked sheet keeps its source's number. It is 0 for a file that doesn't say.
        """
        return self._contents.plays

    @property
    def columns(self) -> int | None:
        """How many columns a grid has. For any other sheet, this is None."""
        return self._contents.columns

    @property
    def tags(self) -> Mapping[str, Tag]:
        """The animations that the file itself defines, such as Aseprite's tags, by name.

        Each is a named tuple of `name`, `frames` (indices in the sheet), `direction` (such as
        "forward" or "pingpong") and `repeat` (the number of passes, or 0 for ever). Those that
        can't be played are left out.
        """
        return MappingProxyType(self._tags)

    @property
    def animation_names(self) -> list[str]:
        """The names that `animation` takes.

        First come the animations that the file defines. Then come those made from numbered frame
        names, such as "walk" from walk_1 and walk_2.
        """
        return list(self._animations)

    @property
    def files(self) -> tuple[Path, ...]:
        """Every file that was read."""
        return tuple(map(Path, self._contents.files))

    def animation(
        self,
        frames_or_name: str | Iterable[int | str] | None = None,
        *,
        row: int | None = None,
        column: int | None = None,
        fps: float | None = None,
        loop: bool | None = None,
    ) -> Animation:
        """Make an `Animation` from the chosen frames, or from all of them if none are chosen.

        `frames_or_name` is one of `animation_names`, or a list of frames' indices or names. For a
        grid, you can give a `row` or a `column` instead, counting from 0. Empty cells at the end of
        a row, a column or a whole grid are left out.

        Without `fps`, frames keep the file's durations, or else last a tenth of a second. Without
        `loop`, the animation loops, unless the file says how many times it plays. It then plays
        that many times and stops. The file's count doesn't apply to frames that you list yourself.
        """
        if sum(choice is not None for choice in (frames_or_name, row, column)) > 1:
            raise TypeError("choose the frames in one way: by index or name, row= or column=")
        if isinstance(frames_or_name, str):
            tag = self._tag_named(frames_or_name)
        elif frames_or_name is not None:
            tag = Tag("", self._indices_of(frames_or_name))
        elif self.columns is not None:
            tag = Tag("", grid.cells_to_play(self[:], self.columns, row, column))
        elif row is None and column is None:
            tag = Tag("", range(len(self)), repeat=self.plays)
        else:
            raise ValueError(
                "only a sheet from SpriteSheet.grid has rows and columns. "
                "For this one, give frame indices, or one of its animation_names"
            )
        loop = not tag.repeat if loop is None else loop
        frames = [self._frames[index] for index in play_order(tag, loop)]
        return Animation(
            [frame.surface for frame in frames],
            DEFAULT_FPS if fps is None else fps,
            durations=[f.duration or 1 / DEFAULT_FPS for f in frames] if fps is None else None,
            loop=loop,
        )

    def animation_indices(self, name: str) -> list[int]:
        """The indices of the frames that the animation called `name` plays in one loop, in order.

        A Surface alone can't tell you this, since several frames may be one Surface.
        """
        return play_order(self._tag_named(name), loop=True)

    def __len__(self) -> int:
        return len(self._frames)

    def __iter__(self) -> Iterator[Surface]:
        return (frame.surface for frame in self._frames)

    def __contains__(self, item: object) -> bool:
        return item in self._indices if isinstance(item, str) else item in self[:]

    @overload
    def __getitem__(self, key: SupportsIndex | str) -> Surface: ...
    @overload
    def __getitem__(self, key: slice) -> list[Surface]: ...
    def __getitem__(self, key: SupportsIndex | str | slice) -> Surface | list[Surface]:
        if isinstance(key, slice):
            return [frame.surface for frame in self._frames[key]]
        return self._frames[self._index(key)].surface

    def __repr__(self) -> str:
        return f"<SpriteSheet: {len(self)} frames, {len(self._animations)} animations>"

    def _tag_named(self, name: str) -> Tag:
        """Return the frame indices, direction and repeat count of the animation called `name`.

        Raise UnknownNameError if there is none, or SheetError if its frames couldn't be worked out.
        """
        if broken := self._broken.get(name):
            file = self._contents.files[0]
            raise SheetError(f"{file}: tag {broken.name!r} can't be played: {broken.reason}")
        if name not in self._animations:
            raise _unknown("animation", name, self._animations)
        return self._animations[name]

    def _indices_of(self, frames: object) -> list[int]:
        """Check that `frames` is a list of frames' indices or names, and return their indices."""
        wanted = "an animation's name, or frame indices such as range(4)"
        keys = arguments.several("frames_or_name", frames, object, wanted)
        if any(isinstance(key, Surface) for key in keys):
            raise TypeError(
                "sheet.animation takes the frames' numbers, and not their Surfaces. "
                "Write sheet.animation(range(0, 4)), or Animation(sheet[0:4])"
            )
        return [self._index(key) for key in keys]

    def _index(self, key: Any) -> int:
        """Return the index of the frame that `key` gives by index or name.

        A negative index counts from the end, and is returned as it is. Raise UnknownNameError or
        NoSuchFrameError if there is no such frame.
        """
        if isinstance(key, str):
            if key not in self._indices:
                raise _unknown("frame", key, self._indices)
            return self._indices[key]
        if not isinstance(key, SupportsIndex):
            raise TypeError(arguments.complaint("a frame", key, "given by its index or name"))
        if not -len(self) <= int(key) < len(self):
            raise NoSuchFrameError(
                f"there is no frame {key}: the sheet has {len(self)}, from 0 to {len(self) - 1}"
            )
        return int(key)


class NoSuchFrameError(IndexError, ValueError):
    """An index is past the sheet's end. A game may catch it as an IndexError or a ValueError."""


def _reader_of(file: Path) -> Callable[[Path], Contents]:
    """Choose the function that loads `file`: the folder reader, or else one for its suffix.

    A name such as hero.json.txt goes by the suffix before ".txt". A file with an unknown suffix is
    read as a picture.
    """
    if file.is_dir():
        return folder.read
    before_txt = Path(file.name.lower().removesuffix(".txt")).suffix  # as in hero.json.txt
    return _READERS.get(before_txt) or _READERS.get(file.suffix.lower(), images.read)


def _unknown(kind: str, name: str, known: Collection[str]) -> UnknownNameError:
    """Make the error for a `name` that is not in `known`. `kind` is "frame" or "animation"."""
    some = ", ".join(map(repr, list(known)[:12])) + (", ..." if len(known) > 12 else "")
    hint = arguments.suggestion(name, known) or f". It has {some or 'none with a name'}"
    return UnknownNameError(f"the sheet has no {kind} {name!r}{hint}")
