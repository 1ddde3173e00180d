"""Checks for the arguments and settings that a game gives.

A check takes the argument's `name` and its `value`. It returns the value to use, or raises
TypeError or ValueError. The error names the argument, the value given and what would do. Some
checks take that last part as `wanted`, a phrase such as "a Surface". `low` and `high` are inclusive
limits.

A *tween* is a game's animation of a number. It may overshoot its target, so some checks clamp a
value instead of refusing it.
"""

import difflib
import math
import reprlib
from collections.abc import Callable, Collection, Iterable
from numbers import Real
from typing import Any, TypeVar

import numpy as np
import pygame

from ..limits import MAX_SIDE

RGBA = tuple[int, int, int, int]
T = TypeVar("T")

FARTHEST = 1e9  # pygame's rects hold 32-bit coordinates
_PLAIN_NUMBERS = float, int


def complaint(name: str, value: object, wanted: str) -> str:
    """Return the error message "<name> must be <wanted>, not <value>"."""
    return f"{name} must be {wanted}, not {reprlib.repr(value)}"


def suggestion(given: str, known: Iterable[str]) -> str:
    """Return ". Did you mean 'x'?", to end an error message about the misspelt name `given`.

    It offers the nearest of the `known` names. If none is near, the result is "".
    """
    by_folded = {name.casefold(): name for name in known}
    nearest = difflib.get_close_matches(given.casefold(), by_folded, n=1, cutoff=0.5)
    return f". Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""


def instance(name: str, value: object, kind: type[T], wanted: str) -> T:
    if not isinstance(value, kind):
        raise TypeError(complaint(name, value, wanted))
    return value


def surface(name: str, value: object) -> pygame.Surface:
    return instance(name, value, pygame.Surface, "a Surface, as pygame.image.load gives")


def several(name: str, values: object, kind: type[T], wanted: str) -> tuple[T, ...]:
    """Check that `values` is an iterable of `kind`, and not a string. Return it as a tuple."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(complaint(name, values, wanted))
    items = tuple(values)
    for item in items:
        if not isinstance(item, kind):
            raise TypeError(f"{name} must be {wanted}, but it holds {reprlib.repr(item)}")
    return items


def several_but_none(name: str, values: object, kind: type[T], wanted: str) -> tuple[T, ...]:
    """Check that `values` is an iterable of `kind` or None. Return a tuple without the Nones.

    This lets a game write `[line, glow if is_selected else None]`.
    """
    items = several(name, values, object, wanted)
    return several(name, [item for item in items if item is not None], kind, wanted)


def is_number(value: object) -> bool:
    """Whether `value` is a real number, such as an int, a float or numpy's. A bool is not."""
    return type(value) in _PLAIN_NUMBERS or (type(value) is not bool and isinstance(value, Real))


