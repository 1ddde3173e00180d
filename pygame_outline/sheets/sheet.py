"""`SpriteSheet`."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self, SupportsIndex, overload

from pygame import Surface
from pygame.typing import ColorLike, Point

from .. import arguments
from ..animation import DEFAULT_FPS, Animation
from . import folder, grid, images, json_atlas, xml_atlas
from .aseprite import render
from .records import Contents, Tag, blaming, indices_by_name
from .timelines import by_name, numbered_runs, play_order

_READERS: dict[str, Callable[[Path], Contents]] = {
    ".json": json_atlas.read,
    ".xml": xml_atlas.read,
    ".ase": render.read,
    ".aseprite": render.read,
}


class UnknownNameError(KeyError, ValueError):
    """No frame or animation has the name: a missing key, and a bad argument."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would print it in quotes


class SpriteSheet:
    """Frames, upright and untrimmed, by index or by name. Make one with `grid` or `load`."""

    def __init__(self, contents: Contents) -> None:
        wanted = "left to SpriteSheet.grid(file, frame_size) or SpriteSheet.load(file)"
        arguments.instance("making a SpriteSheet", contents, Contents, wanted)
        self._frames = contents.frames
        self._files = tuple(contents.files)
        self._indices = indices_by_name(self.names)
        self._tags = by_name(contents.tags)
        runs = numbered_runs(self.names)
        self._animations = self._tags | {n: run for n, run in runs.items() if n not in self._tags}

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
        """Cut a picture into equal frames, left to right and then down.

        Give `frame_size`, or `columns` and `rows`. `margin` is round the whole picture and
        `spacing` between frames. Pixels of `colorkey` become clear.
        """
        return cls(grid.read(source, frame_size, (columns, rows), margin, spacing, colorkey))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Open a JSON or XML atlas, an Aseprite file, a picture, or a folder of frames."""
        if not isinstance(path, str | os.PathLike):
            raise TypeError(arguments.complaint("path", path, "the path of a file or folder"))
        file = Path(path)
        reader = folder.read if file.is_dir() else _READERS.get(file.suffix.lower(), images.read)
        with blaming(file):
            return cls(reader(file))

    @property
    def names(self) -> list[str]:
        """The frames' names, in order. A repeated name looks up its first frame."""
        return [frame.name for frame in self._frames]

    @property
    def durations(self) -> list[float | None]:
        """Each frame's time in seconds, or None where the file gives none."""
        return [frame.duration for frame in self._frames]

    @property
    def tags(self) -> Mapping[str, Tag]:
        """The animations that the file itself defines, by name."""
        return MappingProxyType(self._tags)

    @property
    def animation_names(self) -> list[str]:
        """The names that `animation` takes: the tags, then the numbered runs of frames."""
        return list(self._animations)

    @property
    def files(self) -> tuple[Path, ...]:
        """Every file that was read."""
        return self._files

    def animation(
        self,
        frames_or_name: str | Iterable[int | str] | None = None,
        *,
        fps: float | None = None,
        loop: bool | None = None,
    ) -> Animation:
        """A tag or numbered run by its name, some frames by index or name, or all the frames.

        Without `fps`, frames keep the file's durations, or else last a tenth of a second.
        Without `loop`, it loops unless its tag has a repeat count.
        """
        if isinstance(frames_or_name, str):
            if frames_or_name not in self._animations:
                raise _unknown("animation", frames_or_name, self._animations)
            tag = self._animations[frames_or_name]
        elif frames_or_name is None:
            tag = Tag("", range(len(self)))
        else:
            wanted = "an animation's name, or frame indices such as range(4)"
            keys = arguments.several("frames_or_name", frames_or_name, object, wanted)
            tag = Tag("", [self._index(key) for key in keys])
        loop = not tag.repeat if loop is None else loop
        frames = [self._frames[index] for index in play_order(tag, loop)]
        return Animation(
            [frame.surface for frame in frames],
            DEFAULT_FPS if fps is None else fps,
            durations=[f.duration or 1 / DEFAULT_FPS for f in frames] if fps is None else None,
            loop=loop,
        )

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

    def _index(self, key: Any) -> int:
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
    """An index past the sheet's end: out of range, and a bad argument."""


def _unknown(kind: str, name: str, known: Collection[str]) -> UnknownNameError:
    some = ", ".join(map(repr, list(known)[:12])) + (", ..." if len(known) > 12 else "")
    hint = arguments.suggestion(name, known) or f". It has {some or 'none with a name'}"
    return UnknownNameError(f"the sheet has no {kind} {name!r}{hint}")
