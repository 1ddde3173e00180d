"""What `Outline` and the paints share: they are immutable, and equal by their settings."""

from typing import Any, ClassVar, NoReturn, Self

import pygame

from .arguments import RGBA, suggestion


class Value:
    _FIELDS: ClassVar[tuple[str, ...]]
    _values: tuple[object, ...]
    _hash: int

    def _freeze(self, *values: object) -> None:
        vars(self).update(
            zip(self._FIELDS, values, strict=True), _values=values, _hash=hash(values)
        )

    def replace(self, **changes: Any) -> Self:
        """A copy with some settings changed."""
        self._check_names(changes)
        return self._build(dict(zip(self._FIELDS, self._values, strict=True), **changes))

    def _check_names(self, changes: dict[str, Any]) -> None:
        for name in changes:
            if name not in self._FIELDS:
                raise TypeError(
                    f"{type(self).__name__} has no setting {name!r}{suggestion(name, self._FIELDS)}"
                )

    @classmethod
    def _build(cls, settings: dict[str, Any]) -> Self:
        return cls(**settings)

    def __reduce__(self) -> tuple[Any, ...]:
        # Hashes of text differ from run to run, so the stored one must not be pickled.
        return self._build, (dict(zip(self._FIELDS, self._values, strict=True)),)

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and self._values == other._values

    def __hash__(self) -> int:
        return self._hash

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(
            f"{type(self).__name__} can't be changed. Use a changed copy: .replace({name}=...)"
        )

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)


def color_code(color: RGBA) -> str:
    """Python source for a colour: its shortest name, if it has one."""
    names = [name for name, named in pygame.colordict.THECOLORS.items() if named == color]
    if names:
        return repr(min(names, key=lambda name: (not name.isalpha(), len(name))))
    return repr(color[:3] if color[3] == 255 else color)