def number(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    """Check that `value` is a finite number from `low` to `high`."""
    plain: float = value
    if type(value) is not float and type(value) is not int:
        if not is_number(value):
            raise TypeError(complaint(name, value, "a number"))
        plain = float(value)
    if not (low <= plain <= high and abs(plain) < 1e300):
        if high < math.inf:
            wanted = f"from {low:,.10g} to {high:,.10g}"
        else:
            wanted = f"{low:g} or more, and finite" if low > -math.inf else "finite"
        raise ValueError(complaint(name, value, wanted))
    return plain


def clamped(name: str, value: Any, low: float, high: float = math.inf) -> float:
    """Check that `value` is a finite number, and return it clamped from `low` to `high`."""
    return min(high, max(low, number(name, value)))


def tweened(name: str, value: Any, limit: float) -> float:
    """Check a number from 0 to `limit`. A negative one counts as 0, but one too large raises."""
    return number(name, max(number(name, value), 0), 0, limit)


def positive(name: str, value: Any) -> float:
    if (checked := number(name, value)) <= 0:
        raise ValueError(complaint(name, value, "more than 0"))
    return checked


def whole(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> int:
    """Check that `value` is a whole number from `low` to `high`, such as 3 or 3.0."""
    if number(name, value, low, high) % 1:
        raise ValueError(complaint(name, value, "a whole number"))
    return int(value)


def pair(
    name: str, value: Any, low: float = -FARTHEST, high: float = FARTHEST
) -> tuple[float, float]:
    """Check that `value` is two numbers, each from `low` to `high`."""
    try:
        first, second = value
    except (TypeError, ValueError):
        raise TypeError(complaint(name, value, "a pair of numbers, such as (4, 2)")) from None
    if (
        type(first) in _PLAIN_NUMBERS
        and type(second) in _PLAIN_NUMBERS
        and low <= first <= high
        and low <= second <= high
    ):
        return first, second  # a good pair skips the slower checks, which name each number
    return number(f"{name}[0]", first, low, high), number(f"{name}[1]", second, low, high)


def rect(name: str, value: Any) -> pygame.FRect | pygame.Rect:
    """Return a Rect or an FRect itself, not a copy. Convert any other rect to an FRect.

    A `value` that pygame doesn't take as a rect raises TypeError.
    """
    if isinstance(value, pygame.FRect | pygame.Rect):
        return value
    try:
        return pygame.FRect(value)
    except TypeError:
        raise TypeError(complaint(name, value, "a Rect or an FRect")) from None


def rect_or_points(
    name: str, value: object, fewest_points: int, wanted: str
) -> tuple[float, ...] | list[tuple[float, float]]:
    """Check that `value` is a rect, or a polygon of at least `fewest_points` points.

    Return a rect as the tuple (x, y, width, height), and a polygon as a list of (x, y).
    """
    items = several(name, value, object, wanted)
    if len(items) == 4 and all(map(is_number, items)):
        return tuple([number(name, item, -FARTHEST, FARTHEST) for item in items])
    if len(items) < fewest_points or any(map(is_number, items)):
        raise ValueError(complaint(name, value, wanted))
    return [pair(f"{name}[{index}]", item) for index, item in enumerate(items)]


def part_of_art(name: str, value: Any) -> tuple[float, float, float, float]:
    """Check a rect in a sprite's own pixels, such as a hit box. Its size must not be negative.

    Return it as the tuple (x, y, width, height), which the game can't change in place without the
    sprite noticing.
    """
    x, y, width, height = (number(name, each, -MAX_SIDE, MAX_SIDE) for each in rect(name, value))
    if width < 0 or height < 0:
        raise ValueError(complaint(name, value, "a rect with no negative side"))
    return x, y, width, height


def flag(name: str, value: object) -> bool:
    """Check that `value` is a bool or an int, and return it as a bool."""
    if type(value) is not bool and not isinstance(value, int | np.bool_):
        raise TypeError(complaint(name, value, "True or False"))
    return bool(value)


def choice(name: str, value: object, options: Collection[str]) -> str:
    if isinstance(value, str) and value in options:
        return str(value)
    message = complaint(name, value, "one of " + ", ".join(map(repr, options)))
    if isinstance(value, str):
        raise ValueError(message + suggestion(value, options))
    raise TypeError(message)


def color(name: str, value: Any) -> RGBA:
    """Check that `value` is a colour, and return it as (red, green, blue, alpha).

    It may be anything that `pygame.Color` takes, except True or a number above 0 and up to 255,
    which pygame would read as a nearly clear black. An alpha outside 0 to 255 is clamped, since a
    tween may overshoot.
    """
    given = value
    # Tuples and strings are ruled out first, since the test for `Real` is slow.
    if not isinstance(value, (tuple, str)) and isinstance(value, Real) and 0 < float(value) <= 255:
        # pygame would read it as a black that is nearly clear.
        advice = complaint(name, value, "a colour") + _what_was_meant(name, value)
        raise ValueError(advice) if type(given) is int else TypeError(advice)
    if isinstance(value, (tuple, list)) and len(value) == 4 and is_number(value[3]):
        given = *value[:3], min(max(value[3], 0), 255)
    try:
        parsed = pygame.Color(given)
    except (TypeError, ValueError, OverflowError):
        message = complaint(name, value, "a colour such as 'gold', '#ffd700' or (255, 215, 0)")
        if isinstance(value, str):
            raise ValueError(message + suggestion(value, pygame.colordict.THECOLORS)) from None
        kind = ValueError if isinstance(value, tuple | list | int) else TypeError
        raise kind(message) from None
    return parsed.r, parsed.g, parsed.b, parsed.a


def _what_was_meant(name: str, value: Any) -> str:
    """Return advice to add to the error for a colour that was given as True or a small number.

    The advice guesses what the game meant: to switch the setting on, a thickness, or a grey.
    """
    if value is True:
        return ". To switch it on, give one such as 'white'"
    if name == "an outline's color":
        return f". For a thickness, write Outline('black', {value})"
    level = round(255 * value if value <= 1 else value)
    return f". For a grey of that level, write {(level,) * 3}"


def optional(check: Callable[[str, Any], T]) -> Callable[[str, Any], T | None]:
    """Return a check that accepts None, and passes any other value to `check`."""
    return lambda name, value: None if value is None else check(name, value)


def degrees(name: str, value: Any) -> float:
    """Check an angle, and bring it into the range from 0 up to 360."""
    return number(name, value) % 360


def share(name: str, value: Any) -> float:
    """Check that `value` is a finite number, and return it clamped from 0 to 1."""
    return clamped(name, value, 0, 1)
